"""What marking writes: a class report, feedback for each pupil, and the marks as spreadsheets."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import median

from ..._support.words import abridged, listed, quoted
from ...drawing.markup import Markup, join, table, tag, unbroken
from ...questions.mistakes import MISTAKES
from ...questions.question import Question, Verdict
from .. import names
from ..book import Pupil
from ..paper import document, heading, lesson_name, named_pages, scene
from ..roster.reading import MATCHED_BY
from ..spreadsheet import Cell, for_import, spreadsheet, workbook
from ..watching import Watch, unwatched
from .placing import Register
from .results import MOST_NAMED, Finding, MarkedWork, Results, Sitting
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
    firsts = (results.first_sittings[task.subject] for task in results.shown)
    titles = [t.label if t.lesson is None else lesson_name(t.lesson) for t in firsts]
    title = abridged(list(dict.fromkeys(titles)), 2) or "Domino Lessons"
    files = _gradebooks(results) | {"report.html": _report(results, title)}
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


def _gradebooks(results: Results) -> dict[str, bytes]:
    tasks = results.tasks
    counting = listed(sorted(set(map(results.set_work.counting, tasks)))) or "last"
    codes = defaultdict(list)
    for entry in (entry for entry in results.book.sheets if not entry.withdrawn):
        for copy in entry.copies:
            codes[copy.pupil].append(copy.code)

    def cells(marked: MarkedWork) -> dict[str, Cell]:
        pupil, sittings = marked.person.pupil, marked.sittings.values()
        sheets = [each.code for each in sittings if each.code] or codes[pupil.key]
        hints = sum(tried[-1][0].hints for s in sittings for tried in s.tries.values() if tried)
        return {
            "Name": pupil.name,
            "Id": pupil.id,
            "Status": marked.status,
            "Score": marked.score,
            "Out of": marked.out_of,
            "Right first time": (first_time := marked.right_first_time),
            "Try marked": counting,
            "Hints": None if first_time is None else hints,
            "Sheet code": " ".join(map(str, sheets)),
            "Level": listed(sorted({code.level for code in sheets})),
            "Notes": " ".join(marked.person.remarks),
        } | {name: each.mark(id) for each in sittings for name, id in each.task.columns.items()}

    def columns(*headings: str) -> list[Sequence[Cell]]:
        return [headings, *(list(map(row.get, headings)) for row in rows)]

    rows = list(map(cells, results.pupils))
    who, total, tries = ("Name", "Id"), ("Score", "Out of"), ("Right first time", "Try marked")
    more = ("Hints", "Sheet code", "Level", "Notes")
    questions = [task.heading(id) for task in tasks for id in task.questions]
    scores = [task.heading("") for task in tasks if len(tasks) > 1]
    everything = columns(*who, "Status", *total, *tries, *questions, *more, *scores)
    scores_first = columns(*who, *total, *scores, "Status", *tries, *more)
    worksheets = {"Scores": scores_first, "Questions": columns(*who, *questions)}
    return {
        "gradebook.csv": spreadsheet(everything),
        "gradebook.xlsx": workbook(worksheets),
        **_uploads(results, "canvas"),
        **_uploads(results, "moodle"),
    }


def left_out_of_uploads(results: Results) -> str:
    """A sentence naming any who have a mark, but whom the class's platform could not match."""
    pupils = results.book.present
    if not any(pupil.platform for pupil in pupils):
        return ""
    known = {*_known_to("canvas", pupils), *_known_to("moodle", pupils)}
    people = (each.person for each in results.marked)
    who = [person.label for person in people if not person.doubt and person.pupil not in known]
    left_out = names.roll(who, MOST_NAMED)
    return left_out and f"Not in the file to upload, for want of an id: {left_out}."


def _known_to(platform: str, pupils: Sequence[Pupil]) -> dict[Pupil, dict[str, str]]:
    """The cells by which a platform knows each of its pupils, under the same headings for all."""
    theirs, known = [pupil for pupil in pupils if pupil.platform == platform], MATCHED_BY[platform]
    if platform == "canvas":  # It reads these columns by position, and only two are optional.
        used = {heading for pupil in theirs for heading in pupil.cells}
        headings = [each for each in known if each in used or not each.startswith("SIS")]
    else:  # It matches by one column, and a pupil without it would stop the whole import.
        headings = [max(known, key=lambda each: sum(bool(p.cells.get(each)) for p in theirs))]
        theirs = [pupil for pupil in theirs if pupil.cells.get(headings[0])]
    return {pupil: {each: pupil.cells.get(each, "") for each in headings} for pupil in theirs}


def _uploads(results: Results, platform: str) -> dict[str, bytes]:
    """An empty cell would wipe a mark. So tasks share a file only if the same pupils have marks."""
    known = _known_to(platform, results.book.present)
    marks: dict[str, dict[Pupil, float]] = defaultdict(dict)
    for marked in (each for each in results.marked if each.person.pupil in known):
        for sitting in marked.best:
            if sitting.score is not None:
                marks[sitting.task.subject][marked.person.pupil] = sitting.score
    groups = defaultdict(list)
    for subject, scores in marks.items():
        groups[tuple(scores)].append(results.first_sittings[subject])
    files = {}
    for number, (pupils, tasks) in enumerate(groups.items(), 1):
        headings = list(known[pupils[0]])
        rows: list[Sequence[Cell]] = [[*headings, *map(_platform_heading, tasks)]]
        if platform == "canvas":
            blanks = [""] * (len(headings) - 1)
            rows.append(["Points Possible", *blanks, *(len(task.questions) for task in tasks)])
        for pupil in pupils:
            rows.append([*known[pupil].values(), *(marks[t.subject][pupil] for t in tasks)])
        again = f"-{number}" if number > 1 else ""
        files[f"upload-to-{platform}{again}.csv"] = for_import(rows)
    return files


def _platform_heading(task: Task) -> str:
    """No other work has it, even in another book. Two of a teacher's sheets may have one title."""
    if not (sheet := task.sheet):
        return task.label
    parts = sheet.label, "test" * sheet.test, sheet.seed, sheet.digest[:4]
    return " - ".join(filter(None, parts))
