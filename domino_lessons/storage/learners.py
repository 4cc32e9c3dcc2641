"""The people who share one computer. Each has a folder of progress, chosen by name."""

import json
import os
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .._support.syllabus import FOLDERS
from .._support.words import quoted
from ..errors import DominoError
from .files import unused, write_whole

VERSION = 1
LONGEST_NAME = 200
_NAME_FILE, _WORKING_FILE, _OTHERS = "learner.json", "working.json", "learners"


@dataclass(frozen=True)
class Learner:
    """One person. The first has the id "", and no name until one is needed."""

    id: str
    name: str
    folder: Path

    @property
    def label(self) -> str:
        return self.name or f"Learner {self.id or 1}"

    def __str__(self) -> str:
        return f"{self.id or 1}: {self.name}"

    def is_called(self, name: str) -> bool:
        """Whether this is their name, whatever its capitals and spacing."""
        return bool(self.name) and _tidy(name).casefold() == _tidy(self.name).casefold()


@dataclass(frozen=True)
class Learners:
    """Everyone under one folder. Each call reads the disk, since other notebooks change it."""

    root: Path

    def all(self) -> list[Learner]:
        """Everyone, in the order in which they came."""
        ids = [path.name for path in (self.root / _OTHERS).glob("*") if _is_id(path.name)]
        return [self._learner(id) for id in ("", *sorted(ids, key=int))]

    def working(self) -> Learner:
        """Whoever was chosen last."""
        id = _stored(self.root / _WORKING_FILE, "learner")
        return self._learner(id if _is_id(id) and (self.root / _OTHERS / id).is_dir() else "")

    def called(self, name: str) -> Learner | None:
        return next((each for each in self.all() if each.is_called(name)), None)

    def choose(self, id: str) -> Learner:
        _store(self.root / _WORKING_FILE, learner=id)
        return self.working()

    def switch(self, name: str) -> Learner:
        """Hand the computer to the learner of this name, who starts afresh if they are new."""
        name = _checked(name)
        if known := self.called(name):
            return self.choose(known.id)
        folder = unused(lambda number: self.root / _OTHERS / str(number + 1))
        _store(folder / _NAME_FILE, name=name)
        return self.choose(folder.name)

    def rename(self, name: str, id: str | None = None) -> None:
        """Give a name, or another name, to whoever has this id or else is working."""
        name, learner = _checked(name), self.working() if id is None else self._learner(id)
        if self.called(name) not in (None, learner):
            raise DominoError(f"There is already a learner called {quoted(name)} here.")
        _store(learner.folder / _NAME_FILE, name=name)

    def answer_menu(self, request: dict[str, str]) -> dict[str, Any]:
        """Do what the menu in the top bar asks, if anything, and say how things stand.

        It may `choose` a learner by id, or `add` one by name and name a nameless `first` too.
        """
        problem = ""
        try:
            if request.get("first", "").strip() and not self._learner("").name:
                self.rename(request["first"], id="")
            if "add" in request:
                self.switch(request["add"])
            if "choose" in request:
                self.choose(request["choose"])
        except DominoError as error:
            problem = str(error)
        everyone = [{"id": each.id, "name": each.name, "label": each.label} for each in self.all()]
        return {"people": {"working": self.working().id, "learners": everyone}, "problem": problem}

    def _learner(self, id: str) -> Learner:
        folder = self.root / _OTHERS / id if id else self.root
        return Learner(id, _stored(folder / _NAME_FILE, "name"), folder)


def course_folder() -> Path:
    here = Path.cwd()
    return here.parent if here.name in FOLDERS else here


def root(course: Path | None = None) -> Path:
    """The first learner's folder, which has everyone else's inside it."""
    chosen = os.environ.get("DOMINO_LESSONS_PROGRESS")
    return Path(chosen).absolute() if chosen else (course or course_folder()) / "my-progress"


def here(course: Path | None = None) -> Learners:
    """The people who use a copy of the course: this one, unless another is given."""
    return Learners(root(course))


def _is_id(text: str) -> bool:
    return text.isascii() and text.isdecimal()


def _tidy(name: str) -> str:
    spaced = " ".join(unicodedata.normalize("NFC", name).split())
    return "".join(each for each in spaced if unicodedata.category(each) not in ("Cc", "Cs"))


def _checked(name: str) -> str:
    if not (name := _tidy(name)):
        raise DominoError("Type a name first.")
    if len(name) > LONGEST_NAME:
        raise DominoError(f"A name can have at most {LONGEST_NAME} characters.")
    return name


def _stored(path: Path, key: str) -> str:
    """One word from a small file. Without it, a learner is still listed, and has all their work."""
    with suppress(OSError, ValueError, TypeError, KeyError):
        return str(json.loads(path.read_bytes())[key])
    return ""


def _store(path: Path, **values: str) -> None:
    try:
        write_whole(path, json.dumps({"version": VERSION, **values}).encode())
    except OSError as error:
        raise DominoError(f"The change of learner could not be saved ({error.strerror}).") from None
