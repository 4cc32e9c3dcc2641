"""Every example on the page for authors runs as it is printed."""

import doctest
import inspect
import re
from pathlib import Path

from classroom_samples import run, write

from domino_lessons.classroom.sheets.own_sheet import OwnSheet
from domino_lessons.questions.kinds import KINDS, build
from domino_lessons.questions.own import parse

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "authors.md").read_text("utf-8")


def examples(language):
    """The page's code blocks in one language, in order."""
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def test_the_file_of_questions():
    found = OwnSheet(parse(examples("toml")[0].encode()))
    fives, own, crib, double = (build(each.spec("Ann Sample")) for each in found.questions)
    assert (fives.answer, crib.answer, double.answer) == ("22", "The dealer", "1/4")
    assert own.prompt.startswith("No pencils for this one. With the starter")
    assert double.check("25%").right


def test_the_python_gives_what_it_says():
    example = doctest.DocTestParser().get_doctest("\n".join(examples("pycon")), {}, "", None, 0)
    result = doctest.DocTestRunner().run(example)
    assert result.attempted and not result.failed


def test_the_sheet(tmp_path, monkeypatch):
    files = {"week3.toml": examples("toml")[0].encode(), "class.txt": b"Ann Sample\nBob Example"}
    monkeypatch.chdir(write(tmp_path, files))
    (command,) = examples("sh")
    run(*command.split()[1:])
    assert Path("week-3/worksheets.html").read_text("utf-8").count("Who scores the crib?") == 2
    assert Path("week-3/link.txt").read_text("utf-8").startswith("https://example.org/dominoes/")


def test_the_table_has_every_kind_with_its_keys():
    for name, kind in KINDS.items():
        keys = [
            f"`{key.name}`" if key.default is key.empty else f"(`{key.name}`)"
            for key in inspect.signature(kind).parameters.values()
        ]
        assert f"| `{name}` | {', '.join(keys)} |" in PAGE
