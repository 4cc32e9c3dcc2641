"""Numbers as people type them."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction

from ._words import quoted, spelled
from .errors import DominoError

_WORDS = {spelled(n): n for n in range(25)} | {"zero": 0, "none": 0, "nil": 0}
_NUMBER = re.compile(
    r"""(?P<sign>[-+]?) \s* (?:
        (?P<top>[\d,]{1,15}) \s* (?: [/⁄÷] | in | out\ of ) \s* (?P<bottom>[\d,]{1,15})
      | (?P<grouped>[1-9]\d{0,2} (?:[,\ ]\d{3}){1,4}) (?:\.0*)?
      | (?P<whole>\d{0,15}) (?:[.,](?P<part>\d{0,20}))?
    ) \s* (?P<percent>%|per\ ?cent)? \s* (?:points?|pips?|tiles?|hands?|holes?|ways?)?""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Typed:
    """A number, with how far off it may be for having been rounded."""

    value: Fraction
    slack: Fraction = Fraction(0)

    def means(self, exact: Fraction | int) -> bool:
        """Whether this is the exact value or, for a fraction, a close rounding of it."""
        off = abs(self.value - exact)
        return not off or (self.rounds(exact) and 25 * off <= abs(Fraction(exact)))

    def rounds(self, exact: Fraction | int) -> bool:
        """Whether this is a rounding of the exact value, however rough."""
        return exact.denominator > 1 and abs(self.value - exact) <= self.slack


def read_number(text: str) -> Typed:
    """Read " 12 ", "12.0", "twelve", "1/6", "16.7%", "0,167" or "116,280"."""
    plain = unicodedata.normalize("NFKC", text[:200]).lower().strip().removesuffix(".")
    if not plain:
        raise DominoError("Enter a number first.")
    if plain.replace(" ", "-") in _WORDS:
        return Typed(Fraction(_WORDS[plain.replace(" ", "-")]))
    found = _NUMBER.fullmatch(re.sub("[−–]", "-", plain))
    digits = {
        k: re.sub(r"\D", "", v or "") for k, v in (found.groupdict() if found else {}).items()
    }
    if (
        not found
        or not any(digits.values())
        or (found["bottom"] and not (digits["top"] and digits["bottom"].strip("0")))
    ):
        raise DominoError(f"{quoted(text.strip())} is not a number. Try one like 12, 1/6 or 16.7%.")
    scale = Fraction(-1 if found["sign"] == "-" else 1, 100 if found["percent"] else 1)
    if found["top"]:
        return Typed(scale * Fraction(int(digits["top"]), int(digits["bottom"])))
    step = Fraction(1, 10 ** len(digits["part"]))
    value = int(digits["grouped"] or digits["whole"] + digits["part"]) * step
    rounded = digits["part"] or found["percent"]
    return Typed(scale * value, abs(scale) * step / 2 if rounded else Fraction(0))


def read_whole(text: str) -> int:
    """Read a whole number."""
    value = read_number(text).value
    if value.denominator != 1:
        raise DominoError(f"{quoted(text.strip())} is not a whole number.")
    return int(value)
