"""JupyterLab, set up for someone who has never seen it."""

import secrets
import sys
from pathlib import Path

from traitlets.config import Config

LAB = Path(__file__).with_name("lab")
EXTENSIONS = LAB / "extensions"
SERVER_EXTENSION = {f"{__package__}.server_extension": True}
# Jupyter lets each of these have a folder of its own, which wins over the server's.
WITH_A_FOLDER = (
    "ContentsManager",
    "FileContentsManager",
    "AsyncFileContentsManager",
    "LargeFileManager",
    "AsyncLargeFileManager",
)


def configure(config: Config) -> None:
    """Make any JupyterLab or Notebook 7 auto-run lessons and save promptly, as `start` does.

    Call it with the `c` of a `jupyter_server_config.py`.
    """
    for app in ("LabApp", "JupyterNotebookApp"):
        config[app].app_settings_dir = str(LAB)
        config[app].extra_labextensions_path.append(str(EXTENSIONS))
    config.ServerApp.jpserver_extensions.update(SERVER_EXTENSION)


def open_lab(folder: Path, first: str, *, browser: bool) -> None:
    """Serve a folder on loopback until stopped, whatever the user's own settings for Jupyter."""
    from jupyterlab.labapp import LabApp

    server = LabApp.initialize_server(
        [
            "--ip=127.0.0.1",
            "--allow-root",  # Containers often have no other user.
            "--Application.log_level=ERROR",
            f"--MappingKernelManager.transport_encryption={_encryption()}",
            "--MappingKernelManager.default_kernel_name=python3",
            "-y",  # One Ctrl+C is enough.
            *(f"--{name}.root_dir={folder}" for name in ("ServerApp", "MappingKernelManager")),
            *(f"--{name}.root_dir={folder}" for name in WITH_A_FOLDER),
            *(f"--{name}.preferred_dir={folder}" for name in WITH_A_FOLDER),
            f"--ServerApp.jpserver_extensions={SERVER_EXTENSION!r}",
            f"--LabApp.default_url=/lab/tree/{first}",
            f"--LabApp.app_settings_dir={LAB}",
            f"--LabApp.extra_labextensions_path={EXTENSIONS}",
            "--LabApp.extension_manager=readonly",  # The usual one goes to the network.
            *([] if browser else ["--no-browser"]),
        ]
    )
    # With nowhere to look for kernels, Jupyter offers this Python, which has the course.
    server.kernel_spec_manager.kernel_dirs = []
    server.kernel_spec_manager.allowed_kernelspecs = set()
    if not server.identity_provider.auth_enabled:
        server.identity_provider.token = secrets.token_hex(24)
        server.identity_provider.token_generated = True  # So that it is printed.
    if browser and sys.platform == "linux":
        server.browser_open_file = str(_file_to_open(folder))
    server.start()


def _encryption() -> str:
    """Without encryption each kernel warns, but asking an older Jupyter for it starts none."""
    import zmq
    from jupyter_client.manager import KernelManager

    possible = zmq.has("curve") and hasattr(KernelManager, "transport_encryption")
    return "auto" if possible else "disabled"


def _file_to_open(folder: Path) -> Path:
    """Where Jupyter is to write the page that hands the browser its token.

    A browser packed as a snap reads only what is in the home folder and is not hidden. On the
    browser's command line, the token would be on show to the computer's other users.
    """
    home = Path.home().resolve()
    if not folder.is_relative_to(home) or folder.relative_to(home).as_posix().startswith("."):
        folder = home
    path = folder / "open-domino-lessons.html"
    path.unlink(missing_ok=True)
    path.touch(mode=0o600)
    return path
