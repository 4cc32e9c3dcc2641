"""The model answers in the notebooks, and other answers tried in their place."""

import itertools
import json
import linecache
import tomllib
from functools import cache
from pathlib import Path
from textwrap import indent

import numpy

from domino_lessons.questions.code import EXERCISES
from domino_lessons.questions.code.trial import trial

HERE = Path(__file__).parent
VARIANTS = tomllib.loads((HERE / "python_exercises.toml").read_text(encoding="utf-8"))
NUMBERS = itertools.count()


@cache
def cells(folder, lesson):
    """The source of each Python exercise in a lesson's notebook, in order, by id."""
    (path,) = (HERE.parent / folder).glob(f"{lesson}_*.ipynb")
    return {
        id: "".join(cell["source"])
        for cell in json.loads(path.read_bytes())["cells"]
        if folder == "exercises" or "answer" in cell["metadata"].get("tags", ())
        for id in EXERCISES
        if f'check("{id}"' in "".join(cell["source"])
    }


@cache
def given(lesson):
    """The functions that a lesson's exercises hand to the learner."""
    (path,) = (HERE.parent / "solutions").glob(f"{lesson}_*.ipynb")
    found = json.loads(path.read_bytes())["cells"]
    shown = ("".join(c["source"]) for c in found if "show-code" in c["metadata"].get("tags", ()))
    return [source for source in shown if "def " in source]


def model(id):
    return cells("solutions", id[:2])[id]


def defined(id, source):
    """Run a cell as a notebook would, after the lesson's earlier model answers."""
    namespace = {"__name__": "notebook", "numpy": numpy, "check": lambda id, code: None}
    earlier = itertools.takewhile(lambda other: other != id, cells("solutions", id[:2]))
    for cell in (*given(id[:2]), *map(model, earlier), source):
        name = f"cell-{next(NUMBERS)}"
        linecache.cache[name] = (len(cell), None, cell.splitlines(True), name)
        exec(compile(cell, name, "exec"), namespace)
    return namespace[EXERCISES[id].name]


def tried(id, source):
    return trial(EXERCISES[id], defined(id, source))


def with_body(id, body):
    name, inputs = EXERCISES[id].name, ", ".join(EXERCISES[id].inputs)
    return tried(id, f"def {name}({inputs}):\n{indent(body, '    ')}\n")
