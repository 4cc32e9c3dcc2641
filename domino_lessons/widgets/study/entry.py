"""The form in which a deal is entered. Its fields are the parts of the position's line."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from ..._support.words import capital
from ...cribbage.game import USUAL_TARGET
from ...drawing.markup import Markup, join, tag
from ...errors import BadTile, DominoError
from ...position import Position
from ...position.games import GAMES
from ...tile import DOUBLE_SIX, Tile, Tiles, tiles
from ..controls import Action, Controls, bar, folded, heading, toggle
from .games import FELTS, Felt

_START, _OPEN = "Study it", "Open"
_SCORES = {"my-score": "Your score", "their-score": "Opponent's"}


class Entry:
    """A click on a tile writes it into a field, so clicking and typing cannot disagree."""

    def __init__(self, fields: dict[str, str], position: Position | None = None) -> None:
        self._fields = fields
        self._game = position.game_class.name if position else next(iter(GAMES))
        self._first = position.seat == 0 if position else True
        self._holder = "mine"
        fields.clear()
        if position:
            fields.update({name: str(value or "") for name, value in position.parts().items()})
            fields.update(zip(_SCORES, fields.pop("scores", "").split(), strict=False))
        fields["target"] = fields.get("target") or str(USUAL_TARGET)

    @property
    def _felt(self) -> Felt:
        return FELTS[self._game]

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
        felt = self._felt
        games = {name: capital(game.title) for name, game in GAMES.items()}
        question, answers = felt.who_is_first
        first = dict(zip(("first", "second"), answers, strict=True))
        return join(
            heading("Enter a deal by clicking or typing. Only your own tiles are needed."),
            tag(
                "div",
                ui.choice("Game", games, self._game, self._choose_game),
                ui.choice(question, first, "first" if self._first else "second", self._choose_seat),
                class_="dl-apart",
            ),
            self._picker(ui),
            _fields(ui, felt.holders),
            self._more(ui),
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
            bool(earlier) and folded("Earlier positions", _shelf(ui, earlier, start)),
        )

    def _picker(self, ui: Controls) -> Markup:
        felt = self._felt
        names = {name: label.partition(",")[0] for name, label in felt.holders.items()}
        others = [tile for name in names if name != self._holder for tile in self._held(name)]
        free = DOUBLE_SIX.without(*others)
        chosen = self._held(self._holder)
        return tag(
            "div",
            ui.choice("Click tiles into", names, self._holder, partial(setattr, self, "_holder")),
            ui.tiles(
                sorted(free, key=sum) if felt.totals else free,
                self._pick,
                label=f"{names[self._holder]}: {len(chosen)} chosen",
                chosen=chosen,
                totals=felt.totals,
            ),
            class_="dl-small dl-column",
        )

    def _more(self, ui: Controls) -> Markup:
        felt = self._felt
        short = {**_SCORES, "target": "Game to"} if "scores" in felt.numbers else {}
        scores = (ui.text(name, label, enter=_START, short=True) for name, label in short.items())
        return join(bool(short) and bar(scores), folded(felt.later_title, _fields(ui, felt.later)))

    def _held(self, name: str) -> Tiles:
        with suppress(BadTile):
            return tiles(self._fields.get(name, ""))
        return Tiles()

    def _pick(self, tile: Tile) -> None:
        chosen = list(tiles(self._fields.get(self._holder, "")))
        toggle(chosen, tile)
        self._fields[self._holder] = str(Tiles(chosen))

    def _choose_game(self, game: str) -> None:
        self._game, self._holder = game, "mine"

    def _choose_seat(self, which: str) -> None:
        self._first = which == "first"

    def _position(self) -> Position:
        felt = self._felt
        typed = {name: text.strip() for name, text in self._fields.items() if text.strip()}
        names = (*felt.holders, *felt.later, *felt.numbers)
        parts = {name: typed[name] for name in names if name in typed}
        if "mine" not in parts:
            raise DominoError("Give your own tiles first: click them, or type them as in 6-4 5-1.")
        if "scores" in felt.numbers:
            parts["scores"] = " ".join(typed.get(name, "0") for name in _SCORES)
        return Position.from_parts(self._game, {**parts, **felt.first_part(self._first)})


def _fields(ui: Controls, labels: Mapping[str, str]) -> Markup:
    boxes = (ui.text(name, label, enter=_START) for name, label in labels.items())
    return tag("div", boxes, class_="dl-bar dl-level dl-optional")


def _shelf(ui: Controls, lines: Sequence[str], start: Callable[[Position], object]) -> Markup:
    def reopen(line: str) -> None:
        start(Position.read(line))

    rows = (
        tag(
            "li",
            tag("code", line, class_="dl-grow"),
            ui.button(_OPEN, partial(reopen, line), key=f"earlier {number}"),
        )
        for number, line in enumerate(reversed(lines), 1)
    )
    return tag("ol", rows, class_="dl-list dl-cards")
