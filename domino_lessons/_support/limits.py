"""Run a learner's code so that it always ends, and ends the same way on every machine.

Work is counted by tracing, because the kernel in a browser has no threads, processes or signals.
It cannot stop a loop that never returns to Python, such as `sum(itertools.count())`.
"""

import dis
import os
import random
import sys
import time
import tracemalloc
import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from types import FrameType
from typing import Any, Literal, NoReturn, TypeAlias, TypeVar

T = TypeVar("T")
Limit: TypeAlias = Literal["steps", "memory", "time"]
_PACKAGE = os.path.dirname(os.path.dirname(__file__)) + os.sep
LONGEST_CODE = 500_000
"""Characters, in one script or in one notebook."""
MOST_BYTES = 100_000_000
CALLS_A_STEP = 4
"""How many calls of a library's functions are allowed for each of the learner's own lines."""
PROCESSOR_SECONDS, CLOCK_SECONDS = 30, 120
"""The backstop for what cannot be counted: lines that are slow in themselves, or only wait."""
_BETWEEN_CLOCKS = 16
MOST_DEPTH = 200
"""Well short of Python's own limit, at which the tracer would fail and be switched off."""
_LOOPS_UNSEEN = sys.version_info < (3, 12)
"""Python 3.11 reports no lines for `while True: pass` written on one line."""
_JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])


class TooLong(BaseException):
    """The function used up an allowance. `except Exception` does not catch this."""

    def __init__(self, limit: Limit) -> None:
        self.limit = limit


def is_installed(module: str, filename: str) -> bool:
    """Whether a module is part of Python, of a library or of this package."""
    return (
        module.partition(".")[0] in sys.stdlib_module_names
        or filename.startswith(_PACKAGE)
        or "site-packages" in filename
        or "dist-packages" in filename  # Debian's name for it, and so Colab's.
    )


def is_learners(frame: FrameType) -> bool:
    return not is_installed(str(frame.f_globals.get("__name__")), frame.f_code.co_filename)


def call_limited(
    function: Callable[..., T],
    *args: Any,
    steps: int = 2_000_000,
    report: Callable[[int], object] | None = None,
) -> T:
    """Call `function`, raising TooLong after so many of the learner's lines.

    While `watching_memory`, it is also stopped for taking too much memory. `report` is told the
    work that it did: its own lines, and the calls of all other Python functions.
    """
    began, used_before = time.monotonic(), time.process_time()
    lines = library_calls = package_calls = depth = 0
    most = tracemalloc.get_traced_memory()[0] + MOST_BYTES if tracemalloc.is_tracing() else None
    running = True
    stopped: Limit | None = None

    def limit_reached() -> Limit | None:
        if lines > steps or library_calls > CALLS_A_STEP * steps:
            return "steps"
        if most is not None and tracemalloc.get_traced_memory()[0] > most:
            return "memory"
        if (lines + library_calls) % _BETWEEN_CLOCKS:
            return None
        waited = time.monotonic() - began
        if waited < PROCESSOR_SECONDS:  # The clock is much quicker to read than the other.
            return None
        used = time.process_time() - used_before
        return "time" if waited > CLOCK_SECONDS or used > PROCESSOR_SECONDS else None

    def on_call(frame: FrameType, event: str, arg: object) -> Any:
        nonlocal library_calls, package_calls, depth, stopped
        # A library is interrupted once at most, so that it can tidy up, and this package never.
        if frame.f_code.co_filename.startswith(_PACKAGE):
            package_calls += 1
        elif is_learners(frame):
            depth += 1
            frame.f_trace_opcodes = _LOOPS_UNSEEN and _JUMP_TO_ITSELF in frame.f_code.co_code
            return on_line
        elif not stopped:
            library_calls += 1
            if stopped := limit_reached():
                interrupt(frame, TooLong(stopped), None)
        return None

    def on_line(frame: FrameType, event: str, arg: object) -> Any:
        nonlocal lines, depth, stopped
        if event == "return":
            depth -= 1
        elif event != "exception" and running:
            lines += 1
            if stopped := stopped or limit_reached():
                interrupt(frame, TooLong(stopped), on_line)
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

        frame.f_trace = lambda frame, event, arg: None
        weakref.finalize(frame.f_trace, resume)
        raise error

    before = sys.gettrace()
    sys.settrace(on_call)
    try:
        result = function(*args)
    finally:
        running = False
        sys.settrace(before)
    if stopped:
        raise TooLong(stopped)
    if report:
        report(lines + library_calls + package_calls)
    return result


@contextmanager
def watching_memory() -> Iterator[None]:
    already = tracemalloc.is_tracing()
    tracemalloc.start()
    try:
        yield
    finally:
        if not already:
            tracemalloc.stop()


@contextmanager
def seeded(seed: str) -> Iterator[None]:
    """Make `random` and NumPy repeatable for a while, with any generator made without a seed."""
    entropy = random.Random(seed)
    seed_generator = random.Random.seed

    def seed_repeatably(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed_generator(self, entropy.getrandbits(64) if a is None else a, version)

    def seed_the_module(a: Any = None, version: int = 2) -> None:
        random.setstate(random.Random(a).getstate())

    # SystemRandom reads `_urandom`, and NumPy seeds its new generators from a SystemRandom.
    stand_ins = [
        (random, "_urandom", entropy.randbytes),
        (random, "seed", seed_the_module),
        (random.Random, "seed", seed_repeatably),
    ]
    start = entropy.getrandbits(32)
    with ExitStack() as undo:
        undo.callback(random.setstate, random.getstate())
        random.seed(start)
        if numpy := sys.modules.get("numpy.random"):
            undo.callback(numpy.set_state, numpy.get_state())
            numpy.seed(start)
        with replaced(stand_ins):
            yield


@contextmanager
def replaced(stand_ins: Iterable[tuple[object, str, object]]) -> Iterator[None]:
    """Give some attributes other values for a while. Each is (owner, name, value)."""
    with ExitStack() as undo:
        for owner, name, value in stand_ins:
            undo.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, value)
        yield
