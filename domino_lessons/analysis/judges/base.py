"""The facts by which either game's judge tells two moves apart."""

from dataclasses import dataclass

from ...tile import Tiles

DECISIVE = 100
"""The weight of a difference that settles the matter by itself."""


@dataclass(frozen=True)
class Difference:
    """A fact in favour of one move over another, which the player can check from their seat."""

    weight: float
    """Roughly what such a difference is worth, in points."""
    merit: str
    """The fact as said of the move that it favours, which is written `{it}`."""
    drawback: str
    """The same fact as said of the other move."""


@dataclass(frozen=True)
class Example:
    """A hand that the opponent may hold, and how the play goes after each of two moves."""

    hand: Tiles
    lines: tuple[str, str]
    """The better move's line, then the other's. Each is a sentence that ends with its result."""
    values: tuple[int, int]

    def __str__(self) -> str:
        return " ".join([f"Suppose that your opponent holds {self.hand}.", *self.lines])


def share(part: int, whole: int) -> str:
    """So many of the hands, never rounded to all or none."""
    if part in (0, whole):
        return "every hand" if part else "none of the hands"
    if whole <= 100:
        return f"{part} of the {whole} hands"
    if not whole <= 100 * part <= 99 * whole:
        return f"{part:,} of the {whole:,} hands"
    return f"{part / whole:.0%} of the hands"


def short_share(part: int, whole: int) -> str:
    """A second share in a sentence whose first has named the hands."""
    return share(part, whole).partition(" of the ")[0]
