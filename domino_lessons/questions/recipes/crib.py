"""Recipes for Domino Cribbage."""

from collections import Counter
from fractions import Fraction

from ... import analysis, cribbage
from ...analysis.crib import totals
from ...cribbage.play import playable
from ...cribbage.scoring import show_points
from ...tile import DOUBLE_SIX, Tiles
from ..generate import Recipe, Spec, as_spec, below, close_pile, five_tiles, some_tiles
from ..kinds import build
from ..released import shows


def move_peg(seed: str, level: int) -> Spec | None:
    """Two pegs and a score."""
    back = 1 + 13 * (level - 1) + below(12, seed)
    front, points = back + 2 + below(5, f"{seed}/front"), 2 + below(4 * level, f"{seed}/points")
    return as_spec("move_peg", back=back, front=front, points=points)


def fifteens(seed: str, level: int) -> Spec | None:
    """A hand with two, three or four fifteens."""
    five, kinds = five_tiles(seed)
    return (
        as_spec("find", five=five, what="fifteen") if kinds.count("fifteen") == level + 1 else None
    )


def peg(seed: str, level: int) -> Spec | None:
    """A last tile that scores, or seems to."""
    if not (pile := close_pile(seed, 2 + level)):
        return None
    spec = as_spec("peg", played=pile)
    scores = cribbage.peg(pile).total > 0
    return spec if scores or (level > 1 and shows(spec, "run-through-repeat")) else None


def peg_each(seed: str, level: int) -> Spec | None:
    """A count in which as many tiles score as the level."""
    if not (pile := close_pile(seed, 3 + level)):
        return None
    scoring = sum(cribbage.peg(pile[: i + 1]).total > 0 for i in range(len(pile)))
    return as_spec("peg_each", played=pile) if scoring == level else None


def up_to_31(seed: str, level: int) -> Spec | None:
    """A hand with one tile that makes 31 and one that passes it."""
    mixed = some_tiles(seed, 5 + level)
    pile, hand = Tiles(mixed[3:]), Tiles(mixed[:3])
    fair = (
        any(pile.pips + tile.pips == 31 for tile in hand) and pile.pips + max(map(sum, hand)) > 31
    )
    return as_spec("playable", played=pile, hand=hand) if fair else None


def best_keep(seed: str, level: int) -> Spec | None:
    """Six tiles with one best discard, or two."""
    six = Tiles(sorted(some_tiles(seed, 6), key=sum))
    if len({tile.pips for tile in six}) != 7 - level:
        return None
    spec = as_spec("best_keep", six=six)
    return spec if len(build(spec).answers) <= 2 else None


def fifteens_and_pairs(seed: str, level: int, *, first_edition: bool = False) -> Spec | None:
    """A hand with fifteens and a pair, and no run."""
    five, kinds = five_tiles(seed)
    sizes = ((2, 3), (3, 4), (5, 6)) if first_edition else (range(2, 6), range(3, 7), range(4, 9))
    fair = set(kinds) == {"fifteen", "pair"} and len(kinds) in sizes[level - 1]
    return as_spec("count", five=five, only=["fifteen", "pair"]) if fair else None


def runs(seed: str, level: int) -> Spec | None:
    """A hand with one run or, at a higher level, several."""
    five, kinds = five_tiles(seed)
    found = kinds.count("run")
    if found not in ((1, 2), (1, 2, 3, 4), (2, 3, 4))[level - 1]:
        return None
    # One run of three, or two, would be most of the class's answer.
    if cribbage.count(five).combinations[-1].points == 3 and found < 3 and below(3, f"{seed}/thin"):
        return None
    return as_spec("count", five=five, only=["run"])


def whole_hand(seed: str, level: int) -> Spec | None:
    """A hand with more than one kind of combination."""
    five, kinds = five_tiles(seed)
    enough = len(kinds) in ((2, 3), (3, 4, 5), (5, 6, 7, 8))[level - 1]
    return as_spec("count", five=five) if enough and len(set(kinds)) > 1 else None


def count_with(mistake: str) -> Recipe:
    """A count to peg, in which this mistake shows at one of the tiles."""

    def recipe(seed: str, level: int) -> Spec | None:
        if not (pile := close_pile(seed, 3 + level)):
            return None
        steps = [Tiles(pile[:size]) for size in range(3, len(pile) + 1)]
        scores = any(cribbage.peg(step).total for step in steps)
        if scores and any(shows(as_spec("peg", played=step), mistake) for step in steps):
            return as_spec("peg_each", played=pile)
        return None

    return recipe


def best_peg(seed: str, level: int) -> Spec | None:
    """One tile that pegs most. Above level 1, another pegs too."""
    if not (mixed := close_pile(seed, 1 + level)):
        return None
    rest = (tile for tile in some_tiles(f"{seed}/hand", 8) if tile not in mixed)
    hand = Tiles(list(rest)[:3])
    points = sorted(cribbage.peg((*mixed, tile)).total for tile in playable(hand, mixed.pips))
    if len(points) < 2 or points[-1] == points[-2] or (points[-2] > 0) != (level > 1):
        return None
    return as_spec("best_peg", played=mixed, hand=hand)


def safe_lead(seed: str, level: int) -> Spec | None:
    """One lead that no reply can make into fifteen. At level 3 that is not for being low."""
    hand = some_tiles(seed, 4)
    unseen = {tile.pips for tile in DOUBLE_SIX.without(*hand)}
    safe = [tile for tile in hand if 15 - tile.pips not in unseen]
    fair = len(safe) == 1 and (level == 3 or safe[0].pips < 3)
    return as_spec("safe_lead", hand=hand) if fair else None


def peg_play(seed: str, level: int) -> Spec | None:
    """A whole play, from hands of three tiles or four, in which both players peg."""
    size = 3 if level == 1 else 4
    mixed = some_tiles(seed, 2 * size)
    play = start = cribbage.Play.start(mixed[:size], mixed[size:])
    while not play.over:
        play = play.play(play.playable[0]) if play.playable else play.go()
    if min(play.points) == 0 or sum(play.points) < 2 + 2 * level:
        return None
    if len(play.log) > 2 * size + 1:  # With a second go, a sheet would not fit on one page.
        return None
    turns = " ".join(str(turn.tile or "go") for turn in play.log)
    non_dealer, dealer = start.hands
    return as_spec("peg_play", non_dealer=non_dealer, dealer=dealer, turns=turns)


def mean_of_starters(seed: str, level: int) -> Spec | None:
    """What four kept tiles really score with each of the 22 starters."""
    six = some_tiles(seed, 6)
    starters = DOUBLE_SIX.without(*six)
    times = Counter(show_points(totals((*six[:4], starter))) for starter in starters)
    if len(times) != level + 2:
        return None
    scores = sorted(times)
    return as_spec("mean", scores=scores, times=[times[s] for s in scores], of="Starters")


def discard_value(*, dealer: bool) -> Recipe:
    """Averages for a hand and a crib, in halves, quarters or tenths."""

    def recipe(seed: str, level: int) -> Spec | None:
        parts = (2, 4, 10)[level - 1]
        hand = 5 + below(7 * parts, seed) / parts
        crib = 3 + below(5 * parts, f"{seed}/crib") / parts
        return as_spec("discard_value", hand=round(hand, 2), crib=round(crib, 2), dealer=dealer)

    return recipe


def best_discard(*, dealer: bool) -> Recipe:
    """A discard that is clearly best. Above level 1, it would not be best in the other seat."""

    def recipe(seed: str, level: int) -> Spec | None:
        six = Tiles(sorted(some_tiles(seed, 6), key=sum))
        ranked = analysis.discards(six, dealer)
        best = ranked[0]
        rival = next(each for each in ranked if totals(each.tiles) != totals(best.tiles))
        if best.value - rival.value < (Fraction(3, 2), 1, Fraction(1, 2))[level - 1]:
            return None
        sign = -1 if dealer else 1
        in_other_seat = max(each.hand + sign * each.crib for each in ranked)
        if level > 1 and best.hand + sign * best.crib == in_other_seat:
            return None
        return as_spec("best_discard", six=six, dealer=dealer)

    return recipe


def first_deal(seed: str, level: int) -> Spec | None:
    """Two tiles drawn, whose totals are equal or, at a higher level, close."""
    a, b = some_tiles(seed, 2)
    gaps = (0, (3, 2, 1)[level - 1])
    return as_spec("first_deal", a=a, b=b) if abs(a.pips - b.pips) in gaps else None


def race(seed: str, level: int) -> Spec | None:
    """A show that starts near 61, and that leaves the non-dealer close to it or just past."""
    scores = [46 + below(13, seed), 40 + below(18, f"{seed}/dealer")]
    points = [2 * (1 + below(6, f"{seed}/show/{i}")) for i in range(3)]
    if abs(scores[0] + points[0] - 61) > (5, 3, 1)[level - 1]:
        return None
    return as_spec("race", scores=scores, shows=points)


def first_runs(seed: str, level: int) -> Spec | None:
    """As the first sheets had it."""
    five, kinds = five_tiles(seed)
    fair = kinds.count("run") in ((1,), (2,), (3, 4))[level - 1]
    return as_spec("count", five=five, only=["run"]) if fair else None


def first_whole_hand(seed: str, level: int) -> Spec | None:
    """As the first sheets had it, and as the drill does."""
    five, kinds = five_tiles(seed)
    fair = len(kinds) in ((2,), (4,), (6, 7))[level - 1] and len(set(kinds)) >= min(level, 2)
    return as_spec("count", five=five) if fair else None
