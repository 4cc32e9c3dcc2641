"""The questions that a code gives, on one of the course's own sheets."""

from collections.abc import Sequence
from functools import partial

from ...errors import DominoError
from ...questions.generate import Spec
from ...questions.released import shows
from ...questions.topics import TOPICS, Topic, pick
from . import first_edition
from .codes import Code
from .stock import SHEETS, Slot, check_has_sheet

_PATIENCE = 20_000


def slots(code: Code) -> Sequence[Slot]:
    """The places on a code's sheet."""
    if code.lesson is None:
        raise DominoError("It answers a teacher's own sheet, which only its class file can mark.")
    if code.edition == 1 and code.lesson < len(first_edition.SHEETS):
        return first_edition.SHEETS[code.lesson]
    return SHEETS[check_has_sheet(code.lesson)]


def _topic(code: Code, slot: Slot) -> Topic:
    return (first_edition.TOPICS if code.edition == 1 else TOPICS)[slot.topic]


def _candidate(code: Code, place: int, draw: int) -> Spec | None:
    slot = slots(code)[place]
    return _topic(code, slot).recipe(f"sheet/{code}/{place}/{draw}", slot.levels[code.level - 1])


def _fair(code: Code, place: int, used: list[Spec], draw: int) -> Spec | None:
    """The question at a draw, if it would do for this place."""
    spec, catching = _candidate(code, place, draw), slots(code)[place].catching
    if not spec or spec in used:
        return None
    return spec if not catching or draw > _PATIENCE or shows(spec, catching) else None


def deal(code: Code) -> tuple[list[Spec], list[int]]:
    """A sheet's questions as plain data, and which draw from its recipe gave each."""
    specs: list[Spec] = []
    draws: list[int] = []
    for place, slot in enumerate(slots(code)):
        fair = partial(_fair, code, place, specs)
        spec, draw = pick(fair, among=_topic(code, slot).among, seed=f"{code}/{place}")
        specs.append(spec)
        draws.append(draw)
    return specs, draws


def deal_again(code: Code, draws: Sequence[int]) -> list[Spec]:
    """A sheet's questions. Knowing the draws saves a search that can take hundreds of deals."""
    size = len(slots(code))
    found = (_candidate(code, place, draw) for place, draw in enumerate(draws[:size]))
    specs = list(filter(None, found))
    return specs if len(specs) == size else deal(code)[0]
