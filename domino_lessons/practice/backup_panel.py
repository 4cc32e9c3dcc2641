"""Download and Restore: the part of a board that carries progress to another machine."""

from functools import partial

from .._support.words import counted, listed, quoted
from ..drawing.markup import Markup, join, tag
from ..errors import DominoError
from ..storage import backup, learners, progress
from ..storage.backup import Backup
from ..storage.progress import Record
from ..storage.record import FOLDER, FinishedGame, PuzzleTry
from ..widgets.board import Board
from ..widgets.controls import Controls, bar
from ..widgets.learner import change_learner, chooser


class BackupPanel:
    """Two buttons, what came of the last restore, and who is working.

    A board makes one, and puts `render` in its own.
    """

    def __init__(self, board: Board) -> None:
        self._board = board
        self._report, self._tone = "", "right"
        self._clashes: list[backup.Clash] = []
        self._restored_to = progress.current()

    def render(self, ui: Controls) -> Markup:
        """The part as it stands now."""
        if self._restored_to is not progress.current():
            self._report, self._clashes = "", []
        return join(
            bar(
                ui.button("Download my progress", self._download),
                ui.upload("Restore progress", self._read_files, accept=".json", many=True),
            ),
            ui.message(self._report, tone=self._tone),
            self._choices(ui) if self._clashes else None,
            self._board._take_problem(ui),
            chooser(ui),
        )

    def _download(self) -> None:
        self._report, self._restored_to = "", progress.current()
        files = Backup.of(progress.current(), learners.here().working().name).files()
        if len(files) == 1:
            return self._board._download("domino-progress.json", files[0])
        for number, data in enumerate(files, 1):
            self._board._download(f"domino-progress-{number}-of-{len(files)}.json", data)
        self._report = f"Your progress fills {len(files)} files. Keep them all, and restore each."
        self._tone = "hint"

    def _read_files(self) -> None:
        self._report, self._clashes = "", []
        files, people = list(map(Backup.read, self._board._files.values())), learners.here()
        owners = {file.learner for file in files if file.learner}
        if len(owners) > 1:
            raise DominoError(f"Those files are from {listed(sorted(owners))}. Restore one's only.")
        if not owners:
            return self._restore(files)
        owner, working = owners.pop(), people.working()
        # Work with no name may be anyone's, and what a restore has mixed cannot be parted.
        in_doubt = not working.name and Backup.of(progress.current()) != Backup()
        if not in_doubt and people.claim(owner):
            return self._restore(files)

        def restore_as_owner() -> None:
            change_learner(partial(people.switch, owner))
            self._restore(files)

        def restore_as_mine() -> None:
            people.claim(owner)
            self._restore(files)

        here = f"{working.label} is working here" if working.name else "the work here has no name"
        self._board._ask(
            f"That progress is {owner}'s, and {here}.",
            {
                f"Restore it as {owner}'s": restore_as_owner,
                "It is mine: add it to my work": restore_as_mine,
            },
        )

    def _restore(self, files: list[Backup]) -> None:
        self._restored_to = progress.current()
        done = backup.restore(self._restored_to, *files)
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
            backup.take_from_file(progress.current(), clash)
        del self._clashes[0]
        outcome = "now has the file's game" if take else "keeps the game that was here"
        self._report, self._tone = f"{_title(clash)} {outcome}.", "right"


def _report(done: backup.Restored) -> str:
    brought = _brought(done)
    if done.failure:
        start = f"The restore stopped after {brought}." if brought else "Nothing was restored."
        return f"{start} {done.failure} Keep your file, and try again when that is mended."
    if brought:
        return f"Restored {brought}."
    return "" if done.clashes else "Everything in that file is here already."


def _brought(done: backup.Restored) -> str:
    """What a learner would count, and not the lines that it takes to store."""
    answers = {name: lines for (kind, name), lines in done.lines.items() if kind == "answers"}
    finals = {name for name in answers if name.startswith("final-")}
    games = {line.get("id") for line in done.lines.get((FOLDER, FinishedGame.file), ())}
    counts = {
        "answer": sum(len(answers[name]) for name in answers.keys() - finals),
        "finished game": len(games),
        "puzzle": len(done.lines.get((FOLDER, PuzzleTry.file), ())),
        "studied position": done.positions,
    }
    things = [counted(number, noun) for noun, number in counts.items() if number]
    if finals:
        things.append("your work on the finals")
    if done.tables:
        things.append(f"your place at {counted(len(done.tables), 'table')}")
    return listed(things) or ("some deals for your record" if done.lines else "")


def _title(clash: backup.Clash) -> str:
    table = "The cribbage table" if clash.table.startswith("cribbage") else "The English table"
    task = clash.here.get("task") or clash.in_file.get("task")
    return f"{table} {quoted(task, limit=80)}" if task else table


def _described(game: Record) -> str:
    """A saved game in a few words. One saved by the first release has no standing."""
    opponent = str(game.get("opponent") or "")
    name = {"": "a player function", "friend": "a friend"}.get(opponent, opponent.title())
    words = [f"{counted(len(backup.steps_of(game)), 'move')} against {name}"]
    if game.get("standing"):
        words.append(str(game["standing"]))
    if undone := backup.steps_of(game, "undone"):
        words.append(f"{counted(len(undone), 'move')} to redo")
    if last := backup.steps_of(game.get("previous")):
        words.append(f"a game of {counted(len(last), 'move')} behind “Back to the last game”")
    return "; ".join(words)
