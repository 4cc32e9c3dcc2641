"""The `assign` command."""

import argparse

from .._support.words import counted, listed
from ..classroom.marking.collecting import LARGEST_FILE
from ..errors import DominoError
from ..questions.code.own import STUDENTS_COPY, OwnExercises
from ..questions.code.student_copy import student_files
from .terminal import read_file, save_files, user_path


def add_options(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("exercises", metavar="FILE", type=user_path, help="your file, such as week4.py")
    add("--out", metavar="FOLDER", type=user_path, required=True, help="where to put their copy")


def run(args: argparse.Namespace) -> None:
    own = OwnExercises.load(args.exercises, read_file(args.exercises, LARGEST_FILE))
    # Whatever is replaced is kept in the folder, where a file with models would be given out too.
    there = args.out / own.path.name
    if there.exists() and not there.read_bytes().startswith(STUDENTS_COPY):
        raise DominoError(f"{there} is not a students' copy. Name another folder for --out.")
    files = student_files(own)
    save_files(files, args.out)
    for each in own.exercises.values():
        said = f"{each.name}: {counted(len(each.examples), 'public case')}"
        if each.private:
            print(f"{said}, and {len(each.private):,} private.")
        else:
            print(f"{said}. Add private=[...], or a table of their results will earn the mark.")
    print(f"Give your students {listed(files)} from {args.out}. Keep your own file for marking.")
