"""What students get of a lecturer's exercises: a module and a notebook, with no secret in them.

Both are written afresh from the wording, the hints and the public cases. The only code that is
copied from the lecturer's file is an exercise's `same`, with what that uses.
"""

import ast
import re
import tempfile
import textwrap
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from ..._support.notebook import Cell, notebook_of
from ..._support.words import quoted
from ...errors import DominoError
from .comparing import conformed, nearly_equal, without_numpy
from .explaining import written
from .own import OwnExercise, OwnExercises, exercises_in, run_as_module

ABOUT = '"""The checks for some exercises. Keep this file beside their notebook, unchanged."""'
_IMPORTS = {
    "Counter": "collections",
    "OrderedDict": "collections",
    "deque": "collections",
    "Decimal": "decimal",
    "Fraction": "fractions",
    "Tile": "domino_lessons",
    "tiles": "domino_lessons",
}
_WRITE_THEMSELVES = {*_IMPORTS, "Tiles", "NoneType", "bool", "int", "str", "bytes", "range"}


def student_files(own: OwnExercises) -> dict[str, bytes]:
    """The module and the notebook, by name."""
    module = _module(own).encode()
    with tempfile.TemporaryDirectory() as elsewhere:
        try:
            copy = run_as_module(Path(elsewhere, own.path.name).resolve(), module)
            for id, each in exercises_in(copy).items():
                _compare(each, own.exercises[id])
        except Exception as error:
            raise DominoError(f"The students' copy would not work by itself. {error}") from None
    return {own.path.name: module, f"{own.module}.ipynb": _notebook(own)}


def _compare(given: OwnExercise, original: OwnExercise) -> None:
    for (_, result), (_, models) in zip(given.public, original.examples, strict=True):
        if not given.same(conformed(models, result), result):
            raise DominoError(f"It would refuse the result {written(models)} of {given.name}.")


def _module(own: OwnExercises) -> str:
    needed: dict[int, str] = {}
    definitions = []
    for each in own.exercises.values():
        if each.id != f"{own.module}-{each.name}":
            raise DominoError(f"{each.name} comes from another file. Assign that file itself.")
        cases = [case[0] if len(case) == 1 else case for case, _ in each.examples]
        arguments = [
            f"title={each.title!r}",
            f"hints={each.hints!r}",
            f"cases={_column(each, cases)}",
            f"results={_column(each, (result for _, result in each.examples))}",
        ]
        if each.same is not nearly_equal:
            same, statements = _comparison(own, each)
            arguments.append(f"same={same}")
            needed |= statements
        listed = textwrap.indent("".join(f"{argument},\n" for argument in arguments), "    ")
        definitions.append(f"@exercise(\n{listed})\n{_stub(each)}")
    body = "\n\n\n".join([*(needed[line] for line in sorted(needed)), *definitions])
    imports = [
        f"from {module} import {name}\n"
        for name, module in (
            _IMPORTS | {"array": "numpy", "exercise": "domino_lessons.practice"}
        ).items()
        if re.search(rf"\b{name}\(", body)
    ]
    return f"{ABOUT}\n\n{''.join(imports)}\n\n{body}\n"


def _stub(each: OwnExercise) -> str:
    wording = each.wording.replace("\\", "\\\\").replace('"""', '\\"\\"\\"')
    if "\n" in wording or wording.endswith('"'):
        wording += "\n"
    body = f'"""{wording}"""\n...' if wording else "..."
    return f"def {each.signature}:\n{textwrap.indent(body, '    ')}"


def _column(each: OwnExercise, values: Iterable[Any]) -> str:
    try:
        return "[\n" + "".join(f"    {_as_python(value)},\n" for value in values) + "]"
    except TypeError as error:
        raise DominoError(
            f"A public case or result of {each.name} holds {error}, which cannot be written into "
            "the students' copy. Use numbers, strings, tiles and collections of them."
        ) from None


def _as_python(value: Any) -> str:
    """An expression that gives this value again."""
    kind = type(value).__name__
    if kind == "ndarray":
        return f"array({_as_python(value.tolist())}, dtype={str(value.dtype)!r})"
    value = without_numpy(value)
    if type(value).__name__ in _WRITE_THEMSELVES:
        return repr(value)
    match value:
        case float() | complex():
            finite = "n" not in repr(value)
            return repr(value) if finite else f"{type(value).__name__}('{value}')"
        case dict():
            pairs = (f"{_as_python(key)}: {_as_python(item)}" for key, item in value.items())
            return f"{{{', '.join(pairs)}}}"
        case list():
            return f"[{', '.join(map(_as_python, value))}]"
        case tuple() if kind == "tuple":
            return f"({', '.join(map(_as_python, value))}{',' if len(value) == 1 else ''})"
        case set() | frozenset():
            return f"{kind}([{', '.join(sorted(map(_as_python, value)))}])"
    raise TypeError(f"a {kind}")


def _comparison(own: OwnExercises, each: OwnExercise) -> tuple[str, dict[int, str]]:
    """The `same` of an exercise as it is written, and the statements that it needs, by line."""
    tree = ast.parse(own.source)
    arguments = {
        (node.name, keyword.arg): keyword.value
        for node in tree.body
        if isinstance(node, ast.FunctionDef)
        for decorator in node.decorator_list
        for keyword in getattr(decorator, "keywords", ())
    }
    if (same := arguments.get((each.name, "same"))) is None:
        raise DominoError(f"Write same=... in the @exercise above {each.name}, to be copied.")
    exercises = {other.name for other in own.exercises.values()}
    statements = [node for node in tree.body if getattr(node, "name", "") not in exercises]
    needed = _needed(statements, [same])
    private = [value for (_, name), value in arguments.items() if name == "private"]
    secret = {
        name for node in _needed(statements, private) if _is_data(node) for name in _bound(node)
    }
    used = {name for node in (same, *needed) for name in _free(node)}
    if shared := sorted(used & (exercises | secret)):
        raise DominoError(
            f"Students are given the same= of {each.name}, but it uses {quoted(shared[0])}, which "
            "is a model or goes into the private cases. Write it without that."
        )
    return ast.unparse(same), {node.lineno: ast.unparse(node) for node in needed}


def _needed(statements: list[ast.stmt], roots: Iterable[ast.AST]) -> list[ast.stmt]:
    """The statements that define the names in some expressions, and so on."""
    found: list[ast.stmt] = []
    waiting = list(roots)
    while waiting:
        names = _free(waiting.pop())
        more = [node for node in statements if names & _bound(node) and node not in found]
        found += more
        waiting += more
    return found


def _is_data(node: ast.stmt) -> bool:
    return not isinstance(node, ast.Import | ast.ImportFrom)


def _bound(node: ast.stmt) -> set[str]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    if isinstance(node, ast.Import | ast.ImportFrom):
        return {each.asname or each.name.partition(".")[0] for each in node.names}
    return set(_names(node, ast.Store))


def _free(node: ast.AST) -> set[str]:
    """The names that a piece of code takes from outside itself."""
    inputs = {each.arg for each in ast.walk(node) if isinstance(each, ast.arg)}
    return set(_names(node, ast.Load)) - inputs - set(_names(node, ast.Store))


def _names(node: ast.AST, use: type[ast.expr_context]) -> Iterator[str]:
    return (n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, use))


def _notebook(own: OwnExercises) -> bytes:
    module = own.module
    cells: list[Cell] = [
        (
            "markdown",
            f"# {module}\n\nKeep `{module}.py` beside this notebook. Run the first cell. Then "
            "replace the three dots in each function, and run its cell to check it.",
        ),
        (
            "code",
            f"import {module}\nfrom domino_lessons.classroom import hand_in\n"
            "from domino_lessons.practice import check",
        ),
    ]
    for each in own.exercises.values():
        case, result = each.examples[len(each.examples) // 2]
        about = f"`{each.name}({', '.join(map(written, case))})` should be `{written(result)}`."
        if each.private:
            about += " The marking tries further cases, which the check here does not."
        cells += [
            ("markdown", f"## {each.title}\n\n{about}"),
            ("code", f"{_stub(each)}\n\n\ncheck({module}.{each.name}, {each.name})"),
        ]
    cells += [
        ("markdown", "## Handing in\n\nHand in this notebook, or the file from the cell below."),
        ("code", f"hand_in(exercises={module})"),
    ]
    return notebook_of(cells)
