"""The pupils in a table. What is not plain becomes a doubt, which the teacher's choices settle."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from ..._support.words import abridged, counted, listed, quoted
from .columns import Columns, suggest
from .doubts import Doubt, faults, in_words, lone_words, oddities, overflow
from .furniture import not_pupils
from .headings import find_header, role
from .rows import Row, letter
from .table import Table
from .text import ENCODINGS

MOST_PUPILS, MOST_NAMED = 5_000, 20


@dataclass(frozen=True)
class Choices:
    """What the teacher has decided. Whatever is left unsaid is worked out, or asked."""

    names: tuple[int, ...] | None = None
    ids: tuple[int, ...] | None = None
    lists: int = 1
    skip: frozenset[int] = frozenset()
    keep: frozenset[int] = frozenset()


@dataclass
class Roster:
    """One reading of a table. No sheet is made from it while it has a doubt."""

    table: Table
    header: Row | None
    columns: Columns
    taken: list[Row]
    pupils: list[tuple[str, str]] = field(default_factory=list)
    """Each one's name, and their id if the list gives one."""
    notes: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)

    def describe(self, column: int) -> str:
        """A column by its letter, and its heading or else its first cell."""
        rows = [*filter(None, [self.header]), *self.taken, *self.table.rows]
        first = next((row[column] for row in rows if row[column]), "")
        return f"{letter(column)} {quoted(first, 24)}"


def read(table: Table, choices: Choices) -> Roster:
    """The likeliest reading of a table that agrees with the teacher's choices."""
    header = find_header([row for row in table.rows if row.number not in choices.keep])
    top = header.number if header else 0
    body = [row for row in table.rows if row.number > top and not row.hidden]
    body = [row for row in body if row.number not in choices.skip]

    if choices.names is None:
        titles = not_pupils(header, body, Columns())
        columns, doubt = suggest(header, [row for row in body if row.number not in titles])
    else:
        columns, doubt = suggest(header, body)[0], ""
        if (choices.names, choices.lists) != (columns.names, columns.lists):
            columns = Columns(choices.names, columns.ids[: choices.lists], choices.lists)
    if choices.ids is not None:
        columns = replace(columns, ids=choices.ids)

    wanted = {row.number for row in body} - not_pupils(header, body, columns) | choices.keep
    roster = Roster(table, header, columns, [row for row in table.rows if row.number in wanted])
    roster.pupils = [pupil for row in roster.taken for pupil in columns.pupils(row)]
    roster.doubts = [Doubt(doubt)] if doubt else list(_doubts(roster, choices.keep))
    roster.notes = list(_notes(roster, choices))
    return roster


def roll(people: Sequence[str], most: int) -> str:
    """Some names in a sentence, kept apart even if they are written as "Sample, Ann"."""
    if not any("," in name for name in people[:most]):
        return abridged(people, most)
    return "; ".join(people[:most]) + ("; and others" if len(people) > most else "")


def _doubts(roster: Roster, kept: frozenset[int]) -> Iterator[Doubt]:
    rows, columns, header = roster.taken, roster.columns, roster.header
    if not columns.names:
        yield Doubt("No column of names is chosen.")
    elif not roster.pupils:
        yield Doubt("There are no names in the rows and columns that were read.")
    elif len(roster.pupils) > MOST_PUPILS:
        yield Doubt(f"It has over {MOST_PUPILS:,} pupils. Make sheets a class at a time.")
    else:
        yield from faults(rows, columns)
        yield from oddities(rows, columns, headed=bool(header), kept=kept)
        if header and not roster.table.worksheets:
            yield from overflow(rows, columns, header, kept=kept)


def _notes(roster: Roster, choices: Choices) -> Iterator[str]:
    """Whatever was decided without the teacher."""
    table, header, columns = roster.table, roster.header, roster.columns
    if len(table.worksheets) > 1:
        yield f"Only the worksheet {quoted(table.worksheet)} was read."
    if table.encoding:
        called = table.encoding
        if called in ENCODINGS:
            called = f"{ENCODINGS[called]}, {called}"
        affected = [name for name, _ in roster.pupils if not name.isascii()]
        check = f"Check the names that depend on that: {roll(affected, MOST_NAMED)}."
        yield f"The file was read as {called}. {check if affected else 'No name depends on that.'}"
    if choices.names is None and not roster.doubts:
        chosen = listed(map(roster.describe, columns.names))
        if not header and len(table.columns) > 1:
            yield f"There is no known heading. The names were taken from column {chosen}."
        elif header and len(columns.names) == 1 and role(header[columns.names[0]]) != "whole":
            yield f"The only column of names is {chosen}."
    if not roster.doubts:
        for row in lone_words(roster.taken, columns, headed=bool(header)):
            if row.number not in choices.keep:
                yield f"{in_words([row])} has no full name, but was taken for a pupil."
    settled = {row.number for row in roster.taken} | choices.skip
    left = [row for row in table.rows if row.number not in settled and row is not header]
    if hidden := [row for row in left if row.hidden]:
        was = "was" if len(hidden) == 1 else "were"
        yield f"{in_words(hidden)} {was} hidden in the workbook, and so left out."
    passed = [row for row in left if not row.hidden]
    for row in passed[:MOST_NAMED]:
        yield f"{in_words([row])} was not taken for a pupil."
    if more := len(passed[MOST_NAMED:]):
        yield f"The same goes for {counted(more, 'more row')}."
