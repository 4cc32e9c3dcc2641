"""The rows of a gradebook: each pupil with their files, and then the work that is in doubt."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field

from ..._support.words import abridged, listed, quoted
from ...errors import DominoError
from .. import names
from ..book import Book, Pupil, Received, Work
from ..pupil.handin import HandIn
from .placing import Placing


@dataclass(eq=False)
class Person:
    """One row. Its pupil is not in the book if the row is that of an unplaced file."""

    pupil: Pupil
    label: str
    """The name, with whatever tells namesakes apart."""
    files: list[Received] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)
    """The paths of any files of theirs that could not be read."""
    notes: list[str] = field(default_factory=list)
    doubt: str = ""

    @property
    def name(self) -> str:
        """The name alone."""
        return self.pupil.name

    @property
    def id(self) -> str:
        """The id from the class list, or ""."""
        return self.pupil.id

    @property
    def works(self) -> list[Work]:
        """What they have handed in."""
        return [file.work for file in self.files]

    @property
    def remarks(self) -> list[str]:
        """Everything to look into, once each."""
        unused = [f"{path} could not be used." for path in self.unreadable]
        return list(dict.fromkeys(filter(None, [self.doubt, *self.notes, *unused])))

    def note_missing(self, packages: Sequence[str]) -> None:
        """Note that their code imports what this computer lacks."""
        self.notes.append(f"Imports {listed(packages)}, not installed here.")


class Register:
    """Everyone in a book, each with their work. Making one places whatever can be placed."""

    def __init__(self, book: Book, check: Callable[[Received], object]) -> None:
        """`check` raises DominoError for work that is no use."""
        self.book, self.placing = book, Placing(book)
        self.refused: dict[Received, str] = {}
        """The cause, for each file that is in the book but counts for nothing."""
        self.unreadable: dict[str, str] = {}
        """The cause by the path, once `note_lost_work` has been called."""
        usable = []
        for file in book.files:
            try:
                if not file.removed:
                    check(file)
                    usable.append(file)
            except DominoError as error:
                self.refused[file] = str(error)
        self.placing.place(usable)
        labels = book.labels()
        self._rows = rows = {key: Person(pupil, labels[key]) for key, pupil in book.pupils.items()}
        for file in usable:
            if file.pupil in rows:
                rows[file.pupil].files.append(file)
        self.people = [rows[pupil.key] for pupil in book.present]
        unlisted = (row for row in rows.values() if not row.pupil.listed and not row.pupil.dropped)
        by_hand = {key for (key, _, _), given in book.marks.items() if given.mark is not None}
        others = [row for row in unlisted if row.files or row.pupil.key in by_hand]
        others += self._rows_in_doubt()
        self.people += sorted(others, key=lambda row: names.words(row.name))
        self._note_sharing()

    @property
    def unplaced(self) -> dict[str, str]:
        """Why each file is in doubt, by its path."""
        return dict(sorted((file.path, doubt) for file, doubt in self.placing.doubts.items()))

    @property
    def problems(self) -> list[tuple[str, str]]:
        """The path of each file that is not marked, with the cause."""
        refused = ((file.path, cause) for file, cause in self.refused.items())
        return sorted([*self.unreadable.items(), *refused])

    @property
    def notes(self) -> list[str]:
        """What to look into, apart from the files that are unplaced or not marked."""
        noted = (person for person in self.people if person.notes)
        return [f"{person.label}: {' '.join(dict.fromkeys(person.notes))}" for person in noted]

    def _rows_in_doubt(self) -> list[Person]:
        rows = []
        times = Counter(pupil.name for pupil in self.book.present)
        for file, doubt in self.placing.doubts.items():
            name = self.placing.own_name(file)
            times[name] += 1
            label = f"{name} (row {times[name]})" if times[name] > 1 else name
            rows.append(Person(Pupil(name), label, [file], doubt=f"Unplaced: {file.path}. {doubt}"))
        return rows

    def note_lost_work(self, after: int) -> None:
        """Note the files that are no use, among those that came after this batch."""
        rows = self._rows
        for path, each in self.book.unreadable.items():
            if each.batch > after:
                self.unreadable[path] = each.cause
                if len(sent_by := self.placing.sender(path, each.batch).pupils) == 1:
                    rows[sent_by[0].key].unreadable.append(path)
        self.refused = {file: cause for file, cause in self.refused.items() if file.batch > after}
        for file in self.refused:
            if isinstance(file.work, HandIn):
                for pupil in self.placing.directory.named(file.work.name):
                    note = f"Handed in {file.path}, which is not the work that was set."
                    rows[pupil.key].notes.append(note)

    def _note_sharing(self) -> None:
        """Note who used another's code, and whose exercises were answered at one instant."""
        users: dict[Hashable, dict[Person, None]] = defaultdict(dict)
        last = self.book.last_batch
        for person in (person for person in self.people if not person.doubt):
            for file in person.files:
                work = file.work
                if file.by_teacher and file.batch == last:
                    person.notes.append(f"You placed {file.path}.")
                if not isinstance(work, HandIn):
                    continue
                if file.batch == last and names.key(work.name) != names.key(person.name):
                    person.notes.append(f"Gave the name {quoted(work.name)}.")
                holders = self.placing.directory.with_code(work.code)
                if holders and person.pupil not in holders:
                    person.notes.append(f"Used the code of {holders[0].name}, {work.code}.")
                elif not holders and (work.code or work.moments):
                    users[work.code or min(work.moments)][person] = None
        for shared, people in users.items():
            note = "Used the same code as {}."
            if isinstance(shared, tuple):
                note = "Answered at the same instant as {}: a shared computer, or a copied file."
            first_few = list(people)[:6]
            for person in people:
                if others := [each.label for each in first_few if each is not person]:
                    person.notes.append(note.format(abridged(others, 4)))
