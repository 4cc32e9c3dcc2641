"""`domino-lessons start` brings up the first lesson, live, with nothing to run or dismiss."""

import sys

import harness
from playwright.sync_api import expect


def test_start_opens_a_live_first_lesson(browser, tmp_path):
    folder = tmp_path / "my course"
    command = [sys.executable, "-m", "domino_lessons", "start", str(folder), "--no-browser"]
    with harness.running(command, tmp_path) as (url, token), browser.new_context() as context:
        assert url.startswith("http://127.0.0.1:")
        assert context.request.get(f"{url}api/contents").status == 403
        page = context.new_page()
        page.goto(f"{url}?token={token}")
        expect(page.locator(".dl button").first).to_be_attached(timeout=90_000)
        expect(page.locator(".jp-Notebook h1").first).to_be_in_viewport()
        expect(page.locator(".jp-Dialog, .Toastify__toast")).to_have_count(0)
        page.goto(f"{url}lab/tree/docs/install.md")
        expect(page.locator(".jp-MarkdownViewer h1")).to_be_visible()
