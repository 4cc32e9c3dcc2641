"""Questions about scoring the English game."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Annotated

from ..._support.words import listed
from ...block import NAMES, Deal, Hands, Result, first_to_pose
from ...drawing import table
from ...errors import DominoError
from ...tile import Tile, Tiles, tiles
from ..forms import Numbers, Options, WhoScores
from ..keys import BadKey, Begun, Hand, Moves, Player, Positive, Repeated, sized
from ..question import Prop, Question, TileRow, Verdict, WrongAnswer
from ..working.pips import AddedTally, misread, weighed
from .shared import addition, draw_to_start


def _both_hands(hands: Hands) -> list[TileRow]:
    return [TileRow(f"{name}'s tiles", hand) for name, hand in zip(NAMES, hands, strict=True)]


def _tally(result: Result, winner: int, rows: Sequence[TileRow], last: Tiles) -> AddedTally:
    """Whose pips are added, rightly and by each mistake."""
    own, theirs = result.hands[winner], result.hands[1 - winner]
    scored = Tiles(result.hands[0] + result.hands[1])
    if result.kind == "out":
        rule = "Playing out scores the tiles that the other player still holds, and no others."
        why = "The last tile is on the table, so it does not count. "
        why += "Playing out scores only the other hand."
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
    return AddedTally(rows, scored, rule, miscounts, winner)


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
    told: str, scene: Sequence[Prop], result: Result, last: Tiles, rows: list[TileRow], *hints: str
) -> Question:
    def fault(given: tuple[int | None, int]) -> Verdict:
        if given[0] == result.winner:
            return Verdict(False, "You have the right player, but not the right number.")
        return Verdict(False, "Look again at who has won.")

    hands = zip(NAMES, result.hands, strict=True)
    holdings = [f"{name} holds {addition(hand)}." for name, hand in hands if hand]
    return Question(
        prompt=f"{told} Who scores, and how many?",
        scene=scene,
        form=WhoScores(),
        answers=[(result.winner, result.points)],
        reason="\n".join([*holdings, str(result)]),
        hints=[
            *hints,
            "First decide how the deal ended: has someone played out, or is it blocked?",
            "Playing out scores the other hand. A block gives both hands to the lighter one.",
        ],
        tally=None if result.winner is None else _tally(result, result.winner, rows, last),
        pitfalls=list(_wrong_results(result)),
        fault=fault,
        next_step="Is anyone out? Weigh what each hand still holds, and decide whose pips count.",
    )


def score(line: Begun, a: Tiles = Tiles(), b: Tiles = Tiles(), last: Repeated = "") -> Question:
    """The hands are as the deal left them, and `last` is the tile that played out."""
    if not (a or b):
        raise DominoError("Give the tiles that are left, as a or b or both.")
    out = tiles(last)
    if out and ((a and b) or len(out) > 1 or out[0] not in line.tiles):
        raise BadKey("last", "It must be the tile in the line that emptied one hand.")
    if a and b and line.moves(a + b):
        raise DominoError("This deal is not over: someone can still play.")
    hands = _both_hands((a, b))
    told = f"{NAMES[bool(a)]} has just laid {out}, and the" if out else "The"
    rows = [row for row in (*hands, TileRow("The last tile", out)) if row.tiles]
    return _who_scores(f"{told} deal is over.", [line, *hands], Result.of((a, b)), out, rows)


def line_score(a: Hand, b: Hand, moves: Moves) -> Question:
    end = Deal.start(a, b).replay(moves)
    if not end.result:
        raise DominoError(f"The deal is not over after {moves}.")
    told = f"A poses, and the deal runs {', '.join(map(str, end.log))}."
    rows, last = _both_hands((a, b)), tiles(end.log[-1].tile or ())
    hint = "Cross each played tile off its owner's hand."
    return _who_scores(told, rows, end.result, last, rows, hint)


def pips_left(a: Hand, b: Hand, moves: Moves) -> Question:
    end = Deal.start(a, b).replay(moves)
    rows, after = _both_hands((a, b)), tuple(hand.pips for hand in end.hands)
    rule = "Count every tile that is still held, and none that has been played."
    why = "Those are the hands as dealt. Played tiles no longer count."
    as_dealt = WrongAnswer("played-tiles-counted", weighed(a + b), why, end.line.tiles)

    def fault(given: tuple[int, ...]) -> Verdict:
        wrong = [seat for seat in (0, 1) if given[seat] != after[seat]]
        gone = [tile for seat in wrong for tile in rows[seat].tiles.without(*end.hands[seat])]
        whose = listed(f"{NAMES[seat]}'s" for seat in wrong)
        return Verdict(False, f"Count {whose} again. The marked tiles have been played.", lit=gone)

    return Question(
        prompt="These are the hands as dealt. A poses, and play runs "
        f"{', '.join(map(str, end.log))}. How many pips does each player still hold?",
        scene=rows,
        form=Numbers(*NAMES),
        answers=[after],
        reason="\n".join(
            f"{name} still holds {listed(hand) or 'nothing'}: {addition(hand)}."
            for name, hand in zip(NAMES, end.hands, strict=True)
        ),
        hints=[
            "The players take turns, and a go takes a turn too.",
            "Cover up each tile that was played, and add what is left.",
        ],
        tally=AddedTally(rows, Tiles(end.hands[0] + end.hands[1]), rule, [as_dealt]),
        fault=fault,
        next_step="Cover them up, and add the rest one tile at a time.",
    )


def first_pose(a: Tile, b: Tile) -> Question:
    by_half = NAMES[max(b) > max(a)]
    why = f"{by_half} has the largest half, but the draw goes by the whole tile."
    return draw_to_start(
        a,
        b,
        first_to_pose((a, b)),
        "The higher poses",
        prompt="A and B each draw a tile for the first pose. Who poses?",
        hints=["Compare the totals of the two tiles."],
        pitfalls=[WrongAnswer("half-for-total", by_half, why)] if max(a) != max(b) else [],
        next_step="Add up each tile. Are the totals equal? If not, which is the higher?",
    )


def next_pose(first: Player, winners: Annotated[Sequence[Player], sized(1)]) -> Question:
    told = listed(f"{name} won deal {number}" for number, name in enumerate(winners, 1))
    why = "Winning a deal does not earn the next pose."
    return Question(
        prompt=f"{first} posed in deal 1. Then {told}. Who poses in deal {len(winners) + 1}?",
        form=Options(*NAMES),
        answers=[NAMES[(NAMES.index(first) + len(winners)) % 2]],
        reason=f"The pose alternates whoever wins, so {first} has the odd-numbered deals.",
        hints=["Does winning a deal change whose pose it is?"],
        pitfalls=[WrongAnswer("winner-poses", winners[-1], why)],
        next_step="Write down who poses in each deal, starting from the first.",
    )


def still_needed(
    deals: Annotated[Sequence[Annotated[str, WhoScores().read]], sized(1)], target: Positive = 100
) -> Question:
    """Each deal is written as "A 68" or "nobody"."""
    results = [WhoScores().read(deal) for deal in deals]
    totals = [sum(n for winner, n in results if winner == seat) for seat in (0, 1)]
    rows = [(i, "nobody" if s is None else NAMES[s], n) for i, (s, n) in enumerate(results, 1)]
    so_far = Verdict(False, "That is what they have. How many more do they need?")
    return Question(
        prompt=f"The game is to {target}. How many more points does each player need?",
        scene=[table(("Deal", "Won by", "Points"), rows)],
        form=Numbers(*NAMES),
        answers=[tuple(max(target - total, 0) for total in totals)],
        reason=f"A has {totals[0]} and B has {totals[1]}. Take each from {target}.",
        hints=["Add up each player's deals separately. Losing a deal takes nothing away."],
        fault=lambda given: so_far if list(given) == totals else None,
    )
