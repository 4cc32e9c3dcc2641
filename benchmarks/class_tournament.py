"""The whole tournament command, for thirty pupils who each hand in lesson 13's notebook."""

import csv
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from _measure import report
from marking import spent

from domino_lessons._support.syllabus import LESSONS, course_root

PUPILS = 30
WEIGHT = "3 * len(next_moves)"


def hand_ins(folder: Path) -> Path:
    """The lesson's own player, with a different weight from each pupil."""
    lesson = (course_root() / "notebooks" / LESSONS[13].file).read_text(encoding="utf-8")
    assert WEIGHT in lesson, "The lesson's player has changed, so this substitution must too."
    folder.mkdir()
    for number in range(PUPILS):
        changed = lesson.replace(WEIGHT, f"{number - 10} * len(next_moves)")
        (folder / f"Sample {number}.ipynb").write_text(changed, encoding="utf-8")
    return folder


def run() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        work, out = hand_ins(Path(scratch, "in")), Path(scratch, "out")
        command = [sys.executable, "-m", "domino_lessons", "tournament", work, "--out", out]
        began, used_before = time.perf_counter(), spent()
        subprocess.run([*command, "--run-code"], check=True, capture_output=True)
        waited, used = time.perf_counter() - began, spent() - used_before
        with (out / "league.csv").open(encoding="utf-8-sig", newline="") as file:
            assert [row["Status"] for row in csv.DictReader(file)] == ["played"] * PUPILS
    figure = f"{waited:.0f} s by the clock, {used:.0f} s of CPU"
    report("30 players, 50 deals a match", figure, "under 120 s on two cores", waited < 120)
