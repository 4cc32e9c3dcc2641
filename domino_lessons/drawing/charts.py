"""Bar charts and tables of figures. They are plain SVG, so they work in a browser's kernel too."""

import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from math import ceil
from typing import Any, SupportsFloat

from .._support.words import listed
from ..tile import Tile, Tiles
from .figure import Figure, Picture, column, label, rect, row, text_width, words
from .markup import Markup, join, tag
from .palette import BRASS, CORAL, INK, MIST
from .pieces import face

WIDEST = 380
"""A chart this wide is shown at four fifths of its size on a phone, where it can still be read."""


def number(value: object, *, signed: bool = False) -> str:
    """A figure as the course prints it: whole with commas, or else to two decimal places."""
    if not isinstance(value, int | float | Fraction):
        return str(value)
    sign = "+" if signed and value else ""
    text = f"{value:{sign},}" if isinstance(value, int) else f"{float(value):{sign},.2f}"
    return text.replace("-", "−")


def heading(title: str) -> Figure:
    """A chart's title, wrapped to the chart's width."""
    wrapped = (label(title, bold=True, wrap_at=wrap_at) for wrap_at in range(66, 20, -2))
    return _first_that_fits(wrapped)


def _first_that_fits(figures: Iterable[Figure]) -> Figure:
    """The first figure that is narrow enough, or else the narrowest."""
    tried = []
    for figure in figures:
        if figure.width <= WIDEST:
            return figure
        tried.append(figure)
    return min(tried, key=lambda figure: figure.width)


def _rule(path: str) -> Markup:
    return tag("path", d=path, stroke=MIST, opacity=0.3)


def _on_axis(text: str, left: float, y: float) -> Markup:
    return words(text, left - 6, y, 14, fill=MIST, text_anchor="end")


def _cell(value: object, wrap_at: int = 40, totals: bool = False) -> Figure:
    if isinstance(value, Tile):
        name = label(value.pips if totals else value)
        return row([face(*value, upright=False).scaled(0.6), name])
    if isinstance(value, Tiles):
        faces = row(face(*tile, upright=False).scaled(0.6) for tile in value)
        names = label(listed(tile.pips for tile in value))
        return row([faces, names]) if wrap_at > 20 else column([faces, names], 2)
    return label(number(value), wrap_at=wrap_at)


def table(
    headings: Sequence[str], rows: Iterable[Sequence[object]], *, totals: bool = False
) -> Picture:
    """A ruled table. Tiles in it are drawn, and columns of figures line up on the right.

    With `totals`, a tile is labelled by its total, as it is everywhere in cribbage.
    """
    everything: list[Sequence[object]] = [headings, *map(list, rows)]
    layouts = (_ruled(everything, wrap_at, totals) for wrap_at in (66, 30, 24, 20, 16, 12, 8))
    text = "\n".join(" | ".join(map(number, each)) for each in everything)
    return Picture(_first_that_fits(layouts), text)


def _ruled(everything: list[Sequence[object]], wrap_at: int, totals: bool) -> Figure:
    """A table whose words are wrapped at so many characters."""
    headings, *values = everything
    gap = 22 if wrap_at > 20 else 14
    cells = [[label(text, colour=MIST, bold=True, wrap_at=wrap_at) for text in headings]]
    cells += [[_cell(value, wrap_at, totals) for value in each] for each in values]
    widths = [max(cell.width for cell in down) for down in zip(*cells, strict=True)]
    numeric = [all(_is_figure(each[i]) for each in values) for i in range(len(headings))]
    width = sum(widths) + gap * (len(widths) - 1)
    rule = Figure(_rule(f"M0 0h{width:.0f}"), width, 1)
    lines: list[Figure] = []
    for texts, figures in zip(everything, cells, strict=True):
        style = {"fill": MIST, "font_weight": 600} if texts is headings else {}
        placed = (
            _on_the_right(number(text), room, wrap_at, style) if right else figure.widened(room)
            for text, figure, room, right in zip(texts, figures, widths, numeric, strict=True)
        )
        lines += [row(placed, gap), rule]
    return column(lines[:-1], 5)


def _is_figure(value: object) -> bool:
    """Whether a cell is a number or is empty. Words that begin with a digit are still words."""
    return not isinstance(value, tuple) and bool(re.fullmatch(r"[-+−]?[\d,./% ]*", number(value)))


def _on_the_right(text: str, room: float, wrap_at: int, style: Mapping[str, Any]) -> Figure:
    lines = textwrap.wrap(text, wrap_at, break_long_words=False, break_on_hyphens=False)
    body = (
        words(line, room, 15 + 21 * i, text_anchor="end", **style) for i, line in enumerate(lines)
    )
    return Figure(join(body), room, 21 * max(len(lines), 1))


def bars(values: Mapping[Any, SupportsFloat], title: str) -> Picture:
    """One bar across the page for each name. Bars below zero point left."""
    sizes = [float(value) for value in values.values()]
    low, high = min([0.0, *sizes]), max([0.0, *sizes])
    said = [number(value, signed=low < 0) for value in values.values()]
    names = [_cell(name) for name in values]
    room = max((name.width for name in names), default=0)
    beside = room <= WIDEST * 0.45  # A long name goes above its bar.
    across = WIDEST - room - 14 if beside else WIDEST
    scale = (across - 10 - max(map(text_width, said), default=0)) / (high - low or 1)
    lines = [heading(title)]
    for name, size, text in zip(names, sizes, said, strict=True):
        start, zero = (min(size, 0) - low) * scale, -low * scale
        colour = BRASS if size >= 0 else CORAL
        body = join(
            rect(start, 4, abs(size) * scale, 20, rx=2, fill=colour),
            tag("path", d=f"M{zero:.1f} -2v32", stroke=MIST),
            words(text, zero + max(size, 0) * scale + 8, 19, text_anchor=None),
        )
        bar = Figure(body, across, 28)
        lines.append(row([name.widened(room), bar], 14) if beside else column([name, bar], 2))
    rows = (f"{name}: {text}" for name, text in zip(values, said, strict=True))
    return Picture(column(lines, 4), "\n".join([title, *rows]))


def histogram(counts: Mapping[int, int], title: str, *, step: int = 1) -> Picture:
    """How often each whole number occurs. With a `step`, each bar gathers that many numbers."""
    bins = dict.fromkeys(range(min(counts) // step * step, max(counts) + 1, step), 0)
    for value, times in counts.items():
        bins[value // step * step] += times
    tallest = max(bins.values()) or 1
    left, tall = text_width(number(tallest), 14) + 8, 150
    wide = min((WIDEST - left - 6) / len(bins), 44)
    room = max(text_width(number(value), 14) for value in bins) + 4
    every = next((n for n in (1, 2, 4, 5, 10, 20, 50) if n * wide >= room), len(bins))
    parts = [_rule(f"M{left:.0f} 8h{wide * len(bins):.0f}")]
    parts += [_on_axis(number(tallest), left, 13), _on_axis("0", left, tall + 12)]
    for i, (value, times) in enumerate(bins.items()):
        x, height = left + i * wide, max(tall * times / tallest, 1.5) if times else 0.0
        colour = BRASS if value >= 0 else CORAL
        parts.append(rect(x + 1, tall + 8 - height, max(wide - 2, 1), height, fill=colour))
        if times and text_width(number(tallest), 14) < wide:
            inside = height > 20
            y = tall + 8 - height + (15 if inside else -4)
            parts.append(words(number(times), x + wide / 2, y, 14, fill=INK if inside else MIST))
        if value // step % every == 0:
            parts.append(words(number(value), x + (wide / 2 if step == 1 else 0), tall + 26, 14))
    chart = Figure(join(parts), left + wide * len(bins) + 6, tall + 30)
    spans = (f"{v}{f' to {v + step - 1}' if step > 1 else ''}: {n}" for v, n in bins.items())
    return Picture(column([heading(title), chart]), f"{title}\n{', '.join(spans)}")


_LEFT, _WIDE, _TOP, _TALL = 44, 270, 10, 130


def trend(points: Sequence[tuple[str, float, float, float]], title: str) -> Picture:
    """Two or more points, each a name, a mean and the ends of its interval, on a scale from 0."""
    most = ceil(2 * max(high for *_, high in points)) / 2 or 1

    def down(value: float) -> float:
        return _TOP + _TALL * (1 - max(value, 0) / most)

    across = [_LEFT + 14 + (_WIDE - 28) * i / (len(points) - 1) for i in range(len(points))]
    parts = []
    for value in (0, most / 2, most):
        y = down(value)
        parts += [_rule(f"M{_LEFT} {y:.1f}h{_WIDE}"), _on_axis(f"{value:.2f}", _LEFT, y + 5)]
    corners = " ".join(f"{x:.1f},{down(p[1]):.1f}" for x, p in zip(across, points, strict=True))
    parts.append(tag("polyline", points=corners, fill="none", stroke=BRASS, stroke_width=2))
    for x, (_, mean, low, high) in zip(across, points, strict=True):
        whisker = f"M{x:.1f} {down(low):.1f}V{down(high):.1f}"
        parts.append(tag("path", d=whisker, stroke=MIST, stroke_width=2))
        parts.append(tag("circle", cx=x, cy=down(mean), r=5, fill=BRASS))
    for (name, *_), x, anchor in ((points[0], _LEFT, "start"), (points[-1], _LEFT + _WIDE, "end")):
        parts.append(words(name, x, _TOP + _TALL + 22, 14, text_anchor=anchor))
    chart = Figure(join(parts), _LEFT + _WIDE, _TOP + _TALL + 28)
    said = ", ".join(f"{name}: {mean:.2f}" for name, mean, *_ in points)
    return Picture(column([heading(title), chart]), f"{title}\n{said}")
