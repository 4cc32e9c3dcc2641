"""What a learner has done, kept in small files. `docs/progress.md` describes the format.

Each question has its own file, which is only ever added to. So two notebooks cannot overwrite each
other, a kill can tear only the line being written, and saving costs the same however long the
history is.
"""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias, TypeVar
from urllib.parse import quote, unquote
from weakref import WeakMethod

from .._support.syllabus import FOLDERS
from .._support.words import counted
from .files import move, unused, write_whole

__all__: list[str] = []  # The files are the public interface, not this module.

VERSION = 1
BAD_DATA = (ValueError, TypeError, KeyError, AttributeError, RecursionError)

T = TypeVar("T")
Record: TypeAlias = dict[str, Any]
Watcher: TypeAlias = Callable[[frozenset[str]], object]


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


def versioned(record: Any) -> Record:
    """A stored record that this release can use. Raises one of BAD_DATA if it is not one."""
    if record["version"] != VERSION:
        raise ValueError("another version")
    return dict(record)


@dataclass(frozen=True)
class Attempt:
    """One answer, as it was given, and what the check made of it."""

    answer: str
    """For a Python exercise, a script that ends by checking the learner's function."""
    right: bool
    mistake: str = ""
    hints: int = 0
    at: str = field(default_factory=_now)

    @classmethod
    def read(cls, record: Any) -> Attempt:
        """The attempt in a stored record. Raises one of BAD_DATA if it holds none."""
        shape = {"answer": str, "right": bool, "mistake": str, "hints": int, "at": str}
        if record["version"] != VERSION or any(type(record[k]) is not shape[k] for k in shape):
            raise ValueError("not an attempt")
        return cls(**{key: record[key] for key in shape})

    @property
    def record(self) -> Record:
        """The attempt as it is stored."""
        return {"version": VERSION, **asdict(self)}


class Progress:
    """One learner's folder. Trouble with it becomes a notice, and never stops a lesson."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._unsaved: dict[tuple[str, str], list[Record]] = {}
        self._notices: dict[str, str | None] = {}
        self._watchers: list[WeakMethod[Watcher]] = []

    def take_notices(self) -> list[str]:
        """Warnings that have not been shown yet. Each is given once."""
        fresh = [text for text in self._notices.values() if text]
        self._notices = dict.fromkeys(self._notices)
        return fresh

    def watch(self, method: Watcher) -> None:
        """Call a method with the names of whatever this kernel appends to or restores.

        The method is held weakly, so watching does not keep its board alive.
        """
        self._watchers = [each for each in self._watchers if each()]
        self._watchers.append(WeakMethod(method))

    def announce(self, names: Iterable[str]) -> None:
        """Tell the watchers that these questions, tables or files have changed."""
        changed = frozenset(names)
        for watcher in list(self._watchers):
            if method := watcher():
                method(changed)

    # Answers.

    def questions(self) -> set[str]:
        """The id of every question that has been attempted."""
        return set(self.names("answers"))

    def attempts(self, question: str) -> list[Attempt]:
        """Every attempt at a question, oldest first."""
        return sorted(self.lines("answers", question, Attempt.read), key=lambda each: each.at)

    def record(self, question: str, *attempts: Attempt) -> None:
        """Save attempts, after whatever is there."""
        self.append("answers", question, *(attempt.record for attempt in attempts))

    # Folders of files that are only ever added to, with one record on each line.

    def names(self, kind: str) -> list[str]:
        """The files in one such folder."""
        unsaved = (name for folder, name in self._unsaved if folder == kind)
        return sorted({*self._names(kind, ".jsonl"), *unsaved})

    def lines(self, kind: str, name: str, read: Callable[[Any], T]) -> list[T]:
        """What `read` makes of each record. It refuses one by raising one of BAD_DATA."""
        unsaved = map(read, self._unsaved.get((kind, name), ()))
        return [*self._lines_on_disk(kind, name, read), *unsaved]

    def append(self, kind: str, name: str, *records: Record) -> None:
        """Save records, after whatever is there. If that fails, they last as long as the kernel."""
        stamped = [{"version": VERSION, **record} for record in records]
        try:
            self._append(kind, name, stamped)
        except OSError as error:
            self._unsaved.setdefault((kind, name), []).extend(stamped)
            self.announce([name])  # First, so that the notice goes to the board that was pressed.
            self._cannot_save(error)
        else:
            self.announce([name])

    def merge(self, kind: str, name: str, records: Iterable[Record]) -> int:
        """Save the records that the file lacks, and count them. Raises OSError if it cannot."""
        known = set(self._lines_on_disk(kind, name, _identity))
        missing = {key: record for record in records if (key := _identity(record)) not in known}
        if missing:
            self._append(kind, name, missing.values())
        return len(missing)

    # Games.

    def tables(self) -> list[str]:
        """The name of every table that has a game saved."""
        return self._names("games", ".json")

    def game(self, table: str) -> Record | None:
        """The game saved at a table, if there is one."""
        data = self._read(self._path("games", table, ".json"))
        with suppress(*BAD_DATA):
            return versioned(json.loads(data))
        if data:
            self.set_aside(table)
        return None

    def save_game(self, table: str, game: Record) -> None:
        """Replace the game saved at a table, all at once or not at all."""
        path = self._path("games", table, ".json")
        if f"keep {path}" in self._notices:
            return
        try:
            write_whole(path, json.dumps({**game, "version": VERSION}).encode())
        except OSError as error:
            self._cannot_save(error)

    def replace_game(self, table: str, game: Record) -> None:
        """Save a game, keeping the file of any that was there. Raises OSError if it cannot."""
        path = self._path("games", table, ".json")
        write_whole(path, json.dumps(game).encode(), old_to=_beside(path, "replaced"))

    def set_aside(self, table: str) -> None:
        """Keep a saved game that cannot be used, under a name that nothing will overwrite."""
        path = self._path("games", table, ".json")
        try:
            kept = move(path, _beside(path, "damaged"))
        except OSError:
            kept = path
        self._notices.setdefault(
            f"keep {kept}",
            "The saved game could not be read: damaged, or from a newer version of the course. "
            f"It is kept as {self._shown(kept)}, and its table has a new game.",
        )

    # The disk.

    def _lines_on_disk(self, kind: str, name: str, read: Callable[[Any], T]) -> list[T]:
        path = self._path(kind, name, ".jsonl")
        found, damaged = [], 0
        for line in filter(bytes.strip, self._read(path).splitlines()):
            try:
                found.append(read(json.loads(line)))
            except BAD_DATA:
                damaged += 1
        if damaged:
            self._notices.setdefault(
                str(path),
                f"{counted(damaged, 'line')} in {self._shown(path)} could not be read: damaged, or "
                "from a newer version of the course. The file is kept, and the rest is in use.",
            )
        return found

    def _append(self, kind: str, name: str, records: Iterable[Record]) -> None:
        path = self._path(kind, name, ".jsonl")
        # The new line comes first, so that a line torn by a kill cannot spoil the next one.
        lines = "".join(f"\n{json.dumps(record)}" for record in records)
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("ab") as file:
            file.write(lines.encode())

    def _path(self, kind: str, name: str, suffix: str) -> Path:
        # JupyterLite's files cannot have "%" in their names.
        safe = quote(name, safe="", errors="replace").replace("%", "+")
        return self.folder / kind / (safe + suffix)

    def _names(self, kind: str, suffix: str) -> list[str]:
        with suppress(OSError):
            found = (self.folder / kind).glob(f"*{suffix}")
            return sorted(unquote(path.stem.replace("+", "%")) for path in found)
        return []

    def _shown(self, path: Path) -> str:
        return path.relative_to(self.folder.parent).as_posix()

    def _read(self, path: Path) -> bytes:
        try:
            return path.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return b""
        except OSError as error:
            notice = f"{self._shown(path)} could not be opened ({error.strerror}). It is kept."
            self._notices.setdefault(f"keep {path}", notice)
            return b""

    def _cannot_save(self, error: OSError) -> None:
        self._notices.setdefault(
            "read-only",
            f"Your progress cannot be saved in {self.folder.name} ({error.strerror}). "
            "The lesson works all the same, but your answers will be gone when you close it.",
        )


def _identity(record: Any) -> str:
    return json.dumps(record, sort_keys=True)


def _beside(path: Path, why: str) -> Path:
    return unused(lambda number: path.with_name(f"{path.name}.{why}-{number}"))


def learner_folder() -> Path:
    """The folder that holds the learner's copy of the course."""
    here = Path.cwd()
    return here.parent if here.name in FOLDERS else here


def in_solutions() -> bool:
    """Whether the running notebook is one of the solutions."""
    return Path.cwd().name == "solutions"


def current() -> Progress:
    """The progress of whoever is running this notebook."""
    chosen = os.environ.get("DOMINO_LESSONS_PROGRESS")
    return _opened(Path(chosen).absolute() if chosen else learner_folder() / "my-progress")


_opened = cache(Progress)
