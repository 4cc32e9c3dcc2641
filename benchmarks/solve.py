"""The open value of 200 random deals, against dominoes 6.1.0."""

from statistics import median

import dominoes
from _measure import report, timed

from domino_lessons import analysis, block


def as_peer(deal: block.Deal) -> dominoes.Game:
    """The deal with two of four seats empty, on the peer's faster kind of board."""
    hands = [dominoes.Hand(dominoes.Domino(*t) for t in hand) for hand in (*deal.hands, (), ())]
    poses = tuple((tile, True) for tile in hands[0])
    return dominoes.Game(dominoes.SkinnyBoard(), hands, [], 0, poses, 0, None)


def run() -> None:
    dominoes.game.next_player = lambda seat: 1 - seat
    ours, theirs = [], []
    for seed in range(200):
        deal = block.Deal.random(seed)
        our_time, solution = timed(analysis.solve, deal)
        their_time, (_, value) = timed(dominoes.search.alphabeta, as_peer(deal))
        assert solution.value == value, f"The engines disagree on deal {seed}."
        ours.append(our_time)
        theirs.append(their_time)
    ratio = median(theirs) / median(ours)
    figure = f"{median(ours) * 1e3:.2f} ms against {median(theirs) * 1e3:.1f} ms, {ratio:.0f} times"
    report("Open solve, median", f"{figure} as fast", "10 times", ratio >= 10)
