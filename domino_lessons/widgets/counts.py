"""A count shown inside a widget, one combination to a line."""

from .._support.words import capital
from ..cribbage import Count
from ..drawing.games import running, sums
from ..drawing.markup import Markup, tag
from ..drawing.pieces import picked


def called_out(count: Count) -> Markup:
    """Each combination with its tiles lit, its own points, and the running total beneath."""
    lines = [
        tag(
            "li",
            picked(count.tiles, found.tiles).svg(str(found.tiles)),
            tag(
                "div",
                tag("b", capital(str(found))),
                " ",
                tag("span", f"({sums(found)})", class_="dl-sum"),
                tag("div", f"Total so far: {so_far}", class_="dl-quiet"),
            ),
        )
        for found, so_far in zip(count.combinations, running(count), strict=True)
    ]
    return tag("ul", lines, class_="dl-list dl-count") if lines else Markup()
