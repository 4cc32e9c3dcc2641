"""The Python that is being checked, as one script that can be saved, read and run again.

The script is all that has run, in order, so it cannot lack a statement that the answer needs. Left
out are only those that show something, and definitions that were replaced before any use. It starts
by writing out the learner's own modules and files of data.
"""

import ast
import inspect
import linecache
import os
import sys
import traceback
from collections.abc import Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any
from warnings import catch_warnings

from IPython.core.getipython import get_ipython

from .._support.limits import LONGEST_CODE, is_installed, is_learners
from .._support.words import listed
from ..questions.code.exercise import Exercise

ONLY_SHOWN = {"ask", "hand_in", "tournament", "analysis.tournament", "worked"}
"""A statement that is just a call of one of these shows something, and changes nothing."""
_CANNOT = "This code cannot be kept for handing in"
MOST_DATA = 50_000
"""Bytes, in all the files of data that go with one script."""


@dataclass(frozen=True)
class Kept:
    """A script, or "" if the code could not be kept, and what the learner must be told."""

    script: str
    warning: str = ""


@dataclass(frozen=True)
class _Statement:
    """One statement at the top level of a cell or a file."""

    source: str
    line: int
    last_line: int
    node: ast.stmt


def checked_code(id: str, function: object) -> Kept:
    """A script that ends by checking the function."""
    name, ran = _name_and_history(function)
    if name:
        return _kept(ran, f'check("{id}", {name})')
    # With no name, as for a lambda, the learner's own call of check says what it is.
    return _kept(ran, ran[-1].source if ran and is_call(ran[-1].node, {"check"}) else "")


def player_code(player: object, called: str) -> Kept:
    """A script that ends by giving the player another name."""
    name, ran = _name_and_history(player)
    if not name and ran:
        keywords = (node for node in ast.walk(ran[-1].node) if isinstance(node, ast.keyword))
        name = next((ast.unparse(each.value) for each in keywords if each.arg == "player"), "")
    if ran and "hand_in(" in ran[-1].source:
        ran = ran[:-1]
    return _kept(ran if name else [], f"{called} = {name}")


def _name_and_history(function: object) -> tuple[str, list[_Statement]]:
    """What the function is called, if anything, and the statements up to the one now running."""
    main, shell = vars(sys.modules["__main__"]), get_ipython()
    stack = [frame for frame, _ in traceback.walk_stack(inspect.currentframe())]
    # Of the frames that run a cell or a file, the outermost is kept for each set of names.
    running = {id(each.f_globals): each for each in stack if each.f_code.co_name == "<module>"}
    if shell and (frame := running.get(id(shell.user_ns))):
        return _name_in(shell.user_ns, function), [*_already_run(shell), *_reached(frame)]
    caller = next(filter(is_learners, stack), None)
    if caller and caller.f_globals is main and (frame := running.get(id(main))):
        return _name_in(main, function), _reached(frame)
    # A test runner has imported the learner's file.
    module = sys.modules.get(getattr(function, "__module__", None) or "")
    if module and vars(module) is not main and (name := _name_in(vars(module), function)):
        return name, list(_statements(f"from {module.__name__} import {name}"))
    return "", []


def _name_in(namespace: Mapping[str, Any], function: object) -> str:
    """By choice the name that the function was defined with."""
    own = getattr(function, "__name__", "")
    others = (name for name in namespace if not name.startswith("_"))
    return next((name for name in (own, *others) if namespace.get(name, ...) is function), "")


def _reached(frame: FrameType) -> list[_Statement]:
    """The statements of a running cell or file, down to the one that is running."""
    source = "".join(linecache.getlines(frame.f_code.co_filename))
    return [each for each in _statements(source) if each.line <= frame.f_lineno]


@cache
def _already_run(shell: Any) -> list[_Statement]:
    """The record of a kernel's earlier cells. It starts as those that ran before any was noted."""
    return [each for cell in shell.user_ns["_ih"][:-1] for each in _statements(cell)]


def watch_cells() -> None:
    """Note each cell as it ends, since only then is it known how much of it has run."""
    if shell := get_ipython():
        shell.events.register("post_run_cell", _note_cell)


def _note_cell(result: Any) -> None:
    shell: Any = get_ipython()
    # A cell with no history is part of another, as in %%capture, unless all are so, as in nbval.
    if not result or (not result.info.store_history and any(shell.user_ns["_ih"])):
        return
    ran, error = _already_run(shell), result.error_in_exec
    places = traceback.walk_tb(error and error.__traceback__)
    failed_at = next((n for frame, n in places if frame.f_globals is shell.user_ns), sys.maxsize)
    would_hang = isinstance(error, KeyboardInterrupt | MemoryError)
    with suppress(SyntaxError):
        for each in _statements(shell.transform_cell(result.info.raw_cell)):
            if each.last_line < failed_at:
                ran.append(each)
            elif each.line <= failed_at and not would_hang:  # It may have done some good first.
                carry_on = ast.ExceptHandler(ast.Name("Exception"), None, [ast.Pass()])
                guarded = ast.Try([each.node], [carry_on], [], [])
                ran.append(replace(each, source=ast.unparse(guarded)))


def _statements(cell: str) -> list[_Statement]:
    """A cell's statements, as far as Python can compile them."""
    found, lines = [], cell.split("\n")
    with suppress(SyntaxError, ValueError, RecursionError), catch_warnings(action="ignore"):
        for node in ast.parse(cell).body:
            flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
            compile(ast.Module([node], []), "cell", "exec", flags, dont_inherit=True)
            first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
            last = node.end_lineno or first
            if hasattr(node, "body"):  # Whole lines, for the decorators and the comments.
                source = "\n".join(lines[first - 1 : last])
            else:
                source = ast.get_source_segment(cell, node) or ""
            found.append(_Statement(source, first, last, node))
    return found


def is_call(node: ast.AST, names: Set[str]) -> bool:
    """Whether a statement only calls one of these, and perhaps shows or asserts what it gives."""
    match node:
        case ast.Expr(inner) | ast.Assert(inner) | ast.Call(ast.Name("display" | "print"), [inner]):
            return is_call(inner, names)
        case ast.Call(ast.Attribute(ast.Call(ast.Name("hand_in")))):
            return "hand_in" in names
    return isinstance(node, ast.Call) and ast.unparse(node.func) in names


def _only_defines(node: ast.stmt) -> bool:
    """Whether a statement defines something without running or looking at anything else."""
    match node:
        case ast.FunctionDef(decorator_list=[], args=inputs, returns=returns):
            first_line = [each for part in (inputs, returns) if part for each in ast.walk(part)]
            return not any(isinstance(each, ast.Name) for each in first_line)
        case ast.ClassDef(decorator_list=[], bases=[], keywords=[], body=body):
            return all(map(_only_defines, body))
        case ast.If(ast.Compare(ast.Constant(), _, [ast.Call(ast.Name("globals"))]), body, []):
            # This is how the site imports what a cell lacks.
            return all(isinstance(each, ast.Import | ast.ImportFrom) for each in body)
        case ast.Import() | ast.ImportFrom() | ast.Expr(ast.Constant()):
            return True
    return False


def _without_the_needless(ran: Sequence[_Statement]) -> list[_Statement]:
    kept: list[_Statement] = []
    defined_next: set[str] = set()
    shown = {*ONLY_SHOWN, "check"} - {getattr(each.node, "name", "") for each in ran}
    for each in reversed(ran):
        if is_call(each.node, shown):
            continue
        name = getattr(each.node, "name", each.source)
        if not _only_defines(each.node):
            defined_next.clear()
        elif name in defined_next:
            continue
        else:
            defined_next.add(name)
        kept.append(each)
    return kept[::-1]


def _kept(ran: Sequence[_Statement], ending: str) -> Kept:
    if not ran:
        return Kept("", f"{_CANNOT}: it was not found in a notebook's cell or in a file.")
    statements = _without_the_needless(ran)
    needs = _Needs(statements)
    spaced = (f"\n{s.source}\n" if "\n" in s.source else s.source for s in statements)
    script = "\n".join([*map(_writes, needs.files, needs.files.values()), *spaced]).strip()
    script = f"{script}\n\n{ending}".strip()
    if len(script) > LONGEST_CODE:
        too_long = f"the code that has run is too long, at over {LONGEST_CODE:,} characters"
        advice = "Restart the kernel, run only the cells that it needs, and check it again."
        return Kept("", f"{_CANNOT}: {too_long}. {advice}")
    return Kept(script, needs.warning())


class _Needs:
    """The learner's own modules that some code imports, and the files that it or they name."""

    def __init__(self, statements: Sequence[_Statement]) -> None:
        self.files: dict[str, bytes] = {}
        self._named: set[Path] = set()
        self._left_behind: set[str] = set()
        self._edited, room = "", MOST_DATA
        self._read(statements)
        for path in sorted(self._named.difference(map(Path, self.files))):
            is_beside = not path.anchor and ".." not in path.parts and path.is_file()
            if is_beside and os.access(path, os.R_OK) and path.stat().st_size <= room:
                self.files[path.as_posix()] = path.read_bytes()
                room -= path.stat().st_size
            elif path.name not in ("", ".."):
                self._left_behind.add(path.name)

    def _read(self, statements: Sequence[_Statement]) -> None:
        for statement in statements:
            for node in ast.walk(statement.node):
                match node:
                    case ast.Import(names):
                        self._add_modules({each.name.partition(".")[0] for each in names})
                    case ast.ImportFrom(str(name), level=0):
                        self._add_modules({name.partition(".")[0]})
                    case ast.Constant(str(text)) if os.path.exists(text):
                        self._named.add(Path(text))
                    case ast.Call(ast.Name("input")) if not _only_defines(statement.node):
                        self._left_behind.add("what was typed for input()")

    def _add_modules(self, packages: Set[str]) -> None:
        for name, module in list(sys.modules.items()):
            if name.partition(".")[0] not in packages or not _is_own(name, module):
                continue
            ending = "/__init__.py" if hasattr(module, "__path__") else ".py"
            if (path := name.replace(".", "/") + ending) not in self.files:
                linecache.checkcache(module.__file__)
                text = "".join(linecache.getlines(str(module.__file__)))
                self.files[path] = text.encode()
                if get_ipython() and _is_edited(module, text):
                    self._edited = path
                self._read(_statements(text))

    def warning(self) -> str:
        if self._edited:
            return (
                f"{self._edited} has changed since it was imported, so what would be handed in "
                "is not what was checked. Restart the kernel, and check again."
            )
        if self._left_behind:
            return (
                f"Your code uses {listed(sorted(self._left_behind))}, which cannot be handed in "
                "with it. If your answer depends on that, write the values in a cell, or in small "
                "files beside your notebook that your code names in full."
            )
        return ""


def _is_own(name: str, module: ModuleType) -> bool:
    """Whether a module is the learner's, and not a library or a lecturer's file of exercises."""
    file = getattr(module, "__file__", None) or ""
    if not file.endswith(".py") or is_installed(name, file):
        return False
    exercises = (each for each in vars(module).values() if isinstance(each, Exercise))
    return all(each.id != f"{name}-{each.name}" for each in exercises)


def _is_edited(module: ModuleType, text: str) -> bool:
    """Whether a file's functions are no longer those that were imported from it."""
    functions = filter(inspect.isfunction, vars(module).values())
    running = [each.__code__ for each in functions if each.__globals__ is vars(module)]
    try:
        with catch_warnings(action="ignore"):
            saved = compile(text, "file", "exec", dont_inherit=True).co_consts
    except SyntaxError:
        return True
    return any(code.co_qualname.isidentifier() and code not in saved for code in running)


def _writes(path: str, content: bytes) -> str:
    """Statements that make a file again."""
    file = f'__import__("pathlib").Path({path!r})'
    folder = f"{file}.parent.mkdir(parents=True, exist_ok=True)\n" if "/" in path else ""
    lines = "".join(f"    {line!r}\n" for line in content.splitlines(keepends=True) or [b""])
    return f"# Your file {path!r}\n{folder}{file}.write_bytes(\n{lines})\n"


watch_cells()
