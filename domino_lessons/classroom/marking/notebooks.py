"""A notebook that has been handed in. Nothing here runs it."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

from ..._support.syllabus import LESSONS
from ...errors import DominoError
from ...questions.code import EXERCISES
from ..records import part

LONGEST_CODE = 500_000
_DEFINITION = re.compile(r"(?m)^[ \t]*(?:def|class)[ \t]+(\w+)")


@dataclass(frozen=True)
class Notebook:
    """The code in a notebook, and the lessons whose exercises it holds."""

    cells: tuple[str, ...]
    lessons: tuple[int, ...]

    @classmethod
    def read(cls, record: Any, path: str) -> Notebook:
        """The notebook in a parsed file."""
        cells = tuple(
            "".join(map(str, cell["source"]))
            for cell in part(record, "cells", list)
            if isinstance(cell, dict)
            and cell.get("cell_type") == "code"
            and isinstance(cell.get("source"), str | list)
        )
        code = "\n".join(cells)
        if len(code) > LONGEST_CODE:
            raise DominoError(f"It has over {LONGEST_CODE:,} characters of code.")
        defined = set(_DEFINITION.findall(code))
        checked = {int(id[:2]) for id in EXERCISES if id in code}
        by_function = {int(id[:2]) for id, each in EXERCISES.items() if each.name in defined}
        by_file = {each.number for each in LESSONS if each.file.removesuffix(".ipynb") in path}
        lessons = checked or (by_file if defined else None) or by_function
        if "my_sheet(" in code and not lessons:
            raise DominoError(
                "A sheet's answers are not in its notebook. "
                "Ask for the file from “Download my answers”."
            )
        return cls(cells, tuple(sorted(lessons)))

    def mentions(self, name: str) -> bool:
        """Whether a name is anywhere in the code."""
        return any(re.search(rf"\b{re.escape(name)}\b", cell) for cell in self.cells)
