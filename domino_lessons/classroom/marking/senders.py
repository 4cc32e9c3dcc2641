"""What the path of a file says about who sent it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from ..._support.syllabus import FOLDERS, LESSONS
from .. import names
from ..book import Pupil, Work
from ..enrolment import SHORTEST_ID, Directory
from ..pupil.handin import HandIn

_PLATFORMS = [
    re.compile(rf"(?P<above>(?:.*?/)??){shape}")
    for shape in (
        r"(?:Participant|(?P<name>[^/]+?))_(?P<account>\d+)_assignsubmission",  # Moodle
        r"(?P<name>)(?:LATE_)?anon_(?P<account>[^_/]+)_\d+_",  # Canvas, anonymous
        r"(?:LATE_|(?P<name>[^_/\s]+)_(?:LATE_)?)?(?P<account>\d{3,})_\d{3,}_",  # Canvas
        r"[^/]+_(?P<name>(?P<account>[^_/]+))_attempt_\d{4}-",  # Blackboard
        r"(?P<account>\d+)-\d+ - (?P<name>[^/]+?) - ",  # Brightspace
    )
]
_ANYBODYS = re.compile(
    "|".join(each.file.removesuffix(".ipynb").replace("_", "[_ ]") for each in LESSONS)
    + r"|lesson-\d\d-(?:sheet|exercises)|own-(?:sheet-\d+|exercises)"
    + r"|\.\w{1,5}$|Copy of |-Copy\d+| - Copy\b"
)
"""What the course or a copy adds to a file's name."""
_KNOWN_AS = re.compile(r"(?<=\w )\(([A-Z][^\W\d]+)\)(?= [A-Z])")
"""Brackets inside a name, as in "Li (Lily) Wu"."""


@dataclass(frozen=True)
class Sender:
    """Who sent one file, as far as its path can tell."""

    name: str = ""
    """The part of the path that differs from pupil to pupil."""
    pupils: tuple[Pupil, ...] = ()
    """Whom the path names."""
    above: str = ""
    """The folders that come before the name."""
    account: str = ""
    """A platform's number for them."""
    loose: bool = False
    """Whether the name is only that of the file itself."""
    doubt: str = ""

    @property
    def home(self) -> tuple[str, str, str] | None:
        """The same for the files of one pupil's folder or submission."""
        return (self.above, self.name, self.account) if self.name else None

    def also_sent(self, path: str, other: Sender) -> bool:
        """Whether another file is in their folder or submission, or starts with their number."""
        start = f"{self.above}/{self.name}_".removeprefix("/")
        numbered_alike = not _is_wordy(self.name) and path.startswith(start)
        return bool(self.name) and (other.home == self.home or numbered_alike)


def senders(works: Mapping[str, Work | None], directory: Directory) -> dict[str, Sender]:
    """The sender of each file in one batch. A file that cannot be read is None."""
    words = [set(names.words(path)) for path in works]
    everyones = set.intersection(*words) if words else set()
    # A number in every path, such as the year, is no platform's number for a pupil.
    shapes = {path: next(filter(None, (s.match(path) for s in _PLATFORMS)), None) for path in works}
    if len(works) > 2 and len({shape and shape["account"] for shape in shapes.values()}) == 1:
        shapes = dict.fromkeys(works)
    found = {path: _named_sender(path, shapes[path], everyones, directory) for path in works}
    shared = _shared_folders(works, found)
    round_all = _folders_round_all(works)
    # Notebooks that only their lessons tell apart, all in one folder, are one pupil's.
    has_hand_ins = any(isinstance(work, HandIn) for work in works.values())
    if has_hand_ins or any(_unnamed_sender(path, round_all, everyones).name for path in works):
        shared |= round_all
    for path, sender in found.items():
        unnamed = _unnamed_sender(path, shared, everyones)
        if not sender.name:
            found[path] = unnamed
        elif sender.loose and unnamed.name and not unnamed.loose:
            found[path] = replace(unnamed, pupils=sender.pupils)
    numbers = {each.name: each.pupils for each in found.values() if each.name.isdigit()}
    if 2 * sum(map(bool, numbers.values())) <= len(numbers):
        for path, sender in found.items():
            if sender.name in numbers and sender.pupils:
                doubt = _by_chance(sender.name, sender.pupils)
                found[path] = replace(sender, pupils=(), doubt=doubt)
    return found


def _by_chance(number: str, pupils: Sequence[Pupil]) -> str:
    return f"{number} is the id of {pupils[0].name}, but perhaps by chance." if pupils else ""


def _phrases(part: str) -> list[str]:
    """The words and numbers in the name of a file or folder: "Ann_Lee_101" has "Ann Lee", "101"."""
    found: list[str] = []
    for piece in re.split(r"[/()]| - ", _KNOWN_AS.sub(r"\1", _ANYBODYS.sub("/", part))):
        for wordy, run in groupby(filter(None, piece.split("_")), _is_wordy):
            pieces = list(run)
            found += [" ".join(pieces)] if wordy else pieces
    bare = (phrase.strip(" .-") for phrase in found)
    return [phrase for phrase in bare if phrase and phrase not in FOLDERS]


def _number(phrases: Iterable[str]) -> str:
    """A short number is only a class or a copy, as in "(1)"."""
    return next((each for each in phrases if each.isdigit() and len(each) > 2), "")


def _is_wordy(phrase: str) -> bool:
    return not any(map(str.isdigit, phrase))


def _named_sender(
    path: str, platform: re.Match[str] | None, everyones: set[str], directory: Directory
) -> Sender:
    """The sender as a platform gives them, or else by the first name or id in the path."""
    account = platform["account"] if platform else ""
    parts = path.split("/")
    if platform:
        # A platform's own numbers are no ids, even when they happen to be someone's.
        parts = [platform["name"] or "", *path[platform.end() :].split("/")]
    numbered = {phrase for part in parts for phrase in _phrases(part)}
    sender = Sender()
    for depth, part in enumerate(parts):
        for phrase in (phrases := _phrases(part)):
            own_words = " ".join(word for word in names.words(phrase) if word not in everyones)
            pupils = directory.named(phrase) or directory.named(own_words)
            if not pupils and not re.match(r"(?i)participant|anon", part):
                ids = (text for text in (phrase, own_words) if len(text) >= SHORTEST_ID)
                pupils = next(filter(None, map(directory.with_id, ids)), [])
            if pupils and not sender.pupils:
                told = [p for p in pupils if p.id in numbered or p.cells.get("ID") == account]
                in_folder = depth < len(parts) - 1
                number = _number(phrases) if in_folder else ""
                above = "/".join(parts[:depth])
                sender = Sender(phrase, tuple(told or pupils), above, number, not in_folder)
    if not platform:
        return sender
    name = _KNOWN_AS.sub(r"\1", platform["name"] or account)
    doubt = "" if sender.pupils else _by_chance(account, directory.with_id(account))
    return Sender(name, sender.pupils, platform["above"], account, doubt=doubt)


def _shared_folders(works: Mapping[str, Work | None], named: Mapping[str, Sender]) -> set[str]:
    """The folders that may hold the work of more than one pupil."""
    signs: dict[tuple[str, object], set[object]] = defaultdict(set)
    shared = set()
    for path, work in works.items():
        parts = path.split("/")
        for depth in range(1, len(parts)):
            folder = "/".join(parts[:depth])
            if isinstance(work, HandIn):
                signs[folder, "typed name"].add(names.key(work.name))
            elif work:
                # Versions differ only as "Version 1" and "Version 2" do, or as two dates do.
                below = (phrase for part in parts[depth:] for phrase in _phrases(part))
                sign = tuple(p for p in below if _is_wordy(p) or (p.isalnum() and len(p) > 2))
                signs[folder, work.lessons].add(sign)
            if not named[path].loose and f"{named[path].above}/".startswith(f"{folder}/"):
                shared.add(folder)  # A pupil's own folder is inside it.
    shared |= {folder for (folder, _), found in signs.items() if len(found) > 1}
    return shared


def _folders_round_all(paths: Collection[str]) -> set[str]:
    """The folders that hold every one of several files."""
    folders = [{path[:at] for at, each in enumerate(path) if each == "/"} for path in paths]
    return set.intersection(*folders) if len(paths) > 1 else set()


def _unnamed_sender(path: str, shared: set[str], everyones: set[str]) -> Sender:
    """The first folder that is one pupil's alone or, failing that, the file's own name."""
    parts = path.split("/")
    for depth, part in enumerate(parts):
        loose = depth == len(parts) - 1
        phrases = [each for each in _phrases(part) if len(each) > 2 or not each.isdigit()]
        own = [each for each in phrases if not everyones.issuperset(names.words(each))] or phrases
        if own and "/".join(parts[: depth + 1]) not in shared:
            name = min(own, key=lambda phrase: not _is_wordy(phrase))
            return Sender(name, (), "/".join(parts[:depth]), _number(own), loose)
    return Sender()
