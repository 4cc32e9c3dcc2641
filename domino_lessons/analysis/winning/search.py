"""The chance of winning after each discard, and after each tile of the play.

At a discard my own hand is known for each starter. The other hand, the crib and what each of us
pegs are *spreads*, taken to be independent, with the share of each score on their last axis.

In the play there is a row for each hand that the opponent may hold, weighted by how likely it is.
A row splits at every choice, to the end of the play: into all my moves, or into their likely ones.
Rows that look the same from my seat share a *node*, and I must make one choice for all of them.
"""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ...cribbage import View
from ...cribbage.play import playable
from ...cribbage.round import Move
from ...cribbage.scoring import Totals
from ...errors import DominoError
from ..crib import totals
from . import hands
from .hands import MORE, NUMBER, SIZES, TOTALS, Numbers, Shares, tally, ways
from .plays import Moves, Plays, shares_of_row
from .tables import MOST_PEGS, MOST_SHOWN, Tables

_SCORES = MOST_SHOWN + 1
SLIPS = 0.05
"""The share of an opponent's tiles that are taken to be played for no reason."""
SLIGHT = 1 / 2000
"""A line less likely than this is not followed, unless it is a hand's likeliest."""
EDGE = (0, 0, 0.45, 0.75, 0.75)
"""By the tiles that they hold: the points by which a good opponent beats its habits.

This is how far the search, with no such allowance, overrated its own pegging in self-play.
"""


def discard_chances(
    six: Totals, role: int, needs: tuple[int, int], tables: Tables
) -> dict[Totals, float]:
    """My chance after throwing each two of these totals, which are in order."""
    # The fours come in the opposite order to the twos that they leave.
    choices = dict(zip(combinations(six, 2), [*combinations(six, 4)][::-1], strict=True))
    thrown = np.array([NUMBER[two] for two in choices], np.intp)
    kept = np.array([NUMBER[four] for four in choices.values()], np.intp)
    unseen = hands.IN_SET - tally(six)

    mine = np.eye(_SCORES)[tables.shows[kept]]
    theirs = _by_starter(hands.FOURS[None], hands.FOURS, unseen, 1 - role, tables)
    hand, dealer_hand = (theirs, mine) if role else (mine, theirs)
    crib = _crib_scores(thrown, unseen, 1 - role, tables)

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


def _crib_scores(thrown: Numbers, unseen: Numbers, their_role: int, tables: Tables) -> Shares:
    """By my discard and the starter, which is among the unseen: the crib's spread."""
    cribs = hands.joined(thrown[:, None], hands.TWOS)
    return _by_starter(cribs, hands.TWOS, unseen, their_role, tables)


def _by_starter(
    shown: Numbers, theirs: Numbers, unseen: Numbers, their_role: int, tables: Tables
) -> Shares:
    """By row of `shown` and starter: a spread. A row has a hand for each choice of theirs."""
    likely = ways(theirs, unseen) * tables.chosen[their_role, theirs]
    weights = likely[:, None] * np.maximum(unseen - hands.HELD[theirs], 0)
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


def tile_chances(view: View, tables: Tables) -> dict[Move, float]:
    """My chance after each tile that I can lay, or after None if I must say go."""
    assert view.starter
    role = int(view.seat == view.dealer)
    played = [turn.tile for turn in view.log if turn.tile and turn.seat == view.seat]
    kept = NUMBER[totals((*view.hand, *played))]
    plays, their_kept, weights = _so_far(view, role, kept, tables)

    thrown = np.array([NUMBER[totals(view.discarded)]], np.intp)
    unseen = tally(totals((*view.unseen, view.starter)))
    crib = _crib_scores(thrown, unseen, 1 - role, tables)[0, view.starter.pips]
    shows = tables.shows[:, view.starter.pips]
    before_crib = _with_edge(_before_crib(plays, crib, tables), 1 - role, EDGE[view.their_size])
    search = _Search(tables, role, int(shows[kept]), before_crib)
    by_total = search.by_total(plays, shows[their_kept], weights, np.zeros_like(their_kept))[0]
    if plays.role[0] != role:
        return {None: float(by_total.sum())}
    return {tile: float(by_total[tile.pips]) for tile in playable(view.hand, view.count)}


def _so_far(view: View, role: int, kept: int, tables: Tables) -> tuple[Plays, Numbers, Shares]:
    """Replay the log against every hand: the plays that fit it, their hands, and their weights."""
    laid = [(turn, turn.tile.pips) for turn in view.log if turn.tile]
    theirs = [total for turn, total in laid if turn.seat != view.seat]
    hidden = np.flatnonzero(view.their_size == SIZES)
    weights = ways(hidden, tally(totals(view.unseen)))
    their_kept, weights = hidden[weights > 0], weights[weights > 0]
    for total in theirs:
        their_kept = MORE[their_kept, total]
    weights *= tables.chosen[1 - role, their_kept]

    need, dealer_need = (
        view.target - view.scores[seat] + sum(t.points for t in view.log if t.seat == seat)
        for seat in (1 - view.dealer, view.dealer)
    )
    mine = np.full_like(their_kept, kept)
    both = (their_kept, mine) if role else (mine, their_kept)
    plays = Plays.start(*both, needs=(need, dealer_need))
    for turn, total in laid:
        moves = plays.moves()
        fits = (moves.totals == total) & (plays.role[moves.rows] == (turn.seat == view.dealer))
        weights = weights[moves.rows]
        if turn.seat != view.seat:
            at_random = shares_of_row(np.ones(len(moves.rows)), moves.rows)
            weights *= (1 - SLIPS) * plays.likelihoods(moves, tables.habits) + SLIPS * at_random
        plays = plays.after(moves)
        rows = np.flatnonzero(fits & ((plays.pile == 0) == turn.ends_count))
        plays, their_kept, weights = plays.only(rows), their_kept[moves.rows[rows]], weights[rows]
    rows = np.flatnonzero((plays.role == role) == (view.moves != (None,)))
    if not len(rows):
        raise DominoError("No hand that the other player could hold fits this play.")
    return plays.only(rows), their_kept[rows], weights[rows] / weights[rows].sum()


def _before_crib(plays: Plays, crib: Shares, tables: Tables) -> Shares:
    """By the two needs once both hands are counted: the non-dealer's chance."""
    need, dealer_need = (np.arange(int(each[0]) + 1) for each in plays.needs)
    after = tables.after_show(need[:, None], dealer_need)
    less_crib = np.maximum(dealer_need[:, None] - np.arange(_SCORES), 0)
    chances: Shares = after[:, less_crib] @ crib
    return chances


def _with_edge(chances: Shares, role: int, share: float) -> Shares:
    """The same table, if one role gains a further point in this share of games."""
    nearer = np.maximum(np.arange(chances.shape[role]) - 1, 0)
    return (1 - share) * chances + share * chances.take(nearer, axis=role)


@dataclass(frozen=True)
class _Search:
    tables: Tables
    role: int
    my_show: int
    before_crib: Shares

    def by_total(self, plays: Plays, shows: Numbers, weights: Shares, nodes: Numbers) -> Shares:
        """By node and the next total laid: the weight of the games that I go on to win.

        `shows` is what the opponent's hand will score in each row.
        """
        moves, weights = self._followed(plays, weights)
        branches = nodes[moves.rows] * TOTALS + moves.totals
        size = (int(nodes.max()) + 1) * TOTALS
        won = self._won(plays.after(moves), shows[moves.rows], weights, branches, size)
        return won.reshape(-1, TOTALS)

    def _won(
        self, plays: Plays, shows: Numbers, weights: Shares, branches: Numbers, size: int
    ) -> Shares:
        """The same for rows in which a tile has just been laid, added up by branch."""
        won = np.zeros(size)
        over = (plays.hand == 0) | (plays.need <= 0) | (plays.other_need <= 0)
        if over.all():
            return won + np.bincount(branches, weights * self._at_end(plays, shows), size)
        if over.any():
            for rows in np.flatnonzero(over), np.flatnonzero(~over):
                won += self._won(plays.only(rows), shows[rows], weights[rows], branches[rows], size)
            return won
        my_turn = plays.role == self.role
        if SIZES[np.where(my_turn, plays.hand, plays.other_hand)].max() <= 1:
            # I have no choice left to make, so what I would see no longer matters.
            moves, weights = self._followed(plays, weights)
            rows = moves.rows
            return self._won(plays.after(moves), shows[rows], weights, branches[rows], size)
        # After a tile I also see whether the count has ended, and whether I am next.
        sights, nodes = np.unique(
            branches * 4 + (plays.pile == 0) * 2 + my_turn, return_inverse=True
        )
        later = self.by_total(plays, shows, weights, nodes)
        values = np.where(sights % 2, later.max(axis=1), later.sum(axis=1))
        return won + np.bincount(sights // 4, values, size)

    def _followed(self, plays: Plays, weights: Shares) -> tuple[Moves, Shares]:
        """All my moves, each with its row's whole weight, and their likely ones with a share."""
        moves = plays.moves()
        if len(moves.rows) == len(weights) or (plays.role == self.role).all():
            return moves, weights[moves.rows]
        mine = plays.role[moves.rows] == self.role
        shares = plays.likelihoods(moves, self.tables.habits)
        likeliest = np.zeros(len(weights))
        np.maximum.at(likeliest, moves.rows, shares)
        weights = weights[moves.rows]
        wanted = np.flatnonzero(
            mine | (shares == likeliest[moves.rows]) | (shares * weights >= SLIGHT)
        )
        moves = moves.only(wanted)
        shares = np.where(mine[wanted], 1, shares_of_row(shares[wanted], moves.rows))
        return moves, weights[wanted] * shares

    def _at_end(self, plays: Plays, their_shows: Numbers) -> Shares:
        """My chance in plays that are over, or in which somebody has pegged out."""
        need, dealer_need = plays.needs
        shows = (their_shows, self.my_show) if self.role else (self.my_show, their_shows)
        counted = np.maximum(need - shows[0], 0), np.maximum(dealer_need - shows[1], 0)
        chances = np.where(dealer_need <= 0, 0.0, self.before_crib[counted])
        return 1 - chances if self.role else chances
