"""The `sheets` and `mark` commands. They import their work late, so that others start quickly."""

from __future__ import annotations

import argparse
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from ..errors import DominoError

NO_SANDBOX = (
    "Running pupils' code. This is no security sandbox: it can do whatever you can do on this "
    "computer."
)


def add_commands(subparsers: argparse._SubParsersAction[Any]) -> None:
    """Add both commands. Each sets `run`, which takes the arguments and gives the exit status."""
    summary = "make a different sheet for each pupil on a class list"
    sheets = subparsers.add_parser("sheets", help=summary, description=summary)
    add = sheets.add_argument
    add("roster", metavar="ROSTER", type=_path, help="CSV, TSV, xlsx, or one name to a line")
    add("--lesson", metavar="N", type=int, required=True, help="from 0 to 13")
    add("--out", metavar="FOLDER", type=_path, required=True, help="again, to add a late pupil")
    add("--level", type=int, choices=(1, 2, 3), help="1 is the easiest, and the default")
    add("--hints", action=argparse.BooleanOptionalAction, help="give hints (default: none)")
    add("--seed", metavar="WORD", help="any word, to deal the same class other tiles")
    add("--encoding", metavar="NAME", help="for an old text file that is misread, such as cp932")
    sheets.set_defaults(run=_sheets)

    summary = "mark hand-ins, and report what to teach again"
    mark = subparsers.add_parser("mark", help=summary, description=summary)
    add = mark.add_argument
    add("handins", metavar="HANDINS", type=_path, help="a folder or a zip")
    add("--out", metavar="FOLDER", type=_path, required=True, help="where to put the results")
    add(
        "--class", dest="classes", metavar="FILE", type=_path, action="append", default=[],
        help="class.json, or the folder of sheets, to see who is missing; may be repeated",
    )  # fmt: skip
    add(
        "--try", dest="counting", choices=("last", "first"), default="last",
        help="which try at a question earns the mark (default: %(default)s)",
    )  # fmt: skip
    add(
        "--run-code", action="store_true",
        help="run the Python in pupils' notebooks; this is no security sandbox",
    )  # fmt: skip
    mark.set_defaults(run=_mark)


def _path(text: str) -> Path:
    return Path(os.path.expanduser(text))


def _watch(items: Sequence[Any], doing: str) -> Iterable[Any]:
    from tqdm import tqdm

    shape = "{desc:<13}{percentage:3.0f}% |{bar:30}| {n_fmt} of {total_fmt}"
    return tqdm(items, desc=doing, bar_format=shape, disable=not items)


def _read(path: Path, most: int) -> bytes:
    if not path.is_file():
        what = "is a folder, not a file" if path.is_dir() else "was not found"
        raise DominoError(f"{path} {what}.")
    with path.open("rb") as file:
        return file.read(most + 1)


def _save(files: Mapping[str, bytes], folder: Path, stale: str = "") -> None:
    from .saving import save

    if earlier := save(files, folder, stale):
        print(f"The files that were there before are kept in {earlier}.")


def _sheets(args: argparse.Namespace) -> int:
    from .._words import counted, listed
    from .classfile import ClassFile
    from .collecting import LARGEST_FILE
    from .roster import LARGEST_ROSTER, read_roster
    from .worksheets import CLASS_FILE, TEACHER, sheet_files

    given = {name: getattr(args, name) for name in ("lesson", "level", "hints", "seed")}
    given = {name: value for name, value in given.items() if value is not None}
    group = ClassFile(**given)
    roster = read_roster(_read(args.roster, LARGEST_ROSTER), args.encoding)
    if (args.out / CLASS_FILE).exists():
        group = ClassFile.parse(_read(args.out / CLASS_FILE, LARGEST_FILE))
        if any(getattr(group, name) != value for name, value in given.items()):
            raise DominoError(f"{args.out} holds sheets for {group}. Choose another folder.")
    notes = roster.notes + group.enrol(roster.pupils, _watch)
    _save(sheet_files(group, _watch), args.out)
    labels = [pupil.label for pupil in group.pupils]
    print(f"{counted(len(labels), 'sheet')} for {group}:")
    print(f"  {listed(labels if len(labels) <= 40 else [*labels[:40], 'others'])}")
    for note in notes:
        print(note)
    print(f"In {args.out}, print worksheets.html, or show codes.html, or hand out notebooks.")
    print(f"Keep {TEACHER} to yourself: it has the key and the class file.")
    return 0


def _mark(args: argparse.Namespace) -> int:
    from .classfile import ClassFile
    from .collecting import LARGEST_FILE, collect
    from .marking import mark
    from .reports import marked_files, section_of
    from .worksheets import CLASS_FILE

    paths = (path / CLASS_FILE if path.is_dir() else path for path in args.classes)
    classes = [ClassFile.parse(_read(path, LARGEST_FILE)) for path in paths]
    batch = collect(args.handins, without=args.out, watch=_watch)
    if not (batch.hand_ins or batch.notebooks or batch.problems):
        raise DominoError(f"There are no files in {args.handins}.")
    if args.run_code:
        print(NO_SANDBOX)
    results = mark(batch, classes, counting=args.counting, run_code=args.run_code, watch=_watch)
    usable = bool(batch.hand_ins or batch.notebooks)
    if usable:
        _save(marked_files(results, _watch), args.out, stale="feedback/*-feedback*.html")
    print(results.summary)
    for finding in results.findings()[:5]:
        print(f"  {finding}: see {section_of(finding.mistake)}.")
    lines = [f"{path}: {cause}" for path, cause in results.problems]
    lines += [f"{s.person.label}: {note}" for s in results.scripts for note in s.person.notes]
    for line in lines[:40]:
        print(line)
    if len(lines) > 40:
        print(f"There are {len(lines) - 40:,} more like these.")
    if not usable:
        raise DominoError("There was nothing to mark, so nothing was written.")
    print(f"In {args.out}, open report.html first. The marks are in gradebook.csv.")
    return 0
