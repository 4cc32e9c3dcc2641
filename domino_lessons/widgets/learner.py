"""Who is working, on a computer that several people share."""

from collections.abc import Callable
from functools import partial

from ..drawing.markup import Markup, tag
from ..storage import learners, progress
from .board import Board
from .controls import Action, Controls, bar, folded, group, quiet

_FIELD = "learner"


def as_owner(board: Board, name: str, action: Action, *, afresh: Action = lambda: None) -> None:
    """Act at once if this work is the named person's, and otherwise ask first.

    If they choose to leave the work for their own, `afresh` takes the action's place.
    """
    if progress.claim(name):
        action()
        return
    people = learners.here()
    owner, known = people.working(), people.called(name)

    def leave() -> None:
        people.switch(name)
        afresh()

    def vouch() -> None:
        progress.claim(name, vouched=True)
        action()

    switch = f"Go to {known.name}'s own work" if known else f"Start afresh as {name}"
    words = "Is this your work? Some of it was saved earlier on this computer, with no name."
    if owner.name or known:
        words = f"This work is {owner.label}'s, and you typed the name {name}."
    answers = {switch: leave, "Yes, it is my work": vouch}
    board._ask(f"{words} Whichever you choose, it is kept.", answers)


def chooser(ui: Controls) -> Markup:
    """A fold that says who is working. One click opens it, and a second changes the learner."""
    people = learners.here()
    everyone, working = people.all(), people.working()

    def named(label: str, change: Callable[[str], object]) -> Markup:
        return ui.button(label, lambda: change(ui.fields.pop(_FIELD, "")))

    def button(person: learners.Learner) -> Markup:
        choose, key = partial(people.choose, person.id), f"learner {person.id or 1}"
        return ui.button(person.label, choose, key=key, pressed=person == working)

    title = "Does someone else use this computer?"
    if working.name or len(everyone) > 1:
        title = f"{working.label} is working. Not you?"
    rename = "Change my name to this" if working.name else "The work here is mine"
    return folded(
        title,
        quiet("Each learner has their own answers, games and record. There is no password."),
        len(everyone) > 1 and group("Learners", map(button, everyone)),
        tag("div", ui.text(_FIELD, "Your name"), class_="dl-bar dl-optional"),
        bar(named("Start afresh under this name", people.switch), named(rename, people.rename)),
    )
