"""A table for the English game."""

from __future__ import annotations

from functools import partial
from typing import Any

from .. import block
from .._support.words import counted
from ..drawing import Picture, draw, hands, score_sheet, stack
from ..drawing.figure import caption
from ..drawing.markup import Markup, join, tag
from ..errors import DominoError
from ..game import ENGLISH, NEXT, Step
from ..sessions.game import Opponent, Setup
from ..tile import Tile
from .controls import Controls, folded, laid_out, shown, the_line
from .narration import Narrator
from .table import Table, opening_seat, saved_name
from .table_parts import choose_end

_WHO_STARTS = "The higher total poses."


class EnglishTable(Table[block.Game]):
    """Play the English game: a whole game, one random deal (`target=None`), or a given `deal`.

    `opponent` is "gentle", "steady", "expert", "friend" (two people at one screen) or a player
    function. `goal` is a score to reach in a single deal. `guide` lights up the tiles that fit,
    `face_up` shows both hands, and `coach` offers hints, reviews and settings.
    The `value` is the `block.Game`.
    """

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
        **widget: Any,
    ) -> None:
        if deal is not None and not isinstance(deal, block.Deal):
            raise DominoError('Give the table a deal, such as block.Deal.start("6-6", "6-1").')
        self._goal = goal
        target = None if deal else target
        position = deal and (*map(str, (*deal.hands, deal.line)), deal.turn)
        setup = Setup(
            ENGLISH,
            given=ENGLISH.alone(deal) if deal else None,
            target=target,
            opponent=opponent,
            seat=seat,
            seed=seed,
            options={"guide": guide},
            save_as=saved_name(ENGLISH, (position, target, face_up), opponent, seat, seed),
            task=task,
            face_up=face_up,
        )
        super().__init__("English game table", setup, coach=coach, **widget)

    def _told(self, step: Step[block.Game]) -> str:
        return self._narrator.english_step(step)

    def _pick(self, tile: Tile) -> None:
        session = self._session
        self._moment.chosen = []
        if not session.computers_turn and len(session.game.deal.line.moves(tile)) > 1:
            self._moment.chosen = [tile]
        else:
            self._change(session.play, tile)

    def _felt(self, ui: Controls) -> Markup:
        session, me = self._session, self._me
        deal, whose = session.game.deal, self._narrator.whose
        last = next((move.tile for move in reversed(deal.log) if move.tile), None)
        line = the_line(deal.line, last)
        if deal.result:
            return join(self._scores(), self._result(ui, deal.result, line))
        theirs = deal.hands[1 - me]
        far = laid_out(f"{whose(1 - me)} tiles", theirs if session.setup.face_up else len(theirs))
        said = ui.message(*self._latest(_WHO_STARTS), self._prompt())
        if self._curtained:
            near = join(laid_out(f"{whose(me)} tiles", len(deal.hands[me])), self._tools(ui))
        else:
            near = self._in_hand(ui)
        return join(self._scores(), far, line, said, near)

    def _in_hand(self, ui: Controls) -> Markup:
        session, me, holding = self._session, self._me, self._moment.chosen
        deal, lay = session.game.deal, partial(self._change, session.play)
        guided = session.options["guide"] and deal.turn == me and bool(deal.ends)
        fits = [move.tile for move in deal.moves if move.tile and guided]
        label = f"{self._narrator.whose(me)} tiles"
        return join(
            ui.tiles(
                deal.hands[me], self._pick, label=label, lit=holding or fits, lit_means="fits"
            ),
            [choose_end(ui, tile, deal.line, lay) for tile in holding],
            self._tools(
                ui, ui.button("Say go", partial(lay, block.GO), primary=guided and not fits)
            ),
        )

    def _prompt(self) -> str:
        deal = self._session.game.deal
        whose = self._narrator.whose(deal.turn)
        if self._session.computers_turn:
            return "" if self._moment.stuck else "Opponent is thinking…"
        if not deal.ends:
            return f"{whose} pose: any tile may start the line."
        return f"{whose} turn: {deal.line.describe_ends()}."

    def _scores(self) -> Markup:
        target, deals = self._session.target, len(self._session.game.deals)
        if target is None:
            return Markup()
        both = zip(self._narrator.names, self._session.game.scores, strict=True)
        totals = (tag("span", f"{name} {score}", class_="dl-big") for name, score in both)
        stage = tag("span", f"Deal {deals}. First to {target}.")
        return tag("div", totals, stage, class_="dl-apart dl-scores")

    def _score_sheet(self) -> Markup:
        results = [deal.result for deal in self._session.game.deals if deal.result]
        if self._session.target is None or not results:
            return Markup()
        return folded("Score sheet", shown(score_sheet(results, self._narrator.names)))

    def _result(self, ui: Controls, result: block.Result, line: Markup) -> Markup:
        session, narrator = self._session, self._narrator
        near, far = (
            laid_out(
                f"{narrator.whose(seat)} tiles: {counted(result.hands[seat].pips, 'pip')}",
                result.hands[seat],
                lit=result.tiles,
                totals=True,
            )
            for seat in (self._me, 1 - self._me)
        )
        said = ui.message(*self._latest(_WHO_STARTS), narrator.english_result(result))
        if session.over:
            won, onward = self._ending(ui)
        else:
            won = Markup()
            onward = ui.button("Next deal", self._doing(session.play, NEXT), primary=True)
        if session.target is None:
            return join(far, line, near, said, self._verdict(ui, result), self._tools(ui, onward))
        return join(far, line, near, said, won, self._tools(ui, onward))

    def _verdict(self, ui: Controls, result: block.Result) -> Markup:
        if self._goal is None:
            return Markup()
        if result.value(self._session.setup.seat) >= self._goal:
            return ui.message("That is the task done.", tone="right")
        return ui.message("There is a better way. Undo, or play the deal again.", tone="hint")

    def _picture(self) -> Picture:
        setup, deal = self._session.setup, self._session.opening.deal
        task, seat = caption(self._task or "A table for the English game."), opening_seat(setup)
        known = setup.given is not None or setup.seed is not None
        if known and setup.face_up:
            return stack(task, draw(deal))
        if known and seat is not None:
            return stack(task, draw(deal.view(seat)))
        names = Narrator.for_seat(seat).names
        return stack(task, hands(dict(zip(names, map(len, deal.hands), strict=True))))
