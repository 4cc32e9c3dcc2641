"""The notices of what the site redistributes, from the packages' own licence files."""

import json
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

LICENCE_FILE = re.compile(r"(?i)(^|/)(licen[cs]e|copying|notice|authors)(?![^/]*\.pyi?$)[^/]*$")
# Their scripts are in the site, and their licences are with the Python packages that brought them.
JUPYTER = ("jupyterlab", "jupyterlab-widgets", "jupyterlite-core", "jupyterlite-pyodide-kernel")
# Pyodide's package has no licence files. These wheels carry the same two licences.
SAME_LICENCE = {"micropip": "Pyodide", "typing_extensions": "CPython"}

Notices = dict[str, list[tuple[list[str], str]]]
"""Under each heading, some packages and the licence that they come under."""


def notices(site: Path, wheels: Path) -> Notices:
    """The notices for a built site and the wheels that went into it."""
    return {
        "Python and its packages": _gathered(_of_wheels(wheels)),
        "Jupyter": _gathered(_of_jupyter()),
        "The scripts inside Jupyter": _gathered(_of_scripts(site)),
    }


def _gathered(licences: Iterator[tuple[str, str]]) -> list[tuple[list[str], str]]:
    packages = defaultdict(set)
    for package, text in licences:
        packages[text.strip("\r\n")].add(package)
    found = [(sorted(names), text) for text, names in packages.items()]
    return sorted(found, key=lambda notice: notice[0][0].casefold())


def _of_wheels(folder: Path) -> Iterator[tuple[str, str]]:
    for path in sorted(folder.glob("*.whl")):
        name, release, *_ = path.name.split("-")
        with zipfile.ZipFile(path) as wheel:
            files = sorted(filter(LICENCE_FILE.search, wheel.namelist()))
            texts = {file: wheel.read(file).decode(errors="replace") for file in files}
        if texts:
            parts = (f"[{file}]\n\n{text}" for file, text in texts.items())
            yield f"{name} {release}", "\n\n".join(parts)
        if name in SAME_LICENCE:
            yield SAME_LICENCE[name], texts[f"{name}-{release}.dist-info/licenses/LICENSE"]


def _of_jupyter() -> Iterator[tuple[str, str]]:
    for name in JUPYTER:
        package = distribution(name)
        for file in package.files or ():
            if file.parts[0].endswith(".dist-info") and LICENCE_FILE.search(file.name):
                yield f"{name} {package.version}", file.read_text(encoding="utf-8")


def _of_scripts(site: Path) -> Iterator[tuple[str, str]]:
    for path in sorted(site.rglob("third-party-licenses.json")):
        for package in json.loads(path.read_bytes())["packages"]:
            stated = (
                f"Licence: {package['licenseId'] or 'not stated'}. The package has no file of it."
            )
            yield f"{package['name']} {package['versionInfo']}", package["extractedText"] or stated
