"""The final for each game: a test with no hints, marked at the end.

A sitting is saved as attempts. Under "final-GAME" there is one when it begins, with its questions,
and one when it is marked, with its answers and its result. Between the two, each answer is saved
under "final-GAME-SITTING-NUMBER".
"""

import json
import secrets
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from .._support.syllabus import FINALS, LESSONS, Final
from .._support.words import counted, listed
from ..drawing import Picture, caption, face_down, stack
from ..drawing.markup import Markup, join, tag, unbroken
from ..errors import DominoError, check_name
from ..questions.finals import RULES, Rule, build_final, deal_final, judge, sections
from ..questions.generate import Spec
from ..questions.question import Question
from ..storage import progress
from ..widgets.board import Board
from ..widgets.controls import Action, Controls, bar, cards, heading, link, quiet
from ..widgets.scenes import question_scene
from .question_pages import QuestionPages

PASS_MARK = 13
BEGIN, MARK, AGAIN = "Begin", "Mark my final", "Take it again, with other tiles"


@dataclass
class Sitting:
    """One go at a final. Its questions are under the names of their rules."""

    id: str
    specs: dict[str, Spec]
    answers: tuple[str, ...] = ()
    """It has none until it is marked."""
    right: int = 0
    passed: bool = False

    def __str__(self) -> str:
        verdict = "a pass" if self.passed else "not yet a pass"
        return f"{self.right} of {len(self.answers)}, {verdict}"


def _sittings(game: str) -> list[Sitting]:
    """Every sitting, in the order in which they began. A marked one stays as it was marked."""
    found: dict[str, Sitting] = {}
    for attempt in progress.current().attempts(f"final-{game}"):
        with suppress(*progress.BAD_DATA):
            record = json.loads(attempt.answer)
            id = str(record["sitting"])
            if "questions" in record:
                found.setdefault(id, Sitting(id, dict(record["questions"])))
            elif not found[id].answers:
                mark = int(record["right"]), bool(record["passed"])
                found[id] = Sitting(id, found[id].specs, tuple(map(str, record["answers"])), *mark)
    return list(found.values())


def results() -> dict[Final, list[Sitting]]:
    """The marked sittings of each final, oldest first."""
    return {final: [each for each in _sittings(final.game) if each.answers] for final in FINALS}


def standing(marked: list[Sitting]) -> str:
    """The result of a final: the best sitting, and the latest too if that was worse."""
    if not marked:
        return "Not taken yet"
    best = max(reversed(marked), key=lambda each: (each.passed, each.right))
    return str(best) if best is marked[-1] else f"Best {best}; latest {marked[-1].right}"


class FinalBoard(Board):
    """The latest sitting of one final: not begun, under way, or marked."""

    def __init__(self, game: str) -> None:
        check_name(game, RULES, "final")
        super().__init__(next(each.title for each in FINALS if each.game == game))
        self._game = game
        size = len(RULES[game])
        self._standard = f"The pass mark is {PASS_MARK} of {size}."
        self._invitation = f"{size} questions, with no hints, and no verdict until the end."
        self._invitation += f" {self._standard}"
        self._forget()
        self._follow(self._forget)
        self._take_in()
        self._redraw()

    def _forget(self) -> None:
        self._sitting: Sitting | None = None
        self._questions: list[tuple[Rule, Question]] = []
        self._pages: QuestionPages | None = None

    def _take_in(self) -> bool:
        latest = next(reversed(_sittings(self._game)), None)
        if latest == self._sitting:
            return bool(self._pages and self._pages.take_in())
        self._forget()
        self._sitting = latest
        self._stamp += 1
        try:
            specs = latest.specs.items() if latest else ()
            self._questions = [(RULES[self._game][name], build_final(spec)) for name, spec in specs]
        except (DominoError, *progress.BAD_DATA):
            self._problem = (
                "Your last final could not be opened: it is damaged, or from a newer version of "
                "the course. It is kept, and you can begin another."
            )
        if latest and self._questions and not latest.answers:
            numbered = enumerate(self._questions, 1)
            by_id = {f"final-{self._game}-{latest.id}-{n}": each for n, (_, each) in numbered}
            self._pages = QuestionPages(self, by_id, judged=False)
        return True

    def _record(self, **record: object) -> None:
        attempt = progress.Attempt(json.dumps(record), right=False)
        progress.current().record(f"final-{self._game}", attempt)
        self._take_in()

    def _begin(self) -> None:
        id = secrets.token_hex(4)
        self._record(sitting=id, questions=deal_final(self._game, id))

    def _mark(self, id: str, pages: QuestionPages) -> None:
        pages.take_in()
        given = [(v.question, v.last.answer if v.last else "") for v in pages.views.values()]
        right = sum(judge(question, answer).right for question, answer in given)
        answers = [answer for _, answer in given]
        self._record(sitting=id, answers=answers, right=right, passed=right >= PASS_MARK)

    def _render(self, ui: Controls) -> Markup:
        sitting, pages = self._sitting, self._pages
        if pages and pages.on_show:
            return join(pages.steps(ui, "Mark"), pages.question(ui))
        if sitting and pages:
            return join(pages.steps(ui, "Mark"), self._last_step(ui, sitting.id, pages))
        if sitting and self._questions:
            return self._marked(ui, sitting)
        return join(
            heading(self._invitation),
            tag("p", "You can change any answer until you ask for the mark."),
            bar(ui.button(BEGIN, self._begin, primary=True)),
        )

    def _last_step(self, ui: Controls, id: str, pages: QuestionPages) -> Markup:
        mark: Action = partial(self._mark, id, pages)
        if left := pages.unanswered:
            words = f"With no answer, {counted(len(left), 'question')} will count as wrong."
            mark = self._asking_first(words, "Mark it all the same", mark)
        return join(
            pages.summary(),
            tag("p", f"{self._standard} Once it is marked, no answer can be changed."),
            bar(ui.button(MARK, mark, primary=True)),
        )

    def _marked(self, ui: Controls, sitting: Sitting) -> Markup:
        answered = enumerate(zip(self._questions, sitting.answers, strict=False), 1)
        misses = [
            _miss(number, rule, question, answer)
            for number, ((rule, question), answer) in answered
            if not judge(question, answer).right
        ]
        *earlier, _ = (each for each in _sittings(self._game) if each.answers)
        marks = listed(f"{each.right} of {len(each.answers)}" for each in earlier[-5:])
        tone = "right" if sitting.passed else "hint"
        return join(
            ui.message(f"You scored {sitting}.", self._standard, tone=tone),
            earlier and quiet(f"Before this: {marks}."),
            misses and [heading("What you missed, and where to read about it"), cards(misses)],
            bar(ui.button(AGAIN, self._begin, primary=not sitting.passed)),
        )

    def _picture(self) -> Picture:
        return stack(caption(self._invitation), face_down(6))


def _miss(number: int, rule: Rule, question: Question, answer: str) -> Markup:
    """A question that was missed, with its working and the way to its lesson."""
    verdict, form = judge(question, answer), question.form
    given = f"You answered: {form.quote(answer)}." if answer else "You gave no answer."
    links = []
    for lesson, section in sections(rule, question, answer):
        path = LESSONS[lesson].link_to(section)
        links.append(link(f"Lesson {lesson}: {section}", path, target="_blank"))
    return tag(
        "li",
        heading(f"{number}. {question.prompt}"),
        question_scene(question.props),
        tag("p", unbroken(f"{given} {verdict.feedback if verdict.mistake else ''}")),
        tag("p", tag("b", unbroken(f"The answer is: {form.on_paper(question.answers[0])}."))),
        tag("p", unbroken(question.working), style="white-space:pre-line"),
        bar(links),
        style="flex-direction:column;align-items:stretch;flex-wrap:nowrap",
    )


def final(game: str) -> FinalBoard:
    """Take the final for a game, which is "english" or "cribbage"."""
    return FinalBoard(game)
