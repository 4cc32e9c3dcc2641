"""A table's menu: the opponent, the target, the switches, and starting again."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from .._support.words import capital
from ..drawing.markup import Markup, join
from ..sessions.game import FRIEND, Session
from .controls import Action, Controls, bar

_TARGETS = {"english": (50, 100, 150, 200), "cribbage": (61, 121)}


def settings(
    ui: Controls,
    session: Session[Any],
    switches: Sequence[tuple[str, str]],
    *,
    change: Callable[..., None],
    ask_first: Callable[[str, str, Action], Action],
) -> Markup:
    """The menu. `change` applies something to the session, and `ask_first` guards it."""

    def ending_the_game(why: str, action: Action) -> None:
        if session.begun and not session.over:
            warning = f"{why} The game that you are playing will be left unfinished."
            action = ask_first(warning, "Yes, start a new game", action)
        action()

    def start_again() -> None:
        ending_the_game("Start again?", partial(change, session.restart))

    def play_against(opponent: str) -> None:
        action = partial(change, session.change_opponent, opponent)
        if session.needs_new_game(opponent):
            ending_the_game("Tiles have been seen, so that needs a new game.", action)
        elif opponent != session.opponent:
            action()

    def play_to(target: str) -> None:
        if int(target) != session.target:
            action = partial(change, session.restart, target=int(target))
            ending_the_game(f"Playing to {target} needs a new game.", action)

    setup = session.setup
    opponents = {name: "A friend" if name == FRIEND else capital(name) for name in setup.opponents}
    now = "" if callable(session.opponent) else session.opponent
    targets = None
    if setup.given is None and setup.target is not None:
        offered = {str(n): str(n) for n in sorted({*_TARGETS[setup.game_class.name], setup.target})}
        targets = ui.choice("Play to", offered, str(session.target), play_to)
    toggles = [
        ui.button(label, partial(session.switch, option), pressed=bool(session.options[option]))
        for option, label in switches
    ]
    return join(
        ui.choice("Play against", opponents, now, play_against),
        targets,
        bar(toggles, ui.button("Start again", start_again)),
    )
