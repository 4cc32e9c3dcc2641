"""Questions about the tiles themselves, and about legal moves in the English game."""

from collections.abc import Iterator
from typing import Annotated

from ..._support.words import SUITS, capital, counted, listed, spelled
from ...block import GO, Line, Move
from ...errors import DominoError
from ...tile import DOUBLE_SIX, Tile, Tiles, tiles
from ..forms import Number, Numbers, Pick
from ..keys import Begun, Half, SomeTiles, Total, between
from ..question import Question, TileRow, WrongAnswer
from ..working.pips import MISREADINGS, PipTally, misread
from .shared import addition, highest, make_a_move, pick_best, pick_every

_ENDS_HINT = "Only the two open ends matter. The round counters mark them."


def pips(hand: SomeTiles) -> Question:
    one, (a, b) = len(hand) == 1, hand[0]
    rows = [TileRow("The tile" if one else "The tiles", hand)]
    mistaken = {mistake: misread(hand, mistake) for mistake in MISREADINGS}
    if all(tile.is_double for tile in hand):
        del mistaken["half-for-total"]  # That is "double-once".
    task = "Click each tile that you added, then what you made it worth."
    tally = PipTally(rows, hand, list(mistaken.values()), task=task, worths=range(13))
    unadded = WrongAnswer("", 10 * a + b, "Those are the two halves. Now add them together.")
    return Question(
        prompt=f"How many pips are on {'this tile' if one else 'these tiles altogether'}?",
        scene=rows,
        form=Number("Pips"),
        answers=[hand.pips],
        reason=f"{a} + {b} = {hand.pips}." if one else f"Tile by tile, {addition(hand)}.",
        hints=["Count the spots on each half, and add them as you go.", "A blank half has none."],
        tally=None if one else tally,
        pitfalls=[*tally.wrong_answers(), unadded] if one else [],
    )


def heaviest(hand: SomeTiles) -> Question:
    totals = {tile: tile.pips for tile in hand}
    why = "has the largest half, but weight is both halves together."
    return pick_best(
        totals,
        lambda tile: f"{tile} has {tile[0]} + {tile[1]} = {tile.pips} pips.",
        "Another has more.",
        prompt="Which tile is the heaviest, with the most pips in all?",
        form=Pick("Choose one", hand, size=1),
        reason=f"The totals are {listed(totals.values())}, and the largest is "
        f"{max(totals.values())}.",
        hints=["Add both halves of each tile, then compare the totals."],
        pitfalls=[
            WrongAnswer("half-for-total", frozenset([tile]), f"{tile} {why}", [tile])
            for tile in highest({tile: max(tile) for tile in hand})
        ],
    )


def suit(number: Half, among: Tiles = Tiles()) -> Question:
    among, name = among or DOUBLE_SIX, number or "blank"
    right = frozenset(tile for tile in among if number in tile)
    found = f"{counted(len(right), 'tile')}: {listed(sorted(right))}" if right else "no tiles"
    halves = "A tile belongs to the suit whichever half the number is on. Look at the other halves."
    by_halves = [frozenset(tile for tile in right if tile[half] == number) for half in (0, 1)]
    double = "You have all but the one tile that shows this number twice."
    return pick_every(
        Pick("The tiles", among),
        right,
        lambda tile: f"{tile} has no {name} on either half.",
        prompt=f"Pick out the suit of {SUITS[number]}: every tile with a {name} on it.",
        reason=f"Here the suit of {SUITS[number]} has {found}.",
        hints=[f"Go along the tiles, and look for a {name} on each half.", "Remember the double."],
        pitfalls=[
            WrongAnswer("double-not-in-suit", right - {Tile(number, number)}, double),
            *(WrongAnswer("suit-one-half", some, halves) for some in by_halves),
        ],
    )


def total(pips: Total, among: Tiles = Tiles()) -> Question:
    among = among or DOUBLE_SIX
    right = frozenset(tile for tile in among if tile.pips == pips)
    by_half = frozenset(tile for tile in among if pips in tile)
    halves = f"Those have a {pips} on one half. The total is both halves added."
    sums = listed(f"{a} + {b}" for a, b in sorted(right, reverse=True))
    return pick_every(
        Pick("The tiles", among),
        right,
        lambda tile: f"{tile} adds up to {tile.pips}.",
        prompt=f"Pick out every tile whose halves add up to {pips}.",
        reason=f"{pips} is {sums}." if right else f"None of these adds up to {pips}.",
        hints=["Add the two halves of each tile. Start with the largest half that could do it."],
        pitfalls=[WrongAnswer("half-for-total", by_half, halves)] if by_half else [],
    )


def set_size(top: Annotated[int, between(1, 18)]) -> Question:
    piles = range(1, top + 2)
    twice = "That counts 2-1 and 1-2 as two tiles. They are one tile, turned round."
    left_out = "That is the number without the blanks, or without the doubles. Both belong."
    return Question(
        prompt=f"A double-{spelled(top)} set has one tile for every pair of numbers from blank to "
        f"{top}. How many tiles is that?",
        form=Number("Tiles"),
        answers=[sum(piles)],
        reason=f"Sorted by the higher half, the piles hold {' + '.join(map(str, piles))} = "
        f"{sum(piles)} tiles.",
        hints=[
            "Sort the tiles into piles by their higher half. The first pile is 0-0 alone.",
            "The next is 1-0 and 1-1. Each pile is one taller than the last.",
        ],
        pitfalls=[
            WrongAnswer("both-ways-round", len(piles) ** 2, twice),
            WrongAnswer("row-left-out", sum(piles[:-1]), left_out),
        ],
    )


def _fitting(line: Line, hand: Tiles) -> frozenset[Tile]:
    return frozenset(tile for tile in hand if line.moves(tile))


def _one_end(mistake: str, line: Line, hand: Tiles, feedback: str) -> list[WrongAnswer]:
    each = (frozenset(tile for tile in hand if end in tile) for end in line.ends)
    return [WrongAnswer(mistake, found, feedback) for found in each if found]


def _misfits(line: Line, hand: Tiles, right: frozenset[Tile]) -> Iterator[WrongAnswer]:
    """The tiles that each mistake would take to fit."""
    why = "Right so far, but you may play at either end. Now try the other."
    yield from _one_end("one-end", line, hand, why)
    others = hand.without(*right)
    covered = {n for tile in line.tiles for n in tile} - set(line.ends)
    on_end_tiles = covered & {*line.tiles[0], *line.tiles[-1]}
    for numbers in (on_end_tiles, *({n} for n in covered)):
        if extra := [tile for tile in others if numbers & set(tile)]:
            named = capital(listed(f"the {n}" for n in sorted(numbers)))
            are = "is" if len(numbers) == 1 else "are"
            why = f"{named} in the line {are} covered. Only the two open ends can be matched."
            yield WrongAnswer("covered-number", right | set(extra), why, extra)
    if wild := [tile for tile in others if 0 in tile or 0 in line.ends]:
        why = "A blank is not wild. It matches only another blank."
        yield WrongAnswer("blank-as-wild", right | set(wild), why, wild)
    if larger := frozenset(tile for tile in right if tile[0] in line.ends):
        why = "A tile can be turned round, so either half may match."
        yield WrongAnswer("suit-one-half", larger, why)


def fits(line: Begun, hand: SomeTiles) -> Question:
    right = _fitting(line, hand)
    could_play = f"so you could play {listed(sorted(right, reverse=True), 'or')}"
    found = could_play if right else "and no tile matches, so you say go"
    return pick_every(
        Pick("Your tiles", hand),
        right,
        lambda tile: f"{tile} does not fit: {line.describe_ends()}.",
        prompt="Which of your tiles could you play? Choose all that fit.",
        scene=[line],
        reason=f"{capital(line.describe_ends())}, {found}.",
        hints=["Take each of your tiles, and try both halves against both ends.", _ENDS_HINT],
        pitfalls=list(_misfits(line, hand, right)),
    )


def any_move(line: Begun, hand: SomeTiles) -> Question:
    fitting = listed(sorted(_fitting(line, hand)), "or")
    found = f"{fitting} will do" if fitting else "no tile matches: go"
    return make_a_move(
        line,
        hand,
        line.moves(hand) or [GO],
        str,
        prompt="It is your turn. Make a legal move.",
        reason=f"{capital(line.describe_ends())}, so {found}.",
        hints=["If any tile matches an end you must play. If none does, you say go.", _ENDS_HINT],
    )


def ends_after(line: Begun, tile: Tile, end: Half) -> Question:
    move = Move(tile, end)
    if move not in line.moves(tile):
        raise DominoError(f"{tile} cannot go against {end} on {line}.")
    why = f"The {end} on your tile touches the line, so it is covered. Its other half is open."
    wrong = [WrongAnswer("touching-half-open", line.ends, why, [tile])]
    for other in set(line.moves(tile)) - {move}:
        why = f"That is with the tile against the {other.end}."
        wrong.append(WrongAnswer("wrong-end", line.after(other).ends, why, [tile]))
    return Question(
        prompt=f"You lay {tile} against the {end}. What are the two ends then?",
        scene=[line, TileRow("Your tile", tiles(tile))],
        form=Numbers("One end", "The other", ordered=False),
        answers=[line.after(move).ends],
        reason=f"The {end}s touch and the tile's other half is left open, so "
        f"{line.after(move).describe_ends()}.",
        hints=[
            "Which half of your tile touches the line, and which sticks out?",
            "The far end of the line does not change.",
        ],
        pitfalls=wrong,
    )


def both_ends(line: Begun, hand: SomeTiles, number: Half) -> Question:
    return make_a_move(
        line,
        hand,
        [move for move in line.moves(hand) if line.after(move).ends == (number, number)],
        lambda move: f"After that move {line.after(move).describe_ends()}.",
        prompt=f"Play so that both ends of the line are {number}.",
        reason=lambda m: f"{m.tile} against the {m.end} covers it and leaves a {number} open.",
        hints=[
            f"Leave the {number} open, and cover the other end with a tile that has a {number}."
        ],
    )


def ruled_out(line: Begun, among: SomeTiles) -> Question:
    right = _fitting(line, among)
    excluded = listed(sorted(right), "or")
    found = f"So they do not hold {excluded}." if right else "None of these fits."
    one_end = "A go means that neither end can be matched. You have used only one."
    return pick_every(
        Pick("Some tiles that you have not seen", among),
        right,
        lambda tile: f"{tile} fits neither end, so they could hold it and still say go.",
        prompt="Your opponent looks at this line and says go. "
        "Which of these tiles can they not be holding?",
        scene=[line],
        reason=f"{capital(line.describe_ends())}, and a player who can play must. {found}",
        hints=["Try each tile against both ends.", "A player who can play must play."],
        pitfalls=_one_end("go-one-end", line, among, one_end),
    )
