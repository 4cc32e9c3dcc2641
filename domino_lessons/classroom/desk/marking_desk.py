"""The desk at which hand-ins are marked."""

from collections.abc import Callable, Sequence
from functools import partial

from ..._support.syllabus import LESSONS
from ...drawing import Picture, caption
from ...drawing.markup import Markup, join, tag
from ...errors import DominoError
from ...questions.mistakes import MISTAKES
from ...widgets.controls import Action, Controls, bar, folded, group, heading, link, quiet
from .. import names
from ..book import Book
from ..marking import placing
from ..marking.collecting import REMOVED, Received, collect_uploads
from ..marking.placing import give
from ..marking.reports import left_out_of_uploads, marked_files, score_in_words, section_of
from ..marking.results import MarkedWork, Results, mark_by_hand
from ..marking.tasks import Task, lesson_task
from ..spreadsheet import zipped
from .base import CHANGED, MOST_SHOWN, Desk, card_buttons, listing

GIVE, SAVE, DOWNLOAD = "Give it to them", "Save the mark", "Download the results"
_HOW = "Choose many files at once, or a zip. A class.json is for sheets that were made elsewhere."
_NO_CODE = (
    "Python exercises are not run here. For those, install the course and use the command "
    "domino-lessons mark with --run-code."
)
_TRIES = {"last": "The last try", "first": "The first try"}
_MOST_FILES = 300
_WHOLE_ROW = "flex:1 1 100%;min-width:0;overflow-wrap:anywhere;display:grid;gap:6px"


class MarkingDesk(Desk):
    """From hand-ins to a zip of results."""

    def __init__(self) -> None:
        super().__init__("Mark work")
        self._results = Results(self._book)
        self._show: list[str] | None = None
        self._choosing = ""
        """The key of the file whose pupil the teacher is choosing."""
        self._remarking = self._column = ""
        """The key of the pupil, and the column, whose mark the teacher is changing."""
        self._begin()

    def _review(self, book: Book) -> None:
        self._results = Results(book, self._show, watch=self._watch)

    def _take_work(self) -> None:
        given = placing.read_answers(self._files.pop(placing.PLACING_FILE, b""))
        files = collect_uploads(self._files)
        with self._editing() as book:
            book.receive(files)
            self._show, self._problem = None, " ".join(placing.apply_answers(book, given).values())

    def _toggle_exercises(self, key: str) -> None:
        with self._editing() as book:
            book.exercises = sorted({*book.exercises} ^ {key})

    def _count(self, task: Task, counting: str) -> None:
        with self._editing() as book:
            book.counting[task.subject] = counting

    def _report_on(self, key: str) -> None:
        self._show = [key] if key else []
        self._review(self._book)

    def _decide(self, file: Received, how: Callable[[Book, Received, str], None], to: str) -> None:
        with self._editing() as book:
            if file.key not in book.files:
                raise DominoError(CHANGED)
            how(book, book.files[file.key], to)
        self._choosing = ""

    def _give_to_typed(self, book: Book, file: Received, own_name: str) -> None:
        if not (typed := names.tidy(self._fields.get("owner", ""))):
            raise DominoError("Type a name, an id or a sheet code first.")
        placing.give_to_typed(book, file, typed, own_name)

    def _choose_owner(self, key: str) -> None:
        self._choosing, self._fields["owner"] = "" if key == self._choosing else key, ""

    def _choose_mark(self, pupil: str, column: str) -> None:
        self._remarking, self._column = pupil, column
        self._fields |= {"mark": "", "comment": ""}

    def _save_mark(self, task: Task, question: str, *, take_back: bool = False) -> None:
        mark = "" if take_back else self._fields.get("mark", "")
        comment = self._fields.get("comment", "")
        if not (take_back or mark.strip()):
            raise DominoError("Type the mark first.")
        with self._editing() as book:
            mark_by_hand(book, self._remarking, task, question, mark, comment)
        self._receipt = "Your mark is taken back." if take_back else "Your mark is in the book."

    def _send_results(self) -> None:
        results = self._results
        name = "-".join([self._name, *(task.name for task in results.shown[:3]), "marked.zip"])
        self._download(name, zipped(marked_files(results, self._watch)))
        left_out = left_out_of_uploads(results)
        self._receipt = f"{name} is in your downloads. Open report.html first. {left_out}"

    def _render(self, ui: Controls) -> Markup:
        results, register = self._results, self._results.register
        send = self._send_results if results.marked else None
        return join(
            heading("Mark what the class has handed in."),
            self._class_section(ui),
            self._section(ui, "work", self._work(ui), self._what_counts(ui)),
            bool(results.book.files or results.marked) and ui.message(results.summary),
            self._section(ui, "doubts", self._doubts(ui)),
            _cards("What to teach again", self._findings()),
            register.notes and group("Notes", listing(register.notes), ""),
            self._section(ui, "results", bar(ui.button(DOWNLOAD, send, primary=True))),
            bool(results.shown and results.on_show)
            and folded("See or change a mark", self._section(ui, "marks", self._marks(ui))),
            self._other_files(ui),
            self._book_section(ui),
            quiet(_NO_CODE),
        )

    def _work(self, ui: Controls) -> Markup:
        work = ui.upload("Choose the hand-ins", self._take_work, many=True)
        classes = ui.upload("Choose class.json", self._take_books, accept=".json", many=True)
        return join(bar(work, classes), quiet(_HOW))

    def _what_counts(self, ui: Controls) -> Markup:
        results, first_sittings, parts = self._results, self._results.first_sittings.values(), []
        shown = [task for task in results.shown if task in first_sittings]
        if len(first_sittings) > 1:
            tasks = {task.key: task.label for task in reversed(first_sittings)}
            now = shown[0].key if len(shown) == 1 else "" if len(shown) == len(tasks) else "some"
            parts.append(ui.choice("Report on", tasks | {"": "Everything"}, now, self._report_on))
        for task in (task for task in shown if task.has_tries):
            label = f"What earns the mark in {task.name}?" if shown[1:] else "What earns the mark?"
            now = results.set_work.counting(task)
            parts.append(ui.choice(label, _TRIES, now, partial(self._count, task)))
        lessons = {int(key[:2]) for key in results.book.exercises if key.endswith("exercises")}
        for file in results.register.problems.keys() - results.parts.keys():
            lessons.update(results.set_work.lessons_of(file.work))
        buttons = []
        for lesson in sorted(lessons):
            key = lesson_task(lesson, "exercises").key
            toggle, is_set = partial(self._toggle_exercises, key), key in results.book.exercises
            buttons.append(ui.button(f"Lesson {lesson}'s exercises", toggle, pressed=is_set))
        return join(parts, buttons and group("Did you set these too?", buttons))

    def _findings(self) -> list[Markup]:
        lines = []
        for finding in self._results.findings[:5]:
            place = MISTAKES[name := finding.verdict.mistake]
            path = LESSONS[place.lesson].link_to(place.section)
            lines.append(join(tag("b", finding), link(section_of(name), path)))
        return lines

    def _doubts(self, ui: Controls) -> Markup:
        """The files that need the teacher: those in doubt, and work that would be lost."""
        register = self._results.register
        asked = [self._card(ui, file, doubt) for file, doubt in register.doubts.items()]
        lost = [
            self._card(ui, file, ui.message(cause, tone="wrong"))
            for file, cause in register.problems.items()
        ]
        return join(_cards("Whose work is this?", asked), _cards("Files not marked", lost))

    def _other_files(self, ui: Controls) -> Markup:
        """Every other file, those on show first, in case one has gone to the wrong pupil."""
        results, labels = self._results, self._book.labels()
        fates = {key: f"Given to {label}." for key, label in labels.items()} | {REMOVED: "Removed."}
        placed = (file for file in results.book.files.values() if file.pupil in fates)
        files = [file for file in placed if file not in results.register.problems]
        shown = set(results.shown)
        files.sort(key=lambda file: (shown.isdisjoint(results.parts.get(file, ())), -file.batch))
        cards = [self._card(ui, file, fates[file.pupil]) for file in files[:_MOST_FILES]]
        content = listing([*cards, *files[_MOST_FILES:]], cards=True, most=_MOST_FILES)
        content = self._section(ui, "files", content)
        return folded("Move or remove another file", content) if files else Markup()

    def _card(self, ui: Controls, file: Received, about: object) -> Markup:
        actions: dict[str, Action] = {}
        if can_give := file in self._results.parts:
            actions["Give to a pupil"] = partial(self._choose_owner, file.key)
        if not file.removed:
            actions["Remove"] = partial(self._decide, file, give, REMOVED)
        if file.by_teacher:
            actions["Undo"] = partial(self._decide, file, give, "")
        return join(
            tag("div", tag("b", tag("bdi", file.path)), tag("div", about), style=_WHOLE_ROW),
            card_buttons(ui, file.path, actions),
            can_give and self._choosing == file.key and self._owners(ui, file),
        )

    def _owners(self, ui: Controls, file: Received) -> Markup:
        """Those who have not handed this work in come first."""
        results, own_name = self._results, self._results.register.own_name(file)
        rows = [each for each in results.pupils if not each.person.doubt]
        rows.sort(key=lambda each: any(task in each.sittings for task in results.parts[file]))
        buttons = []
        for person in (each.person for each in rows[:MOST_SHOWN]):
            to_them = partial(self._decide, file, give, person.pupil.key)
            buttons.append(ui.button(person.label, to_them, key=f"To {person.label}"))
        to_newcomer = partial(self._decide, file, placing.give_to_newcomer, own_name)
        buttons.append(ui.button(f"A new pupil, {own_name}", to_newcomer))
        typed = bar(
            ui.text("owner", "Or a name, id or sheet code", enter=GIVE),
            ui.button(GIVE, partial(self._decide, file, self._give_to_typed, own_name)),
        )
        return tag("div", group("It is the work of", buttons), typed, style=_WHOLE_ROW)

    def _marks(self, ui: Controls) -> Markup:
        rows = {m.person.pupil.key: m for m in self._results.on_show if not m.person.doubt}
        buttons = (
            ui.button(
                f"{marked.person.label}: {score_in_words(marked)}",
                partial(self._choose_mark, key, ""),
                key=f"Mark of {marked.person.label}",
                pressed=key == self._remarking,
            )
            for key, marked in rows.items()
        )
        marked = rows.get(self._remarking)
        return join(group("Press a name", buttons), marked and self._one_mark(ui, marked))

    def _one_mark(self, ui: Controls, marked: MarkedWork) -> Markup:
        columns = {name: (task, id) for task in marked.tasks for name, id in task.columns.items()}
        options = {}
        for name, (task, id) in columns.items():
            mark = marked.sittings[task].mark(id) if task in marked.sittings else None
            options[name] = f"{name}: {'none' if mark is None else format(mark, 'g')}"
        now = self._column if self._column in columns else next(iter(columns))
        task, id = columns[now]
        by_hand = task in marked.sittings and id in marked.sittings[task].by_hand
        save, most = partial(self._save_mark, task, id), 1 if id else len(task.questions)
        return join(
            ui.choice("Which mark?", options, now, partial(self._choose_mark, self._remarking)),
            bar(
                ui.text("mark", f"Out of {most}", enter=SAVE, short=True),
                ui.text("comment", "A comment for the pupil", enter=SAVE),
            ),
            bar(
                ui.button(SAVE, save),
                by_hand and ui.button("Take my mark back", partial(save, take_back=True)),
            ),
        )

    def _picture(self) -> Picture:
        return caption("Choose the hand-ins, see what to teach again, and download the results.")


def _cards(label: str, items: Sequence[object]) -> Markup:
    return group(label, listing(items, cards=True), "") if items else Markup()
