"""The `start` command."""

import argparse

from .._support.syllabus import LESSONS, course_root
from ..start.folder import copy_course, find_notebook, set_aside
from ..start.jupyter import open_lab
from .terminal import user_folder


def add_options(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    home, about = "~/my-domino-lessons", "where to keep your copy (default: %(default)s)"
    add("folder", metavar="FOLDER", nargs="?", type=user_folder, default=home, help=about)
    add("--copy-only", action="store_true", help="do not open JupyterLab")
    add("--no-browser", action="store_true", help="only print the address to open")
    about = "get a new copy of one notebook, such as 4 or exercises/4, and keep the old one"
    add("--fresh", metavar="LESSON", help=about)


def run(args: argparse.Namespace) -> None:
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
