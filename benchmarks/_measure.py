"""Clocks, memory and reporting, for every section."""

import multiprocessing
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")
missed: list[str] = []


def report(work: str, figure: str, target: str = "", met: bool = True) -> None:
    """Print one figure, and its target if it has one."""
    verdict = f"  [target {target}: {'met' if met else 'MISSED'}]" if target else ""
    print(f"  {work}: {figure}{verdict}", flush=True)
    if not met:
        missed.append(work)


def timed(function: Callable[..., T], *args: Any) -> tuple[float, T]:
    """The seconds that a call takes, and what it returns.

    These are this thread's CPU seconds, which other programs disturb less than time on the clock.
    Windows counts those too coarsely.
    """
    clock = time.perf_counter if sys.platform == "win32" else time.thread_time
    start = clock()
    result = function(*args)
    return clock() - start, result


def cold(function: Callable[..., T], *args: Any) -> T:
    """Call a function in a new Python process, where nothing has been cached."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *args).result()


def peak_megabytes() -> float:
    """The most memory that this whole process has held."""
    if sys.platform == "win32":
        import psutil

        return psutil.Process().memory_info().peak_wset / 1e6
    if sys.platform == "linux":  # getrusage would include the peak of the parent process.
        with open("/proc/self/status", encoding="utf-8") as status:
            return next(int(x.split()[1]) for x in status if x.startswith("VmHWM")) * 1024 / 1e6
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
