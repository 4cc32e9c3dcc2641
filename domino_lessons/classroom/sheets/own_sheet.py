"""A teacher's own sheet: what a code deals from it, and how it travels to a pupil."""

from __future__ import annotations

import base64
import hashlib
import json
import re
import zlib
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from urllib.parse import quote

from ..._support.words import quoted
from ...errors import DominoError
from ...questions.generate import Spec
from ...questions.own import LARGEST_FILE, QuestionSet
from .. import names
from .codes import FINGERPRINTS, Code

FORMAT, VERSION = "domino-lessons-questions", 1
UNTITLED = "Questions"
LARGEST_UNPACKED = 10 * LARGEST_FILE
_TRIES = 20
_DAMAGED = "The questions are damaged, or the link was cut short. Ask your teacher for it again."


@dataclass(frozen=True)
class OwnSheet:
    """The questions of a teacher's file, set as a sheet."""

    questions: QuestionSet

    @property
    def title(self) -> str:
        """What is at the head of the sheet."""
        return names.tidy(self.questions.title)[: names.LONGEST_NAME] or UNTITLED

    @cached_property
    def digest(self) -> str:
        """The same for sheets that ask the same, whatever their titles."""
        asked = [(question.id, question.keys) for question in self.questions.questions]
        return hashlib.sha256(json.dumps(asked, sort_keys=True).encode()).hexdigest()

    @property
    def fingerprint(self) -> int:
        """What a code holds of the digest, so that it does not open other questions."""
        return int(self.digest, 16) % FINGERPRINTS

    def deal(self, code: Code) -> list[Spec]:
        """One pupil's questions. A topic that is set twice gives two different ones."""
        if code.fingerprint != self.fingerprint:
            raise DominoError(
                f"The code {code} does not go with these questions. Use the link or the file that "
                "came with the code."
            )
        specs: list[Spec] = []
        for question in self.questions.questions:
            for attempt in range(_TRIES):
                spec = question.spec(f"sheet/{code}/{attempt}", code.level)
                if spec not in specs:
                    break
            specs.append(spec)
        return specs

    def pack(self) -> str:
        """The questions as one word for a link, in which no answer can be read at a glance."""
        data = zlib.compress(json.dumps(self.questions.plain, separators=(",", ":")).encode(), 9)
        return f"{VERSION}-{base64.urlsafe_b64encode(data).decode().rstrip('=')}"

    @classmethod
    def unpack(cls, packed: str) -> OwnSheet:
        """The questions in a link."""
        version, _, text = packed.strip().partition("-")
        if version.isdecimal() and version != str(VERSION):
            raise DominoError("These questions need a newer version of the course.")
        try:
            inflater = zlib.decompressobj()
            data = inflater.decompress(base64.urlsafe_b64decode(f"{text}=="), LARGEST_UNPACKED)
            plain = json.loads(data) if inflater.eof else None
        except (ValueError, RecursionError, zlib.error):
            plain = None
        if not isinstance(plain, dict):
            raise DominoError(_DAMAGED)
        return cls(QuestionSet.of(plain))

    def for_pupils(self) -> bytes:
        """The file that a pupil opens in place of a link."""
        whole = {"format": FORMAT, "version": VERSION, "questions": self.pack()}
        return json.dumps(whole).encode()

    @classmethod
    def from_pupils_file(cls, data: bytes) -> OwnSheet:
        """The questions in the file that `for_pupils` wrote."""
        try:
            record: Any = json.loads(data[:LARGEST_UNPACKED])
            packed = record["questions"] if record["format"] == FORMAT else None
        except (ValueError, RecursionError, TypeError, KeyError):
            packed = None
        if not isinstance(packed, str):
            raise DominoError(
                "That is not the file of questions. Its name ends with “for-pupils.json”."
            )
        return cls.unpack(packed)


def my_sheet_page(site: str) -> str:
    """The address of the page "My sheet", given that of the site or of any of its lessons."""
    address = re.split("[#?]", site.strip())[0]
    if not re.match(r"(?i)https?://[^/\s]+", address):
        raise DominoError(f"{quoted(site)} is not the site's address, which begins with https://.")
    root = re.sub(r"/(index\.html|notebooks/[^/]*)?$", "", address)
    return quote(f"{root}/notebooks/my_sheet.html", safe=":/%~@+[]")
