"""Which cells are the course's own, and so may run by themselves when a notebook is opened."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TypedDict

from ..questions.code.excerpt import Statement, excerpt, statements


class Cell(TypedDict):
    """One of the course's code cells, as the JupyterLab extension is told of it."""

    source: str
    after: list[int]
    """The cells that must have run first, by their places in the same list."""
    imports: list[str]
    """The imports that it relies on. These can be run even if the cell that has them is edited."""


def course_cells(source: Path, *folders: str) -> list[Cell]:
    """Every code cell of the notebooks in these folders of the course."""
    cells: list[Cell] = []
    for folder in folders:
        for path in sorted((source / folder).glob("*.ipynb")):
            history: list[Statement] = []
            places: dict[Statement, int] = {}
            for code in _code(path):
                needed = excerpt(history, ", ".join(_names_from_above(code)))
                after = sorted({places[each] for each in needed if not each.is_import})
                imports = [each.source for each in needed if each.is_import]
                history += statements(code)
                places |= dict.fromkeys(statements(code), len(cells))
                cells.append(Cell(source=code, after=after, imports=imports))
    return cells


def _code(path: Path) -> list[str]:
    cells = json.loads(path.read_bytes())["cells"]
    return ["".join(cell["source"]).strip() for cell in cells if cell["cell_type"] == "code"]


def _names_from_above(code: str) -> Iterator[str]:
    bound: set[str] = set()
    for each in statements(code):
        yield from (each.reads | each.reads_later) - bound
        bound |= each.binds
