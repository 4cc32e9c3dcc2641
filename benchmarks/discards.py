"""Cribbage advice on 10 random hands, each in a new process."""

from statistics import median

from _measure import cold, report, timed

from domino_lessons import analysis, cribbage


def one_discard(seed: int) -> float:
    return timed(analysis.discards, cribbage.Round.random(seed).dealt[0], True)[0]


def one_lead(seed: int) -> float:
    now = cribbage.Round.random(seed)
    while now.phase == "discard":
        now = now.move(analysis.players.greedy(now.view(now.turn)))
    return timed(analysis.pegging, now.view(now.turn))[0]


def summary(times: list[float]) -> str:
    return f"median {median(times) * 1e3:.0f} ms, slowest {max(times) * 1e3:.0f} ms"


def run() -> None:
    times = [cold(one_discard, seed) for seed in range(10)]
    report("Fifteen discards with the crib", summary(times), "under 50 ms", median(times) < 0.05)
    report("Pegging advice on the first lead", summary([cold(one_lead, n) for n in range(10)]))
