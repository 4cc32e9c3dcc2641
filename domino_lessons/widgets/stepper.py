"""Step through written lines of play, leave them, and come back."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from .. import block
from ..drawing import Picture, caption, draw, stack
from ..drawing.markup import Markup, join
from ..errors import DominoError
from ..tile import Tile
from .board import ValueBoard
from .controls import Controls, bar, heading, laid_out
from .scenes import EnglishScene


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
        self._chosen: list[Tile] = []
        self._counted = False

    def _lay(self, move: object) -> None:
        self._go_to((*self._moves, self._deal.move(move).log[-1]))

    def _hand(self, ui: Controls, scene: EnglishScene, seat: int) -> Markup:
        deal, label = self._deal, f"{scene.whose(seat)} tiles"
        if deal.result and self._counted:
            return laid_out(label, deal.hands[seat], lit=deal.result.tiles, totals=True)
        if deal.to_move == seat:
            return scene.hand(ui, f"{label}: {scene.names[seat]} to play")
        return ui.tiles(deal.hands[seat], None, label=label)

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
        uncounted = self._score and deal.over and not self._counted
        count = partial(setattr, self, "_counted", True)
        names = {name: name for name in self._lines}
        scene = EnglishScene(deal.view(deal.turn), block.NAMES, self._lay, self._chosen)
        return join(
            heading(self._task),
            len(names) > 1 and ui.choice("Line", names, self._name, self._take_line),
            self._hand(ui, scene, 1),
            scene.middle(),
            self._hand(ui, scene, 0),
            bar(
                ui.button("Back", back, light=True, data_repeat=True),
                ui.button("Forward", forward, light=True, primary=True, data_repeat=True),
                deal.moves == (block.GO,) and scene.button(ui),
                strayed and ui.button("Return to the line", partial(self._go_to, line[:shared])),
                uncounted and ui.button("Count the pips", count, primary=True),
            ),
            ui.message(comment, deal.result if self._counted else ""),
        )

    def _picture(self) -> Picture:
        told = (f"{name}: {', '.join(map(str, line))}." for name, line in self._lines.items())
        return stack(caption(self._task), draw(self._start), *map(caption, told))
