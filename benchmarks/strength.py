"""The computer players against one another, on the same deals from both seats."""

from concurrent.futures import ProcessPoolExecutor

from _measure import report

from domino_lessons import analysis
from domino_lessons.analysis.players import at_random, expert, greedy, heaviest_first, long_suit

# The game, two players, how many deals, whether whole games, and the figure to beat.
MATCHES = [
    ("english", expert, heaviest_first, 200, False, 3),
    ("english", expert, long_suit, 200, False, 0),
    ("english", long_suit, at_random, 1000, False, 0),
    ("cribbage", expert, greedy, 100, True, 0.5),
    ("cribbage", greedy, at_random, 100, True, 0.5),
]


def play(number: int) -> analysis.Match:
    game, a, b, deals, whole_games, _ = MATCHES[number]
    return analysis.tournament([a, b], game, deals, 0, False, whole_games=whole_games).matches[0]


def run() -> None:
    # Nothing is timed here, so matches may share the machine.
    with ProcessPoolExecutor(2) as pool:
        results = pool.map(play, range(len(MATCHES)))
        for (game, *_, whole_games, bar), match in zip(MATCHES, results, strict=True):
            who, _, figure = str(match).partition(": ")
            target = f"interval above {bar:.0%}" if whole_games else f"interval above {bar:+}"
            report(f"{game}, {who}", figure, target, match.low > bar)
