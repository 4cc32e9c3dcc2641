"""A learner's files. Trouble with them becomes a notice, and never stops a lesson."""

from contextlib import suppress
from pathlib import Path

from .files import append_whole, move, unused, write_whole

_FULL = "cannot save"


class Disk:
    """Reads and writes under one folder. What cannot be written is held until it can be."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._additions: dict[Path, bytes] = {}
        self._replacements: dict[Path, bytes] = {}
        self._unreadable: set[Path] = set()
        """Files that are there but could not be used. They are never written over."""
        self._notices: dict[object, str | None] = {}

    def notify(self, about: object, notice: str) -> None:
        """Add a notice, unless there has been one about the same thing."""
        self._notices.setdefault(about, notice)

    def take_notices(self) -> list[str]:
        """The notices that have not been shown yet."""
        fresh = [text for text in self._notices.values() if text]
        self._notices = dict.fromkeys(self._notices)
        return fresh

    def shown(self, path: Path) -> str:
        """A path as a notice gives it."""
        top = self._folder.parents[1] if self._folder.parent.name == "learners" else self._folder
        return path.relative_to(top.parent).as_posix()

    def listing(self, folder: Path, suffix: str) -> set[Path]:
        """The files of one kind in a folder, with those that are waiting to be written."""
        found = {path for path in self._additions | self._replacements if path.parent == folder}
        with suppress(OSError):
            found.update(folder.iterdir())
        return {path for path in found if path.suffix == suffix}

    def read(self, path: Path) -> bytes | None:
        """A file with whatever is waiting to be written to it, or None if there is none."""
        if path in self._replacements:
            return self._replacements[path]
        waiting = self._additions.get(path)
        try:
            data = path.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return waiting
        except OSError as error:
            self._unreadable.add(path)
            notice = f"{self.shown(path)} could not be opened ({error.strerror}). It is kept."
            self.notify(path, notice)
            return waiting
        self._unreadable.discard(path)
        return data + (waiting or b"")

    def append(self, path: Path, data: bytes) -> None:
        """Add to a file at the next `flush`."""
        self._additions[path] = self._additions.get(path, b"") + data

    def replace(self, path: Path, data: bytes) -> None:
        """Replace a file at the next `flush`."""
        self._replacements[path] = data

    def replace_now(self, path: Path, data: bytes, *, keep_old: bool = False) -> None:
        """Replace a file that has just been read, or raise OSError."""
        keep_old |= path in self._unreadable
        write_whole(path, data, old_to=_beside(path, "replaced") if keep_old else None)
        self._additions.pop(path, None)
        self._replacements.pop(path, None)
        self._unreadable.discard(path)

    def set_aside(self, path: Path) -> Path:
        """Keep a file that cannot be used where nothing will overwrite it, and give that place."""
        self._replacements.pop(path, None)
        try:
            return move(path, _beside(path, "damaged"))
        except OSError:
            self._unreadable.add(path)
            return path

    def flush(self) -> bool:
        """Write whatever is waiting, and say if that ends a failure. Both get a notice."""
        failure = None
        for path, data in [*self._additions.items(), *self._replacements.items()]:
            try:
                if path in self._additions:
                    append_whole(path, data)
                    del self._additions[path]
                else:
                    self.replace_now(path, data)
            except OSError as error:
                failure = error
        if failure:
            self._notices.pop("saved", None)
            self.notify(
                _FULL,
                f"Your progress cannot be saved in {self.shown(self._folder)} "
                f"({failure.strerror}). Keep this page open: once that is mended, your next click "
                "will save everything.",
            )
        elif _FULL in self._notices:
            del self._notices[_FULL]
            self._notices["saved"] = "Your progress is being saved again, and nothing was lost."
            return True
        return False


def _beside(path: Path, why: str) -> Path:
    return unused(lambda number: path.with_name(f"{path.name}.{why}-{number}"))
