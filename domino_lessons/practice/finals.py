"""The final for each game: a test with no hints, marked at the end.

A sitting is saved as attempts. Under "final-GAME" there is one when it begins, with its questions,
and one when it is marked, with its answers and its result. Between the two, each answer is saved
under "final-GAME-SITTING-NUMBER".
"""

import json
import secrets
from contextlib import suppress
from dataclasses import dataclass, replace

from .._support.syllabus import FINALS, LESSONS
from .._support.words import counted, listed, quoted
from ..drawing import Picture, stack
from ..drawing.figure import caption
from ..drawing.markup import Markup, join, tag, unbroken
from ..drawing.pieces import face_down
from ..errors import DominoError
from ..questions.finals import RULES, Rule, build_final, deal_final, judge, sections
from ..questions.generate import Spec
from ..questions.question import Question
from ..storage import progress
from ..storage.progress import BAD_DATA, Attempt, Progress
from ..widgets.board import Board
from ..widgets.controls import Action, Controls, bar, heading, link, quiet
from .answer_view import drawn
from .question_pages import QuestionPages

PASS_MARK = 13
BEGIN, MARK, AGAIN = "Begin", "Mark my final", "Take it again, with other tiles"


@dataclass(frozen=True)
class Result:
    """The mark for one sitting, and when it was given."""

    right: int
    out_of: int
    passed: bool
    at: str

    def __str__(self) -> str:
        return f"{self.right} of {self.out_of}, {'a pass' if self.passed else 'not yet a pass'}"


@dataclass(frozen=True)
class _Sitting:
    """One go at a final. Its questions are under the names of their rules."""

    id: str
    specs: dict[str, Spec]
    answers: tuple[str, ...] = ()
    result: Result | None = None


def _sittings(saved: Progress, game: str) -> list[_Sitting]:
    """Every sitting, in the order in which they began. A marked one stays as it was marked."""
    found: dict[str, _Sitting] = {}
    for attempt in saved.attempts(f"final-{game}"):
        with suppress(*BAD_DATA):
            record = json.loads(attempt.answer)
            id = str(record["sitting"])
            if "questions" in record:
                found.setdefault(id, _Sitting(id, dict(record["questions"])))
            elif not found[id].result:
                answers = tuple(map(str, record["answers"]))
                mark = int(record["right"]), len(answers), bool(record["passed"])
                found[id] = replace(found[id], answers=answers, result=Result(*mark, attempt.at))
    return list(found.values())


def results(saved: Progress, game: str) -> list[Result]:
    """The marks for a game's final, oldest first."""
    return [sitting.result for sitting in _sittings(saved, game) if sitting.result]


def standard(game: str) -> str:
    """What it takes to pass."""
    return f"The pass mark is {PASS_MARK} of {len(RULES[game])}."


class FinalBoard(Board):
    """The latest sitting of one final: not begun, under way, or marked."""

    def __init__(self, game: str) -> None:
        if game not in RULES:
            known = listed(map(quoted, RULES), "or")
            raise DominoError(f"There is no final called {quoted(game)}: choose {known}.")
        super().__init__(next(each.title for each in FINALS if each.game == game))
        self._game = game
        self._forget()
        self._saved = self._follow(
            lambda: _sittings(progress.current(), game),
            take_in=self._take_in,
            start_again=self._forget,
        )
        self._take_in(self._saved.value)
        self._redraw()

    def _forget(self) -> None:
        self._sitting: _Sitting | None = None
        self._questions: list[tuple[Rule, Question]] = []
        self._pages: QuestionPages | None = None

    def _take_in(self, sittings: list[_Sitting]) -> bool:
        latest = sittings[-1] if sittings else None
        if latest == self._sitting:
            return bool(self._pages and self._pages.take_in())
        self._forget()
        self._sitting = latest
        self._stamp += 1
        try:
            specs = latest.specs.items() if latest else ()
            self._questions = [(RULES[self._game][name], build_final(spec)) for name, spec in specs]
        except (DominoError, *BAD_DATA):
            self._problem = (
                "Your last final could not be opened: it is damaged, or from a newer version of "
                "the course. It is kept, and you can begin another."
            )
        if latest and self._questions and not latest.result:
            numbered = enumerate(self._questions, 1)
            by_id = {f"final-{self._game}-{latest.id}-{n}": each for n, (_, each) in numbered}
            self._pages = QuestionPages(by_id, self._fields, self._ask, judged=False)
        return True

    def _record(self, **record: object) -> None:
        progress.current().record(f"final-{self._game}", Attempt(json.dumps(record), right=False))
        self._take_in(_sittings(progress.current(), self._game))

    def _begin(self) -> None:
        id = secrets.token_hex(4)
        self._record(sitting=id, questions=deal_final(self._game, id))

    def _mark(self) -> None:
        assert self._pages and self._sitting
        self._pages.take_in()
        views = self._pages.views.values()
        answers = [view.last.answer if view.last else "" for view in views]
        right = sum(
            judge(view.question, given).right for view, given in zip(views, answers, strict=True)
        )
        self._record(
            sitting=self._sitting.id, answers=answers, right=right, passed=right >= PASS_MARK
        )

    def _render(self, ui: Controls) -> Markup:
        if pages := self._pages:
            step = (
                pages.question(ui, self._take_problem)
                if pages.on_show
                else self._last_step(ui, pages)
            )
            return join(pages.steps(ui, "Mark"), step)
        if self._sitting and self._sitting.result and self._questions:
            return self._marked(ui, self._sitting.answers, self._sitting.result)
        return join(
            heading(self._invitation),
            tag("p", "You can change any answer until you ask for the mark."),
            bar(ui.button(BEGIN, self._begin, primary=True)),
        )

    def _last_step(self, ui: Controls, pages: QuestionPages) -> Markup:
        mark: Action = self._mark
        if left := pages.unanswered:
            words = f"With no answer, {counted(len(left), 'question')} will count as wrong."
            mark = self._asking_first(words, "Mark it all the same", self._mark)
        return join(
            pages.summary(),
            tag("p", f"{standard(self._game)} Once it is marked, no answer can be changed."),
            bar(ui.button(MARK, mark, primary=True)),
        )

    def _marked(self, ui: Controls, answers: tuple[str, ...], result: Result) -> Markup:
        answered = enumerate(zip(self._questions, answers, strict=False), 1)
        misses = [
            _miss(number, rule, question, answer)
            for number, ((rule, question), answer) in answered
            if not judge(question, answer).right
        ]
        *earlier, _ = results(progress.current(), self._game)
        marks = listed(f"{each.right} of {each.out_of}" for each in earlier[-5:])
        return join(
            ui.message(
                f"You scored {result}.",
                standard(self._game),
                tone="right" if result.passed else "hint",
            ),
            bool(earlier) and quiet(f"Before this: {marks}."),
            bool(misses) and heading("What you missed, and where to read about it"),
            bool(misses) and tag("ul", misses, class_="dl-list dl-cards"),
            bar(ui.button(AGAIN, self._begin, primary=not result.passed)),
        )

    @property
    def _invitation(self) -> str:
        size = counted(len(RULES[self._game]), "question")
        return f"{size}, with no hints, and no verdict until the end. {standard(self._game)}"

    def _picture(self) -> Picture:
        return stack(caption(self._invitation), face_down(6))


def _miss(number: int, rule: Rule, question: Question, answer: str) -> Markup:
    """A question that was missed, with its working and the way to its lesson."""
    verdict = judge(question, answer)
    form = question.form
    given = f"You answered: {form.quote(answer)}." if answer else "You gave no answer."
    links = (
        link(
            f"Lesson {lesson}: {section}",
            f"{LESSONS[lesson].file}#{section.replace(' ', '-')}",
            target="_blank",
        )
        for lesson, section in sections(rule, question, answer)
    )
    return tag(
        "li",
        heading(f"{number}. {question.prompt}"),
        map(drawn, question.props),
        tag("p", unbroken(f"{given} {verdict.feedback if verdict.mistake else ''}")),
        tag("p", tag("b", unbroken(f"The answer is: {form.on_paper(question.answers[0])}."))),
        tag("p", unbroken(question.working), style="white-space:pre-line"),
        bar(links),
        style="flex-direction:column;align-items:stretch;flex-wrap:nowrap",
    )


def final(game: str) -> FinalBoard:
    """Take the final for a game, which is "english" or "cribbage"."""
    return FinalBoard(game)
