"""The course's own sheet for each lesson. A released line of `SHEETS` never changes."""

from dataclasses import dataclass

from ..._support.syllabus import LESSONS
from ..._support.words import listed
from ...errors import DominoError
from .codes import check_lesson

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
# fmt: on
WITHOUT_SHEETS = (
    f"Lessons {listed(each.number for each in LESSONS if each.number not in SHEETS)} have no "
    "sheets. Set their exercises instead, which pupils can hand in."
)


def check_has_sheet(lesson: object) -> int:
    """The lesson's number, if it has a sheet."""
    number = check_lesson(lesson)
    if number not in SHEETS:
        raise DominoError(f"Lesson {number} has no class sheet. {WITHOUT_SHEETS}")
    return number
