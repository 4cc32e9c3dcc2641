"""The questions of each game's final, and the sections to which a wrong answer leads.

No code deals a final, so the recipes here are free to change.
"""

import random
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import count

from .. import cribbage
from .._support.words import capital
from ..errors import DominoError
from ..tile import Tiles, shuffled, tiles
from .forms import Number, Numbers
from .generate import Recipe, Spec, as_spec, below, candidate, lowest_first, require, some_tiles
from .kinds import build
from .mistakes import MISTAKES
from .question import Question, TileRow, Verdict, WrongAnswer
from .recipes import crib, english
from .topics import TOPICS

_PATIENCE = 5000


@dataclass(frozen=True)
class Rule:
    """What one question is about, and the section of a lesson that teaches it."""

    lesson: int
    section: str
    recipe: Recipe
    catching: str = ""
    """The mistakes, between spaces, that must each give a wrong answer of their own."""
    level: int = 2


def _topic(name: str) -> Recipe:
    return TOPICS[name].recipe


def _first_pose(seed: str, level: int) -> Spec:
    a, b = some_tiles(seed, 2)
    return as_spec("first_pose", a=a, b=b)


def _move_beside_a_double(seed: str, level: int) -> Spec:
    """One legal move, in a line that has a double in its middle, where nothing may be laid."""
    line, hand = english.line_and_hand(seed, level)
    covered = {tile[0] for tile in line.tiles if tile.is_double} - set(line.ends)
    require(len(line.moves(hand)) == 1 and any(covered & set(tile) for tile in hand))
    return as_spec("any_move", line=line, hand=hand)


def _tied_block(seed: str, level: int) -> Spec:
    deal = english.played_at_random(seed)
    a, b = deal.hands
    require(a and b and a.pips == b.pips)
    return as_spec("tied_block", line=deal.line, a=a, b=b)


def _next_pose(seed: str, level: int) -> Spec:
    first, *winners = ("AB"[below(2, f"{seed}/{deal}")] for deal in range(3 + below(2, seed)))
    return as_spec("next_pose", first=first, winners=winners)


def _whole_deal(seed: str, level: int) -> Spec:
    """A deal of seven tiles each, with a go in it, that ends in playing out."""
    deal = english.played_at_random(seed)
    require(not all(deal.hands) and sum(map(len, deal.hands)) >= 2)
    require(not all(move.tile for move in deal.log))
    return english.written_deal("line_score", deal)


def _with_totals(seed: str, totals: Iterable[int]) -> Tiles:
    found = Tiles()
    for total in totals:
        left = [tile for tile in shuffled(seed).without(*found) if tile.pips == total]
        require(left)
        found = Tiles((*found, left[0]))
    return found


def _hand(seed: str, totals: list[int], kind: str = "count", **keys: object) -> Spec:
    """Five tiles with these totals and any others. Any one of them is the starter."""
    others = some_tiles(f"{seed}/others", 5 - len(totals))
    five = _with_totals(seed, [*totals, *map(sum, others)])
    starter = five[below(5, f"{seed}/starter")]
    return as_spec(kind, five=Tiles((*lowest_first(five.without(starter)), starter)), **keys)


def _long_fifteen(seed: str, level: int) -> Spec:
    """Fifteens to find, with one of four tiles, and a total of more than ten in the hand."""
    small = [1 + below(6, f"{seed}/{place}") for place in range(3)]
    return _hand(seed, [*small, 15 - sum(small), 11 + below(2, seed)], "find", what="fifteen")


def _three_of_a_kind(seed: str, level: int) -> Spec:
    return _hand(seed, [4 + below(5, seed)] * 3, only=["fifteen", "pair"])


def _run_from_the_blank(seed: str, level: int) -> Spec:
    return _hand(seed, [0, 1, 2])


def _double_run_of_four(seed: str, level: int) -> Spec:
    low = 1 + below(8, seed)
    return _hand(seed, [*range(low, low + 4), low + below(4, f"{seed}/twice")])


def _blank_at_fifteen(seed: str, level: int) -> Spec:
    """A count that reaches fifteen, stays there with 0-0, and goes on."""
    first, second = (1 + below(8, f"{seed}/{place}") for place in range(2))
    pile = _with_totals(seed, [first, second, 15 - first - second, 0, 1 + below(12, seed)])
    return as_spec("peg_each", played=pile)


def _pair_at_31(seed: str, level: int) -> Spec:
    """A last tile that makes a pair or a pair royal, and 31 as well."""
    alike = [2 + below(7, seed)] * (2 + below(2, f"{seed}/times"))
    first = [below(13, f"{seed}/{place}") for place in range(2)]
    return as_spec("peg", played=_with_totals(seed, [*first, 31 - sum(first + alike), *alike]))


def _next_lead(seed: str, level: int) -> Spec:
    """A play that has just ended its first count short of 31."""
    start, *stages = crib.stages_of_play(shuffled(seed)[:4], shuffled(seed)[4:8])
    play = next(each for each in stages if not each.pile or each.over)
    require(max(turn.count for turn in play.log) < 31 and all(play.hands))
    return crib.written_play("next_to_play", start, play)


def _race(seed: str, level: int) -> Spec:
    spec = _topic("race")(seed, level)
    require(spec["scores"][0] + spec["shows"][0] >= 61)
    return spec | {"kind": "losing_score"}


def _whole_round(seed: str, level: int) -> Spec:
    """A round with something to score in each part, and not too much."""
    *dealt, starter = some_tiles(seed, 13)
    hands = [dealt[at : at + 4] for at in (0, 4, 8)]
    start, *_, play = crib.stages_of_play(hands[0], hands[1])
    require(all(play.points) and all(2 <= cribbage.count((*h, starter)).total <= 8 for h in hands))
    show = as_spec("whole_round", crib=lowest_first(hands[2]), starter=starter)
    return crib.written_play("whole_round", start, play) | show


# A sitting is saved under these names, so they stay. The last question is always the last.
# Catching many mistakes at once can leave a question only one answer, which a retake would repeat.
# fmt: off
RULES: dict[str, dict[str, Rule]] = {
    "english": {
        "set": Rule(1, "Why twenty-eight", _topic("set_size"), "both-ways-round row-left-out", 1),
        "suit": Rule(1, "Suits", _topic("suit"), "suit-one-half double-not-in-suit"),
        "first pose": Rule(2, "The pose", _first_pose, "half-for-total"),
        "matching": Rule(2, "Matching", _topic("fits"), "one-end covered-number blank-as-wild"),
        "ends": Rule(2, "Matching", _topic("ends_after"), "touching-half-open"),
        "which end": Rule(2, "Choosing an end", _topic("both_ends"), "wrong-end"),
        "must play": Rule(2, "Saying go", _move_beside_a_double, "false-go"),
        "go": Rule(2, "Saying go", _topic("ruled_out"), "go-one-end", 1),
        "out": Rule(3, "Playing out", _topic("out"),
                    "own-pips-on-out heavier-wins double-once tiles-for-pips", 3),
        "block": Rule(3, "A blocked game", _topic("block"),
                      "own-pips-left-out own-pips-only difference fewer-tiles-wins"),
        "tie": Rule(3, "A tied block", _tied_block, "tie-scored"),
        "next pose": Rule(3, "A game to 100", _next_pose, "winner-poses"),
        "to 100": Rule(3, "A game to 100", _topic("still_needed")),
        "pips left": Rule(4, "Check the book", _topic("pips_left"), "played-tiles-counted"),
        "whole deal": Rule(3, "Playing out", _whole_deal),
    },
    "cribbage": {
        "first deal": Rule(12, "Who deals", _topic("first_deal"), "higher-deals"),
        "pegs": Rule(7, "The pegboard", _topic("move_peg"), "from-back-peg own-hole-counted"),
        "fifteens": Rule(8, "Fifteens", _topic("fifteens"), "blank-not-in-fifteens", 1),
        "more fifteens": Rule(8, "Fifteens", _long_fifteen,
                              "capped-at-ten long-fifteen same-sum-once tile-used-once"),
        "pairs": Rule(8, "Pairs", _three_of_a_kind,
                      "royal-as-pair pair-by-half double-as-pair"),
        "blank": Rule(8, "The double blank", _run_from_the_blank, "blank-not-in-runs run-of-two"),
        "runs": Rule(9, "Double runs", _double_run_of_four,
                     "sub-runs double-run-once wrong-worth starter-forgotten"),
        "hand": Rule(9, "The whole hand", _topic("count"), "pair-missed", 3),
        "limit": Rule(10, "The count", _topic("playable"), "past-31 not-to-31"),
        "fifteen in play": Rule(10, "Fifteen and thirty-one", _blank_at_fifteen,
                                "blank-fifteen fifteen-in-part count-for-score"),
        "runs in play": Rule(10, "Runs in the play", _topic("run_with_repeat"),
                             "run-out-of-order run-through-repeat pair-not-in-a-row"),
        "two scores": Rule(10, "Pairs in the play", _pair_at_31,
                           "one-score-only go-added-to-31"),
        "next lead": Rule(10, "Go and last tile", _next_lead),
        "race": Rule(12, "The race to 61", _race, "counted-past-61"),
        "whole round": Rule(7, "The play and the show", _whole_round, "go-forgotten"),
    },
}
# fmt: on


def deal_final(game: str, seed: object) -> dict[str, Spec]:
    """Plain data for `build_final`, under the name of each rule, in the order of asking."""
    *names, last = RULES[game]
    random.Random(str(seed)).shuffle(names)
    return {name: _deal(RULES[game][name], f"final/{seed}/{name}") for name in (*names, last)}


def _deal(rule: Rule, seed: str) -> Spec:
    return next(
        spec
        for draw in count()
        if (spec := candidate(rule.recipe, f"{seed}/{draw}", rule.level))
        and (draw > _PATIENCE or _shows(build_final(spec), set(rule.catching.split())))
    )


def _shows(question: Question, mistakes: set[str]) -> bool:
    """Whether each mistake can be told from the others, and is wrong however it is made."""
    lucky = {each.mistake for each in question.wrong_answers if each.answer in question.answers}
    if not mistakes <= question.catches() - lucky:
        return False
    return question.spec.get("kind") != "peg_each" or all(
        len(_boxes_spoilt(question, mistake)) == 1 for mistake in mistakes - {"count-for-score"}
    )


def _boxes_spoilt(question: Question, mistake: str) -> set[int]:
    """Where a mistake shows in a count to peg. At two tiles at once, it would not be recognised."""
    right = question.answers[0]
    wrong = [each.answer for each in question.wrong_answers if each.mistake == mistake]
    return {box for answer in wrong for box, points in enumerate(answer) if points != right[box]}


def build_final(spec: Spec) -> Question:
    own = {"tied_block": _ask_tie, "losing_score": _ask_race, "whole_round": _ask_round}
    return own.get(spec["kind"], build)(spec)


def judge(question: Question, answer: str) -> Verdict:
    """The verdict on an answer that cannot be asked for again."""
    try:
        return question.check(answer)
    except DominoError:
        return Verdict(False, "")


def sections(rule: Rule, question: Question, answer: str) -> list[tuple[int, str]]:
    """What to read after a miss: the lesson and section of each mistake that gives this answer.

    Unless one of those is beyond doubt, the section on the question's own rule comes too.
    """
    found = []
    if answer:
        given = question.form.read(answer)
        causes = (each for each in question.wrong_answers if question.form.same(given, each.answer))
        found = [MISTAKES[each.mistake] for each in causes if each.mistake]
    places = [(mistake.lesson, mistake.section) for mistake in found]
    if not judge(question, answer).mistake:
        places.append((rule.lesson, rule.section))
    return list(dict.fromkeys(places))


def _ask_tie(spec: Spec) -> Question:
    """Asked who scores, someone who had sat the final before would not need to look."""
    pips, asked = tiles(spec["a"]).pips, build(spec | {"kind": "score"})
    return replace(
        asked,
        prompt="The deal is over. How many pips has each player left, and how many are scored?",
        form=Numbers("A's pips", "B's pips", "Points scored"),
        answers=[(pips, pips, 0)],
        pitfalls=[replace(each, answer=(pips, pips, each.answer[1])) for each in asked.pitfalls],
    )


def _ask_race(spec: Spec) -> Question:
    """Where counting on past 61 would show, the non-dealer always wins. So ask for a score."""
    asked, (theirs, own), shows = build(spec | {"kind": "race"}), spec["scores"], spec["shows"]
    counted_on = own + sum(shows[1:])
    wrong = {counted_on, min(counted_on, theirs + shows[0])}
    return replace(
        asked,
        prompt=f"{asked.prompt} Work that out, and give the loser's final score.",
        form=Number("The loser's score"),
        answers=[own],
        reason=f"{asked.working}\nThe dealer does not count, and so stays on {own}.",
        pitfalls=[replace(each, answer=score) for each in asked.pitfalls for score in wrong],
        fault=None,
    )


def _ask_round(spec: Spec) -> Question:
    """A play and its three shows, put together from the questions on each."""
    play = build({"kind": "peg_play"} | {k: spec[k] for k in ("non_dealer", "dealer", "turns")})
    labels = {"non_dealer": "N's hand", "dealer": "D's hand", "crib": "the crib"}
    shows = [build({"kind": "count", "five": f"{spec[key]} {spec['starter']}"}) for key in labels]
    pegged, (theirs, own, in_crib) = play.answers[0], (show.answers[0] for show in shows)
    right = (*pegged, theirs, own + in_crib)
    whose = "The crib is the dealer's, and counts in the dealer's show."
    headed = zip(("the play", *labels.values()), (play, *shows), strict=True)
    parts = "".join(f"{capital(label)}:\n{part.working}\n\n" for label, part in headed)
    return Question(
        prompt="Score this whole round. N is the non-dealer and D the dealer. What does each peg "
        "in the play, and what does each score in the show, with the crib if it is theirs?",
        scene=[
            *play.scene,
            *(TileRow(capital(label), tiles(spec[key]), True) for key, label in labels.items()),
            TileRow("Starter", tiles(spec["starter"]), True),
        ],
        form=Numbers("N's play", "D's play", "N's show", "D's show"),
        answers=[right],
        reason=f"{parts}{whose} That makes {own} + {in_crib} = {own + in_crib}.",
        pitfalls=[
            *(replace(each, answer=(*each.answer, *right[2:])) for each in play.wrong_answers),
            WrongAnswer("", (*pegged, theirs + in_crib, own), whose),
        ],
        next_step="Score the play first, and then each hand with the starter.",
    )
