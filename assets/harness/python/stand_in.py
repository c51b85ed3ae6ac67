"""What takes the place of a window, or of a library that is not there. It does nothing, but keeps what it is given."""

from __future__ import annotations

import operator
import sys
from collections.abc import Iterator
from opcode import opmap
from typing import Any

import probe

MAX_KEPT = 60

# Listeners, panels and the like, which only the window would have held. There is one of each kind.
kept: dict[object, object] = {}


def keep(*values: object) -> None:
    for value in values:
        if not isinstance(value, (int, float, str, tuple, list, StandIn, type(None))) and len(kept) < MAX_KEPT:
            kept.setdefault(getattr(value, "__code__", type(value)), value)


def guess() -> int:
    probe.is_guessed = True
    return probe.guess


class Obliging:
    """Has every attribute. A student's class that extends a stand-in extends this."""

    def __init__(self, *arguments: object, **named: object) -> None:
        pass

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        keep(self)
        self.__dict__[name] = part = StandIn()
        return part

    def __getitem__(self, _key: object) -> Any:
        return StandIn()

    def __setitem__(self, _key: object, value: object) -> None:
        keep(value)

    def __iter__(self) -> Iterator[Any]:
        """Empty, unless it is being unpacked into so many names."""
        frame = sys._getframe(1)
        operation, count = frame.f_code.co_code[frame.f_lasti : frame.f_lasti + 2]
        return iter([StandIn() for _ in range(count if operation == opmap["UNPACK_SEQUENCE"] else 0)])


class StandIn(Obliging):
    def __call__(self, *arguments: object, **named: object) -> Any:
        probe.turn(3)
        keep(*arguments, *named.values())
        # A decorator must leave its function there.
        is_decorator = len(arguments) == 1 and not named and hasattr(arguments[0], "__qualname__")
        return arguments[0] if is_decorator else StandIn()

    def __mro_entries__(self, _bases: object) -> tuple[type]:
        return (type("Absent", (Obliging,), {"__module__": __name__}),)

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *_raised: object) -> None:
        pass

    def __bool__(self) -> bool:
        return not guess()

    def __len__(self) -> int:
        return 0

    def __index__(self) -> int:
        return guess()

    def __neg__(self) -> int:
        return -guess()

    def __format__(self, _format: str) -> str:
        return ""


for _name in ["add", "sub", "mul", "truediv", "floordiv", "mod", "or", "and", "lt", "le", "gt", "ge"]:
    _operate = getattr(operator, f"__{_name}__")
    setattr(StandIn, f"__{_name}__", lambda _, other, operate=_operate: operate(guess(), other))
    setattr(StandIn, f"__r{_name}__", lambda _, other, operate=_operate: operate(other, guess()))


class Anything(int):
    """An argument for a parameter without a type. It serves as a number, as a size with parts, and as a stand-in."""

    def __getattr__(self, name: str) -> Any:
        return self if not name.startswith("_") else object.__getattribute__(self, name)

    def __call__(self, *_arguments: object, **_named: object) -> Any:
        return StandIn()
