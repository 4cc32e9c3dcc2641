"""The server's half of the JupyterLab extension in `lab/`."""

import json
import os
from dataclasses import asdict
from pathlib import Path
from typing import Any

from jupyter_server.base.handlers import APIHandler
from jupyter_server.serverapp import ServerApp
from jupyter_server.utils import url_path_join
from tornado import web

from .._support.syllabus import course_root
from ..storage import learners
from .autorun import plans
from .folder import hand_over, owner


def course_cells(source: Path, *folders: str) -> list[dict[str, Any]]:
    """The text, place and plan of each code cell in these folders. `needs` counts along them."""
    found: list[dict[str, Any]] = []
    for path in (path for name in folders for path in sorted((source / name).glob("*.ipynb"))):
        cells = [c for c in json.loads(path.read_bytes())["cells"] if c["cell_type"] == "code"]
        sources = ["".join(cell["source"]).strip() for cell in cells]
        start = len(found)
        for cell, code, plan in zip(cells, sources, plans(sources), strict=True):
            place = f"{path.parent.name}/{path.name}#{cell.get('id')}"
            needs = [start + need for need in plan.needs]
            found.append(asdict(plan) | {"source": code, "place": place, "needs": needs})
    return found


class LearnerHandler(APIHandler):
    """The learners of the copy of the course that the address names, and whose notebooks it has."""

    @web.authenticated
    def post(self, path: str) -> None:
        """Answer the menu. With `handOver`, bring out the working learner's notebooks."""
        root = os.path.abspath(os.path.expanduser(self.settings["server_root_dir"]))
        course = Path(os.path.abspath(os.path.join(root, path)))
        if not course.is_relative_to(root):
            raise web.HTTPError(404)
        people, request = learners.here(course), self.get_json_body() or {}
        reply = people.answer_menu(request)
        if request.get("handOver"):
            hand_over(course_root(), course, people.working().id)
        self.finish(reply | {"owner": owner(course)})


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    """Tell the page the course's cells. A model answer pasted into an exercise is not one."""
    cells = {
        "course": course_cells(course_root(), "notebooks", "exercises"),
        "solutions": course_cells(course_root(), "solutions"),
    }
    page = server.web_app.settings.setdefault("page_config_data", {})
    page["dominoLessonsCells"] = json.dumps(cells)
    address = url_path_join(server.base_url, "domino-lessons/learners/(.*)")
    server.web_app.add_handlers(".*$", [(address, LearnerHandler)])
