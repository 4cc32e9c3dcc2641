"""What the commands that take hand-ins share."""

import argparse
from collections.abc import Callable, Sequence
from pathlib import Path

from ..classroom.book import LARGEST, Book
from ..classroom.enrolment import absorb, enrol
from ..classroom.marking import answers
from ..classroom.marking.collecting import LARGEST_FILE, Received, Work, collect
from ..classroom.marking.placing import Register, sift
from ..classroom.marking.tasks import SetWork
from ..classroom.sheets.printing import CLASS_FILE
from ..errors import DominoError
from . import class_list
from .terminal import read_file, user_path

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


def take_in(args: argparse.Namespace, book: Book, *, is_saved: bool) -> dict[str, str]:
    """Add the classes, the hand-ins and placing.toml to the book. Give the answers to keep."""
    placing_file = args.out / answers.FILE_NAME
    data = read_file(placing_file, LARGEST_FILE) if placing_file.exists() else b""
    given = answers.read_answers(data)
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
    faults = answers.apply_answers(book, given)
    for cause in faults.values():
        print(cause)
    # A saved book has the others now, and may be given later ones in the desk.
    return {name: given[name] for name in faults} if is_saved else given


def _take_classes(args: argparse.Namespace, book: Book, files: Sequence[Received]) -> set[object]:
    """If only exercises have come, a class file is just a list. This gives such files' lessons."""
    paths = [path / CLASS_FILE if path.is_dir() else path for path in args.classes]
    others = [Book.parse(read_file(path, LARGEST)) for path in paths if _is_json(path)]
    only_exercises = any(file.work for file in files) and not any(file.code for file in files)
    lessons, notes = set[object](), []
    # A resit goes after its first sitting, which then has the plain name in the gradebook.
    for other in sorted(others, key=lambda other: all(each.sheet.seed for each in other.sheets)):
        if only_exercises and not other.files:
            lessons.update(entry.sheet.lesson for entry in other.sheets)
            other.sheets = []
        notes += absorb(book, other)
    for path in (path for path in paths if not _is_json(path)):
        notes += enrol(book, class_list.read_class_list(args, path))[1]
    for note in notes:
        print(note)
    return lessons


def _is_json(path: Path) -> bool:
    return path.suffix.lower() == ".json" or read_file(path, 3).lstrip(b"\xef\xbb\xbf")[:1] == b"{"


def read_register(
    args: argparse.Namespace, check: Callable[[Work], object]
) -> tuple[Register, dict[str, bytes]]:
    """Whose each of the hand-ins is, and placing.toml if it is needed. No book is changed."""
    book = Book.parse(read_file(args.book, LARGEST)) if args.book else Book()
    earlier = book.last_batch if args.handins else 0
    given = take_in(args, book, is_saved=False)
    book.files = {key: file for key, file in book.files.items() if file.batch > earlier}
    register = Register(book, *sift(book.files.values(), check))
    return register, answers.answers_file(given, register.doubts)


def print_doubts(register: Register) -> None:
    """List what the teacher should look into."""
    lines = [f"Unplaced: {file.path}. {doubt}" for file, doubt in register.doubts.items()]
    lines += [f"Not marked: {file.path}. {cause}" for file, cause in register.problems.items()]
    lines += register.notes
    for line in lines[:MOST_LINES]:
        print(line)
    if len(lines) > MOST_LINES:
        print(f"There are {len(lines) - MOST_LINES:,} more like these.")
    if register.doubts:
        print("Say whose the unplaced work is in placing.toml, beside the results, and run again.")
