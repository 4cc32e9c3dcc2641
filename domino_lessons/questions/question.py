"""A question, and what it makes of an answer."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

from .._support.numbers import Typed
from ..block import Line
from ..drawing import Picture, hand, hands, stack
from ..drawing.figure import beside, caption
from ..drawing.line import line_of_play
from ..errors import DominoError
from ..tile import Tile, Tiles
from .forms import Form, Options, TileForm
from .mistakes import LIKE_AN_OVERSIGHT

if TYPE_CHECKING:
    from .working import Item, Tally

LONGEST_ANSWER = 1000
COUNTING = ", counting "
"""What joins a total to its working, so that both are saved and marked as one answer."""


@dataclass(frozen=True)
class TileRow:
    """Tiles to look at, under a heading."""

    label: str
    tiles: Tiles
    totals: bool = False


Prop: TypeAlias = TileRow | Line | Picture


@dataclass(frozen=True)
class WrongAnswer:
    """The answer that one misunderstanding gives, what to say to it, and the tiles to light."""

    mistake: str
    """A key of MISTAKES, or "" for a misreading that is not worth a place in a class report."""
    answer: Any
    feedback: str
    lit: Sequence[Tile] = ()


class Later(Sequence[WrongAnswer]):
    """Slips that are costly to work out, and so wait until a wrong answer needs them."""

    def __init__(self, find: Callable[[], Iterable[WrongAnswer]]) -> None:
        self._find = find

    @cached_property
    def _slips(self) -> list[WrongAnswer]:
        return list(self._find())

    def __getitem__(self, place: Any) -> Any:
        return self._slips[place]

    def __iter__(self) -> Iterator[WrongAnswer]:
        return iter(self._slips)

    def __len__(self) -> int:
        return len(self._slips)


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
    """The reasoning, shown after a right answer and in a teacher's key."""
    hints: Sequence[str] = ()
    wrong_answers: Sequence[WrongAnswer] = ()
    fault: Callable[[Any], Verdict | None] | None = None
    """Points to something plainly wrong in an answer that no slip explains."""
    next_step: str = ""
    """What to do about a wrong answer that no slip explains. It defaults to the first hint."""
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
        form = self.form
        choices = (
            [TileRow(form.label, form.among, form.totals)] if isinstance(form, TileForm) else []
        )
        return [*self.scene, *choices]

    @property
    def advice(self) -> str:
        """The next step after a wrong answer that no slip explains."""
        return self.next_step or next(iter(self.hints), "Read the question again, and recheck.")

    def check(self, text: str) -> Verdict:
        """Judge an answer, and any working. Raises DominoError if the text is no answer at all."""
        answer, working = self.parts(text)
        given = self.form.read(answer)
        if any(self.form.same(given, right) for right in self.answers):
            if isinstance(given, Typed):
                self._refuse_either_way(given)
            return Verdict(True, self.working)
        if isinstance(given, Typed):
            _refuse_near_miss(given, self.answers[0])
        if self.tally and working is not None:
            return self.tally.judge(working, self.value(answer))
        return self._diagnosis(given)

    def parts(self, text: str) -> tuple[str, tuple[Item, ...] | None]:
        """The answer in some text, and the working after it if there is any."""
        text = str(text).strip()
        if len(text) > LONGEST_ANSWER:
            raise DominoError(f"That answer is over {LONGEST_ANSWER:,} letters long.")
        answer, shown, working = text.partition(COUNTING)
        return (answer, self.tally.read(working)) if self.tally and shown else (text, None)

    def value(self, answer: str) -> Any:
        """An answer in the shape of `answers`."""
        given = self.form.read(answer)
        return given.value if isinstance(given, Typed) else given

    def catches(self) -> set[str]:
        """The mistakes that give a wrong answer of their own here.

        An oversight may give it too, and then only the working can name the mistake.
        """
        causes: dict[Any, set[str]] = {}
        for slip in self.wrong_answers:
            if slip.mistake and slip.answer not in self.answers:
                causes.setdefault(slip.answer, set()).add(slip.mistake)
        return {name for names in causes.values() if len(names) == 1 for name in names}

    def _diagnosis(self, given: Any) -> Verdict:
        """The verdict on a wrong answer. It names a mistake only if nothing else explains it."""
        slips = self._explaining(given)
        if len(slips) == 1:
            return Verdict(False, slips[0].feedback, slips[0].mistake, slips[0].lit)
        if len(slips) == 2:
            first, second = (slip.feedback for slip in slips)
            either = f"One of two things may have gone wrong. (1) {first} (2) {second}"
            return Verdict(False, f"{either} If it was neither, try this. {self.advice}")
        plain = self.form.fault(given, self.answers[0]) or "That is not right yet."
        seen = (self.fault and self.fault(given)) or Verdict(False, plain)
        return replace(seen, feedback=f"{seen.feedback} {self.advice}")

    def _explaining(self, given: Any) -> list[WrongAnswer]:
        """A slip for each mistake that gives this answer, less any that an oversight imitates."""
        found = {
            slip.mistake: slip for slip in self.wrong_answers if self.form.same(given, slip.answer)
        }
        slips = [slip for slip in found.values() if slip.mistake] or list(found.values())
        if slips and self.tally and any(self.form.same(given, v) for v in self.tally.oversights()):
            return []
        overlooked = any(self.form.same(given, value) for value in self.oversights)
        if overlooked or any(_one_short(given, right) for right in self.answers):
            return [slip for slip in slips if slip.mistake not in LIKE_AN_OVERSIGHT]
        return slips

    def _refuse_either_way(self, given: Typed) -> None:
        """Ask again when a rounding fits a mistake as well as it fits the right answer."""
        exact = self.answers[0]
        if given.equals(exact):
            return
        if any(slip.answer != exact and given.means(slip.answer) for slip in self.wrong_answers):
            raise DominoError(
                "A wrong method rounds to that as well. Give another figure, or a fraction."
            )

    def figure(self, lit: Iterable[Tile] = ()) -> Picture | None:
        """The tiles of the question, without its words."""
        props, marked = self.props, set(lit)
        drawn = [_drawn(prop, marked) for prop in props]
        if (
            sum(picture.figure.width for picture in drawn) < 480
            and self.scene
            and all(isinstance(prop, TileRow) for prop in props)
        ):
            return beside(*drawn)
        return stack(*drawn) if drawn else None

    def picture(self, lit: Iterable[Tile] = ()) -> Picture:
        """The whole question, with no sign of its answer."""
        options = isinstance(self.form, Options) and caption(" / ".join(self.form.options))
        return stack(*(part for part in (caption(self.prompt), self.figure(lit), options) if part))


def _refuse_near_miss(given: Typed, exact: Fraction | int) -> None:
    """Ask again, with no attempt counted, when only the way of writing a number is at fault."""
    if given.rounds(exact):
        raise DominoError("That is close, but too rough. Give another figure, or a fraction.")
    if given.cuts_short(exact):
        raise DominoError("That looks cut short. Round it instead, or give a fraction.")
    as_percentage = Typed(given.value / 100, (given.slack or Fraction(1, 2)) / 100)
    if 0 < exact < 1 and as_percentage.means(exact):
        raise DominoError("If you mean a percentage, add the % sign.")


def _one_short(given: Any, right: Any) -> bool:
    """Whether some tiles or groups are right, but for one that is missing."""
    return isinstance(given, frozenset) and given < right and len(given) == len(right) - 1


def _drawn(prop: Prop, lit: set[Tile]) -> Picture:
    if isinstance(prop, TileRow):
        marked = [tile for tile in prop.tiles if tile in lit]
        return hands({prop.label: hand(prop.tiles, lit=marked, totals=prop.totals)})
    return line_of_play(prop) if isinstance(prop, Line) else prop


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
