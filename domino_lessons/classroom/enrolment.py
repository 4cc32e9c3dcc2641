"""Who is in the class: finding a pupil, taking in a class list, and joining two books."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import replace

from .._support.words import counted, quoted
from ..errors import DominoError
from . import names
from .book import Book, Pupil
from .names import MOST_PUPILS, roll
from .sheets.codes import Code

SHORTEST_ID = 4
"""A shorter id may only number the rows, or be in a file's name by chance."""
Matches = dict[Pupil, Pupil | None]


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
        return self._by_id.get(id.casefold(), [])

    def with_code(self, code: Code | None) -> list[Pupil]:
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
        found = self.meant_by(names.tidy(given))
        if len(found) != 1:
            who = "more than one pupil: use an id or a code" if found else "nobody on the list"
            raise DominoError(f"{quoted(given)} is {who}.")
        return found[0]


def add(book: Book, name: str, id: str = "") -> Pupil:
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
                raise DominoError(
                    f"The id {quoted(id)} is already {other.name}'s, so it cannot be {name}'s. If "
                    "they are one pupil, rename them in the class book first. If a list's ids only "
                    "number the rows, choose no id column (--id-column none)."
                )
    return name, id


def recognise(book: Book, new: Sequence[Pupil], *, as_list: bool = False) -> Matches:
    """Who each of `new` is in the book. Strangers are left out, and None is for unsure namesakes.

    Less is asked of the class's own list than of a file that may be another class's.
    """
    found: Matches = {each: book.pupils[each.key] for each in new if each.key in book.pupils}

    def sharing(clue: Callable[[Pupil], Hashable]) -> list[tuple[list[Pupil], list[Pupil]]]:
        """The new and the old pupils, not yet matched, who have each value of a clue."""
        groups: dict[Hashable, tuple[list[Pupil], list[Pupil]]] = defaultdict(lambda: ([], []))
        taken = {*found, *found.values()}
        for side, pupils in enumerate((new, book.pupils.values())):
            for pupil in pupils:
                if pupil not in taken and clue(pupil):
                    groups[clue(pupil)][side].append(pupil)
        return list(filter(all, groups.values()))

    found |= {rows[0]: old[0] for rows, old in sharing(lambda p: p.id and (p.id, _key(p)))}
    # Canvas has ids of its own, with the school's beside them.
    by_school_id = sharing(lambda p: p.id and (p.cells.get("SIS User ID") or p.id, _key(p)))
    found |= {rows[0]: old[0] for rows, old in by_school_id}
    unmatched = {_key(pupil) for pupil in new if pupil not in found}
    # A spreadsheet may have made 7 or 7.0 of 007.
    for (row, *_), (mine, *_) in sharing(lambda p: p.id.casefold().removesuffix(".0").lstrip("0")):
        # Numbers that only count the rows would pass each pupil's work on to the next.
        akin = names.alike(row.name, mine.name) or (as_list and names.overlap(row.name, mine.name))
        is_theirs = _key(mine) not in unmatched and (akin or len(mine.id) >= SHORTEST_ID)
        if is_theirs or _key(row) in map(names.key, mine.all_names):
            found[row] = mine
    namesakes = Counter(map(_key, new)) | Counter(map(_key, book.pupils.values()))
    for clue in (_key, lambda pupil: names.key((pupil.former_names or [pupil.name])[-1])):
        for rows, old in sharing(clue):
            old = [pupil for pupil in old if not (pupil.id and all(row.id for row in rows))]
            if len(old) > len(rows):
                old = [pupil for pupil in old if not pupil.dropped] or old
            # A list that has them all again, with no ids, says nothing that could be mixed up.
            all_again = len(rows) >= len(old) and not any(row.id for row in rows)
            may_pair = as_list or namesakes[_key(rows[0])] == 1
            if may_pair and (all_again or len(rows) == len(old) == 1):
                found |= zip(rows, old, strict=False)
            elif old:
                found |= dict.fromkeys(rows)
    return found


def _key(pupil: Pupil) -> str:
    return names.key(pupil.name)


def is_same_class(book: Book, pupils: Sequence[Pupil]) -> bool:
    """Whether the smaller of the two is mostly in the other."""
    return 2 * len(recognise(book, pupils)) >= min(len(book.pupils), len(pupils))


def enrol(book: Book, listed: Sequence[Pupil]) -> tuple[list[Pupil], list[str]]:
    """Take in a class list. Nobody is dropped. This gives its pupils, and what to tell of them."""
    before, had_list = book.present, book.has_list
    matches = recognise(book, listed, as_list=True)
    pupils, renamed = [], []
    for row in listed:
        if not (pupil := matches[row] if row in matches else add(book, row.name, row.id)):
            raise DominoError(
                f"More than one pupil is called {row.name}, and this list does not say which is "
                "which. First give them ids or different names, in the class book."
            )
        if _key(row) not in map(names.key, pupil.former_names):
            if _key(row) != _key(pupil):
                renamed.append(f"{pupil.name} ({pupil.id}) is now {row.name}")
            # An id may gain its leading noughts, but does not lose them to a spreadsheet.
            rename(book, pupil, row.name, row.id if row.id.endswith(pupil.id) else pupil.id)
        if row.platform and row.cells != pupil.cells:
            pupil.platform, pupil.cells = row.platform, row.cells
            pupil.revision += 1
        pupil.listed = True
        pupils.append(pupil)
    if not had_list:
        book.place_afresh()

    new = had_list and len(listed) - len(matches)
    added = [f"Added {counted(new, 'pupil')}. No other sheet has changed."] if new else []
    labels = book.labels()
    numbered = [labels[p.key] for p in pupils if labels[p.key] != p.name and not p.id]
    absent = [pupil.name for pupil in before if pupil not in pupils]
    dropped = [pupil.name for pupil in pupils if pupil.dropped]
    if not (absent or numbered):  # Namesakes are numbered in the book's order, which has to stay.
        book.pupils = {pupil.key: pupil for pupil in pupils} | book.pupils
    lists = {
        "{}.": renamed,
        "Not on this list, but kept from before: {}.": absent,
        "On this list, but left out as you dropped them: {}.": dropped,
        "Some pupils share a name. Note who is who: {}.": numbered,
    }
    notes = [sentence.format(roll(who, 5)) for sentence, who in lists.items() if who]
    return [pupil for pupil in pupils if not pupil.dropped], added + notes


def absorb(book: Book, other: Book) -> list[str]:
    """Add all that another book or a class file has. This gives a note wherever the two differ."""
    if not book.has_list:
        book.place_afresh()
    directory, theirs = Directory(book), dict(other.pupils)
    for copy in (copy for entry in other.sheets for copy in entry.copies):
        if (pupil := theirs.get(copy.pupil)) and pupil.key not in book.pupils:
            for holder in directory.with_code(copy.code):
                is_alike = any(names.alike(name, pupil.name) for name in holder.all_names)
                if is_alike and holder.id == pupil.id:
                    theirs[copy.pupil] = replace(pupil, key=holder.key)
    matches, keys = recognise(book, list(theirs.values())), {}
    surplus = Counter(map(_key, theirs.values())) - Counter(map(_key, book.pupils.values()))
    for key, pupil in theirs.items():
        if pupil not in matches:
            matches[pupil] = book.pupils[key] = replace(pupil)
        if not (mine := matches[pupil]):
            # Only their order could match these namesakes, so they are counted and their work asks.
            surplus[_key(pupil)] -= 1
            if surplus[_key(pupil)] >= 0:
                extra = Pupil(pupil.name, listed=pupil.listed)
                book.pupils[extra.key] = extra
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
    return book.take_in(other, keys)
