"""A game at a table, as a list of steps: undo, the opponent, and saving. No widget is in it."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, Generic, TypeAlias, cast

from .. import analysis, block, cribbage
from .._support.words import listed, quoted
from ..analysis.referee import Forfeited, take_turn
from ..cribbage.game import USUAL_TARGET
from ..errors import BadRule, DominoError, IllegalMove, check_seat, check_target
from ..position import Position
from ..position.games import NEXT, SHOW, G, Step, deal_is_over, retrace, written
from ..storage import progress
from ..storage.record import AidedChoice, FinishedDeal, FinishedGame
from ..tile import seed_or_new

Opponent: TypeAlias = str | Callable[[Any], Any]
FRIEND = "friend"


@dataclass(frozen=True)
class Setup(Generic[G]):
    """What a table was asked for."""

    game_class: type[G]
    given: G | None = None
    """The position to start from. With none, the tiles are shuffled."""
    target: int | None = None
    """The score that wins, or None for a single deal."""
    opponent: Opponent = "gentle"
    seat: int = 0
    seed: int | str | None = None
    options: Mapping[str, Any] = field(default_factory=dict)
    """The table's switches. The session only keeps them."""
    save_as: str | None = None
    task: str = ""
    face_up: bool = False
    rules: block.Rules | None = None
    """House rules for the English game, or None for its own."""

    def __post_init__(self) -> None:
        check_seat(self.seat)
        if self.target is not None:
            check_target(self.target)
        if not callable(self.opponent) and self.opponent not in self.opponents:
            names = listed((f'"{name}"' for name in self.opponents), "or")
            why = f"There is no opponent called {quoted(self.opponent)}."
            if self.opponent == "expert":
                why = "The expert is the coach, which knows only the English game."
            raise DominoError(f"{why} Choose {names}.")

    @property
    def opponents(self) -> tuple[str, ...]:
        """The opponents that can be asked for by name."""
        levels = analysis.players.levels(self.game_class.name)
        return (*(level for level in levels if self.rules is None or level != "expert"), FRIEND)


def next_step(game: G, given: object) -> Step[G]:
    """Take a step: a move in any form that a view reads, or SHOW or NEXT when that is due."""
    seat = game.to_move
    if seat is not None:
        move = game.view(seat).read(given)
        return Step(written(move), seat, cast(G, game.move(move, seat=seat)))
    if game.over:
        raise IllegalMove("The game is over. Start a new one.")
    due = NEXT if game.deal.over else SHOW
    if given != due:
        raise IllegalMove(f"Nobody has a move to make now. The next step is {quoted(due)}.")
    return Step(due, None, cast(G, game.advance()))


class Session(Generic[G]):
    """The steps taken so far, and those taken back. Every change is saved at once."""

    seed: str
    opponent: Opponent
    target: int | None
    options: dict[str, Any]
    steps: list[Step[G]]
    undone: list[Step[G]]
    given_steps: int
    """How many of the steps were taken before the game came to this table."""
    previous: dict[str, Any] | None
    """The game that was put away for this one."""
    mixed: bool
    """Whether more than one opponent has had a hand in this game."""
    _first_dealer: int | None
    _claims: dict[int, int]

    def __init__(self, setup: Setup[G]) -> None:
        self.setup: Setup[G] = setup
        self._begin_as_set_up()
        self.opening: G = self.game
        """The game as the table was asked for it, whatever has been saved since."""
        self._on_disk: dict[str, Any] | None = None
        self.refresh()

    def refresh(self) -> bool:
        """Take up the saved game if something else has changed it, and say whether it had."""
        name = self.setup.save_as
        saved = progress.current().game(name) if name else None
        if not name or not saved or saved == self._on_disk:
            return False
        self._on_disk = saved
        try:
            self._load(saved)
        except BadRule:  # The saved game is sound, and will open once the rule is mended.
            raise
        except (ValueError, TypeError, LookupError, AttributeError):
            progress.current().set_aside(name)
            self._begin_as_set_up()
        return True

    # How things stand.

    @property
    def game(self) -> G:
        """The game now."""
        return self.steps[-1].game

    @property
    def turn(self) -> int | None:
        """The seat with a move to choose, if either has."""
        return self.game.to_move

    @property
    def with_friend(self) -> bool:
        """Whether two people share the screen."""
        return self.opponent == FRIEND

    @property
    def computers_turn(self) -> bool:
        """Whether the game waits for `opponent_moves`."""
        return self.turn is not None and not self.is_person(self.turn)

    @property
    def over(self) -> bool:
        """Whether the game, or the single deal, has ended."""
        if self.target is None:
            return deal_is_over(self.game)
        return self.game.winner is not None

    @property
    def deal_begins(self) -> int:
        """The step that dealt the tiles now on the table."""
        return max((i for i, step in enumerate(self.steps) if step.text == NEXT), default=0)

    @property
    def last_own_step(self) -> int:
        """The latest step that a person took here, or 0 if there is none."""
        taken = reversed(range(self.given_steps + 1, len(self.steps)))
        return next((i for i in taken if self._is_own(self.steps[i])), 0)

    @property
    def begun(self) -> bool:
        """Whether a person has done anything in this game, even if it has been taken back."""
        return bool(self.last_own_step or self.undone)

    @property
    def claimed(self) -> int | None:
        """What the learner made of the hand that the last step counted, if they counted it."""
        return self._claims.get(len(self.steps) - 1)

    def is_person(self, seat: int | None) -> bool:
        """Whether a person sits in a seat."""
        return seat is not None and (self.with_friend or seat == self.setup.seat)

    def review(self) -> list[tuple[int, analysis.Decision]]:
        """Each person's seat and decisions in the finished deal. A `step` is one for `rewind`."""
        found = [
            (seat, replace(decision, step=self.deal_begins + decision.step))
            for seat in filter(self.is_person, (0, 1))
            for decision in analysis.review(self.game, seat)
        ]
        return sorted(found, key=lambda pair: pair[1].step)

    # Playing.

    def play(self, given: object, *, claimed: int | None = None) -> None:
        """Take a person's step: a move, SHOW or NEXT. `claimed` is their own count of a show."""
        if self.computers_turn:
            raise DominoError("Players take turns. Wait for your opponent.")
        self._add(next_step(self.game, given), claimed)
        self._save()

    def opponent_moves(self) -> None:
        """Have the computer make its move."""
        seat, player = self.turn, self.opponent
        if seat is None or not self.computers_turn:
            raise DominoError("It is not the computer's turn.")
        if isinstance(player, str):
            player = analysis.opponent(self.game.name, player)
        try:
            move, game = take_turn(self.game, seat, ("The computer", player))
        except Forfeited as stop:
            raise DominoError(f"The computer could not move. {stop.forfeit.reason}") from None
        self._add(Step(written(move), seat, game))
        self._save()

    def follow(self, game: G) -> bool:
        """Go on, or back, to a game that is in line with this one. False if it is not."""
        here = [step.game for step in self.steps]
        there = retrace(game)
        if game in here:
            self.rewind(here.index(game))
            return True
        if self.game.deal.over and not self.game.over:
            dealt = next_step(self.game, NEXT)
            if dealt.game == there[0].game:
                there = [self.steps[-1], dealt, *there[1:]]
        while there and there[0].game != self.game:
            del there[0]
        for step in there[1:]:
            self._add(step)
        self._save()
        return bool(there)

    def note_hint(self) -> None:
        """Tell the record that the learner has seen the coach's view of this choice."""
        if self.is_person(self.turn):
            self._note_aid(self.game)

    # Taking back.

    def undo(self) -> None:
        """Take back the last thing that a person did, with the computer's replies to it."""
        if self.last_own_step:
            self.rewind(self.last_own_step - 1)

    def rewind(self, step: int) -> None:
        """Go back to just after a step. What is taken back is kept for `redo`."""
        for before, taken_back in pairwise(self.steps[step:]):
            if self.is_person(taken_back.seat):
                self._note_aid(before.game, first_try=taken_back.game)
        self.steps, self.undone = self.steps[: step + 1], self.steps[step + 1 :] + self.undone
        self.given_steps = min(self.given_steps, step)
        self._save()

    def redo(self) -> None:
        """Put back the first step that was taken back, with the computer's replies to it."""
        while self.undone:
            self.steps.append(self.undone.pop(0))
            if not self.computers_turn:
                break
        self._save()

    # Other games and settings.

    def restart(self, *, opponent: Opponent | None = None, target: int | None = None) -> None:
        """Begin a new game. The old one is kept for `go_back`, until a person takes a step."""
        previous = self._as_saved() if self.begun else self.previous
        self.opponent = opponent or self.opponent
        self.target = target or self.target
        if isinstance(self.game, cribbage.Game):
            self._first_dealer = self.game.next_game().round.dealer
        self._begin(_fresh_seed())
        self.previous = previous
        self._save()

    def go_back(self) -> None:
        """Return to the game that `restart` put away."""
        if self.previous:
            self._load(self.previous)
            self._save()

    def needs_new_game(self, opponent: str) -> bool:
        """Whether this opponent cannot take over, because a hidden hand would have been seen."""
        return (opponent == FRIEND) != self.with_friend

    def change_opponent(self, opponent: str) -> None:
        """Play against someone else: from here if that is fair, and otherwise in a new game."""
        if self.needs_new_game(opponent):
            self.restart(opponent=opponent)
        elif opponent != self.opponent:
            self.opponent, self.mixed = opponent, self.begun
            if not self.begun:
                self.steps = self.steps[: self.given_steps + 1]
            self._save()

    def switch(self, option: str) -> None:
        """Turn one of the table's switches on or off."""
        self.options[option] = not self.options[option]
        self._save()

    # Beginning, saving and loading.

    def _is_own(self, step: Step[G]) -> bool:
        return step.seat is None or self.is_person(step.seat)

    def _add(self, step: Step[G], claimed: int | None = None) -> None:
        here = len(self.steps)
        self._claims = {at: claim for at, claim in self._claims.items() if at < here}
        if claimed is not None:
            self._claims[here] = claimed
        self.steps.append(step)
        self.undone = []
        if self._is_own(step):
            self.previous = None
        if deal_is_over(self.game) and self._on_record:
            self._keep_in_record()

    @property
    def _on_record(self) -> bool:
        """Whether this is a fair game against the computer, by the course's own rules."""
        setup = self.setup
        return not (setup.given or setup.face_up or setup.rules or self.with_friend)

    def _note_aid(self, before: G, first_try: G | None = None) -> None:
        if self._on_record:
            seat = self.setup.seat
            step = len(Position.of(before, seat, reveal=True).steps)
            tried = str(Position.of(first_try, seat, reveal=True)) if first_try else ""
            choice = f"{before.name}/{self.seed}/{len(before.deals)}/{step}"
            AidedChoice(id=choice, first_try=tried).save()

    def _keep_in_record(self) -> None:
        """Keep the deal that has just ended, and the game if that has too."""
        setup, game = self.setup, self.game
        game_id = f"{game.name}/{self.seed}"
        deal_id = f"{game_id}/{len(game.deals)}"
        position = Position.of(game, setup.seat)
        FinishedDeal(id=deal_id, game=game.name, position=str(position)).save()
        if self.target is not None and self.over:
            opponent = "function" if callable(self.opponent) else self.opponent
            FinishedGame(
                id=game_id,
                game=game.name,
                opponent="mixed" if self.mixed else opponent,
                target=game.target,
                mine=game.scores[setup.seat],
                theirs=game.scores[1 - setup.seat],
            ).save()

    def _begin_as_set_up(self) -> None:
        setup = self.setup
        self.opponent, self.target, self.options = setup.opponent, setup.target, dict(setup.options)
        self._first_dealer = None
        self._begin(_fresh_seed() if setup.seed is None else str(setup.seed))

    def _begin(self, seed: str) -> None:
        self.seed = seed
        self.steps, self.undone = retrace(self.setup.given or self._shuffled(seed)), []
        self.given_steps = len(self.steps) - 1
        self.previous, self.mixed, self._claims = None, False, {}

    def _shuffled(self, seed: str) -> block.Game | cribbage.Game:
        setup, target = self.setup, self.target
        if setup.game_class is cribbage.Game:
            return cribbage.Game.start(
                seed, target=target or USUAL_TARGET, dealer=self._first_dealer
            )
        if target is None:
            return block.Game.of(block.Deal.random(seed, turn=setup.seat, rules=setup.rules), seed)
        return block.Game.start(seed, target=target, rules=setup.rules)

    def _as_saved(self) -> dict[str, Any]:
        """This game, as `docs/progress.md` describes it."""
        return {
            "seed": self.seed,
            "opponent": None if callable(self.opponent) else self.opponent,
            "options": {**self.options, "first_dealer": self._first_dealer},
            "steps": [step.text for step in self.steps[self.given_steps + 1 :]],
            "undone": [step.text for step in self.undone],
            "given_steps": self.given_steps,
            "claims": list(self._claims.items()),
            "target": self.target,
            "mixed": self.mixed,
            **({"scores": list(self.game.scores)} if self.setup.rules else {}),
        }

    def _save(self) -> None:
        if not (name := self.setup.save_as):
            return
        seat, scores = self.setup.seat, self.game.scores
        about = {"task": self.setup.task, "standing": f"score {scores[seat]}–{scores[1 - seat]}"}
        progress.current().save_game(name, {**self._as_saved(), **about, "previous": self.previous})
        self._on_disk = progress.current().game(name)

    def _load(self, saved: Mapping[str, Any]) -> None:
        options = saved["options"]
        self.options = {key: options.get(key, value) for key, value in self.setup.options.items()}
        self._first_dealer = options.get("first_dealer")
        known = saved["opponent"] in self.setup.opponents
        self.opponent = saved["opponent"] if known else self.setup.opponent
        if self.setup.target is not None:
            self.target = check_target(saved.get("target", self.setup.target))
        self._begin(str(saved["seed"]))
        self.given_steps = range(len(self.steps))[saved.get("given_steps", self.given_steps)]
        del self.steps[self.given_steps + 1 :]
        for text in saved["steps"]:
            self.steps.append(next_step(self.game, text))
        if self.setup.rules is not None and saved["scores"] != list(self.game.scores):
            raise DominoError("This game was played by other house rules.")
        with suppress(DominoError):  # A given round's discards may have been made out of turn.
            for text in saved.get("undone", ()):
                self.undone.append(next_step((self.undone or self.steps)[-1].game, text))
        self._claims = {int(at): int(claim) for at, claim in saved.get("claims", ())}
        self.mixed = bool(saved.get("mixed"))
        self.previous = dict(saved["previous"]) if saved.get("previous") else None


def _fresh_seed() -> str:
    return str(seed_or_new())
