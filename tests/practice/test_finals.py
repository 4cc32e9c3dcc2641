"""The finals: who passes, where a miss leads, and that a sitting is never lost."""

import json
import random
import re
from collections import Counter
from functools import cache
from pathlib import Path

import pytest
from pressing import elements, offered, press, revisit, text

from domino_lessons import DominoError, tiles
from domino_lessons._support.syllabus import FINALS, LESSONS
from domino_lessons.practice import final
from domino_lessons.practice.finals import AGAIN, MARK, PASS_MARK, results
from domino_lessons.questions.finals import RULES, build_final, deal_final, judge, sections
from domino_lessons.questions.mistakes import MISTAKES
from domino_lessons.storage import learners, progress

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
LESSONS_ON_THE_RULES = {"english": {1, 2, 3, 4}, "cribbage": {7, 8, 9, 10, 12}}
SITTINGS = [pytest.param(2, id="2"), pytest.param(10, id="10", marks=pytest.mark.slow)]
each_game = pytest.mark.parametrize("game", RULES)


@cache
def dealt(game, seed):
    return [(RULES[game][name], build_final(spec)) for name, spec in deal_final(game, seed).items()]


def misunderstandings(game):
    """All that are named in the lessons on the rules, but for one that is about chance."""
    named = {name for name, each in MISTAKES.items() if each.lesson in LESSONS_ON_THE_RULES[game]}
    return sorted(named - {"totals-alike"})


def read_next(questions, answers):
    """The sections to which a sitting's misses lead."""
    return {
        place
        for (rule, question), answer in zip(questions, answers, strict=True)
        if not judge(question, answer).right
        for place in sections(rule, question, answer)
    }


def believing(mistake, question, rng):
    """The answer of someone who has one thing wrong, in any of the ways that it can be."""
    theirs = [each.answer for each in question.wrong_answers if each.mistake == mistake]
    return question.form.write(rng.choice(theirs)) if theirs else question.answer


def guessing(question, rng):
    """A shrewd guess: one of the answers that some reading of the rules gives, or an option."""
    if options := question.form.one_tap and question.form.options:
        return rng.choice(options)
    if not question.wrong_answers:
        return question.answer
    likely = {*question.answers, *(each.answer for each in question.wrong_answers)}
    return rng.choice(sorted(map(question.form.write, likely)))


@each_game
@pytest.mark.parametrize("sittings", SITTINGS)
def test_each_misunderstanding_leads_to_its_own_section(game, sittings):
    rng, astray, links = random.Random(0), [], []
    for mistake in misunderstandings(game):
        for seed in range(sittings):
            questions = dealt(game, seed)
            led_to = read_next(questions, [believing(mistake, q, rng) for _, q in questions])
            links.append(len(led_to))
            if (MISTAKES[mistake].lesson, MISTAKES[mistake].section) not in led_to:
                astray.append((mistake, seed))
    print(f"{len(astray)} astray of {len(links)}, with {sum(links) / len(links):.1f} links each")
    assert astray == []
    assert sum(links) / len(links) < 3


def pegged_believing(mistake, totals):
    """What the last of some totals pegs, worked out here without the course's own mistakes."""
    last, tails = totals[-1], [totals[-size:] for size in range(len(totals), 1, -1)]
    count = sum(totals) == 31 or (sum(totals) == 15 and (last or mistake == "blank-fifteen"))
    alike = max((len(tail) for tail in tails if len(set(tail)) == 1), default=1)
    if mistake == "pair-not-in-a-row" and alike == 1 and totals.count(last) > 1:
        alike = 2
    runs = [tail for tail in tails if max(tail) - min(tail) + 1 == len(set(tail))]
    if mistake != "run-through-repeat":
        runs = [tail for tail in runs if len(set(tail)) == len(tail)]
    if mistake == "run-out-of-order":
        runs = [tail for tail in runs if sorted(tail) in (tail, tail[::-1])]
    run = max((len(set(tail)) for tail in runs), default=0)
    return 2 * bool(count) + alike * (alike - 1) + (run if run >= 3 else 0)


@pytest.mark.parametrize("sittings", SITTINGS)
def test_someone_who_pegs_every_tile_by_a_wrong_rule_is_led_to_it(sittings):
    def answer(mistake, question):
        if question.spec.get("kind") != "peg_each":
            return question.answer
        totals = [tile.pips for tile in tiles(question.spec["played"])]
        return ", ".join(str(pegged_believing(mistake, totals[:n])) for n in range(1, 6))

    wrong_rules = "blank-fifteen pair-not-in-a-row run-through-repeat run-out-of-order"
    for seed in range(sittings):
        questions = dealt("cribbage", seed)
        assert not read_next(questions, [answer("", question) for _, question in questions])
        for mistake in wrong_rules.split():
            led_to = read_next(questions, [answer(mistake, question) for _, question in questions])
            assert (MISTAKES[mistake].lesson, MISTAKES[mistake].section) in led_to, (mistake, seed)


@each_game
@pytest.mark.parametrize("sittings", SITTINGS)
def test_a_guesser_does_not_pass(game, sittings):
    rng = random.Random(0)
    marks = [
        sum(judge(question, guessing(question, rng)).right for _, question in dealt(game, seed))
        for seed in range(sittings)
        for _ in range(10)
    ]
    print(f"The best of {len(marks)} guessers had {max(marks)}")
    assert max(marks) < PASS_MARK


@each_game
@pytest.mark.slow
def test_no_question_keeps_its_answer_from_one_sitting_to_the_next(game):
    sittings = [deal_final(game, seed) for seed in range(20)]
    for name in RULES[game]:
        answers = Counter(build_final(sitting[name]).answer for sitting in sittings)
        assert max(answers.values()) <= 15, (name, answers)


def test_a_tie_and_a_race_ask_for_figures():
    tie = build_final({"kind": "tied_block", "line": "2-2 2-5 5-1 1-2", "a": "6-4", "b": "5-4 1-0"})
    assert (tie.answer, tie.check("10, 10, 20").mistake) == ("10, 10, 0", "tie-scored")
    race = build_final({"kind": "losing_score", "scores": [55, 57], "shows": [6, 8, 4]})
    assert (race.answer, race.check("69").mistake) == ("57", "counted-past-61")


@each_game
def test_each_section_is_a_heading_of_its_lesson(game):
    places = {(rule.lesson, rule.section) for rule in RULES[game].values()}
    for lesson, section in places:
        cells = json.loads((NOTEBOOKS / LESSONS[lesson].file).read_bytes())["cells"]
        prose = "\n".join("".join(cell["source"]) for cell in cells)
        assert re.search(rf"(?m)^##+ {section}$", prose), (lesson, section)


def test_a_whole_round_gives_the_crib_to_the_dealer():
    # With the 9, N has one fifteen and D four. The crib has four, and a pair royal.
    question = build_final(
        {
            "kind": "whole_round",
            "non_dealer": "6-6 4-4 2-1 1-0",
            "dealer": "6-5 0-0 2-2 1-1",
            "turns": "6-6 6-5 4-4 0-0 2-1 2-2 1-0 1-1",
            "crib": "5-0 4-1 3-2 6-4",
            "starter": "5-4",
        }
    )
    assert question.answer == "2, 6, 2, 22"
    assert "crib is the dealer's" in question.check("2, 6, 16, 8").feedback


def under_way(game):
    """The id and the question at each place in the latest sitting."""
    begun = [json.loads(each.answer) for each in progress.current().attempts(f"final-{game}")]
    record = [each for each in begun if "questions" in each][-1]
    numbered = enumerate(record["questions"].values(), 1)
    return [(f"final-{game}-{record['sitting']}-{n}", build_final(spec)) for n, spec in numbered]


def answer_rightly(game, leaving=()):
    for id, question in under_way(game):
        if question.spec.get("kind") not in leaving:
            progress.current().record(id, progress.Attempt(question.answer, right=False))


def test_nothing_is_given_away_until_the_end_and_a_reload_loses_nothing():
    board = final("english")
    assert "The pass mark is 13 of 15" in text(board)
    press(board, "Begin")
    answer_rightly("english", leaving=["line_score"])
    last = under_way("english")[-1][1]
    loser = "AB"[1 - last.answers[0][0]]
    press(board, "step 14", f"Who scores?: {loser}")
    page = press(board, "Save answer", _0=str(last.answers[0][1]))
    assert "Saved." in page and not re.search("Right|✓|✗|not right", page)
    assert not {"Hint", "Check"} & set(offered(board))

    board = final("english")
    assert "You have answered 15 of 15" in text(board)
    page = press(board, MARK)
    assert "You scored 14 of 15, a pass." in page and last.working.split()[0] in page
    assert "03_scoring.ipynb#A-blocked-game" in [each["href"] for each in elements(board, "a")]
    assert text(final("english")) == page and offered(board) == [AGAIN]


@pytest.mark.slow
def test_a_retake_has_other_tiles_and_keeps_the_first_mark():
    board = final("cribbage")
    press(board, "Begin")
    first = under_way("cribbage")
    assert "15 questions will count as wrong" in press(board, "step 15", MARK)
    assert "0 of 15, not yet a pass" in press(board, "Mark it all the same")
    assert len(elements(board, "a")) == 15
    press(board, AGAIN)
    assert under_way("cribbage")[-1][1].scene != first[-1][1].scene
    answer_rightly("cribbage")
    assert "Before this: 0 of 15." in press(board, "step 15", MARK)
    marks = results()[FINALS[1]]
    assert [(each.right, each.passed) for each in marks] == [(0, False), (15, True)]


def test_a_second_tab_cannot_change_a_marked_final():
    one = final("english")
    press(one, "Begin", "step 15")
    other = final("english")
    press(one, MARK, "Mark it all the same")
    answer_rightly("english")
    assert "You scored 0 of 15" in revisit(other)


def test_each_learner_has_their_own_final():
    board = final("english")
    press(board, "Begin")
    learners.here().switch("Bob")
    revisit(board)
    assert offered(board) == ["Begin"]


def test_a_sitting_that_cannot_be_read_says_so_and_another_can_begin():
    damaged = json.dumps({"sitting": "a", "questions": {"set": {"kind": "unheard of"}}})
    progress.current().record("final-english", progress.Attempt(damaged, right=False))
    board = final("english")
    assert "could not be opened" in text(board)
    assert "Skip for now" in press(board, "Begin")


def test_an_unknown_final_is_refused():
    with pytest.raises(DominoError, match="no final called “chess”"):
        final("chess")
