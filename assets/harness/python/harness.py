"""Obeys Lifeboard's orders, and knows nothing of Life. src/classroom/grade/harness/protocol.rs describes them."""

from __future__ import annotations

import _thread
import json
import math
import os
import random
import signal
import sys
import threading
import time
from collections.abc import Iterator
from types import FrameType
from typing import Any

import data
import loader
import members
import probe
import stand_in
import tracer

Path = list[Any]
Action = dict[str, Any]

WATCH_SECONDS = 0.05
LINGER_SECONDS = 1
CONTAINERS: dict[str, Any] = {"list": list, "tuple": tuple, "set": set, "dict": dict, "str": "".join}


class Misuse(BaseException):
    """An action failed while the program was paused. The program must not catch that."""


class Harness:
    def __init__(self) -> None:
        self.roots = data.Names()
        self.order: Action = {}
        self.actions: Iterator[Action] = iter(())
        self.values: list[Any] = []
        self.printed = probe.Output()
        self.is_paused = False
        self.tracer: tracer.Tracer | None = None

    def obey(self, order: Action) -> dict[str, Any]:
        self.order, self.actions, self.values, stop = order, iter(order["actions"]), [], None
        probe.lines, probe.loops, probe.stopping, probe.is_guessed = order["input"], {}, None, False
        probe.turns = probe.output = probe.lines_read = 0
        probe.guess = order["guess"]
        sys.stdin, sys.stdout, sys.stderr = probe.Input(), self.printed, self.printed
        try:
            probe.deadline = time.process_time() + order["seconds"]
            for action in self.actions:
                self.act(action)
            probe.deadline = math.inf
        except BaseException as raised:  # noqa: BLE001
            probe.deadline = math.inf
            stop = describe_stop(raised.__cause__ or raised if isinstance(raised, Misuse) else raised)
        facts = {"turns": probe.turns, "loops": list(probe.loops), "has_read": probe.lines_read > 0}
        trace, self.tracer = self.tracer and self.tracer.end(), None
        return {"values": self.values, "stop": stop, "is_guessed": probe.is_guessed, "trace": trace, **facts}

    def watch(self) -> None:
        while not threading.Event().wait(WATCH_SECONDS):
            if time.process_time() > probe.deadline:
                _thread.interrupt_main()

    def time_out(self, _signal: int, _frame: FrameType | None) -> None:
        over = time.process_time() - probe.deadline
        if 0 < over < LINGER_SECONDS and probe.linger:
            probe.max_turns = 0
        elif over > 0:
            probe.stop("timeout")

    def act(self, action: Action) -> None:
        probe.max_turns = probe.turns + self.order["turns"]
        verb = action["do"]
        probe.linger, probe.outermost = 0 if verb == "run" else self.order["linger"], None
        if verb == "trace":
            self.tracer = tracer.Tracer(action["view"])
        elif verb == "compile":
            self.values.append(compile_all(action["sources"]))
        elif verb == "reset":
            self.reset()
        elif verb == "classes":
            self.values.append([found for file in action["files"] for found in members.describe_file(file)])
        elif verb == "set":
            self.set(action["path"], action["to"])
        elif verb == "run":
            self.run(action)
        elif verb == "get":
            self.values.append(self.read(self.roots, action["path"], action["depth"]))
        elif verb == "printed":
            self.values.append(self.printed.take())
        else:
            files = {loader.file_of(path): module for path, module in loader.modules.items()}
            slots = {name: value for name, value in self.roots.items() if name != "$locals"}
            others = {name: self.child(self.roots, name) for name in ("$locals", "$listeners")}
            self.values.append(data.Viewer().view(data.Names({**slots, **files, **others}), action["depth"]))

    def reset(self) -> None:
        loader.forget()
        self.roots.clear()
        stand_in.kept.clear()
        self.printed.take()
        random.seed(1)
        if "numpy.random" in sys.modules:
            sys.modules["numpy.random"].seed(1)

    def run(self, action: Action) -> None:
        """A call that need not return. What it has made by then stays."""
        probe.until = action["until"]
        try:
            self.roots[action["into"]] = self.evaluate(action["call"])
        except (probe.Stop, SystemExit):
            if probe.stopping not in (None, "endless", "done"):
                raise
        finally:
            probe.until = None
        is_over, probe.stopping = action["until"] and probe.stopping != "done", None
        if is_over:
            self.values.append(self.printed.take())
            probe.stop("ended")

    def pause(self) -> None:
        """Obeys the next actions from within the program's loop, until one says to resume."""
        if self.is_paused:
            return
        self.roots["$locals"], self.is_paused = sys._getframe(2), True
        try:
            for action in self.actions:
                if action["do"] == "resume":
                    return
                self.act(action)
        except Exception as error:
            raise Misuse from error
        finally:
            self.is_paused = False
        probe.stop("done")

    def child(self, value: Any, key: str | int) -> Any:
        if value is not self.roots:
            return data.child(value, key)
        if key == "$listeners":
            return data.Names({str(index): kept for index, kept in enumerate(stand_in.kept.values())})
        if key == "$locals":
            frame = self.roots.get("$locals")
            names = frame.f_locals if frame and frame.f_locals is not frame.f_globals else {}
            return data.Names({name: local for name, local in names.items() if data.is_data(local)})
        return self.roots.get(str(key)) if str(key).startswith("$") else loader.load(str(key))

    def read(self, value: Any, path: Path, depth: int) -> Any:
        if not path or value is None:
            return value if type(value) is bool or value is None else data.Viewer().view(value, depth)
        if path[0] is not None:
            return self.read(self.child(value, path[0]), path[1:], depth)
        if path == [None] and are_plain(row := value.tolist() if data.is_array(value) else data.items(value)):
            return row
        return [self.read(item, path[1:], depth) for item in data.items(value)]

    def set(self, path: Path, to: Any) -> None:
        if path[0] == "$locals" and len(path) == 2:
            frame = self.roots["$locals"]
            frame.f_locals[path[1]] = self.write(frame.f_locals[path[1]], [], to)
            if sys.version_info < (3, 13):
                ctypes = __import__("ctypes")
                ctypes.pythonapi.PyFrame_LocalsToFast(ctypes.py_object(frame), 0)
        else:
            self.write(self.roots, path, to)

    def write(self, value: Any, path: Path, to: Any) -> Any:
        """Gives `value` with the changes made."""
        if not path:
            if isinstance(to, dict) and "refill" in to:
                return refilled(value, self.evaluate(to["refill"]))
            return self.evaluate(to)
        if path == [None] and (type(value) is list or data.is_array(value)) and are_plain(to) and len(to) == len(value):
            value[:] = to
            return value
        if path[0] is None:
            parts: Any = zip(range(len(to)), data.items(value), to)
        else:
            parts = [(path[0], self.child(value, path[0]), to)]
        for key, old, part in parts:
            changed = self.write(old, path[1:], part)
            if changed is not old:
                value = data.with_child(value, key, changed)
        return value

    def evaluate(self, expression: Any) -> Any:
        if not isinstance(expression, dict):
            return expression
        given = expression.get("with", [])
        given = given if are_plain(given) else [self.evaluate(one) for one in given]
        if "letter" in expression:
            return expression["letter"]
        if "constant" in expression:
            return members.find(expression["class"])[expression["constant"]]
        if "at" in expression:
            value = self.roots
            for key in expression["at"]:
                value = self.child(value, key)
            return value
        if "container" in expression:
            return (CONTAINERS.get(expression["container"]) or __import__("numpy").array)(given)
        if "member" in expression:
            return members.call(expression["class"], expression["member"], self.evaluate(expression["on"]), given)
        return stand_in.Anything(expression["anything"])


def are_plain(values: list[Any]) -> bool:
    """A row of such values is taken whole, which is much quicker."""
    kinds = set(map(type, values))
    return kinds <= {int, bool, str} or kinds == {float} and all(map(math.isfinite, values))


def refilled(old: Any, fresh: Any) -> Any:
    """In place if that can be done, since others may hold the same collection."""
    if not isinstance(old, (list, set, dict)):
        return type(old)(fresh) if isinstance(old, (tuple, frozenset)) else fresh
    old.clear()
    (old.extend if isinstance(old, list) else old.update)(fresh)
    return old


def compile_all(sources: list[list[Any]]) -> list[dict[str, Any]]:
    errors = []
    for index, (file, text) in enumerate(sources):
        path = loader.path_of(file)
        try:
            loader.prepare(path, text)
        except (SyntaxError, ValueError, RecursionError) as error:
            message = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
            line = getattr(error, "lineno", None) or 1
            errors.append({"source": index, "line": line, "start": 0, "end": 0, "code": "", "message": message})
    return errors


def describe_stop(raised: BaseException) -> dict[str, Any]:
    places, step = [], raised.__traceback__
    while step:
        if step.tb_frame.f_code.co_filename in loader.sources:
            places.append([os.path.basename(step.tb_frame.f_code.co_filename), step.tb_lineno])
        step = step.tb_next
    if probe.outermost and isinstance(raised, probe.Stop):
        places.append([os.path.basename(probe.outermost[2]), probe.outermost[1]])
    if type(raised) is NameError:
        probe.is_guessed = not loader.is_about_unbound_name(raised)
    probe.is_guessed |= "StandIn" in str(raised)
    kind = probe.stopping or ("exit" if isinstance(raised, SystemExit) else "crash" if places else "misuse")
    return {"kind": kind, "places": places[::-1][:20], "message": f"{type(raised).__name__}: {raised}"[:1000]}


def main() -> None:
    orders = os.fdopen(os.dup(0), encoding="utf-8")
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    settings, harness = json.loads(orders.readline()), Harness()
    # The student may have files of the same names as ours.
    for name in ("data", "loader", "members", "probe", "stand_in", "tracer"):
        sys.modules[f"lifeboard_{name}"] = sys.modules.pop(name)
    sys.path[:] = [*sys.path[1:], *settings["folders"]]
    sys.path_hooks.insert(0, loader.find_own)
    loader.BUILTINS.update(exit=sys.exit, quit=sys.exit, help=print)
    vars(time)["sleep"] = vars(os)["system"] = probe.wait
    vars(os)["get_terminal_size"] = lambda *_: os.terminal_size((80, 24))
    probe.pause = harness.pause
    signal.signal(signal.SIGINT, harness.time_out)
    threading.Thread(target=harness.watch, daemon=True).start()
    for line in orders:
        reply = {**harness.obey(json.loads(line)), "absent": list(loader.absent), "unbound": list(loader.unbound)}
        print(f"\n{settings['token']}{json.dumps(reply, ensure_ascii=False)}", file=replies, flush=True)
    os._exit(0)


main()
