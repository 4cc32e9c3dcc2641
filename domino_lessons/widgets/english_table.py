"""A table for the English game."""

import random
from dataclasses import replace
from typing import Any

from .. import block
from .._support.words import counted, listed
from ..block.rules import check_rules, is_english
from ..drawing import Picture, caption, draw, hands, stack
from ..drawing.games import game_sheet
from ..drawing.markup import Markup, join, table
from ..errors import BadRule, DominoError
from ..position.games import Step, deal_is_over
from ..sessions.game import FRIEND, Opponent, Setup
from .controls import Controls, folded, laid_out
from .scenes import EnglishScene, names_for
from .table import Table

_TRIAL_DEALS = 40


class EnglishTable(Table[block.Game, EnglishScene]):
    """Play the English game: a whole game, one random deal (`target=None`), or a given `deal`.

    `opponent` is "gentle", "steady", "expert", "friend" (two people at one screen) or a player
    function. `goal` is a score to reach in a single deal. `guide` lights up the tiles that fit,
    `face_up` shows both hands, and `coach` offers hints, reviews and settings.
    `rules` are house rules, as a `block.Rules`. The `value` is the `block.Game`.
    """

    _scene_class = EnglishScene
    _targets = 50, 100, 150, 200
    _who_starts = "The higher total poses."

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
        identity = position, target, face_up
        setup = Setup(
            block.Game,
            given=block.Game.of(deal) if deal else None,
            target=target,
            opponent=opponent,
            seat=seat,
            seed=seed,
            options={"guide": guide},
            task=task,
            identity=identity if is_english(rules) else (identity, _fingerprint(rules)),
            face_up=face_up,
            rules=None if is_english(rules) else rules,
        )
        super().__init__("English game table", setup, coach=coach, **widget)

    def _told(self, step: Step[block.Game]) -> str:
        deal, scene = step.game.deal, self._scene(step.game)
        assert deal.previous and step.seat is not None
        if points := sum(deal.move_points) - sum(deal.previous.move_points):
            scored = f"{scene.does(step.seat, 'score')} {points} for {_ends(deal.line)}."
            return f"{scene.last_move()} {scored}"
        return scene.last_move()

    def _felt(self, ui: Controls, scene: EnglishScene) -> Markup:
        session, game, me = self._session, self._session.game, self._me
        stage = f"Deal {len(game.deals)}. First to {session.target}." if session.target else ""
        scores = bool(stage or session.setup.rules) and scene.scores(game.scores, stage)
        if deal_is_over(game):
            return join(scores, self._at_the_end(ui, scene))
        theirs = game.deal.hands[1 - me] if session.setup.face_up else scene.view.their_size
        far = laid_out(f"{scene.whose(1 - me)} tiles", theirs)
        return join(scores, far, self._near_side(ui, scene, f"{scene.whose(me)} tiles"))

    def _score_sheet(self) -> Markup:
        session = self._session
        if session.target is None or not (session.game.deals[0].over or session.over):
            return Markup()
        headings, *rows = game_sheet(session.game, self._scene(session.game).names)
        return folded("Score sheet", table(headings, rows))

    def _at_the_end(self, ui: Controls, scene: EnglishScene) -> Markup:
        """Both hands face up, once the deal has ended or a move has won the game."""
        game, me = self._session.game, self._me

        def hand(seat: int) -> Markup:
            left = game.deal.hands[seat]
            label = f"{scene.whose(seat)} tiles: {counted(left.pips, 'pip')}"
            return laid_out(label, left, lit=game.ending.tiles if game.ending else (), totals=True)

        said = ui.message(*self._latest(scene), game.ending and scene.result(game.ending))
        verdict, onward = self._ending(ui, scene)
        if self._goal is not None and self._session.target is None:
            if game.deal.points[me] - game.deal.points[1 - me] >= self._goal:
                verdict = ui.message("That is the task done.", tone="right")
            else:
                again = "There is a better way. Undo, or play the deal again."
                verdict = ui.message(again, tone="hint")
        return join(hand(1 - me), scene.middle(), hand(me), said, verdict, self._tools(ui, onward))

    def _picture(self) -> Picture:
        setup, deal = self._session.setup, self._session.opening.deal
        task = caption(setup.task or "A table for the English game.")
        seat = None if setup.opponent == FRIEND else setup.seat
        known = setup.given is not None or setup.seed is not None
        if known and setup.face_up:
            return stack(task, draw(deal))
        if known and seat is not None:
            return stack(task, draw(deal.view(seat)))
        return stack(task, hands(dict(zip(names_for(seat), map(len, deal.hands), strict=True))))


def _ends(line: block.Line) -> str:
    """What a move that scores has left on show. Many games count both halves of a double."""
    first, last = line.tiles[0], line.tiles[-1]
    if first == last:
        return f"posing {first}"
    both = zip((first, last), line.ends, strict=True)
    return f"leaving the ends {listed(f'double {n}' if tile.is_double else n for tile, n in both)}"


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
