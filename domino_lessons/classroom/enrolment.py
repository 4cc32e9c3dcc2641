"""Who is in the class: finding a pupil, taking in a class list, and joining two books."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import replace

from .._support.words import counted, quoted
from ..errors import DominoError
from . import names
from .book import Book, HandMark, Pupil
from .names import MOST_PUPILS, roll
from .pupil.handin import HandIn
from .roster import Entry
from .sheets.codes import Code

SHORTEST_ID = 4
"""A shorter id may only number the rows, or be in a file's name by chance."""


class Directory:
    """Finds the pupils of a book. In a class with a list, it knows only those on the list."""

    def __init__(self, book: Book) -> None:
        self._book = book
        self._by_name: dict[str, list[Pupil]] = defaultdict(list)
        self._by_id: dict[str, list[Pupil]] = defaultdict(list)
        self._by_code: dict[Code, list[Pupil]] = defaultdict(list)
        has_list = book.has_list
        for pupil in book.pupils.values():
            if pupil.listed or not has_list:
                self.add(pupil)
        for copy in (copy for entry in book.sheets for copy in entry.copies):
            if copy.pupil in book.pupils:
                self._by_code[copy.code].append(book.pupils[copy.pupil])

    def add(self, pupil: Pupil) -> None:
        """Know one more."""
        words = names.words(pupil.name)
        run_together = {"".join(words[n:] + words[:n]) for n in range(len(words))}
        for key in run_together | set(map(names.key, pupil.all_names)):
            self._by_name[key].append(pupil)
        if pupil.id:
            self._by_id[pupil.id.casefold()].append(pupil)

    def named(self, name: str) -> list[Pupil]:
        """Those with this whole name, in any order, or as "leeann", or who had it before."""
        found = self._by_name.get(names.key(name), [])
        found = [pupil for pupil in found if not pupil.dropped] or found
        return [p for p in found if name.casefold() in map(str.casefold, p.all_names)] or found

    def with_id(self, id: str) -> list[Pupil]:
        """Those with this id."""
        return self._by_id.get(id.casefold(), [])

    def with_code(self, code: Code | None) -> list[Pupil]:
        """Those who were given this code."""
        return self._by_code.get(code, []) if code else []

    def meant_by(self, given: str) -> list[Pupil]:
        """Those whom the teacher could mean by an id, a name, a label or a code."""
        found = self.with_id(given) or self.named(given)
        found = [pupil for pupil in found if names.key(pupil.name) == names.key(given)] or found
        if not found:
            labels = self._book.labels().items()
            found = [self._book.pupils[key] for key, label in labels if label == given]
        with suppress(DominoError):
            found = found or self.with_code(Code.read(given))
        return found

    def find(self, given: str) -> Pupil:
        """The one pupil that the teacher means."""
        found = self.meant_by(names.tidy(given))
        if len(found) != 1:
            who = "more than one pupil: use an id or a code" if found else "nobody on the list"
            raise DominoError(f"{quoted(given)} is {who}.")
        return found[0]


def add(book: Book, name: str, id: str = "") -> Pupil:
    """Put one more pupil on the list."""
    if len(book.pupils) >= MOST_PUPILS:
        raise DominoError(f"A class book holds at most {MOST_PUPILS:,} pupils.")
    pupil = Pupil(*_checked(book, None, name, id))
    book.pupils[pupil.key] = pupil
    return pupil


def rename(book: Book, pupil: Pupil, name: str, id: str) -> None:
    """Correct a name or an id. Work in the old name is still theirs."""
    name, id = _checked(book, pupil, name, id)
    if names.key(name) != names.key(pupil.name):
        pupil.former_names = [*pupil.former_names, pupil.name]
    pupil.revision += (name, id) != (pupil.name, pupil.id)
    pupil.name, pupil.id = name, id


def drop(pupil: Pupil, dropped: bool = True) -> None:
    """Leave a pupil out of sheets and results, or take them back. Their codes and work stay."""
    pupil.revision += dropped != pupil.dropped
    pupil.dropped = dropped


def _checked(book: Book, pupil: Pupil | None, name: str, id: str) -> tuple[str, str]:
    name, id = names.tidy(name), names.tidy(id)
    if not 0 < len(name) <= names.LONGEST_NAME:
        raise DominoError(f"Give the pupil's name, in at most {names.LONGEST_NAME} characters.")
    if id and not (pupil and pupil.id == id):
        for other in book.pupils.values():
            if other.id == id:
                raise DominoError(f"The id {quoted(id)} is already {other.name}'s.")
    return name, id


def enrol(book: Book, entries: Sequence[Entry]) -> tuple[list[Pupil], list[str]]:
    """Take in a class list. Nobody is dropped. This gives its pupils, and what to tell of them."""
    before, had_list = book.present, book.has_list
    matches, unsure = recognise(book, [Pupil(entry.name, entry.id) for entry in entries])
    if unsure:
        raise DominoError(
            f"More than one pupil is called {entries[unsure[0]].name}, and this list does not say "
            "which is which. First give them ids or different names, in the class book."
        )
    _check_not_renumbered(entries, matches)
    pupils, renamed = [], []
    for row, entry in enumerate(entries):
        pupil = matches.get(row) or add(book, entry.name, entry.id)
        if names.key(entry.name) not in map(names.key, pupil.former_names):
            if names.key(entry.name) != names.key(pupil.name):
                renamed.append(f"{pupil.name} ({pupil.id}) is now {entry.name}")
            # An id may gain its leading noughts, but does not lose them to a spreadsheet.
            rename(book, pupil, entry.name, entry.id if entry.id.endswith(pupil.id) else pupil.id)
        if entry.platform and entry.cells != pupil.cells:
            pupil.platform, pupil.cells = entry.platform, entry.cells
            pupil.revision += 1
        pupil.listed = True
        pupils.append(pupil)
    if not had_list:
        _place_afresh(book)

    added = f"Added {counted(len(entries) - len(matches), 'pupil')}. No other sheet has changed."
    labels = book.labels()
    numbered = [labels[p.key] for p in pupils if labels[p.key] != p.name and not p.id]
    absent = [pupil.name for pupil in before if pupil not in pupils]
    if not (absent or numbered):  # Namesakes are numbered in the book's order, which has to stay.
        book.pupils = {pupil.key: pupil for pupil in pupils} | book.pupils
    lists = {
        "{}.": renamed,
        "Not on this list, but kept from before: {}.": absent,
        "On this list, but left out as you dropped them: {}.": [
            p.name for p in pupils if p.dropped
        ],
        "Some pupils share a name. Note who is who: {}.": numbered,
    }
    notes = [sentence.format(roll(who, 5)) for sentence, who in lists.items() if who]
    return [pupil for pupil in pupils if not pupil.dropped], [added] * had_list + notes


def recognise(book: Book, new: Sequence[Pupil]) -> tuple[dict[int, Pupil], list[int]]:
    """The book's pupil for each row of `new` that has one, and the rows that namesakes confuse."""
    found: dict[int, Pupil] = {}
    unsure: list[int] = []

    def alike(key: Callable[[Pupil], Hashable]) -> list[tuple[list[int], list[Pupil]]]:
        """The rows and the pupils, not yet matched, that have each key."""
        groups: dict[Hashable, tuple[list[int], list[Pupil]]] = defaultdict(lambda: ([], []))
        taken = set(found.values())
        for row, pupil in enumerate(new):
            if row not in found:
                groups[key(pupil)][0].append(row)
        for pupil in book.pupils.values():
            if pupil not in taken:
                groups[key(pupil)][1].append(pupil)
        return [(rows, old) for shared, (rows, old) in groups.items() if shared and rows and old]

    for key in (
        lambda pupil: pupil.key,
        lambda pupil: pupil.id and (pupil.id, names.key(pupil.name)),
        lambda pupil: pupil.id.casefold(),
        lambda pupil: pupil.id.lstrip("0").removesuffix(".0"),  # As spreadsheets rewrite numbers.
    ):
        found |= {rows[0]: old[0] for rows, old in alike(key)}
    for key in (
        lambda pupil: names.key(pupil.name),
        lambda pupil: names.key((pupil.former_names or [pupil.name])[-1]),
    ):
        for rows, old in alike(key):
            if all(new[row].id for row in rows):
                old = [pupil for pupil in old if not pupil.id]
            if len(old) > len(rows):
                old = [pupil for pupil in old if not pupil.dropped] or old
            # A list that has them all again, with no ids, says nothing that could be mixed up.
            all_again = len(rows) >= len(old) and not any(new[row].id for row in rows)
            if all_again or len(rows) == len(old) == 1:
                found |= dict(zip(rows, old, strict=False))
            elif old:
                unsure += rows
    return found, unsure


def is_same_class(book: Book, pupils: Sequence[Pupil]) -> bool:
    """Whether the smaller of the two is mostly in the other, by more than row numbers."""
    matches, unsure = recognise(book, pupils)
    pairs = ((mine, pupils[row]) for row, mine in matches.items())
    known = sum(len(a.id) >= SHORTEST_ID or _fit(a.name, b.name) for a, b in pairs) + len(unsure)
    return 2 * known >= min(len(book.pupils), len(pupils))


def _check_not_renumbered(entries: Sequence[Entry], matches: dict[int, Pupil]) -> None:
    """Numbers that only count the rows would pass each pupil's work on to the next."""
    listed_now = {names.key(entry.name) for entry in entries}
    for row, pupil in matches.items():
        was, now = pupil.name, entries[row].name
        if names.key(now) in map(names.key, pupil.all_names):
            continue
        akin = set(names.words(was)) & set(names.words(now)) or _fit(was, now)
        if names.key(was) in listed_now or (len(pupil.id) < SHORTEST_ID and not akin):
            raise DominoError(
                f"The id {quoted(pupil.id)} was {was}'s, but this list gives it to {now}. If the "
                "ids only number the rows, choose no id column (--id-column none). If it is the "
                "same pupil, rename them in the class book first."
            )


def _fit(one: str, other: str) -> bool:
    return names.fits(one, other) or names.fits(other, one) or names.key(one) == names.key(other)


def _place_afresh(book: Book) -> None:
    """Work that came before there was a list had only its own word for whose it was."""
    for file in book.files:
        if not file.by_teacher:
            file.pupil = ""


def absorb(book: Book, other: Book) -> list[str]:
    """Add all that another book or a class file has. Of two decisions, the later stands.

    This gives a note for each mark by hand, or test's answers, on which the two differ.
    """
    if not book.has_list:
        # The class file has come after its hand-ins, and says what was set among them.
        given = {copy.code for entry in other.sheets for copy in entry.copies}
        its_own = {
            f.batch for f in book.files if isinstance(f.work, HandIn) and f.work.code in given
        }
        for file in book.files:
            file.unasked &= file.batch not in its_own
        _place_afresh(book)
    keys, notes = _absorb_pupils(book, other), []
    for theirs in other.sheets:
        entry = book.entry_for(theirs.sheet)
        if not entry.copies:
            entry.withdrawn = theirs.withdrawn
        held = {(copy.code, copy.pupil) for copy in entry.copies}
        codes = {copy.code for copy in entry.copies}
        for copy in theirs.copies:
            pupil = keys.get(copy.pupil, "")
            if (copy.code, pupil) not in held and (pupil or copy.code not in codes):
                entry.copies.append(replace(copy, pupil=pupil))
        if (own := entry.sheet.own) and theirs.sheet.own and own.digest != theirs.sheet.own.digest:
            entry.take_answers(own)
            notes.append(
                f"The other file has different answers for {quoted(own.title)}, which are not "
                "taken in. To mark by those, set the test again from their file of questions."
            )
    book.exercises += [name for name in other.exercises if name not in book.exercises]
    book.own_exercises = other.own_exercises | book.own_exercises
    book.counting = other.counting | book.counting
    files, last = {(file.content, file.path): file for file in book.files}, book.last_batch
    for file in other.files:
        pupil = keys.get(file.pupil, "")
        if not (mine := files.get((file.content, file.path))):
            book.files.append(replace(file, pupil=pupil, batch=last + file.batch))
            continue
        mine.python = file.python | mine.python
        if file.revision > mine.revision:
            mine.pupil, mine.removed = pupil, file.removed
            mine.by_teacher, mine.revision = file.by_teacher, file.revision
    for (pupil, task, question), mark in other.marks.items():
        key = keys.get(pupil, ""), task, question
        ours = book.marks.get(key, HandMark(None, "", 0))
        if pupil in keys and mark.revision > ours.revision:
            book.marks[key] = mark
            if ours.mark not in (None, mark.mark):
                who = other.labels().get(pupil)
                notes.append(f"The other book changes the {ours.mark:g} that you gave {who}.")
        elif mark.revision >= ours.revision and mark != ours and mark.mark is not None:
            who = other.labels().get(pupil)
            notes.append(f"The other book gave {who} {mark.mark:g} by hand, which is not taken in.")
    return notes


def _absorb_pupils(book: Book, other: Book) -> dict[str, str]:
    """For each of the other book's keys, the same pupil's key in this one."""
    directory, theirs = Directory(book), dict(other.pupils)
    for copy in (copy for entry in other.sheets for copy in entry.copies):
        pupil = theirs.get(copy.pupil)
        if pupil and pupil.key not in book.pupils:
            for holder in directory.with_code(copy.code):
                if holder.id == pupil.id and any(_fit(n, pupil.name) for n in holder.all_names):
                    theirs[copy.pupil] = replace(pupil, key=holder.key)
    new = list(theirs.values())
    matches, unsure = recognise(book, new)
    times = Counter(names.key(pupil.name) for pupil in new)
    sure = {n for n, mine in matches.items() if mine.key == new[n].key or (mine.id and new[n].id)}
    by_name = {names.key(new[row].name) for row in [*matches, *unsure] if row not in sure}
    # Only their order could match these namesakes. So they are not matched, and their work asks.
    confused = {name for name in by_name if max(times[name], len(directory.named(name))) > 1}
    keys = {}
    for row, (key, pupil) in enumerate(theirs.items()):
        mine = matches.get(row)
        if mine and mine.key != pupil.key and 0 < len(mine.id) < SHORTEST_ID:
            # Two classes may both number their pupils from 1.
            mine = mine if _fit(mine.name, pupil.name) else None
        if not mine and row not in unsure:
            mine = book.pupils[pupil.key] = replace(pupil)
        if not mine or (row not in sure and names.key(pupil.name) in confused):
            continue
        known = mine.all_names + pupil.all_names
        if mine.key == pupil.key and pupil.revision > mine.revision:
            vars(mine).update(vars(pupil))
        elif mine.name in pupil.former_names and pupil.name not in mine.former_names:
            mine.name = pupil.name
        mine.former_names = [name for name in dict.fromkeys(known) if name != mine.name]
        mine.id, mine.listed = mine.id or pupil.id, mine.listed or pupil.listed
        if not mine.platform:
            mine.platform, mine.cells = pupil.platform, pupil.cells
        keys[key] = mine.key
    return keys
