"""Pupils' names: tidied, compared, and made fit for a file name."""

import re
import unicodedata
from collections.abc import Sequence

from .._support.words import abridged

LONGEST_NAME, MOST_PUPILS = 200, 5_000
_UNSEEN = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_LATIN = re.compile(r"LATIN SMALL (?:LETTER|LIGATURE) (?:DOTLESS )?(\w\w?)\b")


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


def fits(typed: str, name: str) -> bool:
    """Whether each word typed starts a word of the name, as in "Lukasz K" for Łukasz Kowalski."""
    given, left = list(map(_unstroked, words(typed))), list(map(_unstroked, words(name)))
    for word in sorted(given, key=len, reverse=True):
        whole = next((each for each in left if each.startswith(word)), None)
        if whole is None:
            return False
        left.remove(whole)
    return any(len(word) > 1 or not word.isascii() for word in given)


def alike(one: str, other: str) -> bool:
    return fits(one, other) or fits(other, one) or key(one) == key(other)


def overlap(one: str, other: str) -> bool:
    """Whether two names have a word in common, such as a surname."""
    return not set(words(one)).isdisjoint(words(other))


def _unstroked(word: str) -> str:
    """Letters such as ł, ø and æ have no accent to drop, but Unicode names them after ours."""
    found = ((letter, _LATIN.match(unicodedata.name(letter, ""))) for letter in word)
    return "".join(named[1].lower() if named else letter for letter, named in found)


def slug(name: str) -> str:
    """A short part of a file name that every system accepts."""
    return "-".join(_letters(name).split())[:40].strip("-") or "pupil"


def roll(people: Sequence[str], most: int) -> str:
    """Some names in a sentence, kept apart even if they are written as "Sample, Ann"."""
    if not any("," in name for name in people[:most]):
        return abridged(people, most)
    return "; ".join(people[:most]) + ("; and others" if len(people) > most else "")
