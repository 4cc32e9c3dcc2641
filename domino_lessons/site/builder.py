"""Build the site to one side, then put it in place without touching anyone else's files."""

import hashlib
import importlib.util
import json
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from .._support.syllabus import course_root
from ..errors import DominoError
from ..start.folder import course_files
from ..storage.files import write_whole
from .licences import notices
from .runtime import add_jupyterlite, add_python

RECORD = ".domino-lessons-site.json"
VERSION = 1
TOOLS = ("jinja2", "jupyterlite_core", "jupyterlite_pyodide_kernel", "markdown_it", "pip")


def build(
    folder: Path, *, solutions: bool = True, say: Callable[[str], object] = lambda _: None
) -> None:
    """Build the site in a folder that is new, is empty, or holds an earlier build."""
    earlier = _earlier_build(folder)
    _check_tools()
    from .pages import write_pages  # This needs the tools.

    source = course_root()
    names = [n for n in course_files(source) if solutions or not n.startswith("solutions/")]
    with tempfile.TemporaryDirectory(prefix="domino-site-") as scratch:
        work, site = Path(scratch), Path(scratch) / "site"
        say("Fetching Python for the browser.")
        kernel = add_python(work / "python", work / "wheels")
        say("Building the pages.")
        config = add_jupyterlite(site, work, source, names, kernel)
        shutil.move(work / "python", site)
        write_pages(site, source, names, config, notices(site, work / "wheels"))
        finish(site)
        _put_in_place(site, folder, earlier)


def _check_tools() -> None:
    needs = []
    if missing := [name for name in TOOLS if not importlib.util.find_spec(name)]:
        needs.append(f'{", ".join(missing)} (in the checkout, run: pip install ".[site]")')
    if not (shutil.which("node") and shutil.which("npm")):
        needs.append("Node.js with npm")
    if needs:
        raise DominoError(f"To build the site, first install {' and '.join(needs)}.")


def _earlier_build(folder: Path) -> set[str]:
    """The files that an earlier build left in the folder, which are ours to replace."""
    if folder.exists() and not folder.is_dir():
        raise DominoError(f"{folder} is a file. Name a new or empty folder for the site.")
    if not (folder / RECORD).exists():
        if folder.exists() and {path.name for path in folder.iterdir()} - {".git", ".DS_Store"}:
            raise DominoError(
                f"{folder} has other files in it. Name a new or empty folder for the site."
            )
        return set()
    with suppress(ValueError, LookupError, TypeError):
        record = json.loads((folder / RECORD).read_bytes())
        if record["version"] == VERSION:
            return set(record["files"]) & _files(folder)
    raise DominoError(f"{folder / RECORD} is damaged, or from a newer version. Name a new folder.")


def _files(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def _put_in_place(site: Path, folder: Path, earlier: set[str]) -> None:
    def record(names: set[str]) -> None:
        text = json.dumps({"version": VERSION, "files": sorted(names)}, indent=0)
        write_whole(folder / RECORD, text.encode())

    new = _files(site)
    if clashes := sorted(name for name in new - earlier if (folder / name).exists()):
        raise DominoError(f"The site needs the name {folder / clashes[0]}. Move that file first.")
    record(new | earlier)  # First, so that a build cut short can be run again.
    for name in sorted(new, key=lambda name: name.endswith(".html")):  # A page needs the rest.
        write_whole(folder / name, (site / name).read_bytes())
    for name in earlier - new:
        (folder / name).unlink()
        for parent in Path(name).parents[:-1]:
            with suppress(OSError):  # It goes only if it is empty.
                (folder / parent).rmdir()
    record(new)


ROOT_FILES = Path(__file__).with_name("root")
LIST = "edition.json"
WORKER = "service-worker.js"
# What JupyterLite leaves that no page uses. Stock servers do not know most of these kinds of file.
UNUSED = (
    *("**/*.orig", "**/*.ttf", "**/*.whl", "**/jupyter-lite.ipynb"),
    *("manifest.webmanifest", "icon-*.png", "rspack.*"),
)
AS_TEXT = (".ipynb", ".md")
TEXT = (".css", ".html", ".js", ".json", ".svg", ".txt")


def finish(site: Path) -> None:
    for path in [path for pattern in UNUSED for path in site.glob(pattern)]:
        path.unlink()
    for path in [path for path in site.glob("files/**/*") if path.suffix in AS_TEXT]:
        path.rename(f"{path}.txt")
    # A site can have only one service worker, so ours and JupyterLite's share a file.
    workers = b"\n".join((folder / WORKER).read_bytes() for folder in (ROOT_FILES, site))
    shutil.copytree(ROOT_FILES, site, dirs_exist_ok=True)
    (site / WORKER).write_bytes(workers)
    write_list(site)
    (site / ".nojekyll").touch()  # Or GitHub Pages drops files whose names begin with "_".


def write_list(site: Path) -> None:
    """A digest for each file, so that a browser can tell when it has one whole edition."""
    files = {}
    for path in sorted(path for path in site.rglob("*") if path.is_file()):
        content = path.read_bytes()
        if path.suffix in TEXT and b"\r\n" in content:  # Or git may change it on its way there.
            content = content.replace(b"\r\n", b"\n")
            path.write_bytes(content)
        name = path.relative_to(site).as_posix()
        if name not in (LIST, WORKER) and not path.name.startswith("."):
            files[name] = {"digest": _digest(content), "size": len(content)}
    edition = {"edition": _digest(json.dumps(files).encode()), "files": files}
    (site / LIST).write_bytes(json.dumps(edition).encode())


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
