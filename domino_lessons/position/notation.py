"""The shape of a position's line: "english v1; mine 6-4 6-3; first them; end"."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from urllib.parse import unquote_plus

from .._support.words import listed, quoted
from ..errors import DominoError

VERSION = 1
LONGEST_LINE = 1_500
IN_LINK = "position"
"""The name under which a link carries a line."""
_WRAPPING = " \"'`“”‘’<>()[].\ufeff\u200b"


def write(game: str, parts: Mapping[str, object]) -> str:
    """A line of these parts, less the empty ones."""
    written = [f"{name} {value}" for name, value in parts.items() if value]
    return "; ".join([f"{game} v{VERSION}", *written, "end"])


def read(text: str) -> tuple[str, dict[str, str]]:
    """The game and the parts of a line, or of a link that holds one."""
    if not isinstance(text, str):
        raise DominoError(f"{quoted(text)} is not a line of text.")
    if len(text) > LONGEST_LINE:
        raise DominoError(
            f"That is too long for a position: the limit is {LONGEST_LINE:,} characters."
        )
    _, is_link, carried = text.partition(f"#{IN_LINK}=")
    if is_link:  # Mail programs break a long link across lines, and some add values of their own.
        text = unquote_plus("".join(carried.split()).partition("&")[0])
    tidy = " ".join(unicodedata.normalize("NFKC", text).lower().split()).strip(_WRAPPING)
    head, *parts = [part.strip() for part in tidy.split(";") if part.strip()] or [""]
    found = re.fullmatch(r"([a-z]+) v([0-9]{1,6})", head)
    if not found:
        raise DominoError(
            f"{quoted(text.strip())} is not a position. "
            "A position begins “english v1;” or “cribbage v1;”."
        )
    if int(found[2]) != VERSION:
        raise DominoError(
            f"This position is written in version {found[2]}, and this copy of the course reads "
            f"version {VERSION}. A newer copy may open it."
        )
    if more := re.search(r"; ?end\b(?!;*$)(.*)", tidy):
        raise DominoError(f"A position ends at “end”, so take away {quoted(more[1].strip())}.")
    if parts[-1:] != ["end"]:
        raise DominoError(
            "This position stops before its last word, “end”, so some of it may be missing. "
            "Copy it again or, if it is whole, add “; end”."
        )
    named: dict[str, str] = {}
    for part in parts[:-1]:
        name, _, value = part.partition(" ")
        name = name.removesuffix(":")
        if name in named:
            raise DominoError(f"This position gives {quoted(name)} twice.")
        named[name] = value
    return found[1], named


def check_names(
    parts: Collection[str], *, needed: Collection[str], optional: Collection[str]
) -> None:
    for name in parts:
        if name not in needed and name not in optional:
            names = listed([*needed, *optional])
            raise DominoError(f"This game has no part called {quoted(name)}. It has {names}.")
    for name in needed:
        if name not in parts:
            raise DominoError(f"This position lacks its part called {quoted(name)}.")


def is_me(parts: Mapping[str, str], name: str) -> bool:
    if parts[name] not in ("me", "them"):
        raise DominoError(f"After {quoted(name)} comes “me” or “them”, not {quoted(parts[name])}.")
    return parts[name] == "me"


def numbers(parts: Mapping[str, str], name: str, *usual: int) -> tuple[int, ...]:
    """The whole numbers in a part, or the usual ones if it is left out."""
    if name not in parts:
        return usual
    words = parts[name].replace(",", " ").split()
    if len(words) != len(usual) or not all(re.fullmatch("[0-9]{1,9}", word) for word in words):
        wanted = "a whole number" if len(usual) == 1 else "two whole numbers"
        raise DominoError(f"After {quoted(name)} must come {wanted}, not {quoted(parts[name])}.")
    return tuple(map(int, words))
