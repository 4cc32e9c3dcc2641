"""A position being studied: where the reader stands in it, what they are trying, and saving."""

import random
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from .. import analysis
from ..errors import DominoError
from ..position import Position
from ..position.games import written
from ..storage import progress
from ..tile import Tiles
from .saving import Saving

SAVED_AS = "study"
_FORMAT = 1


@dataclass(frozen=True)
class StudyPlace:
    """A deal as it was entered, the line being looked at, and a moment in that line."""

    main: Position
    line: Position
    step: int
    computer: str | None = None
    """The level of the computer, if it is playing on in this line."""

    @classmethod
    def at_end(cls, position: Position) -> Self:
        return cls(position, position, len(position.steps))

    @cached_property
    def now(self) -> Position:
        """The moment being looked at, with every tile that the line knows."""
        return self.line if self.at_latest else self.line.at(self.step)

    @property
    def at_latest(self) -> bool:
        """Whether no move follows in the line."""
        return self.step == len(self.line.steps)

    @property
    def trying(self) -> bool:
        """Whether the line has left the deal as it was entered."""
        return self.line != self.main or self.computer is not None

    @property
    def veiled(self) -> bool:
        """Whether the line holds tiles that were dealt to the computer and are still its secret."""
        if self.computer is None or self.line.over:
            return False
        return not self.main.is_open or len(self.main.known) < len(self.line.known)

    @property
    def shown(self) -> Position:
        """The moment, with no tile that is the computer's secret."""
        return self.now.concealed() if self.veiled else self.now

    @property
    def face_up(self) -> Tiles:
        """The opponent's tiles to show: all if all are known, and otherwise those entered.

        A tile that is known only from being played later would give away the next move.
        """
        if self.line.is_open and not self.veiled:
            return self.now.held
        return Tiles(tile for tile in self.now.held if tile in self.main.theirs)

    @property
    def computers_turn(self) -> bool:
        theirs = self.line.turn == 1 - self.line.seat
        return self.computer is not None and self.at_latest and theirs

    def to(self, step: int) -> Self:
        return replace(self, step=step)

    def play(self, moves: str) -> Self:
        """Follow the line if these moves are its own, add to its end, or else branch off."""
        after = self.now.then(moves)
        step = len(after.steps)
        if self.at_latest and not self.trying:
            return self.at_end(after)
        if not self.at_latest and after.steps == self.line.steps[:step]:
            return self.to(step)
        if not self.computer and self.trying and after.steps == self.main.steps[:step]:
            return replace(self, line=self.main, step=step)
        return replace(self, line=after, step=step)

    def returned(self) -> Self:
        """The deal as entered, at the moment when the line left it."""
        pairs = zip(self.main.steps, self.line.steps, strict=False)
        shared = min(len(self.main.steps), len(self.line.steps))
        fork = next((step for step, (a, b) in enumerate(pairs) if a != b), shared)
        return replace(self, line=self.main, step=fork, computer=None)

    def played_on(self, level: str) -> Self:
        """Hand the other chair to the computer, dealing it tiles that fit all that is known."""
        if self.computer:
            return replace(self, computer=level)
        player = analysis.opponent(self.line.game_class.name, level)
        line = self.now.dealt(random.SystemRandom().random(), player)
        return replace(self, line=line, step=len(line.steps), computer=level)

    def computer_moves(self) -> Self:
        """The computer's move, chosen on what its seat can see."""
        assert self.computer
        game = self.line.game()
        player = analysis.opponent(game.name, self.computer)
        return self.play(written(player(game.view(1 - self.line.seat))))


class Study(Saving):
    """The place on a study board, with undo and the positions that were there before.

    A position that is `given` can be had again, so nothing is saved until the reader enters one.
    """

    def __init__(self, given: Position | None = None) -> None:
        self.place = StudyPlace.at_end(given) if given else None
        self.earlier: list[str] = []
        """The lines of positions that have been put away, oldest first."""
        self.undoable: list[StudyPlace] = []
        self.link = ""
        """The link that the place has grown from, if any."""
        super().__init__(None if given else SAVED_AS)

    def open(self, position: Position, *, link: str = "", entered: bool = False) -> None:
        """Study another position. The one that was here is put away, not lost."""
        if entered:
            self._name = SAVED_AS
        self._put_away()
        self.link = link
        self.go(StudyPlace.at_end(position))

    def go(self, place: StudyPlace, *, undoable: bool = True) -> None:
        """Move to another place. A mere step back or forward needs no undo."""
        if self.place and undoable and place.to(0) != self.place.to(0):
            self.undoable.append(self.place)
        self.place = place
        self.refresh()
        steps = [*self.earlier, str(place.main)]
        where = {"line": str(place.line), "step": place.step, "computer": place.computer}
        self._store({"study": _FORMAT, "steps": steps, **where, "link": self.link})

    def keep(self, place: StudyPlace) -> None:
        """Take the line up to this moment as the deal, putting away the deal that was here."""
        theirs = place.now.theirs if place.computer else place.main.theirs
        self.open(replace(place.now, theirs=theirs), link=self.link)

    def undo(self) -> None:
        """Take back the last change, with the computer's replies to it."""
        place = self.undoable.pop()
        if self.place and place.main.mine != self.place.main.mine:
            self._put_away()
        self.go(place, undoable=False)

    def _put_away(self) -> None:
        if self.place:
            text = str(self.place.main)
            self.earlier = [*(line for line in self.earlier if line != text), text]

    def _load(self, saved: progress.Record) -> None:
        """A position that is on the board stays there, and the others join the earlier ones."""
        lines = list(map(str, saved["steps"]))
        main, line = Position.read(lines[-1]), Position.read(saved["line"])
        if saved["study"] != _FORMAT or saved["step"] not in range(len(line.steps) + 1):
            raise DominoError("This is not a saved study.")
        if saved["computer"] is not None:
            analysis.opponent(line.game_class.name, saved["computer"])
        if not self.place:
            self.link = str(saved["link"])
            self.place = StudyPlace(main, line, int(saved["step"]), saved["computer"])
        here = str(self.place.main)
        self.earlier = [each for each in dict.fromkeys((*self.earlier, *lines)) if each != here]
