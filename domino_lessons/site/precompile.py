"""Run by the browser's Python during a build: add compiled modules to the archives.

It compiles just those that a page imports as it starts. Otherwise every visitor would compile them
again on every page.
"""

import importlib.util
import marshal
import sys
import sysconfig
import zipfile
from pathlib import Path

# The header of a compiled file that is to be trusted without a look at its source (PEP 552).
HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def precompile(folder: Path) -> None:
    """Add to the standard library's archive and the wheels in a folder."""
    for name in ("piplite", "pyodide_kernel", "anywidget"):
        importlib.import_module(name)
    used = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    library = next(place for place in sys.path if place.endswith(".zip"))
    for path in (folder / "python_stdlib.zip", *folder.glob("*.whl")):
        wheel = path.suffix == ".whl"
        home = sysconfig.get_path("purelib") if wheel else library
        with zipfile.ZipFile(path, "a") as archive:
            for name in archive.namelist():
                if name.endswith(".py") and f"{home}/{name}" in used:
                    code = compile(archive.read(name), f"{home}/{name}", "exec", dont_inherit=True)
                    target = importlib.util.cache_from_source(name) if wheel else f"{name}c"
                    content = HEADER + marshal.dumps(code)
                    archive.writestr(zipfile.ZipInfo(target), content, zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    precompile(Path("/archives"))
