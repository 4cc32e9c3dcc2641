"""The rules stand alone, and both games are driven in the same way."""

import os
import subprocess
import sys
import textwrap
import venv
from pathlib import Path

import pytest
from pressing import BOOK

import domino_lessons
from domino_lessons import block, cribbage

OPENING = textwrap.dedent("\n".join(domino_lessons.__doc__.splitlines()[2:12]))


def test_importing_the_rules_loads_little_else():
    script = "import sys; from domino_lessons import block, cribbage; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    ours = [name.split(".")[1] for name in loaded if name.startswith("domino_lessons.")]
    assert set(ours) == {"tile", "block", "cribbage", "errors", "_support"}
    assert len(ours) <= 14


def test_help_opens_with_a_whole_game(capsys):
    exec(OPENING, {})
    assert "has won" in capsys.readouterr().out


@pytest.mark.slow
def test_the_rules_run_with_no_other_package(tmp_path):
    venv.create(tmp_path)
    python = tmp_path / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    pip = [sys.executable, "-m", "pip", "--python", python]
    subprocess.check_call([*pip, "install", "--no-deps", Path(__file__).parents[2]])
    script = f"{OPENING}\nfrom domino_lessons import cribbage\nprint(cribbage.Game.start())"
    said = subprocess.check_output([python, "-I", "-c", script], cwd=tmp_path, text=True)
    assert "has won" in said and "Non-dealer" in said


def test_a_deal_prints_as_it_would_be_written_down():
    assert str(BOOK.replay("2-2 go 2-5")).splitlines() == [
        "A: 6-6 5-0 4-3 4-0 2-1",
        "B: 6-4 6-3 6-1 5-4 5-1 3-0 1-1",
        "Line: 2-2 2-5",
        "B to play.",
    ]


@pytest.mark.parametrize("kind", [block.Game, cribbage.Game])
def test_one_loop_plays_either_game(kind):
    assert len({kind.start().seed for _ in range(5)}) > 1
    game = kind.start(1)
    while not game.over:
        seat = game.to_move
        game = game.advance() if seat is None else game.move(game.view(seat).moves[0], seat=seat)
    assert game.to_move is None
    assert game.scores == tuple(sum(deal.points[seat] for deal in game.deals) for seat in (0, 1))
