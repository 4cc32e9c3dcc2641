"""The course map: what is done, and what is next."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from .._support.syllabus import CHAPTERS, FINALS, LESSONS, PARTS, Final, Lesson, Part
from ..drawing import Picture, stack, table
from ..drawing.markup import Markup, join, tag
from ..questions.catalogue import entries
from ..storage import progress
from ..widgets.board import Board
from ..widgets.controls import Controls, heading, link
from .backup_panel import BackupPanel
from .finals import Result, results

_SECTIONS = {"lesson": "Lesson", "game": "Exercises", "python": "Python"}


class CourseMap(Board):
    """Each lesson with the questions answered so far. A lesson is done when its own are right."""

    def __init__(self, **widget: Any) -> None:
        super().__init__("Course map", **widget)
        self._backup = BackupPanel(self)
        self._all = _tally(entries())
        self._solved: dict[str, str] = {}
        """For each question that has been answered rightly, when that first was."""
        self._saved = self._follow(self._read, start_again=lambda: self._solved.clear())
        self._redraw()

    def _read(self) -> tuple[dict[str, str], dict[Final, list[Result]]]:
        saved = progress.current()
        for id in (entries().keys() & saved.questions()) - self._solved.keys():
            if first := next((each for each in saved.attempts(id) if each.right), None):
                self._solved[id] = first.at
        return dict(self._solved), {final: results(saved, final.game) for final in FINALS}

    def _is_done(self, lesson: Lesson, right: Counter[tuple[Lesson, str]]) -> bool:
        """A project asks no questions, so it goes by its Python."""
        section = "lesson" if self._all[lesson, "lesson"] else "python"
        return right[lesson, section] == self._all[lesson, section]

    def _render(self, ui: Controls) -> Markup:
        solved, finals = self._saved.value
        right = _tally(solved)
        done: set[Lesson | Final] = {each for each in LESSONS if self._is_done(each, right)}
        done |= {final for final in FINALS if any(each.passed for each in finals[final])}
        coming = _next_chapter(solved, done)

        def card(chapter: Lesson | Final) -> Markup:
            status = "✓ Done" if chapter in done else "▶ Next" if chapter == coming else ""
            if isinstance(chapter, Final):
                return _card(
                    chapter, status, tag("span", standing(finals[chapter]), class_="dl-quiet")
                )
            note = chapter.note and tag("div", f"{chapter.note}.", class_="dl-note")
            return _card(chapter, status, self._tallies(chapter, right), note)

        said = "Every lesson is done, and both finals are passed."
        if isinstance(coming, Lesson):
            said = f"Next is lesson {coming.number}: {coming.title}"
        elif coming:
            said = f"Next: {coming.title}"
        return join(
            heading(said),
            (_part(part, map(card, part.chapters)) for part in PARTS),
            tag("p", tag("b", "Getting good."), " ", _beyond_the_lessons()),
            self._backup.render(ui),
        )

    def _tallies(self, lesson: Lesson, right: Counter[tuple[Lesson, str]]) -> Markup:
        tallies = ", ".join(
            f"{name} {right[lesson, section]}/{self._all[lesson, section]}"
            for section, name in _SECTIONS.items()
            if self._all[lesson, section]
        )
        label = f"Exercises for lesson {lesson.number}. {tallies}"
        return link(tallies, f"../exercises/{lesson.file}", class_="dl-quiet", aria_label=label)

    def _picture(self) -> Picture:
        tables = (
            table(
                (part.title, "What it covers"),
                [(_title(each), each.summary) for each in part.chapters],
            )
            for part in PARTS
        )
        return stack(*tables)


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


def standing(sittings: list[Result]) -> str:
    """The result of a final: the best sitting, and the latest too if that was worse."""
    if not sittings:
        return "Not taken yet"
    best = max(reversed(sittings), key=lambda each: (each.passed, each.right))
    return str(best) if best is sittings[-1] else f"Best {best}; latest {sittings[-1].right}"


def _title(chapter: Lesson | Final) -> str:
    return f"{chapter.number:02} {chapter.title}" if isinstance(chapter, Lesson) else chapter.title


def _card(chapter: Lesson | Final, status: str, *more: object) -> Markup:
    name = link(_title(chapter), f"../notebooks/{chapter.file}")
    return tag("li", tag("div", name, " ", tag("b", status), class_="dl-grow"), *more)


def _part(part: Part, cards: Iterable[Markup]) -> Markup:
    summary = tag("span", f"{part.summary}.", class_="dl-quiet")
    return join(
        tag("p", tag("b", f"{part.title}."), " ", summary),
        tag("ol", cards, class_="dl-list dl-cards dl-map", aria_label=part.title),
    )


def _beyond_the_lessons() -> Markup:
    puzzles = link("puzzles", "../notebooks/puzzles.ipynb")
    study = link("a deal of your own", "../notebooks/study.ipynb")
    record = link("your record", "../notebooks/record.ipynb")
    return join("Try the ", puzzles, ", study ", study, ", and see ", record, ".")


def _tally(ids: Iterable[str]) -> Counter[tuple[Lesson, str]]:
    """How many of these questions each section of each lesson has."""
    return Counter((entries()[id].lesson, entries()[id].part) for id in ids)


def course_map(**widget: Any) -> Board:
    """Show the lessons, with what is done and what is next."""
    return CourseMap(**widget)
