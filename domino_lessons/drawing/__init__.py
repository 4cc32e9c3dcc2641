"""State in, SVG out. Every picture has the same thing in words, as its `text`."""

from . import coach as _coach  # noqa: F401  (registers its pictures with `draw`)
from .charts import bars, histogram, table
from .figure import Picture, stack
from .games import draw, pile, score_sheet
from .pegboard import pegboard
from .pieces import groups, hand, hands, piles, with_starter
from .trees import tree

__all__ = [
    "Picture",
    "bars",
    "draw",
    "groups",
    "hand",
    "hands",
    "histogram",
    "pegboard",
    "pile",
    "piles",
    "score_sheet",
    "stack",
    "table",
    "tree",
    "with_starter",
]
