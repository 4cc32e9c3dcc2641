"""The desk at which hand-ins are marked."""

from collections.abc import Callable
from functools import partial

from ..._support.syllabus import LESSONS
from ...drawing import Picture
from ...drawing.figure import caption
from ...drawing.markup import Markup, join, tag
from ...errors import DominoError
from ...questions.mistakes import MISTAKES
from ...widgets.controls import Action, Controls, bar, folded, group, heading, link
from .. import names
from ..book import Book, Received
from ..marking import placing, placing_file
from ..marking.collecting import collect_uploads
from ..marking.feedback import score_in_words, section_of
from ..marking.gradebook import left_out_of_uploads
from ..marking.reports import marked_files
from ..marking.results import Results
from ..marking.scores import MarkedWork, mark_by_hand
from ..marking.tasks import Task, lesson_task
from ..spreadsheet import zipped
from .base import MOST_SHOWN, Desk, card_buttons, labelled_list, listing

NO_CODE = (
    "Python exercises are not run here. For those, install the course and use the command "
    "domino-lessons mark with --run-code."
)
GIVE, SAVE, DOWNLOAD = "Give it to them", "Save the mark", "Download the results"
_TRIES = {"last": "The last try", "first": "The first try"}
_MOST_FILES = 300
_WHOLE_ROW = "flex:1 1 100%;min-width:0;overflow-wrap:anywhere;display:grid;gap:6px"


class MarkingDesk(Desk):
    """From hand-ins to a zip of results."""

    def __init__(self) -> None:
        super().__init__("Mark work")
        self._results = Results(self._book)
        self._show: list[str] | None = None
        self._choosing: tuple[str, str] | None = None
        """The file whose pupil the teacher is choosing."""
        self._remarking = self._question = ""
        """The key of the pupil, and the column, whose mark the teacher is changing."""
        self._begin()

    def _review(self, book: Book) -> None:
        self._results = Results(book, show=self._show, watch=self._watch)

    def _take_work(self) -> None:
        answers = placing_file.Answers.parse(self._files.pop(placing_file.FILE_NAME, b""))
        batch = collect_uploads(self._files, self._watch)
        with self._editing() as book:
            book.receive(batch.works, batch.problems)
            answers.apply(book)
            self._show = None
        self._problem = " ".join(answers.unused.values())

    def _toggle_lesson(self, lesson: int) -> None:
        with self._editing() as book:
            book.exercises = sorted({*book.exercises} ^ {lesson_task(lesson, "exercises").key})

    def _count(self, task: Task, counting: str) -> None:
        with self._editing() as book:
            book.counting[task.subject] = counting

    def _turn_to_task(self, key: str) -> None:
        self._show = [key] if key else []
        self._review(self._book)

    def _dismiss(self, path: str) -> None:
        with self._editing() as book:
            book.unreadable.pop(path, None)

    def _decide(self, shown: Received, decide: Callable[[Book, Received], None]) -> None:
        with self._editing() as book:
            same = (f for f in book.files if (f.content, f.path) == (shown.content, shown.path))
            if not (file := next(same, None)):
                raise DominoError("The class book has changed in another tab. Try again.")
            decide(book, file)
        self._choosing = None

    def _give(self, key: str, book: Book, file: Received) -> None:
        placing.give(book, file, self._pupil(book, key))

    def _give_to_typed(self, own_name: str, book: Book, file: Received) -> None:
        if not (given := names.tidy(self._fields.get("owner", ""))):
            raise DominoError("Type a name, an id or a sheet code first.")
        placing.give_to_named(book, file, given, own_name)

    def _choose_owner(self, file: Received) -> None:
        chosen = file.content, file.path
        self._choosing = None if chosen == self._choosing else chosen
        self._fields.pop("owner", None)

    def _choose_mark(self, pupil: str, question: str) -> None:
        self._remarking, self._question = pupil, question
        self._fields |= {"mark": "", "comment": ""}

    def _save_mark(self, task: Task, question: str, *, take_back: bool = False) -> None:
        mark = "" if take_back else self._fields.get("mark", "")
        if not (take_back or mark.strip()):
            raise DominoError("Type the mark first.")
        with self._editing() as book:
            pupil = self._pupil(book, self._remarking)
            mark_by_hand(book, pupil, task, question, mark, self._fields.get("comment", ""))
        self._receipt = "Your mark is taken back." if take_back else "Your mark is in the book."

    def _send_results(self) -> None:
        tasks = self._results.shown
        lessons = {task.lesson for task in tasks}
        what = tasks[0].name if len(tasks) == 1 else f"{len(tasks)}-pieces-of-work"
        if None not in lessons and len(lessons) < 6:
            what = "lesson-" + "-".join(sorted(f"{lesson:02}" for lesson in lessons))
        self._download(f"{what}-marked.zip", zipped(marked_files(self._results, self._watch)))
        left_out = left_out_of_uploads(self._results)
        self._receipt = (
            f"{what}-marked.zip is in your downloads. Open report.html first. {left_out}"
        )

    def _render(self, ui: Controls) -> Markup:
        results = self._results
        marked = any(each.sittings for each in results.on_show)
        begun = bool(results.book.files or results.problems or marked)
        send = self._send_results if marked else None
        more = "Any more are added to the book." if begun else "Many files at once, or a zip."
        return join(
            heading("Mark what the class has handed in."),
            self._class_section(ui),
            self._section(
                ui,
                "work",
                bar(
                    ui.upload("Choose the hand-ins", self._take_work, many=True),
                    ui.upload("Choose class.json", self._take_books, accept=".json", many=True),
                ),
                tag("p", f"{more} A class.json is for sheets made elsewhere.", class_="dl-quiet"),
                self._what_counts(ui),
            ),
            begun and ui.message(results.summary),
            self._section(ui, "doubts", self._doubts(ui)),
            self._findings(),
            labelled_list("Notes", results.register.notes),
            self._section(ui, "results", bar(ui.button(DOWNLOAD, send, primary=True))),
            bool(results.shown and results.on_show)
            and folded("See or change a mark", self._section(ui, "marks", self._marks(ui))),
            self._other_files(ui),
            self._book_section(ui),
            tag("p", NO_CODE, class_="dl-quiet"),
        )

    def _what_counts(self, ui: Controls) -> Markup:
        results, are_set = self._results, self._results.set_work.lessons
        firsts = {task.subject: task for task in results.tasks[::-1]}
        tasks = {task.key: task.label for task in results.tasks if task in firsts.values()}
        shown = [task.key for task in results.shown if task.key in tasks]
        now = shown[0] if len(shown) == 1 else "" if len(shown) == len(tasks) else "some"
        practice = [task for task in results.shown if task.key in tasks and task.has_tries]
        tries = (
            ui.choice(
                "What earns the mark" + (f" in {task.name}?" if len(practice) > 1 else "?"),
                _TRIES,
                results.set_work.counting(task),
                partial(self._count, task),
            )
            for task in practice
        )
        lessons = [
            ui.button(
                f"Lesson {lesson}'s exercises",
                partial(self._toggle_lesson, lesson),
                pressed=lesson in are_set,
            )
            for lesson in sorted(results.set_work.other_lessons | are_set)
        ]
        return join(
            len(tasks) > 1
            and ui.choice("Report on", tasks | {"": "Everything"}, now, self._turn_to_task),
            tries,
            bool(lessons) and group("Did you set these too?", lessons),
        )

    def _findings(self) -> Markup:
        lines = []
        for finding in self._results.findings[:5]:
            place = MISTAKES[finding.mistake]
            path = f"{LESSONS[place.lesson].file}#{place.section.replace(' ', '-')}"
            lines.append(join(tag("b", finding), link(section_of(finding.mistake), path)))
        return labelled_list("What to teach again", lines, cards=True)

    def _doubts(self, ui: Controls) -> Markup:
        """The files that need the teacher: those in doubt, and work that would be lost."""
        register = self._results.register
        asked = [self._card(ui, file, doubt) for file, doubt in register.placing.doubts.items()]
        causes = register.refused | self._results.not_run
        lost = [self._card(ui, file, ui.message(why, tone="wrong")) for file, why in causes.items()]
        for path, cause in register.unreadable.items():
            buttons = card_buttons(ui, path, {"Remove": partial(self._dismiss, path)})
            lost.append(join(_about(path, ui.message(cause, tone="wrong")), buttons))
        return join(
            labelled_list("Whose work is this?", asked, cards=True),
            labelled_list("Files not marked", lost, cards=True),
        )

    def _other_files(self, ui: Controls) -> Markup:
        """Every other file, the latest first, in case one has gone to the wrong pupil."""
        results = self._results
        fates = {file: "Removed." for file in results.book.files if file.removed}
        for person in (person for person in results.register.people if not person.doubt):
            fates |= dict.fromkeys(person.files, f"Given to {person.label}.")
        files = sorted(
            fates.keys() - results.not_run.keys(),
            key=lambda file: (not results.is_on_show(file), -file.batch, file.path, file.content),
        )
        cards = [self._card(ui, file, fates[file]) for file in files[:_MOST_FILES]]
        shown = listing([*cards, *files[_MOST_FILES:]], cards=True, most=_MOST_FILES)
        content = self._section(ui, "files", shown)
        return folded("Move or remove another file", content) if files else Markup()

    def _card(self, ui: Controls, file: Received, about: object) -> Markup:
        actions: dict[str, Action] = {}
        if not file.removed:
            if file not in self._results.register.refused:
                actions["Give to a pupil"] = partial(self._choose_owner, file)
            remove = partial(placing.give, pupil=None, removed=True)
            actions["Remove"] = partial(self._decide, file, remove)
        if file.by_teacher:
            actions["Undo"] = partial(self._decide, file, partial(placing.give, pupil=None))
        choosing = self._choosing == (file.content, file.path)
        buttons = card_buttons(ui, file.path, actions)
        return join(_about(file.path, about), buttons, choosing and self._owners(ui, file))

    def _owners(self, ui: Controls, file: Received) -> Markup:
        results = self._results
        own_name, tasks = results.register.placing.own_name(file), results.set_work.parts(file)
        rows = [each for each in results.pupils if not each.person.doubt]
        rows.sort(key=lambda each: any(task in each.sittings for task in tasks))
        buttons = [
            ui.button(
                each.person.label,
                partial(self._decide, file, partial(self._give, each.person.pupil.key)),
                key=f"To {each.person.label}",
            )
            for each in rows[:MOST_SHOWN]
        ]
        apart = partial(self._decide, file, partial(placing.keep_apart, name=own_name))
        buttons.append(ui.button(f"A new pupil, {own_name}", apart))
        typed = bar(
            ui.text("owner", "Or a name, id or sheet code", enter=GIVE),
            ui.button(GIVE, partial(self._decide, file, partial(self._give_to_typed, own_name))),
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
            sitting = marked.sittings.get(task)
            mark = sitting and (sitting.point(id) if id else sitting.score)
            options[name] = f"{name}: {'none' if mark is None else format(mark, 'g')}"
        now = self._question if self._question in columns else next(iter(columns))
        task, id = columns[now]
        by_hand = task in marked.sittings and id in marked.sittings[task].by_hand
        take_back = partial(self._save_mark, task, id, take_back=True)
        return join(
            ui.choice("Which mark?", options, now, partial(self._choose_mark, self._remarking)),
            bar(
                ui.text(
                    "mark", f"Out of {1 if id else len(task.questions)}", enter=SAVE, short=True
                ),
                ui.text("comment", "A comment for the pupil", enter=SAVE),
            ),
            bar(
                ui.button(SAVE, partial(self._save_mark, task, id)),
                by_hand and ui.button("Take my mark back", take_back),
            ),
        )

    def _picture(self) -> Picture:
        return caption("Choose the hand-ins, see what to teach again, and download the results.")


def _about(path: str, words: object) -> Markup:
    return tag("div", tag("b", tag("bdi", path)), tag("div", words), style=_WHOLE_ROW)
