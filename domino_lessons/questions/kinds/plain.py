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

_Answer = Annotated[str | float, lambda answer: read_number(str(answer))]


def choice(
    prompt: Words,
    options: Annotated[Sequence[str | float], sized(2, 12, "option")],
    answer: str | float,
    why: str = "",
) -> Question:
    form = Options(*(str(option).strip() for option in options))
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
        reason=why or f"The answer is {quoted(right, len(right))}.",
        next_step="Read the question again, and rule out each option that cannot be true.",
    )


def number(prompt: Words, answer: _Answer, why: str = "") -> Question:
    written = str(answer).strip()
    typed = read_number(written)
    right = typed.value
    is_chance = 0 < right < 1 and (typed.percent or re.search("(?i)chance|probab", prompt))
    form, fraction = Chance if is_chance else Number, right.denominator > 1 or right < 0
    return Question(
        prompt=prompt,
        form=form("Your answer", fraction=fraction, decimal="/" not in written),
        answers=[right],
        reason=why or f"The answer is {written}.",
        fault=lambda given: Verdict(False, NOT_RIGHT),  # It need not be a count of anything.
        next_step="Check what the question asks for, then work it through one step at a time.",
    )
