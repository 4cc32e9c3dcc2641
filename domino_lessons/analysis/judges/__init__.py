"""What the coach needs to know about each game, behind one interface."""

from typing import Any

from ...position.games import game_class
from .base import Judge
from .cribbage_judge import CribbageJudge
from .english_judge import EnglishJudge

_JUDGES: dict[str, Judge[Any, Any]] = {"english": EnglishJudge(), "cribbage": CribbageJudge()}


def judge_of(thing: object) -> Judge[Any, Any]:
    """The judge for a game, a deal, a round or a view."""
    return _JUDGES[game_class(thing).name]
