"""The whole mark command, from starting Python to the last file written."""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from _measure import report

from domino_lessons.classroom.pupil.handin import HandIn, Try
from domino_lessons.classroom.sheets.codes import Code
from domino_lessons.classroom.sheets.dealing import deal
from domino_lessons.questions.kinds import build


def hand_ins(folder: Path, pupils: int, lesson: int, level: int) -> Path:
    """A different sheet from each pupil. About a third of first tries are named mistakes."""
    folder.mkdir()
    chance = random.Random(0)
    for serial in range(pupils):
        code, answers = Code(lesson, level, False, serial), {}
        specs, draws = deal(code)
        for number, question in enumerate(map(build, specs), 1):
            texts = [question.answer]
            if question.wrong_answers and chance.random() < 1 / 3:
                slip = question.form.write(chance.choice(question.wrong_answers).answer)
                texts = [slip, *texts[: chance.random() < 0.5]]
            answers[str(number)] = [Try(text) for text in texts]
        work = HandIn(f"Sample {serial}", lesson, answers, code, tuple(draws))
        (folder / work.file_name).write_bytes(work.write())
    return folder


def spent() -> float:
    """The CPU seconds of finished child processes. Windows has only the clock."""
    times = os.times()
    return time.time() if sys.platform == "win32" else times.children_user + times.children_system


def marking(folder: Path, pupils: int) -> float:
    """The median of three runs."""
    times = []
    for _ in range(3):
        with tempfile.TemporaryDirectory() as out:
            command = [sys.executable, "-m", "domino_lessons", "mark", folder, "--out", out]
            start = spent()
            subprocess.run(command, check=True, capture_output=True)
            times.append(spent() - start)
            assert len(list(Path(out, "feedback").iterdir())) == pupils
    return median(times)


def run() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        few, many = (marking(hand_ins(Path(scratch, str(n)), n, 9, 2), n) for n in (300, 3000))
        report("300 sheets of lesson 9, level 2", f"{few:.1f} s", "under 5 s", few < 5)
        figure = f"{many:.1f} s, {many / few:.1f} times as long"
        report("3,000 of the same", figure, "about 10 times", many / few < 12)
        heavy = marking(hand_ins(Path(scratch, "heavy"), 300, 3, 3), 300)
        report("300 sheets of lesson 3, level 3", f"{heavy:.1f} s", "under 5 s", heavy < 5)
