"""The built site, served under a sub-path. DOMINO_LESSONS_SITE names a build to use instead."""

import os
import shutil

import pytest
from filelock import FileLock
from site_visitor import visiting

from domino_lessons import cli
from domino_lessons.site.server import serving

SUB_PATH = "school/year-7"


@pytest.fixture(scope="session")
def folder(tmp_path_factory, worker_id):
    """The first worker to need the site builds it for all. No test may change it."""
    own = tmp_path_factory.getbasetemp()
    shared = own if worker_id == "master" else own.parent
    folder = shared / "www" / SUB_PATH
    with FileLock(shared / "www.lock"):
        if folder.exists():
            return folder
        if built := os.environ.get("DOMINO_LESSONS_SITE"):
            shutil.copytree(built, folder)
        else:
            assert cli.main(["site", str(folder)]) == 0
    return folder


@pytest.fixture(scope="session")
def address(folder):
    with serving(folder.parent.parent) as host:
        yield f"{host}{SUB_PATH}/"


@pytest.fixture
def visitor(browser, address):
    with visiting(browser, address) as visitor:
        yield visitor
