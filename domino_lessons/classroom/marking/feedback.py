"""The page that one pupil gets back."""

from __future__ import annotations

from contextlib import suppress

from ..._support.words import listed, quoted
from ...drawing.markup import Markup, join, tag, unbroken
from ...errors import DominoError
from ...questions import forms
from ...questions.code.trial import Outcome
from ...questions.mistakes import MISTAKES
from ...questions.question import Question
from ..paper import as_sums, heading, scene
from .scores import Answered, Counting, Script
from .tasks import Column, Task

_SIGNS = {1: ("✓", "right"), 0: ("✗", "not right"), None: ("–", "not answered")}


def feedback(script: Script, title: str) -> Markup:
    """Each question with its mark, and the working for any that went wrong."""
    parts: list[object] = []
    for task in script.tasks:
        if len(script.tasks) > 1:
            parts.append(tag("h2", f"{task.label}: {score_in_words(script, task)}"))
        parts += [_marked(column, script) for column in task.columns if column in script.marks]
    score = tag("b", score_in_words(script))
    top = heading(title, script.person.label, f"Score, {script.counting} try", score)
    return tag("article", top, parts, class_="page")


def score_in_words(script: Script, task: Task | None = None) -> str:
    """The score for one task or for all, as "4 of 6", or else why there is none."""
    if task is None:
        score = script.score()
        return script.status if score is None else f"{score} of {script.out_of}"
    if (score := script.score(task)) is not None:
        return f"{score} of {len(task.columns)}"
    return "part marked" if task in script.person.tasks else "nothing to mark"


def section_of(mistake: str) -> str:
    """Where a mistake is put right."""
    found = MISTAKES[mistake]
    return f"lesson {found.lesson}, “{found.section}”"


def as_on_paper(question: Question, answer: str) -> str:
    """An answer as the key writes it, which gives fifteens as sums."""
    if isinstance(question.form, forms.Groups):
        with suppress(DominoError):
            return "; ".join(as_sums(question.form.read(answer))) or answer
    return answer


def right_answer(question: Question) -> Markup:
    """The answer, and its working."""
    answer = tag("b", f"The answer is {as_on_paper(question, question.answer)}. ")
    return tag("p", answer, unbroken(question.working))


def _marked(column: Column, script: Script) -> Markup:
    mark, point = script.marks[column], script.point(column)
    sign, said = _SIGNS[point]
    if isinstance(mark, Outcome):
        said = mark.status if mark.status == "not marked" else said
        details = bool(mark.details) and tag("pre", "\n".join(mark.details))
        body = join(tag("p", mark.message), details)
    else:
        body = _game(mark, script.counting)
    return tag(
        "section",
        tag("div", sign, class_="number", aria_hidden="true"),
        tag("div", tag("p", f"{column.title}: {said}", class_="prompt"), body),
        class_="question",
    )


def _game(mark: Answered, counting: Counting) -> Markup:
    """This opens with the try that was marked. Any other is told as what came before or after."""
    question = mark.question
    if not mark.tries:
        picture = tag("div", tag("p", unbroken(question.prompt)), scene(question))
        return tag("div", picture, tag("div", right_answer(question)), class_="beside")
    given, verdict = mark.counted(counting)
    answer = as_on_paper(question, given.answer)
    wrong = [each for each in mark.tries if not each[1].right]
    if verdict.right and (counting == "first" or not wrong):
        return tag("p", f"{question.prompt} You answered {answer}.")
    if verdict.right:
        given, verdict = wrong[0]
        at_first = quoted(as_on_paper(question, given.answer), 80)
        said = [f"You answered {answer}.", f"At first you answered {at_first}. {verdict.feedback}"]
    else:
        said = [f"You answered {quoted(answer, 80)}. {verdict.feedback}"]
        if mark.tries[-1][1].right:
            said.append("Then you put it right.")
    words = [tag("p", sentence) for sentence in said] + [right_answer(question)]
    if mistakes := dict.fromkeys(each.mistake for _, each in wrong if each.mistake):
        words.append(tag("p", f"Look again at {listed(map(section_of, mistakes))}."))
    picture = tag("div", tag("p", unbroken(question.prompt)), scene(question, verdict.lit))
    return tag("div", picture, tag("div", words), class_="beside")
