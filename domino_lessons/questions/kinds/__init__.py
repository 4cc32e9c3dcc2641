"""The kinds of question. Each public function of these modules is one, from keys to a Question.

A kind's name and arguments are stored in question banks and class files, so they stay.
"""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from ..._support.words import listed, quoted
from ...block import Line
from ...errors import DominoError
from ...tile import Tile, Tiles, tiles
from ..keys import BadKey, Words, check_known, read_key, suggested
from ..question import Question
from . import decisions, matching, pegging, plain, probability, scoring, show, strategy

_MODULES = (matching, scoring, strategy, probability, show, pegging, decisions, plain)
KINDS: dict[str, Callable[..., Question]] = {
    name: kind
    for module in _MODULES
    for name, kind in inspect.getmembers(module, inspect.isfunction)
    if kind.__module__ == module.__name__ and not name.startswith("_")
}
WORDING = {"prompt": Words, "hints": Sequence[Words]}
"""Keys that any question may have, to replace its own words."""
_signature = cache(inspect.signature)


def build(spec: Mapping[str, Any]) -> Question:
    """The question that {"kind": name, key: value, ...} describes."""
    keys = dict(spec)
    name = keys.pop("kind", None)
    if not isinstance(name, str) or name not in KINDS:
        raise BadKey("kind", f"There is no kind {quoted(name)}. {suggested(name, KINDS)}")
    parameters = _signature(KINDS[name]).parameters
    check_known(keys, {**parameters, **WORDING})
    arguments = {}
    for key, parameter in parameters.items():
        if key in keys:
            arguments[key] = read_key(key, keys.pop(key), parameter.annotation)
        elif parameter.default is parameter.empty:
            raise BadKey(key, f"It is missing, and a {quoted(name)} question needs it.")
    wording = {key: read_key(key, value, WORDING[key]) for key, value in keys.items()}
    try:
        _refuse_a_tile_twice(arguments.values())
        question = KINDS[name](**arguments)
        if not question.answers:
            raise DominoError("This question has no right answer. Choose other tiles.")
    except BadKey:
        raise
    except DominoError as error:  # Each key is sound alone, but they do not go together.
        label = "Key" if len(arguments) == 1 else "Keys"
        raise DominoError(f"{label} {listed(map(quoted, arguments))}: {error}") from None
    return replace(
        question,
        prompt=wording.get("prompt", "{prompt}").replace("{prompt}", question.prompt),
        hints=wording.get("hints", question.hints),
        next_step=question.next_step or question.hints[0],
        spec={key: spec[key] for key in ("kind", *arguments)},
    )


def _refuse_a_tile_twice(values: Iterable[object]) -> None:
    shown = (each.tiles if isinstance(each, Line) else each for each in values)
    tiles(tile for each in shown if isinstance(each, Tile | Tiles) for tile in tiles(each))
