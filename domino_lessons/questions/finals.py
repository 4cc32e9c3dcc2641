"""The questions of each game's final, and the sections to which a wrong answer leads."""

import random
from dataclasses import dataclass, replace
from itertools import count

from .._support.words import capital
from ..errors import DominoError
from ..tile import tiles
from .forms import Numbers
from .generate import Recipe, Spec
from .kinds import build
from .mistakes import MISTAKES
from .question import Question, TileRow, Verdict, WrongAnswer
from .recipes import finals as recipes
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


# A sitting is saved under these names, so they stay. The last question is always the last.
# fmt: off
RULES: dict[str, dict[str, Rule]] = {
    "english": {
        "set": Rule(1, "Why twenty-eight", _topic("set_size"), "both-ways-round row-left-out", 1),
        "suit": Rule(1, "Suits", _topic("suit"), "suit-one-half double-not-in-suit"),
        "first pose": Rule(2, "The pose", recipes.first_pose, "half-for-total"),
        "matching": Rule(2, "Matching", _topic("fits"), "one-end covered-number blank-as-wild"),
        "ends": Rule(2, "Matching", _topic("ends_after"), "touching-half-open"),
        "which end": Rule(2, "Choosing an end", _topic("both_ends"), "wrong-end"),
        "must play": Rule(2, "Saying go", recipes.move_beside_a_double, "false-go"),
        "go": Rule(2, "Saying go", _topic("ruled_out"), "go-one-end", 1),
        "out": Rule(3, "Playing out", _topic("out"),
                    "own-pips-on-out heavier-wins double-once tiles-for-pips", 3),
        "block": Rule(3, "A blocked game", _topic("block"),
                      "own-pips-left-out own-pips-only difference fewer-tiles-wins"),
        "tie": Rule(3, "A tied block", recipes.tied_block, "tie-scored"),
        "next pose": Rule(3, "A game to 100", recipes.next_pose, "winner-poses"),
        "to 100": Rule(3, "A game to 100", _topic("still_needed")),
        "pips left": Rule(4, "Check the book", _topic("pips_left"), "played-tiles-counted"),
        "whole deal": Rule(3, "Playing out", recipes.whole_deal),
    },
    "cribbage": {
        "first deal": Rule(12, "Who deals", _topic("first_deal"), "higher-deals"),
        "pegs": Rule(7, "The pegboard", _topic("move_peg"), "from-back-peg own-hole-counted"),
        "fifteens": Rule(8, "Fifteens", _topic("fifteens"),
                         "starter-forgotten same-sum-once tile-used-once"),
        "more fifteens": Rule(8, "Fifteens", recipes.long_fifteen, "capped-at-ten long-fifteen"),
        "pairs": Rule(8, "Pairs", recipes.three_of_a_kind,
                      "royal-as-pair pair-by-half double-as-pair"),
        "blank": Rule(8, "The double blank", recipes.run_from_the_blank,
                      "blank-not-in-fifteens blank-not-in-runs run-of-two"),
        "runs": Rule(9, "Double runs", recipes.double_run_of_four,
                     "sub-runs double-run-once wrong-worth"),
        "hand": Rule(9, "The whole hand", _topic("count"), "pair-missed"),
        "limit": Rule(10, "The count", _topic("playable"), "past-31 not-to-31"),
        "fifteen in play": Rule(10, "Fifteen and thirty-one", recipes.blank_at_fifteen,
                                "blank-fifteen fifteen-in-part count-for-score"),
        "runs in play": Rule(10, "Runs in the play", _topic("run_with_repeat"),
                             "run-out-of-order run-through-repeat pair-not-in-a-row"),
        "two scores": Rule(10, "Pairs in the play", recipes.pair_at_31,
                           "one-score-only go-added-to-31"),
        "next lead": Rule(10, "Go and last tile", recipes.next_lead),
        "race": Rule(12, "The race to 61", _topic("race"), "counted-past-61"),
        "whole round": Rule(7, "The play and the show", recipes.whole_round, "go-forgotten"),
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
        if (spec := rule.recipe(f"{seed}/{draw}", rule.level))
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
    """The question for some plain data."""
    return _whole_round(spec) if spec["kind"] == "whole_round" else build(spec)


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


def _whole_round(spec: Spec) -> Question:
    """A play and its three shows, put together from the questions on each."""
    play = build({"kind": "peg_play"} | {k: spec[k] for k in ("non_dealer", "dealer", "turns")})
    labels = {"non_dealer": "N's hand", "dealer": "D's hand", "crib": "the crib"}
    shows = [build({"kind": "count", "five": f"{spec[key]} {spec['starter']}"}) for key in labels]
    pegged, (theirs, own, crib) = play.answers[0], (show.answers[0] for show in shows)
    right = (*pegged, theirs, own + crib)
    whose = "The crib is the dealer's, and counts in the dealer's show."
    return Question(
        prompt="Score this whole round. N is the non-dealer and D the dealer. What does each peg "
        "in the play, and what does each score in the show, with the crib if it is theirs?",
        scene=[
            *play.scene,
            *(TileRow(capital(label), tiles(spec[key]), True) for key, label in labels.items()),
            TileRow("Starter", tiles(spec["starter"]), True),
        ],
        form=Numbers(("N's play", "D's play", "N's show", "D's show")),
        answers=[right],
        working="\n\n".join(
            [
                f"The play:\n{play.working}",
                *(
                    f"{capital(label)}:\n{show.working}"
                    for label, show in zip(labels.values(), shows, strict=True)
                ),
                f"{whose} That makes {own} + {crib} = {own + crib}.",
            ]
        ),
        wrong_answers=[
            *(replace(each, answer=(*each.answer, *right[2:])) for each in play.wrong_answers),
            WrongAnswer("", (*pegged, theirs + crib, own), whose),
        ],
        next_step="Score the play first, and then each hand with the starter.",
    )
