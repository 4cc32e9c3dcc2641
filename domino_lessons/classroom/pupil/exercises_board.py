"""Handing in: a name, and one button."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import UTC, datetime
from functools import cached_property, partial
from pathlib import Path
from types import ModuleType
from typing import Any

from ..._support.words import counted, listed
from ...drawing import Picture, caption
from ...drawing.markup import Markup, join, tag
from ...errors import DominoError
from ...practice.checked_code import Kept, player_code
from ...questions.catalogue import entries
from ...questions.code.own import exercises_in
from ...storage import learners, progress
from ...storage.files import write_whole
from ...widgets.board import Board
from ...widgets.controls import Controls, bar, folded, heading, quiet
from ...widgets.learner import as_owner, chooser
from .. import names
from ..sheets.codes import check_lesson
from .handin import PLAYER, HandIn, Try, first_and_last

DOWNLOAD = "Download my answers"


def gathered(lesson: int | None, saved_as: Mapping[str, str], name: str, **more: Any) -> HandIn:
    """The work as it stands. `saved_as` gives each question's name in the progress folder."""
    saved = progress.current()
    answers = {
        id: [Try(a.answer, a.hints, a.at) for a in first_and_last(saved.attempts(stored))]
        for id, stored in saved_as.items()
    }
    now = datetime.now(UTC).isoformat(timespec="seconds")
    return HandIn(name, lesson, answers, made=now, **more)


class HandingBoard(Board):
    """A board from which saved answers can be handed in."""

    _receipt = ""

    def _hand_in(self, gather: Callable[[str], HandIn]) -> None:
        """Download the answers, asking first if they were given under another name."""
        self._receipt = ""
        name = _full_name(self._fields.get("name", ""))
        as_owner(self, name, partial(self._download_work, gather(name)))

    def _download_work(self, work: HandIn) -> None:
        self._download(work.file_name, work.write())
        answered = sum(map(bool, work.answers.values()))
        scripts = len(work.python.keys() - {PLAYER})
        contents = []
        if work.answers:
            questions = counted(len(work.answers), "question")
            contents.append(f"your answers to {answered} of {questions}")
        if scripts or not work.answers:
            contents.append(f"your Python for {counted(scripts, 'exercise')}")
        if PLAYER in work.python:
            contents.append("your player")
        self._receipt = (
            f"{work.file_name} is in your downloads, with {listed(contents)}. "
            "Give that file to your teacher."
        )


def _full_name(typed: object) -> str:
    if not isinstance(typed, str) or not (name := names.tidy(typed)):
        raise DominoError("Type your name first, so that your teacher knows whose work it is.")
    return name


def _chosen(attempts: list[progress.Attempt]) -> progress.Attempt:
    """The last code that passed, or else the last checked, with the time of the first check."""
    # If what passed could not be kept, an earlier wrong try must not go in its place.
    best = [each for each in attempts if each.right] or attempts
    kept = [each for each in best if each.answer] or best
    return replace(kept[-1], at=attempts[0].at)


class ExercisesBoard(HandingBoard):
    """The foot of a lesson's exercises."""

    def __init__(self, lesson: int | None, exercises: ModuleType | None, player: object) -> None:
        if lesson is None and exercises is None:
            raise DominoError("Say which lesson to hand in, as in hand_in(13).")
        self._lesson = None if lesson is None else check_lesson(lesson)
        mine = [each for each in entries().values() if each.lesson.number == lesson]
        self._games = {each.id: each.id for each in mine if each.part == "game"}
        self._titles = {each.id: each.title for each in mine if each.part == "python"}
        self._player = Kept("") if player is None else _kept_player(player)
        what = ["your player"] if player else []
        if lesson is not None:
            what.append(f"the exercises of lesson {lesson}")
        if exercises is not None:
            self._titles |= {id: each.title for id, each in exercises_in(exercises).items()}
            what.append(f"the exercises in {exercises.__name__}")
        super().__init__("Hand in")
        self._task = f"Hand in {listed(what)}."
        self._follow(self._forget, self._titles)
        self._fields["name"] = learners.here().working().name
        self._redraw()

    def save(self, name: str) -> Path:
        """Write the hand-in beside the notebook, and give its path."""
        name, people = _full_name(name), learners.here()
        if not progress.claim(name):
            if not progress.claim(name, vouched=len(people.all()) == 1):
                raise DominoError(
                    f"This work is {people.working().label}'s, so it was not saved as {name}'s. "
                    "Run hand_in without save, and it will ask whose it is and offer a fresh start."
                )
            print(f"The work that was saved here earlier, with no name, now counts as {name}'s.")
        work = self._gather(name)
        path = Path(work.file_name).absolute()
        write_whole(path, work.write())
        if unsent := self._unsent():
            print(unsent)
        return path

    @cached_property
    def _saved(self) -> dict[str, progress.Attempt]:
        return self._choose()

    def _choose(self) -> dict[str, progress.Attempt]:
        saved = progress.current()
        return {id: _chosen(tries) for id in self._titles if (tries := saved.attempts(id))}

    def _forget(self) -> None:
        self._receipt, self._fields["name"] = "", learners.here().working().name
        if self._player.script:
            self._player = Kept("", "To hand in a player, run its cell and then this one again.")

    def _gather(self, name: str) -> HandIn:
        python = {PLAYER: Try(self._player.script)} if self._player.script else {}
        python |= {id: Try(a.answer, at=a.at) for id, a in self._choose().items() if a.answer}
        return gathered(self._lesson, self._games, name, python=python)

    def _unsent(self) -> str:
        """What the pupil may think is in the file, but is not."""
        chosen = self._choose()
        lost = [self._titles[id] for id, each in chosen.items() if each.right and not each.answer]
        said = lost and (
            f"Your code for {listed(f'“{title}”' for title in lost)} passed, but was not kept, so "
            "it is not in the file. Check it again in a notebook, or hand in the notebook itself."
        )
        return f"{said or ''} {self._player.warning}".strip()

    def _render(self, ui: Controls) -> Markup:
        send = partial(self._hand_in, self._gather)
        about = "If you change your player, run its cell and then this one again."
        return join(
            heading(self._task),
            bar(ui.text("name", "Your full name", enter=DOWNLOAD)),
            bar(ui.button(DOWNLOAD, send, primary=True)),
            ui.message(self._receipt, tone="right"),
            self._take_problem(ui),
            ui.message(self._unsent(), tone="hint"),
            bool(self._player.script) and quiet(about),
            self._to_be_sent(),
            chooser(ui),
        )

    def _to_be_sent(self) -> Markup:
        scripts = {"Your player": self._player.script} if self._player.script else {}
        for id, each in self._saved.items():
            if each.answer:
                verdict = "which passed" if each.right else "which has not passed"
                scripts[f"{self._titles[id]}, {verdict}"] = each.answer
        if not scripts:
            about = "The file also holds any Python that you check. You have checked none yet."
            return quiet(about) if self._titles else Markup()
        return folded(
            "The Python that will be sent",
            quiet("Each answer goes with the code that you ran before it."),
            (join(tag("p", tag("b", title)), tag("pre", code)) for title, code in scripts.items()),
        )

    def _picture(self) -> Picture:
        return caption(f"{self._task} Type your name, and press “{DOWNLOAD}”.")


def _kept_player(player: object) -> Kept:
    if not callable(player):
        raise DominoError("Give the player itself, with no brackets: player=my_player.")
    kept = player_code(player, PLAYER)
    if not kept.script:
        raise DominoError(kept.warning)
    return kept
