"""The one way to write a file, to add to one, and to move one out of the way."""

import os
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

WAITS = (0.05, 0.1, 0.25, 0.6)
"""Seconds between tries at a file that another program has open."""


def write_whole(path: Path, data: bytes, *, old_to: Path | None = None) -> None:
    """Write all of a file or none of it, making its folder if need be.

    With `old_to`, a file that is already there moves to that path once the new one is on disk.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        draft.write_bytes(data)
        if old_to and path.exists():
            move(path, old_to)
        _patiently(draft.replace, path)
    finally:
        draft.unlink(missing_ok=True)


def append_whole(path: Path, data: bytes) -> None:
    """Add all of some bytes to a file or, if the disk fills, none of them."""
    path.parent.mkdir(parents=True, exist_ok=True)
    before = path.stat().st_size if path.exists() else None
    try:
        with path.open("ab") as file:
            file.write(data)
    except OSError:
        with suppress(OSError):
            if before is None:
                path.unlink()
            else:
                os.truncate(path, before)
        raise


def move(path: Path, to: Path) -> Path:
    """Set a file aside at a path that `unused` has given, making its folder if need be."""
    to.parent.mkdir(parents=True, exist_ok=True)
    return _patiently(path.rename, to)


def unused(numbered: Callable[[int], Path]) -> Path:
    """The first of the paths numbered 1, 2, 3 and so on at which there is nothing."""
    return next(path for path in map(numbered, count(1)) if not path.exists())


def _patiently(rename: Callable[[Path], Path], to: Path) -> Path:
    """Windows refuses while a virus scanner or OneDrive has the file open, which is often brief."""
    for wait in WAITS:
        try:
            return rename(to)
        except PermissionError:
            time.sleep(wait)
    return rename(to)
