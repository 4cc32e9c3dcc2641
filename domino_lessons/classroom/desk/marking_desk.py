"""The desk at which hand-ins are marked."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from ..._support.syllabus import LESSONS
from ..._support.words import abridged, counted
from ...drawing import Picture
from ...drawing.figure import caption
from ...drawing.markup import Markup, join, tag
from ...questions.mistakes import MISTAKES
from ...widgets.controls import Controls, bar, group, heading, link
from ..marking import placing
from ..marking.collecting import Batch, collect_uploads
from ..marking.feedback import section_of
from ..marking.reports import marked_files
from ..marking.scores import Counting, Results, mark
from ..marking.tasks import Task
from ..saving import zipped
from ..sheets.classfile import FILE_NAME, ClassFile
from ..sheets.printing import TEACHER
from .base import MOST_SHOWN, Desk, labelled_list
from .placing_panel import PlacingPanel

NO_CODE = (
    "Python exercises are not run here. For those, install the course and use the command "
    "domino-lessons mark with --run-code."
)


def _covers(group: ClassFile, other: ClassFile) -> bool:
    """Whether a class file has all the sheets of another, as it does after a late pupil."""
    codes = {pupil.code for pupil in group.pupils}
    return group.work == other.work and all(pupil.code in codes for pupil in other.pupils)


def _work_name(tasks: Sequence[Task]) -> str:
    """The start of the download's name."""
    lessons = {task.lesson for task in tasks}
    if None not in lessons:
        return "lesson-" + "-".join(sorted(f"{lesson:02}" for lesson in lessons))
    return tasks[0].name if len(tasks) == 1 else f"{len(tasks)}-pieces-of-work"


class MarkingDesk(Desk):
    """From hand-ins to a zip of results."""

    def __init__(self) -> None:
        super().__init__("Mark work")
        self._batch = Batch()
        self._classes: list[ClassFile] = []
        self._lessons: set[int] = set()
        self._placing = PlacingPanel(self._fields, self._mark)
        self._results: Results | None = None
        self._counting: Counting = "last"
        self._redraw()

    def _take_work(self) -> None:
        if placed := self._files.pop(placing.FILE_NAME, None):
            self._placing.placed |= {path: to for path, to in placing.read(placed).items() if to}
        self._batch.add_later(collect_uploads(self._files, self._watch))
        self._mark()

    def _take_classes(self) -> None:
        # Every class file has one name and a folder of its own, so they come one at a time.
        for new in list(map(ClassFile.parse, self._files.values())):
            if not any(_covers(old, new) for old in self._classes):
                self._classes = [old for old in self._classes if not _covers(new, old)] + [new]
        self._mark()

    def _clear(self) -> None:
        self._batch, self._classes, self._lessons = Batch(), [], set()
        self._placing = PlacingPanel(self._fields, self._mark)
        self._mark()

    def _toggle_lesson(self, lesson: int) -> None:
        self._lessons ^= {lesson}
        self._mark()

    def _count(self, counting: str) -> None:
        self._counting = "first" if counting == "first" else "last"
        self._mark()

    def _mark(self) -> None:
        self._results, self._receipt = None, ""
        if self._batch.works or self._batch.problems:
            self._results = mark(
                self._batch,
                self._classes,
                lessons=self._lessons,
                placed=self._placing.placed,
                counting=self._counting,
                watch=self._watch,
            )

    def _send_results(self) -> None:
        assert self._results
        name = f"{_work_name(self._results.tasks)}-marked.zip"
        files = marked_files(self._results, self._watch)
        files |= placing.files(self._placing.placed, self._results.register.unplaced)
        self._download(name, zipped(files))
        self._receipt = f"{name} is in your downloads. Open report.html first."

    def _render(self, ui: Controls) -> Markup:
        tries = {"last": "The last try", "first": "The first try"}
        classes = (f"{counted(len(each.pupils), 'pupil')}, {each}" for each in self._classes)
        about = "; ".join(classes) or f"It is in the folder {TEACHER}, and shows who is missing."
        more = "Any more are added to these." if self._results else "Many files at once, or a zip."
        marked = self._results and any(script.marks for script in self._results.scripts)
        send = self._send_results if marked else None
        return join(
            heading("Mark what the class has handed in."),
            bar(
                ui.upload("Choose the hand-ins", self._take_work, many=True),
                tag("span", more, class_="dl-quiet"),
            ),
            bar(
                ui.upload(f"Choose {FILE_NAME}", self._take_classes, accept=".json", many=True),
                tag("span", about, class_="dl-quiet"),
            ),
            ui.choice("What earns the mark?", tries, self._counting, self._count),
            self._results and self._other_work(ui, self._results),
            self._take_problem(ui),
            self._results and self._findings(ui, self._results),
            bar(
                ui.button("Download the results", send, primary=True),
                bool(self._results or self._classes) and ui.button("Start again", self._clear),
            ),
            self._working,
            ui.message(self._receipt, tone="right"),
            tag("p", NO_CODE, class_="dl-quiet"),
        )

    def _other_work(self, ui: Controls, results: Results) -> Markup:
        buttons = [
            ui.button(
                f"Lesson {lesson}'s exercises",
                partial(self._toggle_lesson, lesson),
                pressed=lesson in self._lessons,
            )
            for lesson in sorted({*results.other_lessons, *self._lessons})
        ]
        return group("Did you set these too?", buttons) if buttons else Markup()

    def _findings(self, ui: Controls, results: Results) -> Markup:
        lines = []
        for finding in results.findings()[:5]:
            place = MISTAKES[finding.mistake]
            path = f"{LESSONS[place.lesson].file}#{place.section.replace(' ', '-')}"
            # In a tab of its own, since leaving the page would clear the desk.
            there = link(section_of(finding.mistake), path, target="_blank")
            lines.append(join(tag("b", finding), there))
        problems = [f"{path}: {cause}" for path, cause in results.problems]
        missing = [s.person.label for s in results.scripts if s.status == "missing"]
        return join(
            ui.message(results.summary),
            self._placing.doubts(ui, results.register, self._batch),
            labelled_list("What to teach again", lines, cards=True),
            labelled_list("Files not marked", problems),
            labelled_list("Notes", results.register.notes),
            bool(missing) and tag("p", f"Missing: {abridged(missing, MOST_SHOWN)}."),
            self._placing.others(ui, results.register),
        )

    def _picture(self) -> Picture:
        return caption("Choose the hand-ins, see what to teach again, and download the results.")
