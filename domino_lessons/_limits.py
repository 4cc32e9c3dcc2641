"""Call a learner's function, and stop it if it runs for ever.

This works by tracing lines, because the kernel in a browser has no threads, processes or signals.
It cannot stop a loop that never returns to Python, such as `sum(itertools.count())`.
"""

from __future__ import annotations

import os
import sys
import time
import tracemalloc
from collections.abc import Callable
from types import FrameType
from typing import Any, TypeVar

T = TypeVar("T")
_PACKAGE = os.path.dirname(__file__) + os.sep
MOST_BYTES = 200_000_000


class TooLong(BaseException):
    """The function used up its allowance. `except Exception` does not catch this."""

    def __init__(self, rearm: Callable[[], None] | None = None) -> None:
        super().__init__()
        self._rearm = rearm

    def __del__(self) -> None:
        # Python stops tracing when a tracer raises. If a bare `except:` in the learner's loop
        # swallows this error, it is discarded here, and tracing has to start again.
        if self._rearm:
            self._rearm()


def is_ours(filename: str) -> bool:
    """Whether code comes from this package, and so is not the learner's."""
    return filename.startswith(_PACKAGE)


def call_limited(
    function: Callable[..., T], *args: Any, steps: int = 2_000_000, seconds: float = 20
) -> T:
    """Call `function`, raising TooLong after so many of its lines or so many seconds.

    While `tracemalloc` is on, it is also stopped for taking too much memory.
    """
    deadline, left, running = time.monotonic() + seconds, steps, True
    most = tracemalloc.get_traced_memory()[0] + MOST_BYTES if tracemalloc.is_tracing() else None

    def on_call(frame: FrameType, event: str, arg: object) -> Any:
        return None if is_ours(frame.f_code.co_filename) else on_line

    def on_line(frame: FrameType, event: str, arg: object) -> Any:
        nonlocal left
        left -= 1
        too_big = most is not None and tracemalloc.get_traced_memory()[0] > most
        if event == "line" and (left < 0 or too_big or time.monotonic() > deadline):
            raise TooLong(lambda: rearm(frame))
        return on_line

    def rearm(frame: FrameType) -> None:
        if running:
            sys.settrace(on_call)
            frame.f_trace = on_line

    before = sys.gettrace()
    sys.settrace(on_call)
    try:
        return function(*args)
    finally:
        running = False
        sys.settrace(before)
