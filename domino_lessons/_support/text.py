"""From the bytes of a user's file to its text."""

from typing import NamedTuple

from ..errors import DominoError
from .words import quoted


class UnknownEncoding(DominoError):
    """A file that can be read only once its encoding is named."""


class Decoded(NamedTuple):
    """A file's text, and the encoding that it was read in."""

    text: str
    encoding: str


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    """The text in a file. Unless its encoding is named, it is Unicode or Western Windows text."""
    if encoding:
        try:
            return Decoded(data.decode(encoding), encoding)
        except (LookupError, UnicodeError):
            raise UnknownEncoding(f"It is not in an encoding called {quoted(encoding)}.") from None

    import charset_normalizer

    best = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if best is None:
        raise UnknownEncoding("It is not Unicode text, and its encoding cannot be told.")
    return Decoded(str(best), best.encoding)
