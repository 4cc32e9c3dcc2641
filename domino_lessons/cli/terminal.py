"""What the commands share: paths, files and a progress bar."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from ..errors import DominoError


def user_path(text: str) -> Path:
    return Path(os.path.expanduser(text))


def watch_progress(items: Sequence[Any], doing: str) -> Iterable[Any]:
    from tqdm import tqdm

    shape = "{desc:<13}{percentage:3.0f}% |{bar:30}| {n_fmt} of {total_fmt}"
    return tqdm(items, desc=doing, bar_format=shape, disable=not items)


def read_file(path: Path, most: int) -> bytes:
    if not path.is_file():
        what = "is a folder, not a file" if path.is_dir() else "was not found"
        raise DominoError(f"{path} {what}.")
    with path.open("rb") as file:
        return file.read(most + 1)


def save_files(files: Mapping[str, bytes], folder: Path, stale: Sequence[str] = ()) -> None:
    from ..classroom.saving import save

    if earlier := save(files, folder, stale):
        print(f"The files that were there before are kept in {earlier}.")
