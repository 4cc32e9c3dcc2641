"""The course's own sheet for each lesson, and what a code deals from it.

A released line of either table never changes.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from ..._support.syllabus import LESSONS
from ..._support.words import listed
from ...errors import DominoError
from ...questions.generate import Spec
from ...questions.released import shows
from ...questions.topics import TOPICS, draw_topic, pick
from .codes import Code, check_lesson

QUESTIONS, _PATIENCE = 6, 20_000
EASIER, HARDER = (1, 1, 2), (2, 3, 3)


@dataclass(frozen=True)
class Slot:
    """One place on a sheet. Every pupil's question there is on the same topic."""

    topic: str
    catching: str = ""
    """A mistake that must show on this question, by `released.shows`."""
    levels: tuple[int, int, int] = (1, 2, 3)
    """The topic's level, for each level of sheet."""


# fmt: off
SHEETS: dict[int, tuple[Slot, ...]] = {
    0: (Slot("pips"), Slot("fits"), Slot("fits", "one-end"), Slot("ends_after"),
        Slot("any_move", "false-go"), Slot("out")),
    1: (Slot("pips", "double-once"), Slot("suit", "suit-one-half"),
        Slot("suit", "double-not-in-suit"), Slot("total"), Slot("total", "half-for-total", HARDER),
        Slot("set_size")),
    2: (Slot("fits", "one-end"), Slot("fits", "covered-number"), Slot("any_move", "false-go"),
        Slot("any_move", levels=HARDER), Slot("ends_after"), Slot("both_ends")),
    3: (Slot("out", "own-pips-on-out"), Slot("out", levels=HARDER),
        Slot("block", "own-pips-left-out"), Slot("block", "fewer-tiles-wins"),
        Slot("still_needed"), Slot("still_needed", levels=HARDER)),
    4: (Slot("pips", levels=HARDER), Slot("ends_after"), Slot("pips_left"),
        Slot("pips_left", levels=HARDER), Slot("line_score"), Slot("line_score", levels=HARDER)),
    5: (Slot("longest_suit"), Slot("ruled_out", "go-one-end"), Slot("unseen"),
        Slot("chance_of_none"), Slot("chance_of_none", "tiles-put-back", HARDER),
        Slot("shut", levels=EASIER)),
    6: (Slot("best_face_up"), Slot("choose"), Slot("choose", levels=HARDER), Slot("mean"),
        Slot("mean", "unweighted-mean", HARDER), Slot("chance_of_none", "tiles-put-back", HARDER)),
    7: (Slot("pips", "capped-at-ten"), Slot("total"), Slot("starter_chance"),
        Slot("starter_chance", levels=HARDER), Slot("move_peg"), Slot("move_peg", levels=HARDER)),
    8: (Slot("fifteens"), Slot("fifteens", "starter-forgotten"), Slot("fifteens", "long-fifteen"),
        Slot("fifteens", "blank-not-in-fifteens", (1, 1, 3)), Slot("fifteens", levels=HARDER),
        Slot("fifteens_and_pairs")),
    9: (Slot("runs"), Slot("count", "sub-runs", EASIER), Slot("runs", "double-run-once", (3, 3, 3)),
        Slot("count"), Slot("count", "starter-forgotten"), Slot("count", levels=HARDER)),
    10: (Slot("playable"), Slot("peg"), Slot("best_peg"), Slot("run_out_of_order"),
         Slot("run_with_repeat"), Slot("peg_each", levels=HARDER)),
    11: (Slot("best_keep"), Slot("mean_of_starters"), Slot("value_as_dealer"),
         Slot("value_as_non_dealer"), Slot("discard_as_dealer"), Slot("discard_as_non_dealer")),
    12: (Slot("first_deal"), Slot("safe_lead"), Slot("best_peg"), Slot("peg_play"), Slot("count"),
         Slot("race")),
    13: (Slot("mean_of_deals"), Slot("mean_of_deals", levels=HARDER), Slot("interval"),
         Slot("interval", levels=HARDER), Slot("more_deals"), Slot("more_deals", levels=HARDER)),
    17: (Slot("longest_suit"), Slot("still_out"), Slot("count_answers"),
         Slot("count_answers", levels=HARDER), Slot("fewest_answers"), Slot("hidden_weight")),
    18: (Slot("best_peg"), Slot("count_outs"), Slot("count_outs", levels=HARDER),
         Slot("mean_reply"), Slot("fewest_outs"), Slot("trap", levels=EASIER)),
    19: (Slot("race"), Slot("hand_chance"), Slot("hand_chance", levels=HARDER),
         Slot("surest_discard"), Slot("two_ways"), Slot("fewest_outs", levels=HARDER)),
}
_FIRST_SHEETS: tuple[tuple[Slot, ...], ...] = (
    (Slot("pips"), Slot("suit"), Slot("fits"), Slot("fits", "one-end"),
     Slot("any_move", "false-go"), Slot("out")),
    (Slot("pips", "double-once"), Slot("suit", "suit-one-half"), Slot("suit", "double-not-in-suit"),
     Slot("total"), Slot("total", "half-for-total", HARDER), Slot("pips", levels=HARDER)),
    (Slot("fits", "one-end"), Slot("fits", "covered-number"), Slot("any_move", "false-go"),
     Slot("any_move", levels=HARDER), Slot("both_ends"), Slot("both_ends", levels=HARDER)),
    (Slot("pips"), Slot("out", "own-pips-on-out"), Slot("out", levels=HARDER),
     Slot("block", "own-pips-left-out"), Slot("block", "fewer-tiles-wins"),
     Slot("block", levels=HARDER)),
    (Slot("pips"), Slot("both_ends"), Slot("pips_left"), Slot("pips_left", levels=HARDER),
     Slot("out"), Slot("block", "own-pips-left-out")),
    (Slot("suit"), Slot("ruled_out", "go-one-end"), Slot("unseen"), Slot("chance_of_none"),
     Slot("chance_of_none", "tiles-put-back", HARDER), Slot("shut", levels=(1, 1, 2))),
    (Slot("unseen"), Slot("chance_of_none"), Slot("chance_of_none", "tiles-put-back", HARDER),
     Slot("mean"), Slot("mean", "unweighted-mean"), Slot("mean", "unweighted-mean", HARDER)),
    (Slot("pips", "capped-at-ten"), Slot("total"), Slot("move_peg"),
     Slot("move_peg", levels=HARDER), Slot("starter_chance"),
     Slot("starter_chance", levels=HARDER)),
    (Slot("fifteens"), Slot("fifteens", "starter-forgotten"), Slot("fifteens", "long-fifteen"),
     Slot("fifteens", "blank-not-in-fifteens", (1, 1, 3)),
     Slot("fifteens", levels=HARDER), Slot("fifteens_and_pairs")),
    (Slot("runs", levels=(1, 1, 2)), Slot("runs", "sub-runs", (1, 1, 2)),
     Slot("runs", "double-run-once", (2, 2, 3)), Slot("count"), Slot("count", "starter-forgotten"),
     Slot("count", levels=HARDER)),
    (Slot("playable"), Slot("peg"), Slot("peg", "run-out-of-order"),
     Slot("peg", "run-through-repeat", (2, 2, 3)), Slot("peg_each"),
     Slot("peg_each", levels=HARDER)),
    (Slot("count"), Slot("starter_chance"), Slot("mean", "unweighted-mean"), Slot("best_keep"),
     Slot("best_keep"), Slot("best_keep", levels=HARDER)),
    (Slot("best_keep"), Slot("playable"), Slot("peg_each"), Slot("count"),
     Slot("count", levels=HARDER), Slot("move_peg")),
    (Slot("mean"), Slot("mean", "unweighted-mean", HARDER), Slot("chance_of_none"),
     Slot("interval"), Slot("interval", "mean-alone"), Slot("interval", levels=HARDER)),
)
_FEW_ANSWERS = {"runs", "count", "peg", "unseen", "chance_of_none", "starter_chance", "interval",
                "fifteens_and_pairs"}
"""On the sheets of eight-digit codes, these topics' rarer answers get a better chance."""
# fmt: on
WITHOUT_SHEETS = (
    f"Lessons {listed(each.number for each in LESSONS if each.number not in SHEETS)} have no "
    "sheets. Set their exercises instead, which pupils can hand in."
)


def check_has_sheet(lesson: object) -> int:
    number = check_lesson(lesson)
    if number not in SHEETS:
        raise DominoError(f"Lesson {number} has no class sheet. {WITHOUT_SHEETS}")
    return number


def slots(code: Code) -> Sequence[Slot]:
    lesson = check_has_sheet(code.lesson)
    return _FIRST_SHEETS[lesson] if code.edition == 1 else SHEETS[lesson]


def _candidate(code: Code, place: int, draw: int) -> Spec | None:
    slot = slots(code)[place]
    seed, level = f"sheet/{code}/{place}/{draw}", slot.levels[code.level - 1]
    return draw_topic(slot.topic, seed, level, first_edition=code.edition == 1)


def deal(code: Code) -> tuple[list[Spec], list[int]]:
    """A sheet's questions as plain data, and which draw from its recipe gave each."""
    specs: list[Spec] = []
    draws: list[int] = []

    def fair(place: int, catching: str, draw: int) -> Spec | None:
        spec = _candidate(code, place, draw)
        if not spec or spec in specs:
            return None
        return spec if not catching or draw > _PATIENCE or shows(spec, catching) else None

    for place, slot in enumerate(slots(code)):
        among = TOPICS[slot.topic].among
        if code.edition == 1:
            among = 8 if slot.topic in _FEW_ANSWERS else 1
        spec, draw = pick(partial(fair, place, slot.catching), among=among, seed=f"{code}/{place}")
        specs.append(spec)
        draws.append(draw)
    return specs, draws


def deal_again(code: Code, draws: Sequence[int]) -> list[Spec]:
    """A sheet's questions. Knowing the draws saves a search that can take hundreds of deals."""
    found = (_candidate(code, place, draw) for place, draw in enumerate(draws[:QUESTIONS]))
    specs = list(filter(None, found))
    return specs if len(specs) == QUESTIONS else deal(code)[0]
