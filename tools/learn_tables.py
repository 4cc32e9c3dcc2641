"""Make the tables behind `analysis.chances`, by self-play: `python tools/learn_tables.py`.

It starts from players who choose at random. Each generation then does three things.

1. Master, with the tables so far, chooses its discard from every hand of six totals.
2. Master plays whole rounds against itself, and `habits` are fitted to the tiles that it chose.
3. A quick copy of it, with those discards and habits, plays far more rounds, which are counted.
"""

import argparse
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

import numpy as np

from domino_lessons import DOUBLE_SIX, cribbage
from domino_lessons.analysis.crib import MOST_NEEDED, totals
from domino_lessons.analysis.winning import hands
from domino_lessons.analysis.winning.hands import HANDS, NUMBER, TOTALS, Numbers, Shares
from domino_lessons.analysis.winning.plays import FEATURES, Plays, shares_of_row
from domino_lessons.analysis.winning.search import discard_chances, tile_chances
from domino_lessons.analysis.winning.tables import FILE, MOST_PEGS, Tables
from domino_lessons.cribbage.scoring import show_points

GENERATIONS = ((60, 200_000), (300, 400_000), (1000, 2_000_000))
"""The rounds that master plays in each generation, and those that its copy plays."""
BATCH = 20_000
STRAYS = 0.08
"""The share of the copy's discards made at random, so that every hand gets played."""
FOR_WINS = 100_000
"""The rounds from which the table of wins is worked out."""
FAR = (61, 61)
"""Habits are learnt at the start of a game, where the score hardly bends the play."""
SURE = 1000
"""How much likelier a tile is for winning the game."""
SIXES = [hand for hand in hands.every_hand(6) if len(hand) == 6]
TWO_PLACES = np.array([*combinations(range(6), 2)])
FOUR_PLACES = np.array([*combinations(range(6), 4)][::-1])


@dataclass(frozen=True)
class Rounds:
    """Many rounds. Every array has a row for each round, and then one entry for each role."""

    kept: Numbers
    thrown: Numbers
    strayed: Numbers
    scores: Numbers
    """The points so far, after each of the eight tiles and the three shows."""


def show_table() -> Numbers:
    shows = np.zeros((len(HANDS), TOTALS), np.intp)
    for hand in hands.FOURS:
        for starter in np.flatnonzero(hands.HELD[hand] < hands.IN_SET).tolist():
            shows[hand, starter] = show_points(tuple(sorted((*HANDS[hand], starter))))
    return shows


def best_discards(tables: Tables) -> Numbers:
    """By role and hand of six: master's discard, as a place among the fifteen."""
    best = np.zeros((2, len(SIXES)), np.intp)
    for role in (0, 1):
        for number, six in enumerate(SIXES):
            found = discard_chances(six, role, FAR, tables)
            best[role, number] = np.argmax([round(found[two], 9) for two in combinations(six, 2)])
    return best


def masters_play(seed: str, tables: Tables) -> list[int]:
    """One round of master against itself: the two hands kept, and the eight totals laid."""
    now = cribbage.Round.random(seed, dealer=1)
    for role in (0, 1):
        view = now.view(role)
        by_totals = discard_chances(totals(view.hand), role, FAR, tables)
        now = now.move(max(view.moves, key=lambda two: round(by_totals[totals(two)], 9)))
    while now.phase == "play":
        view = now.view(now.turn)
        found = tile_chances(view, tables) if len(view.moves) > 1 else {view.moves[0]: 1}
        now = now.move(max(found, key=lambda tile: round(found[tile], 9)))
    laid = [turn.tile.pips for turn in now.pegging.log if turn.tile]
    return [*(NUMBER[totals(hand)] for hand in now.kept), *laid]


def fitted_habits(played: Numbers) -> Shares:
    """Scale each feature until it is chosen as often as master chose it."""
    plays = Plays.start(played[:, 0], played[:, 1], FAR)
    rows, features, chosen = [], [], []
    for step, laid in enumerate(played.T[2:]):
        moves = plays.moves()
        rows.append(moves.rows + step * len(played))
        features.append(plays.features(moves))
        chosen.append(moves.totals == laid[moves.rows])
        plays = plays.after(moves.only(np.flatnonzero(chosen[-1])))
    rows, features, chosen = (np.concatenate(each, axis=-1) for each in (rows, features, chosen))
    habits = np.ones(FEATURES)
    for _ in range(200):
        for kind in features:
            expected = shares_of_row(habits[features].prod(axis=0), rows)
            # One imagined choice at even odds keeps a rare feature from running to 0 or infinity.
            seen = np.bincount(kind, chosen, FEATURES) + 1
            due = np.bincount(kind, expected, FEATURES) + 2 * habits / (1 + habits)
            used = np.unique(kind)
            habits[used] *= seen[used] / due[used]
    habits[-1] = SURE
    return habits


def numbered(tiles: Numbers) -> Numbers:
    """The number of the hand in each row of totals."""
    hand = np.zeros(tiles.shape[:-1], np.intp)
    for place in range(tiles.shape[-1]):
        hand = hands.MORE[hand, tiles[..., place]]
    return hand


def copys_rounds(
    dice: np.random.RandomState, discards: Numbers | None, habits: Shares, shows: Numbers
) -> Rounds:
    """A batch of rounds between two quick copies. With no `discards`, they throw at random."""
    pips = np.array([tile.pips for tile in DOUBLE_SIX])
    mixed = pips[dice.random_sample((BATCH, len(pips))).argsort(axis=1)]
    sixes, starter = np.sort(mixed[:, :12].reshape(BATCH, 2, 6)), mixed[:, 12]
    choice = dice.randint(len(TWO_PLACES), size=(BATCH, 2))
    strayed = np.zeros((BATCH, 2), bool)
    if discards is not None:
        digits = TOTALS ** np.arange(6)[::-1]
        numbers = np.searchsorted(np.array(SIXES) @ digits, sixes @ digits)
        strayed = dice.random_sample((BATCH, 2)) < STRAYS
        choice = np.where(strayed, choice, discards[(0, 1), numbers])
    kept = numbered(np.take_along_axis(sixes, FOUR_PLACES[choice], axis=-1))
    thrown = numbered(np.take_along_axis(sixes, TWO_PLACES[choice], axis=-1))

    scores = np.zeros((BATCH, 2, 11), np.int8)
    plays = Plays.start(kept[:, 0], kept[:, 1], FAR)
    for step in range(8):
        moves = plays.moves()
        # Each row's likelihoods add up to 1, so row n has the stretch from n to n + 1.
        reached = plays.likelihoods(moves, habits).cumsum()
        picks = np.arange(BATCH) + dice.uniform(1e-6, 1 - 1e-6, BATCH)
        plays = plays.after(moves.only(np.searchsorted(reached, picks)))
        scores[:, :, step:] = (FAR - np.transpose(plays.needs))[:, :, None]
    crib = hands.joined(thrown[:, 0], thrown[:, 1])
    for step, (role, shown) in enumerate([(0, kept[:, 0]), (1, kept[:, 1]), (1, crib)], start=8):
        scores[:, role, step:] += shows[shown, starter].astype(np.int8)[:, None]
    return Rounds(kept, thrown, strayed, scores)


def chosen_table(rounds: Rounds) -> Shares:
    ways = hands.ways(np.arange(len(HANDS)), hands.IN_SET)
    # Of all hands of two, or of four, a deal holds fifteen.
    per_deal = 15 * ways / np.bincount(hands.SIZES, ways)[hands.SIZES]
    chosen = np.zeros((2, len(HANDS)))
    for role in (0, 1):
        meant = ~rounds.strayed[:, role]
        both = np.concatenate([rounds.kept[meant, role], rounds.thrown[meant, role]])
        times = np.bincount(both, minlength=len(HANDS))
        chosen[role] = (times + 1) / (meant.sum() * per_deal + 15)
    return np.minimum(chosen, 1)


def pegs_table(rounds: Rounds) -> Shares:
    pegged = np.minimum(rounds.scores[:, :, 7], MOST_PEGS)
    times = np.zeros((2, len(HANDS), 2, MOST_PEGS + 1))
    for role in (0, 1):
        fair = ~rounds.strayed[:, 1 - role]
        for pegger in (0, 1):
            np.add.at(times[role, :, pegger], (rounds.kept[fair, role], pegged[fair, pegger]), 1)
    # A hand that was seldom played leans on twenty plays of the average hand.
    times[:, hands.FOURS] += 20 * times.sum(axis=1, keepdims=True) / len(pegged)
    return times / np.maximum(times.sum(axis=-1, keepdims=True), 1)


def race_and_wins(rounds: Rounds) -> tuple[Shares, Shares]:
    """Try the same rounds at every score, from the end of the game backwards."""
    scores = rounds.scores[~rounds.strayed.any(axis=1)][:FOR_WINS]
    needs = range(MOST_NEEDED + 1)
    # By need and round: the step at which each role gets there, or 11 if it does not.
    when, dealer_when = (
        [(scores[:, role] < need).sum(axis=1, dtype=np.int8) for need in needs] for role in (0, 1)
    )
    race = np.zeros((MOST_PEGS + 1, MOST_PEGS + 1))
    for need, dealer_need in np.ndindex(race.shape):
        both = (when[need] < 8) & (dealer_when[dealer_need] < 8)
        first = both & (when[need] < dealer_when[dealer_need])
        race[need, dealer_need] = (first.sum() + 1) / (both.sum() + 2)

    gains = np.zeros((MOST_NEEDED + 1, MOST_NEEDED + 1))
    np.add.at(gains, (scores[:, 0, -1], scores[:, 1, -1]), 1)
    wins = np.zeros_like(gains)
    for need, dealer_need in sorted(np.ndindex(wins.shape), key=sum):
        if need and dealer_need:
            at_once = np.count_nonzero(when[need] < dealer_when[dealer_need])
            next_round = 1 - wins[dealer_need:0:-1, need:0:-1].T
            later = (gains[:need, :dealer_need] * next_round).sum()
            wins[need, dealer_need] = (at_once + later) / len(scores)
    return race, wins


def counted(
    dice: np.random.RandomState, number: int, discards: Numbers | None, habits: Shares
) -> Tables:
    """The tables from so many of the copy's rounds."""
    shows = show_table()
    batches = [copys_rounds(dice, discards, habits, shows) for _ in range(number // BATCH)]
    rounds = Rounds(*map(np.concatenate, zip(*(vars(b).values() for b in batches), strict=True)))
    pegged = rounds.scores[:, :, 7].mean(axis=0)
    print(f"  the copy pegs {pegged[0]:.2f} as non-dealer and {pegged[1]:.2f} as dealer")
    return Tables(shows, chosen_table(rounds), habits, pegs_table(rounds), *race_and_wins(rounds))


def learn(seed: int, file: Path) -> None:
    dice = np.random.RandomState(seed)  # NumPy promises never to change this generator.
    tables = counted(dice, FOR_WINS, None, np.ones(FEATURES))
    for generation, (masters, copys) in enumerate(GENERATIONS, start=1):
        print(f"Generation {generation} of {len(GENERATIONS)}", flush=True)
        played = [masters_play(f"{seed}/{generation}/{n}", tables) for n in range(masters)]
        habits = fitted_habits(np.array(played, np.intp))
        tables = counted(dice, copys, best_discards(tables), habits)
    tables.save(file)
    print(f"Wrote {file}: {file.stat().st_size:,} bytes")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Make the tables behind analysis.chances.")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=FILE, help="default: the shipped file")
    arguments = parser.parse_args()
    learn(arguments.seed, arguments.out)
