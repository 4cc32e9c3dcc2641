"""Write a notebook that has not been run."""

import json
from collections.abc import Iterable
from typing import Literal

Cell = tuple[Literal["markdown", "code"], str]


def notebook_of(cells: Iterable[Cell]) -> bytes:
    not_run: dict[str, object] = {"execution_count": None, "outputs": []}
    notebook = {
        "cells": [
            {"cell_type": kind, "id": f"cell-{number}", "metadata": {}, "source": source}
            | (not_run if kind == "code" else {})
            for number, (kind, source) in enumerate(cells)
        ],
        "metadata": {
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
            "language_info": {"name": "python"},
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, ensure_ascii=False, indent=1).encode(errors="replace")
