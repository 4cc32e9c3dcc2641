"""Parts of the felt that the tables share with other boards."""

from collections.abc import Callable
from functools import partial

from .. import block, cribbage
from .._support.words import capital
from ..drawing.games import running, sums
from ..drawing.markup import Markup, tag
from ..drawing.pieces import picked
from ..tile import Tile
from .controls import Controls, group, laid_out


def choose_end(
    ui: Controls, tile: Tile, line: block.Line, lay: Callable[[block.Move], object]
) -> Markup:
    """A button for each end that a tile could go against."""
    buttons = (
        ui.button(f"Against the {move.end}", partial(lay, move), primary=True, data_urgent=i == 0)
        for i, move in enumerate(line.moves(tile))
    )
    ui.spoken.append(f"{tile} fits both ends.")
    return group(f"{tile} fits both ends. Where will you lay it?", buttons)


def the_play(view: cribbage.View) -> Markup:
    """The starter and the tiles of this count, which stay on show until the next begins."""
    if not view.starter:
        return Markup()
    played = [turn for turn in view.log if turn.tile]
    start = max((i + 1 for i, turn in enumerate(played[:-1]) if turn.ends_count), default=0)
    pile = [turn.tile for turn in played[start:] if turn.tile]
    lit = {tile for turn in played[-1:] for found in turn.combinations for tile in found.tiles}
    ended = bool(played) and played[-1].ends_count
    label = f"That count ended at {played[-1].count}" if ended else "Played"
    return tag(
        "div",
        laid_out("Starter", [view.starter], totals=True),
        laid_out(label, pile, lit=lit, totals=True),
        view.phase == "play" and tag("div", f"Count: {view.count}", class_="dl-big"),
        class_="dl-apart dl-middle",
    )


def called_out(count: cribbage.Count) -> Markup:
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


class Projector:
    """Whether a board fills the window. The page does the filling while it shows the way out."""

    def __init__(self) -> None:
        self.on = False

    def button(self, ui: Controls, hide_coach: Callable[[], object]) -> Markup:
        """The way in, which puts the coach's words away, or the way out."""

        def enter() -> None:
            self.on = True
            hide_coach()

        def leave() -> None:
            self.on = False

        label, action = ("Back to the page", leave) if self.on else ("Fill the window", enter)
        return ui.button(label, action, key="projector", data_projecting=self.on)
