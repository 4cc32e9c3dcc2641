"""Work the teacher's desk and a pupil's sheet in a real browser."""

import io
import re
import zipfile
from pathlib import Path

from playwright.sync_api import expect


def press(board, name):
    board.get_by_role("button", name=name, exact=True).click()
    expect(board).not_to_have_class(re.compile("dl-busy"))


def upload(board, button, name, data):
    with board.page.expect_file_chooser() as chooser:
        press(board, button)
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def download(board, button):
    with board.page.expect_download() as arrival:
        press(board, button)
    return arrival.value.suggested_filename, Path(arrival.value.path()).read_bytes()


def unzipped(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    return {name: archive.read(name) for name in archive.namelist()}


def answer(board, text):
    board.locator("input").first.fill(text)
    press(board, "Check")


def boards(lab, path):
    lab.open(path)
    lab.run_all()
    return lab.page.locator(".dl")
