"""Questions: ordinary spellings, named mistakes, hints, and answering by clicks."""

import re
from contextlib import suppress
from decimal import Decimal
from itertools import pairwise

import pytest
from pressing import lit, offered, press, text

from domino_lessons import DominoError
from domino_lessons.practice import ask, course_map, worked
from domino_lessons.questions import forms
from domino_lessons.questions.catalogue import entries
from domino_lessons.questions.kinds import KINDS, build
from domino_lessons.questions.puzzles import THEMES, bank
from domino_lessons.questions.question import Verdict, by_total
from domino_lessons.questions.topics import TOPICS, deal_topic
from domino_lessons.storage import progress
from domino_lessons.widgets import CountingBoard

GAME_QUESTIONS = [each for each in entries().values() if each.part != "python"]
EVERY_KIND = [
    *(each.spec for each in GAME_QUESTIONS),
    {"kind": "number", "prompt": "?", "answer": 3},
    {"kind": "choice", "prompt": "?", "options": [1, 2], "answer": 1},
    *(bank(theme)[0].spec for theme in THEMES.values()),
]
A = "6-6 5-2 5-0 4-3 4-0 2-2 2-1"
TWELVE = {"kind": "pips", "hand": "6-6"}
A_SIXTH = {"kind": "mean", "scores": [0, 1], "times": [5, 1]}
A_QUARTER = {"kind": "starter_chance", "six": "1-0 2-0 3-0 4-0 5-0 6-0", "totals": [7, 8]}
BLOCK = {
    "kind": "score",
    "line": "2-2 2-5 5-1 1-2",
    "a": "6-6 5-0 4-3 4-0",
    "b": "6-4 6-3 6-1 5-4 3-0 1-1",
}
OUT = {"kind": "score", "line": "6-6 6-1", "b": "4-3 3-3", "last": "6-1"}
FITS = {"kind": "fits", "line": "2-4 4-1", "hand": "5-2 6-1 4-3 0-0"}
BOTH = {"kind": "both_ends", "line": "2-2 2-5 5-1", "hand": "2-1 6-6", "number": 2}
RUNS = {"kind": "find", "five": "2-1 2-2 4-0 3-2 6-4", "what": "run"}


def count(five):
    return {"kind": "count", "five": five}


def peg(played):
    return {"kind": "peg", "played": played}


@pytest.mark.parametrize(
    ("spec", "answers"),
    [
        (TWELVE, ["12", " 12 ", "12.0", "12,0", "12.", "+12", "Twelve", "12 pips", "１２", "24/2"]),
        (A_SIXTH, ["1/6", "2 / 12", "16.7%", "16,7 %", "0,167", ".167", "0.17", "17%", "1 in 6"]),
        ({"kind": "choose", "among": 21, "size": 7}, ["116280", "116,280", "116 280"]),
        ({"kind": "mean", "scores": [-2], "times": [1]}, ["-2", "−2", "- 2"]),
        (BLOCK, ["A 68", "a68", "A scores 68.", "68 to A", "A: 68 points"]),
        (FITS, ["5-2 6-1", "1-6, 2-5", "[2|5] and [6|1]."]),
        (BOTH, ["2-1 against 1", "1-2 on the 1", "2-1, end=1"]),
        (RUNS, ["2-1 2-2 3-2; 2-1 4-0 3-2", "2-3, 0-4, 1-2\n3-2 + 2-2 + 2-1"]),
        ({"kind": "heaviest", "hand": "6-3 5-4 1-0"}, ["6-3", "4-5"]),
        (
            {"kind": "ends_after", "line": "2-4", "tile": "6-2", "end": 2},
            ["6 4", "4, 6", "4 and 6"],
        ),
    ],
)
def test_every_ordinary_spelling_of_a_right_answer_is_accepted(spec, answers):
    question = build(spec)
    assert [answer for answer in answers if not question.check(answer).right] == []


@pytest.mark.parametrize(
    ("spec", "answer", "cause"),
    [
        (TWELVE, "", "Enter a number"),
        (TWELVE, "1/0", "not a number"),
        (TWELVE, "1e999999", "not a number"),
        (TWELVE, "9" * 2001, "2,000 characters"),
        (A_QUARTER, "27", "add the % sign"),
        (A_SIXTH, "0.2", "too rough"),
        ({"kind": "mean", "scores": [1, 2], "times": [7, 1]}, "1,125", "write it with a point"),
        (BLOCK, "68", "Say who scores"),
        (FITS, "6-6", "not one of the tiles"),
        (BOTH, "2-1", "fits both ends"),
    ],
)
def test_what_is_no_answer_is_explained(spec, answer, cause):
    with pytest.raises(DominoError, match=cause):
        build(spec).check(answer)


@pytest.mark.parametrize(
    ("spec", "answer", "mistake"),
    [
        (OUT, "A 20", "own-pips-on-out"),
        (BLOCK, "A 40", "own-pips-left-out"),
        (BLOCK, "B 68", "heavier-wins"),
        (BLOCK, "A 12", "difference"),
        (FITS | {"hand": "5-2 6-1 5-1 0-0"}, "5-2", "one-end"),
        (FITS, "5-2 6-1 4-3", "covered-number"),
        (BOTH, "2-1 against 2", "wrong-end"),
        (BOTH, "go", "false-go"),
        (count("3-2 5-0 5-2 5-4 6-0"), "2", "starter-forgotten"),
        (count("4-3 4-4 5-3 6-2 5-4") | {"only": ["run"]}, "3", "double-run-once"),
        (count("4-4 5-4 6-4 6-5 0-0"), "10", "sub-runs"),
        (peg("4-2 6-0 3-3 5-1"), "2", "royal-as-pair"),
        (
            {"kind": "find", "five": "0-0 6-0 5-4 4-1 6-4", "what": "fifteen"},
            "6-0 5-4; 4-1 6-4",
            "blank-not-in-fifteens",
        ),
        (count("6-6 5-0 0-0 1-1 4-3"), "4", "capped-at-ten"),
        (peg("2-1 2-2 3-1 3-2"), "3", "run-through-repeat"),
        (peg("6-6 6-5 4-4"), "3", "go-added-to-31"),
        (peg("4-3 4-4 0-0"), "2", "blank-fifteen"),
        (peg("4-3 5-4 2-0"), "18", "count-for-score"),
        (peg("6-0 5-4 5-1"), "3", ""),
        ({"kind": "chance_of_none", "hand": A, "number": 2, "size": 7}, "83.3%", "opposite-chance"),
    ],
)
def test_a_misunderstanding_is_named(spec, answer, mistake):
    verdict = build(spec).check(answer)
    assert (verdict.right, verdict.mistake) == (False, mistake)


def test_no_guess_is_made_when_nothing_or_several_things_explain_an_answer():
    assert build(TWELVE).check("99").mistake == ""
    both = build(peg("5-1 1-0 3-3")).check("2")
    assert (both.mistake, both.feedback[:17]) == ("", "One of two things")
    assert "If it was neither, try this. Say the count" in both.feedback


@pytest.mark.parametrize(
    ("spec", "answer", "mistake"),
    [
        # Half of 5-2 overlooked gives the same sum as counting 2-2 once.
        ({"kind": "pips", "hand": "5-2 2-2 6-0"}, "15", ""),
        ({"kind": "pips", "hand": "5-3 2-2 6-0"}, "16", "double-once"),
        # A count of 14 taken for 15 gives the same 2 as pairing a double with itself.
        (peg("5-2 3-0 2-2"), "2", ""),
        (peg("5-1 2-0 2-2"), "2", "double-as-pair"),
        # One tile overlooked in the hand gives the same as not looking at the hand.
        ({"kind": "unseen", "hand": "6-1 5-2", "number": 6}, "7", ""),
        ({"kind": "unseen", "hand": "6-1 6-2", "number": 6}, "7", "own-tiles-unseen"),
        ({"kind": "starter_chance", "six": "6-4 1-0 2-0 3-0 4-0 5-0", "totals": [10]}, "2/22", ""),
        # A blank taken as wild, unless a covered blank explains it too.
        (FITS, "5-2 6-1 0-0", "blank-as-wild"),
        (FITS | {"line": "2-0 0-1"}, "5-2 6-1 0-0", ""),
        (FITS | {"line": "2-4 4-0"}, "5-2 6-1 4-3 0-0", "blank-as-wild"),
        (FITS | {"line": "2-4 4-0 0-1"}, "5-2 6-1 4-3 0-0", "covered-number"),
    ],
)
def test_a_mistake_is_named_only_if_nothing_plainer_gives_the_answer(spec, answer, mistake):
    verdict = build(spec).check(answer)
    assert (verdict.right, verdict.mistake) == (False, mistake)


def test_the_scorer_may_be_called_a_player():
    assert build(BLOCK).check("Player A scores 68 points").right


@pytest.mark.parametrize(
    ("spec", "answer"),
    [
        (count("5-4 3-3 2-0 1-1 6-6"), "2"),
        (count("2-1 2-2 3-1 3-2 0-0"), "5"),
        (peg("4-3 5-4 4-4"), "0"),
        ({"kind": "pips", "hand": "3-3 2-1 5-4"}, "15"),
        (FITS, "5-2"),
    ],
)
def test_no_mistake_is_named_when_one_thing_overlooked_gives_the_same(spec, answer):
    question = build(spec)
    assert any(question.form.write(slip.answer) == answer for slip in question.wrong_answers)
    verdict = question.check(answer)
    assert (verdict.right, verdict.mistake) == (False, "")
    assert verdict.feedback.endswith(question.next_step)


def test_every_kind_is_used_in_the_course():
    for_authors_and_puzzles = {"choice", "number", "best_move"}
    assert {each.spec["kind"] for each in GAME_QUESTIONS} | for_authors_and_puzzles == set(KINDS)


def wrong_answers(question):
    """Some of everything that the controls let a learner give."""
    form = question.form
    match form:
        case forms.Number():
            return [str(n) for n in (*range(13), 30, 1000, "1/7")]
        case forms.Numbers():
            return [" ".join([str(n)] * len(form.boxes)) for n in range(4)]
        case forms.Options():
            return form.options
        case forms.WhoScores():
            return ["nobody", "A 1", "B 1"]
        case forms.OneMove():
            moves = map(form.write, form.line.moves(form.among))
            return ["go", *moves, *map(str, form.among)]
    return ["none", *map(str, form.among), *(f"{a} {b}" for a, b in pairwise(form.among))]


def wrong_verdicts(question):
    for answer in wrong_answers(question):
        with suppress(DominoError):  # It is no answer at all.
            if not (verdict := question.check(answer)).right:
                yield verdict


@pytest.mark.parametrize("kind", KINDS)
def test_no_wrong_answer_gets_a_bare_refusal(kind):
    """More is said than that it is wrong, or which way it is out."""
    refusal = r"That is (not right yet|too many|too few)\."
    questions = [build(spec) for spec in EVERY_KIND if spec["kind"] == kind]
    feedback = [verdict.feedback for each in questions for verdict in wrong_verdicts(each)]
    assert feedback
    assert [words for words in feedback if len(re.sub(refusal, "", words).split()) < 4] == []


@pytest.mark.parametrize(
    ("exact", "answer"),
    [
        ("4/11", str(4 / 11)),
        ("4/11", f"{4 / 11 * 100}%"),
        ("4/11", str(Decimal(4) / 11)),
        ("3/10", str(0.1 + 0.2)),
        ("1/116280", str(1 / 116280)),
        ("68/105", "0.648"),
        ("7/2", "3½"),
        ("7/2", "3 1/2"),
        ("4/11", "Fraction(4, 11)"),
        ("4/11", "np.float64(0.36363636363636365)"),
        ("-41/10", "minus 4.1"),
        ("12", "12pts"),
        ("12", "Twelve points."),
        ("12", "= 12"),
        ("68", "sixty-eight"),
        ("0", "no points"),
    ],
)
def test_numbers_as_python_and_people_write_them(exact, answer):
    assert build({"kind": "number", "prompt": "?", "answer": exact}).check(answer).right


def test_a_figure_cut_short_or_one_that_fits_a_mistake_too_is_asked_again():
    question = build({"kind": "number", "prompt": "?", "answer": "68/105"})
    for answer in ("0.647", "64.7%", "64%"):
        with pytest.raises(DominoError, match="cut short"):
            question.check(answer)
    assert not question.check("0.646").right
    question = build(
        {"kind": "chance_of_none", "hand": A.replace("4-0", "6-2"), "number": 2, "size": 2}
    )
    assert question.answer == "51/70"
    with pytest.raises(DominoError, match="wrong method rounds to that as well"):
        question.check("73%")
    assert question.check("72.9%").right
    assert question.check("73.5%").mistake == "tiles-put-back"


def click_answer(board, question):
    """Give the right answer as a learner would, with the page's own controls."""
    form, value = question.form, question.answers[0]
    match form:
        case forms.Number():
            return press(board, "Check", _0=str(value))
        case forms.Numbers():
            return press(board, "Check", **{f"_{i}": str(n) for i, n in enumerate(value)})
        case forms.Options():
            return press(board, f"Choose one: {value}")
        case forms.WhoScores():
            who = {0: "A", 1: "B", None: "Nobody"}[value[0]]
            return press(board, f"Who scores?: {who}", "Check", _0=str(value[1]))
        case forms.Pick() if not value:
            return press(board, "None of them")
        case forms.Pick():
            return press(board, *map(str, value), *["Check"] * (form.size != 1))
        case forms.Groups() if not value:
            return press(board, "There are none")
        case forms.Groups():
            keys = [key for group in value for key in (*map(str, group), "Add to my list")]
            return press(board, *keys, "Check")
    page = press(board, str(value.tile or "Say go"))
    return press(board, f"Against the {value.end}") if "fits both ends" in page else page


@pytest.mark.parametrize("entry", GAME_QUESTIONS, ids=lambda entry: entry.id)
def test_each_question_can_be_answered_by_clicking_and_is_remembered(entry):
    board, question = ask(entry.id), entry.question()
    assert "Not attempted yet" in text(board)
    assert "Right." in click_answer(board, question)
    assert "Right." in text(ask(entry.id))
    assert ask(entry.id)._repr_mimebundle_()[0]["text/plain"] == question.picture().text


def test_a_wrong_answer_lights_tiles_and_keeps_the_right_one_back():
    board = ask("03-block")
    page = press(board, "Who scores?: A", "Check", _0="18")
    assert "own pips count as well" in page
    assert "32" not in page
    assert lit(board) == ["6-2", "4-2", "0-0"]
    assert progress.current().attempts("03-block")[0].mistake == "own-pips-left-out"


def test_an_unreadable_answer_is_not_an_attempt():
    assert "not a number" in press(ask("00-pips"), "Check", _0="<b>many</b>")
    assert progress.current().attempts("00-pips") == []


@pytest.mark.parametrize("has_solutions", [True, False])
def test_the_last_hint_links_to_the_solutions_if_they_are_there(
    has_solutions, tmp_path, monkeypatch
):
    for folder in ("exercises", "solutions"):
        (tmp_path / folder).mkdir()
    if has_solutions:
        (tmp_path / "solutions" / "03_scoring.ipynb").touch()
    monkeypatch.chdir(tmp_path / "exercises")
    board = ask("03-close")
    assert "First decide" in press(board, "Hint")
    assert "A block gives" not in text(board)
    while "Hint" in offered(board):
        press(board, "Hint")
    link = 'href="../solutions/03_scoring.ipynb#A-close-count"'
    assert (link in board.html) == has_solutions


def test_mistakes_in_authoring_are_explained():
    with pytest.raises(DominoError, match='Did you mean "03-block"'):
        ask("03-blok")
    with pytest.raises(DominoError, match="model answer to 03-block is wrong"):
        worked("03-block", "A 18")
    with pytest.raises(DominoError, match="Key “tiles”: There is no such key"):
        build({"kind": "pips", "tiles": "6-6"})


def test_the_map_shows_what_is_done_and_what_is_next():
    assert "Next is lesson 0: Start here" in text(course_map())
    for id in ("00-pips", "00-fits"):
        click_answer(ask(id), entries()[id].question())
    page = text(course_map())
    assert "Next is lesson 1: The set" in page
    assert "00 Start here ✓ Done Lesson 2/2, Exercises 0/6" in page
    click_answer(ask("07-total"), entries()["07-total"].question())
    assert "Next is lesson 7" in text(course_map())


@pytest.mark.slow
@pytest.mark.parametrize("topic", TOPICS)
def test_feedback_says_nothing_twice(topic):
    question = build(deal_topic(topic, 2, "twice"))
    verdicts = list(wrong_verdicts(question))
    assert verdicts
    for verdict in verdicts:
        said = re.split(r"(?<=[.?])\s", verdict.feedback)
        assert len(set(said)) == len(said), said


def test_tied_discards_are_each_explained_as_themselves():
    keep = build({"kind": "best_keep", "six": "5-0 4-1 6-4 0-0 1-0 5-5"})
    assert keep.check("0-0 1-0").feedback == "Keeping 5, 5, 10 and 10 holds 12 points."
    assert keep.check("5-5 1-0").feedback.startswith("Keeping 0, 5, 5 and 10 holds 10 points.")
    tied = next(
        puzzle.spec for puzzle in bank(THEMES["discard"]) if len(build(puzzle.spec).answers) > 1
    )
    held = build(tied).form.among
    best = {
        "kind": "best_discard",
        "six": str(held),
        "dealer": "it is your crib" in build(tied).prompt,
    }
    for question in (build(tied), build(best)):
        assert len(question.answers) > 1
        for two in question.answers:
            opening = question.check(question.form.write(two)).feedback.split(".")[0]
            assert all(by_total([tile], held) in opening for tile in two)


@pytest.mark.slow
@pytest.mark.parametrize("theme", ["discard", "peg", "race"])
def test_a_cribbage_puzzles_figures_add_up_and_its_tiles_go_by_their_totals(theme):
    for puzzle in bank(THEMES[theme])[::12]:
        question = build(puzzle.spec)
        assert not re.search(r"(?<!\()\d-\d", question.working)
        best, *_ = re.findall(r"(gains|loses|wins about) ([\d.]*\d)", question.working)
        for verdict in wrong_verdicts(question):
            given, *_ = re.findall(r"(gains|loses|wins about) ([\d.]*\d)", verdict.feedback)
            (behind,) = re.findall(r"Another choice \D*([\d.]*\d)", verdict.feedback)
            assert signed(*given) + Decimal(behind) == signed(*best)
        assert (" = " in question.working) == (theme == "discard")
        if theme == "discard":
            sums = re.findall(r": (\S+) (.) (\S+) = (\S+)\.", question.working)
            values = [Decimal(value.replace("−", "-")) for *_, value in sums]
            assert [Decimal(hand) + signed(sign, crib) for hand, sign, crib, _ in sums] == values
            assert values[0] == signed(*best)
            assert question.working.count("averages") == len(sums) == 2


def test_a_discard_is_set_beside_the_next_best_in_figures_that_add_up():
    (puzzle,) = (each for each in bank(THEMES["discard"]) if each.worth[-3:] == (1.1, 2.28, 5.28))
    question = build(puzzle.spec)
    assert re.findall(r"= (.*)\.", question.working) == ["5.28", "2.28"]
    assert "Next best, discarding the 7 and the 12 gains 2.28" in question.working
    assert "does better by 3.00" in question.check("6-1 6-6").feedback


def test_a_discard_that_the_coach_judges_afresh_has_only_figures_that_add_up():
    question = build({"kind": "best_move", "position": bank(THEMES["discard"])[0].position})
    assert question.working.count("averages") == question.working.count(" = ") == 2


def test_a_teachers_reason_for_a_discard_is_shown_whole():
    why = "Your crib averages 4 with anything."
    assert why in build(bank(THEMES["discard"])[0].spec | {"why": why}).working


def test_a_chance_is_the_same_in_a_puzzles_verdict_and_in_its_reason():
    (puzzle,) = (each for each in bank(THEMES["race"]) if each.worth[-2:] == (13.35, 9.21))
    working = build(puzzle.spec).working
    assert "wins about 13.4% of games" in working and "13.4% against 5.5%" in working


def signed(word, figure):
    return -Decimal(figure) if word in ("loses", "−") else Decimal(figure)


def test_equal_totals_may_be_listed_together_and_are_called_by_their_name():
    question = build({"kind": "find", "five": "6-0 5-1 4-2 3-3 1-0", "what": "pair"})
    verdict = question.check("6-0 5-1 4-2 3-3")
    assert verdict == Verdict(True, "Four 6s are a double pair royal: six pairs, for 12.")
    assert "more to find" in question.check("6-0 5-1 4-2").feedback
    assert "A pair is two equal totals" in question.check("6-0 5-1 1-0").feedback
    board = ask(build({"kind": "find", "five": "5-0 4-1 3-2 6-6 1-0", "what": "pair"}))
    assert "Right. Three 5s are a pair royal" in press(board, "5-0", "4-1", "3-2", "Check")
    board = CountingBoard("6-0 5-1 4-2 3-3 1-0")
    assert "royal" not in press(board, "6-0", "5-1", "Pair")
    assert "double pair royal" in press(board, "6-0", "5-1", "4-2", "3-3", "Pair")


def test_a_working_has_a_line_for_each_way_of_scoring_and_a_run_is_no_sum():
    assert build(count("2-1 2-2 3-1 3-2 4-4")).working.split("\n") == [
        "Fifteen twice, for 4: 3 + 4 + 8.",
        "A pair for 2: 4, 4.",
        "A run of three twice, for 6: 3, 4, 5.",
        "That is 12 in all.",
    ]
    question = build(RUNS)
    assert question.form.on_paper(question.answers[0]) == "3, 4, 5; 3, 4, 5"


def test_an_answer_in_points_is_never_told_to_add_a_per_cent_sign():
    for spec, answer in (
        (A_SIXTH, "17"),
        ({"kind": "discard_value", "hand": 5.5, "crib": 5, "dealer": False}, "50"),
    ):
        assert "%" not in build(spec).check(answer).feedback
