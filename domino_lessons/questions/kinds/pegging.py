"""Questions about the play to 31: its rules, and playing it well."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Annotated

from ... import cribbage
from ..._support.words import capital, counted, listed
from ...analysis import thumb
from ...cribbage.play import playable as can_play
from ...cribbage.scoring import LIMIT
from ...drawing import Picture, table
from ...errors import DominoError
from ...tile import DOUBLE_SIX, Tile, Tiles, tiles
from ..forms import Number, Numbers, Options, Pick
from ..keys import BadKey, Kept, Moves, SomeTiles, sized
from ..question import Question, TileRow, Verdict, WrongAnswer, by_total
from ..working.pegs import Pegged, PegTally
from .shared import pick_best, pick_every

_LETTERS = ("N", "D")
_HINTS = (
    "Say the count, then look back from the tile just played for equal totals and for a run.",
    "The count must be exactly 15 or 31, equal totals must be in a row, and a run has no repeat.",
)
_COUNT = "That is the count. A tile pegs only for fifteen, 31, a pair or a run."
_WHICH = "Which totals would make 15 or 31, a pair, or a run?"
_HOW_MANY = "For each such total, count its tiles in the set, less those that you can see."


def _table(played: Tiles, seen: Tiles = Tiles(), hand: Tiles = Tiles()) -> list[TileRow]:
    rows = {"Played so far, from left to right": played, "Also seen": seen, "Your tiles": hand}
    return [TileRow(label, some, totals=True) for label, some in rows.items() if some]


def _no_go(played: Tiles) -> str:
    """A warning, where the count is high enough that someone might say go."""
    return " Leave out any point for go." if LIMIT - 12 < played.pips < LIMIT else ""


def _makes(played: Tiles, among: Tiles) -> str:
    """A line of working for the last tile: "The 7 makes 15: fifteen for 2"."""
    scored = listed(cribbage.peg(played).combinations) or "nothing"
    return f"{capital(by_total(played[-1:], among))} makes {played.pips}: {scored}."


def _past_31(tile: Tile, played: Tiles, among: Tiles) -> str:
    return f"{capital(by_total([tile], among))} would take the count to {played.pips + tile.pips}."


def _too_high(played: Tiles, hand: Tiles) -> list[WrongAnswer]:
    return [
        WrongAnswer("past-31", frozenset([tile]), _past_31(tile, played, hand), [tile])
        for tile in hand.without(*can_play(hand, played.pips))
    ]


def peg(played: SomeTiles) -> Question:
    scored, last = cribbage.peg(played), TileRow("The last tile", Tiles(played[-1:]), totals=True)
    return Question(
        prompt=f"What does the last tile score?{_no_go(played)}",
        scene=_table(played),
        form=Number("Points"),
        answers=[scored.total],
        reason=f"The totals are {listed(map(sum, played))}, so the count is {played.pips}. "
        f"The last tile scores {listed(scored.combinations) or 'nothing'}.",
        hints=_HINTS,
        tally=PegTally([Pegged(played, scored.combinations)], [last], with_go=False),
        pitfalls=[WrongAnswer("count-for-score", played.pips, _COUNT)],
    )


def peg_each(played: Annotated[Tiles, sized(2, 13, "tile")]) -> Question:
    steps = [Tiles(played[: i + 1]) for i in range(len(played))]
    turns = [Pegged(step, cribbage.peg(step).combinations, box) for box, step in enumerate(steps)]
    right = tuple(cribbage.peg(step).total for step in steps)

    def fault(given: tuple[int, ...]) -> Verdict:
        first = [tile for tile, a, b in zip(played, given, right, strict=True) if a != b][:1]
        words = f"The first one to look at again is {by_total(first, played)}."
        return Verdict(False, words, lit=first)

    return Question(
        prompt=f"Peg this count: what does each tile score as it is played?{_no_go(played)}",
        scene=_table(played),
        form=Numbers(*(capital(by_total([tile], played)) for tile in played)),
        answers=[right],
        reason="\n".join(_makes(step, played) for step in steps),
        hints=[*_HINTS, "Cover the later tiles, and take one tile at a time. Many score 0."],
        tally=PegTally(turns, _table(played), with_go=False),
        pitfalls=[WrongAnswer("count-for-score", tuple(step.pips for step in steps), _COUNT)],
        fault=fault,
    )


def _written_down(play: cribbage.Play) -> Picture:
    rows = [(_LETTERS[t.seat], tiles(t.tile) if t.tile else "says go") for t in play.log]
    return table(("Player", "Tile and total"), rows)


def next_to_play(non_dealer: Kept, dealer: Kept, turns: Moves) -> Question:
    play = cribbage.Play.start(non_dealer, dealer).replay(turns)
    if play.over:
        raise BadKey("turns", "Every tile has been played, so nobody is next.")
    last = next(turn for turn in reversed(play.log) if turn.tile)
    left = [TileRow(f"{_LETTERS[s]} still holds", play.hands[s], totals=True) for s in (0, 1)]
    ended = f"That count is over, and {_LETTERS[last.seat]} laid its last tile."
    state = ended if last.ends_count else "The count goes on."
    return Question(
        prompt="N is the non-dealer and D the dealer. Who lays the next tile, and from what count?",
        scene=[_written_down(play), *left],
        form=Options(*(f"{who}, from {count}" for count in (last.count, 0) for who in _LETTERS)),
        answers=[f"{_LETTERS[play.turn]}, from {play.count}"],
        reason=f"{state} {_LETTERS[play.turn]} plays next.",
        hints=[
            "Add up the count, and try each tile that is still held against 31.",
            "If neither player can go on, who laid the last tile?",
        ],
    )


def _turns(play: cribbage.Play) -> Iterator[Pegged]:
    pile = Tiles()
    for turn in play.log:
        if turn.tile:
            pile = Tiles((*pile, turn.tile))
            yield Pegged(pile, turn.combinations, box=turn.seat)
        if turn.ends_count:
            pile = Tiles()


def peg_play(non_dealer: Kept, dealer: Kept, turns: Moves) -> Question:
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
    return Question(
        prompt="Here is a whole play. N is the non-dealer and D the dealer. "
        "What does each peg in all?",
        scene=[_written_down(play)],
        form=Numbers(*_LETTERS),
        answers=[play.points],
        reason="\n".join(
            f"{_LETTERS[turn.box]} plays {by_total([turn.tile], non_dealer + dealer)}, making "
            f"{turn.played.pips}: {listed(turn.scored)}."
            for turn in pegged
            if turn.scored
        ),
        hints=[
            "Each count ends with a score: 2 for exactly 31, and otherwise 1.",
            "Write the count after each tile. It starts again at 31, or when nobody can play.",
        ],
        tally=PegTally(pegged, rows, with_go=True),
        fault=fault,
    )


def playable(played: Annotated[SomeTiles, cribbage.peg], hand: SomeTiles) -> Question:
    right, short = (frozenset(can_play(hand, played.pips + more)) for more in (0, 1))
    room = LIMIT - played.pips
    outcome = f"You could play {by_total(right, hand, 'or')}." if right else "You must say go."
    by_one = "The count may not pass 31, even by one."
    every = "Not every tile will do: the count may not pass 31."
    over = [tile for tile in hand if tile.pips == room + 1]
    return pick_every(
        Pick("Your tiles", hand, totals=True),
        right,
        lambda tile: _past_31(tile, played, hand),
        prompt="Which of your tiles could you play now? Choose all that you could.",
        scene=_table(played),
        reason=f"The count is {played.pips}, so there is room for {room}. {outcome}",
        hints=["Add up the count, then add each of your tiles in turn.", "Exactly 31 is allowed."],
        pitfalls=[
            WrongAnswer("not-to-31", short, "The count may reach exactly 31, but not pass it."),
            WrongAnswer("past-31", right | set(over), by_one, over),
            WrongAnswer("past-31", frozenset(hand), every),
        ],
    )


def best_peg(played: SomeTiles, hand: SomeTiles) -> Question:
    return pick_best(
        {tile: cribbage.peg((*played, tile)).total for tile in can_play(hand, played.pips)},
        lambda tile: _makes(Tiles((*played, tile)), hand),
        "Another tile does better.",
        prompt="Which tile pegs the most straight away?",
        scene=_table(played),
        form=Pick("Your tiles", hand, totals=True, size=1),
        hints=["Try each tile in turn on the end of the row.", *_HINTS],
        pitfalls=_too_high(played, hand),
    )


def safe_lead(hand: SomeTiles) -> Question:
    unseen = {tile.pips for tile in DOUBLE_SIX.without(*hand)}

    def told(lead: frozenset[Tile]) -> str:
        need = 15 - min(lead).pips
        have = "may have one" if need in unseen else "cannot have one"
        return f"After {by_total(lead, hand)} they would need a total of {need}, and {have}."

    safe = [frozenset([tile]) for tile in hand if 15 - tile.pips not in unseen]
    return Question(
        prompt="You lead. "
        "Which tile makes it impossible for your opponent to reach 15 with their reply?",
        form=Pick("Your tiles", hand, totals=True, size=1),
        answers=safe,
        reason="\n".join(map(told, safe)),
        hints=["For each tile, work out the total that would make 15.", "Is there such a tile?"],
        fault=lambda lead: Verdict(False, told(lead), lit=list(lead)),
    )


def _unseen(played: Tiles, hand: Tiles, seen: Tiles) -> Tiles:
    """The tiles that might follow in this count."""
    if played.pips >= LIMIT:
        raise DominoError(f"The count is {played.pips}, so no tile can follow.")
    return DOUBLE_SIX.without(*played, *hand, *seen)


def _named_outs(found: Sequence[Tile]) -> str:
    """Such as "3 outs: 2-2 and 3-1 (total 4); 6-5 (total 11)"."""
    parts = [
        f"{listed(tile for tile in found if tile.pips == total)} (total {total})"
        for total in sorted({tile.pips for tile in found})
    ]
    return f"{counted(len(found), 'out')}: {'; '.join(parts)}" if found else "no outs"


def count_outs(played: SomeTiles, hand: Kept, seen: Tiles = Tiles()) -> Question:
    found = list(thumb.outs(played, _unseen(played, hand, seen)))
    in_sight = list(thumb.outs(played, hand + seen))
    by_totals = "That is the number of totals. Most totals are on more than one tile."
    not_theirs = "Your opponent cannot hold a tile that you can see."
    return Question(
        prompt="You have just played. How many of the tiles that you have not seen would peg now? "
        "Leave out any point for go.",
        scene=_table(played, seen, hand),
        form=Number("Your answer"),
        answers=[len(found)],
        reason=f"The count is {played.pips}, and you have left {_named_outs(found)}.",
        hints=[_WHICH, _HOW_MANY],
        pitfalls=[
            WrongAnswer("totals-for-outs", len({tile.pips for tile in found}), by_totals),
            WrongAnswer("seen-outs", len(found + in_sight), not_theirs, in_sight),
        ],
    )


def fewest_outs(
    hand: Kept, played: Tiles = Tiles(), seen: Tiles = Tiles(), traps: bool = False
) -> Question:
    """With `traps`, an out that can be answered is none."""
    unseen = _unseen(played, hand, seen)
    left = {
        tile: thumb.open_outs((*played, tile), unseen, hand.without(tile) if traps else ())
        for tile in can_play(hand, played.pips)
    }
    playing = "Traps aside, playing" if traps else "Playing"
    no_reply = " to which you could not reply with as many points" if traps else ""
    trap = " Leave aside any after which you could peg at least as many." if traps else ""
    return pick_best(
        {tile: -len(found) for tile, found in left.items()},
        lambda tile: f"{playing} {by_total([tile], hand)} leaves {_named_outs(left[tile])}.",
        "Another leaves fewer.",
        prompt=f"{'It is your turn' if played else 'You lead'}. Which tile leaves the fewest outs"
        f"{no_reply}?",
        scene=_table(played, seen),
        form=Pick("Your tiles", hand, totals=True, size=1),
        hints=[f"Imagine each tile laid in turn. {_WHICH}", _HOW_MANY + trap],
        pitfalls=_too_high(played, hand),
    )


def mean_reply(played: SomeTiles, hand: Kept, seen: Tiles = Tiles()) -> Question:
    unseen = _unseen(played, hand, seen)
    found = thumb.outs(played, unseen)
    total, chance = sum(found.values()), Fraction(len(found), len(unseen))
    each = listed(f"{tile} pegs {points}" for tile, points in found.items()) or "No tile pegs"
    outs_only = Fraction(total, len(found) or 1)
    return Question(
        prompt=f"One of the {len(unseen)} tiles that you have not seen is taken at random, and "
        "laid next if it can be. What does it peg on average? Leave out any point for go.",
        scene=_table(played, seen, hand),
        form=Number("Fraction or decimal", fraction=True),
        answers=[Fraction(total, len(unseen))],
        reason=f"{each}. That is {total} points, shared among {len(unseen)} tiles.",
        hints=[
            "Find each out, and what it would peg.",
            "Add up those points, and divide by the number of unseen tiles.",
        ],
        pitfalls=[
            WrongAnswer("", chance, "That is the chance that it pegs at all."),
            WrongAnswer("", outs_only, "The tiles that peg nothing count too."),
        ],
    )
