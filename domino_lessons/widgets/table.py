"""What the two tables share. A table is a view of a session."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Generic

from .. import analysis
from .._support.words import capital
from ..drawing.markup import Markup, join, tag
from ..errors import DominoError
from ..position import Position
from ..position.games import (
    ONLY_ENGLISH,
    Deal,
    G,
    Game,
    Step,
    as_game,
    deal_is_over,
    game_class,
    has_house_rules,
)
from ..sessions.game import FRIEND, Opponent, Session, Setup
from ..tile import Tile
from . import coaching
from .board import ValueBoard
from .controls import Action, Controls, bar, folded, heading
from .narration import Narrator
from .own_count import OwnCount
from .study.panel import StudyPanel
from .table_parts import Projector

HAND_OVER_PAUSE = 1500
"""Milliseconds for which nothing can be pressed after a friend's move, in case of a second tap."""
_TARGETS = {"english": (50, 100, 150, 200), "cribbage": (61, 121)}
_CURTAIN_IS_ABOVE = "The button that shows your tiles is at the top of the table."


@dataclass
class Moment:
    """What has been asked for or picked up in one position. It goes when the position does."""

    chosen: list[Tile] = field(default_factory=list)
    hints: Sequence[analysis.Hint] = ()
    review: Sequence[tuple[int, analysis.Decision]] | None = None
    counting: OwnCount | None = None
    stuck: bool = False
    """Whether the computer failed to move. It is not asked again."""
    handing_over: bool = False
    study: StudyPanel | None = None
    """The study board, while it stands in the table's place."""


def saved_name(game: str, identity: object, opponent: Opponent, seat: int, seed: object) -> str:
    """The name under which a table with these arguments keeps its game. It never changes."""
    who = "function" if callable(opponent) else opponent
    digest = hashlib.sha256(f"{identity}/{who}/{seat}/{seed}".encode()).hexdigest()
    return f"{game}-{digest[:10]}"


class Table(ValueBoard, Generic[G]):
    """Each game gives `_felt`, `_told`, `_picture` and `_switches`. The value is the game."""

    _switches: tuple[tuple[str, str], ...] = (("guide", "Light up playable tiles"),)

    def __init__(self, label: str, setup: Setup[G], *, coach: bool, **widget: Any) -> None:
        self._session: Session[G] = Session(setup)
        super().__init__(label, **widget)
        self._task, self._offers_help = setup.task, coach
        self._moment = Moment()
        self._projector = Projector()
        self._looking: int | None = None
        """With two people at one screen, whose tiles are face up."""
        self._follow(
            lambda: None,
            names=[setup.save_as or ""],
            take_in=self._take_in,
            start_again=partial(self._start_again, setup),
        )
        self._redraw()

    def _felt(self, ui: Controls) -> Markup:
        """The tiles, the score, and the controls for the next step."""
        raise NotImplementedError

    def _told(self, step: Step[G]) -> str:
        """A step in words."""
        raise NotImplementedError

    def _score_sheet(self) -> Markup:
        """The deals so far, in a game that is scored on paper."""
        return Markup()

    def _value(self) -> G:
        return self._session.game

    def _adopt(self, value: Any) -> None:
        setup, kind = self._session.setup, self._session.setup.game_class
        if not isinstance(value, Game | Deal) or game_class(value) is not kind:
            raise DominoError(f"This table takes a game or a {kind.deal_noun} of {kind.title}.")
        whole = isinstance(value, Game)
        game: Any = value if whole else replace(as_game(value), seed=self._session.game.seed)
        if not self._session.follow(game):
            # Another game altogether is not saved, so that it cannot replace the table's own.
            target = game.target if whole else None
            opponent, options = self._session.opponent, self._session.options
            self._session = Session(
                replace(
                    setup, given=game, target=target, opponent=opponent, options=options,
                    save_as=None, rules=game.deal.rules if has_house_rules(game) else None,
                )
            )  # fmt: skip
        self._forget_position()

    def _take_in(self, _: None) -> bool:
        if changed := self._session.refresh():
            self._forget_position()
        return changed

    def _start_again(self, setup: Setup[G]) -> None:
        self._session = Session(setup)
        self._forget_position()

    def _forget_position(self, *, looking: int | None = None) -> None:
        self._fields.clear()
        self._stamp += 1
        self._moment, self._looking = Moment(), looking

    def _change(self, change: Callable[..., object], *args: Any, **named: Any) -> None:
        """Do something to the session, and forget whatever belonged to the last position."""
        change(*args, **named)
        plays_again = change == self._session.play and self._session.turn == self._looking
        self._forget_position(looking=self._looking if plays_again else None)
        self._moment.handing_over = self._curtained

    def _doing(self, change: Callable[..., object], *args: Any) -> Action:
        """A button's action that makes a change."""
        return partial(self._change, change, *args)

    @property
    def _coach(self) -> bool:
        """Whether there are hints and reviews."""
        return self._offers_help and not self._session.setup.rules

    @property
    def _narrator(self) -> Narrator:
        return Narrator.for_seat(None if self._session.with_friend else self._session.setup.seat)

    @property
    def _me(self) -> int:
        """The seat drawn at the near side of the table."""
        session = self._session
        if session.with_friend and session.turn is not None:
            return session.turn
        return session.setup.seat

    @property
    def _curtained(self) -> bool:
        """Whether both hands are face down, until the next of two people asks for theirs."""
        session = self._session
        hidden = session.with_friend and not session.setup.face_up
        return hidden and session.turn not in (None, self._looking)

    def _latest(self, starts: str) -> list[str]:
        """What has happened since a person's last step. `starts` explains the opening draw."""
        session, game = self._session, self._session.game
        since = max(session.last_own_step, session.deal_begins + 1, session.given_steps + 1)
        news = [self._told(step) for step in session.steps[since:]]
        if game.draws and not session.last_own_step and session.setup.given is None:
            return [self._narrator.draw(game.draws), starts, *news]
        return news

    def _render(self, ui: Controls) -> Markup:
        session, moment = self._session, self._moment
        if moment.study:
            back = ui.button("Back to the table", self._stop_studying)
            return join(bar(back), moment.study.render(ui))
        log = [tag("li", self._told(step)) for step in session.steps[session.deal_begins + 1 :]]
        review = None
        if moment.review is not None:
            named = [(self._narrator.names[seat], choice) for seat, choice in moment.review]
            review = coaching.review(ui, named, partial(self._change, session.rewind))
        menu = self._offers_help and _settings(
            ui, session, self._switches, change=self._change, ask_first=self._asking_first
        )
        study = self._study if self._can_study else None
        if session.computers_turn and not moment.stuck:
            ui.soon(self._opponent_moves)
        return join(
            heading(self._task),
            self._curtained and self._curtain(ui),
            self._felt(ui),
            not self._warning and self._take_problem(ui),  # A warning stays by the menu.
            coaching.says(coaching.hints(ui, moment.hints), review),
            self._offers_help and not self._coach and tag("p", ONLY_ENGLISH, class_="dl-quiet"),
            tag(
                "div",
                tag(
                    "div",
                    (self._coach or study) and ui.button("Study this deal", study),
                    self._projector.button(ui, self._hide_coach),
                    class_="dl-bar dl-aside",
                ),
                self._score_sheet(),
                folded("Moves so far", tag("ol", log) if log else tag("p", "None yet.")),
                menu and folded("Opponent and settings", menu),
                class_="dl-foot",
            ),
        )

    def _opponent_moves(self) -> None:
        self._moment.stuck = True
        self._change(self._session.opponent_moves)

    def _curtain(self, ui: Controls) -> Markup:
        """The button for the next of two people. It is far from the last tap.

        As the page's subject, it is scrolled into view, and so are the tools once it is pressed.
        """
        look: Action | None = partial(setattr, self, "_looking", self._me)
        if self._moment.handing_over:
            look = None
            ui.soon(partial(setattr, self._moment, "handing_over", False), HAND_OVER_PAUSE)
        name, other = (self._narrator.names[seat] for seat in (self._me, 1 - self._me))
        return bar(
            ui.button(
                f"I am {name}: show my tiles",
                look,
                primary=True,
                data_urgent=True,
                data_subject=f"{name}'s turn",
            ),
            tag("span", f"{other} looks away first.", class_="dl-quiet"),
        )

    def _tools(self, ui: Controls, *first: object) -> Markup:
        """The game's own buttons, followed by those that every table has."""
        session, live = self._session, not self._moment.handing_over
        mine = session.is_person(session.turn) and not self._curtained
        done = deal_is_over(session.game)
        choosing = not done and session.turn is not None
        undo = self._doing(session.undo) if live and session.last_own_step else None
        redo = self._doing(session.redo) if live else None
        back = self._doing(session.go_back) if live else None
        looking = session.with_friend and self._looking is not None
        return tag(
            "div",
            *first,
            self._curtained and tag("span", _CURTAIN_IS_ABOVE, class_="dl-quiet dl-grow"),
            ui.button("Undo", undo),
            bool(session.undone) and ui.button("Redo", redo),
            self._coach and choosing and ui.button("Hint", self._hint if mine else None),
            self._coach and done and ui.button("Review my decisions", self._look_back),
            bool(session.previous) and ui.button("Back to the last game", back),
            class_="dl-bar",
            data_subject="the hand" if looking else None,
        )

    def _ending(self, ui: Controls) -> tuple[Markup, Markup]:
        """Who has won, if anyone has, and the button that begins again."""
        session, winner = self._session, self._session.game.winner
        label = "Play again" if session.setup.given or session.target is None else "New game"
        again = ui.button(label, self._doing(session.restart), primary=True)
        if winner is None or session.target is None:
            return Markup(), again
        tone = "right" if session.is_person(winner) else "hint"
        return ui.message(self._narrator.win(session.game, winner), tone=tone), again

    def _hint(self) -> None:
        self._session.note_hint()
        self._moment.hints = analysis.hints(self._session.game.view(self._me))

    def _hide_coach(self) -> None:
        self._moment.hints, self._moment.review = (), None

    @property
    def _can_study(self) -> bool:
        """Whether the deal can be studied without spoiling a task or showing a friend's tiles."""
        session = self._session
        if session.setup.rules:
            return False
        if deal_is_over(session.game):
            return True
        if self._count_is_due:
            return False
        if session.with_friend and (session.turn is None or self._curtained):
            return False
        return self._coach

    @property
    def _count_is_due(self) -> bool:
        """Whether the study board would show a count that the learner has yet to make."""
        return False

    def _study(self) -> None:
        session = self._session
        session.note_hint()
        position = Position.of(session.game, self._me, reveal=session.setup.face_up)
        self._moment.study = StudyPanel(self, position, self._projector)

    def _stop_studying(self) -> None:
        self._moment.study = None
        self._fields.clear()

    def _look_back(self) -> None:
        self._moment.review = self._session.review()


def opening_seat(setup: Setup[Any]) -> int | None:
    """The seat that a table's stored picture speaks to, or None for two people."""
    return None if setup.opponent == FRIEND else setup.seat


def _settings(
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
