"""Made-up classes and hand-ins for the classroom tests."""

import csv
import io
import json
from functools import cache

from domino_lessons import cli, cribbage
from domino_lessons.classroom.book import Book, Pupil
from domino_lessons.classroom.enrolment import absorb, enrol
from domino_lessons.classroom.marking.collecting import collect_uploads
from domino_lessons.classroom.marking.reports import marked_files
from domino_lessons.classroom.marking.results import Results
from domino_lessons.classroom.pupil.handin import HandIn, Try
from domino_lessons.classroom.sheets.sheet import Sheet
from domino_lessons.classroom.sheets.stock import deal
from domino_lessons.questions.catalogue import entries
from domino_lessons.questions.kinds import build

NAMES = ["Ann Sample", "Bob Example", "Zoë Specimen", "Dee Dummy"]
dealt = cache(deal)


def run(*words):
    args = cli.parse(list(map(str, words)))
    args.run(args)


def sample_class(names=NAMES, lesson=9, **options):
    """A book with one sheet. Each pupil is a name, or a name and an id."""
    book = Book()
    entries = [Pupil(each) if isinstance(each, str) else Pupil(*each) for each in names]
    book.deal(Sheet(lesson, **options), enrol(book, entries)[0])
    return book


def copies(book):
    """The pupils' copies of the last sheet in a book, or in a class file's bytes."""
    book = Book.parse(book) if isinstance(book, bytes) else book
    return book.to_print(book.sheets[-1])


def codes(book):
    return [copy.code for copy in copies(book)]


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


def marked(files, *classes, exercises=(), **options):
    """The results, and the rows of the gradebook, in a new book."""
    book = Book(exercises=list(exercises))
    for each in classes:
        absorb(book, each)
    return added(book, files, show=(), **options)


def added(book, files, **options):
    """The same, once these files are added to a book."""
    book.receive(collect_uploads(files))
    results = Results(book, **options)
    return results, rows(marked_files(results)["gradebook.csv"])


def unplaced(results):
    """The doubt about each file, by its path."""
    return {file.path: doubt for file, doubt in results.register.doubts.items()}


def problems(results):
    """Why each file was not marked, by its path."""
    return {file.path: cause for file, cause in results.register.problems.items()}


def outcomes(results):
    """How the first pupil's Python went, by the exercise's id."""
    sittings = results.pupils[0].sittings.values()
    return {id: outcome for each in sittings for id, outcome in each.python.items()}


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
