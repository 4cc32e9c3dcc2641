"""Someone at the built site, in a browser of their own."""

from contextlib import contextmanager

import harness
from playwright.sync_api import expect

WIDGET = "application/vnd.jupyter.widget-view+json"
START = "notebooks/00_start_here.html"
PIPS = "How many pips are on this tile?"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
FOLLOW = """(href) => {
    const link = Object.assign(document.createElement("a"), { href });
    document.body.append(link);
    link.click();
    link.remove();
}"""
# An answer is saved a moment after it is shown, and before Python says that it is idle.
SAVED = "window.jupyterapp?.shell.currentWidget?.sessionContext.session?.kernel.status !== 'busy'"
PYTHON = """async (code) => {
    const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
    const future = kernel.requestExecute({ code });
    let printed = "";
    future.onIOPub = ({ content }) => (printed += content.text ?? content.evalue ?? "");
    await future.done;
    return printed.trim();
}"""


class Visitor:
    def __init__(self, page, address):
        self.page, self.address, self.asked = page, address, []
        page.context.on("request", lambda request: self.asked.append(request.url))
        page.set_default_timeout(60_000)

    def go(self, name):
        """Open a page, and wait until it is live."""
        assert self.page.goto(self.address + name).ok, name
        self.wait()

    def turn(self, name):
        """Follow a link to a page, as from the one that is open, and wait until it is live."""
        if self.page.url == "about:blank":
            return self.go(name)
        with self.turning():
            self.page.evaluate(FOLLOW, self.address + name)

    @contextmanager
    def turning(self):
        """Wait for the page to be replaced by what is done inside, and then until it is live."""
        self.page.evaluate("document.getElementById('page').classList.add('left')")
        yield
        expect(self.page.locator("#page.left")).to_have_count(0, timeout=60_000)
        self.wait()

    def reload(self):
        self.page.wait_for_function(SAVED)
        self.page.reload()
        self.wait()

    def wait(self):
        """Wait until every cell that the page runs has run, and fail if one raised."""
        if not self.page.locator("#status").count():
            return
        done = ":is([data-state=ready], [data-state=warning]):not(:has(.running, .drawing))"
        self.page.wait_for_function(f"document.documentElement.matches('{done}')", timeout=300_000)
        expect(self.page.locator("#status")).to_be_empty()
        assert self.page.locator(".output [data-mime-type$=stderr]").all_inner_texts() == []
        widgets = sum(WIDGET in each.get("data", ()) for cell in self.outputs() for each in cell)
        drawn = self.page.locator(".dl-page:not(:empty), .widget-slider, .widget-label")
        views = self.page.locator(".output > div > .jp-OutputArea > .jp-OutputArea-child")
        expect(views.filter(has=drawn)).to_have_count(widgets)
        self.settle()

    def outputs(self):
        """What each code cell gave, as a notebook would store it. Nothing if it has not run."""
        script = "(boxes) => boxes.map((box) => box.cell.area?.model?.toJSON() ?? [])"
        return self.page.locator(".cell").evaluate_all(script)

    def python(self, code):
        """What some code prints in the page's Python."""
        return self.page.evaluate(PYTHON, code)

    def start_python(self, code):
        """Set some code going in the page's Python, without waiting for it."""
        self.page.evaluate(f"(code) => void ({PYTHON})(code)", code)

    def type_code(self, cell, source):
        """Replace the code in a cell's editor."""
        cell.locator(".cm-content").click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(source)

    def answer_the_first_question(self):
        question = self.widget(PIPS)
        self.press(question, "8")
        self.press(question, "Check")
        expect(question).to_contain_text("Right.")

    def make_a_move(self):
        harness.tile_to_play(self.page).click()
        self.settle()
        ends = self.page.get_by_role("button", name="Against the")
        if ends.count():
            ends.first.click()
            self.settle()

    def widget(self, text):
        """The first widget with these words in it."""
        return self.page.locator(".dl-page").filter(has_text=text).first

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).first

    def press(self, where, name):
        """Press a button, and wait for Python's answer."""
        where.get_by_role("button", name=name, exact=True).first.click()
        self.settle()

    def settle(self):
        """Wait for Python's answer, and for the computer's move if that comes next."""
        unsettled = self.page.locator(".dl-busy, .dl-page:has-text('is thinking…')")
        expect(unsettled).to_have_count(0, timeout=60_000)

    def download(self, control, folder):
        """Click something that gives a file, and keep the file."""
        with self.page.expect_download(timeout=60_000) as coming:
            control.click()
        path = folder / coming.value.suggested_filename
        coming.value.save_as(path)
        return path

    def upload(self, control, *paths):
        """Click something that asks for files, and choose these."""
        with self.page.expect_file_chooser() as asking:
            control.click()
        asking.value.set_files(list(paths))


@contextmanager
def visiting(browser, address, **options):
    """A visitor with empty storage. It is a failure if they ask for anything outside the site."""
    with browser.new_context(**options) as context:
        visitor = Visitor(context.new_page(), address)
        yield visitor
        visitor.page.goto("about:blank")  # Closing in the middle of a navigation can hang.
    # Two go to our own host, above the sub-path: the service worker's heartbeat, and the icon
    # that a browser looks for when a printable page names none.
    host = "/".join(address.split("/")[:3])
    allowed = (address, f"{host}/api/service-worker-heartbeat", f"{host}/favicon.ico")
    strays = [url for url in visitor.asked if not url.startswith((*allowed, "blob:", "data:"))]
    assert not strays, strays
