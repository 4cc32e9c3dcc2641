"""Questions about the play to 31."""

from collections.abc import Iterator
from typing import Annotated

from ... import cribbage
from ..._support.words import capital, listed
from ...cribbage.play import playable as can_play
from ...cribbage.scoring import LIMIT
from ...drawing import Picture, table
from ...tile import DOUBLE_SIX, Tile, Tiles, tiles
from ..forms import Number, Numbers, Options, Pick
from ..keys import BadKey, Kept, Moves, SomeTiles, holding
from ..question import Later, Question, TileRow, Verdict, WrongAnswer, best_of, by_total, tile_fault
from ..working.pegs import Pegged, PegTally

__all__ = ["best_peg", "next_to_play", "peg", "peg_each", "peg_play", "playable", "safe_lead"]

_LETTERS = ("N", "D")
_PLAYED = "Played so far, from left to right"
_HINTS = (
    "Add up the count first. Is it exactly 15 or 31?",
    "Then look back from the last tile: for equal totals in a row, and for a run with no repeat.",
)
_COUNT = "That is the count. A tile pegs only for fifteen, 31, a pair or a run."
_NEXT_STEP = (
    "Say the count, then look back from the tile just played for equal totals and for a run."
)


def _turns(play: cribbage.Play) -> Iterator[Pegged]:
    pile = Tiles()
    for turn in play.log:
        if turn.tile:
            pile = Tiles((*pile, turn.tile))
            yield Pegged(pile, turn.combinations, box=turn.seat)
        if turn.ends_count:
            pile = Tiles()


def _no_go(played: Tiles) -> str:
    """A warning, where the count is high enough that someone might say go."""
    return " Leave out any point for go." if LIMIT - 12 < played.pips < LIMIT else ""


def _scored(played: Tiles) -> str:
    return listed(cribbage.peg(played).combinations) or "nothing"


def _makes(played: Tiles, among: Tiles) -> str:
    """A line of working for the last tile: "The 7 makes 15: fifteen for 2"."""
    return f"{capital(by_total(played[-1:], among))} makes {played.pips}: {_scored(played)}."


def _past_31(tile: Tile, played: Tiles, among: Tiles) -> str:
    return f"{capital(by_total([tile], among))} would take the count to {played.pips + tile.pips}."


def peg(played: SomeTiles) -> Question:
    """What the last tile of a count scores, before any point for go."""
    pile = tiles(played)
    scored = cribbage.peg(pile)
    last = TileRow("The last tile", Tiles(pile[-1:]), totals=True)
    tally = PegTally([Pegged(pile, scored.combinations)], [last], with_go=False)
    return Question(
        prompt=f"What does the last tile score?{_no_go(pile)}",
        scene=[TileRow(_PLAYED, pile, totals=True)],
        form=Number("Points"),
        answers=[scored.total],
        working=f"The totals are {listed(map(sum, pile))}, so the count is {pile.pips}. "
        f"The last tile scores {_scored(pile)}.",
        hints=_HINTS,
        wrong_answers=[*tally.wrong_answers(), WrongAnswer("count-for-score", pile.pips, _COUNT)],
        next_step=_NEXT_STEP,
        tally=tally,
    )


def peg_each(played: Annotated[str, holding(2, 13)]) -> Question:
    """What each tile of a count scores, before any point for go."""
    pile = tiles(played)
    steps = [Tiles(pile[: i + 1]) for i in range(len(pile))]
    turns = [Pegged(step, cribbage.peg(step).combinations, box) for box, step in enumerate(steps)]
    tally = PegTally(turns, [TileRow(_PLAYED, pile, totals=True)], with_go=False)
    right = tuple(cribbage.peg(step).total for step in steps)
    counts = WrongAnswer("count-for-score", tuple(step.pips for step in steps), _COUNT)

    def fault(given: tuple[int, ...]) -> Verdict:
        first = [tile for tile, a, b in zip(pile, given, right, strict=True) if a != b][:1]
        words = f"The first one to look at again is {by_total(first, pile)}."
        return Verdict(False, words, lit=first)

    return Question(
        prompt=f"Peg this count: what does each tile score as it is played?{_no_go(pile)}",
        scene=tally.rows,
        form=Numbers(tuple(capital(by_total([tile], pile)) for tile in pile)),
        answers=[right],
        working="\n".join(_makes(step, pile) for step in steps),
        hints=["Cover the later tiles, and take one tile at a time. Many score 0.", *_HINTS],
        wrong_answers=Later(lambda: [counts, *tally.wrong_answers()]),
        fault=fault,
        next_step=_NEXT_STEP,
        tally=tally,
    )


def _written_down(play: cribbage.Play) -> Picture:
    rows = [(_LETTERS[t.seat], tiles(t.tile) if t.tile else "says go") for t in play.log]
    return table(("Player", "Tile and total"), rows)


def next_to_play(non_dealer: Kept, dealer: Kept, turns: Moves) -> Question:
    """Who lays the next tile, and on what count."""
    play = cribbage.Play.start(non_dealer, dealer).replay(turns)
    if play.over:
        raise BadKey("turns", "Every tile has been played, so nobody is next.")
    last = next(turn for turn in reversed(play.log) if turn.tile)
    options = tuple(f"{letter}, from {count}" for count in (last.count, 0) for letter in _LETTERS)
    left = [
        TileRow(f"{letter} still holds", hand, totals=True)
        for letter, hand in zip(_LETTERS, play.hands, strict=True)
    ]
    ended = f"That count is over, and {_LETTERS[last.seat]} laid its last tile."
    state = ended if last.ends_count else "The count goes on."
    return Question(
        prompt="N is the non-dealer and D the dealer. Who lays the next tile, and from what count?",
        scene=[_written_down(play), *left],
        form=Options(options),
        answers=[f"{_LETTERS[play.turn]}, from {play.count}"],
        working=f"{state} {_LETTERS[play.turn]} plays next.",
        hints=["Can either player go on without passing 31?", "If not, who laid the last tile?"],
        next_step="Add up the count, and try each tile that is still held against 31.",
    )


def peg_play(non_dealer: Kept, dealer: Kept, turns: Moves) -> Question:
    """What each player pegs in a whole play."""
    play = cribbage.Play.start(non_dealer, dealer).replay(turns)
    if not play.over:
        raise BadKey("turns", "A whole play goes on until every tile is down.")

    def fault(given: tuple[int, ...]) -> Verdict:
        wrong = listed(f"{_LETTERS[s]}'s" for s in (0, 1) if given[s] != play.points[s])
        return Verdict(False, f"Go through {wrong} tiles again, saying the count after each.")

    pegged = list(_turns(play))
    rows = [
        TileRow(f"{letter} played", Tiles(t.tile for t in pegged if t.box == seat), totals=True)
        for seat, letter in enumerate(_LETTERS)
    ]
    tally = PegTally(pegged, rows, with_go=True)
    lines = (
        f"{_LETTERS[turn.box]} plays {by_total([turn.tile], tally.tiles)}, making "
        f"{turn.played.pips}: {listed(turn.scored)}."
        for turn in pegged
        if turn.scored
    )
    return Question(
        prompt="Here is a whole play. N is the non-dealer and D the dealer. "
        "What does each peg in all?",
        scene=[_written_down(play)],
        form=Numbers(_LETTERS),
        answers=[play.points],
        working="\n".join(lines),
        hints=[
            "Write the count after each tile. "
            "It starts again from 0 at 31, or when nobody can play.",
            "Each count ends with a score: 2 for exactly 31, and otherwise 1.",
        ],
        wrong_answers=list(tally.wrong_answers()),
        fault=fault,
        next_step="Remember that every count ends with a score.",
        tally=tally,
    )


def playable(played: SomeTiles, hand: SomeTiles) -> Question:
    """Which tiles keep the count at or under 31."""
    pile, held = tiles(played), tiles(hand)
    tiles(pile + held)
    cribbage.peg(pile)
    right = frozenset(can_play(held, pile.pips))
    room = LIMIT - pile.pips
    short = frozenset(can_play(held, pile.pips + 1))
    outcome = f"You could play {by_total(right, held, 'or')}." if right else "You must say go."
    by_one = "The count may not pass 31, even by one."
    every = "Not every tile will do: the count may not pass 31."
    over = [tile for tile in held if tile.pips == room + 1]
    return Question(
        prompt="Which of your tiles could you play now? Choose all that you could.",
        scene=[TileRow(_PLAYED, pile, totals=True)],
        form=Pick("Your tiles", held, totals=True),
        answers=[right],
        working=f"The count is {pile.pips}, so there is room for {room}. {outcome}",
        hints=["Add up the count so far.", "How far is that from 31? Exactly 31 is allowed."],
        wrong_answers=[
            WrongAnswer("not-to-31", short, "The count may reach exactly 31, but not pass it."),
            WrongAnswer("past-31", right | set(over), by_one, over),
            WrongAnswer("past-31", frozenset(held), every),
        ],
        fault=tile_fault(right, lambda tile: _past_31(tile, pile, held)),
        next_step="Add each of your tiles to the count in turn. Exactly 31 is allowed.",
    )


def best_peg(played: SomeTiles, hand: SomeTiles) -> Question:
    """Which tile pegs most at once."""
    pile, held = tiles(played), tiles(hand)
    after = {frozenset([tile]): tiles((*pile, tile)) for tile in can_play(held, pile.pips)}
    return best_of(
        {choice: cribbage.peg(step).total for choice, step in after.items()},
        lambda choice: _makes(after[choice], held),
        "Another tile does better.",
        prompt="Which tile pegs the most straight away?",
        scene=[TileRow(_PLAYED, pile, totals=True)],
        form=Pick("Your tiles", held, totals=True, size=1),
        hints=["Try each tile in turn on the end of the row.", *_HINTS],
        wrong_answers=[
            WrongAnswer("past-31", frozenset([tile]), _past_31(tile, pile, held), [tile])
            for tile in held
            if pile.pips + tile.pips > LIMIT
        ],
    )


def safe_lead(hand: SomeTiles) -> Question:
    """Which first tile no reply can make into fifteen."""
    held = tiles(hand)
    unseen = {tile.pips for tile in DOUBLE_SIX.without(*held)}

    def told(lead: frozenset[Tile]) -> str:
        need = 15 - min(lead).pips
        have = "may have one" if need in unseen else "cannot have one"
        return f"After {by_total(lead, held)} they would need a total of {need}, and {have}."

    safe = [frozenset([tile]) for tile in held if 15 - tile.pips not in unseen]
    return Question(
        prompt="You lead. "
        "Which tile makes it impossible for your opponent to reach 15 with their reply?",
        form=Pick("Your tiles", held, totals=True, size=1),
        answers=safe,
        working="\n".join(map(told, safe)),
        hints=["For each tile, work out the total that would make 15.", "Is there such a tile?"],
        fault=lambda lead: Verdict(False, told(lead), lit=list(lead)),
    )
