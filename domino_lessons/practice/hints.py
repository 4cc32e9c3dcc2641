"""Hints, given one step at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from ..drawing.markup import Markup, join, tag
from ..storage.learners import course_folder
from ..widgets.controls import Controls, link


@dataclass
class Hints:
    """Some hints and how many have been taken. The last step links to the worked answer."""

    steps: Sequence[str]
    worked_answer: str = ""
    taken: int = 0

    def __post_init__(self) -> None:
        file = self.worked_answer.removeprefix("../").partition("#")[0]
        if not (course_folder() / file).is_file():
            self.worked_answer = ""

    def button(self, ui: Controls, said: str = "") -> Markup:
        """The button for the next hint, if there are any. It goes on past any already `said`."""
        total = len(self.steps) + bool(self.worked_answer)
        known = max(self.taken, sum(step in said for step in self.steps[: total - 1]))
        take = partial(setattr, self, "taken", known + 1) if self.taken < total else None
        label = "Another hint" if self.taken else "Hint"
        return ui.button(label, take, key="Hint") if total else Markup()

    def shown(self, ui: Controls) -> Markup:
        given = [ui.message(step, tone="hint") for step in self.steps[: self.taken]]
        if self.worked_answer and self.taken > len(self.steps):
            ui.spoken.append("There is a link to the worked answer.")
            given.append(tag("p", link("Read the worked answer", self.worked_answer)))
        return join(given)
