"""A table for the English game."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from .. import block
from .._words import counted
from ..drawing import Picture, draw, hands, score_sheet, stack
from ..drawing.figure import caption
from ..drawing.markup import Markup, join, tag
from ..errors import DominoError
from ..tile import Tile
from .controls import Controls, folded, group, laid_out, shown, the_line
from .table import FRIEND, Opponent, Step, Table


def choose_end(
    ui: Controls, tile: Tile, line: block.Line, lay: Callable[[block.Move], object]
) -> Markup:
    """A button for each end that a tile could go against."""
    buttons = (
        ui.button(f"Against the {move.end}", partial(lay, move), primary=True, data_urgent=i == 0)
        for i, move in enumerate(line.moves(tile))
    )
    ui.spoken.append(f"{tile} fits both ends.")
    return group(f"{tile} fits both ends. Where will you lay it?", buttons)


class EnglishTable(Table[block.Game]):
    """Play the English game: a whole game, one random deal (`target=None`), or a given `deal`.

    `opponent` is "gentle", "steady", "expert", "friend" (two people at one screen) or a player
    function. `goal` is a score to reach in a single deal. `guide` lights up the tiles that fit,
    `face_up` shows both hands, and `coach` offers hints, reviews and settings.
    """

    _kind = "english"

    def __init__(
        self,
        deal: block.Deal | None = None,
        *,
        opponent: Opponent = "gentle",
        seat: int = 0,
        target: int | None = 100,
        seed: int | str | None = None,
        task: str = "",
        goal: int | None = None,
        guide: bool = True,
        face_up: bool = False,
        coach: bool = True,
    ) -> None:
        if deal is not None and not isinstance(deal, block.Deal):
            raise DominoError('Give the table a deal, such as block.Deal.start("6-6", "6-1").')
        self._given, self._goal, self._face_up = deal, goal, face_up
        self._target = None if deal else target
        given = deal and (*map(str, (*deal.hands, deal.line)), deal.turn)
        super().__init__(
            "English game table", opponent=opponent, seat=seat, seed=seed, task=task, guide=guide,
            coach=coach, identity=(given, self._target, face_up), options={},
        )  # fmt: skip

    def _start(self) -> block.Game:
        if self._target is not None:
            return block.Game.start(self._seed, target=self._target)
        deal = self._given or block.Deal.random(self._seed, turn=self._seat)
        return block.Game(self._seed, 100, (), (deal,))

    def _apply(self, game: block.Game, step: str) -> block.Game:
        if step == "next":
            return game.next_deal()
        return game.play(game.deal.replay(step).log[-1])

    def _to_move(self, game: block.Game) -> int | None:
        return None if game.deal.result else game.deal.turn

    def _view(self, seat: int) -> block.View:
        return self._game.deal.view(seat)

    def _written(self, move: Any) -> str:
        move = block.GO if move in (None, "go") else move
        return str(self._game.deal.play(move).log[-1])

    def _told(self, before: block.Game, step: Step[block.Game]) -> str:
        move, seat = step.game.deal.log[-1], before.deal.turn
        if move.tile is None:
            return f"{self._does(seat, 'say')} go."
        if move.end is None:
            return f"{self._does(seat, 'pose')} {move.tile}."
        return f"{self._does(seat, 'play')} {move.tile} against the {move.end}."

    def _finished(self) -> block.Deal | None:
        return self._game.deal if self._game.deal.result else None

    def _clear(self) -> None:
        super()._clear()
        self._holding: Tile | None = None

    @property
    def _curtained(self) -> bool:
        return super()._curtained and not self._face_up

    def _pick(self, tile: Tile) -> None:
        deal = self._game.deal
        self._holding = None
        if deal.turn == self._me and len(deal.line.moves(tile)) > 1:
            self._holding = tile
        else:
            self._lay(tile)

    def _lay(self, move: Tile | block.Move) -> None:
        if self._game.deal.turn != self._me:
            raise DominoError("Players take turns. Wait for your opponent to play or say go.")
        self._step(self._written(move))

    def _felt(self, ui: Controls) -> Markup:
        deal, me = self._game.deal, self._me
        last = next((move.tile for move in reversed(deal.log) if move.tile), None)
        line = the_line(deal.line, last)
        if deal.result:
            return join(
                self._scores(), self._left_over(deal.result, line), self._ending(ui, deal.result)
            )
        theirs = deal.hands[1 - me]
        far = laid_out(f"{self._whose(1 - me)} tiles", theirs if self._face_up else len(theirs))
        said = ui.message(self._the_draw(), *self._story(self._last_own_step()), self._prompt())
        if self._curtained:
            near = laid_out(f"{self._whose(me)} tiles", len(deal.hands[me]))
            return join(self._scores(), far, line, said, near, self._tools(ui, self._curtain(ui)))
        guided = self._options["guide"] and deal.turn == me and bool(deal.ends)
        fits = [move.tile for move in deal.moves if move.tile and guided]
        lit = [self._holding] if self._holding else fits
        go = partial(self._lay, block.GO)
        return join(
            self._scores(),
            far,
            line,
            said,
            ui.tiles(
                deal.hands[me],
                self._pick,
                label=f"{self._whose(me)} tiles",
                lit=lit,
                lit_means="fits",
            ),
            self._holding and choose_end(ui, self._holding, deal.line, self._lay),
            self._tools(ui, ui.button("Say go", go, primary=guided and not fits)),
        )

    def _prompt(self) -> str:
        deal = self._game.deal
        if not self._is_person(deal.turn):
            return "Opponent is thinking…"
        if not deal.ends:
            return f"{self._whose(deal.turn)} pose: any tile may start the line."
        return f"{self._whose(deal.turn)} turn: {deal.line.describe_ends()}."

    def _the_draw(self) -> str:
        game = self._game
        if not game.draws or len(game.deals) > 1 or self._last_own_step():
            return ""
        return f"{self._drew(game.draws)} The higher total poses."

    def _scores(self) -> Markup:
        if self._target is None:
            return Markup()
        return self._totals(tag("span", f"Deal {len(self._game.deals)}. First to {self._target}."))

    def _left_over(self, result: block.Result, line: Markup) -> Markup:
        near, far = (
            laid_out(
                f"{self._whose(seat)} tiles: {counted(result.hands[seat].pips, 'pip')}",
                result.hands[seat],
                lit=result.tiles,
                totals=True,
            )
            for seat in (self._me, 1 - self._me)
        )
        return join(far, line, near)

    def _ending(self, ui: Controls, result: block.Result) -> Markup:
        game = self._game
        said = [ui.message(*self._story(self._last_own_step()), self._explained(result))]
        if self._target is None:
            onward = ui.button("Play again", self._again, primary=True)
            said.append(self._verdict(ui, result))
        elif game.winner is None:
            onward = ui.button("Next deal", partial(self._step, "next"), primary=True)
        else:
            onward = ui.button("New game", self._again, primary=True)
            said.append(self._game_won(ui, game.winner))
        results = [deal.result for deal in game.deals if deal.result]
        sheet = self._target is not None and folded(
            "Score sheet", shown(score_sheet(results, self._names))
        )
        return join(said, self._tools(ui, onward), sheet)

    def _explained(self, result: block.Result) -> str:
        if result.winner is None:
            return str(result)
        scores = self._does(result.winner, "score")
        if result.kind == "out":
            out = f"{self._does(result.winner, 'have')} played out."
            return f"{out} {scores} the pips left in the other hand: {result.points}."
        light, heavy = sorted(hand.pips for hand in result.hands)
        return (
            f"Neither can play, so the game is blocked. {self._whose(result.winner)} hand is the "
            f"lighter. {scores} both hands: {light} + {heavy} = {result.points}."
        )

    def _verdict(self, ui: Controls, result: block.Result) -> Markup:
        if self._goal is None:
            return Markup()
        if result.value(self._seat) >= self._goal:
            return ui.message("That is the task done.", tone="right")
        return ui.message("There is a better way. Undo, or play the deal again.", tone="hint")

    def _picture(self) -> Picture:
        deal, task = self._opening.deal, caption(self._task or "A table for the English game.")
        known = self._given is not None or self._seeded
        if known and self._face_up:
            return stack(task, draw(deal))
        if known and self._opponent != FRIEND:
            return stack(task, draw(deal.view(self._seat)))
        return stack(task, hands(dict(zip(self._names, map(len, deal.hands), strict=True))))
