"""Questions about scoring the English game."""

from collections.abc import Sequence
from dataclasses import replace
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
from ..working import AddedTally, ScoreTally
from .the_set import BOTH_HALVES, NOT_TILES, addition

__all__ = ["first_pose", "line_score", "next_pose", "pips_left", "score", "still_needed"]


def both_hands(hands: block.Hands) -> list[TileRow]:
    """A row for A and a row for B."""
    return [TileRow(f"{name}'s tiles", hand) for name, hand in zip(NAMES, hands, strict=True)]


def _score_slips(result: Result, last: Tiles) -> list[WrongAnswer]:
    if result.winner is None:
        level = "Add up each hand again. A block goes to the lighter hand, if there is one."
        each = result.hands[0].pips
        return [
            WrongAnswer("tie-scored", (seat, n), level) for seat in (0, 1) for n in (each, 2 * each)
        ]
    winner, loser = result.winner, 1 - result.winner
    own, theirs = result.hands[winner], result.hands[loser]
    backwards = f"{NAMES[loser]} is left with more pips. Pips in your hand count against you."
    if result.kind == "out":
        added = (
            "The last tile is on the table, so it does not count. "
            "Playing out scores only the other hand."
        )
        return [
            WrongAnswer("own-pips-on-out", (winner, theirs.pips + last.pips), added, last),
            WrongAnswer("heavier-wins", (loser, theirs.pips), backwards, theirs),
        ]
    mistake, why = "heavier-wins", backwards
    if len(theirs) < len(own):
        mistake, why = (
            "fewer-tiles-wins",
            f"{NAMES[loser]} has fewer tiles but more pips, and a block goes to the hand "
            "with fewer pips.",
        )
    return [
        WrongAnswer(
            "own-pips-left-out",
            (winner, theirs.pips),
            f"That is {NAMES[loser]}'s hand alone. In a block the winner's own pips count as well.",
            own,
        ),
        WrongAnswer(
            "own-pips-only",
            (winner, own.pips),
            f"That is {NAMES[winner]}'s own hand alone. A block scores both hands.",
            theirs,
        ),
        WrongAnswer(
            "difference",
            (winner, theirs.pips - own.pips),
            "That is the gap between the hands. The gap decides who wins, but not how many.",
        ),
        *(
            WrongAnswer(mistake, (loser, n), why, theirs)
            for n in (result.points, own.pips, theirs.pips)
        ),
    ]


def _misweighed(result: Result) -> list[WrongAnswer]:
    """The slips that are about pips, and not about the rules of scoring."""
    if result.winner is None:
        return []
    scored = _scored(result)
    doubles = [tile for tile in scored if tile.is_double]
    once = result.points - sum(tile[0] for tile in doubles)
    return [
        WrongAnswer("double-once", (result.winner, once), BOTH_HALVES, doubles),
        WrongAnswer("tiles-for-pips", (result.winner, len(scored)), NOT_TILES),
    ]


def _scored(result: Result) -> Tiles:
    return Tiles(result.hands[0] + result.hands[1])


def _tally(result: Result, rows: Sequence[TileRow], last: Tiles) -> ScoreTally | None:
    """How to ask whose pips were added."""
    if result.winner is None:
        return None
    scored = _scored(result)
    causes: dict[str, Sequence[Tile]]
    if result.kind == "out":
        rule = "Playing out scores the tiles that the other player still holds, and no others."
        causes = {"own-pips-on-out": scored + last}
    else:
        rule = "A block scores the tiles that are left in both hands, and no others."
        own, theirs = result.hands[result.winner], result.hands[1 - result.winner]
        causes = {"own-pips-left-out": theirs, "own-pips-only": own}
    return ScoreTally(result.winner, rows, scored, rule, causes)


def _who_scores(
    prompt: str, scene: Sequence[Prop], result: Result, last: Tiles, rows: Sequence[TileRow]
) -> Question:
    def fault(given: tuple[int | None, int]) -> Verdict:
        if given[0] == result.winner:
            return Verdict(False, "You have the right player, but not the right number.")
        return Verdict(False, "Look again at who has won.")

    weighed = (f"{n} holds {addition(h)}." for n, h in zip(NAMES, result.hands, strict=True) if h)
    return Question(
        prompt=prompt,
        scene=scene,
        form=WhoScores(),
        answers=[(result.winner, result.points)],
        working=f"{' '.join(weighed)} {result}",
        hints=[
            "First decide how the deal ended: has someone played out, or is it blocked?",
            "Playing out scores the other hand. A block gives both hands to the lighter one.",
        ],
        wrong_answers=_score_slips(result, last) + _misweighed(result),
        fault=fault,
        next_step="Is anyone out? Weigh what each hand still holds, and decide whose pips count.",
        tally=_tally(result, rows, last),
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
    return replace(
        question, hints=["Cross each played tile off its owner's hand.", *question.hints]
    )


def pips_left(a: Hand, b: Hand, moves: Moves) -> Question:
    """How many pips each hand has after a written line of play."""
    start = Deal.start(a, b)
    end = start.replay(moves)
    before, after = (tuple(hand.pips for hand in deal.hands) for deal in (start, end))

    def fault(given: tuple[int, ...]) -> Verdict:
        wrong = [seat for seat in (0, 1) if given[seat] != after[seat]]
        gone = [tile for seat in wrong for tile in start.hands[seat].without(*end.hands[seat])]
        whose = listed(f"{NAMES[seat]}'s" for seat in wrong)
        return Verdict(False, f"Count {whose} again. The marked tiles have been played.", lit=gone)

    return Question(
        prompt="These are the hands as dealt. A poses, and play runs "
        f"{', '.join(map(str, end.log))}. How many pips does each player still hold?",
        scene=both_hands(start.hands),
        form=Numbers(NAMES),
        answers=[after],
        working=" ".join(
            f"{n} still holds {listed(h) or 'nothing'}: {addition(h)}."
            for n, h in zip(NAMES, end.hands, strict=True)
        ),
        hints=[
            "The players take turns, and a go takes a turn too.",
            "Cover up each tile that was played, and add what is left.",
        ],
        wrong_answers=[
            WrongAnswer(
                "played-tiles-counted",
                before,
                "Those are the hands as dealt. Played tiles no longer count.",
                end.line.tiles,
            )
        ],
        fault=fault,
        next_step="Cover them up, and add the rest one tile at a time.",
        tally=AddedTally(
            rows=both_hands(start.hands),
            boxes=end.hands,
            rule="Count every tile that is still held, and none that has been played.",
            causes={"played-tiles-counted": start.hands[0] + start.hands[1]},
        ),
    )


def first_pose(a: OneTile, b: OneTile) -> Question:
    """Who poses first, given the tiles drawn."""
    drawn = one_tile(a), one_tile(b)
    tiles(drawn)
    winner = block.first_to_pose(drawn)
    options = (*NAMES, "They draw again")
    by_half = NAMES[drawn[1][0] > drawn[0][0]]
    why = f"{by_half} has the largest half, but the draw goes by the whole tile."
    return Question(
        prompt="A and B each draw a tile for the first pose. Who poses?",
        scene=[
            TileRow(f"{name} draws", tiles(tile)) for name, tile in zip(NAMES, drawn, strict=True)
        ],
        form=Options(options),
        answers=[options[2 if winner is None else winner]],
        working=f"The totals are {drawn[0].pips} and {drawn[1].pips}. "
        "The higher poses; equal totals draw again.",
        hints=["Compare the totals of the two tiles."],
        wrong_answers=[WrongAnswer("half-for-total", by_half, why)]
        if drawn[0][0] != drawn[1][0]
        else [],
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
    return Question(
        prompt=f"The game is to {target}. How many more points does each player need?",
        scene=[table(("Deal", "Won by", "Points"), rows)],
        form=Numbers(NAMES),
        answers=[tuple(max(target - total, 0) for total in totals)],
        working=f"A has {totals[0]} and B has {totals[1]}. Take each from {target}.",
        hints=["Add up each player's deals separately. Losing a deal takes nothing away."],
        fault=lambda given: (
            Verdict(False, "That is what they have. How many more do they need?")
            if list(given) == totals
            else None
        ),
    )
