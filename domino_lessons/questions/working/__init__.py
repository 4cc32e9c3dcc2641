"""What is counted to reach a total: rightly, by each misunderstanding, and by a learner.

A mistake is one function from tiles to the items counted. Its wrong answer is their sum. A bare
total cannot always say what went wrong, but the difference between two lists can.
"""

from .hands import HandTally, explain
from .tally import Item, Tally

__all__ = ["HandTally", "Item", "Tally", "explain"]
