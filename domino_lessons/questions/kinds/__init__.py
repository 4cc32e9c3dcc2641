"""The kinds of question. Each is a function from plain data to a Question.

A kind's name and arguments are stored in question banks and class files, so they stay.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..._support.words import listed, quoted
from ...errors import DominoError
from ..keys import BadKey, Words, arguments_of, check_key, suggested
from ..question import Question
from . import (
    crib_game,
    decisions,
    hidden_hand,
    matching,
    pegging,
    plain,
    playing_well,
    probability,
    scoring,
    show,
    strategy,
    the_set,
)

KINDS: dict[str, Callable[..., Question]] = {
    name: getattr(module, name)
    for module in (
        the_set,
        matching,
        scoring,
        strategy,
        probability,
        show,
        pegging,
        crib_game,
        hidden_hand,
        playing_well,
        decisions,
        plain,
    )
    for name in module.__all__
}


WORDING = {"prompt": Words, "hints": Sequence[Words]}
"""Keys that any question may have, to replace its own words."""


def build(spec: Mapping[str, Any]) -> Question:
    """The question that {"kind": name, key: value, ...} describes."""
    keys = dict(spec)
    name = keys.pop("kind", None)
    if not isinstance(name, str) or name not in KINDS:
        raise BadKey("kind", f"There is no kind {quoted(name)}. {suggested(name, KINDS)}")
    kind = KINDS[name]
    arguments = arguments_of(kind, keys, also=WORDING)
    wording = {key: value for key, value in keys.items() if key not in arguments}
    for key, value in wording.items():
        check_key(key, value, WORDING[key])
    question = _made(kind, arguments)
    return replace(
        question,
        prompt=wording.get("prompt", "{prompt}").replace("{prompt}", question.prompt),
        hints=wording.get("hints", question.hints),
        next_step=question.advice,
        spec={"kind": name, **arguments},
    )


def _made(kind: Callable[..., Question], arguments: Mapping[str, Any]) -> Question:
    """The question, or an error that names the keys, each sound alone, that do not go together."""
    try:
        question = kind(**arguments)
        if not question.answers:
            raise DominoError("This question has no right answer. Choose other tiles.")
    except BadKey:
        raise
    except DominoError as error:
        keys = "Key" if len(arguments) == 1 else "Keys"
        raise DominoError(f"{keys} {listed(map(quoted, arguments))}: {error}") from None
    return question
