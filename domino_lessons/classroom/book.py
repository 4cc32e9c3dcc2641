"""The class book: the pupils, what was set, every try handed in, and what the teacher decided.

A record that the teacher can change has a `revision`, which counts those changes. It says which of
two copies of a book has the later word, so that no clock has to.
"""

import json
import re
import sys
import uuid
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from .._support.records import check_version, part, read_as
from .._support.words import quoted
from ..errors import DominoError
from ..storage.files import write_whole
from . import names
from .marking.collecting import Received
from .sheets.codes import Code
from .sheets.own_sheet import OwnSheet
from .sheets.sheet import Copy, Sheet
from .watching import Watch, unwatched

FORMAT, VERSION, LARGEST = "domino-lessons-class", 3, 200_000_000
_WAIT_SECONDS = 300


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
        return [self.name, *self.former_names]


@dataclass(eq=False)
class SetSheet:
    """A sheet, and the copies that have been given out. None is ever taken back."""

    sheet: Sheet
    copies: list[Copy] = field(default_factory=list)
    withdrawn: bool = False
    """Whether the teacher has taken it out of the gradebook."""


@dataclass(frozen=True)
class HandMark:
    """The teacher's own mark for a question or, with "", a whole task. None takes it back."""

    pupil: str
    task: str
    question: str
    mark: float | None
    comment: str
    revision: int


@dataclass(eq=False)
class Book:
    pupils: dict[str, Pupil] = field(default_factory=dict)
    sheets: list[SetSheet] = field(default_factory=list)
    exercises: list[str] = field(default_factory=list)
    """The course's exercises that are set, such as "09-exercises" and "09-python"."""
    own_exercises: dict[str, dict[str, str]] = field(default_factory=dict)
    """For each of a lecturer's modules, the title of each exercise by its id."""
    counting: dict[str, str] = field(default_factory=dict)
    """Which try earns the mark, "first" or "last", by the subject of the task."""
    files: dict[str, Received] = field(default_factory=dict)
    marks: list[HandMark] = field(default_factory=list)
    """The oldest is first."""

    @property
    def present(self) -> list[Pupil]:
        return [pupil for pupil in self.pupils.values() if pupil.listed and not pupil.dropped]

    @property
    def has_list(self) -> bool:
        return any(pupil.listed for pupil in self.pupils.values())

    @property
    def codes(self) -> set[Code]:
        return {copy.code for entry in self.sheets for copy in entry.copies}

    @property
    def last_batch(self) -> int:
        """The number of the files that were chosen last."""
        return max((file.batch for file in self.files.values()), default=0)

    def latest_marks(self) -> dict[tuple[str, str, str], HandMark]:
        """The teacher's last word, by the pupil, the task and the question."""
        return {(each.pupil, each.task, each.question): each for each in self.marks}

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
            if (old.key, old.level, old.hints) == (sheet.key, sheet.level, sheet.hints):
                return entry
        self.sheets.append(SetSheet(sheet))
        return self.sheets[-1]

    def deal(self, sheet: Sheet, pupils: Sequence[Pupil], watch: Watch = unwatched) -> SetSheet:
        """Set a sheet for these pupils. Any who have it already keep their code."""
        for entry in self.sheets:
            if sheet.own and _has_other_answers(entry.sheet, sheet):
                self._take_answers(entry, sheet.own)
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

    def _take_answers(self, entry: SetSheet, own: OwnSheet) -> None:
        """Mark a test by these answers. No code and no question changes."""
        entry.sheet = replace(entry.sheet, own=own)
        entry.copies = [replace(copy, specs=own.deal(copy.code)) for copy in entry.copies]
        codes = {copy.code for copy in entry.copies}
        for file in self.files.values():
            if file.code in codes:
                file.verdicts = {}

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

    def receive(self, files: Sequence[Received]) -> None:
        """Take in a batch. Nothing is added twice, and a file replaces one that was unreadable."""
        batch, paths = self.last_batch + 1, {file.path for file in files}
        self.files = {k: old for k, old in self.files.items() if old.work or old.path not in paths}
        for file in files:
            file.unasked = not (self.sheets or self.exercises)
            self.files.setdefault(file.key, file).batch = batch

    def place_afresh(self) -> None:
        """Work that came before there was a list had only its own word for whose it was."""
        for file in self.files.values():
            if not file.by_teacher:
                file.pupil = ""

    def take_in(self, other: Self, keys: Mapping[str, str]) -> list[str]:
        """Add another book's work. `keys` has this book's key for each of the other's pupils.

        Of two decisions, the later stands. This gives a note wherever the two books differ.
        """
        notes = []
        # A class file that comes after its hand-ins says what was set among them.
        given = other.codes
        batches = {file.batch for file in self.files.values() if file.code in given}
        for file in self.files.values():
            file.unasked &= file.batch not in batches
        self.exercises = sorted({*self.exercises, *other.exercises})
        self.own_exercises = other.own_exercises | self.own_exercises
        self.counting = other.counting | self.counting
        last, marks = self.last_batch, self.latest_marks()
        for key, file in other.files.items():
            pupil = file.pupil if file.removed else keys.get(file.pupil, "")
            mine = self.files.setdefault(key, replace(file, pupil=pupil, batch=last + file.batch))
            mine.python = file.python | mine.python
            if file.revision > mine.revision:
                mine.pupil, mine.by_teacher, mine.revision = pupil, file.by_teacher, file.revision
        for theirs in other.sheets:
            entry = self.entry_for(theirs.sheet)
            if not entry.copies:
                entry.withdrawn = theirs.withdrawn
            held = {(copy.code, pupil) for copy in entry.copies for pupil in (copy.pupil, "")}
            copies = (replace(copy, pupil=keys.get(copy.pupil, "")) for copy in theirs.copies)
            entry.copies += [copy for copy in copies if (copy.code, copy.pupil) not in held]
            if entry.sheet.own and _has_other_answers(entry.sheet, theirs.sheet):
                self._take_answers(entry, entry.sheet.own)
                notes.append(
                    f"The other file has different answers for {quoted(entry.sheet.title)}, which "
                    "are not taken in. To mark by those, set the test again from their questions."
                )
        for mark in (each for each in other.latest_marks().values() if each.pupil in keys):
            who, mark = other.pupils[mark.pupil].name, replace(mark, pupil=keys[mark.pupil])
            ours = marks.get((mark.pupil, mark.task, mark.question))
            if not ours or mark.revision > ours.revision:
                self.marks.append(mark)
                if ours and ours.mark not in (None, mark.mark):
                    notes.append(f"The other book changes the {ours.mark:g} that you gave {who}.")
            elif mark.revision == ours.revision and mark != ours and mark.mark is not None:
                notes.append(f"The other book gave {who} {mark.mark:g} by hand. This one's stands.")
        return notes

    def write(self) -> bytes:
        whole = {"format": FORMAT, "version": VERSION} | vars(self)
        data = json.dumps(whole, default=_stored, separators=(",", ":")).encode()
        if len(data) > LARGEST:
            raise DominoError("That would take the class book past 200 MB. Start another.")
        return data

    @classmethod
    def parse(cls, data: bytes) -> "Book":
        """The class in a book, or in a class file of any release."""
        try:
            if len(data) > LARGEST:
                raise DominoError("It is over 200 MB.")
            record = json.loads(data)
            if not isinstance(record, dict) or record.get("format") != FORMAT:
                raise DominoError("It is not a class book, or a class.json that came with sheets.")
            version = check_version(record, 1, 2, VERSION)
            book = read_as(cls, record) if version == VERSION else _read_released(record, version)
            if all(re.fullmatch(r"\d\d-(exercises|python)", name) for name in book.exercises):
                return book
            cause = "It is damaged: “exercises” names something else."
        except DominoError as error:
            cause = str(error)
        except (ValueError, TypeError, RecursionError):
            cause = "It is damaged, or it is not a class book or a class.json."
        raise DominoError(f"The class file could not be read. {cause}")


def _has_other_answers(one: Sheet, other: Sheet) -> bool:
    differ = bool(one.own and other.own and one.own.digest != other.own.digest)
    return differ and one.subject == other.subject


def _stored(thing: Any) -> object:
    if isinstance(thing, Code):
        return str(thing)
    return thing.record() if hasattr(thing, "record") else vars(thing)


def _read_released(record: Any, version: int) -> Book:
    """A released class file is a book of one sheet, and its version is that sheet's edition."""
    book = Book()
    entry = book.entry_for(read_as(Sheet, record, edition=version))
    for each in part(record, "pupils", list):
        pupil = Pupil(names.tidy(part(each, "name", str)), part(each, "id", str, ""))
        book.pupils[pupil.key] = pupil
        code, specs = part(each, "code", Code), part(each, "questions", list)
        entry.copies.append(Copy(pupil.name, pupil.id, code, specs, pupil=pupil.key))
    return book


def load(path: Path | None) -> Book:
    """The book at a path, or a new one if there is nothing there."""
    if not (path and path.exists()):
        return Book()
    with path.open("rb") as file:
        return Book.parse(file.read(LARGEST + 1))


@contextmanager
def editing(path: Path | None) -> Iterator[Book]:
    """The book as it now is, to change. If it has a path, and nothing raises, it is written back.

    Another writer waits, and then starts from what this one wrote. The browser has no locks: see
    `desk.base`.
    """
    with _locked(path) if path and sys.platform != "emscripten" else nullcontext():
        book = load(path)
        yield book
        if path:
            write_whole(path, book.write())


def _locked(path: Path) -> AbstractContextManager[object]:
    from filelock import FileLock, Timeout

    if path.is_dir():
        raise DominoError(f"{path} is a folder, not a class book.")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        return FileLock(path.with_name(f".{path.name}.lock")).acquire(timeout=_WAIT_SECONDS)
    except Timeout:
        raise DominoError(f"Another program is still writing {path.name}. Try again.") from None
