"""The page that one pupil gets back."""

from collections.abc import Iterable
from contextlib import suppress

from ..._support.words import listed, quoted
from ...drawing.markup import Markup, join, tag, unbroken
from ...errors import DominoError
from ...questions.mistakes import MISTAKES
from ...questions.question import Question
from ..paper import heading, named_pages, scene
from .scores import MarkedWork, Sitting
from .tasks import Task

_SIGNS: dict[float | None, tuple[str, str]] = {
    1: ("✓", "right"),
    0: ("✗", "not right"),
    None: ("–", "not answered"),
}


def feedback(marked: MarkedWork, title: str) -> Markup:
    """Each question with its mark, and the working for any that went wrong."""
    parts: list[object] = []
    for task in marked.tasks:
        if len(marked.tasks) > 1:
            parts.append(tag("h2", f"{task.label}: {score_in_words(marked, task)}"))
        if sitting := marked.sittings.get(task):
            parts.append(_by_hand(sitting, ""))
            known = (sitting.questions, sitting.python, sitting.by_hand)
            parts += [_marked(sitting, id) for id in task.questions if any(id in k for k in known)]
    score = tag("b", score_in_words(marked))
    return named_pages(heading(title, marked.person.label, score_heading([marked]), score), parts)


def score_heading(pupils: Iterable[MarkedWork]) -> str:
    """ "Score", and which try it is for if that is the same throughout."""
    tries = {each.counting for marked in pupils for each in marked.best if each.tries}
    return f"Score, {tries.pop()} try" if len(tries) == 1 else "Score"


def score_in_words(marked: MarkedWork, task: Task | None = None) -> str:
    """The score for one task or for all, as "4 of 6", or else why there is none."""
    part = marked.only([task]) if task else marked
    if part.score is None:
        return "missing" if task and not part.sittings else part.status
    better = task and marked.sittings[task] not in marked.best
    return f"{part.score:g} of {part.out_of}" + (", but another sitting counts" if better else "")


def section_of(mistake: str) -> str:
    """Where a mistake is put right."""
    found = MISTAKES[mistake]
    return f"lesson {found.lesson}, “{found.section}”"


def as_on_paper(question: Question, answer: str) -> str:
    """A pupil's answer, with any combinations written as the key writes them."""
    if question.form.listing:
        with suppress(DominoError):
            return question.form.on_paper(question.value(answer))
    return answer


def right_answer(question: Question) -> Markup:
    """The answer, and its working."""
    answer = tag("b", f"The answer is {as_on_paper(question, question.answer)}. ")
    return tag("p", answer, unbroken(question.working))


def _by_hand(sitting: Sitting, id: str) -> Markup:
    if not (given := sitting.by_hand.get(id)):
        return Markup()
    return tag("p", tag("b", f"Your teacher's mark: {given.mark:g}. "), given.comment)


def _marked(sitting: Sitting, id: str) -> Markup:
    sign, said = _SIGNS.get(sitting.point(id), ("✓", "partly right"))
    body = Markup()
    if outcome := sitting.python.get(id):
        if outcome.status == "not marked" and id not in sitting.by_hand:
            said = outcome.status
        details = bool(outcome.details) and tag("pre", "\n".join(outcome.details))
        body = join(tag("p", outcome.message), details)
    elif id in sitting.questions:
        body = _game(sitting, id)
    title = tag("p", f"{sitting.task.questions[id]}: {said}", class_="prompt")
    return tag(
        "section",
        tag("div", sign, class_="number", aria_hidden="true"),
        tag("div", title, _by_hand(sitting, id), body),
        class_="question",
    )


def _game(sitting: Sitting, id: str) -> Markup:
    """This opens with the try that was marked. Any other is told as what came before or after."""
    question, tries = sitting.questions[id], sitting.tries[id]
    if not (counted := sitting.counted(id)):
        picture = tag("div", tag("p", unbroken(question.prompt)), scene(question))
        return tag("div", picture, tag("div", right_answer(question)), class_="beside")
    given, verdict = counted
    answer = as_on_paper(question, given.answer)
    wrong = [each for each in tries if not each[1].right]
    if verdict.right and (sitting.counting == "first" or not wrong):
        return tag("p", f"{question.prompt} You answered {answer}.")
    if verdict.right:
        given, verdict = wrong[0]
        at_first = quoted(as_on_paper(question, given.answer), 80)
        said = [f"You answered {answer}.", f"At first you answered {at_first}. {verdict.feedback}"]
    else:
        said = [f"You answered {quoted(answer, 80)}. {verdict.feedback}"]
        if tries[-1][1].right:
            said.append("Then you put it right.")
    words = [tag("p", sentence) for sentence in said] + [right_answer(question)]
    if mistakes := dict.fromkeys(each.mistake for _, each in wrong if each.mistake):
        words.append(tag("p", f"Look again at {listed(map(section_of, mistakes))}."))
    picture = tag("div", tag("p", unbroken(question.prompt)), scene(question, verdict.lit))
    return tag("div", picture, tag("div", words), class_="beside")
