"""A game tree: every way in which a small deal of the English game can go."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import count
from statistics import fmean

from ..block import NAMES, Deal, Move
from ..errors import DominoError
from ..position.games import check_deal
from .charts import number
from .figure import Figure, Picture, words
from .markup import Markup, join, tag
from .palette import BRASS, CHALK, INK, IVORY, MIST, SHADE

MOST_ENDINGS = 12
BOX_WIDTH, BOX_HEIGHT = 50, 48
_MARGIN, _COLUMN, _LEVEL = 22, 57, 84


@dataclass(frozen=True, eq=False)
class Node:
    """A position, with where its box is drawn and its open value for A."""

    deal: Deal
    moves: tuple[Move, ...]
    """Those that lead here from the top of the tree."""
    children: tuple["Node", ...]
    value: int
    x: float

    @property
    def y(self) -> float:
        """The top of the box."""
        return 2 + _LEVEL * len(self.moves)

    @property
    def name(self) -> str:
        return ", ".join(map(str, self.moves)) or "the start"

    def walk(self) -> Iterator["Node"]:
        """This node and all beneath it, each before its children."""
        yield self
        for child in self.children:
            yield from child.walk()


def grow(deal: Deal) -> Node:
    """The tree of a deal, with each ending in a column of its own."""
    check_deal(deal, "A game tree")
    columns = count()

    def node(now: Deal, moves: tuple[Move, ...]) -> Node:
        if result := now.result:
            if (column := next(columns)) == MOST_ENDINGS:
                raise DominoError(
                    f"This deal can go in over {MOST_ENDINGS} ways, which is too many to draw. "
                    "Start with fewer tiles, or later in the deal."
                )
            return Node(now, moves, (), result.value(0), _MARGIN + _COLUMN * column)
        children = tuple(node(now.play(move), (*moves, move)) for move in now.moves)
        best = max if now.turn == 0 else min
        value = best(child.value for child in children)
        return Node(now, moves, children, value, fmean([children[0].x, children[-1].x]))

    return node(deal, ())


def sketch(root: Node, known: Collection[Node]) -> Picture:
    """The tree, with a value in each known box and a brass line to the move that gave it."""
    nodes = list(root.walk())
    lines = [
        _branch(node, child, node in known and child.value == node.value)
        for node in nodes
        for child in node.children
    ]
    movers = {node.y: NAMES[node.deal.turn] for node in nodes if node.children}
    margin = [words(name, 8, y + _LEVEL + 30, 17, font_weight=700) for y, name in movers.items()]
    boxes = [_box(node, node in known) for node in nodes]
    width = max(node.x for node in nodes) + BOX_WIDTH + 2
    height = max(node.y for node in nodes) + BOX_HEIGHT + 2
    said = (f"{node.name}: {_worth(node, node in known)}" for node in nodes)
    text = "\n".join(["A game tree, with A's score after each line of play.", *said])
    return Picture(Figure(join(lines, margin, boxes), width, height), text)


def tree(deal: Deal, *, solved: bool = False) -> Picture:
    """Every line of a small deal, with A's score at each ending, or if `solved` in every box."""
    root = grow(deal)
    return sketch(root, [node for node in root.walk() if solved or not node.children])


def _worth(node: Node, known: bool) -> str:
    return number(node.value, signed=True) if known else "?"


def _branch(parent: Node, child: Node, best: bool) -> Markup:
    middle = BOX_WIDTH / 2
    path = f"M{parent.x + middle:g} {parent.y + BOX_HEIGHT:g}L{child.x + middle:g} {child.y:g}"
    return tag("path", d=path, stroke=BRASS if best else MIST, stroke_width=4 if best else 1)


def _box(node: Node, known: bool) -> Markup:
    """An ending is ivory. Any other box is dark."""
    fill, ink = (SHADE, CHALK) if node.children else (IVORY, INK)
    middle = node.x + BOX_WIDTH / 2
    size = {"width": BOX_WIDTH, "height": BOX_HEIGHT}
    return join(
        tag("rect", x=node.x, y=node.y, rx=7, fill=fill, stroke=MIST, **size),
        words(node.moves[-1] if node.moves else "start", middle, node.y + 18, 14, fill=ink),
        words(_worth(node, known), middle, node.y + 39, 17, fill=ink, font_weight=700),
    )
