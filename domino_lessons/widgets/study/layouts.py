"""What the study board shows and asks differently in the two games."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar

from ..._support.words import SUITS, capital, listed
from ...cribbage.play import playable
from ...drawing.markup import Markup, join, tag
from ...position import CribbagePosition, EnglishPosition, Position
from ...position.cribbage_position import THROWN
from ...tile import DOUBLE_SIX, Tile, Tiles
from ..controls import Controls, apart, laid_out, the_line, toggle
from ..narration import Narrator
from ..table_parts import choose_end, the_play

Play = Callable[[str], object]


class Layout(ABC):
    """One game's form, and its tiles on the study board."""

    totals: ClassVar[bool]
    """Whether tiles are labelled by their totals."""
    who_is_first: ClassVar[tuple[str, tuple[str, str]]]
    """The question that settles the seats, with its answers for seat 0 and seat 1."""
    holders: ClassVar[dict[str, str]]
    """The parts of a line that can be filled by clicking tiles, with their labels."""
    numbers: ClassVar[dict[str, str]] = {}
    """The short fields, with their labels."""
    later_title: ClassVar[str]
    later: ClassVar[dict[str, str]]
    """The parts that most people leave out, with their labels."""
    typing: ClassVar[str]
    """How to type the next moves."""
    kinds: ClassVar[tuple[str, dict[str, Tiles]]]
    """What matters about a hidden tile, and the tiles of each sort."""

    @abstractmethod
    def first_part(self, me: bool) -> dict[str, str]:
        """The part of a line that says whether I move first."""

    @abstractmethod
    def middle(self, position: Any) -> Markup:
        """What lies between the two hands."""

    @abstractmethod
    def news(self, position: Any) -> list[str]:
        """The last step in words, and how the deal ended if it has."""

    @abstractmethod
    def prompt(self, position: Any) -> str:
        """What is to be entered next."""

    @abstractmethod
    def theirs_to_click(self, position: Any) -> Tiles:
        """The tiles that could come next from anywhere but my hand, by what I have seen."""

    @abstractmethod
    def pick(self, position: Any, chosen: list[Tile], play: Play, tile: Tile) -> None:
        """Play a tile that was clicked, or hold it in `chosen` until there is more to say."""

    def pending(self, ui: Controls, position: Any, chosen: list[Tile], play: Play) -> Markup:
        """The question that a held tile raises."""
        return Markup()

    def ending(self, position: Any) -> Markup:
        """What is scored at the end, where that takes the place of the two hands."""
        return Markup()

    def takes_two(self, position: Any) -> bool:
        """Whether my next move is two tiles."""
        return False

    @abstractmethod
    def may_say_go(self, position: Any) -> bool:
        """Whether a go is among the things that might be entered next."""


def _narrator(position: Position) -> Narrator:
    return Narrator.for_seat(position.seat)


class _English(Layout):
    totals = False
    who_is_first = "Who posed?", ("I did", "My opponent")
    holders: ClassVar = {"mine": "Your tiles", "theirs": "Opponent's tiles, if any are known"}
    later_title = "Type the moves now, or begin part of the way through"
    later: ClassVar = {
        "moves": "Moves, as in 2-2 go 2-5",
        "table": "Tiles already down, as in 1-5 5-2",
        "their-count": "How many tiles your opponent starts with",
    }
    typing = "Or type moves, touching half first: 2-2 go 2-5"
    kinds = (
        "The chance of at least one tile in each suit",
        {
            capital(name): Tiles(tile for tile in DOUBLE_SIX if number in tile)
            for number, name in enumerate(SUITS)
        },
    )

    def first_part(self, me: bool) -> dict[str, str]:
        return {"first": "me" if me else "them"}

    def middle(self, position: EnglishPosition) -> Markup:
        view = position.view
        return the_line(view.line, next((m.tile for m in reversed(view.log) if m.tile), None))

    def news(self, position: EnglishPosition) -> list[str]:
        view, narrator = position.view, _narrator(position)
        said = [narrator.english_move(1 - view.turn, move) for move in view.log[-1:]]
        if position.over and position.is_open:
            result = position.game().deal.result
            assert result
            said.append(narrator.english_result(result))
        elif position.over:
            how = "The game is blocked." if view.hand else "You have played out."
            said.append(f"{how} For the score and hindsight, edit the deal to add the other hand.")
        return said

    def prompt(self, position: EnglishPosition) -> str:
        line, whose = position.view.line, _narrator(position).whose(position.view.turn)
        return f"{whose} turn: {line.describe_ends()}." if line.ends else f"{whose} pose."

    def theirs_to_click(self, position: EnglishPosition) -> Tiles:
        view = position.view
        return Tiles(tile for tile in view.they_may_hold if view.line.moves(tile))

    def pick(self, position: EnglishPosition, chosen: list[Tile], play: Play, tile: Tile) -> None:
        chosen.clear()
        if len(position.view.line.moves(tile)) > 1:
            chosen.append(tile)
        else:
            play(str(tile))

    def pending(
        self, ui: Controls, position: EnglishPosition, chosen: list[Tile], play: Play
    ) -> Markup:
        line = position.view.line
        return join(choose_end(ui, tile, line, lambda move: play(str(move))) for tile in chosen)

    def may_say_go(self, position: EnglishPosition) -> bool:
        return not position.over and bool(position.view.line.ends)


class _Cribbage(Layout):
    totals = True
    who_is_first = "Who dealt, and has the crib?", ("My opponent", "I did")
    holders: ClassVar = {
        "mine": "Your six tiles",
        "theirs": "Opponent's hand, if known",
        "their-discard": "Opponent's discard, if known",
    }
    numbers: ClassVar = {"my-score": "Your score", "their-score": "Opponent's", "target": "Game to"}
    later_title = "Type the discard, the starter and the play now"
    later: ClassVar = {
        "discard": "Your discard",
        "starter": "The starter",
        "moves": "The play, as in 4-3 4-4 6-6 go",
    }
    typing = "Or type what came next: discard, starter, play"
    kinds = (
        "The chance of at least one tile of each total",
        {str(total): Tiles(t for t in DOUBLE_SIX if t.pips == total) for total in range(13)},
    )

    def first_part(self, me: bool) -> dict[str, str]:
        return {"dealer": "them" if me else "me"}

    def middle(self, position: CribbagePosition) -> Markup:
        view, narrator = position.view, _narrator(position)
        totals = position.totals
        scores = (
            tag("span", f"{narrator.names[seat]} {totals[seat]}", class_="dl-big")
            for seat in (view.seat, 1 - view.seat)
        )
        about = f"First to {view.target}. {narrator.whose(view.dealer)} crib."
        if view.discarded:
            about += f" You discarded {listed(view.discarded)}."
        return join(
            tag("div", scores, tag("span", about), class_="dl-apart dl-scores"), the_play(view)
        )

    def news(self, position: CribbagePosition) -> list[str]:
        view, narrator = position.view, _narrator(position)
        said = [narrator.cribbage_turn(turn, last=position.over) for turn in view.log[-1:]]
        if position.over:
            game = position.after_show()
            said += [narrator.show(score) for score in game.round.shows]
            if game.winner is not None:
                said.append(narrator.win(game, game.winner))
            elif len(game.round.shows) < 3:
                said.append(
                    "The scores leave out the crib. "
                    "To count it, edit the deal to add your opponent's discard."
                )
        return said

    def ending(self, position: CribbagePosition) -> Markup:
        shows = position.after_show().round.shows if position.over else ()
        rows = []
        for score in shows:
            *four, _starter = score.tiles
            whose = _narrator(position).whose(score.seat)
            rows.append(laid_out(f"{whose} {score.source}: {score.points}", four, totals=True))
        return apart(rows) if rows else Markup()

    def prompt(self, position: CribbagePosition) -> str:
        view = position.view
        if position.needs_starter:
            return "Which tile was turned as the starter?"
        if view.phase == "discard":
            return "Your discard: choose two tiles."
        return f"{_narrator(position).whose(view.turn)} turn: the count is {view.count}."

    def theirs_to_click(self, position: CribbagePosition) -> Tiles:
        view = position.view
        return Tiles(sorted(playable(view.they_may_hold, view.count), key=sum))

    def pick(self, position: CribbagePosition, chosen: list[Tile], play: Play, tile: Tile) -> None:
        if not self.takes_two(position):
            play(str(tile))
            return
        toggle(chosen, tile)
        if len(chosen) == THROWN:
            play(str(Tiles(chosen)))

    def takes_two(self, position: CribbagePosition) -> bool:
        return not position.steps

    def may_say_go(self, position: CribbagePosition) -> bool:
        return position.turn is not None and bool(position.view.pile)


LAYOUTS: dict[str, Layout] = {"english": _English(), "cribbage": _Cribbage()}


def far_side(position: Position, face_up: Tiles) -> Markup:
    """The opponent's tiles: these face up, and the rest face down."""
    hidden = position.view.their_size - len(face_up)
    if not face_up:
        return laid_out("Opponent's tiles", hidden)
    totals = LAYOUTS[position.game_class.name].totals
    rest = bool(hidden) and laid_out("And face down", hidden)
    return apart(laid_out("Opponent's tiles", face_up, totals=totals), rest)
