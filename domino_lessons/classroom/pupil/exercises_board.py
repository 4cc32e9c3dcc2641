"""Handing in: a name, and one button."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import UTC, datetime
from types import ModuleType

from ..._support.words import counted, listed
from ...drawing import Picture
from ...drawing.figure import caption
from ...drawing.markup import Markup, join, tag
from ...errors import DominoError
from ...practice.checked_code import code_of
from ...questions.catalogue import entries
from ...questions.code.own import exercises_in
from ...storage import progress
from ...widgets.board import Board
from ...widgets.controls import Controls, bar, heading
from .. import names
from ..sheets.codes import Code, check_lesson
from .handin import PLAYER, HandIn, Try, first_and_last

DOWNLOAD = "Download my answers"


class HandingBoard(Board):
    """A board from which saved answers can be handed in."""

    _receipt = ""

    def _python(self) -> dict[str, Try]:
        """The Python to hand in with the answers."""
        return {}

    def _hand_in(
        self,
        lesson: int | None,
        saved_as: Mapping[str, str],
        code: Code | None = None,
        draws: tuple[int, ...] = (),
    ) -> None:
        """Download the answers. `saved_as` gives each question's name in the progress folder."""
        self._receipt = ""
        name = names.tidy(self._fields.get("name", ""))
        if not name:
            raise DominoError("Type your name first, so that your teacher knows whose work it is.")
        saved = progress.current()
        answers = {
            id: [Try(a.answer, a.hints, a.at) for a in first_and_last(saved.attempts(stored))]
            for id, stored in saved_as.items()
        }
        now = datetime.now(UTC).isoformat(timespec="seconds")
        work = HandIn(name, lesson, answers, code, draws, now, self._python())
        self._download(work.file_name, work.write())
        answered = sum(map(bool, answers.values()))
        scripts = len(work.python.keys() - {PLAYER})
        contents = []
        if answers:
            contents.append(f"your answers to {answered} of {counted(len(answers), 'question')}")
        if scripts or not answers:
            contents.append(f"your Python for {counted(scripts, 'exercise')}")
        if PLAYER in work.python:
            contents.append("your player")
        self._receipt = (
            f"{work.file_name} is in your downloads, with {listed(contents)}. "
            "Give that file to your teacher."
        )


class ExercisesBoard(HandingBoard):
    """The foot of a lesson's exercises."""

    def __init__(self, lesson: int | None, exercises: ModuleType | None, player: object) -> None:
        if lesson is None and exercises is None:
            raise DominoError("Say which lesson to hand in, as in hand_in(13).")
        self._lesson = None if lesson is None else check_lesson(lesson)
        mine = [each for each in entries().values() if each.lesson.number == lesson]
        self._games = [each.id for each in mine if each.part == "game"]
        self._programs = [each.id for each in mine if each.part == "python"]
        self._player = "" if player is None else _player_script(player, lesson)
        what = ["your player"] if player else []
        if lesson is not None:
            what.append(f"the exercises of lesson {lesson}")
        if exercises is not None:
            self._programs += exercises_in(exercises)
            what.append(f"the exercises in {exercises.__name__}")
        super().__init__("Hand in")
        self._task = f"Hand in {listed(what)}."
        self._redraw()

    def _python(self) -> dict[str, Try]:
        """For each exercise, the last code that passed, or else the last that was checked."""
        found = {PLAYER: Try(self._player)} if self._player else {}
        for id in self._programs:
            kept = [each for each in progress.current().attempts(id) if each.answer]
            if best := [each for each in kept if each.right] or kept:
                found[id] = Try(best[-1].answer, at=kept[0].at)
        return found

    def _hand_in_exercises(self) -> None:
        self._hand_in(self._lesson, {id: id for id in self._games})

    def _render(self, ui: Controls) -> Markup:
        about = "The file also holds any Python that you have checked."
        if self._player:
            about = "If you change your player, run its cell and then this one again."
        return join(
            heading(self._task),
            bar(ui.text("name", "Your full name", enter=DOWNLOAD)),
            bar(ui.button(DOWNLOAD, self._hand_in_exercises, primary=True)),
            ui.message(self._receipt, tone="right"),
            self._take_problem(ui),
            tag("p", about, class_="dl-quiet"),
        )

    def _picture(self) -> Picture:
        return caption(f"{self._task} Type your name, and press “{DOWNLOAD}”.")


def _player_script(player: object, lesson: int | None) -> str:
    if not callable(player):
        raise DominoError("Give the player itself, with no brackets: player=my_player.")
    script, expression = code_of(player, passed_after=lesson)
    if not expression:
        raise DominoError("The player's code was not found. Define it in a cell of this notebook.")
    return f"{script}\n\n{PLAYER} = {expression}"
