"""Questions whose words and answer are the author's own."""

import re
from collections.abc import Sequence
from typing import Annotated

from ..._support.numbers import read_number
from ..._support.words import listed, quoted
from ...errors import DominoError
from ..forms import Chance, Number, Options
from ..keys import BadKey, Words, sized
from ..question import NOT_RIGHT, Question, Verdict

__all__ = ["choice", "number"]


def choice(
    prompt: Words,
    options: Annotated[Sequence[str | float], sized(2, 12, "option")],
    answer: str | float,
    why: str = "",
) -> Question:
    """A multiple-choice question. `answer` is one of the options, and `why` follows "Right."."""
    form = Options(tuple(str(option).strip() for option in options))
    for option in form.options:
        if not option:
            raise BadKey("options", "One of them is empty.")
        if form.options.count(option) > 1:
            raise BadKey("options", f"{quoted(option)} is there twice.")
    try:
        right = form.read(str(answer))
    except DominoError:
        allowed = listed(map(quoted, form.options), "or")
        raise BadKey("answer", f"{quoted(answer)} is not one of the options: {allowed}.") from None
    return Question(
        prompt=prompt,
        form=form,
        answers=[right],
        working=why or f"The answer is {quoted(right, len(right))}.",
        next_step="Read the question again, and rule out each option that cannot be true.",
    )


def number(prompt: Words, answer: str | float, why: str = "") -> Question:
    """A question answered with a number, such as 28, 2.5 or "1/6"."""
    written = str(answer).strip()
    try:
        typed = read_number(written)
    except DominoError as error:
        raise BadKey("answer", error) from None
    right = typed.value
    is_chance = 0 < right < 1 and (typed.percent or re.search("(?i)chance|probab", prompt))
    form = Chance if is_chance else Number
    return Question(
        prompt=prompt,
        form=form("Your answer", right.denominator > 1 or right < 0, decimal="/" not in written),
        answers=[right],
        working=why or f"The answer is {written}.",
        fault=lambda given: Verdict(False, NOT_RIGHT),  # It need not be a count of anything.
        next_step="Check what the question asks for, then work it through one step at a time.",
    )
