"""A game at a table, as a list of steps: undo, the opponent, and saving. No widget is in it."""

import hashlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Generic, TypeAlias, cast

from .. import analysis, block, cribbage
from .._support.words import listed, quoted
from ..analysis.referee import Forfeited, take_turn
from ..cribbage.game import USUAL_TARGET
from ..errors import DominoError, IllegalMove, check_seat, check_target
from ..position import Position
from ..position.games import NEXT, SHOW, G, Step, deal_is_over, retrace, written
from ..storage import progress
from ..storage.record import AidedChoice, FinishedDeal, FinishedGame
from ..tile import seed_or_new
from .saving import Saving

Opponent: TypeAlias = str | Callable[[Any], Any]
FRIEND = "friend"


@dataclass(frozen=True)
class Setup(Generic[G]):
    """What a table was asked for."""

    game_class: type[G]
    given: G | None
    """The position to start from. With none, the tiles are shuffled."""
    target: int | None
    """The score that wins, or None for a single deal."""
    opponent: Opponent
    seat: int
    seed: int | str | None
    options: Mapping[str, Any]
    task: str
    identity: object
    """What else tells this table's saved game from another's. With None, nothing is saved."""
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
        levels = analysis.players.levels(self.game_class.name)
        return (*(level for level in levels if self.rules is None or level != "expert"), FRIEND)

    @property
    def save_as(self) -> str:
        """The name of this table's saved game, which no release may change."""
        who = "function" if callable(self.opponent) else self.opponent
        digest = hashlib.sha256(f"{self.identity}/{who}/{self.seat}/{self.seed}".encode())
        return f"{self.game_class.name}-{digest.hexdigest()[:10]}"


def next_step(game: G, given: object) -> Step[G]:
    """Take a step: a move in any form that a view reads, or SHOW or NEXT when that is due."""
    seat = game.to_move
    if seat is not None:
        move = game.view(seat).read(given)
        return Step(written(move), seat, cast(G, game.move(move, seat=seat)))
    due = NEXT if game.deal.over else SHOW
    if given != due:
        raise IllegalMove(f"Nobody has a move to make now. The next step is {quoted(due)}.")
    return Step(due, None, cast(G, game.advance()))


class Session(Saving, Generic[G]):
    """The steps taken so far, and those taken back. Call `save` after each change."""

    opponent: Opponent
    steps: list[Step[G]]
    undone: list[Step[G]]
    given_steps: int
    """How many of the steps were taken before the game came to this table."""
    claims: dict[int, int | None]
    """The learner's own count of a hand, under the number of the step that showed it."""
    previous: progress.Record | None
    """The game that was put away for this one."""
    mixed: bool
    """Whether more than one opponent has had a hand in this game."""

    def __init__(self, setup: Setup[G]) -> None:
        self.setup: Setup[G] = setup
        self._begin_as_set_up()
        self.opening: G = self.game
        """The game as the table was asked for it, whatever has been saved since."""
        super().__init__(setup.save_as if setup.identity else None)

    @property
    def game(self) -> G:
        return self.steps[-1].game

    @property
    def with_friend(self) -> bool:
        return self.opponent == FRIEND

    @property
    def computers_turn(self) -> bool:
        return self.game.to_move is not None and not self.is_person(self.game.to_move)

    @property
    def over(self) -> bool:
        """Whether the game, or the single deal, has ended."""
        return deal_is_over(self.game) if self.target is None else self.game.over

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

    def is_person(self, seat: int | None) -> bool:
        return seat is not None and (self.with_friend or seat == self.setup.seat)

    def _is_own(self, step: Step[G]) -> bool:
        return step.seat is None or self.is_person(step.seat)

    # Playing, and taking back.

    def play(self, given: object, claimed: int | None = None) -> None:
        """Take a person's step: a move, SHOW or NEXT. `claimed` is their own count of a show."""
        if self.computers_turn:
            raise DominoError("Players take turns. Wait for your opponent.")
        self._add(next_step(self.game, given), claimed)

    def opponent_moves(self) -> None:
        seat, player = 1 - self.setup.seat, self.opponent
        if isinstance(player, str):
            player = analysis.opponent(self.game.name, player)
        try:
            move, game = take_turn(self.game, seat, ("The computer", player))
        except Forfeited as stop:
            raise DominoError(f"The computer could not move. {stop.forfeit.reason}") from None
        self._add(Step(written(move), seat, game))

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
        return bool(there)

    def rewind(self, step: int) -> None:
        """Go back to just after a step. What is taken back is kept for `redo`."""
        for before, taken_back in pairwise(self.steps[step:]):
            self.note_aid(before.game, first_try=taken_back.game)
        self.steps, self.undone = self.steps[: step + 1], self.steps[step + 1 :] + self.undone
        self.given_steps = min(self.given_steps, step)

    def redo(self) -> None:
        """Put back the first step that was taken back, with the computer's replies to it."""
        while self.undone:
            self.steps.append(self.undone.pop(0))
            if not self.computers_turn:
                break

    def _add(self, step: Step[G], claimed: int | None = None) -> None:
        self.claims[len(self.steps)] = claimed
        self.steps.append(step)
        self.undone = []
        if self._is_own(step):
            self.previous = None
        if deal_is_over(self.game) and self._on_record:
            self._keep_in_record()

    # The learner's record.

    @property
    def _on_record(self) -> bool:
        """Whether this is a fair game against the computer, by the course's own rules."""
        setup = self.setup
        return not (setup.given or setup.face_up or setup.rules or self.with_friend)

    def note_aid(self, before: G, first_try: G | None = None) -> None:
        """Tell the record that the learner saw the coach's view of a choice, or took it back."""
        seat = self.setup.seat
        if self._on_record and before.to_move == seat:
            step = len(Position.of(before, seat, reveal=True).steps)
            tried = str(Position.of(first_try, seat, reveal=True)) if first_try else ""
            choice = f"{before.name}/{self.seed}/{len(before.deals)}/{step}"
            AidedChoice(id=choice, first_try=tried).save()

    def _keep_in_record(self) -> None:
        """Keep the deal that has just ended, and the game if that has too."""
        seat, game = self.setup.seat, self.game
        game_id, position = f"{game.name}/{self.seed}", str(Position.of(game, seat))
        FinishedDeal(id=f"{game_id}/{len(game.deals)}", game=game.name, position=position).save()
        if self.target is not None and self.over:
            opponent = "function" if callable(self.opponent) else self.opponent
            FinishedGame(
                id=game_id,
                game=game.name,
                opponent="mixed" if self.mixed else opponent,
                target=game.target,
                mine=game.scores[seat],
                theirs=game.scores[1 - seat],
            ).save()

    # Other games, and saving. Every game begins by being loaded from a record.

    def restart(self, **changes: object) -> None:
        """Begin a new game. The old one is kept as `previous`, until a person takes a step."""
        old = self._as_saved()
        new = {"opponent": old["opponent"], "target": self.target, "options": old["options"]}
        if isinstance(self.game, cribbage.Game):
            new["options"] = {**self.options, "first_dealer": self.game.next_game().round.dealer}
        previous = old if self.begun else self.previous
        self.take_up({**new, **changes, "seed": seed_or_new(), "steps": [], "previous": previous})

    def change_opponent(self, opponent: str) -> None:
        """Have the computer play on at another level. If nobody has begun, it moves afresh."""
        self.opponent, self.mixed = opponent, self.begun
        if not self.begun:
            del self.steps[self.given_steps + 1 :]

    def save(self) -> None:
        seat, scores = self.setup.seat, self.game.scores
        about = {"task": self.setup.task, "standing": f"score {scores[seat]}–{scores[1 - seat]}"}
        self._store({**self._as_saved(), **about, "previous": self.previous})

    def _as_saved(self) -> progress.Record:
        """This game, as `docs/progress.md` describes it."""
        return {
            "seed": self.seed,
            "opponent": None if callable(self.opponent) else self.opponent,
            "options": dict(self.options),
            "steps": [step.text for step in self.steps[self.given_steps + 1 :]],
            "undone": [step.text for step in self.undone],
            "given_steps": self.given_steps,
            "claims": [(at, claim) for at, claim in self.claims.items() if claim is not None],
            "target": self.target,
            "mixed": self.mixed,
            **({"scores": list(self.game.scores)} if self.setup.rules else {}),
        }

    def take_up(self, saved: progress.Record) -> None:
        """Play a record's steps again. Raises one of BAD_DATA if it is no game of this table."""
        setup = self.setup
        self.seed = str(saved["seed"])
        self.options: dict[str, Any] = {**setup.options, **saved["options"]}
        known = saved["opponent"] in setup.opponents
        self.opponent = saved["opponent"] if known else setup.opponent
        self.target: int | None = setup.target and check_target(saved.get("target", setup.target))
        given = retrace(setup.given or self._shuffled())
        self.given_steps = range(len(given))[saved.get("given_steps", -1)]
        self.steps, self.undone = given[: self.given_steps + 1], []
        for text in saved["steps"]:
            self.steps.append(next_step(self.game, text))
        if "scores" in saved and saved["scores"] != list(self.game.scores):
            raise DominoError("This game was played by other house rules.")
        with suppress(DominoError):  # A given round's discards may have been made out of turn.
            for text in saved.get("undone", ()):
                self.undone.append(next_step((self.undone or self.steps)[-1].game, text))
        self.claims = {int(at): int(claim) for at, claim in saved.get("claims", ())}
        self.mixed = bool(saved.get("mixed"))
        self.previous = dict(saved["previous"]) if saved.get("previous") else None

    def _load(self, saved: progress.Record) -> None:
        try:
            self.take_up(saved)
        except progress.BAD_DATA:
            self._begin_as_set_up()
            raise

    def _begin_as_set_up(self) -> None:
        seed = seed_or_new(self.setup.seed)
        self.take_up({"seed": seed, "opponent": None, "options": {}, "steps": []})

    def _shuffled(self) -> block.Game | cribbage.Game:
        setup, seed, target = self.setup, self.seed, self.target
        if setup.game_class is cribbage.Game:
            dealer = self.options.get("first_dealer")
            return cribbage.Game.start(seed, target=target or USUAL_TARGET, dealer=dealer)
        if target is None:
            return block.Game.of(block.Deal.random(seed, turn=setup.seat, rules=setup.rules), seed)
        return block.Game.start(seed, target=target, rules=setup.rules)
