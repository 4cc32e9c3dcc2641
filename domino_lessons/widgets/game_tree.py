"""A game tree whose values the reader backs up, one choice at a time."""

from functools import partial
from typing import Any

from ..block import NAMES, Deal
from ..drawing import Picture, caption, draw, stack
from ..drawing.charts import number
from ..drawing.markup import Markup, join, tag
from ..drawing.trees import BOX_HEIGHT, BOX_WIDTH, Node, grow, sketch
from ..errors import DominoError
from .board import ValueBoard
from .controls import Controls, apart, bar, heading, laid_out, the_line

_TASK = "At each fork, click the move that the player would choose. Start at the bottom."
_KEY = (
    "Each box has a move, and the letter at the left says who made it. "
    "An ivory box ends the deal, and shows A's score. "
    "With only one move to make, its score goes straight up."
)


class GameTree(ValueBoard):
    """Every line of a small `deal`, for the reader to solve from the endings upwards.

    The `value` is the choices made so far, each as its moves from the top, such as "4-4, 4-5".
    """

    def __init__(self, deal: Deal, *, task: str = "", **widget: Any) -> None:
        self._root = grow(deal)
        super().__init__("Game tree", **widget)
        self._task = task or _TASK
        self._parents = {child: node for node in self._root.walk() for child in node.children}
        self._chosen: list[Node] = []
        self._redraw()

    def _value(self) -> tuple[str, ...]:
        return tuple(move.name for move in self._chosen)

    def _adopt(self, value: Any) -> None:
        named = {move.name: move for move in self._parents}
        if not isinstance(value, tuple | list) or not set(value) <= set(named):
            raise DominoError("A game tree takes only a list of its own choices.")
        before, self._chosen = self._chosen, []
        try:
            for name in value:
                self._choose(named[name])
        except DominoError:
            self._chosen = before
            raise

    def _known(self, node: Node) -> bool:
        """Whether a box has its value. One with a single move takes that move's value."""
        if len(node.children) > 1:
            return any(child in self._chosen for child in node.children)
        return all(map(self._known, node.children))

    def _ready(self, fork: Node) -> bool:
        return not self._known(fork) and all(map(self._known, fork.children))

    def _choose(self, move: Node) -> None:
        fork = self._parents[move]
        if self._known(fork):
            raise DominoError("That score has gone up already. Click one of the ringed boxes.")
        if not self._ready(fork):
            raise DominoError(
                "You cannot compare these moves until each has a score. "
                "Start lower down, with the ringed boxes."
            )
        if move.value != fork.value:
            wish = "A wants it as high" if fork.deal.turn == 0 else "B wants it as low"
            raise DominoError(
                f"{NAMES[fork.deal.turn]} chooses here, and can do better than {_worth(move)}. "
                f"Every number is A's score, so {wish} as it can be."
            )
        self._chosen.append(move)

    def _story(self) -> str:
        if not self._chosen:
            return ""
        move = self._chosen[-1]
        seat = self._parents[move].deal.turn
        return (
            f"{NAMES[seat]} takes the {'lowest' if seat else 'highest'} and plays "
            f"{move.moves[-1]}, so {_worth(move)} goes up to the box above."
        )

    def _button(self, ui: Controls, move: Node) -> Markup:
        """A clear button over a box of the picture."""
        worth = _worth(move) if self._known(move) else "no score yet"
        ready = self._ready(self._parents[move])
        return ui.button(
            "",
            None if self._known(self._root) else partial(self._choose, move),
            key=move.name,
            class_="dl-node dl-ready" if ready else "dl-node",
            style=f"left:{move.x:g}px;top:{move.y:g}px;width:{BOX_WIDTH}px;height:{BOX_HEIGHT}px",
            aria_label=f"{move.name}: {worth}{', ready to choose' if ready else ''}",
        )

    def _render(self, ui: Controls) -> Markup:
        deal, nodes = self._root.deal, list(self._root.walk())
        picture = sketch(self._root, [node for node in nodes if self._known(node)])
        buttons = [self._button(ui, node) for node in nodes[1:]]
        hands = [laid_out(f"{n}'s tiles", held) for n, held in zip(NAMES, deal.hands, strict=True)]
        solved = self._known(self._root) and f"The open value for A is {_worth(self._root)}."
        said = [self._story(), solved] if self._chosen or solved else [_KEY]
        again = self._asking_first("Clear all your choices?", "Yes, clear them", self._chosen.clear)
        return join(
            heading(self._task),
            bool(deal.ends) and the_line(deal.line),
            apart(hands),
            tag("div", picture.figure.svg(), buttons, class_="dl-tree"),
            self._take_problem(ui) or ui.message(*said, tone="right" if solved else "plain"),
            bar(
                ui.button("Undo", self._chosen.pop if self._chosen else None),
                ui.button("Start again", again if self._chosen else None),
            ),
        )

    def _picture(self) -> Picture:
        endings = [node for node in self._root.walk() if not node.children]
        tree = sketch(self._root, endings)
        return stack(caption(self._task), draw(self._root.deal), tree, caption(_KEY))


def _worth(node: Node) -> str:
    return number(node.value, signed=True)
