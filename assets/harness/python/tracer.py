"""Records the lines that a program runs, with its variables and the cells that it reads and writes."""

from __future__ import annotations

import enum
import operator
import os
import sys
import traceback
from types import FrameType
from typing import Any

import data
import loader

# Fields are followed so deep, and a list is spelt out if it has no more than so many items.
DEPTH = 2
SHORT = 9

# Where the lines are only counted, so many show them all.
MAX_COUNTED = 50_000

PLAIN = (int, float, str, enum.Enum, type(None))


def is_students(frame: FrameType) -> bool:
    return frame.f_code.co_filename in loader.sources


def is_plain(value: Any) -> bool:
    return isinstance(value, PLAIN) or type(value).__module__ == "numpy" and not data.is_array(value)


def is_row(value: Any) -> bool:
    return isinstance(value, (list, bytearray)) or data.is_array(value)


def spelt(value: Any) -> str:
    if is_plain(value):
        return (repr(value) if isinstance(value, str) else str(value))[:80]
    if len(value) > SHORT or isinstance(value, dict) or not all(map(is_plain, value)):
        return f"{len(value)} items"
    return ("({})" if isinstance(value, tuple) else "[{}]").format(", ".join(map(spelt, value)))


class Tracer:
    def __init__(self, view: dict[str, Any] | None) -> None:
        """Without a view, the lines are only counted."""
        self.view = view or {}
        self.lines: dict[tuple[str, int], None] = {}
        self.moments: list[list[Any]] = []
        self.variables: dict[str, tuple[int, Any]] = {}
        self.is_in_view = view is not None
        self.last_row: Any = None
        self.last: list[int] | None = None
        # Those of the last moment, if that was recorded.
        self.accesses: list[list[int]] = []
        self.is_raising = False
        self.events = 0
        loader.BUILTINS.update(__row__=self.row, __column__=self.column)
        for frame, _ in traceback.walk_stack(sys._getframe()):
            frame.f_trace = self.on_event if is_students(frame) else None
        sys.settrace(self.on_event)

    def end(self) -> dict[str, Any]:
        sys.settrace(None)
        loader.BUILTINS.update(loader.UNTRACED)
        lines = [f"{os.path.basename(file)}:{line}" for file, line in self.lines]
        variables = [variable for _, variable in self.variables.values()]
        return {"lines": lines, "last": self.last, "moments": self.moments, "variables": variables}

    def on_event(self, frame: FrameType, event: str, _argument: Any) -> Any:
        if event == "call":
            return self.on_event if is_students(frame) else None
        self.events += 1
        if not self.view and self.events > MAX_COUNTED:
            sys.settrace(None)
        if not self.is_in_view and self.view:
            return self.on_event
        self.is_raising = event == "exception" or self.is_raising and event == "return"
        # The outermost function's last line is shown again, with what it did.
        is_end = event == "return" and not self.is_raising and not (frame.f_back and is_students(frame.f_back))
        if event == "line" or is_end and frame.f_lineno:
            self.lines[frame.f_code.co_filename, frame.f_lineno] = None
            self.accesses = []
            if self.is_in_view and len(self.moments) < self.view["max_moments"]:
                self.record(frame)
        return self.on_event

    def record(self, frame: FrameType) -> None:
        code, shown = frame.f_code, data.Names()
        used = {name: frame.f_globals[name] for name in code.co_names if name in frame.f_globals}
        for name, value in {**frame.f_locals, **used}.items():
            if name.isidentifier() and not name.startswith("__") and data.is_data(value):
                self.add(shown, name, value, DEPTH)
        numbers = [self.variables.setdefault(repr(one), (len(self.variables), one))[0] for one in shown.items()]
        depth = sum(is_students(outer) for outer, _ in traceback.walk_stack(frame))
        place = f"{os.path.basename(code.co_filename)}:{frame.f_lineno}"
        self.moments.append([place, depth, code.co_name, numbers, self.accesses])

    def add(self, shown: data.Names, name: str, value: Any, depth: int) -> None:
        """An object is shown by its fields."""
        try:
            if is_row(value) and len(value) and is_row(value[0]):
                rows = [self.states(self.in_view(row, "left")) for row in self.in_view(value, "top")]
                shown[name] = [len(value), len(value[0]), rows]
            elif is_plain(value) or data.is_list(value):
                shown[name] = spelt(value)
            elif depth and loader.class_name(type(value)):
                for field, part in data.fields(value).items():
                    self.add(shown, f"{name}.{field}", part, depth - 1)
        except Exception:  # noqa: BLE001
            shown[name] = "?"

    def in_view(self, items: Any, first: str) -> Any:
        return items[self.view[first] : self.view[first] + self.view["side"]]

    def states(self, cells: Any) -> list[Any]:
        row = cells.tolist() if data.is_array(cells) else list(cells)
        return row if set(map(type, row)) <= {int, bool} else [self.state(cell) for cell in row]

    def state(self, cell: Any) -> Any:
        for key in () if is_plain(cell) else self.view["state"]:
            cell = data.child(cell, key)
        return cell if type(cell) in (int, bool) else data.Viewer().view(cell, 0)

    def row(self, index: Any) -> Any:
        self.last_row = index
        return index

    def column(self, index: Any, site: int) -> Any:
        try:
            row, column = operator.index(self.last_row), operator.index(index)
        except TypeError:
            return index
        self.last = [site, row, column]
        if self.is_in_view:
            self.accesses.append(self.last)
        if view := self.view:
            self.is_in_view = -1 <= row - view["top"] <= view["side"] and -1 <= column - view["left"] <= view["side"]
            self.accesses = self.accesses if self.is_in_view else []
        return index
