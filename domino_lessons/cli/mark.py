"""The `mark` command."""

import argparse
import gc

from ..classroom.book import editing
from ..classroom.marking.answers import answers_file
from ..classroom.marking.collecting import LARGEST_FILE
from ..classroom.marking.gradebook import left_out_of_uploads
from ..classroom.marking.reports import marked_files, section_of
from ..classroom.marking.results import Results
from ..classroom.marking.tasks import lesson_task
from ..errors import DominoError
from ..questions.code.own import OwnExercises
from .hand_ins import NO_SANDBOX, add_arguments, print_doubts, take_in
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
    tasks = [lesson_task(lesson, "exercises") for lesson in args.lessons]
    if args.run_code:
        tasks += [lesson_task(lesson, "python") for lesson in args.lessons + args.python]
        print(NO_SANDBOX)
    if lacking := [n for n in args.python if not lesson_task(n, "python").questions]:
        raise DominoError(f"Lesson {lacking[0]} has no Python exercises.")
    is_new = args.book and not args.book.exists()
    with editing(args.book) as book:
        book.exercises = sorted({*book.exercises, *(task.key for task in tasks)})
        answers = take_in(args, book, is_saved=bool(args.book))
        show = None if args.book and not args.all else ()
        results = Results(
            book,
            show,
            counting=args.counting,
            run_code=args.run_code,
            own=own,
            watch=watch_progress,
        )
        if not (book.marks or any(file.work for file in book.files.values())):
            print_doubts(results.register)
            raise DominoError("There was nothing to mark, so nothing was written.")
    files = marked_files(results, watch_progress) | answers_file(answers, results.register.doubts)
    save_files(files, args.out, _STALE)
    if is_new:
        print(f"There was no {args.book}, so a new class book has been started there.")
    print(results.summary)
    for finding in results.findings[:5]:
        print(f"  {finding}: see {section_of(finding.verdict.mistake)}.")
    print_doubts(results.register)
    if left_out := left_out_of_uploads(results):
        print(left_out)
    print(f"In {args.out}, open report.html first. The marks are in gradebook.xlsx.")
    return 0
