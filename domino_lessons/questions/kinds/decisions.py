"""A puzzle as a question: the best move in any position of either game."""

from collections.abc import Sequence
from typing import Annotated, Any

from ... import block, cribbage
from ..._support.words import SUITS, capital, counted, listed
from ...analysis.coach import legal
from ...analysis.judges import judge_of
from ...errors import IllegalMove
from ...position import Position
from ...position.games import Move, View
from ...tile import Tiles, tiles
from ..forms import OneMove, Pick, TileForm
from ..keys import BadKey, one_of
from ..puzzles.puzzle import Puzzle
from ..puzzles.themes import THEMES, Theme, theme_of
from ..question import Prop, Question, TileRow, Verdict

__all__ = ["best_move"]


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
    figures, right = dict(zip(view.moves, puzzle.worth, strict=True)), puzzle.best(view)
    if isinstance(view, block.View):
        prompt, scene, form = _english(view)
    else:
        prompt, scene, form = _cribbage(view)
        prompt = f"{prompt} {_cribbage_aim(view, puzzle.theme)}"

    def said(move: Move) -> str:
        name = capital(judge_of(view).name(view, move))
        return f"{name} {_worth(puzzle.theme, figures[move])}."

    def fault(given: Any) -> Verdict:
        move = _legal(view, given)
        behind = max(puzzle.worth) - figures[move]
        better = f"does better by {behind:.2f}"
        if puzzle.theme.by_chance:
            better = f"wins about {behind:.0f} more in a hundred"
        return Verdict(False, f"{said(move)} Another choice {better}.")

    as_good = [judge_of(view).name(view, move) for move in right[1:]]
    also = f" {capital(listed(as_good, 'or'))} is as good." if as_good else ""
    return Question(
        prompt=prompt,
        scene=scene,
        form=form,
        answers=[
            move if isinstance(move, block.Move) else frozenset(tiles(move or ())) for move in right
        ],
        working=f"{said(right[0])} {why or puzzle.why}{also}",
        hints=[puzzle.theme.hint],
        fault=fault,
    )


def _worth(theme: Theme, figure: float) -> str:
    if theme.by_chance:
        return f"wins about {figure:.0f}% of games"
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
            raise IllegalMove(f"{given} would take the count past 31. Choose another tile.")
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
