"""Advice on a pose: 7 moves by 116,280 hands."""

from statistics import median

import psutil
from _measure import cold, peak_megabytes, report, timed

from domino_lessons import analysis, block


def one_pose(seed: int) -> tuple[float, float]:
    """The time includes loading NumPy, and the memory is the whole process's."""
    seconds, _ = timed(analysis.advise, block.Deal.random(seed).view(0))
    return seconds, peak_megabytes()


def fifty_poses() -> tuple[list[float], float]:
    held = []
    for seed in range(50):
        analysis.advise(block.Deal.random(seed).view(0))
        held.append(psutil.Process().memory_info().rss / 1e6)
    return held, peak_megabytes()


def run() -> None:
    times, peaks = zip(*(cold(one_pose, seed) for seed in range(10)), strict=True)
    figure = f"median {median(times):.2f} s, slowest {max(times):.2f} s"
    report("Time, cold, 10 hands", figure, "under 1 s", median(times) < 1)
    figure = f"median {median(peaks):.0f} MB, most {max(peaks):.0f} MB"
    report("Peak memory", figure, "under 250 MB", max(peaks) < 250)
    held, peak = cold(fifty_poses)
    tens = [median(held[start : start + 10]) for start in range(0, 50, 10)]
    figure = f"{', '.join(f'{ten:.0f}' for ten in tens)} MB by tens, peak {peak:.0f} MB"
    flat = tens[-1] - tens[1] < 25 and peak < 250
    report("Memory over 50 deals", figure, "flat (within 25 MB after the first ten)", flat)
