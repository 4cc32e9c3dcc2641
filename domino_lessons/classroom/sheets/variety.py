"""Keep any one answer from being that of most of a class.

A topic deals its answers about evenly, but where there are only three, chance alone would give one
of them to most of a class now and then. So a code that would do that is passed over.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from ...questions.generate import Spec
from ...questions.kinds import build
from .codes import Code

_CLASS_SIZES = range(10, 200)
"""In a smaller class there is little to copy. In a larger one, chance evens out."""
_TRIES = 12


class Variety:
    """The answers that a class has been dealt so far, at some places on its sheet."""

    def __init__(self, pupils: int, places: Sequence[int]) -> None:
        self._half = pupils // 2
        self._places = places if pupils in _CLASS_SIZES else ()
        self._times = Counter[tuple[int, str]]()

    def _answers(self, specs: Sequence[Spec]) -> list[tuple[int, str]]:
        return [(place, build(specs[place]).answer) for place in self._places]

    def add(self, specs: Sequence[Spec]) -> None:
        """Count one pupil's answers."""
        self._times.update(self._answers(specs))

    def choose(self, sheets: Iterator[tuple[Code, list[Spec]]]) -> tuple[Code, list[Spec]]:
        """The first sheet with no answer that half of the class has. It is then counted."""
        for sheet in islice(sheets, _TRIES):
            answers = self._answers(sheet[1])
            if all(self._times[answer] < self._half for answer in answers):
                break
        self._times.update(answers)
        return sheet
