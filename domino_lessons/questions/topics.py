"""The topics that a sheet can ask about. Each is a recipe, with a lesson and a title.

A topic's name is written in teachers' files, and what it deals decides what is on their pupils'
sheets. So neither the name, the recipe nor `among` changes once it is released.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count, islice

from .generate import Recipe, Spec, below, candidate, check_level
from .kinds import build
from .puzzles import THEMES, Theme, bank
from .recipes import counting, crib, english

_PATIENCE = 2000
"""How many candidates to look through for one that catches a given mistake."""


@dataclass(frozen=True)
class Topic:
    """One sort of question, with other tiles for each pupil."""

    lesson: int
    title: str
    recipe: Recipe
    among: int = 1
    """For a recipe with few answers: how many candidates to deal, to give the rarer a chance."""


def _puzzle(theme: Theme, seed: str, level: int) -> Spec:
    puzzles = [puzzle for puzzle in bank(theme) if puzzle.level == level]
    return puzzles[below(len(puzzles), seed)].spec


TOPICS: dict[str, Topic] = {
    "pips": Topic(1, "Count the pips", english.pips),
    "suit": Topic(1, "Pick out a suit", english.suit),
    "total": Topic(1, "Pick out a total", english.total),
    "set_size": Topic(1, "The size of another set", english.set_size),
    "fits": Topic(2, "Which tiles fit", english.fits),
    "any_move": Topic(2, "Play, or say go", english.any_move, among=3),
    "ends_after": Topic(2, "The ends after a move", english.ends_after),
    "both_ends": Topic(2, "Make both ends the same", english.both_ends),
    "out": Topic(3, "Score playing out", english.out),
    "block": Topic(3, "Score a block", english.blocked),
    "still_needed": Topic(3, "Keep the score to 100", english.still_needed),
    "pips_left": Topic(4, "The pips left after some moves", english.pips_left),
    "line_score": Topic(4, "Score a written deal", english.line_score),
    "longest_suit": Topic(5, "The longest suit", english.longest_suit),
    "ruled_out": Topic(5, "What a go rules out", english.ruled_out),
    "unseen": Topic(5, "The unseen tiles of a suit", counting.unseen, among=12),
    "chance_of_none": Topic(5, "The chance of a go", counting.chance_of_none, among=12),
    "shut": Topic(5, "Shut the game", english.shut),
    "best_face_up": Topic(6, "The best move, face up", english.best_face_up),
    "choose": Topic(6, "Count the possible hands", counting.choose),
    "mean": Topic(6, "A weighted mean", counting.mean),
    "starter_chance": Topic(7, "The chance of a starter", counting.starter_chance, among=12),
    "move_peg": Topic(7, "Move the pegs", crib.move_peg),
    "fifteens": Topic(8, "Find every fifteen", crib.fifteens),
    "fifteens_and_pairs": Topic(8, "Score fifteens and pairs", crib.fifteens_and_pairs, among=12),
    "runs": Topic(9, "Score the runs", crib.runs, among=8),
    "count": Topic(9, "Count a whole hand", crib.whole_hand, among=8),
    "playable": Topic(10, "Stay within 31", crib.up_to_31),
    "peg": Topic(10, "Peg one tile", crib.peg, among=12),
    "peg_each": Topic(10, "Peg a whole count", crib.peg_each, among=4),
    "run_out_of_order": Topic(10, "A run out of order", crib.odd_run, among=8),
    "run_with_repeat": Topic(10, "A run and a repeat", partial(crib.odd_run, repeat=True), among=8),
    "best_peg": Topic(10, "The tile that pegs most", crib.best_peg),
    "best_keep": Topic(11, "Keep the most points", crib.best_keep),
    "mean_of_starters": Topic(11, "Average over the starters", crib.mean_of_starters),
    "value_as_dealer": Topic(11, "A discard's value, as dealer", partial(crib.discard_value, True)),
    "value_as_non_dealer": Topic(11, "Its value as non-dealer", partial(crib.discard_value, False)),
    "discard_as_dealer": Topic(11, "Discard to your own crib", partial(crib.best_discard, True)),
    "discard_as_non_dealer": Topic(11, "Discard to their crib", partial(crib.best_discard, False)),
    "first_deal": Topic(12, "Who deals", crib.first_deal, among=8),
    "safe_lead": Topic(12, "A safe lead", crib.safe_lead, among=4),
    "peg_play": Topic(12, "Peg a whole play", crib.peg_play),
    "race": Topic(12, "The race to 61", crib.race, among=12),
    "mean_of_deals": Topic(13, "A player's mean score", partial(counting.mean, of="Deals")),
    "interval": Topic(13, "Read an interval", counting.interval, among=12),
    "more_deals": Topic(13, "How many more deals", counting.more_deals),
    "still_out": Topic(17, "Count a suit", english.still_out, among=12),
    "count_answers": Topic(17, "Count the answers", english.count_answers, among=4),
    "fewest_answers": Topic(17, "Leave the fewest answers", english.fewest_answers),
    "hidden_weight": Topic(17, "Weigh the hidden hand", english.hidden_weight),
    "count_outs": Topic(18, "Count the outs", partial(crib.outs, "count_outs"), among=6),
    "mean_reply": Topic(18, "The mean of the next tile", partial(crib.outs, "mean_reply")),
    "fewest_outs": Topic(18, "Leave the fewest outs", crib.fewest_outs),
    "trap": Topic(18, "Set a trap", partial(crib.fewest_outs, traps=True)),
    "hand_chance": Topic(19, "The chance of enough", crib.hand_chance),
    "surest_discard": Topic(19, "The surest hand", crib.surest_discard),
    "two_ways": Topic(19, "Two ways to win", counting.two_ways),
} | {
    f"puzzle_{name}": Topic(theme.lesson, f"Puzzle: {theme.title.lower()}", partial(_puzzle, theme))
    for name, theme in THEMES.items()
}

_REVISED = ("starter_chance", "fifteens_and_pairs", "runs", "count")
"""The topics that drills and eight-digit codes still deal as the first edition did."""


def draw_topic(name: str, seed: str, level: int, *, first_edition: bool = False) -> Spec | None:
    """One candidate for a topic, or None if this seed gives none."""
    recipe: Callable[..., Spec] = TOPICS[name].recipe
    if first_edition and name in _REVISED:
        recipe = partial(recipe, first_edition=True)
    return candidate(recipe, seed, level)


def pick(drawn: Callable[[int], Spec | None], *, among: int, seed: str) -> tuple[Spec, int]:
    """One of the first few candidates, and its number. Each of their answers is equally likely."""
    found = ((spec, number) for number in count() if (spec := drawn(number)))
    if among == 1:
        return next(found)
    by_answer = {build(spec).answer: (spec, number) for spec, number in islice(found, among)}
    return list(by_answer.values())[below(len(by_answer), seed)]


def deal_topic(name: str, level: int, seed: object) -> Spec:
    """Plain data for `build`: always the same for one topic, level and seed."""
    among, stem = TOPICS[name].among, f"{name}/{check_level(level)}/{seed}"
    return pick(lambda n: draw_topic(name, f"{stem}/{n}", level), among=among, seed=stem)[0]


def generate(recipe: str, level: int, seed: object, *, catching: str = "") -> Spec:
    """Plain data for `build`: always the same for one recipe, level and seed.

    With `catching`, it prefers a question on which that mistake would show.
    """
    name = f"{recipe}/{check_level(level)}/{seed}"
    return next(
        spec
        for attempt in count()
        if (spec := draw_topic(recipe, f"{name}/{attempt}", level, first_edition=True))
        and (not catching or attempt > _PATIENCE or catching in build(spec).catches())
    )
