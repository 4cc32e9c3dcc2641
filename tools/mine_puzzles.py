"""Mine the puzzle banks from seeded play. `docs/puzzles.md` gives the method.

python tools/mine_puzzles.py              every theme
python tools/mine_puzzles.py pose peg     just these
"""

import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path

from domino_lessons import analysis, block, cribbage
from domino_lessons.analysis import players
from domino_lessons.analysis.crib_options import NO_SIMPLE_FACT
from domino_lessons.position import Position
from domino_lessons.position.games import Game, View
from domino_lessons.questions.puzzles import THEMES, Puzzle, Theme, may_shut, theme_of

FOLDER = Path(__file__).resolve().parent.parent / "domino_lessons" / "questions" / "puzzles"
WANTED = {"pose": 120, "block": 900, "ending": 900, "discard": 900, "peg": 360, "race": 480}
CLEARLY = {"pose": 3, "block": 4, "ending": 3, "discard": 0.6, "peg": 0.5, "race": 4}
"""The least lead of the best move: in points or, in the race, in games won out of a hundred."""
MOST_NATURAL = 0.25
"""The largest share of a bank in which the natural move is right."""
LONGEST_ENDING = 4
SAME_CHANCE = 0.002


def moments(theme: Theme, seed: str) -> Iterator[Game]:
    """Each moment of one deal, or one game of cribbage, between sound players."""
    if theme.name in ("pose", "block", "ending"):
        game, player = block.Game.of(block.Deal.random(seed)), players.long_suit
    else:
        game, player = cribbage.Game.start(seed), players.greedy
    while not game.over and not (game.name == "english" and game.deal.over):
        if (seat := game.to_move) is None:
            game = game.advance()
        else:
            yield game
            game = game.move(player(game.view(seat)))


def figures(theme: Theme, view: View) -> dict[object, float]:
    """Each move's worth, best first, without the cost of explaining it."""
    if theme.by_chance:
        return {each.move: 100 * each.chance for each in analysis.chances(view)}
    if isinstance(view, block.View):
        return {each.move: float(each.mean) for each in analysis.advise(view)}
    if view.phase == "discard":
        ranked = analysis.discards(view.hand, dealer=view.seat == view.dealer)
        return {each.tiles: float(each.value) for each in ranked}
    return {each.move: float(each.mean) for each in analysis.pegging(view)}


def natural(theme: Theme, view: View, number: int) -> object:
    """The tempting move, for the puzzle with this place in its bank."""
    if theme.name == "race":
        return players.expert(view)  # The best for points.
    if theme.name == "block" and number % 3 == 2:
        return next(move for move in view.moves if may_shut(view, move))
    return players.heaviest_first(view) if isinstance(view, block.View) else players.greedy(view)


def explicable(view: View, best: list[object]) -> bool:
    """Whether a fact that a person could see at the table puts the best move above the next."""
    if remarks := [hint.for_the_game for hint in analysis.hints(view) if hint.for_the_game]:
        return NO_SIMPLE_FACT not in remarks[0]
    rival = next(hint.move for hint in analysis.hints(view) if hint.move not in best)
    return analysis.compare(view, best[0], rival).example is None


def lead(worth: dict[object, float]) -> tuple[list[object], float]:
    """The moves that are exactly best, and how far behind the next one is."""
    most = max(worth.values())
    best = [move for move in worth if worth[move] > most - 1e-6]
    behind = [most - figure for move, figure in worth.items() if move not in best]
    return best, min(behind, default=0) if 2 * len(best) <= len(worth) else 0


def likeliest_too(view: View, best: list[object]) -> bool:
    """Whether the best cribbage move for points is also the best for winning the game."""
    ranked = analysis.chances(view)
    return all(each.chance > ranked[0].chance - SAME_CHANCE for each in ranked if each.move in best)


def candidates(theme: Theme) -> Iterator[tuple[Game, list[object], float]]:
    """Positions with a clearly best move, at most one from each deal or round."""
    for number in count():
        last_deal = None
        for game in moments(theme, f"puzzles/{theme.name}/{number}"):
            view, deal = game.view(game.to_move), len(game.deals)
            if deal == last_deal or len(view.moves) < 2 or theme_of(view) != theme:
                continue
            if theme.name == "ending" and max(len(view.hand), view.their_size) > LONGEST_ENDING:
                continue
            best, gap = lead(figures(theme, view))
            if gap < CLEARLY[theme.name]:
                continue
            if game.name == "english" or theme.by_chance or likeliest_too(view, best):
                last_deal = deal
                yield game, best, gap


def mine(theme: Theme) -> list[Puzzle]:
    """A theme's bank. The third with the widest lead is level 1, and the narrowest level 3."""
    wanted, easy = WANTED[theme.name], 0
    found: dict[Puzzle, float] = {}
    for game, best, gap in candidates(theme):
        seat = game.to_move
        view = game.view(seat)
        is_natural = natural(theme, view, len(found)) in best
        if is_natural and easy >= MOST_NATURAL * (len(found) + 1):
            continue
        if not explicable(view, best):
            continue
        easy += is_natural
        found[Puzzle.of(Position.of(game, seat))] = gap
        if len(found) == wanted:
            break
    widest = sorted(found, key=found.__getitem__, reverse=True)
    levels = {puzzle: 1 + 3 * place // wanted for place, puzzle in enumerate(widest)}
    print(f"{theme.name}: {wanted} puzzles; the natural move is wrong in {wanted - easy}")
    return [replace(puzzle, level=levels[puzzle]) for puzzle in found]


def main(names: list[str]) -> None:
    """Mine the named themes, or all of them."""
    for name in names or THEMES:
        rows = "".join(f"{puzzle.row}\n" for puzzle in mine(THEMES[name]))
        (FOLDER / f"{name}.tsv").write_text(rows, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main(sys.argv[1:])
