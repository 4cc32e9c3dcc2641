"""What every printed page shares. Pages are whole in themselves, and black on white."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from .._support.syllabus import LESSONS
from ..block import Line
from ..drawing import Picture, hand, line_of_play
from ..drawing.markup import Markup, join, tag, unbroken
from ..drawing.pieces import face
from ..questions.question import Question, TileRow
from ..tile import Tile

_STYLE = Markup(files(__package__).joinpath("paper.css").read_text(encoding="utf-8"))
_BADGE = face(3, 4).svg(class_="badge")


def document(title: str, *body: object) -> bytes:
    """An HTML file that needs no other."""
    viewport = tag("meta", name="viewport", content="width=device-width, initial-scale=1")
    about = tag("meta", charset="utf-8"), viewport, tag("title", title), tag("style", _STYLE)
    page = tag("html", tag("head", *about), tag("body", tag("main", *body)), lang="en-GB")
    return f"<!doctype html>\n{page}\n".encode(errors="replace")


def heading(above: str, title: str, *aside: object) -> Markup:
    """The top of a page: the course's tile, a title, and anything that goes on the right."""
    words = tag("div", tag("p", above, class_="above"), tag("h1", tag("bdi", title)))
    return tag("header", _BADGE, words, bool(aside) and tag("div", *aside, class_="aside"))


def named_pages(top: Markup, *body: object) -> Markup:
    """Work that may run over. Its `top`, with the pupil's name, is printed on every page."""
    return tag("article", tag("div", top, class_="again"), *body, class_="page long")


def lesson_name(number: int) -> str:
    return f"Lesson {number}: {LESSONS[number].title}"


def right_answers(question: Question) -> Markup:
    """Every right answer, as a key gives them. Each combination has a line of its own."""
    written = ", or ".join(map(question.form.on_paper, question.answers))
    if not question.form.listing:
        return unbroken(written)
    lines = written.replace("; ", ";\n").split("\n")
    return join(tag("div", line, class_="nowrap") for line in lines)


def sized(picture: Picture, scale: float) -> Markup:
    """A picture with no felt behind it, which shrinks further if it must."""
    return picture.figure.svg(picture.text, style=f"width:{picture.figure.width * scale:.0f}px")


def scene(
    question: Question, lit: Sequence[Tile] = (), scale: float = 0.58, room: int = 14
) -> Markup:
    """A question's tiles, side by side where there is room."""
    props = question.props
    flat = any(isinstance(prop, Line) for prop in props)  # To leave room for the line.
    parts = []
    for prop in props:
        if isinstance(prop, TileRow):
            tiles = (_tile(tile, tile in lit, prop.totals, flat, scale) for tile in prop.tiles)
            style = "tiles flat" if flat else "tiles"
            row = tag("div", tiles if prop.tiles else "no tiles", class_=style)
            parts.append(tag("figure", tag("figcaption", prop.label), row))
        elif isinstance(prop, Line):
            drawn = line_of_play(prop, room=room)
            parts.append(tag("figure", sized(drawn, scale * 0.8), class_="line"))
        else:
            fitting = min(0.85, 180 * scale / prop.figure.height)
            if prop.figure.height > prop.figure.width:  # A long table must still be legible.
                fitting = max(fitting, scale)
            parts.append(tag("figure", sized(prop, fitting)))
    return tag("div", join(parts), class_="scene")


@cache
def _tile(tile: Tile, lit: bool, totals: bool, flat: bool, scale: float) -> Markup:
    if flat:
        return sized(Picture(face(*tile, upright=False, lit=lit), str(tile)), scale)
    return sized(hand([tile], lit=[tile] if lit else [], totals=totals), scale)
