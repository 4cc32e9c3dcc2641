"""Small pieces of English."""

from collections.abc import Iterable, Sequence
from typing import SupportsFloat

SUITS = ("blanks", "ones", "twos", "threes", "fours", "fives", "sixes")
_UNITS = (
    "nothing one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty twenty-one twenty-two twenty-three "
    "twenty-four"
)


def listed(things: Iterable[object], last: str = "and") -> str:
    """Join things as a sentence would: "a, b and c"."""
    words = [str(thing) for thing in things]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def abridged(names: Sequence[str], most: int) -> str:
    """List at most so many names: "a, b and others"."""
    return listed([*names[:most], "others"] if len(names) > most else names)


def counted(number: int, noun: str) -> str:
    """A number with its noun: "1 pip", "7 pips"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def spelled(number: int) -> str:
    """A score in words, as players call it."""
    words = _UNITS.split()
    return words[number] if 0 <= number < len(words) else str(number)


def capital(text: str) -> str:
    """The text with its first letter raised and the rest left alone."""
    return text[:1].upper() + text[1:]


def quoted(thing: object, limit: int = 40) -> str:
    """Someone's input in quotation marks, cut short if it is long."""
    text = str(thing)
    return f"“{text[:limit]}{'…' if len(text) > limit else ''}”"


def signed(number: SupportsFloat) -> str:
    """A figure with its sign, to two places: "+11.12"."""
    return f"{float(number):+z.2f}"


def percent(chance: float) -> str:
    """A chance to one decimal place, never rounded to a certainty."""
    return f"{chance if chance in (0, 1) else min(max(chance, 0.001), 0.999):.1%}"
