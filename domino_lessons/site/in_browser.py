"""Run by the browser's Python as it starts, to make it behave as an installed one does.

This runs in the notebook's own namespace, so it imports inside functions and leaves nothing behind.
"""


def _fetch_on_import() -> None:
    """Fetch a large package when it is first imported.

    Pyodide does that only for imports written in a cell. The coach imports NumPy in answer to a
    click, where nothing can be awaited, so this fetches the wheel and waits for it.
    """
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


def _send_none_as_null() -> None:
    """Have a widget's None reach its JavaScript as null. Pyodide would make it undefined."""
    import importlib

    null = importlib.import_module("pyodide.ffi").jsnull
    comm = importlib.import_module("pyodide_kernel.comm").Comm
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


if __name__ == "__main__":
    _fetch_on_import()
    _send_none_as_null()
    del _fetch_on_import, _send_none_as_null
