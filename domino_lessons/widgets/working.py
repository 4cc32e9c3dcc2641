"""“Show what you counted”: a part that any board can put under a wrong total."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from .._support.words import capital
from ..drawing.markup import Markup, join, tag, unbroken
from ..drawing.pieces import picked
from ..errors import DominoError
from ..questions.question import TileRow, Verdict
from ..questions.working import Item, Tally
from ..tile import Tile, Tiles
from .controls import Controls, apart, bar, group, laid_out, quiet, toggle

MOST_ITEMS = 20
SHOW = "Show what you counted"
CHECK = "Check my working"
_CORRECT = "Now correct your answer, above."
_NOT_THE_TOTAL = (
    "This list does not add up to the answer that you gave. "
    "Put down anything else that you counted, or correct your answer, above."
)


class WorkingPanel:
    """The learner lists what they counted to get `given`, and is told what was wrong with it.

    `shown` is a list that was checked before, and `on_check` hears of each list that is checked.
    """

    def __init__(
        self,
        tally: Tally,
        given: Any,
        *,
        shown: tuple[Item, ...] | None = None,
        on_check: Callable[[tuple[Item, ...]], object] = lambda items: None,
    ) -> None:
        self._tally, self._given, self._on_check = tally, given, on_check
        self._open = shown is not None
        self._checked = shown
        self._items = list(shown or ())
        self._chosen: list[Tile] = []
        self._kind = ""
        self._refusal = ""

    def render(self, ui: Controls) -> Markup:
        """One button or, once that is pressed, the whole panel."""
        label = "Hide my working" if self._open else SHOW
        flip = partial(setattr, self, "_open", not self._open)
        opener = bar(ui.button(label, flip, key=SHOW, aria_expanded=str(self._open).lower()))
        if not self._open:
            return opener
        tally, checked = self._tally, self._checked == tuple(self._items)
        verdict = tally.judge(self._items, self._given) if checked else None
        refusal, self._refusal = self._refusal, ""
        lit = verdict.lit if verdict else ()
        kinds = {kind: capital(kind) for kind in tally.kinds}
        choose_kind = partial(setattr, self, "_kind")
        worths = [
            ui.button(worth, partial(self._add, worth), key=f"worth {worth}", light=True)
            for worth in tally.worths
        ]
        panel = join(
            tag("p", tally.task),
            apart([self._row(ui, row, lit) for row in tally.rows]),
            len(kinds) > 1 and ui.choice("Counted as", kinds, self._kind, choose_kind),
            bool(worths) and [group("Worth", worths), self._list(ui)],
            ui.message(refusal, tone="hint"),
            bar(ui.button(CHECK, self._check, primary=not verdict)),
            verdict and self._findings(ui, verdict),
        )
        return join(
            opener, tag("div", panel, class_="dl-panel", role="group", aria_label="Your working")
        )

    def _row(self, ui: Controls, row: TileRow, lit: Sequence[Tile]) -> Markup:
        if len(self._tally.tiles) == 1 and self._tally.worths:
            return laid_out(row.label, row.tiles, lit=lit, totals=row.totals)
        down = self._chosen if self._tally.worths else [item.tiles[0] for item in self._items]
        return ui.tiles(
            row.tiles, self._pick, label=row.label, chosen=down, lit=lit, totals=row.totals
        )

    def _list(self, ui: Controls) -> Markup:
        lines = []
        for place, item in enumerate(self._items):
            remove, key = partial(self._items.pop, place), f"remove line {place + 1}"
            drop = ui.button("Remove", remove, key=key, aria_label=f"Remove {item}")
            words = capital(f"{item.kind or item.tiles} for {item.points}")
            lines.append(tag("li", _small(item.tiles), tag("span", words), drop))
        total = sum(item.points for item in self._items)
        return group(f"Your list, {total} so far", tag("ul", lines, class_="dl-list"))

    def _findings(self, ui: Controls, verdict: Verdict) -> Markup:
        findings = self._tally.findings(self._items)
        if not findings:
            return ui.message(verdict.feedback, tone="hint")
        ui.spoken.append(verdict.feedback)
        lines = [
            tag("li", _small(each.lit), tag("span", unbroken(each.feedback), class_="dl-grow"))
            for each in findings
        ]
        onward = _CORRECT if self._tally.answer(self._items) == self._given else _NOT_THE_TOTAL
        return join(
            tag("div", tag("ul", lines, class_="dl-list"), class_="dl-message dl-hint"),
            quiet(onward),
        )

    def _pick(self, tile: Tile) -> None:
        tally = self._tally
        if not tally.worths:  # A tile is worth its pips, so a click puts it straight on the list.
            added = {item.tiles[0] for item in self._items} ^ {tile}
            self._items = [
                tally.item("", [each], each.pips) for each in tally.tiles if each in added
            ]
        elif tally.several_tiles or tile in self._chosen:
            toggle(self._chosen, tile)
        else:
            self._chosen = [tile]

    def _add(self, worth: int) -> None:
        tally = self._tally
        if len(self._items) == MOST_ITEMS:
            self._refusal = f"The list has room for {MOST_ITEMS} lines. Remove one first."
            return
        # With only one tile or one kind, there is nothing to choose.
        chosen = tally.tiles if len(tally.tiles) == 1 else self._chosen
        kind = tally.kinds[0] if len(tally.kinds) == 1 else self._kind
        try:
            self._items.append(tally.item(kind, chosen, worth))
        except DominoError as lack:
            self._refusal = str(lack)
        else:
            self._chosen, self._kind = [], ""

    def _check(self) -> None:
        if self._chosen or self._kind:
            self._refusal = "That one is not on your list yet. Press what it was worth."
        elif not self._items and self._tally.answer(()) != self._given:
            self._refusal = "Nothing is on your list yet. Put down what you counted first."
        elif self._checked != tuple(self._items):
            self._checked = tuple(self._items)
            self._on_check(self._checked)


def _small(some: Sequence[Tile]) -> Markup:
    return picked(some, some).svg(str(Tiles(some)), class_="dl-picture")
