"""Prints, for each RLE file named, the apgcodes of what python-lifelib finds in its ash, as a line of JSON."""

import json
import sys
from collections import Counter
from pathlib import Path
from typing import Any

import lifelib

# By then, each soup of the test has settled and its ships have left.
GENERATIONS = 1 << 15


def objects(ash: Any) -> list[Any]:
    """Pieces that are near each other in some phase stay together only if they need each other."""
    phases = [ash[generation] for generation in range(30)]
    trail = ash.owner.pattern()
    for phase in phases:
        trail += phase
    found: list[Any] = []
    for cluster in trail.components(halo="5o$5o$5o$5o$5o!"):
        found += independent((ash & cluster).components(halo="3o$3o$3o!"), ash & cluster)
    return found


def independent(islands: list[Any], whole: Any) -> list[Any]:
    """Takes out the smallest sets of islands that run the same with and without the rest."""
    for chosen in sorted(range(1, (1 << min(len(islands), 12)) - 1), key=int.bit_count):
        part = whole.owner.pattern()
        for index, island in enumerate(islands):
            if chosen >> index & 1:
                part += island
        rest = whole - part
        if repeats(part) and all(part[step] + rest[step] == whole[step] for step in range(1, 31)):
            return [part, *independent([island for island in islands if (island & part).empty()], rest)]
    return [whole] if whole.nonempty() else []


def repeats(part: Any) -> bool:
    return bool(part[120].digest() == part.digest())


def main() -> None:
    tree = lifelib.load_rules("b3s23").lifetree()
    for name in sys.argv[1:]:
        ash = tree.pattern(Path(name).read_text())[GENERATIONS]
        print("census", json.dumps(Counter(piece.apgcode for piece in objects(ash))))


if __name__ == "__main__":
    main()
