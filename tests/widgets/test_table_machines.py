"""Both tables, with whatever they offer pressed in any order."""

import os
import re
import shutil
import tempfile
from contextlib import contextmanager, nullcontext
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from pressing import elements, full_disk, offered, revisit, send, text
from table_play import hidden_tiles, on_page, sensible_keys

from domino_lessons import block, cribbage
from domino_lessons.storage import learners
from domino_lessons.widgets import CribbageTable, EnglishTable

pytestmark = pytest.mark.slow

PROGRESS = "DOMINO_LESSONS_PROGRESS"
STUDY = "Study this deal"
COUNTS = st.sampled_from(["0", "2", "4", "6", "8", "lots", ""])


@contextmanager
def progress_copied():
    """Try something on a copy of the learner's folder."""
    with tempfile.TemporaryDirectory() as copy:
        shutil.copytree(os.environ[PROGRESS], copy, dirs_exist_ok=True)
        with mock.patch.dict(os.environ, {PROGRESS: copy}):
            yield


def moments(game):
    """A game's seed and every position that it has been through."""
    deals = game.deals
    return [game.seed, *(moment for deal in deals for moment in (*deal.history, deal))]


class TableMachine(RuleBasedStateMachine):
    """The model remembers what was typed for which hand, and whether anything has been done."""

    def open(self, seed, opponent, **options):
        self.folder = tempfile.TemporaryDirectory(dir=Path(os.environ[PROGRESS]).parent)
        seeds = (f"{seed}/{n}" for n in range(1000))
        self.patches = [
            mock.patch.dict(os.environ, {PROGRESS: self.folder.name}),
            mock.patch(
                "domino_lessons.sessions.game.seed_or_new",
                lambda given=None: next(seeds) if given is None else given,
            ),
        ]
        for patch in self.patches:
            patch.start()
        self.options = {"seed": seed, "opponent": opponent, **options}
        self.table = self.kind(**self.options)
        self.typed = set()
        self.worked = False

    def teardown(self):
        for patch in getattr(self, "patches", ()):
            patch.stop()

    def press(self, key, count="", disk=nullcontext):
        before, worked = self.table.value, self.worked
        fields = {"_0": count} if elements(self.table, data_field="0") else {}
        if key == "Peg it":
            self.typed.add((before.round.show().shows[-1], count))
        with disk():
            send(self.table, key, **fields)
        revisit(self.table)
        after = self.table.value
        if after == before:
            return
        self.check_that_a_reload_gives_the_same_screen()
        if moments(after)[: len(moments(before))] == moments(before):
            self.worked |= key != "soon"
            return
        self.worked = False
        if worked and not key.startswith("Yes"):
            self.check_that_the_work_can_be_had_back(before)

    @rule(data=st.data(), count=COUNTS)
    def press_anything(self, data, count):
        keys = [key for key in offered(self.table) if key != STUDY and self.is_quick(key)]
        self.press(data.draw(st.sampled_from(keys)), count)

    @rule(steps=st.integers(1, 12), count=COUNTS)
    def play_on(self, steps, count):
        for _ in range(steps):
            for key in sensible_keys(self.table):
                self.press(key, count)
            self.no_verdict_without_its_answer()
            self.no_hidden_tile_on_the_page()

    @precondition(lambda self: STUDY in offered(self.table) and self.is_quick(STUDY))
    @rule(data=st.data())
    def study_and_come_back(self, data):
        """The study board names every unseen tile, so the invariants wait until it is left."""
        before = self.table.value
        send(self.table, STUDY)
        for _ in range(4):
            keys = [key for key in offered(self.table) if key != "Back to the table"]
            send(self.table, data.draw(st.sampled_from(keys)))
        send(self.table, "Back to the table")
        assert self.table.value == self.kind(**self.options).value == before

    @rule()
    def run_the_cell_again(self):
        self.table = self.kind(**self.options)

    @rule(count=COUNTS)
    def play_while_a_save_fails(self, count):
        before = self.table.value
        for key in sensible_keys(self.table):
            self.press(key, count, full_disk)
        with progress_copied():  # Only what has reached the disk is in the copy.
            assert self.kind(**self.options).value == self.table.value or self.table.value == before

    @rule()
    def let_someone_else_have_a_go(self):
        before = self.table.value
        learners.here().switch("Bob")
        revisit(self.table)
        assert self.table.value == self.kind(**self.options).value
        for key in sensible_keys(self.table):
            send(self.table, key)
        learners.here().choose("")
        revisit(self.table)
        assert self.table.value == before

    def is_quick(self, key):
        return True

    def check_that_a_reload_gives_the_same_screen(self):
        again = self.kind(**self.options)
        if "Back to the page" in text(self.table):
            send(again, "projector")
        assert again.value == self.table.value
        if "show my tiles" not in text(again) or "show my tiles" in text(self.table):
            assert text(again) == text(self.table).partition(" ›Your progress")[0]

    def check_that_the_work_can_be_had_back(self, before):
        with progress_copied():
            table = self.kind(**self.options)
            while table.value != before:
                (way_back, *_) = {"Redo", "Back to the last game"} & set(offered(table))
                send(table, way_back)

    @invariant()
    def no_verdict_without_its_answer(self):
        page = text(self.table)
        if "You counted" not in page and "Right." not in page:
            return
        now = self.table.value.round
        hand = (now.show() if "Peg it" in offered(self.table) else now).shows[-1]
        said = re.search(r"You counted (\d+)", page)
        assert (hand, said[1] if said else str(hand.points)) in self.typed

    @invariant()
    def no_hidden_tile_on_the_page(self):
        friend = elements(self.table, data_key="Play against: A friend", aria_pressed="true")
        hidden = hidden_tiles(self.table, "friend" if friend else "computer")
        assert not on_page(self.table, hidden, supposing=self.kind is EnglishTable)


class English(TableMachine):
    kind = EnglishTable

    @initialize(
        seed=st.integers(0, 99),
        opponent=st.sampled_from(["gentle", "friend"]),
        options=st.sampled_from(
            [{"target": 20}, {"target": None}, {"deal": block.Deal.start("5-2 2-2 2-1", "5-1 1-1")}]
        ),
    )
    def sit_down(self, seed, opponent, options):
        self.open(seed, opponent, **options)

    def is_quick(self, key):
        """Advice on a pose from seven tiles takes too long to ask for again and again."""
        if "deal" in self.options:
            return True
        if key == "Hint":
            return len(self.table.value.deal.line.tiles) >= 3
        return key not in (STUDY, "Review my decisions", "Play against: Expert")


class Cribbage(TableMachine):
    kind = CribbageTable

    @initialize(
        seed=st.integers(0, 99),
        opponent=st.sampled_from(["gentle", "friend"]),
        options=st.sampled_from(
            [{"target": 31}, {"target": None}, {"round": cribbage.Round.random(1, dealer=0)}]
        ),
    )
    def sit_down(self, seed, opponent, options):
        self.open(seed, opponent, **options)


TestEnglish, TestCribbage = English.TestCase, Cribbage.TestCase
TestEnglish.settings = TestCribbage.settings = settings(
    max_examples=10, stateful_step_count=25, phases=[Phase.generate]
)  # Shrinking takes minutes.
