"""Questions about choosing a move in the English game, and what the other hand may hold."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated

from ... import analysis
from ..._support.words import SUITS, capital, counted, listed
from ...analysis import thumb
from ...block import Deal, Line, Move, View
from ...drawing.charts import bars, number
from ...errors import DominoError
from ...tile import DOUBLE_SIX, Tiles, one_tile, tiles
from ..forms import CHANCE, Number, Options
from ..keys import Begun, Half, Hand, Repeated, SomeTiles, between, sized
from ..question import Question, TileRow, Verdict, WrongAnswer
from .shared import highest, make_a_move

Holds = Annotated[int, between(1, 7)]
_SEVEN = "Each number is on seven tiles. Take away those in the line, and those in your hand."
_ENDS = "For each move, work out the two ends that it would leave."


def _view(line: Line, hand: Tiles, lacks: Sequence[int] = (), holds: int = 1) -> View:
    """My turn, against an opponent who `holds` so many tiles and `lacks` some numbers."""
    view = View(0, 0, hand, line, (), holds, frozenset(lacks))
    if len(view.they_may_hold) < holds:
        raise DominoError(f"There are not {counted(holds, 'tile')} left for the opponent to hold.")
    return view


def _to_move(line: Line, a: Tiles, b: Tiles) -> Deal:
    deal = Deal.start(a, b, line=str(line))
    if deal.result:
        raise DominoError("This deal is over already, so there is no move to make.")
    return deal


def _goes(lacks: Sequence[int]) -> str:
    return f"Your opponent has said go on {listed(SUITS[n] for n in lacks)}. " if lacks else ""


def _named(found: Sequence[object]) -> str:
    return f"{counted(len(found), 'tile')}: {listed(found)}" if found else "no tile"


def _heavy(view: View, right: Sequence[Move]) -> list[WrongAnswer]:
    move = analysis.players.heaviest_first(view)
    why = "That sheds the most pips, but look at the ends that it leaves."
    wrong = WrongAnswer("heaviest-first", move, why, tiles(move.tile or ()))
    return [] if move.tile in [each.tile for each in right] else [wrong]


def longest_suit(hand: SomeTiles) -> Question:
    suits = {name: [tile for tile in hand if n in tile] for n, name in enumerate(SUITS)}
    right = highest({name: len(found) for name, found in suits.items()})
    told = {name: f"{capital(name)} are on {_named(found)}." for name, found in suits.items()}
    return Question(
        prompt="Which is your longest suit: the number that is on the most tiles?",
        scene=[TileRow("Your tiles", hand)],
        form=Options(*SUITS),
        answers=right,
        reason=" ".join(told[name] for name in right),
        hints=["For each number, count the tiles that show it. A double is only one tile."],
        fault=lambda name: Verdict(False, f"{told[name]} Another suit is longer.", lit=suits[name]),
    )


def shut(line: Begun, a: Hand, b: Hand) -> Question:
    deal = _to_move(line, a, b)
    results = {move: deal.play(move).result for move in deal.moves}

    def why_not(move: Move) -> str:
        if results[move]:
            return f"That ends the deal, but not with a block that you win. {results[move]}"
        return f"After that {line.after(move).describe_ends()}, and someone can still play."

    return make_a_move(
        line,
        a,
        [move for move, end in results.items() if end and end.kind == "block" and end.winner == 0],
        why_not,
        prompt="You are A. Shut the game, so that neither player can move, and win it.",
        scene=[TileRow("B's tiles", b), line],
        reason=lambda move: f"After {move}, {line.after(move).describe_ends()}. {results[move]}",
        hints=[_ENDS, "You need ends that neither hand can match, and then the lighter hand."],
    )


def best_face_up(line: Line, a: Hand, b: Hand) -> Question:
    deal = _to_move(line, a, b)
    solved = {move: analysis.solve(deal.play(move)) for move in deal.moves}
    values = {move: -solution.value for move, solution in solved.items()}

    def story(move: Move) -> str:
        moves = ", ".join(map(str, (move, *solved[move].line)))
        return f"Best play runs {moves}, which is worth {number(values[move], signed=True)} to you."

    return make_a_move(
        line,
        a,
        highest(values),
        lambda move: f"{story(move)} You can do better.",
        prompt="You are A, both hands are face up, and B makes no mistakes. Which move is best?",
        scene=[TileRow("B's tiles", b), *([line] if line.ends else [])],
        reason=story,
        hints=[
            "Take each move in turn, and ask what B can do in reply.",
            "Follow each line to its end, and compare the scores.",
        ],
        pitfalls=_heavy(deal.view(0), highest(values)),
    )


def best_on_average(line: Line, hand: Hand, holds: Holds, lacks: Sequence[Half] = ()) -> Question:
    view = _view(line, hand, lacks, holds)
    if not line.moves(hand):
        raise DominoError("None of these tiles fits, so there is no move to choose.")
    hints = {hint.move: hint for hint in analysis.hints(view)}
    right = highest({move: hints[move].value for move in view.moves})
    gone = f", and has said go on {listed(SUITS[n] for n in lacks)}" if lacks else ""

    def result(move: Move) -> str:
        mean = hints[move].value
        return f"On average it {'loses' if mean < 0 else 'wins'} {abs(float(mean)):.1f} points."

    return make_a_move(
        line,
        hand,
        right,
        lambda move: f"{result(move)} Another move does better.",
        prompt=f"Your opponent holds {counted(holds, 'tile')}{gone}. "
        "Which move does best on average?",
        reason=lambda move: f"{hints[move].reason}\n{result(move)} No move does better.",
        hints=[_ENDS, "Look for ends that you can follow and your opponent probably cannot."],
        pitfalls=_heavy(view, right),
    )


def seventh_tile(a: Hand, b: Annotated[Tiles, sized(1, 6, "tile")], pose: Repeated) -> Question:
    values = {
        tile: -analysis.solve(Deal.start(a, (*b, tile)).play(one_tile(pose))).value
        for tile in DOUBLE_SIX.without(*a, *b)
    }
    won, lost = (sum(sign * value > 0 for value in values.values()) for sign in (1, -1))
    chart, losing = bars(values, "A's open value, by B's last tile"), Fraction(lost, len(values))
    return Question(
        prompt=f"A poses {pose}, and B's last tile is equally likely to be any of these. "
        "With both hands face up, what is the chance that A wins?",
        scene=[TileRow("A's tiles", a), TileRow("B's other tiles", b), chart],
        form=CHANCE,
        answers=[Fraction(won, len(values))],
        reason=f"Of the {len(values)} tiles, A wins with {won}, loses with {lost} and ties with "
        f"{len(values) - won - lost}.",
        hints=["Count the bars that are above 0, and then all the bars.", "A tie is not a win."],
        pitfalls=[
            WrongAnswer("opposite-chance", losing, "That is the chance that A loses."),
            WrongAnswer("", 1 - losing, "An open value of 0 is a tie, not a win."),
        ],
    )


def _not_seen(prompt: str, line: Line, hand: Tiles, number: int) -> Question:
    places = (line.tiles, hand, DOUBLE_SIX.without(*line.tiles, *hand))
    laid, held, out = ([tile for tile in place if number in tile] for place in places)
    halves = sum(tile.count(number) for tile in laid + held)
    in_line = f"the line has {len(laid)} and " if line.ends else ""
    return Question(
        prompt=prompt,
        scene=[*([line] if line.ends else []), TileRow("Your tiles", hand)],
        form=Number("Tiles"),
        answers=[len(out)],
        reason=f"Of the suit's seven, {in_line}you have {len(held)}. That leaves {_named(out)}.",
        hints=[
            "Each number is on seven tiles. Take away those that you can see.",
            "Count tiles, not halves: a double is one tile.",
        ],
        pitfalls=[
            WrongAnswer("own-tiles-unseen", 7 - len(laid), "You can see your own tiles too.", held),
            WrongAnswer("", 7 - halves, "A double shows its number twice, but is only one tile."),
            WrongAnswer("", 7 - len(out), "That is how many you can see. How many are left?", held),
        ],
        oversights=[len(out) + 1],
    )


def unseen(hand: SomeTiles, number: Half) -> Question:
    asked = f"How many tiles in the suit of {SUITS[number]} can you not see?"
    return _not_seen(f"Nothing has been played. {asked}", Line(), hand, number)


def still_out(line: Begun, hand: Hand, number: Half) -> Question:
    return _not_seen(f"How many {SUITS[number]} have you not seen?", line, hand, number)


def count_answers(
    line: Begun, hand: Hand, tile: Repeated, end: Half, lacks: Sequence[Half] = ()
) -> Question:
    view, move = _view(line, hand, lacks), Move(one_tile(tile), end)
    if move not in view.moves:
        raise DominoError(f"You cannot lay {tile} against {end} from this hand.")
    after, found = line.after(move), thumb.answers(view, move)
    twice = sum(number in each for each in found for number in set(after.ends))
    without_goes = thumb.answers(_view(line, hand), move)
    return Question(
        prompt=f"{_goes(lacks)}Suppose that you lay {move.tile} against the {end}. "
        "How many of the tiles that your opponent may hold would fit?",
        scene=[line, TileRow("Your tiles", hand)],
        form=Number("Your answer"),
        answers=[len(found)],
        reason=f"{capital(after.describe_ends())}, which can be answered by {_named(found)}.",
        hints=[f"Find the two ends after your move. {_SEVEN}"],
        pitfalls=[
            WrongAnswer("answer-twice", twice, "One tile fits both ends, but is only one answer."),
            WrongAnswer("go-not-used", len(without_goes), "The go has ruled out some of those."),
        ],
    )


def fewest_answers(line: Begun, hand: Hand, lacks: Sequence[Half] = ()) -> Question:
    view = _view(line, hand, lacks)
    found = {move: thumb.answers(view, move) for move in line.moves(hand)}

    def told(move: Move) -> str:
        ends = line.after(move).describe_ends()
        return f"After {move}, {ends}. That can be answered by {_named(found[move])}."

    return make_a_move(
        line,
        hand,
        highest({move: -len(answers) for move, answers in found.items()}),
        lambda move: f"{told(move)} Another move leaves fewer.",
        prompt=f"{_goes(lacks)}Which move leaves your opponent the fewest answers?",
        reason=told,
        hints=[_ENDS, _SEVEN],
    )


def hidden_weight(line: Begun, hand: Hand, holds: Holds, lacks: Sequence[Half] = ()) -> Question:
    view = _view(line, hand, lacks, holds)
    pool, weight = Tiles(sorted(view.they_may_hold, key=sum)), thumb.their_weight(view)
    one_tile_only = "That is the mean of one tile. How many do they hold?"
    return Question(
        prompt=f"{_goes(lacks)}The other hand has {counted(holds, 'tile')}. "
        "How many pips does it have, on average?",
        scene=[line, TileRow("The tiles that may be in it", pool, totals=True)],
        form=Number("Pips", fraction=True),
        answers=[weight],
        reason=f"The {len(pool)} tiles have {pool.pips} pips, and {holds} of them have "
        f"{pool.pips} ÷ {len(pool)} × {holds} = {float(weight):.3g} on average.",
        hints=[
            "Find the mean of the tiles that they may hold.",
            "Multiply that by the number of tiles in their hand.",
        ],
        pitfalls=[
            WrongAnswer("six-a-tile", 6 * holds, "Six a tile is the mean of the whole set."),
            WrongAnswer("", weight / holds, one_tile_only),
        ],
    )
