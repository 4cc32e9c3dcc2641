"""The browser's Python imports this as `_in_browser`, to start the kernel and to turn pages."""

import gc
import importlib
import importlib.machinery
import io
import json
import os
import sys
import types
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

PACKAGES = Path(__file__).parent
MOST_WRITES = 1000
ADDRESS = "DOMINO_LESSONS_ADDRESS"  # See _support/address.py.

_showing = ""
"""The address that the page has in its address bar."""


def start(address: str) -> None:
    """Make this Python behave as an installed one does. `address` is where the archives are."""
    sys.meta_path.append(_Fetcher(address))
    start_kernel()
    # Given as text, the script would be a new module for each board, and a browser never frees one.
    board = sys.modules["domino_lessons.widgets.board"].Board
    board._esm = f"{address}board.js?{zlib.crc32(board._esm.encode())}"
    gc.freeze()  # What is here now stays, so the sweep between pages need not look at it.


def start_kernel() -> Any:
    """Start IPython and the widgets, and give the shell.

    This comes before the browser's storage is mounted, where each import would look first.
    """
    # IPython would load its terminal and Jedi, which are half of its weight.
    terminal = sys.modules["IPython.terminal.embed"] = types.ModuleType("embed")
    vars(terminal)["embed"] = None
    for name in ("piplite", "pyodide_kernel", "anywidget"):
        importlib.import_module(name)
    kernel = sys.modules["pyodide_kernel"]
    kernel.ipython_shell.Completer.use_jedi = False
    _send_none_as_null(kernel.comm.Comm)
    _limit_printing(kernel)
    for name in ("domino_lessons.widgets", "domino_lessons.practice"):
        importlib.import_module(name)
    return kernel.ipython_shell


def turn_to(folder: str, address: str) -> None:
    """Release the last page's widgets and names, and stand where the next page's notebook is."""
    global _showing
    sys.modules["ipywidgets"].Widget.close_all()
    for name in ("last_exc", "last_type", "last_value", "last_traceback"):
        vars(sys).pop(name, None)
    sys.modules["pyodide_kernel"].ipython_shell.reset()
    gc.collect()
    os.environ[ADDRESS] = _showing = address
    with suppress(ValueError):
        sys.path.remove("")  # A page imports nothing from storage, and each look there is slow.
    place = Path("/drive", folder)
    place.mkdir(parents=True, exist_ok=True)
    os.chdir(place)


def news() -> str:
    """What the page must know after a cell or a click, as JSON: who is working, and its address."""
    global _showing
    old, _showing = _showing, os.environ.get(ADDRESS, "")
    folder = sys.modules["domino_lessons.storage.learners"].here().working().folder
    has_progress = any((folder / name).exists() for name in ("answers", "games"))
    moved = {"from": old, "to": _showing} if old != _showing else None
    return json.dumps(learner_menu({}) | {"hasProgress": has_progress, "address": moved})


def learner_menu(request: dict[str, str]) -> Any:
    return sys.modules["domino_lessons.storage.learners"].here().answer_menu(request)


class _Fetcher:
    """Fetches an archive when one of its modules is first imported.

    The coach imports NumPy in answer to a click, where nothing can be awaited, so this waits.
    """

    def __init__(self, address: str) -> None:
        index = json.loads((PACKAGES / "_in_browser.json").read_bytes())
        self._archives = {name: address + file for file in index for name in index[file]}
        self._fetched: set[str] = set()

    def find_spec(self, name: str, *_: object) -> importlib.machinery.ModuleSpec | None:
        archive = self._archives.get(name)
        if not archive:
            return None
        if archive not in self._fetched:
            zstd = importlib.import_module("compression.zstd")
            request = importlib.import_module("js").XMLHttpRequest.new()
            request.open("GET", archive, False)
            request.responseType = "arraybuffer"
            try:
                request.send()
                files = zipfile.ZipFile(io.BytesIO(zstd.decompress(request.response.to_bytes())))
            except Exception as error:
                advice = "Check the connection, and reload the page."
                raise ImportError(f"{name} did not arrive. {advice}") from error
            files.extractall(PACKAGES)
            self._fetched.add(archive)
            importlib.invalidate_caches()
        folder = PACKAGES.joinpath(*name.split(".")[:-1])
        return importlib.machinery.PathFinder.find_spec(name, [str(folder)])


def _send_none_as_null(comm: Any) -> None:
    """Have a widget's None reach its JavaScript as null. Pyodide would make it undefined."""
    null = importlib.import_module("pyodide.ffi").jsnull
    publish = comm.publish_msg

    def as_json(value: object) -> object:
        if isinstance(value, dict):
            return {key: as_json(each) for key, each in value.items()}
        if isinstance(value, list | tuple):
            return [as_json(each) for each in value]
        return null if value is None else value

    def publish_msg(self: object, msg_type: str, data: object = None, **more: object) -> None:
        publish(self, msg_type, as_json(data or {}), **more)

    comm.publish_msg = publish_msg


def _limit_printing(kernel: Any) -> None:
    """Cut off a flood of printing, which would freeze the page and its Stop button."""
    stream = kernel.LiteStream
    write = stream.write
    request, writes = None, 0

    def limited(self: object, text: str) -> None:
        nonlocal request, writes
        current = getattr(kernel.kernel_instance, "_parent_header", None)
        if current is not request:
            request, writes = current, 0
        writes += 1
        if writes <= MOST_WRITES:
            write(self, text)
        elif writes == MOST_WRITES + 1:
            write(self, "\n… and more, which is too much to show.\n")

    stream.write = limited
