"""Work a widget from Python, with the messages that its page would send."""

import errno
import html
import logging.handlers
import re
from contextlib import contextmanager
from html.parser import HTMLParser
from pathlib import Path
from unittest import mock

from domino_lessons import block
from domino_lessons.widgets.board import faults

BOOK = block.Deal.start("6-6 5-2 5-0 4-3 4-0 2-2 2-1", "6-4 6-3 6-1 5-4 5-1 3-0 1-1")


def send(board, key, stamp=None, **fields):
    """Press one key. An exception that the board would turn into an apology is raised."""
    stamp = stamp_of(board) if stamp is None else stamp
    fields = {name.lstrip("_"): value for name, value in fields.items()}
    heard = logging.handlers.BufferingHandler(capacity=100)
    faults.addHandler(heard)
    try:
        board._receive(board, {"key": key, "stamp": stamp, "fields": fields}, [])
    finally:
        faults.removeHandler(heard)
    if heard.buffer:
        raise heard.buffer[0].exc_info[1]


def press(board, *keys, **fields):
    """Press each key, letting the computer reply after it. Gives the page's text at the end."""
    for key in keys:
        settle(board)
        assert key in offered(board), f"{key} is not among {offered(board)}"
        send(board, key, **fields)
    settle(board)
    return text(board)


def uploaded(board, key, files):
    """Choose files, given as {name: bytes}, at the button `key`. Gives the page's text."""
    for name, data in files.items():
        board._receive(board, {"file": name}, [memoryview(data)])
    return press(board, key)


def downloaded(board, key, **fields):
    """Press a key that downloads one file. Gives the file's name and its bytes."""
    sent = []
    board.send = lambda message, buffers=(): sent.append((message, buffers))
    press(board, key, **fields)
    del board.send
    ((name, data),) = [(said["download"], parts[0]) for said, parts in sent if "download" in said]
    return name, data


def type_only(board, **fields):
    """Type in some fields, and press nothing."""
    board._receive(board, {"typed": received(board)["serial"], "fields": fields}, [])


def revisit(board):
    """Come back to a widget from another tab. Gives the page's text."""
    board._receive(board, {"revisit": True}, [])
    return text(board)


def settle(board):
    while waiting(board):
        send(board, "soon")


def received(board):
    """All that the page has been sent: its "html", what is "spoken", and so on."""
    return board.get_state("_screen")["_screen"]


def spoken(board):
    """What a screen reader is told."""
    return received(board)["spoken"]


def stamp_of(board):
    """What a press on the page as it stands carries. Keep it, to press late with `send`."""
    return received(board)["stamp"]


def waiting(board):
    """Whether the board will do something by itself, such as the computer's move."""
    return bool(received(board)["pause"])


def elements(board, tag=None, **wanted):
    """The attributes of each matching element: elements(board, "button", aria_pressed="true").

    A value matches if it is the attribute, or one of its words. Write `class_` for the class.
    """
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda name, pairs: tag in (None, name) and found.append(dict(pairs))
    parser.feed(board.html)
    for name, value in wanted.items():
        name = name.strip("_").replace("_", "-")
        found = [e for e in found if name in e and value in (e[name], *(e[name] or "").split())]
    return found


def offered(board):
    return list(board._controls.actions)


def text(board):
    page = re.sub(r"<svg.*?</svg>|</?span[^>]*>", "", board.html)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", page)).split())


def lit(board):
    """The tiles that are lit up."""
    return [each["aria-label"][:3] for each in elements(board, class_="dl-lit")]


@contextmanager
def full_disk():
    """Let each write get three bytes out, and then fail for want of space."""
    real = Path.open

    def open_full(path, mode="r", *args, **named):
        if "r" in mode:
            return real(path, mode, *args, **named)
        with real(path, mode) as file:
            file.write(b'\n{"')
        raise OSError(errno.ENOSPC, "No space left on device")

    with mock.patch.object(Path, "open", open_full):
        yield
