"""A puzzle as a question: the best move in any position of either game."""

import re
from collections.abc import Sequence
from typing import Annotated, Any

from ... import block, cribbage
from ..._support.words import SUITS, capital, counted, listed
from ...analysis.coach import legal
from ...analysis.crib import totals
from ...analysis.judges import judge_of
from ...cribbage.scoring import show_points
from ...errors import IllegalMove
from ...position import Position
from ...position.games import Move, View
from ...tile import DOUBLE_SIX, Tiles, tiles
from ..forms import OneMove, Pick, TileForm
from ..keys import BadKey, one_of
from ..puzzles import THEMES, Puzzle, Theme, theme_of
from ..question import Prop, Question, TileRow, Verdict, by_total
from .crib_game import discard_sum

__all__ = ["best_move"]

_AVERAGES = re.compile(
    r", and your hand averages \S+ with it(?=\.)| Your [^.]*crib averages \S+ with [^.]*\."
)
"""A discard's reason has these to one place, where they need not add up to its worth."""
_LEADS = re.compile(r"(hand worth|crib) [\d.]+(?= (?:more|less) than discarding (\d-\d and \d-\d))")
"""The same goes for its lead over another discard, in the hand and in the crib."""


def best_move(
    position: Annotated[str, Position.read],
    theme: Annotated[str, one_of("", *THEMES)] = "",
    worth: Sequence[float] = (),
    why: str = "",
) -> Question:
    """The best move in a position's line. Without `worth` and `why`, the coach works them out."""
    read = Position.read(position)
    view = read.view
    if not worth:
        puzzle = Puzzle.of(read)
    elif len(worth) == len(view.moves):
        puzzle = Puzzle(THEMES[theme] if theme else theme_of(view), position, tuple(worth), why)
    else:
        raise BadKey("worth", f"This position has {counted(len(view.moves), 'move')}.")
    right, why, averages = puzzle.best(view), why or puzzle.why, 0
    figures = {
        move: _percentage(figure, why) if puzzle.theme.by_chance else round(figure, 2)
        for move, figure in zip(view.moves, puzzle.worth, strict=True)
    }
    if isinstance(view, block.View):
        prompt, scene, form = _english(view)
    else:
        prompt, scene, form = _cribbage(view)
        prompt = f"{prompt} {_cribbage_aim(view, puzzle.theme)}"

    def lead(found: re.Match[str]) -> str:
        best, rival = right[0], legal(view, tiles(found[2]))
        in_hand = _hand_mean(view.hand, best) - _hand_mean(view.hand, rival)
        in_crib = figures[best] - figures[rival] - in_hand
        return f"{found[1]} {in_crib if found[1] == 'crib' else in_hand:.2f}"

    if not puzzle.theme.by_chance:
        why, averages = _AVERAGES.subn("", why)
    if averages:
        why = _LEADS.sub(lead, why)

    def name(move: Move) -> str:
        return judge_of(view).name(view, move)

    def said(move: Move) -> str:
        words = f"{name(move)} {_worth(puzzle.theme, figures[move])}."
        if averages and isinstance(view, cribbage.View):
            mean = _hand_mean(view.hand, move)
            words += f" {discard_sum(mean, figures[move], view.dealer == view.seat)}"
        return words

    def working(move: Move) -> str:
        if move != right[0]:  # The coach's reason is for the first, so it must follow that one.
            return _in_lines(view, f"{said(move)} {name(right[0])} is as good. {why}")
        also = f"{listed(map(name, right[1:]), 'or')} is as good." if right[1:] else ""
        return _in_lines(view, f"{said(move)} {why} {also}")

    def fault(given: Any) -> Verdict:
        move = _legal(view, given)
        behind = figures[right[0]] - figures[move]
        better = f"does better by {behind:.2f}"
        if puzzle.theme.by_chance:
            better = f"wins about {behind:.1f} more in a hundred"
        return Verdict(False, _in_lines(view, f"{said(move)} Another choice {better}."))

    return Question(
        prompt=prompt,
        scene=scene,
        form=form,
        answers=[
            move if isinstance(move, block.Move) else frozenset(tiles(move or ())) for move in right
        ],
        working=working(right[0]),
        working_for=lambda given: working(_legal(view, given)),
        hints=[puzzle.theme.hint],
        fault=fault,
    )


def _in_lines(view: View, words: str) -> str:
    """A sentence to a line. In cribbage, tiles are named by their totals."""
    if isinstance(view, cribbage.View):
        names = {str(tile): by_total([tile], view.hand) for tile in view.hand}
        words = re.sub(r"(?:the )?\b(\d-\d)\b", lambda face: names.get(face[1], face[0]), words)
    return "\n".join(map(capital, re.split(r"(?<=\.) +", words.strip())))


def _hand_mean(six: Tiles, discard: Any) -> float:
    """What the other four tiles score, on average over the starters, to two places."""
    kept, starters = six.without(*discard), DOUBLE_SIX.without(*six)
    scores = (show_points(totals((*kept, starter))) for starter in starters)
    return round(sum(scores) / len(starters), 2)


def _percentage(worth: float, why: str) -> float:
    """A chance to one place. One that the reason quotes is taken from there, not rounded twice."""
    quoted = map(float, re.findall(r"(\d+\.\d)%", why))
    return next((each for each in quoted if abs(each - worth) < 0.051), round(worth, 1))


def _worth(theme: Theme, figure: float) -> str:
    if theme.by_chance:
        return f"wins about {figure:.1f}% of games"
    return f"{'loses' if figure < 0 else 'gains'} {abs(figure):.2f} points on average"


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


def _english(view: block.View) -> tuple[str, list[Prop], TileForm]:
    form = OneMove("Your tiles", view.hand, line=view.line)
    if not view.line.ends:
        return "The English game. Which pose does best on average?", [], form
    lacks = listed(SUITS[number] for number in sorted(view.they_lack))
    gone = f", and has said go on {lacks}" if lacks else ""
    prompt = (
        f"The English game. Your opponent holds {counted(view.their_size, 'tile')}{gone}. "
        "Which move does best on average?"
    )
    return prompt, [view.line], form


def _cribbage(view: cribbage.View) -> tuple[str, list[Prop], TileForm]:
    mine, theirs = view.scores[view.seat], view.scores[1 - view.seat]
    crib = "your" if view.dealer == view.seat else "your opponent's"
    prompt = (
        f"Cribbage to {view.target}. You have {mine}, your opponent has {theirs}, "
        f"and it is {crib} crib."
    )
    if view.phase == "discard":
        form = Pick("Your tiles", view.hand, totals=True, size=2)
        return f"{prompt} You must discard two tiles.", [], form
    earlier = Tiles(turn.tile for turn in view.log if turn.tile).without(*view.pile)
    rows = {
        "Starter": tiles(view.starter or ()),
        "You discarded": view.discarded,
        "Played earlier": earlier,
        "This count, in order": view.pile,
    }
    scene: list[Prop] = [TileRow(label, held, totals=True) for label, held in rows.items() if held]
    gone = " Your opponent has said go." if _has_said_go(view) else ""
    held = f"your opponent holds {counted(view.their_size, 'tile')}"
    form = Pick("Your tiles", view.hand, totals=True, size=1)
    return f"{prompt} The count is {view.count}, and {held}.{gone}", scene, form


def _cribbage_aim(view: cribbage.View, theme: Theme) -> str:
    if theme.by_chance:
        return "Which choice gives you the best chance of winning the game?"
    if view.phase == "discard":
        return "Which two do best for points, on average?"
    return "Which tile does best for points in this count, on average?"


def _has_said_go(view: cribbage.View) -> bool:
    """Whether the opponent has said go in this count."""
    for turn in reversed(view.log):
        if turn.ends_count:
            return False
        if turn.tile is None and turn.seat != view.seat:
            return True
    return False
