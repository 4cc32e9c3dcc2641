"""A position in Domino Cribbage.

The rules need both hands, so the opponent's unknown tiles have stand-ins: the lightest that no go
has ruled out. The opponent then seems able to play for as long as they may be able to. A go rules
out more tiles, and the round is played again with heavier stand-ins.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from .. import cribbage
from .._support.words import listed
from ..cribbage.game import USUAL_TARGET
from ..cribbage.play import playable
from ..errors import BadTile, DominoError, IllegalMove
from ..tile import DOUBLE_SIX, Tile, Tiles, exactly, one_tile, shuffled, tiles
from . import notation
from .base import Position, check_apart, checking, split
from .games import retrace, written

KEPT, THROWN = 4, 2
_LIGHTEST_FIRST = sorted(DOUBLE_SIX, key=sum)


@dataclass(frozen=True)
class CribbagePosition(Position):
    """A round of cribbage. `theirs` are among the four tiles that the opponent kept."""

    starter: Tile | None = None
    their_discard: Tiles = Tiles()
    scores: tuple[int, int] = (0, 0)
    """Mine and the opponent's, as the round began."""
    target: int = USUAL_TARGET

    game_class = cribbage.Game

    @property
    def turn(self) -> int | None:
        """The seat to discard or play, or None if the starter comes next or the play is over."""
        return None if self.needs_starter else super().turn

    @property
    def over(self) -> bool:
        """Whether every tile is down, or someone has pegged out."""
        return self.view.phase in ("show", "over")

    @property
    def needs_starter(self) -> bool:
        return bool(self.steps) and self.starter is None

    @property
    def is_open(self) -> bool:
        """Whether the crib and starter are known for a discard, or their hand for the play."""
        if self.steps:
            return len(self.known) == KEPT
        return self.starter is not None and len(self.their_discard) == THROWN

    def then(self, moves: str) -> Self:
        """The position after what came next: two tiles discarded, the starter, then the play."""
        position, rest = self, split(moves)
        if rest and not position.steps:
            position, rest = replace(position, steps=(" ".join(rest[:THROWN]),)), rest[THROWN:]
        if rest and position.needs_starter:
            position, rest = replace(position, starter=one_tile(rest[0])), rest[1:]
        return replace(position, steps=(*position.steps, *rest))

    def game(self, seed: object = 0) -> cribbage.Game:
        """A game of this one round, with the unknown tiles dealt by the seed."""
        mixed, view = shuffled(seed), self.view
        ruled_out = set(view.unseen.without(*view.they_may_hold))
        if view.log and view.log[-1].seat == self.seat and not view.log[-1].tile:
            # I said go and the count went on, so they can play.
            fitting = playable(self._free(mixed, self.known).without(*ruled_out), view.count)
            if not playable(self.held, view.count):
                mixed = Tiles(dict.fromkeys((*fitting[:1], *mixed)))
        return replace(self._replayed(self.steps, self.known, ruled_out, mixed), seed=seed)

    def after_show(self) -> cribbage.Game:
        """The game with both hands counted, and the crib if it is known, unless someone wins."""
        game = self.game()
        shows = 3 if len(self.their_discard) == THROWN else 2
        while not game.over and len(game.round.shows) < shows:
            game = game.show()
        return game

    @property
    def totals(self) -> tuple[int, int]:
        """Each seat's score, with the show once the play is over."""
        return self.after_show().scores if self.over else self.view.scores

    def dealt(self, seed: object, player: Callable[[Any], Any]) -> Self:
        """The position with its unknown tiles dealt, and an unknown discard made by `player`."""
        them, game = 1 - self.seat, self.game(seed)
        six = game.round.dealt[them]
        if self.known or self.their_discard or self.steps[1:]:
            spare = six.without(*self.known, *self.their_discard)
            thrown = game.round.discards[them] or Tiles((*self.their_discard, *spare)[:THROWN])
        else:
            thrown = player(replace(retrace(game)[0].game.view(them), turn=them))
        kept = six.without(*thrown)
        return replace(self, theirs=kept, their_discard=thrown, starter=game.round.cut)

    @property
    def _all_known(self) -> bool:
        seen = len(self.known) == KEPT and len(self.their_discard) == THROWN
        return seen and not self.needs_starter

    @classmethod
    def _from_parts(cls, parts: Mapping[str, str]) -> Position:
        optional = ("scores", "target", "discard", "starter", "theirs", "their-discard", "moves")
        notation.check_names(parts, needed=("mine", "dealer"), optional=optional)
        discard, moves = parts.get("discard"), split(parts.get("moves", ""))
        if moves and not discard:
            raise DominoError("The play comes after the discard, so give “discard” too.")
        mine, theirs = notation.numbers(parts, "scores", 0, 0)
        return cls(
            mine=tiles(parts["mine"]),
            seat=1 if notation.is_me(parts, "dealer") else 0,
            theirs=tiles(parts.get("theirs", "")),
            steps=(discard, *moves) if discard else (),
            starter=one_tile(parts["starter"]) if "starter" in parts else None,
            their_discard=tiles(parts.get("their-discard", "")),
            scores=(mine, theirs),
            target=notation.numbers(parts, "target", USUAL_TARGET)[0],
        )

    @classmethod
    def _from_game(cls, game: cribbage.Game, seat: int) -> Position:
        now, other = game.round, 1 - seat
        opening = retrace(game)[0].game.scores
        steps = [str(now.discards[seat])] if now.discards[seat] else []
        steps += [written(turn.tile) for turn in now.view(seat).log]
        return cls(
            mine=now.dealt[seat],
            seat=1 if now.dealer == seat else 0,
            theirs=now.kept[other] if now.discards[other] else Tiles(),
            steps=tuple(steps),
            starter=now.starter,
            their_discard=now.discards[other],
            scores=(opening[seat], opening[other]),
            target=game.target,
        )

    def parts(self) -> dict[str, object]:
        return {
            "mine": self.mine,
            "theirs": self.theirs,
            "their-discard": self.their_discard,
            "dealer": "me" if self.seat else "them",
            "scores": "{} {}".format(*self.scores) if any(self.scores) else None,
            "target": self.target if self.target != USUAL_TARGET else None,
            "discard": "".join(self.steps[:1]),
            "starter": self.starter,
            "moves": " ".join(self.steps[1:]),
        }

    def _check_tiles(self) -> None:
        exactly(KEPT + THROWN, self.mine, "Each player is dealt six tiles")
        if len(self.theirs) > KEPT:
            raise BadTile(f"Your opponent keeps four tiles, but {len(self.theirs)} are given.")
        if len(self.their_discard) > THROWN:
            given = len(self.their_discard)
            raise BadTile(f"Your opponent discards two tiles, but {given} are given.")
        check_apart({**self._places(), "in your opponent's hand": self.theirs})
        cribbage.Game.start(0, target=self.target, dealer=1, scores=self.scores)
        if self.steps[1:] and self.starter is None:
            raise DominoError("The play comes after the starter is turned, so give the starter.")

    def _places(self) -> dict[str, Tiles]:
        """Where the tiles are that the opponent cannot play."""
        return {
            "yours": self.mine,
            "the starter": Tiles([self.starter] if self.starter else []),
            "your opponent's discard": self.their_discard,
        }

    def _free(self, order: Iterable[Tile], known: Tiles) -> Tiles:
        """The tiles whose place is not known."""
        return Tiles(order).without(*known, *(t for held in self._places().values() for t in held))

    def _replayed(
        self, steps: Sequence[str], known: Tiles, ruled_out: set[Tile], order: Iterable[Tile]
    ) -> cribbage.Game:
        """The game after these steps, with the unknown tiles taken in this order."""
        free = self._free(order, known)
        kept = (*known, *free.without(*ruled_out))[:KEPT]
        if len(kept) < KEPT:
            raise IllegalMove("Too few heavy tiles are left: your opponent must be able to play.")
        *spare, cut = free.without(*kept)
        thrown = (*self.their_discard, *spare)[:THROWN]
        hands = [self.mine, Tiles(sorted((*kept, *thrown), key=sum))]
        me, them = self.seat, 1 - self.seat
        dealt = cribbage.Round.start(hands[me], hands[them], self.starter or cut, dealer=1)
        scores = self.scores[me], self.scores[them]
        game = cribbage.Game(0, self.target, (), (dealt,), scores)
        if them == 0:  # The non-dealer discards first.
            game = game.discard(thrown, seat=them)
        if steps:
            game = game.discard(steps[0], seat=me)
        if steps and them == 1:
            game = game.discard(thrown, seat=them)
        for step in steps[1:]:
            if step != "go":
                game = game.play(step, seat=me if one_tile(step) in self.mine else them)
            elif game.view(game.round.turn).moves == (None,):  # A count that is over needs no go.
                game = game.go()
        return game

    def _trace(self) -> Iterator[tuple[str, cribbage.View]]:
        self._check_tiles()
        done: list[str] = []
        known, ruled_out = self.theirs, set[Tile]()

        def seen() -> cribbage.View:
            return self._replayed(done, known, ruled_out, _LIGHTEST_FIRST).view(self.seat)

        view = seen()
        yield "", view
        if not self.steps:
            return
        discard = tiles(self.steps[0])
        done.append(str(discard))
        after = seen()
        if self.starter is None:
            yield done[0], replace(view, hand=after.hand, discarded=discard, turn=1 - self.seat)
            return
        view = after
        yield done[0], view
        for number, step in enumerate(self.steps[1:], 1):
            with checking(number, step):
                wanted = None if step == "go" else one_tile(step)
                while True:
                    tile = None if wanted and _needs_a_go(view, wanted) else wanted
                    if tile is None:
                        ruled_out |= self._ruled_out_by_go(view, known)
                    else:
                        self._check_tile(view, tile, known, ruled_out)
                        known = Tiles((*known.without(tile), tile)).without(*self.mine)
                    done.append(written(tile))
                    view = seen()
                    yield done[-1], view
                    if tile == wanted:
                        break

    def _ruled_out_by_go(self, view: cribbage.View, known: Tiles) -> set[Tile]:
        """The tiles that the opponent cannot hold if someone now says go."""
        if view.phase != "play" or (view.log and not view.pile):
            return set()  # At a real table, people say go to a count that is over.
        if view.turn == self.seat:
            if fitting := playable(view.hand, view.count):
                raise IllegalMove(f"You can play {listed(fitting, 'or')}, and so cannot say go.")
            return set()
        fitting = playable(view.unseen, view.count)
        if held := [tile for tile in known if tile in fitting]:
            raise IllegalMove(f"Your opponent holds {listed(held)}, and so cannot say go.")
        return set(fitting)

    def _check_tile(
        self, view: cribbage.View, tile: Tile, known: Tiles, ruled_out: set[Tile]
    ) -> None:
        """Refuse a tile for a reason that the rules, knowing both hands, would not give."""
        if tile in (turn.tile for turn in view.log):
            raise IllegalMove(f"{tile} has been played already, and the set has only one.")
        if tile == self.starter:
            raise IllegalMove(f"{tile} is the starter.")
        if tile in view.discarded or tile in self.their_discard:
            raise IllegalMove(f"{tile} is in the crib.")
        if view.phase != "play":
            raise IllegalMove("The play is already over.")
        if view.turn == self.seat:
            if tile not in view.hand:
                raise IllegalMove(f"It is your turn, and you do not hold {tile}.")
        elif tile in view.hand:
            raise IllegalMove(f"{tile} is your tile, and it is your opponent's turn.")
        elif tile in ruled_out:
            raise IllegalMove(f"Your opponent said go when {tile} could have been played.")
        elif tile not in known and len(known) == KEPT:
            raise IllegalMove(f"Your opponent kept {listed(known)}.")
        elif not playable(Tiles([tile]), view.count):
            raise IllegalMove(f"{tile} would take the count of {view.count} past 31.")

    def _without_secrets(self) -> Self:
        starter = self.starter if self.steps else None
        return replace(self, theirs=Tiles(), their_discard=Tiles(), starter=starter)

    @property
    def _stopped(self) -> bool:
        return self.over or (bool(self.view.log) and not self.view.pile)


def _needs_a_go(view: cribbage.View, tile: Tile) -> bool:
    """Whether a go must have come before this tile, though none was written."""
    if view.phase != "play" or playable(view.hand, view.count):
        return False
    return view.turn == view.seat or not playable(Tiles([tile]), view.count)
