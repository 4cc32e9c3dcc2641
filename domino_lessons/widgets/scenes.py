"""How each game is shown from one seat: at a table, on a board and in a question.

A scene is made from a view, so neither its words nor its tiles can give a hidden tile away.
"""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from typing import ClassVar, Generic, TypeVar

from .. import block, cribbage
from .._support.words import listed
from ..drawing.markup import Markup, join, tag
from ..errors import DominoError
from ..position.games import Game
from ..questions.question import Prop, TileRow
from ..tile import Tile, Tiles
from .controls import Controls, apart, choose_end, laid_out, shown, the_line, toggle

V = TypeVar("V", block.View, cribbage.View)


def names_for(seat: int | None) -> tuple[str, str]:
    """What the seats are called for the person in one of them or, with None, for two people."""
    if seat is None:
        return block.NAMES
    return ("You", "Opponent") if seat == 0 else ("Opponent", "You")


@dataclass
class Scene(Generic[V]):
    """One seat's view, with the controls that make a move and the words that tell of one."""

    view: V
    names: tuple[str, str]
    play: Callable[[object], object]
    chosen: list[Tile] = field(default_factory=list)
    """The tiles that have been picked up. The board keeps this list until the next move."""
    guide: bool = False
    """Whether the tiles that can be played are lit."""

    totals: ClassVar[bool]
    """Whether tiles go by their totals."""

    def does(self, seat: int, verb: str) -> str:
        """A player with a verb that agrees: "You play", "Opponent plays"."""
        name = self.names[seat]
        if name == "You":
            return f"{name} {verb}"
        return f"{name} has" if verb == "have" else f"{name} {verb}s"

    def whose(self, seat: int) -> str:
        return "Your" if self.names[seat] == "You" else f"{self.names[seat]}'s"

    def win(self, game: Game, winner: int) -> str:
        return (
            f"{self.does(winner, 'have')} reached {game.target} and won the game. "
            f"{self.does(1 - winner, 'have')} {game.scores[1 - winner]}."
        )

    def scores(self, totals: tuple[int, int], remark: str, first: int = 0) -> Markup:
        seats = (first, 1 - first)
        both = (tag("span", f"{self.names[s]} {totals[s]}", class_="dl-big") for s in seats)
        return tag("div", both, remark and tag("span", remark), class_="dl-apart dl-scores")

    def _go(self, ui: Controls, possible: bool, *, forced: bool, theirs: bool) -> Markup:
        action = partial(self.play, "go") if possible else None
        return ui.button("They said go" if theirs else "Say go", action, primary=forced)


class EnglishScene(Scene[block.View]):
    totals = False

    def middle(self) -> Markup:
        last = next((move.tile for move in reversed(self.view.log) if move.tile), None)
        return the_line(self.view.line, last)

    def hand(self, ui: Controls, label: str, *, live: bool = True) -> Markup:
        """My tiles, and the choice of ends for any tile that has been picked up."""
        view = self.view
        guided = self.guide and not self._any_tile_poses
        lit = self.chosen or [move.tile for move in view.moves if move.tile and guided]
        pick = self.pick if live else None
        row = ui.tiles(view.hand, pick, label=label, lit=lit, lit_means="fits")
        return join(row, [choose_end(ui, tile, view.line, self.play) for tile in self.chosen])

    def pick(self, tile: Tile) -> None:
        moves = self.view.moves if tile in self.view.hand else self.view.line.moves(tile)
        self.chosen.clear()
        if sum(move.tile == tile for move in moves) > 1:
            self.chosen.append(tile)
        else:
            self.play(tile)

    def button(self, ui: Controls, *, theirs: bool = False) -> Markup:
        """The way to make the move that is not a click on a tile."""
        stuck = self.view.moves == (block.GO,)
        possible = stuck or bool(self.view.line.ends)
        return self._go(ui, possible, forced=self.guide and stuck, theirs=theirs)

    @property
    def _any_tile_poses(self) -> bool:
        view = self.view
        return not view.line.ends and view.moves in ((), view.line.moves(view.hand))

    def prompt(self) -> str:
        line, whose = self.view.line, self.whose(self.view.turn)
        if line.ends:
            return f"{whose} turn: {line.describe_ends()}."
        if self._any_tile_poses:
            return f"{whose} pose: any tile may start the line."
        return f"{whose} pose: the house rules say which tile may start the line."

    def last_move(self) -> str:
        move, seat = self.view.log[-1], 1 - self.view.turn
        if move.tile is None:
            return f"{self.does(seat, 'say')} go."
        if move.end is None:
            return f"{self.does(seat, 'pose')} {move.tile}."
        return f"{self.does(seat, 'play')} {move.tile} against the {move.end}."

    def result(self, result: block.Result) -> str:
        """How the deal ended, and why it scores what it does."""
        out = [
            f"{self.does(seat, 'have')} played out." for seat in (0, 1) if not result.hands[seat]
        ]
        ended = out[0] if out else "Neither can play, so the game is blocked."
        if result.winner is None:
            nobody = f"{ended} By the house rules, nobody scores for that."
            return nobody if result.by_house_rule else str(result)
        scores = self.does(result.winner, "score")
        if result.by_house_rule:
            return f"{ended} {scores} {result.points}, by the house rules."
        if out:
            return f"{ended} {scores} the pips left in the other hand: {result.points}."
        light, heavy = sorted(hand.pips for hand in result.hands)
        return (
            f"{ended} {self.whose(result.winner)} hand is the lighter. "
            f"{scores} both hands: {light} + {heavy} = {result.points}."
        )


class CribbageScene(Scene[cribbage.View]):
    totals = True

    def middle(self) -> Markup:
        """The starter and the tiles of this count, which stay on show until the next begins."""
        view = self.view
        if not view.starter:
            return Markup()
        played = [turn for turn in view.log if turn.tile]
        start = max((i + 1 for i, turn in enumerate(played[:-1]) if turn.ends_count), default=0)
        pile = [turn.tile for turn in played[start:] if turn.tile]
        lit = {tile for turn in played[-1:] for found in turn.combinations for tile in found.tiles}
        ended = bool(played) and played[-1].ends_count
        label = f"That count ended at {played[-1].count}" if ended else "Played"
        return tag(
            "div",
            laid_out("Starter", [view.starter], totals=True),
            laid_out(label, pile, lit=lit, totals=True),
            view.phase == "play" and tag("div", f"Count: {view.count}", class_="dl-big"),
            class_="dl-apart dl-middle",
        )

    def hand(self, ui: Controls, label: str, *, live: bool = True) -> Markup:
        view = self.view
        waiting = view.phase == "discard" and view.discarded
        return ui.tiles(
            view.hand,
            self.pick if live and not waiting else None,
            label=label,
            chosen=None if view.discarded else self.chosen,
            lit=[move for move in view.moves if self.guide and isinstance(move, Tile)],
            lit_means="playable",
            totals=True,
        )

    def pick(self, tile: Tile) -> None:
        if self.view.discarded:
            self.play(tile)
        else:
            toggle(self.chosen, tile)

    def button(self, ui: Controls, *, theirs: bool = False) -> Markup:
        view = self.view
        if not view.discarded:
            return ui.button("Discard these two", self._discard, primary=True)
        forced = self.guide and view.moves == (None,)
        return self._go(ui, bool(view.pile), forced=forced, theirs=theirs)

    def _discard(self) -> None:
        if len(self.chosen) < 2:
            raise DominoError("Click two of your tiles first, to choose them.")
        if len(self.chosen) > 2:
            raise DominoError("Only two go in the crib. Click a tile again to keep it.")
        self.play(Tiles(self.chosen))

    def prompt(self) -> str:
        view, whose = self.view, self.whose(self.view.turn)
        if view.phase != "discard":
            return f"{whose} turn: the count is {view.count}."
        if view.discarded:
            return "Which tile was turned as the starter?"
        owner = "your own" if view.turn == view.dealer else "the dealer's"
        return f"{whose} discard: choose two tiles for {owner} crib."

    def last_move(self) -> str:
        turn = self.view.log[-1]
        if turn.tile is None:
            return f"{self.does(turn.seat, 'say')} go."
        again = " The count starts again." if turn.ends_count and self.view.phase == "play" else ""
        scored = f": {listed(turn.combinations)}" if turn.combinations else ""
        tile = f"the {turn.tile.pips} ({turn.tile})"
        return f"{self.does(turn.seat, 'play')} {tile}, making {turn.count}{scored}.{again}"

    def show(self, score: cribbage.Score) -> str:
        return f"{self.whose(score.seat)} {score.source} scores {score.points}."


def question_scene(props: Iterable[Prop], lit: Collection[Tile] = ()) -> Markup:
    """What a question shows. Rows of tiles that come together stand side by side."""

    def drawn(prop: Prop) -> Markup:
        if isinstance(prop, TileRow):
            return laid_out(prop.label, prop.tiles, lit=lit, totals=prop.totals)
        return the_line(prop) if isinstance(prop, block.Line) else shown(prop)

    groups = groupby(props, lambda prop: isinstance(prop, TileRow))
    return join((apart if are_rows else join)(map(drawn, some)) for are_rows, some in groups)
