"""Who is working, on a computer that several people share."""

from collections.abc import Callable
from functools import partial

from ..drawing.markup import Markup, tag
from ..storage import learners, progress
from .board import Board
from .controls import Action, Controls, bar, folded, group

_FIELD, _ADD = "learner", "Start afresh under this name"


def change_learner(change: Callable[[], object]) -> None:
    """Hand the computer over, with every open board following."""
    leaving = progress.current()
    change()
    leaving.announce()


def as_owner(board: Board, name: str, hand_in: Action) -> None:
    """Hand in at once if this work is the named person's. Otherwise ask first."""
    people = learners.here()
    if people.claim(name):
        hand_in()
        return
    owner, known = people.working(), people.called(name)
    switch = f"Go to {known.name}'s own work" if known else f"Start afresh as {name}"
    board._ask(
        f"This work is {owner.label}'s, and you typed the name {name}. Whichever you choose, "
        f"{owner.label}'s work is kept.",
        {
            switch: partial(change_learner, partial(people.switch, name)),
            "It is my work: hand it in": hand_in,
        },
    )


def chooser(ui: Controls) -> Markup:
    """A fold that says who is working. One click opens it, and a second changes the learner."""
    people = learners.here()
    everyone, working = people.all(), people.working()

    def named(change: Callable[[str], object]) -> Action:
        return partial(change_learner, lambda: change(ui.fields.pop(_FIELD, "")))

    buttons = [
        ui.button(
            each.label,
            partial(change_learner, partial(people.choose, each.id)),
            key=f"learner {each.id or 1}",
            pressed=each == working,
        )
        for each in everyone
    ]
    title = "Does someone else use this computer?"
    if working.name or len(everyone) > 1:
        title = f"{working.label} is working. Not you?"
    about = "Each learner has their own answers, games and record. There is no password."
    rename = "Change my name to this" if working.name else "The work here is mine"
    return folded(
        title,
        tag("p", about, class_="dl-quiet"),
        len(everyone) > 1 and group("Learners", buttons),
        tag("div", ui.text(_FIELD, "Your name"), class_="dl-bar dl-optional"),
        bar(ui.button(_ADD, named(people.switch)), ui.button(rename, named(people.rename))),
    )
