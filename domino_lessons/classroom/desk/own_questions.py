"""The part of the desk where a teacher puts a sheet together by clicking."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any

from ..._support.records import part
from ..._support.words import counted
from ...drawing.markup import Markup, join, tag, unbroken
from ...errors import DominoError
from ...practice.answer_view import AnswerView
from ...practice.hints import Hints
from ...questions.generate import Spec
from ...questions.kinds import build
from ...questions.own import MOST_QUESTIONS, QuestionSet
from ...questions.topics import TOPICS
from ...tile import DOUBLE_SIX, Tile, Tiles
from ...widgets.controls import Action, Controls, bar, group, toggle
from .. import names
from ..paper import lesson_name
from ..sheets.own_sheet import UNTITLED, OwnSheet, read_own_sheet
from .base import listing

ADD_HAND = "Add this question"
_VIEWS = {"topics": "Add topics", "hand": "Click in a hand", "try": "See it as a pupil will"}
_FRAME = "display:flex;flex-direction:column;gap:12px;padding:8px;border:1px dashed var(--mist)"


@dataclass(frozen=True)
class _Hand:
    """A question that needs only some tiles. `key` is where they go among its `keys`."""

    key: str
    sizes: range
    task: str
    keys: Spec


_FIVE = ("five", range(5, 6), "Click four tiles, and then the starter.")
_SIX = ("six", range(6, 7), "Click six tiles.")
_HANDS = {
    "Count the pips": _Hand("hand", range(1, 8), "Click up to seven tiles.", {"kind": "pips"}),
    "The longest suit": _Hand("hand", range(7, 8), "Click seven tiles.", {"kind": "longest_suit"}),
    "Find every fifteen": _Hand(*_FIVE, {"kind": "find", "what": "fifteen"}),
    "Count the hand": _Hand(*_FIVE, {"kind": "count"}),
    "Peg a count": _Hand(
        "played", range(2, 9), "Click two to eight tiles, as played.", {"kind": "peg_each"}
    ),
    "Keep the most points": _Hand(*_SIX, {"kind": "best_keep"}),
    "Discard as dealer": _Hand(*_SIX, {"kind": "best_discard", "dealer": True}),
    "Discard as non-dealer": _Hand(*_SIX, {"kind": "best_discard", "dealer": False}),
}


class OwnQuestions:
    """The questions so far, as a teacher's file would have them. `fields` are the desk's."""

    def __init__(self, fields: dict[str, str]) -> None:
        self._fields = fields
        self._tables: dict[str, dict[str, Any]] = {}
        self._view, self._lesson, self._hand = "topics", "1", "Count the hand"
        self._chosen: list[Tile] = []
        self._place, self._pupil = 0, 0
        self._answering: AnswerView | None = None
        self._on_trial: object = None

    @property
    def sheet(self) -> OwnSheet:
        """The questions, with their title."""
        if not self._tables:
            raise DominoError("Add a question to your sheet first.")
        title = names.tidy(self._fields.get("title", "")) or UNTITLED
        return OwnSheet(QuestionSet.of({"title": title} | self._tables))

    def state(self) -> dict[str, Any]:
        """The sheet so far, as plain data for `restore`."""
        return {"title": self._fields.get("title", ""), "questions": dict(self._tables)}

    def restore(self, state: Mapping[str, Any]) -> None:
        """Carry on with a sheet that was being built."""
        tables = part(state, "questions", dict)
        if tables:
            QuestionSet.of(tables)
        self._tables, self._fields["title"] = dict(tables), part(state, "title", str)

    def add_file(self, data: bytes, name: str) -> None:
        """Add the questions in a file. Each replaces any that has its name."""
        sheet = read_own_sheet(data, name)
        plain = sheet.questions.plain
        self._add({question.id: plain[question.id] for question in sheet.questions.questions})
        self._fields["title"] = self._fields.get("title", "").strip() or sheet.title

    def _add(self, tables: dict[str, dict[str, Any]]) -> None:
        if len(self._tables | tables) > MOST_QUESTIONS:
            raise DominoError(f"A sheet can have at most {MOST_QUESTIONS} questions.")
        self._tables |= tables

    def _add_one(self, stem: str, keys: dict[str, Any]) -> None:
        id = next(id for number in count(1) if (id := f"{stem}-{number}") not in self._tables)
        self._add({id: keys})

    def _add_hand(self) -> None:
        hand = _HANDS[self._hand]
        if len(self._chosen) not in hand.sizes:
            raise DominoError(f"{hand.task} You have chosen {len(self._chosen)}.")
        spec = hand.keys | {hand.key: str(Tiles(self._chosen))}
        build(spec)
        self._add_one("hand", {"title": self._hand, **spec})
        self._chosen = []

    def _move_up(self, place: int) -> None:
        ids = list(self._tables)
        ids.insert(place - 1, ids.pop(place))
        self._tables = {id: self._tables[id] for id in ids}

    def render(
        self, ui: Controls, problem: Callable[[Controls], Markup], *, level: int, hints: bool
    ) -> Markup:
        """The list, and the means to add to it or to try it."""
        if self._view == "try":
            view = self._trial(ui, problem, level=level, hints=hints)
        else:
            view = join(
                self._topics(ui) if self._view == "topics" else self._picker(ui), problem(ui)
            )
        return join(
            bar(ui.text("title", "Title of the sheet")),
            ui.choice("Your sheet", _VIEWS, self._view, partial(setattr, self, "_view")),
            view,
            self._list(ui),
        )

    def _topics(self, ui: Controls) -> Markup:
        lessons = {str(n): str(n) for n in sorted({topic.lesson for topic in TOPICS.values()})}
        here = [name for name, topic in TOPICS.items() if str(topic.lesson) == self._lesson]
        lines = [self._counter(ui, name) for name in here]
        return join(
            ui.choice("From lesson", lessons, self._lesson, partial(setattr, self, "_lesson")),
            group(lesson_name(int(self._lesson)), listing(lines)),
        )

    def _counter(self, ui: Controls, topic: str) -> Markup:
        """How many of a topic are on the sheet, between buttons for fewer and more."""
        title = TOPICS[topic].title
        have = [id for id, keys in self._tables.items() if keys.get("recipe") == topic]

        def button(sign: str, way: str, action: Action | None) -> Markup:
            key, spoken = f"{way} {topic}", f"One {way}: {title}"
            return ui.button(sign, action, key=key, light=True, data_repeat=True, aria_label=spoken)

        fewer = button("−", "fewer", partial(self._tables.pop, have[-1]) if have else None)
        more = button("+", "more", partial(self._add_one, topic, {"title": title, "recipe": topic}))
        return join(bar(fewer, tag("b", len(have)), more), tag("span", title))

    def _picker(self, ui: Controls) -> Markup:
        options = {title: title for title in _HANDS}
        pick = partial(toggle, self._chosen)
        return join(
            ui.choice("What to ask", options, self._hand, partial(setattr, self, "_hand")),
            ui.tiles(DOUBLE_SIX, pick, label=_HANDS[self._hand].task, chosen=self._chosen),
            ui.message(f"Chosen: {Tiles(self._chosen)}." if self._chosen else ""),
            bar(
                ui.button(ADD_HAND, self._add_hand),
                tag("span", "Every pupil gets these same tiles.", class_="dl-quiet"),
            ),
        )

    def _trial(
        self, ui: Controls, problem: Callable[[Controls], Markup], *, level: int, hints: bool
    ) -> Markup:
        if not self._tables:
            return join(
                ui.message("There is nothing to see until you add a question."), problem(ui)
            )
        self._place = min(self._place, len(self._tables) - 1)
        id, keys = list(self._tables.items())[self._place]
        wanted = (id, keys, level, hints, self._pupil)
        if not self._answering or wanted != self._on_trial:
            (question,) = QuestionSet.of({id: keys}).questions
            self._try(question.spec(f"trial/{self._pupil}", level), hints=hints)
            self._on_trial = wanted
        assert self._answering
        places = {str(place): str(place + 1) for place in range(len(self._tables))}
        another = "recipe" in keys and ui.button(
            "Another pupil's tiles", partial(setattr, self, "_pupil", self._pupil + 1)
        )
        return join(
            ui.choice(
                "Question", places, str(self._place), lambda at: setattr(self, "_place", int(at))
            ),
            tag("div", self._answering.render(ui, problem, another), style=_FRAME),
        )

    def _try(self, spec: Spec, *, hints: bool) -> None:
        question = build(spec)
        offered = Hints(question.hints if hints else ())
        self._answering = AnswerView(question, offered, self._fields, lambda attempt: None)

    def _list(self, ui: Controls) -> Markup:
        lines = []
        for place, (id, keys) in enumerate(self._tables.items()):
            tiles = next((keys[hand.key] for hand in _HANDS.values() if hand.key in keys), "")
            words = f"{place + 1}. {keys.get('title', id)}" + (f": {tiles}" if tiles else "")
            up = ui.button(
                "↑",
                partial(self._move_up, place) if place else None,
                key=f"up {place + 1}",
                aria_label=f"Move question {place + 1} up",
            )
            remove = ui.button(
                "Remove",
                partial(self._tables.pop, id),
                key=f"remove question {place + 1}",
                aria_label=f"Remove question {place + 1}",
            )
            lines.append(tag("li", tag("span", unbroken(words), class_="dl-grow"), bar(up, remove)))
        cards = tag("ul", lines, class_="dl-list dl-cards", style="width:100%")
        return group(f"On your sheet: {counted(len(lines), 'question')}", cards)
