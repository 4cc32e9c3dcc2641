"""Download and Restore: the part of a board that carries progress to another machine."""

from .._support.words import counted, listed, quoted
from ..drawing.markup import Markup, join, tag
from ..storage import learners, progress
from ..storage.backup import Backup, Restored, restore, steps_of
from ..widgets.board import Board
from ..widgets.controls import Controls, bar
from ..widgets.learner import chooser


class BackupPanel:
    """Two buttons, what came of the last restore, and who is working."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._clashes: dict[str, progress.Record] = {}
        self._tell("")

    def _tell(self, report: str, tone: str = "right") -> None:
        self._report, self._tone, self._told_to = report, tone, progress.current()

    def render(self, ui: Controls) -> Markup:
        if self._told_to is not progress.current():
            self._report, self._clashes = "", {}
        return join(
            bar(
                ui.button("Download my progress", self._download),
                ui.upload("Restore progress", self._read_file, accept=".json"),
            ),
            ui.message(self._report, tone=self._tone),
            self._clashes and self._choices(ui),
            self._board._take_problem(ui),
            chooser(ui),
        )

    def _download(self) -> None:
        self._tell("")
        file = Backup.of(progress.current(), learners.here().working().name)
        self._board._download("domino-progress.json", file.write())

    def _read_file(self) -> None:
        self._report, self._clashes = "", {}
        file, people = Backup.read(*self._board._files.values()), learners.here()
        owner, working = file.learner, people.working()
        # Work with no name may be anyone's, and what a restore has mixed cannot be parted.
        is_known = working.name or not Backup.of(progress.current()).parts
        if not owner or (is_known and progress.claim(owner)):
            return self._restore(file)

        def as_theirs() -> None:
            people.switch(owner)
            self._restore(file)

        def as_mine() -> None:
            progress.claim(owner, vouched=True)
            self._restore(file)

        here = f"{working.label} is working here" if working.name else "the work here has no name"
        answers = {f"Restore it as {owner}'s": as_theirs, "It is mine: add it to my work": as_mine}
        self._board._ask(f"That progress is {owner}'s, and {here}.", answers)

    def _restore(self, file: Backup) -> None:
        done = restore(progress.current(), file)
        self._clashes, brought = done.clashes, _brought(done)
        if done.failure:
            start = f"The restore stopped after {brought}." if brought else "Nothing was restored."
            advice = "Keep your file, and try again when that is mended."
            self._tell(f"{start} {done.failure} {advice}", "wrong")
        elif brought:
            self._tell(f"Restored {brought}.")
        else:
            self._tell("" if done.clashes else "Everything in that file is here already.")

    def _choices(self, ui: Controls) -> Markup:
        (name, in_file), *others = self._clashes.items()
        here = progress.current().game(name) or {}
        table = "The cribbage table" if name.startswith("cribbage") else "The English table"
        if task := here.get("task") or in_file.get("task"):
            table += f" {quoted(task, limit=80)}"

        def keep() -> None:
            del self._clashes[name]
            self._tell(f"{table} keeps the game that was here.")

        def take() -> None:
            game = Backup(parts={("games", name): in_file})
            if failure := restore(progress.current(), game, overruling=True).failure:
                return self._tell(failure, "wrong")
            del self._clashes[name]
            self._tell(f"{table} now has the file's game.")

        return join(
            ui.message(
                f"{table} has one game here and another in the file. Which will you have?",
                others and f"There are {len(self._clashes)} such tables to settle.",
                tone="hint",
            ),
            tag("p", f"Here: {_described(here)}."),
            tag("p", f"In the file: {_described(in_file)}."),
            bar(ui.button("Keep the game here", keep), ui.button("Take the file's game", take)),
        )


def _brought(done: Restored) -> str:
    """What a learner would count, and not the lines that it takes to store."""
    answers = {name: new for (kind, name), new in done.added.items() if kind == "answers" and new}
    finals = {name for name in answers if name.startswith("final-")}
    counts = {
        "answer": sum(len(answers[name]) for name in answers.keys() - finals),
        "finished game": len({line.get("id") for line in done.added.get(("record", "games"), ())}),
        "puzzle": len(done.added.get(("record", "puzzles"), ())),
        "studied position": len(done.added.get(("games", "study"), ())),
    }
    things = [counted(number, noun) for noun, number in counts.items() if number]
    if finals:
        things.append("your work on the finals")
    if done.tables:
        things.append(f"your place at {counted(len(done.tables), 'table')}")
    return listed(things) or ("some deals for your record" if any(done.added.values()) else "")


def _described(game: progress.Record) -> str:
    """A saved game in a few words. One saved by the first release has no standing."""
    opponent = str(game.get("opponent") or "")
    name = {"": "a player function", "friend": "a friend"}.get(opponent, opponent.title())
    words = [f"{counted(len(steps_of(game)), 'move')} against {name}"]
    if game.get("standing"):
        words.append(str(game["standing"]))
    if undone := steps_of(game, "undone"):
        words.append(f"{counted(len(undone), 'move')} to redo")
    if last := steps_of(game.get("previous")):
        words.append(f"a game of {counted(len(last), 'move')} behind “Back to the last game”")
    return "; ".join(words)
