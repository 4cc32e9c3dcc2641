"""Set up the course in a `.venv` folder beside this file, then open it or test it.

python3 run.py              open the course
python3 run.py test         run the tests
python3 run.py site FOLDER  or any other `domino-lessons` command
"""

import hashlib
import importlib.util
import os
import re
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
# Windows stops at 259 characters unless a setting is changed, and JupyterLab's files take 170.
LONGEST_ON_WINDOWS = 80
# What pip's complaint may contain, and what to do about it. The first that fits is given.
ADVICE = {
    "No space left|not enough space|Disk quota": "The disk is full. Free about 600 MB.",
    "Long Path|name (or extension is )?too long": "A path is too long. Use a shorter folder name.",
    "Permission denied|Access is denied|Read-only": "Move the course to a folder of your own.",
    "CERTIFICATE_VERIFY|SSLError": "The network's certificate is not trusted. Ask who runs it.",
    "ConnectionError|ProxyError|timed out|connection broken": "Check the network, and try again.",
}


def environment_folder(root: Path, *, windows: bool) -> Path:
    """Where to install: beside this file, unless that is too deep for Windows."""
    if windows and len(str(root / ".venv")) > LONGEST_ON_WINDOWS:
        return Path.home() / ".domino-lessons" / hashlib.sha256(bytes(root)).hexdigest()[:8]
    return root / ".venv"


VENV = environment_folder(ROOT, windows=os.name == "nt")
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
    # With `user = true` in its settings, pip would refuse to install into an environment.
    install = [*find_pip(), "install", "--quiet", "--no-user", *wanted]
    done = subprocess.run(install, cwd=ROOT, stderr=subprocess.PIPE, text=True, errors="replace")
    if done.returncode:
        sys.exit(f"{done.stderr}\n{explain(done.stderr)}")
    stamp.write_text(state, encoding="utf-8")


def explain(complaint: str) -> str:
    """The cause that pip gave, and what to do about it where that is known."""
    errors = re.findall(r"^ *(?:ERROR: |(?=\w+Error: ))(.+[^:\n])$", complaint, re.MULTILINE)
    cause = (errors or complaint.strip().splitlines() or ["nothing"])[-1].strip()
    advice = next((text for sign, text in ADVICE.items() if re.search(sign, complaint)), "")
    return f"The set-up failed. pip said: {cause}\n{advice}".strip()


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
