"""State in, SVG out. Every picture has the same thing in words, as its `text`."""

from . import coach as _coach  # noqa: F401  (registers its pictures with `draw`)
from .charts import bars, histogram, table
from .figure import Picture, stack
from .games import draw, pile, score_sheet
from .pegboard import pegboard
from .pieces import hand, hands, piles, with_starter

__all__ = [
    "Picture",
    "bars",
    "draw",
    "hand",
    "hands",
    "histogram",
    "pegboard",
    "pile",
    "piles",
    "score_sheet",
    "stack",
    "table",
    "with_starter",
]
