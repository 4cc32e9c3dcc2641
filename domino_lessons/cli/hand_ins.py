"""What the commands that take hand-ins share."""

import argparse
from collections.abc import Callable, Sequence
from pathlib import Path

from ..classroom.book import LARGEST, Book, Work, load
from ..classroom.enrolment import absorb, enrol
from ..classroom.marking import placing_file
from ..classroom.marking.collecting import collect
from ..classroom.marking.placing_file import Answers
from ..classroom.marking.register import Register
from ..classroom.sheets.printing import CLASS_FILE
from ..errors import DominoError
from . import class_list
from .terminal import read_file, user_path, watch_progress

NO_SANDBOX = (
    "Running pupils' code. This is no security sandbox: it can do whatever you can do on this "
    "computer."
)
MOST_LINES = 40


def add_arguments(command: argparse.ArgumentParser) -> None:
    """Add the hand-ins, the folder for the results, and the class."""
    add = command.add_argument
    add("handins", metavar="HANDINS", type=user_path, nargs="?", help="a folder or a zip")
    add("--out", metavar="FOLDER", type=user_path, required=True, help="where to put the results")
    add("--book", metavar="FILE", type=user_path, help="the class book, such as 7B.json")
    add(
        "--class", dest="classes", metavar="FILE", type=user_path, action="append", default=[],
        help="a class list, a class.json, or a folder of sheets; may be repeated",
    )  # fmt: skip
    class_list.add_options(command)


def take_classes(args: argparse.Namespace, book: Book) -> None:
    """Add each --class to the book."""
    paths = [path / CLASS_FILE if path.is_dir() else path for path in args.classes]
    others = [Book.parse(read_file(path, LARGEST)) for path in paths if _is_json(path)]
    # A resit goes after its first sitting, which then has the plain name in the gradebook.
    for other in sorted(others, key=lambda other: all(each.sheet.seed for each in other.sheets)):
        for note in absorb(book, other):
            print(note)
    for path in paths:
        if not _is_json(path):
            for note in enrol(book, class_list.read_class_list(args, path))[1]:
                print(note)


def _is_json(path: Path) -> bool:
    return path.suffix.lower() == ".json" or read_file(path, 3).lstrip(b"\xef\xbb\xbf")[:1] == b"{"


def take_work(args: argparse.Namespace, book: Book) -> Answers:
    """Add the hand-ins to the book, and the answers in placing.toml, which are given back."""
    answers = placing_file.Answers()
    if (path := args.out / placing_file.FILE_NAME).exists():
        answers = placing_file.Answers.parse(read_file(path, placing_file.LARGEST))
    if args.handins:
        batch = collect(args.handins, without=[args.out, args.book], watch=watch_progress)
        if not (batch.works or batch.problems):
            raise DominoError(f"There are no files in {args.handins}.")
        book.receive(batch.works, batch.problems)
    elif not book.pupils:
        raise DominoError("Name a folder or a zip of hand-ins, or a --book that has the class.")
    answers.apply(book)
    for cause in answers.unused.values():
        print(cause)
    return answers


def read_register(
    args: argparse.Namespace, check: Callable[[Work], object]
) -> tuple[Register, dict[str, bytes]]:
    """Whose each of the hand-ins is, and placing.toml if it is needed. No book is changed."""
    if args.book:
        read_file(args.book, 0)
    book = load(args.book) if args.book else Book()
    take_classes(args, book)
    earlier = book.last_batch if args.handins else 0
    answers = take_work(args, book)
    book.files = [file for file in book.files if file.batch > earlier]
    register = Register(book, lambda file: check(file.work))
    register.note_lost_work(after=earlier)
    return register, answers.files(register.placing.doubts, book)


def print_doubts(register: Register, problems: Sequence[tuple[str, str]]) -> None:
    """List what the teacher should look into."""
    lines = [f"Unplaced: {path}. {doubt}" for path, doubt in register.unplaced.items()]
    lines += [f"Not marked: {path}. {cause}" for path, cause in problems]
    lines += register.notes
    for line in lines[:MOST_LINES]:
        print(line)
    if len(lines) > MOST_LINES:
        print(f"There are {len(lines) - MOST_LINES:,} more like these.")
    if register.unplaced:
        print("Say whose the unplaced work is in placing.toml, beside the results, and run again.")
