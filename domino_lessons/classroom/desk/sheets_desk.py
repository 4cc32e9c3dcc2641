"""The desk at which a class is kept up to date, and is set its sheets."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from ..._support import address
from ..._support.records import part
from ..._support.words import counted
from ...drawing import Picture, caption
from ...drawing.markup import Markup, join, tag
from ...errors import DominoError
from ...questions.generate import LEVELS
from ...widgets.controls import Controls, bar, folded, group, heading, quiet
from .. import enrolment, names
from ..book import Pupil, SetSheet
from ..paper import lesson_name
from ..sheets.own_sheet import as_toml, my_sheet_page
from ..sheets.printing import class_link, files_for, receipt
from ..sheets.sheet import Sheet
from ..sheets.stock import SHEETS, WITHOUT_SHEETS
from ..spreadsheet import zipped
from .base import Desk, card_buttons, listing
from .own_questions import OwnQuestions

_CHOICES = {
    "source": ("Questions", {"lesson": "A lesson's sheet", "own": "My own sheet"}),
    "lesson": ("Lesson", {str(number): str(number) for number in SHEETS}),
    "level": ("Level (1 is the easiest)", {str(level): str(level) for level in LEVELS}),
    "kind": ("Practice or test?", {"practice": "Practice", "test": "Test"}),
    "hints": ("Help", {"no": "No hints", "yes": "Hints"}),
}
_AT_FIRST = {"source": "lesson", "lesson": "1", "level": "1", "kind": "", "hints": "no"}
_KINDS = {
    "": "Practice tells pupils at once whether they are right. A test does not.",
    "practice": "Pupils are told at once whether they are right, so their copy has the answers.",
    "test": "Pupils are not told whether they are right, and their copy has none of your answers.",
}


class SheetsDesk(Desk):
    """From a class list to a zip of sheets."""

    def __init__(self) -> None:
        super().__init__("Make sheets")
        self._own = OwnQuestions(self._fields)
        self._chosen = dict(_AT_FIRST)
        self._some: set[str] = set()
        """The keys of those whom the sheet is for. With none, it is for everyone."""
        self._sent = False
        """Whether a sheet has gone out since the questions were last chosen."""
        self._on_form = self._added = self._link = ""
        self._begin()

    def _state(self) -> dict[str, Any]:
        typed = {name: self._fields.get(name, "") for name in ("seed", "site")}
        mine = {"own": self._own.state(), "some": sorted(self._some), "sent": self._sent}
        return super()._state() | self._chosen | typed | mine

    def _restore(self, state: dict[str, Any]) -> None:
        super()._restore(state)
        self._own.restore(part(state, "own", dict))
        self._some, self._sent = set(part(state, "some", list)), part(state, "sent", bool)
        self._fields |= {name: part(state, name, str) for name in ("seed", "site")}
        for name, (_, options) in _CHOICES.items():
            if part(state, name, str) in options:
                self._chosen[name] = state[name]

    def _enrolled(self, pupils: Sequence[Pupil]) -> None:
        is_everyone = len(pupils) == len(self._book.present)
        self._some, self._sent = {pupil.key for pupil in pupils if not is_everyone}, False

    def _choose(self, name: str, value: str) -> None:
        if self._sent and name in ("source", "lesson") and value != self._chosen[name]:
            # The last sheet's kind, resit or group is not to pass unseen to the next.
            self._sent, self._some = False, set()
            self._chosen["kind"] = self._fields["seed"] = ""
        self._chosen[name] = value

    def _send_questions(self) -> None:
        sheet = self._own.sheet
        self._download(f"{names.slug(sheet.title).lower()}.toml", as_toml(sheet.plain))

    def _make(self) -> None:
        chosen = self._chosen
        own = self._own.sheet if chosen["source"] == "own" else None
        if not chosen["kind"]:
            raise DominoError("Practice or test? Choose one first.")
        site = address.link("my_sheet") or self._fields.get("site", "").strip()
        sheet = Sheet(
            lesson=None if own else int(chosen["lesson"]),
            level=int(chosen["level"]),
            hints=self._has_hints,
            seed=self._fields.get("seed", "").strip(),
            own=own,
            site=site and my_sheet_page(site),
            test=chosen["kind"] == "test",
        )

        def deal() -> None:
            if not self._book.present:
                raise DominoError("Choose a class list first.")
            self._send_sheets(sheet, self._chosen_pupils or self._book.present)
            self._sent = True

        if self._list:
            self._enrol(then=deal)
        else:
            deal()

    @property
    def _has_hints(self) -> bool:
        return self._chosen["hints"] == "yes" and self._chosen["kind"] == "practice"

    @property
    def _chosen_pupils(self) -> list[Pupil]:
        return [pupil for pupil in self._book.present if pupil.key in self._some]

    def _send_sheets(self, sheet: Sheet, pupils: Sequence[Pupil]) -> None:
        """Deal to those who have no copy yet, and download everyone's."""
        with self._editing() as book:
            entry = book.deal(sheet, [self._pupil(book, each.key) for each in pupils], self._watch)
        stem = sheet.name if sheet.own else f"lesson-{sheet.lesson:02}"
        asides = ["test" * sheet.test, sheet.seed and names.slug(sheet.seed).lower()]
        name = "-".join(filter(None, [stem, *asides, f"level-{sheet.level}-sheets.zip"]))
        self._download(name, zipped(files_for(book, entry, self._watch)))
        self._receipt = f"{name} is in your downloads. {receipt(book, entry)} {self._receipt}"
        self._link = class_link(entry.sheet)

    def _withdraw(self, sheet: Sheet) -> None:
        with self._editing() as book:
            book.entry_for(sheet).withdrawn = True

    def _put_on_form(self, key: str) -> None:
        pupil = self._book.pupils.get(key, Pupil(""))
        self._on_form, self._fields["pupil"], self._fields["id"] = key, pupil.name, pupil.id

    def _save_pupil(self) -> None:
        name, id = self._fields.get("pupil", ""), self._fields.get("id", "")
        with self._editing() as book:
            if (key := self._on_form) in self._book.pupils:
                enrolment.rename(book, self._pupil(book, key), name, id)
            else:  # The form is cleared, or the next name typed would rename this pupil.
                key = self._added = enrolment.add(book, name, id).key
                self._put_on_form("")
        self._receipt = f"{book.labels()[key]} is in the book. No code has changed."

    def _drop(self, dropped: bool) -> None:
        with self._editing() as book:
            enrolment.drop(self._pupil(book, self._on_form), dropped)

    def _render(self, ui: Controls) -> Markup:
        return join(
            heading("Make a sheet for each pupil."),
            self._class_section(ui),
            self._choice(ui, "source"),
            self._own_sheet(ui) if self._chosen["source"] == "own" else self._lessons(ui),
            self._section(ui, "sheet", self._settings(ui)),
            bool(self._pressed == "sheet" and self._receipt and self._link)
            and tag("p", tag("a", "The link for your pupils", href=self._link, target="_blank")),
            folded(
                "Deal the same class other tiles",
                tag("p", "This is how to set a resit. A pupil's better sitting counts."),
                ui.text("seed", "Any word, such as resit"),
            ),
            not address.on_site()
            and folded("Give pupils a link", ui.text("site", "The address of the course's site")),
            folded("Pupils", self._section(ui, "pupils", self._pupils(ui))),
            bool(self._book.sheets)
            and folded("Sheets set so far", self._section(ui, "set", self._sheets(ui))),
            self._book_section(ui),
        )

    def _choice(self, ui: Controls, name: str) -> Markup:
        return ui.choice(*_CHOICES[name], self._chosen[name], partial(self._choose, name))

    def _lessons(self, ui: Controls) -> Markup:
        title = lesson_name(int(self._chosen["lesson"]))
        return join(self._choice(ui, "lesson"), tag("p", title), quiet(WITHOUT_SHEETS))

    def _own_sheet(self, ui: Controls) -> Markup:
        def take_file() -> None:
            self._own.add_file(*next(iter(self._files.items())))

        view = self._own.render(ui, int(self._chosen["level"]), hints=self._has_hints)
        view = self._section(ui, "own", view)
        file = bar(
            ui.upload("Choose a file of questions", take_file, accept=".toml,.txt"),
            ui.button("Download the questions", self._send_questions),
        )
        return join(view, self._section(ui, "file", self._own.cards(ui), file))

    def _settings(self, ui: Controls) -> Markup:
        kind, labels = self._chosen["kind"], self._book.labels()
        toggles = [
            ui.button(
                labels[pupil.key],
                partial(self._some.symmetric_difference_update, [pupil.key]),
                key=f"For {labels[pupil.key]}",
                pressed=pupil.key in self._some,
            )
            for pupil in ([] if self._list else self._book.present)
        ]
        only = toggles and names.roll([labels[pupil.key] for pupil in self._chosen_pupils], 10)
        seed = self._fields.get("seed", "").strip()
        return join(
            self._choice(ui, "level"),
            self._choice(ui, "kind"),
            quiet(_KINDS[kind]),
            kind == "practice" and self._choice(ui, "hints"),
            bool(toggles) and folded("Set it for some pupils only", group("For", toggles)),
            bool(only) and tag("p", f"It is only for {only}."),
            bool(seed) and tag("p", f"The tiles are dealt with the word “{seed}”."),
            bar(ui.button("Download the sheets", self._make, primary=True)),
        )

    def _pupils(self, ui: Controls) -> Markup:
        book, labels = self._book, self._book.labels()
        everyone = {
            key: labels[key] + ", dropped" * pupil.dropped
            for key, pupil in book.pupils.items()
            if pupil.listed or not book.has_list
        }
        pupil = book.pupils.get(self._on_form)
        late = pupil or book.pupils.get(self._added)
        save = "Save the name and id" if pupil else "Add a pupil"
        drop = "Take them back" if pupil and pupil.dropped else "Drop them"
        return join(
            ui.choice("Pupil", everyone | {"": "Someone new"}, self._on_form, self._put_on_form),
            bar(ui.text("pupil", "Name", enter=save), ui.text("id", "Id, if any", enter=save)),
            bar(
                ui.button(save, self._save_pupil),
                pupil and ui.button(drop, partial(self._drop, not pupil.dropped)),
            ),
            late and not late.dropped and self._sheets_lacking(ui, late),
        )

    def _sheets_lacking(self, ui: Controls, pupil: Pupil) -> Markup:
        sheets = [entry for entry in self._book.sheets if not entry.withdrawn]
        had = {e.sheet.key for e in sheets if any(copy.pupil == pupil.key for copy in e.copies)}
        lacked = [entry.sheet for entry in sheets if entry.sheet.key not in had]
        give = [ui.button(f"Give {e}", partial(self._send_sheets, e, [pupil])) for e in lacked]
        return group(f"Sheets that {pupil.name} lacks", give) if give else Markup()

    def _sheets(self, ui: Controls) -> Markup:
        def card(entry: SetSheet) -> Markup:
            sheet = entry.sheet
            actions = {"Download again": partial(self._send_sheets, sheet, [])}
            actions["Withdraw"] = partial(self._withdraw, sheet)
            if entry.withdrawn:
                actions = {"Set it again": actions["Download again"]}
            words = f"{counted(len(self._book.to_print(entry)), 'sheet')} for {sheet}"
            return join(tag("span", words, class_="dl-grow"), card_buttons(ui, str(sheet), actions))

        return listing(list(map(card, self._book.sheets[::-1])), cards=True, most=1000)

    def _picture(self) -> Picture:
        return caption("Choose a class list and a lesson or your own questions, and make sheets.")
