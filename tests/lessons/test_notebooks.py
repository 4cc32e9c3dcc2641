"""The stored notebooks. nbval runs them; these tests check what it does not."""

import ast
import doctest
import json
import re
import runpy
from pathlib import Path
from urllib.parse import unquote

import nbformat
import pytest

from domino_lessons._support.syllabus import CHAPTERS, FINALS, FOLDERS, LESSONS, PARTS
from domino_lessons.questions.catalogue import entries
from domino_lessons.questions.mistakes import MISTAKES

ROOT = Path(__file__).parents[2]
TOOL = runpy.run_path(str(ROOT / "tools" / "notebooks.py"))
NOTEBOOKS = [path for folder in FOLDERS for path in sorted((ROOT / folder).glob("*.ipynb"))]
PAGES = [*NOTEBOOKS, ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
IN_PYTHON = (13, 14, 15, 16, 20)
PROJECT = LESSONS[20]
FOLD = re.compile(r"<details><summary>[^<]+</summary>\n\n.+?\n\n</details>", flags=re.S)
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)


def name(path):
    return path.relative_to(ROOT).as_posix()


def read(path):
    return nbformat.from_dict(nbformat.v4.to_notebook(json.loads(path.read_bytes())))


def sources(path, kind):
    return [cell.source for cell in read(path).cells if cell.cell_type == kind]


def prose(path):
    if path.suffix == ".ipynb":
        return "\n".join(sources(path, "markdown"))
    return re.sub(r"```.*?```", "", path.read_text("utf-8"), flags=re.S)


def headings(path):
    return re.findall(r"^#+ (.*)$", prose(path), flags=re.M)


def ids(path, function):
    return re.findall(rf'\b{function}\(\s*"([^"]+)"', "\n".join(sources(path, "code")))


@pytest.mark.parametrize("path", NOTEBOOKS, ids=name)
def test_outputs_are_stored_and_widget_state_is_not(path):
    notebook, raw = read(path), path.read_text("utf-8")
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for cell in code:
        assert cell.outputs or not isinstance(ast.parse(cell.source).body[-1], ast.Expr)
        assert "error" not in [output.output_type for output in cell.outputs]
    assert "widgets" not in notebook.metadata
    assert "widget-view" not in raw
    assert notebook.metadata.language_info.name == "python"


@each_lesson
def test_an_explorer_is_one_stored_picture_with_its_code_folded_in_a_game_lesson(lesson):
    for cell in read(ROOT / "notebooks" / lesson.file).cells:
        if cell.cell_type == "code" and "@interact" in cell.source:
            shown = lesson.number in IN_PYTHON
            assert set(cell.metadata.tags) == {"explorer", *["show-code"] * shown}
            assert ("jupyter" in cell.metadata) != shown
            assert [output.data["text/html"][:4] for output in cell.outputs] == ["<img"]


@each_lesson
def test_exercises_are_up_to_date(lesson):
    made = TOOL["exercises_from"](read(ROOT / "solutions" / lesson.file))
    stored = read(ROOT / "exercises" / lesson.file)
    assert [cell.source for cell in stored.cells] == [cell.source for cell in made.cells], (
        f"run: python tools/notebooks.py solutions/{lesson.file}"
    )


@each_lesson
def test_exercises_show_no_answer(lesson):
    path = ROOT / "exercises" / lesson.file
    assert not re.search(r'worked\(|Answer: |"solution"', path.read_text("utf-8"))
    for cell in read(path).cells:
        if cell.cell_type == "code" and re.search(r"\b(ask|check)\(", cell.source):
            assert not re.search(r"Right\.|Expected:", cell.outputs[0].data["text/plain"])


def test_no_stored_picture_says_that_nothing_has_been_attempted():
    assert [name(path) for path in NOTEBOOKS if "Not attempted" in path.read_text("utf-8")] == []


@each_lesson
def test_each_model_answer_is_stored_as_right(lesson):
    cells = read(ROOT / "solutions" / lesson.file).cells
    checks = [cell for cell in cells if "answer" in cell.metadata.get("tags", ())]
    assert checks and all("Right. " in cell.outputs[0].data["text/plain"] for cell in checks)


@each_lesson
def test_every_question_is_asked_once_and_worked_once(lesson):
    mine = [each for each in entries().values() if each.lesson == lesson]
    part = {p: sorted(e.id for e in mine if e.part == p) for p in ("lesson", "game", "python")}
    taught, exercises, solutions = (ROOT / folder / lesson.file for folder in FOLDERS)
    assert sorted(ids(taught, "ask")) == part["lesson"]
    assert sorted(ids(exercises, "ask")) == part["game"]
    assert sorted(ids(taught, "check") + ids(exercises, "check")) == part["python"]
    assert sorted(ids(solutions, "check")) == part["python"]
    assert sorted(ids(solutions, "worked")) == sorted(part["lesson"] + part["game"])
    assert [each.title for each in mine if headings(solutions).count(each.title) != 1] == []
    assert len(part["python"]) >= 2
    assert lesson == PROJECT or (part["lesson"] and len(part["game"]) >= 5)


def test_the_projects_steps_are_its_solutions_left_blank():
    def steps(folder, *tags):
        cells = read(ROOT / folder / PROJECT.file).cells
        return [cell.source for cell in cells if {*tags} <= {*cell.metadata.get("tags", ())}]

    models = steps("solutions", "answer", "solution")
    assert len(models) == 5
    assert steps("notebooks", "answer") == list(map(TOOL["blanked"], models))


def test_the_parts_hold_every_lesson_once_and_the_numbers_go_up():
    assert [lesson for part in PARTS for lesson in part.lessons] == list(LESSONS)
    assert [lesson.number for lesson in LESSONS] == list(range(len(LESSONS)))


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda chapter: chapter.file)
def test_the_next_links_go_through_the_course_in_order(chapter):
    following = [each.file for each in CHAPTERS[CHAPTERS.index(chapter) + 1 :][:1]]
    for folder in ["notebooks"] if chapter in FINALS else FOLDERS:
        text = prose(ROOT / folder / chapter.file)
        links = re.findall(r"\*\*Next:\*\* \[.*?\]\((.*?)\)", text)
        assert [Path(link).name for link in links] == following


@each_lesson
def test_a_lesson_ends_with_links_to_its_exercises_and_its_solutions(lesson):
    last = sources(ROOT / "notebooks" / lesson.file, "markdown")[-1]
    assert f"](../exercises/{lesson.file})" in last
    assert f"](../solutions/{lesson.file})" in last


def minutes_needed(path):
    """An estimate from a lesson's length. No reader has been timed."""
    words = len(re.sub(r"\]\(.*?\)", "", prose(path)).split())
    minutes = words / 130
    for cell in read(path).cells:
        tags = cell.metadata.get("tags", ())
        if cell.cell_type != "code" or "setup" in tags:
            continue
        for pattern, each in (
            (r"\bask\(", 1.5),
            (r"\b(EnglishTable|CribbageTable)\(", 4),
            (r"\bcheck\(", 8),
            (r"@interact|\b(Stepper|GameTree|CountingBoard|StudyBoard)\(", 2),
        ):
            minutes += each * len(re.findall(pattern, cell.source))
        if "show-code" in tags and "explorer" not in tags:
            minutes += len(re.findall(r"\S.*", cell.source)) / 8
    return minutes


@each_lesson
def test_a_lesson_opens_with_a_time_that_fits_its_length(lesson):
    path = ROOT / "notebooks" / lesson.file
    needed = minutes_needed(path)
    stated = re.findall(r"about (\d+) minutes", sources(path, "markdown")[0])
    assert len(stated) == 1 and abs(int(stated[0]) - needed) <= 5, f"It needs {needed:.0f}."


def unanswered(cells):
    """The questions in prose or in a widget's task that no fold follows within their section."""
    text = "\n".join(
        cell.source
        if cell.cell_type == "markdown"
        else "\n".join(re.findall(r'task="(.*)"', cell.source))
        for cell in cells
    )
    found = []
    for section in re.split(r"^#+ .*", text, flags=re.M):
        after_last_fold = FOLD.split(section)[-1]
        unquoted = re.sub(r'\[.*?\]\(.*?\)|".*?"|“.*?”|`.*?`', "", after_last_fold)
        found += [each.strip() for each in re.findall(r"[^.?\n]*\?", unquoted)]
    return found


def test_a_question_with_no_fold_in_its_section_is_found():
    fold = "<details><summary>Open</summary>\n\nIs it two?\n\n</details>"
    texts = ("## Why?\n\nHow many?", fold, "Well. And then?", "## Next", fold)
    cells = [nbformat.v4.new_markdown_cell(text) for text in texts]
    cells.append(nbformat.v4.new_code_cell('EnglishTable(task="Play. Who wins?")'))
    assert unanswered(cells) == ["And then?", "Who wins?"]


@each_lesson
def test_every_question_in_a_lesson_is_answered_under_a_fold(lesson):
    assert unanswered(read(ROOT / "notebooks" / lesson.file).cells) == []


def test_no_two_lessons_share_a_tables_saved_game():
    unsaved = {"task", "guide", "coach", "goal", "self_count"}  # These are no part of its name.
    tables = [
        {
            ast.unparse(part)
            for part in (call.func, *call.args, *call.keywords)
            if getattr(part, "arg", None) not in unsaved
        }
        for lesson in LESSONS
        for source in sources(ROOT / "notebooks" / lesson.file, "code")
        for call in ast.walk(ast.parse(source))
        if getattr(getattr(call, "func", None), "id", "") in ("EnglishTable", "CribbageTable")
    ]
    assert len(tables) > 10
    assert [table for table in tables if tables.count(table) > 1] == []


def test_each_mistake_names_a_section_to_reteach():
    for mistake in MISTAKES.values():
        assert mistake.section in headings(ROOT / "notebooks" / LESSONS[mistake.lesson].file)


@pytest.mark.parametrize("path", PAGES, ids=name)
def test_links_lead_somewhere(path):
    broken = []
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(path)):
        file, _, anchor = unquote(link).partition("#")
        target = path.parent / file if file else path
        if not target.exists():
            broken.append(link)
        elif anchor and target.suffix != ".html":
            found = [heading.replace(" ", "-") for heading in headings(target)]
            if target.suffix == ".md":  # GitHub's form; Jupyter keeps a heading as it is
                found += [re.sub(r"[^\w-]", "", each).lower() for each in found]
            broken += [link] * (anchor not in found)
    assert broken == []


@pytest.mark.parametrize("page", ["package.md", "study.md", "../README.md"])
def test_the_manuals_examples_give_what_they_say(page):
    text = (ROOT / "docs" / page).read_text("utf-8").replace("```", "")
    example = doctest.DocTestParser().get_doctest(text, {}, page, None, 0)
    result = doctest.DocTestRunner().run(example)
    assert result.attempted and not result.failed
