"""The study board's screen. A table or a puzzle can show it in place of its own."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from ... import analysis
from ..._support import address
from ..._support.words import capital
from ...analysis.reviewing import hindsight, review_position, review_step
from ...drawing import draw
from ...drawing.markup import Markup, join, tag, unbroken
from ...drawing.pieces import face
from ...errors import DominoError
from ...position import Position
from ...position.games import written
from ...position.notation import IN_LINK
from ...sessions.study import Study, StudyPlace
from ...tile import DOUBLE_SIX, Tile, Tiles
from .. import coaching
from ..board import Board
from ..controls import Action, Controls, bar, folded, group
from ..table_parts import Projector
from .form import DealForm
from .layouts import LAYOUTS, Play, far_side

_ENTER = "Enter"


class StudyPanel:
    """A study, with what has been picked up or asked for at its present moment."""

    def __init__(
        self, board: Board, start: Position | Study, projector: Projector | None = None
    ) -> None:
        self._board, self._fields = board, board._fields
        self._projector = projector or Projector()
        self.study = start if isinstance(start, Study) else Study()
        self._coach, self._face_up, self._share_theirs = True, True, False
        self._asked = False
        """Whether the coach has been asked about this moment, on a projector."""
        self._form: DealForm | None = None
        self._chosen: list[Tile] = []
        self._review: Sequence[analysis.Choice] | None = None
        self._link_news, self._link_tone = "", "hint"
        if isinstance(start, Position):
            self.study.open(start)

    def open(self, position: Position) -> None:
        """Study another position."""
        self.study.open(position)
        self._share_theirs = False
        self._moved()

    def follow(self, link: str) -> None:
        """Open the position in the link that led here, or say why not."""
        try:
            if self.study.follow(link):
                self._link_news = "This is the link's deal. Your last is under “Enter another”."
        except DominoError as error:
            self._link_news = f"The link that you followed could not be opened. {error}"
            self._link_tone = "wrong"

    def catch_up(self) -> bool:
        """Take in what was saved elsewhere, and say whether there is now a deal to show."""
        was_empty = self.study.place is None
        news = self.study.catch_up() and was_empty and not self._fields.get("mine")
        if news:
            self._moved()
        return news

    def render(self, ui: Controls) -> Markup:
        """The form for a deal, or the board with the coach beneath it."""
        place, news = self.study.place, ui.message(self._link_news, tone=self._link_tone)
        if self._form or place is None:
            self._form = self._form or DealForm(self._fields)
            form = self._form.render(
                ui,
                self.open,
                problem=self._board._take_problem(ui),
                cancel=self._moved if place else None,
                earlier=self.study.earlier,
            )
            return join(news, form)
        if place.computers_turn:
            ui.soon(lambda: self._go(place.computer_moves(), undoable=False))
        review = None
        if self._review is not None:
            mine = [("You", choice) for choice in self._review]
            review = coaching.review(ui, mine, partial(self._step_to, place), button="Go there")
        tools = self._tools(ui, place)
        return join(
            news,
            self._stepping(ui, place),
            self._projector.on and tools,  # There, the foot of the board may be out of sight.
            self._tiles(ui, place),
            self._board._take_problem(ui),
            not self._projector.on and tools,
            coaching.says(review, self._coaching and _verdicts(ui, place, self._play)),
            self._playing_on(ui, place),
            folded("Share it, or save a picture", self._sharing(ui, place)),
        )

    @property
    def _coaching(self) -> bool:
        """Whether the coach's view of this moment is on show."""
        return self._review is None and (self._asked if self._projector.on else self._coach)

    # Changes.

    def _moved(self) -> None:
        """Forget whatever belonged to the last moment."""
        self._form, self._chosen, self._review = None, [], None
        self._asked, self._link_news = False, ""
        self._fields.clear()

    def _go(self, place: StudyPlace, *, undoable: bool = True) -> None:
        self.study.go(place, undoable=undoable)
        self._moved()

    def _step_to(self, place: StudyPlace, step: int) -> None:
        self._go(place.to(step))

    def _play(self, moves: str) -> None:
        assert self.study.place
        if not moves.strip():
            raise DominoError("Type a move first, such as 6-4 or go.")
        self._go(self.study.place.play(moves))
        self._board._stamp += 1  # A tile that was a mere toggle may have made the move.

    def _doing(self, change: Action) -> Action:
        def action() -> None:
            change()
            self._moved()

        return action

    def _edit(self, position: Position | None) -> None:
        self._form = DealForm(self._fields, position)

    def _switch(self, ui: Controls, label: str, name: str) -> Markup:
        on = getattr(self, name)
        return ui.button(label, partial(setattr, self, name, not on), pressed=on)

    def _look_back(self, place: StudyPlace) -> None:
        self._review = review_position(place.line.concealed() if place.veiled else place.line)

    # The screen, from the top.

    def _tiles(self, ui: Controls, place: StudyPlace) -> Markup:
        now, layout = place.now, LAYOUTS[place.now.game_class.name]
        pick = partial(layout.pick, now, self._chosen, self._play)
        mine = now.turn == now.seat
        prompt = "" if now.over else layout.prompt(now)
        if place.computers_turn:
            prompt = "Opponent is thinking…"
        hand = ui.tiles(
            now.view.hand,
            pick if mine else None,
            label="Your tiles",
            chosen=self._chosen if layout.takes_two(now) else None,
            totals=layout.totals,
        )
        entering = not now.over and not (place.computer and not mine)
        if laid_down := layout.ending(place.shown):
            return join(layout.middle(now), laid_down, ui.message(*layout.news(place.shown)))
        return join(
            far_side(now, place.face_up if self._face_up else Tiles()),
            layout.middle(now),
            ui.message(*layout.news(place.shown), prompt),
            entering and not mine and self._their_move(ui, place),
            hand,
            layout.pending(ui, now, self._chosen, self._play),
            entering and self._entering(ui, now),
        )

    def _their_move(self, ui: Controls, place: StudyPlace) -> Markup:
        now, layout = place.now, LAYOUTS[place.now.game_class.name]
        offered = layout.theirs_to_click(now)
        if self._face_up and len(place.face_up) == now.view.their_size and now.turn is not None:
            offered = Tiles(tile for tile in offered if tile in place.face_up)
        if not offered:
            return Markup()
        label = "Click the starter" if now.turn is None else "Click the tile that they played"
        pick = partial(layout.pick, now, self._chosen, self._play)
        row = ui.tiles(offered, pick, label=label, totals=layout.totals)
        return tag("div", row, class_="dl-small")

    def _entering(self, ui: Controls, now: Position) -> Markup:
        layout = LAYOUTS[now.game_class.name]
        label = "Say go" if now.turn == now.seat else "They said go"
        typed = not self._projector.on and join(
            ui.text("next", layout.typing, enter=_ENTER),
            ui.button(_ENTER, lambda: self._play(self._fields.get("next", ""))),
        )
        go = layout.may_say_go(now) and ui.button(label, partial(self._play, "go"))
        return tag("div", go, typed, class_="dl-bar dl-level dl-optional")

    def _stepping(self, ui: Controls, place: StudyPlace) -> Markup:
        """The way through the moves. It comes first, so that it stays under the pointer."""
        steps, last = place.line.steps, len(place.line.steps)

        def button(label: str, step: int) -> Markup:
            possible = step != place.step and 0 <= step <= last
            action = partial(self._step_to, place, step) if possible else None
            return ui.button(label, action, data_repeat=True)

        # A room that is asked for the next move should not be able to read it.
        listed = steps[: place.step] if self._projector.on else steps
        moves = (
            ui.button(
                text,
                partial(self._step_to, place, step),
                key=f"step {step}",
                aria_current="step" if step == place.step else None,
            )
            for step, text in enumerate(listed, 1)
        )
        back = place.trying and ui.button(
            "Return to the deal", lambda: self._go(place.returned()), primary=True
        )
        return join(
            bar(
                button("Start", 0),
                button("Back", place.step - 1),
                button("Forward", place.step + 1),
                button("End", last),
                tag("div", moves, class_="dl-bar dl-moves", role="group", aria_label="The moves"),
            ),
            back and bar(back, tag("span", "You are trying a line of your own.")),
        )

    def _tools(self, ui: Controls, place: StudyPlace) -> Markup:
        def ask_coach(wanted: bool) -> None:
            self._review = None
            if self._projector.on:
                self._asked = wanted
            else:
                self._coach = wanted

        undo = self._doing(self.study.undo) if self.study.can_undo else None
        review = partial(self._look_back, place) if place.line.steps else None
        return bar(
            ui.button("Coach", partial(ask_coach, not self._coaching), pressed=self._coaching),
            bool(place.face_up) and self._switch(ui, "Their tiles face up", "_face_up"),
            ui.button("Review my decisions", review),
            ui.button("Undo", undo),
            self._projector.button(ui, partial(ask_coach, False)),
        )

    def _playing_on(self, ui: Controls, place: StudyPlace) -> Markup:
        now = place.now
        levels = {level: capital(level) for level in analysis.players.levels(now.game_class.name)}
        against = ui.choice(
            "Play on against",
            levels,
            place.computer or "",
            lambda level: self._go(place.played_on(level)),
        )
        about = tag(
            "p",
            "The computer is dealt tiles that fit all that is known. Your deal is kept.",
            class_="dl-quiet",
        )
        turned = None if place.veiled else now.turned()
        shorten = (place.trying or not place.at_latest) and not place.veiled
        changes = bar(
            ui.button("Edit this deal", partial(self._edit, place.main)),
            ui.button("Enter another", partial(self._edit, None)),
            shorten and ui.button("Make this the deal", self._doing(self.study.keep)),
            turned and ui.button("Change chairs", partial(self.open, turned)),
        )
        return join(
            not now.over and folded("Play on against the computer", against, about),
            folded("Change the deal, or enter another", changes),
        )

    def _sharing(self, ui: Controls, place: StudyPlace) -> Markup:
        bare = place.shown.concealed()
        shared = place.shown if self._share_theirs else bare
        has_secrets = str(place.shown) != str(bare)
        line = str(shared)
        link = address.link("study", **{IN_LINK: line})
        return tag(
            "div",
            tag("p", "This is all that is shared: the deal up to the moment on the board."),
            has_secrets and bar(self._switch(ui, "Include the opponent's tiles", "_share_theirs")),
            _copyable("Copy the line", line),
            link and _copyable("Copy the link", link),
            bar(ui.button("Save the picture", partial(self._save_picture, shared), light=True)),
            class_="dl-column",
        )

    def _save_picture(self, position: Position) -> None:
        self._board.send({"download": "position.png", "svg": True}, [draw(position).svg.encode()])


def _copyable(label: str, text: str) -> Markup:
    """Some text, and a button that the page answers by copying it."""
    button = tag("button", label, type="button", class_="dl-button", data_copy=True)
    return tag(
        "div", tag("pre", unbroken(text), class_="dl-grow"), button, class_="dl-bar dl-copyable"
    )


def _verdicts(ui: Controls, place: StudyPlace, play: Play) -> Markup:
    """My last choice graded, the moves ranked, what the opponent may hold, and any hindsight."""
    now = place.shown
    last = review_step(now, len(now.steps) - 1) if now.steps else None
    graded = last and tag("div", coaching.judged("You", last), class_="dl-graded")
    if now.over:
        return join(graded)
    chair, notice = now, Markup()
    if now.turn == 1 - now.seat and (turned := now.turned()):
        chair = turned
        notice = tag("p", "From your opponent's chair: “you” here is that player.")
    ranked = analysis.hints(chair.view) if len(chair.view.moves) > 1 else ()

    def try_it(hint: analysis.Hint) -> Markup:
        move = written(hint.move)
        label = f"Try {coaching.named(hint.move)}"
        return ui.button("Try it", partial(play, move), key=f"try {move}", aria_label=label)

    known = Tiles() if now.is_open else place.face_up
    return join(
        graded,
        bool(ranked) and join(notice, coaching.hints(ui, ranked, beside=try_it)),
        bool(ranked) and coaching.hindsight(hindsight(chair)),
        _may_hold(now, known),
    )


def _may_hold(position: Position, known: Tiles) -> Markup:
    view, layout = position.view, LAYOUTS[position.game_class.name]
    if not view.their_size:
        return Markup()
    chance = partial(analysis.chance_of_holding, view, known=known)
    in_order = sorted(DOUBLE_SIX, key=sum) if layout.totals else DOUBLE_SIX
    odds = {tile: found for tile in in_order if (found := chance([tile]))}
    tiles = (_odds(face(*tile).scaled(0.6).svg(str(tile)), found) for tile, found in odds.items())
    title, kinds = layout.kinds
    sorts = (_odds(tag("b", name), chance(among)) for name, among in kinds.items())
    given = ", and the tiles that you entered" if known else ""
    return tag(
        "div",
        group("Tiles that your opponent may hold, and the chance of each", tiles, "dl-odds"),
        group(title, sorts, "dl-odds"),
        tag(
            "p",
            f"Every hand counts alike if it fits what you could see{given}.",
            class_="dl-quiet",
        ),
        class_="dl-column",
    )


def _odds(what: Markup, chance: Fraction) -> Markup:
    """A chance under its subject. It is never rounded to certainty."""
    percent = round(100 * chance) if chance in (0, 1) else min(max(round(100 * chance), 1), 99)
    return tag("span", what, tag("span", f"{percent}%"))
