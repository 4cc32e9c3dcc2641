"""The class book: the pupils, what was set, every try handed in, and what the teacher decided.

A record that the teacher can change has a `revision`, which counts those changes. It says which of
two copies of a book has the later word, so that no clock has to.
"""

from __future__ import annotations

import hashlib
import json
import re
import sys
import uuid
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from .._support.records import check_version, part
from ..errors import DominoError
from ..questions.code.trial import Outcome
from ..storage.files import write_whole
from . import names
from .marking.notebooks import Notebook
from .pupil.handin import HandIn
from .sheets.codes import Code
from .sheets.own_sheet import OwnSheet
from .sheets.sheet import Copy, Sheet
from .watching import Watch, unwatched

FORMAT, VERSION, LARGEST = "domino-lessons-class", 3, 200_000_000
_WAIT_SECONDS = 300
_KINDS = {"str": str, "int": int, "bool": bool, "list[str]": list, "dict[str, str]": dict}
Work: TypeAlias = HandIn | Notebook
T = TypeVar("T")


@dataclass(eq=False)
class Pupil:
    """One pupil. The rest of the book knows them by their key, which never changes."""

    name: str
    id: str = ""
    key: str = field(default_factory=lambda: uuid.uuid4().hex[:12])
    listed: bool = True
    """False for someone known only from their work, in a class with no list."""
    dropped: bool = False
    former_names: list[str] = field(default_factory=list)
    platform: str = ""
    cells: dict[str, str] = field(default_factory=dict)
    """Their row in the platform's list, as far as its import needs it."""
    revision: int = 0

    @property
    def all_names(self) -> list[str]:
        """Their name, and any that they had before."""
        return [self.name, *self.former_names]


@dataclass(eq=False)
class SetSheet:
    """A sheet, and the copies that have been given out. None is ever taken back."""

    sheet: Sheet
    copies: list[Copy] = field(default_factory=list)
    withdrawn: bool = False
    """Whether the teacher has taken it out of the gradebook."""

    def take_answers(self, own: OwnSheet) -> None:
        """Mark a test by these answers. No code and no question changes."""
        self.sheet = replace(self.sheet, own=own)
        self.copies = [replace(copy, specs=own.deal(copy.code)) for copy in self.copies]


def subject_of(sheet: Sheet) -> str:
    """The same for a sheet and its resits, and for a test once its answers are corrected."""
    own = sheet.own and (sheet.own.as_test if sheet.test else sheet.own)
    return f"{own.digest if own else sheet.lesson}/{'test' if sheet.test else 'practice'}"


def key_of(sheet: Sheet) -> str:
    """The same for one sitting of a sheet, at whatever level."""
    return f"{subject_of(sheet)}/{sheet.edition}/{sheet.seed}"


@dataclass(eq=False)
class Received:
    """One file that was handed in."""

    path: str
    work: Work
    record: dict[str, Any]
    """The work as it is stored."""
    content: str
    """A digest of that."""
    batch: int
    """The last time that it was among the files chosen, counting from 1."""
    unasked: bool = False
    """Whether it came while nothing was set, so that it counts for whatever it answers."""
    pupil: str = ""
    removed: bool = False
    by_teacher: bool = False
    revision: int = 0
    verdicts: dict[str, str] = field(default_factory=dict)
    """For each question, a 1 or a 0 for each try, so that old work need not be judged again."""
    judged_as: str = ""
    """The key of the task that those verdicts are for."""
    python: dict[str, Outcome] = field(default_factory=dict)


@dataclass(frozen=True)
class Unreadable:
    """A file that came, but is nobody's work as it stands."""

    cause: str
    batch: int


@dataclass(frozen=True)
class HandMark:
    """The teacher's own mark. It is None once they have taken it back."""

    mark: float | None
    comment: str
    revision: int


@dataclass(eq=False)
class Book:
    """One class."""

    pupils: dict[str, Pupil] = field(default_factory=dict)
    sheets: list[SetSheet] = field(default_factory=list)
    exercises: list[str] = field(default_factory=list)
    """The course's exercises that are set, such as "09-exercises" and "09-python"."""
    own_exercises: dict[str, dict[str, str]] = field(default_factory=dict)
    """For each of a lecturer's modules, the title of each exercise by its id."""
    counting: dict[str, str] = field(default_factory=dict)
    """Which try earns the mark, "first" or "last", by the subject of the task."""
    files: list[Received] = field(default_factory=list)
    unreadable: dict[str, Unreadable] = field(default_factory=dict)
    """By their paths."""
    marks: dict[tuple[str, str, str], HandMark] = field(default_factory=dict)
    """By the pupil's key, the task's key, and the question, or "" for the whole task."""

    @property
    def present(self) -> list[Pupil]:
        """The pupils on the list who have not been dropped."""
        return [pupil for pupil in self.pupils.values() if pupil.listed and not pupil.dropped]

    @property
    def has_list(self) -> bool:
        """Whether the teacher has said who is in the class."""
        return any(pupil.listed for pupil in self.pupils.values())

    @property
    def last_batch(self) -> int:
        """The number of the files that were chosen last."""
        return max((file.batch for file in self.files), default=0)

    def labels(self) -> dict[str, str]:
        """Each pupil's name by their key, with whatever tells namesakes apart."""
        times = Counter(pupil.name.casefold() for pupil in self.pupils.values())
        seen, labels = Counter[str](), {}
        for key, pupil in self.pupils.items():
            name = pupil.name.casefold()
            seen[name] += 1
            apart = pupil.id or f"no. {seen[name]}"
            labels[key] = f"{pupil.name} ({apart})" if times[name] > 1 else pupil.name
        return labels

    def entry_for(self, sheet: Sheet) -> SetSheet:
        """Where this sheet is in the book. It is added if it is new."""
        for entry in self.sheets:
            old = entry.sheet
            if (key_of(old), old.level, old.hints) == (key_of(sheet), sheet.level, sheet.hints):
                return entry
        self.sheets.append(SetSheet(sheet))
        return self.sheets[-1]

    def deal(self, sheet: Sheet, pupils: Sequence[Pupil], watch: Watch = unwatched) -> SetSheet:
        """Set a sheet for these pupils. Any who have it already keep their code."""
        if sheet.own:
            self._correct_answers(subject_of(sheet), sheet.own)
        entry = self.entry_for(sheet)
        # Its title may have been corrected, or the site's address added.
        entry.sheet = replace(sheet, site=sheet.site or entry.sheet.site)
        entry.withdrawn = False
        for given in entry.copies:
            given.questions(sheet.size)
        holders = {copy.pupil for copy in entry.copies}
        new = [pupil for pupil in pupils if pupil.key not in holders]
        copies = sheet.deal([pupil.name for pupil in new], entry.copies, watch)
        for pupil, copy in zip(new, copies, strict=True):
            entry.copies.append(replace(copy, id=pupil.id, pupil=pupil.key))
        return entry

    def _correct_answers(self, subject: str, own: OwnSheet) -> None:
        for entry in self.sheets:
            old = entry.sheet
            if subject_of(old) == subject and old.own and old.own.digest != own.digest:
                entry.take_answers(own)
                for file in self.files:
                    if file.judged_as == key_of(old):
                        file.judged_as = ""

    def to_print(self, entry: SetSheet) -> list[Copy]:
        """The copies of a sheet under their pupils' present names, without the dropped."""
        labels, copies = self.labels(), []
        for copy in entry.copies:
            if not (pupil := self.pupils.get(copy.pupil)):
                copies.append(replace(copy, label=copy.name))
            elif not pupil.dropped:
                copies.append(replace(copy, name=pupil.name, id=pupil.id, label=labels[pupil.key]))
        order = {key: place for place, key in enumerate(labels)}
        return sorted(copies, key=lambda copy: order.get(copy.pupil, len(order)))

    def class_file(self, entry: SetSheet) -> Book:
        """The part of the book that goes out with one sheet's key: no work, and no marks."""
        holders = {copy.pupil for copy in entry.copies}
        return Book({key: each for key, each in self.pupils.items() if key in holders}, [entry])

    def receive(self, works: Mapping[str, Work], problems: Mapping[str, str] = {}) -> None:
        """Take in work, and the causes of what was unreadable. Nothing is added twice."""
        batch, unasked = self.last_batch + 1, not (self.sheets or self.exercises)
        self.unreadable = {path: old for path, old in self.unreadable.items() if path not in works}
        self.unreadable |= {path: Unreadable(cause, batch) for path, cause in problems.items()}
        earlier = defaultdict(list)
        for file in self.files:
            earlier[file.content].append(file)
        for path, work in works.items():
            record = work.record()
            content = hashlib.sha256(json.dumps(record).encode()).hexdigest()[:20]
            alike = [file for file in earlier[content] if file.batch < batch]
            same = [file for file in alike if file.path == path]
            # Two pupils may send the same notebook, but a hand-in has its pupil's name inside.
            if not same and isinstance(work, HandIn):
                same = [file for file in alike if works.get(file.path) != work]
            if same:
                same[0].path, same[0].batch = path, batch
            else:
                self.files.append(Received(path, work, record, content, batch, unasked))

    def write(self) -> bytes:
        """The file."""
        whole = {
            "format": FORMAT,
            "version": VERSION,
            "pupils": list(map(vars, self.pupils.values())),
            "sheets": [
                entry.sheet.record()
                | {"withdrawn": entry.withdrawn, "copies": list(map(_copy_record, entry.copies))}
                for entry in self.sheets
            ],
            "exercises": self.exercises,
            "own_exercises": self.own_exercises,
            "counting": self.counting,
            "files": list(map(_file_record, self.files)),
            "unreadable": {path: vars(each) for path, each in self.unreadable.items()},
            "marks": [
                {"pupil": pupil, "task": task, "question": question, **vars(mark)}
                for (pupil, task, question), mark in self.marks.items()
            ],
        }
        data = json.dumps(whole, separators=(",", ":"), check_circular=False).encode()
        if len(data) > LARGEST:
            raise DominoError("That would take the class book past 200 MB. Start another.")
        return data

    @classmethod
    def parse(cls, data: bytes) -> Book:
        """The class in a book, or in a class file of any release."""
        try:
            if len(data) > LARGEST:
                raise DominoError("It is over 200 MB.")
            record = json.loads(data)
            if not isinstance(record, dict) or record.get("format") != FORMAT:
                raise DominoError("It is not a class book, or a class.json that came with sheets.")
            version = check_version(record, 1, 2, VERSION)
            return _read(record) if version == VERSION else _read_released(record, version)
        except DominoError as error:
            cause = str(error)
        except (ValueError, TypeError, RecursionError):
            cause = "It is damaged, or it is not a class book or a class.json."
        raise DominoError(f"The class file could not be read. {cause}")


def load(path: Path) -> Book:
    """The book at a path, or a new one if there is nothing there."""
    if not path.exists():
        return Book()
    with path.open("rb") as file:
        return Book.parse(file.read(LARGEST + 1))


@contextmanager
def editing(path: Path) -> Iterator[Book]:
    """The book as it now is, to change. It is written back unless the change raises."""
    with _locked(path):
        book = load(path)
        yield book
        write_whole(path, book.write())


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """Another writer waits, and then starts from what this one wrote."""
    if sys.platform == "emscripten":  # The browser has no locks. See `desk.base`.
        yield
        return
    from filelock import FileLock, Timeout

    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(path.with_name(f".{path.name}.lock"), timeout=_WAIT_SECONDS):
            yield
    except Timeout:
        raise DominoError(f"Another program is still writing {path.name}. Try again.") from None


def _copy_record(copy: Copy) -> dict[str, Any]:
    who = {"pupil": copy.pupil, "name": copy.name, "id": copy.id}
    return who | {"code": str(copy.code), "questions": copy.specs}


def _file_record(file: Received) -> dict[str, Any]:
    python = {id: [each.status, each.message, *each.details] for id, each in file.python.items()}
    stored = vars(file) | {"work": file.record, "python": python}
    del stored["record"]
    return stored


def _read(record: Any) -> Book:
    pupils = [_read_fields(Pupil, each) for each in part(record, "pupils", list)]
    own, unreadable = part(record, "own_exercises", dict), part(record, "unreadable", dict, {})
    book = Book(
        {pupil.key: pupil for pupil in pupils},
        exercises=_texts(record, "exercises", list),
        own_exercises={module: _texts(own, module, dict) for module in own},
        counting=_texts(record, "counting", dict),
        files=list(map(_read_file, part(record, "files", list))),
        unreadable={path: _read_fields(Unreadable, each) for path, each in unreadable.items()},
    )
    if not all(re.fullmatch(r"\d\d-(exercises|python)", name) for name in book.exercises):
        raise DominoError("It is damaged: “exercises” names something else.")
    for each in part(record, "sheets", list):
        copies = [_read_copy(copy, part(copy, "pupil", str)) for copy in part(each, "copies", list)]
        book.sheets.append(SetSheet(Sheet.read(each), copies, part(each, "withdrawn", bool)))
    for each in part(record, "marks", list):
        key = part(each, "pupil", str), part(each, "task", str), part(each, "question", str)
        mark = None if each.get("mark") is None else float(each["mark"])
        book.marks[key] = _read_fields(HandMark, each, mark=mark)
    return book


def _read_released(record: Any, version: int) -> Book:
    """A released class file is a book of one sheet, and its version is that sheet's edition."""
    book = Book()
    entry = book.entry_for(Sheet.read(record, edition=version))
    for each in part(record, "pupils", list):
        pupil = Pupil(names.tidy(part(each, "name", str)), part(each, "id", str, ""))
        book.pupils[pupil.key] = pupil
        entry.copies.append(_read_copy(each, pupil.key))
    return book


def _read_copy(record: Any, pupil: str) -> Copy:
    name, id = names.tidy(part(record, "name", str)), part(record, "id", str, "")
    code = Code.read(part(record, "code", str))
    return Copy(name, id, code, part(record, "questions", list), pupil=pupil)


def _read_file(record: Any) -> Received:
    stored, outcomes = part(record, "work", dict), part(record, "python", dict)
    path = part(record, "path", str)
    work = Notebook.read(stored, path) if "cells" in stored else HandIn.read(stored)
    python = {}
    for id in outcomes:
        status, message, *details = _texts(outcomes, id, list)
        if status not in ("right", "wrong", "not attempted", "not marked"):
            raise ValueError(status)
        python[id] = Outcome(status, message, details=tuple(details))
    return _read_fields(Received, record, work=work, record=stored, python=python)


def _read_fields(kind: type[T], record: Any, /, **given: object) -> T:
    """A record whose fields, apart from those `given`, are stored just as they are."""
    for each in fields(kind):  # type: ignore[arg-type]
        if each.name not in given:
            wanted = _KINDS[str(each.type)]
            read = _texts if wanted in (list, dict) else part
            given[each.name] = read(record, each.name, wanted)
    return kind(**given)


def _texts(record: Any, name: str, kind: type) -> Any:
    """A field that is a list of texts, or a dictionary of them."""
    found: Any = part(record, name, kind)
    for value in found.values() if kind is dict else found:
        part({name: value}, name, str)
    return found
