"""Give each file to its pupil, or else ask. Once a file has a pupil, only the teacher moves it."""

import json
import tomllib
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, TypeVar

from ..._support.records import check_version, part
from ..._support.text import decode
from ..._support.words import abridged, quoted
from ...errors import DominoError
from .. import names
from ..book import Book, Pupil
from ..enrolment import Directory
from ..pupil.handin import HandIn
from .collecting import LARGEST_FILE, REMOVED, Notebook, Received, Work
from .senders import Sender, senders

T = TypeVar("T")
_MOST_COMPARED = 100
"""Past so many files in one name, such as a whole class that typed one, no more are compared."""
PLACING_FILE, VERSION = "placing.toml", 2
_PLACING_HEAD = f"""\
# Whose work is each file? Between the quotation marks after its name, type the pupil's name, id
# or sheet code, or type {REMOVED}. Then mark again, with the same --out. You may add a line for any
# other file. The code before a name keeps your answer from going to other work of that name.
version = {VERSION}

[files]
"""


@dataclass(eq=False)
class Person:
    """One row of a gradebook. Its pupil is not in the book if it is that of an unplaced file."""

    pupil: Pupil
    label: str
    """The name, with whatever tells namesakes apart."""
    files: list[Received] = field(default_factory=list)
    unreadable: bool = False
    """Whether a damaged file came from them."""
    notes: list[str] = field(default_factory=list)
    doubt: str = ""

    @property
    def remarks(self) -> list[str]:
        return list(dict.fromkeys(filter(None, [self.doubt, *self.notes])))


def sift(
    files: Iterable[Received], use: Callable[[Work], T]
) -> tuple[dict[Received, T], dict[Received, str]]:
    """What `use` gives for each file, and the cause for each that it refuses or is damaged."""
    usable, problems = {}, {}
    for file in (file for file in files if not file.removed):
        try:
            if not file.work:
                raise DominoError(file.damage)
            usable[file] = use(file.work)
        except DominoError as error:
            problems[file] = str(error)
    return usable, problems


def give(book: Book, file: Received, pupil: str) -> None:
    """The teacher answers with a pupil's key or REMOVED or, with "", takes an answer back."""
    if file.by_teacher and file.pupil == pupil:
        return
    for other in book.files.values():  # Whatever may have followed it is placed again.
        if other.pupil == file.pupil and not other.by_teacher:
            beside = isinstance(other.work, Notebook) and other.batch == file.batch
            if (beside and isinstance(file.work, HandIn)) or _is_same_work(file, other):
                other.pupil = ""
    file.pupil, file.by_teacher = pupil, bool(pupil)
    file.revision += 1
    for entry in book.sheets:  # This also says which of two namesakes has the code.
        for place, copy in enumerate(entry.copies):
            if not copy.pupil and copy.code == file.code and pupil in book.pupils:
                entry.copies[place] = replace(copy, pupil=pupil)


class Register:
    """Everyone in a book, each with their work. Making one places whatever can be placed."""

    def __init__(self, book: Book, usable: Iterable[Received], problems: dict[Received, str]):
        self.problems = problems
        """The cause, for each file that is not marked."""
        self.doubts: dict[Received, str] = {}
        """Why each file that could not be placed is in doubt."""
        self._book, self._has_list, self._directory = book, book.has_list, Directory(book)
        self._batches: dict[int, list[Received]] = defaultdict(list)
        for file in book.files.values():
            self._batches[file.batch].append(file)
        self._decided = [file for file in book.files.values() if file.by_teacher]
        waiting = [file for file in usable if file.pupil not in book.pupils]
        # A notebook has no name inside. It may follow a hand-in, or bear a name that one brought.
        for kind in (HandIn, Notebook):
            self._senders: dict[Received, Sender] = {}
            self._place([file for file in waiting if isinstance(file.work, kind)])
        self.people = self._people(usable)
        self._note_sharing()

    @property
    def notes(self) -> list[str]:
        """What to look into, apart from the files that are unplaced or not marked."""
        noted = (person for person in self.people if person.notes)
        return [f"{person.label}: {' '.join(dict.fromkeys(person.notes))}" for person in noted]

    def _people(self, usable: Iterable[Received]) -> list[Person]:
        """Those on the list, and then any others who have work, a mark or a file in doubt."""
        book, labels = self._book, self._book.labels()
        rows = {key: Person(pupil, labels[key]) for key, pupil in book.pupils.items()}
        for file in usable:
            if file.pupil in rows:
                rows[file.pupil].files.append(file)
        for file in self.problems:
            typed = isinstance(file.work, HandIn) and self._directory.named(file.work.name)
            if len(sent_by := typed or self._sender(file).pupils) == 1:
                rows[sent_by[0].key].unreadable |= not file.work
                rows[sent_by[0].key].notes.append(f"{file.path} could not be used.")
        by_hand = {each.pupil for each in book.latest_marks().values() if each.mark is not None}
        unlisted = (row for row in rows.values() if not (row.pupil.listed or row.pupil.dropped))
        others = [row for row in unlisted if row.files or row.pupil.key in by_hand]
        times = Counter(pupil.name for pupil in book.present)
        for file, doubt in self.doubts.items():
            times[name := self.own_name(file)] += 1
            label = f"{name} (row {times[name]})" if times[name] > 1 else name
            why = f"Unplaced: {file.path}. {doubt}"
            others.append(Person(Pupil(name), label, [file], doubt=why))
        others.sort(key=lambda row: names.words(row.pupil.name))
        return [rows[pupil.key] for pupil in book.present] + others

    def own_name(self, file: Received) -> str:
        if isinstance(file.work, HandIn):
            return file.work.name
        return self._sender(file).name or file.path

    def _sender(self, file: Received) -> Sender:
        if file not in self._senders:
            self._senders |= senders(self._batches[file.batch], self._directory)
        return self._senders[file]

    def _place(self, files: Sequence[Received]) -> None:
        """Grant each claim, unless another file of that pupil's may be someone else's work."""
        claims = {}
        for file in (file for file in files if not self._follow_answer(file)):
            try:
                claims[file] = self._claim(file).key
            except DominoError as doubt:
                self.doubts[file] = str(doubt)
        theirs = defaultdict(list)
        for file in self._book.files.values():
            theirs[claims.get(file, file.pupil)].append(file)
        for file, key in claims.items():
            others = (other for other in theirs[key][-_MOST_COMPARED:] if other is not file)
            if clash := next(filter(None, map(partial(self._clash, file), others)), ""):
                self.doubts[file] = clash
            else:
                file.pupil = key

    def _follow_answer(self, file: Received) -> bool:
        """If the teacher has been asked about the same work already, that answer holds."""
        for earlier in self._decided:
            if earlier.content == file.content if earlier.removed else _is_same_work(earlier, file):
                then, now = self._sender(earlier), self._sender(file)
                if (then.pupils, then.account) == (now.pupils, now.account):
                    file.pupil = earlier.pupil
                    return True
        return False

    def _claim(self, file: Received) -> Pupil:
        """The pupil whose file it seems to be. DominoError gives any doubt."""
        work = file.work
        found = self._by_name(file, work) if isinstance(work, HandIn) else self._by_path(file)
        if len(found) > 1:
            raise DominoError(f"More than one pupil could be {quoted(self.own_name(file))}.")
        if found[0].dropped:
            raise DominoError(f"It seems to be {found[0].name}'s, but you have dropped them.")
        return found[0]

    def _by_name(self, file: Received, work: HandIn) -> Sequence[Pupil]:
        named = self._directory.named(work.name) or self._directory.with_id(work.name)
        if not self._has_list:
            return named or [self._newcomer(work.name)]
        holders, sent_by = self._directory.with_code(work.code), self._sender(file).pupils
        fits = partial(names.fits, work.name)
        found = named or [each for each in holders or sent_by if any(map(fits, each.all_names))]
        for pupils, sign in ((holders, "the code of"), (sent_by, "came from")):
            if pupils and not (found := [pupil for pupil in found if pupil in pupils]):
                raise DominoError(
                    f"It has the name {quoted(work.name)}, but {sign} {pupils[0].name}."
                )
        if not found:
            raise DominoError(f"Not on the class list: {quoted(work.name)}.")
        return found

    def _by_path(self, file: Received) -> Sequence[Pupil]:
        sender, pupils = self._sender(file), self._book.pupils
        hand_ins = [f for f in self._batches[file.batch] if isinstance(f.work, HandIn)]
        beside = [f for f in hand_ins if sender.also_sent(f.path, self._sender(f))]
        if doubted := [each for each in beside if each in self.doubts]:
            raise DominoError(f"It came with {doubted[0].path}, and will follow that.")
        if found := list({pupils[f.pupil] for f in beside if f.pupil in pupils}) or sender.pupils:
            return found
        if lucky := self._directory.with_id(sender.name):
            raise DominoError(f"{sender.name} is the id of {lucky[0].name}, but perhaps by chance.")
        if not sender.name or (sender.loose and hand_ins):
            raise DominoError("Nothing in its path says whose it is.")
        if self._has_list:
            raise DominoError(f"Not on the class list: {quoted(sender.name)}.")
        return self._directory.named(sender.name) or [self._newcomer(sender.name)]

    def _newcomer(self, name: str) -> Pupil:
        pupil = Pupil(name, listed=False)
        self._book.pupils[pupil.key] = pupil
        self._directory.add(pupil)
        return pupil

    def _clash(self, file: Received, other: Received) -> str:
        work, rival = file.work, other.work
        if file.batch == other.batch:
            one, two = self._sender(file), self._sender(other)
            if one.above == two.above and len({one.account, two.account} - {""}) > 1:
                return f"{other.path} has the same name, but came from another account."
            if isinstance(work, Notebook) and isinstance(rival, Notebook):
                are_versions = one.pupils and two.loose if one.loose else one.home == two.home
                if work != rival and work.lessons == rival.lessons and not are_versions:
                    return f"{other.path} is different work, with the same name."
        if isinstance(work, HandIn) and isinstance(rival, HandIn) and work.lesson == rival.lesson:
            both_answer = {id for id, _ in work.moments} & {id for id, _ in rival.moments}
            twice = work.code == rival.code and both_answer and not work.moments & rival.moments
            if twice and work.code and work.code.test:
                return f"{other.path} has other answers to the same test."
            other_sheet = work.code and rival.code and work.code != rival.code
            if not self._has_list and (other_sheet or (twice and not work.code)):
                return f"{other.path} is different work, with the same name."
        return ""

    def _note_sharing(self) -> None:
        """Note who gave another name, who shared a code, and who answered at one instant."""
        users: dict[Hashable, dict[Person, None]] = defaultdict(dict)
        last = max(self._batches, default=0)
        for person in (person for person in self.people if not person.doubt):
            for file in person.files:
                if not isinstance(work := file.work, HandIn):
                    continue
                if file.batch == last and names.key(work.name) != names.key(person.pupil.name):
                    person.notes.append(f"Gave the name {quoted(work.name)}.")
                holders = self._directory.with_code(work.code)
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


def _is_same_work(one: Received, other: Received) -> bool:
    """Whether one is a copy or another download of the other."""
    first, second = one.work, other.work
    if isinstance(first, HandIn) and isinstance(second, HandIn):
        same = (first.name, first.code) == (second.name, second.code)
        return first == second or (same and bool(first.moments & second.moments))
    # Two pupils may send the same notebook at one time.
    return one.content == other.content and one.batch != other.batch


def give_to_typed(book: Book, file: Received, typed: str, own_name: str) -> None:
    """Give a file to whom the teacher means. Its `own_name` makes a new pupil."""
    directory = Directory(book)
    if typed.casefold() == REMOVED:
        give(book, file, REMOVED)
    elif directory.meant_by(typed) or (book.has_list and names.key(typed) != names.key(own_name)):
        give(book, file, directory.find(typed).key)
    else:
        give_to_newcomer(book, file, typed)


def give_to_newcomer(book: Book, file: Received, name: str) -> None:
    pupil = Pupil(name, listed=book.has_list)
    book.pupils[pupil.key] = pupil
    give(book, file, pupil.key)


def read_answers(data: bytes) -> dict[str, str]:
    """What placing.toml has for each file, by its key or its path."""
    try:
        if len(data) > LARGEST_FILE:
            raise DominoError("It is too large.")
        text = decode(data)[0].replace("\N{NO-BREAK SPACE}", " ") if data else ""
        record: dict[str, Any] = {"version": VERSION} | tomllib.loads(text)
        check_version(record, 1, VERSION)
        if stray := record.keys() - {"version", "files"}:
            raise DominoError(f"{quoted(min(stray))} has to be below the line [files].")
        answers = {}
        for name, typed in part(record, "files", dict, {}).items():
            if type(typed) not in (str, int):
                raise DominoError(f"Put the file and the pupil in quotation marks: {quoted(name)}.")
            answers[names.tidy(name.replace("\\", "/"))] = names.tidy(str(typed))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        example = 'Each line is like "file.json" = "Ann Sample", with straight quotation marks.'
        raise DominoError(f"{PLACING_FILE} could not be read: {error}. {example}") from None
    except DominoError as error:
        raise DominoError(f"{PLACING_FILE} could not be read. {error}") from None
    return {name: typed for name, typed in answers.items() if typed}


def apply_answers(book: Book, answers: dict[str, str]) -> dict[str, str]:
    """Put the answers into a book, and under their files' keys. Give the cause if one fails."""
    register, faults = Register(book, [], {}), {}
    files = sorted(book.files.values(), key=lambda file: -file.batch)
    for name, typed in list(answers.items()):
        found = [file for file in files if name in (file.key, file.path)]
        if not (found := found or [file for file in files if name.startswith(file.content)]):
            faults[name] = f"{PLACING_FILE} names a file that is not here: {name}"
            continue
        answers[found[0].key] = answers.pop(name)
        try:
            give_to_typed(book, found[0], typed, register.own_name(found[0]))
        except DominoError as error:
            faults[found[0].key] = f"{PLACING_FILE} does not place {found[0].path}: {error}"
    return faults


def answers_file(answers: Mapping[str, str], doubts: Mapping[Received, str]) -> dict[str, bytes]:
    """placing.toml by its name, if there is a need: these answers, and a line for each doubt."""
    asked = {file.key: f"\n# {doubt}\n" for file, doubt in doubts.items()}
    text = _PLACING_HEAD
    for name, typed in (dict.fromkeys(asked, "") | dict(answers)).items():
        line = " = ".join(json.dumps(each, ensure_ascii=False) for each in (name, typed))
        text += f"{asked.get(name, '')}{line}\n"
    return {PLACING_FILE: text.encode(errors="replace")} if answers or doubts else {}
