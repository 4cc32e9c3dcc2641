"""nginx as Debian ships it: its own list of file types, and nothing added for our site."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

MIME_TYPES = Path("/etc/nginx/mime.types")
SETTINGS = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{ }}
http {{
    sendfile on; gzip on; include {types}; default_type application/octet-stream;
    access_log off;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
    uwsgi_temp_path temp; scgi_temp_path temp;
    server {{
        listen 127.0.0.1:{port}; root "{folder}"; index index.html;
        location / {{ try_files $uri $uri/ =404; }}
    }}
}}"""


def program():
    found = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not (found and MIME_TYPES.exists()):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Install nginx.")
    return found


@contextmanager
def nginx(folder, scratch):
    """Serve a folder on loopback, and give the port."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    settings = scratch / "nginx.conf"
    settings.write_text(SETTINGS.format(types=MIME_TYPES, port=port, folder=folder), "utf-8")
    with subprocess.Popen([program(), "-e", "stderr", "-p", scratch, "-c", settings]) as server:
        try:
            while not (scratch / "nginx.pid").exists():
                assert server.poll() is None, "nginx did not start."
                time.sleep(0.05)
            yield port
        finally:
            server.terminate()
