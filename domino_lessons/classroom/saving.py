"""Put finished files in a folder or a zip."""

from __future__ import annotations

import io
import os
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from ..errors import DominoError
from ..storage.files import move, unused, write_whole


def save(files: Mapping[str, bytes], folder: Path, stale: Sequence[str] = ()) -> Path | None:
    """Write the files. Any that they replace are moved aside, to the folder that is returned.

    So is any other that matches a pattern in `stale`, which would pass for one of the new ones.
    """
    if folder.exists() and not folder.is_dir():
        raise DominoError(f"{folder} is a file. Name a folder for --out.")
    # Names go to disk as UTF-8, even where the system's own encoding has no accents.
    files = {os.fsdecode(name.encode()): data for name, data in files.items()}
    earlier = unused(lambda number: folder / "earlier" / str(number))
    for path in [path for pattern in stale for path in folder.glob(pattern)]:
        if (name := path.relative_to(folder).as_posix()) not in files:
            move(path, earlier / name)
    for name, data in files.items():
        path = folder / name
        if path.is_file() and path.read_bytes() == data:
            continue
        write_whole(path, data, old_to=earlier / name)
    return earlier if earlier.exists() else None


def zipped(files: Mapping[str, bytes], *, dated: bool = True) -> bytes:
    """The files as one download."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(name if dated else zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
