"""How often a wrong answer is given the wrong name, for made-up learners."""

import random
from collections import Counter
from itertools import islice

from _held_out_learners import LEARNERS as HELD_OUT
from _learners import TRIALS
from _measure import report
from _second_learners import LEARNERS as SECOND_SET

from domino_lessons import DominoError, tiles
from domino_lessons.questions.generate import LEVELS
from domino_lessons.questions.kinds import build
from domino_lessons.questions.topics import deal_topic, generate
from domino_lessons.questions.working import Item

EACH = 40
"""Questions from each recipe at each level, and the most wrong answers from a blind learner."""


def names_given(question, answer, working):
    """The mistakes recorded from the answer alone, and then with its working. None if right."""
    verdict = question.check(answer)
    if verdict.right:
        return None
    alone = {verdict.mistake} - {""}
    tally = question.tally
    if working is None or not tally or not tally.suits(question.value(answer)):
        return alone, alone
    items = [Item(kind, tiles(some), points) for kind, some, points in working]
    return alone, (alone | {question.check(question.with_working(answer, items)).mistake}) - {""}


def wrong_answers():
    """For each: the recipe, the learner, the names that are fair, and the names given."""
    luck = random.Random(0)
    for recipes, answering, learners in TRIALS:
        for recipe in recipes:
            for spec in (
                generate(recipe, level, f"naming/{n}") for level in LEVELS for n in range(EACH)
            ):
                question = build(spec)
                for habit, fair, learner in learners:
                    answer, working = answering(learner, spec, luck)
                    try:
                        given = names_given(question, str(answer), working)
                    except DominoError:  # Asked again, or more than the controls allow.
                        continue
                    if given:
                        yield recipe, habit, set(fair.split()), given


def blind_answers(learners, habit):
    """The same, for a learner written without sight of our mistakes, who shows no working."""
    topics, answering, fair = learners[habit]
    for n in range(300):
        topic = topics[n % len(topics)]
        spec = deal_topic(topic, 1 + n // len(topics) % 3, f"blind{n}")
        answer = str(answering(spec, random.Random(f"{habit}{n}")))
        if answer and (given := names_given(build(spec), answer, working=None)):
            yield topic, habit, set(fair), given


def report_names(label, answers, stage):
    """How many answers were named rightly and wrongly, at one stage of `names_given`."""
    rightly = sum(bool(given[stage]) and given[stage] <= fair for *_, fair, given in answers)
    misnamed = Counter(
        f"{habit} ({recipe})" for recipe, habit, fair, given in answers if given[stage] - fair
    )
    share = misnamed.total() / len(answers)
    report(f"{label}, named rightly", f"{rightly / len(answers):.1%}")
    report(f"{label}, named wrongly", f"{share:.1%}", "at most 2%", share <= 0.02)
    for who, times in misnamed.most_common(3):
        print(f"    {times:3} {who}")


def run() -> None:
    answers = list(wrong_answers())
    learners = len({id(each) for _, _, some in TRIALS for each in some})
    print(f"  {len(answers):,} wrong answers from {learners} learners")
    report_names("The answer alone", answers, stage=0)
    report_names("With the working", answers, stage=1)
    for some, label in (SECOND_SET, "used in tuning"), (HELD_OUT, "held out, the blind test"):
        blind = [each for habit in some for each in islice(blind_answers(some, habit), EACH)]
        print(f"  {len(blind):,} wrong answers from {len(some)} learners {label}")
        report_names("The answer alone", blind, stage=0)
