"""Measure each rule of thumb, for the lessons: `python tools/measure_rules.py`.

The player that follows the taught rules meets a copy that differs in one, on the same deals from
both seats. The copy lacks a rule that is taught, or has one that is not.
"""

import json
import random
from functools import partial
from pathlib import Path

from domino_lessons import block, cribbage
from domino_lessons.analysis import thumb
from domino_lessons.analysis.contest import interval

FILE = Path(thumb.__file__).with_name("worth.json")


def ending(seed):
    """A game with one player on 51 to 60 and the other on 40 to 60. Either may be the dealer."""
    dice = random.Random(seed)
    scores = 51 + int(dice.random() * 10), 40 + int(dice.random() * 21)
    return cribbage.Game.start(seed, scores=scores)


# The unit, how to deal, how many deals, and the rules measured on them.
TRIALS = [
    ("points a deal", block.Deal.random, 12000, ("pose", "answers", "weight", "shut", "last tile")),
    ("points a round", cribbage.Round.random, 3000, ("rating", "take", "outs", "trap", "peggers")),
    ("more wins in 100 endings", ending, 18000, ("sure hand", "safe", "peg out")),
]


def played_out(state, players):
    """Seat 0's result, and each choice on the way as (state, view, move)."""
    choices = []
    whole = isinstance(state, cribbage.Game)
    while not state.over:
        seat = state.to_move
        if seat is None:
            state = state.advance()
        else:
            view = state.view(seat)
            move = players[seat](view)
            if len(view.moves) > 1:
                choices.append((state, view, move))
            state = state.move(move)
    return (100 * (state.winner == 0) if whole else state.points[0] - state.points[1]), choices


def gains(start, names):
    """What each rule gains on one deal. Only from where the copy differs is it played again."""
    usual, choices = played_out(start, [thumb.choose] * 2)
    for name in names:
        copy = partial(thumb.choose, rules=thumb.TAUGHT ^ {name})
        results = []
        for seat, players in enumerate([(copy, thumb.choose), (thumb.choose, copy)]):
            forks = (at for at, view, move in choices if view.seat == seat and copy(view) != move)
            fork = next(forks, None)
            results.append(played_out(fork, players)[0] if fork else usual)
        copy_gains = (results[0] - results[1]) / 2
        yield -copy_gains if name in thumb.TAUGHT else copy_gains


def main():
    found = {}
    for unit, deal, number, names in TRIALS:
        by_deal = [list(gains(deal(f"rules/{seed}"), names)) for seed in range(number)]
        for name, results in zip(names, zip(*by_deal, strict=True), strict=True):
            mean, low, high = (round(each, 3) for each in interval(results, shares=False))
            found[name] = {"unit": unit, "mean": mean, "low": low, "high": high, "played": number}
            print(thumb.Worth(name, **found[name]), flush=True)
    FILE.write_text(json.dumps({"version": 1, "rules": found}, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
