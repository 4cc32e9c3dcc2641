"""A table for Domino Cribbage."""

from functools import partial
from typing import Any

from .. import cribbage
from ..drawing import Picture, draw, pegboard, stack
from ..drawing.figure import caption
from ..drawing.markup import Markup, join, tag
from ..errors import DominoError
from ..position.games import NEXT, SHOW, Step
from ..sessions.game import Opponent, Setup
from ..tile import Tile, Tiles
from .controls import Controls, laid_out, shown, toggle
from .narration import Narrator
from .own_count import OwnCount, five_tiles, off_by
from .table import Table, opening_seat, saved_name
from .table_parts import called_out, the_play

_WHO_STARTS = "The lower total deals."


class CribbageTable(Table[cribbage.Game]):
    """Play Domino Cribbage: a whole game, one random round (`target=None`), or a given `round`.

    In place of a round, give a `cribbage.Game` to play it on to its end. `opponent` is "gentle",
    "steady", "expert", "master", "friend" (two people at one screen) or a player function.
    With `self_count` you count your own hands and are corrected. `guide` lights up the playable
    tiles, and `coach` offers hints, reviews and settings. The `value` is the `cribbage.Game`.
    """

    _switches = (*Table._switches, ("self_count", "I count my own hands"))

    def __init__(
        self,
        round: cribbage.Round | cribbage.Game | None = None,
        *,
        opponent: Opponent = "gentle",
        seat: int = 0,
        target: int | None = 61,
        seed: int | str | None = None,
        task: str = "",
        self_count: bool = True,
        guide: bool = True,
        coach: bool = True,
        **widget: Any,
    ) -> None:
        position: object = None
        given = None
        if isinstance(round, cribbage.Game):
            given, target = round, round.target
            position = _position(round.round), round.scores, str(round.seed)
        elif isinstance(round, cribbage.Round):
            given, target, position = cribbage.Game.of(round), None, _position(round)
        elif round is not None:
            raise DominoError("Give the table a round, such as cribbage.Round.random(1).")
        setup = Setup(
            cribbage.Game,
            given=given,
            target=target,
            opponent=opponent,
            seat=seat,
            seed=seed,
            options={"guide": guide, "self_count": self_count},
            save_as=saved_name("cribbage", (position, target), opponent, seat, seed),
            task=task,
        )
        super().__init__("Cribbage table", setup, coach=coach, **widget)

    def _told(self, step: Step[cribbage.Game]) -> str:
        return self._narrator.cribbage_step(step)

    @property
    def _count_is_due(self) -> bool:
        session = self._session
        return bool(session.options["self_count"]) and session.game.round.phase == "show"

    def _felt(self, ui: Controls) -> Markup:
        game = self._session.game
        pegs = pegboard(*game.pegs, self._narrator.names, target=game.target)
        board = tag("div", shown(pegs), class_="dl-pegboard")
        counting = self._moment.counting
        if self._session.turn is not None:
            beside, rest = self._far_side(), self._in_play(ui)
        elif counting:
            beside, rest = counting.render(ui, partial(self._tools, ui))
        else:
            beside, rest = self._after_play(ui)
        return join(tag("div", board, beside, class_="dl-apart dl-top"), rest)

    def _role(self, seat: int) -> str:
        role = "dealer" if seat == self._session.game.round.dealer else "non-dealer"
        return f"{self._narrator.whose(seat)} tiles ({role})"

    def _far_side(self) -> Markup:
        now, me = self._session.game.round, self._me
        theirs = laid_out(self._role(1 - me), now.view(me).their_size)
        crib = laid_out(f"{self._narrator.whose(now.dealer)} crib", len(now.crib))
        return tag("div", theirs, bool(now.crib) and crib, class_="dl-far")

    def _in_play(self, ui: Controls) -> Markup:
        now, label = self._session.game.round, self._role(self._me)
        view = now.view(self._me)
        said = ui.message(*self._latest(_WHO_STARTS), self._prompt())
        if self._curtained:
            near = join(laid_out(label, len(view.hand)), self._tools(ui))
        elif now.phase == "discard":
            near = self._discarding(ui, view, label)
        else:
            near = self._pegging(ui, view, label)
        return join(the_play(view), said, tag("div", near, class_="dl-apart dl-near"))

    def _discarding(self, ui: Controls, view: cribbage.View, label: str) -> Markup:
        chosen = self._moment.chosen

        def discard() -> None:
            if len(chosen) < 2:
                raise DominoError("Click two of your tiles first, to choose them.")
            if len(chosen) > 2:
                raise DominoError("Only two go in the crib. Click a tile again to keep it.")
            self._change(self._session.play, Tiles(chosen))

        pick = None if view.discarded else partial(toggle, chosen)
        button = ui.button("Discard these two", None if view.discarded else discard, primary=True)
        return join(
            ui.tiles(view.hand, pick, label=label, chosen=chosen, totals=True),
            self._tools(ui, button),
        )

    def _pegging(self, ui: Controls, view: cribbage.View, label: str) -> Markup:
        lay = partial(self._change, self._session.play)
        guided = self._session.options["guide"] and view.turn == view.seat
        lit = [move for move in view.moves if guided and isinstance(move, Tile)]
        return join(
            ui.tiles(view.hand, lay, label=label, lit=lit, lit_means="playable", totals=True),
            self._tools(ui, ui.button("Say go", partial(lay, None), primary=guided and not lit)),
        )

    def _prompt(self) -> str:
        now = self._session.game.round
        whose = self._narrator.whose(now.turn)
        if self._session.computers_turn:
            return "" if self._moment.stuck else "Opponent is thinking…"
        if now.phase == "discard":
            owner = "your own" if now.turn == now.dealer else "the dealer's"
            return f"{whose} discard: choose two tiles for {owner} crib."
        return f"{whose} turn: the count is {now.view(now.turn).count}."

    def _after_play(self, ui: Controls) -> tuple[Markup, Markup]:
        """The five tiles last counted, if any have been, and all that goes beneath."""
        session = self._session
        now, five, rows = session.game.round, Markup(), Markup()
        if now.shows:
            score = now.shows[-1]
            count = cribbage.Count(score.tiles, score.combinations)
            five = five_tiles(score, self._narrator.whose(score.seat))
            said, rows = self._verdict(ui, score), called_out(count)
            ui.spoken.append(str(count))
        else:
            said = join(the_play(now.view(0)), ui.message(*self._latest(_WHO_STARTS)))
        won, onward = self._ending(ui) if session.over else (Markup(), self._onward(ui))
        return five, join(said, won, rows, self._tools(ui, onward))

    def _onward(self, ui: Controls) -> Markup:
        session = self._session
        now = session.game.round
        if now.phase != "show":
            return ui.button("Next round", self._doing(session.play, NEXT), primary=True)
        what = f"{self._narrator.whose(now.turn)} {'crib' if len(now.shows) == 2 else 'hand'}"
        label = f"Count {what if session.with_friend else what.lower()}"
        return ui.button(label, self._count_next, primary=True)

    def _count_next(self) -> None:
        session = self._session
        score = session.game.round.show().shows[-1]

        def peg(claimed: int | None) -> None:
            self._change(session.play, SHOW, claimed=claimed)

        if session.options["self_count"] and session.is_person(score.seat):
            whose = self._narrator.whose(score.seat)
            self._moment.counting = OwnCount(score, whose, self._fields, peg)
        else:
            peg(None)

    def _verdict(self, ui: Controls, score: cribbage.Score) -> Markup:
        scores, claimed = self._narrator.show(score), self._session.claimed
        if claimed is None:
            return ui.message(scores)
        if claimed == score.points:
            return ui.message("Right.", scores, tone="right")
        return ui.message(off_by(claimed, score), scores, tone="wrong")

    def _picture(self) -> Picture:
        setup, game = self._session.setup, self._session.opening
        seat = opening_seat(setup)
        parts = [
            caption(self._task or "A table for Domino Cribbage."),
            pegboard(*game.pegs, Narrator.for_seat(seat).names, target=game.target),
        ]
        if (setup.given is not None or setup.seed is not None) and seat is not None:
            parts.append(draw(game.view(seat)))
        return stack(*parts)


def _position(now: cribbage.Round) -> tuple[object, ...]:
    """What tells one given round from another, in the name of its saved game."""
    return (*map(str, (*now.dealt, now.cut)), now.dealer, len(now.history))
