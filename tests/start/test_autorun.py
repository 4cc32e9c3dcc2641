"""The one planner of cells that run by themselves."""

import json

from domino_lessons.practice import check
from domino_lessons.start.autorun import plans
from domino_lessons.start.server_extension import course_cells


def test_a_cell_waits_only_for_those_that_it_depends_on():
    cells = [
        "import random\nfrom domino_lessons.practice import (ask,\n check as test)",
        "deal = [1, 2]",
        "def size():\n    return len(deal) + extra",
        "slow = sum(tile for tile in range(10**9))",
        "deal.append(3)",
        "extra = 1",
        "ask('01-a')",
        "test('01-b', size)",
        "[tile for tile in (1, 2)]",
    ]
    made = plans(cells)
    assert [index for index, plan in enumerate(made) if plan.live] == [6, 7]
    assert [plan.needs for plan in made[6:]] == [(), (1, 2, 4, 5), ()]
    for before, after in (({}, check), ({"test": "the learner's"}, "the learner's")):
        exec("\n".join(made[7].imports), before)
        assert (before["test"], "ask" in before) == (after, False)
    assert plans([*cells, "%time slow"])[-1].needs == (3,)


def test_an_import_that_could_mean_two_things_runs_in_its_place():
    cells = ["from a import Deal", "from b import Deal", "try: import c\nexcept: pass", "Deal, c"]
    assert (plans(cells)[3].needs, plans(cells)[3].imports) == ((0, 1, 2), ())
    assert plans(["from ipywidgets import *", "Label()"])[1].imports == (
        "from ipywidgets import *",
    )


def test_jupyterlab_is_told_the_same_plans(tmp_path):
    for folder, sources in (("notebooks", ["a = 1"]), ("exercises", ["import os\nb = 2", "os, b"])):
        cells = [{"cell_type": "code", "id": "x", "source": source} for source in sources]
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "01.ipynb").write_text(json.dumps({"cells": cells}), "utf-8")
    last = course_cells(tmp_path, "notebooks", "exercises")[-1]
    assert (last["needs"], last["imports"]) == ([1], ("if 'os' not in globals(): import os",))
    assert (last["source"], last["place"]) == ("os, b", "exercises/01.ipynb#x")
