"""Questions about the tiles themselves."""

from typing import Annotated

from ..._support.words import SUITS, counted, listed, spelled
from ...tile import DOUBLE_SIX, Tile, Tiles, tiles
from ..forms import Number, Pick
from ..keys import AnyTiles, Half, SomeTiles, Total, between
from ..question import Question, TileRow, Verdict, WrongAnswer, tile_fault
from ..working.pips import WeighedTally

__all__ = ["heaviest", "pips", "set_size", "suit", "total"]


def addition(hand: Tiles) -> str:
    """A hand's pips as a sum: "12 + 5 + 7 = 24"."""
    if len(hand) < 2:
        return str(hand.pips)
    return f"{' + '.join(str(tile.pips) for tile in hand)} = {hand.pips}"


def pips(hand: SomeTiles) -> Question:
    """How many pips are on some tiles."""
    held = tiles(hand)
    tally, one = WeighedTally(held), len(held) == 1
    wrong, working = list(tally.wrong_answers()), f"Tile by tile, {addition(held)}."
    if one:
        a, b = held[0]
        wrong.append(
            WrongAnswer("", 10 * a + b, "Those are the two halves. Now add them together.")
        )
        working = f"{a} + {b} = {held.pips}."
    return Question(
        prompt=f"How many pips are on {'this tile' if one else 'these tiles altogether'}?",
        scene=[TileRow("The tile" if one else "The tiles", held)],
        form=Number("Pips"),
        answers=[held.pips],
        working=working,
        hints=[
            "A pip is one spot, and a blank half has none.",
            "Add the two halves of each tile first.",
        ],
        wrong_answers=wrong,
        next_step="Count the spots on each half, and add them as you go.",
        tally=None if one else tally,
    )


def heaviest(hand: SomeTiles) -> Question:
    """Which tile has the most pips."""
    held = tiles(hand)
    most, top = max(tile.pips for tile in held), max(tile[0] for tile in held)
    best = [tile for tile in held if tile.pips == most]
    why = "has the largest half, but weight is both halves together."
    return Question(
        prompt="Which tile is the heaviest, with the most pips in all?",
        form=Pick("Choose one", held, size=1),
        answers=[frozenset([tile]) for tile in best],
        working=f"The totals are {listed(tile.pips for tile in held)}, and the largest is {most}.",
        hints=["Add both halves of each tile, then compare the totals."],
        wrong_answers=[
            WrongAnswer("half-for-total", frozenset([tile]), f"{tile} {why}", [tile])
            for tile in held
            if tile[0] == top
        ],
        fault=lambda given: Verdict(
            False, f"{min(given)} has {min(given).pips} pips, and another has more.", lit=[*given]
        ),
    )


def suit(number: Half, among: AnyTiles = "") -> Question:
    """Which tiles belong to a suit."""
    shown = tiles(among) or DOUBLE_SIX
    right = frozenset(tile for tile in shown if number in tile)
    name = "blank" if number == 0 else str(number)
    found = f"{counted(len(right), 'tile')}: {listed(sorted(right))}" if right else "no tiles"
    halves = "A tile belongs to the suit whichever half the number is on. Look at the other halves."
    by_halves = [frozenset(tile for tile in right if tile[half] == number) for half in (0, 1)]
    double = "You have all but the one tile that shows this number twice."
    return Question(
        prompt=f"Pick out the suit of {SUITS[number]}: every tile with a {name} on it.",
        form=Pick("The tiles", shown),
        answers=[right],
        working=f"Here the suit of {SUITS[number]} has {found}.",
        hints=[
            f"The {name} may be on either half.",
            "Go along the tiles in order, and remember the double.",
        ],
        wrong_answers=[
            WrongAnswer("double-not-in-suit", right - {Tile(number, number)}, double),
            *(WrongAnswer("suit-one-half", some, halves) for some in by_halves),
        ],
        fault=tile_fault(right, lambda tile: f"{tile} has no {name} on either half."),
        next_step=f"Go along the tiles one at a time, and look for a {name} on both halves.",
    )


def total(pips: Total, among: AnyTiles = "") -> Question:
    """Which tiles have a given total."""
    shown = tiles(among) or DOUBLE_SIX
    right = frozenset(tile for tile in shown if tile.pips == pips)
    by_half = frozenset(tile for tile in shown if pips in tile)
    halves = f"Those have a {pips} on one half. The total is both halves added."
    sums = listed(f"{a} + {b}" for a, b in sorted(right, reverse=True))
    return Question(
        prompt=f"Pick out every tile whose halves add up to {pips}.",
        form=Pick("The tiles", shown),
        answers=[right],
        working=f"{pips} is {sums}." if right else f"None of these adds up to {pips}.",
        hints=["Start with the largest half that could do it, and work down one at a time."],
        wrong_answers=[WrongAnswer("half-for-total", by_half, halves)] if by_half else [],
        fault=tile_fault(right, lambda tile: f"{tile} adds up to {tile.pips}."),
        next_step="Go along the tiles one at a time, and add the two halves of each.",
    )


def set_size(top: Annotated[int, between(1, 18)]) -> Question:
    """How many tiles are in a set that goes up to some double."""
    piles = range(1, top + 2)
    twice = "That counts 2-1 and 1-2 as two tiles. They are one tile, turned round."
    left_out = "That is the number without the blanks, or without the doubles. Both belong."
    return Question(
        prompt=f"A double-{spelled(top)} set has one tile for every pair of numbers from blank to "
        f"{top}. How many tiles is that?",
        form=Number("Tiles"),
        answers=[sum(piles)],
        working=f"Sorted by the higher half, the piles hold {' + '.join(map(str, piles))} = "
        f"{sum(piles)} tiles.",
        hints=[
            "Sort the tiles into piles by their higher half. The first pile is 0-0 alone.",
            "The next is 1-0 and 1-1. Each pile is one taller than the last.",
        ],
        wrong_answers=[
            WrongAnswer("both-ways-round", len(piles) ** 2, twice),
            WrongAnswer("row-left-out", sum(piles[:-1]), left_out),
        ],
    )
