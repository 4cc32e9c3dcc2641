"""The Python lessons invite the reader to change a cell. These tests make such changes."""

import json
import re
from pathlib import Path

import pytest

from domino_lessons._support.syllabus import LESSONS
from domino_lessons.analysis import players, tournament

pytestmark = pytest.mark.slow

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
A, B = "a = ((6, 4), (4, 4), (2, 0))", "b = ((5, 4), (4, 3), (2, 1))"
TEST_14, TEST_15, TEST_16 = "endings = Counter(", "shows agree", "The open values agree"


class Reader:
    """Someone with a lesson open. A cell is named by some text that is only in it."""

    def __init__(self, number):
        cells = json.loads((NOTEBOOKS / LESSONS[number].file).read_bytes())["cells"]
        self.cells = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
        self.names = {}

    def place(self, text):
        (found,) = [place for place, source in enumerate(self.cells) if text in source]
        return found

    def change(self, old, new):
        place = self.place(old)
        self.cells[place] = self.cells[place].replace(old, new)
        return place

    def run(self, text):
        exec(self.cells[self.place(text)], self.names)

    def run_all(self):
        for source in self.cells:
            exec(source, self.names)
        return self

    def change_and_run(self, old, new):
        exec(self.cells[self.change(old, new)], self.names)


@pytest.mark.parametrize(
    ("number", "test", "right", "wrong"),
    [
        (14, TEST_14, "        return pips(a) + pips(b)", "        return pips(b)  # mine"),
        (14, TEST_14, "return sorted(fitting) or", "return sorted(fitting)[:1] or"),
        (14, TEST_14, "return not a or not b or legal", "return not a or legal"),
        (14, TEST_14, "return ((far, near), *line)", "return ((near, far), *line)"),
        (15, TEST_15, "if len(run) == longest]", "if len(run) <= longest]"),
        (15, TEST_15, "if sum(totals(group)) == 15]", "if sum(totals(group)) == 14]"),
        (16, TEST_16, "theirs:\n        return 0", "theirs:\n        return 1"),
        (16, TEST_16, "return mine + theirs if", "return theirs if"),
        (16, TEST_16, "table[b] = min(", "table[b] = max("),
    ],
)
def test_a_broken_rule_fails_with_both_answers_and_passes_once_mended(number, test, right, wrong):
    reader = Reader(number).run_all()
    reader.change_and_run(right, wrong)
    with pytest.raises(AssertionError) as failure:
        reader.run(test)
    said = re.fullmatch(r".*\d.* we say (.+), and the package says (.+?)\.?", str(failure.value))
    assert said and said[1] != said[2]
    reader.change_and_run(wrong, right)
    reader.run(test)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (B, "b = ((5, 4), (4, 3), (6, 1))"),
        (B, "b = ((1, 6), (3, 4))"),
        (A, "a = ((6, 4), (3, 3), (2, 0))"),
        (A, "a = ((0, 2), (4, 6), (1, 1), (5, 5))"),
        (A, "a = ((0, 0),)"),
    ],
)
def test_the_solver_takes_other_hands(old, new):
    reader = Reader(16).run_all()
    reader.change_and_run(old, new)
    reader.run(TEST_16)
    names = reader.run_all().names
    assert max(names["against_b"].values()) == names["minimax"](names["small"])


def test_mending_the_runs_where_they_stand_leaves_no_counterexample(capsys):
    reader = Reader(15)
    reader.change("list(combinations(TILES, 5))", "list(combinations(TILES, 5))[:2000]")
    reader.change(
        "    return [group for group in groups(five) if is_run(group)]",
        "    found = [group for group in groups(five) if is_run(group)]\n"
        "    return [run for run in found if len(run) == max(map(len, found))]",
    )
    reader.change(
        "five = ((1, 1), (3, 1), (3, 2), (4, 2)", "five = ((0, 0), (6, 6), (1, 0), (4, 4)"
    )
    reader.run_all()
    assert "There is no counterexample." in capsys.readouterr().out


def test_a_finished_deal_is_drawn_with_nobody_to_play():
    names = Reader(14).run_all().names
    assert "turn" not in names["picture"](names["ending"]).text
    deals = {seed: names["new_deal"](seed) for seed in range(1, 21)}
    lines = {seed: names["play"](deal, max) for seed, deal in deals.items()}
    assert max(map(len, lines.values())) <= 20
    endings = {seed: names["replay"](deals[seed], lines[seed]) for seed in deals}
    level = {seed: end[0] for seed, end in endings.items() if names["score"](end) == 0}
    assert list(level) == [2, 12]
    assert list(map(names["pips"], level[2])) == [14, 14] and level[12] == ((), ((0, 0),))


def test_a_bonus_for_doubles_does_what_the_fold_says():
    reader = Reader(13)
    reader.change_and_run("3 * len(next_moves)", "3 * len(next_moves) + 6 * move.tile.is_double")
    pair = [reader.names["my_player"], players.heaviest_first]
    first, fresh, longer = (
        tournament(pair, deals=deals, seed=seed, progress=False).matches[0]
        for deals, seed in ((400, 0), (400, 1), (1600, 1))
    )
    assert [round(each.mean, 2) for each in (first, fresh, longer)] == [1.57, 0.66, 0.52]
    assert first.low > 0 > fresh.low and 0 < longer.low < 0.1
