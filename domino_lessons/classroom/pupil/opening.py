"""The first step of a pupil's sheet: the code and, for a teacher's own sheet, its questions."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from ..._support import address
from ...drawing.markup import Markup, join, tag
from ...errors import DominoError
from ...questions.generate import Spec
from ...widgets.controls import Controls, bar, heading
from ..sheets.codes import Code
from ..sheets.dealing import deal
from ..sheets.own_sheet import OwnSheet

OPEN, CHOOSE = "Open my sheet", "Choose the file of questions"
ASK = "Type the code that your teacher gave you."
NEEDS_QUESTIONS = (
    "That code is for questions that your teacher chose. Open the link that came with it, or "
    "choose the file of questions."
)


@dataclass(frozen=True)
class Opened:
    """One pupil's sheet."""

    code: Code
    title: str
    specs: list[Spec]
    draws: tuple[int, ...] = ()


class Opening:
    """Asks for whatever a sheet needs, and then calls `opened`. `fields` are the board's."""

    def __init__(self, fields: dict[str, str], opened: Callable[[Opened], object]) -> None:
        self._fields, self._opened = fields, opened
        self._own: OwnSheet | None = None
        self._wants_file = False

    def begin(self, code: str, packed: str) -> None:
        """Go as far as the notebook's arguments, or else the page's link, allow."""
        if not code:
            code, packed = address.given("code") or "", packed or address.given("questions") or ""
        self._fields["code"] = code[:100]
        if packed:
            self._own = OwnSheet.unpack(packed)
        if code:
            self._open()

    def take_file(self, data: bytes) -> None:
        """Open the sheet with the questions in a teacher's file."""
        self._own = OwnSheet.from_pupils_file(data)
        self._open()

    def _open(self) -> None:
        code = Code.read(self._fields.get("code", ""))
        self._wants_file = code.lesson is None
        if code.lesson is not None:
            specs, draws = deal(code)
            self._opened(Opened(code, code.title, specs, tuple(draws)))
        elif self._own:
            self._opened(Opened(code, self._own.title, self._own.deal(code)))
            self._wants_file = False
        else:
            raise DominoError(NEEDS_QUESTIONS)

    def render(self, ui: Controls, take_file: Callable[[], object]) -> Markup:
        """The field for the code. `take_file` is the board's action for a chosen file."""
        return join(
            self._own and tag("p", self._own.title, class_="dl-quiet"),
            heading(ASK),
            bar(ui.text("code", "Sheet code", enter=OPEN)),
            bar(
                ui.button(OPEN, self._open, primary=True),
                self._wants_file and ui.upload(CHOOSE, take_file, accept=".json"),
            ),
        )
