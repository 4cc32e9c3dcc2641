"""Build HTML and SVG so that text always stays text."""

import re
from collections.abc import Iterable
from html import escape

_VOID = {"br", "img", "input", "meta", "hr"}


class Markup(str):
    """A string that is already HTML or SVG. Any other string is escaped when it is used."""

    __slots__ = ()


def join(*children: object) -> Markup:
    """Run markup, text and lists of them together, leaving out None and False."""
    parts: list[str] = []
    for child in children:
        if isinstance(child, Markup):
            parts.append(child)
        elif isinstance(child, Iterable) and not isinstance(child, str | tuple):
            parts.append(join(*child))
        elif child is not None and child is not False:
            parts.append(escape(str(child), quote=False))
    return Markup("".join(parts))


def tag(element: str, /, *children: object, **attributes: object) -> Markup:
    """An element. `class_` and `aria_label` become `class` and `aria-label`.

    Lists and generators among the children are flattened. A tuple, such as a tile, is text.
    """
    opening = element
    for name, value in attributes.items():
        if value is not None and value is not False:
            text = f"{round(value, 1):g}" if isinstance(value, float) else str(value)
            attribute = name.rstrip("_").replace("_", "-")
            opening += f' {attribute}="{"" if value is True else escape(text)}"'
    if element in _VOID:
        return Markup(f"<{opening}>")
    return Markup(f"<{opening}>{join(*children)}</{element}>")


def table(headings: Iterable[object], rows: Iterable[Iterable[object]], style: str = "") -> Markup:
    head = tag("thead", tag("tr", (tag("th", text, scope="col") for text in headings)))
    body = tag("tbody", (tag("tr", (tag("td", cell) for cell in row)) for row in rows))
    return tag("table", head, body, class_=style or None)


def unbroken(text: str) -> Markup:
    """Text in which no line can end in the middle of a tile's name."""
    pieces = enumerate(re.split(r"(\b\d-\d\b)", text))
    return join(tag("span", p, style="white-space:nowrap") if i % 2 else p for i, p in pieces)
