"""How a tile is pegged by someone who has a rule wrong."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from .. import cribbage
from .._support.words import spelled
from ..cribbage import Combination
from ..cribbage.scoring import is_run, play_patterns, show_patterns
from ..tile import Tile, Tiles
from .miscounts import DOUBLE_IS_ONE, RUN_OF_THREE

REASONS = ("fifteen", "pair", "run", "thirty-one", "go")
"""What a tile can peg for. A pair royal is a pair here, and last tile is a go."""
GO_OR_31 = "The points for 31 take the place of the point for go. You never get both."
GO_POINT = (
    "Whoever lays the last tile of a count short of 31 takes a point. "
    "That goes for the very last tile too."
)


class Mispeg(NamedTuple):
    """A mistake, the points that it gives for each reason, and what to say and light."""

    mistake: str
    scores: Mapping[str, int]
    why: str
    lit: Sequence[Tile] = ()


def reason(kind: str) -> str:
    """Which of REASONS a kind of combination is."""
    if "pair" in kind:
        return "pair"
    return "go" if kind == "last tile" else kind


def by_reason(scored: Iterable[Combination]) -> dict[str, int]:
    """The points that one tile pegs for each reason."""
    return {reason(each.kind): each.points for each in scored}


def mispegs(played: Tiles) -> Iterator[Mispeg]:
    """What each misunderstanding would peg for the last tile, before any point for go."""
    scored = cribbage.peg(played).combinations
    true = by_reason(scored)
    yield from _of_the_count(played, true)
    yield from _of_pairs(played, true)
    yield from _of_runs(played, true)
    for each in scored:
        rest = by_reason(other for other in scored if other != each)
        order = [tile.pips for tile in each.tiles]
        if each.kind == "run" and sorted(order) not in (order, order[::-1]):
            why = "A run need not be played in order. Try sorting the last few totals."
            yield Mispeg("run-out-of-order", rest, why, each.tiles)
        elif rest:
            yield Mispeg("one-score-only", rest, "A tile can score in two ways at once.")


def _of_the_count(played: Tiles, true: dict[str, int]) -> Iterator[Mispeg]:
    if big := [tile for tile in played if tile.pips > 10]:
        capped = play_patterns(tuple(min(tile.pips, 10) for tile in played))
        why = "A total can be more than ten: each tile adds all its pips."
        yield Mispeg("capped-at-ten", {reason(kind): n for kind, _, n in capped}, why, big)
    if "thirty-one" in true:
        yield Mispeg("go-added-to-31", true | {"go": 1}, GO_OR_31)
        yield Mispeg("go-added-to-31", true | {"thirty-one": 3}, GO_OR_31)
    if played.pips == 15 and "fifteen" not in true:
        why = "The count was 15 already, so 0-0 did not bring it there."
        yield Mispeg("blank-fifteen", true | {"fifteen": 2}, why, played[-1:])
    if played.pips > 15:
        *earlier, last = played
        for some in (each for size in (1, 2, 3) for each in combinations(earlier, size)):
            if Tiles(some).pips + last.pips == 15:
                why = "In the play, only the whole count can make fifteen, not a few of its tiles."
                yield Mispeg("fifteen-in-part", true | {"fifteen": 2}, why, (*some, last))


def _of_pairs(played: Tiles, true: dict[str, int]) -> Iterator[Mispeg]:
    last = played[-1]
    twins = [tile for tile in played if tile.pips == last.pips]
    if true.get("pair", 0) > 2:
        in_a_row = 3 if true["pair"] == 6 else 4
        why = f"There are {spelled(in_a_row)} equal totals in a row, and every two make a pair."
        for points in (2, in_a_row, 2 * (in_a_row - 1)):
            yield Mispeg("royal-as-pair", true | {"pair": points}, why, twins[-in_a_row:])
    if "pair" in true:
        return
    if len(twins) > 1:
        why = "Those totals are equal, but a tile came between. A pair must be played in a row."
        yield Mispeg("pair-not-in-a-row", true | {"pair": 2}, why, twins)
    if last.is_double and last.pips:
        yield Mispeg("double-as-pair", true | {"pair": 2}, DOUBLE_IS_ONE, [last])


def _of_runs(played: Tiles, true: dict[str, int]) -> Iterator[Mispeg]:
    totals = tuple(tile.pips for tile in played)
    if "run" not in true and len(totals) > 1 and abs(totals[-1] - totals[-2]) == 1:
        yield Mispeg("run-of-two", true | {"run": 2}, RUN_OF_THREE, played[-2:])
    for size in range(4, len(totals) + 1):
        tail = totals[-size:]
        if len(set(tail)) < size and is_run(tuple(set(tail))):
            twice = [tile for tile in played[-size:] if tail.count(tile.pips) > 1]
            why = (
                f"Counting back from the last tile, the {twice[0].pips} comes twice. "
                "A run in the play stops at a repeat."
            )
            as_in_show = sum(n for kind, _, n in show_patterns(tail) if kind == "run")
            for points in (len(set(tail)), size, as_in_show):
                yield Mispeg("run-through-repeat", true | {"run": points}, why, twice)
