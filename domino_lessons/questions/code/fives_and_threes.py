"""The Python of lesson 20: the five steps of its project, and then its exercises."""

import random
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ...block import Deal, Line, Move, Result, Rules, View
from ...block.rules import Hands, check_rules
from ...tile import DOUBLE_SIX, Tiles, shuffled, tiles
from .exercise import PAIRS, Exercise, Pair, singly, within

Pairs = tuple[Pair, ...]
"""Cases hold plain tuples. The learner's code is given them as a `Line` or as `Tiles`."""

_SUMS = [total for total in range(23) if total not in (19, 21)]
"""All that the ends can add up to."""


def _showing(line: Pairs) -> int:
    if len(line) == 1:
        return sum(line[0])
    first, last = line[0], line[-1]
    return first[0] * first.count(first[0]) + last[1] * last.count(last[1])


def _points_for(total: int) -> int:
    return sum(total // size for size in (3, 5) if total % size == 0)


class _FivesAndThrees(Rules):
    def points(self, line: Line) -> int:
        return _points_for(_showing(line.laid))

    def score(self, hands: Hands) -> int:
        result = Result.of(hands)
        if result.kind != "out":
            return 0
        return 1 if result.winner == 0 else -1


def _risk(line: Line, unseen: Tiles) -> float:
    points = (_FivesAndThrees().points(line.after(reply)) for reply in line.moves(unseen))
    return sum(points) / len(unseen)


def _view(hand: Pairs, line: Pairs) -> View:
    return View(0, 0, tiles(hand), Line(line), (), len(hand), frozenset(), rules=_FivesAndThrees())


def _best_moves(hand: Pairs, line: Pairs) -> list[Move]:
    view = _view(hand, line)
    lines = {move: view.line.after(move) for move in view.moves}
    merits = {
        move: view.rules.points(left) - _risk(left, view.they_may_hold)
        for move, left in lines.items()
    }
    return [move for move, merit in merits.items() if merit > max(merits.values()) - 1e-6]


def _exact_winner(scores: list[Pair], target: int) -> int | None:
    needed = [target, target]
    for seat, points in scores:
        if points == needed[seat]:
            return seat
        if points < needed[seat]:
            needed[seat] -= points
    return None


def _heaviest_poses(hand: Pairs, line: Pairs) -> list[Move]:
    moves = Line(line).moves(hand)
    most = max(map(sum, hand))
    return [move for move in moves if line or sum(move.tile or ()) == most]


# The cases


def _plain(held: Iterable[Pair]) -> Pairs:
    return tuple((first, second) for first, second in held)


def _moments(deals: int) -> Iterator[Deal]:
    """Every moment of some random deals, with one to seven tiles each in any order."""
    for seed in range(deals):
        mixed, size, dice = shuffled(seed), 1 + seed % 7, random.Random(seed)
        deal = Deal.start(mixed[:size], mixed[-size:], turn=seed % 2)
        yield deal
        while deal.moves:
            deal = deal.play(deal.moves[int(dice.random() * len(deal.moves))])
            yield deal


def _lines() -> list[Pairs]:
    """Every line of one tile or two, and some longer ones."""
    short = [(tile,) for tile in PAIRS]
    two = [((a, b), (b, c)) for a, b in PAIRS for c in range(7) if c != a]
    doubles = [((a, a), (a, b), (b, b)) for a, b in PAIRS if a != b]
    longer = [deal.line.laid for deal in _moments(28) if deal.ends]
    return list(dict.fromkeys([*short, *two, *doubles, *longer]))


def _endings() -> Iterator[tuple[Pairs, tuple[Pairs, Pairs]]]:
    """Finished deals from both seats. A hand of just 0-0 has no pips, but has not played out."""
    rare = [
        (((6, 3),), (), ((0, 0),)),
        (((6, 3),), ((0, 0),), ((2, 1),)),
        (((6, 6), (6, 3)), ((5, 0),), ((4, 1),)),
        (((5, 5), (5, 6), (6, 6)), (), ((1, 0),)),
    ]
    ended = [(deal.line.laid, *map(_plain, deal.hands)) for deal in _moments(140) if deal.over]
    for line, a, b in (*rare, *ended):
        yield line, (a, b)
        yield line, (b, a)


def _turns() -> Iterator[tuple[Pairs, Pairs]]:
    for deal in _moments(56):
        if not deal.over:
            yield _plain(deal.hands[deal.turn]), deal.line.laid


def _lines_and_unseen() -> Iterator[tuple[Pairs, Pairs]]:
    for number, line in enumerate(_lines()[::3]):
        rest = shuffled(number).without(*tiles(line))
        yield line, _plain(rest[: (1, 2, 3, 8, 21)[number % 5]])


def _poses_and_turns() -> Iterator[tuple[Pairs, Pairs]]:
    for tile in DOUBLE_SIX:
        level = [other for other in DOUBLE_SIX if tile.pips - 1 <= other.pips <= tile.pips]
        yield _plain(other for other in shuffled(tile) if other in level), ()
    yield from _turns()


def _races() -> Iterator[tuple[list[Pair], int]]:
    for seed in range(300):
        dice = random.Random(seed)
        target, moves = (61, 60) if seed % 10 == 0 else (1 + seed % 12, seed % 11)
        points = [(0, 1, 1, 2, 2, 3, 4, 6, 8)[int(dice.random() * 9)] for _ in range(moves)]
        yield [(int(dice.random() * 2), each) for each in points], target


# Running the learner's code


def _points_and_score(rules: Callable[[], Rules], line: Pairs, hands: tuple[Pairs, Pairs]) -> Any:
    made = check_rules(rules())
    return made.points(Line(line)), made.score((tiles(hands[0]), tiles(hands[1])))


def _score(rules: Callable[[], Rules], hands: tuple[Pairs, Pairs]) -> Any:
    return check_rules(rules()).score((tiles(hands[0]), tiles(hands[1])))


def _same_whole_numbers(actual: object, expected: object) -> bool:
    """A table refuses 1.0 or True as a score, so they must not pass for 1 here."""
    return repr(actual) == repr(expected)


EXERCISES = (
    Exercise(
        "20-py-showing",
        "The sum of the ends",
        "showing(line)",
        _showing,
        singly(_lines),
        [
            "Deal with a line of one tile first. It shows all its pips, just once.",
            "Otherwise take line.laid[0] and line.laid[-1]. Each gives its outer half, or twice "
            "that if its halves are equal.",
        ],
        run=lambda showing, line: showing(Line(line)),
        shown="showing(block.Line({line}))",
    ),
    Exercise(
        "20-py-points",
        "What a sum scores",
        "points_for(total)",
        _points_for,
        singly(lambda: _SUMS),
        [
            "Three goes into a total exactly when total % 3 is 0, and then total // 3 times.",
            "15 scores for threes and for fives, so the second test must not be an elif.",
        ],
        same=_same_whole_numbers,
    ),
    Exercise(
        "20-py-rules",
        "The rules",
        "FivesAndThrees(line, hands)",
        lambda line, hands: _points_and_score(_FivesAndThrees, line, hands),
        _endings,
        [
            "points needs one line: hand the answer of showing to points_for.",
            "A hand with no tiles counts as false, so “if not hands[0]” asks whether seat 0 has "
            "played out.",
        ],
        same=_same_whole_numbers,
        run=_points_and_score,
        shown="FivesAndThrees(), then points(block.Line({line})) and score({hands})",
    ),
    Exercise(
        "20-py-risk",
        "The risk of a reply",
        "risk(line, unseen)",
        lambda line, unseen: _risk(Line(line), tiles(unseen)),
        _lines_and_unseen,
        [
            "Go through line.moves(unseen). Each reply leaves the line line.after(reply).",
            "Divide by the number of unseen tiles, and not by the number of replies.",
        ],
        same=within(1e-6),
        run=lambda risk, line, unseen: risk(Line(line), tiles(unseen)),
        shown="risk(block.Line({line}), {unseen})",
    ),
    Exercise(
        "20-py-player",
        "A careful player",
        "careful(hand, line)",
        lambda hand, line: _best_moves(hand, line)[0],
        lambda: [turn for turn in _turns() if len(_best_moves(*turn)) == 1],
        [
            "Copy greedy. Only its merit has to change.",
            "The risk is that of the line after your move: risk(line, view.they_may_hold).",
        ],
        run=lambda player, hand, line: player(_view(hand, line)),
        shown="careful(view), with the hand {hand} and the line {line}",
    ),
    Exercise(
        "20-py-exact",
        "Exactly 61",
        "exact_winner(scores, target)",
        _exact_winner,
        _races,
        [
            "Keep a list of the two totals, and add a score only if it fits.",
            "Return as soon as a total is the target. Seat 0 is a winner too, and is not None.",
        ],
    ),
    Exercise(
        "20-py-rounded",
        "To the nearest five",
        "Rounded(hands)",
        lambda hands: (Result.of((tiles(hands[0]), tiles(hands[1]))).value(0) + 2) // 5 * 5,
        singly(lambda: [hands for _, hands in _endings()]),
        [
            "super().score(hands) gives the English score, which is below 0 for a loss.",
            "Divide by 5, use round, and multiply by 5 again.",
        ],
        same=_same_whole_numbers,
        run=_score,
        shown="Rounded().score({hands})",
    ),
    Exercise(
        "20-py-heaviest",
        "The heaviest tile poses",
        "HeaviestPoses(hand, line)",
        _heaviest_poses,
        _poses_and_turns,
        [
            "Start from line.moves(hand). If the line has any tiles, that is the answer.",
            "Find the most pips on any tile, and keep each move whose move.tile.pips is that.",
        ],
        same=lambda actual, expected: set(actual) == set(expected),
        run=lambda rules, hand, line: check_rules(rules()).moves(tiles(hand), Line(line)),
        shown="HeaviestPoses().moves({hand}, block.Line({line}))",
    ),
)
