"""Imports point up the list in docs/contributing.md."""

import ast
from importlib.util import resolve_name
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parent.parent / "domino_lessons"
LAYERS = [
    *("tile", "block", "cribbage", "position", "analysis", "drawing", "questions"),
    *("storage", "sessions", "widgets", "practice", "classroom", "start", "site", "cli"),
]
DRAWS_ITSELF = ("tile", "drawing")


def layers_imported(path):
    package = ".".join(path.relative_to(PACKAGE.parent).parts[:-1])
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level:
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{name.name}".split(".")[1] for name in node.names)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_none_beneath_it(layer):
    paths = [*PACKAGE.glob(f"{layer}.py"), *PACKAGE.glob(f"{layer}/**/*.py")]
    beneath = LAYERS[LAYERS.index(layer) + 1 :]
    assert paths
    assert not [
        (path.name, other)
        for path in paths
        for other in layers_imported(path)
        if other in beneath and (layer, other) != DRAWS_ITSELF
    ]
