"""The course map: what is done, and what is next."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from .._support.syllabus import LESSONS, OPENING, PATHS, Lesson, route
from ..drawing import Picture, stack, table
from ..drawing.markup import Markup, join, tag
from ..questions.catalogue import entries
from ..storage import progress
from ..widgets.board import Board
from ..widgets.controls import Controls, heading, link
from .backup_panel import Carrying

_PARTS = {"lesson": "Lesson", "game": "Exercises", "python": "Python"}


class CourseMap(Board):
    """Each lesson with the questions answered so far. A lesson is done when its own are right."""

    def __init__(self, **widget: Any) -> None:
        super().__init__("Course map", **widget)
        self._saved = progress.current()
        self._carrying = Carrying(self)
        self._all = _tally(entries())
        self._solved = self._when_solved(self._saved.questions())
        self._saved.watch(self._hear)
        self._redraw()

    def _when_solved(self, ids: Iterable[str]) -> dict[str, str]:
        """For each of these questions that has been answered rightly, when that first was."""
        return {
            id: first.at
            for id in entries().keys() & ids
            if (first := next((each for each in self._saved.attempts(id) if each.right), None))
        }

    def _hear(self, changed: frozenset[str]) -> None:
        if solved := self._when_solved(changed - self._solved.keys()):
            self._solved |= solved
            self._redraw()

    def _revisit(self) -> bool:
        before, self._solved = self._solved, self._when_solved(self._saved.questions())
        return self._solved != before

    def _next_lesson(self, done: set[Lesson]) -> Lesson | None:
        """The first unfinished lesson onward from the last one worked at, along its own path."""
        on_paths = [id for id in self._solved if entries()[id].lesson not in OPENING]
        ahead: Sequence[Lesson] = OPENING
        if on_paths:
            latest = entries()[max(on_paths, key=self._solved.__getitem__)].lesson
            path = route(latest)
            ahead = (*path[path.index(latest) :], *path[len(OPENING) :])
        every = (lesson for path in PATHS for lesson in path.lessons)
        return next((each for each in (*ahead, *OPENING, *every) if each not in done), None)

    def _render(self, ui: Controls) -> Markup:
        right = _tally(self._solved)
        done = {each for each in LESSONS if right[each, "lesson"] == self._all[each, "lesson"]}
        coming = self._next_lesson(done)

        def section(title: str, summary: str, lessons: Sequence[Lesson]) -> Markup:
            cards = []
            for each in lessons:
                status = "✓ Done" if each in done else "▶ Next" if each == coming else ""
                cards.append(self._card(each, status, right))
            return join(
                tag("p", tag("b", f"{title}."), " ", tag("span", f"{summary}.", class_="dl-quiet")),
                tag("ol", cards, class_="dl-list dl-cards dl-map", aria_label=title),
            )

        said = "Every lesson is done."
        if coming:
            said = f"Next is lesson {coming.number}: {coming.title}"
        return join(
            heading(said),
            section("First", "Then take the three paths in any order", OPENING),
            (section(path.title, path.summary, path.lessons) for path in PATHS),
            tag("p", tag("b", "Getting good."), " ", _beyond_the_lessons()),
            self._carrying.render(ui),
        )

    def _card(self, lesson: Lesson, status: str, right: Counter[tuple[Lesson, str]]) -> Markup:
        tallies = ", ".join(
            f"{name} {right[lesson, part]}/{self._all[lesson, part]}"
            for part, name in _PARTS.items()
        )
        return tag(
            "li",
            tag(
                "div",
                link(f"{lesson.number:02} {lesson.title}", f"../notebooks/{lesson.file}"),
                " ",
                tag("b", status),
                class_="dl-grow",
            ),
            link(
                tallies,
                f"../exercises/{lesson.file}",
                class_="dl-quiet",
                aria_label=f"Exercises for lesson {lesson.number}. {tallies}",
            ),
        )

    def _picture(self) -> Picture:
        groups = {"First": OPENING} | {path.title: path.lessons for path in PATHS}
        tables = (
            table(
                (title, "What it covers"), [(f"{n.title} ({n.number:02})", n.summary) for n in on]
            )
            for title, on in groups.items()
        )
        return stack(*tables)


def _beyond_the_lessons() -> Markup:
    puzzles = link("puzzles", "../notebooks/puzzles.ipynb")
    study = link("a deal of your own", "../notebooks/study.ipynb")
    record = link("your record", "../notebooks/record.ipynb")
    return join("Try the ", puzzles, ", study ", study, ", and see ", record, ".")


def _tally(ids: Iterable[str]) -> Counter[tuple[Lesson, str]]:
    """How many of these questions each part of each lesson has."""
    return Counter((entries()[id].lesson, entries()[id].part) for id in ids)


def course_map(**widget: Any) -> Board:
    """Show the lessons, with what is done and what is next."""
    return CourseMap(**widget)
