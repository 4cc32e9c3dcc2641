"""The `book` command."""

import argparse

from .._support.words import listed, quoted
from ..classroom import enrolment
from ..classroom.book import editing
from ..classroom.marking.results import Results, mark_by_hand
from ..errors import DominoError
from .terminal import read_file, user_path


def add_options(command: argparse.ArgumentParser) -> None:
    command.add_argument("book", metavar="FILE", type=user_path, help="such as 7B.json")
    command.epilog = (
        'WHO is a name, an id or a sheet code. COLUMN is such as "08-sheet score" or 08-sheet-3. '
        'The MARK "" takes yours back.'
    )
    change = command.add_mutually_exclusive_group().add_argument
    change("--add", metavar="NAME", help="add a pupil")
    change("--rename", metavar=("WHO", "NAME"), nargs=2, help="correct a pupil's name")
    change("--drop", metavar="WHO", help="leave a pupil out of sheets and results")
    change("--take-back", metavar="WHO", help="undo --drop")
    change("--withdraw", metavar="WORK", help="take work such as 08-sheet out of the gradebook")
    change("--mark", metavar=("WHO", "COLUMN", "MARK", "COMMENT"), nargs=4, help="mark by hand")
    command.add_argument("--id", help="the pupil's id, with --add or --rename")


def run(args: argparse.Namespace) -> None:
    if args.add is None:
        read_file(args.book, 0)
    if args.id is not None and args.add is None and not args.rename:
        raise DominoError("--id goes with --add or --rename.")
    with editing(args.book) as book:
        find = enrolment.Directory(book).find
        if args.add is not None:
            enrolment.add(book, args.add, args.id or "")
        elif args.rename:
            pupil = find(args.rename[0])
            enrolment.rename(book, pupil, args.rename[1], pupil.id if args.id is None else args.id)
        elif who := args.drop or args.take_back:
            enrolment.drop(find(who), bool(args.drop))
        elif wanted := args.withdraw or (args.mark and args.mark[1]):
            results = Results(book)
            tasks = results.tasks
            columns = {name: (task, id) for task in tasks for name, id in task.columns.items()}
            columns = columns if args.mark else {task.name: (task, "") for task in tasks}
            if wanted not in columns:
                there = listed(name for name in columns if not columns[name][1]) or "nothing yet"
                raise DominoError(f"The gradebook has no {quoted(wanted)}. It has {there}.")
            if args.mark:
                mark_by_hand(book, find(args.mark[0]).key, *columns[wanted], *args.mark[2:])
            else:
                results.withdraw(columns[wanted][0])
        results = Results(book)
    print(f"Set so far: {listed(task.name for task in results.tasks) or 'nothing'}.")
    for marked in results.pupils:
        score = "" if marked.score is None else f"{marked.score:g} of {marked.out_of}, "
        print(f"{marked.person.label}: {score}{marked.status}")
    if dropped := [pupil.name for pupil in book.pupils.values() if pupil.dropped]:
        print(f"Dropped: {listed(dropped)}.")
