"""The view of one question being answered: its controls, its verdict and its working."""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ..block import Move
from ..drawing.markup import Markup, join, tag
from ..drawing.pieces import picked
from ..errors import DominoError
from ..questions.forms import NOBODY, NONE, Draft
from ..questions.question import Question, Verdict
from ..questions.working import Item
from ..storage import progress
from ..tile import Tile, Tiles
from ..widgets.controls import Action, Controls, bar, choose_end, group, heading, until_edited
from ..widgets.scenes import question_scene
from ..widgets.working import WorkingPanel
from .hints import Hints


@dataclass(frozen=True)
class _Given:
    """An answer, what was entered to give it, and its verdict if it gets one."""

    answer: str
    draft: Draft
    verdict: Verdict | None


class AnswerView:
    """Draws a question, takes what is typed and clicked, and saves each answer that is given.

    `fields` is the board's own record of what has been typed. In a test nothing is `judged`: an
    answer is saved as it is, and the question's right answer is never looked at.
    """

    def __init__(
        self,
        question: Question,
        hints: Hints,
        fields: dict[str, str],
        save: Callable[[progress.Attempt], object],
        *,
        judged: bool = True,
    ) -> None:
        self.question, self.hints, self._fields, self._save = question, hints, fields, save
        self._judged, self._form = judged, question.form
        self.button = "Check" if judged else "Save answer"
        """The name of the button that gives an answer."""
        self.last: progress.Attempt | None = None
        """The latest answer to be saved."""
        self._draft = Draft()
        self._given: _Given | None = None
        self._panel: WorkingPanel | None = None
        self.fill_boxes()

    @property
    def answer(self) -> str:
        """The last answer given, but only while it is still what is entered."""
        return self._given.answer if self._given and self._given.draft == self._draft else ""

    @property
    def verdict(self) -> Verdict | None:
        return self._given.verdict if self._given and self.answer else None

    @property
    def solved(self) -> bool:
        return bool(self.verdict and self.verdict.right)

    @property
    def unchecked(self) -> bool:
        """Whether something has been entered and not given."""
        return self._draft != Draft() and not self.answer

    def give(self, text: str) -> None:
        """Enter an answer and save it, or with "" rub out what is entered."""
        before = self._given
        if text:
            self._take(text)
        else:
            self._draft = Draft()
        self.fill_boxes()
        if self._given != before:
            self._record(text.strip())

    def recall(self, id: str) -> bool:
        """Take up the last answer saved under an id, judged afresh, and say if it was news.

        Anything that has been entered and not checked stays as it is.
        """
        attempts = progress.current().attempts(id)
        if not attempts or (attempt := attempts[-1]) == self.last:
            return False
        self.last, self.hints.taken = attempt, attempt.hints
        unchecked = self._draft if self.unchecked else None
        self._draft, self._given, self._panel = Draft(), None, None
        with suppress(DominoError):  # An earlier release took it, and this one would ask again.
            self._take(attempt.answer)
        self._draft = unchecked or self._draft
        return True

    def fill_boxes(self) -> None:
        for name in [name for name in self._fields if name.isdigit()]:
            del self._fields[name]
        self._fields.update({str(box): text for box, text in enumerate(self._draft.typed)})

    def read_boxes(self) -> None:
        """Take in what has been typed, which comes with every press."""
        boxes = range(len(self._form.boxes))
        typed = tuple(self._fields.get(str(box), "").strip() for box in boxes)
        self._change(typed=typed if any(typed) else ())

    def render(self, ui: Controls, problem: Callable[[Controls], Markup], *more: object) -> Markup:
        """The question, its controls, any `more` buttons, and the verdict or the `problem`."""
        self.read_boxes()
        form, draft, verdict, helping = self._form, self._draft, self.verdict, not self._was_right
        lit = verdict.lit if verdict else ()
        check = partial(ui.button, self.button, self._check, primary=True)
        say_none = partial(self._tap, Draft(option=NONE))
        controls, scene = self._controls(ui, lit), partial(question_scene, self.question.scene)
        buttons = join(
            form.listing and ui.button("Add to my list", self._add_group),
            not form.one_tap and check(),
            form.none
            and not draft.groups
            and ui.button(form.none, say_none, pressed=draft.option == NONE),
            helping and self.hints.button(ui, verdict.feedback if verdict else ""),
            *more,
            # It goes last, so that it cannot appear under a finger that is aimed at "Next".
            form.one_tap and self._was_right and self.unchecked and check(),
        )
        return join(
            heading(self.question.prompt),
            until_edited(scene(lit), scene()) if lit else scene(),
            controls,
            buttons and bar(buttons),
            until_edited(problem(ui) or self._said(ui)),
            helping and self.hints.shown(ui),
            verdict and self._panel and until_edited(self._panel.render(ui)),
        )

    def onward(self, ui: Controls, label: str, action: Action) -> Markup:
        """The button for the next question, which takes the focus once this one is done."""
        self.read_boxes()
        done = self.solved if self._judged else bool(self.answer)
        return ui.button(label, action, primary=done, data_urgent=done)

    # Giving an answer.

    def _take(self, text: str) -> None:
        """Enter an answer and judge it. Raises DominoError if it is no answer at all."""
        question, tally = self.question, self.question.tally
        answer, working = question.parts(text)
        verdict = question.check(answer) if self._judged else None
        self._draft = question.form.draft(answer)
        given = _Given(answer, self._draft, verdict)
        if given == self._given:
            return
        self._given, self._panel = given, None
        total = question.value(answer)
        if tally and verdict and not verdict.right and tally.suits(total):
            self._panel = WorkingPanel(tally, total, shown=working, on_check=self._record_working)

    def _record(self, text: str) -> None:
        verdict = self.question.check(text) if self._judged else Verdict(False, "")
        self.last = progress.Attempt(text, verdict.right, verdict.mistake, self.hints.taken)
        self._save(self.last)

    def _record_working(self, items: tuple[Item, ...]) -> None:
        self._record(self.question.with_working(self.answer, items))

    def _check(self) -> None:
        self.read_boxes()
        if not self.answer:
            text = self._form.entered(self._draft)
            self._form.read(text)  # To say what is lacking, even if that is everything.
            self.give(text)

    def _tap(self, draft: Draft) -> None:
        """Give an answer that takes one tap. After a right one, it waits for Check."""
        self._draft = draft
        if not self._was_right:
            self._check()

    @property
    def _was_right(self) -> bool:
        return bool(self._given and self._given.verdict and self._given.verdict.right)

    # Presses.

    def _change(self, **parts: Any) -> None:
        self._draft = replace(self._draft, **parts)

    def _choose_option(self, option: str) -> None:
        if self._form.one_tap:
            self._tap(Draft(option=option))
        else:
            self._change(option=option)

    def _choose_tile(self, tile: Tile) -> None:
        if not self._form.one_tap:
            self._change(chosen=self._draft.chosen ^ {tile}, option="")
        elif self._form.line is not None and len(self._form.line.moves(tile)) > 1:
            self._draft = Draft(chosen=frozenset([tile]))
        else:
            self._tap(self._form.draft(str(tile)))

    def _lay(self, move: Move) -> None:
        self._tap(replace(self._draft, end=move.end))

    def _add_group(self) -> None:
        chosen, groups = self._draft.chosen, self._draft.groups
        if not chosen:
            raise DominoError("Click the tiles of one combination first.")
        if chosen in groups:
            raise DominoError("Those tiles are on your list already.")
        self._draft = Draft(groups=(*groups, chosen))

    # The drawing.

    def _said(self, ui: Controls) -> Markup:
        if verdict := self.verdict:
            if not verdict.right:
                below = self.hints.steps[:1] if self.hints.taken and not self._was_right else ()
                return ui.message(verdict.feedback.removesuffix(f" {''.join(below)}"), tone="wrong")
            gap = "\n" if "\n" in verdict.feedback else " "
            return ui.message(f"Right.{gap}{verdict.feedback}", tone="right")
        if self._was_right and self.unchecked:
            return ui.message("Your earlier answer stands, unless you press Check.", tone="hint")
        return ui.message(self.answer and "Saved.")

    def _controls(self, ui: Controls, lit: Collection[Tile]) -> Markup:
        form, draft, parts = self._form, self._draft, []
        if form.options:
            options = {option: option for option in form.options}
            parts.append(ui.choice(form.label, options, draft.option, self._choose_option))
        if form.among:
            row = partial(ui.tiles, label=form.label, totals=form.totals)
            parts.append(row(form.among, self._choose_tile, chosen=draft.chosen, lit=lit))
        if form.line is not None and draft.end is None and len(form.line.moves(draft.chosen)) > 1:
            parts.append(choose_end(ui, min(draft.chosen), form.line, self._lay))
        if form.listing:
            parts.append(self._list(ui))
        if form.boxes and draft.option != NOBODY:
            parts.append(ui.numbers(form.boxes, enter=self.button, extra=form.keys))
        return join(parts)

    def _list(self, ui: Controls) -> Markup:
        among, groups, lines = self._form.among, self._draft.groups, []
        for each in groups:
            in_order = Tiles(tile for tile in among if tile in each)
            name = str(in_order)
            drop = partial(self._change, groups=tuple(other for other in groups if other != each))
            remove = ui.button("Remove", drop, key=f"remove {name}", aria_label=f"Remove {name}")
            totals = ", ".join(str(tile.pips) for tile in in_order)
            lines.append(tag("li", picked(among, each).svg(name), tag("span", totals), remove))
        empty = tag("span", "Click the tiles of one combination, then add it.", class_="dl-quiet")
        return group("Your list", tag("ul", lines, class_="dl-list") if lines else empty)
