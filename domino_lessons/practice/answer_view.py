"""The view of one question being answered: its controls, its verdict and its working."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial

from ..block import GO, NAMES, Line, Move
from ..drawing.markup import Markup, join, tag
from ..drawing.pieces import picked
from ..errors import DominoError
from ..questions import forms
from ..questions.question import Question, TileRow
from ..questions.reply import NOBODY, Draft, Reply
from ..questions.working import Item
from ..storage.progress import Attempt
from ..tile import Tile
from ..widgets.controls import (
    Controls,
    apart,
    bar,
    group,
    heading,
    laid_out,
    shown,
    the_line,
    until_edited,
)
from ..widgets.table_parts import choose_end
from ..widgets.working import WorkingPanel
from .hints import Hints

CHECK = "Check"


class AnswerView:
    """Draws a `Reply`, turns presses into the next one, and saves each answer that is given.

    `fields` is the board's own record of what has been typed.
    """

    def __init__(
        self,
        question: Question,
        hints: Hints,
        fields: dict[str, str],
        save: Callable[[Attempt], object],
    ) -> None:
        self.question, self.hints, self._fields, self._save = question, hints, fields, save
        self.reply = Reply(question)
        self.last: Attempt | None = None
        """The latest answer to be saved."""
        self._panel: WorkingPanel | None = None
        self.fill_boxes()

    @property
    def solved(self) -> bool:
        """Whether a right answer is on show."""
        return bool(self.reply.verdict and self.reply.verdict.right)

    def give(self, answer: str) -> None:
        """Enter an answer and judge it, or with "" rub out what is entered."""
        if answer:
            self._settle(self.reply.giving(answer))
        else:
            self._enter(Draft())
            self.fill_boxes()

    def recall(self, attempt: Attempt) -> bool:
        """Take up a saved answer, judging it afresh, and say whether it was news.

        Anything that has been entered and not checked stays as it is.
        """
        if attempt == self.last:
            return False
        self.last, self.hints.taken = attempt, attempt.hints
        try:
            recalled = self.reply.giving(attempt.answer)
        except DominoError:  # An earlier release took it, and this one would ask again.
            recalled = Reply(self.question)
        self.reply = recalled.entering(self.reply.draft) if self.reply.unchecked else recalled
        self._offer_working()
        return True

    def fill_boxes(self) -> None:
        """Put what has been entered into the board's boxes."""
        for name in [name for name in self._fields if name.isdigit()]:
            del self._fields[name]
        self._fields.update({str(box): text for box, text in enumerate(self.reply.draft.typed)})

    def read_boxes(self) -> None:
        """Take in what has been typed, which comes with every press."""
        form = self.question.form
        boxes = len(form.labels) if isinstance(form, forms.Numbers) else 1
        typed = tuple(self._fields.get(str(box), "").strip() for box in range(boxes))
        self._enter(replace(self.reply.draft, typed=typed if any(typed) else ()))

    def render(self, ui: Controls, problem: Callable[[Controls], Markup], *more: object) -> Markup:
        """The question, its controls, any `more` buttons, and the verdict or the `problem`."""
        self.read_boxes()
        verdict = self.reply.verdict
        scene = self._scene(self._lit)
        controls, buttons = self._controls(ui)
        helping = not self._was_right
        feedback = verdict.feedback if verdict else ""
        buttons = join(buttons, helping and self.hints.button(ui, feedback), *more)
        if self._was_right and self.reply.unchecked and CHECK not in ui.actions:
            # It goes last, so that it cannot appear under a finger that is aimed at "Next".
            buttons = join(buttons, self._check_button(ui))
        said = problem(ui) or self._verdict(ui)
        hints = helping and self.hints.shown(ui)
        working = verdict and self._panel and self._panel.render(ui)
        return join(
            heading(self.question.prompt),
            until_edited(scene, self._scene(())) if self._lit else scene,
            controls,
            buttons and bar(buttons),
            until_edited(said),
            hints,
            working and until_edited(working),
        )

    # From one reply to the next.

    def _enter(self, draft: Draft) -> None:
        self.reply = self.reply.entering(draft)

    def _check(self) -> None:
        self.read_boxes()
        self._settle(self.reply.checked())

    def _tap(self, draft: Draft) -> None:
        """Give an answer that takes one tap. After a right one, it waits for Check."""
        self._enter(draft)
        if not self._was_right:
            self._check()

    def _settle(self, reply: Reply) -> None:
        is_new = reply.given != self.reply.given
        self.reply = reply
        self.fill_boxes()
        if is_new:
            self._offer_working()
            self._record()

    def _show_working(self, items: tuple[Item, ...]) -> None:
        self.reply = self.reply.showing(items)
        self._record()

    def _record(self) -> None:
        text = self.reply.text
        verdict = self.question.check(text)
        self.last = Attempt(text, verdict.right, verdict.mistake, self.hints.taken)
        self._save(self.last)

    def _offer_working(self) -> None:
        given, tally = self.reply.given, self.question.tally
        self._panel = None
        if given and tally and not given.verdict.right:
            total = self.question.value(given.answer)
            if tally.suits(total):
                self._panel = WorkingPanel(
                    tally, total, shown=given.working, on_check=self._show_working
                )

    @property
    def _was_right(self) -> bool:
        return bool(self.reply.given and self.reply.given.verdict.right)

    # The drawing.

    @property
    def _lit(self) -> Collection[Tile]:
        return self.reply.verdict.lit if self.reply.verdict else ()

    def _verdict(self, ui: Controls) -> Markup:
        if verdict := self.reply.verdict:
            tone = "right" if verdict.right else "wrong"
            return ui.message(verdict.right and "Right.", verdict.feedback, tone=tone)
        if self._was_right and self.reply.unchecked:
            return ui.message(f"Your earlier answer stands, unless you press {CHECK}.", tone="hint")
        return Markup()

    def _scene(self, lit: Collection[Tile]) -> Markup:
        parts: list[Markup] = []
        rows: list[Markup] = []
        for prop in (*self.question.scene, None):
            if isinstance(prop, TileRow):
                rows.append(laid_out(prop.label, prop.tiles, lit=lit, totals=prop.totals))
                continue
            parts += [apart(rows)] if rows else []
            rows = []
            if prop is not None:
                parts.append(the_line(prop) if isinstance(prop, Line) else shown(prop))
        return join(parts)

    def _controls(self, ui: Controls) -> tuple[Markup, Markup]:
        """What to fill in or click, and the buttons that go beneath it."""
        form, draft = self.question.form, self.reply.draft
        match form:
            case forms.Number():
                extra = "/.%−" if form.fraction else ""
                return ui.numbers([form.label], enter=CHECK, extra=extra), self._check_button(ui)
            case forms.Numbers():
                return ui.numbers(form.labels, enter=CHECK), self._check_button(ui)
            case forms.WhoScores():
                names = {name: name for name in (*NAMES, NOBODY)}
                who = ui.choice("Who scores?", names, draft.option, self._name_scorer)
                points = draft.option != NOBODY and ui.numbers(["How many?"], enter=CHECK)
                return join(who, points), self._check_button(ui)
            case forms.Options():
                options = {option: option for option in form.options}
                choices = ui.choice("Choose one", options, draft.option, self._tap_option)
                return choices, Markup()
            case forms.Pick(size=1):
                one = self._tiles(ui, form, lambda tile: self._tap(Draft().toggled(tile)))
                return one, Markup()
            case forms.Pick():
                check = self._check_button(ui)
                none = form.size is None and self._none_button(ui, "None of them")
                return self._tiles(ui, form, self._toggle), join(check, none)
            case forms.Groups():
                add = ui.button("Add to my list", self._add_group)
                check = self._check_button(ui)
                none = not draft.groups and self._none_button(ui, "There are none")
                listing = join(self._tiles(ui, form, self._toggle), self._listed(ui, form))
                return listing, join(add, check, none)
        assert isinstance(form, forms.OneMove)
        return self._move_controls(ui, form)

    def _check_button(self, ui: Controls) -> Markup:
        return ui.button(CHECK, self._check, primary=True)

    def _none_button(self, ui: Controls, label: str) -> Markup:
        pressed = self.reply.draft.option == forms.NONE
        return ui.button(label, partial(self._tap_option, forms.NONE), pressed=pressed)

    def _tiles(self, ui: Controls, form: forms.TileForm, pick: Callable[[Tile], object]) -> Markup:
        return ui.tiles(
            form.among,
            pick,
            label=form.label,
            chosen=self.reply.draft.chosen,
            lit=self._lit,
            totals=form.totals,
        )

    def _name_scorer(self, who: str) -> None:
        self._enter(replace(self.reply.draft, option=who))

    def _tap_option(self, option: str) -> None:
        self._tap(Draft(option=option))

    def _toggle(self, tile: Tile) -> None:
        self._enter(self.reply.draft.toggled(tile))

    def _add_group(self) -> None:
        self._enter(self.reply.draft.with_group())

    def _drop_group(self, chosen: frozenset[Tile]) -> None:
        self._enter(self.reply.draft.without_group(chosen))

    def _listed(self, ui: Controls, form: forms.Groups) -> Markup:
        lines = []
        for each in self.reply.draft.groups:
            name = form.write(frozenset([each]))
            drop = ui.button(
                "Remove",
                partial(self._drop_group, each),
                key=f"remove {name}",
                aria_label=f"Remove {name}",
            )
            totals = ", ".join(str(tile.pips) for tile in form.among if tile in each)
            lines.append(tag("li", picked(form.among, each).svg(name), tag("span", totals), drop))
        empty = tag("span", "Click the tiles of one combination, then add it.", class_="dl-quiet")
        return group("Your list", tag("ul", lines, class_="dl-list") if lines else empty)

    def _move_controls(self, ui: Controls, form: forms.OneMove) -> tuple[Markup, Markup]:
        def lay(move: Move) -> None:
            self._tap(Draft.of(form, form.write(move)))

        def pick(tile: Tile) -> None:
            if len(form.line.moves(tile)) < 2:
                self._tap(Draft.of(form, str(tile)))
            else:
                self._enter(Draft().toggled(tile))

        draft = self.reply.draft
        waiting = draft.chosen and not draft.move
        ends = choose_end(ui, min(draft.chosen), form.line, lay) if waiting else None
        go = ui.button("Say go", partial(lay, GO), pressed=draft.move == GO)
        return join(self._tiles(ui, form, pick), ends), go
