"""An author's own questions, in a TOML file and in Python."""

import json
from contextlib import suppress
from importlib.resources import files
from itertools import product

import pytest

from domino_lessons import DominoError, tiles
from domino_lessons.classroom.sheets.own_sheet import OwnSheet
from domino_lessons.practice import ask
from domino_lessons.questions.catalogue import entries
from domino_lessons.questions.kinds import build
from domino_lessons.questions.own import LARGEST_FILE, make_question, parse

FILE = """
title = "Zoë's quiz"

[given]
title = "Three fives"
kind = "count"
five = "0-0 5-0 4-1 3-2 5-5"
prompt = "No pencils. {prompt}"

[dealt]
recipe = "count"
level = 2
prompt = "Count it {aloud}."
hints = ["Fifteens first."]

[dealt-too]
recipe = "count"

[which]
kind = "choice"
prompt = "Who scores the crib?"
options = ["The dealer", "The other player"]
answer = "the dealer"

[half]
kind = "number"
prompt = "What is half of 5?"
answer = 2.5
"""
COUNT = '[q]\nkind = "count"\nfive = "0-0 5-0 4-1 3-2 5-5"\n'
CHOICE = '[q]\nkind = "choice"\nprompt = "?"\n'


def read_bytes(data):
    return OwnSheet(parse(data))


def read(text):
    return read_bytes(text.encode())


def test_a_file_gives_questions_that_survive_being_stored():
    found = read(FILE)
    assert found.title == "Zoë's quiz"
    assert OwnSheet(json.loads(json.dumps(found.plain))) == found
    specs = json.loads(json.dumps([each.spec("Ann") for each in found.questions]))
    given, dealt, _, which, half = map(build, specs)
    assert given.prompt == "No pencils. With the starter, what does this hand score?"
    assert (dealt.prompt, dealt.hints) == ("Count it {aloud}.", ["Fifteens first."])
    assert (given.answer, which.answer, half.answer) == ("22", "The dealer", "2.5")
    assert half.check("5/2").right and not half.check("2").right
    assert "rule out" in which.check("The other player").feedback


def test_a_recipe_deals_by_pupil_question_and_level():
    given, dealt, other, *_ = read(FILE).questions
    assert given.spec("Ann") == given.spec("Bob")
    assert dealt.spec("Ann", level=1) == dealt.spec("Ann", level=3) != dealt.spec("Bob")
    assert other.spec("Ann", level=1) != other.spec("Ann", level=2)
    assert other.spec("Ann", level=2)["five"] != dealt.spec("Ann")["five"]


def test_a_file_of_the_courses_own_bank_is_such_a_file():
    bank = files("domino_lessons.questions").joinpath("bank", "09.toml").read_bytes()
    for each in read_bytes(bank).questions:
        assert (each.title, each.spec(0)) == (entries()[each.id].title, entries()[each.id].spec)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_notepad_saves_it(encoding):
    assert read_bytes(FILE.replace("\n", "\r\n").encode(encoding)) == read(FILE)


def test_a_file_as_it_gets_typed_or_pasted():
    messy = FILE.replace('"count"', '"Count "').replace(" = ", "\N{NO-BREAK SPACE}= ")
    assert read(messy.replace("\n", "\r")).questions == read(FILE).questions


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (COUNT.replace("count", "cuont"), "“q”. Key “kind”.*Did you mean “count”"),
        (COUNT.replace("five", "fives"), "“q”. Key “fives”.*Did you mean “five”"),
        (COUNT.replace("5-5", "5-7"), "“q”. Key “five”: 5-7 is not in the double-six set"),
        (COUNT.replace(" 5-5", ""), "“q”. Key “five”: It needs 5 tiles, but has 4"),
        (COUNT + 'only = "run"', "“q”. Key “only”: It must be a list"),
        (COUNT + 'only = ["flush"]', "Key “only”: It must be “fifteen”, “pair” or “run”"),
        (COUNT + "prompt = 3", "Key “prompt”: It must be text"),
        (COUNT + "title = 2026-01-05", "Key “title”: It must be text"),
        (COUNT + 'recipe = "count"', "either a kind or a recipe"),
        (COUNT + COUNT, "“q”. Line 4.*twice"),
        (COUNT + "prompt = “Count”", "“q”. Line 4, “prompt = .*straight quotes"),
        ('[q]\nkind = "count"', "“q”. Key “five”: It is missing"),
        ('[q]\nfive = "1-1"', "“q”. Key “kind”: It is missing"),
        ('[q]\nkind = "fits"\nline = "1-2"\nhand = "2-1"', "Keys “line” and “hand”: 2-1 appears"),
        ('[q]\nkind = "choose"\namong = 999999999\nsize = 3', "“among”: It must be from 1 to"),
        ('[q]\nkind = "number"\nprompt = "?"\nanswer = "lots"', "“answer”: “lots” is not a"),
        ('[q]\nkind = "number"\nprompt = "?"\nanswer = nan', "“answer”: It must be a number"),
        (CHOICE + "options = [1, 2]\nanswer = 3", "“answer”: “3” is not one of the options"),
        (CHOICE + "options = [1, 1]\nanswer = 1", "“options”: “1” is there twice"),
        ('[q]\nrecipe = "counts"', "“q”. Key “recipe”.*Did you mean “count”"),
        ('[q]\nrecipe = "count"\nlevel = 4', "“q”. Key “level”: It must be from 1 to 3"),
        ('[q]\nrecipe = "count"\nlevel = "2"', "“level”: It must be a whole number without quotes"),
        ('[q]\nrecipe = "count"\nfive = "1-1"', "“q”. Key “five”: There is no such key"),
        ('[a]\nkind = "x"\n[b]\nkind = "y"', "“a”.*\n.*“b”"),
        ('kind = "count"', "Key “kind”: It is in no question"),
        ("version = 2\n" + COUNT, "reads version 1"),
        ("", "no questions"),
        pytest.param("#" * (LARGEST_FILE + 1), "200,000 bytes", id="too large"),
        pytest.param("".join(f"[q{n}]\n" for n in range(101)), "over 100", id="too many"),
    ],
)
def test_a_fault_is_named_with_its_question_and_key(text, cause):
    with pytest.raises(DominoError, match=cause):
        read(text)


def test_a_file_that_is_not_unicode_or_western_text_is_refused():
    prompt = 'prompt = "Сколько очков на этой кости? Сложите обе половины."'
    with pytest.raises(DominoError, match="Save the file as UTF-8"):
        read_bytes((COUNT + prompt).encode("cp1251"))


def number(prompt, answer="28"):
    """The question in a file that has this prompt, quotes and all."""
    (found,) = read(f'[q]\nkind = "number"\nprompt = {prompt}\nanswer = "{answer}"').questions
    return build(found.spec(0))


@pytest.mark.parametrize("typed", [r"\times", r"\div", r"\frac{1}{2}", r"\neq", r"\beta", r"\(x"])
def test_a_backslash_is_never_lost_in_silence(typed):
    with pytest.raises(DominoError, match=r"“q”. Line 3, .*backslash"):
        number(f'"7 {typed} 4"')
    assert number(f"'7 {typed} 4'").prompt == f"7 {typed} 4"
    assert number(f'"7 \\{typed} 4"').prompt == f"7 {typed} 4"


def test_line_breaks_and_tabs_that_are_meant_are_kept():
    assert number(r'"Add\nthese"').prompt == number('"""Add\nthese"""').prompt == "Add\nthese"
    assert number('"Add\tthese"').prompt == "Add\tthese"
    assert "Add these.\n12\n7" in ask(number('"""Add these.\n12\n7"""')).html


def test_a_name_may_have_dots():
    names = ["1", "1.a", "1.b.i", "2.1"]
    found = read("".join(COUNT.replace("[q]", f"[{name}]") for name in names))
    assert [each.id for each in found.questions] == names
    assert OwnSheet(found.plain) == found


def test_a_per_cent_sign_too_many_or_too_few_is_asked_again():
    with pytest.raises(DominoError, match="no % sign"):
        number('"What percentage are doubles?"', "25").check("25%")
    for asked in (number('"How many are doubles?"', "25%"), number('"What chance?"', "7/28")):
        with pytest.raises(DominoError, match="add the % sign"):
            asked.check("25")
    assert "%" not in number('"How many points?"', "0.25").check("25").feedback


@pytest.mark.slow
def test_any_value_for_any_key_gives_a_sound_question_or_a_clear_refusal():
    odd = ["", "go", "6-6", "1-0 2-1 3-2", -1, 0, 2, 10**20, 1.5, True, [], [0], ["A"], {}]
    built = []
    for spec in {each.spec["kind"]: each.spec for each in entries().values() if each.spec}.values():
        for key, value in product(spec, odd):
            with suppress(DominoError):
                built.append(build(spec | {key: value}))
    assert len(built) > 50
    assert [each.spec for each in built if not each.check(each.answer).right] == []


def test_an_authors_hints_are_not_given_away_with_a_wrong_answer():
    asked = make_question("set_size", top=3, hints=["It is ten."])
    assert asked.check("4").feedback == make_question("set_size", top=3).check("4").feedback


def test_a_question_made_in_python():
    asked = make_question("count", five=tiles("0-0 5-0 4-1 3-2 5-5"), title="Three fives")
    assert asked.check("22").right
    with pytest.raises(DominoError, match="Key “five”: It must be text in quotes, not “5”"):
        make_question("count", five=5)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"hand": "2-1 2-3", "holds": 7, "lacks": [0, 1, 3, 4, 5]}, "not 7 tiles left"),
        ({"hand": "6-6", "holds": 1, "lacks": [2]}, "no move to choose"),
    ],
)
def test_a_hidden_hand_that_cannot_be_is_refused(keys, cause):
    with pytest.raises(DominoError, match=cause):
        make_question("best_on_average", line="2-2", **keys)


@pytest.mark.parametrize(
    ("kind", "keys", "ending"),
    [
        ("suit", {"number": 4, "among": "6-6"}, "has no tiles."),
        ("ruled_out", {"line": "2-2", "among": "6-6"}, "None of these fits."),
        (
            "hand_chance",
            {"six": "0-0 1-0 1-1 3-2 4-4 6-3", "discard": "0-0 6-3", "need": 24},
            "No starter is enough.",
        ),
    ],
)
def test_an_answer_of_none_is_explained_in_a_whole_sentence(kind, keys, ending):
    assert make_question(kind, **keys).working.endswith(ending)
