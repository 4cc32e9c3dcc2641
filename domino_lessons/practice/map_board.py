"""The course map: what is done, and what is next."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from .._support.syllabus import CHAPTERS, LESSONS, PARTS, Final, Lesson, Part
from ..drawing import Picture, stack, table
from ..drawing.markup import Markup, join, tag
from ..questions.catalogue import entries
from ..storage import progress
from ..widgets.board import Board
from ..widgets.controls import Controls, heading, link
from .backup_panel import BackupPanel
from .finals import Sitting, results, standing

_SECTIONS = {"lesson": "Lesson", "game": "Exercises", "python": "Python"}
Tally = Counter[tuple[Lesson, str]]


class CourseMap(Board):
    """Each lesson with the questions answered so far. A lesson is done when its own are right."""

    def __init__(self, **widget: Any) -> None:
        super().__init__("Course map", **widget)
        self._backup = BackupPanel(self)
        self._solved: dict[str, str] = {}
        """For each question that has been answered rightly, when that first was."""
        self._follow(self._solved.clear)
        self._redraw()

    @cached_property
    def _saved(self) -> tuple[dict[str, str], dict[Final, list[Sitting]]]:
        saved = progress.current()
        for id in (entries().keys() & saved.questions()) - self._solved.keys():
            if first := next((each for each in saved.attempts(id) if each.right), None):
                self._solved[id] = first.at
        return dict(self._solved), results()

    def _render(self, ui: Controls) -> Markup:
        solved, finals = self._saved
        right, asked = _tally(solved), _tally(entries())
        done: set[Lesson | Final] = {each for each in finals if any(s.passed for s in finals[each])}
        for lesson in LESSONS:
            # A project asks no questions, so it goes by its Python.
            section = lesson, "lesson" if asked[lesson, "lesson"] else "python"
            if right[section] == asked[section]:
                done.add(lesson)
        coming = _next_chapter(solved, done)

        def card(chapter: Lesson | Final) -> Markup:
            status = "✓ Done" if chapter in done else "▶ Next" if chapter == coming else ""
            name = link(_title(chapter), f"../notebooks/{chapter.file}")
            head = tag("div", name, " ", tag("b", status), class_="dl-grow")
            if isinstance(chapter, Lesson):
                return tag("li", head, _tallies(chapter, right, asked))
            return tag("li", head, tag("span", standing(finals[chapter]), class_="dl-quiet"))

        said = "Every lesson is done, and both finals are passed."
        if isinstance(coming, Lesson):
            said = f"Next is lesson {coming.number}: {coming.title}"
        elif coming:
            said = f"Next: {coming.title}"
        puzzles = link("puzzles", "../notebooks/puzzles.ipynb")
        study = link("a deal of your own", "../notebooks/study.ipynb")
        record = link("your record", "../notebooks/record.ipynb")
        beyond = join(" Try the ", puzzles, ", study ", study, ", and see ", record, ".")
        return join(
            heading(said),
            (_part(part, map(card, part.chapters)) for part in PARTS),
            tag("p", tag("b", "Getting good."), beyond),
            self._backup.render(ui),
        )

    def _picture(self) -> Picture:
        rows = {part: [(_title(each), each.summary) for each in part.chapters] for part in PARTS}
        return stack(*(table((part.title, "What it covers"), rows[part]) for part in PARTS))


def _next_chapter(solved: dict[str, str], done: set[Lesson | Final]) -> Lesson | Final | None:
    """The first unfinished one onward from the lesson last worked at, within its own part."""
    now, start = progress.now(), PARTS[0].lessons
    beyond_start = [id for id in solved if entries()[id].lesson not in start]
    ahead: tuple[Lesson | Final, ...] = ()
    if beyond_start:
        # An answer from a clock that was ahead would otherwise stay the latest for good.
        latest = entries()[max(beyond_start, key=lambda id: (solved[id] <= now, solved[id]))].lesson
        (chapters,) = (part.chapters for part in PARTS if latest in part.lessons)
        ahead = (*chapters[chapters.index(latest) :], *chapters)
    return next((each for each in (*ahead, *CHAPTERS) if each not in done), None)


def _title(chapter: Lesson | Final) -> str:
    return f"{chapter.number:02} {chapter.title}" if isinstance(chapter, Lesson) else chapter.title


def _tallies(lesson: Lesson, right: Tally, asked: Tally) -> Markup:
    """A link to a lesson's exercises that says how many are right, and then the lesson's note."""
    tallies = ", ".join(
        f"{name} {right[lesson, section]}/{asked[lesson, section]}"
        for section, name in _SECTIONS.items()
        if asked[lesson, section]
    )
    label = f"Exercises for lesson {lesson.number}. {tallies}"
    return join(
        link(tallies, f"../exercises/{lesson.file}", class_="dl-quiet", aria_label=label),
        lesson.note and tag("div", f"{lesson.note}.", class_="dl-note"),
    )


def _part(part: Part, cards: Iterable[Markup]) -> Markup:
    summary = tag("span", f"{part.summary}.", class_="dl-quiet")
    return join(
        tag("p", tag("b", f"{part.title}."), " ", summary),
        tag("ol", cards, class_="dl-list dl-cards dl-map", aria_label=part.title),
    )


def _tally(ids: Iterable[str]) -> Tally:
    """How many of these questions each section of each lesson has."""
    return Counter((entries()[id].lesson, entries()[id].part) for id in ids)


def course_map(**widget: Any) -> Board:
    """Show the lessons, with what is done and what is next."""
    return CourseMap(**widget)
