"""What the commands share: paths, files and a progress bar."""

import argparse
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from ..errors import DominoError
from ..storage.files import move, unused, write_whole


def user_path(text: str) -> Path:
    return Path(os.path.expanduser(text))


def user_folder(text: str) -> Path:
    try:
        return Path(text).expanduser().resolve()
    except RuntimeError as error:
        raise argparse.ArgumentTypeError(f"there is no home folder for {text}") from error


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
    """Write the files. Any that they replace are moved aside.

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
        if not path.is_file() or path.read_bytes() != data:
            write_whole(path, data, old_to=earlier / name)
    if earlier.exists():
        print(f"The files that were there before are kept in {earlier}.")
