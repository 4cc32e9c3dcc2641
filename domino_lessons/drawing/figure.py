"""Pieces of SVG that know their size, and the finished picture made from them."""

import textwrap
from base64 import b64encode
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

from .markup import Markup, join, tag
from .palette import CHALK, FELT, SANS

_WIDTHS = dict.fromkeys(" .,:;'iljtfr-()", 0.34) | dict.fromkeys("×÷+−=", 0.84) | {"%": 0.95}
"""Each character that is narrower or wider than most, as a share of the font's size."""


@dataclass(frozen=True)
class Figure:
    """Some SVG, drawn from (0, 0), with its size."""

    body: Markup
    width: float
    height: float

    def at(self, x: float, y: float) -> Markup:
        move = f"translate({round(x, 1):g} {round(y, 1):g})"
        return tag("g", self.body, transform=move) if x or y else self.body

    def scaled(self, by: float) -> Self:
        body = tag("g", self.body, transform=f"scale({by:g})")
        return replace(self, body=body, width=self.width * by, height=self.height * by)

    def faded(self) -> Self:
        return replace(self, body=tag("g", self.body, opacity=0.25))

    def widened(self, width: float) -> Self:
        """The figure with room on its right, to line up with others."""
        return replace(self, width=max(width, self.width))

    def svg(self, label: str | None = None, **attributes: object) -> Markup:
        """A whole SVG element with no background. Without a label, screen readers skip it."""
        return tag(
            "svg", label and tag("title", label), self.body, xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {self.width:.0f} {self.height:.0f}", width=round(self.width),
            height=round(self.height), font_family=SANS, role="img" if label else None,
            aria_label=label, aria_hidden=None if label else "true", **attributes,
        )  # fmt: skip


@dataclass(frozen=True, repr=False)
class Picture:
    """A figure on the felt, with the same thing in words. It shows itself in a notebook."""

    figure: Figure
    text: str

    @property
    def svg(self) -> Markup:
        """The picture as an SVG document, which can also stand inline in HTML."""
        width, height = self.figure.width + 36, self.figure.height + 32
        felt = tag("rect", width=width, height=height, rx=12, fill=FELT, class_="felt")
        return Figure(join(felt, self.figure.at(18, 16)), width, height).svg(self.text)

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        # An untrusted notebook drops inline SVG but keeps an <img>; nbval compares the SVG.
        svg = self.svg
        source = "data:image/svg+xml;base64," + b64encode(svg.encode()).decode()
        image = tag("img", src=source, alt=self.text, style="max-width:100%")
        return {"text/html": str(image), "image/svg+xml": str(svg), "text/plain": self.text}

    def __repr__(self) -> str:
        return self.text


def words(text: object, x: float, y: float, size: int = 15, **attributes: object) -> Markup:
    """Text centred on x, with its baseline at y."""
    attributes = {"fill": CHALK, "text_anchor": "middle", **attributes}
    return tag("text", str(text), x=float(x), y=float(y), font_size=size, **attributes)


def rect(x: float, y: float, width: float, height: float, **style: object) -> Markup:
    return tag("rect", x=x, y=y, width=width, height=height, **style)


def text_width(text: str, size: int = 15) -> float:
    """Room enough for some text in any common font."""
    return size * sum(_WIDTHS.get(character, 0.64) for character in text)


def label(
    text: object, size: int = 15, *, colour: str = CHALK, bold: bool = False, wrap_at: int = 66
) -> Figure:
    """Text as a figure, wrapped if it is longer than so many characters."""
    longest_word = max(map(len, str(text).split()), default=0)
    wrap_at = max(wrap_at, min(longest_word, 66))
    wrap = partial(textwrap.wrap, width=wrap_at, break_on_hyphens=False)
    lines = [line for paragraph in str(text).splitlines() for line in wrap(paragraph)]
    leading = size * 1.4
    style = {"fill": colour, "text_anchor": None, "font_weight": 600 if bold else None}
    body = join(words(line, 0, size + i * leading, size, **style) for i, line in enumerate(lines))
    width = max((text_width(line, size) for line in lines), default=0) * (1.18 if bold else 1)
    return Figure(body, width, len(lines) * leading)


def row(figures: Iterable[Figure], gap: float = 8, *, align: float = 0.5) -> Figure:
    """Figures side by side. `align` is 0 for tops, 0.5 for middles and 1 for bottoms."""
    figures = list(figures)
    height, x, parts = max((figure.height for figure in figures), default=0), 0.0, []
    for figure in figures:
        parts.append(figure.at(x, (height - figure.height) * align))
        x += figure.width + gap
    return Figure(join(parts), max(x - gap, 0), height)


def column(figures: Iterable[Figure], gap: float = 10, *, align: float = 0) -> Figure:
    """Figures one above another. `align` is 0 for left edges and 0.5 for centres."""
    figures = [figure for figure in figures if figure.height]
    width, y, parts = max((figure.width for figure in figures), default=0), 0.0, []
    for figure in figures:
        parts.append(figure.at((width - figure.width) * align, y))
        y += figure.height + gap
    return Figure(join(parts), width, max(y - gap, 0))


def stack(*pictures: Picture) -> Picture:
    """Several pictures on one piece of felt."""
    return Picture(column((p.figure for p in pictures), 16), "\n".join(p.text for p in pictures))


def beside(*pictures: Picture) -> Picture:
    figure = row((picture.figure for picture in pictures), 32, align=0)
    return Picture(figure, "\n".join(picture.text for picture in pictures))


def caption(text: str, wrap_at: int = 50, **style: Any) -> Picture:
    """A sentence to stack with other pictures. Its style is any of `label`'s."""
    return Picture(label(text, wrap_at=wrap_at, **style), text)


@dataclass(frozen=True, repr=False)
class Folded:
    """A picture that shows itself in a notebook as a closed fold."""

    picture: Picture

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        shown = self.picture._repr_mimebundle_()
        title = tag("summary", "Open this when you have answered")
        return {**shown, "text/html": str(tag("details", title, Markup(shown["text/html"])))}

    def __repr__(self) -> str:
        return self.picture.text
