"""The 61-hole pegboard."""

from __future__ import annotations

from .figure import Figure, Picture, words
from .markup import Markup, join, tag
from .palette import BRASS, CHALK, CORAL, WALNUT, WOOD

_WIDTH, _HEIGHT = 580, 176
_ROWS = ((40, 60), (136, 116))
"""For each seat, the height of its outer row and of its inner row."""


def _hole(seat: int, score: int) -> tuple[int, int]:
    """Up the outside for 1 to 30, back down the inside for 31 to 60, then the game hole."""
    if score > 60:
        return 34, 88
    step = score - 1 if score <= 30 else 60 - score
    return 66 + step * 15 + step // 5 * 11, _ROWS[seat][score > 30]


def _peg(seat: int, score: int, front: bool) -> Markup:
    x, y = _hole(seat, score) if score else (40 if front else 22, _ROWS[seat][0])
    colour = (BRASS, CORAL)[seat]
    style = {"fill": colour if front else WALNUT, "stroke": WALNUT if front else colour}
    size = 8 if front else 5
    if seat == 0:
        return tag("circle", cx=x, cy=y, r=size, stroke_width=2, **style)
    size += 2
    diamond = f"M{x} {y - size}l{size} {size} {-size} {size} {-size} {-size}z"
    return tag("path", d=diamond, stroke_width=2, **style)


def pegboard(
    first: tuple[int, int], second: tuple[int, int], names: tuple[str, str] = ("You", "Opponent")
) -> Picture:
    """The board, given each player's (back peg, front peg). The front peg is the solid one."""
    holes = [_hole(seat, score) for seat in (0, 1) for score in range(1, 62)]
    parts = [
        tag("rect", width=_WIDTH, height=_HEIGHT, rx=14, fill=WOOD, class_="wood"),
        tag(
            "path", d="".join(f"M{x} {y}h.1" for x, y in holes), stroke=WALNUT, stroke_width=6,
            stroke_linecap="round",
        ),
        words("61", 16, 93, 13, fill=CHALK),
    ]  # fmt: skip
    for score in range(5, 61, 5):
        x = _hole(0, score)[0]
        inner = score > 30
        parts += [words(score, x, y, 13) for y in ((93,) if inner else (28, 158))]
    said = []
    for seat, (back, front) in enumerate((first, second)):
        parts += [_peg(seat, back, False), _peg(seat, front, True)]
        said.append(f"{names[seat]}: {front} (back peg at {back})")
    board = Figure(join(parts), _WIDTH, _HEIGHT)
    top, bottom = (
        words(
            f"{shape} {name}: {pegs[1]}", 2, y, 16, fill=colour, text_anchor=None, font_weight=600
        )
        for shape, name, pegs, y, colour in zip(
            "●◆", names, (first, second), (15, _HEIGHT + 44), (BRASS, CORAL), strict=True
        )
    )
    figure = Figure(join(top, board.at(0, 24), bottom), _WIDTH, _HEIGHT + 48)
    return Picture(figure, f"Pegboard. {'. '.join(said)}.")
