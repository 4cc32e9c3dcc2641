"""What the package raises. Every message is a sentence written for a learner."""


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
