"""Questions about choosing a move in the English game."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated

from ... import analysis
from ..._support.words import SUITS, capital, counted, listed
from ...block import Deal, Move, View
from ...drawing.charts import bars, number
from ...errors import DominoError
from ...tile import DOUBLE_SIX, tiles
from ..forms import Chance, OneMove, Options
from ..keys import Begun, Half, Hand, Laid, OneTile, SomeTiles, between, holding
from ..question import Question, TileRow, Verdict, WrongAnswer
from .hidden_hand import seat_view
from .matching import move_fault, wrong_moves

__all__ = ["best_face_up", "best_on_average", "longest_suit", "seventh_tile", "shut"]


def longest_suit(hand: SomeTiles) -> Question:
    """Which number is on the most tiles of a hand."""
    held = tiles(hand)
    lengths = {name: [t for t in held if n in t] for n, name in enumerate(SUITS)}
    most = max(map(len, lengths.values()))
    right = [name for name, found in lengths.items() if len(found) == most]
    return Question(
        prompt="Which is your longest suit: the number that is on the most tiles?",
        scene=[TileRow("Your tiles", held)],
        form=Options(SUITS),
        answers=right,
        working=" ".join(
            f"{capital(name)} are on {most} tiles: {listed(lengths[name])}." for name in right
        ),
        hints=["For each number, count the tiles that show it. A double is only one tile."],
        fault=lambda name: Verdict(
            False,
            f"{capital(name)} are on {len(lengths[name])} of your tiles. Another suit is longer.",
            lit=lengths[name],
        ),
    )


def _heavy(view: View, right: Sequence[Move]) -> list[WrongAnswer]:
    move = analysis.players.heaviest_first(view)
    if move.tile in [each.tile for each in right]:
        return []
    why = "That sheds the most pips, but look at the ends that it leaves."
    return [WrongAnswer("heaviest-first", move, why, tiles(move.tile or ()))]


def _to_move(line: str, a: str, b: str) -> Deal:
    deal = Deal.start(a, b, line=line)
    if deal.result:
        raise DominoError("This deal is over already, so there is no move to make.")
    return deal


def shut(line: Begun, a: Hand, b: Hand) -> Question:
    """The move that blocks the game in the mover's favour."""
    deal = _to_move(line, a, b)
    results = {move: deal.play(move).result for move in deal.moves}
    blocks = [move for move, result in results.items() if result and result.kind == "block"]
    right = [move for move in blocks if deal.play(move).points[0] > 0]

    def why_not(move: Move) -> str:
        if results[move]:
            return f"That ends the deal, but not with a block that you win. {results[move]}"
        return f"After that {deal.play(move).line.describe_ends()}, and someone can still play."

    return Question(
        prompt="You are A. Shut the game, so that neither player can move, and win it.",
        scene=[TileRow("B's tiles", deal.hands[1]), deal.line],
        form=OneMove("Your tiles", deal.hands[0], line=deal.line),
        answers=right,
        working=" ".join(
            f"After {m}, {deal.play(m).line.describe_ends()}. {results[m]}" for m in right
        ),
        hints=[
            "For each move, work out the two ends that it would leave.",
            "You need ends that neither hand can match, and the lighter hand afterwards.",
        ],
        wrong_answers=wrong_moves(deal.line, deal.hands[0], right),
        fault=move_fault(deal.line, why_not),
    )


def best_face_up(line: Laid, a: Hand, b: Hand) -> Question:
    """The move with the best open value."""
    deal = _to_move(line, a, b)
    solved = {move: analysis.solve(deal.play(move)) for move in deal.moves}
    values = {move: -solution.value for move, solution in solved.items()}
    right = [move for move in values if values[move] == max(values.values())]

    def story(move: Move) -> str:
        moves = ", ".join(map(str, (move, *solved[move].line)))
        return f"Best play runs {moves}, which is worth {number(values[move], signed=True)} to you."

    return Question(
        prompt="You are A, both hands are face up, and B makes no mistakes. Which move is best?",
        scene=[TileRow("B's tiles", deal.hands[1]), *([deal.line] if deal.ends else [])],
        form=OneMove("Your tiles", deal.hands[0], line=deal.line),
        answers=right,
        working=story(right[0]),
        working_for=story,
        hints=[
            "Take each move in turn, and ask what B can do in reply.",
            "Follow each line to its end, and compare the scores.",
        ],
        wrong_answers=[*wrong_moves(deal.line, deal.hands[0], right), *_heavy(deal.view(0), right)],
        fault=move_fault(deal.line, lambda move: f"{story(move)} You can do better."),
    )


def best_on_average(
    line: Laid, hand: Hand, holds: Annotated[int, between(1, 7)], lacks: Sequence[Half] = ()
) -> Question:
    """The move with the best mean, when the opponent `holds` so many tiles and `lacks` numbers."""
    view = seat_view(line, hand, lacks, holds)
    laid, held = view.line, view.hand
    if not laid.moves(held):
        raise DominoError("None of these tiles fits, so there is no move to choose.")
    hints = {hint.move: hint for hint in analysis.hints(view)}
    best = max(hint.value for hint in hints.values())
    right = [move for move in view.moves if hints[move].value == best]
    gone = f", and has said go on {listed(SUITS[n] for n in lacks)}" if lacks else ""

    def told(move: Move) -> str:
        mean = hints[move].value
        result = f"On average it {'loses' if mean < 0 else 'wins'} {abs(float(mean)):.1f} points."
        if move in right:
            return f"{hints[move].reason}\n{result} No move does better."
        return f"{result} Another move does better."

    return Question(
        prompt=f"Your opponent holds {counted(holds, 'tile')}{gone}. "
        "Which move does best on average?",
        scene=[laid],
        form=OneMove("Your tiles", held, line=laid),
        answers=right,
        working=told(right[0]),
        working_for=told,
        hints=[
            "Work out the ends that each move leaves.",
            "Look for ends that you can follow and your opponent probably cannot.",
        ],
        wrong_answers=[*wrong_moves(laid, held, right), *_heavy(view, right)],
        fault=move_fault(laid, told),
    )


def seventh_tile(a: Hand, b: Annotated[str, holding(1, 6)], pose: OneTile) -> Question:
    """A's chance of winning with open hands, when one of B's tiles is not known."""
    mine, known = tiles(a), tiles(b)
    values = {
        tile: -analysis.solve(Deal.start(mine, (*known, tile)).play(pose)).value
        for tile in DOUBLE_SIX.without(*mine, *known)
    }
    won, lost = (sum(sign * value > 0 for value in values.values()) for sign in (1, -1))
    return Question(
        prompt=f"A poses {pose}, and B's last tile is equally likely to be any of these. "
        "With both hands face up, what is the chance that A wins?",
        scene=[
            TileRow("A's tiles", mine),
            TileRow("B's other tiles", known),
            bars(values, "A's open value, by B's last tile"),
        ],
        form=Chance(),
        answers=[Fraction(won, len(values))],
        working=f"Of the {len(values)} tiles, A wins with {won}, loses with {lost} and ties with "
        f"{len(values) - won - lost}.",
        hints=[
            "A wins when the open value is above 0. A tie is not a win.",
            "Count those tiles, and count all the tiles.",
        ],
        wrong_answers=[
            WrongAnswer(
                "opposite-chance", Fraction(lost, len(values)), "That is the chance that A loses."
            ),
            WrongAnswer(
                "", 1 - Fraction(lost, len(values)), "An open value of 0 is a tie, not a win."
            ),
        ],
        next_step="Count the bars that are above 0, and then count all the bars.",
    )
