"""An author's own questions: a TOML file of them, or one made in Python.

`docs/authors.md` describes the file. It is data, and nothing in it is ever executed.
"""

import hashlib
import json
import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from .._support.text import UnknownEncoding, decode
from .._support.words import quoted
from ..errors import DominoError
from .generate import LEVELS, Spec, as_spec
from .keys import BadKey, Words, between, check_known, read_key, suggested
from .kinds import WORDING, build
from .question import Question
from .topics import TOPICS, deal_topic

VERSION = 1
LARGEST_FILE = 200_000
MOST_QUESTIONS = 100
_FAULTS_SHOWN = 10


@dataclass(frozen=True)
class OwnQuestion:
    """One question of a file: a kind with given tiles, or a recipe that deals them."""

    id: str
    title: str
    keys: Spec

    @property
    def recipe(self) -> str:
        """The name of its recipe, or "" if its tiles are given."""
        return str(self.keys.get("recipe", ""))

    def spec(self, seed: object, level: int = 1) -> Spec:
        """Plain data for `build`. A question's own `level` wins over the one given here."""
        if not self.recipe:
            return dict(self.keys)
        dealt = deal_topic(self.recipe, self.keys.get("level", level), f"{seed}/{self.id}")
        return dealt | {key: self.keys[key] for key in WORDING if key in self.keys}


def questions_in(plain: Mapping[str, Any]) -> list[OwnQuestion]:
    """The questions in parsed data. The error names each fault with its question and key."""
    tables = {id: keys for id, keys in plain.items() if isinstance(keys, dict)}
    _check_heading({key: value for key, value in plain.items() if key not in tables})
    if not tables:
        raise DominoError("There are no questions. Begin each with its name, as in [first].")
    if len(tables) > MOST_QUESTIONS:
        raise DominoError(f"There are {len(tables):,} questions, over {MOST_QUESTIONS}.")
    questions, faults = [], []
    for id, keys in tables.items():
        try:
            questions.append(_question(id, keys))
        except DominoError as error:
            faults.append(f"Question {quoted(id)}. {error}")
    if faults:
        raise DominoError("\n".join(faults[:_FAULTS_SHOWN]))
    return questions


def parse(data: bytes) -> dict[str, Any]:
    """The plain data in a TOML file, not yet checked."""
    if len(data) > LARGEST_FILE:
        raise DominoError(f"That is too large for questions: the limit is {LARGEST_FILE:,} bytes.")
    try:
        text, _ = decode(data)
    except UnknownEncoding as error:
        raise DominoError(f"{error} Save the file as UTF-8 text.") from None
    # Text copied from a web page has no-break spaces, which TOML does not take for spaces.
    text = re.sub("\r\n?", "\n", text).replace("\N{NO-BREAK SPACE}", " ")
    try:
        plain = dict(_flattened(tomllib.loads(text)))
    except (ValueError, RecursionError) as error:
        where = re.search(r"\(at line (\d+), column \d+\)$", str(error))
        number = int(where[1]) if where else len(text.rstrip().split("\n"))
        raise _bad_line(text, number, str(error).partition(" (at ")[0][:100]) from None
    # JSON writes a control character just as TOML escapes it, and a true backslash doubled.
    for escape in re.findall(
        r"\\\\|\\[bfrt][a-z]+|\\n(?:eq?|ot|u)\b", json.dumps(plain, default=str)
    ):
        if escape != "\\\\" and escape in text:
            number = text[: text.index(escape)].count("\n") + 1
            raise _bad_line(text, number, f"the backslash in {quoted(escape)} would be lost")
    return plain


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """A file's keys and questions. TOML takes [1.a] for a table within [1], but it is one name."""
    for key, value in table.items():
        if not isinstance(value, dict):
            yield key, value
            continue
        parts = {name: part for name, part in value.items() if isinstance(part, dict)}
        own = {name: part for name, part in value.items() if name not in parts}
        if own or not parts:
            yield prefix + key, own
        yield from _flattened(parts, f"{prefix}{key}.")


def make_question(kind: str, **keys: Any) -> Question:
    """A question of your own, from a kind and the keys that it has in a TOML file."""
    return build(_asked(as_spec(kind, **keys)))


def saved_as(question: Question) -> str:
    """The id for answers to a question made in Python. Rewording it keeps them."""
    asked = {key: value for key, value in question.spec.items() if key != "why"}
    digest = hashlib.sha256(json.dumps(asked, sort_keys=True).encode()).hexdigest()
    return f"own-{asked['kind']}-{digest[:16]}"


def _asked(keys: Mapping[str, Any]) -> Spec:
    """The keys that say what is asked, and not where the question goes."""
    asked = dict(keys)
    read_key("title", asked.pop("title", "Untitled"), Words)
    read_key("in_lesson", asked.pop("in_lesson", False), bool)
    for key in ("kind", "recipe"):
        if isinstance(asked.get(key), str):
            asked[key] = asked[key].lower().strip(" .")
    return asked


def _check_heading(heading: Mapping[str, Any]) -> None:
    if read_key("version", heading.get("version", VERSION), int) != VERSION:
        raise BadKey("version", f"This course reads version {VERSION}. Update it to read others.")
    if "title" in heading:
        read_key("title", heading["title"], Words)
    for key in heading:
        if key not in ("title", "version"):
            why = "It is in no question. Begin each with a name of its own, as in [first]."
            raise BadKey(key, why)


def _question(id: str, keys: Mapping[str, Any]) -> OwnQuestion:
    read_key("name", id, Words)
    asked = _asked(keys)
    if "recipe" in asked:
        _check_recipe(asked)
    elif "kind" not in asked:
        raise BadKey("kind", "It is missing. A question needs either a kind or a recipe.")
    question = OwnQuestion(id, keys.get("title", id), asked)
    build(question.spec("trial"))
    return question


def _check_recipe(keys: Spec) -> None:
    if "kind" in keys:
        raise BadKey("kind", "A question has either a kind or a recipe, and this has both.")
    check_known(keys, ["recipe", "level", *WORDING])
    if (name := read_key("recipe", keys["recipe"], str)) not in TOPICS:
        raise BadKey("recipe", f"There is no recipe {quoted(name)}. {suggested(name, TOPICS)}")
    read_key("level", keys.get("level", 1), Annotated[int, between(min(LEVELS), max(LEVELS))])


def _bad_line(text: str, number: int, cause: str) -> DominoError:
    lines = text.split("\n")
    line = lines[number - 1].strip()
    names = re.findall(r"(?m)^[ \t]*\[([^\[\]\n]+)\][ \t]*$", "\n".join(lines[:number]))
    question = f"Question {quoted(names[-1])}. " if names else ""
    advice = 'Write each line as key = "text", with straight quotes, and each [name] only once.'
    if "\\" in line:
        advice = "Text is shown as it is typed, so write × or ÷ itself. For a backslash, type two."
    where = f"{question}Line {number}, {quoted(line, 60)}"
    return DominoError(f"{where}, cannot be read: {cause}. {advice}")
