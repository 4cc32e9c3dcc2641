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
from ...sessions.study import SAVED_AS
from ..board import Board, ValueBoard
from ..controls import Controls, bar, heading
from .panel import StudyPanel


def study_over(board: Board, position: Position, way_back: str) -> None:
    """Show a study board in another's place, until the button called `way_back` is pressed."""
    panel = StudyPanel(board, position)

    def leave() -> None:
        board._cover = None
        board._fields.clear()

    board._cover = lambda ui: join(bar(ui.button(way_back, leave)), panel.render(ui))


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
        self._follow(lambda: None, names=[SAVED_AS], take_in=self._take_in, start_again=self._begin)
        if not self._given and (link := address.given(IN_LINK)) is not None:
            self._news = self._follow_link(link)
            address.replace()  # Or a reload, or Back, would open it again over later work.
        self._redraw()

    def _begin(self) -> None:
        self._panel, self._news = StudyPanel(self, self._given), ""

    def _follow_link(self, link: str) -> str:
        """Open a link's position, unless what is here has grown from it. Gives any news."""
        study, before = self._panel.study, self._panel.study.place
        if link and link == study.link:
            return ""
        try:
            study.open(position := Position.read(link), link=link)
        except DominoError as error:
            return f"The link that you followed could not be opened. {error}"
        if before and before.main != position:
            return "This is the link's deal. Your last is under “Enter another”."
        return ""

    def _take_in(self, _: None) -> bool:
        """A deal that was saved elsewhere takes the place only of an empty form."""
        study = self._panel.study
        unused = study.place is None and not self._fields.get("mine")
        if news := study.refresh() and unused:
            self._panel.moved()
        return news

    def _value(self) -> Position | None:
        place = self._panel.study.place
        return place.shown if place else None

    def _adopt(self, value: Any) -> None:
        self._panel.open(_position(value, self._seat), entered=False)

    def _render(self, ui: Controls) -> Markup:
        news, self._news = self._news, ""
        return join(heading(self._task), ui.message(news, tone="hint"), self._panel.render(ui))

    def _picture(self) -> Picture:
        if self._given:
            return stack(caption(self._task or "A position to study."), draw(self._given))
        task = caption(self._task or "The study board: enter your tiles, then each move.")
        return stack(task, hands({"Your tiles": 7}))
