"""The part of the desk where a teacher puts a sheet together by clicking."""

from collections.abc import Mapping
from functools import partial
from itertools import count
from typing import Any

from ..._support.records import part
from ..._support.words import counted
from ...drawing.markup import Markup, join, tag, unbroken
from ...errors import DominoError
from ...practice.answer_view import AnswerView
from ...practice.hints import Hints
from ...questions.kinds import build
from ...questions.own import MOST_QUESTIONS, questions_in
from ...questions.topics import TOPICS
from ...tile import DOUBLE_SIX, Tile, Tiles
from ...widgets.controls import Controls, bar, group, quiet, toggle
from .. import names
from ..paper import lesson_name
from ..sheets.own_sheet import UNTITLED, OwnSheet, read_own_sheet
from .base import card_buttons, listing

_VIEWS = {"topics": "Add topics", "hand": "Click in a hand", "try": "See it as a pupil will"}
_FRAME = "display:flex;flex-direction:column;gap:12px;padding:8px;border:1px dashed var(--mist)"
_TILES = {
    "hand": "Click the tiles of the hand.",
    "five": "Click four tiles, and then the starter.",
    "six": "Click six tiles.",
    "played": "Click the tiles in the order played.",
}
_HANDS: dict[str, tuple[str, dict[str, object]]] = {
    "Count the pips": ("hand", {"kind": "pips"}),
    "The longest suit": ("hand", {"kind": "longest_suit"}),
    "Find every fifteen": ("five", {"kind": "find", "what": "fifteen"}),
    "Count the hand": ("five", {"kind": "count"}),
    "Peg a count": ("played", {"kind": "peg_each"}),
    "Keep the most points": ("six", {"kind": "best_keep"}),
    "Discard as dealer": ("six", {"kind": "best_discard", "dealer": True}),
    "Discard as non-dealer": ("six", {"kind": "best_discard", "dealer": False}),
}
"""The questions that need only some tiles: the key that takes those, and their other keys."""


class OwnQuestions:
    """The questions so far, as a teacher's file would have them. `fields` are the desk's."""

    def __init__(self, fields: dict[str, str]) -> None:
        self._fields = fields
        self._tables: dict[str, dict[str, Any]] = {}
        self._view, self._lesson, self._hand = "topics", "1", "Count the hand"
        self._chosen: list[Tile] = []
        self._tried, self._deals = "", count()
        self._answering: AnswerView | None = None

    @property
    def sheet(self) -> OwnSheet:
        if not self._tables:
            raise DominoError("Add a question to your sheet first.")
        title = names.tidy(self._fields.get("title", "")) or UNTITLED
        return OwnSheet({"title": title} | self._tables)

    def state(self) -> dict[str, Any]:
        """The sheet so far, as plain data for `restore`."""
        return {"title": self._fields.get("title", ""), "questions": dict(self._tables)}

    def restore(self, state: Mapping[str, Any]) -> None:
        """Carry on with a sheet that was being built."""
        tables = part(state, "questions", dict)
        if tables:
            questions_in(tables)
        self._tables, self._fields["title"] = dict(tables), part(state, "title", str)

    def add_file(self, name: str, data: bytes) -> None:
        """Add the questions in a file. Each replaces any that has its name."""
        sheet = read_own_sheet(data, name)
        self._add({question.id: sheet.plain[question.id] for question in sheet.questions})
        self._fields["title"] = self._fields.get("title", "").strip() or sheet.title

    def _add(self, tables: dict[str, dict[str, Any]]) -> None:
        if len(self._tables | tables) > MOST_QUESTIONS:
            raise DominoError(f"A sheet can have at most {MOST_QUESTIONS} questions.")
        self._tables |= tables

    def _add_one(self, stem: str, keys: dict[str, Any]) -> None:
        id = next(id for number in count(1) if (id := f"{stem}-{number}") not in self._tables)
        self._add({id: keys})

    def _add_hand(self) -> None:
        key, others = _HANDS[self._hand]
        spec = others | {key: str(Tiles(self._chosen))}
        try:
            build(spec)
        except DominoError as error:  # Someone who clicks has never seen the key's name.
            raise DominoError(str(error).removeprefix(f"Key “{key}”: ")) from None
        self._add_one("hand", {"title": self._hand, **spec})
        self._chosen = []

    def _move_up(self, place: int) -> None:
        ids = list(self._tables)
        ids.insert(place - 1, ids.pop(place))
        self._tables = {id: self._tables[id] for id in ids}

    def render(self, ui: Controls, level: int, *, hints: bool) -> Markup:
        """The means to add to the sheet, or to try it."""
        return join(
            bar(ui.text("title", "Title of the sheet")),
            ui.choice("Your sheet", _VIEWS, self._view, partial(setattr, self, "_view")),
            self._view == "topics" and self._topics(ui),
            self._view == "hand" and self._picker(ui),
            self._view == "try" and self._trial(ui, level, hints=hints),
        )

    def _topics(self, ui: Controls) -> Markup:
        lessons = {str(n): str(n) for n in sorted({topic.lesson for topic in TOPICS.values()})}
        buttons = [
            ui.button(
                f"Add: {topic.title}",
                partial(self._add_one, name, {"title": topic.title, "recipe": name}),
                key=f"more {name}",
                light=True,
                data_repeat=True,
            )
            for name, topic in TOPICS.items()
            if str(topic.lesson) == self._lesson
        ]
        return join(
            ui.choice("From lesson", lessons, self._lesson, partial(setattr, self, "_lesson")),
            group(lesson_name(int(self._lesson)), buttons),
        )

    def _picker(self, ui: Controls) -> Markup:
        options, task = {title: title for title in _HANDS}, _TILES[_HANDS[self._hand][0]]
        return join(
            ui.choice("What to ask", options, self._hand, partial(setattr, self, "_hand")),
            ui.tiles(DOUBLE_SIX, partial(toggle, self._chosen), label=task, chosen=self._chosen),
            ui.message(f"Chosen: {Tiles(self._chosen)}." if self._chosen else ""),
            bar(ui.button("Add this question", self._add_hand), quiet("It is the same for all.")),
        )

    def _trial(self, ui: Controls, level: int, *, hints: bool) -> Markup:
        def deal(id: str) -> None:
            (asked,) = questions_in({id: self._tables[id]})
            question = build(asked.spec(f"trial/{next(self._deals)}", level))
            offered, self._tried = Hints(question.hints if hints else ()), id
            self._answering = AnswerView(question, offered, self._fields, lambda attempt: None)

        numbers = {id: str(number) for number, id in enumerate(self._tables, 1)}
        view = self._tried in numbers and self._answering
        return join(
            ui.choice("Question", numbers, self._tried, deal),
            quiet("Press a question's number to try it, and again for another pupil's tiles."),
            view and tag("div", view.render(ui, lambda ui: Markup()), style=_FRAME),
        )

    def cards(self, ui: Controls) -> Markup:
        lines = []
        for place, (id, keys) in enumerate(self._tables.items()):
            tiles = "".join(f": {keys[key]}" for key in _TILES if key in keys)
            words = unbroken(f"{place + 1}. {keys.get('title', id)}{tiles}")
            up = {"Move up": partial(self._move_up, place)} if place else {}
            actions = up | {"Remove": partial(self._tables.pop, id)}
            buttons = card_buttons(ui, f"question {place + 1}", actions)
            lines.append(join(tag("span", words, class_="dl-grow"), buttons))
        label = tag("div", f"On your sheet: {counted(len(lines), 'question')}", class_="dl-label")
        return tag("div", label, listing(lines, cards=True, most=MOST_QUESTIONS))
