"""Which of a page's cells must run, and which others each one needs to have run first.

A page runs only the cells that give a widget, nearest the screen first. A picture or a figure that
is stored already is not worked out again, unless one of those cells depends on it.
"""

import re
import symtable
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

INTERACTIVE = re.compile(r"\b(ipywidgets|anywidget|widgets|practice|classroom)\b")
IMPORT = re.compile(r"^ *(?:from +([\w.]+) +)?import +(\([^)]*\)|.*)", re.MULTILINE)


@dataclass(frozen=True)
class Plan:
    """What the page knows of one code cell. `needs` counts code cells from 0."""

    live: bool
    needs: tuple[int, ...]
    binds: tuple[str, ...]


@dataclass(frozen=True)
class _Names:
    imported: set[str]
    assigned: set[str]
    read: set[str]


def plans(sources: Sequence[str]) -> list[Plan]:
    """A plan for each code cell of a page.

    Cells that share a variable run in their written order, since any of them may change it.
    """
    cells = [_names(source) for source in sources]
    variables = {name for cell in cells for name in cell.assigned}
    groups = _groups([(cell.imported | cell.assigned | cell.read) & variables for cell in cells])
    makes_widgets = {name for source in sources for name in _interactive_imports(source)}
    made: list[Plan] = []
    for index, cell in enumerate(cells):
        direct = {before for before in range(index) if groups[before] == groups[index]}
        for name in cell.read - cell.imported:
            importers = [i for i in range(index) if {name, "*"} & cells[i].imported]
            direct.update(importers[:1])
        needs = direct.union(*(made[before].needs for before in direct))
        live = bool(cell.read & makes_widgets) or "*" in makes_widgets
        if live:
            makes_widgets |= cell.assigned
        made.append(Plan(live, tuple(sorted(needs)), tuple(sorted(cell.imported | cell.assigned))))
    return made


def _groups(variables: list[set[str]]) -> list[int]:
    """A number for each cell, the same for any that are joined by a chain of shared variables."""
    groups = list(range(len(variables)))
    for index, mine in enumerate(variables):
        joined = {groups[before] for before in range(index) if mine & variables[before]}
        groups = [index if group in joined else group for group in groups]
    return groups


def _names(source: str) -> _Names:
    """The page's own names that a cell imports, assigns and reads."""
    try:
        table = symtable.symtable(source, "cell", "exec")
    except SyntaxError:  # It has IPython's own syntax, so any word may be anything.
        words = set(re.findall(r"\w+", source))
        return _Names(imported=set(), assigned=words, read=words)
    symbols = list(_global_symbols(table))
    star = {"*"} if any(names.strip() == "*" for _, names in IMPORT.findall(source)) else set()
    return _Names(
        imported={each.get_name() for each in symbols if each.is_imported()} | star,
        assigned={each.get_name() for each in symbols if each.is_assigned()},
        read={each.get_name() for each in symbols if each.is_referenced()},
    )


def _global_symbols(table: symtable.SymbolTable) -> Iterator[symtable.Symbol]:
    yield from (symbol for symbol in table.get_symbols() if symbol.is_global())
    for child in table.get_children():
        yield from _global_symbols(child)


def _interactive_imports(source: str) -> Iterator[str]:
    for module, names in IMPORT.findall(source):
        for name in names.strip("()").split(","):
            if INTERACTIVE.search(f"{module} {name}"):
                yield name.split(" as ")[-1].strip().split(".")[0]
