"""The study board: a widget of its own, or shown in the place of a table or a puzzle."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from .. import analysis
from .._support import address
from .._support.words import capital, listed
from ..analysis.reviewing import review_position
from ..drawing import Picture, caption, draw, hands, stack
from ..drawing.markup import Markup, join, tag, unbroken
from ..errors import DominoError
from ..position import CribbagePosition, Position
from ..position.games import Deal, Game, written
from ..position.notation import IN_LINK
from ..sessions.study import SAVED_AS, Study, StudyPlace
from ..tile import Tile, Tiles
from . import coaching
from .board import Board, ValueBoard
from .controls import Controls, apart, bar, folded, heading, laid_out, quiet
from .deal_form import DealForm, typing
from .scenes import CribbageScene, EnglishScene, names_for

_ENTER = "Enter"
_NO_NEWS = "", "plain"
_TYPING = {
    "english": "Or type moves, touching half first: 2-2 go 2-5",
    "cribbage": "Or type what came next: discard, starter, play",
}


class StudyBoard(ValueBoard):
    """Enter a deal of either game, step through it, and have the coach judge it.

    `position` is a line of text, a link, a `Position`, or a deal, round or game to be seen from
    `seat`. With none, the board asks for one, and remembers it. The `value` is the `Position` at
    the moment on show, or None before there is one.
    """

    def __init__(
        self,
        position: str | Position | Deal | Game | None = None,
        *,
        seat: int = 0,
        task: str = "",
        **widget: Any,
    ) -> None:
        self._given = None if position is None else _position(position, seat)
        self._seat, self._task = seat, task
        super().__init__("Study board", **widget)
        self._begin()
        self._follow(self._begin, [SAVED_AS])
        if not self._given and (link := address.given(IN_LINK)) is not None:
            self._follow_link(link)
            address.replace()  # Or a reload, or Back, would open it again over later work.
        self._redraw()

    def _begin(self) -> None:
        self._panel, self._news = StudyPanel(self, self._given), _NO_NEWS

    def _follow_link(self, link: str) -> None:
        """Open a link's position, unless what is here has grown from it."""
        study, before = self._panel.study, self._panel.study.place
        if link and link == study.link:
            return
        try:
            study.open(position := Position.read(link), link=link)
        except DominoError as error:
            self._news = f"The link that you followed could not be opened. {error}", "wrong"
        else:
            if before and before.main != position:
                self._news = "This is the link's deal. Your last is under “Enter another”.", "hint"

    def _take_in(self) -> bool:
        """A deal that was saved elsewhere takes the place only of an empty form."""
        study = self._panel.study
        unused = study.place is None and not self._fields.get("mine")
        if news := study.refresh() and unused:
            self._panel.moved()
        return news

    def _value(self) -> Position | None:
        place = self._panel.study.place
        return place.shown if place else None

    def _adopt(self, value: Any) -> None:
        self._panel.open(_position(value, self._seat), entered=False)

    def _render(self, ui: Controls) -> Markup:
        (news, tone), self._news = self._news, _NO_NEWS
        return join(heading(self._task), ui.message(news, tone=tone), self._panel.render(ui))

    def _picture(self) -> Picture:
        if self._given:
            return stack(caption(self._task or "A position to study."), draw(self._given))
        task = caption(self._task or "The study board: enter your tiles, then each move.")
        return stack(task, hands({"Your tiles": 7}))


def study_over(board: Board, position: Position | str, way_back: str) -> None:
    """Show a study board in another's place, until the button called `way_back` is pressed."""
    panel = StudyPanel(board, _position(position, 0))

    def leave() -> None:
        board._cover = None
        board._fields.clear()

    board._cover = lambda ui: join(bar(ui.button(way_back, leave)), panel.render(ui))


def _position(given: object, seat: int) -> Position:
    if isinstance(given, Position):
        return given
    if isinstance(given, Deal | Game):
        return Position.of(given, seat)
    if not isinstance(given, str):
        raise DominoError("The study board takes a position's line of text, a deal or a game.")
    return Position.read(given)


class StudyPanel:
    """A study, with what has been picked up or asked for at its present moment."""

    def __init__(self, board: Board, given: Position | None) -> None:
        self._board, self.study = board, Study(given)
        self._coach, self._face_up, self._share_theirs = True, True, False
        self.moved()

    def open(self, position: Position, *, entered: bool = True) -> None:
        self._change(self.study.open, position, entered=entered)
        self._share_theirs = False

    def moved(self) -> None:
        """Forget whatever belonged to the last moment. On a projector, that includes the coach."""
        self._form: DealForm | None = None
        self._chosen: list[Tile] = []
        self._review: Sequence[analysis.Choice] | None = None
        self._coach &= not self._board._projecting
        self._board._fields.clear()

    def _change(self, change: Callable[..., None], *args: Any, **named: Any) -> None:
        change(*args, **named)
        self.moved()

    def _go(self, place: StudyPlace, *, undoable: bool = True) -> None:
        self._change(self.study.go, place, undoable=undoable)

    def _play(self, moves: object) -> None:
        assert self.study.place
        if not str(moves).strip():
            raise DominoError("Type a move first, such as 6-4 or go.")
        self._go(self.study.place.play(written(moves)))

    def _edit(self, position: Position | None) -> DealForm:
        self._form = DealForm(self._board._fields, position, self.open)
        return self._form

    def _switch(self, ui: Controls, label: str, name: str) -> Markup:
        on = getattr(self, name)
        return ui.button(label, partial(setattr, self, name, not on), pressed=on)

    def render(self, ui: Controls) -> Markup:
        place, board = self.study.place, self._board
        if self._form or place is None:
            form, cancel = self._form or self._edit(None), self.moved if place else None
            return form.render(ui, board._take_problem(ui), cancel, self.study.earlier)
        if place.computers_turn:
            ui.soon(lambda: self._go(place.computer_moves(), undoable=False))
        advice = None
        if self._review is not None:
            mine = {"You": self._review}
            advice = coaching.review(ui, mine, lambda step: self._go(place.to(step)), "Go there")
        elif self._coach:
            advice = coaching.on_study(ui, place, self._play)
        tools = self._tools(ui, place)
        return join(
            self._stepping(ui, place),
            board._projecting and tools,  # There, the foot of the board may be out of sight.
            self._tiles(ui, place),
            board._take_problem(ui),
            not board._projecting and tools,
            coaching.says(advice),
            not place.now.over and folded("Play on against the computer", self._levels(ui, place)),
            folded("Change the deal, or enter another", self._changes(ui, place)),
            folded("Share it, or save a picture", self._sharing(ui, place)),
        )

    def _stepping(self, ui: Controls, place: StudyPlace) -> Markup:
        """The way through the moves. It comes first, so that it stays under the pointer."""
        steps, here = place.line.steps, place.step
        ways = {"Start": 0, "Back": here - 1, "Forward": here + 1, "End": len(steps)}
        go = {step: partial(self._go, place.to(step)) for step in range(len(steps) + 1)}
        buttons = (
            ui.button(label, None if step == here else go.get(step), data_repeat=True)
            for label, step in ways.items()
        )
        # A room that is asked for the next move should not be able to read it.
        moves = (
            ui.button(text, go[step], key=f"step {step}", aria_current=step == here and "step")
            for step, text in enumerate(steps[:here] if self._board._projecting else steps, 1)
        )
        row = tag("div", moves, class_="dl-bar dl-moves", role="group", aria_label="The moves")
        if not place.trying:
            return bar(buttons, row)
        back = ui.button("Return to the deal", lambda: self._go(place.returned()), primary=True)
        return join(bar(buttons, row), bar(back, tag("span", "You are trying a line of your own.")))

    def _tiles(self, ui: Controls, place: StudyPlace) -> Markup:
        now, face_up = place.shown, place.face_up if self._face_up else Tiles()
        kind = CribbageScene if isinstance(now, CribbagePosition) else EnglishScene
        scene = kind(now.view, names_for(now.seat), self._play, self._chosen)
        middle, news = scene.middle(), [scene.last_move()] if now.view.log else []
        if isinstance(scene, EnglishScene):
            news.append(_english_ending(now, scene))
        elif isinstance(now, CribbagePosition):
            middle = join(_cribbage_scores(now, scene), middle)
            if now.over:
                return join(middle, _the_show(ui, now, scene, news))
        mine, hidden = now.turn == now.seat, now.view.their_size - len(face_up)
        entering = not now.over and (mine or not place.computer)
        if not now.over:
            news.append("Opponent is thinking…" if place.computers_turn else scene.prompt())
        theirs = now.view.fitting(now.view.they_may_hold) if entering and not mine else Tiles()
        if not hidden and now.turn is not None:
            theirs = Tiles(tile for tile in theirs if tile in face_up)
        label = "Click the starter" if now.turn is None else "Click the tile that they played"
        offer = ui.tiles(theirs, scene.pick, label=label, totals=scene.totals)
        return join(
            apart(
                laid_out("Opponent's tiles", face_up or hidden, totals=scene.totals),
                bool(face_up and hidden) and laid_out("And face down", hidden),
            ),
            middle,
            ui.message(*news),
            bool(theirs) and tag("div", offer, class_="dl-small"),
            scene.hand(ui, "Your tiles", live=mine),
            entering and typing(scene.button(ui, theirs=not mine), self._typed_moves(ui, now)),
        )

    def _typed_moves(self, ui: Controls, now: Position) -> Markup:
        if self._board._projecting:
            return Markup()
        enter = ui.button(_ENTER, lambda: self._play(self._board._fields.get("next", "")))
        return join(ui.text("next", _TYPING[now.game_class.name], enter=_ENTER), enter)

    def _tools(self, ui: Controls, place: StudyPlace) -> Markup:
        def ask_coach(wanted: bool) -> None:
            self._coach, self._review = wanted, None

        def review() -> None:
            self._review = review_position(place.line.concealed() if place.veiled else place.line)

        coached = self._coach and self._review is None
        undo = partial(self._change, self.study.undo) if self.study.undoable else None
        return bar(
            ui.button("Coach", partial(ask_coach, not coached), pressed=coached),
            bool(place.face_up) and self._switch(ui, "Their tiles face up", "_face_up"),
            ui.button("Review my decisions", review if place.line.steps else None),
            ui.button("Undo", undo),
            self._board._projector(ui, lambda: ask_coach(not self._board._projecting)),
        )

    def _levels(self, ui: Controls, place: StudyPlace) -> Markup:
        game, now = place.now.game_class.name, place.computer or ""
        levels = {each: capital(each) for each in analysis.players.levels(game)}
        return join(
            ui.choice("Play on against", levels, now, lambda to: self._go(place.played_on(to))),
            quiet("The computer is dealt tiles that fit all that is known. Your deal is kept."),
        )

    def _changes(self, ui: Controls, place: StudyPlace) -> Markup:
        turned = None if place.veiled else place.now.turned()
        differs = (place.trying or not place.at_latest) and not place.veiled
        return bar(
            ui.button("Edit this deal", partial(self._edit, place.main)),
            ui.button("Enter another", partial(self._edit, None)),
            differs
            and ui.button("Make this the deal", partial(self._change, self.study.keep, place)),
            turned and ui.button("Change chairs", partial(self.open, turned, entered=False)),
        )

    def _sharing(self, ui: Controls, place: StudyPlace) -> Markup:
        bare = place.shown.concealed()
        shared = place.shown if self._share_theirs else bare
        has_secrets = str(place.shown) != str(bare)
        link = address.link("study", **{IN_LINK: str(shared)})

        def save_picture() -> None:
            self._board.send({"download": "position.png", "svg": True}, [draw(shared).svg.encode()])

        return tag(
            "div",
            tag("p", "This is all that is shared: the deal up to the moment on the board."),
            has_secrets and bar(self._switch(ui, "Include the opponent's tiles", "_share_theirs")),
            _copyable("Copy the line", str(shared)),
            link and _copyable("Copy the link", link),
            bar(ui.button("Save the picture", save_picture, light=True)),
            class_="dl-column",
        )


def _copyable(label: str, text: str) -> Markup:
    """Some text, and a button that the page answers by copying it."""
    button = tag("button", label, type="button", class_="dl-button", data_copy=True)
    words = tag("pre", unbroken(text), class_="dl-grow")
    return tag("div", words, button, class_="dl-bar dl-copyable")


def _english_ending(position: Position, scene: EnglishScene) -> str:
    if not position.over:
        return ""
    if position.is_open:
        return scene.result(position.game().deal.result)
    how = "The game is blocked." if scene.view.hand else "You have played out."
    return f"{how} For the score and hindsight, edit the deal to add the other hand."


def _cribbage_scores(position: CribbagePosition, scene: CribbageScene) -> Markup:
    view = scene.view
    about = f"First to {view.target}. {scene.whose(view.dealer)} crib."
    if view.discarded:
        about += f" You discarded {listed(view.discarded)}."
    return scene.scores(position.totals, about, first=view.seat)


def _the_show(
    ui: Controls, position: CribbagePosition, scene: CribbageScene, news: list[str]
) -> Markup:
    """The hands and the crib, as far as they are known and counted, with what they score."""
    game = position.after_show()
    shows, last = game.round.shows, ""
    if game.winner is not None:
        last = scene.win(game, game.winner)
    elif len(shows) < 3:
        how = "To count it, edit the deal to add your opponent's discard."
        last = f"The scores leave out the crib. {how}"
    counted = (
        laid_out(f"{scene.whose(s.seat)} {s.source}: {s.points}", s.tiles[:-1], totals=True)
        for s in shows
    )
    return join(apart(counted), ui.message(*news, *map(scene.show, shows), last))
