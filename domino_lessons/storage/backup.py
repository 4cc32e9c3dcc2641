"""All of a learner's progress as a download, and adding a download to another folder."""

import heapq
import json
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Self

from .._support.records import read_as
from ..errors import DominoError
from . import progress
from .progress import BAD_DATA, PLACED, Attempt, Progress, Record, versioned

FORMAT = "domino-lessons-progress"
VERSION = 2
"""Version 1 had no "record"."""
LARGEST = 200_000_000
_LOGS = ("answers", "record")


@dataclass
class Backup:
    """What a download holds."""

    learner: str = ""
    parts: dict[tuple[str, str], Any] = field(default_factory=dict)
    """Each game, and the lines of each other file, by its folder and its name."""

    @classmethod
    def of(cls, saved: Progress, learner: str = "") -> Self:
        """Everything, including whatever could not be saved."""
        found = cls(learner)
        for kind in _LOGS:
            for name in saved.names(kind):
                found.parts[kind, name] = saved.lines(kind, name, partial(_checked, kind))
        for name in saved.names("games"):
            if game := saved.game(name):
                found.parts["games", name] = game
        return found

    @classmethod
    def read(cls, data: bytes) -> Self:
        if len(data) > LARGEST:
            raise DominoError("That file is over 200 MB, so it is not saved progress.")
        with suppress(*BAD_DATA):
            whole = {"record": {}, "learner": "", **json.loads(data)}
            if whole["format"] == FORMAT and whole["version"] in (1, VERSION):
                found = cls(str(whole["learner"]))
                for kind in _LOGS:
                    for name, lines in whole[kind].items():
                        found.parts[kind, name] = [_checked(kind, line) for line in lines]
                for name, game in whole["games"].items():
                    found.parts["games", name] = versioned({"version": 1, **game})
                return found
        raise DominoError(
            "That file is not one made by “Download my progress”, or it is damaged, or it comes "
            "from a newer version of the course. Nothing has been changed."
        )

    def write(self) -> bytes:
        """The file. None is made that `read` would refuse."""
        whole: Record = {"format": FORMAT, "version": VERSION, "learner": self.learner}
        whole |= {kind: {} for kind in (*_LOGS, "games")}
        for (kind, name), content in self.parts.items():
            whole[kind][name] = content
        if len(data := json.dumps(whole).encode()) > LARGEST:
            raise DominoError("Your progress is over 200 MB, too much to download. It is all kept.")
        return data


def _checked(kind: str, record: Any) -> Record:
    if kind == "answers":
        read_as(Attempt, record)
    return versioned(record)


@dataclass
class Restored:
    """What a restore has done, and what it leaves for the learner to decide."""

    added: dict[tuple[str, str], list[Any]] = field(default_factory=dict)
    """The new lines of each file, and the study board's new positions."""
    tables: set[str] = field(default_factory=set)
    clashes: dict[str, Record] = field(default_factory=dict)
    """The file's game for each table that has another one here."""
    failure: str = ""
    """Why it stopped before the end, if it did."""


def restore(saved: Progress, backup: Backup, *, overruling: bool = False) -> Restored:
    """Add what a download has and this folder lacks. Nothing here is lost.

    When `overruling`, a clash is settled in favour of the file's game.
    """
    done = Restored()
    try:
        for (kind, name), content in backup.parts.items():
            if kind in _LOGS or "study" in content:
                add = _add_lines if kind in _LOGS else _add_positions
                done.added[kind, name] = add(saved, kind, name, content)
            elif overruling or _is_further(content, here := saved.game(name) or {}):
                saved.replace(kind, name, json.dumps(content).encode())
                done.tables.add(name)
            elif not _includes(here, content):
                done.clashes[name] = content
    except OSError as error:
        done.failure = f"The folder {saved.folder.name} cannot be written to ({error.strerror})."
    saved.announce()
    return done


def _add_lines(saved: Progress, kind: str, name: str, there: list[Record]) -> list[Record]:
    """Save the lines that a file lacks, and give them. Each copy's lines stay in their order."""
    here, damaged = saved.sorted_out(kind, name, partial(_checked, kind))
    places = {_identity(record): place for place, record in enumerate(here)}
    before: dict[int, list[Record]] = {}
    new: list[Record] = []
    for identity, record in {_identity(each): each for each in progress.in_order(there)}.items():
        if identity in places:
            before[places[identity]], new = new, []
        else:
            new.append(record)
    shared = max(before, default=-1) + 1
    whole = [each for place in range(shared) for each in (*before.get(place, ()), here[place])]
    whole += _interleaved(kind, here[shared:], new)
    if added := [*(each for lines in before.values() for each in lines), *new]:
        saved.replace(kind, name, b"\n".join(damaged) + progress.as_lines(whole))
    return added


def _identity(record: Record) -> str:
    return json.dumps({**record, PLACED: True}, sort_keys=True)


def _interleaved(kind: str, here: list[Record], there: list[Record]) -> list[Record]:
    """What two copies of a file have gained since the last line that they share."""
    if kind != "answers":  # The order of games and puzzles sets no mark, so the clock will do.
        return list(heapq.merge(here, there, key=progress.time_of))
    # Nobody can know which of two machines had the later try, so the one that got it right did.
    if here and there and there[-1]["right"] and not here[-1]["right"]:
        return here + there
    return there + here


def _add_positions(saved: Progress, kind: str, name: str, study: Record) -> list[Any]:
    """The study board has room for everyone's positions, so there is nothing to choose."""
    here = saved.game(name) or {}
    mine, theirs = steps_of(here), steps_of(study)
    if new := [line for line in theirs if line not in mine]:
        whole = study if all(line in theirs for line in mine) else {**here, "steps": new + mine}
        saved.replace(kind, name, json.dumps(whole).encode())
    return new


def steps_of(game: object, key: str = "steps") -> list[Any]:
    """The steps of a saved game, which its table has yet to check."""
    steps = game.get(key) if isinstance(game, dict) else None
    return steps if isinstance(steps, list) else []


def _is_further(game: Record, here: Record) -> bool:
    """Whether a file's game has all that is here, and more or with less of it taken back."""
    has_more = not _includes(here, game) or len(steps_of(game)) > len(steps_of(here))
    return not here or (has_more and _includes(game, here))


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
