"""Plan the cells that run by themselves when a notebook is opened, on the site or in JupyterLab."""

import ast
import re
import symtable
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

INTERACTIVE = re.compile(r"\b(ipywidgets|anywidget|widgets|practice|classroom)\b")


@dataclass(frozen=True)
class Plan:
    """What is known of one code cell before it runs."""

    live: bool
    """Whether it may give a widget. On the site, other cells keep their stored outputs."""
    needs: tuple[int, ...]
    """The cells that must have run first, counting code cells from 0."""
    imports: tuple[str, ...]
    """Code for the imports that it relies on, which can be run without the cell that has them.

    It leaves alone a name to which the learner's own code has given another meaning.
    """
    binds: tuple[str, ...]
    """The names that it imports or assigns."""


@dataclass(frozen=True)
class _Names:
    imported: dict[str, str]  # Each name, with a statement that imports it alone.
    assigned: set[str]
    read: set[str]


def plans(sources: Sequence[str]) -> list[Plan]:
    """A plan for each code cell of a notebook.

    Cells that share a variable run in their written order, since any of them may change it.
    """
    cells = [_names(source) for source in sources]
    meanings = Counter(name for name, _ in {pair for c in cells for pair in c.imported.items()})
    # These are the names whose meaning depends on which cells have run.
    variables = {name for cell in cells for name in cell.assigned}
    variables |= {name for name in meanings if meanings[name] > 1}
    groups = _groups([{*cell.imported, *cell.assigned, *cell.read} & variables for cell in cells])
    above: dict[str, str] = {}
    makes_widgets: set[str] = set()
    made = []
    for index, cell in enumerate(cells):
        needs = tuple(before for before in range(index) if groups[before] == groups[index])
        from_above = cell.read - variables - cell.imported.keys()
        imports = tuple(
            code if "*" in name else f"if {name!r} not in globals(): {code}"
            for name, code in above.items()
            if name in from_above or "*" in name
        )
        above |= cell.imported
        makes_widgets |= {name for name, code in cell.imported.items() if INTERACTIVE.search(code)}
        live = any(name in cell.read or "*" in name for name in makes_widgets)
        if live:
            makes_widgets |= cell.assigned
        made.append(Plan(live, needs, imports, tuple(sorted({*cell.imported, *cell.assigned}))))
    return made


def _groups(variables: list[set[str]]) -> list[int]:
    """A number for each cell, the same for any that are joined by a chain of shared variables."""
    groups = list(range(len(variables)))
    for index, mine in enumerate(variables):
        joined = {groups[before] for before in range(index) if mine & variables[before]}
        groups = [index if group in joined else group for group in groups]
    return groups


def _names(source: str) -> _Names:
    """The notebook's own names that a cell imports, assigns and reads."""
    try:
        imported = dict(_imports(ast.parse(source)))
        symbols = list(_global_symbols(symtable.symtable(source, "cell", "exec")))
    except SyntaxError:  # It has IPython's own syntax, so any word may be anything.
        words = set(re.findall(r"\w+", source))
        return _Names(imported={}, assigned=words, read=words)
    assigned = {each.get_name() for each in symbols if each.is_assigned()}
    # An import under `try` or `if` cannot be run alone, so it counts as an assignment.
    assigned |= {each.get_name() for each in symbols if each.is_imported()} - imported.keys()
    return _Names(imported, assigned, {each.get_name() for each in symbols if each.is_referenced()})


def _imports(cell: ast.Module) -> Iterator[tuple[str, str]]:
    for node in cell.body:
        if isinstance(node, ast.Import):
            for each in node.names:
                yield each.asname or each.name.split(".")[0], f"import {ast.unparse(each)}"
        elif isinstance(node, ast.ImportFrom):
            for each in node.names:
                name = f"{node.module}.*" if each.name == "*" else each.asname or each.name
                yield name, f"from {node.module} import {ast.unparse(each)}"


def _global_symbols(table: symtable.SymbolTable) -> Iterator[symtable.Symbol]:
    yield from (symbol for symbol in table.get_symbols() if symbol.is_global())
    for child in table.get_children():
        yield from _global_symbols(child)
