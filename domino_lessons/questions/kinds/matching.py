"""Questions about legal moves in the English game."""

from collections.abc import Callable, Iterator, Sequence

from ..._support.words import capital, listed
from ...block import GO, Line, Move
from ...errors import DominoError
from ...tile import Tile, Tiles, one_tile, tiles
from ..forms import Numbers, OneMove, Pick
from ..keys import Begun, Half, OneTile, SomeTiles
from ..question import Question, TileRow, Verdict, WrongAnswer, tile_fault

__all__ = ["any_move", "both_ends", "ends_after", "fits", "ruled_out"]

_ENDS_HINT = "Only the two open ends matter. The round counters mark them."


def position(line: str, hand: str) -> tuple[Line, Tiles]:
    """A line and a hand that share no tile."""
    laid, held = Line.of(line), tiles(hand)
    tiles(laid.tiles + held)
    return laid, held


def _fitting(line: Line, hand: Tiles) -> frozenset[Tile]:
    return frozenset(move.tile for move in line.moves(hand) if move.tile)


def _one_end(mistake: str, line: Line, hand: Tiles, feedback: str) -> list[WrongAnswer]:
    each = (frozenset(tile for tile in hand if end in tile) for end in line.ends)
    return [WrongAnswer(mistake, found, feedback) for found in each if found]


def _misfits(line: Line, hand: Tiles) -> Iterator[WrongAnswer]:
    """The tiles that each mistake would take to fit."""
    right = _fitting(line, hand)
    why = "Right so far, but you may play at either end. Now try the other."
    yield from _one_end("one-end", line, hand, why)
    others = hand.without(*right)
    covered = {n for tile in line.tiles for n in tile} - set(line.ends)
    on_end_tiles = covered & {*line.tiles[0], *line.tiles[-1]}
    for numbers in (on_end_tiles, *({n} for n in covered)):
        if extra := [tile for tile in others if numbers & set(tile)]:
            named = listed(f"the {n}" for n in sorted(numbers))
            why = (
                f"{capital(named)} in the line {'is' if len(numbers) == 1 else 'are'} covered. "
                "Only the two open ends can be matched."
            )
            yield WrongAnswer("covered-number", right | set(extra), why, extra)
    if wild := [tile for tile in others if 0 in tile or 0 in line.ends]:
        why = "A blank is not wild. It matches only another blank."
        yield WrongAnswer("blank-as-wild", right | set(wild), why, wild)
    if larger := frozenset(tile for tile in right if tile[0] in line.ends):
        why = "A tile can be turned round, so either half may match."
        yield WrongAnswer("suit-one-half", larger, why)


def wrong_moves(line: Line, hand: Tiles, right: Sequence[Move]) -> list[WrongAnswer]:
    """The mistakes that any question answered with a move can meet."""
    why = "You may say go only when no tile fits. Try both ends again."
    wrong = [WrongAnswer("false-go", GO, why)]
    for move in line.moves(hand):
        if move not in right and move.tile in [each.tile for each in right]:
            why = f"That is the tile, but laid there {line.after(move).describe_ends()}."
            wrong.append(WrongAnswer("wrong-end", move, why))
    return wrong


def move_fault(line: Line, legal: Callable[[Move], str]) -> Callable[[Move], Verdict | None]:
    """Feedback for a move: that it does not fit, or else what `legal` says of it."""

    def fault(move: Move) -> Verdict | None:
        if move.tile is None:
            return None
        if move in line.moves(move.tile):
            return Verdict(False, legal(move), lit=[move.tile])
        misfit = f"{move.tile} does not fit there: {line.describe_ends()}."
        return Verdict(False, misfit, lit=[move.tile])

    return fault


def fits(line: Begun, hand: SomeTiles) -> Question:
    """Which tiles can be played."""
    laid, held = position(line, hand)
    right = _fitting(laid, held)
    could_play = f"so you could play {listed(sorted(right, reverse=True), 'or')}"
    found = could_play if right else "and no tile matches, so you say go"
    each_tile = "Take your tiles one at a time, and try both halves against both ends."
    return Question(
        prompt="Which of your tiles could you play? Choose all that fit.",
        scene=[laid],
        form=Pick("Your tiles", held),
        answers=[right],
        working=f"{capital(laid.describe_ends())}, {found}.",
        hints=[_ENDS_HINT, each_tile],
        wrong_answers=list(_misfits(laid, held)),
        fault=tile_fault(right, lambda tile: f"{tile} does not fit: {laid.describe_ends()}."),
        next_step=each_tile,
    )


def any_move(line: Begun, hand: SomeTiles) -> Question:
    """Any legal move, which may be go."""
    laid, held = position(line, hand)
    right = laid.moves(held) or (GO,)
    fitting = listed(sorted(_fitting(laid, held)), "or")
    found = f"{fitting} will do" if fitting else "no tile matches: go"
    return Question(
        prompt="It is your turn. Make a legal move.",
        scene=[laid],
        form=OneMove("Your tiles", held, line=laid),
        answers=right,
        working=f"{capital(laid.describe_ends())}, so {found}.",
        hints=[_ENDS_HINT, "If any tile matches an end you must play. If none does, you say go."],
        wrong_answers=wrong_moves(laid, held, right),
        fault=move_fault(laid, str),
        next_step="Look for a tile with one of those numbers. If you have none, say go.",
    )


def ends_after(line: Begun, tile: OneTile, end: Half) -> Question:
    """What the ends are after a move."""
    laid, held = position(line, tile)
    move = Move(played := one_tile(tile), end)
    if move not in laid.moves(held):
        raise DominoError(f"{played} cannot go against {end} on {laid}.")
    after = laid.after(move)
    why = f"The {end} on your tile touches the line, so it is covered. Its other half is open."
    wrong = [WrongAnswer("touching-half-open", laid.ends, why, held)]
    for other in set(laid.moves(held)) - {move}:
        why = f"That is with the tile against the {other.end}."
        wrong.append(WrongAnswer("wrong-end", laid.after(other).ends, why, held))
    return Question(
        prompt=f"You lay {played} against the {end}. What are the two ends then?",
        scene=[laid, TileRow("Your tile", held)],
        form=Numbers(("One end", "The other"), ordered=False),
        answers=[after.ends],
        working=f"The {end}s touch and the tile's other half is left open, so "
        f"{after.describe_ends()}.",
        hints=[
            "Which half of your tile touches the line, and which sticks out?",
            "The far end of the line does not change.",
        ],
        wrong_answers=wrong,
        next_step=f"Picture the two {end}s touching. Which numbers are then at the two ends?",
    )


def both_ends(line: Begun, hand: SomeTiles, number: Half) -> Question:
    """The move that makes both ends the same number."""
    laid, held = position(line, hand)
    right = [move for move in laid.moves(held) if laid.after(move).ends == (number, number)]
    return Question(
        prompt=f"Play so that both ends of the line are {number}.",
        scene=[laid],
        form=OneMove("Your tiles", held, line=laid),
        answers=right,
        working=" ".join(
            f"{m.tile} against the {m.end} covers it and leaves a {number} open." for m in right
        ),
        hints=[
            f"One end is {number} already. Leave that one alone.",
            f"You need a tile that matches the other end and has a {number} on its free half.",
        ],
        wrong_answers=wrong_moves(laid, held, right),
        fault=move_fault(laid, lambda move: f"After that move {laid.after(move).describe_ends()}."),
        next_step=f"Look for a move that leaves a {number} open and covers the other number.",
    )


def ruled_out(line: Begun, among: SomeTiles) -> Question:
    """Which tiles a go rules out."""
    laid, shown = position(line, among)
    right = _fitting(laid, shown)
    excluded = listed(sorted(right), "or")
    found = f"So they do not hold {excluded}." if right else "None of these fits."
    one_end = "A go means that neither end can be matched. You have used only one."
    return Question(
        prompt="Your opponent looks at this line and says go. "
        "Which of these tiles can they not be holding?",
        scene=[laid],
        form=Pick("Some tiles that you have not seen", shown),
        answers=[right],
        working=f"{capital(laid.describe_ends())}, and a player who can play must. {found}",
        hints=["A player who can play must play.", "Which of these would they have had to play?"],
        wrong_answers=_one_end("go-one-end", laid, shown, one_end),
        fault=tile_fault(
            right, lambda tile: f"{tile} fits neither end, so they could hold it and still say go."
        ),
        next_step="Try each tile against both ends: could they have played it?",
    )
