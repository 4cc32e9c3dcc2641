"""From the bytes of a text file to its letters."""

from __future__ import annotations

import math
from dataclasses import dataclass

from ..._support.words import quoted
from ...errors import DominoError

ENCODINGS = {
    "cp1252": "Western European (Windows)",
    "cp1250": "Central European (Windows)",
    "cp1251": "Cyrillic (Windows)",
    "cp1253": "Greek (Windows)",
    "cp1254": "Turkish (Windows)",
    "cp1255": "Hebrew (Windows)",
    "cp1256": "Arabic (Windows)",
    "cp1257": "Baltic (Windows)",
    "mac_roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
    "cp932": "Japanese (Windows)",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "cp949": "Korean (Windows)",
}
"""Those that a teacher is offered."""
# With a second Latin code page among these, the detector misreads most Western lists.
_DETECTED = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251", "cp1253"]


class UnknownEncoding(DominoError):
    """A file that can be read only once its encoding is named."""


@dataclass(frozen=True)
class Decoded:
    """A file's text."""

    text: str
    encoding: str
    """The one that was taken, or "" for Unicode, which leaves no doubt."""


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    """The text in a file, in the encoding that is named or else the likeliest."""
    if encoding:
        try:
            return Decoded(data.decode(encoding), encoding)
        except (LookupError, UnicodeError):
            raise UnknownEncoding(f"It is not in an encoding called {quoted(encoding)}.") from None

    import charset_normalizer

    # A list of names from many countries looks like noise, so no reading is dropped for its looks,
    # and one that is sound Unicode comes before the likeliest.
    readings = charset_normalizer.from_bytes(data, cp_isolation=_DETECTED, threshold=math.inf)
    for reading in readings:
        if reading.bom or (reading.encoding == "utf_8" and b"\0" not in data):
            return Decoded(str(reading), "")
    if not (best := readings.best()):
        raise UnknownEncoding("It is not Unicode text, and its encoding cannot be told.")
    return Decoded(str(best), best.encoding)
