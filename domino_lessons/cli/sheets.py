"""The `sheets` command."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from ..errors import DominoError
from .terminal import read_file, save_files, user_path, watch_progress

if TYPE_CHECKING:
    from ..classroom.sheets.classfile import ClassFile

SUMMARY = "make a different sheet for each pupil on a class list"


def add_options(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("roster", metavar="ROSTER", type=user_path, help="CSV, TSV, xlsx, or one name to a line")
    what = command.add_mutually_exclusive_group(required=True).add_argument
    what("--lesson", metavar="N", type=int, help="set this lesson's sheet")
    what("--questions", metavar="FILE", type=user_path, help="set your own, from a TOML file")
    add("--out", metavar="FOLDER", type=user_path, required=True, help="again, to add a late pupil")
    add("--level", type=int, choices=(1, 2, 3), help="1 is the easiest, and the default")
    add("--hints", action=argparse.BooleanOptionalAction, help="give hints (default: none)")
    add("--seed", metavar="WORD", help="any word, to deal the same class other tiles")
    add("--site", metavar="ADDRESS", help="the course's web site, for a link to your own questions")
    add = command.add_argument_group("reading the class list, where it is not plain").add_argument
    add("--name-columns", metavar="B,A", help="letters or headings, joined in this order")
    add("--id-column", metavar="C", help="a letter or a heading, or none")
    add("--lists", metavar="N", type=int, default=1, help="how many lists stand side by side")
    add("--skip-rows", metavar="1,30-32", help="rows that are not pupils")
    add("--keep-rows", metavar="5", help="rows that are pupils after all")
    add("--worksheet", metavar="TITLE", help="which worksheet of a workbook to read")
    add("--encoding", metavar="NAME", help="for a text file that is not Unicode, such as cp1250")


def run(args: argparse.Namespace) -> int:
    from .._support.words import counted
    from ..classroom.roster.reading import roll
    from ..classroom.sheets.printing import TEACHER, how_to_share, sheet_files
    from .class_list import read_class_list

    group = _class(args)
    roster = read_class_list(args)
    notes = roster.notes + group.enrol(roster.pupils, watch_progress)
    save_files(sheet_files(group, watch_progress), args.out)
    labels = [pupil.label for pupil in group.pupils]
    print(f"{counted(len(labels), 'sheet')} for {group}:")
    print(f"  {roll(labels, 40)}")
    for note in notes:
        print(note)
    print(f"In {args.out}, print worksheets.html, or show codes.html, or hand out notebooks.")
    if group.own:
        print(how_to_share(group) + ("" if group.site else " For a link instead, add --site."))
    print(f"Keep {TEACHER} to yourself: it has the key and the class file.")
    return 0


def _class(args: argparse.Namespace) -> ClassFile:
    """The class that the folder already holds, if the options agree with it, or else a new one."""
    from ..classroom.marking.collecting import LARGEST_FILE
    from ..classroom.sheets.classfile import ClassFile
    from ..classroom.sheets.own_sheet import my_sheet_page
    from ..classroom.sheets.printing import CLASS_FILE
    from ..classroom.sheets.question_file import read_own_sheet
    from ..questions import own

    given = {name: getattr(args, name) for name in ("level", "hints", "seed")}
    given = {name: value for name, value in given.items() if value is not None}
    sheet = None
    if args.questions:
        sheet = read_own_sheet(read_file(args.questions, own.LARGEST_FILE), args.questions.name)
    elif args.site:
        raise DominoError("--site is for --questions. A lesson's sheet needs only its code.")
    group = ClassFile(args.lesson, own=sheet, **given)
    if (args.out / CLASS_FILE).exists():
        before = ClassFile.parse(read_file(args.out / CLASS_FILE, LARGEST_FILE))
        if before.own and sheet and before.own.digest != sheet.digest:
            raise DominoError(f"{args.out} holds sheets of other questions. Choose another folder.")
        given["lesson"] = args.lesson
        if any(getattr(before, name) != value for name, value in given.items()):
            raise DominoError(f"{args.out} holds sheets for {before}. Choose another folder.")
        group = before
        group.own = sheet  # Its titles may have been corrected.
    if args.site:
        group.site = my_sheet_page(args.site)
    return group
