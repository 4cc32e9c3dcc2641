"""The pegboard: a track of 60 holes for each player, gone round as often as the target needs."""

from .._support.words import spelled
from ..errors import check_target
from .figure import Figure, Picture, words
from .markup import Markup, join, tag
from .palette import BRASS, CORAL, MIST, WALNUT, WOOD

_LAP = 60
_WIDTH, _HEIGHT = 436, 168
_FONT_SIZE = 18
"""Large for the board's width, so that the numbers can still be read on a phone."""
_ROWS = ((38, 58), (130, 110))
"""For each seat, the height of its outer row and of its inner row."""
_GAME_HOLE = (48, 84)
_COLOURS = (BRASS, CORAL)


def _hole(seat: int, score: int) -> tuple[int, int]:
    """Up the outside for 1 to 30, back down the inside for 31 to 60, and round again."""
    place = (score - 1) % _LAP
    inner = place >= _LAP // 2
    step = _LAP - 1 - place if inner else place
    return 62 + step * 11 + step // 5 * 7, _ROWS[seat][inner]


def _peg(seat: int, score: int, target: int, *, front: bool) -> Markup:
    if score >= target:
        x, y = _GAME_HOLE
    elif score:
        x, y = _hole(seat, score)
    else:
        x, y = 38 if front else 20, _ROWS[seat][0]
    colour = _COLOURS[seat]
    style = {"fill": colour if front else WALNUT, "stroke": WALNUT if front else colour}
    size = 8 if front else 4
    if seat == 0:
        return tag("circle", cx=x, cy=y, r=size, stroke_width=2, **style)
    size += 2
    diamond = f"M{x} {y - size}l{size} {size} {-size} {size} {-size} {-size}z"
    return tag("path", d=diamond, stroke_width=2, **style)


def _wood(target: int) -> Markup:
    """The bare board. A game to less than 61 has a shorter track."""
    track = range(1, min(target - 1, _LAP) + 1)
    holes = [_GAME_HOLE, *(_hole(seat, score) for seat in (0, 1) for score in track)]
    drilled = "".join(f"M{x} {y}h.1" for x, y in holes)
    parts = [
        tag("rect", width=_WIDTH, height=_HEIGHT, rx=14, fill=WOOD, class_="wood"),
        tag("path", d=drilled, stroke=WALNUT, stroke_width=6, stroke_linecap="round"),
        words(target, 21, 90, _FONT_SIZE),
    ]
    for score in track[4::5]:
        x = _hole(0, score)[0]
        if score > _LAP // 2:
            parts.append(words(score, x + 5, 90, _FONT_SIZE))
        else:
            parts += [words(score, x, y, _FONT_SIZE) for y in (24, 157)]
    return join(parts)


def _lap(score: int, target: int) -> str:
    """Which time round a peg is, since the same holes serve for each."""
    if not _LAP < score < target:
        return ""
    laps = (score - 1) // _LAP
    times = {1: "once", 2: "twice"}.get(laps, f"{spelled(laps)} times")
    return f", {times} round"


def pegboard(
    first: tuple[int, int],
    second: tuple[int, int],
    names: tuple[str, str] = ("You", "Opponent"),
    *,
    target: int = 61,
) -> Picture:
    """The board, given each player's (back peg, front peg). The front peg is the solid one."""
    parts, lettering, said = [_wood(check_target(target))], [], []
    for seat, (back, front) in enumerate((first, second)):
        parts += [_peg(seat, back, target, front=False), _peg(seat, front, target, front=True)]
        score = f"{names[seat]}: {front}{_lap(front, target)}"
        style = {"fill": _COLOURS[seat], "text_anchor": None, "font_weight": 600}
        y = _HEIGHT + 48 if seat else 17
        lettering.append(words(f"{'●◆'[seat]} {score}", 2, y, _FONT_SIZE + 1, **style))
        said.append(f"{score} (back peg at {back})")
    if target > _LAP + 1:
        length = "Twice round" if target == 2 * _LAP + 1 else f"First to {target}"
        lettering.append(words(length, _WIDTH - 2, 17, _FONT_SIZE, fill=MIST, text_anchor="end"))
        said.append(length)
    board = Figure(join(parts), _WIDTH, _HEIGHT)
    figure = Figure(join(lettering, board.at(0, 26)), _WIDTH, _HEIGHT + 54)
    return Picture(figure, f"Pegboard. {'. '.join(said)}.")
