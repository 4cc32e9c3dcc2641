"""Made-up classes and hand-ins for the classroom tests."""

import csv
import io
import json
from functools import cache

from domino_lessons import cli, cribbage
from domino_lessons.classroom.marking.collecting import collect_uploads
from domino_lessons.classroom.marking.reports import marked_files
from domino_lessons.classroom.marking.scores import mark
from domino_lessons.classroom.pupil.handin import HandIn, Try
from domino_lessons.classroom.sheets.classfile import ClassFile
from domino_lessons.classroom.sheets.dealing import deal
from domino_lessons.questions.catalogue import entries
from domino_lessons.questions.kinds import build

NAMES = ["Ann Sample", "Bob Example", "Zoë Specimen", "Dee Dummy"]
dealt = cache(deal)


def run(*words):
    args = cli.parser().parse_args(list(map(str, words)))
    return args.run(args)


def sample_class(names=NAMES, lesson=9, **options):
    group = ClassFile(lesson, **options)
    group.enrol([(name, "") for name in names])
    return group


def one_run_only(question):
    """A double run counted once, with the working that shows it."""
    found = cribbage.count(question.spec["five"]).combinations
    run = next(each for each in found if each.kind == "run")
    return f"{run.points}, counting run {run.tiles} for {run.points}"


def sheet_work(name, code, *, wrong=(), blank=(), mended=(), day=1):
    """A hand-in, right but for the numbers given. Question 3 of lesson 9 goes wrong by a slip."""
    specs, draws = dealt(code)
    answers = {}
    for number, question in enumerate(map(build, specs), 1):
        texts = [question.answer]
        if number in (*wrong, *mended):
            bad = one_run_only(question) if (code.lesson, number) == (9, 3) else "99"
            texts = [bad, *texts[: number in mended]]
        at = f"2001-01-{day:02}T09:0{number}"
        answers[str(number)] = [] if number in blank else [Try(text, 0, at) for text in texts]
    return HandIn(name, code.lesson, answers, code, tuple(draws), f"2001-01-{day:02}T10:00").write()


def exercises(name, at="1", lesson=9, right=2, **more):
    """A hand-in of a lesson's exercises, with the first few right."""
    games = [e for e in entries().values() if (e.lesson.number, e.part) == (lesson, "game")]
    answers = {e.id: [Try(e.question().answer, 0, at)] for e in games[:right]}
    return HandIn(name, lesson, answers, **more).write()


def marked(files, *classes, **options):
    """The results, and the rows of the gradebook."""
    results = mark(collect_uploads(files), classes, **options)
    return results, rows(marked_files(results)["gradebook.csv"])


def notebook(*cells):
    code = [{"cell_type": "code", "metadata": {}, "source": c.splitlines(True)} for c in cells]
    return json.dumps({"cells": code, "metadata": {}, "nbformat": 4}).encode()


def write(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def rows(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
