"""Judge a learner's claim that some tiles make a fifteen, a pair or a run."""

from __future__ import annotations

from collections.abc import Collection

from .._support.words import listed
from ..cribbage import Combination, Count
from ..cribbage.scoring import is_run
from ..errors import DominoError
from ..tile import Tile
from .miscounts import RUN_OF_THREE


def claim(count: Count, kind: str, chosen: Collection[Tile]) -> list[Combination]:
    """The combinations that these tiles make: several, for three or four of a kind.

    If they make none of this kind, the error says why.
    """
    of_kind = [found for found in count.combinations if found.kind == kind]
    totals = sorted(tile.pips for tile in chosen)
    if kind == "pair" and len(set(totals)) == 1 < len(totals):
        return [found for found in of_kind if set(found.tiles) <= set(chosen)]
    if made := [found for found in of_kind if set(found.tiles) == set(chosen)]:
        return made
    raise DominoError(_why_not(kind, totals))


def _why_not(kind: str, totals: list[int]) -> str:
    if len(totals) < 2:
        return f"Choose the tiles of the {kind} first. One tile is never enough."
    if kind == "fifteen":
        return f"{' + '.join(map(str, totals))} makes {sum(totals)}, not 15."
    if kind == "pair":
        return f"A pair is two equal totals, and these are {listed(totals)}."
    if len(totals) < 3:
        return RUN_OF_THREE
    if is_run(tuple(totals)):
        return f"{listed(totals)} are part of a longer run, and only the whole run counts."
    if twice := [total for total in totals if totals.count(total) > 1]:
        return f"A run takes each total once, and this has more than one {twice[0]}."
    gap = next(n for n in range(totals[0], totals[-1]) if n not in totals)
    return f"{listed(totals)} are not a run: there is no {gap} between them."
