"""Everything that goes with a set of sheets: paper, notebooks, codes and the key."""

from collections.abc import Iterator, Sequence
from urllib.parse import urlencode

from ..._support.notebook import notebook_of
from ..._support.words import counted
from ...drawing.markup import Markup, join, table, tag, unbroken
from ...questions.forms import Form
from ...questions.kinds import build
from ...questions.question import Question
from .. import names
from ..book import Book, SetSheet
from ..paper import document, heading, named_pages, right_answers, scene
from ..spreadsheet import spreadsheet
from ..watching import Watch, unwatched
from .own_sheet import as_toml
from .sheet import Copy, Sheet

TEACHER = "teacher-only"
CLASS_FILE = f"{TEACHER}/class.json"
LINK = "link.txt"
_ACROSS = 6
_OWN_ON_A_PAGE = 4
"""The course's sheets each fit a page. So many of a teacher's own questions usually do."""


def files_for(book: Book, entry: SetSheet, watch: Watch = unwatched) -> dict[str, bytes]:
    """The files by name. No answer can be read outside the teacher's folder."""
    sheet, copies = entry.sheet, book.to_print(entry)
    title = sheet.full_title
    pages, keys, answers, files = [], [], [], {}
    packed = sheet.own.pack(test=sheet.test) if sheet.own else ""
    for copy in watch(copies, "Drawing"):
        questions = list(map(build, copy.specs))
        pages.append(_worksheet(title, copy, questions))
        keys.append(_worked_key(copy, questions))
        answers.append([tag("bdi", copy.label), *map(right_answers, questions)])
        files[f"notebooks/{names.slug(copy.name)}-{copy.code}.ipynb"] = _notebook(copy, packed)
    level = ("Level", tag("b", sheet.level))
    key = (
        tag("div", heading(title, "Answers", *level), _tables(sheet.size, answers), class_="page"),
        tag("div", heading(title, "Worked key", *level), keys, class_="page key"),
    )
    if sheet.own:
        files[_pupils_file(sheet)] = sheet.own.for_pupils(test=sheet.test)
        files[f"{TEACHER}/{sheet.name}.toml"] = as_toml(sheet.own.plain)
    if link := class_link(sheet):
        files[LINK] = f"{link}\n".encode()
    holders = {copy.pupil for copy in entry.copies}
    pupils = {key: pupil for key, pupil in book.pupils.items() if key in holders}
    return files | {
        "worksheets.html": document(f"Worksheets. {title}", pages),
        "codes.html": document(f"Sheet codes. {title}", _slips(sheet, copies)),
        "codes.csv": _codes(sheet, copies),
        f"{TEACHER}/key.html": document(f"Key. {title}", *key),
        CLASS_FILE: Book(pupils, [entry]).write(),  # It has no work, and no marks.
    }


def class_link(sheet: Sheet) -> str:
    """The link that opens a teacher's own questions on the site, if the site is known."""
    if not (sheet.own and sheet.site):
        return ""
    return f"{sheet.site}#questions={sheet.own.pack(test=sheet.test)}"


def receipt(book: Book, entry: SetSheet) -> str:
    """What has been made, and how to give it out."""
    sheet, labels = entry.sheet, [copy.label for copy in book.to_print(entry)]
    said = f"{counted(len(labels), 'sheet')} for {sheet}: {names.roll(labels, 40)}."
    if sheet.own:
        link = f"the link in {LINK}, or " if sheet.site else ""
        said += f" To work on screen, pupils need their code and {link}{_pupils_file(sheet)}."
    return f"{said} Keep the folder {TEACHER} to yourself: it has the key and the class file."


def _pupils_file(sheet: Sheet) -> str:
    return f"{sheet.name}-for-pupils.json"


def _codes(sheet: Sheet, copies: Sequence[Copy]) -> bytes:
    rows = [["Name", "Id", "Code"], *([copy.name, copy.id, str(copy.code)] for copy in copies)]
    if sheet.site:
        start = f"{class_link(sheet)}&" if sheet.own else f"{sheet.site}#"
        ends = (urlencode({"code": c.code, "name": c.name}, errors="replace") for c in copies)
        links = ["Link", *(start + end for end in ends)]
        rows = [[*row, link] for row, link in zip(rows, links, strict=True)]
    return spreadsheet(rows)


def _tables(size: int, answers: Sequence[Sequence[Markup]]) -> Iterator[Markup]:
    """Each name with its answers, as many questions at a time as fit across a page."""
    for first in range(1, size + 1, _ACROSS):
        numbers = range(size + 1)[first : first + _ACROSS]
        rows = ([row[0], *row[first : first + _ACROSS]] for row in answers)
        yield table(["Name", *map(str, numbers)], rows, "answers")


def _worksheet(title: str, copy: Copy, questions: Sequence[Question]) -> Markup:
    top = heading(title, copy.label, "Sheet code", tag("b", copy.code))
    parts = []
    for number, question in enumerate(questions, 1):
        prompt = tag("p", unbroken(question.prompt), class_="prompt")
        work = tag("div", scene(question, room=34), _answer_space(question.form), class_="work")
        hints = (tag("p", f"Hint: {hint}", class_="quiet hint") for hint in question.hints[:1])
        asked = tag("div", prompt, work, copy.code.hints and hints)
        parts.append(tag("section", tag("div", number, class_="number"), asked, class_="question"))
    lines = sum(1 + len(each.prompt) // 100 + each.prompt.count("\n") for each in questions)
    if copy.code.lesson is None and max(len(questions), lines / 3) > _OWN_ON_A_PAGE:
        return named_pages(top, parts)
    return tag("article", top, parts, class_="page sheet")


def _answer_space(layout: Form) -> Markup:
    if layout.blanks:
        inside = join(tag("div", label, class_="blank") for label in layout.blanks)
        roomy = len(layout.blanks) > 2
    elif layout.options:
        brief = len(layout.options) > 3 and max(map(len, layout.options)) < 10
        style = "option brief" if brief else "option"
        inside, roomy = join(tag("div", label, class_=style) for label in layout.options), True
    else:
        inside = tag("div", layout.instruction, class_="lines" if layout.listing else None)
        roomy = layout.listing
    return tag("div", inside, class_="reply roomy" if roomy else "reply")


def _worked_key(copy: Copy, questions: Sequence[Question]) -> Markup:
    rows = []
    for number, question in enumerate(questions, 1):
        asked = [tag("div", unbroken(line)) for line in question.picture().text.split("\n")]
        rows.append((number, asked, tag("b", right_answers(question)), unbroken(question.working)))
    top = tag("h2", tag("bdi", copy.label), tag("span", copy.code, class_="nowrap"))
    headings = ("No.", "Question", "Answer", "Working")
    return tag("section", top, table(headings, rows), class_="whole")


def _slips(sheet: Sheet, copies: Sequence[Copy]) -> Markup:
    """A slip is cut out, so each says all that its pupil needs."""
    where: list[object] = ["Open “My sheet” in the course, and type this code."]
    if sheet.site:
        address = Markup(join(sheet.site).replace("/", "/<wbr>"))
        where = ["Type this code at", address]
    if sheet.own:
        link = "link or " if sheet.site else ""
        where.append(f"You also need your teacher's {link}file of questions.")
    title, *how = (tag("div", line, class_="quiet") for line in (sheet.full_title, *where))
    slips = []
    for copy in copies:
        name, code = tag("b", tag("bdi", copy.label)), tag("span", copy.code, class_="code")
        slips.append(tag("div", name, title, code, how))
    top = heading("Sheet codes, to show or to cut out", sheet.full_title)
    link = class_link(sheet) or sheet.site
    way_in = link and tag("p", tag("a", "Open this sheet", href=link), " and type your code.")
    return tag("div", top, way_in, tag("div", slips, class_="slips"), class_="page")


def _notebook(copy: Copy, packed: str) -> bytes:
    # A name or a teacher's title goes only in a Python string, where it is not Markdown or HTML.
    title = "My sheet" if packed else copy.code.title
    questions = f', questions="{packed}"' if packed else ""
    words = (
        f"# {title}\n\nThis is your own sheet. To open it, choose "
        "**Run All Cells** from the **Run** menu. The last step makes a file to hand in."
    )
    source = (
        "from domino_lessons.classroom import my_sheet\n\n"
        f'my_sheet("{copy.code}", name={copy.name!r}{questions})'
    )
    return notebook_of([("markdown", words), ("code", source)])
