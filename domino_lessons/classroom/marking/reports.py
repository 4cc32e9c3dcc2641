"""What marking writes: a gradebook, a class report, and feedback for each pupil."""

from collections import Counter
from collections.abc import Sequence
from statistics import median

from ..._support.words import listed, quoted
from ...drawing.markup import Markup, join, table, tag, unbroken
from .. import names
from ..names import roll
from ..paper import document, heading, scene
from ..watching import Watch, unwatched
from .feedback import as_on_paper, feedback, right_answer, score_heading, score_in_words, section_of
from .gradebook import gradebooks
from .register import Register
from .results import MOST_NAMED, Finding, Results
from .scores import MarkedWork
from .tasks import Task


def marked_files(results: Results, watch: Watch = unwatched) -> dict[str, bytes]:
    """The files by name."""
    files = gradebooks(results) | {"report.html": _report(results)}
    pages, used, title = [], Counter[str](), _title(results)
    for marked in watch([each for each in results.on_show if each.sittings], "Writing"):
        pages.append(feedback(marked, title))
        stem = names.slug(marked.person.label)
        used[stem.casefold()] += 1
        times = used[stem.casefold()]
        again = f"-{times}" if times > 1 else ""
        page = document(f"Feedback for {marked.person.label}", pages[-1])
        files[f"feedback/{stem}-feedback{again}.html"] = page
    return files | {"feedback-to-print.html": document("Feedback", pages)}


def _title(results: Results) -> str:
    titles = {task.title for task in results.shown}
    lessons = {task.lesson for task in results.shown}
    if len(titles) == 1:
        return titles.pop()
    if lessons and None not in lessons:
        return f"Lessons {listed(sorted(lesson or 0 for lesson in lessons))}"
    return "Domino Lessons"


def _share(part: int, whole: int) -> Markup:
    filled = tag("span", style=f"width:{100 * part / max(whole, 1):.0f}%")
    return tag("span", tag("span", filled, class_="share"), f"{part:,}", class_="nowrap")


def _report(results: Results) -> bytes:
    marked = [each for each in results.on_show if each.sittings]
    scores = [score for each in marked if (score := each.score) is not None]
    aside: list[object] = []
    if scores and len({each.out_of for each in marked}) == 1:
        aside = ["Median score", tag("b", f"{median(scores):g} of {marked[0].out_of}")]
    findings = results.findings
    none = "No wrong answer matched one of the mistakes that the course knows."
    who = "A mistake counts here at any try, even if the pupil then put it right."
    page = tag(
        "div",
        heading(_title(results), "Class report", *aside),
        tag("p", results.summary),
        unplaced_work(results.register),
        files_not_used("Files not marked", results.problems),
        tag("h2", "What to teach again"),
        tag("p", who if findings else none, class_="quiet"),
        map(_finding, findings),
        bool(marked) and [tag("h2", "Question by question"), _questions(results)],
        tag("h2", "Pupils"),
        _pupils(results),
        class_="page",
    )
    return document(f"Class report. {_title(results)}", page)


def unplaced_work(register: Register) -> Markup:
    """The files whose owner is in doubt, and how to settle it."""
    if not register.unplaced:
        return Markup()
    how = (
        "Each has a row of its own. Say whose it is in the desk, or in placing.toml beside this "
        "page before you run the command again."
    )
    rows = table(("File", "Doubt"), register.unplaced.items(), "wraps")
    return join(tag("h2", "Unplaced work"), tag("p", how, class_="quiet"), rows)


def files_not_used(title: str, problems: Sequence[tuple[str, str]]) -> Markup:
    """Each file with its cause, if there are any."""
    return join(bool(problems) and [tag("h2", title), table(("File", "Cause"), problems, "wraps")])


def _finding(finding: Finding) -> Markup:
    question, who = finding.question, [person.label for person in finding.who]
    example = (tag("p", unbroken(question.prompt)), scene(question, finding.verdict.lit, 0.8))
    answer = quoted(as_on_paper(question, finding.answer), 80)
    words = (
        tag("p", tag("b", f"One pupil answered {answer}. "), unbroken(finding.verdict.feedback)),
        right_answer(question),
        tag("p", tag("b", "Teach again: "), f"{section_of(finding.mistake)}."),
        tag("p", roll(who, MOST_NAMED), class_="quiet"),
    )
    parts = (tag("h3", finding), tag("div", *example), tag("div", *words))
    return tag("section", *parts, class_="mistake")


def _questions(results: Results) -> Markup:
    def row(task: Task, id: str) -> tuple[object, ...]:
        sittings = (each.sittings.get(task) for each in results.on_show)
        took = [each for each in sittings if each and (each.tries or each.python)]
        first = [sitting.point(id, "first") for sitting in took]
        last = [sitting.point(id, "last") for sitting in took]
        about: list[object] = [task.questions[id]]
        if len(results.shown) > 1:
            about.insert(0, tag("div", task.label, class_="quiet"))
        if task.kind == "sheet" and took:
            about.append(tag("div", f"Such as: {took[0].questions[id].prompt}", class_="quiet"))
        at_once = "" if task.kind == "python" else _share(first.count(1), len(took))
        return about, at_once, _share(last.count(1), len(took)), last.count(0), last.count(None)

    headings = ("Question", "Right first time", "Right in the end", "Wrong", "Not answered")
    rows = (row(task, id) for task in results.shown for id in task.questions)
    return table(headings, rows, "shares")


def _pupils(results: Results) -> Markup:
    def row(marked: MarkedWork) -> tuple[object, ...]:
        person, notes = marked.person, marked.person.remarks
        if marked.sittings and len(results.shown) > 1:
            notes[:0] = [f"{task.label}: {score_in_words(marked, task)}." for task in marked.tasks]
        name = tag("bdi", f"{person.name} ({person.id})" if person.id else person.label)
        score = tag("span", score_in_words(marked), class_="nowrap")
        return name, score, marked.right_first_time, [tag("div", note) for note in notes]

    headings = ("Name", score_heading(results.on_show), "Right first time", "Notes")
    no_list = "Give the class list as well, to see whose work is missing."
    return join(
        not results.book.has_list and tag("p", no_list, class_="quiet"),
        table(headings, map(row, results.on_show), "wraps"),
    )
