"""Choosing tiles by clicking them, as an input for `interact` and `link`."""

from functools import partial
from typing import Any

from .._support.words import counted, listed, quoted
from ..drawing import Picture, caption, hand, stack
from ..drawing.markup import Markup, join, tag
from ..errors import BadTile, DominoError
from ..tile import DOUBLE_SIX, Tile, Tiles, TilesLike, tiles
from .board import ValueBoard
from .controls import Controls, bar, heading, toggle


class TilePicker(ValueBoard):
    """Choose `size` tiles, or any number, from the whole set or from those named in `among`.

    The `value` is the tiles, in the order chosen. It changes only when there are enough of them,
    so whatever observes it never gets half a hand. `totals` sorts and labels the tiles by total.
    """

    def __init__(
        self,
        size: int | None = None,
        *,
        value: TilesLike = (),
        among: TilesLike = DOUBLE_SIX,
        totals: bool = False,
        task: str = "",
        **widget: Any,
    ) -> None:
        self._among = Tiles(sorted(tiles(among), key=sum)) if totals else tiles(among)
        if size is not None and (type(size) is not int or not 1 <= size <= len(self._among)):
            most = len(self._among)
            raise DominoError(f"A picker takes from 1 to {most} tiles, not {quoted(size)}.")
        self._size, self._totals = size, totals
        self._task = task or f"Choose {'any tiles' if size is None else counted(size, 'tile')}."
        self._adopt(value)
        super().__init__("Tile picker", **widget)
        self._redraw()

    def _value(self) -> Tiles:
        return self._settled

    def _adopt(self, value: Any) -> None:
        given = tiles(value)
        if strangers := given.without(*self._among):
            raise BadTile(f"{strangers[0]} is not one of this picker's tiles.")
        if given and self._size not in (None, len(given)):
            wanted = counted(self._size or 0, "tile")
            raise BadTile(f"This picker takes {wanted}, but this is {counted(len(given), 'tile')}.")
        self._settled, self._chosen = given, list(given)

    def _pick(self, *clicked: Tile) -> None:
        for tile in clicked:
            toggle(self._chosen, tile)
        if self._size is not None:
            del self._chosen[: -self._size]
        if self._size in (None, len(self._chosen)):
            self._settled = Tiles(self._chosen)

    def _status(self) -> str:
        names = [str(tile.pips if self._totals else tile) for tile in self._chosen]
        chosen = f"Chosen: {listed(names)}." if names else ""
        if self._size is None:
            return chosen
        if len(self._chosen) < self._size:
            return f"{chosen} Choose {self._size - len(self._chosen)} more."
        return f"{chosen} Another tile takes the place of the {names[0]}."

    def _render(self, ui: Controls) -> Markup:
        row = ui.tiles(
            self._among, self._pick, label="Tiles", chosen=self._chosen, totals=self._totals
        )
        put_back = partial(self._pick, *self._chosen) if self._chosen else None
        clear = ui.button("Clear", put_back, light=True)
        return join(
            heading(self._task),
            tag("div", row, class_="dl-small"),
            bar(clear, tag("div", ui.message(self._status().strip()), class_="dl-grow")),
        )

    def _picture(self) -> Picture:
        chosen = [hand(self._settled, totals=self._totals)] if self._settled else []
        return stack(caption(self._task), *chosen)
