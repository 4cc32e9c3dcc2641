"""The part of the desk where the teacher sees how a class list is read, and puts that right."""

from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any, Self

from ..._support.records import read_as
from ..._support.words import counted
from ...drawing.markup import Markup, join, tag
from ...errors import DominoError
from ...widgets.controls import Controls, bar, folded
from ..book import Pupil
from ..names import roll
from ..roster.reading import ENCODINGS, Choices, Roster
from ..roster.table import Row, columns_of, letter

PAGE, MOST_COLUMNS, MOST_DOUBTS = 40, 26, 3


class ClassList:
    """One file, and the teacher's choices about it."""

    def __init__(self, name: str, data: bytes, choices: Choices | None = None) -> None:
        self.name, self._data, self._first = name, data, 0
        self._roster = Roster(data, choices or Choices())

    def state(self) -> dict[str, Any]:
        """The file and the choices, as plain data for `restored`."""
        file = {"name": self.name, "data": self._data.decode("latin-1")}
        return file | vars(self._roster.choices)

    @classmethod
    def restored(cls, state: dict[str, Any]) -> Self:
        return cls(state["name"], state["data"].encode("latin-1"), read_as(Choices, state))

    @property
    def pupils(self) -> list[Pupil]:
        """The pupils, once nothing is in doubt."""
        if self._roster.doubts:
            raise DominoError("First answer the question about the class list, above.")
        return self._roster.pupils

    def _take(self, choices: Choices) -> None:
        self._roster = Roster(self._data, choices)

    def _change(self, **changes: Any) -> None:
        self._take(replace(self._roster.choices, **changes))

    def render(self, ui: Controls) -> Markup:
        """Who was found, any question, and the table."""
        roster, table = self._roster, self._roster.table
        who = [pupil.name for pupil in roster.pupils]
        parts = [
            ui.message(bool(who) and f"{counted(len(who), 'pupil')}: {roll(who, PAGE)}."),
            ui.message(*roster.notes(), tone="hint"),
        ]
        if table.encoding:
            others = ui.choice(
                "Encoding", ENCODINGS, table.encoding, lambda name: self._change(encoding=name)
            )
            parts.append(folded("Try another encoding", others))
        if len(table.worksheets) > 1:
            titles = {title: title for title in table.worksheets[:PAGE]}
            parts.append(ui.choice("Worksheet", titles, table.worksheet, self._turn_to))
        for words, answers in islice(roster.doubts.items(), MOST_DOUBTS):
            buttons = [ui.button(say, partial(self._take, to)) for say, to in answers.items()]
            parts += [ui.message(words, tone="hint"), bar(buttons)]
        if table.rows:
            preview = join(self._lists(ui), self._table(ui))
            is_plain = not roster.doubts and roster.choices == Choices()
            parts.append(folded("Choose the columns and rows", preview) if is_plain else preview)
        return join(parts)

    def _turn_to(self, worksheet: str) -> None:
        self._first = 0
        self._take(Choices(worksheet=worksheet))

    def _flip(self, what: str, column: int) -> None:
        now = self._roster.names if what == "Name" else self._roster.ids
        chosen = tuple(at for at in now if at != column) if column in now else (*now, column)
        if what == "Name":
            self._change(names=chosen, lists=1)
        else:
            self._change(ids=chosen[-self._roster.choices.lists :])

    def _lists(self, ui: Controls) -> Markup:
        names, now = self._roster.names, str(self._roster.choices.lists)
        if len(names) < 2:
            return Markup()
        shares = [n for n in range(2, len(names) + 1) if len(names) % n == 0]
        options = {"1": "One name"} | {str(n): f"{n} lists side by side" for n in shares}
        label = f"Columns {' + '.join(map(letter, names))} hold"
        return ui.choice(label, options, now, lambda n: self._change(names=names, lists=int(n)))

    def _table(self, ui: Controls) -> Markup:
        roster, rows, first = self._roster, self._roster.table.rows, self._first
        columns = columns_of(rows)[:MOST_COLUMNS]

        def heading(at: int) -> Markup:
            buttons = [letter(at)]
            for what, now in (("Name", roster.names), ("Id", roster.ids)):
                key, flip = f"{what} {letter(at)}", partial(self._flip, what, at)
                buttons.append(ui.button(what, flip, key=key, pressed=at in now, aria_label=key))
            return tag("th", bar(buttons), scope="col")

        def line(row: Row) -> Markup:
            taken, key = row in roster.taken, f"Row {row.number} is a pupil"
            flip = partial(self._take, roster.choices.with_rows([row.number], wanted=not taken))
            tick = ui.button(row.number, flip, key=key, pressed=taken, aria_label=key)
            cells = (tag("td", tag("bdi", row[at][:60])) for at in columns)
            return tag("tr", tag("th", tick, scope="row"), cells)

        def turn(label: str, to: int) -> Markup:
            there = 0 <= to < len(rows)
            return ui.button(label, partial(setattr, self, "_first", to) if there else None)

        head = tag("thead", tag("tr", tag("th", "Pupil?", scope="col"), map(heading, columns)))
        table = tag("table", head, tag("tbody", map(line, rows[first : first + PAGE])))
        return join(
            tag("div", table, style="overflow-x:auto;white-space:nowrap"),
            len(rows) > PAGE
            and bar(turn("Earlier rows", first - PAGE), turn("Later rows", first + PAGE)),
        )
