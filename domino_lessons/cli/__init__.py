"""The `domino-lessons` command."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version

from ..errors import DominoError

_COMMANDS = {
    "start": "copy the course to a folder of your own, and open it",
    "site": "build the course as a web site that needs nothing installed",
    "sheets": "make a different sheet for each pupil on a class list",
    "assign": "make the students' copy of your own Python exercises, with no model answers",
    "mark": "mark hand-ins, and report what to teach again",
    "book": "show a class book, or change its pupils and marks",
    "tournament": "play the pupils' own players against each other and the course's",
}
"""Each is a module here, with `add_options` and `run`."""


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and give its exit status."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "start")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace", line_buffering=True)  # For old Windows code pages.
    args = parse(words)
    try:
        args.run(args)
        return 0
    except DominoError as error:
        print(error, file=sys.stderr)
    except OSError as error:
        print(f"Could not use {error.filename}: {error.strerror}." if error.filename else error,
              file=sys.stderr)  # fmt: skip
    except KeyboardInterrupt:
        return 130
    return 1


def parse(words: Sequence[str]) -> argparse.Namespace:
    """The arguments. Only the command that they name is imported, so that it starts quickly."""
    parser = argparse.ArgumentParser(
        prog="domino-lessons",
        description="A course on the English game of dominoes and Domino Cribbage. "
        "With no command, it starts the course.",
    )
    parser.add_argument("--version", action="version", version=version("domino-lessons"))
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name == words[0]:
            module = import_module(f".{name}", __name__)
            module.add_options(command)
            command.set_defaults(run=module.run)
    return parser.parse_args(words)
