"""Pupils' names: tidied, compared, and made fit for a file name."""

import re
import unicodedata

LONGEST_NAME = 200
_UNSEEN = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def tidy(text: str) -> str:
    """The text on one line, with single spaces and nothing invisible."""
    seen = _CONTROL.sub(" ", _UNSEEN.sub("", text))
    return " ".join(unicodedata.normalize("NFC", seen).split())


def _letters(text: str) -> str:
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in text)


def words(name: str) -> list[str]:
    """The words of a name, without capitals, punctuation or Latin accents."""
    bare = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", name.casefold()))
    return _letters(bare).split()


def key(name: str) -> str:
    """What is the same in "Zoë Sample" and "sample, zoe"."""
    return " ".join(sorted(words(name))) or name


def slug(name: str) -> str:
    """A short part of a file name that every system accepts."""
    return "-".join(_letters(name).split())[:40].strip("-") or "pupil"
