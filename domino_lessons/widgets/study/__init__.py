"""The study board as a widget of its own."""

from typing import Any

from ..._support import address
from ...drawing import Picture, draw, hands, stack
from ...drawing.figure import caption
from ...drawing.markup import Markup, join
from ...errors import DominoError
from ...position import Position
from ...position.games import Deal, Game
from ...position.notation import IN_LINK
from ...sessions.study import Study
from ..board import ValueBoard
from ..controls import Controls, heading
from .panel import StudyPanel

_SAVED_AS = "study"


def _position(given: object, seat: int) -> Position:
    if isinstance(given, Position):
        return given
    if isinstance(given, Deal | Game):
        return Position.of(given, seat)
    if not isinstance(given, str):
        raise DominoError("The study board takes a position's line of text, a deal or a game.")
    return Position.read(given)


class StudyBoard(ValueBoard):
    """Enter a deal of either game, step through it, and have the coach judge it.

    `position` is a line of text, a link, a `Position`, or a deal, round or game to be seen from
    `seat`. With none, the board asks for one, and remembers it. The `value` is the `Position` at
    the moment on show, or None before there is one.
    """

    def __init__(
        self,
        position: str | Position | Deal | Game | None = None,
        *,
        seat: int = 0,
        task: str = "",
        **widget: Any,
    ) -> None:
        self._given = None if position is None else _position(position, seat)
        self._seat, self._task = seat, task
        super().__init__("Study board", **widget)
        self._begin()
        if not self._given:
            self._follow(
                lambda: None,
                names=[_SAVED_AS],
                take_in=lambda _: self._panel.catch_up(),
                start_again=self._begin,
            )
            if (link := address.given(IN_LINK)) is not None:
                self._panel.follow(link)
                address.replace()  # Or a reload, or Back, would open it again over later work.
        self._redraw()

    def _begin(self) -> None:
        self._panel = StudyPanel(self, self._given or Study(_SAVED_AS))

    def _value(self) -> Position | None:
        place = self._panel.study.place
        return place.shown if place else None

    def _adopt(self, value: Any) -> None:
        self._panel.open(_position(value, self._seat))

    def _render(self, ui: Controls) -> Markup:
        return join(heading(self._task), self._panel.render(ui))

    def _picture(self) -> Picture:
        if self._given:
            return stack(caption(self._task or "A position to study."), draw(self._given))
        task = caption(self._task or "The study board: enter your tiles, then each move.")
        return stack(task, hands({"Your tiles": 7}))
