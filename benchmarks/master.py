"""The cribbage coach that plays to win: its strength, its honesty and its speed."""

import random
from statistics import fmean, median

from _measure import cold, report, timed

from domino_lessons import analysis, block, cribbage
from domino_lessons.analysis.contest import interval
from domino_lessons.analysis.players import expert, greedy, master

GAMES, ENDINGS, SELF_PLAY = 300, 300, 1200


def winner(game: cribbage.Game, seats) -> int:
    while game.winner is None:
        seat = game.to_move
        game = game.advance() if seat is None else game.move(seats[seat](game.view(seat)))
    return game.winner


def against_expert(work: str, games: list[cribbage.Game], bar: float) -> None:
    results = [
        fmean([winner(game, (master, expert)) == 0, winner(game, (expert, master)) == 1])
        for game in games
    ]
    mean, low, high = interval(results, shares=True)
    figure = f"{mean:.1%} won ({low:.1%} to {high:.1%}), {len(games)} from both seats"
    report(work, figure, f"interval above {bar:.0%}", low > bar)


def ending(seed: int) -> cribbage.Game:
    dice = random.Random(seed)
    return cribbage.Game.start(seed, scores=[45 + int(dice.random() * 14) for _ in range(2)])


def stated_and_won(seed: int) -> list[tuple[float, bool]]:
    """Master plays itself. For each choice: the chance that it stated, and whether it won."""
    stated = []

    def player(view: cribbage.View):
        if len(view.moves) == 1:
            return view.moves[0]
        best = analysis.chances(view)[0]
        stated.append((view.seat, best.chance))
        return best.move

    won_by = winner(cribbage.Game.start(f"self/{seed}"), (player, player))
    return [(chance, seat == won_by) for seat, chance in stated]


def calibration() -> None:
    tenths = [[] for _ in range(10)]
    for seed in range(SELF_PLAY):
        for chance, won in stated_and_won(seed):
            tenths[min(int(chance * 10), 9)].append((chance, won))
    for tenth, choices in enumerate(tenths):
        stated, won = map(fmean, zip(*choices, strict=True))
        work = f"Stated {tenth}0% to {tenth + 1}0%, {len(choices):,} choices"
        figure = f"{stated:.1%} stated, {won:.1%} won"
        report(work, figure, "within 4 points", abs(stated - won) < 0.04)


def one_pose(seed: int) -> float:
    return timed(analysis.advise, block.Deal.random(seed).view(0))[0]


def one_discard(seed: int) -> float:
    return timed(analysis.chances, cribbage.Round.random(seed).view(0))[0]


def one_lead(seed: int) -> float:
    now = cribbage.Round.random(seed)
    while now.phase == "discard":
        now = now.move(greedy(now.view(now.turn)))
    return timed(analysis.chances, now.view(now.turn))[0]


def speed() -> None:
    pose = median(cold(one_pose, seed) for seed in range(10))
    for work, call in ("a discard", one_discard), ("the first lead", one_lead):
        times = [cold(call, seed) for seed in range(10)]
        figure = f"median {median(times):.2f} s, slowest {max(times):.2f} s"
        target = f"no slower than a pose, {pose:.2f} s"
        report(f"Chances at {work}, cold", figure, target, median(times) <= pose)


def run() -> None:
    speed()
    whole = [cribbage.Game.start(seed) for seed in range(GAMES)]
    against_expert("Master against expert, whole games", whole, 0.55)
    against_expert("The same, from 45 to 58", [ending(seed) for seed in range(ENDINGS)], 0.53)
    calibration()
