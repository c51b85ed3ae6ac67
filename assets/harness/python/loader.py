"""Loads a student's files, with a probe in each loop and stand-ins for windows and for absent modules."""

from __future__ import annotations
import __future__

import ast
import builtins
import contextlib
import functools
import importlib.machinery
import os
import sys
import time
from types import CodeType, ModuleType
from typing import Any

import probe
from stand_in import StandIn

SOURCES = os.path.join(os.path.dirname(os.path.dirname(os.path.realpath(__file__))), "src")
WINDOWS = {
    *("tkinter", "Tkinter", "customtkinter", "turtle", "pygame", "pgzrun", "pyglet", "arcade", "kivy", "wx", "gi"),
    *("PyQt4", "PyQt5", "PyQt6", "PySide2", "PySide6", "PySimpleGUI", "OpenGL", "pyxel", "p5", "py5", "cv2"),
    *("matplotlib", "seaborn", "IPython", "curses", "keyboard", "pynput", "msvcrt", "webbrowser"),
}
# Top-level code is the program's set-up, until it has taken so many turns.
SET_UP_TURNS = 200_000
SET_UP_SECONDS = 1
DEMONSTRATION_TURNS = 5_000

# By path, since one file may be imported under several names.
modules: dict[str, ModuleType] = {}
absent: dict[str, None] = {}
unbound: dict[str, None] = {}


class Source:
    def __init__(self, path: str, text: str | bytes, original: Source | None = None) -> None:
        """An edited file is tried hundreds of times, so it takes from its `original` what is slow to work out."""
        self.path, self.text, self.tree = path, text, ast.parse(text, path)
        self.original: Source = original or self
        # Those at which it can be paused. They keep their names when an edit moves them to other lines.
        self.loops: list[str] = []
        self.add_probes(self.tree, is_in_loop=False)
        if not original:
            self.names, self.bound = names_in(self.tree, ast.Load), names_bound(self.tree)
            self.needed = globals_needed(self.tree)
            # The top-level statements that play a game.
            self.left_out: set[str] = set()
        set_up = [part for one in self.tree.body for part in (one, *globals_in_main(one, self.original.needed))]
        self.statements = [(one, self.compiled([one])) for one in set_up if not is_game_loop(one)]

    @functools.cached_property
    def whole(self) -> CodeType:
        return self.compiled(self.tree.body)

    def compiled(self, statements: list[ast.stmt]) -> CodeType:
        # Annotations are not evaluated, as from Python 3.14 on.
        flags = __future__.annotations.compiler_flag
        code: CodeType = compile(ast.Module(statements, []), self.path, "exec", flags, dont_inherit=True)
        return code

    def add_probes(self, node: ast.AST, is_in_loop: bool) -> None:
        for part in ("body", "handlers", "cases", "orelse", "finalbody"):
            for inner in getattr(node, part, ()):
                self.add_probes(inner, is_in_loop or isinstance(node, (ast.For, ast.While)))
        if not isinstance(node, (ast.For, ast.While)):
            return
        is_while, call = isinstance(node, ast.While), "__turn__()"
        if is_while or not is_in_loop:
            known = self.original.loops[len(self.loops) :]
            self.loops.append(known[0] if known else f"{os.path.basename(self.path)}:{node.lineno}")
            call = f"__outer_turn__({self.loops[-1]!r}, {is_while})"
        node.body.insert(0, ast.parse("\n" * (node.lineno - 1) + call).body[0])


def globals_needed(tree: ast.Module) -> set[str]:
    """The names that functions use and do not set."""
    needed: set[str] = set()
    for function in (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)):
        parameters = {node.arg for node in ast.walk(function) if isinstance(node, ast.arg)}
        needed |= names_in(function, ast.Load) - names_in(function, ast.Store) - parameters
    return needed


def globals_in_main(statement: ast.stmt, needed: set[str]) -> list[ast.stmt]:
    """The assignments under `if __name__ == "__main__"` that a function needs."""
    if not isinstance(statement, ast.If) or "__main__" not in ast.dump(statement.test):
        return []
    return [part for part in statement.body if isinstance(part, ast.Assign) and names_in(part, ast.Store) & needed]


def is_game_loop(statement: ast.stmt) -> bool:
    """As `while running:` is. A loop that sets something up compares."""
    return isinstance(statement, ast.While) and not any(
        isinstance(node, ast.Compare) for node in ast.walk(statement.test)
    )


def names_bound(tree: ast.AST) -> set[str]:
    """With `*` if it imports that."""
    named = (getattr(node, "asname", None) or getattr(node, "name", None) or "" for node in ast.walk(tree))
    return {name.split(".")[0] for name in named} | names_in(tree, ast.Store)


def names_in(tree: ast.AST, use: type) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, use)}


sources: dict[str, Source] = {}


def prepare(path: str, text: str | None) -> None:
    """Without a text, the file is read in the encoding that it declares."""
    known = sources.get(path)
    if text is None:
        with open(path, "rb") as stored:
            sources[path] = Source(path, stored.read())
    elif known is None or known.text != text:
        if known is None:
            with contextlib.suppress(SyntaxError, ValueError), open(path, "rb") as stored:
                known = Source(path, stored.read())
        sources[path] = Source(path, text, known.original if known else None)


def is_about_unbound_name(raised: BaseException) -> bool:
    """Any other name may be unknown only because the statement that defines it was passed over."""
    names = {*str(raised).split("'")[1:2], "*"}
    return type(raised) is NameError and not any(names & source.original.bound for source in sources.values())


def import_or_stand_in(name: str, scope: Any = None, local: Any = None, parts: Any = (), level: int = 0) -> Any:
    top = name.split(".")[0]
    try:
        if top not in WINDOWS or level or any(os.path.basename(path) == f"{top}.py" for path in sources):
            found = builtins.__import__(name, scope, local, parts, level)
            # NumPy had these names when many programs were written, and a mark must not depend on its version.
            for alias in (int, float, bool, str, object) if top == "numpy" else ():
                vars(sys.modules[top]).setdefault(alias.__name__, alias)
            return found
    except ModuleNotFoundError:
        absent[top] = None
    module: Any = StandIn()
    # `import *` brings every name that the file uses and has not got.
    used = sources[scope["__file__"]].original.names if scope and scope.get("__file__") in sources else set()
    module.__all__ = [name for name in used if name not in scope and name not in BUILTINS]
    return module


UNTRACED = {"__row__": lambda index: index, "__column__": lambda index, _site: index}
BUILTINS = {
    **UNTRACED,
    **vars(builtins),
    "__import__": import_or_stand_in,
    "__turn__": probe.turn,
    "__outer_turn__": probe.outer_turn,
}


def begin(module: ModuleType, path: str) -> None:
    modules[path] = module
    vars(module).update(__file__=path, __builtins__=BUILTINS, __spec__=None, __package__="__own__")
    folder = SOURCES
    for part in ["", *os.path.relpath(path, SOURCES).split(os.sep)[:-1]]:
        folder = os.path.join(folder, part)
        module.__package__ = f"{module.__package__}.{part.replace('.', '_')}".rstrip(".")
        vars(sys.modules.setdefault(module.__package__, ModuleType(module.__package__)))["__path__"] = [folder]
        # A script's folder comes first. A package's is there too, in case its files are run as scripts.
        others = [other for other in sys.path if other != folder]
        sys.path[:] = [*others, folder] if os.path.exists(os.path.join(folder, "__init__.py")) else [folder, *others]


def set_up(module: ModuleType, path: str) -> None:
    """A statement that fails is passed over. One that plays a game is left out from then on."""
    begin(module, path)
    left_out, outer = sources[path].original.left_out, (probe.turns, probe.max_turns, probe.until, probe.is_guessed)
    probe.until, seconds_left = None, probe.deadline - time.process_time()
    linger, probe.linger = probe.linger, 0
    for statement, code in sources[path].statements:
        is_import = isinstance(statement, (ast.Import, ast.ImportFrom))
        if left_out and not isinstance(statement, (ast.FunctionDef, ast.ClassDef)) and outline(statement) in left_out:
            continue
        turns, output, probe.max_turns = probe.turns, probe.output, probe.turns + SET_UP_TURNS
        # A large library takes its time to load.
        probe.deadline = time.process_time() + SET_UP_SECONDS * (10 if is_import else 1)
        try:
            exec(code, vars(module))  # noqa: S102
        except (Exception, SystemExit, probe.Stop) as raised:  # noqa: BLE001
            if is_about_unbound_name(raised):
                unbound[f"{os.path.basename(path)} stops with NameError: {raised}"] = None
        if probe.stopping or probe.output > output and probe.turns > turns + DEMONSTRATION_TURNS:
            left_out.add(outline(statement))
        probe.deadline, probe.stopping = time.process_time() + seconds_left, None
    probe.turns, probe.max_turns, probe.until, probe.is_guessed = outer
    probe.linger = linger


def outline(statement: ast.stmt) -> str:
    """It stays the same when an edit is made within its body."""
    head = getattr(statement, "test", None) or getattr(statement, "iter", None) or statement
    return f"{type(statement).__name__} {ast.dump(head)}"


class Loader(importlib.machinery.SourceFileLoader):
    def create_module(self, _spec: object) -> ModuleType | None:
        return modules.get(os.path.normpath(self.path))

    def exec_module(self, module: ModuleType) -> None:
        path = os.path.normpath(self.path)
        if path not in sources:
            sources[path] = Source(path, self.get_data(path))
        if path not in modules:
            set_up(module, path)


def find_own(folder: str) -> importlib.machinery.FileFinder:
    if not os.path.abspath(folder).startswith(SOURCES):
        raise ImportError
    return importlib.machinery.FileFinder(os.path.abspath(folder), (Loader, [".py"]))


def path_of(file: str) -> str:
    return os.path.normpath(os.path.join(SOURCES, file))


def file_of(path: str) -> str:
    return os.path.relpath(path, SOURCES).replace(os.sep, "/")


def load(file: str) -> ModuleType:
    path = path_of(file)
    if path not in modules:
        sys.modules[f"own:{file}"] = module = ModuleType(f"own:{file}")
        set_up(module, path)
    return modules[path]


def run_as_main(file: str) -> None:
    path = path_of(file)
    sys.modules["__main__"] = module = ModuleType("__main__")
    sys.argv[:] = [path]
    begin(module, path)
    exec(sources[path].whole, vars(module))  # noqa: S102


def forget() -> None:
    own = {id(module) for module in modules.values()}
    for name, module in list(sys.modules.items()):
        if id(module) in own or name.startswith("__own__"):
            del sys.modules[name]
    modules.clear()
    sys.path[:] = [folder for folder in sys.path if not folder.startswith(SOURCES)]


def class_name(kind: type) -> str | None:
    """As in `life.py:Board`, for a class of the student's."""
    path = getattr(sys.modules.get(kind.__module__), "__file__", None)
    return f"{file_of(path)}:{kind.__qualname__}" if path in modules else None
