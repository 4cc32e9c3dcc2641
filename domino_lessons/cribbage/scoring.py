"""What tiles score, in the show and in the play. Only their totals matter."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import Literal, TypeAlias

from .._support.words import capital, listed, spelled
from ..errors import IllegalMove
from ..tile import Drawn, Tiles, TilesLike, exactly, tiles

LIMIT = 31
Kind: TypeAlias = Literal[
    "fifteen", "pair", "pair royal", "double pair royal", "run", "thirty-one", "go", "last tile"
]
Totals: TypeAlias = tuple[int, ...]
Pattern: TypeAlias = tuple[Kind, tuple[int, ...], int]
"""A way of scoring: its kind, the places of its tiles, and its points."""

SHOW_KINDS: tuple[Kind, ...] = ("fifteen", "pair", "run")
"""What scores in the show, in the order in which players count it."""

_OF_A_KIND: dict[int, Kind] = {2: "pair", 3: "pair royal", 4: "double pair royal"}


@dataclass(frozen=True)
class Combination:
    """One reason for scoring."""

    kind: Kind
    tiles: Tiles
    points: int

    @property
    def name(self) -> str:
        """What players call it: "fifteen", "a pair", "a run of three"."""
        if self.kind == "run":
            return f"a run of {spelled(len(self.tiles))}"
        return f"a {self.kind}" if "pair" in self.kind else self.kind

    def __str__(self) -> str:
        return f"{self.name} for {self.points}"


@dataclass(frozen=True)
class Count(Drawn):
    """Some tiles and every way in which they score."""

    tiles: Tiles
    combinations: tuple[Combination, ...]

    @property
    def total(self) -> int:
        """The points from all the combinations."""
        return sum(combination.points for combination in self.combinations)

    @property
    def calls(self) -> tuple[str, ...]:
        """What is said for each combination: "fifteen two", "a pair is four"."""
        calls, so_far = [], 0
        for found in self.combinations:
            so_far += found.points
            verb = "" if found.kind == "fifteen" else "is "
            calls.append(f"{found.name} {verb}{spelled(so_far)}")
        return tuple(calls)

    def __str__(self) -> str:
        return capital(f"{listed(self.calls)}.") if self.combinations else "No score."


@cache
def is_run(totals: Totals) -> bool:
    """Whether these are three or more consecutive totals, in any order, with no repeat."""
    return len(totals) >= 3 and len(set(totals)) == len(totals) == max(totals) - min(totals) + 1


@cache
def show_patterns(totals: Totals) -> tuple[Pattern, ...]:
    """Every fifteen, pair and longest run among some totals."""
    sizes = range(2, len(totals) + 1)
    fifteens: list[Pattern] = [
        ("fifteen", at, 2)
        for size in sizes
        for at, group in _groups(totals, size)
        if sum(group) == 15
    ]
    pairs: list[Pattern] = [("pair", at, 2) for at, (a, b) in _groups(totals, 2) if a == b]
    runs: list[Pattern] = []
    for size in sizes[1:]:
        longer: list[Pattern] = [
            ("run", at, size) for at, group in _groups(totals, size) if is_run(group)
        ]
        if not longer:
            break
        runs = longer
    return (*fifteens, *pairs, *runs)


@cache
def show_points(totals: Totals) -> int:
    """What some totals score in the show.

    Sort them first: the 98,280 shows then come to only 4,045 cases, each worked out once.
    """
    return sum([points for _, _, points in show_patterns(totals)])


def play_patterns(totals: Totals) -> tuple[Pattern, ...]:
    """What the last of these totals scores as it is played, before any point for go."""
    places = tuple(range(len(totals)))
    tails = range(len(totals), 1, -1)
    found: list[Pattern] = []
    if sum(totals) == 15 and totals[-1] > 0:
        found.append(("fifteen", places, 2))
    if same := next((n for n in tails if len(set(totals[-n:])) == 1), 0):
        found.append((_OF_A_KIND[same], places[-same:], same * (same - 1)))
    if run := next((n for n in tails if is_run(totals[-n:])), 0):
        found.append(("run", places[-run:], run))
    if sum(totals) == LIMIT:
        found.append(("thirty-one", places, 2))
    return tuple(found)


def count(five: TilesLike) -> Count:
    """Count a hand or a crib with the starter, as in the show."""
    five = exactly(5, five, "A show counts five tiles, four in the hand and the starter")
    in_order = Tiles(sorted(five, key=sum))
    return Count(five, _named(show_patterns(tuple(map(sum, in_order))), in_order))


def peg(played: TilesLike) -> Count:
    """Score the last of the tiles played since the count was 0, before any point for go."""
    played = tiles(played)
    if played.pips > LIMIT:
        raise IllegalMove(f"These tiles add up to {played.pips}, and the count may not pass 31.")
    return Count(played, _named(play_patterns(tuple(map(sum, played))), played))


def _named(patterns: tuple[Pattern, ...], among: Tiles) -> tuple[Combination, ...]:
    return tuple(
        Combination(kind, Tiles([among[place] for place in places]), points)
        for kind, places, points in patterns
    )


def _groups(totals: Totals, size: int) -> Iterable[tuple[tuple[int, ...], Totals]]:
    """Every way to choose so many of the totals: their places, and the totals themselves."""
    return zip(_places(len(totals), size), combinations(totals, size), strict=False)


@cache
def _places(among: int, size: int) -> tuple[tuple[int, ...], ...]:
    return tuple(combinations(range(among), size))
