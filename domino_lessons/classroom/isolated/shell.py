"""Run a notebook from the top with IPython, going on past any statement that fails."""

from __future__ import annotations

import ast
import os
import re
import sys
import tempfile
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from types import CodeType
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from ...practice.checked_code import ONLY_SHOWN
from .child import Steps, Stopped


@dataclass(frozen=True)
class Failure:
    """A cell in which something went wrong."""

    cell: str
    error: BaseException

    def __str__(self) -> str:
        error = self.error
        if isinstance(error, Stopped):
            return f"Your code {error}."
        if isinstance(error, SyntaxError):
            line = (error.text or "").strip()[:100]
            where = f", at “{line}”" if line else ""
            return f"Python cannot read your cell: {error.msg}{where}."
        return f"Your cell stopped with {type(error).__name__}: {str(error)[:200].rstrip('.')}."


@dataclass
class _WithoutCalls(ast.NodeTransformer):
    """Leaves out each statement that is just a call of one of these functions."""

    names: set[str]

    def visit_Expr(self, node: ast.Expr) -> ast.stmt:
        if isinstance(node.value, ast.Call) and ast.unparse(node.value.func) in self.names:
            return ast.copy_location(ast.Pass(), node)
        return node


class Shell(InteractiveShell):
    """One notebook's kernel. Each statement is a step."""

    steps: Steps
    failures: list[Failure]
    too_early: list[Callable[[], object]]
    """What failed for want of a name. A later cell may define it, so each is tried again."""

    @classmethod
    def fresh(cls, steps: Steps) -> Shell:
        """A kernel with nothing in it. What earlier ones defined goes on working."""
        cls.clear_instance()
        config = Config(HistoryManager=Config(enabled=False))
        shell = cls.instance(config=config)
        shell.steps, shell.failures, shell.too_early = steps, [], []
        return shell

    def run_from_top(self, cells: Sequence[str]) -> None:
        """Run every cell, and then whatever came before something that it needed."""
        self._statements = count()
        redefined = re.findall(r"\bdef\s+(\w+)", "\n".join(cells))
        self.ast_transformers = [_WithoutCalls(ONLY_SHOWN.difference(redefined))]
        self.user_ns["__file__"] = os.path.abspath("answers.py")  # A script may look for it.
        for number, self._cell in enumerate(cells):
            try:
                with self.steps.doing(f"cell {number}"):
                    ran = self.run_cell(self._cell, silent=True)  # type: ignore[no-untyped-call]
                error = ran.error_before_exec
            except Stopped as stop:
                error = stop
            if error:
                self.failures.append(Failure(self._cell, error))
        while self.too_early:
            waiting, self.too_early = self.too_early, []
            for again in waiting:
                again()
            if len(self.too_early) >= len(waiting):
                break

    @property
    def missing(self) -> list[str]:
        """The packages that the notebook asked for in vain."""
        found = (missing_package(failure.error) for failure in self.failures)
        return sorted(set(filter(None, found)))

    def failure_in(self, pattern: str) -> Failure | None:
        """The first failure in a cell that has this pattern in it."""
        return next((each for each in self.failures if re.search(pattern, each.cell)), None)

    async def run_code(
        self, code_obj: CodeType, result: Any = None, *, async_: bool = False
    ) -> bool:
        """IPython calls this for each statement, and stops the cell if it is told True."""
        name = str(next(self._statements))
        if not async_:
            self._execute(code_obj, name, self._cell)
            return False
        try:
            with self.steps.doing(name):
                await eval(code_obj, self.user_global_ns, self.user_ns)
        except BaseException as error:
            self.failures.append(Failure(self._cell, error))
        return False

    def _execute(self, code: CodeType, name: str, cell: str) -> None:
        # The last statement may have written a module, too lately for Python to notice.
        sys.path_importer_cache.pop(os.getcwd(), None)
        try:
            with self.steps.doing(name):
                exec(code, self.user_global_ns, self.user_ns)
        except BaseException as error:
            # Without its traceback, the error keeps no runaway list alive.
            self.failures.append(Failure(cell, error.with_traceback(None)))
            if isinstance(error, NameError):
                self.too_early.append(lambda: self._execute(code, name, cell))

    def system(self, command: str) -> None:
        """Leave out `!command` and `%pip`, which would change the teacher's computer."""

    def getoutput(self, command: str, *args: Any, **options: Any) -> list[str]:  # type: ignore[override]
        """Leave out `lines = !command` too."""
        return []


def folder_with(files: Iterable[tuple[str, str]]) -> Path:
    """A new folder inside the process's own, with these texts at these paths."""
    folder = Path(tempfile.mkdtemp(dir=os.getcwd())).resolve()
    for name, text in files:
        path = (folder / name).resolve()
        if path.is_relative_to(folder):
            with suppress(OSError):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text, encoding="utf-8", errors="replace", newline="")
    return folder


def missing_package(error: BaseException | None) -> str:
    """The package that this error says is not installed, if it says so."""
    if isinstance(error, ModuleNotFoundError) and error.name and "." not in error.name:
        return error.name
    return ""
