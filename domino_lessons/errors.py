"""What the package raises. Every message is a sentence written for a learner."""

from collections.abc import Collection

from ._support.words import listed, quoted


class DominoError(ValueError):
    """Something that the rules or the course cannot accept."""

    def _render_traceback_(self) -> list[str]:
        """Have a notebook show the sentence alone, without a traceback."""
        return [str(self)]


class BadTile(DominoError):
    """Tiles that cannot be read, are not in the set, or are too many or too few."""


class IllegalMove(DominoError):
    """A move that the rules forbid."""


class AmbiguousMove(IllegalMove):
    """A tile that fits both ends, played without saying which."""


class BadRule(DominoError):
    """A house rule that raised an error, or gave an answer that makes no sense."""


def check_name(name: str, known: Collection[str], noun: str) -> str:
    if not isinstance(name, str) or name not in known:
        names = listed((f'"{each}"' for each in known), "or")
        raise DominoError(f"There is no {noun} called {quoted(name)}. Choose {names}.")
    return name


def check_seat(seat: int) -> int:
    if seat not in (0, 1):
        raise DominoError(f"There is no seat {seat!r}: the seats are 0 and 1.")
    return seat


def check_target(target: int) -> int:
    if not isinstance(target, int) or target < 1:
        raise DominoError(f"A game cannot be played to {target!r}: choose a whole number above 0.")
    return target
