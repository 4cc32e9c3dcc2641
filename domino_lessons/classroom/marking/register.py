"""Work out whose each file is. Where that is in doubt, the work gets a row of its own.

Each file makes a claim on a row. Where two pieces of work claim one row for one task, the better
evidence wins, and with equal evidence neither does.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import IntEnum

from ..._support.words import listed, quoted
from ...errors import DominoError
from .. import names
from ..pupil.handin import PLAYER, HandIn
from ..sheets.classfile import ClassFile
from ..sheets.codes import Code
from . import paths
from .collecting import Batch, Work
from .notebooks import Notebook
from .people import People, Person, note_sharing
from .placing import REMOVE
from .senders import Senders
from .tasks import Task

_MOST_COMPARED = 20
"""Past so many rivals, such as a whole class with one name, no more are compared."""


class Evidence(IntEnum):
    """Why a file is thought to be someone's, from the weakest reason to the strongest."""

    PART_OF_NAME = 1
    NAME = 2
    NAME_AND_MORE = 3
    """Their own code as well, or, for a notebook, a place beside their hand-in."""
    TEACHER = 4


@dataclass(eq=False)
class _Claim:
    path: str
    work: Work
    tasks: list[Task]
    name: str
    """What a row of its own would be called."""
    person: Person | None = None
    evidence: Evidence = Evidence.NAME
    doubt: str = ""
    place: paths.Place | None = None


_Piece = list[_Claim]
"""The versions of one piece of work, the best first."""


class Register:
    """Everyone in the class files or the batch, each with their work."""

    def __init__(
        self,
        batch: Batch,
        classes: Sequence[ClassFile],
        parts: Callable[[Work], list[Task]],
        placed: Mapping[str, str],
    ) -> None:
        """`parts` gives the tasks that a file answers. `placed` is what the teacher has settled."""
        self.problems = [
            each for each in batch.problems.items() if not _is_removed(placed, each[0])
        ]
        self.unplaced: dict[str, str] = {}
        """The cause, by the file's path."""
        self.holders: dict[str, Person] = {}
        """The row that each file went to."""
        self.unclaimed = 0
        """How many files were not set, or could not be read and are not known to be anyone's."""
        self.has_list = bool(classes)
        self._placed = placed
        self._people = People(classes)
        self._senders = Senders(self._people, batch.works)
        unreadable = [path for path, _ in self.problems]
        hand_ins: list[_Claim] = []
        notebooks: list[_Claim] = []
        for path, work in batch.works.items():
            if _is_removed(placed, path):
                continue
            try:
                if isinstance(work, HandIn):
                    hand_ins.append(claim := _Claim(path, work, parts(work), name=work.name))
                    self._by_typed_name(claim, work)
                else:
                    notebooks.append(_Claim(path, work, parts(work), name=path))
            except DominoError as error:
                self.problems.append((path, str(error)))
                self._note_stray(path, work)
        self._settle(hand_ins, self._is_same_hand_in)
        if notebooks or unreadable:
            self._place_by_path(notebooks, unreadable)
        self.people = self._people.rows()
        note_sharing(self.people, self._people.owners)
        self.problems.sort()
        self.unplaced = dict(sorted(self.unplaced.items()))

    @property
    def notes(self) -> list[str]:
        """What to look into, apart from the files that are unplaced or not marked."""
        noted = (person for person in self.people if person.notes)
        return [f"{person.label}: {' '.join(dict.fromkeys(person.notes))}" for person in noted]

    def _note_stray(self, path: str, work: Work) -> None:
        self.unclaimed += 1
        if isinstance(work, HandIn) and len(named := self._people.named(work.name)) == 1:
            named[0].notes.append(f"Handed in {path}, which is not the work that was set.")

    def _by_typed_name(self, claim: _Claim, work: HandIn) -> None:
        if not self.has_list:
            self._off_list(claim)
            return
        named = [person for person in self._people.named(work.name) if person.listed]
        owners = self._people.owners.get(work.code, []) if work.code else []
        in_path = [person for person in self._senders.of(claim.path).people if person.listed]
        if both := [person for person in named if person in owners]:
            found, claim.evidence = both, Evidence.NAME_AND_MORE
        elif named:
            also_fits = [person for person in owners if names.fits(work.name, person.name)]
            found = [person for person in named if person in in_path] or named + also_fits
        else:
            found = [person for person in owners or in_path if names.fits(work.name, person.name)]
            claim.evidence = Evidence.PART_OF_NAME
        if not found:
            self._off_list(claim)
            if in_path:
                claim.doubt += f" It came from {in_path[0].name}."
            if owners:
                claim.doubt += f" It has the code of {owners[0].name}."
        elif len(found) > 1:
            claim.doubt = f"More than one pupil on the list could be {quoted(work.name)}."
        elif in_path and found[0] not in in_path:
            claim.doubt = f"It has the name {quoted(work.name)}, but came from {in_path[0].name}."
        else:
            claim.person = found[0]

    def _off_list(self, claim: _Claim) -> None:
        strangers = [person for person in self._people.named(claim.name) if not person.listed]
        claim.person = strangers[0] if strangers else self._people.add(claim.name)
        claim.evidence = Evidence.NAME
        if self.has_list:
            claim.doubt = f"Not on the class list: {quoted(claim.name)}."

    def _by_teacher(self, claim: _Claim) -> None:
        given = self._placed[claim.path]
        found = self._people.with_id(given) or self._people.named(given)
        with suppress(DominoError):
            found = found or self._people.owners.get(Code.read(given), [])
        found = [person for person in found if person.listed] or found
        if not found and (not self.has_list or names.key(given) == names.key(claim.name)):
            found = [self._people.add(names.tidy(given))]
        if len(found) == 1:
            claim.person, claim.evidence, claim.doubt = found[0], Evidence.TEACHER, ""
        else:
            who = "more than one pupil: use an id or a code" if found else "nobody on the list"
            claim.person, claim.doubt = None, f"You gave it to {quoted(given)}, which is {who}."

    def _place_by_path(self, claims: list[_Claim], unreadable: list[str]) -> None:
        """Notebooks have no name inside, and neither have files that cannot be read."""
        notebooks = {claim.path: claim for claim in claims}
        clues = []
        for path in (*self.holders, *notebooks, *unreadable):
            sender, claim = self._senders.of(path), notebooks.get(path)
            clues.append(
                paths.Clues(
                    path,
                    paths.phrases(path),
                    person=self.holders.get(path) or next(iter(sender.people), None),
                    home=sender.home,
                    tasks=claim.tasks if claim else (),
                    content=claim and claim.work,
                )
            )
        found = paths.places(clues)
        numbers_are_ids = self._senders.are_ids(place.label for place in found)
        for place in found:
            for claim in (notebooks[path] for path in place.paths if path in notebooks):
                self._by_place(claim, place, numbers_are_ids=numbers_are_ids)
        self._settle(claims, self._is_same_notebook)
        where = {path: place for place in found for path in place.paths}
        for path in unreadable:
            people = self._beside(where[path]) or self._senders.of(path).people
            if len(people) == 1:
                people[0].unreadable.append(path)
            else:
                self.unclaimed += 1

    def _beside(self, place: paths.Place) -> list[Person]:
        return list({self.holders[path] for path in place.paths if path in self.holders})

    def _by_place(self, claim: _Claim, place: paths.Place, *, numbers_are_ids: bool) -> None:
        claim.place, claim.name = place, place.label or claim.path
        named = self._senders.of(claim.path).people
        found = named or self._senders.with_id(place.label)
        if beside := self._beside(place):
            claim.person, claim.evidence = beside[0], Evidence.NAME_AND_MORE
        elif found and not named and place.label.isdigit() and not numbers_are_ids:
            claim.doubt = (
                f"{place.label} is the id of {found[0].name}, but perhaps by chance: "
                "other files have numbers that are nobody's id."
            )
        elif len(found) > 1:
            claim.name = found[0].name
            claim.doubt = f"More than one pupil is called {quoted(claim.name)}."
        elif found and (other := self._other_account(claim.path, found[0])):
            claim.name = found[0].name
            claim.doubt = f"{other} has the same name with another number."
        elif found and (found[0].listed or not self.has_list):
            claim.person, claim.name = found[0], found[0].name
        elif place.label:
            self._off_list(claim)
        else:
            claim.doubt = "Nothing in its path says whose it is."

    def _other_account(self, path: str, person: Person) -> str:
        """A hand-in of this pupil's that seems to come from a namesake of this file's sender."""
        home = self._senders.of(path).home
        for other in person.paths:
            other_home = self._senders.of(other).home
            if paths.are_two_accounts(home, other_home) and home[:-1] == other_home[:-1]:
                return other
        return ""

    def _is_same_hand_in(self, one: _Claim, other: _Claim) -> bool:
        """Whether the second, which has less in its favour, is only another download."""
        first, second = one.work, other.work
        assert isinstance(first, HandIn) and isinstance(second, HandIn)
        one_sitting = bool(first.moments & second.moments)
        if names.key(first.name) != names.key(second.name):
            return one_sitting and second.answered <= first.answered
        if first.code != second.code:
            return False
        if one_sitting or not second.answered or replace(first, made=second.made) == second:
            return True
        homes = [self._senders.of(claim.path).home for claim in (one, other)]
        if first.code:
            return not paths.are_two_accounts(*homes)
        return bool(homes[0]) and homes[0] == homes[1]

    def _is_same_notebook(self, one: _Claim, other: _Claim) -> bool:
        """Whether these are versions of one pupil's notebook."""
        if one.place is other.place or one.work == other.work:
            return True
        home, other_home = (self._senders.of(claim.path).home for claim in (one, other))
        return bool(home) and home == other_home

    def _settle(self, claims: list[_Claim], is_same: Callable[[_Claim, _Claim], bool]) -> None:
        for claim in claims:
            if self._placed.get(claim.path):
                self._by_teacher(claim)
        rivals: dict[tuple[Person, Task], list[_Piece]] = defaultdict(list)
        pieces: list[_Piece] = []
        for claim in sorted(claims, key=_merit, reverse=True):
            earlier = rivals[claim.person, claim.tasks[0]] if claim.person else []
            for piece in earlier[:_MOST_COMPARED]:
                if claim.evidence is Evidence.TEACHER or is_same(piece[0], claim):
                    piece.append(claim)
                    break
            else:
                pieces.append([claim])
                earlier.append(pieces[-1])
        for (person, _), found in rivals.items():
            if len(found) > 1:
                _turn_away_rivals(person, [piece[0] for piece in found])
        for piece in pieces:
            self._give(piece)

    def _give(self, piece: _Piece) -> None:
        """Put a piece of work, in all its versions, in its row."""
        best = piece[0]
        person = best.person or self._people.add(best.name, findable=False)
        if best.doubt:
            self.unplaced |= dict.fromkeys((claim.path for claim in piece), best.doubt)
            person.doubts.append(f"Unplaced: {best.path}. {best.doubt}")
        if best.evidence is Evidence.TEACHER:
            person.notes.append(f"You placed {best.path}.")
        elif best.evidence is Evidence.PART_OF_NAME and best.person:
            person.notes.append(f"Gave the name {quoted(best.name)}.")
        if isinstance(best.work, HandIn):
            person.hand_ins |= dict.fromkeys(best.tasks, best.work)
            person.paths.append(best.path)
            self.holders[best.path] = person
            for claim in piece[1:]:
                what = "a duplicate" if claim.work == best.work else "another hand-in"
                cause = f"It is {what} from {person.name}. {best.path} was marked instead."
                self.problems.append((claim.path, cause))
        else:
            self._give_notebooks(piece, person)

    def _give_notebooks(self, piece: _Piece, person: Person) -> None:
        versions: dict[Work, str] = {}
        for claim in piece:
            assert isinstance(claim.work, Notebook)
            if claim.work in versions:
                self.problems.append((claim.path, f"It is a duplicate of {versions[claim.work]}."))
                continue
            versions[claim.work] = claim.path
            self.holders[claim.path] = person
            for task in claim.tasks:
                person.notebooks.setdefault(task, []).append(claim.work)
        if len(versions) > 1:
            person.notes.append(f"More than one notebook counts: {listed(versions.values())}.")


def _turn_away_rivals(person: Person, claims: list[_Claim]) -> None:
    """Only the best claim keeps the row, and only if its evidence is better than the next."""
    best, *others = claims
    for claim in others:
        claim.person = None
        claim.doubt = f"{best.path} is different work, which may also be {person.name}'s."
    if others[0].evidence == best.evidence:
        best.person = None
        best.doubt = f"{others[0].path} is different work, with the same name."
        person.notes.append("Work in this name is unplaced.")


def _is_removed(placed: Mapping[str, str], path: str) -> bool:
    return placed.get(path, "").casefold() == REMOVE


def _merit(claim: _Claim) -> tuple[Evidence, int, str]:
    """With equal evidence, the fullest and latest hand-in comes first, or the last version."""
    if isinstance(claim.work, HandIn):
        # Lesson 13 makes one file with the player and another without, and neither is the fuller.
        answered = claim.work.answered - int(PLAYER in claim.work.python)
        return claim.evidence, answered, claim.work.made
    return claim.evidence, 0, claim.path
