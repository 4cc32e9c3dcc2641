"""The sheets that eight-digit codes give. Nothing here may change."""

from ...questions.topics import RECIPES, Topic
from .stock import HARDER, Slot

_FEW_ANSWERS = (
    "runs",
    "count",
    "peg",
    "unseen",
    "chance_of_none",
    "starter_chance",
    "interval",
    "fifteens_and_pairs",
)
"""These would give most of a class the same answer, so their rarer answers get a better chance."""

TOPICS = {
    name: Topic(0, name, recipe, among=8 if name in _FEW_ANSWERS else 1)
    for name, recipe in RECIPES.items()
}

# fmt: off
SHEETS: tuple[tuple[Slot, ...], ...] = (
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
# fmt: on
