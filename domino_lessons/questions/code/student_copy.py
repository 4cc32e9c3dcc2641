"""What students get of a lecturer's exercises: a module and a notebook, with no secret in them.

Both are written afresh from the wording, the hints and the public cases. The only code that is
copied from the lecturer's file is an exercise's `same`, with its imports and constants.
"""

import ast
import re
import tempfile
import textwrap
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ..._support.notebook import Cell, notebook_of
from ..._support.words import quoted
from ...errors import DominoError
from .comparing import conformed, nearly_equal, without_numpy
from .exercise import Exercise
from .explaining import written
from .own import STUDENTS_COPY, OwnExercises, exercises_in, run_as_module

_IMPORTS = {
    "Counter": "collections",
    "OrderedDict": "collections",
    "deque": "collections",
    "Decimal": "decimal",
    "Fraction": "fractions",
    "Tile": "domino_lessons",
    "tiles": "domino_lessons",
    "array": "numpy",
    "exercise": "domino_lessons.practice",
}
_WRITE_THEMSELVES = {*_IMPORTS, "Tiles", "NoneType", "bool", "int", "str", "bytes", "range"}


def student_files(own: OwnExercises) -> dict[str, bytes]:
    module = STUDENTS_COPY + _module(own).encode()
    with tempfile.TemporaryDirectory() as elsewhere:
        try:
            copy = run_as_module(Path(elsewhere, own.path.name).resolve(), module)
            for id, each in exercises_in(copy).items():
                both = zip(each.public(), own.exercises[id].examples, strict=True)
                for (_, result), (_, models) in both:
                    if not each.same(conformed(models, result), result):
                        raise DominoError(f"It would refuse {written(models)} from {each.name}.")
        except Exception as error:
            raise DominoError(f"The students' copy would not work by itself. {error}") from None
    return {own.path.name: module, f"{own.module}.ipynb": _notebook(own)}


def _module(own: OwnExercises) -> str:
    parts = []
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
            *needed, same = _comparison(own, each)
            arguments.append(f"same={same}")
            parts += needed
        listed = textwrap.indent("".join(f"{argument},\n" for argument in arguments), "    ")
        parts.append(f"@exercise(\n{listed})\n{_stub(each)}")
    body = "\n\n\n".join(dict.fromkeys(parts))
    used = [name for name in _IMPORTS if re.search(rf"\b{name}\(", body)]
    imports = "".join(f"from {_IMPORTS[name]} import {name}\n" for name in used)
    return f"\n\n{imports}\n\n{body}\n"


def _stub(each: Exercise) -> str:
    wording = each.wording.replace("\\", "\\\\").replace('"""', '\\"\\"\\"')
    if "\n" in wording or wording.endswith('"'):
        wording += "\n"
    body = f'"""{wording}"""\n...' if wording else "..."
    return f"def {each.name}({', '.join(each.inputs)}):\n{textwrap.indent(body, '    ')}"


def _column(each: Exercise, values: Iterable[Any]) -> str:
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


def _comparison(own: OwnExercises, each: Exercise) -> list[str]:
    """The statements that an exercise's `same` needs, and then the `same` as it is written."""
    statements = ast.parse(own.source).body
    written_as = [
        keyword.value
        for node in statements
        if isinstance(node, ast.FunctionDef) and node.name == each.name
        for decorator in node.decorator_list
        for keyword in getattr(decorator, "keywords", ())
        if keyword.arg == "same"
    ]
    if not written_as:
        raise DominoError(f"Write same=... in the @exercise above {each.name}, to be copied.")
    same = ast.unparse(written_as[-1])
    definition = [node for node in statements if getattr(node, "name", "") == same]
    used = _free(definition[-1]) - {same} if definition else _free(written_as[-1])
    needed = [node for node in statements if used & _harmless(node, own)]
    if others := (used & own.names.keys()).difference(*(_harmless(node, own) for node in needed)):
        raise DominoError(
            f"Students are given the same= of {each.name}, but it uses {quoted(min(others))}, "
            "which may be a secret. Write it as one function that uses only imports and constants."
        )
    return [*map(ast.unparse, needed + definition), same]


def _harmless(node: ast.stmt, own: OwnExercises) -> set[str]:
    """The names that a statement imports, or gives to one number or string."""
    match node:
        case ast.Import(names=names) | ast.ImportFrom(names=names):
            return {each.asname or each.name.partition(".")[0] for each in names}
        case ast.Assign([ast.Name(name)], ast.Constant(value)) if own.names.get(name) == value:
            return {name}
    return set()


def _free(node: ast.AST) -> set[str]:
    """The names that a piece of code takes from outside itself."""
    names = [each for each in ast.walk(node) if isinstance(each, ast.Name)]
    inputs = {each.arg for each in ast.walk(node) if isinstance(each, ast.arg)}
    return {n.id for n in names} - inputs - {n.id for n in names if isinstance(n.ctx, ast.Store)}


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
