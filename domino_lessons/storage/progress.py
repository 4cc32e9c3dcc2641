"""What a learner has done, kept in small files. `docs/progress.md` describes the format.

Each question has its own file, and an answer is added to its end. So two notebooks cannot overwrite
each other, a kill can tear only the line being written, and saving costs the same however long
the history is.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias, TypeVar
from urllib.parse import quote, unquote
from weakref import WeakMethod

from .._support.words import counted
from . import learners, order
from .disk import Disk
from .order import Record as Record

__all__: list[str] = []  # The files are the public interface, not this module.

VERSION = 1
BAD_DATA = (ValueError, TypeError, KeyError, AttributeError, RecursionError)

T = TypeVar("T")
Watcher: TypeAlias = Callable[[frozenset[str]], object]


def now() -> str:
    """The time as an attempt stores it."""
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
    at: str = field(default_factory=lambda: now())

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
        self._disk = Disk(folder)
        self._watchers: list[WeakMethod[Watcher]] = []

    def take_notices(self) -> list[str]:
        """Warnings that have not been shown yet. Each is given once."""
        return self._disk.take_notices()

    def flush(self) -> bool:
        """Try again to write whatever could not be saved, and say if saving has now resumed."""
        return self._disk.flush()

    def watch(self, method: Watcher) -> None:
        """Call a method with the names of whatever this kernel appends to or restores.

        The method is held weakly, so watching does not keep its board alive.
        """
        others = [each for each in self._watchers if each() not in (None, method)]
        self._watchers = [*others, WeakMethod(method)]

    def announce(self, names: Iterable[str] = ()) -> None:
        """Tell the watchers which questions, tables or files have changed. None means any."""
        changed = frozenset(names)
        for watcher in self._watchers:
            if method := watcher():
                method(changed)

    # Answers.

    def questions(self) -> set[str]:
        """The id of every question that has been attempted."""
        return set(self.names("answers"))

    def attempts(self, question: str) -> list[Attempt]:
        """Every attempt at a question, in the order in which they were made. Never sort by `at`."""
        return self.lines("answers", question, Attempt.read)

    def record(self, question: str, *attempts: Attempt) -> None:
        """Save attempts, after whatever is there."""
        self.append("answers", question, *(attempt.record for attempt in attempts))

    # Small things that a board remembers, such as the code of the last sheet.

    def recall(self, name: str) -> str:
        """What was last remembered under a name, or ""."""
        values = self.lines("remembered", name, lambda record: str(versioned(record)["value"]))
        return values[-1] if values else ""

    def remember(self, name: str, value: str) -> None:
        """Keep some text for this learner on this computer. It is in no download."""
        if value != self.recall(name):
            self.append("remembered", name, {"value": value})

    # Folders of files with one record on each line.

    def names(self, kind: str) -> list[str]:
        """The files in one such folder."""
        return self._names(kind, ".jsonl")

    def lines(self, kind: str, name: str, read: Callable[[Any], T]) -> list[T]:
        """What `read` makes of each record, oldest first. It refuses one by raising BAD_DATA."""
        found, _ = self._sorted_out(self._path(kind, name, ".jsonl"), read)
        return [value for _, value in found]

    def records(self, kind: str, name: str, check: Callable[[Any], object]) -> list[Record]:
        """The records as they are stored, less any that `check` refuses."""
        found, _ = self._sorted_out(self._path(kind, name, ".jsonl"), check)
        return [record for record, _ in found]

    def append(self, kind: str, name: str, *records: Record) -> None:
        """Save records, after whatever is there."""
        path = self._path(kind, name, ".jsonl")
        with suppress(OSError):
            if not path.stat().st_size:
                self._sorted_out(path, versioned)  # Report it now, or this line would hide that.
        self._disk.append(path, _as_lines(records))
        self.announce([name])  # First, so that any notice goes to the board that was pressed.
        self.flush()

    def merge(
        self, kind: str, name: str, records: list[Record], check: Callable[[Any], object]
    ) -> list[Record]:
        """Save the records that the file lacks, and give them. Raises OSError if it cannot."""
        path = self._path(kind, name, ".jsonl")
        found, damaged = self._sorted_out(path, check)
        here = [record for record, _ in found]
        interleave = order.right_answer_last if kind == "answers" else order.by_time
        whole = order.merged(here, order.in_order(records), interleave)
        if len(whole) > len(here):
            self._disk.replace_now(path, b"\n".join(damaged) + _as_lines(whole))
        known = set(map(id, here))
        return [record for record in whole if id(record) not in known]

    def _sorted_out(
        self, path: Path, read: Callable[[Any], T]
    ) -> tuple[list[tuple[Record, T]], list[bytes]]:
        """A file's records in order, each with what `read` makes of it, and its damaged lines."""
        data = self._disk.read(path)
        records, values, damaged = [], {}, []
        for line in filter(bytes.strip, (data or b"").splitlines()):
            try:
                record = dict(json.loads(line))
                values[id(record)] = read(record)
                records.append(record)
            except BAD_DATA:
                damaged.append(line)
        if damaged:
            self._disk.notify(
                path,
                f"{counted(len(damaged), 'line')} in {self._disk.shown(path)} could not be read: "
                "damaged, or from a newer version of the course. The file is kept, and the rest "
                "is in use.",
            )
        elif data is not None and not records:
            self._disk.notify(
                path,
                f"{self._disk.shown(path)} has been emptied, so what it held could not be read. "
                "If you have downloaded your progress, “Restore progress” will bring it back.",
            )
        return [(record, values[id(record)]) for record in order.in_order(records)], damaged

    # Games.

    def tables(self) -> list[str]:
        """The name of every table that has a game saved."""
        return self._names("games", ".json")

    def game(self, table: str) -> Record | None:
        """The game saved at a table, if there is one."""
        data = self._disk.read(self._path("games", table, ".json"))
        if data is not None:
            with suppress(*BAD_DATA):
                return versioned(json.loads(data))
            self.set_aside(table)
        return None

    def save_game(self, table: str, game: Record) -> None:
        """Replace the game saved at a table, all at once or not at all."""
        data = json.dumps({**game, "version": VERSION}).encode()
        self._disk.replace(self._path("games", table, ".json"), data)
        self.flush()

    def replace_game(self, table: str, game: Record) -> None:
        """Save a game, keeping the file of any that was there. Raises OSError if it cannot."""
        path = self._path("games", table, ".json")
        self._disk.replace_now(path, json.dumps(game).encode(), keep_old=True)

    def set_aside(self, table: str) -> None:
        """Keep a saved game that cannot be used, under a name that nothing will overwrite."""
        kept = self._disk.set_aside(self._path("games", table, ".json"))
        self._disk.notify(
            kept,
            "The saved game could not be read: damaged, or from a newer version of the course. "
            f"It is kept as {self._disk.shown(kept)}, and its table has a new game.",
        )

    # The names of files. A "%" becomes "+", as the first site's storage could not hold one.

    def _path(self, kind: str, name: str, suffix: str) -> Path:
        safe = quote(name, safe="", errors="replace").replace("%", "+")
        return self.folder / kind / (safe + suffix)

    def _names(self, kind: str, suffix: str) -> list[str]:
        found = self._disk.listing(self.folder / kind, suffix)
        return sorted(unquote(path.stem.replace("+", "%")) for path in found)


def _as_lines(records: Iterable[Record]) -> bytes:
    # The new line comes first, so that a line torn by a kill cannot spoil the next one.
    stamped = ({"version": VERSION, **record, order.PLACED: True} for record in records)
    return "".join(f"\n{json.dumps(record)}" for record in stamped).encode()


def in_solutions() -> bool:
    """Whether the running notebook is one of the solutions."""
    return Path.cwd().name == "solutions"


def current() -> Progress:
    """The progress of whoever is working now. Ask each time, since that may change."""
    return _opened(learners.here().working().folder)


_opened = cache(Progress)
