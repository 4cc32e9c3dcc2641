"""Numbers as people type them."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from ..errors import DominoError
from .words import quoted, spelled

_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_WORDS = (
    {spelled(n): n for n in range(20)}
    | {"zero": 0, "nought": 0, "none": 0, "nil": 0, "no": 0, "a hundred": 100, "one hundred": 100}
    | {ten: 10 * place for place, ten in enumerate(_TENS, 2)}
    | {
        f"{ten} {spelled(unit)}": 10 * place + unit
        for place, ten in enumerate(_TENS, 2)
        for unit in range(1, 10)
    }
)
_WRAPPED = re.compile(
    r"""(?: [=≈~] | about | approx\.? )? \s* (?P<number>.*?) \s*
    (?P<percent>%|per\ ?cent)? \s* (?:(?:point|pt|pip|spot|tile|hand|hole|way|deal)s?)? [\s.!]*""",
    re.VERBOSE,
)
_PYTHON = re.compile(r"fraction\((-?\d+), ?(\d+)\)|np\.(?:float|int)\d\d\((.*)\)")
"""How a notebook shows a Fraction, or one of NumPy's numbers."""
_NUMBER = re.compile(
    r"""(?P<sign>[-+]?) \s* (?:
        (?: (?P<units>\d{1,15}) \  (?=\d{1,2}\ ?[/⁄]) )?
        (?P<top>[\d,]{1,15}) \s* (?: [/⁄÷] | in | out\ of ) \s* (?P<bottom>[\d,]{1,15})
      | (?P<grouped>[1-9]\d{0,2} (?:[,\ ]\d{3}){1,4}) (?:\.(?P<after_groups>\d{0,60}))?
      | (?P<whole>\d{0,15}) (?:[.,](?P<part>\d{0,60}))? (?:e(?P<power>-\d\d?))?
    )""",
    re.VERBOSE,
)
_FLOAT_ERROR = Fraction(1, 10**12)
"""Python's own arithmetic is trusted to this share of the answer, however many figures it gives."""


@dataclass(frozen=True)
class Typed:
    """A number, with how far off it may be for having been rounded."""

    value: Fraction
    slack: Fraction = Fraction(0)
    percent: bool = False
    or_thousandths: bool = False
    """Whether its comma may be a decimal one, as in 1,125."""

    @property
    def as_percentage(self) -> Self:
        """The same figures with a % sign after them."""
        return type(self)(self.value / 100, (self.slack or Fraction(1, 2)) / 100, percent=True)

    def equals(self, exact: Fraction | int) -> bool:
        """Whether this is the exact value, or as near to it as a float gets."""
        allowed = abs(Fraction(exact)) * _FLOAT_ERROR if self.slack else 0
        return abs(self.value - exact) <= allowed

    def means(self, exact: Fraction | int) -> bool:
        """Whether this is the exact value or, for a fraction, a close rounding of it."""
        if not self.slack:  # As most answers are, and marking asks this of every wrong answer.
            return self.value == exact
        close = 25 * abs(self.value - exact) <= abs(Fraction(exact))
        return self.equals(exact) or (self.rounds(exact) and close)

    def rounds(self, exact: Fraction | int) -> bool:
        """Whether this is a rounding of the exact value, however rough."""
        return exact.denominator > 1 and abs(self.value - exact) <= self.slack

    def cuts_short(self, exact: Fraction | int) -> bool:
        """Whether this is the first figures of the exact value, with the rest dropped."""
        dropped = abs(Fraction(exact)) - abs(self.value)
        return exact.denominator > 1 and self.value * exact > 0 and 0 < dropped < 2 * self.slack


def read_number(text: str) -> Typed:
    """Read " 12 ", "12.0", "twelve points", "1/6", "3½", "16.7%", "0,167" or "116,280"."""
    spaced = re.sub("[¼-¾⅐-⅞]", r" \g<0>", text)
    plain = " ".join(unicodedata.normalize("NFKC", spaced).lower().split())
    if not plain:
        raise DominoError("Enter a number first.")
    wrapped = _WRAPPED.fullmatch(re.sub("[−–]|^minus ", "-", plain))
    found = wrapped and _bare_number(wrapped["number"])
    if not wrapped or not found:
        raise DominoError(f"{quoted(text.strip())} is not a number. Try one like 12, 1/6 or 16.7%.")
    return found.as_percentage if wrapped["percent"] else found


def _bare_number(text: str) -> Typed | None:
    if shown := _PYTHON.fullmatch(text):
        text = shown[3] or f"{shown[1]}/{shown[2]}"
    if (words := re.sub(r"\b-", " ", text)) in _WORDS:
        return Typed(Fraction(_WORDS[words]))
    if not (found := _NUMBER.fullmatch(text)):
        return None
    digits = {name: re.sub(r"\D", "", part or "") for name, part in found.groupdict().items()}
    sign = -1 if found["sign"] == "-" else 1
    if found["top"]:
        if not (digits["top"] and int(digits["bottom"] or 0)):
            return None
        fraction = Fraction(int(digits["top"]), int(digits["bottom"]))
        return Typed(sign * (int(digits["units"] or 0) + fraction))
    decimals = digits["part"] or digits["after_groups"]
    if not (figures := (digits["grouped"] or digits["whole"]) + decimals):
        return None
    step = Fraction(1, 10 ** (len(decimals) + int(digits["power"] or 0)))
    either = bool(re.fullmatch(r"\d+,\d{3}", found["grouped"] or "")) and not decimals
    slack = step / 2 if step < 1 else Fraction(0)
    return Typed(sign * int(figures) * step, slack, or_thousandths=either)


def read_whole(text: str) -> int:
    value = read_number(text).value
    if value.denominator != 1:
        raise DominoError(f"{quoted(text.strip())} is not a whole number.")
    return int(value)
