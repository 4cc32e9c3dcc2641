"""The form in which a deal is entered. Its fields are the parts of the position's line."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from ..._support.words import capital, quoted
from ...block import HAND_SIZE
from ...cribbage.game import USUAL_TARGET
from ...drawing.markup import Markup, join, tag
from ...errors import BadTile, DominoError
from ...position import Position
from ...position.games import GAMES
from ...tile import DOUBLE_SIX, Tile, Tiles, tiles
from ..controls import Action, Controls, apart, bar, folded, heading, toggle
from .layouts import LAYOUTS

_START, _OPEN = "Study it", "Open"
_SCORES = ("my-score", "their-score")
_COUNT = "their-count"
LISTED = 30
"""How many of the earlier positions are shown at first, and how many more each time."""


class DealForm:
    """A click on a tile writes it into a field, so clicking and typing cannot disagree."""

    def __init__(self, fields: dict[str, str], position: Position | None = None) -> None:
        self._fields = fields
        self._choose_game(position.game_class.name if position else next(iter(GAMES)))
        self._first = position.seat == 0 if position else True
        self._listed = LISTED
        fields.clear()
        if position:
            fields.update({name: str(value or "") for name, value in position.parts().items()})
            fields.update(zip(_SCORES, fields.pop("scores", "").split(), strict=False))
        fields["target"] = fields.get("target") or str(USUAL_TARGET)

    def render(
        self,
        ui: Controls,
        start: Callable[[Position], object],
        *,
        problem: Markup,
        cancel: Action | None,
        earlier: Sequence[str],
    ) -> Markup:
        """The form, with any `problem` beside its main button."""
        layout = self._layout
        games = {name: capital(game.title) for name, game in GAMES.items()}
        question, answers = layout.who_is_first
        first = dict(zip(("first", "second"), answers, strict=True))
        scores = [ui.text(*each, enter=_START, short=True) for each in layout.numbers.items()]
        return join(
            heading("Enter a deal by clicking or typing. Only your own tiles are needed."),
            apart(
                ui.choice("Game", games, self._game, self._choose_game),
                ui.choice(question, first, "first" if self._first else "second", self._choose_seat),
            ),
            self._picker(ui),
            _fields(ui, layout.holders),
            bool(scores) and bar(scores),
            folded(layout.later_title, _fields(ui, layout.later)),
            problem,
            bar(
                ui.button(_START, lambda: start(self._position()), primary=True),
                cancel and ui.button("Cancel", cancel),
            ),
            folded(
                "Open a line of text or a link",
                tag(
                    "div",
                    ui.text("line", "Paste it here", enter=_OPEN),
                    ui.button(_OPEN, lambda: start(Position.read(self._fields.get("line", "")))),
                    class_="dl-bar dl-level dl-optional",
                ),
            ),
            bool(earlier) and folded("Earlier positions", self._shelf(ui, earlier, start)),
        )

    def _picker(self, ui: Controls) -> Markup:
        layout = self._layout
        names = {name: label.partition(",")[0] for name, label in layout.holders.items()}
        others = [tile for name in names if name != self._holder for tile in self._held(name)]
        free = DOUBLE_SIX.without(*others)
        chosen = self._held(self._holder)
        return tag(
            "div",
            ui.choice("Click tiles into", names, self._holder, partial(setattr, self, "_holder")),
            ui.tiles(
                sorted(free, key=sum) if layout.totals else free,
                self._pick,
                label=f"{names[self._holder]}: {len(chosen)} chosen",
                chosen=chosen,
                totals=layout.totals,
            ),
            class_="dl-small dl-column",
        )

    def _held(self, name: str) -> Tiles:
        with suppress(BadTile):
            return tiles(self._fields.get(name, ""))
        return Tiles()

    def _pick(self, tile: Tile) -> None:
        chosen = list(tiles(self._fields.get(self._holder, "")))
        toggle(chosen, tile)
        self._fields[self._holder] = str(Tiles(chosen))

    def _choose_game(self, game: str) -> None:
        self._game, self._layout, self._holder = game, LAYOUTS[game], "mine"

    def _choose_seat(self, which: str) -> None:
        self._first = which == "first"

    def _position(self) -> Position:
        layout = self._layout
        typed = {name: text.strip() for name, text in self._fields.items() if text.strip()}
        names = (*layout.holders, *layout.later, *layout.numbers)
        parts = {name: typed[name] for name in names if name in typed}
        if "mine" not in parts:
            raise DominoError("Give your own tiles first: click them, or type them as in 6-4 5-1.")
        self._check_numbers(parts)
        if layout.numbers:
            parts["scores"] = " ".join([parts.pop(name, "0") for name in _SCORES])
        return Position.from_parts(self._game, {**parts, **layout.first_part(self._first)})

    def _check_numbers(self, parts: Mapping[str, str]) -> None:
        """Refuse a number by the label on the form. A line's own refusal would name its part."""
        layout = self._layout
        labels = {**layout.later, **layout.numbers}
        for name in (_COUNT, *layout.numbers):
            if not re.fullmatch("[0-9]{1,9}", typed := parts.get(name, "0")):
                raise DominoError(f"“{labels[name]}” takes a whole number, not {quoted(typed)}.")
        size = len(tiles(parts["mine"]))
        if _COUNT in labels and _COUNT not in parts and size < HAND_SIZE:
            raise DominoError(
                f"A hand is dealt seven tiles, and yours has {size}. Give it as it was dealt or, "
                f"to begin with fewer, open “{layout.later_title}” and fill in “{labels[_COUNT]}”."
            )

    def _shelf(
        self, ui: Controls, lines: Sequence[str], start: Callable[[Position], object]
    ) -> Markup:
        def reopen(line: str) -> None:
            start(Position.read(line))

        rows = (
            tag(
                "li",
                tag("code", line, class_="dl-grow"),
                ui.button(_OPEN, partial(reopen, line), key=f"earlier {number}"),
            )
            for number, line in enumerate(reversed(lines[-self._listed :]), 1)
        )
        more = partial(setattr, self, "_listed", self._listed + LISTED)
        return join(
            tag("ol", rows, class_="dl-list dl-cards"),
            len(lines) > self._listed and bar(ui.button("Show older ones", more)),
        )


def _fields(ui: Controls, labels: Mapping[str, str]) -> Markup:
    boxes = (ui.text(name, label, enter=_START) for name, label in labels.items())
    return tag("div", boxes, class_="dl-bar dl-level dl-optional")
