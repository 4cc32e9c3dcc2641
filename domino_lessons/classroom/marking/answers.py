"""Whose a file is, as a teacher types it in the desk or in placing.toml."""

import json
import tomllib
from collections.abc import Mapping
from typing import Any

from ..._support.records import check_version, part
from ..._support.text import decode
from ..._support.words import quoted
from ...errors import DominoError
from .. import names
from ..book import Book, Pupil
from ..enrolment import Directory
from .collecting import LARGEST_FILE, REMOVED, Received
from .placing import Register, give

FILE_NAME, VERSION = "placing.toml", 2
_HEAD = f"""\
# Whose work is each file? Between the quotation marks after its name, type the pupil's name, id
# or sheet code, or type {REMOVED}. Then mark again, with the same --out. You may add a line for any
# other file. The code before a name keeps your answer from going to other work of that name.
version = {VERSION}

[files]
"""


def give_to_typed(book: Book, file: Received, typed: str, own_name: str) -> None:
    """Give a file to whom the teacher means. Its `own_name` makes a new pupil."""
    directory = Directory(book)
    if typed.casefold() == REMOVED:
        give(book, file, REMOVED)
    elif directory.meant_by(typed) or (book.has_list and names.key(typed) != names.key(own_name)):
        give(book, file, directory.find(typed).key)
    else:
        give_to_newcomer(book, file, typed)


def give_to_newcomer(book: Book, file: Received, name: str) -> None:
    """Give a file to someone who is not in the book yet."""
    pupil = Pupil(name, listed=book.has_list)
    book.pupils[pupil.key] = pupil
    give(book, file, pupil.key)


def read_answers(data: bytes) -> dict[str, str]:
    """What placing.toml has for each file, by its key or its path."""
    try:
        if len(data) > LARGEST_FILE:
            raise DominoError("It is too large.")
        text = decode(data).text.replace("\N{NO-BREAK SPACE}", " ") if data else ""
        record: dict[str, Any] = {"version": VERSION} | tomllib.loads(text)
        check_version(record, 1, VERSION)
        if stray := record.keys() - {"version", "files"}:
            raise DominoError(f"{quoted(min(stray))} has to be below the line [files].")
        answers = {}
        for name, typed in part(record, "files", dict, {}).items():
            if type(typed) not in (str, int):
                raise DominoError(f"Put the file and the pupil in quotation marks: {quoted(name)}.")
            answers[names.tidy(name.replace("\\", "/"))] = names.tidy(str(typed))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        example = 'Each line is like "file.json" = "Ann Sample", with straight quotation marks.'
        raise DominoError(f"{FILE_NAME} could not be read: {error}. {example}") from None
    except DominoError as error:
        raise DominoError(f"{FILE_NAME} could not be read. {error}") from None
    return {name: typed for name, typed in answers.items() if typed}


def apply_answers(book: Book, answers: dict[str, str]) -> dict[str, str]:
    """Put the answers into a book, and under their files' keys. Give the cause if one fails."""
    register, faults = Register(book, [], {}), {}
    files = sorted(book.files.values(), key=lambda file: -file.batch)
    for name, typed in list(answers.items()):
        found = [file for file in files if name in (file.key, file.path)]
        if not (found := found or [file for file in files if name.startswith(file.content)]):
            faults[name] = f"{FILE_NAME} names a file that is not here: {name}"
            continue
        answers[found[0].key] = answers.pop(name)
        try:
            give_to_typed(book, found[0], typed, register.own_name(found[0]))
        except DominoError as error:
            faults[found[0].key] = f"{FILE_NAME} does not place {found[0].path}: {error}"
    return faults


def answers_file(answers: Mapping[str, str], doubts: Mapping[Received, str]) -> dict[str, bytes]:
    """placing.toml by its name, if there is a need: these answers, and a line for each doubt."""
    asked = {file.key: f"\n# {doubt}\n" for file, doubt in doubts.items()}
    text = _HEAD
    for name, typed in (dict.fromkeys(asked, "") | dict(answers)).items():
        line = " = ".join(json.dumps(each, ensure_ascii=False) for each in (name, typed))
        text += f"{asked.get(name, '')}{line}\n"
    return {FILE_NAME: text.encode(errors="replace")} if answers or doubts else {}
