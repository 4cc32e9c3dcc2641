"""Gather what runs in the browser: Pyodide, the wheels for it, and JupyterLite."""

import json
import re
import shutil
import subprocess
import sys
import tarfile
import zipfile
from importlib.metadata import version
from pathlib import Path
from typing import Any

from ..errors import DominoError
from ..storage.files import write_whole
from ..widgets.board import Board

PACKAGE = Path(__file__).parent.parent
KERNEL = "@jupyterlite/pyodide-kernel-extension"
EXTENSIONS = (KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget")
PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")

# Everything fetched has one version, so that a rebuild ships what was tested. Pyodide's follows
# from the kernel's, which pyproject.toml pins with the widgets.
FROM_PYODIDE = ("ipython", "micropip", "typing-extensions")  # With all they need, as it lists them.
AS_INSTALLED = ("anywidget", "ipywidgets")  # They must match their JavaScript.
PINNED = (
    "charset-normalizer==3.5.3",
    "comm==0.2.3",
    "et-xmlfile==2.0.0",
    "numpy==2.6.0rc1",  # The first with a published wheel for the browser.
    "openpyxl==3.1.5",
    "psygnal==0.17.0",
    "tomli-w==1.2.0",
    "tqdm==4.70.2",
    "xlsxwriter==3.3.7",
)


def add_python(folder: Path, wheels: Path) -> dict[str, Any]:
    """Fill one folder with the browser's Python and another with the wheels that went into it.

    Gives the kernel's settings, but for the address of its loader, which is among the assets.
    """
    folder.mkdir()
    wheels.mkdir()
    lock = _unpack_pyodide(folder, wheels)
    _fetch_wheels(wheels, lock)
    write_our_wheel(wheels)
    # Pyodide insists on a list of the packages that it could fetch for itself.
    nothing = json.dumps({"info": lock["info"], "packages": {}})
    (folder / "pyodide-lock.json").write_text(nothing, encoding="utf-8")
    _run("pack Python", "node", Path(__file__).with_name("pack.mjs"), folder, wheels, cwd=wheels)
    engine = folder / next(wheels.glob("pyodide-*.tgz")).stem  # Named by its version, for caches.
    engine.mkdir()
    for path in list(folder.glob("pyodide*.*")):
        if path.is_file():
            path.rename(engine / path.name.replace(".mjs", ".js"))
    (folder / "board.js").write_text(Board._esm, encoding="utf-8")

    def address(archive: str) -> str:
        return f"./{folder.name}/{next(folder.glob(f'{archive}.*')).name}"

    return {
        "disablePyPIFallback": True,
        "loadPyodideOptions": {
            "engineURL": f"./{folder.name}/{engine.name}/",
            "stdLibURL": address("library"),
            "startURL": address("start"),
            # The kernel would try to install any of these that was not listed.
            "packages": "comm ipykernel ipython jedi micropip piplite pyodide-kernel".split(),  # noqa: SIM905
            "env": {"DOMINO_LESSONS_PROGRESS": "/home/my-progress"},
        },
    }


def _fetch_wheels(folder: Path, lock: Any) -> None:
    info, known = lock["info"], {_normal(name): entry for name, entry in lock["packages"].items()}
    names = list(FROM_PYODIDE)
    for name in names:
        names += [need for need in map(_normal, known[name]["depends"]) if need not in names]
    python = info["python"].rpartition(".")[0]
    _run(
        "fetch the browser's Python packages",
        *(sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"),
        *(f"--platform=pyemscripten_{info['abi_version']}_wasm32", f"--python-version={python}"),
        *(f"--dest={folder}", *PINNED),
        *(f"{name}=={known[name]['version']}" for name in names),
        *(f"{name}=={version(name)}" for name in AS_INSTALLED),
        cwd=folder,
    )
    for name in ("ipykernel", "piplite", "pyodide_kernel"):
        shutil.copy(next(_extension(KERNEL).glob(f"static/pypi/{name}-*.whl")), folder)


def write_our_wheel(folder: Path) -> Path:
    """Pack this package, less the notebooks, as a wheel."""
    files = {
        path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes()
        for path in sorted(PACKAGE.rglob("*"))
        if path.is_file() and not {"_course", "__pycache__"} & {*path.relative_to(PACKAGE).parts}
    }
    files["_in_browser.py"] = Path(__file__).with_name("in_browser.py").read_bytes()
    release = version("domino-lessons")
    info = f"domino_lessons-{release}.dist-info"
    metadata = f"Metadata-Version: 2.1\nName: domino-lessons\nVersion: {release}\n"
    files[f"{info}/METADATA"] = metadata.encode()
    path = folder / f"domino_lessons-{release}-py3-none-any.whl"
    with zipfile.ZipFile(path, "w") as wheel:
        for name, content in files.items():
            wheel.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return path


def add_jupyterlite(
    site: Path, work: Path, source: Path, names: list[str], kernel: dict[str, Any]
) -> dict[str, Any]:
    """Build JupyterLite with these files of the course, and give its notebook app's settings."""
    lite = work / "lite"
    for name in names:
        write_whole(lite / "files" / name, (source / name).read_bytes())
    shutil.copyfile(PACKAGE / "start/lab/overrides.json", lite / "overrides.json")
    options = {
        "apps": ["lab", "notebooks"],
        "federated_extensions": [str(_extension(name)) for name in EXTENSIONS],
        "ignore_sys_prefix": ["federated_extensions"],
        "no_sourcemaps": True,
        "output_dir": str(site),
    }
    text = json.dumps({"LiteBuildConfig": options})
    (lite / "jupyter_lite_config.json").write_text(text, encoding="utf-8")
    _run("build JupyterLite", sys.executable, "-m", "jupyterlite_core", "build", cwd=lite)

    whole = json.loads((site / "jupyter-lite.json").read_bytes())
    config: dict[str, Any] = whole["jupyter-config-data"]
    config.setdefault("litePluginSettings", {}).setdefault(f"{KERNEL}:kernel", {}).update(kernel)
    config["exposeAppInBrowser"] = True
    (site / "jupyter-lite.json").write_text(json.dumps(whole, indent=1), encoding="utf-8")
    return config


def _unpack_pyodide(folder: Path, work: Path) -> Any:
    """Unpack the Pyodide that the kernel was made for, and give its list of packages."""
    from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

    npm = shutil.which("npm") or "npm"
    _run("fetch Pyodide", npm, "pack", f"pyodide@{PYODIDE_VERSION}", "--loglevel=error", cwd=work)
    with tarfile.open(next(work.glob("pyodide-*.tgz"))) as archive:
        files = {
            member.name.removeprefix("package/"): content.read()
            for member in archive
            if (content := archive.extractfile(member))
        }
    for name in PYODIDE_FILES:
        (folder / name).write_bytes(files[name])
    return json.loads(files["pyodide-lock.json"])


def _extension(name: str) -> Path:
    from jupyter_core.paths import ENV_JUPYTER_PATH, jupyter_path

    for place in (*ENV_JUPYTER_PATH, *jupyter_path()):
        if (path := Path(place, "labextensions", name)).is_dir():
            return path
    raise DominoError(f"The site needs the JupyterLab extension {name}, which is not installed.")


def _normal(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def _run(purpose: str, *command: str | Path, cwd: Path) -> None:
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, errors="replace")
    if done.returncode:
        last_words = "\n".join((done.stdout + done.stderr).strip().splitlines()[-8:])[-2000:]
        raise DominoError(f"Could not {purpose}. The tool said:\n{last_words}")
