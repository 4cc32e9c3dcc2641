"""What the coach says at one moment on the study board."""

from __future__ import annotations

from fractions import Fraction
from functools import partial

from ... import analysis
from ...analysis.reviewing import hindsight, review_step
from ...drawing.markup import Markup, join, tag
from ...drawing.pieces import face
from ...position import Position
from ...position.games import written
from ...sessions.study import StudyPlace
from ...tile import DOUBLE_SIX, Tiles
from .. import coaching
from ..controls import Controls, group
from .layouts import LAYOUTS, Play


def verdicts(ui: Controls, place: StudyPlace, play: Play) -> Markup:
    """My last choice graded, the moves ranked, what the opponent may hold, and any hindsight."""
    now = place.shown
    last = review_step(now, len(now.steps) - 1) if now.steps else None
    graded = last and tag("div", coaching.judged("You", last), class_="dl-graded")
    if now.over:
        return join(graded)
    chair, notice = now, Markup()
    if now.turn == 1 - now.seat and (turned := now.turned()):
        chair = turned
        notice = tag("p", "From your opponent's chair: “you” here is that player.")
    ranked = analysis.hints(chair.view) if len(chair.view.moves) > 1 else ()

    def try_it(hint: analysis.Hint) -> Markup:
        move = written(hint.move)
        label = f"Try {coaching.named(hint.move)}"
        return ui.button("Try it", partial(play, move), key=f"try {move}", aria_label=label)

    known = Tiles() if now.is_open else place.face_up
    return join(
        graded,
        bool(ranked) and join(notice, coaching.hints(ui, ranked, beside=try_it)),
        bool(ranked) and coaching.hindsight(hindsight(chair)),
        _may_hold(now, known),
    )


def _may_hold(position: Position, known: Tiles) -> Markup:
    view, layout = position.view, LAYOUTS[position.game_class.name]
    if not view.their_size:
        return Markup()
    chance = partial(analysis.chance_of_holding, view, known=known)
    in_order = sorted(DOUBLE_SIX, key=sum) if layout.totals else DOUBLE_SIX
    odds = {tile: found for tile in in_order if (found := chance([tile]))}
    tiles = (_odds(face(*tile).scaled(0.6).svg(str(tile)), found) for tile, found in odds.items())
    title, kinds = layout.kinds
    sorts = (_odds(tag("b", name), chance(among)) for name, among in kinds.items())
    given = ", and the tiles that you entered" if known else ""
    return tag(
        "div",
        group("Tiles that your opponent may hold, and the chance of each", tiles, "dl-odds"),
        group(title, sorts, "dl-odds"),
        tag(
            "p",
            f"Every hand counts alike if it fits what you could see{given}.",
            class_="dl-quiet",
        ),
        class_="dl-column",
    )


def _odds(what: Markup, chance: Fraction) -> Markup:
    """A chance under its subject. It is never rounded to certainty."""
    percent = round(100 * chance) if chance in (0, 1) else min(max(round(100 * chance), 1), 99)
    return tag("span", what, tag("span", f"{percent}%"))
