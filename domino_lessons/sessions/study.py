"""A position being studied: where the reader stands in it, what they are trying, and saving.

No widget is in it.
"""

from __future__ import annotations

import random
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from .. import analysis
from ..errors import DominoError
from ..position import Position
from ..position.games import written
from ..storage import progress
from ..tile import Tiles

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
    def at_end(cls, position: Position) -> StudyPlace:
        """The last moment of a position."""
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
        """Whether the line waits for `computer_moves`."""
        theirs = self.line.turn == 1 - self.line.seat
        return self.computer is not None and self.at_latest and theirs

    def to(self, step: int) -> StudyPlace:
        """Another moment in the same line."""
        return replace(self, step=step)

    def play(self, moves: str) -> StudyPlace:
        """Follow the line if these moves are its own, add to its end, or else branch off."""
        after = self.now.then(moves)
        step = len(after.steps)
        if self.at_latest and not self.trying:
            return StudyPlace.at_end(after)
        if not self.at_latest and after.steps == self.line.steps[:step]:
            return self.to(step)
        if not self.computer and self.trying and after.steps == self.main.steps[:step]:
            return StudyPlace(self.main, self.main, step)
        return replace(self, line=after, step=step)

    def returned(self) -> StudyPlace:
        """The deal as entered, at the moment when the line left it."""
        pairs = zip(self.main.steps, self.line.steps, strict=False)
        shared = min(len(self.main.steps), len(self.line.steps))
        fork = next((step for step, (a, b) in enumerate(pairs) if a != b), shared)
        return StudyPlace(self.main, self.main, fork)

    def kept(self) -> StudyPlace:
        """The line up to this moment, taken as the deal. What followed is forgotten."""
        theirs = self.now.theirs if self.computer else self.main.theirs
        return StudyPlace.at_end(replace(self.now, theirs=theirs))

    def played_on(self, level: str) -> StudyPlace:
        """Hand the other chair to the computer, dealing it tiles that fit all that is known."""
        if self.computer:
            return replace(self, computer=level)
        player = analysis.opponent(self.line.game_class.name, level)
        line = self.now.dealt(random.SystemRandom().random(), player)
        return StudyPlace(self.main, line, len(line.steps), level)

    def computer_moves(self) -> StudyPlace:
        """The computer's move, chosen on what its seat can see."""
        assert self.computer
        game = self.line.game()
        player = analysis.opponent(game.name, self.computer)
        return self.play(written(player(game.view(1 - self.line.seat))))


class Study:
    """The place on a study board, with undo and the positions that were there before."""

    def __init__(self, save_as: str | None = None) -> None:
        self.place: StudyPlace | None = None
        self.earlier: list[str] = []
        """The lines of positions that have been put away, oldest first."""
        self._link = ""
        self._before: list[StudyPlace] = []
        self._save_as = save_as
        self._on_disk: object = None
        self.catch_up()

    def catch_up(self) -> bool:
        """Take in what another tab or a restore has saved, and say whether there was any.

        A position that is on the board stays there, and the others join the earlier ones.
        """
        saved = progress.current().game(self._save_as) if self._save_as else None
        if not (self._save_as and saved) or saved.get("steps") == self._on_disk:
            return False
        try:
            place, lines, link = _read(saved)
        except progress.BAD_DATA:
            progress.current().set_aside(self._save_as)
            return True
        if not self.place:
            self.place, self._link = place, link
        here = str(self.place.main)
        self.earlier = [line for line in dict.fromkeys((*self.earlier, *lines)) if line != here]
        self._on_disk = lines
        return True

    @property
    def can_undo(self) -> bool:
        """Whether a change has been made here that `undo` can take back."""
        return bool(self._before)

    def open(self, position: Position, *, link: str = "") -> None:
        """Study another position. The one that was here is put away, not lost."""
        if self.place:
            self._put_away(self.place.main)
        self._link = link
        self.go(StudyPlace.at_end(position))

    def follow(self, link: str) -> bool:
        """Open a link's position, unless what is here has grown from that same link.

        Says whether another position was put away for it.
        """
        before = self.place
        if not (link and link == self._link and before):
            self.open(Position.read(link), link=link)
        return bool(before and self.place and before.main != self.place.main)

    def go(self, place: StudyPlace, *, undoable: bool = True) -> None:
        """Move to another place. A mere step back or forward needs no undo."""
        if self.place and undoable and place.to(0) != self.place.to(0):
            self._before.append(self.place)
        self.place = place
        self._save()

    def keep(self) -> None:
        """Take the line up to this moment as the deal, putting away the deal that was here."""
        assert self.place
        self.open(self.place.kept().main, link=self._link)

    def undo(self) -> None:
        """Take back the last change, with the computer's replies to it."""
        place = self._before.pop()
        if self.place and place.main.mine != self.place.main.mine:
            self._put_away(self.place.main)
        self.go(place, undoable=False)

    def _put_away(self, position: Position | str) -> None:
        text = str(position)
        self.earlier = [*(line for line in self.earlier if line != text), text]

    def _save(self) -> None:
        if not (self._save_as and (place := self.place)):
            return
        self.catch_up()
        self._on_disk = [*self.earlier, str(place.main)]
        saved = {
            "study": _FORMAT,
            "steps": self._on_disk,
            "line": str(place.line),
            "step": place.step,
            "computer": place.computer,
            "link": self._link,
        }
        progress.current().save_game(self._save_as, saved)


def _read(saved: Mapping[str, Any]) -> tuple[StudyPlace, list[str], str]:
    """A saved study's place, the lines of all its positions, and the link that it grew from."""
    *earlier, main = map(str, saved["steps"])
    line, computer = Position.read(saved["line"]), saved["computer"]
    if saved["study"] != _FORMAT or saved["step"] not in range(len(line.steps) + 1):
        raise DominoError("This is not a saved study.")
    if computer is not None:
        analysis.opponent(line.game_class.name, computer)
    place = StudyPlace(Position.read(main), line, int(saved["step"]), computer)
    return place, [*earlier, main], str(saved["link"])
