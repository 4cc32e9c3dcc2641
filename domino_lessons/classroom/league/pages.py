"""What a tournament writes: a table for the projector, its forfeits, and a gradebook's column."""

from collections.abc import Sequence

from ..._support.words import capital
from ...analysis.ranking import signed
from ...drawing import draw
from ...drawing.markup import Markup, join, tag
from ...position.games import game_named
from ..marking.register import Person
from ..marking.reports import files_not_used, unplaced_work
from ..paper import document, heading, sized, table
from ..spreadsheet import spreadsheet
from .table import League, LeagueRow

_HOW_TO_READ = (
    "The dot is a player's mean lead, and the line is its 95% interval. The upright line is 0. "
    "Where two lines overlap by much, other deals could change their order."
)
_LARGE = Markup(
    ".page { max-width: 1180px; } main table { font-size: 15pt; } td { vertical-align: middle; } "
    "main th, main p.quiet { font-size: 11pt; }"
)


def league_files(league: League) -> dict[str, bytes]:
    """The files by name."""
    return {
        "league.html": _table_page(league),
        "league.csv": _gradebook(league),
        "forfeits.html": _forfeits_page(league),
    }


def _page(league: League, title: str, *body: object) -> Markup:
    top = heading(capital(game_named(league.settings.game).title), title)
    return tag("div", top, tag("p", league.summary, class_="quiet"), *body, class_="page")


def _table_page(league: League) -> bytes:
    ranked = league.ranked
    ends = [0.0, *(figure for row in ranked for figure in row.figures or ())]

    def cells(row: LeagueRow) -> Sequence[object]:
        assert row.figures
        mean, low, high = row.figures
        name = tag("b", tag("bdi", row.name)) if row.person else tag("i", row.name)
        reach = tag("span", f"{signed(low)} to {signed(high)}", class_="nowrap")
        return row.place, name, signed(mean), _interval(row.figures, min(ends), max(ends)), reach

    headings = ("Place", "Player", "Points a deal", "Mean and interval", "95% interval")
    about = tag("p", f"{_HOW_TO_READ} The course's own players are in italics.", class_="quiet")
    page = _page(league, "Class tournament", table(headings, map(cells, ranked), "wraps"), about)
    return document("Class tournament", tag("style", _LARGE), page)


def _interval(figures: tuple[float, float, float], least: float, most: float) -> Markup:
    def across(value: float) -> str:
        return f"{10 + 340 * (value - least) / (most - least or 1):.1f}"

    mean, low, high = map(across, figures)
    ink = "var(--accent)"
    return tag(
        "svg",
        tag("path", d=f"M{across(0)} -5v34", stroke="var(--rule)", stroke_width=2),
        tag("path", d=f"M{low} 12H{high}", stroke=ink, stroke_width=4),
        tag("circle", cx=mean, cy=12, r=7, fill=ink),
        viewBox="0 0 360 24",
        width=360,
        aria_hidden="true",
    )


def _forfeits_page(league: League) -> bytes:
    register = league.register
    page = _page(
        league,
        "Forfeits",
        list(map(_forfeit, league.forfeits)) or tag("p", "Nobody forfeited."),
        unplaced_work(register),
        files_not_used("Files not entered", register.problems),
    )
    return document("Forfeits", page)


def _forfeit(row: LeagueRow) -> Markup:
    assert row.out
    against = f", against {row.opponent}" if row.opponent else ""
    position = row.out.view and sized(draw(row.out.view), 0.7)
    title = tag("h2", tag("bdi", row.name), against)
    return tag("section", join(title, tag("p", row.out.reason), position), class_="whole")


def _gradebook(league: League) -> bytes:
    """Its rows are in the order of the gradebook's, when both have the same class files."""
    rows = {row.person: row for row in league.rows}

    def cells(person: Person) -> Sequence[str | float | None]:
        row = rows.get(person, LeagueRow(person.name))
        if person.works:
            status = "forfeit" if row.out else "played"
        else:
            status = "unreadable" if person.unreadable else "missing"
        figures = (*(row.figures or (None, None, None)), row.against_course)
        # Adding nought turns -0.0 into 0.0.
        rounded = (None if figure is None else round(figure, 2) + 0.0 for figure in figures)
        notes = [row.out.reason, *person.remarks] if row.out else person.remarks
        return person.name, person.id, status, row.place, *rounded, " ".join(notes)

    headings = (
        "Name", "Id", "Status", "Place", "Points a deal", "Low", "High", "Against the course",
        "Notes",
    )  # fmt: skip
    return spreadsheet([headings, *map(cells, league.register.people)])
