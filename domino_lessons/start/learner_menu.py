"""The Python behind the menu that shows who is working, in JupyterLab and on the site."""

from collections.abc import Mapping
from typing import Any

from ..errors import DominoError
from ..storage.learners import Learners


def answer(people: Learners, request: Mapping[str, str]) -> dict[str, Any]:
    """Do what the menu asks, if anything, and say how things stand.

    A request may `choose` a learner by id, or `add` one by name and name a nameless `first` too.
    """
    problem = ""
    try:
        if request.get("first", "").strip() and not people.all()[0].name:
            people.rename(request["first"], id="")
        if "add" in request:
            people.switch(request["add"])
        if "choose" in request:
            people.choose(request["choose"])
    except DominoError as error:
        problem = str(error)
    everyone = [{"id": each.id, "name": each.name, "label": each.label} for each in people.all()]
    return {"people": {"working": people.working().id, "learners": everyone}, "problem": problem}
