"""The `domino-lessons` command."""

import argparse
import io
import sys
import time
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from .._support.syllabus import LESSONS, course_root
from ..errors import DominoError
from ..start.folder import copy_course, find_notebook, set_aside
from ..start.jupyter import open_lab
from . import assign, book, mark, sheets, tournament

__all__ = ["main"]


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and give its exit status."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "start")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace", line_buffering=True)  # For old Windows code pages.
    args = parser().parse_args(words)
    try:
        return int(args.run(args))
    except DominoError as error:
        print(error, file=sys.stderr)
    except OSError as error:
        print(f"Could not use {error.filename}: {error.strerror}." if error.filename else error,
              file=sys.stderr)  # fmt: skip
    except KeyboardInterrupt:
        return 130
    return 1


def parser() -> argparse.ArgumentParser:
    """Each command sets `run`, which takes the arguments and gives the exit status."""
    parser = argparse.ArgumentParser(
        prog="domino-lessons",
        description="A course on the English game of dominoes and Domino Cribbage. "
        "With no command, it starts the course.",
    )
    parser.add_argument("--version", action="version", version=version("domino-lessons"))
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    summary = "copy the course to a folder of your own, and open it"
    start = commands.add_parser("start", help=summary, description=summary)
    start.add_argument(
        "folder", metavar="FOLDER", nargs="?", type=_folder, default="~/my-domino-lessons",
        help="where to keep your copy (default: %(default)s)",
    )  # fmt: skip
    start.add_argument("--copy-only", action="store_true", help="do not open JupyterLab")
    start.add_argument("--no-browser", action="store_true", help="only print the address to open")
    start.add_argument(
        "--fresh", metavar="LESSON",
        help="get a new copy of one notebook, such as 4 or exercises/4, and keep the old one",
    )  # fmt: skip
    start.set_defaults(run=_start)

    summary = "build the course as a web site that needs nothing installed"
    site = commands.add_parser("site", help=summary, description=summary)
    site.add_argument("folder", metavar="FOLDER", type=_folder, help="where to put the site")
    site.add_argument("--no-solutions", action="store_true", help="leave the solutions out")
    site.add_argument("--serve", action="store_true", help="then show it on this computer")
    site.add_argument("--port", type=_port, default=8000, help="for --serve (default: %(default)s)")
    site.set_defaults(run=_site)

    # These import their work late, so that the other commands start quickly.
    for name, module in {
        "sheets": sheets,
        "assign": assign,
        "mark": mark,
        "book": book,
        "tournament": tournament,
    }.items():
        command = commands.add_parser(name, help=module.SUMMARY, description=module.SUMMARY)
        module.add_options(command)
        command.set_defaults(run=module.run)
    return parser


def _folder(text: str) -> Path:
    try:
        return Path(text).expanduser().resolve()
    except RuntimeError as error:
        raise argparse.ArgumentTypeError(f"there is no home folder for {text}") from error


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _start(args: argparse.Namespace) -> int:
    source, folder = course_root(), args.folder
    first = f"notebooks/{LESSONS[0].file}"
    if args.fresh is not None:
        first = find_notebook(source, args.fresh)
        if kept := set_aside(source, folder, first):
            print(f"Your old copy is kept as {kept}.")
    changes = copy_course(source, folder)
    print(f"Your course is in {folder}.")
    if changes.added or changes.updated:
        print(f"Files added: {len(changes.added)}. Brought up to date: {len(changes.updated)}.")
    for name in changes.behind:
        hint = f" To get it and keep yours, use --fresh {name}" if name.endswith(".ipynb") else ""
        print(f"You have edited {name}, so it stays as it is, though there is a newer one.{hint}")
    if not args.copy_only:
        print("Starting JupyterLab. Leave this window open, and press Ctrl+C here to stop.")
        open_lab(folder, first, browser=not args.no_browser)
    return 0


def _site(args: argparse.Namespace) -> int:
    from ..site import build, serving

    build(args.folder, solutions=not args.no_solutions, say=print)
    print(f"The site is in {args.folder}.")
    if args.serve:
        with serving(args.folder, args.port) as address:
            print(f"Open {address} in a browser. Press Ctrl+C here to stop.")
            while True:
                time.sleep(60)
    return 0
