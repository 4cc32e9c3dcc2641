"""A question, and what it makes of an answer."""

from __future__ import annotations

from collections import UserList
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

from .._support.numbers import Typed
from .._support.words import listed
from ..block import Line
from ..drawing import Picture, hand, hands, stack
from ..drawing.figure import beside, caption
from ..drawing.line import line_of_play
from ..errors import DominoError
from ..tile import Tile, Tiles
from .forms import Form
from .keys import LONGEST_TEXT
from .mistakes import LIKE_AN_OVERSIGHT

if TYPE_CHECKING:
    from .working import Item, Tally

COUNTING = ", counting "
"""What joins a total to its working, so that both are saved and marked as one answer."""
NOT_RIGHT = "That is not right yet."


@dataclass(frozen=True)
class TileRow:
    """Tiles to look at, under a heading."""

    label: str
    tiles: Tiles
    totals: bool = False


Prop: TypeAlias = TileRow | Line | Picture


@dataclass(frozen=True)
class WrongAnswer:
    """What one misunderstanding gives, what to say to it, and the tiles to light."""

    mistake: str
    """A key of MISTAKES, or "" for a misreading that is not worth a place in a class report."""
    answer: Any
    """A value of the question's form or, in a working, the items counted."""
    feedback: str
    lit: Sequence[Tile] = ()


class Later(UserList[WrongAnswer]):
    """Wrong answers that are costly to work out, and so wait until they are needed."""

    def __init__(self, find: Callable[[], Iterable[WrongAnswer]]) -> None:
        self._find = find

    @cached_property
    def data(self) -> list[WrongAnswer]:  # type: ignore[override]
        return list(self._find())


@dataclass(frozen=True)
class Verdict:
    """Whether an answer is right, and why. `mistake` is named only if it is beyond doubt."""

    right: bool
    feedback: str
    mistake: str = ""
    lit: Sequence[Tile] = ()


@dataclass(frozen=True, kw_only=True)
class Question:
    """Everything about one question. The kinds build these by asking the rules."""

    prompt: str
    scene: Sequence[Prop] = ()
    form: Form
    answers: Sequence[Any]
    """Every answer that is right."""
    working: str
    """The reasoning, a step to a line. It follows a right answer, and is in a teacher's key."""
    working_for: Callable[[Any], str] | None = None
    """The reasoning for the right answer that was given, where each has its own."""
    hints: Sequence[str] = ()
    wrong_answers: Sequence[WrongAnswer] = ()
    fault: Callable[[Any], Verdict | None] | None = None
    """Points to something plainly wrong in an answer that is not among `wrong_answers`."""
    next_step: str = ""
    """What to do about such an answer. It defaults to the first hint."""
    oversights: Sequence[Any] = ()
    """The answers that come of overlooking one tile, where no tally gives them."""
    tally: Tally | None = None
    """How to ask for the working behind a wrong total."""
    spec: Mapping[str, Any] = field(default_factory=dict)
    """The kind and the arguments that it was built from."""

    @property
    def answer(self) -> str:
        """One right answer, as text."""
        return self.form.write(self.answers[0])

    @property
    def props(self) -> list[Prop]:
        """Everything on show: the scene, and any tiles to choose from."""
        layout = self.form.layout
        choices = TileRow(layout.label, Tiles(layout.among), layout.totals)
        return [*self.scene, choices] if layout.among else list(self.scene)

    @property
    def advice(self) -> str:
        """The next step after a wrong answer that no misunderstanding explains."""
        return self.next_step or self.hints[0]

    def check(self, text: str) -> Verdict:
        """Judge an answer, and any working. Raises DominoError if the text is no answer at all."""
        answer, working = self.parts(text)
        given = self.form.read(answer)
        if any(self.form.same(given, right) for right in self.answers):
            self._refuse_either_way(given)
            return Verdict(True, self.working_for(given) if self.working_for else self.working)
        if why := self.form.near_miss(given, self.answers[0]):
            raise DominoError(why)
        if self.tally and working is not None:
            return self.tally.judge(working, self.value(answer))
        return self._diagnosis(given)

    def parts(self, text: str) -> tuple[str, tuple[Item, ...] | None]:
        """The answer in some text, and the working after it if there is any."""
        text = str(text).strip()
        if len(text) > LONGEST_TEXT:
            raise DominoError(f"That answer is over {LONGEST_TEXT:,} characters long.")
        answer, shown, working = text.partition(COUNTING)
        return (answer, self.tally.read(working)) if self.tally and shown else (text, None)

    def with_working(self, answer: str, items: Sequence[Item]) -> str:
        """The text that has these `parts`."""
        return f"{answer}{COUNTING}{'; '.join(map(str, items)) or 'nothing'}"

    def value(self, answer: str) -> Any:
        """An answer in the shape of `answers`."""
        given = self.form.read(answer)
        return given.value if isinstance(given, Typed) else given

    def catches(self) -> set[str]:
        """The mistakes that give a wrong answer of their own here.

        An oversight may give it too, and then only the working can name the mistake.
        """
        causes: dict[Any, set[str]] = {}
        for wrong in self.wrong_answers:
            if wrong.mistake and wrong.answer not in self.answers:
                causes.setdefault(wrong.answer, set()).add(wrong.mistake)
        return {name for names in causes.values() if len(names) == 1 for name in names}

    def _diagnosis(self, given: Any) -> Verdict:
        """The verdict on a wrong answer. It names a mistake only if nothing else explains it."""
        causes = self._explaining(given)
        if len(causes) == 1:
            return Verdict(False, causes[0].feedback, causes[0].mistake, causes[0].lit)
        if len(causes) == 2:
            first, second = (cause.feedback for cause in causes)
            either = f"One of two things may have gone wrong.\n(1) {first}\n(2) {second}"
            return Verdict(False, f"{either}\nIf it was neither, try this. {self.advice}")
        plain = Verdict(False, self.form.fault(given, self.answers[0]) or NOT_RIGHT)
        seen = (self.fault and self.fault(given)) or plain
        return replace(seen, feedback=f"{seen.feedback} {self.advice}")

    def _explaining(self, given: Any) -> list[WrongAnswer]:
        """Each mistake that gives this answer, less any that an oversight imitates."""

        def gives(values: Iterable[Any]) -> bool:
            return any(self.form.same(given, value) for value in values)

        same = self.form.same
        found = {each.mistake: each for each in self.wrong_answers if same(given, each.answer)}
        causes = [each for each in found.values() if each.mistake] or list(found.values())
        if causes and self.tally and gives(self.tally.oversights()):
            return []
        if gives(self.oversights) or any(_one_short(given, right) for right in self.answers):
            return [each for each in causes if each.mistake not in LIKE_AN_OVERSIGHT]
        return causes

    def _refuse_either_way(self, given: Any) -> None:
        """Ask again when a rounding fits a mistake as well as it fits the right answer."""
        exact = self.answers[0]
        if not isinstance(given, Typed) or given.equals(exact):
            return
        if any(each.answer != exact and given.means(each.answer) for each in self.wrong_answers):
            raise DominoError(
                "A wrong method rounds to that as well. Give another figure, or a fraction."
            )

    def figure(self, lit: Iterable[Tile] = ()) -> Picture | None:
        """The tiles of the question, without its words."""
        props, marked = self.props, set(lit)
        drawn = [_drawn(prop, marked) for prop in props]
        narrow = sum(picture.figure.width for picture in drawn) < 480
        if narrow and self.scene and all(isinstance(prop, TileRow) for prop in props):
            return beside(*drawn)
        return stack(*drawn) if drawn else None

    def picture(self, lit: Iterable[Tile] = ()) -> Picture:
        """The whole question, with no sign of its answer."""
        layout = self.form.layout
        options = layout.one_tap and layout.options and caption(" / ".join(layout.options))
        return stack(*(part for part in (caption(self.prompt), self.figure(lit), options) if part))


def _one_short(given: Any, right: Any) -> bool:
    """Whether some tiles or groups are right, but for one that is missing."""
    return isinstance(given, frozenset) and given < right and len(given) == len(right) - 1


def _drawn(prop: Prop, lit: set[Tile]) -> Picture:
    if isinstance(prop, TileRow):
        marked = [tile for tile in prop.tiles if tile in lit]
        return hands({prop.label: hand(prop.tiles, lit=marked, totals=prop.totals)})
    return line_of_play(prop) if isinstance(prop, Line) else prop


def best_of(
    worth: Mapping[Any, float | Fraction], told: Callable[[Any], str], better: str, **fields: Any
) -> Question:
    """A question answered by the tiles of most worth. Any choice is `told` in its own words.

    `better` follows a wrong one, and `fields` are the rest of the Question.
    """
    most = max(worth.values(), default=None)
    best = [choice for choice in worth if worth[choice] == most]
    return Question(
        answers=best,
        working=told(best[0]) if best else "",
        working_for=told,
        fault=lambda given: Verdict(False, f"{told(given)} {better}", lit=sorted(given)),
        **fields,
    )


def by_total(some: Iterable[Tile], among: Collection[Tile], last: str = "and") -> str:
    """Tiles as cribbage labels them: "the 7 and the 5 (4-1)". A face only tells twins apart."""

    def named(tile: Tile) -> str:
        has_twin = any(other != tile and other.pips == tile.pips for other in among)
        return f"the {tile.pips} ({tile})" if has_twin else f"the {tile.pips}"

    return listed(map(named, sorted(some, key=sum)), last)


def tile_fault(
    right: frozenset[Tile], why_not: Callable[[Tile], str]
) -> Callable[[frozenset[Tile]], Verdict]:
    """Feedback for picked tiles: why one does not belong, or else that some are missing."""

    def fault(given: frozenset[Tile]) -> Verdict:
        if extra := sorted(given - right):
            return Verdict(False, why_not(extra[0]), lit=extra[:1])
        return more_to_find(given)

    return fault


def more_to_find(given: frozenset[object]) -> Verdict:
    """Feedback for a list with nothing wrong on it, but something missing."""
    start = "Those are right, but there" if given else "There"
    return Verdict(False, f"{start} is more to find.")
