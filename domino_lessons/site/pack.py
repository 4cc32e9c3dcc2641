"""Run by the browser's Python during a build: sort its files by when a visitor needs them.

It starts the kernel and the course, and sees which modules that took. Those are compiled, and go
into the archive `start` or stay in the standard library's archive. The others go into archives that
`in_browser.py` fetches if they are ever imported.
"""

import hashlib
import importlib
import importlib.util
import io
import json
import marshal
import pkgutil
import re
import sys
import sysconfig
import zipfile
from contextlib import suppress
from pathlib import Path, PurePosixPath

Files = dict[str, bytes]

PACKAGES = sysconfig.get_path("purelib")
COURSE = "domino_lessons"
NOT_IN_A_BROWSER = ("__main__", "cli", "site", "start")
# What the lessons import, and what Python and its libraries import only when first used.
LATE_IMPORTS = (
    *("encodings.cp437", "encodings.idna", "encodings.unicode_escape", "encodings.utf_8_sig"),
    *("_ast_unparse", "statistics", "timeit", "tomllib", "traitlets.log", "zoneinfo"),
)
# Large, and needed by few pages. Each waits for its first import, with the modules named here.
ON_FIRST_IMPORT = {
    "charset_normalizer": ("charset_normalizer",),
    "numpy": ("numpy", "numpy.ma"),
    "openpyxl": ("openpyxl",),
    "tomli_w": ("tomli_w",),
    "tqdm": ("tqdm.auto",),
    "xlsxwriter": ("xlsxwriter",),
}
# A compiled module that is believed without a look at its source (PEP 552).
HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def pack(folder: Path, wheels: Path) -> None:
    """Write the archives for a folder of wheels, beside Pyodide."""
    importlib.import_module("compression.zstd")
    first = {name.partition(".")[0] for name in sys.modules}  # Enough to unpack everything else.
    packages = {path.name.split("-")[0]: _read(path) for path in sorted(wheels.glob("*.whl"))}
    for path in wheels.glob("*.whl"):
        with zipfile.ZipFile(path) as wheel:
            wheel.extractall(PACKAGES)
    used = _rehearse()

    start = _with_cache(packages.pop(COURSE))
    library, library_rest = _split(_read(folder / "python_stdlib.zip"), used)
    for name in list(library):
        if re.split("[./]", name)[0] not in first:
            start[name] = library.pop(name)
    later = {"library-rest": library_rest}
    for name, files in packages.items():
        needed, later[f"{name}-rest"] = _split(files, used)
        if name in ON_FIRST_IMPORT:
            later[name] = needed
        else:
            start |= needed

    index = {}
    for name, files in later.items():
        if modules := sorted(filter(None, map(_module, files))):
            index[_write(folder, name, files)] = modules
    _write(folder, "start", start | {"_in_browser.json": json.dumps(index).encode()})
    _save(folder, "library", "zip", _zipped(library, zipfile.ZIP_DEFLATED))
    (folder / "python_stdlib.zip").unlink()


def _rehearse() -> dict[str, str]:
    """Do what a page does. Give each module's file, by its name in an archive."""
    importlib.invalidate_caches()
    shell = importlib.import_module("_in_browser").start_kernel()
    shell.run_cell("1 / 0")  # A traceback has imports of its own.
    sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
    for module in pkgutil.iter_modules([f"{PACKAGES}/{COURSE}"]):
        if module.name not in NOT_IN_A_BROWSER:
            _import_whole(f"{COURSE}.{module.name}")
    for names in (LATE_IMPORTS, *ON_FIRST_IMPORT.values()):
        for name in names:
            importlib.import_module(name)
    files = [getattr(module, "__file__", None) or "" for module in list(sys.modules.values())]
    return {file.removeprefix(f"{place}/"): file for file in files for place in sys.path}


def _import_whole(name: str) -> None:
    with suppress(ImportError):  # Some of the marking needs processes.
        package = importlib.import_module(name)
        for module in pkgutil.iter_modules(getattr(package, "__path__", ())):
            _import_whole(f"{name}.{module.name}")


def _split(files: Files, used: dict[str, str]) -> tuple[Files, Files]:
    """The used modules, compiled, with the data beside them; and everything else."""
    folders = {PurePosixPath(name).parent for name in files if name in used}
    needed, rest = {}, {}
    for name, content in files.items():
        path = PurePosixPath(name)
        is_data = not _module(name) and path.suffix not in (".pyi", ".pxd")
        if name in used and path.suffix == ".py":
            needed[f"{name}c"] = _compiled(content, used[name])
        elif name in used or (is_data and path.parent in folders) or path.name == "METADATA":
            needed[name] = content
        else:
            rest[name] = content
    return needed, rest


def _with_cache(files: Files) -> Files:
    """The course's modules compiled, beside their sources, which learners may want to read."""
    cache = {
        importlib.util.cache_from_source(name): _compiled(content, f"{PACKAGES}/{name}")
        for name, content in files.items()
        if name.endswith(".py")
    }
    return files | cache


def _compiled(source: bytes, file: str) -> bytes:
    return HEADER + marshal.dumps(compile(source, file, "exec", dont_inherit=True))


def _module(name: str) -> str | None:
    """The module that a file holds, if any."""
    if not name.endswith((".py", ".pyc", ".so")):
        return None
    return name.split(".")[0].removesuffix("/__init__").replace("/", ".")


def _read(path: Path) -> Files:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def _zipped(files: Files, compression: int) -> bytes:
    whole = io.BytesIO()
    with zipfile.ZipFile(whole, "w") as archive:
        for member, content in files.items():
            archive.writestr(zipfile.ZipInfo(member), content, compression)
    return whole.getvalue()


def _write(folder: Path, name: str, files: Files) -> str:
    """Write an archive, and give its name. Compressed whole, it is a third smaller than a zip.

    It is a ".bin" because stock servers do not know ".zst".
    """
    level = 3 if name.endswith("-rest") else 17  # Few visitors ever fetch the rest.
    zstd = importlib.import_module("compression.zstd")
    return _save(folder, name, "bin", zstd.compress(_zipped(files, zipfile.ZIP_STORED), level))


def _save(folder: Path, name: str, suffix: str, content: bytes) -> str:
    """Write a file with a digest in its name, so that no browser's cache can mix two builds."""
    path = folder / f"{name}.{hashlib.sha256(content).hexdigest()[:10]}.{suffix}"
    path.write_bytes(content)
    return path.name


if __name__ == "__main__":
    pack(Path("/python"), Path("/wheels"))
