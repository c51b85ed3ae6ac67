"""A program's data, as lists with items and objects with fields."""

from __future__ import annotations

import collections
import enum
import itertools
import math
import sys
from types import FunctionType, GeneratorType, MethodType, ModuleType
from typing import Any

import loader
from stand_in import StandIn

MAX_NODES = 6_000
# A list that is longer than this is shown by its first items.
SHORT = 4
SHOWN_VALUES = 40
ITEM_DEPTH = 4
LISTENERS = (FunctionType, MethodType, GeneratorType)


class Names(dict[str, Any]):
    """Names with values: the roots, local variables or listeners."""


class Entry:
    """A dictionary is a list of these."""

    def __init__(self, owner: dict[Any, Any], key: Any) -> None:
        self.owner, self.key, self.value = owner, key, owner[key]


def is_array(value: Any) -> bool:
    return "numpy" in sys.modules and isinstance(value, sys.modules["numpy"].ndarray) and value.ndim > 0


def has_names(value: Any) -> bool:
    is_record = isinstance(value, dict) and 0 < len(value) < 50
    return isinstance(value, Names) or is_record and all(isinstance(key, str) and key.isidentifier() for key in value)


def is_list(value: Any) -> bool:
    kinds = (list, tuple, set, frozenset, dict, bytearray, collections.deque)
    return isinstance(value, kinds) and not has_names(value) or is_array(value)


def items(value: Any, most: int | None = None) -> list[Any]:
    if isinstance(value, dict):
        return [Entry(value, key) for key in itertools.islice(value, most)]
    return list(itertools.islice(list.__iter__(value) if isinstance(value, list) else value, most))


def fields(value: Any) -> dict[str, Any]:
    if isinstance(value, dict):
        return value
    if isinstance(value, Entry):
        return {"key": value.key, "value": value.value}
    if isinstance(value, MethodType):
        return {"self": value.__self__}
    if isinstance(value, FunctionType):
        return {name: cell.cell_contents for name, cell in zip(value.__code__.co_freevars, value.__closure__ or ())}
    if isinstance(value, GeneratorType):
        return dict(value.gi_frame.f_locals) if value.gi_frame else {}
    found: dict[str, Any] = {}
    if isinstance(value, (ModuleType, type)) or loader.class_name(type(value)):
        for kind in reversed(type(value).__mro__):
            found.update(vars(kind) if loader.class_name(kind) else {})
            found.update({name: getattr(value, name, None) for name in getattr(kind, "__slots__", ())})
        found.update(getattr(value, "__dict__", {}))
    return {name: part for name, part in found.items() if not name.startswith("__") and is_data(part)}


def is_data(value: Any) -> bool:
    if isinstance(value, type):
        return bool(loader.class_name(value)) and not issubclass(value, enum.Enum)
    if isinstance(value, FunctionType):
        return "<locals>" in value.__qualname__
    return not isinstance(value, (ModuleType, StandIn, property, staticmethod, classmethod))


def child(value: Any, key: str | int) -> Any:
    if isinstance(key, int):
        return items(value, key + 1)[key]
    return fields(value).get(key) if isinstance(value, (dict, *LISTENERS)) else getattr(value, key)


def with_child(value: Any, key: str | int, part: Any) -> Any:
    """Gives `value` with the change made, which is a new object if it could not be changed."""
    if isinstance(value, (str, tuple)) and isinstance(key, int):
        parts = [*value[:key], part, *value[key + 1 :]]
        return "".join(parts) if isinstance(value, str) else tuple.__new__(type(value), parts)
    if isinstance(value, Entry):
        value.owner[value.key] = part
    elif isinstance(value, dict) or isinstance(key, int):
        value[key] = part
    else:
        (setattr if isinstance(value, (type, ModuleType)) else object.__setattr__)(value, str(key), part)
    return value


class Viewer:
    def __init__(self) -> None:
        # For each object its number, the most depth with which it has been shown, and itself to keep it alive.
        self.shown: dict[int, tuple[int, int, Any]] = {}

    def view(self, value: Any, depth: int) -> Any:
        if type(value).__module__ == "numpy" and not is_array(value) and hasattr(value, "item"):
            value = value.item()
        if isinstance(value, enum.Enum):
            return {"class": loader.class_name(type(value)) or "", "constant": str(value.name)}
        if isinstance(value, str):
            return value[:1000].encode(errors="replace").decode()
        if value is None or isinstance(value, (int, float)):
            return value if value is None or abs(value) < math.ldexp(1, 62) else None
        number, shown_depth, _ = self.shown.get(id(value), (len(self.shown), 0, None))
        is_opened = depth > shown_depth and len(self.shown) < MAX_NODES
        self.shown[id(value)] = (number, max(depth, shown_depth), value)
        name = "listener" if isinstance(value, LISTENERS) else loader.class_name(type(value)) or type(value).__name__
        if not is_list(value):
            named = fields(value).items() if is_opened else ()
            return {
                "id": number,
                "class": name,
                "fields": [[key, self.view(one, depth - 1), None] for key, one in named],
            }
        parts = []
        for item in items(value, SHOWN_VALUES if is_opened else 0):
            parts.append(self.view(item, min(depth - 1, ITEM_DEPTH) if len(value) > SHORT else depth - 1))
            if len(parts) >= SHORT and isinstance(parts[-1], dict) and "id" in parts[-1]:
                break
        return {"id": number, "class": name, "length": len(value), "items": parts}
