"""The process that does one job. It says what it is doing, so its parent knows what to blame."""

import faulthandler
import mmap
import os
import pickle
import struct
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

HEARTBEAT = struct.Struct("qq240p")
"""The process's id, a count of its signs of life, and the name of its step."""
JOB_FILE, HEARTBEAT_FILE, RESULTS_FILE = "job", "heartbeat", "results"
FINISHED = "finished"
MOST_MEMORY, LARGEST_WRITE = 1_000_000_000, 100_000_000
ABANDONED_SECONDS = 600


class Stopped(BaseException):
    """This step hung or crashed in an earlier process. The text says how: "was stopped ..."."""


@dataclass
class Earlier:
    """What became of a job in the processes that had it before."""

    results: list[Any] = field(default_factory=list)
    stopped: dict[str, str] = field(default_factory=dict)
    """The cause, for each step that is not to be tried again."""
    restarts: int = 0


class Steps:
    """A job's line to its parent. A step must have the same name each time that the job is run."""

    def __init__(self, folder: Path, earlier: Earlier) -> None:
        self.earlier = earlier
        self._results = folder / RESULTS_FILE
        with (folder / HEARTBEAT_FILE).open("r+b") as file:
            self._heartbeat = mmap.mmap(file.fileno(), HEARTBEAT.size)
        self._pid, self._beats, self._name = os.getpid(), 0, ""
        self._armed_until = 0.0

    @contextmanager
    def doing(self, name: str) -> Iterator[None]:
        """Do a step, inside any that has begun. Raises Stopped if it has failed before."""
        outer, whole = self._name, f"{self._name}/{name}"[-200:]
        if whole in self.earlier.stopped:
            raise Stopped(self.earlier.stopped[whole])
        self._name = whole
        self.beat()
        try:
            yield
        finally:
            self._name = outer
            self.beat()

    def beat(self) -> None:
        """Show that the step is getting somewhere, which renews its allowance."""
        self._beats += 1
        HEARTBEAT.pack_into(self._heartbeat, 0, self._pid, self._beats, self._name.encode())
        if (now := time.monotonic()) > self._armed_until:
            # This ends a process that hangs after its parent has been killed.
            faulthandler.dump_traceback_later(ABANDONED_SECONDS, exit=True, file=2)
            self._armed_until = now + 10

    def tell(self, result: object) -> None:
        """Give the parent a result. It is kept, whatever happens next."""
        with self._results.open("ab") as file:
            file.write(pickle.dumps(result))

    def finish(self) -> None:
        """Say that the whole job is done."""
        self._name = FINISHED
        self.beat()


def _limit_process() -> None:
    """Ask the system for hard limits, where it has them. The parent has slower ones of its own."""
    if sys.platform != "win32":
        import resource

        for limit, most in (
            (resource.RLIMIT_DATA, MOST_MEMORY),
            (resource.RLIMIT_FSIZE, LARGEST_WRITE),
            (resource.RLIMIT_CORE, 0),
        ):
            with suppress(OSError, ValueError):
                resource.setrlimit(limit, (most, most))


def main() -> None:
    """Do the job in the scratch folder that the command line names."""
    folder = Path(sys.argv[1])
    job, earlier = pickle.loads((folder / JOB_FILE).read_bytes())
    steps = Steps(folder, earlier)
    _limit_process()
    job(steps)
    steps.finish()
    os._exit(0)  # Without waiting for any thread that a pupil's code started.
