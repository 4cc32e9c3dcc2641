"""Set up the course in a `.venv` folder beside this file, then open it or test it.

python3 run.py              open the course
python3 run.py test         run the tests
python3 run.py site FOLDER  or any other `domino-lessons` command
"""

import importlib.util
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def works(*command: str) -> bool:
    """Whether a command exists and succeeds."""
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


def find_pip() -> "list[str]":
    """Make the environment if need be, and give a command that installs into it."""
    if not works(PYTHON, "-c", ""):
        venv.create(VENV, clear=True, symlinks=os.name != "nt")
    if works(PYTHON, "-m", "pip", "--version") or works(PYTHON, "-m", "ensurepip"):
        return [PYTHON, "-m", "pip"]
    if importlib.util.find_spec("pip"):  # Debian and Ubuntu leave ensurepip out.
        return [sys.executable, "-m", "pip", "--python", PYTHON]
    sys.exit("This Python has no pip. On Debian or Ubuntu, run: sudo apt install python3-venv")


def set_up(command: str) -> None:
    """Install what a command needs. Once that is done, this needs no network."""
    import tomllib

    project = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    wanted = ["--editable", ".[site]" if command in ("site", "test") else "."]
    if command == "test":
        tools = tomllib.loads(project)["dependency-groups"]["dev"]
        wanted += [tool for tool in tools if not tool.startswith("domino-lessons")]
    stamp = VENV / f"set-up-for-{command if command in ('site', 'test') else 'start'}"
    state = f"{ROOT}\n{project}"
    if stamp.exists() and stamp.read_text(encoding="utf-8") == state and works(PYTHON, "-c", ""):
        return
    print("Setting up. This takes a minute or two, the first time only.", flush=True)
    if subprocess.run([*find_pip(), "install", "--quiet", *wanted], cwd=ROOT).returncode:
        sys.exit("The set-up failed, for the reason above. Check the network, and try again.")
    stamp.write_text(state, encoding="utf-8")


def main(arguments: "list[str]") -> int:
    """Set up, and run the command."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"The course needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    command = arguments[0] if arguments else "start"
    set_up(command)
    if command == "test":
        child = subprocess.Popen([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT)
    else:
        child = subprocess.Popen([PYTHON, "-m", "domino_lessons", *arguments])
    while True:
        try:
            return child.wait()
        except KeyboardInterrupt:
            continue  # The child hears Ctrl+C too, and stops in its own way.


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
