"""The options that say how to read a class list, and the refusal that asks for them."""

import argparse
import re
from collections.abc import Iterable
from pathlib import Path

from .._support.text import UnknownEncoding
from .._support.words import counted, quoted
from ..classroom.roster.reading import Choices, Doubt, Roster, read
from ..classroom.roster.table import (
    ENCODINGS,
    LARGEST_ROSTER,
    ROWS_SEARCHED,
    Table,
    letter,
    read_table,
)
from ..errors import DominoError
from .terminal import read_file

_MOST_DOUBTS, _MOST_COLUMNS = 10, 30
_ENCODINGS = f"Name its encoding with --encoding, such as {', '.join(ENCODINGS)}."


def add_options(command: argparse.ArgumentParser) -> None:
    """The options that answer any question about the list."""
    add = command.add_argument_group("reading the class list, where it is not plain").add_argument
    add("--name-columns", metavar="B,A", help="letters or headings, joined in this order")
    add("--id-column", metavar="C", help="a letter or a heading, or none")
    add("--lists", metavar="N", type=int, default=1, help="how many lists stand side by side")
    add("--skip-rows", metavar="1,30-32", help="rows that are not pupils")
    add("--keep-rows", metavar="5", help="rows that are pupils after all")
    add("--worksheet", metavar="TITLE", help="which worksheet of a workbook to read")
    add("--encoding", metavar="NAME", help="for a text file that is not Unicode, such as cp1250")


def read_class_list(args: argparse.Namespace, path: Path) -> Roster:
    """The pupils in a file, or a refusal that says which options would settle it."""
    data = read_file(path, LARGEST_ROSTER)
    try:
        table = read_table(data, encoding=args.encoding, worksheet=args.worksheet)
    except UnknownEncoding as error:
        raise DominoError(f"{error} {_ENCODINGS}") from None
    roster = read(table, _choices(args, table))
    if roster.doubts:
        raise DominoError("\n".join(_refusal(roster)))
    if table.encoding and not args.encoding:
        roster.notes.append(f"If they are wrong, start again. {_ENCODINGS}")
    return roster


def _choices(args: argparse.Namespace, table: Table) -> Choices:
    skip, keep = _rows(args.skip_rows, table), _rows(args.keep_rows, table)
    if both := skip & keep:
        raise DominoError(f"Row {min(both)} is in both --skip-rows and --keep-rows.")
    names = ids = None
    if args.name_columns is not None:
        names, heading = _columns(args.name_columns, table)
        # A row whose heading the teacher has named is the header.
        skip |= {row.number for row in table.rows if row.number <= heading} - keep
    if args.id_column is not None:
        ids = () if args.id_column.casefold() == "none" else _columns(args.id_column, table)[0]
    if args.lists < 1 or len(names or [0]) % args.lists or len(ids or ()) > args.lists:
        raise DominoError(
            "Each list takes an equal share of --name-columns, and at most one --id-column. "
            f"These cannot make {counted(args.lists, 'list')}."
        )
    return Choices(names=names, ids=ids, lists=args.lists, skip=skip, keep=keep)


def _rows(text: str | None, table: Table) -> frozenset[int]:
    """The rows that are named, as in "1,30-32"."""
    found: set[int] = set()
    for part in text.split(",") if text else ():
        if not (span := re.fullmatch(r"\s*(\d{1,9})\s*(?:-\s*(\d{1,9})\s*)?", part)):
            raise DominoError(f"{quoted(text)} does not name rows. Write them as 1,30-32.")
        first, last = int(span[1]), int(span[2] or span[1])
        named = {row.number for row in table.rows if first <= row.number <= last}
        if not named:
            raise DominoError(f"The class list has nothing in row {part.strip()}.")
        found |= named
    return frozenset(found)


def _columns(text: str, table: Table) -> tuple[tuple[int, ...], int]:
    """The columns that are named by letter or heading, and the row of the headings, or 0."""
    named: dict[str, tuple[int, int]] = {}
    for row in reversed(table.rows[:ROWS_SEARCHED]):
        named |= {cell.casefold(): (at, row.number) for at, cell in reversed(row.cells.items())}
    for column in table.columns:
        named[letter(column).casefold()] = named[str(column + 1)] = (column, 0)
    whole = text.strip().casefold()
    parts = [whole] if whole in named else [part.strip() for part in whole.split(",")]
    if unknown := [part for part in parts if part not in named]:
        listing = "\n".join(_listing(read(table, Choices())))
        raise DominoError(f"The class list has no column {quoted(unknown[0])}.\n{listing}")
    return tuple(named[part][0] for part in parts), max(named[part][1] for part in parts)


def _refusal(roster: Roster) -> Iterable[str]:
    yield "Nothing was made, because the class list could be misread."
    for doubt in roster.doubts[:_MOST_DOUBTS]:
        yield f"{doubt.words}\n  {_remedy(roster, doubt)}"
    yield from _listing(roster)


def _remedy(roster: Roster, doubt: Doubt) -> str:
    if doubt.rows:
        rows = _spans(doubt.rows)
        otherwise = f"--keep-rows {rows} to keep" if doubt.may_keep else "mend the list"
        return f"Use --skip-rows {rows} to leave out, or {otherwise}."
    if doubt.ids:
        return f"Use --id-column {','.join(map(letter, doubt.ids))} if so, or --id-column none."
    columns = roster.columns
    option = f"--name-columns {','.join(map(letter, columns.names or [0]))}"
    if columns.lists > 1:
        option += f" --lists {columns.lists}"
    return f"Say which columns hold the names, as in {option}."


def _spans(numbers: Iterable[int]) -> str:
    """Row numbers as the options take them, such as "1,30-32"."""
    rows = set(numbers)
    starts = sorted(row for row in rows if row - 1 not in rows)
    ends = sorted(row for row in rows if row + 1 not in rows)
    spans = zip(starts, ends, strict=True)
    return ",".join(str(start) if start == end else f"{start}-{end}" for start, end in spans)


def _listing(roster: Roster) -> Iterable[str]:
    yield "The columns, for --name-columns and --id-column (which may be “none”):"
    rows = [*filter(None, [roster.header]), *(roster.taken or roster.table.rows)]
    for column in roster.table.columns[:_MOST_COLUMNS]:
        cells = [quoted(row[column], 24) for row in rows if row[column]]
        yield f"  {letter(column):<3}{', '.join(cells[:3])}"
