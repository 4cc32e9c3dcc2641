"""What the two desks share: the class books on this computer, and choosing a class list."""

import json
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from time import monotonic
from typing import Any

from ..._support.records import part
from ..._support.words import counted
from ...drawing.markup import Markup, join, tag
from ...errors import DominoError
from ...storage import learners, progress
from ...storage.files import write_whole
from ...widgets.board import Board
from ...widgets.controls import Action, Controls, bar, folded
from .. import names
from ..book import Book, Pupil, editing, load
from ..enrolment import absorb, enrol, is_same_class
from .class_list import ClassList

MOST_SHOWN, CHANGED = 40, "The class book has changed in another tab. Try again."
_NEWS, _UNNAMED = "class-book", "My-class"


def listing(items: Sequence[object], *, cards: bool = False, most: int = MOST_SHOWN) -> Markup:
    """The first few items, and how many more there are."""
    lines = [tag("li", item) for item in items[:most]]
    if len(items) > most:
        lines.append(tag("li", f"and {len(items) - most:,} more"))
    return tag("ul", lines, class_="dl-list dl-cards" if cards else "dl-list")


def card_buttons(ui: Controls, about: str, actions: Mapping[str, Action]) -> Markup:
    """A button for each action, which a screen reader also tells what it is `about`."""
    buttons = []
    for label, action in actions.items():
        key = name = f"{label}: {about}"
        while key in ui.actions:  # Two files may have one name.
            key += " again"
        buttons.append(ui.button(label, action, key=key, aria_label=name))
    return bar(buttons)


def _folder() -> Path:
    """No learner owns this, so no download of progress has it."""
    return learners.root() / "class-books"


def _path(name: str) -> Path:
    return _folder() / f"book-{name}.json"


def _kept() -> list[str]:
    return sorted(path.stem.removeprefix("book-") for path in _folder().glob("book-*.json"))


def _open_book() -> tuple[str, object]:
    """The name of the book that is open, and something that changes whenever its file does."""
    name = ""
    with suppress(OSError, ValueError):
        name = (_folder() / "open.txt").read_text("utf-8")
    name = names.slug(name) if name else next(iter(_kept()), "")
    copies = (path.stat() for path in _folder().glob(f"{_path(name).name}*"))
    return name, [(each.st_mtime_ns, each.st_size, each.st_ino) for each in copies]


class Desk(Board):
    """A board that works on the open class book, and comes back as it was left."""

    def __init__(self, label: str) -> None:
        super().__init__(label)
        self._book, self._name, self._damage = Book(), "", ""
        self._list: ClassList | None = None
        """A class list that is chosen, but is not in the book yet."""
        self._working: Markup | None = None
        self._receipt = self._pressed = ""
        self._sections: dict[str, str] = {}
        """The section that each control is in, which is where its refusal or receipt is shown."""
        self._state_file = _folder() / f"{names.slug(label).lower()}.json"
        self._seen: object = None

    def _begin(self) -> None:
        self._new_state = self._state()
        self._come_back()
        self._follow(self._come_back, [_NEWS])
        self._take_in()
        self._redraw()

    def _state(self) -> dict[str, Any]:
        """What outlasts the page, apart from the book."""
        return {"list": self._list.state() if self._list else {}}

    def _restore(self, state: dict[str, Any]) -> None:
        self._list = ClassList.restored(kept) if (kept := part(state, "list", dict)) else None

    def _come_back(self) -> None:
        try:
            if self._state_file.exists():
                self._restore(json.loads(self._state_file.read_bytes()))
        except (OSError, ValueError, TypeError, LookupError, AttributeError, DominoError):
            self._restore(self._new_state)
            self._problem = "The choices that you last made here could not be read."
        self._saved_state = json.dumps(self._state())

    def _keep(self) -> None:
        if (state := json.dumps(self._state())) != self._saved_state:
            try:
                write_whole(self._state_file, state.encode())
                self._saved_state = state
            except OSError as error:
                self._problem = self._problem or f"Your choices were not saved: {error.strerror}."

    def _redraw(self) -> None:
        self._keep()
        self._sections = {}
        super()._redraw()

    def _take_in(self) -> bool:
        if (now := _open_book()) == self._seen:
            return False
        if self._name and not _folder().exists():  # The last book has been forgotten.
            self._restore(self._new_state)
            self._saved_state = json.dumps(self._state())
        if now[0] != self._name:  # Nothing of one class stays on show with another.
            self._receipt = ""
            self._fields |= dict.fromkeys(("pupil", "id", "comment"), "")
        self._seen, self._name, self._book, self._damage = now, now[0], Book(), ""
        try:
            self._book = load(_path(self._name))
            self._take_replaced_copies(self._book)
            self._review(self._book)
        except (OSError, DominoError) as error:
            self._damage = str(error)
        return True

    def _take_replaced_copies(self, book: Book) -> list[Path]:
        """If two of the site's tabs write a file at one instant, it keeps the loser's beside it."""
        copies = list(_folder().glob(f"{_path(self._name).name}.replaced-*"))
        for copy in copies:
            absorb(book, load(copy))
        return copies

    def _review(self, book: Book) -> None:
        """Work out whatever is shown of a book that has just been opened or changed."""

    @contextmanager
    def _editing(self, new_name: str = "") -> Iterator[Book]:
        """The open book, to change. If there is none, one is started."""
        name = self._name or (names.slug(new_name) if new_name else _UNNAMED)
        try:
            self._name = name
            with editing(_path(name)) as book:
                copies = self._take_replaced_copies(book)
                yield book
                self._review(book)
            for copy in copies:
                copy.unlink()
            self._book, self._seen = book, _open_book()
        except BaseException as error:
            self._seen = None
            self._take_in()
            if isinstance(error, OSError):
                cause = f"The class book could not be saved, and is as it was: {error.strerror}."
                raise DominoError(cause) from None
            raise
        progress.current().announce([_NEWS])

    def _pupil(self, book: Book, key: str) -> Pupil:
        if key not in book.pupils:
            raise DominoError(CHANGED)
        return book.pupils[key]

    def _turn_to(self, name: str) -> None:
        if name:
            write_whole(_folder() / "open.txt", name.encode())
        self._take_in()
        progress.current().announce([_NEWS])

    def _new_class(self) -> None:
        if not (name := self._fields.pop("class", "").strip()):
            raise DominoError("Type a name for the class first, such as 7B.")
        name = names.slug(name)
        self._turn_to(next((each for each in _kept() if each.lower() == name.lower()), name))

    def _forget(self) -> None:
        for path in [*_folder().glob(f"{_path(self._name).name}*"), _folder() / "open.txt"]:
            path.unlink(missing_ok=True)
        if not _kept():
            shutil.rmtree(_folder(), ignore_errors=True)
        self._list = None
        self._turn_to("")

    def _send_book(self) -> None:
        self._download(f"{self._name}.json", _path(self._name).read_bytes())
        self._receipt = f"{self._name}.json is in your downloads. Keep it to yourself."

    def _if_this_class(self, pupils: Sequence[Pupil], file: str, action: Action) -> None:
        """Do something with pupils from a file, but ask first if they may be another class."""
        if not self._book.has_list or is_same_class(self._book, pupils):
            action()
            return

        def as_new_class() -> None:
            stem = names.slug(Path(file).stem)
            names_free = (f"{stem}-{n}" if n > 1 else stem for n in range(1, len(_kept()) + 2))
            self._turn_to(next(n for n in names_free if n.lower() not in map(str.lower, _kept())))
            action()

        answers = {f"Add them to {self._name}": action, "Start another class": as_new_class}
        self._ask(f"Most of the pupils in {file} are not in the class {self._name}.", answers)

    def _take_books(self) -> None:
        name, others = next(iter(self._files)), list(map(Book.parse, self._files.values()))

        def take() -> None:
            with self._editing("" if name.startswith("class") else Path(name).stem) as book:
                notes = [note for other in others for note in absorb(book, other)]
            self._receipt = " ".join([f"All that {name} holds is in the book.", *notes])

        self._if_this_class([p for other in others for p in other.pupils.values()], name, take)

    def _take_list(self) -> None:
        name, data = next(iter(self._files.items()))
        self._list = None  # Even if this one cannot be read, the last is not to pass for it.
        self._list = ClassList(name, data)

    def _enrol(self, then: Action = lambda: None) -> None:
        """Put the chosen list in the book."""
        assert self._list
        listed, name = self._list.pupils, self._list.name

        def take() -> None:
            with self._editing(Path(name).stem) as book:
                pupils, notes = enrol(book, listed)
            self._list, self._receipt = None, " ".join(notes)
            self._enrolled(pupils)
            then()

        self._if_this_class(listed, name, take)

    def _enrolled(self, pupils: Sequence[Pupil]) -> None:
        """Hear who was on the list."""

    def _class_section(self, ui: Controls) -> Markup:
        """Which class is open, and the ways to bring one in."""
        books = {name: name for name in [*_kept(), self._name] if name}
        size = f"{counted(len(self._book.present), 'pupil')} on its list"
        return self._section(
            ui,
            "class",
            bool(books) and ui.choice("Class book", books, self._name, self._turn_to),
            bool(books) and tag("p", f"It has {size}, and is kept here.", class_="dl-quiet"),
            ui.message(self._damage, tone="wrong"),
            bar(
                ui.upload("Choose a class list", self._take_list),
                ui.upload("Open a class book", self._take_books, accept=".json", many=True),
            ),
            self._list and self._list.render(ui),
            self._list and bar(ui.button("Put these pupils in the book", self._enrol)),
        )

    def _book_section(self, ui: Controls) -> Markup:
        """Keeping a copy of the book, forgetting it, and starting another."""
        is_kept = self._name in _kept()
        lost = (
            f"The pupils, codes, work and marks of {self._name} will be gone from this computer. "
            "Download the book first if you may want them again."
        )
        forget = self._asking_first(lost, f"Forget {self._name}", self._forget)
        return self._section(
            ui,
            "book",
            bar(
                ui.button("Download the book", self._send_book if is_kept else None),
                ui.button("Forget this class", forget if self._name else None),
            ),
            folded(
                "Start another class",
                bar(
                    ui.text("class", "Its name", enter="Start"), ui.button("Start", self._new_class)
                ),
            ),
        )

    def _section(self, ui: Controls, name: str, *content: object) -> Markup:
        """The controls made since the last section, with whatever came of pressing one."""
        body = join(*content)
        if name == self._pressed:
            said = self._take_problem(ui) or ui.message(self._receipt, tone="right")
            body = join(body, self._working, said)
        self._sections = dict.fromkeys(ui.actions, name) | self._sections
        return body

    def _receive(self, _: object, message: dict[str, Any], buffers: Sequence[memoryview]) -> None:
        if "key" in message:
            self._pressed, self._receipt = self._sections.get(message["key"], ""), ""
        super()._receive(_, message, buffers)

    def _watch(self, items: Sequence[Any], doing: str) -> Iterator[Any]:
        shown = monotonic()
        try:
            for done, item in enumerate(items):
                if self._acting and monotonic() - shown > 0.25:
                    meter = tag("progress", value=done, max=len(items), aria_label=doing)
                    self._working = tag("div", f"{doing}: {done:,} of {len(items):,}", meter)
                    self._redraw()
                    shown = monotonic()
                yield item
        finally:
            self._working = None
