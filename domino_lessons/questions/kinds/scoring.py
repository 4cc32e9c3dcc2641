"""Questions about scoring the English game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import Annotated

from ... import block
from ..._support.words import listed
from ...block import NAMES, Deal, Line, Result
from ...drawing import table
from ...errors import DominoError
from ...tile import Tile, Tiles, one_tile, tiles
from ..forms import Numbers, Options, WhoScores
from ..keys import (
    NOT_EMPTY,
    AnyTiles,
    BadKey,
    Begun,
    Hand,
    Moves,
    OneTile,
    Player,
    Positive,
    holding,
)
from ..question import Prop, Question, TileRow, Verdict, WrongAnswer
from ..working.pips import AddedTally, ScoreTally, misread, weighed
from .the_set import addition

__all__ = ["first_pose", "line_score", "next_pose", "pips_left", "score", "still_needed"]

DRAW_OPTIONS = (*NAMES, "They draw again")


def both_hands(hands: block.Hands) -> list[TileRow]:
    """A row for A and a row for B."""
    return [TileRow(f"{name}'s tiles", hand) for name, hand in zip(NAMES, hands, strict=True)]


def _tally(result: Result, winner: int, rows: Sequence[TileRow], last: Tiles) -> ScoreTally:
    """Whose pips are added, rightly and by each mistake."""
    own, theirs = result.hands[winner], result.hands[1 - winner]
    scored = Tiles(result.hands[0] + result.hands[1])
    if result.kind == "out":
        rule = "Playing out scores the tiles that the other player still holds, and no others."
        why = (
            "The last tile is on the table, so it does not count. "
            "Playing out scores only the other hand."
        )
        miscounts = [WrongAnswer("own-pips-on-out", weighed(scored + last), why, last)]
    else:
        rule = "A block scores the tiles that are left in both hands, and no others."
        name, loser = NAMES[winner], NAMES[1 - winner]
        left_out = f"That is {loser}'s hand alone. In a block the winner's own pips count as well."
        own_only = f"That is {name}'s own hand alone. A block scores both hands."
        miscounts = [
            WrongAnswer("own-pips-left-out", weighed(theirs), left_out, own),
            WrongAnswer("own-pips-only", weighed(own), own_only, theirs),
        ]
    miscounts += [misread(scored, "double-once"), misread(scored, "tiles-for-pips")]
    return ScoreTally(winner, rows, scored, rule, miscounts)


def _wrong_results(result: Result) -> Iterator[WrongAnswer]:
    """The mistakes that are not a matter of which tiles to add."""
    if result.winner is None:
        why = "Add up each hand again. A block goes to the lighter hand, if there is one."
        for answer in product((0, 1), (result.hands[0].pips, 2 * result.hands[0].pips)):
            yield WrongAnswer("tie-scored", answer, why)
        return
    winner, loser = result.winner, 1 - result.winner
    own, theirs = result.hands[winner], result.hands[loser]
    mistake, totals = "heavier-wins", [result.points]
    why = f"{NAMES[loser]} is left with more pips. Pips in your hand count against you."
    if result.kind == "block":
        gap = "That is the gap between the hands. The gap decides who wins, but not how many."
        yield WrongAnswer("difference", (winner, theirs.pips - own.pips), gap)
        totals += [own.pips, theirs.pips]
    if len(theirs) < len(own):
        mistake = "fewer-tiles-wins"
        why = f"{NAMES[loser]} has fewer tiles but more pips, and a block goes by pips."
    for total in totals:
        yield WrongAnswer(mistake, (loser, total), why, theirs)


def _who_scores(
    prompt: str, scene: Sequence[Prop], result: Result, last: Tiles, rows: Sequence[TileRow]
) -> Question:
    def fault(given: tuple[int | None, int]) -> Verdict:
        if given[0] == result.winner:
            return Verdict(False, "You have the right player, but not the right number.")
        return Verdict(False, "Look again at who has won.")

    tally = None if result.winner is None else _tally(result, result.winner, rows, last)
    hands = zip(NAMES, result.hands, strict=True)
    holdings = [f"{name} holds {addition(hand)}." for name, hand in hands if hand]
    return Question(
        prompt=prompt,
        scene=scene,
        form=WhoScores(),
        answers=[(result.winner, result.points)],
        working="\n".join([*holdings, str(result)]),
        hints=[
            "First decide how the deal ended: has someone played out, or is it blocked?",
            "Playing out scores the other hand. A block gives both hands to the lighter one.",
        ],
        wrong_answers=[*(tally.wrong_answers() if tally else ()), *_wrong_results(result)],
        fault=fault,
        next_step="Is anyone out? Weigh what each hand still holds, and decide whose pips count.",
        tally=tally,
    )


def score(
    line: Begun, a: AnyTiles = "", b: AnyTiles = "", last: Annotated[str, holding(0, 1)] = ""
) -> Question:
    """Who scores what at the end of a deal. `last` is the tile that played out."""
    laid, hands = Line.of(line), (tiles(a), tiles(b))
    tiles(laid.tiles + hands[0] + hands[1])
    if not any(hands):
        raise DominoError("Give the tiles that are left, as a or b or both.")
    if last and (all(hands) or one_tile(last) not in laid.tiles):
        raise BadKey("last", "It must be the tile in the line that emptied one hand.")
    if all(hands) and any(map(laid.moves, hands)):
        raise DominoError("This deal is not over: someone can still play.")
    result = Result.of(hands)
    scene: list[Prop] = [laid, *both_hands(hands)]
    told = "The deal is over."
    if last and result.winner is not None:
        told = f"{NAMES[result.winner]} has just laid {one_tile(last)}, and the deal is over."
    rows = [row for row in (*both_hands(hands), TileRow("The last tile", tiles(last))) if row.tiles]
    return _who_scores(f"{told} Who scores, and how many?", scene, result, tiles(last), rows)


def line_score(a: Hand, b: Hand, moves: Moves) -> Question:
    """Who scores what after a written line of play."""
    start = Deal.start(a, b)
    end = start.replay(moves)
    if not end.result:
        raise DominoError(f"The deal is not over after {moves}.")
    prompt = f"A poses, and the deal runs {', '.join(map(str, end.log))}. Who scores, and how many?"
    rows = both_hands(start.hands)
    question = _who_scores(prompt, rows, end.result, tiles(end.log[-1].tile or ()), rows)
    cross_off = "Cross each played tile off its owner's hand."
    return replace(question, hints=[cross_off, *question.hints])


def pips_left(a: Hand, b: Hand, moves: Moves) -> Question:
    """How many pips each hand has after a written line of play."""
    start = Deal.start(a, b)
    end = start.replay(moves)
    after = tuple(hand.pips for hand in end.hands)
    why = "Those are the hands as dealt. Played tiles no longer count."
    dealt = weighed(start.hands[0] + start.hands[1])
    tally = AddedTally(
        rows=both_hands(start.hands),
        wanted=Tiles(end.hands[0] + end.hands[1]),
        rule="Count every tile that is still held, and none that has been played.",
        miscounts=[WrongAnswer("played-tiles-counted", dealt, why, end.line.tiles)],
    )

    def fault(given: tuple[int, ...]) -> Verdict:
        wrong = [seat for seat in (0, 1) if given[seat] != after[seat]]
        gone = [tile for seat in wrong for tile in start.hands[seat].without(*end.hands[seat])]
        whose = listed(f"{NAMES[seat]}'s" for seat in wrong)
        return Verdict(False, f"Count {whose} again. The marked tiles have been played.", lit=gone)

    return Question(
        prompt="These are the hands as dealt. A poses, and play runs "
        f"{', '.join(map(str, end.log))}. How many pips does each player still hold?",
        scene=tally.rows,
        form=Numbers(NAMES),
        answers=[after],
        working="\n".join(
            f"{n} still holds {listed(h) or 'nothing'}: {addition(h)}."
            for n, h in zip(NAMES, end.hands, strict=True)
        ),
        hints=[
            "The players take turns, and a go takes a turn too.",
            "Cover up each tile that was played, and add what is left.",
        ],
        wrong_answers=list(tally.wrong_answers()),
        fault=fault,
        next_step="Cover them up, and add the rest one tile at a time.",
        tally=tally,
    )


def drawn_tiles(a: str, b: str) -> tuple[tuple[Tile, Tile], list[TileRow]]:
    """The tiles that A and B draw to see who starts, and a row for each."""
    first, second = tiles((one_tile(a), one_tile(b)))
    return (first, second), [TileRow("A draws", tiles(first)), TileRow("B draws", tiles(second))]


def first_pose(a: OneTile, b: OneTile) -> Question:
    """Who poses first, given the tiles drawn."""
    drawn, rows = drawn_tiles(a, b)
    winner = block.first_to_pose(drawn)
    half_a, half_b = map(max, drawn)
    by_half = NAMES[half_b > half_a]
    why = f"{by_half} has the largest half, but the draw goes by the whole tile."
    return Question(
        prompt="A and B each draw a tile for the first pose. Who poses?",
        scene=rows,
        form=Options(DRAW_OPTIONS),
        answers=[DRAW_OPTIONS[2 if winner is None else winner]],
        working=f"The totals are {drawn[0].pips} and {drawn[1].pips}. "
        "The higher poses; equal totals draw again.",
        hints=["Compare the totals of the two tiles."],
        wrong_answers=[WrongAnswer("half-for-total", by_half, why)] if half_a != half_b else [],
        next_step="Add up each tile. Are the totals equal? If not, which is the higher?",
    )


def next_pose(first: Player, winners: Annotated[Sequence[Player], NOT_EMPTY]) -> Question:
    """Who poses next, given who posed first and who won each deal."""
    right = NAMES[(NAMES.index(first) + len(winners)) % 2]
    told = listed(f"{name} won deal {number}" for number, name in enumerate(winners, 1))
    return Question(
        prompt=f"{first} posed in deal 1. Then {told}. Who poses in deal {len(winners) + 1}?",
        form=Options(NAMES),
        answers=[right],
        working=f"The pose alternates whoever wins, so {first} has the odd-numbered deals.",
        hints=["Does winning a deal change whose pose it is?"],
        wrong_answers=[
            WrongAnswer("winner-poses", winners[-1], "Winning a deal does not earn the next pose.")
        ],
        next_step="Write down who poses in each deal, starting from the first.",
    )


def still_needed(
    deals: Annotated[Sequence[Annotated[str, WhoScores().read]], NOT_EMPTY], target: Positive = 100
) -> Question:
    """How many points each player still needs. Each deal is written as "A 68" or "nobody"."""
    results = [WhoScores().read(deal) for deal in deals]
    totals = [sum(n for winner, n in results if winner == seat) for seat in (0, 1)]
    rows = [(i, "nobody" if s is None else NAMES[s], n) for i, (s, n) in enumerate(results, 1)]
    so_far = Verdict(False, "That is what they have. How many more do they need?")
    return Question(
        prompt=f"The game is to {target}. How many more points does each player need?",
        scene=[table(("Deal", "Won by", "Points"), rows)],
        form=Numbers(NAMES),
        answers=[tuple(max(target - total, 0) for total in totals)],
        working=f"A has {totals[0]} and B has {totals[1]}. Take each from {target}.",
        hints=["Add up each player's deals separately. Losing a deal takes nothing away."],
        fault=lambda given: so_far if list(given) == totals else None,
    )
