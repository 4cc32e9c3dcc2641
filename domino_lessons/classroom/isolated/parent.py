"""Start a process for each job, and watch it.

When a process hangs or crashes, the job is started again and told which step to leave out.
"""

import os
import pickle
import signal
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeAlias

import psutil

from ..._support.limits import PROCESSOR_SECONDS
from ...errors import DominoError
from .child import (
    FINISHED,
    HEARTBEAT,
    HEARTBEAT_FILE,
    JOB_FILE,
    MOST_MEMORY,
    RESULTS_FILE,
    Earlier,
    Steps,
)

Job: TypeAlias = Callable[[Steps], None]
"""It has to be something that can be pickled."""
SECONDS: float = PROCESSOR_SECONDS
"""The backstop for one step, on the processor or doing nothing. Time in its queue is free."""
PROCESSES = min(os.cpu_count() or 1, 4)
_BETWEEN_LOOKS, _IDLE_AFTER = 0.05, 0.5


def run_all(jobs: Sequence[Job], *, restarts: int) -> Generator[tuple[int, Any], None, None]:
    """Each result as it comes, with its job's number.

    A job that still fails after so many restarts is given up, and so has results missing.
    """
    waiting = deque((number, Earlier()) for number in range(len(jobs)))
    running: dict[_Process, int] = {}
    try:
        while waiting or running:
            while waiting and len(running) < PROCESSES:
                number, earlier = waiting.popleft()
                running[_Process(jobs[number], earlier)] = number
            time.sleep(_BETWEEN_LOOKS)
            for process, number in list(running.items()):
                cause = process.ending()
                for result in process.new_results():
                    yield number, result
                if not cause:
                    continue
                _, beats, step = process.heartbeat()
                process.close()
                del running[process]
                if not beats:
                    raise DominoError(
                        "A second Python could not be started to run the code. "
                        "Is the course installed, and is there memory to spare?"
                    )
                if step != FINISHED and process.earlier.restarts < restarts:
                    process.earlier.restarts += 1
                    process.earlier.stopped[step] = cause
                    waiting.appendleft((number, process.earlier))
    finally:
        for process in running:
            process.close()


class _Process:
    """One go at a job, in a scratch folder of its own."""

    def __init__(self, job: Job, earlier: Earlier) -> None:
        self.earlier = earlier
        self._scratch = tempfile.TemporaryDirectory(prefix="domino-", ignore_cleanup_errors=True)
        self._folder = folder = Path(self._scratch.name)
        work = folder / "work"
        work.mkdir()
        (folder / JOB_FILE).write_bytes(pickle.dumps((job, earlier)))
        (folder / HEARTBEAT_FILE).write_bytes(bytes(HEARTBEAT.size))
        (folder / RESULTS_FILE).touch()
        settings = {
            "DOMINO_LESSONS_PROGRESS": str(folder / "progress"),
            "IPYTHONDIR": str(folder),
            "MPLBACKEND": "agg",
            "OPENBLAS_NUM_THREADS": "1",
            "PYTHONHASHSEED": "0",
            "PYTHONUTF8": "1",
        }
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__package__}.child import main; main()", folder],
            cwd=work,
            env=os.environ | settings,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self._read_to = 0
        self._beats = 0
        self._spent = self._used = 0.0
        self._looked = self._busy = time.monotonic()

    def heartbeat(self) -> tuple[int, int, str]:
        """The id of the Python that does the job, its signs of life so far, and its step."""
        pid, beats, step = HEARTBEAT.unpack((self._folder / HEARTBEAT_FILE).read_bytes())
        return pid, beats, step.decode(errors="replace")

    def ending(self) -> str:
        """Why the process has ended or must be ended, or "" if it may go on."""
        if self._process.poll() is not None:
            return "brought Python to a stop, perhaps by using up its memory"
        pid, beats, _ = self.heartbeat()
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

    def new_results(self) -> list[Any]:
        """The results that have been written in full since this was last asked."""
        results = []
        with (self._folder / RESULTS_FILE).open("rb") as file:
            file.seek(self._read_to)
            with suppress(EOFError, pickle.UnpicklingError):
                while True:
                    results.append(pickle.load(file))
                    self._read_to = file.tell()
        self.earlier.results += results
        return results

    def close(self) -> None:
        """End the process and any that it started, and clear its folder away."""
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        self._scratch.cleanup()
