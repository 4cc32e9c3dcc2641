"""The computer players, and tournaments between players good and bad."""

import sys

import pytest

from domino_lessons import DominoError, Tile, analysis, block, cribbage, tiles
from domino_lessons.analysis import tournament
from domino_lessons.analysis.contest import interval
from domino_lessons.analysis.players import at_random, expert, greedy, heaviest_first, long_suit

BOOK = block.Deal.start("6-6 5-2 5-0 4-3 4-0 2-2 2-1", "6-4 6-3 6-1 5-4 5-1 3-0 1-1")


def match(a, b, game="english", deals=10, **options):
    return tournament([a, b], game, deals, progress=False, **options).matches[0]


def test_the_players_on_the_worked_hand():
    assert str(heaviest_first(BOOK.view(0))) == "6-6"
    for player in (long_suit, expert):
        assert str(player(BOOK.view(0))) == "2-2"
        assert str(player(BOOK.replay("2-2 go").view(0))) == "2-5"
        assert player(BOOK.play("2-2").view(1)) == block.GO


def test_greedy_keeps_and_pegs_the_most_points():
    now = cribbage.Round.start("6-6 5-0 4-1 3-3 4-0 6-4", "6-5 1-0 1-1 2-0 2-1 2-2", "3-0")
    assert greedy(now.view(0)) == tiles("6-6 6-4")
    assert greedy(now.discard("6-6 6-4").discard("1-0 2-2").play("4-0").view(1)) == Tile(6, 5)


def test_at_random_varies_between_views_but_not_between_calls():
    views = [block.Deal.random(seed).view(0) for seed in range(60)]
    places = [view.moves.index(at_random(view)) for view in views]
    assert set(places) == set(range(7))
    assert places == [view.moves.index(at_random(view)) for view in views]


def test_the_levels():
    assert [analysis.opponent("english", x) for x in analysis.LEVELS] == [
        at_random,
        long_suit,
        expert,
    ]
    assert [analysis.opponent("cribbage", x) for x in analysis.LEVELS] == [
        at_random,
        greedy,
        expert,
    ]


@pytest.mark.parametrize(("game", "steady"), [("english", long_suit), ("cribbage", greedy)])
def test_steady_beats_gentle(game, steady):
    assert match(steady, at_random, game, 100).low > 0


@pytest.mark.parametrize("game", ["english", "cribbage"])
@pytest.mark.parametrize(("whole_games", "level"), [(False, 0), (True, 0.5)])
def test_a_player_ties_itself_exactly_because_the_seats_are_swapped(game, whole_games, level):
    result = match(at_random, at_random, game, 3, whole_games=whole_games)
    assert result.names == ("at_random", "at_random (2)")
    assert (result.mean, result.low, result.high, result.deals) == (level, level, level, 3)


def test_a_match_agrees_with_playing_its_deals_by_hand():
    total = 0
    for number in range(5):
        for seat, seats in enumerate([(long_suit, at_random), (at_random, long_suit)]):
            deal = block.Deal.random(f"7/{number}")
            while not deal.result:
                deal = deal.play(seats[deal.turn](deal.view(deal.turn)))
            total += deal.result.value(seat)
    assert match(long_suit, at_random, deals=5, seed=7).mean == pytest.approx(total / 10)


def test_a_round_robin():
    players = {"any": at_random, "heavy": heaviest_first, "book": long_suit}
    standings = tournament(players, deals=100, progress=False)
    assert [m.names for m in standings.matches] == [
        ("any", "heavy"),
        ("any", "book"),
        ("heavy", "book"),
    ]
    assert [row.name for row in standings.players] == ["book", "heavy", "any"]
    assert sum(row.mean for row in standings.players) == pytest.approx(0)
    assert str(standings).startswith("book: +")


@pytest.mark.parametrize(("size", "t"), [(2, 12.706), (6, 2.571), (10, 2.262), (100, 1.984)])
def test_intervals_match_the_tables_of_students_t(size, t):
    mean, low, high = interval([4, 6] * (size // 2), shares=False)
    assert (mean, high - mean) == (5, pytest.approx(t / (size - 1) ** 0.5, rel=1e-3))
    assert mean - low == pytest.approx(high - mean)


@pytest.mark.parametrize("game", ["english", "cribbage"])
def test_a_move_may_be_written_as_text(game):
    assert match(lambda view: str(at_random(view)), at_random, game).high == 0


def test_a_tile_will_do_unless_it_fits_both_ends():
    forfeit = match(lambda view: view.moves[0].tile, at_random, deals=50).forfeit
    assert "fits both ends" in forfeit.reason
    assert forfeit.view.moves[0].tile == forfeit.view.moves[1].tile


def endless(view):
    while True:
        pass


@pytest.mark.parametrize(
    ("game", "player", "reason"),
    [
        ("english", lambda view: 1 / 0, "It raised ZeroDivisionError: “division by zero”."),
        ("english", lambda view: sys.exit(), "It raised SystemExit"),
        ("english", endless, "It took too long"),
        ("english", lambda view: None, "It returned None, which means go. You may say go only"),
        ("english", lambda view: "go", "You may say go only when no tile fits."),
        ("english", lambda view: 3, "“3” is not a tile"),
        ("english", lambda view: view.moves, "is not a tile"),
        ("english", lambda view: view.they_may_hold[0], "You do not hold"),
        ("english", lambda view: block.Move("6-6", []), "It returned a broken Move"),
        ("english", greedy, 'A tournament needs game="cribbage"'),
        ("cribbage", lambda view: view.hand[0], "Each player discards two tiles"),
        ("cribbage", lambda view: view.hand[:2], "is one tile, but this is 2 tiles"),
        ("cribbage", lambda view: None, "must first discard"),
        ("cribbage", long_suit, 'A tournament needs game="english"'),
        ("english", lambda view: view.phase, 'A tournament needs game="cribbage"'),
        ("english", lambda view: view.phaze, "It raised AttributeError"),
    ],
)
def test_forfeits(game, player, reason):
    standings = tournament({"bad": player, "good": at_random}, game, 5, progress=False)
    forfeit = standings.matches[0].forfeit
    assert forfeit.name == "bad" and forfeit.view.moves
    assert reason in forfeit.reason
    assert str(standings).startswith("good: won by forfeit\nbad forfeits. ")


def test_a_forfeit_names_the_learners_own_line():
    def careless(view):
        best = max(move for move in view.moves if move.tile == "none")
        return best

    reason = match(careless, at_random).forfeit.reason
    line = careless.__code__.co_firstlineno + 1
    assert f"It stopped at line {line}: “best = max(move for move in" in reason


def test_a_forfeit_leaves_the_other_matches_alone():
    standings = tournament([lambda view: 3, long_suit, at_random], deals=10, progress=False)
    assert standings.matches[-1] == match(long_suit, at_random)
    assert standings.players[-1].name == "<lambda>"


def test_an_interrupt_stops_the_tournament():
    def interrupted(view):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        match(interrupted, at_random)


def test_progress(capsys):
    calls = []
    tournament([long_suit, at_random], deals=2, progress=lambda *call: calls.append(call))
    assert (calls, capsys.readouterr().out) == ([(0, 2), (1, 2), (2, 2)], "")
    tournament([long_suit, at_random], deals=2)
    assert capsys.readouterr().out.split("\r")[-1] == f"[{'#' * 30}] 100%\n"


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: tournament([at_random]), "2 to 100 players, not 1"),
        (lambda: tournament(at_random), "Give the players in a list"),
        (lambda: tournament([at_random, "expert"]), "“expert” is not a function"),
        (lambda: tournament([at_random, expert], "chess"), "There is no game called “chess”"),
        (lambda: tournament([at_random, expert], deals=10**9), "from 2 to 100,000 deals"),
        (lambda: analysis.opponent("english", "hard"), '"steady" or "expert"'),
        (lambda: expert(BOOK), "needs one seat's view"),
        (lambda: at_random(BOOK.view(1)), "It is not seat 1's turn"),
    ],
)
def test_refusals(attempt, message):
    with pytest.raises(DominoError, match=message):
        attempt()
