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

MOST_KEPT = 30
"""How many earlier positions are kept."""
_FORMAT = 1


@dataclass(frozen=True)
class Place:
    """A deal as it was entered, the line being looked at, and a moment in that line."""

    main: Position
    line: Position
    step: int
    computer: str | None = None
    """The level of the computer, if it is playing on in this line."""

    @classmethod
    def at_end(cls, position: Position) -> Place:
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

    def to(self, step: int) -> Place:
        """Another moment in the same line."""
        return replace(self, step=step)

    def play(self, moves: str) -> Place:
        """Follow the line if these moves are its own, add to its end, or else branch off."""
        after = self.now.then(moves)
        step = len(after.steps)
        if self.at_latest and not self.trying:
            return Place.at_end(after)
        if not self.at_latest and after.steps == self.line.steps[:step]:
            return self.to(step)
        if not self.computer and self.trying and after.steps == self.main.steps[:step]:
            return Place(self.main, self.main, step)
        return replace(self, line=after, step=step)

    def returned(self) -> Place:
        """The deal as entered, at the moment when the line left it."""
        pairs = zip(self.main.steps, self.line.steps, strict=False)
        shared = min(len(self.main.steps), len(self.line.steps))
        fork = next((step for step, (a, b) in enumerate(pairs) if a != b), shared)
        return Place(self.main, self.main, fork)

    def kept(self) -> Place:
        """The line up to this moment, taken as the deal. What followed is forgotten."""
        theirs = self.now.theirs if self.computer else self.main.theirs
        return Place.at_end(replace(self.now, theirs=theirs))

    def played_on(self, level: str) -> Place:
        """Hand the other chair to the computer, dealing it tiles that fit all that is known."""
        if self.computer:
            return replace(self, computer=level)
        player = analysis.opponent(self.line.game_class.name, level)
        line = self.now.dealt(random.SystemRandom().random(), player)
        return Place(self.main, line, len(line.steps), level)

    def computer_moves(self) -> Place:
        """The computer's move, chosen on what its seat can see."""
        assert self.computer
        game = self.line.game()
        player = analysis.opponent(game.name, self.computer)
        return self.play(written(player(game.view(1 - self.line.seat))))


class Study:
    """The place on a study board, with undo and the positions that were there before."""

    def __init__(self, save_as: str | None = None) -> None:
        self.place: Place | None = None
        self.earlier: list[str] = []
        """The lines of positions that have been put away, oldest first."""
        self._link = ""
        self._before: list[Place] = []
        self._save_as = save_as
        self._on_disk: object = None
        if save_as and (saved := progress.current().game(save_as)):
            try:
                self._load(saved)
            except progress.BAD_DATA:
                progress.current().set_aside(save_as)

    @property
    def can_undo(self) -> bool:
        """Whether a change has been made here that `undo` can take back."""
        return bool(self._before)

    def open(self, position: Position, *, link: str = "") -> None:
        """Study another position. The one that was here is put away, not lost."""
        if self.place:
            self._put_away(self.place.main)
        self._link = link
        self.go(Place.at_end(position))

    def follow(self, link: str) -> None:
        """Open a link's position, unless what is here has grown from that same link."""
        if not (link and link == self._link and self.place):
            self.open(Position.read(link), link=link)

    def go(self, place: Place, *, undoable: bool = True) -> None:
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
        self.earlier = [*(line for line in self.earlier if line != text), text][-MOST_KEPT:]

    def _save(self) -> None:
        if not (self._save_as and (place := self.place)):
            return
        there = (progress.current().game(self._save_as) or {}).get("steps")
        if isinstance(there, list) and there != self._on_disk:  # Another tab has saved since.
            for line in there:
                self._put_away(line)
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

    def _load(self, saved: Mapping[str, Any]) -> None:
        *earlier, main = saved["steps"]
        line, computer = Position.read(saved["line"]), saved["computer"]
        if saved["study"] != _FORMAT or saved["step"] not in range(len(line.steps) + 1):
            raise DominoError("This is not a saved study.")
        if computer is not None:
            analysis.opponent(line.game_class.name, computer)
        place = Place(Position.read(main), line, int(saved["step"]), computer)
        self.place, self.earlier, self._link = place, list(map(str, earlier)), str(saved["link"])
        self._on_disk = saved["steps"]
