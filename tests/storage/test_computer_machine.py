"""One shared computer, with links, reloads, restores, a disk that fills and a clock that jumps."""

import json
import os
import tempfile
from collections import defaultdict
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from pathlib import Path
from unittest import mock

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from pressing import full_disk, offered, press, revisit, text

from domino_lessons._support import address
from domino_lessons.practice import ask
from domino_lessons.storage import learners, progress
from domino_lessons.storage.backup import Backup, restore
from domino_lessons.widgets import StudyBoard

PROGRESS, PAGE = "DOMINO_LESSONS_PROGRESS", "https://example.org/notebooks/study.html"
QUESTION, RIGHT = "00-pips", "8"
LINES = st.sampled_from(
    [f"english v1; mine 6-{n}; theirs 1-1; their-count 1; first me; end" for n in range(6)]
)


class Computer(RuleBasedStateMachine):
    """The model has each learner's answers in order, their deal, and every deal that they had."""

    @initialize()
    def switch_on(self):
        self.patches, self.disk = ExitStack(), None
        above = Path(os.environ[PROGRESS]).parent
        folder = self.patches.enter_context(tempfile.TemporaryDirectory(dir=above))
        environment = {PROGRESS: folder, address.VARIABLE: PAGE}
        self.patches.enter_context(mock.patch.dict(os.environ, environment))
        self.patches.enter_context(mock.patch.object(progress, "now", self.tick))
        self.time, self.ticks = datetime(2027, 1, 1, tzinfo=UTC), 0
        self.who, self.downloads = "Ann", {}
        self.answers, self.deal, self.deals = defaultdict(list), {}, defaultdict(set)
        learners.here().rename("Ann")
        self.reload()

    def teardown(self):
        if getattr(self, "disk", None):
            self.disk.close()
        if hasattr(self, "patches"):
            self.patches.close()

    def tick(self):
        self.ticks += 1
        return (self.time + timedelta(seconds=self.ticks)).isoformat()

    def now_studying(self, line):
        self.deal[self.who] = line
        self.deals[self.who].add(line)

    @rule()
    def reload(self):
        self.question, self.study = ask(QUESTION), StudyBoard()

    @rule(answer=st.sampled_from(["6", "7", RIGHT]))
    def answer(self, answer):
        if "Check" in offered(self.question) and answer != self.question.value:
            press(self.question, "Check", _0=answer)
            self.answers[self.who].append(answer)

    @rule(line=LINES)
    def enter_a_deal(self, line):
        if "Enter another" in offered(self.study):
            press(self.study, "Enter another")
        press(self.study, "Open", line=line)
        self.now_studying(line)

    @precondition(lambda self: "Change chairs" in offered(self.study))
    @rule()
    def change_chairs(self):
        press(self.study, "Change chairs")
        self.now_studying(str(self.study.value))

    @rule(line=LINES, whole=st.booleans())
    def follow_a_link(self, line, whole):
        link = address.link("study", position=line)
        os.environ[address.VARIABLE] = link if whole else link[:-9]
        self.study = StudyBoard()
        assert ("could not be opened" in text(self.study)) != whole
        if whole:
            self.now_studying(line)

    @rule(days=st.sampled_from([-4000, -1, 1, 4000]))
    def the_clock_jumps(self, days):
        self.time += timedelta(days)

    @rule()
    def the_disk_fills_or_is_cleared(self):
        if self.disk:
            self.disk = self.disk.close()
            revisit(self.question)
        else:
            self.disk = ExitStack()
            self.disk.enter_context(full_disk())

    @precondition(lambda self: not self.disk)
    @rule(name=st.sampled_from(["Ann", "Bob", "Zoë"]))
    def change_learner(self, name):
        self.who = learners.here().switch(name).name
        revisit(self.question)
        revisit(self.study)

    @rule()
    def download(self):
        self.downloads[self.who] = Backup.of(progress.current()).write()

    @precondition(lambda self: self.who in self.downloads)
    @rule()
    def restore_an_old_download(self):
        restore(progress.current(), Backup.read(self.downloads[self.who]))

    @invariant()
    def the_boards_show_this_learners_latest_work(self):
        last = (self.answers[self.who] or [""])[-1]
        assert self.question.value == last
        assert ("✓Right." in text(self.question)) == (last == RIGHT)
        assert str(self.study.value) == str(self.deal.get(self.who))

    @precondition(lambda self: not self.disk)
    @invariant()
    def everyones_work_is_on_the_disk(self):
        for learner in learners.here().all():
            saved = progress.Progress(learner.folder)
            assert [each.answer for each in saved.attempts(QUESTION)] == self.answers[learner.name]
            study = learner.folder / "games/study.json"
            kept = json.loads(study.read_bytes())["steps"] if study.exists() else []
            assert set(kept) == self.deals[learner.name]
            assert not saved.take_notices()


TestComputer = Computer.TestCase
TestComputer.settings = settings(max_examples=8, stateful_step_count=30, phases=[Phase.generate])
