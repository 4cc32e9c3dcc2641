"""What the two tables share. A table is a view of a session."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar

from .. import analysis
from .._support.words import capital, listed
from ..drawing.markup import Markup, join, tag
from ..errors import DominoError
from ..position import Position, games
from ..position.games import NEXT, G, Step, deal_is_over
from ..sessions.game import FRIEND, Session, Setup
from ..tile import Tile
from . import coaching
from .board import ValueBoard
from .controls import Controls, bar, folded, heading, laid_out, quiet
from .scenes import CribbageScene, EnglishScene, names_for
from .study import study_over
from .working import WorkingPanel

S = TypeVar("S", EnglishScene, CribbageScene)
HAND_OVER_PAUSE = 1500
"""Milliseconds for which nothing can be pressed after a friend's move, in case of a second tap."""
_SWITCHES = {"guide": "Light up playable tiles", "self_count": "I count my own hands"}
_REVIEW = "Review my decisions"
_CURTAIN_IS_ABOVE = "The button that shows your tiles is at the top of the table."


@dataclass
class Moment:
    """What has been asked for or picked up in one position. It goes when the position does."""

    chosen: list[Tile] = field(default_factory=list)
    advice: Callable[[Controls], Markup] | None = None
    stuck: bool = False
    """Whether the computer failed to move. It is not asked again."""
    handing_over: bool = False
    looking: int | None = None
    """With two people at one screen, whose tiles are face up."""
    counting: bool = False
    """Whether the learner is counting a hand. A first try that is wrong has its `working`."""
    first_try: str = ""
    working: WorkingPanel | None = None


class Table(ValueBoard, Generic[G, S]):
    """Each game gives `_felt`, `_told` and `_picture`. The value is the game."""

    _scene_class: type[S]
    _targets: ClassVar[tuple[int, ...]]
    _who_starts: ClassVar[str]

    def __init__(self, label: str, setup: Setup[G], *, coach: bool, **widget: Any) -> None:
        self._setup: Setup[G] = setup
        self._offers_help = coach
        self._begin()
        super().__init__(label, **widget)
        self._follow(self._begin, [setup.save_as])
        self._redraw()

    def _felt(self, ui: Controls, scene: S) -> Markup:
        """The tiles, the score, and the controls for the next step."""
        raise NotImplementedError

    def _told(self, step: Step[G]) -> str:
        raise NotImplementedError

    def _score_sheet(self) -> Markup:
        return Markup()

    # Changes.

    def _begin(self) -> None:
        self._session: Session[G] = Session(self._setup)
        self._moment = Moment()

    def _value(self) -> G:
        return self._session.game

    def _adopt(self, value: Any) -> None:
        session, kind = self._session, self._setup.game_class
        if not isinstance(value, games.Game | games.Deal) or games.game_class(value) is not kind:
            raise DominoError(f"This table takes a game or a {kind.deal_noun} of {kind.title}.")
        whole = isinstance(value, games.Game)
        game: Any = value if whole else replace(games.as_game(value), seed=session.game.seed)
        if session.follow(game):
            session.save()
        else:  # Another game altogether is not saved, so that it cannot replace the table's own.
            setup = replace(
                self._setup,
                given=game,
                target=game.target if whole else None,
                opponent=session.opponent,
                options=session.options,
                identity=None,
                rules=game.deal.rules if games.has_house_rules(game) else None,
            )
            self._session = Session(setup)
        self._forget_position()

    def _take_in(self) -> bool:
        if changed := self._session.refresh():
            self._forget_position()
        return changed

    def _refuse_if_behind(self) -> None:
        if self._take_in():
            raise DominoError("This game has changed at another table. Here it is as it stands.")

    def _forget_position(self) -> None:
        self._forget_entries()
        self._moment, self._cover = Moment(), None

    def _change(self, change: Callable[..., object], *args: Any, **named: Any) -> None:
        """Do something to the session, and forget whatever belonged to the last position."""
        self._refuse_if_behind()
        session, looking = self._session, self._moment.looking
        change(*args, **named)
        session.save()
        self._forget_position()
        if change == session.play and session.game.to_move == looking:
            self._moment.looking = looking
        self._moment.handing_over = self._curtained

    def _opponent_moves(self) -> None:
        self._moment.stuck = True
        self._change(self._session.opponent_moves)

    # How things stand.

    @property
    def _coach(self) -> bool:
        return self._offers_help and not self._session.setup.rules

    @property
    def _me(self) -> int:
        """The seat drawn at the near side of the table."""
        turn = self._session.game.to_move
        return turn if self._session.with_friend and turn is not None else self._setup.seat

    @property
    def _curtained(self) -> bool:
        """Whether both hands are face down, until the next of two people asks for theirs."""
        hidden = self._session.with_friend and not self._setup.face_up
        return hidden and self._session.game.to_move not in (None, self._moment.looking)

    @property
    def _can_study(self) -> bool:
        """Whether the study board would spoil no task or count, and show no friend's tiles."""
        session = self._session
        if deal_is_over(session.game):
            return not session.setup.rules
        if session.game.to_move is None:
            return self._coach and not session.with_friend and not session.options["self_count"]
        return self._coach and not self._curtained

    def _scene(self, game: G) -> S:
        session = self._session
        view: Any = game.view(self._me)
        names = names_for(None if session.with_friend else self._setup.seat)
        play = partial(self._change, session.play)
        return self._scene_class(view, names, play, self._moment.chosen, session.options["guide"])

    def _latest(self, scene: S) -> list[str]:
        """What has happened since a person's last step, or since the draw for who starts."""
        session = self._session
        since = max(session.last_own_step, session.deal_begins + 1, session.given_steps + 1)
        news: list[str] = [self._told(step) for step in session.steps[since:]]
        if session.last_own_step or session.setup.given or not session.game.draws:
            return news
        draws = (
            listed(f"{scene.does(seat, 'draw')} {pair[seat]}" for seat in (0, 1))
            for pair in session.game.draws
        )
        drawn = ". The totals are level, so both draw again. ".join(draws)
        return [f"{drawn}.", self._who_starts, *news]

    # The screen.

    def _render(self, ui: Controls) -> Markup:
        session, moment = self._session, self._moment
        scene = self._scene(session.game)
        log = [tag("li", self._told(step)) for step in session.steps[session.deal_begins + 1 :]]
        study = self._study if self._can_study else None
        aside = [
            (self._coach or study) and ui.button("Study this deal", study),
            self._projector(ui, partial(setattr, moment, "advice", None)),
        ]
        foot = [
            tag("div", aside, class_="dl-bar dl-aside"),
            self._score_sheet(),
            folded("Moves so far", tag("ol", log) if log else tag("p", "None yet.")),
            self._offers_help and folded("Opponent and settings", self._settings(ui)),
        ]
        if session.computers_turn and not moment.stuck:
            ui.soon(self._opponent_moves)
        return join(
            heading(self._setup.task),
            self._curtained and self._curtain(ui, scene.names),
            self._felt(ui, scene),
            not self._warning and self._take_problem(ui),  # A warning stays by the menu.
            moment.advice and coaching.says(moment.advice(ui)),
            self._offers_help and not self._coach and quiet(games.ONLY_ENGLISH),
            tag("div", foot, class_="dl-foot"),
        )

    def _curtain(self, ui: Controls, names: tuple[str, str]) -> Markup:
        """The button for the next of two people. It is far from the last tap.

        As the page's subject, it is scrolled into view, and so are the tools once it is pressed.
        """
        moment, me = self._moment, self._me
        look = None if moment.handing_over else partial(setattr, moment, "looking", me)
        if moment.handing_over:
            ui.soon(partial(setattr, moment, "handing_over", False), HAND_OVER_PAUSE)
        label, subject = f"I am {names[me]}: show my tiles", f"{names[me]}'s turn"
        button = ui.button(label, look, primary=True, data_urgent=True, data_subject=subject)
        return bar(button, quiet(f"{names[1 - me]} looks away first."))

    def _near_side(self, ui: Controls, scene: S, label: str) -> Markup:
        """While there is a move to make: the middle of the table, the news, and my hand."""
        prompt = scene.prompt()
        if self._session.computers_turn:
            prompt = "" if self._moment.stuck else "Opponent is thinking…"
        said = ui.message(*self._latest(scene), prompt)
        if self._curtained:
            above = tag("span", _CURTAIN_IS_ABOVE, class_="dl-quiet dl-grow")
            near = [laid_out(label, len(scene.view.hand)), self._tools(ui, above)]
        else:
            near = [scene.hand(ui, label), self._tools(ui, scene.button(ui))]
        return join(scene.middle(), said, tag("div", near, class_="dl-near"))

    def _tools(self, ui: Controls, *first: object) -> Markup:
        """The game's own buttons, followed by those that every table has."""
        session, own, turn = self._session, self._session.last_own_step, self._session.game.to_move

        def button(label: str, possible: object, *change: Any) -> Markup:
            live = possible and not self._moment.handing_over
            return ui.button(label, partial(self._change, *change) if live else None)

        hint = self._hint if session.is_person(turn) and not self._curtained else None
        last_game = session.previous
        return bar(
            *first,
            button("Undo", own, session.rewind, own - 1),
            bool(session.undone) and button("Redo", True, session.redo),
            self._coach and turn is not None and ui.button("Hint", hint),
            self._coach and deal_is_over(session.game) and ui.button(_REVIEW, self._look_back),
            last_game and button("Back to the last game", True, session.take_up, last_game),
            data_subject=None if self._moment.looking is None else "the hand",
        )

    def _ending(self, ui: Controls, scene: S) -> tuple[Markup, Markup]:
        """Once a deal is over: who has won the game, if anyone has, and the button that goes on."""
        session, game = self._session, self._session.game
        if not session.over:
            label = f"Next {game.deal_noun}"
            return Markup(), ui.button(label, partial(scene.play, NEXT), primary=True)
        label = "Play again" if session.setup.given or session.target is None else "New game"
        again = ui.button(label, partial(self._change, session.restart), primary=True)
        if game.winner is None or session.target is None:
            return Markup(), again
        tone = "right" if session.is_person(game.winner) else "hint"
        return ui.message(scene.win(game, game.winner), tone=tone), again

    # The coach.

    def _hint(self) -> None:
        game = self._session.game
        self._session.note_aid(game)
        self._moment.advice = partial(coaching.hints, ranked=analysis.hints(game.view(self._me)))

    def _look_back(self) -> None:
        session, names = self._session, self._scene(self._session.game).names
        people = filter(session.is_person, (0, 1))
        self._moment.advice = partial(
            coaching.review,
            choices={names[seat]: analysis.review(session.game, seat) for seat in people},
            replay=lambda step: self._change(session.rewind, session.deal_begins + step),
        )

    def _study(self) -> None:
        game = self._session.game
        self._session.note_aid(game)
        position = Position.of(game, self._me, reveal=self._setup.face_up)
        study_over(self, position, "Back to the table")

    # The settings.

    def _settings(self, ui: Controls) -> Markup:
        session, setup = self._session, self._session.setup
        opponents = {each: capital(each) for each in setup.opponents} | {FRIEND: "A friend"}
        targets = None
        if setup.given is None and setup.target is not None:
            offered = {str(n): str(n) for n in sorted({*self._targets, setup.target})}
            targets = ui.choice("Play to", offered, str(session.target), self._play_to)
        switches = [
            ui.button(label, partial(self._switch, name), pressed=bool(session.options[name]))
            for name, label in _SWITCHES.items()
            if name in setup.options
        ]
        return join(
            ui.choice("Play against", opponents, str(session.opponent), self._play_against),
            targets,
            bar(switches, ui.button("Start again", partial(self._restart, "Start again?"))),
        )

    def _switch(self, name: str) -> None:
        self._refuse_if_behind()
        self._session.options[name] = not self._session.options[name]
        self._session.save()

    def _play_against(self, opponent: str) -> None:
        if (opponent == FRIEND) != self._session.with_friend:
            self._restart("Tiles have been seen, so that needs a new game.", opponent=opponent)
        elif opponent != self._session.opponent:
            self._change(self._session.change_opponent, opponent)

    def _play_to(self, target: str) -> None:
        if int(target) != self._session.target:
            self._restart(f"Playing to {target} needs a new game.", target=int(target))

    def _restart(self, why: str, **changes: object) -> None:
        restart = partial(self._change, self._session.restart, **changes)
        if self._session.begun and not self._session.over:
            warning = f"{why} The game that you are playing will be left unfinished."
            self._ask(warning, {"Yes, start a new game": restart})
        else:
            restart()
