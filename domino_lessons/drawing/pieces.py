"""Tiles, and rows of them."""

from collections.abc import Collection, Iterable, Mapping

from .._support.words import listed
from ..errors import DominoError
from ..tile import Tile, TilesLike, tiles
from .figure import Figure, Picture, beside, caption, column, label, rect, row, words
from .markup import join, tag
from .palette import BONE, BRASS, INK, IVORY, MIST, SHADE

HALF = 44
"""The side of half a tile."""
_PIPS = ("", "4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678")
"""For each number up to 9, its places in a three-by-three grid on a standing tile."""
LARGEST_HALF = 12
_WIDEST = 720


def _spots(number: int) -> list[tuple[int, int]]:
    """The pips on one half of a standing tile, as (across, along). Above 9 there are four rows."""
    if number < len(_PIPS):
        return [(11 + 11 * (at % 3), 11 + 11 * (at // 3)) for at in map(int, _PIPS[number])]
    rows = (9, 18, 26, 35)
    middle = {10: (9, 35), 11: (9, 22, 35), 12: rows}[number]
    return [(side, along) for side in (11, 33) for along in rows] + [(22, at) for at in middle]


def face(first: int, second: int, *, upright: bool = True, lit: bool = False) -> Figure:
    """A tile's face, with `first` at the top or on the left."""
    pips = ""
    for half, number in enumerate((first, second)):
        for across, along in _spots(number):
            along += (HALF - 1) * half
            pips += f"M{across} {along}h.1" if upright else f"M{along} {HALF - 1 - across}h.1"
    size = 8.4 if max(first, second) < len(_PIPS) else 6.6
    bar = tag("path", d="M7 43.5h30" if upright else "M43.5 7v29", stroke=BONE, stroke_width=2)
    spots = tag("path", d=pips, stroke=INK, stroke_width=size, stroke_linecap="round")
    return _slab(join(bar, pips and spots), upright, lit)


def back(*, upright: bool = True) -> Figure:
    """A tile lying face down."""
    long, short = 2 * HALF - 12, HALF - 10
    width, height = (short, long) if upright else (long + 2, short - 2)
    panel = rect(5, 5, width, height, rx=4, fill=SHADE, class_="back")
    diamond = f"M{5 + width / 2:g} {height / 2 - 4:g}l6 9-6 9-6-9z"
    return _slab(join(panel, tag("path", d=diamond, fill=BRASS)), upright, False)


def _slab(marks: object, upright: bool, lit: bool) -> Figure:
    width, height = (HALF, 2 * HALF) if upright else (2 * HALF, HALF)
    edge = rect(1, 3, width - 2, height - 3, rx=6, fill=BONE, class_="edge")
    top = rect(1, 1, width - 2, height - 4, rx=6, fill=IVORY, class_="tile")
    outline = {"rx": 8, "fill": "none", "stroke": BRASS, "stroke_width": 3}
    ring = rect(-1, -1, width + 2, height + 3, **outline, class_="ring")
    return Figure(join(edge, top, marks, lit and ring), width, height)


def noted(figure: Figure, note: object, size: int = 15) -> Figure:
    """A figure with a word or a number beneath it."""
    text = words(note, figure.width / 2, figure.height + size + 5, size)
    return Figure(join(figure.body, text), figure.width, figure.height + size + 8)


def tile_rows(figures: Iterable[Figure]) -> Figure:
    """Up to eight tiles side by side, or more in rows of seven."""
    figures = list(figures)
    across = 7 if len(figures) > 8 else 8
    return column(row(figures[i : i + across]) for i in range(0, len(figures), across))


def hand(source: TilesLike, *, lit: TilesLike = (), totals: bool = False) -> Picture:
    """Tiles standing in a row, each with its name or its total beneath."""
    held, marked = tiles(source), tiles(lit)
    if not held:
        return caption("no tiles", colour=MIST)
    figures = (noted(face(*t, lit=t in marked), t.pips if totals else t) for t in held)
    return Picture(tile_rows(figures), f"{held} (marked: {marked})" if marked else str(held))


def face_down(number: int) -> Picture:
    """Tiles whose faces are hidden."""
    return Picture(tile_rows(back() for _ in range(number)), f"{number} face down")


def picked(among: Iterable[Tile], chosen: Collection[Tile]) -> Figure:
    """A small row of tiles, with all but the chosen ones faded."""
    figures = (face(*tile) if tile in chosen else face(*tile).faded() for tile in among)
    return row(figures).scaled(0.55)


def groups(among: TilesLike, chosen: Iterable[TilesLike]) -> Picture:
    """Each group of tiles picked out from the rest, with its totals beneath."""
    every = tiles(among)
    found = [tiles(group) for group in chosen]
    if not found:
        return caption("no groups", colour=MIST)
    figures = [noted(picked(every, group), listed(t.pips for t in group)) for group in found]
    rows = (row(figures[i : i + 2], 32) for i in range(0, len(figures), 2))
    return Picture(column(rows, 14), "\n".join(map(str, found)))


def hands(rows: Mapping[str, TilesLike | Picture | int], *, totals: bool = False) -> Picture:
    """Named rows of tiles. A number stands for that many tiles face down."""
    figures, said = [], []
    for name, held in rows.items():
        shown = face_down(held) if isinstance(held, int) else held
        shown = shown if isinstance(shown, Picture) else hand(shown, totals=totals)
        figures.append(column([label(name, colour=MIST, bold=True, wrap_at=44), shown.figure], 4))
        said.append(f"{name}: {shown.text}")
    return Picture(column(figures, 12), "\n".join(said))


def with_starter(five: TilesLike, *, lit: TilesLike = (), name: str = "Hand") -> Picture:
    """Four tiles and, set apart, the starter, which is named last."""
    *four, starter = tiles(five)
    marked = tiles(lit)
    parts = [
        hands({title: hand(held, lit=[t for t in marked if t in held], totals=True)})
        for title, held in ((name, four), ("Starter", [starter]))
    ]
    return beside(*parts)


def piles(groups: Mapping[int, Iterable[tuple[int, int]]], name: str) -> Picture:
    """Tiles sorted into numbered piles, like the bars of a chart. They may go up to 12-12."""
    sorted_out = {key: list(group) for key, group in groups.items()}
    halves = {half for group in sorted_out.values() for tile in group for half in tile}
    if not halves <= set(range(LARGEST_HALF + 1)):
        raise DominoError(f"A tile can be drawn with 0 to {LARGEST_HALF} pips on each half.")
    tallest = max(map(len, sorted_out.values()), default=0)
    upright = len(sorted_out) > max(tallest, 7)
    bars, lines = [], []
    for key, group in sorted_out.items():
        bars.append(noted(column((face(*tile, upright=upright) for tile in group), 5), key, 27))
        lines.append(f"{name} {key}: {' '.join(f'{a}-{b}' for a, b in group)}")
    chart = row(bars, align=1)
    chart = chart.scaled(min(0.85, round(_WIDEST / (chart.width or 1), 2)))
    # A wide chart shrinks on a phone, so its name starts larger.
    named = label(name, max(15, round(chart.width / 25)), colour=MIST)
    return Picture(column([chart, named], 2, align=0.5), "\n".join(lines))
