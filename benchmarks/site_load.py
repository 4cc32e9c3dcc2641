"""Measure the site: a first visit, turning its pages, the coach, and memory over the whole course.

    domino-lessons site _site
    python benchmarks/site_load.py _site --against BUILD_OF_THE_LAST_RELEASE

Each visit is a new browser with an empty cache, and the server is on loopback. A page counts as
live when a button of its first widget shows.
"""

import argparse
import gzip
import statistics
import sys
import tempfile
import threading
import time
from collections import defaultdict
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

TESTS = Path(__file__).parent.parent / "tests" / "browser"
sys.path[:0] = [str(TESTS), str(TESTS / "site")]

import other_browsers  # noqa: E402
from harness import chromium  # noqa: E402
from site_visitor import START, Visitor  # noqa: E402

LIVE = """[...document.querySelectorAll(".dl button:not(.left *)")].some(
    (button) => button.offsetHeight && getComputedStyle(button).visibility === "visible")"""
FIRST = "first visit to lesson 00, s"
READY = "document.documentElement.dataset.state === 'ready'"
TURNS = {
    "link to lesson 01": "document.querySelector('[rel=next]').click()",
    "Back": "history.back()",
    "Forward": "history.forward()",
}


@contextmanager
def counting_server(folder):
    """Serve a folder. Gives its address, and a list that gains each file that is sent."""
    sent = []

    class Counting(SimpleHTTPRequestHandler):
        def copyfile(self, source, output):
            sent.append(source.read())
            output.write(sent[-1])

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Counting, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/", sent
        server.shutdown()


class InChromium:
    def __init__(self, page):
        self.page, self.go, self.run = page, page.goto, page.evaluate
        self.wait = partial(page.wait_for_function, polling=20)
        page.set_default_timeout(240_000)


class InSelenium:
    def __init__(self, driver):
        self.driver, self.go, self.run = driver, driver.get, driver.execute_script

    def wait(self, test):
        other_browsers.until(self.driver, lambda: self.run(f"return {test}"))


@contextmanager
def new_tab(browser):
    if browser == "chromium":
        with tempfile.TemporaryDirectory() as profile, chromium(profile) as context:
            yield InChromium(context.new_page())
    else:
        with other_browsers.BROWSERS[browser]() as driver:
            yield InSelenium(driver)


def seconds(tab, action, until=LIVE):
    start = time.perf_counter()
    action()
    tab.wait(until)
    return time.perf_counter() - start


def megabytes(bodies):
    return sum(map(len, bodies)) / 1e6


def visit(browser, site, *, whole):
    """One visit's figures. Unless it is `whole`, it ends when the first page is live."""
    with counting_server(site) as (address, sent), new_tab(browser) as tab:
        first = seconds(tab, partial(tab.go, address + START))
        figures = {FIRST: first, "fetched by then, MB": megabytes(sent)}
        if not whole:
            return figures
        for name, script in TURNS.items():
            tab.wait(READY)
            tab.run("document.getElementById('page').classList.add('left')")
            turn = seconds(tab, partial(tab.run, script))
            figures[f"{name}, s"] = turn
            figures[f"{name}, times as fast"] = first / turn
        if browser == "chromium":
            figures |= hints(tab, Visitor(tab.page, address))
            figures["fetched with both tables and the coach, MB"] = megabytes(sent)
            figures["the same gzipped, MB"] = megabytes(gzip.compress(body, 6) for body in sent)
        return figures


def hints(tab, visitor):
    def hint():
        return seconds(tab, visitor.button("Hint").click, "!document.querySelector('.dl-busy')")

    visitor.turn("play/cribbage.html")
    cribbage = hint()
    # The coach has most to think about at the pose, so deal until the pose is ours.
    visitor.turn("play/english.html")
    while not visitor.widget("Your pose").count():
        visitor.python("import shutil; shutil.rmtree('/home/my-progress/games', True)")
        visitor.turn("play/english.html")
    return {"first cribbage hint, s": cribbage, "first hint at the pose, s": hint()}


def report(title, visits):
    print(f"\n{title:46} median  lowest highest")
    for name in visits[0]:
        values = [figures[name] for figures in visits]
        print(f"  {name:44}{statistics.median(values):7.2f}{min(values):8.2f}{max(values):8.2f}")


def memory(site, laps):
    """Read every notebook in one visit, and after each lap weigh what is left at the same table."""
    files = site / "files"
    pages = sorted(path.relative_to(files).with_suffix("") for path in files.glob("*/*.ipynb.txt"))
    print("\nMemory in chromium")
    with counting_server(site) as (address, _), chromium() as browser:
        visitor = Visitor(browser.new_page(), address)
        tools = visitor.page.context.new_cdp_session(visitor.page)
        for lap in range(laps + 1):
            for path in pages if lap else ():
                visitor.turn(path.with_suffix(".html").as_posix())
            visitor.turn("play/cribbage.html")
            tools.send("HeapProfiler.collectGarbage")
            scripts = tools.send("Runtime.getHeapUsage")["usedSize"]
            nodes = tools.send("Memory.getDOMCounters")["nodes"]
            python = int(visitor.python("import pyodide_js as p; print(p._module.HEAP8.length)"))
            print(
                f"  after {lap * len(pages):3} pages: scripts {scripts / 1e6:.0f} MB, "
                f"Python {python / 1e6:.0f} MB, {nodes} nodes",
                flush=True,
            )


def main():
    browsers = ["chromium", *other_browsers.BROWSERS]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("site", type=Path, help="a folder made by domino-lessons site")
    parser.add_argument("--against", type=Path, help="another build, to time its first visit too")
    parser.add_argument("--browsers", nargs="*", choices=browsers, default=["chromium", "webkit"])
    parser.add_argument("--visits", type=int, default=3, help="in each browser")
    parser.add_argument("--laps", type=int, default=2, help="of the whole course, for the memory")
    args = parser.parse_args()
    for browser in args.browsers:
        visits = defaultdict(list)
        for _ in range(args.visits):
            visits[args.site].append(visit(browser, args.site, whole=True))
            if args.against:
                visits[args.against].append(visit(browser, args.against, whole=False))
        for site, figures in visits.items():
            report(f"{site.name} in {browser}", figures)
        if args.against:
            ours, theirs = (statistics.median(each[FIRST] for each in at) for at in visits.values())
            print(f"\nA first visit takes {ours / theirs:.2f} times as long as to the other build.")
    if args.laps:
        memory(args.site, args.laps)


if __name__ == "__main__":
    main()
