"""A question, and what it makes of an answer."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

from .._support.numbers import Typed
from .._support.words import listed
from ..block import Line
from ..drawing import Picture, hand, hands, line_of_play, stack
from ..drawing.figure import beside, caption
from ..errors import DominoError
from ..tile import Tile, Tiles
from .forms import Form
from .keys import LONGEST_TEXT
from .mistakes import OMISSIONS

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
    reason: str | Callable[[Any], str]
    """Why an answer is right, a step to a line. It is a function if each has its own reason."""
    hints: Sequence[str] = ()
    tally: Tally | None = None
    """How a total is reached and miscounted, so that its working can be asked for."""
    pitfalls: Sequence[WrongAnswer] = ()
    """The wrong answers that are foreseen, besides those of the tally."""
    oversights: Sequence[Any] = ()
    """The answers that come of overlooking one tile, where no tally gives them."""
    fault: Callable[[Any], Verdict | None] | None = None
    """Points to something plainly wrong in an answer that was not foreseen."""
    next_step: str = ""
    """What to do about such an answer. `build` makes it the first hint, if there is no other."""
    spec: Mapping[str, Any] = field(default_factory=dict)
    """The kind and the arguments that it was built from."""

    @property
    def answer(self) -> str:
        """One right answer, as text."""
        return self.form.write(self.answers[0])

    @property
    def working(self) -> str:
        return self.reason(self.answers[0]) if callable(self.reason) else self.reason

    @cached_property
    def wrong_answers(self) -> list[WrongAnswer]:
        """All that are foreseen. A tally's are costly, so they wait until they are needed."""
        return [*(self.tally.wrong_answers() if self.tally else ()), *self.pitfalls]

    @property
    def props(self) -> list[Prop]:
        """Everything on show: the scene, and any tiles to choose from."""
        choices = TileRow(self.form.label, self.form.among, self.form.totals)
        return [*self.scene, choices] if choices.tiles else list(self.scene)

    def check(self, text: str) -> Verdict:
        """Judge an answer, and any working. Raises DominoError if the text is no answer at all."""
        answer, working = self.parts(text)
        given = self.form.read(answer)
        if self._is_among(given, self.answers):
            self._refuse_either_way(given)
            return Verdict(True, self.reason(given) if callable(self.reason) else self.reason)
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
        return f"{answer}{COUNTING}{'; '.join(map(str, items)) or 'nothing'}"

    def value(self, answer: str) -> Any:
        """An answer in the shape of `answers`."""
        given = self.form.read(answer)
        return given.value if isinstance(given, Typed) else given

    def catches(self) -> set[str]:
        """The mistakes that give a wrong answer of their own here, oversights apart."""
        causes: dict[Any, set[str]] = {}
        for wrong in self.wrong_answers:
            if wrong.mistake and wrong.answer not in self.answers:
                causes.setdefault(wrong.answer, set()).add(wrong.mistake)
        return {name for names in causes.values() if len(names) == 1 for name in names}

    def picture(self) -> Picture:
        """The whole question, with no sign of its answer."""
        drawn = list(map(_drawn, self.props))
        narrow = sum(picture.figure.width for picture in drawn) < 480
        if narrow and self.scene and all(isinstance(prop, TileRow) for prop in self.props):
            drawn = [beside(*drawn)]
        elif drawn:
            drawn = [stack(*drawn)]
        if self.form.one_tap and self.form.options:
            drawn.append(caption(" / ".join(self.form.options)))
        return stack(caption(self.prompt), *drawn)

    def _is_among(self, given: Any, values: Iterable[Any]) -> bool:
        return any(self.form.same(given, value) for value in values)

    def _diagnosis(self, given: Any) -> Verdict:
        """The verdict on a wrong answer. It names a mistake only if nothing else explains it."""
        causes = self._explaining(given)
        if len(causes) == 1:
            return Verdict(False, causes[0].feedback, causes[0].mistake, causes[0].lit)
        if len(causes) == 2:
            first, second = (cause.feedback for cause in causes)
            either = f"One of two things may have gone wrong.\n(1) {first}\n(2) {second}"
            return Verdict(False, f"{either}\nIf it was neither, try this. {self.next_step}")
        plain = Verdict(False, self.form.fault(given, self.answers[0]) or NOT_RIGHT)
        seen = (self.fault and self.fault(given)) or plain
        return replace(seen, feedback=f"{seen.feedback} {self.next_step}")

    def _explaining(self, given: Any) -> list[WrongAnswer]:
        """Each mistake that gives this answer, less any that an oversight imitates."""
        same = self.form.same
        found = {each.mistake: each for each in self.wrong_answers if same(given, each.answer)}
        causes = [each for each in found.values() if each.mistake] or list(found.values())
        if causes and self.tally and self._is_among(given, self.tally.oversights()):
            return []
        lists = (right for right in self.answers if isinstance(right, frozenset))
        one_short = [right - {missed} for right in lists for missed in right]
        if self._is_among(given, [*self.oversights, *one_short]):
            return [each for each in causes if each.mistake not in OMISSIONS]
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


def _drawn(prop: Prop) -> Picture:
    if isinstance(prop, TileRow):
        return hands({prop.label: hand(prop.tiles, totals=prop.totals)})
    return line_of_play(prop) if isinstance(prop, Line) else prop


def by_total(some: Iterable[Tile], among: Collection[Tile], last: str = "and") -> str:
    """Tiles as cribbage labels them: "the 7 and the 5 (4-1)". A face only tells twins apart."""

    def named(tile: Tile) -> str:
        has_twin = any(other != tile and other.pips == tile.pips for other in among)
        return f"the {tile.pips} ({tile})" if has_twin else f"the {tile.pips}"

    return listed(map(named, sorted(some, key=sum)), last)
