"""A count shown inside a widget, one combination to a line."""

from ..cribbage import Count
from ..drawing.games import sums
from ..drawing.markup import Markup, tag
from ..drawing.pieces import picked


def called_out(count: Count) -> Markup:
    """Each combination with its tiles lit and its call."""
    lines = [
        tag(
            "li",
            picked(count.tiles, found.tiles).svg(str(found.tiles)),
            tag("div", tag("b", call), tag("div", sums(found), class_="dl-quiet")),
        )
        for found, call in zip(count.combinations, count.calls, strict=True)
    ]
    return tag("ul", lines, class_="dl-list") if lines else Markup()
