"""Start a process for each job, and watch it.

The process says which step it is doing. When it hangs or crashes, the job is started again and
told to leave that step out.
"""

import faulthandler
import mmap
import os
import pickle
import signal
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import psutil

from ..._support.limits import PROCESSOR_SECONDS
from ...errors import DominoError

SECONDS: float = PROCESSOR_SECONDS
"""The backstop for one step, on the processor or doing nothing. Time in its queue is free."""
PROCESSES = min(os.cpu_count() or 1, 4)
MOST_MEMORY, LARGEST_WRITE = 1_000_000_000, 100_000_000
_ABANDONED_SECONDS, _BETWEEN_LOOKS, _IDLE_AFTER = 600, 0.05, 0.5
_HEARTBEAT = struct.Struct("qq240p")
"""The process's id, a count of its signs of life, and the name of its step."""
_FINISHED = "finished"


class Stopped(BaseException):
    """This step hung or crashed in an earlier process. The text says how: "was stopped ..."."""


@dataclass
class Steps:
    """A job, and how far it has got. A step must have the same name each time that it is run."""

    job: Callable[["Steps"], Iterable[Any]]
    results: list[Any] = field(default_factory=list)
    """What the job gave in earlier processes."""
    stopped: dict[str, str] = field(default_factory=dict)
    """The cause, for each step that is not to be tried again."""

    def work_in(self, folder: Path) -> None:
        """Do the job in this process. Each result is kept, whatever happens next."""
        with (folder / "heartbeat").open("r+b") as file:
            self._heartbeat = mmap.mmap(file.fileno(), _HEARTBEAT.size)
        self._beats, self._name, self._armed_until = 0, "", 0.0
        self.beat()
        for result in self.job(self):
            with (folder / "results").open("ab") as file:
                file.write(pickle.dumps(result))
        self._name = _FINISHED
        self.beat()

    @contextmanager
    def doing(self, name: str) -> Iterator[None]:
        """Do a step, inside any that has begun. Raises Stopped if it has failed before."""
        outer, whole = self._name, f"{self._name}/{name}"[-200:]
        if whole in self.stopped:
            raise Stopped(self.stopped[whole])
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
        _HEARTBEAT.pack_into(self._heartbeat, 0, os.getpid(), self._beats, self._name.encode())
        if (now := time.monotonic()) > self._armed_until:
            # This ends a process that hangs after its parent has been killed.
            faulthandler.dump_traceback_later(_ABANDONED_SECONDS, exit=True, file=2)
            self._armed_until = now + 10


def main() -> None:
    """Do the job in the scratch folder that the command line names."""
    folder = Path(sys.argv[1])
    steps = pickle.loads((folder / "job").read_bytes())
    if sys.platform != "win32":  # On Windows there is only the parent's slower watch.
        import resource

        for limit, most in (
            (resource.RLIMIT_DATA, MOST_MEMORY),
            (resource.RLIMIT_FSIZE, LARGEST_WRITE),
            (resource.RLIMIT_CORE, 0),
        ):
            with suppress(OSError, ValueError):
                resource.setrlimit(limit, (most, most))
    steps.work_in(folder)
    os._exit(0)  # Without waiting for any thread that a pupil's code started.


def run_all(
    jobs: Sequence[Callable[[Steps], Iterable[Any]]], progress: Iterable[object], *, restarts: int
) -> list[list[Any]]:
    """The results of each job, which must pickle. `progress` is moved on by one for each result.

    A job that still fails after so many restarts is given up, and so has results missing.
    """
    every = [Steps(job) for job in jobs]
    waiting, ticks = every[::-1], iter(progress)
    running: list[_Process] = []
    next(ticks, None)
    try:
        while waiting or running:
            while waiting and len(running) < PROCESSES:
                running.append(_Process(waiting.pop()))
            time.sleep(_BETWEEN_LOOKS)
            for process in running.copy():
                steps, cause = process.steps, process.ending()
                for result in process.new_results():
                    steps.results.append(result)
                    next(ticks, None)
                if cause:
                    step = process.last_step()
                    running.remove(process)
                    process.close()
                    if step not in (_FINISHED, *steps.stopped) and len(steps.stopped) < restarts:
                        steps.stopped[step] = cause
                        waiting.append(steps)
    finally:
        for process in running:
            process.close()
    return [steps.results for steps in every]


class _Process:
    """One go at a job, in a scratch folder of its own."""

    def __init__(self, steps: Steps) -> None:
        self.steps = steps
        self._scratch = tempfile.TemporaryDirectory(prefix="domino-", ignore_cleanup_errors=True)
        self._folder = folder = Path(self._scratch.name)
        (folder / "work").mkdir()
        (folder / "job").write_bytes(pickle.dumps(steps))
        (folder / "heartbeat").write_bytes(bytes(_HEARTBEAT.size))
        (folder / "results").touch()
        settings = {
            "DOMINO_LESSONS_PROGRESS": str(folder / "progress"),
            "IPYTHONDIR": str(folder),
            "MPLBACKEND": "agg",
            "OPENBLAS_NUM_THREADS": "1",
            "PYTHONHASHSEED": "0",
            "PYTHONUTF8": "1",
        }
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import main; main()", folder],
            cwd=folder / "work",
            env=os.environ | settings,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self._read_to = self._beats = 0
        self._spent = self._used = 0.0
        self._looked = self._busy = time.monotonic()

    def ending(self) -> str:
        """Why the process has ended or must be ended, or "" if it may go on."""
        if self._process.poll() is not None:
            return "brought Python to a stop, perhaps by using up its memory"
        pid, beats, _ = _HEARTBEAT.unpack((self._folder / "heartbeat").read_bytes())
        if not beats:  # It is still starting, and has run nothing of a pupil's.
            return ""
        with suppress(psutil.Error):
            python = psutil.Process(pid)
            if python.memory_info().rss > MOST_MEMORY:
                return "was stopped for using too much memory"
            self._charge(sum(python.cpu_times()[:2]))
        if beats != self._beats:
            self._beats, self._spent = beats, 0.0
        return f"was stopped after {SECONDS:g} seconds" if self._spent > SECONDS else ""

    def _charge(self, used: float) -> None:
        now = time.monotonic()
        if used > self._used:
            self._spent += used - self._used
            self._used, self._busy = used, now
        elif now - self._busy > _IDLE_AFTER:
            self._spent += now - self._looked
        self._looked = now

    def last_step(self) -> str:
        _, beats, step = _HEARTBEAT.unpack((self._folder / "heartbeat").read_bytes())
        if not beats:
            raise DominoError(
                "A second Python could not be started to run the code. "
                "Is the course installed, and is there memory to spare?"
            )
        return str(step.decode(errors="replace"))

    def new_results(self) -> Iterator[Any]:
        """The results that have been written in full since this was last asked."""
        with (self._folder / "results").open("rb") as file:
            file.seek(self._read_to)
            with suppress(EOFError, pickle.UnpicklingError):
                while True:
                    yield pickle.load(file)
                    self._read_to = file.tell()

    def close(self) -> None:
        """End the process and any that it started, and clear its folder away."""
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        self._scratch.cleanup()
