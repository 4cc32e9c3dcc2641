"""Questions about the play to 31."""

from collections.abc import Iterator
from typing import Annotated

from ... import cribbage
from ..._support.words import listed
from ...cribbage.play import playable as can_play
from ...cribbage.scoring import LIMIT
from ...drawing import Picture, table
from ...tile import DOUBLE_SIX, Tiles, tiles
from ..forms import Number, Numbers, Options, Pick
from ..keys import BadKey, Kept, Moves, SomeTiles, holding
from ..mispegs import GO_OR_31, GO_POINT, mispegs
from ..question import Question, TileRow, Verdict, WrongAnswer, tile_fault
from ..working import Pegged, PegTally

__all__ = ["best_peg", "next_to_play", "peg", "peg_each", "peg_play", "playable", "safe_lead"]

_LETTERS = ("N", "D")
_PLAYED = "Played so far, from left to right"
_HINTS = (
    "Add up the count first. Is it exactly 15 or 31?",
    "Then look back from the last tile: for equal totals in a row, and for a run with no repeat.",
)
_THE_COUNT = "That is the count. A tile pegs only for fifteen, 31, a pair or a run."
_NEXT_STEP = (
    "Say the count, then look back from the tile just played for equal totals and for a run."
)


def _slips(played: Tiles) -> Iterator[WrongAnswer]:
    """What each misunderstanding would peg for the last tile."""
    for mistake, scores, why, lit in mispegs(played):
        yield WrongAnswer(mistake, sum(scores.values()), why, lit)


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


def peg(played: SomeTiles) -> Question:
    """What the last tile of a count scores, before any point for go."""
    pile = tiles(played)
    scored = cribbage.peg(pile)
    last = TileRow("The last tile", Tiles(pile[-1:]), totals=True)
    return Question(
        prompt=f"What does the last tile score?{_no_go(pile)}",
        scene=[TileRow(_PLAYED, pile, totals=True)],
        form=Number("Points"),
        answers=[scored.total],
        working=f"The totals are {listed(map(sum, pile))}, so the count is {pile.pips}. "
        f"The last tile scores {_scored(pile)}.",
        hints=_HINTS,
        wrong_answers=[*_slips(pile), WrongAnswer("count-for-score", pile.pips, _THE_COUNT)],
        next_step=_NEXT_STEP,
        tally=PegTally([Pegged(pile, scored.combinations)], [last], with_go=False),
    )


def peg_each(played: Annotated[str, holding(2, 13)]) -> Question:
    """What each tile of a count scores, before any point for go."""
    pile = tiles(played)
    steps = [Tiles(pile[: i + 1]) for i in range(len(pile))]
    turns = [Pegged(step, cribbage.peg(step).combinations, box) for box, step in enumerate(steps)]
    right = tuple(cribbage.peg(step).total for step in steps)
    slips = [WrongAnswer("count-for-score", tuple(step.pips for step in steps), _THE_COUNT)]
    for box, step in enumerate(steps):
        for slip in _slips(step):
            answer = (*right[:box], slip.answer, *right[box + 1 :])
            why = f"Look at {step[-1]}. {slip.feedback}"
            slips.append(WrongAnswer(slip.mistake, answer, why, slip.lit))

    def fault(given: tuple[int, ...]) -> Verdict:
        first = next(tile for tile, a, b in zip(pile, given, right, strict=True) if a != b)
        return Verdict(False, f"The first one to look at again is {first}.", lit=[first])

    return Question(
        prompt=f"Peg this count: what does each tile score as it is played?{_no_go(pile)}",
        scene=[TileRow(_PLAYED, pile, totals=True)],
        form=Numbers(tuple(map(str, pile))),
        answers=[right],
        working=" ".join(f"{step[-1]} makes {step.pips}: {_scored(step)}." for step in steps),
        hints=["Cover the later tiles, and take one tile at a time. Many score 0.", *_HINTS],
        wrong_answers=slips,
        fault=fault,
        next_step=_NEXT_STEP,
        tally=PegTally(turns, [TileRow(_PLAYED, pile, totals=True)], with_go=False),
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
    return Question(
        prompt="N is the non-dealer and D the dealer. Who lays the next tile, and from what count?",
        scene=[_written_down(play), *left],
        form=Options(options),
        answers=[f"{_LETTERS[play.turn]}, from {play.count}"],
        working=f"{ended if last.ends_count else 'The count goes on.'} {_LETTERS[play.turn]} plays "
        "next.",
        hints=["Can either player go on without passing 31?", "If not, who laid the last tile?"],
        next_step="Add up the count, and try each tile that is still held against 31.",
    )


def peg_play(non_dealer: Kept, dealer: Kept, turns: Moves) -> Question:
    """What each player pegs in a whole play."""
    play = cribbage.Play.start(non_dealer, dealer).replay(turns)
    if not play.over:
        raise BadKey("turns", "A whole play goes on until every tile is down.")

    def changed(kinds: tuple[str, ...], each: int) -> tuple[int, ...]:
        found = [t.seat for t in play.log for c in t.combinations if c.kind in kinds]
        return tuple(play.points[seat] + each * found.count(seat) for seat in (0, 1))

    def fault(given: tuple[int, ...]) -> Verdict:
        wrong = listed(f"{_LETTERS[s]}'s" for s in (0, 1) if given[s] != play.points[s])
        return Verdict(False, f"Go through {wrong} tiles again, saying the count after each.")

    pegged = list(_turns(play))
    rows = [
        TileRow(f"{letter} played", Tiles(t.tile for t in pegged if t.box == seat), totals=True)
        for seat, letter in enumerate(_LETTERS)
    ]
    return Question(
        prompt="Here is a whole play. N is the non-dealer and D the dealer. "
        "What does each peg in all?",
        scene=[_written_down(play)],
        form=Numbers(_LETTERS),
        answers=[play.points],
        working=" ".join(f"{_LETTERS[t.seat]}: {t}." for t in play.log if t.combinations),
        hints=[
            "Write the count after each tile. "
            "It starts again from 0 at 31, or when nobody can play.",
            "Each count ends with a score: 2 for exactly 31, and otherwise 1.",
        ],
        wrong_answers=[
            WrongAnswer("go-added-to-31", changed(("thirty-one",), 1), GO_OR_31),
            *(
                WrongAnswer("go-forgotten", changed(k, -1), GO_POINT)
                for k in (("go",), ("last tile",), ("go", "last tile"))
            ),
        ],
        fault=fault,
        next_step="Remember that every count ends with a score.",
        tally=PegTally(pegged, rows, with_go=True),
    )


def playable(played: SomeTiles, hand: SomeTiles) -> Question:
    """Which tiles keep the count at or under 31."""
    pile, held = tiles(played), tiles(hand)
    tiles(pile + held)
    cribbage.peg(pile)
    right = frozenset(can_play(held, pile.pips))
    room = LIMIT - pile.pips
    over = [tile for tile in held if tile.pips == room + 1]
    return Question(
        prompt="Which of your tiles could you play now? Choose all that you could.",
        scene=[TileRow(_PLAYED, pile, totals=True)],
        form=Pick("Your tiles", held, totals=True),
        answers=[right],
        working=f"The count is {pile.pips}, so there is room for {room}. "
        f"{'You could play ' + listed(sorted(right), 'or') if right else 'You must say go'}.",
        hints=["Add up the count so far.", "How far is that from 31? Exactly 31 is allowed."],
        wrong_answers=[
            WrongAnswer(
                "not-to-31",
                frozenset(can_play(held, pile.pips + 1)),
                "The count may reach exactly 31, but not pass it.",
            ),
            WrongAnswer(
                "past-31", right | set(over), "The count may not pass 31, even by one.", over
            ),
            WrongAnswer(
                "past-31", frozenset(held), "Not every tile will do: the count may not pass 31."
            ),
        ],
        fault=tile_fault(
            right, lambda tile: f"{tile} would take the count to {pile.pips + tile.pips}."
        ),
        next_step="Add each of your tiles to the count in turn. Exactly 31 is allowed.",
    )


def best_peg(played: SomeTiles, hand: SomeTiles) -> Question:
    """Which tile pegs most at once."""
    pile, held = tiles(played), tiles(hand)
    after = {tile: tiles((*pile, tile)) for tile in can_play(held, pile.pips)}
    points = {tile: cribbage.peg(step).total for tile, step in after.items()}
    best = [tile for tile in points if points[tile] == max(points.values())]
    return Question(
        prompt="Which tile pegs the most straight away?",
        scene=[TileRow(_PLAYED, pile, totals=True)],
        form=Pick("Your tiles", held, totals=True, size=1),
        answers=[frozenset([tile]) for tile in best],
        working=" ".join(
            f"{tile} makes {after[tile].pips}: {_scored(after[tile])}." for tile in best
        ),
        hints=["Try each tile in turn on the end of the row.", *_HINTS],
        wrong_answers=[
            WrongAnswer("past-31", frozenset([t]), f"{t} would take the count past 31.", [t])
            for t in held
            if t not in after
        ],
        fault=lambda given: Verdict(
            False,
            f"That scores {_scored(after[min(given)])}. Another tile does better.",
            lit=list(given),
        ),
    )


def safe_lead(hand: SomeTiles) -> Question:
    """Which first tile no reply can make into fifteen."""
    held = tiles(hand)
    replies = {
        tile: [t for t in DOUBLE_SIX.without(*held) if tile.pips + t.pips == 15] for tile in held
    }
    safe = [tile for tile in held if not replies[tile]]
    return Question(
        prompt="You lead. Which tile makes it impossible for your opponent to reach 15 with their "
        "reply?",
        form=Pick("Your tiles", held, totals=True, size=1),
        answers=[frozenset([tile]) for tile in safe],
        working=" ".join(
            f"After {t} they would need a {15 - t.pips}, and cannot have one." for t in safe
        ),
        hints=["For each tile, work out the total that would make 15.", "Is there such a tile?"],
        fault=lambda given: Verdict(
            False,
            f"They could answer that with {listed(replies[min(given)], 'or')}.",
            lit=list(given),
        ),
    )
