"""A picture for each of the rules' objects, and for a position."""

from collections.abc import Iterable
from dataclasses import replace
from functools import singledispatch
from itertools import accumulate
from typing import Any

from .. import block, cribbage
from .._support.words import SUITS, capital, counted, listed
from ..errors import DominoError
from ..position import CribbagePosition, Position
from ..position.games import has_house_rules
from ..tile import Tile, Tiles, TilesLike, tiles
from .charts import table
from .figure import Figure, Picture, beside, caption, column, label, row, stack, words
from .line import line_of_play
from .markup import join
from .palette import BRASS, MIST
from .pegboard import pegboard
from .pieces import face, face_down, hand, hands, noted, picked, tile_rows

_Row = tuple[Any, ...]
_ROOM = 8
"""Half tiles to a row of the line. Any wider, and the words beside it are too small on a phone."""


@singledispatch
def draw(thing: object) -> Picture:
    """The picture of a tile, a hand, a deal, a count, or anything else in the rules."""
    raise DominoError(f"There is no picture for a {type(thing).__name__}.")


@draw.register
def _tile(tile: Tile) -> Picture:
    return Picture(face(*tile, upright=False).scaled(1.4), str(tile))


draw.register(Picture, lambda picture: picture)
draw.register(str, hand)
draw.register(Tiles, hand)
draw.register(block.Line, line_of_play)


@draw.register
def _result(result: block.Result) -> Picture:
    named = zip(block.NAMES, result.hands, strict=True)
    weighed = {f"{name}, {counted(held.pips, 'pip')}": held for name, held in named}
    return stack(hands(weighed, totals=True), caption(str(result)))


@draw.register
def _deal(deal: block.Deal) -> Picture:
    line = [line_of_play(deal.line, room=_ROOM)] if deal.ends else []
    if any(deal.move_points):
        line.append(caption("Scored in play: A {}, B {}.".format(*deal.move_points)))
    if deal.result:
        return stack(*line, draw(deal.result))
    turn = f"{block.NAMES[deal.turn]} to {'play' if deal.ends else 'pose'}."
    return stack(*line, hands(dict(zip(block.NAMES, deal.hands, strict=True))), caption(turn))


@draw.register
def _block_view(view: block.View) -> Picture:
    line = [line_of_play(view.line, room=_ROOM)] if view.line.laid else []
    return stack(hands({_opponent(view): view.their_size}), *line, hands({"You": view.hand}))


def _opponent(view: block.View) -> str:
    """The label of the other hand, with what its goes have told."""
    suits = listed(SUITS[suit] for suit in sorted(view.they_lack))
    return f"Opponent, who has said go on {suits}" if suits else "Opponent"


@draw.register
def _block_game(game: block.Game) -> Picture:
    headings, *rows = game_sheet(game)
    return stack(draw(game.deal), table(headings, rows))


def game_sheet(game: block.Game, names: tuple[str, str] = block.NAMES) -> list[_Row]:
    """The headings and rows of a game's score sheet. House rules may score in play too."""
    if not has_house_rules(game):
        return _results_sheet((deal.result for deal in game.deals if deal.result), names)
    rows: list[_Row] = [("Deal", "In play", "At the end", *names)]
    for number, deal in enumerate(game.deals, 1):
        so_far = replace(game, deals=game.deals[:number])
        in_play = ", ".join(f"{name} {n}" for name, n in zip(names, deal.move_points, strict=True))
        end = so_far.ending
        at_end = f"{names[end.winner]} {end.points}" if end and end.winner is not None else ""
        rows.append((number, in_play, at_end, *so_far.scores))
    return rows


def score_sheet(results: Iterable[block.Result], names: tuple[str, str] = block.NAMES) -> Picture:
    """The running totals of a game, as kept with pen and paper."""
    headings, *rows = _results_sheet(results, names)
    return table(headings, rows)


def _results_sheet(results: Iterable[block.Result], names: tuple[str, str]) -> list[_Row]:
    totals = [0, 0]
    rows: list[_Row] = [("Deal", "Result", *names)]
    for number, result in enumerate(results, 1):
        story = "Tied block" if result.kind == "tie" else "Nobody scored"
        if result.winner is not None:
            totals[result.winner] += result.points
            how = "won a block" if all(result.hands) else "played out"
            how = "won" if result.by_house_rule else how
            story = f"{names[result.winner]} {how} for {result.points}"
        rows.append((number, story, *totals))
    return rows


@draw.register
def _count(count: cribbage.Count) -> Picture:
    five = hand(count.tiles, totals=True)
    foot = caption(f"Total: {count.total}", size=18, colour=BRASS, bold=True)
    aloud = caption(f"Said aloud, adding up as you go: “{count}”", wrap_at=46)
    return stack(five, _tally(count), foot, aloud) if count.combinations else stack(five, foot)


def _tally(count: cribbage.Count) -> Picture:
    """Each combination with its own points, and the running total in a column apart."""
    names = []
    for found in count.combinations:
        named = column([label(capital(found.name), bold=True), label(sums(found), colour=MIST)], 0)
        names.append(row([picked(count.tiles, found.tiles), named], 16))
    room = max(name.width for name in names)

    def line(name: Figure, points: object, so_far: object, colour: str) -> Figure:
        own = words(points, 24, 15, fill=colour, font_weight=600)
        figures = Figure(join(own, words(so_far, 82, 15, fill=MIST)), 106, 21)
        return row([name.widened(room), figures], 0)

    lines, said = [line(label(""), "Points", "So far", MIST)], []
    for name, found, so_far in zip(names, count.combinations, running(count), strict=True):
        lines.append(line(name, found.points, so_far, BRASS))
        said.append(f"{capital(str(found))}, making {so_far} so far: {found.tiles}")
    return Picture(column(lines), "\n".join(said))


def running(count: cribbage.Count) -> list[int]:
    """The total after each combination."""
    return list(accumulate(found.points for found in count.combinations))


def sums(found: cribbage.Combination) -> str:
    """The totals behind a combination: "4 + 5 + 6", or "4, 5, 6"."""
    joiner = " + " if found.kind in ("fifteen", "thirty-one") else ", "
    return joiner.join(str(tile.pips) for tile in found.tiles)


def pile(played: TilesLike, *, lit: TilesLike = (), counts: bool = True) -> Picture:
    """The tiles of one count in the order played, each with its total and the count it made."""
    played, marked = tiles(played), tiles(lit)
    if not played:
        return caption("The count is 0.", colour=MIST)
    figures = [noted(face(*tile, lit=tile in marked), tile.pips) for tile in played]
    if not counts:
        return Picture(tile_rows(figures), f"Played in this order: {played}.")
    said = [noted(f, f"({Tiles(played[: i + 1]).pips})", 13) for i, f in enumerate(figures)]
    return Picture(tile_rows(said), f"Played in this order: {played}. The count is {played.pips}.")


def turns(log: Iterable[cribbage.Turn], names: tuple[str, str]) -> Picture:
    """A play written down turn by turn."""
    rows = ((names[t.seat], t.tile or "says go", t.count, listed(t.combinations)) for t in log)
    return table(("Player", "Tile", "Count", "Pegs"), rows, totals=True)


@draw.register
def _play(play: cribbage.Play) -> Picture:
    names = ("Non-dealer", "Dealer")
    held = {name: left for name, left in zip(names, play.hands, strict=True) if left}
    parts = [turns(play.log, names)] if play.log else []
    parts += [hands(held, totals=True)] if held else []
    a, b = play.points
    return stack(*parts, *([caption(f"Pegged: non-dealer {a}, dealer {b}.")] if play.log else []))


@draw.register
def _round(now: cribbage.Round) -> Picture:
    held = {"Non-dealer": now.kept[1 - now.dealer], "Dealer": now.kept[now.dealer]}
    aside = {"Crib": now.crib, "Starter": now.starter}
    others = {name: found for name, found in aside.items() if found}
    laid = beside(*(hands(rows, totals=True) for rows in (held, others) if rows))
    names = ("Dealer", "Non-dealer") if now.dealer == 0 else ("Non-dealer", "Dealer")
    log = [turns(now.pegging.log, names)] if now.pegging and now.pegging.log else []
    return stack(laid, *log)


@draw.register
def _cribbage_view(view: cribbage.View) -> Picture:
    rows: dict[str, TilesLike | Picture | int] = {"Opponent": view.their_size}
    if view.starter:
        rows |= {"Starter": view.starter, "Played": pile(view.pile)}
    rows["You, the dealer" if view.seat == view.dealer else "You, the non-dealer"] = view.hand
    return hands(rows, totals=True)


@draw.register
def _cribbage_game(game: cribbage.Game) -> Picture:
    return stack(pegboard(*game.pegs, names=block.NAMES, target=game.target), draw(game.round))


@draw.register
def _position(position: Position) -> Picture:
    """The opponent's known tiles are face up, and the rest face down."""
    view, is_cribbage = position.view, isinstance(position, CribbagePosition)
    hidden = view.their_size - len(position.held)
    known = [hand(position.held, totals=is_cribbage)] if position.held or not hidden else []
    both = [*known, face_down(hidden)] if hidden else known
    theirs = Picture(row((p.figure for p in both), align=0), ", and ".join(p.text for p in both))
    if isinstance(position, CribbagePosition):
        mine, others = position.totals[view.seat], position.totals[1 - view.seat]
        score = caption(f"You {mine}, opponent {others}. First to {view.target}.")
        parts = [score, hands({"Opponent": theirs})]
        if view.starter:
            starter = hands({"Starter": view.starter}, totals=True)
            parts.append(beside(starter, hands({"Played": pile(view.pile)})))
        role = "dealer" if view.seat == view.dealer else "non-dealer"
        parts.append(hands({f"You, the {role}": view.hand}, totals=True))
    else:
        line = line_of_play(view.line)
        parts = [hands({_opponent(view): theirs}), line, hands({"You": view.hand})]
    if position.turn is not None:
        whose = "Your" if position.turn == position.seat else "Your opponent's"
        parts.append(caption(f"{whose} move."))
    return stack(*parts)
