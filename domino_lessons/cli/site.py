"""The `site` command."""

import argparse
import time

from ..site.builder import build
from ..site.server import serving
from .terminal import user_folder


def add_options(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("folder", metavar="FOLDER", type=user_folder, help="where to put the site")
    add("--no-solutions", action="store_true", help="leave the solutions out")
    add("--serve", action="store_true", help="then show it on this computer")
    add("--port", type=_port, default=8000, help="for --serve (default: %(default)s)")


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def run(args: argparse.Namespace) -> None:
    build(args.folder, solutions=not args.no_solutions, say=print)
    print(f"The site is in {args.folder}.")
    if args.serve:
        with serving(args.folder, args.port) as address:
            print(f"Open {address} in a browser. Press Ctrl+C here to stop.")
            while True:
                time.sleep(60)
