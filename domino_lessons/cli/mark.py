"""The `mark` command, and its way of taking hand-ins, which the tournament shares."""

import argparse
import gc
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from ..classroom.book import LARGEST, Book, editing
from ..classroom.enrolment import absorb, enrol
from ..classroom.marking import placing
from ..classroom.marking.collecting import LARGEST_FILE, Received, collect
from ..classroom.marking.reports import left_out_of_uploads, marked_files, section_of
from ..classroom.marking.results import Results
from ..classroom.marking.tasks import SetWork, lesson_task
from ..classroom.sheets.printing import CLASS_FILE
from ..errors import DominoError
from ..questions.code.own import OwnExercises
from . import class_list
from .terminal import read_file, save_files, user_path, watch_progress

_STALE = ("feedback/*-feedback*.html", "upload-to-*.csv", "placing.toml")
NO_SANDBOX = "This is no security sandbox: it can do whatever you can do on this computer."
MOST_LINES = 40


def add_options(command: argparse.ArgumentParser) -> None:
    add_hand_ins(command)
    add = command.add_argument
    repeat = command.add_argument_group("what you set; each may be repeated").add_argument
    lesson = partial(repeat, metavar="N", type=int, action="append", default=[])
    lesson("--lesson", dest="lessons", help="a lesson's exercises")
    lesson("--python", help="a lesson's Python alone; needs --run-code")
    file = partial(repeat, metavar="FILE", type=user_path, action="append", default=[])
    file("--exercises", help="your own Python exercises; needs --run-code")
    tries = ("last", "first")
    add("--try", dest="counting", choices=tries, default="", help="which counts (default: last)")
    add("--run-code", action="store_true", help="run pupils' Python; this is no security sandbox")
    add("--all", action="store_true", help="report on all the book's work, not only the latest")


def run(args: argparse.Namespace) -> None:
    # Every question is kept to the end, so the usual frequent search for garbage finds none.
    gc.set_threshold(2_000_000)
    if (args.exercises or args.python) and not args.run_code:
        raise DominoError("Python exercises are marked by running pupils' code. Add --run-code.")
    own = [OwnExercises.load(path, read_file(path, LARGEST_FILE)) for path in args.exercises]
    tasks = [lesson_task(lesson, "exercises") for lesson in args.lessons]
    if args.run_code:
        tasks += [lesson_task(lesson, "python") for lesson in args.lessons + args.python]
        print(f"Running pupils' code. {NO_SANDBOX}")
    if lacking := [n for n in args.python if not lesson_task(n, "python").questions]:
        raise DominoError(f"Lesson {lacking[0]} has no Python exercises.")
    is_new = args.book and not args.book.exists()
    with editing(args.book) as book:
        book.exercises = sorted({*book.exercises, *(task.key for task in tasks)})
        answers = take_in(args, book, is_saved=bool(args.book))
        results = Results(
            book,
            show=None if args.book and not args.all else (),
            counting=args.counting,
            run_code=args.run_code,
            own=own,
            watch=watch_progress,
        )
        if not (book.marks or any(file.work for file in book.files.values())):
            print_doubts(results.register)
            raise DominoError("There was nothing to mark, so nothing was written.")
    placing_file = placing.answers_file(answers, results.register.doubts)
    save_files(marked_files(results, watch_progress) | placing_file, args.out, _STALE)
    if is_new:
        print(f"There was no {args.book}, so a new class book has been started there.")
    print(results.summary)
    for finding in results.findings[:5]:
        print(f"  {finding}: see {section_of(finding.verdict.mistake)}.")
    print_doubts(results.register)
    if left_out := left_out_of_uploads(results):
        print(left_out)
    print(f"In {args.out}, open report.html first. The marks are in gradebook.xlsx.")


def add_hand_ins(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("handins", metavar="HANDINS", type=user_path, nargs="?", help="a folder or a zip")
    add("--out", metavar="FOLDER", type=user_path, required=True, help="where to put the results")
    add("--book", metavar="FILE", type=user_path, help="the class book, such as 7B.json")
    about = "a class list, a class.json, or a folder of sheets; may be repeated"
    add("--class", dest="classes", metavar="FILE", type=user_path, action="append", help=about)
    class_list.add_options(command)


def take_in(args: argparse.Namespace, book: Book, *, is_saved: bool) -> dict[str, str]:
    """Add the classes, the hand-ins and placing.toml to the book. Give the answers to keep."""
    placing_file = args.out / placing.PLACING_FILE
    data = read_file(placing_file, LARGEST_FILE) if placing_file.exists() else b""
    given = placing.read_answers(data)
    files = collect(args.handins, [args.out, args.book]) if args.handins else []
    if args.handins and not files:
        raise DominoError(f"There are no files in {args.handins}.")
    lessons = _take_classes(args, book, files)
    if not (files or book.pupils):
        raise DominoError("Name a folder or a zip of hand-ins, or a --book that has the class.")
    book.receive(files)
    lessons_of = SetWork(book).lessons_of
    if its_own := {file for file in files if lessons.intersection(lessons_of(file.work))}:
        for file in files:
            file.unasked &= file in its_own
    faults = placing.apply_answers(book, given)
    for cause in faults.values():
        print(cause)
    # A saved book has the others now, and may be given later ones in the desk.
    return {name: given[name] for name in faults} if is_saved else given


def _take_classes(args: argparse.Namespace, book: Book, files: Sequence[Received]) -> set[object]:
    """If only exercises have come, a class file is just a list. This gives such files' lessons."""
    paths = [path / CLASS_FILE if path.is_dir() else path for path in args.classes or ()]
    others = [Book.parse(read_file(path, LARGEST)) for path in paths if _is_json(path)]
    lists = [class_list.read_class_list(args, path) for path in paths if not _is_json(path)]
    new = (other for other in others if other.codes.isdisjoint(book.codes))
    for pupils in (*lists, *(other.present for other in new)):
        class_list.check_same_class(args, book, pupils)
    only_exercises = any(file.work for file in files) and not any(file.code for file in files)
    lessons, notes = set[object](), []
    # A resit goes after its first sitting, which then has the plain name in the gradebook.
    for other in sorted(others, key=lambda other: all(each.sheet.seed for each in other.sheets)):
        if only_exercises and not other.files:
            lessons.update(entry.sheet.lesson for entry in other.sheets)
            other.sheets = []
        notes += absorb(book, other)
    for pupils in lists:
        notes += enrol(book, pupils)[1]
    for note in notes:
        print(note)
    return lessons


def _is_json(path: Path) -> bool:
    return path.suffix.lower() == ".json" or read_file(path, 3).lstrip(b"\xef\xbb\xbf")[:1] == b"{"


def print_doubts(register: placing.Register) -> None:
    lines = [f"Unplaced: {file.path}. {doubt}" for file, doubt in register.doubts.items()]
    lines += [f"Not marked: {file.path}. {cause}" for file, cause in register.problems.items()]
    lines += register.notes
    for line in lines[:MOST_LINES]:
        print(line)
    if len(lines) > MOST_LINES:
        print(f"There are {len(lines) - MOST_LINES:,} more like these.")
    if register.doubts:
        print("Say whose the unplaced work is in placing.toml, beside the results, and run again.")
