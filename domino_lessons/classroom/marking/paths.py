"""Find the part of each path that differs from pupil to pupil, whichever platform wrote it.

A path is read as phrases. "Ann Lee_101_file/01_the_set.ipynb" has "Ann Lee", "101" and "file".
Paths that start alike are kept together, until there is a sign that they are two pupils' work.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, groupby, takewhile

from ..._support.syllabus import FOLDERS, LESSONS

_ANYBODYS = re.compile(
    "|".join(each.file.removesuffix(".ipynb").replace("_", "[_ ]") for each in LESSONS)
    + r"|lesson-\d\d-(?:sheet|exercises)|own-(?:sheet-\d+|exercises)"
    + r"|\.(?:zip(?=/)|\w{1,5}$)|Copy of |-Copy\d+| - Copy\b|(?<![^_/])(?:LATE|anon)_"
)
"""What the course, a copy, lateness or anonymous marking adds to a file's name."""
_KNOWN_AS = re.compile(r"(?<=\w )\(([A-Z][^\W\d]+)\)(?= [A-Z])")
"""Brackets inside a name, as in "Li (Lily) Wu"."""
_BREAK = re.compile(r"[/()]| - ")


@dataclass(frozen=True)
class Clues:
    """What is known about one file, apart from where it is."""

    path: str
    phrases: tuple[str, ...]
    person: Hashable = None
    """Whose it seems to be."""
    home: tuple[str, ...] = ()
    """As in `Sender`."""
    tasks: Collection[Hashable] = ()
    """For a notebook, what it answers."""
    content: Hashable = None


@dataclass(frozen=True)
class Place:
    """One pupil's files. The label is the phrase most likely to be their name, or ""."""

    label: str
    paths: tuple[str, ...]


def phrases(path: str) -> tuple[str, ...]:
    """The parts of a path that could say whose it is."""
    found: list[str] = []
    for piece in _BREAK.split(_KNOWN_AS.sub(r"\1", _ANYBODYS.sub("/", path))):
        for wordy, run in groupby(filter(None, piece.split("_")), _is_wordy):
            parts = list(run)
            found += [" ".join(parts)] if wordy else parts
    bare = (phrase.strip(" .-") for phrase in found)
    return tuple(phrase for phrase in bare if phrase and phrase not in FOLDERS)


def _is_wordy(phrase: str) -> bool:
    return not any(map(str.isdigit, phrase))


def places(files: Sequence[Clues]) -> list[Place]:
    """The files, grouped by pupil."""
    if not files:
        return []
    everyones = set(files[0].phrases).intersection(*(file.phrases for file in files))
    groups = list(_split(files))
    starts = [_shared(group) for group in groups]
    times = Counter(phrase for start in starts for phrase in set(start))
    found = []
    for group, start in zip(groups, starts, strict=True):
        # A short number is a class or a copy, as in "9A" or "(1)".
        own = [p for p in start if p not in everyones and (_is_wordy(p) or len(p) > 2)]
        if len(groups) == 1 and len(wordy := list(filter(_is_wordy, start))) == 1:
            own = wordy
        # A name is in words, and is in fewer places than the name of a class or a task.
        label = min(own, key=lambda phrase: (not _is_wordy(phrase), times[phrase]), default="")
        found.append(Place(label, tuple(file.path for file in group)))
    return found


def _shared(files: Sequence[Clues]) -> Sequence[str]:
    """The phrases with which all these paths start."""
    columns = zip(*(file.phrases for file in files), strict=False)
    return [column[0] for column in takewhile(lambda column: len(set(column)) == 1, columns)]


def _split(files: Sequence[Clues]) -> Iterator[Sequence[Clues]]:
    """Part the files where their paths first differ, and again wherever that is not enough."""
    waiting = [files]
    while waiting:
        group = waiting.pop()
        depth = len(_shared(group))
        branches: dict[str | None, list[Clues]] = defaultdict(list)
        for file in group:
            branches[file.phrases[depth] if depth < len(file.phrases) else None].append(file)
        # The whole batch may be one pupil's, if no file without a name inside has a path apart.
        silent = all(len(file.phrases) == depth for file in group if file.tasks or not file.person)
        if group is files and silent and not _is_crowded(group, siblings=1):
            yield group
            continue
        yield from ([file] for file in branches.pop(None, []))
        for branch in branches.values():
            if _is_crowded(branch, siblings=len(branches)):
                waiting.append(branch)
            else:
                yield branch


def are_two_accounts(*homes: tuple[str, ...]) -> bool:
    """Whether a platform has put different numbers after the name."""
    return len({home[-1] for home in homes if home and home[-1].isdigit()}) > 1


def _is_crowded(files: Sequence[Clues], *, siblings: int) -> bool:
    """Whether these may be the files of more than one pupil."""
    if len({file.person for file in files} - {None}) > 1:
        return True
    if are_two_accounts(*(file.home for file in files)) or _has_a_neighbour(files):
        return True
    rivals: dict[Hashable, dict[Hashable, Clues]] = defaultdict(dict)
    for file in files:
        for task in file.tasks:
            rivals[task][file.content] = file
    # A pupil has fewer versions of a notebook than the class has pupils.
    return any(
        len(same.values()) > siblings
        or not all(_are_versions(*pair) for pair in combinations(same.values(), 2))
        for same in rivals.values()
    )


def _has_a_neighbour(files: Sequence[Clues]) -> bool:
    """Whether a folder with a pupil's name has one beside it that is not known to be theirs."""
    folders = [(file, phrases(file.path[: file.path.rfind("/") + 1])) for file in files]
    homes = {file.home for file, folder in folders if file.home == folder[: len(file.home)]}
    return any(
        not file.person and len(folder) >= len(home) and folder[: len(home)] != home
        for home in homes
        for file, folder in folders
    )


def _are_versions(one: Clues, other: Clues) -> bool:
    """Whether two paths differ only as "Version 1" and "Version 2" do, or as two dates do."""
    if len(one.phrases) != len(other.phrases):
        return False
    differing = set(one.phrases) ^ set(other.phrases)
    return all(not _is_wordy(phrase) and not phrase.isalnum() for phrase in differing)
