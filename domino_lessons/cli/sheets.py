"""The `sheets` command."""

import argparse
from contextlib import nullcontext
from dataclasses import replace

from ..classroom.book import Book, editing, load
from ..classroom.enrolment import absorb, enrol, is_same_class
from ..classroom.sheets.own_sheet import my_sheet_page, read_own_sheet
from ..classroom.sheets.printing import CLASS_FILE, files_for, receipt
from ..classroom.sheets.sheet import Sheet
from ..errors import DominoError
from ..questions.own import LARGEST_FILE
from . import class_list
from .terminal import read_file, save_files, user_path, watch_progress

_PUPILS_NOTEBOOKS = f"notebooks/*-{'[0-9]' * 4}-*[0-9].ipynb"
_ELSEWHERE = "Choose another folder."


def add_options(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("roster", metavar="ROSTER", type=user_path, nargs="?", help="CSV, TSV, xlsx or plain text")
    what = command.add_mutually_exclusive_group(required=True).add_argument
    what("--lesson", metavar="N", type=int, help="set this lesson's sheet")
    what("--questions", metavar="FILE", type=user_path, help="set your own, from a TOML file")
    add("--out", metavar="FOLDER", type=user_path, required=True, help="again, to add a late pupil")
    add("--book", metavar="FILE", type=user_path, help="such as 7B.json, which keeps the ROSTER")
    add("--test", action="store_true", default=None, help="tell pupils nothing of right or wrong")
    add("--level", type=int, choices=(1, 2, 3), help="1 is the easiest, and the default")
    add("--hints", action=argparse.BooleanOptionalAction, help="give hints (default: none)")
    add("--seed", metavar="WORD", help="any word, to deal the same class other tiles")
    add("--site", metavar="ADDRESS", help="the course's web site, for the slips and for links")
    class_list.add_options(command)


def run(args: argparse.Namespace) -> None:
    class_file = args.out / CLASS_FILE
    before = load(class_file)
    sheet = _sheet(args, before)
    listed = class_list.read_class_list(args, args.roster) if args.roster else []
    with editing(args.book) if args.book else nullcontext(before) as book:
        if not (listed or (args.book and book.present)):
            raise DominoError("Name a class list, or a --book that has the pupils.")
        if args.book:
            class_list.check_same_class(args, book, listed)
        if args.book and before.pupils:
            if not is_same_class(before, [*listed, *book.pupils.values()]):
                raise DominoError(f"{args.out} holds another class's sheets. {_ELSEWHERE}")
            absorb(book, before)
        pupils, notes = enrol(book, listed) if listed else (book.present, [])
        entry = book.deal(sheet, pupils, watch_progress)
        files = files_for(book, entry, watch_progress)
    if not args.book or args.book.resolve() == class_file.resolve():
        files[CLASS_FILE] = book.write()
    save_files(files, args.out, [_PUPILS_NOTEBOOKS])
    print(*notes, receipt(book, entry), sep="\n")
    print(f"In {args.out}, print worksheets.html, or show codes.html, or hand out notebooks.")


def _sheet(args: argparse.Namespace, before: Book) -> Sheet:
    """The sheet that the folder already holds, if the options agree with it, or else a new one."""
    given = {name: getattr(args, name) for name in ("level", "hints", "seed", "test")}
    given = {name: value for name, value in given.items() if value is not None}
    own = None
    if args.questions:
        own = read_own_sheet(read_file(args.questions, LARGEST_FILE), args.questions.name)
    sheet = Sheet(args.lesson, own=own, site=my_sheet_page(args.site) if args.site else "", **given)
    if not before.sheets:
        return sheet
    old = before.sheets[0].sheet
    if old.own and own and old.subject != replace(old, own=own).subject:
        raise DominoError(f"{args.out} holds sheets of other questions. {_ELSEWHERE}")
    if (vars(old) | given | {"lesson": args.lesson}) != vars(old):
        raise DominoError(f"{args.out} holds sheets for {old}. {_ELSEWHERE}")
    return replace(old, own=own, site=sheet.site)
