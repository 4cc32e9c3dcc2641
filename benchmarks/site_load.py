"""Measure a first visit to the site: what is fetched, the first move, and the coach.

    domino-lessons site _site
    python benchmarks/site_load.py _site

Each visit is a new Chromium with an empty cache, and the server is on loopback.
"""

import argparse
import gzip
import statistics
import sys
import tempfile
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests" / "browser"))

from harness import chromium, tile_to_play

sent = []


class Counting(SimpleHTTPRequestHandler):
    def copyfile(self, source, output):
        sent.append(source.read())
        output.write(sent[-1])

    def log_message(self, *_):
        pass


def seconds(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def visit(address):
    sent.clear()
    with tempfile.TemporaryDirectory() as profile, chromium(profile) as browser:
        page = browser.new_page()
        page.set_default_timeout(120_000)

        def press(name):
            page.get_by_role("button", name=name, exact=True).click()
            page.wait_for_selector(".dl:not(.dl-busy)")

        def first_move():
            page.goto(address)
            page.get_by_role("link", name="Play the English game").click()
            tile_to_play(page).click()
            page.wait_for_selector(".dl:not(.dl-busy)")

        def open_table(name):
            page.goto(f"{address}play/{name}.html")
            page.wait_for_selector(".dl button")

        figures = {"front page to first move, s": seconds(first_move)}
        figures["next page, from the cache, s"] = seconds(partial(open_table, "cribbage"))
        figures["first cribbage hint, s"] = seconds(partial(press, "Hint"))

        # The coach has most to think about at the pose, so deal until the pose is ours.
        open_table("english")
        page.get_by_text("Opponent and settings").click()
        press("Start again")
        while not page.locator(".dl-page", has_text="Your pose").count():
            press("Start again")
        figures["first hint at the pose, s"] = seconds(partial(press, "Hint"))
    figures["fetched, MB"] = sum(map(len, sent)) / 1e6
    figures["the same gzipped, MB"] = sum(len(gzip.compress(body, 6)) for body in sent) / 1e6
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("site", help="a folder made by domino-lessons site")
    parser.add_argument("--visits", type=int, default=5)
    args = parser.parse_args()
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Counting, directory=args.site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        visits = [visit(f"http://127.0.0.1:{server.server_port}/") for _ in range(args.visits)]
        server.shutdown()
    for name in visits[0]:
        values = [figures[name] for figures in visits]
        print(f"{name:32} median {statistics.median(values):5.1f}   worst {max(values):5.1f}")


if __name__ == "__main__":
    main()
