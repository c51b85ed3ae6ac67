"""What a student's code calls in each turn of a loop, and in place of sleeping, reading and printing."""

from __future__ import annotations

import io
import sys
import threading
import traceback
from collections.abc import Callable
from typing import NoReturn

# A wait counts as so many turns.
WAIT = 2_000
MAX_OUTPUT = 16 << 20
KEPT_OUTPUT = 1 << 18

turns = 0
max_turns = 0
# The turns that may still be taken when the time is up, and the depth, line and file of the outermost loop that took one.
linger = 0
outermost: tuple[int, int, str] | None = None
# In processor time.
deadline = float("inf")
output = 0
loops: dict[str, None] = {}
lines = [""]
lines_read = 0
# The loop at which to pause, and what to call there.
until: str | None = None
pause: Callable[[], object] = object
# Why the program is to stop. It is raised in every turn from then on, in case the program catches it.
stopping: str | None = None
# The program used a value that a stand-in made up.
is_guessed = False
# The number that is made up.
guess = 0
caller = threading.get_ident()


class Stop(BaseException):
    """Ends a call of the student's code."""


def stop(kind: str) -> NoReturn:
    global stopping
    if threading.get_ident() == caller:
        stopping = stopping or kind
    raise Stop


def turn(count: int = 1) -> None:
    global turns
    turns += count
    if turns > max_turns or stopping:
        overrun()


def overrun() -> None:
    """Loops within the endless one turn too, and those round it do not."""
    global linger, outermost
    if linger <= 0 or stopping or threading.get_ident() != caller:
        stop("endless")
    linger -= 1
    frames = [(frame, line) for frame, line in traceback.walk_stack(sys._getframe()) if "__turn__" in frame.f_builtins]
    if frames:
        loop = (len(frames), frames[0][1], frames[0][0].f_code.co_filename)
        outermost = min(outermost or loop, loop)


def outer_turn(loop: str, is_while: bool) -> None:
    turn()
    if threading.get_ident() == caller:
        loops[loop] = None
        if loop == until:
            pause()
    elif is_while:
        # A game that ran in the background would change the board behind our back.
        raise Stop


def wait(*_arguments: object) -> int:
    turn(WAIT)
    if threading.get_ident() != caller:
        raise Stop
    return 0


class Input(io.StringIO):
    """Gives its lines, and then the last of them for ever."""

    def readline(self, _size: int = -1) -> str:  # type: ignore[override]
        global lines_read
        wait()
        lines_read += 1
        return lines[min(lines_read, len(lines)) - 1] + "\n"


class Output(io.StringIO):
    encoding = "utf-8"

    def write(self, text: str) -> int:
        global output, turns
        output += len(text)
        turns += 1
        if output > MAX_OUTPUT:
            stop("output")
        return super().write(text) if self.tell() < KEPT_OUTPUT else len(text)

    def take(self) -> str:
        text = self.getvalue()
        self.seek(0)
        self.truncate()
        return text
