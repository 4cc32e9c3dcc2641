"""A notebook that has been handed in. Nothing here runs it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import Any, Self

from ..._support.limits import LONGEST_CODE
from ..._support.records import part
from ..._support.syllabus import LESSONS
from ...errors import DominoError
from ...questions.code import EXERCISES

_DEFINITION = re.compile(r"(?m)^[ \t]*(?:def|class)[ \t]+(\w+)")


@dataclass(frozen=True)
class Notebook:
    """The code in a notebook, and the lessons whose exercises it holds."""

    cells: tuple[str, ...]
    lessons: tuple[int, ...] = ()
    files: tuple[tuple[str, str], ...] = ()
    """The path and the text of each file beside it that it imports or names."""

    @classmethod
    def read(cls, record: Any, path: str) -> Self:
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
        files = part(record, "files beside", dict, {})
        beside = tuple((name, part(files, name, str)) for name in files)
        return cls(cells, tuple(sorted(lessons)), beside)

    def record(self) -> dict[str, Any]:
        """What `read` makes this notebook from, given the same path."""
        cells = [{"cell_type": "code", "source": cell} for cell in self.cells]
        return {"cells": cells, "files beside": dict(self.files)}

    def with_files(self, beside: Mapping[str, str]) -> Self:
        """With those that it uses of the files in its folder, and those that they use."""
        used: dict[str, str] = {}
        reading = ["\n".join(self.cells)]
        while reading:
            code = reading.pop()
            for path in beside.keys() - used.keys():
                if _uses(code, PurePosixPath(path)):
                    used[path] = beside[path]
                    reading += [beside[path]] if path.endswith(".py") else []
        return replace(self, files=tuple(sorted(used.items())))

    def mentions(self, name: str) -> bool:
        return any(re.search(rf"\b{re.escape(name)}\b", cell) for cell in self.cells)


def _uses(code: str, path: PurePosixPath) -> bool:
    module = re.escape(path.parts[0].removesuffix(".py"))
    imports = path.suffix == ".py" and re.search(rf"\b(from|import|run)\b.*\b{module}\b", code)
    return bool(imports) or path.name in code
