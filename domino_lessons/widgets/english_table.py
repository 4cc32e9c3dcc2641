"""A table for the English game."""

import random
from dataclasses import replace
from functools import partial
from typing import Any

from .. import block
from .._support.words import counted
from ..block.rules import check_rules, is_english
from ..drawing import Picture, draw, hands, stack
from ..drawing.figure import caption
from ..drawing.games import game_sheet
from ..drawing.markup import Markup, join, tag
from ..errors import BadRule, DominoError
from ..position.games import NEXT, Step, deal_is_over
from ..sessions.game import Opponent, Setup
from ..tile import Tile
from .controls import Controls, folded, laid_out, the_line
from .narration import Narrator
from .table import Table, opening_seat, saved_name
from .table_parts import choose_end

_WHO_STARTS = "The higher total poses."
_TRIAL_DEALS = 40


class EnglishTable(Table[block.Game]):
    """Play the English game: a whole game, one random deal (`target=None`), or a given `deal`.

    `opponent` is "gentle", "steady", "expert", "friend" (two people at one screen) or a player
    function. `goal` is a score to reach in a single deal. `guide` lights up the tiles that fit,
    `face_up` shows both hands, and `coach` offers hints, reviews and settings.
    `rules` are house rules, as a `block.Rules`. The `value` is the `block.Game`.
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
        rules: block.Rules | None = None,
        **widget: Any,
    ) -> None:
        if deal is not None and not isinstance(deal, block.Deal):
            raise DominoError('Give the table a deal, such as block.Deal.start("6-6", "6-1").')
        self._goal = goal
        target = None if deal else target
        rules = deal.rules if deal and rules is None else check_rules(rules)
        if deal and deal.rules != rules:
            if deal.log or not is_english(deal.rules):
                raise DominoError("This deal was begun under other rules than the table's.")
            deal = replace(deal, rules=rules)
        position = deal and (*map(str, (*deal.hands, deal.line)), deal.turn)
        identity: object = (position, target, face_up)
        if not is_english(rules):
            identity = (identity, _fingerprint(rules))
        setup = Setup(
            block.Game,
            given=block.Game.of(deal) if deal else None,
            target=target,
            opponent=opponent,
            seat=seat,
            seed=seed,
            options={"guide": guide},
            save_as=saved_name("english", identity, opponent, seat, seed),
            task=task,
            face_up=face_up,
            rules=None if is_english(rules) else rules,
        )
        super().__init__("English game table", setup, coach=coach, **widget)

    def _told(self, step: Step[block.Game]) -> str:
        return self._narrator.english_step(step)

    def _ways_to_lay(self, tile: Tile) -> list[block.Move]:
        return [move for move in self._session.game.deal.moves if move.tile == tile]

    def _pick(self, tile: Tile) -> None:
        session = self._session
        self._moment.chosen = []
        if not session.computers_turn and len(self._ways_to_lay(tile)) > 1:
            self._moment.chosen = [tile]
        else:
            self._change(session.play, tile)

    def _felt(self, ui: Controls) -> Markup:
        session, me = self._session, self._me
        deal, whose = session.game.deal, self._narrator.whose
        last = next((move.tile for move in reversed(deal.log) if move.tile), None)
        line = the_line(deal.line, last)
        if deal_is_over(session.game):
            return join(self._scores(), self._at_the_end(ui, line))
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
        guided = session.options["guide"] and deal.turn == me and not self._any_tile_poses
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

    @property
    def _any_tile_poses(self) -> bool:
        deal = self._session.game.deal
        return not deal.ends and deal.moves == deal.line.moves(deal.hands[deal.turn])

    def _prompt(self) -> str:
        deal = self._session.game.deal
        whose = self._narrator.whose(deal.turn)
        if self._session.computers_turn:
            return "" if self._moment.stuck else "Opponent is thinking…"
        if self._any_tile_poses:
            return f"{whose} pose: any tile may start the line."
        if not deal.ends:
            return f"{whose} pose: the house rules say which tile may start the line."
        return f"{whose} turn: {deal.line.describe_ends()}."

    def _scores(self) -> Markup:
        session = self._session
        if session.target is None and not session.setup.rules:
            return Markup()
        both = zip(self._narrator.names, session.game.scores, strict=True)
        totals = (tag("span", f"{name} {score}", class_="dl-big") for name, score in both)
        stage = f"Deal {len(session.game.deals)}. First to {session.target}."
        return tag(
            "div", totals, session.target and tag("span", stage), class_="dl-apart dl-scores"
        )

    def _score_sheet(self) -> Markup:
        session = self._session
        if session.target is None or not (session.game.deals[0].over or session.over):
            return Markup()
        headings, *rows = game_sheet(session.game, self._narrator.names)
        head = tag("tr", (tag("th", each) for each in headings))
        body = (tag("tr", (tag("td", str(each)) for each in row)) for row in rows)
        return folded("Score sheet", tag("table", head, body))

    def _at_the_end(self, ui: Controls, line: Markup) -> Markup:
        """Both hands face up, once the deal has ended or a move has won the game."""
        session, narrator = self._session, self._narrator
        hands_left, result = session.game.deal.hands, session.game.ending
        near, far = (
            laid_out(
                f"{narrator.whose(seat)} tiles: {counted(hands_left[seat].pips, 'pip')}",
                hands_left[seat],
                lit=result.tiles if result else (),
                totals=True,
            )
            for seat in (self._me, 1 - self._me)
        )
        said = ui.message(
            *self._latest(_WHO_STARTS), narrator.english_result(result) if result else ""
        )
        if session.over:
            won, onward = self._ending(ui)
        else:
            won = Markup()
            onward = ui.button("Next deal", self._doing(session.play, NEXT), primary=True)
        verdict = self._verdict(ui) if session.target is None else won
        return join(far, line, near, said, verdict, self._tools(ui, onward))

    def _verdict(self, ui: Controls) -> Markup:
        if self._goal is None:
            return Markup()
        points, seat = self._session.game.deal.points, self._session.setup.seat
        if points[seat] - points[1 - seat] >= self._goal:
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


def _fingerprint(rules: block.Rules) -> str:
    """What house rules do in some fixed deals, so that each set of rules has its own saved game.

    Their name is not enough, since a learner edits the class and runs its cell again.
    """
    found: list[object] = [type(rules).__name__]
    for seed in range(_TRIAL_DEALS):
        dice = random.Random(seed)
        try:
            deal = block.Deal.random(seed, rules=rules)
            while deal.moves:
                found.append((*map(str, deal.moves), deal.move_points))
                deal = deal.play(deal.moves[int(dice.random() * len(deal.moves))])
            found.append(deal.points)
        except BadRule:  # It is reported if the game at the table comes to it.
            found.append("fault")
    return str(found)
