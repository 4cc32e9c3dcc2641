"""Real JupyterLab in real Chromium, for tests and for taking screenshots.

From a script, with this folder on `sys.path`:

    with open_lab() as lab:
        lab.scratch("from domino_lessons import tiles", "tiles('6-4')")
        lab.set_theme("dark")
        lab.page.screenshot(path="tiles.png")
"""

import json
import os
import re
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from urllib.parse import quote

import nbformat
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from domino_lessons._support.syllabus import FOLDERS, course_root

expect.set_options(timeout=20_000)  # Generous, since a busy machine is not a failure.

NO_CHROMIUM = "Chromium was not found: put it on PATH, or set CHROMIUM to the browser's full path."
UNTRUSTED = "school.test"
"""A name for this machine that a browser trusts no more than any other plain http address."""
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    # Nothing leaves this machine.
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {UNTRUSTED} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    # Keep every cell in the page, so that a test can find those that are scrolled away.
    "notebook-extension/tracker": {"windowingMode": "none"},
}
KERNEL_IDLE = """() => {
    const session = window.jupyterapp?.shell.currentWidget?.sessionContext;
    const kernel = session?.session?.kernel;
    return session?.isReady && kernel?.connectionStatus === 'connected' && kernel.status === 'idle';
}"""
CLOSE_NOTEBOOK = """async () => {
    const notebook = jupyterapp.shell.currentWidget;
    await notebook.sessionContext.shutdown();
    notebook.dispose();
}"""
IS_OPEN = "(path) => jupyterapp.shell.currentWidget?.context?.path === path"


def find_chromium():
    """The path of a Chromium or Chrome, or None."""
    names = (os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, filter(None, names))), None)


@contextmanager
def chromium(profile=None):
    """A headless browser. Given a folder, it is a context with a real profile and disk cache."""
    path = find_chromium()
    if path is None:
        raise RuntimeError(NO_CHROMIUM)
    with sync_playwright() as playwright:
        kind = playwright.chromium
        launch = partial(kind.launch_persistent_context, profile) if profile else kind.launch
        browser = launch(executable_path=path, args=QUIET)
        try:
            yield browser
        finally:
            browser.close()


def axe(page, selector="html"):
    """The serious and critical accessibility faults inside `selector`, one line for each."""
    found = Axe().run(page, context=selector).response["violations"]
    return [
        f"{fault['id']}: {node['html'][:160]} {node.get('failureSummary', '')}"
        for fault in found
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"]
    ]


def tile_to_play(table):
    """Wait for our turn at a guided English table, and give a button that makes a move."""
    turn = table.locator(".dl-page").filter(has_text=re.compile("Your (pose|turn)")).first
    turn.wait_for()
    if "Your pose" in turn.inner_text():
        return turn.locator("button.dl-tile").first
    fits = turn.get_by_role("button", name="fits")
    return fits.first if fits.count() else turn.get_by_role("button", name="Say go")


def jupyter_environment(home):
    """An environment in which Jupyter neither reads nor changes the user's own settings."""
    return os.environ | {
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_DATA_DIR": str(home / "data"),
        "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
        "IPYTHONDIR": str(home / "ipython"),
    }


@contextmanager
def running(command, home, **environment):
    """Run a command that starts a Jupyter server, and give its address and token."""
    log = home / "server.log"
    with log.open("wb") as output:
        process = subprocess.Popen(
            command, env=jupyter_environment(home) | environment, stdout=output, stderr=output
        )
    try:
        give_up = time.monotonic() + 120
        while b"To access the server" not in log.read_bytes():
            if process.poll() is not None or time.monotonic() > give_up:
                raise RuntimeError(f"JupyterLab did not start:\n{log.read_text('utf-8')}")
            time.sleep(0.1)
        info = json.loads(next((home / "runtime").glob("jpserver-*.json")).read_bytes())
        yield info["url"], info["token"]
    finally:
        process.terminate()  # With no terminal, this is what takes Jupyter's path for Ctrl+C.
        try:
            process.wait(20)
        except subprocess.TimeoutExpired:
            process.kill()


class Server:
    """A JupyterLab on loopback. `root` is its copy of the course; kernels save to `progress`."""

    def __init__(self, home):
        self.root = home / "course"
        self.progress = home / "progress"
        self.settings = home / "config" / "lab" / "user-settings" / "@jupyterlab"
        self.url = self.token = None

    def reset(self):
        """Put back the course, the progress and the settings as they were at the start."""
        for folder in (self.progress, self.settings):
            shutil.rmtree(folder, ignore_errors=True)
        for name in (*FOLDERS, "docs"):
            shutil.rmtree(self.root / name, ignore_errors=True)
            (self.root / name).mkdir(parents=True, exist_ok=True)
            if (course_root() / name).is_dir():
                shutil.copytree(course_root() / name, self.root / name, dirs_exist_ok=True)
        self.write_settings()

    def write_settings(self):
        """Choose the settings that tests need, as a user would."""
        for name, values in SETTINGS.items():
            path = self.settings / f"{name}.jupyterlab-settings"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(values), encoding="utf-8")


@contextmanager
def jupyter_server():
    """Start JupyterLab on a scratch copy of the course."""
    with tempfile.TemporaryDirectory(prefix="domino-lab-", ignore_cleanup_errors=True) as home:
        server = Server(Path(home))
        server.reset()
        command = [
            *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"),
            *("--ip=127.0.0.1", "--port=0", f"--ServerApp.root_dir={server.root}"),
            "--LabApp.expose_app_in_browser=True",
            "--LabApp.extension_manager=readonly",
        ]
        progress = str(server.progress)
        with running(command, Path(home), DOMINO_LESSONS_PROGRESS=progress) as found:
            server.url, server.token = found
            yield server


@contextmanager
def started(home):
    """Run `domino-lessons start` on the folder `course` in `home`. Leaving stops it."""
    server = Server(home)
    server.write_settings()
    settings = home / "config" / "jupyter_server_config.json"
    settings.write_text('{"LabApp": {"expose_app_in_browser": true}}', encoding="utf-8")
    command = [sys.executable, "-m", "domino_lessons", "start", str(server.root), "--no-browser"]
    with running(command, home, DOMINO_LESSONS_PROGRESS=str(server.progress)) as found:
        server.url, server.token = found
        yield server


class Lab:
    """One browser tab on a `Server`. `page` is the Playwright page."""

    def __init__(self, server, page):
        self.server, self.page = server, page
        self.root, self.progress = server.root, server.progress

    def open(self, path):
        """Open a notebook such as "notebooks/00_start_here.ipynb", without running it."""
        workspace = secrets.token_hex(4)
        self.page.goto(
            f"{self.server.url}lab/workspaces/{workspace}/tree/{quote(path)}"
            f"?token={self.server.token}"
        )
        self._wait_for_kernel()
        self.page.evaluate("jupyterapp.shell.collapseLeft()")

    def turn(self, path):
        """Open a notebook in place of the one that is open, without loading JupyterLab again."""
        if self.page.url == "about:blank":
            return self.open(path)
        self.page.evaluate(CLOSE_NOTEBOOK)
        self.command("docmanager:open", path=path)
        self.page.wait_for_function(IS_OPEN, arg=path)
        self._wait_for_kernel()

    def scratch(self, *cells, run=True):
        """Write a notebook of these code cells beside the lessons, open it and run it."""
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        path = f"notebooks/scratch_{secrets.token_hex(4)}.ipynb"
        nbformat.write(notebook, self.root / path)
        self.open(path)
        if run:
            self.run_all()

    def command(self, name, **arguments):
        """Carry out a JupyterLab command, and wait for it."""
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def run_all(self):
        """Run every cell, and fail if one raises."""
        self.command("notebook:run-all-cells")
        self._wait_for_kernel()
        errors = cell_errors(self.page)
        assert not errors, errors

    def restart(self):
        """Restart the kernel, running nothing."""
        self.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        self._wait_for_kernel()

    def set_theme(self, theme):
        """Switch to the "light" or the "dark" theme."""
        name = f"JupyterLab {theme.title()}"
        self.command("apputils:change-theme", theme=name)
        self.page.wait_for_selector(f"body[data-jp-theme-name='{name}']", state="attached")
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def output(self, cell=-1):
        """The output area of a code cell, counting code cells from 0."""
        return self.page.locator(".jp-CodeCell:visible .jp-OutputArea").nth(cell)

    def axe(self, selector=".dl"):
        """The serious and critical accessibility faults in our widgets."""
        return axe(self.page, selector)

    def close(self):
        """Close the tab and stop its kernels."""
        self.page.goto("about:blank")
        for session in self.sessions():
            self._api("DELETE", f"sessions/{session['id']}")
        self.page.context.close()

    def sessions(self):
        """The server's record of each notebook that has a kernel."""
        return self._api("GET", "sessions").json()

    def _api(self, method, path):
        headers = {"Authorization": f"token {self.server.token}"}
        return self.page.request.fetch(
            f"{self.server.url}api/{path}", method=method, headers=headers
        )

    def _wait_for_kernel(self):
        self.page.wait_for_function(KERNEL_IDLE, timeout=120_000)
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")


def cell_errors(page):
    """The errors among the outputs of the open notebook."""
    return page.evaluate(
        """() => jupyterapp.shell.currentWidget.model.toJSON().cells
            .flatMap(cell => cell.outputs ?? [])
            .filter(output => output.output_type === 'error')
            .map(output => `${output.ename}: ${output.evalue}`)"""
    )


@contextmanager
def lab_tab(server, browser, **options):
    """A fresh tab on a fresh course. The options are those of Playwright's `new_context`."""
    server.reset()
    options.setdefault("viewport", {"width": 1200, "height": 1000})
    lab = Lab(server, browser.new_context(**options).new_page())
    try:
        yield lab
    finally:
        lab.close()


@contextmanager
def open_lab(**options):
    """A server, a browser and a tab, all at once."""
    with (
        jupyter_server() as server,
        chromium() as browser,
        lab_tab(server, browser, **options) as lab,
    ):
        yield lab
