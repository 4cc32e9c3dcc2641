"""Make a built site fit for any server, and list its files for the offline copy."""

import hashlib
import json
import shutil
from pathlib import Path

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
    """The last step of a build."""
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
