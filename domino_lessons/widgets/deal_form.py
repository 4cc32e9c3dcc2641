"""The form in which a deal is entered. Its fields are the parts of the position's line."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from .._support.words import capital, quoted
from ..block import HAND_SIZE
from ..cribbage.game import USUAL_TARGET
from ..drawing.markup import Markup, join, tag
from ..errors import BadTile, DominoError
from ..position import Position
from ..position.games import GAMES
from ..tile import DOUBLE_SIX, Tile, Tiles, tiles
from .controls import Action, Controls, apart, bar, cards, folded, heading, toggle

_START, _OPEN = "Study it", "Open"
_SCORES = ("my-score", "their-score")
_COUNT = "their-count"


@dataclass(frozen=True)
class _Form:
    """What is asked in one game. Each mapping gives fields their labels."""

    seats: str
    """The part that settles the seats, and the `question` whose answer it is."""
    question: str
    hands: Mapping[str, str]
    numbers: Mapping[str, str]
    later_title: str
    later: Mapping[str, str]


_FORMS = {
    "english": _Form(
        seats="first",
        question="Who posed?",
        hands={"mine": "Your tiles", "theirs": "Opponent's tiles, if any are known"},
        numbers={},
        later_title="Type the moves now, or begin part of the way through",
        later={
            "moves": "Moves, as in 2-2 go 2-5",
            "table": "Tiles already down, as in 1-5 5-2",
            _COUNT: "How many tiles your opponent starts with",
        },
    ),
    "cribbage": _Form(
        seats="dealer",
        question="Who dealt, and has the crib?",
        hands={
            "mine": "Your six tiles",
            "theirs": "Opponent's hand, if known",
            "their-discard": "Opponent's discard, if known",
        },
        numbers={"my-score": "Your score", "their-score": "Opponent's", "target": "Game to"},
        later_title="Type the discard, the starter and the play now",
        later={
            "discard": "Your discard",
            "starter": "The starter",
            "moves": "The play, as in 4-3 4-4 6-6 go",
        },
    ),
}


class DealForm:
    """A click on a tile writes it into a field, so clicking and typing cannot disagree."""

    def __init__(
        self, fields: dict[str, str], position: Position | None, start: Callable[[Position], object]
    ) -> None:
        self._fields, self._start = fields, start
        self._choose_game(position.game_class.name if position else "english")
        fields.clear()
        fields.update(first="me", dealer="them", target=str(USUAL_TARGET))
        if position:
            fields.update({name: str(value) for name, value in position.parts().items() if value})
            fields.update(zip(_SCORES, fields.pop("scores", "").split(), strict=False))

    def _choose_game(self, game: str) -> None:
        self._game, self._form, self._hand = game, _FORMS[game], "mine"

    def render(
        self, ui: Controls, problem: Markup, cancel: Action | None, earlier: Sequence[str]
    ) -> Markup:
        """The form, with any `problem` beside its main button, and the `earlier` positions."""
        form, fields = self._form, self._fields
        games = {name: capital(game.title) for name, game in GAMES.items()}
        who, seat = {"me": "I did", "them": "My opponent"}, partial(fields.__setitem__, form.seats)
        numbers = [ui.text(*each, enter=_START, short=True) for each in form.numbers.items()]
        pasted = typing(
            ui.text("line", "Paste it here", enter=_OPEN),
            ui.button(_OPEN, lambda: self._open(fields.get("line", ""))),
        )
        shelf = []
        for number, line in enumerate(reversed(earlier), 1):
            button = ui.button(_OPEN, partial(self._open, line), key=f"earlier {number}")
            shelf.append(tag("li", tag("code", line, class_="dl-grow"), button))
        return join(
            heading("Enter a deal by clicking or typing. Only your own tiles are needed."),
            apart(
                ui.choice("Game", games, self._game, self._choose_game),
                ui.choice(form.question, who, fields[form.seats], seat),
            ),
            self._picker(ui),
            _boxes(ui, form.hands),
            numbers and bar(numbers),
            folded(form.later_title, _boxes(ui, form.later)),
            problem,
            bar(
                ui.button(_START, self._submit, primary=True),
                cancel and ui.button("Cancel", cancel),
            ),
            folded("Open a line of text or a link", pasted),
            shelf and folded("Earlier positions", cards(shelf)),
        )

    def _picker(self, ui: Controls) -> Markup:
        names = {name: label.partition(",")[0] for name, label in self._form.hands.items()}
        others = [tile for name in names if name != self._hand for tile in self._held(name)]
        free, chosen = DOUBLE_SIX.without(*others), self._held(self._hand)
        label, totals = f"{names[self._hand]}: {len(chosen)} chosen", self._game == "cribbage"
        offered = sorted(free, key=sum) if totals else free
        return tag(
            "div",
            ui.choice("Click tiles into", names, self._hand, partial(setattr, self, "_hand")),
            ui.tiles(offered, self._pick, label=label, chosen=chosen, totals=totals),
            class_="dl-small dl-column",
        )

    def _held(self, name: str) -> Tiles:
        with suppress(BadTile):
            return tiles(self._fields.get(name, ""))
        return Tiles()

    def _pick(self, tile: Tile) -> None:
        chosen = list(tiles(self._fields.get(self._hand, "")))
        toggle(chosen, tile)
        self._fields[self._hand] = str(Tiles(chosen))

    def _open(self, line: str) -> None:
        self._start(Position.read(line))

    def _submit(self) -> None:
        """Numbers are checked here, since a line's own refusal would not use the form's labels."""
        form = self._form
        labels = {form.seats: form.question, **form.hands, **form.numbers, **form.later}
        parts = {name: text for name in labels if (text := self._fields.get(name, "").strip())}
        if "mine" not in parts:
            raise DominoError("Give your own tiles first: click them, or type them as in 6-4 5-1.")
        for name in (_COUNT, *form.numbers):
            if not re.fullmatch("[0-9]{1,9}", typed := parts.get(name, "0")):
                raise DominoError(f"“{labels[name]}” takes a whole number, not {quoted(typed)}.")
        size = len(tiles(parts["mine"]))
        if _COUNT in labels and _COUNT not in parts and size < HAND_SIZE:
            raise DominoError(
                f"A hand is dealt seven tiles, and yours has {size}. Give it as it was dealt or, "
                f"to begin with fewer, open “{form.later_title}” and fill in “{labels[_COUNT]}”."
            )
        if form.numbers:
            parts["scores"] = " ".join([parts.pop(name, "0") for name in _SCORES])
        self._start(Position.from_parts(self._game, parts))


def typing(*controls: object) -> Markup:
    """A row of fields that do not take the focus, since clicking does as well."""
    return tag("div", *controls, class_="dl-bar dl-level dl-optional")


def _boxes(ui: Controls, labels: Mapping[str, str]) -> Markup:
    return typing(ui.text(name, label, enter=_START) for name, label in labels.items())
