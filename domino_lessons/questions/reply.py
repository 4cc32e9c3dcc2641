"""One question being answered: what has been entered, and what was last given."""

from __future__ import annotations

from dataclasses import dataclass, replace

from ..block import NAMES, Move
from ..errors import DominoError
from ..tile import Tile
from . import forms
from .question import COUNTING, Question, Verdict
from .working import Item

NOBODY = "Nobody"


@dataclass(frozen=True)
class Draft:
    """What has been typed and clicked. Each form uses only some of these."""

    typed: tuple[str, ...] = ()
    """The text in each box, or nothing if all are empty."""
    option: str = ""
    chosen: frozenset[Tile] = frozenset()
    groups: tuple[frozenset[Tile], ...] = ()
    move: Move | None = None

    @classmethod
    def of(cls, form: forms.Form, answer: str) -> Draft:
        """What to enter to give this answer."""
        value = form.read(answer)
        match form:
            case forms.Number():
                return cls(typed=(answer,))
            case forms.Numbers():
                return cls(typed=tuple(map(str, value)))
            case forms.WhoScores() if value[0] is None:
                return cls(option=NOBODY)
            case forms.WhoScores():
                return cls(typed=(str(value[1]),), option=NAMES[value[0]])
            case forms.Pick() | forms.Groups() if not value:
                return cls(option=forms.NONE)
            case forms.Pick():
                return cls(chosen=value)
            case forms.Groups():
                return cls(groups=tuple(sorted(value, key=sorted)))
            case forms.OneMove():
                return cls(chosen=frozenset([value.tile] if value.tile else []), move=value)
        return cls(option=value)

    def answer(self, form: forms.Form) -> str:
        """The text to judge. The form says what is lacking, if it is not yet an answer."""
        match form:
            case forms.Number() | forms.Numbers():
                return ", ".join(self.typed)
            case forms.WhoScores() if self.option != NOBODY:
                return " ".join([self.option, *self.typed])
            case forms.Groups() if self.groups or self.chosen:
                return form.write(frozenset(filter(None, (*self.groups, self.chosen))))
            case forms.Pick() if self.chosen:
                return form.write(self.chosen)
            case forms.OneMove():
                return form.write(self.move) if self.move else " ".join(map(str, self.chosen))
        return self.option

    def toggled(self, tile: Tile) -> Draft:
        """With a tile chosen, or put back."""
        return replace(self, chosen=self.chosen ^ {tile}, option="")

    def with_group(self) -> Draft:
        """With the chosen tiles added to the list."""
        if not self.chosen:
            raise DominoError("Click the tiles of one combination first.")
        if self.chosen in self.groups:
            raise DominoError("Those tiles are on your list already.")
        return Draft(groups=(*self.groups, self.chosen))

    def without_group(self, group: frozenset[Tile]) -> Draft:
        """With one line taken off the list."""
        return replace(self, groups=tuple(each for each in self.groups if each != group))


@dataclass(frozen=True)
class Given:
    """An answer with its verdict, and with its working if that has been shown."""

    answer: str
    entered: Draft
    verdict: Verdict
    working: tuple[Item, ...] | None = None


@dataclass(frozen=True)
class Reply:
    """A learner's reply to a question, as it stands."""

    question: Question
    draft: Draft = Draft()
    given: Given | None = None

    @property
    def standing(self) -> Given | None:
        """The last answer given, but only while it is still what is entered."""
        return self.given if self.given and self.given.entered == self.draft else None

    @property
    def verdict(self) -> Verdict | None:
        """The verdict on what is entered, if that has been given."""
        return self.standing.verdict if self.standing else None

    @property
    def unchecked(self) -> bool:
        """Whether something has been entered and not given."""
        return self.draft != Draft() and not self.standing

    @property
    def text(self) -> str:
        """The last answer as it is saved, with any working."""
        if not self.given:
            return ""
        if self.given.working is None or not self.question.tally:
            return self.given.answer
        return f"{self.given.answer}{COUNTING}{self.question.tally.write(self.given.working)}"

    def entering(self, draft: Draft) -> Reply:
        """With something else entered."""
        return replace(self, draft=draft)

    def giving(self, text: str) -> Reply:
        """With this answer entered and judged. Raises DominoError if it is no answer at all."""
        answer, working = self.question.parts(text)
        verdict = self.question.check(answer)
        draft = Draft.of(self.question.form, answer)
        return Reply(self.question, draft, Given(answer, draft, verdict, working))

    def checked(self) -> Reply:
        """With whatever is entered given as the answer."""
        return self if self.standing else self.giving(self.draft.answer(self.question.form))

    def showing(self, working: tuple[Item, ...]) -> Reply:
        """With the working of the last answer."""
        return replace(self, given=self.given and replace(self.given, working=working))
