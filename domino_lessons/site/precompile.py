"""Run by the browser's Python during a build: put compiled modules in place of their sources.

It compiles just those that the kernel imports as it starts. Otherwise every visitor would compile
them again on every page.
"""

import importlib.util
import marshal
import sys
import zipfile
from pathlib import Path

HEADER = importlib.util.MAGIC_NUMBER + bytes(12)  # With no source, there is no date to check.


def precompile(folder: Path) -> None:
    """Rewrite the standard library's archive and the wheels in a folder."""
    for name in ("piplite", "pyodide_kernel", "anywidget"):
        importlib.import_module(name)
    files = [getattr(module, "__file__", None) or "" for module in list(sys.modules.values())]
    used = {file.removeprefix(f"{place}/"): file for file in files for place in sys.path}
    for path in (folder / "python_stdlib.zip", *folder.glob("*.whl")):
        with zipfile.ZipFile(path) as archive:
            members = {name: archive.read(name) for name in archive.namelist()}
        with zipfile.ZipFile(path, "w") as archive:
            for name, content in members.items():
                if name.endswith(".py") and name in used:
                    code = compile(content, used[name], "exec", dont_inherit=True)
                    name, content = f"{name}c", HEADER + marshal.dumps(code)
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    precompile(Path("/archives"))
