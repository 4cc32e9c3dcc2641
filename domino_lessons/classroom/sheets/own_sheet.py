"""A teacher's own sheet: its file, what a code deals from it, and how it travels to a pupil."""

import base64
import hashlib
import json
import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath
from typing import Any, Self
from urllib.parse import quote

from ..._support.records import part
from ..._support.words import quoted
from ...errors import DominoError
from ...questions import own
from ...questions.generate import Spec
from .. import names
from .codes import Code, fingerprint

FORMAT, VERSION = "domino-lessons-questions", 1
_TEST_VERSION = 2
"""Of packed questions that have no answers."""
UNTITLED = "Questions"
_LARGEST_UNPACKED = 10 * own.LARGEST_FILE
_TRIES = 20
_DAMAGED = "The questions are damaged, or the link was cut short. Ask your teacher for it again."


@dataclass
class OwnSheet:
    """The questions of a teacher's file, set as a sheet. `plain` is the file's data."""

    plain: dict[str, Any]

    def __post_init__(self) -> None:
        self.questions = own.questions_in(self.plain)
        title = self.plain.get("title")  # A question may have that name.
        title = names.tidy(title) if isinstance(title, str) else ""
        self.title = title[: names.LONGEST_NAME] or UNTITLED

    @classmethod
    def read(cls, record: Any) -> Self:
        return cls(record)

    def record(self) -> dict[str, Any]:
        return self.plain

    @cached_property
    def digest(self) -> str:
        """The same for sheets that ask the same, whatever their titles."""
        asked = [(question.id, question.keys) for question in self.questions]
        return hashlib.sha256(json.dumps(asked, sort_keys=True).encode()).hexdigest()

    @cached_property
    def as_test(self) -> "OwnSheet":
        """What a pupil has in a test, which is the same whatever the teacher's answers are."""
        return OwnSheet(_with_stand_ins(_without_answers(self.plain)))

    def check_code(self, code: Code) -> None:
        asked = self.as_test if code.test else self
        if code.fingerprint != fingerprint(asked.digest, test=code.test):
            raise DominoError(
                f"The code {code} does not go with these questions. Use the link or the file that "
                "came with the code."
            )

    def deal(self, code: Code) -> list[Spec]:
        """One pupil's questions. A topic that is set twice gives two different ones."""
        self.check_code(code)
        asked = self.as_test if code.test else self
        specs: list[Spec] = []
        seen: list[Spec] = []
        for question, copy in zip(self.questions, asked.questions, strict=True):
            for attempt in range(_TRIES):
                seed = f"sheet/{code}/{attempt}"
                if (spec := copy.spec(seed, code.level)) not in seen:
                    break
            seen.append(spec)
            specs.append(spec if question is copy else question.spec(seed, code.level))
        return specs

    def pack(self, *, test: bool = False) -> str:
        """The questions as one word for a link. For a test it has none of the teacher's answers."""
        plain = _without_answers(self.plain) if test else self.plain
        data = zlib.compress(json.dumps(plain, separators=(",", ":")).encode(), 9)
        version = _TEST_VERSION if test else VERSION
        return f"{version}-{base64.urlsafe_b64encode(data).decode().rstrip('=')}"

    @classmethod
    def unpack(cls, packed: str) -> Self:
        version, _, text = packed.strip().partition("-")
        if version.isdecimal() and version not in (str(VERSION), str(_TEST_VERSION)):
            raise DominoError("These questions need a newer version of the course.")
        try:
            inflater = zlib.decompressobj()
            data = inflater.decompress(base64.urlsafe_b64decode(f"{text}=="), _LARGEST_UNPACKED)
            plain = json.loads(data) if inflater.eof else None
        except (ValueError, RecursionError, zlib.error):
            plain = None
        if not isinstance(plain, dict):
            raise DominoError(_DAMAGED)
        is_test = version == str(_TEST_VERSION)
        return cls(_with_stand_ins(plain) if is_test else plain)

    def for_pupils(self, *, test: bool = False) -> bytes:
        """The file that a pupil opens in place of a link."""
        whole = {"format": FORMAT, "version": VERSION, "questions": self.pack(test=test)}
        return json.dumps(whole).encode()

    @classmethod
    def from_pupils_file(cls, data: bytes) -> Self:
        try:
            packed = part(json.loads(data[:_LARGEST_UNPACKED]), "questions", str)
        except (ValueError, RecursionError, DominoError):
            raise DominoError("That is not the file whose name ends “for-pupils.json”.") from None
        return cls.unpack(packed)


def _without_answers(plain: Mapping[str, Any]) -> dict[str, Any]:
    """A file's data without its answers, or the reasons and hints that lead to them."""
    return {
        id: {key: value for key, value in keys.items() if key not in ("answer", "why", "hints")}
        if isinstance(keys, dict)
        else keys
        for id, keys in plain.items()
    }


def _with_stand_ins(plain: Mapping[str, Any]) -> dict[str, Any]:
    """No question can be built without an answer. A test never judges by these."""
    filled = dict(plain)
    for id, keys in plain.items():
        kind = str(keys.get("kind")).lower().strip(" .") if isinstance(keys, dict) else ""
        if kind == "number":
            filled[id] = keys | {"answer": "-1/2"}  # Which brings up every key of the keypad.
        elif kind == "choice" and isinstance(keys.get("options"), list) and keys["options"]:
            filled[id] = keys | {"answer": keys["options"][0]}
    return filled


def read_own_sheet(data: bytes, file_name: str) -> OwnSheet:
    """The sheet in a TOML file. If it has no title, it is named after the file."""
    title = names.tidy(PurePath(file_name).stem) or UNTITLED
    try:
        return OwnSheet({"title": title} | own.parse(data))
    except DominoError as error:
        raise DominoError(f"The questions in {file_name} could not be read.\n{error}") from None


def as_toml(plain: Mapping[str, Any]) -> bytes:
    import tomli_w

    return tomli_w.dumps({"version": own.VERSION, **plain}).encode(errors="replace")


def my_sheet_page(site: str) -> str:
    """The address of the page "My sheet", given that of the site or of any of its lessons."""
    address = re.split("[#?]", site.strip())[0]
    if not re.match(r"(?i)https?://[^/\s]+", address):
        raise DominoError(f"{quoted(site)} is not the site's address, which begins with https://.")
    root = re.sub(r"/(index\.html|notebooks/[^/]*)?$", "", address)
    return quote(f"{root}/notebooks/my_sheet.html", safe=":/%~@+[]")
