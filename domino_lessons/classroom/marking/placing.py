"""Give each file to its pupil, or else ask. Once a file has a pupil, only the teacher moves it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ..._support.words import quoted
from ...errors import DominoError
from .. import names
from ..book import Book, Pupil, Received
from ..enrolment import Directory
from ..pupil.handin import HandIn
from .notebooks import Notebook
from .senders import Sender, senders

REMOVE = "remove"
_MOST_COMPARED = 100
"""Past so many files in one name, such as a whole class that typed one, no more are compared."""


def give(book: Book, file: Received, pupil: Pupil | None, *, removed: bool = False) -> None:
    """The teacher gives a file to a pupil, or removes it, or, with neither, takes that back."""
    key = pupil.key if pupil else ""
    if file.by_teacher and (file.pupil, file.removed) == (key, removed):
        return
    if file.pupil and isinstance(file.work, HandIn):
        for other in book.files:  # Whatever may have followed it is placed again.
            beside = isinstance(other.work, Notebook) and other.batch == file.batch
            followed = beside or _is_another_download(file, other)
            if followed and other.pupil == file.pupil and not other.by_teacher:
                other.pupil = ""
    answer = file.content, file.pupil, file.removed
    copies = [f for f in book.files if f.by_teacher and (f.content, f.pupil, f.removed) == answer]
    for each in copies if file.by_teacher and not (pupil or removed) else [file]:
        each.pupil, each.removed, each.by_teacher = key, removed, bool(pupil or removed)
        each.revision += 1
    if pupil and isinstance(work := file.work, HandIn):
        for entry in book.sheets:  # This also says which of two namesakes has the code.
            entry.copies = [
                replace(copy, pupil=key) if copy.code == work.code and not copy.pupil else copy
                for copy in entry.copies
            ]


def give_to_named(book: Book, file: Received, given: str, own_name: str) -> None:
    """The same, as the teacher types it. The file's `own_name` keeps it as a pupil of its own."""
    directory, has_list = Directory(book), book.has_list
    if given.casefold() == REMOVE:
        give(book, file, None, removed=True)
    elif directory.meant_by(given) or (has_list and names.key(given) != names.key(own_name)):
        give(book, file, directory.find(given))
    else:
        keep_apart(book, file, given)


def keep_apart(book: Book, file: Received, name: str) -> None:
    """The teacher says that a file is from someone who is not in the book yet."""
    pupil = Pupil(name, listed=book.has_list)
    book.pupils[pupil.key] = pupil
    give(book, file, pupil)


class Placing:
    """Places the files of a book that have no pupil yet."""

    def __init__(self, book: Book) -> None:
        self.directory = Directory(book)
        self.doubts: dict[Received, str] = {}
        """Why each file that could not be placed is in doubt."""
        self._book, self._has_list = book, book.has_list
        self._batches: dict[int, list[Received]] = defaultdict(list)
        for file in book.files:
            self._batches[file.batch].append(file)
        self._decided = [file for file in book.files if file.by_teacher]
        self._senders: dict[int, dict[str, Sender]] = {}

    def place(self, files: Sequence[Received]) -> None:
        """Hand-ins go first, since a notebook has no name inside and may follow one."""
        waiting = [file for file in files if file.pupil not in self._book.pupils]
        claims = {f: self._claim(f) for f in waiting if isinstance(f.work, HandIn)}
        self._settle(claims)
        self._senders.clear()  # In a class with no list, those hand-ins have brought new names.
        self._settle({f: self._claim(f) for f in waiting if f not in claims})

    def sender(self, path: str, batch: int) -> Sender:
        """Who seems to have sent a file."""
        if batch not in self._senders:
            unread = {p: None for p, each in self._book.unreadable.items() if each.batch == batch}
            works = unread | {file.path: file.work for file in self._batches[batch]}
            self._senders[batch] = senders(works, self.directory)
        return self._senders[batch][path]

    def own_name(self, file: Received) -> str:
        """What a file calls its pupil."""
        if isinstance(file.work, HandIn):
            return file.work.name
        return self._sender(file).name or file.path

    def _sender(self, file: Received) -> Sender:
        return self.sender(file.path, file.batch)

    def _claim(self, file: Received) -> Pupil | None:
        """The pupil whose file it seems to be. If there is none, that is among the doubts."""
        try:
            if earlier := self._answered_before(file):
                if earlier.content == file.content:
                    give(self._book, file, self._pupil(earlier), removed=earlier.removed)
                else:
                    file.pupil = earlier.pupil
                return None
            work = file.work
            found = self._by_name(file, work) if isinstance(work, HandIn) else self._by_path(file)
            if len(found) > 1:
                raise DominoError(f"More than one pupil could be {quoted(self.own_name(file))}.")
            if found[0].dropped:
                raise DominoError(f"It seems to be {found[0].name}'s, but you have dropped them.")
        except DominoError as doubt:
            self.doubts[file] = str(doubt)
            return None
        return found[0]

    def _pupil(self, file: Received) -> Pupil | None:
        return self._book.pupils.get(file.pupil)

    def _answered_before(self, file: Received) -> Received | None:
        """The same work as this, about which the teacher has been asked already."""
        for earlier in self._decided:
            # Two pupils may send the same notebook, but not the same hand-in.
            again = earlier.batch != file.batch or isinstance(file.work, HandIn)
            same = again and earlier.content == file.content
            if same or (earlier.pupil and _is_another_download(earlier, file)):
                then, now = self._sender(earlier), self._sender(file)
                if (then.pupils, then.account) == (now.pupils, now.account):
                    return earlier
        return None

    def _by_name(self, file: Received, work: HandIn) -> Sequence[Pupil]:
        named = self.directory.named(work.name) or self.directory.with_id(work.name)
        if not self._has_list:
            return named or [self._newcomer(work.name)]
        holders, sent_by = self.directory.with_code(work.code), self._sender(file).pupils
        fits = partial(names.fits, work.name)
        found = named or [each for each in holders or sent_by if any(map(fits, each.all_names))]
        if holders:
            found = [pupil for pupil in holders if pupil in found]
            if not found:
                raise DominoError(
                    f"It has the name {quoted(work.name)}, but the code of {holders[0].name}."
                )
        if not found:
            came = f" It came from {sent_by[0].name}." if sent_by else ""
            raise DominoError(f"Not on the class list: {quoted(work.name)}.{came}")
        if sent_by and not (found := [pupil for pupil in found if pupil in sent_by]):
            raise DominoError(
                f"It has the name {quoted(work.name)}, but came from {sent_by[0].name}."
            )
        return found

    def _by_path(self, file: Received) -> Sequence[Pupil]:
        sender = self._sender(file)
        hand_ins = [f for f in self._batches[file.batch] if isinstance(f.work, HandIn)]
        beside = [
            f for f in hand_ins if not f.removed and sender.also_sent(f.path, self._sender(f))
        ]
        if theirs := {self._pupil(each) for each in beside}:
            if len(theirs) == 1 and (pupil := theirs.pop()):
                return [pupil]
            if any(each in self.doubts for each in beside):
                raise DominoError(f"It came with {beside[0].path}, and will follow that.")
        if sender.pupils:
            return sender.pupils
        if sender.doubt or not sender.name or (sender.loose and hand_ins and not self._has_list):
            raise DominoError(sender.doubt or "Nothing in its path says whose it is.")
        if self._has_list:
            raise DominoError(f"Not on the class list: {quoted(sender.name)}.")
        return self.directory.named(sender.name) or [self._newcomer(sender.name)]

    def _newcomer(self, name: str) -> Pupil:
        pupil = Pupil(name, listed=False)
        self._book.pupils[pupil.key] = pupil
        self.directory.add(pupil)
        return pupil

    def _settle(self, claims: dict[Received, Pupil | None]) -> None:
        """Grant each claim, unless another file of that pupil's may be someone else's work."""
        theirs = defaultdict(list)
        for file in self._book.files:
            if pupil := claims.get(file) or self._pupil(file):
                theirs[pupil].append(file)
        for file, pupil in claims.items():
            if pupil:
                others = theirs[pupil][-_MOST_COMPARED:]
                doubts = (self._clash(file, other) for other in others if other is not file)
                if doubt := next(filter(None, doubts), ""):
                    self.doubts[file] = doubt
                else:
                    file.pupil = pupil.key

    def _clash(self, file: Received, other: Received) -> str:
        work, rival = file.work, other.work
        if file.batch == other.batch:
            one, two = self._sender(file), self._sender(other)
            if one.above == two.above and len({one.account, two.account} - {""}) > 1:
                return f"{other.path} has the same name, but came from another account."
            if isinstance(work, Notebook) and isinstance(rival, Notebook):
                alike = work != rival and work.lessons == rival.lessons
                if alike and one.home != two.home and not (one.pupils and one.loose and two.loose):
                    return f"{other.path} is different work, with the same name."
        if isinstance(work, HandIn) and isinstance(rival, HandIn) and work.lesson == rival.lesson:
            twice = work.code == rival.code and _answered_apart(work, rival)
            if twice and work.code and work.code.test:
                return f"{other.path} has other answers to the same test."
            other_sheet = work.code and rival.code and work.code != rival.code
            if not self._has_list and (other_sheet or (twice and not work.code)):
                return f"{other.path} is different work, with the same name."
        return ""


def _answered_apart(one: HandIn, other: HandIn) -> bool:
    """Whether both answer some question, and yet have no try in common."""
    questions = {id for id, _ in one.moments} & {id for id, _ in other.moments}
    return bool(questions) and not one.moments & other.moments


def _is_another_download(one: Received, other: Received) -> bool:
    first, second = one.work, other.work
    if one is other or not (isinstance(first, HandIn) and isinstance(second, HandIn)):
        return False
    same = (first.name, first.code) == (second.name, second.code)
    return same and bool(first.moments & second.moments)
