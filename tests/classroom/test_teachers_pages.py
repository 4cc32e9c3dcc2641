"""The pages for teachers give the limits, topics and options that the code has."""

import re
from pathlib import Path

import pytest

from domino_lessons.analysis.contest import MOST_PLAYERS
from domino_lessons.classroom import book, names
from domino_lessons.classroom.league import SPARE_SECONDS
from domino_lessons.classroom.marking import collecting
from domino_lessons.classroom.pupil.handin import MOST_TRIES
from domino_lessons.classroom.roster import table
from domino_lessons.classroom.sheets.sheet import MOST_QUESTIONS_IN_ALL
from domino_lessons.cli import main
from domino_lessons.questions import own
from domino_lessons.questions.topics import TOPICS
from domino_lessons.widgets.board import LARGEST_UPLOAD

DOCS = Path(__file__).parents[2] / "docs"
MB, GB = 10**6, 10**9
LIMITS = {
    "teaching": [
        table.LIMIT,
        f"{names.MOST_PUPILS:,} pupils",
        f"{own.MOST_QUESTIONS} questions",
        f"{MOST_QUESTIONS_IN_ALL:,} questions",
    ],
    "marking": [
        f"| A class book | {book.LARGEST // MB} MB",
        f"| One file | {collecting.LARGEST_FILE // MB} MB",
        f"{collecting.LARGEST_BATCH // GB} GB or {collecting.MOST_FILES:,} files",
        f"{LARGEST_UPLOAD // MB} MB at a time",
        f"The first {MOST_TRIES // 2} and the last {MOST_TRIES // 2}",
    ],
    "authors": [f"{own.LARGEST_FILE:,} bytes"],
    "tournament": [f"{MOST_PLAYERS} pupils", f"{SPARE_SECONDS} seconds to spare"],
}


def page(name):
    return " ".join((DOCS / f"{name}.md").read_text("utf-8").split())


@pytest.mark.parametrize("name", LIMITS)
def test_the_limits(name):
    assert [limit for limit in LIMITS[name] if limit not in page(name)] == []


def test_the_topics():
    section = page("authors").partition("| Lesson | Topics |")[2].partition("##")[0]
    listed = re.findall(r"`(\w+)`", section)
    assert sorted(listed) == sorted(TOPICS)


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("sheets", "teaching"),
        ("mark", "marking"),
        ("book", "marking"),
        ("tournament", "tournament"),
    ],
)
def test_every_option_is_on_its_page(command, name, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    usage = capsys.readouterr().out.split("\n\n")[0]
    options = set(re.findall(r"--[a-z-]+", usage))
    assert options
    on_class_lists = page("teaching").partition("## The class list")[2].partition(" ## ")[0]
    assert {each for each in options if each not in page(name) + on_class_lists} <= {"--no-hints"}
