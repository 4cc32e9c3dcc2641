"""The coach's hints and reviews, as a table shows them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from .. import block
from .._words import listed
from ..analysis import Decision, Hint
from ..drawing.charts import number
from ..drawing.markup import Markup, join, tag
from ..drawing.pieces import face
from ..tile import Tile, Tiles, tiles
from .controls import Controls, folded

SHOWN_AT_ONCE = 4


def _named(move: object) -> str:
    if isinstance(move, block.Move):
        against = "" if move.end is None else f" against the {move.end}"
        return f"{move.tile}{against}" if move.tile else "go"
    return listed(move) if isinstance(move, Tiles) else str(move or "go")


def _drawn(move: object) -> Markup:
    move = move.tile if isinstance(move, block.Move) else move
    held = tiles(move) if isinstance(move, Tile | Tiles) else ()
    return join(face(*tile, upright=False).scaled(0.7).svg() for tile in held)


def hints(ui: Controls, ranked: Sequence[Hint]) -> Markup:
    """The moves, best first, each with its worth and a reason."""
    if not ranked:
        return Markup()
    ui.spoken.append(f"The coach suggests {_named(ranked[0].move)}. {ranked[0].reason}")
    cards = [
        tag(
            "li",
            _drawn(hint.move),
            tag(
                "div",
                tag("b", f"{_named(hint.move)}: {number(hint.value, signed=True)}"),
                tag("div", hint.reason),
                class_="dl-grow",
            ),
        )
        for hint in ranked
    ]
    first, rest = cards[:SHOWN_AT_ONCE], cards[SHOWN_AT_ONCE:]
    return join(
        tag(
            "div",
            "Best first. "
            "Plus is points that you win on average, and minus is points that you lose.",
            class_="dl-label",
        ),
        tag("ol", first, class_="dl-list dl-cards"),
        bool(rest) and folded("The other choices", tag("ol", rest, class_="dl-list dl-cards")),
    )


def review(
    ui: Controls, decisions: Sequence[tuple[str, Decision]], replay: Callable[[int], object]
) -> Markup:
    """Each named player's decisions, judged on what they could see and then in hindsight."""
    if not decisions:
        return ui.message("There was never more than one move to choose from.", tone="hint")
    best = sum(not decision.cost for _, decision in decisions)
    cards = (
        tag(
            "li",
            _drawn(decision.chosen.move),
            tag("div", _judged(name, decision), class_="dl-grow"),
            ui.button(
                "Replay from here", partial(replay, decision.step), key=f"replay {decision.step}"
            ),
        )
        for name, decision in decisions
    )
    summary = f"Going by what could be seen, {best} of {len(decisions)} choices were the best."
    return join(ui.message(summary, tone="hint"), tag("ol", cards, class_="dl-list dl-cards"))


def _did(decision: Decision) -> str:
    move, view = decision.chosen.move, decision.view
    if isinstance(view, block.View):
        return f"played {_named(move)}"
    if view.phase == "discard":
        return f"discarded {_named(move)}"
    return f"played {_named(move)} on a count of {view.count}"


def _judged(name: str, decision: Decision) -> Markup:
    best = decision.best
    seen = "the best choice."
    if decision.cost:
        seen = (
            f"{'discarding ' * isinstance(best.move, Tiles)}{_named(best.move)} was better by "
            f"{number(decision.cost)} on average. {best.reason}"
        )
    after = f"it was worth {number(decision.hindsight_chosen, signed=True)}"
    if decision.hindsight_best > decision.hindsight_chosen:
        most = number(decision.hindsight_best, signed=True)
        after += f", and {_named(decision.hindsight_move)} was worth {most}."
    else:
        after += ", and nothing did better."
    return join(
        tag("b", f"{'✗' if decision.cost else '✓'} {name} {_did(decision)}"),
        tag("div", f"On what could be seen: {seen}"),
        tag("div", f"In hindsight, with every tile face up: {after}", class_="dl-quiet"),
    )
