"""The tournament command, on a small class with every kind of player in it."""

from statistics import fmean

import pytest
from classroom_samples import exercises, notebook, rows, run, sample_class, write

from domino_lessons import DominoError
from domino_lessons.analysis import players, tournament
from domino_lessons.classroom.isolated import processes
from domino_lessons.classroom.pupil.handin import Try

pytestmark = pytest.mark.slow  # Each player has a Python of its own.


def player(body, name="my_player"):
    return f"import itertools, os\ndef {name}(view):\n    {body}\n"


def played(tmp_path, files, *options):
    out = tmp_path / "out"
    work = write(tmp_path / "in", files)
    run("tournament", work, "--out", out, "--run-code", "--deals", 6, *options)
    return {row["Name"]: row for row in rows((out / "league.csv").read_bytes())}, out


def test_each_player_that_fails_forfeits_alone(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(processes, "SECONDS", 1)
    script = player("return view.moves[-1]", "mine") + "player = mine"
    files = {
        "First.ipynb": notebook(player("return view.moves[0]"), "tournament([], deals=10**5)"),
        "last.json": exercises("<b>Last", lesson=13, python={"player": Try(script)}),
        "Hangs.ipynb": notebook(player("return sum(itertools.count())")),
        "Careless.ipynb": notebook(player("return view.hand[0]")),
        "Unfinished.ipynb": notebook("def my_player(view)\n    pass"),
        "class.json": exercises("No Player", lesson=13),
    }
    write(tmp_path, {"class.json": sample_class(["First", "Absent"]).write()})
    book, out = played(tmp_path, files, "--class", tmp_path / "class.json", "--seed", 0)
    assert {name: row["Status"] for name, row in book.items()} == {
        "First": "played",
        "Absent": "missing",
        "<b>Last": "played",
        "Careless": "forfeit",
        "Hangs": "forfeit",
        "Unfinished": "forfeit",
    }

    # The others' figures are just those of a tournament without the three.
    entrants = {"First": lambda view: view.moves[0], "<b>Last": lambda view: view.moves[-1]}
    course = (players.long_suit, players.heaviest_first, players.at_random)
    direct = tournament(entrants | {p.__name__: p for p in course}, deals=6, progress=False)
    ranked = [each for each in direct.players if each.name in entrants]
    for place, each in enumerate(ranked, 1):
        row = book[each.name]
        means = [m.mean for m in direct.matches if set(m.names) & set(entrants) == {each.name}]
        found = [float(row[h]) for h in ("Points a deal", "Low", "High", "Against the course")]
        assert found == pytest.approx([each.mean, each.low, each.high, fmean(means)], abs=0.006)
        assert row["Place"] == str(place)

    forfeits, league = (
        (out / f"{name}.html").read_text("utf-8") for name in ("forfeits", "league")
    )
    careless, hangs, unfinished = forfeits.split("<section")[1:]
    assert "<svg" in careless and "It returned" in careless
    assert "<svg" in hangs and "was stopped after" in hangs
    assert "cannot read" in unfinished and "It has no player" in unfinished
    assert "&lt;b&gt;Last" in league and "Hangs" not in league
    assert "<h1>" in league and "<h1>" in forfeits and league.count('r="7"') == 5
    assert league.count("&lt;") == 1
    said = capsys.readouterr()
    assert "no security sandbox" in said.out and "The class" in said.err and "100%" in said.err


def test_cribbage_players_and_the_allowance_for_thinking(tmp_path):
    files = {"Ann.ipynb": notebook(player("return view.moves[0]", "my_pegger"))}
    book, out = played(tmp_path / "1", files, "--game", "cribbage")
    page = (out / "league.html").read_text("utf-8")
    assert "Points a round" in page and "same 6 rounds" in page and "a deal" not in page
    assert book["Ann"]["Status"] == "played" and float(book["Ann"]["Against the course"]) < 0
    thinks = "[n for n in range(10**6)]\n    return view.moves[0]"
    files = {"Bob.ipynb": notebook(player(thinks, "slow"))}
    book, _ = played(tmp_path / "2", files, "--player", "slow")
    assert book["Bob"]["Status"] == "forfeit" and "is allowed 0.02" in book["Bob"]["Notes"]


def test_a_mark_is_the_pupils_own_whoever_else_hands_in(tmp_path, monkeypatch):
    chance = (
        "import random, numpy\ndice = numpy.random.default_rng()\nseen = []\n"
        "def my_player(view):\n    seen.append(view)\n"
        "    n = dice.integers(9) + numpy.random.randint(9) + random.Random().randrange(9)\n"
        "    return view.moves[(n + random.randrange(9) + len(seen)) % len(view.moves)]"
    )
    # This one has moves enough for one match, and so has to be started afresh for each.
    tires = "import itertools\nmoves = [0]\n" + player(
        "moves[0] += 1\n    return view.moves[0] if moves[0] < 85 else 1 / 0"
    )
    spoils = "import random\nrandom.randrange = lambda n: 0\n" + player("return view.moves[0]")
    files = {"Bea.ipynb": notebook(chance), "Eve.ipynb": notebook(tires)}
    few, _ = played(tmp_path / "1", files)
    monkeypatch.setattr("domino_lessons.classroom.league.PROCESSES", 1)
    again, _ = played(tmp_path / "2", files)
    more, _ = played(tmp_path / "3", files | {"Abe.ipynb": notebook(spoils)})
    assert few == again and {row["Status"] for row in more.values()} == {"played"}
    assert all(few[name]["Against the course"] == more[name]["Against the course"] for name in few)


def test_no_code_runs_without_consent(tmp_path):
    trace = tmp_path / "trace"
    work = write(tmp_path / "in", {"a.ipynb": notebook(f"my_player = open({str(trace)!r}, 'w')")})
    with pytest.raises(DominoError, match="--run-code"):
        run("tournament", work, "--out", tmp_path / "out")
    assert not trace.exists()


@pytest.mark.parametrize(("option", "cause"), [("--deals", "from 2 to"), ("--think", "some time")])
def test_a_setting_of_nought_is_refused(tmp_path, option, cause):
    with pytest.raises(DominoError, match=cause):
        played(tmp_path, {"Ann.ipynb": notebook(player("return view.moves[0]"))}, option, 0)


def test_a_missing_package_is_named_with_the_forfeit(tmp_path):
    book, _ = played(tmp_path, {"Ann.ipynb": notebook("import absent", player("absent.move()"))})
    assert "It imports absent, not installed here." in book["Ann"]["Notes"]


def test_a_handed_in_player_can_read_its_data_at_each_move(tmp_path):
    reads = player("return view.moves[int(open('n.txt').read())]", "player")
    script = f"__import__('pathlib').Path('n.txt').write_bytes(b'0')\n{reads}"
    files = {"ann.json": exercises("Ann", lesson=13, python={"player": Try(script)})}
    assert played(tmp_path, files)[0]["Ann"]["Status"] == "played"


def test_a_missing_package_is_not_blamed_for_another_error(tmp_path):
    book, _ = played(tmp_path, {"Ann.ipynb": notebook("import absent", player("return [][0]"))})
    assert "IndexError" in book["Ann"]["Notes"] and "absent" not in book["Ann"]["Notes"]
