"""What every test and every notebook under test shares."""

import compileall
import os
import tempfile
from functools import partial
from pathlib import Path

import nbval.kernel
import pytest
from hypothesis import settings

PROGRESS = "DOMINO_LESSONS_PROGRESS"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def start_kernel(*, start=nbval.kernel.start_new_kernel, **options):
    """Try twice. Jupyter chooses free ports, but another process may take one before the kernel."""
    try:
        return start(**options)
    except RuntimeError:
        return start(**options)


nbval.kernel.start_new_kernel = start_kernel


def pytest_addoption(parser):
    parser.addoption(
        "--slow", action="store_true", help="also run the slow tests, and those in a browser"
    )


def pytest_configure(config):
    # Where Python is told not to keep bytecode, each notebook's kernel would compile it all again.
    compileall.compile_dir(config.rootpath / "domino_lessons", quiet=2)
    scratch = tempfile.TemporaryDirectory(prefix="domino-progress-", ignore_cleanup_errors=True)
    config.add_cleanup(scratch.cleanup)
    config.progress_root = Path(scratch.name)
    os.environ[PROGRESS] = str(config.progress_root / "collection")


def pytest_xdist_auto_num_workers(config):
    """Two workers for the whole suite, and none when particular tests are named."""
    return 0 if config.args_source is pytest.Config.ArgsSource.ARGS else 2


def pytest_itemcollected(item):
    """An explorer is stored as its picture alone, so nbval compares that and no widget's text."""
    if hasattr(item, "cell") and "explorer" in item.cell.metadata.get("tags", ()):
        skipped = (*item.parent.skip_compare, "text/plain")
        item.compare_outputs = partial(item.compare_outputs, skip_compare=skipped)


def is_slow(item):
    return item.get_closest_marker("slow") or "browser" in getattr(item, "fixturenames", ())


def pytest_collection_modifyitems(config, items):
    if config.getoption("--slow") or os.environ.get("CI") == "true":
        return
    slow = [item for item in items if is_slow(item)]
    items[:] = [item for item in items if not is_slow(item)]
    config.hook.pytest_deselected(items=slow)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """Give each test an empty progress folder. A notebook's kernel keeps its first cell's."""
    os.environ[PROGRESS] = tempfile.mkdtemp(dir=item.config.progress_root)
