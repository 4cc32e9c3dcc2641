"""The placing file, in which a teacher says whose a file is. It is kept with the results."""

from __future__ import annotations

import json
import tomllib
from collections.abc import Mapping
from typing import Any

from ..._support.words import quoted
from ...errors import DominoError
from ..names import tidy
from ..records import check_version, part
from ..roster.text import decode

FILE_NAME, VERSION, LARGEST = "placing.toml", 1, 10_000_000
REMOVE = "remove"
_HEAD = f"""\
# Whose work is each file? Between the quotation marks after its name, type the pupil's name, id or
# sheet code, or type {REMOVE}. Then mark again, with the same --out.
# You may add a line for any other file.
version = {VERSION}

[files]
"""


def read(data: bytes) -> dict[str, str]:
    """What the teacher has put for each file. It is "" where they have not said."""
    try:
        if len(data) > LARGEST:
            raise DominoError("It is over 10 MB.")
        text = decode(data).text.replace("\N{NO-BREAK SPACE}", " ")
        record: dict[str, Any] = {"version": VERSION, "files": {}} | tomllib.loads(text)
        check_version(record, VERSION)
        if stray := record.keys() - {"version", "files"}:
            raise DominoError(f"{quoted(min(stray))} has to be below the line [files].")
        placed = part(record, "files", dict)
        for path, given in placed.items():
            if type(given) not in (str, int):
                raise DominoError(f"Put the file and the pupil in quotation marks: {quoted(path)}.")
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        example = 'Each line is like "file.json" = "Ann Sample", with straight quotation marks.'
        raise DominoError(f"{FILE_NAME} could not be read: {error}. {example}") from None
    except DominoError as error:
        raise DominoError(f"{FILE_NAME} could not be read. {error}") from None
    return {tidy(path.replace("\\", "/")): tidy(str(given)) for path, given in placed.items()}


def files(placed: Mapping[str, str], unplaced: Mapping[str, str]) -> dict[str, bytes]:
    """The file by its name, if there is a need: all that is settled, and a line for each doubt."""
    lines = [_line(path, given) for path, given in placed.items() if given and path not in unplaced]
    for path, cause in unplaced.items():
        lines.append(f"\n# {cause}\n{_line(path, placed.get(path, ''))}")
    if not (lines or placed):
        return {}
    return {FILE_NAME: (_HEAD + "".join(lines)).encode(errors="replace")}


def _line(path: str, given: str) -> str:
    return f"{json.dumps(path, ensure_ascii=False)} = {json.dumps(given, ensure_ascii=False)}\n"
