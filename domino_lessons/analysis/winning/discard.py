"""The chance of winning after each discard.

For each starter, my own hand is known. The other hand, the crib and what each of us pegs are
spreads of scores, taken to be independent. A *spread* has the share of each score on its last axis.
"""

from itertools import combinations

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ...cribbage.scoring import Totals
from .hands import FOURS, HELD, IN_SET, NUMBER, TOTALS, TWOS, Numbers, Shares, joined, tally, ways
from .tables import MOST_PEGS, MOST_SHOWN, Tables

_SCORES = MOST_SHOWN + 1


def discard_chances(
    six: Totals, role: int, needs: tuple[int, int], tables: Tables
) -> dict[Totals, float]:
    """My chance after throwing each two of these totals, which are in order."""
    # The fours come in the opposite order to the twos that they leave.
    choices = dict(zip(combinations(six, 2), [*combinations(six, 4)][::-1], strict=True))
    thrown = np.array([NUMBER[two] for two in choices], np.intp)
    kept = np.array([NUMBER[four] for four in choices.values()], np.intp)
    unseen = IN_SET - tally(six)

    mine = np.eye(_SCORES)[tables.shows[kept]]
    theirs = _by_starter(FOURS[None], FOURS, unseen, 1 - role, tables)
    hand, dealer_hand = (theirs, mine) if role else (mine, theirs)
    crib = crib_scores(thrown, unseen, 1 - role, tables)

    # First the plays in which nobody pegs out, so that the show is reached.
    need, dealer_need = needs
    pegs, dealer_pegs = tables.pegs[role, kept, 0], tables.pegs[role, kept, 1]
    gain = _added(hand, pegs[:, None, :need])
    dealer_gain = _added(_added(crib, dealer_hand), dealer_pegs[:, None, :dealer_need])
    after = tables.after_show(
        need - np.arange(gain.shape[-1])[:, None], dealer_need - np.arange(dealer_gain.shape[-1])
    )
    chances = (gain @ after * dealer_gain).sum(axis=-1) @ (unseen / unseen.sum())

    out, dealer_out = pegs[:, need:].sum(axis=1), dealer_pegs[:, dealer_need:].sum(axis=1)
    first = tables.race[min(need, MOST_PEGS), min(dealer_need, MOST_PEGS)]
    chances += out * (1 - dealer_out) + out * dealer_out * first
    return dict(zip(choices, (1 - chances if role else chances).tolist(), strict=True))


def crib_scores(thrown: Numbers, unseen: Numbers, their_role: int, tables: Tables) -> Shares:
    """By my discard and the starter, which is among the unseen: the crib's spread."""
    return _by_starter(joined(thrown[:, None], TWOS), TWOS, unseen, their_role, tables)


def _by_starter(
    shown: Numbers, theirs: Numbers, unseen: Numbers, their_role: int, tables: Tables
) -> Shares:
    """By row of `shown` and starter: a spread. A row has a hand for each choice of theirs."""
    likely = ways(theirs, unseen) * tables.chosen[their_role, theirs]
    weights = likely[:, None] * np.maximum(unseen - HELD[theirs], 0)
    weights /= np.where(unseen, weights.sum(axis=0), 1)
    spreads = np.arange(len(shown) * TOTALS).reshape(-1, 1, TOTALS)
    places = spreads * _SCORES + tables.shows[shown]
    weights = np.broadcast_to(weights, places.shape)
    found = np.bincount(places.ravel(), weights.ravel(), spreads.size * _SCORES)
    return found.reshape(-1, TOTALS, _SCORES).astype(np.float64)


def _added(first: Shares, second: Shares) -> Shares:
    """The spread of the sum of two independent scores."""
    width = second.shape[-1]
    margin = np.zeros((*first.shape[:-1], width - 1))
    windows = sliding_window_view(np.concatenate([margin, first, margin], axis=-1), width, axis=-1)
    total: Shares = np.einsum("...sw,...w->...s", windows, second[..., ::-1].copy())
    return total
