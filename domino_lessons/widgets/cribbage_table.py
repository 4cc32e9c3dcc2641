"""A table for Domino Cribbage."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from .. import cribbage
from .._support.numbers import read_whole
from ..drawing import Picture, caption, draw, pegboard, stack
from ..drawing.markup import Markup, join, tag
from ..errors import DominoError
from ..position.games import SHOW, Step
from ..questions.kinds import show
from ..questions.working.hands import HandTally
from ..sessions.game import FRIEND, Opponent, Setup
from ..tile import Tile
from .controls import Controls, apart, laid_out, shown, until_edited
from .counting_board import called_out
from .scenes import CribbageScene, names_for
from .table import Table
from .working import WorkingPanel

_PEG = "Peg it"
_HOW = "Count the fifteens, then the pairs, then the runs, with the starter."
_AGAIN = "Count again, or show what you counted."


class CribbageTable(Table[cribbage.Game, CribbageScene]):
    """Play Domino Cribbage: a whole game, one random round (`target=None`), or a given `round`.

    In place of a round, give a `cribbage.Game` to play it on to its end. `opponent` is "gentle",
    "steady", "expert", "master", "friend" (two people at one screen) or a player function.
    With `self_count` you count your own hands and are corrected. `guide` lights up the playable
    tiles, and `coach` offers hints, reviews and settings. The `value` is the `cribbage.Game`.
    """

    _scene_class = CribbageScene
    _targets = 61, 121
    _who_starts = "The lower total deals."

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
            task=task,
            identity=(position, target),
        )
        super().__init__("Cribbage table", setup, coach=coach, **widget)

    def _told(self, step: Step[cribbage.Game]) -> str:
        now, scene = step.game.round, self._scene(step.game)
        if step.seat is None:
            return scene.show(now.shows[-1])
        if scene.view.log:
            return scene.last_move()
        starter = f" The starter is {now.starter}." if now.starter else ""
        return f"{scene.does(step.seat, 'put')} two tiles in the crib.{starter}"

    def _felt(self, ui: Controls, scene: CribbageScene) -> Markup:
        game, now, me = self._session.game, self._session.game.round, self._me

        def label(seat: int) -> str:
            return f"{scene.whose(seat)} tiles ({'dealer' if seat == now.dealer else 'non-dealer'})"

        if game.to_move is not None:
            theirs = laid_out(label(1 - me), scene.view.their_size)
            crib = bool(now.crib) and laid_out(f"{scene.whose(now.dealer)} crib", len(now.crib))
            beside = tag("div", theirs, crib, class_="dl-far")
            beneath = self._near_side(ui, scene, label(me))
        elif self._moment.counting:
            beside, beneath = self._own_count(ui, scene, now.show().shows[-1])
        else:
            beside, beneath = self._after_play(ui, scene)
        pegs = shown(pegboard(*game.pegs, scene.names, target=game.target))
        board = tag("div", pegs, class_="dl-pegboard")
        return join(tag("div", board, beside, class_="dl-apart dl-top"), beneath)

    def _after_play(self, ui: Controls, scene: CribbageScene) -> tuple[Markup, Markup]:
        """The five tiles last counted, if any have been, and all that goes beneath."""
        session, now = self._session, self._session.game.round
        five = rows = won = Markup()
        if now.shows:
            score, claimed = now.shows[-1], session.claims.get(len(session.steps) - 1)
            if claimed is None:
                said = ui.message(scene.show(score))
            elif claimed == score.points:
                said = ui.message("Right.", scene.show(score), tone="right")
            else:
                said = ui.message(_off_by(claimed, score), scene.show(score), tone="wrong")
            five, rows = _five_tiles(scene, score), called_out(_count(score))
            ui.spoken.append(str(_count(score)))
        else:
            said = join(scene.middle(), ui.message(*self._latest(scene)))
        if scene.view.phase == "show":
            what = f"{scene.whose(now.turn)} {'crib' if len(now.shows) == 2 else 'hand'}"
            label = f"Count {what if session.with_friend else what.lower()}"
            onward = ui.button(label, self._count_next, primary=True)
        else:
            won, onward = self._ending(ui, scene)
        return five, join(said, won, rows, self._tools(ui, onward))

    def _count_next(self) -> None:
        session = self._session
        if session.options["self_count"] and session.is_person(session.game.round.turn):
            self._moment.counting = True
        else:
            self._change(session.play, SHOW)

    def _own_count(
        self, ui: Controls, scene: CribbageScene, score: cribbage.Score
    ) -> tuple[Markup, Markup]:
        """The five tiles, and the box for the learner's count of them. There are two tries."""
        moment, peg = self._moment, partial(self._change, self._session.play, SHOW)
        wrong = read_whole(moment.first_try) if moment.first_try else None

        def claim() -> None:
            claimed = read_whole(typed := self._fields.get("0", ""))
            if claimed == wrong:
                raise DominoError(f"You have tried {wrong}. Give another count, or press Show me.")
            if claimed == score.points or wrong is not None:
                peg(claimed)
            else:
                moment.first_try = typed
                moment.working = WorkingPanel(HandTally(_count(score)), claimed)

        lit: Sequence[Tile] = ()
        if wrong is None or self._fields.get("0") != moment.first_try:
            said = ui.message(_HOW if wrong is None else _AGAIN)
        else:
            cause = show.count(_count(score).tiles).check(str(wrong))
            why, lit = (cause.feedback, cause.lit) if cause.mistake else ("", ())
            verdict = ui.message(_off_by(wrong, score), why, _AGAIN, tone="wrong")
            said = until_edited(verdict, tag("p", _AGAIN, class_="dl-message dl-plain"))
        buttons = ui.button(_PEG, claim, primary=True), ui.button("Show me", partial(peg, wrong))
        return _five_tiles(scene, score, lit), join(
            said,
            ui.numbers(["Your count"], enter=_PEG),
            self._tools(ui, *buttons),
            moment.working and moment.working.render(ui),
        )

    def _picture(self) -> Picture:
        setup, game = self._session.setup, self._session.opening
        seat = None if setup.opponent == FRIEND else setup.seat
        parts = [
            caption(setup.task or "A table for Domino Cribbage."),
            pegboard(*game.pegs, names_for(seat), target=game.target),
        ]
        if (setup.given is not None or setup.seed is not None) and seat is not None:
            parts.append(draw(game.view(seat)))
        return stack(*parts)


def _count(score: cribbage.Score) -> cribbage.Count:
    return cribbage.Count(score.tiles, score.combinations)


def _off_by(claimed: int, score: cribbage.Score) -> str:
    return f"You counted {claimed}, which is too {'few' if claimed < score.points else 'many'}."


def _five_tiles(scene: CribbageScene, score: cribbage.Score, lit: Sequence[Tile] = ()) -> Markup:
    *four, starter = score.tiles
    held = laid_out(f"{scene.whose(score.seat)} {score.source}", four, lit=lit, totals=True)
    turned = laid_out("Starter", [starter], lit=lit, totals=True)
    return apart(held, turned, data_subject=str(score.tiles))


def _position(now: cribbage.Round) -> tuple[object, ...]:
    """What tells one given round from another, in the name of its saved game."""
    return (*map(str, (*now.dealt, now.cut)), now.dealer, len(now.history))
