"""The whole mark command, from starting Python to the last file written."""

import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from statistics import median

from _measure import report

from domino_lessons.classroom.book import Book, Pupil, SetSheet
from domino_lessons.classroom.marking.collecting import Received
from domino_lessons.classroom.marking.results import Results
from domino_lessons.classroom.pupil.handin import HandIn, Try
from domino_lessons.classroom.sheets.codes import Code
from domino_lessons.classroom.sheets.sheet import Copy, Sheet
from domino_lessons.classroom.sheets.stock import SHEETS, deal, deal_again
from domino_lessons.questions.kinds import build


def hand_ins(pupils: int, lesson: int, level: int) -> list[HandIn]:
    """A different sheet from each pupil. About a third of first tries are named mistakes."""
    chance, works = random.Random(0), []
    for serial in range(pupils):
        code, answers = Code(lesson, level, False, serial), {}
        specs, draws = deal(code)
        for number, question in enumerate(map(build, specs), 1):
            texts = [question.answer]
            if question.wrong_answers and chance.random() < 1 / 3:
                wrong = question.form.write(chance.choice(question.wrong_answers).answer)
                texts = [wrong, *texts[: chance.random() < 0.5]]
            at = f"2001-01-01T09:0{number}:00.{serial:06}+00:00"
            answers[str(number)] = [Try(text, 0, at) for text in texts]
        works.append(HandIn(f"Sample {serial}", lesson, answers, code, tuple(draws)))
    return works


def years_book(works: list[HandIn], sheets: int) -> bytes:
    """A book in which all but the last of so many sheets are marked. `works` answer the last.

    To save dealing and judging, each earlier sheet has the same questions, answers and verdicts.
    """
    pupils = [Pupil(work.name) for work in works]
    last = SetSheet(Sheet(works[0].lesson))
    for pupil, work in zip(pupils, works, strict=True):
        assert work.code
        specs = deal_again(work.code, work.draws)
        last.copies.append(Copy(pupil.name, "", work.code, specs, pupil=pupil.key))
    book = Book({pupil.key: pupil for pupil in pupils}, [last])
    book.receive(marked := [Received(work.file_name, work) for work in works])
    Results(book)
    book.files = {}
    lessons = cycle(lesson for lesson in SHEETS if lesson != last.sheet.lesson)
    for week, lesson in zip(range(1, sheets), lessons, strict=False):
        book.sheets.append(entry := SetSheet(Sheet(lesson, seed=str(week))))
        files = []
        for serial, (copy, work, file) in enumerate(zip(last.copies, works, marked, strict=True)):
            code = Code(lesson, 1, False, week * len(works) + serial, 2)
            entry.copies.append(replace(copy, code=code))
            files.append(replace(file, work=replace(work, code=code, lesson=lesson), content=""))
        book.receive(files)
    return book.write()


def spent() -> float:
    """The CPU seconds of finished child processes. Windows has only the clock."""
    times = os.times()
    return time.time() if sys.platform == "win32" else times.children_user + times.children_system


def marking(works: list[HandIn], book: bytes = b"") -> float:
    """The median of three runs."""
    times = []
    with tempfile.TemporaryDirectory() as scratch:
        folder, out, book_file = (Path(scratch, name) for name in ("in", "out", "book.json"))
        folder.mkdir()
        for work in works:
            (folder / work.file_name).write_bytes(work.write())
        command: list[str | Path] = [sys.executable, "-m", "domino_lessons", "mark", folder]
        command += ["--out", out, "--book", book_file] if book else ["--out", out]
        for _ in range(3):
            book_file.write_bytes(book)
            start = spent()
            subprocess.run(command, check=True, capture_output=True)
            times.append(spent() - start)
            assert len(list(Path(out, "feedback").iterdir())) == len(works)
            shutil.rmtree(out)
    return median(times)


def run() -> None:
    works = hand_ins(3000, 9, 2)
    few, many = marking(works[:300]), marking(works)
    report("300 sheets of lesson 9, level 2", f"{few:.1f} s", "under 5 s", few < 5)
    figure = f"{many:.1f} s, {many / few:.1f} times as long"
    report("3,000 of the same", figure, "about 10 times", many / few < 12)
    heavy = marking(hand_ins(300, 3, 3))
    report("300 sheets of lesson 3, level 3", f"{heavy:.1f} s", "under 5 s", heavy < 5)
    year = marking(works[:300], years_book(works[:300], 30))
    report("300 sheets, the last of 30 in a book", f"{year:.1f} s", "under 5 s", year < 5)
