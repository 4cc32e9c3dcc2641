"""The part of the desk where the teacher sees how a class list is read, and puts that right."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from ..._support.text import UnknownEncoding
from ..._support.words import counted
from ...drawing.markup import Markup, join, tag
from ...errors import DominoError
from ...widgets.controls import Controls, bar, folded, group
from ..names import roll
from ..roster.reading import Choices, Doubt, Entry, Roster, read
from ..roster.table import ENCODINGS, Row, letter, read_table

PAGE, MOST_COLUMNS, MOST_DOUBTS = 40, 26, 3
SHOW, AGREE = "Choose the columns and rows", "Yes, these are the names"


class ClassList:
    """One file, and the teacher's choices about it."""

    def __init__(self, name: str, data: bytes, encoding: str = "", worksheet: str = "") -> None:
        self.name, self._data = name, data
        self._roster: Roster | None = None
        self._unread = ""
        self._choices, self._reading = Choices(), {"encoding": "", "worksheet": ""}
        self._load(encoding=encoding, worksheet=worksheet)

    def state(self) -> dict[str, Any]:
        """The file and the choices, as plain data for `restored`."""
        rows = {"skip": sorted(self._choices.skip), "keep": sorted(self._choices.keep)}
        file = {"name": self.name, "data": self._data.decode("latin-1")}
        return file | self._reading | vars(self._choices) | rows

    @classmethod
    def restored(cls, state: dict[str, Any]) -> ClassList:
        """The list as it was left."""
        data = state["data"].encode("latin-1")
        found = cls(state["name"], data, state["encoding"], state["worksheet"])
        if found._roster:
            columns = {key: tuple(state[key]) for key in ("names", "ids") if state[key] is not None}
            rows = {key: frozenset(state[key]) for key in ("skip", "keep")}
            found._choose(lists=state["lists"], **columns, **rows)
        return found

    @property
    def entries(self) -> list[Entry]:
        """The pupils, once nothing is in doubt."""
        if not self._roster or self._roster.doubts:
            raise DominoError("First answer the question about the class list, above.")
        return self._roster.entries

    def _load(self, *, encoding: str = "", worksheet: str = "") -> None:
        try:
            table = read_table(self._data, encoding=encoding or None, worksheet=worksheet or None)
        except UnknownEncoding as error:
            self._roster, self._unread = None, str(error)
            return
        self._reading = {"encoding": encoding, "worksheet": worksheet}
        if encoding and self._roster:
            self._roster = read(table, self._choices)
            return
        self._choices = Choices()
        self._roster = roster = read(table, self._choices)
        self._page = 0
        self._open = bool(roster.doubts) or (not roster.header and len(table.columns) > 1)

    def _choose(self, **changes: Any) -> None:
        assert self._roster
        self._choices = replace(self._choices, **changes)
        self._roster = read(self._roster.table, self._choices)

    def _take(self, rows: Iterable[int], wanted: bool) -> None:
        skip, keep, these = self._choices.skip, self._choices.keep, frozenset(rows)
        if wanted:
            self._choose(skip=skip - these, keep=keep | these)
        else:
            self._choose(skip=skip | these, keep=keep - these)

    def render(self, ui: Controls) -> Markup:
        """Who was found, any question, and the table."""
        roster = self._roster
        if not roster:
            asked = ui.message(self._unread, "Choose its encoding.", tone="hint")
            return join(asked, self._encodings(ui, ""))
        table, who = roster.table, [name for name, _ in roster.pupils]
        found = f"{counted(len(who), 'pupil')}: {roll(who, PAGE)}." if who else ""
        worksheets = {title: title for title in table.worksheets[:PAGE]}
        return join(
            ui.message(found),
            ui.message(*roster.notes, tone="hint"),
            bool(table.encoding)
            and folded("Try another encoding", self._encodings(ui, table.encoding)),
            len(worksheets) > 1
            and ui.choice(
                "Worksheet", worksheets, table.worksheet, lambda title: self._load(worksheet=title)
            ),
            (self._question(ui, roster, doubt) for doubt in roster.doubts[:MOST_DOUBTS]),
            bar(
                ui.button(SHOW, partial(setattr, self, "_open", not self._open), pressed=self._open)
            ),
            self._open and join(self._columns(ui, roster), self._table(ui, roster)),
        )

    def _encodings(self, ui: Controls, now: str) -> Markup:
        return ui.choice("Encoding", ENCODINGS, now, lambda name: self._load(encoding=name))

    def _question(self, ui: Controls, roster: Roster, doubt: Doubt) -> Markup:
        answers = []
        if doubt.rows:
            which = f"row {doubt.rows[0]}"
            if len(doubt.rows) > 1:
                which += f" and {len(doubt.rows) - 1:,} more"
            answers.append(ui.button(f"Leave out {which}", partial(self._take, doubt.rows, False)))
            if doubt.may_keep:
                answers.append(ui.button(f"Keep {which}", partial(self._take, doubt.rows, True)))
        elif doubt.ids:
            answers.append(ui.button("Yes, these are ids", partial(self._choose, ids=doubt.ids)))
            answers.append(ui.button("No, there are no ids", partial(self._choose, ids=())))
        elif self._choices.names is None and roster.pupils:
            agree = partial(self._choose, names=roster.columns.names, lists=roster.columns.lists)
            answers.append(ui.button(AGREE, agree, primary=True))
            answers.append(tag("span", "If not, choose the columns below.", class_="dl-quiet"))
        return join(ui.message(doubt.words, tone="hint"), bool(answers) and bar(answers))

    def _columns(self, ui: Controls, roster: Roster) -> Markup:
        chosen = roster.columns

        def name(column: int) -> None:
            names = tuple(each for each in chosen.names if each != column)
            self._choose(names=names if column in chosen.names else (*names, column), lists=1)

        def id(column: int) -> None:
            ids = tuple(each for each in chosen.ids if each != column)
            self._choose(ids=ids if column in chosen.ids else (*ids, column)[-chosen.lists :])

        def buttons(
            label: str, now: tuple[int, ...], action: Callable[[int], None]
        ) -> list[Markup]:
            return [
                ui.button(
                    roster.describe(column),
                    partial(action, column),
                    key=f"{label} {letter(column)}",
                    pressed=column in now,
                )
                for column in roster.table.columns[:MOST_COLUMNS]
            ]

        parts = len(chosen.names)
        lists = {str(n): f"{n} lists side by side" for n in range(2, parts + 1) if parts % n == 0}
        return join(
            group(
                "Names, joined in the order that you choose", buttons("name", chosen.names, name)
            ),
            bool(lists)
            and ui.choice(
                "Those columns hold",
                {"1": "Parts of one name", **lists},
                str(chosen.lists),
                lambda n: self._choose(names=chosen.names, lists=int(n)),
            ),
            group("Id, if there is one", buttons("id", chosen.ids, id)),
        )

    def _table(self, ui: Controls, roster: Roster) -> Markup:
        rows, columns = roster.table.rows, roster.table.columns[:MOST_COLUMNS]
        taken = {row.number for row in roster.taken}
        used = {*roster.columns.names, *roster.columns.ids}

        def line(row: Row) -> Markup:
            wanted = row.number in taken
            tick = ui.button(
                row.number,
                partial(self._take, [row.number], not wanted),
                key=f"row {row.number}",
                pressed=wanted,
                aria_label=f"Row {row.number} is a pupil",
            )
            cells = (
                tag(
                    "td",
                    tag("bdi", row[column][:60]),
                    class_=None if wanted and column in used else "dl-quiet",
                )
                for column in columns
            )
            return tag("tr", tag("th", tick, scope="row"), cells)

        headings = (tag("th", text, scope="col") for text in ("Pupil?", *map(letter, columns)))
        first = self._page * PAGE
        table = tag(
            "table",
            tag("thead", tag("tr", headings)),
            tag("tbody", map(line, rows[first : first + PAGE])),
            style="white-space:nowrap",
        )

        def turn(label: str, page: int) -> Markup:
            there = 0 <= page * PAGE < len(rows)
            return ui.button(label, partial(setattr, self, "_page", page) if there else None)

        return join(
            tag("div", table, style="overflow-x:auto"),
            len(rows) > PAGE
            and bar(turn("Earlier rows", self._page - 1), turn("Later rows", self._page + 1)),
        )
