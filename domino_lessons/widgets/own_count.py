"""Counting one's own hand at the cribbage table."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from .. import cribbage
from .._support.numbers import read_whole
from ..drawing.markup import Markup, join, tag
from ..errors import DominoError
from ..questions.working import HandTally, explain
from ..tile import Tile
from .controls import Controls, laid_out, until_edited
from .working import WorkingPanel

PEG = "Peg it"
_HOW = "Count the fifteens, then the pairs, then the runs, with the starter."
_AGAIN = "Count again, or show what you counted."


def five_tiles(score: cribbage.Score, whose: str, lit: Sequence[Tile] = ()) -> Markup:
    """A hand or the crib, with the starter."""
    *four, starter = score.tiles
    return tag(
        "div",
        laid_out(f"{whose} {score.source}", four, lit=lit, totals=True),
        laid_out("Starter", [starter], lit=lit, totals=True),
        class_="dl-apart",
        data_subject=str(score.tiles),
    )


def off_by(claimed: int, score: cribbage.Score) -> str:
    """Which way a count is wrong."""
    return f"You counted {claimed}, which is too {'few' if claimed < score.points else 'many'}."


class OwnCount:
    """One hand being counted, with two tries. `peg` gets the last, or None if there was none."""

    def __init__(
        self,
        score: cribbage.Score,
        whose: str,
        fields: Mapping[str, str],
        peg: Callable[[int | None], object],
    ) -> None:
        self._score, self._whose, self._fields, self._peg = score, whose, fields, peg
        self._count = cribbage.Count(score.tiles, score.combinations)
        self._wrong: int | None = None
        self._typed = ""
        self._working: WorkingPanel | None = None

    def _claim(self) -> None:
        typed = self._fields.get("0", "")
        claimed = read_whole(typed)
        if claimed == self._wrong:
            raise DominoError(f"You have tried {claimed}. Give another count, or press Show me.")
        if claimed == self._score.points or self._wrong is not None:
            self._peg(claimed)
        else:
            self._wrong, self._typed = claimed, typed
            self._working = WorkingPanel(HandTally(self._count), claimed)

    def render(self, ui: Controls, tools: Callable[..., Markup]) -> tuple[Markup, Markup]:
        """The tiles, and the box for the count. `tools` adds the table's buttons to ours."""
        lit: Sequence[Tile] = ()
        if self._wrong is None:
            said = ui.message(_HOW)
        elif self._fields.get("0") != self._typed:
            said = ui.message(_AGAIN)
        else:
            why, lit = explain(self._count, self._wrong)
            verdict = ui.message(off_by(self._wrong, self._score), why, _AGAIN, tone="wrong")
            said = until_edited(verdict, tag("p", _AGAIN, class_="dl-message dl-plain"))
        return five_tiles(self._score, self._whose, lit), join(
            said,
            ui.numbers(["Your count"], enter=PEG),
            tools(
                ui.button(PEG, self._claim, primary=True),
                ui.button("Show me", partial(self._peg, self._wrong)),
            ),
            self._working and self._working.render(ui),
        )
