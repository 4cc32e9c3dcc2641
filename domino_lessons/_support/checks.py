"""Checks that both games make on their arguments."""

from ..errors import DominoError


def check_seat(seat: int) -> int:
    """The seat, if it is one of the two."""
    if seat not in (0, 1):
        raise DominoError(f"There is no seat {seat!r}: the seats are 0 and 1.")
    return seat


def check_target(target: int) -> int:
    """The target, if a game could be played to it."""
    if not isinstance(target, int) or target < 1:
        raise DominoError(f"A game cannot be played to {target!r}: choose a whole number above 0.")
    return target
