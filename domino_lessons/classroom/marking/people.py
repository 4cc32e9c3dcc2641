"""The rows of the gradebook, and finding one by a name, an id or a code."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field

from ..._support.words import abridged, listed
from .. import names
from ..pupil.handin import HandIn
from ..sheets.classfile import ClassFile, Pupil
from ..sheets.codes import Code
from .notebooks import Notebook
from .tasks import Task


@dataclass(eq=False)
class Person:
    """One row of the gradebook."""

    name: str
    id: str = ""
    codes: list[Code] = field(default_factory=list)
    """Those that the class files give them."""
    works: set[Hashable] = field(default_factory=set)
    """The `work` of each class file that they are in."""
    hand_ins: dict[Task, HandIn] = field(default_factory=dict)
    paths: list[str] = field(default_factory=list)
    """Where those hand-ins were."""
    notebooks: dict[Task, list[Notebook]] = field(default_factory=dict)
    unreadable: list[str] = field(default_factory=list)
    """Any files of theirs that could not be read."""
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    """Why work in this row is unplaced."""
    apart: str = ""
    """What tells them from a namesake, if they have one."""

    @property
    def listed(self) -> bool:
        """Whether they are in a class file."""
        return bool(self.codes)

    @property
    def label(self) -> str:
        """The name, with whatever tells namesakes apart, as on their sheets."""
        return f"{self.name} ({self.apart})" if self.apart else self.name

    @property
    def remarks(self) -> list[str]:
        """Everything to look into, once each."""
        unused = [f"{path} could not be used." for path in self.unreadable]
        return list(dict.fromkeys(self.doubts + self.notes + unused))

    def was_set(self, task: Task) -> bool:
        """A class file sets its sheet for those who are in it. Anything else is set for all."""
        return task.work is None or task.work in self.works

    def note_missing(self, packages: Sequence[str]) -> None:
        """Note that their code imports what this computer lacks."""
        self.notes.append(f"Imports {listed(packages)}, not installed here.")

    @property
    def tasks(self) -> list[Task]:
        """What they have handed in."""
        return list(self.hand_ins | self.notebooks)

    @property
    def codes_used(self) -> list[Code]:
        """The codes of the sheets that they did."""
        return [work.code for work in self.hand_ins.values() if work.code]


class People:
    """Everyone in the class files, and then anyone else whose work has come."""

    def __init__(self, classes: Sequence[ClassFile]) -> None:
        self.listed: list[Person] = []
        self.others: list[Person] = []
        self.owners: dict[Code, list[Person]] = defaultdict(list)
        self._by_name: dict[str, list[Person]] = defaultdict(list)
        self._by_run_together: dict[str, list[Person]] = defaultdict(list)
        self._by_id: dict[str, list[Person]] = defaultdict(list)
        for group in classes:
            taken: set[Person] = set()
            for pupil in group.pupils:
                taken.add(person := self._enrolled(pupil, taken))
                person.works.add(group.work)
                if pupil.code not in person.codes:
                    person.codes.append(pupil.code)
                    self.owners[pupil.code].append(person)

    def _enrolled(self, pupil: Pupil, taken: set[Person]) -> Person:
        """The row of someone who may be in an earlier class file."""
        # Two classes may both number their pupils from 1, so the name has to bear the id out.
        by_id = [
            person
            for person in self.with_id(pupil.id)
            if pupil.code in person.codes
            or names.fits(pupil.name, person.name)
            or names.fits(person.name, pupil.name)
        ]
        by_name = [person for person in self.named(pupil.name) if not (person.id and pupil.id)]
        person = next((each for each in by_id + by_name if each not in taken), None)
        if person is None:
            self.listed.append(person := Person(pupil.name))
        if pupil.id and not person.id:
            person.id = pupil.id
            self._by_id[pupil.id.casefold()].append(person)
        self._index(person, pupil.name)
        return person

    def _index(self, person: Person, name: str) -> None:
        if person in self._by_name[key := names.key(name)]:
            return
        self._by_name[key].append(person)
        words = names.words(name)
        for joined in {"".join(words[n:] + words[:n]) for n in range(len(words))}:
            self._by_run_together[joined].append(person)

    def add(self, name: str, *, findable: bool = True) -> Person:
        """A row for someone who is not on the list."""
        self.others.append(person := Person(name))
        if findable:
            self._index(person, name)
        return person

    def named(self, name: str) -> list[Person]:
        """Those with just this name, in any order. If some spell it just so, only they."""
        found = self._by_name.get(names.key(name), [])
        if len(found) > 1:
            return [each for each in found if each.name.casefold() == name.casefold()] or found
        return found

    def named_in_path(self, phrase: str) -> list[Person]:
        """The same, where a platform may have written "Ann Lee" as "leeann"."""
        return self.named(phrase) or self._by_run_together.get(names.key(phrase), [])

    def with_id(self, id: str) -> list[Person]:
        """Those with this id."""
        return self._by_id.get(id.casefold(), [])

    def rows(self) -> list[Person]:
        """The list in its own order, and then the others who have work, by name."""
        others = (person for person in self.others if person.tasks or person.unreadable)
        rows = self.listed + sorted(others, key=lambda person: names.words(person.name))
        namesakes: dict[str, list[Person]] = defaultdict(list)
        for person in rows:
            namesakes[person.name.casefold()].append(person)
        for group in namesakes.values():
            if len(group) == 1:
                continue
            taken = {""}
            for number, person in enumerate(group, 1):
                marks = [person.id, *map(str, person.codes + person.codes_used), f"row {number}"]
                person.apart = next(mark for mark in marks if mark not in taken)
                taken.add(person.apart)
        return rows


def note_sharing(people: Sequence[Person], owners: Mapping[Code, Sequence[Person]]) -> None:
    """Note who used another's code, and whose exercises were answered at one instant."""
    by_code: dict[Code, list[Person]] = defaultdict(list)
    by_moment: dict[tuple[str, str], list[Person]] = defaultdict(list)
    for person in people:
        for task, work in person.hand_ins.items():
            if work.code:
                by_code[work.code].append(person)
            elif task.kind == "exercises" and (moments := work.moments):
                by_moment[min(moments)].append(person)
    for code, users in by_code.items():
        for person in users:
            if code in person.codes or person.doubts:
                continue
            if code in owners:
                person.notes.append(f"Used the code of {_some(owners[code], person)}, {code}.")
            elif len(users) > 1:
                person.notes.append(f"Used the same code as {_some(users, person)}.")
    for users in by_moment.values():
        if len(users) == 1:
            continue
        for person in users:
            person.notes.append(
                f"Answered at the same instant as {_some(users, person)}: "
                "a shared computer, or a copied file."
            )


def _some(people: Sequence[Person], but: Person) -> str:
    return abridged([person.label for person in people[:6] if person is not but], 4)
