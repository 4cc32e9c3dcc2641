"""Step through written lines of play, leave them, and come back."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from .. import block
from ..drawing import Picture, draw, stack
from ..drawing.figure import caption
from ..drawing.markup import Markup, join
from ..errors import DominoError
from ..tile import Tile
from .board import ValueBoard
from .controls import Controls, bar, heading, laid_out, the_line
from .table_parts import choose_end


class Stepper(ValueBoard):
    """Follow a `deal` with both hands face up.

    `lines` gives each line of play a name and a list of (move, comment), with the moves in the
    book's notation. Without `score`, the reader is left to count the pips at the end.
    The `value` is the `block.Deal` as it stands.
    """

    def __init__(
        self,
        deal: block.Deal,
        lines: Mapping[str, Sequence[tuple[str, str]]],
        *,
        task: str = "",
        score: bool = True,
        **widget: Any,
    ) -> None:
        if not lines:
            raise DominoError("Give the stepper at least one line of play.")
        super().__init__("Worked hand", **widget)
        self._start = deal
        self._task = task or "Step through the line, or click a tile to leave it."
        self._score = score
        self._comments = {name: [comment for _, comment in line] for name, line in lines.items()}
        self._lines = {
            name: deal.replay(" ".join(move for move, _ in line)).log[len(deal.log) :]
            for name, line in lines.items()
        }
        self._take_line(next(iter(lines)))
        self._redraw()

    def _value(self) -> block.Deal:
        return self._deal

    def _adopt(self, value: Any) -> None:
        if not isinstance(value, block.Deal) or self._start not in (*value.history, value):
            raise DominoError("A stepper takes only a position that follows from its own deal.")
        self._go_to(value.log[len(self._start.log) :])

    def _take_line(self, name: str) -> None:
        self._name = name
        self._go_to(())

    def _go_to(self, moves: Sequence[block.Move]) -> None:
        self._deal = self._start.replay(moves)
        self._moves = tuple(moves)
        self._holding: Tile | None = None
        self._counted = False

    def _lay(self, move: Tile | block.Move) -> None:
        self._go_to((*self._moves, self._deal.play(move).log[-1]))

    def _pick(self, tile: Tile) -> None:
        self._holding = tile if sum(move.tile == tile for move in self._deal.moves) > 1 else None
        if not self._holding:
            self._lay(tile)

    def _hand(self, ui: Controls, seat: int) -> Markup:
        deal, name = self._deal, block.NAMES[seat]
        if deal.result and self._counted:
            return laid_out(f"{name}'s tiles", deal.hands[seat], lit=deal.result.tiles, totals=True)
        if deal.result or deal.turn != seat:
            return ui.tiles(deal.hands[seat], None, label=f"{name}'s tiles")
        return ui.tiles(deal.hands[seat], self._pick, label=f"{name}'s tiles: {name} to play")

    def _render(self, ui: Controls) -> Markup:
        deal, moves, line = self._deal, self._moves, self._lines[self._name]
        shared = max(n for n in range(len(moves) + 1) if moves[:n] == line[:n])
        strayed = shared < len(moves)
        if strayed:
            comment = f"Your own line: {', '.join(map(str, moves))}."
        elif moves:
            comment = f"Move {shared} of {len(line)}. {self._comments[self._name][shared - 1]}"
        else:
            comment = "Press Forward for the first move."
        back = partial(self._go_to, moves[:-1]) if moves else None
        forward = None if strayed or moves == line else partial(self._go_to, line[: shared + 1])
        count = partial(setattr, self, "_counted", True)
        names = {name: name for name in self._lines}
        return join(
            heading(self._task),
            len(names) > 1 and ui.choice("Line", names, self._name, self._take_line),
            self._hand(ui, 1),
            the_line(deal.line, moves[-1].tile if moves else None),
            self._hand(ui, 0),
            self._holding and choose_end(ui, self._holding, deal.line, self._lay),
            bar(
                ui.button("Back", back, light=True, data_repeat=True),
                ui.button("Forward", forward, light=True, primary=True, data_repeat=True),
                deal.moves == (block.GO,) and ui.button("Say go", partial(self._lay, block.GO)),
                strayed and ui.button("Return to the line", partial(self._go_to, line[:shared])),
                self._score
                and deal.result
                and not self._counted
                and ui.button("Count the pips", count, primary=True),
            ),
            ui.message(comment, deal.result if self._counted else ""),
        )

    def _picture(self) -> Picture:
        told = [
            caption(f"{name}: {', '.join(map(str, line))}.") for name, line in self._lines.items()
        ]
        return stack(caption(self._task), draw(self._start), *told)
