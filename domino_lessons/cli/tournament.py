"""The `tournament` command."""

import argparse
from functools import partial

from ..analysis.ranking import signed
from ..classroom.league.pages import league_files
from ..classroom.league.table import Settings, check_has_player, play
from ..errors import DominoError
from .hand_ins import MOST_LINES, NO_SANDBOX, add_arguments, print_doubts, read_register
from .terminal import save_files, watch_progress

_IN_THE_LESSON = {"english": "my_player", "cribbage": "my_pegger"}
_SEED = "league 7919"
"""Not lesson 13's, so that a player tuned to the deals there gains nothing."""


def add_options(command: argparse.ArgumentParser) -> None:
    add_arguments(command)
    add = command.add_argument
    add("--run-code", action="store_true", help="agree to run pupils' Python, with no sandbox")
    add("--game", choices=list(_IN_THE_LESSON), default="english", help="(default: %(default)s)")
    add("--deals", metavar="N", type=int, default=50, help="in each match (default: %(default)s)")
    add("--seed", metavar="WORD", default=_SEED, help="any word, for other deals")
    add("--player", metavar="NAME", help="its name in a notebook (default: as in lesson 13)")
    add(
        "--think", metavar="SECONDS", type=float, default=0.02,
        help="the mean allowed for a move, at a million steps to the second (default: %(default)s)",
    )  # fmt: skip


def run(args: argparse.Namespace) -> int:
    if not args.run_code:
        raise DominoError(
            "A tournament runs pupils' code, which can do whatever you can do on this computer. "
            "Add --run-code to agree."
        )
    settings = Settings(
        args.game,
        function=args.player or _IN_THE_LESSON[args.game],
        deals=args.deals,
        seed=args.seed,
        seconds_a_move=args.think,
    )
    register, placing_file = read_register(args, partial(check_has_player, settings.function))
    if not any(person.works for person in register.people):
        print_doubts(register, register.problems)
        raise DominoError("No player was handed in, so nothing was written.")
    print(NO_SANDBOX)
    league = play(register, settings, watch_progress)
    save_files(league_files(league) | placing_file, args.out)
    print(league.summary)
    for row in league.ranked[:MOST_LINES]:
        mean, low, high = map(signed, row.figures or ())
        print(f"{row.place or '':>4}  {row.name}: {mean} ({low} to {high})")
    for row in league.forfeits:
        assert row.out
        print(f"{row.name} forfeits. {row.out.reason}")
    print_doubts(register, register.problems)
    print(f"In {args.out}, show league.html. See also forfeits.html, and league.csv for marks.")
    return 0
