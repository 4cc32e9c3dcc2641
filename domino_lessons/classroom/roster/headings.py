"""The headings that say what a column holds. Under any others, the teacher chooses the columns."""

import re
from collections.abc import Mapping
from typing import Literal, TypeAlias

from .. import names

Role: TypeAlias = Literal["first", "last", "whole", "id", "other"]

PUPIL = "student|pupil|learner|child|candidate|participant"
_WHOSE = f"(({PUPIL})s?)?(legal|preferred)?"
# Each is matched against a whole heading, without its spaces, accents and punctuation. So
# "First name (guardian)" is no known heading, and its column is never taken unasked.
_HEADINGS: dict[Role, str] = {
    "first": f"{_WHOSE}(first|(first|given|fore|christian|f)names?)|prenom|vorname|voornaam|imie",
    "last": f"{_WHOSE}(last|(last|family|sur|second|l)names?)|nomdefamille|nachname|familienname"
    "|achternaam|apellidos?|cognome|sobrenome|nazwisko|фамилия",
    "whole": f"{_WHOSE}(full|display)?names?|(names?of)?({PUPIL})s?|(parent|guardian)of"
    "|nom(complet)?|nombre(completo)?|nome|naam|eleve|schuler|alumno|имя|фио|ονομα|姓名|氏名|名前",
    "id": f"(({PUPIL})s?|sis|user|sisuser|orgdefined)?id(number)?"
    f"|({PUPIL}|adm|admission|roll)(number|no)|sid|adno|upn",
    "other": "class|form|group|year|set|house|tutor|teacher|section|reggroup|gender|sex|dob"
    "|parent|guardian|carer|mother|father|mobile"
    "|dateofbirth|level|notes?|comments?|email(address)?|phone|username|role",
}
_ASIDE = re.compile(
    rf"(?i)\((required|optional|legal|preferred|(sur|last |first )name.*|{PUPIL})\)"
)


def role(heading: str) -> Role | None:
    """What the column under a heading holds, if the heading is known."""
    words = names.words(_ASIDE.sub("", heading[:60]))
    half = len(words) // 2
    whole, *halves = (_role("".join(part)) for part in (words, words[:half], words[half:]))
    if not whole and halves[0] != halves[1] and {"first", "last", "whole"}.issuperset(halves):
        return "whole"  # "Surname Forename", or "Name, Vorname".
    return whole


def _role(word: str) -> Role | None:
    return next((role for role, known in _HEADINGS.items() if re.fullmatch(known, word)), None)


def roles(cells: Mapping[int, str]) -> dict[Role, list[int]]:
    """The columns of each role, if these cells are a header with names under it."""
    found: dict[Role, list[int]] = {}
    for column, cell in cells.items():
        if known := role(cell):
            found.setdefault(known, []).append(column)
    headings = [cells[column].casefold() for columns in found.values() for column in columns]
    is_a_surname = headings in (["child"], ["first"], ["last"])
    return found if found.keys() & {"first", "last", "whole"} and not is_a_surname else {}
