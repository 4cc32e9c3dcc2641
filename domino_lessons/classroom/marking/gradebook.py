"""The marks as spreadsheets: for the teacher, and for Canvas or Moodle to import."""

from collections import defaultdict
from collections.abc import Sequence

from ..._support.words import listed
from ..book import Pupil
from ..names import roll
from ..roster.reading import MATCHED_BY
from ..spreadsheet import Cell, for_import, spreadsheet, workbook
from .results import MOST_NAMED, Results
from .scores import MarkedWork
from .tasks import Task


def gradebooks(results: Results) -> dict[str, bytes]:
    """The files by name."""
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

    def table(*headings: str) -> list[Sequence[Cell]]:
        return [headings, *(list(map(row.get, headings)) for row in rows)]

    rows = list(map(cells, results.pupils))
    who, total, tries = ("Name", "Id"), ("Score", "Out of"), ("Right first time", "Try marked")
    more = ("Hints", "Sheet code", "Level", "Notes")
    questions = [task.heading(id) for task in tasks for id in task.questions]
    scores = [task.heading("") for task in tasks if len(tasks) > 1]
    everything = table(*who, "Status", *total, *tries, *questions, *more, *scores)
    scores_first = table(*who, *total, *scores, "Status", *tries, *more)
    return {
        "gradebook.csv": spreadsheet(everything),
        "gradebook.xlsx": workbook({"Scores": scores_first, "Questions": table(*who, *questions)}),
        **_uploads(results, "canvas"),
        **_uploads(results, "moodle"),
    }


def left_out_of_uploads(results: Results) -> str:
    """A sentence naming any who have a mark, but whom the class's platform could not match."""
    pupils = results.book.present
    if not any(pupil.platform for pupil in pupils):
        return ""
    known = {*_rows("canvas", pupils), *_rows("moodle", pupils)}
    people = (each.person for each in results.marked)
    who = [person.label for person in people if not person.doubt and person.pupil not in known]
    return f"Not in the file to upload, for want of an id: {roll(who, MOST_NAMED)}." if who else ""


def _rows(platform: str, pupils: Sequence[Pupil]) -> dict[Pupil, dict[str, str]]:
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
    known = _rows(platform, results.book.present)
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
    title = sheet.title if sheet.own else f"Lesson {sheet.lesson} sheet"
    return " - ".join(filter(None, [title, "test" * sheet.test, sheet.seed, sheet.digest[:4]]))
