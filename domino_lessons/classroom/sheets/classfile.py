"""The class file: who has which sheet, with the questions themselves, so any release can mark."""

from __future__ import annotations

import hashlib
import json
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

from ..._support.words import counted, quoted
from ...errors import DominoError
from ...questions.generate import Spec, check_level
from ...questions.kinds import build
from ...questions.own import QuestionSet
from .. import names
from ..records import check_version, part
from ..roster.changes import Entry, recognise
from ..roster.reading import MOST_PUPILS, roll
from ..watching import Watch, unwatched
from .codes import SERIALS, Code
from .dealing import deal, slots
from .own_sheet import OwnSheet
from .stock import check_has_sheet
from .variety import Variety

FORMAT, VERSIONS, FILE_NAME = "domino-lessons-class", (1, 2), "class.json"
MOST_QUESTIONS_IN_ALL, _MOST_LETTERS = 30_000, 10_000_000


@dataclass(frozen=True)
class Pupil:
    """One pupil and their sheet. The label is the name, with whatever tells namesakes apart."""

    name: str
    id: str
    code: Code
    specs: list[Spec]
    label: str = ""


@dataclass
class ClassFile:
    """One set of sheets: a lesson's or, with no lesson, the teacher's own."""

    lesson: int | None
    level: int = 1
    hints: bool = False
    seed: str = ""
    pupils: list[Pupil] = field(default_factory=list)
    own: OwnSheet | None = None
    site: str = ""
    """The address of the page "My sheet", from which a link to the teacher's own sheet is made."""
    edition: int = 2

    def __post_init__(self) -> None:
        if not self.own:
            check_has_sheet(self.lesson)
        check_level(self.level)

    def __str__(self) -> str:
        what = quoted(self.own.title) if self.own else f"lesson {self.lesson}"
        seed = f", seed {quoted(self.seed)}" if self.seed else ""
        hints = "with" if self.hints else "without"
        return f"{what} at level {self.level}, {hints} hints{seed}"

    @property
    def name(self) -> str:
        """What the sheet is called in a file's name or a column's heading."""
        return names.slug(self.own.title).lower() if self.own else self._code(0).name

    @property
    def full_title(self) -> str:
        """What is at the head of each page. The seed keeps a resit's key from the first sheet's."""
        return f"{self.title} ({self.seed})" if self.seed else self.title

    @property
    def title(self) -> str:
        """What the sheet is called in a sentence."""
        return self.own.title if self.own else self._code(0).title

    @property
    def headings(self) -> list[str]:
        """A title for each question."""
        if self.own:
            numbered = enumerate(self.own.questions.questions, 1)
            return [f"{number}. {question.title}" for number, question in numbered]
        return [f"Question {number}" for number in range(1, len(slots(self._code(0))) + 1)]

    @property
    def size(self) -> int:
        """How many questions each pupil has."""
        return len(self.headings)

    @property
    def work(self) -> Hashable:
        """The same for class files that are one piece of work, set at different levels."""
        return self.own.digest if self.own else self.lesson, self.edition, self.seed

    def _code(self, serial: int) -> Code:
        fingerprint = self.own.fingerprint if self.own else 0
        return Code(self.lesson, self.level, self.hints, serial, self.edition, fingerprint)

    def enrol(self, roster: Sequence[Entry], watch: Watch = unwatched) -> list[str]:
        """Give a sheet to each (name, id) that has none. Nobody's sheet changes or is dropped.

        The result is what the teacher should be told.
        """
        old = self.pupils
        places = recognise([(pupil.name, pupil.id) for pupil in old], roster)
        found = set(places.values())
        kept = [pupil for place, pupil in enumerate(old) if place not in found]
        size = len(roster) + len(kept)
        self._check_size(size)
        new = [entry for row, entry in enumerate(roster) if row not in places]
        newcomers = iter(self._deal(new, class_size=size, watch=watch))
        pupils, renamed = [], []
        for row, (name, id) in enumerate(roster):
            pupil = old[places[row]] if row in places else next(newcomers)
            pupils.append(replace(pupil, name=name, id=id or pupil.id))
            if names.key(name) != names.key(pupil.name):
                renamed.append(f"{pupil.name} ({id}) is now {name}")
        self.pupils = _labelled(pupils + kept)

        notes = []
        if old:
            notes.append(f"Added {counted(len(new), 'pupil')}. No other sheet has changed.")
        if renamed:
            notes.append(f"{roll(renamed, 5)}.")
        if kept:
            who = roll([pupil.name for pupil in kept], 5)
            notes.append(f"Not on this list, but kept from before: {who}.")
        if shared := [p.name for p in self.pupils if p.label != p.name and not p.id]:
            who = roll(list(dict.fromkeys(shared)), 5)
            notes.append(f"More than one sheet has the name {who}. Note who gets which code.")
        return notes

    def _deal(self, new: Sequence[Entry], *, class_size: int, watch: Watch) -> list[Pupil]:
        """A sheet for each new pupil, unlike those that the class has."""
        taken = {pupil.code.serial for pupil in self.pupils}
        variety = Variety(class_size, self._dealt_places())
        for pupil in self.pupils:
            variety.add(pupil.specs)
        dealt = []
        for name, id in watch(new, "Dealing"):
            code, specs = variety.choose(self._free_sheets(name, taken))
            taken.add(code.serial)
            dealt.append(Pupil(name, id, code, specs))
        return dealt

    def _check_size(self, pupils: int) -> None:
        most = min(MOST_PUPILS, MOST_QUESTIONS_IN_ALL // self.size)
        if self.own:  # The class file holds each pupil's copy of the wording.
            most = min(most, _MOST_LETTERS // len(json.dumps(self.own.questions.plain)))
        if pupils > most:
            raise DominoError(
                f"That would make over {most:,} pupils in one class, the most for this sheet."
            )

    def _dealt_places(self) -> list[int]:
        """The places where a class's answers can be kept varied."""
        if self.own:
            return [at for at, each in enumerate(self.own.questions.questions) if each.recipe]
        return [] if self.edition == 1 else list(range(self.size))

    def _free_sheets(self, name: str, taken: set[int]) -> Iterator[tuple[Code, list[Spec]]]:
        # Starting from the name means that a lost class file can be made again from the list.
        sheet = self.own.digest if self.own else self.lesson
        for attempt in count():
            seed = f"{self.seed}/{sheet}/{names.key(name)}/{attempt}"
            digest = hashlib.sha256(seed.encode(errors="replace")).digest()
            code = self._code(int.from_bytes(digest) % SERIALS)
            if code.serial not in taken:
                yield code, self.own.deal(code) if self.own else deal(code)[0]

    def write(self) -> bytes:
        """The file. Its version is the edition of its sheets."""
        whole: dict[str, object] = {
            "format": FORMAT,
            "version": self.edition,
            "lesson": self.lesson,
            "level": self.level,
            "hints": self.hints,
            "seed": self.seed,
        }
        if self.own:
            whole |= {"own": self.own.questions.plain, "site": self.site}
        whole["pupils"] = [
            {"name": p.name, "id": p.id, "code": str(p.code), "questions": p.specs}
            for p in self.pupils
        ]
        return json.dumps(whole, ensure_ascii=False, indent=1).encode(errors="replace")

    @classmethod
    def read(cls, record: Any) -> ClassFile:
        """The class in a parsed file."""
        if not isinstance(record, dict) or record.get("format") != FORMAT:
            raise DominoError(f"It is not a {FILE_NAME} that was made with a set of sheets.")
        version = check_version(record, *VERSIONS)
        own = None
        if version > 1 and "own" in record:
            own = OwnSheet(QuestionSet.of(part(record, "own", dict)))
        group = cls(
            lesson=None if own else part(record, "lesson", int),
            level=part(record, "level", int),
            hints=part(record, "hints", bool),
            seed=part(record, "seed", str),
            own=own,
            site=part(record, "site", str, ""),
            edition=version,
        )
        size = group.size
        group.pupils = _labelled([_pupil(each, size) for each in part(record, "pupils", list)])
        return group

    @classmethod
    def parse(cls, data: bytes) -> ClassFile:
        """The class in a file that the teacher has named."""
        try:
            return cls.read(json.loads(data))
        except DominoError as error:
            cause = str(error)
        except (ValueError, RecursionError):
            cause = f"It is damaged, or it is not the {FILE_NAME} that was made with the sheets."
        raise DominoError(f"The class file could not be read. {cause}")


def _pupil(record: Any, size: int) -> Pupil:
    name, specs = names.tidy(part(record, "name", str)), part(record, "questions", list)
    try:
        whole = len(list(map(build, specs))) == size
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError):
        whole = False
    if not whole:
        raise DominoError(f"It is damaged: the questions for {quoted(name)} cannot be read.")
    return Pupil(name, part(record, "id", str, ""), Code.read(part(record, "code", str)), specs)


def _labelled(pupils: list[Pupil]) -> list[Pupil]:
    times = Counter(pupil.name.casefold() for pupil in pupils)
    return [
        replace(p, label=f"{p.name} ({p.id or p.code})" if times[p.name.casefold()] > 1 else p.name)
        for p in pupils
    ]
