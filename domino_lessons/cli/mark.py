"""The `mark` command."""

from __future__ import annotations

import argparse
import gc

from ..errors import DominoError
from .hand_ins import NO_SANDBOX, add_arguments, print_doubts, read_inputs
from .terminal import read_file, save_files, user_path, watch_progress

SUMMARY = "mark hand-ins, and report what to teach again"


def add_options(command: argparse.ArgumentParser) -> None:
    add_arguments(command)
    add = command.add_argument
    add(
        "--lesson", dest="lessons", metavar="N", type=int, action="append", default=[],
        help="a lesson whose exercises you set; may be repeated",
    )  # fmt: skip
    add(
        "--exercises", metavar="FILE", type=user_path, action="append", default=[],
        help="a file of your own Python exercises; may be repeated, and needs --run-code",
    )  # fmt: skip
    add(
        "--try", dest="counting", choices=("last", "first"), default="last",
        help="which try at a question earns the mark (default: %(default)s)",
    )  # fmt: skip
    add(
        "--run-code", action="store_true",
        help="run pupils' Python; this is no security sandbox",
    )  # fmt: skip


def run(args: argparse.Namespace) -> int:
    from ..classroom.marking import placing
    from ..classroom.marking.collecting import LARGEST_FILE
    from ..classroom.marking.feedback import section_of
    from ..classroom.marking.reports import marked_files
    from ..classroom.marking.scores import mark
    from ..questions.code.own import OwnExercises

    # Every question is kept to the end, so the usual frequent search for garbage finds none.
    gc.set_threshold(100_000)
    if args.exercises and not args.run_code:
        raise DominoError("Your exercises are marked by running pupils' code. Add --run-code.")
    own = [OwnExercises.load(path, read_file(path, LARGEST_FILE)) for path in args.exercises]
    batch, classes, placed = read_inputs(args)
    if args.run_code:
        print(NO_SANDBOX)
    results = mark(
        batch,
        classes,
        lessons=args.lessons,
        own=own,
        placed=placed,
        counting=args.counting,
        run_code=args.run_code,
        watch=watch_progress,
    )
    register = results.register
    if batch.works:
        files = marked_files(results, watch_progress) | placing.files(placed, register.unplaced)
        save_files(files, args.out, stale="feedback/*-feedback*.html")
    print(results.summary)
    for finding in results.findings()[:5]:
        print(f"  {finding}: see {section_of(finding.mistake)}.")
    print_doubts(register, results.problems)
    if not batch.works:
        raise DominoError("There was nothing to mark, so nothing was written.")
    print(f"In {args.out}, open report.html first. The marks are in gradebook.csv.")
    return 0
