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
import warnings
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import starmap
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

from IPython.core.getipython import get_ipython

from .._support.limits import LONGEST_CODE, is_installed, is_learners
from .._support.words import listed
from ..questions.code.exercise import Exercise

ONLY_SHOWN = {"ask", "hand_in", "tournament", "analysis.tournament", "worked"}
"""A statement that is just a call of one of these shows something, and changes nothing."""
_CANNOT = "This code cannot be kept for handing in"
MOST_DATA = 50_000
"""Bytes, in all the files of data that go with one script."""
_ended_at: dict[tuple[int, str], tuple[int, bool]] = {}
"""For each cell that failed, by number and text: the line, and whether it was interrupted."""
_unrecorded: list[str] = []
"""The cells run by a program such as nbval, which asks IPython to keep no history."""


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
    if shell and (frame := _top_level_frame(stack, shell.user_ns)):
        return _name_in(shell.user_ns, function), [*_cells_run(shell, frame), *_reached(frame)]
    caller = next(filter(is_learners, stack), None)
    if caller and caller.f_globals is main and (frame := _top_level_frame(stack, main)):
        return _name_in(main, function), _reached(frame)
    # A test runner has imported the learner's file.
    module = sys.modules.get(getattr(function, "__module__", None) or "")
    if module and vars(module) is not main and (name := _name_in(vars(module), function)):
        return name, list(_statements(f"from {module.__name__} import {name}"))
    return "", []


def _top_level_frame(stack: Sequence[FrameType], namespace: object) -> FrameType | None:
    """The outermost frame that is running a cell or a file with these names."""
    found = [f for f in stack if f.f_globals is namespace and f.f_code.co_name == "<module>"]
    return found[-1] if found else None


def _name_in(namespace: Mapping[str, Any], function: object) -> str:
    """By choice the name that the function was defined with."""
    own = getattr(function, "__name__", "")
    others = (name for name in namespace if not name.startswith("_"))
    return next((name for name in (own, *others) if namespace.get(name, ...) is function), "")


def _source_of(frame: FrameType) -> str:
    return "".join(linecache.getlines(frame.f_code.co_filename))


def _reached(frame: FrameType) -> list[_Statement]:
    """The statements of a running cell or file, down to the one that is running."""
    return [each for each in _statements(_source_of(frame)) if each.line <= frame.f_lineno]


def _history(shell: Any) -> list[str]:
    recorded: list[str] = shell.user_ns["_ih"]
    return recorded if any(recorded) else ["", *_unrecorded]


def _cells_run(shell: Any, running: FrameType) -> list[_Statement]:
    """The statements of the earlier cells, as plain Python."""
    cells = _history(shell)
    if cells[-1].strip() == _source_of(running).strip():
        cells = cells[:-1]
    ran = []
    for number, cell in enumerate(cells):
        line, interrupted = _ended_at.get((number, cell), (sys.maxsize, False))
        for each in _statements(cell):
            if each.last_line < line:
                ran.append(each)
            elif each.line <= line and not interrupted:  # One that was stopped would hang again.
                ran.append(_allowed_to_fail(each))
    return ran


def _allowed_to_fail(failed: _Statement) -> _Statement:
    """A statement that raised an error, though perhaps only after it had done some good."""
    carry_on = ast.ExceptHandler(ast.Name("Exception"), None, [ast.Pass()])
    return replace(failed, source=ast.unparse(ast.Try([failed.node], [carry_on], [], [])))


def watch_cells() -> None:
    """Have IPython say where each cell fails, since the rest of it has then not run."""
    if shell := get_ipython():
        shell.events.register("post_run_cell", _note_ending)


def _note_ending(result: Any) -> None:
    shell: Any = get_ipython()
    if not result or (not result.info.store_history and any(shell.user_ns["_ih"])):
        return
    if not result.info.store_history:
        _unrecorded.append(shell.transform_cell(result.info.raw_cell))
    cells = _history(shell)
    key, error = (len(cells) - 1, cells[-1]), result.error_in_exec
    _ended_at.pop(key, None)
    for frame, line in traceback.walk_tb(error and error.__traceback__):
        if frame.f_globals is shell.user_ns:
            _ended_at[key] = line, isinstance(error, KeyboardInterrupt | MemoryError)
            break


@lru_cache(maxsize=1000)
def _statements(cell: str) -> tuple[_Statement, ...]:
    """A cell's statements, as far as Python can compile them."""
    found = []
    lines = cell.split("\n")
    try:
        with warnings.catch_warnings(action="ignore"):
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
    except (SyntaxError, ValueError, RecursionError):
        pass
    return tuple(found)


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
    modules = _own_modules(statements, {})
    texts = {_path_of(module): text for module, text in modules.items()}
    everything = [*statements, *(each for text in texts.values() for each in _statements(text))]
    data, outside = _data_files(everything, texts.keys())
    if any(map(_waits_for_typing, everything)):
        outside.add("what was typed for input()")
    files = {path: text.encode() for path, text in texts.items()} | data
    spaced = (f"\n{s.source}\n" if "\n" in s.source else s.source for s in statements)
    script = "\n".join([*starmap(_writes, files.items()), *spaced]).strip()
    script = f"{script}\n\n{ending}".strip()
    if len(script) > LONGEST_CODE:
        too_long = f"the code that has run is too long, at over {LONGEST_CODE:,} characters"
        advice = "Restart the kernel, run only the cells that it needs, and check it again."
        return Kept("", f"{_CANNOT}: {too_long}. {advice}")
    warning = ""
    if get_ipython() and (edited := [m for m, text in modules.items() if _is_edited(m, text)]):
        warning = (
            f"{_path_of(edited[0])} has changed since it was imported, so what would be handed in "
            "is not what was checked. Restart the kernel, and check again."
        )
    elif outside:
        warning = (
            f"Your code uses {listed(sorted(outside))}, which cannot be handed in with it. If your "
            "answer depends on that, write the values in a cell, or in small files beside your "
            "notebook that your code names in full."
        )
    return Kept(script, warning)


def _own_modules(
    statements: Sequence[_Statement], found: dict[ModuleType, str]
) -> dict[ModuleType, str]:
    """The learner's own modules that these statements import, and so on, with their texts."""
    packages = {name.partition(".")[0] for each in statements for name in _imported(each.node)}
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] in packages and module not in found:
            file = getattr(module, "__file__", None) or ""
            if file.endswith(".py") and not is_installed(name, file) and not _is_lecturers(module):
                linecache.checkcache(file)
                found[module] = "".join(linecache.getlines(file))
                _own_modules(_statements(found[module]), found)
    return found


def _path_of(module: ModuleType) -> str:
    ending = "/__init__.py" if hasattr(module, "__path__") else ".py"
    return module.__name__.replace(".", "/") + ending


def _is_lecturers(module: ModuleType) -> bool:
    exercises = (each for each in vars(module).values() if isinstance(each, Exercise))
    return any(each.id == f"{module.__name__}-{each.name}" for each in exercises)


def _is_edited(module: ModuleType, text: str) -> bool:
    """Whether a file's functions are no longer those that were imported from it."""
    functions = filter(inspect.isfunction, vars(module).values())
    running = [each.__code__ for each in functions if each.__globals__ is vars(module)]
    try:
        with warnings.catch_warnings(action="ignore"):
            saved = compile(text, "file", "exec", dont_inherit=True).co_consts
    except SyntaxError:
        return True
    return any(code.co_qualname.isidentifier() and code not in saved for code in running)


def _imported(statement: ast.stmt) -> Iterator[str]:
    for node in ast.walk(statement):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module


def _writes(path: str, content: bytes) -> str:
    """Statements that make a file again."""
    file = f'__import__("pathlib").Path({path!r})'
    folder = f"{file}.parent.mkdir(parents=True, exist_ok=True)\n" if "/" in path else ""
    lines = "".join(f"    {line!r}\n" for line in content.splitlines(keepends=True) or [b""])
    return f"# Your file {path!r}\n{folder}{file}.write_bytes(\n{lines})\n"


def _data_files(ran: Sequence[_Statement], modules: Set[str]) -> tuple[dict[str, bytes], set[str]]:
    """The files that the code names and that can go with it, and the names of those that cannot."""
    values = (n.value for each in ran for n in ast.walk(each.node) if isinstance(n, ast.Constant))
    named = {Path(text) for text in values if isinstance(text, str) and os.path.exists(text)}
    data, outside, room = {}, set(), MOST_DATA
    for path in sorted(named):
        if path.name in ("", "..") or path.as_posix() in modules:
            continue
        is_beside = not path.anchor and ".." not in path.parts and path.is_file()
        if is_beside and os.access(path, os.R_OK) and path.stat().st_size <= room:
            data[path.as_posix()] = path.read_bytes()
            room -= path.stat().st_size
        else:
            outside.add(path.name)
    return data, outside


def _waits_for_typing(statement: _Statement) -> bool:
    calls = (node.func for node in ast.walk(statement.node) if isinstance(node, ast.Call))
    return not _only_defines(statement.node) and "input" in map(ast.unparse, calls)


watch_cells()
