"""Run a notebook from the top with IPython, going on past any statement that fails."""

import ast
import os
import re
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path
from types import CodeType
from typing import Any, Self

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from ...practice.checked_code import ONLY_SHOWN, is_call
from .processes import Steps, Stopped


@dataclass
class _WithoutCalls(ast.NodeTransformer):
    """Leaves out each statement that is just a call of one of these functions."""

    names: set[str]

    def visit_Expr(self, node: ast.Expr) -> ast.stmt:
        return ast.copy_location(ast.Pass(), node) if is_call(node, self.names) else node


class Shell(InteractiveShell):
    """One notebook's kernel. Each statement is a step."""

    steps: Steps
    missing: set[str]
    """The packages that the notebook asked for in vain."""
    lacks_a_file = False
    _failures: list[tuple[str, BaseException]]
    _too_early: list[Callable[[], object]]

    @classmethod
    def fresh(cls, steps: Steps) -> Self:
        """A kernel with nothing in it. What earlier ones defined goes on working."""
        cls.clear_instance()
        shell = cls.instance(config=Config(HistoryManager=Config(enabled=False)))
        shell.steps, shell.missing, shell._failures, shell._too_early = steps, set(), [], []
        return shell

    def run_from_top(self, cells: Sequence[str]) -> None:
        """Run every cell, and then whatever came before something that it needed."""
        self._statements = count()
        redefined = re.findall(r"\bdef\s+(\w+)", "\n".join(cells))
        self.ast_transformers = [_WithoutCalls(ONLY_SHOWN.difference(redefined))]
        self.user_ns["__file__"] = os.path.abspath("answers.py")  # A script may look for it.
        for number, self._cell in enumerate(cells):
            with self._noting_failure(self._cell), self.steps.doing(f"cell {number}"):
                self.run_cell(self._cell, silent=True).raise_error()  # type: ignore[no-untyped-call]
        while self._too_early:
            waiting, self._too_early = self._too_early, []
            for again in waiting:
                again()
            if len(self._too_early) >= len(waiting):
                break

    def note(self, error: BaseException | None, again: Callable[[], object] | None) -> None:
        """Remember what is missing. A later cell may define a missing name, so try `again`."""
        self.lacks_a_file |= isinstance(error, FileNotFoundError)
        if isinstance(error, ModuleNotFoundError) and error.name and "." not in error.name:
            self.missing.add(error.name)
        if isinstance(error, NameError) and again:
            self._too_early.append(again)

    def failure_in(self, pattern: str) -> BaseException | None:
        return next((error for cell, error in self._failures if re.search(pattern, cell)), None)

    async def run_code(self, code: CodeType, result: Any = None, *, async_: bool = False) -> bool:
        """IPython calls this for each statement, and stops the cell if it is told True."""
        name = str(next(self._statements))
        if async_:
            with self._noting_failure(self._cell), self.steps.doing(name):
                await eval(code, self.user_global_ns, self.user_ns)
        else:
            self._execute(code, name, self._cell)
        return False

    def _execute(self, code: CodeType, name: str, cell: str) -> None:
        # The last statement may have written a module, too lately for Python to notice.
        sys.path_importer_cache.pop(os.getcwd(), None)
        again = partial(self._execute, code, name, cell)
        with self._noting_failure(cell, again), self.steps.doing(name):
            exec(code, self.user_global_ns, self.user_ns)

    @contextmanager
    def _noting_failure(self, cell: str, again: Callable[[], None] | None = None) -> Iterator[None]:
        try:
            yield
        except BaseException as error:
            # Without its traceback, the error keeps no runaway list alive.
            self._failures.append((cell, error.with_traceback(None)))
            self.note(error, again)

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


def why_it_failed(error: BaseException) -> str:
    if isinstance(error, Stopped):
        return f"Your code {error}."
    if isinstance(error, SyntaxError):
        line = (error.text or "").strip()[:100]
        return f"Python cannot read your cell: {error.msg}{f', at “{line}”' if line else ''}."
    return f"Your cell stopped with {type(error).__name__}: {str(error)[:200].rstrip('.')}."
