"""placing.toml, in which a teacher who uses the commands says whose a file is."""

from __future__ import annotations

import json
import tomllib
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from ..._support.records import check_version, part
from ..._support.text import decode
from ..._support.words import quoted
from ...errors import DominoError
from ..book import Book, Received
from ..names import tidy
from .placing import REMOVE, Placing, give_to_named

FILE_NAME, VERSION, LARGEST = "placing.toml", 2, 10_000_000
_HEAD = f"""\
# Whose work is each file under [files]? Between the quotation marks after its name, type the
# pupil's name, id or sheet code, or type {REMOVE}. Then mark again, with the same --out.
# You may add a line for any other file.
version = {VERSION}

[contents]  # Leave these. They keep an answer from going to other work with the same file name.
"""


@dataclass
class Answers:
    """What the teacher has put for each path, and the digest of the work that they meant."""

    given: dict[str, str] = field(default_factory=dict)
    contents: dict[str, str] = field(default_factory=dict)
    unused: dict[str, str] = field(default_factory=dict)
    """The cause, for each answer that `apply` could not use."""

    @classmethod
    def parse(cls, data: bytes) -> Answers:
        """The answers in a file."""
        try:
            if len(data) > LARGEST:
                raise DominoError("It is over 10 MB.")
            text = decode(data).text.replace("\N{NO-BREAK SPACE}", " ") if data else ""
            record: dict[str, Any] = {"version": VERSION} | tomllib.loads(text)
            check_version(record, 1, VERSION)
            if stray := record.keys() - {"version", "contents", "files"}:
                raise DominoError(f"{quoted(min(stray))} has to be below the line [files].")
            given, contents = (
                _texts(part(record, name, dict, {})) for name in ("files", "contents")
            )
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            example = 'Each line is like "file.json" = "Ann Sample", with straight quotation marks.'
            raise DominoError(f"{FILE_NAME} could not be read: {error}. {example}") from None
        except DominoError as error:
            raise DominoError(f"{FILE_NAME} could not be read. {error}") from None
        return cls({path: answer for path, answer in given.items() if answer}, contents)

    def apply(self, book: Book) -> None:
        """Put the answers into a book. A file that is unreadable can only be removed."""
        placing, unused = Placing(book), self.unused
        for path, given in self.given.items():
            if given.casefold() == REMOVE and path in book.unreadable:
                del book.unreadable[path]
                continue
            if not (file := self._file(book, path)):
                unused[path] = f"{FILE_NAME} names a file that is not here: {path}"
                continue
            self.contents[path] = file.content
            try:
                give_to_named(book, file, given, placing.own_name(file))
            except DominoError as error:
                unused[path] = f"{FILE_NAME} does not place {path}: {error}"

    def _file(self, book: Book, path: str) -> Received | None:
        content = self.contents.get(path)
        found = [f for f in book.files if (f.content == content if content else f.path == path)]
        return max(found, key=lambda file: (file.path == path, file.batch), default=None)

    def files(self, doubts: dict[Received, str], book: Book) -> dict[str, bytes]:
        """The file by its name, if there is a need: these answers, and a line for each doubt."""
        lines = {path: _line(path, given) for path, given in self.given.items()}
        contents = {path: each for path, each in self.contents.items() if path in lines}
        answered = {self._file(book, path): path for path in self.given}
        for file, doubt in doubts.items():
            free = (f"{file.path} ({n})" if n > 1 else file.path for n in count(1))
            path = answered.get(file) or next(each for each in free if each not in lines)
            lines[path] = f"\n# {doubt}\n{_line(path, self.given.get(path, ''))}"
            contents[path] = file.content
        digests = "".join(_line(*each) for each in contents.items())
        text = f"{_HEAD}{digests}\n[files]\n{''.join(lines.values())}"
        return {FILE_NAME: text.encode(errors="replace")} if lines else {}


def _texts(table: dict[str, Any]) -> dict[str, str]:
    for path, given in table.items():
        if type(given) not in (str, int):
            raise DominoError(f"Put the file and the pupil in quotation marks: {quoted(path)}.")
    return {tidy(path.replace("\\", "/")): tidy(str(given)) for path, given in table.items()}


def _line(path: str, given: str) -> str:
    return f"{json.dumps(path, ensure_ascii=False)} = {json.dumps(given, ensure_ascii=False)}\n"
