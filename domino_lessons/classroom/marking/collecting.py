"""Sort what was handed in. No notebook is run, and nothing in a zip ever reaches the disk."""

import hashlib
import io
import json
import os
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any, Self, TypeAlias

from ..._support.limits import LONGEST_CODE
from ..._support.records import part, read_as
from ..._support.syllabus import LESSONS
from ...errors import DominoError
from ...questions.code import EXERCISES
from ...questions.code.trial import Outcome
from .. import names
from ..pupil import handin
from ..pupil.handin import HandIn
from ..sheets.codes import Code

_DEFINITION = re.compile(r"(?m)^[ \t]*(?:def|class)[ \t]+(\w+)")
LARGEST_FILE, LARGEST_BATCH, MOST_FILES = 30_000_000, 2_000_000_000, 50_000
_DEEPEST_ZIP, _LONGEST_PATH = 3, 1_000
_BESIDE, _LARGEST_BESIDE = (".py", ".txt", ".csv", ".tsv", ".json"), 1_000_000
_CLUTTER = re.compile(
    r"(?i)(^|/)(\._[^/]*|\.[^/]*\.lock|\.DS_Store|Thumbs\.db|desktop\.ini|index\.html?|"
    r"[^/]*metadata\.(ya?ml|json|xml)|[^/]*_attempt_[\d-]+\.txt|"
    r"(__MACOSX|\.ipynb_checkpoints|__pycache__|\.git|my-progress)/.*)$"
)
"""What a computer or a platform adds to the files."""
_OWN_WORK = re.compile(r"\d\d-py-|def my_(player|pegger)")
"""The sign of a lesson in which pupils write code of their own."""
_SENT_BY_MISTAKE = {
    # A pupil could put one among their work, with questions of their own choosing.
    "domino-lessons-class": "It is a class file. To use it, give it as the class file.",
    "domino-lessons-questions": "It is the questions. Ask for the file from “Download my answers”.",
    "domino-lessons-progress": "It is saved progress. Ask for the file from “Download my answers”.",
}
_NOT_OURS = "It is not a hand-in or a notebook from this course."
REMOVED = "remove"
Source: TypeAlias = tuple[str, int, Callable[[], bytes]]
"""A file's path within the batch, its size, and how to read it."""


@dataclass(frozen=True)
class Notebook:
    """The code in a notebook, and the lessons whose exercises it holds."""

    cells: tuple[str, ...]
    lessons: tuple[int, ...] = ()
    files: tuple[tuple[str, str], ...] = ()
    """The path and the text of each file beside it that it imports or names."""

    @classmethod
    def read(cls, record: Any, path: str) -> Self:
        cells = tuple(
            "".join(map(str, cell["source"]))
            for cell in part(record, "cells", list)
            if isinstance(cell, dict)
            and cell.get("cell_type") == "code"
            and isinstance(cell.get("source"), str | list)
        )
        code = "\n".join(cells)
        if len(code) > LONGEST_CODE:
            raise DominoError(f"It has over {LONGEST_CODE:,} characters of code.")
        defined = set(_DEFINITION.findall(code))
        checked = {int(id[:2]) for id in EXERCISES if id in code}
        by_function = {int(id[:2]) for id, each in EXERCISES.items() if each.name in defined}
        by_file = {each.number for each in LESSONS if each.file.removesuffix(".ipynb") in path}
        lessons = checked or (by_file if defined else None) or by_function
        if "my_sheet(" in code and not lessons:
            raise DominoError(
                "A sheet's answers are not in its notebook. "
                "Ask for the file from “Download my answers”."
            )
        files = part(record, "files beside", dict, {})
        beside = tuple((name, part(files, name, str)) for name in files)
        return cls(cells, tuple(sorted(lessons)), beside)

    def record(self) -> dict[str, Any]:
        """What `read` makes this notebook from, given the same path."""
        cells = [{"cell_type": "code", "source": cell} for cell in self.cells]
        return {"cells": cells, "files beside": dict(self.files)}

    def with_files(self, beside: Mapping[str, str]) -> Self:
        """With those that it uses of the files in its folder, and those that they use."""
        used: dict[str, str] = {}
        reading = ["\n".join(self.cells)]
        while reading:
            code = reading.pop()
            for path in beside.keys() - used.keys():
                if _uses(code, PurePosixPath(path)):
                    used[path] = beside[path]
                    reading += [beside[path]] if path.endswith(".py") else []
        return replace(self, files=tuple(sorted(used.items())))

    def mentions(self, name: str) -> bool:
        return any(re.search(rf"\b{re.escape(name)}\b", cell) for cell in self.cells)


def _uses(code: str, path: PurePosixPath) -> bool:
    module = re.escape(path.parts[0].removesuffix(".py"))
    imports = path.suffix == ".py" and re.search(rf"\b(from|import|run)\b.*\b{module}\b", code)
    return bool(imports) or path.name in code


Work: TypeAlias = HandIn | Notebook


@dataclass(eq=False)
class Received:
    """One file that was handed in, as the class book keeps it."""

    path: str
    work: Work | None
    damage: str = ""
    """Why there is no work in it."""
    content: str = ""
    """A digest of the work."""
    batch: int = 0
    """The last time that it was among the files chosen, counting from 1."""
    unasked: bool = False
    """Whether it came while nothing was set, so that it counts for whatever it answers."""
    pupil: str = ""
    """Their key, or REMOVED."""
    by_teacher: bool = False
    revision: int = 0
    verdicts: dict[str, str] = field(default_factory=dict)
    """For each question, a 1 or a 0 for each try, so that old work need not be judged again."""
    python: dict[str, Outcome] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not self.content:
            text = json.dumps(self.work.record() if self.work else self.path)
            self.content = hashlib.sha256(text.encode()).hexdigest()[:12]

    @property
    def key(self) -> str:
        """What the book and placing.toml know it by. Two files may have one path."""
        return f"{self.content} {self.path}"

    @property
    def code(self) -> Code | None:
        return self.work.code if isinstance(self.work, HandIn) else None

    @property
    def removed(self) -> bool:
        return self.pupil == REMOVED

    @classmethod
    def read(cls, record: Any) -> Self:
        stored, path = record.get("work"), part(record, "path", str)
        return read_as(cls, record, work=_work(stored, path) if stored else None)


def collect(path: Path, without: Iterable[Path | None]) -> list[Received]:
    """The files in a folder or a zip, or a single file, leaving out the paths `without`."""
    if path.is_file():
        return _sorted([(path.name, path.stat().st_size, path.read_bytes)], alone=True)
    if not path.is_dir():
        raise DominoError(f"There is no folder or zip called {path}.")
    top, left_out = path.resolve(), {each.resolve() for each in without if each}
    found: list[Path] = []
    # A folder that cannot be opened is taken for a file, which then cannot be read either.
    for parent, folders, files in os.walk(top, onerror=lambda e: found.append(Path(e.filename))):
        folders[:] = [name for name in folders if Path(parent, name) not in left_out]
        found.extend(Path(parent, name) for name in files)
    sources: list[Source] = []
    for each in sorted(set(found) - left_out):
        # Names are UTF-8 on disk, even where the system's own encoding has no accents.
        name = os.fsencode(each.relative_to(top).as_posix()).decode(errors="replace")
        sources.append((name, each.stat().st_size if each.exists() else 1, each.read_bytes))
    return _sorted(sources, alone=False)


def collect_uploads(files: Mapping[str, bytes]) -> list[Received]:
    sources: list[Source] = [(name, len(d), partial(bytes, d)) for name, d in files.items()]
    return _sorted(sources, alone=len(files) == 1)


def _sorted(sources: list[Source], *, alone: bool) -> list[Received]:
    """Each file, but for those that a notebook uses, and the model answers in a course folder."""
    files, texts = [], {}
    for path, data in _unpacked(sources, Counter(), 0, alone=alone):
        try:
            files.append(Received(path, _work(_parsed(path, data), path)))
        except DominoError as error:
            files.append(Received(path, None, str(error)))
            if isinstance(data, bytes) and len(data) <= _LARGEST_BESIDE and path.endswith(_BESIDE):
                texts[path] = data.decode(errors="replace")
    notebooks = {file.path for file in files if isinstance(file.work, Notebook)}
    extras = set[str]()
    for place, file in enumerate(files):
        if isinstance(file.work, Notebook):
            folder = file.path[: file.path.rfind("/") + 1]
            near = {p.removeprefix(folder): texts[p] for p in texts if p.startswith(folder)}
            files[place] = Received(file.path, work := file.work.with_files(near))
            extras.update(folder + name for name, _ in work.files)
            if _is_the_courses(file.path, work, notebooks):
                extras.add(file.path)
    return [file for file in files if file.path not in extras]


def _unpacked(
    sources: list[Source], so_far: Counter[str], depth: int, *, alone: bool = False
) -> Iterator[tuple[str, bytes | DominoError]]:
    """Each path, even in zips, with its bytes or else the cause. A zip `alone` is no folder."""
    more = Counter(files=len(sources), size=sum(n for _, n, _ in sources if n <= LARGEST_FILE))
    if not so_far + more <= Counter(files=MOST_FILES, size=LARGEST_BATCH):
        raise DominoError("The batch is over 2 GB or 50,000 files. Mark it in parts.")
    so_far.update(more)
    for name, size, read in sources:
        path = names.tidy(name[-_LONGEST_PATH:].replace("\\", "/"))
        if _CLUTTER.search(path):
            continue
        try:
            is_download = not depth and path.lower().endswith(".zip")
            if size > (LARGEST_BATCH if is_download else LARGEST_FILE):
                raise DominoError("It is over 30 MB, which is too large to be a pupil's work.")
            data = _opened(read) if size else b""
            if data[:2] != b"PK" or re.search(r"(?i)\.(docx|xlsx|pptx|od[tsp])$", path):
                yield path, data
            elif depth < _DEEPEST_ZIP:
                yield from _unpacked(_members(data, "" if alone else f"{path}/"), so_far, depth + 1)
            else:
                raise DominoError("It is a zip inside too many other zips.")
        except DominoError as error:
            yield path, error


def _opened(read: Callable[[], bytes]) -> bytes:
    try:
        return read()
    except Exception as error:  # Each way of packing a zip has errors of its own.
        locked = "password" in str(error)
        cause = "it needs a password" if locked else getattr(error, "strerror", None)
        raise DominoError(f"It could not be opened: {cause or 'it is damaged'}.") from None


def _members(data: bytes, prefix: str) -> list[Source]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except Exception:
        raise DominoError("It is a damaged zip. Download it again.") from None

    def read(info: zipfile.ZipInfo) -> bytes:
        with archive.open(info) as file:
            return file.read(info.file_size)

    sources: list[Source] = []
    for info in sorted(archive.infolist(), key=lambda info: info.filename):
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # Python unpacks the other kinds in one gulp, however large they prove to be.
            raise DominoError("It is packed in an unusual way. Unzip it, and mark the folder.")
        name = info.filename
        with suppress(UnicodeError):  # A Mac writes names in UTF-8 without saying so.
            name = name.encode("cp437").decode()
        if not name.endswith("/"):
            sources.append((prefix + name, info.file_size, partial(read, info)))
    if not sources:
        raise DominoError("The zip is empty.")
    return sources


def _parsed(path: str, data: bytes | DominoError) -> Any:
    if isinstance(data, DominoError):
        raise data
    if not data.strip():
        raise DominoError("It is empty.")
    try:
        return json.loads(data)
    except UnicodeError:
        cause = "It is damaged, or was saved again in an encoding other than UTF-8."
    except (ValueError, RecursionError):
        cause = "It is damaged or cut short."
    ours = path.endswith((".json", ".ipynb")) or handin.FORMAT.encode() in data[:200]
    raise DominoError(f"{cause} Ask for it again." if ours else _NOT_OURS)


def _work(record: Any, path: str) -> Work:
    if not isinstance(record, dict):
        raise DominoError(_NOT_OURS)
    if record.get("format") == handin.FORMAT:
        return HandIn.read(record)
    if "cells" in record:
        return Notebook.read(record, path)
    raise DominoError(_SENT_BY_MISTAKE.get(str(record.get("format")), _NOT_OURS))


def _is_the_courses(path: str, notebook: Notebook, paths: set[str]) -> bool:
    """Whether it is the lesson or the solutions, in a course folder that has the exercises too."""
    exercises = re.sub(r"(^|/)(solutions|notebooks)/(?=[^/]*$)", r"\1exercises/", path)
    has_own_work = Path(path).parent.name == "notebooks" and _OWN_WORK.search(str(notebook.cells))
    return exercises != path and exercises in paths and not has_own_work
