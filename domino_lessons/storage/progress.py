"""What a learner has done, kept in small files. `docs/progress.md` describes the format.

Each question has its own file, and an answer is added to its end. So two notebooks cannot overwrite
each other, a kill can tear only the line being written, and saving costs the same however long
the history is.
"""

import json
import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeAlias, TypeVar
from urllib.parse import quote, unquote
from weakref import WeakMethod

from .._support.records import check_version, read_as
from .._support.words import counted
from ..errors import DominoError
from . import learners
from .files import append_whole, move, unused, write_whole

VERSION = 1
BAD_DATA = (ValueError, TypeError, LookupError, AttributeError, RecursionError)
PLACED = "in_order"
_FULL = "cannot save"

T = TypeVar("T")
Record: TypeAlias = dict[str, Any]
Watcher: TypeAlias = Callable[[frozenset[str]], object]


def now() -> str:
    """The time as an attempt stores it."""
    return datetime.now(UTC).isoformat(timespec="microseconds")


def versioned(record: Any) -> Record:
    """A stored record that this release can use. Raises one of BAD_DATA if it is not one."""
    check_version(record, VERSION)
    return dict(record)


def in_order(records: Sequence[Record]) -> list[Record]:
    """A file's records, oldest first.

    Earlier releases went by the time, and their restores added old lines after new ones. So a line
    says when its place in the file can be trusted.
    """
    old = [each for each in records if not each.get(PLACED)]
    # A right answer at the end stays there, even if it follows one from a clock that was ahead.
    last = [old.pop()] if old and old[-1].get("right") and "answer" in old[-1] else []
    return [*sorted(old, key=time_of), *last, *(each for each in records if each.get(PLACED))]


def time_of(record: Record) -> str:
    return str(record.get("at", ""))


@dataclass(frozen=True)
class Attempt:
    """One answer, as it was given, and what the check made of it."""

    answer: str
    """For a Python exercise, a script that ends by checking the learner's function."""
    right: bool
    mistake: str = ""
    hints: int = 0
    at: str = field(default_factory=lambda: now())

    @property
    def record(self) -> Record:
        return {"version": VERSION, **asdict(self)}


class Progress:
    """One learner's folder. Trouble with it becomes a notice, and never stops a lesson."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.begun_here: set[str] = set()
        """The questions that had no answer until this kernel saved one."""
        self._unsaved: dict[Path, bytes] = {}
        """What waits to be written: a whole game, or lines to add to a file."""
        self._unreadable: set[Path] = set()
        """Files that are there but could not be used. They are never written over."""
        self._notices: dict[object, str | None] = {}
        """Each notice under what it is about, so that none is given twice."""
        self._watchers: list[WeakMethod[Watcher]] = []

    def take_notices(self) -> list[str]:
        """The warnings that have not been shown yet."""
        fresh = [text for text in self._notices.values() if text]
        self._notices = dict.fromkeys(self._notices)
        return fresh

    def watch(self, method: Watcher) -> None:
        """Have `announce` call a method. It is held weakly, so as not to keep its board alive."""
        others = [each for each in self._watchers if each() not in (None, method)]
        self._watchers = [*others, WeakMethod(method)]

    def announce(self, names: Iterable[str] = ()) -> None:
        """Tell the watchers which questions, tables or files have changed. None means any."""
        changed = frozenset(names)
        for watcher in self._watchers:
            if method := watcher():
                method(changed)

    def questions(self) -> set[str]:
        """The id of every question that has been attempted."""
        return set(self.names("answers"))

    def attempts(self, question: str) -> list[Attempt]:
        """Every attempt at a question, in the order in which they were made. Never sort by `at`."""
        return self.lines("answers", question, partial(read_as, Attempt))

    def record(self, question: str, *attempts: Attempt) -> None:
        if not os.path.exists(self._path("answers", question)):
            self.begun_here.add(question)
        self.append("answers", question, *(attempt.record for attempt in attempts))

    def recall(self, name: str) -> str:
        """What was last remembered under a name, or ""."""
        values = self.lines("remembered", name, lambda record: str(record["value"]))
        return values[-1] if values else ""

    def remember(self, name: str, value: str) -> None:
        """Keep some text, such as the code of the last sheet. It is in no download."""
        if value != self.recall(name):
            self.append("remembered", name, {"value": value})

    # Files with one record on each line.

    def lines(self, kind: str, name: str, read: Callable[[Record], T]) -> list[T]:
        """What `read` makes of each record, oldest first. It refuses one by raising BAD_DATA."""
        return self.sorted_out(kind, name, read)[0]

    def sorted_out(
        self, kind: str, name: str, read: Callable[[Record], T]
    ) -> tuple[list[T], list[bytes]]:
        """A file's `lines`, and those that are damaged."""
        data = self._read(path := self._path(kind, name))
        records, values, damaged = [], {}, []
        for line in filter(bytes.strip, (data or b"").splitlines()):
            try:
                record = versioned(json.loads(line))
                values[id(record)] = read(record)
                records.append(record)
            except BAD_DATA:
                damaged.append(line)
        if damaged:
            self._notices.setdefault(
                path,
                f"{counted(len(damaged), 'line')} in {self._shown(path)} could not be read: "
                "damaged, or from a newer version of the course. The file is kept, and the rest "
                "is in use.",
            )
        elif data is not None and not records:
            self._notices.setdefault(
                path,
                f"{self._shown(path)} has been emptied, so what it held could not be read. "
                "If you have downloaded your progress, “Restore progress” will bring it back.",
            )
        return [values[id(record)] for record in in_order(records)], damaged

    def append(self, kind: str, name: str, *records: Record) -> None:
        path = self._path(kind, name)
        with suppress(OSError):
            if not path.stat().st_size:
                self.sorted_out(kind, name, dict)  # Report it now, or this line would hide that.
        self._unsaved[path] = self._unsaved.get(path, b"") + as_lines(records)
        self.announce([name])  # First, so that any notice goes to the board that was pressed.
        self.flush()

    # Games.

    def game(self, table: str) -> Record | None:
        data = self._read(self._path("games", table))
        if data is not None:
            with suppress(*BAD_DATA):
                return versioned(json.loads(data))
            self.set_aside(table)
        return None

    def save_game(self, table: str, game: Record) -> None:
        """Replace the game saved at a table, all at once or not at all."""
        self._unsaved[self._path("games", table)] = json.dumps(game | {"version": VERSION}).encode()
        self.flush()

    def set_aside(self, table: str) -> None:
        """Keep a saved game that cannot be used, under a name that nothing will overwrite."""
        self._unsaved.pop(path := self._path("games", table), None)
        try:
            path = move(path, _beside(path, "damaged"))
        except OSError:
            self._unreadable.add(path)
        self._notices.setdefault(
            path,
            "The saved game could not be read: damaged, or from a newer version of the course. "
            f"It is kept as {self._shown(path)}, and its table has a new game.",
        )

    # Files of either sort.

    def names(self, kind: str) -> list[str]:
        """What one folder has, or is waiting to have."""
        sample = self._path(kind, "name")
        found = {path for path in self._unsaved if path.parent == sample.parent}
        with suppress(OSError):
            found.update(path for path in sample.parent.iterdir() if path.suffix == sample.suffix)
        return sorted(unquote(path.stem.replace("+", "%")) for path in found)

    def replace(self, kind: str, name: str, data: bytes) -> None:
        """Replace a file that has just been read, or raise OSError. A game's old file is kept."""
        self._write(self._path(kind, name), data, keep_old=kind == "games")

    def flush(self) -> bool:
        """Write whatever is waiting, and say if that ends a failure. Both get a notice."""
        failure = None
        for path, data in list(self._unsaved.items()):
            try:
                (append_whole if path.suffix == ".jsonl" else self._write)(path, data)
                self._unsaved.pop(path, None)
            except OSError as error:
                failure = error
        if failure:
            self._notices.pop("saved", None)
            self._notices.setdefault(
                _FULL,
                f"Your progress cannot be saved in {self._shown(self.folder)} "
                f"({failure.strerror}). Keep this page open: once that is mended, your next click "
                "will save everything.",
            )
        elif _FULL in self._notices:
            del self._notices[_FULL]
            self._notices["saved"] = "Your progress is being saved again, and nothing was lost."
            return True
        return False

    def _read(self, path: Path) -> bytes | None:
        """A file with whatever is waiting to be written to it, or None if there is none."""
        unsaved = self._unsaved.get(path)
        if unsaved and path.suffix == ".json":
            return unsaved
        try:
            data = path.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return unsaved
        except OSError as error:
            self._unreadable.add(path)
            notice = f"{self._shown(path)} could not be opened ({error.strerror}). It is kept."
            self._notices.setdefault(path, notice)
            return unsaved
        self._unreadable.discard(path)
        return data + (unsaved or b"")

    def _write(self, path: Path, data: bytes, *, keep_old: bool = False) -> None:
        keep_old |= path in self._unreadable
        write_whole(path, data, old_to=_beside(path, "replaced") if keep_old else None)
        self._unsaved.pop(path, None)
        self._unreadable.discard(path)

    def _path(self, kind: str, name: str) -> Path:
        # A "%" becomes "+", as the first site's storage could not hold one.
        safe = quote(name, safe="", errors="replace").replace("%", "+")
        return self.folder / kind / (safe + (".json" if kind == "games" else ".jsonl"))

    def _shown(self, path: Path) -> str:
        top = self.folder.parents[1] if self.folder.parent.name == "learners" else self.folder
        return path.relative_to(top.parent).as_posix()


def as_lines(records: Iterable[Record]) -> bytes:
    # The new line comes first, so that a line torn by a kill cannot spoil the next one.
    stamped = ({"version": VERSION, **record, PLACED: True} for record in records)
    return "".join(f"\n{json.dumps(record)}" for record in stamped).encode()


def _beside(path: Path, why: str) -> Path:
    return unused(lambda number: path.with_name(f"{path.name}.{why}-{number}"))


def in_solutions() -> bool:
    return Path.cwd().name == "solutions"


def current() -> Progress:
    """The progress of whoever is working now. Ask each time, since that may change."""
    return _opened(learners.here().working().folder)


_opened = cache(Progress)


def claim(name: str, *, vouched: bool = False) -> bool:
    """Whether the present work is this person's. Work that has no name yet becomes theirs.

    Answers from before this sitting may be anyone's, so the person must have `vouched` for them.
    """
    people, saved = learners.here(), current()
    if people.working().name or people.called(name):
        return people.working().is_called(name)
    if saved.questions() - saved.begun_here and not vouched:
        return False
    with suppress(DominoError):  # A full disk must not stop anyone from handing in.
        people.rename(name)
    return True
