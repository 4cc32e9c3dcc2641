"""JupyterLab, set up for someone who has never seen it."""

import json
from pathlib import Path

LAB = Path(__file__).with_name("lab")


def open_lab(folder: Path, first: str, *, self_running: list[str], browser: bool) -> None:
    """Serve a folder on loopback until stopped. The `self_running` notebooks run on opening."""
    import zmq
    from jupyterlab.labapp import LabApp

    encryption = "auto" if zmq.has("curve") else "disabled"  # Without it, each kernel warns.
    page = {"page_config_data": {"dominoLessonsAutorun": json.dumps(self_running)}}
    LabApp.launch_instance(
        [
            "--ip=127.0.0.1",
            "--allow-root",  # Containers often have no other user.
            "--Application.log_level=ERROR",
            f"--MappingKernelManager.transport_encryption={encryption}",
            "-y",  # One Ctrl+C is enough.
            f"--ServerApp.root_dir={folder}",
            f"--ServerApp.tornado_settings={page!r}",
            f"--LabApp.default_url=/lab/tree/{first}",
            f"--LabApp.app_settings_dir={LAB}",
            f"--LabApp.extra_labextensions_path={LAB / 'extensions'}",
            "--LabApp.extension_manager=readonly",  # The usual one goes to the network.
            *([] if browser else ["--no-browser"]),
        ]
    )
