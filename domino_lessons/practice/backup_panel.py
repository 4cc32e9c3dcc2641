"""Download and Restore: the part of a board that carries progress to another machine."""

from __future__ import annotations

from functools import partial

from .._support.words import counted, listed, quoted
from ..drawing.markup import Markup, join, tag
from ..storage import backup, progress
from ..storage.progress import Record
from ..widgets.board import Board
from ..widgets.controls import Controls, bar

_NOUNS = {"answers": "answer", "record": "result"}


class Carrying:
    """Two buttons, what came of the last restore, and any games that it could not choose between.

    A board makes one, and puts `render` in its own. To show what a restore brings, it watches the
    saved progress.
    """

    def __init__(self, board: Board) -> None:
        self._board = board
        self._saved = progress.current()
        self._report, self._tone = "", "right"
        self._clashes: list[backup.Clash] = []

    def render(self, ui: Controls) -> Markup:
        """The part as it stands now."""
        return join(
            bar(
                ui.button("Download my progress", self._download),
                ui.upload("Restore progress", self._restore, accept=".json"),
            ),
            ui.message(self._report, tone=self._tone),
            self._choices(ui) if self._clashes else None,
        )

    def _download(self) -> None:
        self._report = ""
        self._board._download("domino-progress.json", backup.backup(self._saved))

    def _restore(self) -> None:
        self._report, self._clashes = "", []
        (data,) = self._board._files.values()
        done = backup.restore(self._saved, data)
        self._clashes = done.clashes
        self._report, self._tone = _report(done), "wrong" if done.failure else "right"

    def _choices(self, ui: Controls) -> Markup:
        clash, waiting = self._clashes[0], len(self._clashes)
        return join(
            ui.message(
                f"{_title(clash)} has one game here and another in the file. Which will you have?",
                f"There are {waiting} such tables to settle." if waiting > 1 else "",
                tone="hint",
            ),
            tag(
                "ul",
                tag("li", f"Here: {_described(clash.here)}."),
                tag("li", f"In the file: {_described(clash.in_file)}."),
                class_="dl-list",
            ),
            bar(
                ui.button("Keep the game here", partial(self._settle, take=False)),
                ui.button("Take the file's game", partial(self._settle, take=True)),
            ),
        )

    def _settle(self, *, take: bool) -> None:
        clash, self._report = self._clashes[0], ""
        if take:
            backup.take_from_file(self._saved, clash)
        del self._clashes[0]
        outcome = "now has the file's game" if take else "keeps the game that was here"
        self._report, self._tone = f"{_title(clash)} {outcome}.", "right"


def _report(done: backup.Restored) -> str:
    counts = {_NOUNS[kind]: number for kind, number in done.lines.items()} | {"game": done.games}
    brought = listed(counted(number, noun) for noun, number in counts.items() if number)
    if done.failure:
        start = f"The restore stopped after {brought}." if brought else "Nothing was restored."
        return f"{start} {done.failure} Keep your file, and try again when that is mended."
    if brought:
        return f"Restored {brought}."
    return "" if done.clashes else "Everything in that file is here already."


def _title(clash: backup.Clash) -> str:
    if "study" in clash.here:
        return "The study board"
    table = "The cribbage table" if clash.table.startswith("cribbage") else "The English table"
    task = clash.here.get("task") or clash.in_file.get("task")
    return f"{table} {quoted(task, limit=80)}" if task else table


def _described(game: Record) -> str:
    """A saved game in a few words. One saved by the first release has no standing."""
    if "study" in game:
        lines = backup.steps_of(game)
        return f"{counted(len(lines), 'position')}, the latest {quoted(lines[-1], limit=120)}"
    opponent = str(game.get("opponent") or "")
    name = {"": "a player function", "friend": "a friend"}.get(opponent, opponent.title())
    words = f"{counted(len(backup.steps_of(game)), 'move')} against {name}"
    return f"{words}; {game['standing']}" if game.get("standing") else words
