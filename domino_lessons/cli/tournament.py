"""The `tournament` command."""

import argparse
from functools import partial

from .._support.words import signed
from ..analysis.contest import MOST_DEALS
from ..classroom.book import LARGEST, Book
from ..classroom.league import League, Settings, check_has_player
from ..classroom.marking.placing import Register, answers_file, sift
from ..errors import DominoError
from .mark import MOST_LINES, NO_SANDBOX, add_hand_ins, print_doubts, take_in
from .terminal import read_file, save_files, watch_progress

_IN_THE_LESSON = {"english": "my_player", "cribbage": "my_pegger"}
_SEED = "league 7919"
"""Not lesson 13's, so that a player tuned to the deals there gains nothing."""


def add_options(command: argparse.ArgumentParser) -> None:
    add_hand_ins(command)
    add = command.add_argument
    add("--run-code", action="store_true", help="agree to run pupils' Python, with no sandbox")
    add("--game", choices=list(_IN_THE_LESSON), default="english", help="(default: %(default)s)")
    add("--deals", metavar="N", type=int, default=50, help="in each match (default: %(default)s)")
    add("--seed", metavar="WORD", default=_SEED, help="any word, for other deals")
    add("--player", metavar="NAME", help="its name in a notebook (default: as in lesson 13)")
    about = "the mean allowed for a move, at a million steps to the second (default: %(default)s)"
    add("--think", metavar="SECONDS", type=float, default=0.02, help=about)


def run(args: argparse.Namespace) -> None:
    if not args.run_code:
        raise DominoError(f"A tournament runs pupils' code. {NO_SANDBOX} Add --run-code to agree.")
    if not 2 <= args.deals <= MOST_DEALS:
        raise DominoError(f"Choose from 2 to {MOST_DEALS:,} deals, not {args.deals}.")
    if not args.think > 0:
        raise DominoError("A player has to be allowed some time for a move.")
    function = args.player or _IN_THE_LESSON[args.game]
    book = Book.parse(read_file(args.book, LARGEST)) if args.book else Book()  # It is only read.
    earlier = book.last_batch if args.handins else 0
    answers = take_in(args, book, is_saved=False)
    book.files = {key: file for key, file in book.files.items() if file.batch > earlier}
    register = Register(book, *sift(book.files.values(), partial(check_has_player, function)))
    if not any(person.files for person in register.people):
        print_doubts(register)
        raise DominoError("No player was handed in, so nothing was written.")
    print(f"Running pupils' code. {NO_SANDBOX}")
    settings = Settings(args.game, function, args.deals, args.seed, args.think)
    league = League(register, settings, watch_progress)
    save_files(league.files() | answers_file(answers, register.doubts), args.out)
    print(league.summary)
    for each in league.ranked[:MOST_LINES]:
        figures = f"{signed(each.mean)} ({signed(each.low)} to {signed(each.high)})"
        print(f"{league.place(each) or '':>4}  {league.labels[each.name]}: {figures}")
    for forfeit in league.forfeits:
        print(f"{league.labels[forfeit.name]} forfeits. {forfeit.reason}")
    print_doubts(register)
    print(f"In {args.out}, show league.html. See also forfeits.html, and league.csv for marks.")
