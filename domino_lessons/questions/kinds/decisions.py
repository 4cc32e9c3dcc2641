"""A puzzle as a question: the best move in any position of either game."""

import re
from collections.abc import Sequence
from itertools import takewhile
from statistics import fmean
from typing import Annotated, Any

from ... import block, cribbage
from ..._support.words import SUITS, capital, counted, listed
from ...analysis.crib import totals
from ...analysis.options import move_name
from ...cribbage.scoring import show_points
from ...errors import IllegalMove
from ...position import Position
from ...position.games import Move, View, legal
from ...tile import DOUBLE_SIX, Tiles, tiles
from ..forms import Form, OneMove, Pick
from ..keys import BadKey, one_of
from ..puzzles import THEMES, Puzzle, theme_of
from ..question import Prop, Question, TileRow, Verdict, by_total
from .shared import discard_sum

_COACHS_AVERAGES = "before the starter, and your hand averages"
"""The coach's reason for a discard has figures to one place, which need not add up to ours."""
_HINTS = {
    "pose": "Look for ends that you can follow and your opponent probably cannot.",
    "block": "One move may shut the game. If it does, whose hand is likely to be the lighter?",
    "ending": "For each end that you could leave, count the unseen tiles that fit it.",
    "discard": "Weigh the four that you keep, with a starter to come, and then the crib.",
    "peg": "For each tile, ask what it scores now and what your opponent could score on it.",
    "race": "Work out what each player still needs, and who counts first.",
}


def best_move(
    position: Position,
    theme: Annotated[str, one_of("", *THEMES)] = "",
    worth: Sequence[float] = (),
    why: str = "",
) -> Question:
    """Without `worth` and `why`, the coach works them out."""
    view = position.view
    if not worth:
        puzzle = Puzzle.of(position)
    elif len(worth) == len(view.moves):
        puzzle = Puzzle(THEMES.get(theme) or theme_of(view), str(position), tuple(worth), why)
    else:
        raise BadKey("worth", f"This position has {counted(len(view.moves), 'move')}.")
    right, why, by_chance = puzzle.best(view), why or puzzle.why, puzzle.theme.by_chance
    figures: dict[Move, float] = {
        move: _percentage(figure, why) if by_chance else round(figure, 2)
        for move, figure in zip(view.moves, puzzle.worth, strict=True)
    }
    prompt, scene, form = _english(view) if isinstance(view, block.View) else _crib(view, by_chance)

    def said(move: Move) -> str:
        name, figure = move_name(view, move), figures[move]
        if by_chance:
            return f"{name} wins about {figure:.1f}% of games."
        words = f"{name} {'loses' if figure < 0 else 'gains'} {abs(figure):.2f} points on average."
        if isinstance(view, cribbage.View) and isinstance(move, Tiles):
            dealer = view.dealer == view.seat
            words += f" {discard_sum(_hand_mean(view.hand, move), figure, dealer)}"
        return words

    def reason(given: Any) -> str:
        move, best, told = _legal(view, given), right[0], why
        if not by_chance and _COACHS_AVERAGES in why:
            rival = max(figures, key=lambda each: (each not in right, figures[each]))
            told = f"Next best, {said(rival)}" if rival not in right else ""
        if move != best:  # The coach's reason is for the first, so it must follow that one.
            return _in_lines(view, f"{said(move)} {move_name(view, best)} is as good. {told}")
        others = listed((move_name(view, each) for each in right[1:]), "or")
        return _in_lines(view, f"{said(move)} {told} {others and f'{others} is as good.'}")

    def fault(given: Any) -> Verdict:
        move = _legal(view, given)
        behind = figures[right[0]] - figures[move]
        better = f"does better by {behind:.2f}"
        if by_chance:
            better = f"wins about {behind:.1f} more in a hundred"
        return Verdict(False, _in_lines(view, f"{said(move)} Another choice {better}."))

    return Question(
        prompt=prompt,
        scene=scene,
        form=form,
        answers=[m if isinstance(m, block.Move) else frozenset(tiles(m or ())) for m in right],
        reason=reason,
        hints=[_HINTS[puzzle.theme.name]],
        fault=fault,
    )


def _hand_mean(six: Tiles, two: Tiles) -> float:
    kept = six.without(*two)
    return fmean(show_points(totals((*kept, starter))) for starter in DOUBLE_SIX.without(*six))


def _in_lines(view: View, words: str) -> str:
    """A sentence to a line. In cribbage, tiles are named by their totals."""
    if isinstance(view, cribbage.View):
        names = {str(tile): by_total([tile], view.hand) for tile in view.hand}
        words = re.sub(r"(?:the )?\b(\d-\d)\b", lambda face: names.get(face[1], face[0]), words)
    return "\n".join(map(capital, re.split(r"(?<=\.) +", words.strip())))


def _percentage(worth: float, why: str) -> float:
    """A chance to one place. One that the reason quotes is taken from there, not rounded twice."""
    quoted = map(float, re.findall(r"(\d+\.\d)%", why))
    return next((each for each in quoted if abs(each - worth) < 0.051), round(worth, 1))


def _legal(view: View, given: Any) -> Move:
    """The move that a form has read. One that the rules forbid is no answer at all."""
    if isinstance(view, block.View) and given not in view.moves:
        fitting = listed(dict.fromkeys(move.tile for move in view.moves), "or")
        ends = view.line.describe_ends() if view.line.ends else "any tile may be posed"
        raise IllegalMove(f"You cannot do that: {ends}. You could play {fitting}.")
    if isinstance(view, cribbage.View) and view.phase == "play":
        (given,) = given
        if given not in view.moves:
            named = capital(by_total([given], view.hand))
            raise IllegalMove(f"{named} would take the count past 31. Choose another tile.")
    return legal(view, given)


def _english(view: block.View) -> tuple[str, list[Prop], Form]:
    form = OneMove(view.line, view.hand)
    if not view.line.ends:
        return "The English game. Which pose does best on average?", [], form
    lacks = listed(SUITS[number] for number in sorted(view.they_lack))
    gone = f", and has said go on {lacks}" if lacks else ""
    state = f"Your opponent holds {counted(view.their_size, 'tile')}{gone}."
    return f"The English game. {state} Which move does best on average?", [view.line], form


def _crib(view: cribbage.View, by_chance: bool) -> tuple[str, list[Prop], Form]:
    mine, theirs = view.scores[view.seat], view.scores[1 - view.seat]
    crib = "your" if view.dealer == view.seat else "your opponent's"
    game = f"Cribbage to {view.target}. You have {mine}, your opponent has {theirs}, "
    game += f"and it is {crib} crib."
    aim = "Which choice gives you the best chance of winning the game?" if by_chance else ""
    form = Pick("Your tiles", view.hand, totals=True, size=2 if view.phase == "discard" else 1)
    if view.phase == "discard":
        aim = aim or "Which two do best for points, on average?"
        return f"{game} You must discard two tiles. {aim}", [], form
    rows = {
        "Starter": tiles(view.starter or ()),
        "You discarded": view.discarded,
        "Played earlier": Tiles(turn.tile for turn in view.log if turn.tile).without(*view.pile),
        "This count, in order": view.pile,
    }
    scene: list[Prop] = [TileRow(label, held, totals=True) for label, held in rows.items() if held]
    theirs_left = counted(view.their_size, "tile")
    state = f"The count is {view.count}, and your opponent holds {theirs_left}."
    this_count = takewhile(lambda turn: not turn.ends_count, reversed(view.log))
    if any(turn.tile is None and turn.seat != view.seat for turn in this_count):
        state += " Your opponent has said go."
    aim = aim or "Which tile does best for points in this count, on average?"
    return f"{game} {state} {aim}", scene, form
