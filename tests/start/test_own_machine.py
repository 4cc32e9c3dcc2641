"""The course starts on a machine that has settings, old packages and limits of its own."""

import ast
import json
import os
import re
import runpy
import subprocess
import sys
import time
import tomllib
import urllib.request
from importlib.metadata import packages_distributions
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from jupyter_client.manager import KernelManager

from domino_lessons.start import jupyter

ROOT = Path(__file__).parents[2]
RUN = runpy.run_path(str(ROOT / "run.py"))


def test_encryption_is_not_asked_of_a_jupyter_that_lacks_it(monkeypatch):
    monkeypatch.delattr(KernelManager, "transport_encryption", raising=False)
    monkeypatch.setattr("jupyterlab.labapp.LabApp.initialize_server", sys.exit)
    with pytest.raises(SystemExit) as stopped:
        jupyter.open_lab(Path("course"), "first.ipynb", browser=False)
    assert "--MappingKernelManager.transport_encryption=disabled" in stopped.value.code


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Snaps are for Linux.")
def test_old_settings_do_not_matter_and_a_snap_can_open_the_address(tmp_path):
    def write(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")

    elsewhere = {
        "root_dir": str(tmp_path / ".jupyter"),
        "preferred_dir": str(tmp_path / ".jupyter"),
    }
    settings = {"FileContentsManager": elsewhere, "IdentityProvider": {"token": ""}}
    write(".jupyter/jupyter_server_config.json", json.dumps(settings))
    gone = {"argv": ["/no/such/python"], "display_name": "Old", "language": "python"}
    write(".local/share/jupyter/kernels/python3/kernel.json", json.dumps(gone))
    write("browser", '#!/bin/sh\necho "$1" > ~/opening && mv ~/opening ~/opened\n')
    (tmp_path / "browser").chmod(0o700)
    environment = {name: value for name, value in os.environ.items() if "XDG" not in name}
    environment |= {"HOME": str(tmp_path), "BROWSER": str(tmp_path / "browser")}
    environment |= {"JUPYTER_PREFER_ENV_PATH": "0"}

    with subprocess.Popen([sys.executable, "-m", "domino_lessons"], env=environment) as server:
        try:
            while not (tmp_path / "opened").exists():
                assert server.poll() is None
                time.sleep(0.1)
            page = Path(urlsplit((tmp_path / "opened").read_text("utf-8").strip()).path)
            assert page.parent == tmp_path / "my-domino-lessons"
            assert page.stat().st_mode & 0o077 == 0, "It holds the token."
            found = re.search(r"(http://127.0.0.1:\d+)/\S*token=(\w+)", page.read_text("utf-8"))
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

            def api(path, data=None):
                with direct.open(f"{found[1]}/api/{path}?token={found[2]}", data) as reply:
                    return json.load(reply)

            assert api("contents/notebooks/00_start_here.ipynb")["type"] == "notebook"
            assert api("kernelspecs")["kernelspecs"]["python3"]["spec"]["display_name"] != "Old"
            assert api("kernels", b"{}")["name"] == "python3"
        finally:
            server.terminate()
    assert not page.exists()


@pytest.mark.slow
def test_the_set_up_overrules_pips_user_setting_and_names_its_real_fault(tmp_path):
    (tmp_path / "run.py").write_bytes((ROOT / "run.py").read_bytes())
    project = '[build-system]\nrequires = []\nbuild-backend = "no_such_backend"\n'
    (tmp_path / "pyproject.toml").write_text(project, encoding="utf-8")
    command = [sys.executable, "-m", "venv", "--without-pip", tmp_path / ".venv"]
    subprocess.run(command, check=True)
    pip = {"PYTHONPATH": str(Path(__import__("pip").__file__).parents[1])}
    environment = os.environ | pip | {"PIP_USER": "true", "PIP_NO_INDEX": "true"}
    done = subprocess.run(
        [sys.executable, tmp_path / "run.py"], env=environment, capture_output=True, text=True
    )
    assert done.returncode == 1
    assert "no_such_backend" in done.stderr.partition("pip said:")[2]
    assert "network" not in done.stderr


@pytest.mark.parametrize(
    ("complaint", "words"),
    [
        ("ERROR: Could not install: [Errno 28] No space left on device", "disk is full"),
        ("ERROR: No such file\nHINT: ... Windows Long Path support enabled.", "path is too long"),
        ("WARNING: after connection broken by ...\nERROR: No matching distribution", "network"),
        ("ERROR: Something new", "pip said: Something new"),
    ],
)
def test_a_failed_set_up_gives_pips_cause(complaint, words):
    message = RUN["explain"](complaint)
    assert words in message
    assert ("network" in message) == (words == "network")


def test_on_windows_a_deep_checkout_is_installed_somewhere_shorter():
    where = RUN["environment_folder"]
    shallow, deep = Path("/course"), Path("/OneDrive - A School" * 4, "domino-lessons")
    assert where(shallow, windows=True) == shallow / ".venv"
    assert where(deep, windows=False) == deep / ".venv"
    assert where(deep, windows=True).parent == Path.home() / ".domino-lessons"
    assert where(deep, windows=True) != where(deep / "another", windows=True)


@pytest.mark.slow
def test_everything_that_the_package_imports_is_declared():
    def normal(name):
        return re.match(r"[\w-]+", name)[0].lower().replace("_", "-")

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    declared = set(map(normal, project["dependencies"]))
    for_the_site = set(map(normal, project["optional-dependencies"]["site"]))
    providers, undeclared = packages_distributions(), set()
    for path in (ROOT / "domino_lessons").rglob("*.py"):
        allowed = declared | for_the_site if path.parent.name == "site" else declared
        for node in ast.walk(ast.parse(path.read_bytes())):
            names = [each.name for each in node.names] if isinstance(node, ast.Import) else []
            names += [node.module] if isinstance(node, ast.ImportFrom) and not node.level else []
            for top in {name.split(".")[0] for name in names} - {"domino_lessons"}:
                if top in providers and not allowed & set(map(normal, providers[top])):
                    undeclared.add(top)
    assert undeclared == set()
