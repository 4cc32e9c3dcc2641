"""Call a learner's function, and stop it if it runs for ever.

This works by tracing lines, because the kernel in a browser has no threads, processes or signals.
It cannot stop a loop that never returns to Python, such as `sum(itertools.count())`.
"""

from __future__ import annotations

import dis
import os
import sys
import time
import tracemalloc
from collections.abc import Callable
from types import FrameType
from typing import Any, NoReturn, TypeVar

T = TypeVar("T")
_PACKAGE = os.path.dirname(os.path.dirname(__file__)) + os.sep
MOST_BYTES = 100_000_000
PATIENCE = 12
"""How many times its seconds a function may take by the clock, which stops one that only waits."""
MOST_DEPTH = 200
"""Well short of Python's own limit, at which the tracer would fail and be switched off."""
_JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])


class TooLong(BaseException):
    """The function used up its allowance. `except Exception` does not catch this."""


class _WhenDropped:
    """Does something at the moment when it is discarded."""

    def __init__(self, action: Callable[[], None]) -> None:
        self._action = action

    def __del__(self) -> None:
        self._action()


def is_learners(frame: FrameType) -> bool:
    """Whether a frame runs the learner's own code, and not a library's or this package's."""
    filename = frame.f_code.co_filename
    package = str(frame.f_globals.get("__name__")).partition(".")[0]
    return not (
        package in sys.stdlib_module_names
        or filename.startswith(_PACKAGE)
        or "site-packages" in filename
    )


def call_limited(
    function: Callable[..., T], *args: Any, steps: int = 2_000_000, seconds: float = 20
) -> T:
    """Call `function`, raising TooLong after so many of the learner's lines or so many seconds.

    The seconds are the processor's, so a busy machine does not use them up. While `tracemalloc`
    is on, the function is also stopped for taking too much memory.
    """
    began, used_before = time.monotonic(), time.process_time()
    left, depth = steps, 0
    most = tracemalloc.get_traced_memory()[0] + MOST_BYTES if tracemalloc.is_tracing() else None
    running, stopped = True, False

    def spent() -> bool:
        if most is not None and tracemalloc.get_traced_memory()[0] > most:
            return True
        waited = time.monotonic() - began
        if waited < seconds:  # The clock is much quicker to read than the processor's time.
            return False
        return waited > PATIENCE * seconds or time.process_time() - used_before > seconds

    def on_call(frame: FrameType, event: str, arg: object) -> Any:
        nonlocal depth, stopped
        if is_learners(frame):
            depth += 1
            # Python 3.11 reports no lines for `while True: pass` written on one line.
            if sys.version_info < (3, 12) and _JUMP_TO_ITSELF in frame.f_code.co_code:
                frame.f_trace_opcodes = True
            return on_line
        # A library is interrupted once at most, so that it can tidy up, and this package never.
        if not stopped and not frame.f_code.co_filename.startswith(_PACKAGE) and spent():
            stopped = True
            interrupt(frame, TooLong(), None)
        return None

    def on_line(frame: FrameType, event: str, arg: object) -> Any:
        nonlocal left, depth, stopped
        if event == "return":
            depth -= 1
        elif event != "exception" and running:
            left -= 1
            if stopped or left < 0 or spent():
                stopped = True
                interrupt(frame, TooLong(), on_line)
            if depth > MOST_DEPTH:
                interrupt(frame, RecursionError("maximum recursion depth exceeded"), on_line)
        return on_line

    def interrupt(frame: FrameType, error: BaseException, tracer: Any) -> NoReturn:
        # When a tracer raises, Python stops tracing and then drops the frame's tracer. Start
        # again at that moment, or a bare `except:` would let the loop go on unwatched.
        def resume() -> None:
            if running:
                sys.settrace(on_call)
                frame.f_trace = tracer

        frame.f_trace = _WhenDropped(resume)  # type: ignore[assignment]
        raise error

    before = sys.gettrace()
    sys.settrace(on_call)
    try:
        result = function(*args)
    finally:
        running = False
        sys.settrace(before)
    if stopped:
        raise TooLong
    return result
