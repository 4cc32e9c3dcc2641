"""Questions about who starts, and keeping the score, in either game."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Annotated, Any

from ..._support.words import listed
from ...block import NAMES, Deal, Hands, Result, first_to_pose
from ...cribbage.game import Game, first_to_deal
from ...drawing import pegboard, table
from ...errors import DominoError
from ...tile import Tile, Tiles, tiles
from ..forms import Number, Numbers, Options, WhoScores
from ..keys import BadKey, Begun, Hand, Moves, Player, Positive, Repeated, between, one_of, sized
from ..question import Prop, Question, TileRow, Verdict, WrongAnswer
from ..working.pips import PipTally, misread, weighed
from .shared import addition

Points = Annotated[int, between(0, 1000)]
_ROLES = ("The non-dealer", "The dealer")


def _both_hands(hands: Hands) -> list[TileRow]:
    return [TileRow(f"{name}'s tiles", hand) for name, hand in zip(NAMES, hands, strict=True)]


def _tally(result: Result, winner: int, rows: Sequence[TileRow], last: Tiles) -> PipTally:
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
    return PipTally(rows, scored, miscounts, rule, winner)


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
            "First decide whether someone is out or the deal is blocked, and so whose pips count.",
            "Playing out scores the other hand. A block gives both hands to the lighter one.",
        ],
        tally=None if result.winner is None else _tally(result, result.winner, rows, last),
        pitfalls=list(_wrong_results(result)),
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
            "Cover up each tile that was played, and add what is left.",
            "The players take turns, and a go takes a turn too.",
        ],
        tally=PipTally(rows, Tiles(end.hands[0] + end.hands[1]), [as_dealt], rule),
        fault=fault,
    )


def _draw_to_start(a: Tile, b: Tile, starter: int | None, rule: str, **fields: Any) -> Question:
    """A question on which seat starts, when A and B have each drawn a tile."""
    form = Options(*NAMES, "They draw again")
    return Question(
        scene=[TileRow("A draws", tiles(a)), TileRow("B draws", tiles(b))],
        form=form,
        answers=[form.options[2 if starter is None else starter]],
        reason=f"The totals are {a.pips} and {b.pips}. {rule}; equal totals draw again.",
        **fields,
    )


def first_pose(a: Tile, b: Tile) -> Question:
    by_half = NAMES[max(b) > max(a)]
    why = f"{by_half} has the largest half, but the draw goes by the whole tile."
    return _draw_to_start(
        a,
        b,
        first_to_pose((a, b)),
        "The higher poses",
        prompt="A and B each draw a tile for the first pose. Who poses?",
        hints=["Add up each tile. Are the totals equal? If not, which is the higher?"],
        pitfalls=[WrongAnswer("half-for-total", by_half, why)] if max(a) != max(b) else [],
    )


def next_pose(first: Player, winners: Annotated[Sequence[Player], sized(1)]) -> Question:
    told = listed(f"{name} won deal {number}" for number, name in enumerate(winners, 1))
    why = "Winning a deal does not earn the next pose."
    return Question(
        prompt=f"{first} posed in deal 1. Then {told}. Who poses in deal {len(winners) + 1}?",
        form=Options(*NAMES),
        answers=[NAMES[(NAMES.index(first) + len(winners)) % 2]],
        reason=f"The pose alternates whoever wins, so {first} has the odd-numbered deals.",
        hints=["Write down who poses in each deal. Does winning change whose pose it is?"],
        pitfalls=[WrongAnswer("winner-poses", winners[-1], why)],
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


def tile_count(where: Annotated[str, one_of("crib", "show", "unused")]) -> Question:
    if where == "crib":
        prompt = "Both players have discarded. How many tiles are in the crib?"
        right, forgot, reason = 4, 4, "Two from each player make four."
    elif where == "show":
        prompt = "How many tiles do you count when you show your hand?"
        right, forgot, reason = 5, 4, "The four that you kept, and the starter."
    else:
        prompt = "How many of the 28 tiles take no part in a round?"
        right, forgot, reason = 15, 16, "Six each and a starter use 13, which leaves 15."
    starter = "One more tile is turned up after the discard."
    return Question(
        prompt=prompt,
        form=Number("Tiles"),
        answers=[right],
        reason=reason,
        hints=["Each player is dealt six tiles and discards two. Then one more is turned up."],
        pitfalls=[
            WrongAnswer("starter-forgotten", forgot, starter),
            WrongAnswer("", 2, "That is what one player discards."),
        ],
    )


def move_peg(
    back: Annotated[int, between(0, 60)], front: Annotated[int, between(1, 60)], points: Positive
) -> Question:
    if back >= front:
        raise BadKey("back", f"The back peg must be behind the front one, at {front}.")
    if front + points > 61:
        raise BadKey("points", f"{front} + {points} is past the end of the board, at 61.")
    from_back = "You moved the right peg, but count its holes from the front peg."
    one_short = "That is one short. Count “one” at the hole after the front peg."
    front_moved = Verdict(False, "That is the right score, but only the back peg moves.")
    return Question(
        prompt=f"You have the round pegs, at holes {back} and {front}, and you score {points}. "
        "At which two holes do your pegs stand then?",
        scene=[pegboard((back, front), (0, 0))],
        form=Numbers("One peg", "The other", ordered=False),
        answers=[(front, front + points)],
        reason=f"The back peg leapfrogs to {points} holes past the front one: "
        f"{front} + {points} = {front + points}. The peg at {front} stays.",
        hints=["The front peg shows your score. Leave it, and count the holes on from there."],
        pitfalls=[
            WrongAnswer("from-back-peg", (front, back + points), from_back),
            WrongAnswer("own-hole-counted", (front, front + points - 1), one_short),
        ],
        fault=lambda given: front_moved if front + points in given else None,
    )


def first_deal(a: Tile, b: Tile) -> Question:
    why = "The higher total poses in the English game, but this is cribbage."
    higher = WrongAnswer("higher-deals", NAMES[b.pips > a.pips], why)
    return _draw_to_start(
        a,
        b,
        first_to_deal((a, b)),
        "The lower deals",
        prompt="A and B each draw a tile to start a game of cribbage. Who deals?",
        hints=["Compare the totals. Cribbage does not go the same way as the English game."],
        pitfalls=[higher] if a.pips != b.pips else [],
    )


def next_game(first: Player, winner: Player) -> Question:
    dealer = Game.start(0, dealer=NAMES.index(first)).next_game(0).round.dealer
    return Question(
        prompt=f"{first} dealt first in a game, and {winner} won it. They play again. "
        "Who deals first?",
        form=Options(*NAMES, "They draw for it"),
        answers=[NAMES[dealer]],
        reason=f"The first deal alternates between games, and {first} has had it.",
        hints=["Only the very first deal is drawn for, and winning makes no difference."],
    )


def race(
    scores: Annotated[Sequence[Points], sized(2, 2)],
    shows: Annotated[Sequence[Points], sized(3, 3)],
    target: Positive = 61,
) -> Question:
    """`scores` has the non-dealer first, and `shows` is in counting order."""
    options = (*_ROLES, "Neither yet")
    if max(scores) >= target:
        raise BadKey("scores", f"Someone has {target} already, so there would be no show.")
    totals, winner, told = list(scores), None, []
    counts = ("The non-dealer's hand", "The dealer's hand", "The crib")
    for seat, points, name in zip((0, 1, 1), shows, counts, strict=True):
        if winner is None:
            totals[seat] += points
            told.append(f"{name} makes {totals[seat]}.")
            winner = seat if totals[seat] >= target else None
    ending = f"The game stops there, at {target} or more."
    told.append(f"Nobody has {target}." if winner is None else ending)
    too_late = "The dealer would get there too, if the dealer's turn to count ever came."
    counted_on = [WrongAnswer("counted-past-61", _ROLES[1], too_late)]
    short = f"The non-dealer stops on {scores[0] + shows[0]}. Now count for the dealer."
    return Question(
        prompt=f"After the play, the non-dealer has {scores[0]} and the dealer {scores[1]}. The "
        f"non-dealer's hand is worth {shows[0]}, the dealer's {shows[1]} and the crib "
        f"{shows[2]}. Who wins?",
        form=Options(*options),
        answers=[options[2 if winner is None else winner]],
        reason="\n".join(told),
        hints=[f"Who counts first? Add one show at a time, and stop when someone has {target}."],
        pitfalls=counted_on if scores[1] + sum(shows[1:]) >= target else [],
        fault=lambda given: Verdict(False, short) if given == _ROLES[0] else None,
    )
