"""What marking writes: a gradebook, a class report, and feedback for each pupil."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from statistics import median

from ..._support.words import abridged, listed, quoted
from ...drawing.markup import Markup, join, tag, unbroken
from .. import names
from ..paper import document, heading, scene, table
from ..sheets.codes import Code
from ..spreadsheet import spreadsheet
from ..watching import Watch, unwatched
from .feedback import as_on_paper, feedback, right_answer, score_in_words, section_of
from .register import Register
from .scores import Finding, Results, Script
from .tasks import Column

_MOST_NAMED = 40


def marked_files(results: Results, watch: Watch = unwatched) -> dict[str, bytes]:
    """The files by name."""
    files = {"gradebook.csv": _gradebook(results), "report.html": _report(results)}
    pages, used, title = [], Counter[str](), _title(results)
    for script in watch([script for script in results.scripts if script.marks], "Writing"):
        pages.append(feedback(script, title))
        stem = names.slug(script.person.label)
        used[stem.casefold()] += 1
        times = used[stem.casefold()]
        again = f"-{times}" if times > 1 else ""
        page = document(f"Feedback for {script.person.label}", pages[-1])
        files[f"feedback/{stem}-feedback{again}.html"] = page
    return files | {"feedback-to-print.html": document("Feedback", pages)}


def _title(results: Results) -> str:
    titles = {task.title for task in results.tasks}
    lessons = {task.lesson for task in results.tasks}
    if len(titles) == 1:
        return titles.pop()
    if lessons and None not in lessons:
        return f"Lessons {listed(sorted(lesson or 0 for lesson in lessons))}"
    return "Domino Lessons"


def _gradebook(results: Results) -> bytes:
    scored = results.tasks if len(results.tasks) > 1 else []
    headings = (
        "Name", "Id", "Status", "Score", "Out of", "Right first time", "Try marked",
        *(column.heading for column in results.columns), "Hints", "Sheet code", "Level", "Notes",
        *(f"{task.name} score" for task in scored),
    )  # fmt: skip

    def row(script: Script) -> tuple[str | int | None, ...]:
        person, games = script.person, script.games
        sheets = _sheets(script)
        hints = sum(mark.tries[-1][0].hints for mark in games.values() if mark.tries)
        return (
            person.name, person.id, script.status, script.score(), script.out_of,
            script.right_first_time, results.counting,
            *map(script.point, results.columns), hints if games else None,
            " ".join(map(str, sheets)), listed(sorted({code.level for code in sheets})),
            " ".join(person.remarks), *map(script.score, scored),
        )  # fmt: skip

    return spreadsheet([headings, *map(row, results.scripts)])


def _sheets(script: Script) -> list[Code]:
    """The codes of the sheets that a pupil did or, if none, of those that they were set."""
    person = script.person
    tasks = [task for task in script.tasks if task.kind == "sheet"]
    done = [work.code for task in tasks if (work := person.hand_ins.get(task)) and work.code]
    return done or (person.codes if tasks else [])


def _share(part: int, whole: int) -> Markup:
    filled = tag("span", style=f"width:{100 * part / max(whole, 1):.0f}%")
    return tag("span", tag("span", filled, class_="share"), f"{part:,}", class_="nowrap")


def _report(results: Results) -> bytes:
    marked = [script for script in results.scripts if script.marks]
    scores = [score for script in marked if (score := script.score()) is not None]
    aside: list[object] = []
    if scores and len({script.out_of for script in marked}) == 1:
        aside = ["Median score", tag("b", f"{median(scores):g} of {marked[0].out_of}")]
    findings = results.findings()
    none = "No wrong answer matched one of the mistakes that the course knows."
    who = "A mistake counts here at any try, even if the pupil then put it right."
    page = tag(
        "div",
        heading(_title(results), "Class report", *aside),
        tag("p", results.summary),
        unplaced_work(results.register),
        tag("h2", "What to teach again"),
        tag("p", who if findings else none, class_="quiet"),
        map(_finding, findings),
        bool(marked) and [tag("h2", "Question by question"), _questions(results)],
        tag("h2", "Pupils"),
        _pupils(results),
        files_not_used("Files not marked", results.problems),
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
        tag("p", abridged(who, _MOST_NAMED), class_="quiet"),
    )
    parts = (tag("h3", finding), tag("div", *example), tag("div", *words))
    return tag("section", *parts, class_="mistake")


def _questions(results: Results) -> Markup:
    def row(column: Column) -> tuple[object, ...]:
        took = [script for script in results.scripts if column in script.marks]
        first = [script.point(column, "first") for script in took]
        last = [script.point(column, "last") for script in took]
        task = column.task
        about: list[object] = [column.title]
        if len(results.tasks) > 1:
            about.insert(0, tag("div", task.label, class_="quiet"))
        if task.kind == "sheet" and took:
            prompt = took[0].games[column].question.prompt
            about.append(tag("div", f"Such as: {prompt}", class_="quiet"))
        at_once = "" if task.kind == "python" else _share(first.count(1), len(took))
        return about, at_once, _share(last.count(1), len(took)), last.count(0), last.count(None)

    headings = ("Question", "Right first time", "Right in the end", "Wrong", "Not answered")
    return table(headings, map(row, results.columns), "shares")


def _pupils(results: Results) -> Markup:
    def row(script: Script) -> tuple[object, ...]:
        person, notes = script.person, script.person.remarks
        if script.marks and len(results.tasks) > 1:
            notes[:0] = [f"{task.label}: {score_in_words(script, task)}." for task in script.tasks]
        name = tag("bdi", f"{person.name} ({person.id})" if person.id else person.label)
        score = tag("span", score_in_words(script), class_="nowrap")
        return name, score, script.right_first_time, [tag("div", note) for note in notes]

    headings = ("Name", f"Score, {results.counting} try", "Right first time", "Notes")
    no_list = "Give the class file as well, to see who has handed in nothing."
    return join(
        not results.register.has_list and tag("p", no_list, class_="quiet"),
        table(headings, map(row, results.scripts), "wraps"),
    )
