"""What the prose claims and no cell shows: of every way to play a table, or under a fold."""

from collections import Counter

import pytest
from lesson_reader import Reader

from domino_lessons import block, cribbage
from domino_lessons.analysis import players, tournament


def table_in(lesson, task):
    reader = Reader(lesson)
    reader.run("import ask" if lesson < 20 else "import check")
    return reader.run(task).value.deal


def endings(deal, opponent):
    """Every way that a deal can end, whatever the reader does."""
    if deal.over:
        return [deal]
    moves = [opponent(deal.view(1))] if deal.turn else deal.moves
    return [end for move in moves for end in endings(deal.play(move), opponent)]


def test_the_reader_cannot_help_winning_the_first_deal():
    ends = endings(table_in(0, "Lay all three"), players.long_suit)
    assert {(end.result.kind, end.result.winner) for end in ends} == {("out", 0)}


def test_the_reader_lays_all_four_and_hears_a_go_in_lesson_2():
    ends = endings(table_in(2, "Lay all four"), players.long_suit)
    assert all(not end.hands[0] and block.GO in end.log[1::2] for end in ends)


def test_the_show_scores_more_than_the_play_in_lesson_7_after_any_discard():
    start = table_in(7, "Which stage scores most").move("1-0 3-0")
    for discard in start.view(0).moves:
        round = start.move(discard)
        while not round.over:
            if round.to_move is None:
                round = round.advance()
            else:
                round = round.move(players.greedy(round.view(round.to_move)))
        points = Counter()
        for each in round.scored:
            points[each.source == "play"] += each.points
        assert points[False] > points[True]


def test_one_swap_makes_the_best_hand_in_lesson_9():
    reader = Reader(9)
    assert 'value="2-0 3-1 3-2 4-2 3-3"' in reader.cells[reader.place("@interact")]
    assert cribbage.count("2-2 3-1 3-2 4-2 3-3").total == 24


@pytest.mark.slow
def test_a_finished_deal_is_drawn_with_nobody_to_play():
    names = Reader(14).run_all().names
    assert "turn" not in names["picture"](names["ending"]).text
    deals = {seed: names["new_deal"](seed) for seed in range(1, 21)}
    lines = {seed: names["play"](deal, max) for seed, deal in deals.items()}
    assert max(map(len, lines.values())) <= 20
    endings = {seed: names["replay"](deals[seed], lines[seed]) for seed in deals}
    level = {seed: end[0] for seed, end in endings.items() if names["score"](end) == 0}
    assert list(level) == [2, 12]
    assert list(map(names["pips"], level[2])) == [14, 14] and level[12] == ((), ((0, 0),))


@pytest.mark.slow
def test_a_bonus_for_doubles_does_what_the_fold_says():
    reader = Reader(13)
    reader.change_and_run("3 * len(next_moves)", "3 * len(next_moves) + 6 * move.tile.is_double")
    pair = [reader.names["my_player"], players.heaviest_first]
    first, fresh, longer = (
        tournament(pair, deals=deals, seed=seed, progress=False).matches[0]
        for deals, seed in ((400, 0), (400, 1), (1600, 1))
    )
    assert [round(each.mean, 1) for each in (first, fresh, longer)] == [1.6, 0.7, 0.5]
    assert first.low > 0 > fresh.low and 0 < longer.low < 0.1


def test_two_sevens_and_the_goal_go_together_in_lesson_20():
    ends = endings(table_in(20, "class Sevens"), players.at_random)
    assert {(end.move_points[0] == 10, end.points[0] >= 20) for end in ends} == {
        (True, True),
        (False, False),
    }


@pytest.mark.parametrize("cell", ["Your table will be here", "Your tournament will be here"])
def test_the_project_says_what_to_run_first_after_a_restart(cell, capsys):
    reader = Reader(20)
    reader.run("import check")
    reader.run(cell)
    assert cell in capsys.readouterr().out


@pytest.fixture(scope="module")
def project():
    reader = Reader(20, "solutions")
    reader.cells = [cell.split("\n\n\nstep_")[0].split("\n\n\ncheck(")[0] for cell in reader.cells]
    reader.change("deals=300", "deals=2")
    return reader.run_all().names


def test_the_scores_that_the_project_works_by_hand(project):
    def points(line):
        return project["FivesAndThrees"]().points(block.Line.of(line))

    examples = ("6-4 4-3", "4-4 4-1 1-2", "1-4 4-6", "6-6", "6-6 6-3")
    assert list(map(points, examples)) == [3, 2, 0, 4, 8]
    assert [points(f"6-6 6-{end}") for end in range(6)] == [4, 0, 0, 8, 0, 0]
    assert max(map(project["points_for"], range(23))) == 8


@pytest.mark.slow
def test_the_careful_player_does_what_the_fold_says(project):
    def match(**options):
        pair, rules = [project["careful"], project["greedy"]], project["FivesAndThrees"]()
        return tournament(pair, rules=rules, progress=False, **options).matches[0]

    first, fresh = match(deals=300), match(deals=300, seed=1)
    assert (round(first.mean, 1), round(fresh.mean, 1)) == (0.9, 0.5) and fresh.low > 0
    assert 0.57 < match(deals=100, whole_games=True, target=61).mean < 0.63
