"""The marks as spreadsheets: for the teacher, and for Canvas or Moodle to import."""

from collections import defaultdict
from collections.abc import Sequence

from ..._support.words import listed
from ..book import Pupil
from ..names import roll
from ..spreadsheet import Cell, for_import, spreadsheet, workbook
from .results import MOST_NAMED, Results
from .scores import MarkedWork

_CANVAS = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")
_MOODLE = ("ID number", "Email address", "Username")


def gradebooks(results: Results) -> dict[str, bytes]:
    """The files by name."""
    tasks = results.tasks
    totals = ["Name", "Id", "Status", "Score", "Out of"]
    tries = ["Right first time", "Try marked"]
    questions = [task.heading(question) for task in tasks for question in task.questions]
    on_show = [task.heading(question) for task in results.shown for question in task.questions]
    more = ["Hints", "Sheet code", "Level", "Notes"]
    scores = [task.heading("") for task in tasks if len(tasks) > 1]
    codes = defaultdict(list)
    for entry in (entry for entry in results.book.sheets if not entry.withdrawn):
        for copy in entry.copies:
            codes[copy.pupil].append(copy.code)
    counting = listed(sorted({results.set_work.counting(task) for task in tasks})) or "last"

    def cells(marked: MarkedWork) -> dict[str, Cell]:
        person, sittings = marked.person, marked.sittings.values()
        sheets = [each.code for each in sittings if each.code] or codes[person.pupil.key]
        hints = sum(tried[-1][0].hints for s in sittings for tried in s.tries.values() if tried)
        first_time = marked.right_first_time
        found: dict[str, Cell] = {
            "Name": person.name,
            "Id": person.id,
            "Status": marked.status,
            "Score": marked.score,
            "Out of": marked.out_of,
            "Right first time": first_time,
            "Try marked": counting,
            "Hints": None if first_time is None else hints,
            "Sheet code": " ".join(map(str, sheets)),
            "Level": listed(sorted({code.level for code in sheets})),
            "Notes": " ".join(person.remarks),
        }
        for task, sitting in marked.sittings.items():
            found |= {task.heading(each): sitting.point(each) for each in task.questions}
            found[task.heading("")] = sitting.score
        return found

    rows = list(map(cells, results.pupils))

    def table(headings: Sequence[str]) -> list[Sequence[Cell]]:
        return [headings, *([row.get(heading) for heading in headings] for row in rows)]

    worksheets = {
        "Scores": table(["Name", "Id", "Score", "Out of", *scores, "Status", *tries, *more]),
        "Questions": table(["Name", "Id", *on_show]),
    }
    return {
        "gradebook.csv": spreadsheet(table(totals + tries + questions + more + scores)),
        "gradebook.xlsx": workbook(worksheets),
        **_uploads(results, "canvas"),
        **_uploads(results, "moodle"),
    }


def left_out_of_uploads(results: Results) -> str:
    """A sentence naming any who have a mark, but whom the class's platform could not match."""
    pupils = results.book.present
    if not any(pupil.platform for pupil in pupils):
        return ""
    known = {*_rows("canvas", pupils), *_rows("moodle", pupils)}
    marked = (each.person for each in results.on_show if each.sittings)
    who = [person.label for person in marked if not person.doubt and person.pupil not in known]
    return f"Not in the file to upload, for want of an id: {roll(who, MOST_NAMED)}." if who else ""


def _rows(platform: str, pupils: Sequence[Pupil]) -> dict[Pupil, dict[str, str]]:
    """The cells by which a platform knows each of its pupils, under the same headings for all."""
    theirs = [pupil for pupil in pupils if pupil.platform == platform]
    if platform == "canvas":  # It reads these columns by position, and only two are optional.
        used = {heading for pupil in theirs for heading in pupil.cells}
        headings = [each for each in _CANVAS if each in used or not each.startswith("SIS")]
    else:  # It matches by one column, and a pupil without it would stop the whole import.
        headings = [max(_MOODLE, key=lambda each: sum(bool(p.cells.get(each)) for p in theirs))]
        theirs = [pupil for pupil in theirs if pupil.cells.get(headings[0])]
    return {pupil: {each: pupil.cells.get(each, "") for each in headings} for pupil in theirs}


def _uploads(results: Results, platform: str) -> dict[str, bytes]:
    """An empty cell would wipe a mark. So tasks share a file only if the same pupils have marks."""
    known = _rows(platform, results.book.present)
    marks: dict[str, dict[Pupil, float]] = defaultdict(dict)
    for marked in results.on_show:
        for sitting in marked.best:
            if marked.person.pupil in known and sitting.score is not None:
                marks[sitting.task.subject][marked.person.pupil] = sitting.score
    first_sittings = {task.subject: task for task in reversed(results.shown)}
    groups = defaultdict(list)
    for subject, scores in marks.items():
        groups[tuple(scores)].append(first_sittings[subject])
    files = {}
    for number, (pupils, tasks) in enumerate(groups.items(), 1):
        headings = list(known[pupils[0]])
        rows: list[Sequence[Cell]] = [[*headings, *(task.on_platform for task in tasks)]]
        if platform == "canvas":
            blanks = [""] * (len(headings) - 1)
            rows.append(["Points Possible", *blanks, *(len(task.questions) for task in tasks)])
        for pupil in pupils:
            rows.append([*known[pupil].values(), *(marks[t.subject][pupil] for t in tasks)])
        again = f"-{number}" if number > 1 else ""
        files[f"upload-to-{platform}{again}.csv"] = for_import(rows)
    return files
