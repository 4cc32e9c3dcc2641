"""Random deals of the English game, against dominoes 6.1.0."""

import random

import dominoes
from _measure import report, timed

from domino_lessons import block

DEALS, TRIES = 2000, 5


def ours() -> int:
    """Shuffle, deal and play at random. A go is no move, since the peer says go unasked."""
    dice, moves = random.Random(0), 0
    for seed in range(DEALS):
        deal = block.Deal.random(seed)
        while deal.result is None:
            deal = deal.play(dice.choice(deal.moves))
        moves += len(deal.line.laid)
    return moves


def theirs() -> int:
    """The peer's own game, for four players."""
    dice, moves = random.Random(0), 0
    random.seed(0)
    for _ in range(DEALS):
        game = dominoes.Game.new()
        while game.result is None:
            game.make_move(*dice.choice(game.valid_moves))
            moves += 1
    return moves


def rate(play) -> float:
    seconds, moves = timed(play)
    return moves / seconds


def run() -> None:
    dominoes.game.next_player = lambda seat: (seat + 1) % 4  # Another section patches this.
    tries = [(rate(ours), rate(theirs)) for _ in range(TRIES)]
    mine, peer = (max(rates) for rates in zip(*tries, strict=True))
    figure = f"{mine:,.0f} against {peer:,.0f}, {mine / peer:.2f} times"
    report("Tiles laid a second, best of five", figure, "0.6 times", mine / peer >= 0.6)
