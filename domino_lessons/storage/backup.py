"""All of a learner's progress as a download, and adding a download to another folder."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from ..errors import DominoError
from .progress import BAD_DATA, Attempt, Progress, Record, versioned

FORMAT = "domino-lessons-progress"
VERSION = 2
"""Version 1 had no "record"."""
LARGEST = 50_000_000
"""Bytes in one file. More progress than this is downloaded as several files."""

_LOGS: dict[str, Callable[[Any], object]] = {"answers": Attempt.read, "record": versioned}
"""Each folder of lines that travels, with what checks one of its lines."""


@dataclass
class Backup:
    """What a download holds."""

    learner: str = ""
    logs: dict[tuple[str, str], list[Record]] = field(default_factory=dict)
    """The lines of each file, by its folder and its name."""
    games: dict[str, Record] = field(default_factory=dict)

    @classmethod
    def of(cls, saved: Progress, learner: str = "") -> Backup:
        """Everything, including whatever could not be saved."""
        logs = {
            (kind, name): saved.records(kind, name, check)
            for kind, check in _LOGS.items()
            for name in saved.names(kind)
        }
        return cls(
            learner, logs, {name: game for name in saved.tables() if (game := saved.game(name))}
        )

    @classmethod
    def read(cls, data: bytes) -> Backup:
        """The download in a file."""
        if len(data) > LARGEST:
            limit = f"{LARGEST / 1e6:g} MB"
            raise DominoError(f"That file is over {limit}, so it is not saved progress.")
        with suppress(*BAD_DATA):
            whole = {"record": {}, "learner": "", **json.loads(data)}
            if whole["format"] == FORMAT and whole["version"] in (1, VERSION):
                found = cls(str(whole["learner"]))
                for kind, check in _LOGS.items():
                    for name, lines in whole[kind].items():
                        found.logs[kind, name] = [dict(line) for line in lines if check(line)]
                for table, game in whole["games"].items():
                    found.games[table] = versioned({"version": 1, **game})
                return found
        raise DominoError(
            "That file is not one made by “Download my progress”, or it is damaged, or it comes "
            "from a newer version of the course. Nothing has been changed."
        )

    def write(self) -> bytes:
        """The download as one file, however large."""
        whole: Record = {"format": FORMAT, "version": VERSION, "learner": self.learner}
        whole |= {kind: {} for kind in _LOGS}
        for (kind, name), lines in self.logs.items():
            whole[kind][name] = lines
        return json.dumps({**whole, "games": self.games}).encode()

    def files(self) -> list[bytes]:
        """The download in as many files as it takes for `read` to accept each."""
        data = self.write()
        if len(data) <= LARGEST:
            return [data]
        return [file for half in self._halves() for file in half.files()]

    def _halves(self) -> Iterator[Backup]:
        logs, games = list(self.logs.items()), list(self.games.items())
        if len(logs) + len(games) > 1:
            yield Backup(self.learner, dict(logs[::2]), dict(games[len(logs) % 2 :: 2]))
            yield Backup(self.learner, dict(logs[1::2]), dict(games[1 - len(logs) % 2 :: 2]))
        elif logs and len(logs[0][1]) > 2:
            # The halves share a line, which puts them in order whichever is restored first.
            ((name, lines),) = logs
            middle = len(lines) // 2
            yield Backup(self.learner, {name: lines[: middle + 1]})
            yield Backup(self.learner, {name: lines[middle:]})
        else:
            (culprit,) = self.games or [name for _, name in self.logs]
            raise DominoError(f"What is saved as {culprit} is too large to download.")


@dataclass(frozen=True)
class Clash:
    """A table with one game in this folder and another in the file."""

    table: str
    here: Record
    in_file: Record


@dataclass
class Restored:
    """What a restore has done, and what it leaves for the learner to decide."""

    lines: dict[tuple[str, str], list[Record]] = field(default_factory=dict)
    tables: set[str] = field(default_factory=set)
    positions: int = 0
    clashes: list[Clash] = field(default_factory=list)
    failure: str = ""
    """Why it stopped before the end, if it did."""


def restore(saved: Progress, *backups: Backup) -> Restored:
    """Add what some downloads have and this folder lacks. Nothing here is lost."""
    done = Restored()
    try:
        for backup in backups:
            for (kind, name), records in backup.logs.items():
                if added := saved.merge(kind, name, records, _LOGS[kind]):
                    done.lines.setdefault((kind, name), []).extend(added)
            for table, game in backup.games.items():
                (_restore_study if "study" in game else _restore_game)(saved, table, game, done)
    except OSError as error:
        done.failure = _unwritable(saved, error)
    saved.announce([*(name for _, name in done.lines), *done.tables])
    return done


def take_from_file(saved: Progress, clash: Clash) -> None:
    """Settle a clash in favour of the file's game."""
    try:
        saved.replace_game(clash.table, clash.in_file)
    except OSError as error:
        raise DominoError(_unwritable(saved, error)) from None
    saved.announce([clash.table])


def steps_of(game: object, key: str = "steps") -> list[Any]:
    """The steps of a saved game, which its table has yet to check."""
    steps = game.get(key) if isinstance(game, dict) else None
    return steps if isinstance(steps, list) else []


def _restore_game(saved: Progress, table: str, game: Record, done: Restored) -> None:
    here = saved.game(table)
    if here:
        here_has_all, file_has_all = _includes(here, game), _includes(game, here)
        if not (here_has_all or file_has_all):
            done.clashes.append(Clash(table, here, game))
            return
        if here_has_all and not (file_has_all and len(steps_of(game)) > len(steps_of(here))):
            return
    saved.replace_game(table, game)
    done.tables.add(table)


def _restore_study(saved: Progress, table: str, study: Record, done: Restored) -> None:
    """The study board has room for everyone's positions, so there is nothing to choose."""
    here = saved.game(table) or {}
    mine, theirs = steps_of(here), steps_of(study)
    if new := [line for line in theirs if line not in mine]:
        has_all_mine = all(line in theirs for line in mine)
        saved.replace_game(table, study if has_all_mine else {**here, "steps": new + mine})
        done.positions += len(new)
        saved.announce([table])


def _includes(game: Record, other: Record) -> bool:
    """Whether every step that the other table could show is at this one too."""
    return all(
        any(seed == own_seed and own[: len(steps)] == steps for own_seed, own in _played(game))
        for seed, steps in _played(other)
    )


def _played(game: Record) -> list[tuple[object, list[Any]]]:
    """The seed and steps of a table's game, and of the one behind “Back to the last game”."""
    return [
        (each.get("seed"), steps)
        for each in (game, game.get("previous") or {})
        if (steps := steps_of(each) + steps_of(each, "undone"))
    ]


def _unwritable(saved: Progress, error: OSError) -> str:
    return f"The folder {saved.folder.name} cannot be written to ({error.strerror})."
