"""The options that say how to read a class list, and the refusal that asks for them."""

import argparse
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from .._support.words import counted, quoted
from ..classroom.book import Book, Pupil
from ..classroom.enrolment import is_same_class
from ..classroom.roster.reading import Choices, Roster
from ..classroom.roster.table import LARGEST, ROWS_SEARCHED, columns_of, letter
from ..errors import DominoError
from .terminal import read_file

_MOST_DOUBTS, _MOST_COLUMNS = 10, 30


def add_options(command: argparse.ArgumentParser) -> None:
    add = command.add_argument_group("reading the class list, where it is not plain").add_argument
    add("--name-columns", metavar="B,A", help="letters or headings, joined in this order")
    add("--id-column", metavar="C", help="a letter or a heading, or none")
    add("--lists", metavar="N", type=int, default=1, help="how many lists stand side by side")
    add("--skip-rows", metavar="1,30-32", help="rows that are not pupils")
    add("--keep-rows", metavar="5", help="rows that are pupils after all")
    add("--worksheet", metavar="TITLE", default="", help="which worksheet of a workbook to read")
    add("--same-class", action="store_true", help="add them to the --book, though most are new")
    add("--encoding", metavar="NAME", default="", help="such as cp1250, if it is not Unicode")


def read_class_list(args: argparse.Namespace, path: Path) -> list[Pupil]:
    """The pupils in a file, or a refusal that says which options would settle it."""
    data = read_file(path, LARGEST)
    roster = Roster(data, Choices(args.encoding, args.worksheet))
    if roster.table.rows:
        roster = Roster(data, _choices(args, roster))
    if roster.doubts:
        lines = ["Nothing was made, because the class list could be misread. Mend it, or answer."]
        for words, answers in islice(roster.doubts.items(), _MOST_DOUBTS):
            lines += [words, *(f"  {say}: {_options(to)}" for say, to in answers.items())]
        raise DominoError("\n".join([*lines, _listing(roster)]).strip())
    for note in roster.notes():
        print(note)
    if roster.table.encoding and not args.encoding:
        print("If they are wrong, start again with --encoding, such as cp1250 or mac_roman.")
    return roster.pupils


def check_same_class(args: argparse.Namespace, book: Book, pupils: Sequence[Pupil]) -> None:
    if book.has_list and not (args.same_class or is_same_class(book, pupils)):
        raise DominoError(
            f"Most of these pupils are not in {args.book}, so nothing was changed. If they are in "
            "that class, add --same-class. If not, name another --book."
        )


def _choices(args: argparse.Namespace, roster: Roster) -> Choices:
    skip, keep = _rows(args.skip_rows, roster), _rows(args.keep_rows, roster)
    if both := skip & keep:
        raise DominoError(f"Row {min(both)} is in both --skip-rows and --keep-rows.")
    names = ids = None
    if args.name_columns is not None:
        names, heading = _columns(args.name_columns, roster)
        skip |= set(range(1, heading + 1))  # A row whose heading was named is the header.
    if args.id_column is not None:
        ids = () if args.id_column.casefold() == "none" else _columns(args.id_column, roster)[0]
    if args.lists < 1 or len(names or [0]) % args.lists or len(ids or ()) > args.lists:
        raise DominoError(
            "Each list takes an equal share of --name-columns, and at most one --id-column. "
            f"These cannot make {counted(args.lists, 'list')}."
        )
    choices = replace(roster.choices, names=names, ids=ids, lists=args.lists)
    return choices.with_rows(skip, wanted=False).with_rows(keep, wanted=True)


def _rows(text: str | None, roster: Roster) -> set[int]:
    """The rows that are named, as in "1,30-32"."""
    found: set[int] = set()
    for part in text.split(",") if text else ():
        if not (span := re.fullmatch(r"\s*(\d{1,9})\s*(?:-\s*(\d{1,9})\s*)?", part)):
            raise DominoError(f"{quoted(text)} does not name rows. Write them as 1,30-32.")
        first, last = int(span[1]), int(span[2] or span[1])
        if not (named := {row.number for row in roster.table.rows if first <= row.number <= last}):
            raise DominoError(f"The class list has nothing in row {part.strip()}.")
        found |= named
    return found


def _columns(text: str, roster: Roster) -> tuple[tuple[int, ...], int]:
    """The columns that are named by letter or heading, and the row of the headings, or 0."""
    named: dict[str, tuple[int, int]] = {}
    for row in reversed(roster.table.rows[:ROWS_SEARCHED]):
        named |= {cell.casefold(): (at, row.number) for at, cell in reversed(row.cells.items())}
    for column in columns_of(roster.table.rows):
        named[letter(column).casefold()] = named[str(column + 1)] = (column, 0)
    whole = text.strip().casefold()
    parts = [whole] if whole in named else [part.strip() for part in whole.split(",")]
    if unknown := [part for part in parts if part not in named]:
        raise DominoError(f"The class list has no column {quoted(unknown[0])}.\n{_listing(roster)}")
    return tuple(named[part][0] for part in parts), max(named[part][1] for part in parts)


def _options(choices: Choices) -> str:
    given = {
        "--encoding": choices.encoding,
        "--name-columns": ",".join(map(letter, choices.names or ())),
        "--lists": choices.lists > 1 and choices.lists,
        "--id-column": "none" if choices.ids == () else ",".join(map(letter, choices.ids or ())),
        "--skip-rows": ",".join(map(str, choices.skip)),
        "--keep-rows": ",".join(map(str, choices.keep)),
    }
    return " ".join(f"{option} {value}" for option, value in given.items() if value)


def _listing(roster: Roster) -> str:
    columns = columns_of(roster.table.rows)[:_MOST_COLUMNS]
    return f"The columns are {roster.describe(*columns)}." if columns else ""
