"""Bar charts and tables of figures. They are plain SVG, so they work in a browser's kernel too."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, SupportsFloat

from .._words import listed
from ..tile import Tile, Tiles
from .figure import Figure, Picture, column, label, row, text_width, words
from .markup import join, tag
from .palette import BRASS, CORAL, INK, MIST
from .pieces import face


def number(value: object, *, signed: bool = False) -> str:
    """A figure as the course prints it: whole with commas, or else to two decimal places."""
    if not isinstance(value, int | float | Fraction):
        return str(value)
    sign = "+" if signed and value else ""
    text = f"{value:{sign},}" if isinstance(value, int) else f"{float(value):{sign},.2f}"
    return text.replace("-", "−")


def _cell(value: object) -> Figure:
    if isinstance(value, Tile):
        return row([face(*value, upright=False).scaled(0.6), label(value)])
    if isinstance(value, Tiles):
        faces = row(face(*tile, upright=False).scaled(0.6) for tile in value)
        return row([faces, label(listed(tile.pips for tile in value))])
    return label(number(value))


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> Picture:
    """A ruled table. Tiles in it are drawn, and columns of figures line up on the right."""
    values = [list(each) for each in rows]
    cells = [[label(h, colour=MIST, bold=True) for h in headings]]
    cells += [[_cell(value) for value in each] for each in values]
    widths = [max(cell.width for cell in down) for down in zip(*cells, strict=True)]
    numeric = [
        all(
            number(each[i])[:1] in "+−0123456789" and not isinstance(each[i], tuple)
            for each in values
        )
        for i in range(len(headings))
    ]
    width = sum(widths) + 22 * (len(widths) - 1)
    rule = Figure(tag("path", d=f"M0 0h{width:.0f}", stroke=MIST, opacity=0.3), width, 1)
    lines: list[Figure] = []
    everything: list[Sequence[object]] = [headings, *values]
    for texts, figures in zip(everything, cells, strict=True):
        placed = (
            Figure(words(number(text), room, 15, text_anchor="end"), room, 21)
            if right
            else figure.widened(room)
            for text, figure, room, right in zip(texts, figures, widths, numeric, strict=True)
        )
        lines += [row(placed, 22), rule]
    text = "\n".join(" | ".join(map(number, each)) for each in everything)
    return Picture(column(lines[:-1], 5), text)


def bars(values: Mapping[Any, SupportsFloat], title: str) -> Picture:
    """One bar across the page for each name. Bars below zero point left."""
    sizes = [float(value) for value in values.values()]
    low, high = min([0.0, *sizes]), max([0.0, *sizes])
    scale = 300 / (high - low or 1)
    names = [_cell(name) for name in values]
    room = max((name.width for name in names), default=0)
    said = [number(value, signed=low < 0) for value in values.values()]
    lines = [label(title, bold=True)]
    for name, size, text in zip(names, sizes, said, strict=True):
        start, zero = (min(size, 0) - low) * scale, -low * scale
        colour = BRASS if size >= 0 else CORAL
        body = join(
            tag("rect", x=start, y=4, width=abs(size) * scale, height=20, rx=2, fill=colour),
            tag("path", d=f"M{zero:.1f} -2v32", stroke=MIST),
            words(text, zero + max(size, 0) * scale + 8, 19, text_anchor=None),
        )
        lines.append(row([name.widened(room), Figure(body, 312 + text_width(text), 28)], 14))
    rows = (f"{name}: {text}" for name, text in zip(values, said, strict=True))
    return Picture(column(lines, 4), "\n".join([title, *rows]))


def histogram(counts: Mapping[int, int], title: str, *, step: int = 1) -> Picture:
    """How often each whole number occurs. With a `step`, each bar gathers that many numbers."""
    bins = dict.fromkeys(range(min(counts) // step * step, max(counts) + 1, step), 0)
    for value, times in counts.items():
        bins[value // step * step] += times
    tallest = max(bins.values()) or 1
    wide, left, tall = min(540 / len(bins), 44), text_width(number(tallest), 13) + 8, 150
    every = next(n for n in (1, 2, 4, 5, 10, 20, 50, len(bins)) if n * wide >= 21 + 10 * (step > 1))
    parts = [tag("path", d=f"M{left:.0f} 8h{wide * len(bins):.0f}", stroke=MIST, opacity=0.3)]
    parts += [
        words(number(n), left - 6, y, 13, fill=MIST, text_anchor="end")
        for n, y in ((tallest, 13), (0, tall + 12))
    ]
    for i, (value, times) in enumerate(bins.items()):
        x, height = left + i * wide, max(tall * times / tallest, 1.5) if times else 0.0
        colour = BRASS if value >= 0 else CORAL
        parts.append(
            tag("rect", x=x + 1, y=tall + 8 - height, width=wide - 2, height=height, fill=colour)
        )
        if times and text_width(number(tallest), 13) < wide:
            inside = height > 20
            y = tall + 8 - height + (15 if inside else -4)
            parts.append(words(number(times), x + wide / 2, y, 13, fill=INK if inside else MIST))
        if value // step % every == 0:
            parts.append(words(number(value), x + (wide / 2 if step == 1 else 0), tall + 26, 13))
    chart = Figure(join(parts), left + wide * len(bins) + 6, tall + 30)
    spans = (f"{v}{f' to {v + step - 1}' if step > 1 else ''}: {n}" for v, n in bins.items())
    return Picture(column([label(title, bold=True), chart]), f"{title}\n{', '.join(spans)}")
