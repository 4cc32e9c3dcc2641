"""The line of play, which turns corners to fit the table."""

from dataclasses import dataclass
from itertools import combinations, product
from typing import Self

from ..block import Line
from ..tile import Tile
from .figure import Figure, Picture, caption, words
from .markup import join, tag
from .palette import BRASS, INK, MIST
from .pieces import HALF, face


@dataclass(frozen=True)
class Spot:
    """Where a tile lies, measured in half tiles from its top left corner."""

    x: float
    y: float
    upright: bool
    halves: tuple[int, int]
    """Top then bottom, or left then right."""

    @property
    def size(self) -> tuple[int, int]:
        return (1, 2) if self.upright else (2, 1)

    def touches(self, other: Self, *, corners: bool = False) -> bool:
        """Whether the two tiles overlap, share some of an edge or, if `corners`, meet at all."""
        across = min(self.x + self.size[0], other.x + other.size[0]) - max(self.x, other.x)
        down = min(self.y + self.size[1], other.y + other.size[1]) - max(self.y, other.y)
        return min(across, down) >= 0 and (corners or max(across, down) > 0)


def snake(line: Line, room: int) -> tuple[list[Spot], tuple[float, float]]:
    """Place each tile in rows about `room` halves wide, and find the square past the last end."""
    places: list[Spot] = []
    x, y, way, descending = 0.0, 0.0, 1, False  # (x, y) is the next free square
    for near, far in line.laid:
        no_room = x + 3 > room if way == 1 else x < 1
        if near == far and descending:
            places.append(Spot(x - 0.5, y, False, (near, far)))
            x, descending = x + 1.5 * way, False
        elif near == far:
            places.append(Spot(x, y - 0.5, True, (near, far)))
            x += way
        elif no_room and not descending:
            if places[-1].upright:  # turn from the foot of a double, not alongside it
                x, y = x - way, y + 1.5
            places.append(Spot(x, y, True, (near, far)))
            y, way, descending = y + 2, -way, True
        else:
            halves = (near, far) if way == 1 else (far, near)
            places.append(Spot(min(x, x + way), y, False, halves))
            x, descending = x + 2 * way, False
    return places, (x, y)


def layout(line: Line, room: int) -> tuple[list[Spot], tuple[float, float]]:
    """The snake nearest to this width in which only neighbours touch. Corners look like loops."""
    for corners, width in product((True, False), (room, room - 1, room + 1, room - 2, room + 2)):
        places, end = snake(line, width)
        apart = combinations(enumerate(places), 2)
        if not any(a.touches(b, corners=corners) for (i, a), (j, b) in apart if j > i + 1):
            return places, end
    return snake(line, 2 * len(line.laid) + 1)


def end_marker(number: int) -> Figure:
    """The brass counter that marks an open end."""
    disc = tag("circle", cx=22, cy=22, r=14, fill=BRASS, class_="marker")
    return Figure(join(disc, words(number, 22, 28, 17, fill=INK, font_weight=700)), HALF, HALF)


def line_of_play(line: Line, *, room: int = 12, lit: Tile | None = None) -> Picture:
    """The line with its open ends marked, and a ring round the `lit` tile."""
    if not line.laid:
        return caption("The table is empty.", colour=MIST)
    places, end = layout(line, room)
    parts = [(end_marker(line.ends[0]), -1.0, 0.0), (end_marker(line.ends[1]), *end)]
    for place in sorted(places, key=lambda place: Tile(*place.halves) == lit):
        tile = face(*place.halves, upright=place.upright, lit=Tile(*place.halves) == lit)
        parts.append((tile, place.x, place.y))
    left, top = min(x for _, x, _ in parts) * HALF - 3, min(y for _, _, y in parts) * HALF - 3
    width = max(x * HALF + part.width for part, x, _ in parts) - left + 3
    height = max(y * HALF + part.height for part, _, y in parts) - top + 4
    body = join(part.at(x * HALF - left, y * HALF - top) for part, x, y in parts)
    return Picture(Figure(body, width, height), f"On the table: {line}; {line.describe_ends()}.")
