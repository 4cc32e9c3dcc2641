"""Recipes for Domino Cribbage."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

from ... import analysis, cribbage
from ...analysis import thumb
from ...analysis.crib import totals
from ...cribbage.play import Play, playable
from ...cribbage.scoring import LIMIT, show_points
from ...tile import DOUBLE_SIX, Tiles, TilesLike, shuffled
from ..generate import Spec, as_spec, below, lowest_first, require, some_tiles
from ..released import shows


def move_peg(seed: str, level: int) -> Spec:
    back = 1 + 13 * (level - 1) + below(12, seed)
    front, points = back + 2 + below(5, f"{seed}/front"), 2 + below(4 * level, f"{seed}/points")
    return as_spec("move_peg", back=back, front=front, points=points)


def first_deal(seed: str, level: int) -> Spec:
    """Two tiles drawn, whose totals are equal or, at a higher level, close."""
    a, b = some_tiles(seed, 2)
    require(abs(a.pips - b.pips) in (0, 4 - level))
    return as_spec("first_deal", a=a, b=b)


def race(seed: str, level: int) -> Spec:
    """A show that starts near 61, and that leaves the non-dealer close to it or just past."""
    scores = [46 + below(13, seed), 40 + below(18, f"{seed}/dealer")]
    points = [2 * (1 + below(6, f"{seed}/show/{i}")) for i in range(3)]
    require(abs(scores[0] + points[0] - 61) <= (5, 3, 1)[level - 1])
    return as_spec("race", scores=scores, shows=points)


def _five(seed: str) -> tuple[Tiles, list[str]]:
    """A hand and a starter, and the kind of each combination in them."""
    *four, starter = some_tiles(seed, 5)
    five = Tiles((*lowest_first(four), starter))
    return five, [found.kind for found in cribbage.count(five).combinations]


def fifteens(seed: str, level: int) -> Spec:
    five, kinds = _five(seed)
    require(kinds.count("fifteen") == level + 1)
    return as_spec("find", five=five, what="fifteen")


def fifteens_and_pairs(seed: str, level: int, *, first_edition: bool = False) -> Spec:
    five, kinds = _five(seed)
    sizes = ((2, 3), (3, 4), (5, 6)) if first_edition else (range(2, 6), range(3, 7), range(4, 9))
    require(set(kinds) == {"fifteen", "pair"} and len(kinds) in sizes[level - 1])
    return as_spec("count", five=five, only=["fifteen", "pair"])


def runs(seed: str, level: int, *, first_edition: bool = False) -> Spec:
    five, kinds = _five(seed)
    wanted = ((1,), (2,), (3, 4)) if first_edition else ((1, 2), (1, 2, 3, 4), (2, 3, 4))
    require(kinds.count("run") in wanted[level - 1])
    # One run of three, or two, would be most of the class's answer.
    common = cribbage.count(five).combinations[-1].points == 3 and kinds.count("run") < 3
    require(first_edition or not common or not below(3, f"{seed}/thin"))
    return as_spec("count", five=five, only=["run"])


def whole_hand(seed: str, level: int, *, first_edition: bool = False) -> Spec:
    """A hand with more than one kind of combination, but for the first edition's easiest."""
    five, kinds = _five(seed)
    sizes = ((2,), (4,), (6, 7)) if first_edition else ((2, 3), (3, 4, 5), (5, 6, 7, 8))
    require(len(kinds) in sizes[level - 1])
    require(len(set(kinds)) > 1 or (first_edition and level == 1))
    return as_spec("count", five=five)


def _six(seed: str) -> tuple[Tiles, Tiles]:
    """Six tiles dealt, and the 22 that are unseen."""
    six = lowest_first(some_tiles(seed, 6))
    return six, DOUBLE_SIX.without(*six)


def best_keep(seed: str, level: int) -> Spec:
    """Six tiles with one best discard, or two."""
    six, _ = _six(seed)
    require(len({tile.pips for tile in six}) == 7 - level)
    *_, third, _, best = sorted(show_points(totals(kept)) for kept in combinations(six, 4))
    require(third < best)
    return as_spec("best_keep", six=six)


def mean_of_starters(seed: str, level: int) -> Spec:
    """What four kept tiles really score with each of the 22 starters."""
    mixed = shuffled(seed)
    times = Counter(show_points(totals((*mixed[:4], starter))) for starter in mixed[6:])
    require(len(times) == level + 2)
    scores = sorted(times)
    return as_spec("mean", scores=scores, times=[times[s] for s in scores], of="Starters")


def discard_value(dealer: bool, seed: str, level: int) -> Spec:
    """Averages for a hand and a crib, in halves, quarters or tenths."""
    parts = (2, 4, 10)[level - 1]
    hand = 5 + below(7 * parts, seed) / parts
    crib = 3 + below(5 * parts, f"{seed}/crib") / parts
    return as_spec("discard_value", hand=round(hand, 2), crib=round(crib, 2), dealer=dealer)


def best_discard(dealer: bool, seed: str, level: int) -> Spec:
    """A discard that is clearly best. Above level 1, it would not be best in the other seat."""
    six, _ = _six(seed)
    best, *others = analysis.discards(six, dealer)
    rival = next(each for each in others if totals(each.tiles) != totals(best.tiles))
    require(best.value - rival.value >= Fraction(4 - level, 2))
    sign = -1 if dealer else 1
    in_other_seat = max(each.hand + sign * each.crib for each in others)
    require(level == 1 or best.hand + sign * best.crib < in_other_seat)
    return as_spec("best_discard", six=six, dealer=dealer)


def hand_chance(seed: str, level: int) -> Spec:
    """A hand that some starters bring to enough, but not most."""
    (six, unseen), need = _six(seed), 2 + 2 * level + below(2, f"{seed}/need")
    require(2 <= len(thumb.starters_making(need, six[1:-1], unseen)) <= 16)
    return as_spec("hand_chance", six=six, discard=Tiles((six[0], six[-1])), need=need)


def surest_discard(seed: str, level: int) -> Spec:
    """Six tiles with one surest hand. At level 1, it needs no starter at all."""
    (six, unseen), need = _six(seed), 3 + 2 * level + below(2, f"{seed}/need")
    starters = (thumb.starters_making(need, kept, unseen) for kept in combinations(six, 4))
    *_, second, best = sorted(map(len, starters))
    require(best >= second + 3 and (best == len(unseen)) == (level == 1))
    return as_spec("surest_discard", six=six, need=need)


def _close_pile(seed: str, size: int) -> Tiles:
    """Tiles of nearby totals, which make pairs and runs more often than any tiles would."""
    low = below(7, seed)
    pile = Tiles([tile for tile in shuffled(seed) if low <= tile.pips <= low + 4][:size])
    require(len(pile) == size and pile.pips <= LIMIT)
    return pile


def peg(seed: str, level: int) -> Spec:
    """A last tile that scores, or seems to."""
    pile = _close_pile(seed, 2 + level)
    spec = as_spec("peg", played=pile)
    require(cribbage.peg(pile).total or (level > 1 and shows(spec, "run-through-repeat")))
    return spec


def peg_each(seed: str, level: int) -> Spec:
    """A count in which as many tiles score as the level."""
    pile = _close_pile(seed, 3 + level)
    require(sum(cribbage.peg(pile[: i + 1]).total > 0 for i in range(len(pile))) == level)
    return as_spec("peg_each", played=pile)


def odd_run(seed: str, level: int, *, repeat: bool = False) -> Spec:
    """A count to peg, with a run that is out of order, or else that a `repeat` spoils."""
    mistake = "run-through-repeat" if repeat else "run-out-of-order"
    pile = _close_pile(seed, 3 + level)
    steps = [Tiles(pile[:size]) for size in range(3, len(pile) + 1)]
    require(any(cribbage.peg(step).total for step in steps))
    require(any(shows(as_spec("peg", played=step), mistake) for step in steps))
    return as_spec("peg_each", played=pile)


def best_peg(seed: str, level: int) -> Spec:
    """One tile that pegs most. Above level 1, another pegs too."""
    pile = _close_pile(seed, 1 + level)
    hand = Tiles(some_tiles(f"{seed}/hand", 8).without(*pile)[:3])
    points = sorted(cribbage.peg((*pile, tile)).total for tile in playable(hand, pile.pips))
    require(len(points) >= 2 and points[-1] > points[-2] and (points[-2] > 0) == (level > 1))
    return as_spec("best_peg", played=pile, hand=hand)


def up_to_31(seed: str, level: int) -> Spec:
    """A hand with one tile that makes 31 and one that passes it."""
    mixed = some_tiles(seed, 5 + level)
    pile, hand = Tiles(mixed[3:]), Tiles(mixed[:3])
    counts = [pile.pips + tile.pips for tile in hand]
    require(LIMIT in counts and max(counts) > LIMIT)
    return as_spec("playable", played=pile, hand=hand)


def safe_lead(seed: str, level: int) -> Spec:
    """One lead that no reply can make into fifteen. At level 3 that need not be for being low."""
    hand = some_tiles(seed, 4)
    unseen = {tile.pips for tile in DOUBLE_SIX.without(*hand)}
    safe = [tile for tile in hand if 15 - tile.pips not in unseen]
    require(len(safe) == 1 and (level == 3 or safe[0].pips < 3))
    return as_spec("safe_lead", hand=hand)


def stages_of_play(non_dealer: TilesLike, dealer: TilesLike) -> list[Play]:
    """A whole play, turn by turn, in which each lays the first tile that fits."""
    stages = [Play.start(non_dealer, dealer)]
    while not (play := stages[-1]).over:
        stages.append(play.play(play.playable[0]) if play.playable else play.go())
    return stages


def written_play(kind: str, start: Play, play: Play) -> Spec:
    """A question on the hands at the start of a play, and the turns since."""
    turns = " ".join(str(turn.tile or "go") for turn in play.log)
    return as_spec(kind, non_dealer=start.hands[0], dealer=start.hands[1], turns=turns)


def peg_play(seed: str, level: int) -> Spec:
    """A whole play, from hands of three tiles or four, in which both players peg."""
    size, mixed = 3 if level == 1 else 4, shuffled(seed)
    start, *_, play = stages_of_play(mixed[:size], mixed[size : 2 * size])
    require(all(play.points) and sum(play.points) >= 2 + 2 * level)
    require(len(play.log) <= 2 * size + 1)  # With a second go, a sheet would not fit on one page.
    return written_play("peg_play", start, play)


def _count(seed: str, laid: int, held: int) -> tuple[Tiles, Tiles, Tiles, Spec]:
    """A count, a hand, the unseen tiles, and their keys. Two discards and a starter are seen."""
    mixed = some_tiles(seed, 3 + held + laid)
    hand, pile = lowest_first(mixed[3 : 3 + held]), Tiles(mixed[3 + held :])
    keys = {"played": pile, "hand": hand, "seen": Tiles(mixed[:3])}
    return pile, hand, DOUBLE_SIX.without(*mixed), keys


def outs(kind: str, seed: str, level: int) -> Spec:
    """A count that some unseen tiles can peg on."""
    pile, _, unseen, keys = _count(seed, laid=level, held=4 - (level + 1) // 2)
    require(pile.pips < LIMIT and thumb.outs(pile, unseen))
    return as_spec(kind, **keys)


def fewest_outs(seed: str, level: int, *, traps: bool = False) -> Spec:
    """A turn with nothing to peg, and one safest total. With `traps`, a trap changes the choice."""
    pile, hand, unseen, keys = _count(seed, laid=level - 1, held=3 if level == 3 else 4)
    require(pile.pips + hand[-1].pips < LIMIT and not thumb.outs(pile, hand))
    plain = {tile: len(thumb.outs((*pile, tile), unseen)) for tile in hand}
    baited = {t: len(thumb.open_outs((*pile, t), unseen, hand.without(t))) for t in hand}
    counts = baited if traps else plain
    best = [tile for tile in hand if counts[tile] == min(counts.values())]
    require(len({tile.pips for tile in best}) == 1)
    require(not traps or plain[best[0]] > min(plain.values()))
    return as_spec("fewest_outs", **keys, traps=traps)
