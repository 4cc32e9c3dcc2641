"""The pages that marking writes: a class report, and feedback for each pupil."""

from collections import Counter
from collections.abc import Iterable
from statistics import median

from ..._support.words import abridged, listed, quoted
from ...drawing.markup import Markup, join, table, tag, unbroken
from ...questions.mistakes import MISTAKES
from ...questions.question import Question, Verdict
from .. import names
from ..paper import document, heading, lesson_name, named_pages, scene
from ..watching import Watch, unwatched
from .gradebook import gradebooks
from .placing import Register
from .results import MOST_NAMED, Finding, Results
from .scores import MarkedWork, Sitting
from .tasks import Task

_SIGNS: dict[float | None, tuple[str, str]] = {
    1: ("✓", "right"),
    0: ("✗", "not right"),
    None: ("–", "not answered"),
}
_ANY_TRY = "A mistake counts here at any try, even if the pupil then put it right."
_NO_MISTAKE = "No wrong answer matched one of the mistakes that the course knows."
_NO_LIST = "Give the class list as well, to see whose work is missing."
_HOW_TO_PLACE = (
    "Each has a row of its own. Say whose it is in the desk, or in placing.toml beside this page "
    "before you run the command again."
)


def marked_files(results: Results, watch: Watch = unwatched) -> dict[str, bytes]:
    """The files by name."""
    firsts = (results.first_sittings[task.subject] for task in results.shown)
    titles = [t.label if t.lesson is None else lesson_name(t.lesson) for t in firsts]
    title = abridged(list(dict.fromkeys(titles)), 2) or "Domino Lessons"
    files = gradebooks(results) | {"report.html": _report(results, title)}
    pages, times = [], Counter[str]()
    for marked in watch(results.marked, "Writing"):
        pages.append(_feedback(marked, title))
        stem = names.slug(marked.person.label)
        times[key := stem.casefold()] += 1
        again = f"-{times[key]}" if times[key] > 1 else ""
        page = document(f"Feedback for {marked.person.label}", pages[-1])
        files[f"feedback/{stem}-feedback{again}.html"] = page
    return files | {"feedback-to-print.html": document("Feedback", pages)}


def score_in_words(marked: MarkedWork, task: Task | None = None) -> str:
    """The score for one task or for all, as "4 of 6", or else why there is none."""
    part = marked.only([task]) if task else marked
    if part.score is None:
        return "missing" if task and not part.sittings else part.status
    better = task and marked.sittings[task] not in marked.best
    return f"{part.score:g} of {part.out_of}" + (", but another sitting counts" if better else "")


def section_of(mistake: str) -> str:
    """Where a mistake is put right."""
    return f"lesson {MISTAKES[mistake].lesson}, “{MISTAKES[mistake].section}”"


def files_in_doubt(register: Register, not_used: str) -> Markup:
    """The files that are unplaced and, under the heading `not_used`, those that are no use."""
    doubts = [(file.path, doubt) for file, doubt in register.doubts.items()]
    problems = [(file.path, cause) for file, cause in register.problems.items()]
    unplaced = [tag("h2", "Unplaced work"), _quiet(_HOW_TO_PLACE)]
    return join(
        doubts and [unplaced, table(("File", "Doubt"), doubts, "wraps")],
        problems and [tag("h2", not_used), table(("File", "Cause"), problems, "wraps")],
    )


def _report(results: Results, title: str) -> bytes:
    scores = [score for each in results.marked if (score := each.score) is not None]
    aside: list[object] = []
    if scores and len({each.out_of for each in results.marked}) == 1:
        aside = ["Median score", tag("b", f"{median(scores):g} of {results.marked[0].out_of}")]
    by_question = ("Question", "Right first time", "Right in the end", "Wrong", "Not answered")
    questions = [row for task in results.shown for row in _question_rows(results, task)]
    by_pupil = ("Name", _score_heading(results.on_show), "Right first time", "Notes")
    page = [
        heading(title, "Class report", *aside),
        tag("p", results.summary),
        files_in_doubt(results.register, "Files not marked"),
        tag("h2", "What to teach again"),
        _quiet(_ANY_TRY if results.findings else _NO_MISTAKE),
        map(_finding, results.findings),
        tag("h2", "Question by question"),
        table(by_question, questions, "shares"),
        tag("h2", "Pupils"),
        not results.book.has_list and _quiet(_NO_LIST),
        table(by_pupil, map(_pupil_row, results.on_show), "wraps"),
    ]
    return document(f"Class report. {title}", tag("div", page, class_="page"))


def _finding(finding: Finding) -> Markup:
    question, verdict = finding.question, finding.verdict
    answer = quoted(question.form.quote(finding.answer), 80)
    words = [
        tag("p", tag("b", f"One pupil answered {answer}. "), unbroken(verdict.feedback)),
        _right_answer(question),
        tag("p", tag("b", "Teach again: "), f"{section_of(verdict.mistake)}."),
        _quiet(names.roll([person.label for person in finding.who], MOST_NAMED)),
    ]
    example = tag("div", tag("p", unbroken(question.prompt)), scene(question, verdict.lit, 0.8))
    return tag("section", tag("h3", finding), example, tag("div", words), class_="mistake")


def _question_rows(results: Results, task: Task) -> Iterable[list[object]]:
    took = list(results.sittings(task).values())

    def share(points: list[float | None]) -> Markup:
        filled = tag("span", style=f"width:{100 * points.count(1) / len(took):.0f}%")
        return tag("span", tag("span", filled, class_="share"), points.count(1), class_="nowrap")

    for id, title in task.questions.items() if took else ():
        first, last = ([each.point(id, which) for each in took] for which in ("first", "last"))
        about = [
            len(results.shown) > 1 and _quiet(task.label, "div"),
            title,
            task.sheet and _quiet(f"Such as: {took[0].questions[id].prompt}", "div"),
        ]
        at_once = task.kind != "python" and share(first)
        yield [about, at_once, share(last), last.count(0), last.count(None)]


def _pupil_row(marked: MarkedWork) -> list[object]:
    pupil, notes = marked.person.pupil, marked.person.remarks
    if marked.sittings and len(marked.tasks) > 1:
        notes[:0] = [f"{task.label}: {score_in_words(marked, task)}." for task in marked.tasks]
    name = tag("bdi", f"{pupil.name} ({pupil.id})" if pupil.id else marked.person.label)
    score = tag("span", score_in_words(marked), class_="nowrap")
    return [name, score, marked.right_first_time, [tag("div", note) for note in notes]]


def _feedback(marked: MarkedWork, title: str) -> Markup:
    """Each question with its mark, and the working for any that went wrong."""
    parts: list[object] = []
    for task in marked.tasks:
        if len(marked.tasks) > 1:
            parts.append(tag("h2", f"{task.label}: {score_in_words(marked, task)}"))
        if sitting := marked.sittings.get(task):
            known = {*sitting.questions, *sitting.python, *sitting.by_hand}
            parts.append(_by_hand(sitting, ""))
            parts += [_marked_question(sitting, id) for id in task.questions if id in known]
    score = tag("b", score_in_words(marked))
    return named_pages(heading(title, marked.person.label, _score_heading([marked]), score), parts)


def _marked_question(sitting: Sitting, id: str) -> Markup:
    sign, said = _SIGNS.get(sitting.point(id), ("✓", "partly right"))
    body = _game_feedback(sitting, id) if id in sitting.questions else Markup()
    if outcome := sitting.python.get(id):
        if outcome.status == "not marked" and id not in sitting.by_hand:
            said = outcome.status
        details = bool(outcome.details) and tag("pre", "\n".join(outcome.details))
        body = join(tag("p", outcome.message), details)
    number = tag("div", sign, class_="number", aria_hidden="true")
    title = tag("p", f"{sitting.task.questions[id]}: {said}", class_="prompt")
    return tag("section", number, tag("div", title, _by_hand(sitting, id), body), class_="question")


def _game_feedback(sitting: Sitting, id: str) -> Markup:
    """This opens with the try that was marked. Any other is told as what came before or after."""
    question, tries = sitting.questions[id], sitting.tries[id]
    wrong = [each for each in tries if not each[1].right]
    said, verdict = [], Verdict(False, "")
    if tries:
        given, verdict = tries[0 if sitting.counting == "first" else -1]
        answer = question.form.quote(given.answer)
        if not verdict.right:
            said = [f"You answered {quoted(answer, 80)}. {verdict.feedback}"]
            said += ["Then you put it right."] if tries[-1][1].right else []
        elif sitting.counting == "first" or not wrong:
            return tag("p", f"{question.prompt} You answered {answer}.")
        else:
            given, verdict = wrong[0]
            first = quoted(question.form.quote(given.answer), 80)
            said = [f"You answered {answer}.", f"At first you answered {first}. {verdict.feedback}"]
    words = [tag("p", sentence) for sentence in said] + [_right_answer(question)]
    if mistakes := dict.fromkeys(each.mistake for _, each in wrong if each.mistake):
        words.append(tag("p", f"Look again at {listed(map(section_of, mistakes))}."))
    picture = tag("div", tag("p", unbroken(question.prompt)), scene(question, verdict.lit))
    return tag("div", picture, tag("div", words), class_="beside")


def _by_hand(sitting: Sitting, id: str) -> Markup:
    if not (given := sitting.by_hand.get(id)):
        return Markup()
    return tag("p", tag("b", f"Your teacher's mark: {given.mark:g}. "), given.comment)


def _right_answer(question: Question) -> Markup:
    answer = tag("b", f"The answer is {question.form.quote(question.answer)}. ")
    only_repeats = question.spec["kind"] in ("choice", "number") and not question.spec.get("why")
    return tag("p", answer, not only_repeats and unbroken(question.working))


def _score_heading(pupils: Iterable[MarkedWork]) -> str:
    tries = {each.counting for marked in pupils for each in marked.best if each.tries}
    return f"Score, {tries.pop()} try" if len(tries) == 1 else "Score"


def _quiet(text: str, element: str = "p") -> Markup:
    return tag(element, text, class_="quiet")
