"""The learner's own copy of the course, kept up to date without losing their work.

A record in the folder notes each file as it was handed over. A file that still matches its note
is the course's to replace. Any other is the learner's.
"""

import hashlib
import json
import re
from dataclasses import dataclass, field
from pathlib import Path

from .._support.syllabus import FOLDERS
from ..errors import DominoError
from ..storage.files import move, unused, write_whole

RECORD = ".domino-lessons.json"
VERSION = 1
SHELVES = ".learners"
"""On a shared computer, the edited notebooks of those who are not working wait in here."""
OWNER = f"{SHELVES}/owner.json"


@dataclass
class Changes:
    """What became of each file, by its path within the course."""

    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    behind: list[str] = field(default_factory=list)  # The learner's, though the course has a newer.


def course_files(source: Path) -> list[str]:
    """The notebooks and documents of the course, as paths with forward slashes."""
    found = (path for name in (*FOLDERS, "docs") for path in (source / name).rglob("*"))
    paths = (path.relative_to(source) for path in found if path.is_file())
    return sorted(
        path.as_posix()
        for path in paths
        if not any(part.startswith((".", "__")) or part == "my-progress" for part in path.parts)
    )


def copy_course(source: Path, folder: Path) -> Changes:
    """Add what is missing from the folder, and update what the learner has not edited."""
    changes = Changes()
    if folder.resolve() == source.resolve():
        return changes
    if folder.exists() and not folder.is_dir():
        raise DominoError(f"{folder} is a file. Name a folder for the course.")
    record = _read_record(folder)
    for name in course_files(source):
        original, target = (source / name).read_bytes(), folder / name
        new, old = _note(name, original), record.get(name, {})
        if not target.exists():
            write_whole(target, original)
            changes.added.append(name)
        else:
            theirs = _note(name, target.read_bytes()) if target.is_file() else {"work": ""}
            if theirs["work"] not in (new["work"], old.get("work")):
                if old and old.get("work") != new["work"]:
                    changes.behind.append(name)
                continue
            if theirs["work"] != new["work"] or new not in (old, theirs):
                write_whole(target, original)
                changes.updated.append(name)
        record[name] = new
    write_whole(
        folder / RECORD, json.dumps({"version": VERSION, "files": record}, indent=1).encode()
    )
    return changes


def find_notebook(source: Path, wanted: str) -> str:
    """The notebook meant by "4", "drills", "exercises/4" or a file name."""
    place, _, stem = wanted.strip().replace("\\", "/").removesuffix(".ipynb").rpartition("/")
    place = place.rpartition("/")[2] or "notebooks"
    pattern = rf"{stem:0>2}_.*" if stem.isdecimal() else re.escape(stem)
    for name in course_files(source):
        if re.fullmatch(rf"{re.escape(place)}/{pattern}\.ipynb", name, re.IGNORECASE):
            return name
    raise DominoError(
        f"The course has no notebook “{wanted}”. "
        "Give a lesson's number, such as 4, or exercises/4 for its exercises."
    )


def set_aside(source: Path, folder: Path, name: str) -> Path | None:
    """Rename the learner's copy of a file, so that a fresh one can come. Give its new path."""
    if folder.resolve() == source.resolve():
        raise DominoError(f"{folder} holds the course's originals, so it has no copy to renew.")
    return _keep_as_old(folder / name)


def owner(folder: Path) -> str | None:
    """The id of the learner whose notebooks are in a copy of the course. None if it is no copy."""
    if not (folder / RECORD).is_file():
        return None
    try:
        return str(int(json.loads((folder / OWNER).read_bytes())["learner"]))
    except (FileNotFoundError, ValueError, LookupError, TypeError):
        return ""  # The first learner's id.


def hand_over(source: Path, folder: Path, learner: str) -> None:
    """Shelve the notebooks that their owner has edited, and bring out another learner's."""
    leaving = owner(folder)
    if leaving in (None, learner):
        return
    record = _read_record(folder)
    names = [name for name in course_files(source) if name.endswith(".ipynb")]
    for name in (name for name in names if (folder / name).is_file()):
        original, theirs = (source / name).read_bytes(), (folder / name).read_bytes()
        unedited = (_note(name, original)["work"], record.get(name, {}).get("work"))
        if _note(name, theirs)["work"] not in unedited:
            shelved = folder / SHELVES / (leaving or "1") / name
            _keep_as_old(shelved)
            write_whole(shelved, theirs)
            write_whole(folder / name, original)
    # Only now, so that a hand-over that is cut short gives nobody another's work.
    write_whole(folder / OWNER, json.dumps({"version": VERSION, "learner": learner}).encode())
    for name in names:
        if (shelved := folder / SHELVES / (learner or "1") / name).is_file():
            write_whole(folder / name, shelved.read_bytes())
            shelved.unlink()


def _keep_as_old(path: Path) -> Path | None:
    if not path.exists():
        return None
    return move(path, unused(lambda number: path.with_stem(f"{path.stem}_old_{number}")))


def _note(name: str, content: bytes) -> dict[str, str]:
    """Digests of a whole file, and of the part that a learner could have written."""
    work = content.replace(b"\r\n", b"\n")
    if name.endswith(".ipynb"):
        try:
            # Running a notebook changes its outputs, and adds an empty cell at the end.
            cells = [(c["cell_type"], "".join(c["source"])) for c in json.loads(content)["cells"]]
            work = json.dumps([cell for cell in cells if cell[1].strip()]).encode()
        except (ValueError, LookupError, TypeError, RecursionError):
            work = content  # A damaged notebook may still hold work.
    return {"file": hashlib.sha256(content).hexdigest(), "work": hashlib.sha256(work).hexdigest()}


def _read_record(folder: Path) -> dict[str, dict[str, str]]:
    """The notes. Without them, every file that differs from the course counts as edited."""
    try:
        record = json.loads((folder / RECORD).read_bytes())
        newer = record["version"] > VERSION
        notes = {} if newer else {name: dict(note) for name, note in record["files"].items()}
    except (FileNotFoundError, ValueError, LookupError, TypeError, AttributeError):
        return {}
    if newer:
        raise DominoError(
            f"{folder} was made by a newer Domino Lessons. Update this one, or name another folder."
        )
    return notes
