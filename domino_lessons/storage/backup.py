"""All of a learner's progress as one file, and adding such a file to another folder."""

from __future__ import annotations

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from ..errors import DominoError
from .progress import BAD_DATA, Attempt, Progress, Record, versioned

FORMAT = "domino-lessons-progress"
VERSION = 2
"""Version 1 had no "record"."""
LARGEST = 50_000_000


def _attempt(record: Any) -> Record:
    Attempt.read(record)
    return dict(record)


_LOGS: dict[str, Callable[[Any], Record]] = {"answers": _attempt, "record": versioned}
"""Each folder of append-only files that travels, with what checks one of its lines."""


@dataclass(frozen=True)
class Clash:
    """A table with one game in this folder and another in the file."""

    table: str
    here: Record
    in_file: Record


@dataclass
class Restored:
    """What a restore has done, and what it leaves for the learner to decide."""

    lines: dict[str, int] = field(default_factory=lambda: dict.fromkeys(_LOGS, 0))
    games: int = 0
    clashes: list[Clash] = field(default_factory=list)
    failure: str = ""
    """Why it stopped before the end, if it did."""


def backup(saved: Progress) -> bytes:
    """Everything, as one file to take to another machine."""
    logs = {
        kind: {name: saved.lines(kind, name, read) for name in saved.names(kind)}
        for kind, read in _LOGS.items()
    }
    games = {table: game for table in saved.tables() if (game := saved.game(table))}
    return json.dumps({"format": FORMAT, "version": VERSION, **logs, "games": games}).encode()


def restore(saved: Progress, data: bytes) -> Restored:
    """Add what a backup has and this folder lacks. No game here is lost."""
    logs, games = _read(data)
    done, changed = Restored(), set()
    try:
        for kind, files in logs.items():
            for name, records in files.items():
                if added := saved.merge(kind, name, records, _LOGS[kind]):
                    done.lines[kind] += len(added)
                    changed.add(name)
        for table, game in games.items():
            here = saved.game(table)
            if here and _includes(here, game):
                continue
            if here and not _includes(game, here):
                done.clashes.append(Clash(table, here, game))
                continue
            saved.replace_game(table, game)
            done.games += 1
            changed.add(table)
    except OSError as error:
        done.failure = _unwritable(saved, error)
    saved.announce(changed)
    return done


def take_from_file(saved: Progress, clash: Clash) -> None:
    """Settle a clash in favour of the file's game."""
    try:
        saved.replace_game(clash.table, clash.in_file)
    except OSError as error:
        raise DominoError(_unwritable(saved, error)) from None
    saved.announce([clash.table])


def steps_of(game: Record) -> list[Any]:
    """The steps of a saved game, which its table has yet to check."""
    steps = game.get("steps")
    return steps if isinstance(steps, list) else []


def _includes(game: Record, other: Record) -> bool:
    """Whether every step of the other game is in this one."""
    steps = steps_of(other)
    if not steps:
        return True
    return game.get("seed") == other.get("seed") and steps_of(game)[: len(steps)] == steps


def _unwritable(saved: Progress, error: OSError) -> str:
    return f"The folder {saved.folder.name} cannot be written to ({error.strerror})."


def _read(data: bytes) -> tuple[dict[str, dict[str, list[Record]]], dict[str, Record]]:
    if len(data) > LARGEST:
        raise DominoError("That file is over 50 MB, which is too large to be saved progress.")
    with suppress(*BAD_DATA):
        whole = json.loads(data)
        if whole["format"] == FORMAT and whole["version"] in (1, VERSION):
            whole.setdefault("record", {})
            logs = {
                kind: {name: list(map(read, lines)) for name, lines in whole[kind].items()}
                for kind, read in _LOGS.items()
            }
            games = whole["games"].items()
            return logs, {table: versioned({"version": 1, **game}) for table, game in games}
    raise DominoError(
        "That file is not one made by “Download my progress”, or it is damaged, or it comes from "
        "a newer version of the course. Nothing has been changed."
    )
