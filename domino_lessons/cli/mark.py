"""The `mark` command."""

import argparse
import gc
from contextlib import nullcontext

from ..classroom.book import Book, editing
from ..classroom.marking.collecting import LARGEST_FILE
from ..classroom.marking.feedback import section_of
from ..classroom.marking.gradebook import left_out_of_uploads
from ..classroom.marking.reports import marked_files
from ..classroom.marking.results import Results
from ..classroom.marking.tasks import SetWork, lesson_task
from ..classroom.pupil.handin import HandIn
from ..errors import DominoError
from ..questions.code.own import OwnExercises
from .hand_ins import NO_SANDBOX, add_arguments, print_doubts, take_classes, take_work
from .terminal import read_file, save_files, user_path, watch_progress

_STALE = ("feedback/*-feedback*.html", "upload-to-*.csv", "placing.toml")


def add_options(command: argparse.ArgumentParser) -> None:
    add_arguments(command)
    add = command.add_argument
    add(
        "--lesson", dest="lessons", metavar="N", type=int, action="append", default=[],
        help="a lesson whose exercises you set; may be repeated",
    )  # fmt: skip
    add(
        "--python", metavar="N", type=int, action="append", default=[],
        help="a lesson whose Python alone you set; may be repeated, and needs --run-code",
    )  # fmt: skip
    add(
        "--exercises", metavar="FILE", type=user_path, action="append", default=[],
        help="a file of your own Python exercises; may be repeated, and needs --run-code",
    )  # fmt: skip
    add(
        "--try", dest="counting", choices=("last", "first"), default="",
        help="which try at a question earns the mark (default: last)",
    )  # fmt: skip
    add("--run-code", action="store_true", help="run pupils' Python; this is no security sandbox")
    add("--all", action="store_true", help="report on all the book's work, not only the latest")


def run(args: argparse.Namespace) -> int:
    # Every question is kept to the end, so the usual frequent search for garbage finds none.
    gc.set_threshold(2_000_000)
    if (args.exercises or args.python) and not args.run_code:
        raise DominoError("Python exercises are marked by running pupils' code. Add --run-code.")
    own = [OwnExercises.load(path, read_file(path, LARGEST_FILE)) for path in args.exercises]
    is_new = args.book and not args.book.exists()
    with editing(args.book) if args.book else nullcontext(Book()) as book:
        take_classes(args, book)
        _set_exercises(args, book)
        answers = take_work(args, book)
        if not args.book:
            _use_class_files_as_lists(book, has_own=bool(own))
        if args.run_code:
            print(NO_SANDBOX)
        results = Results(
            book,
            show=None if args.book and not args.all else (),
            counting=args.counting,
            run_code=args.run_code,
            own=own,
            watch=watch_progress,
        )
        if not (book.files or book.marks):
            print_doubts(results.register, results.problems)
            raise DominoError("There was nothing to mark, so nothing was written.")
    if args.book:  # It has these answers now, and may be given later ones in the desk.
        answers.given = {path: answers.given[path] for path in answers.unused}
    files = marked_files(results, watch_progress)
    save_files(files | answers.files(results.register.placing.doubts, book), args.out, _STALE)
    if is_new:
        print(f"There was no {args.book}, so a new class book has been started there.")
    print(results.summary)
    for finding in results.findings[:5]:
        print(f"  {finding}: see {section_of(finding.mistake)}.")
    print_doubts(results.register, results.problems)
    if left_out := left_out_of_uploads(results):
        print(left_out)
    print(f"In {args.out}, open report.html first. The marks are in gradebook.xlsx.")
    return 0


def _set_exercises(args: argparse.Namespace, book: Book) -> None:
    tasks = [lesson_task(lesson, "exercises") for lesson in args.lessons]
    if args.run_code:
        tasks += [lesson_task(lesson, "python") for lesson in args.lessons + args.python]
    for lesson in args.python:
        if not lesson_task(lesson, "python").questions:
            raise DominoError(f"Lesson {lesson} has no Python exercises.")
    book.exercises = sorted({*book.exercises, *(task.key for task in tasks)})


def _use_class_files_as_lists(book: Book, *, has_own: bool) -> None:
    """If only exercises have come, the class files are there just to say who is in the class."""
    set_work = SetWork(book)
    any_sheet = any(isinstance(file.work, HandIn) and file.work.code for file in book.files)
    if any_sheet or not (book.exercises or set_work.other_lessons or has_own):
        return
    its_own = set_work.other_lessons & {entry.sheet.lesson for entry in book.sheets}
    for entry in book.sheets:
        entry.withdrawn = True
    if not book.exercises:
        for file in book.files:
            file.unasked = not its_own or not its_own.isdisjoint(set_work.lessons_of(file.work))
