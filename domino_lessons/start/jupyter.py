"""JupyterLab, set up for someone who has never seen it."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

from traitlets.config import Config

from .._support.syllabus import course_root
from .autorun import course_cells

if TYPE_CHECKING:
    from jupyter_server.serverapp import ServerApp

__all__ = ["configure"]

LAB = Path(__file__).with_name("lab")
EXTENSIONS = LAB / "extensions"
SERVER_EXTENSION = {__name__: True}


def configure(config: Config) -> None:
    """Make any JupyterLab or Notebook 7 wake lessons and save promptly, as `start` does.

    Call it with the `c` of a `jupyter_server_config.py`.
    """
    for app in ("LabApp", "JupyterNotebookApp"):
        config[app].app_settings_dir = str(LAB)
        config[app].extra_labextensions_path.append(str(EXTENSIONS))
    config.ServerApp.jpserver_extensions.update(SERVER_EXTENSION)


def open_lab(folder: Path, first: str, *, browser: bool) -> None:
    """Serve a folder on loopback until stopped."""
    import zmq
    from jupyterlab.labapp import LabApp

    encryption = "auto" if zmq.has("curve") else "disabled"  # Without it, each kernel warns.
    LabApp.launch_instance(
        [
            "--ip=127.0.0.1",
            "--allow-root",  # Containers often have no other user.
            "--Application.log_level=ERROR",
            f"--MappingKernelManager.transport_encryption={encryption}",
            "-y",  # One Ctrl+C is enough.
            f"--ServerApp.root_dir={folder}",
            f"--ServerApp.jpserver_extensions={SERVER_EXTENSION!r}",
            f"--LabApp.default_url=/lab/tree/{first}",
            f"--LabApp.app_settings_dir={LAB}",
            f"--LabApp.extra_labextensions_path={EXTENSIONS}",
            "--LabApp.extension_manager=readonly",  # The usual one goes to the network.
            *([] if browser else ["--no-browser"]),
        ]
    )


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: "ServerApp") -> None:
    """Tell the page the course's cells. A model answer pasted into an exercise is not one."""
    cells = {
        "course": course_cells(course_root(), "notebooks", "exercises"),
        "solutions": course_cells(course_root(), "solutions"),
    }
    page = server.web_app.settings.setdefault("page_config_data", {})
    page["dominoLessonsCells"] = json.dumps(cells)
