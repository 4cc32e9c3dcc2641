"""Sort what was handed in. Zips are read in memory, so nothing in one ever reaches the disk."""

from __future__ import annotations

import io
import json
import os
import re
import zipfile
from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from pathlib import Path
from typing import IO, Any

from ...errors import DominoError
from ...storage import backup
from .. import book, names
from ..book import Work
from ..pupil import handin
from ..pupil.handin import HandIn
from ..sheets import own_sheet
from ..watching import Watch, unwatched
from .notebooks import Notebook

LARGEST_FILE, LARGEST_BATCH = 30_000_000, 2_000_000_000
MOST_FILES, DEEPEST_ZIP, LONGEST_PATH = 50_000, 3, 1_000
MOST_VALUES = 2_000_000
"""In one file. Each takes some tens of bytes once it is read, however few it took on disk."""
_BESIDE, _LARGEST_BESIDE = (".py", ".txt", ".csv", ".tsv", ".json"), 1_000_000
_CLUTTER = re.compile(
    r"(?i)(^|/)(\._[^/]*|\.[^/]*\.lock|\.DS_Store|Thumbs\.db|desktop\.ini|"
    r"index\.html?|[^/]*metadata\.(ya?ml|json|xml)|"
    r"(__MACOSX|\.ipynb_checkpoints|__pycache__|\.git|my-progress)/.*)$"
)
"""What a computer or a platform adds to the files."""
_OWN_WORK = re.compile(r"\d\d-py-|def my_(player|pegger)")
"""The sign of a lesson in which pupils write code of their own."""
_TOO_LARGE = "It is over 30 MB, which is too large to be a pupil's work."
_BATCH_TOO_LARGE = "The batch is over 2 GB or 50,000 files. Mark it in parts."
_NOT_OURS = "It is not a hand-in or a notebook from this course."
Source = tuple[str, Callable[[], IO[bytes]]]
"""A file's path within the batch, and how to open it."""


@dataclass
class Batch:
    """The files that can be used, and the cause for each that cannot, by their paths."""

    works: dict[str, Work] = field(default_factory=dict)
    problems: dict[str, str] = field(default_factory=dict)
    _texts: dict[str, str] = field(default_factory=dict)
    """The small files that a notebook might import or read."""
    _bytes_read: int = 0
    _files_read: int = 0

    def fill(self, sources: list[Source], watch: Watch) -> Batch:
        """Take in all of these."""
        if len(sources) > MOST_FILES:
            raise DominoError(f"There are over {MOST_FILES:,} files there. Mark them in parts.")
        for source in watch(sources, "Reading"):
            self._add(source)
        self._attach_files()
        self._drop_extras()
        return self

    def _add(self, source: Source, depth: int = 0) -> None:
        """Take in one file, whatever it turns out to be."""
        path, opener = names.tidy(source[0][-LONGEST_PATH:].replace("\\", "/")), source[1]
        if _CLUTTER.search(path):
            return
        try:
            self._files_read += 1
            if self._bytes_read > LARGEST_BATCH or self._files_read > MOST_FILES:
                raise DominoError(_BATCH_TOO_LARGE)
            data = _read(opener)
            self._bytes_read += len(data)
            if len(data) > LARGEST_FILE:
                raise DominoError(_TOO_LARGE)
            if len(data) <= _LARGEST_BESIDE and path.endswith(_BESIDE):
                self._texts[path] = data.decode(errors="replace")
            if data[:2] == b"PK" and not re.search(r"(?i)\.(docx|xlsx|pptx|od[tsp])$", path):
                self._add_zip(path, data, depth)
            else:
                self._add_record(path, _parsed(path, data))
        except DominoError as error:
            self.problems[path] = str(error)

    def _attach_files(self) -> None:
        """Give each notebook the files in its folder that it imports or names."""
        texts = {path: text for path, text in self._texts.items() if path in self.problems}
        for path, work in self.works.items():
            if isinstance(work, Notebook):
                folder = path[: path.rfind("/") + 1]
                near = {p.removeprefix(folder): t for p, t in texts.items() if p.startswith(folder)}
                self.works[path] = work = work.with_files(near)
                for name, _ in work.files:
                    self.problems.pop(folder + name, None)

    def _drop_extras(self) -> None:
        """Leave out a platform's receipts, and the model answers in a whole course folder."""
        ordered = sorted({*self.works, *self.problems})
        for path in [path for path, cause in self.problems.items() if cause == _NOT_OURS]:
            # A receipt is named as the files that came with it are, up to their own names.
            start = path.removesuffix(".txt") + "_"
            after = bisect(ordered, start)
            if any(each.startswith(start) for each in ordered[after : after + 1]):
                del self.problems[path]
        for path, work in list(self.works.items()):
            exercises = re.sub(r"(^|/)(solutions|notebooks)/(?=[^/]*$)", r"\1exercises/", path)
            code = "\n".join(work.cells) if isinstance(work, Notebook) else ""
            has_own_work = Path(path).parent.name == "notebooks" and _OWN_WORK.search(code)
            if exercises != path and exercises in self.works and not has_own_work:
                del self.works[path]

    def _keep(self, path: str, work: Work) -> None:
        """Two different files may come with one name. The second is then numbered."""
        stem, extension = os.path.splitext(path)
        paths = (f"{stem} ({n}){extension}" if n > 1 else path for n in count(1))
        self.works[next(each for each in paths if self.works.get(each, work) == work)] = work

    def _add_zip(self, path: str, data: bytes, depth: int) -> None:
        if depth >= DEEPEST_ZIP:
            raise DominoError("It is a zip inside too many other zips.")
        members = _members(io.BytesIO(data), f"{path}/")
        if self._files_read + len(members) > MOST_FILES or not members:
            raise DominoError("It is a zip of too many files." if members else "The zip is empty.")
        for source in members:
            self._add(source, depth + 1)

    def _add_record(self, path: str, record: Any) -> None:
        kind = record.get("format") if isinstance(record, dict) else None
        if kind == handin.FORMAT:
            self._keep(path, HandIn.read(record))
        elif kind == book.FORMAT:
            # A pupil could put one among their work, with questions of their own choosing.
            raise DominoError("It is a class file. To use it, give it as the class file.")
        elif kind == own_sheet.FORMAT:
            raise DominoError("It is the questions. Ask for the file from “Download my answers”.")
        elif kind == backup.FORMAT:
            raise DominoError("It is saved progress. Ask for the file from “Download my answers”.")
        elif isinstance(record, dict) and "cells" in record:
            self._keep(path, Notebook.read(record, path))
        else:
            raise DominoError(_NOT_OURS)


def _read(opener: Callable[[], IO[bytes]]) -> bytes:
    try:
        with opener() as file:
            start = file.read(65_536)
            return start + file.read(LARGEST_FILE) if len(start) == 65_536 else start
    except DominoError:
        raise
    except Exception as error:  # Each way of packing a zip has errors of its own.
        locked = "password" in str(error)
        cause = "it needs a password" if locked else getattr(error, "strerror", None)
        raise DominoError(f"It could not be opened: {cause or 'it is damaged'}.") from None


def _parsed(path: str, data: bytes) -> Any:
    if not data.strip():
        raise DominoError("It is empty.")
    if b"{" not in data[:200] and not path.endswith((".json", ".ipynb")):
        raise DominoError(_NOT_OURS)
    if len(data) > MOST_VALUES and sum(map(data.count, b",[{")) > MOST_VALUES:
        raise DominoError(
            "It holds over two million values, which is too large for a pupil's work."
        )
    try:
        return json.loads(data)
    except UnicodeError:
        cause = "It is damaged, or was saved again in an encoding other than UTF-8."
    except (ValueError, RecursionError):
        cause = "It is damaged or cut short."
    ours = path.endswith((".json", ".ipynb")) or handin.FORMAT.encode() in data[:200]
    raise DominoError(f"{cause} Ask for it again." if ours else _NOT_OURS)


def _members(file: IO[bytes], prefix: str) -> list[Source]:
    try:
        archive = zipfile.ZipFile(file)
    except Exception:
        raise DominoError("It is a damaged zip. Download it again.") from None

    sizes = (info.file_size for info in archive.infolist())
    if sum(size for size in sizes if size <= LARGEST_FILE) > LARGEST_BATCH:
        raise DominoError(_BATCH_TOO_LARGE)

    def opened(info: zipfile.ZipInfo) -> IO[bytes]:
        if info.file_size > LARGEST_FILE:
            raise DominoError(_TOO_LARGE)
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # Python unpacks the other kinds in one gulp, however large they prove to be.
            raise DominoError("It is packed in an unusual way. Unzip it, and mark the folder.")
        return archive.open(info)

    found = [(prefix + _member_name(i), i) for i in archive.infolist() if i.filename[-1:] != "/"]
    return [(name, partial(opened, info)) for name, info in sorted(found, key=lambda f: f[0])]


def _member_name(info: zipfile.ZipInfo) -> str:
    """A Mac writes names in UTF-8 without saying so."""
    with suppress(UnicodeError):
        return info.filename.encode("cp437").decode()
    return info.filename


def _opened(path: Path) -> IO[bytes]:
    return path.open("rb")


def _in_folder(folder: Path, without: set[Path], problems: dict[str, str]) -> Iterator[Source]:
    def shut(error: OSError) -> None:
        problems[Path(error.filename).name] = f"It could not be opened: {error.strerror}."

    for parent, folders, files in os.walk(folder, onerror=shut):
        folders[:] = sorted(name for name in folders if Path(parent, name) not in without)
        for path in (Path(parent, name) for name in sorted(files)):
            # Names are UTF-8 on disk, even where the system's own encoding has no accents.
            name = os.fsencode(path.relative_to(folder).as_posix()).decode(errors="replace")
            if path in without:
                continue
            if path.is_file():
                yield name, partial(_opened, path)
            else:
                problems[names.tidy(name)] = "It is a broken link, or not a file."


def collect(path: Path, *, without: Iterable[Path | None], watch: Watch = unwatched) -> Batch:
    """The work in a folder, a zip or a single file, leaving out the paths `without`."""
    batch = Batch()
    if path.is_dir():
        left_out = {each.resolve() for each in without if each}
        return batch.fill(list(_in_folder(path.resolve(), left_out, batch.problems)), watch)
    if not path.is_file():
        raise DominoError(f"There is no folder or zip called {path}.")
    with path.open("rb") as file:
        if zipfile.is_zipfile(file):
            return batch.fill(_members(file, ""), watch)
    return batch.fill([(path.name, partial(_opened, path))], watch)


def collect_uploads(files: Mapping[str, bytes], watch: Watch = unwatched) -> Batch:
    """The work in files that a browser has sent."""
    batch, sources = Batch(), list[Source]()
    for name, data in files.items():
        try:
            if not name.lower().endswith(".zip"):
                sources.append((name, partial(io.BytesIO, data)))
            else:
                sources += _members(io.BytesIO(data), f"{name}/" if len(files) > 1 else "")
        except DominoError as error:
            batch.problems[names.tidy(name)] = str(error)
    return batch.fill(sources, watch)
