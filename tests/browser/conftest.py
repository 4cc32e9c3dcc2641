"""Fixtures for the tests that drive a real browser."""

import os

import harness
import pytest


@pytest.fixture(scope="session")
def browser():
    if harness.find_chromium() is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(harness.NO_CHROMIUM)
    with harness.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser):
    with harness.jupyter_server() as server:
        yield server


@pytest.fixture
def lab(server, browser):
    """A JupyterLab tab, with an untouched course and no progress."""
    with harness.lab_tab(server, browser) as lab:
        yield lab
