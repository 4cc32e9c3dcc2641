"""From the bytes of a user's file to its text."""

from ..errors import DominoError
from .words import quoted


class UnknownEncoding(DominoError):
    """A file that can be read only once its encoding is named."""


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """A file's text and encoding. Unless that is named, it is Unicode or Western Windows text."""
    if encoding:
        try:
            return data.decode(encoding), encoding
        except (LookupError, UnicodeError):
            raise UnknownEncoding(f"It is not in an encoding called {quoted(encoding)}.") from None

    import charset_normalizer

    best = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if best is None:
        raise UnknownEncoding("It is not Unicode text, and its encoding cannot be told.")
    return str(best), best.encoding
