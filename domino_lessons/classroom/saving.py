"""Put finished files in a folder or a zip."""

from __future__ import annotations

import io
import os
import zipfile
from collections.abc import Mapping
from itertools import count
from pathlib import Path

from ..errors import DominoError


def save(files: Mapping[str, bytes], folder: Path, stale: str = "") -> Path | None:
    """Write the files. Any that they replace are moved aside, to the folder that is returned.

    So is any other that matches the pattern `stale`, which would pass for one of the new ones.
    """
    if folder.exists() and not folder.is_dir():
        raise DominoError(f"{folder} is a file. Name a folder for --out.")
    # Names go to disk as UTF-8, even where the system's own encoding has no accents.
    files = {os.fsdecode(name.encode()): data for name, data in files.items()}
    earlier = next(path for n in count(1) if not (path := folder / "earlier" / str(n)).exists())

    def set_aside(name: str) -> None:
        (earlier / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).rename(earlier / name)

    for path in list(folder.glob(stale)) if stale else ():
        if (name := path.relative_to(folder).as_posix()) not in files:
            set_aside(name)
    for name, data in files.items():
        path = folder / name
        if path.is_file() and path.read_bytes() == data:
            continue
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(".domino-lessons.tmp")
        draft.write_bytes(data)
        if path.exists():
            set_aside(name)
        draft.replace(path)
    return earlier if earlier.exists() else None


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The files as one download."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()
