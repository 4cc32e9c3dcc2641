"""State in, SVG out. Every picture has the same thing in words, as its `text`."""

from . import coach as _coach  # noqa: F401  (registers its pictures with `draw`)
from .charts import bars, histogram, table
from .figure import Folded, Picture, caption, stack
from .games import draw, pile, score_sheet
from .line import line_of_play
from .pegboard import pegboard
from .pieces import face_down, groups, hand, hands, piles, with_starter
from .trees import tree

__all__ = [
    "Folded",
    "Picture",
    "bars",
    "caption",
    "draw",
    "face_down",
    "groups",
    "hand",
    "hands",
    "histogram",
    "line_of_play",
    "pegboard",
    "pile",
    "piles",
    "score_sheet",
    "stack",
    "table",
    "tree",
    "with_starter",
]
