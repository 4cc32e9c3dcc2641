"""What the commands that take hand-ins share."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..errors import DominoError
from .terminal import read_file, user_path, watch_progress

if TYPE_CHECKING:
    from ..classroom.marking.collecting import Batch
    from ..classroom.marking.register import Register
    from ..classroom.sheets.classfile import ClassFile

NO_SANDBOX = (
    "Running pupils' code. This is no security sandbox: it can do whatever you can do on this "
    "computer."
)
MOST_LINES = 40


def add_arguments(command: argparse.ArgumentParser) -> None:
    """Add the hand-ins, the folder for the results, and the class files."""
    add = command.add_argument
    add("handins", metavar="HANDINS", type=user_path, help="a folder or a zip")
    add("--out", metavar="FOLDER", type=user_path, required=True, help="where to put the results")
    add(
        "--class", dest="classes", metavar="FILE", type=user_path, action="append", default=[],
        help="class.json, or the folder of sheets, to see who is missing; may be repeated",
    )  # fmt: skip


def read_inputs(args: argparse.Namespace) -> tuple[Batch, list[ClassFile], dict[str, str]]:
    """The files handed in, the classes, and what the teacher has put in the placing file."""
    from ..classroom.marking import placing
    from ..classroom.marking.collecting import LARGEST_FILE, collect
    from ..classroom.sheets.classfile import ClassFile
    from ..classroom.sheets.printing import CLASS_FILE

    paths = (path / CLASS_FILE if path.is_dir() else path for path in args.classes)
    classes = [ClassFile.parse(read_file(path, LARGEST_FILE)) for path in paths]
    placed = {}
    if (path := args.out / placing.FILE_NAME).exists():
        placed = placing.read(read_file(path, placing.LARGEST))
    batch = collect(args.handins, without=args.out, watch=watch_progress)
    if not (batch.works or batch.problems):
        raise DominoError(f"There are no files in {args.handins}.")
    for path, given in placed.items():
        if given and path not in batch:
            print(f"{placing.FILE_NAME} names a file that is not here: {path}")
    return batch, classes, placed


def print_doubts(register: Register, problems: Sequence[tuple[str, str]]) -> None:
    """List what the teacher should look into."""
    lines = [f"Unplaced: {path}. {doubt}" for path, doubt in register.unplaced.items()]
    lines += [f"{path}: {cause}" for path, cause in problems]
    lines += register.notes
    for line in lines[:MOST_LINES]:
        print(line)
    if len(lines) > MOST_LINES:
        print(f"There are {len(lines) - MOST_LINES:,} more like these.")
    if register.unplaced:
        print("Say whose the unplaced work is in placing.toml, beside the results, and run again.")
