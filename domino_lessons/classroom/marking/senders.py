"""What the path of a file says about who sent it."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from ..._support.syllabus import FOLDERS, LESSONS
from .. import names
from ..book import Pupil
from ..enrolment import SHORTEST_ID, Directory
from ..pupil.handin import HandIn
from .collecting import Received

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
    + r"|\.\w{1,5}$|Copy of |-Copy\d+| - Copy\b|[()/]| - "
)
"""What the course or a copy adds to a file's name, and what divides it."""
_KNOWN_AS = re.compile(r"(?<=\w )\(([A-Z][^\W\d]+)\)(?= [A-Z])")
"""Brackets inside a name, as in "Li (Lily) Wu"."""


@dataclass(frozen=True)
class Sender:
    """Who sent one file, as far as its path can tell."""

    name: str = ""
    """The part of the path that differs from pupil to pupil."""
    above: str = ""
    """The folders that come before the name."""
    account: str = ""
    """A platform's number for them."""
    loose: bool = False
    """Whether the name is only that of the file itself."""
    pupils: Sequence[Pupil] = ()
    """Whom the path names."""

    @property
    def home(self) -> tuple[str, str, str]:
        """The same for the files of one pupil's folder or submission."""
        return self.above, self.name, self.account

    def also_sent(self, path: str, other: "Sender") -> bool:
        """Whether another file is in their folder or submission, or starts with their number."""
        numbered = not _is_wordy(self.name) and path.startswith(f"{self.above}{self.name}_")
        return bool(self.name) and (other.home == self.home or numbered)


def senders(files: Sequence[Received], directory: Directory) -> dict[Received, Sender]:
    everyones = set.intersection(*(set(names.words(file.path)) for file in files))
    shapes = {f: next(filter(None, (s.match(f.path) for s in _PLATFORMS)), None) for f in files}
    if len(files) > 2 and len({shape and shape["account"] for shape in shapes.values()}) == 1:
        shapes = dict.fromkeys(files)  # A number in every path, such as the year, is no account.
    found = {file: _named(file.path, shapes[file], everyones, directory) for file in files}
    shared = _shared_folders(found)
    for file, named in found.items():
        if named.loose or not named.name:
            unnamed = _unnamed(file.path, shared, everyones)
            if not (named.name and unnamed.loose):
                found[file] = replace(unnamed, pupils=named.pupils)
    numbers = {each.name: bool(each.pupils) for each in found.values() if each.name.isdigit()}
    if 2 * sum(numbers.values()) <= len(numbers):  # These few may be ids only by chance.
        found |= {file: replace(s, pupils=()) for file, s in found.items() if s.name in numbers}
    return found


def _named(
    path: str, platform: re.Match[str] | None, everyones: set[str], directory: Directory
) -> Sender:
    """The sender as a platform gives them, or else by the first name or id in the path."""
    if platform:  # Its own numbers are no ids, even when they happen to be someone's.
        name, account = platform["name"] or "", platform["account"]
        pupils = _named(f"{name}/{path[platform.end() :]}", None, everyones, directory).pupils
        pupils = [pupil for pupil in pupils if pupil.cells.get("ID") == account] or pupils
        name = _KNOWN_AS.sub(r"\1", name or account)
        return Sender(name, platform["above"], account, pupils=pupils)
    guesses = _guesses(path)
    for guess in guesses:
        own_words = " ".join(word for word in names.words(guess.name) if word not in everyones)
        is_anonymous = re.match(r"(?i)participant|anon", path.removeprefix(guess.above))
        for text in (guess.name, own_words):
            may_be_id = len(text) >= SHORTEST_ID and not is_anonymous
            if pupils := directory.named(text) or (directory.with_id(text) if may_be_id else []):
                told = [pupil for pupil in pupils if any(pupil.id == g.name for g in guesses)]
                return replace(guess, pupils=told or pupils)
    return Sender()


def _unnamed(path: str, shared: set[str], everyones: set[str]) -> Sender:
    """The first folder that is one pupil's alone or, failing that, the file's own name."""
    guesses = [
        guess
        for guess in _guesses(path)
        if guess.loose or path[: path.index("/", len(guess.above)) + 1] not in shared
    ]
    guesses.sort(key=lambda guess: (len(guess.above), not _is_wordy(guess.name)))
    own = [guess for guess in guesses if not everyones.issuperset(names.words(guess.name))]
    return own[0] if own else replace(guesses[0] if guesses else Sender(), loose=True)


def _shared_folders(named: Mapping[Received, Sender]) -> set[str]:
    """The folders that may hold the work of more than one pupil."""
    signs: dict[tuple[str, object], set[object]] = defaultdict(set)
    shared = set()
    for file, sender in named.items():
        for slash in re.finditer("/", file.path):
            folder = file.path[: slash.end()]
            if not sender.loose and sender.above.startswith(folder):
                shared.add(folder)  # A pupil's own folder is inside it.
            elif isinstance(file.work, HandIn):
                signs[folder, "typed name"].add(names.key(file.work.name))
            elif file.work:
                # Versions differ only as "Version 1" and "Version 2" do, or as two dates do.
                below = (guess.name for guess in _guesses(file.path[slash.end() :]))
                sign = tuple(p for p in below if _is_wordy(p) or (p.isalnum() and len(p) > 2))
                signs[folder, file.work.lessons].add(sign)
    return shared | {folder for (folder, _), found in signs.items() if len(found) > 1}


def _guesses(path: str) -> list[Sender]:
    """A sender for each phrase or number in a path: "Ann_Lee_101" has "Ann Lee" and "101"."""
    guesses, above = [], ""
    for part in path.split("/"):
        phrases = _phrases(part)
        loose = above + part == path
        number = "" if loose else next(filter(str.isdigit, phrases), "")
        guesses += [Sender(phrase, above, number, loose) for phrase in phrases]
        above += f"{part}/"
    return guesses


def _phrases(part: str) -> list[str]:
    found: list[str] = []
    for piece in _ANYBODYS.split(_KNOWN_AS.sub(r"\1", part)):
        for wordy, run in groupby(filter(None, piece.split("_")), _is_wordy):
            words = list(run)
            found += [" ".join(words)] if wordy else words
    # A short number is only a class or a copy, as in "(1)".
    bare = (phrase.strip(" .-") for phrase in found)
    return [each for each in bare if not re.fullmatch(r"\d{0,2}", each) and each not in FOLDERS]


def _is_wordy(phrase: str) -> bool:
    return not any(map(str.isdigit, phrase))
