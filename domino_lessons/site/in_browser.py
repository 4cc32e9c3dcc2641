"""Run by the browser's Python as it starts: fetch a large package when it is first imported.

Pyodide does that only for imports written in a cell. The coach imports NumPy in answer to a
click, where nothing can be awaited, so this fetches the wheel and waits for it.
"""


def _fetch_on_import() -> None:
    import importlib.machinery
    import io
    import sys
    import sysconfig
    import zipfile

    browser, pyodide = importlib.import_module("js"), importlib.import_module("pyodide_js")
    loaded = pyodide.loadedPackages.to_py()
    waiting = {
        name.replace("-", "_"): pyodide.lockfileBaseUrl + entry["file_name"]
        for name, entry in pyodide.lockfile.packages.to_py().items()
        if name not in loaded
    }

    class Finder:
        def find_spec(self, name: str, *_: object) -> importlib.machinery.ModuleSpec | None:
            if name not in waiting:
                return None
            request = browser.XMLHttpRequest.new()
            request.open("GET", waiting[name], False)
            request.responseType = "arraybuffer"
            try:
                request.send()
                wheel = zipfile.ZipFile(io.BytesIO(request.response.to_bytes()))
            except Exception as error:
                raise ImportError(f"{name} did not arrive. Check the connection.") from error
            wheel.extractall(sysconfig.get_path("purelib"))
            del waiting[name]
            importlib.invalidate_caches()
            return importlib.machinery.PathFinder.find_spec(name, [sysconfig.get_path("purelib")])

    sys.meta_path.append(Finder())


if __name__ == "__main__":
    _fetch_on_import()
    del _fetch_on_import
