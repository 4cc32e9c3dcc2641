"""The `tournament` command."""

import argparse
from functools import partial

from ..analysis.contest import MOST_DEALS
from ..analysis.ranking import signed
from ..classroom.league.matches import Settings
from ..classroom.league.table import League, check_has_player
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
    if not 2 <= args.deals <= MOST_DEALS:
        raise DominoError(f"Choose from 2 to {MOST_DEALS:,} deals, not {args.deals}.")
    if not args.think > 0:
        raise DominoError("A player has to be allowed some time for a move.")
    function = args.player or _IN_THE_LESSON[args.game]
    register, placing_file = read_register(args, partial(check_has_player, function))
    if not any(person.works for person in register.people):
        print_doubts(register)
        raise DominoError("No player was handed in, so nothing was written.")
    print(NO_SANDBOX)
    settings = Settings(args.game, function, args.deals, args.seed, args.think)
    league = League(register, settings, watch_progress)
    save_files(league.files() | placing_file, args.out)
    print(league.summary)
    for each in league.ranked[:MOST_LINES]:
        figures = f"{signed(each.mean)} ({signed(each.low)} to {signed(each.high)})"
        print(f"{league.place(each) or '':>4}  {league.labels[each.name]}: {figures}")
    for forfeit in league.forfeits:
        print(f"{league.labels[forfeit.name]} forfeits. {forfeit.reason}")
    print_doubts(register)
    print(f"In {args.out}, show league.html. See also forfeits.html, and league.csv for marks.")
    return 0
