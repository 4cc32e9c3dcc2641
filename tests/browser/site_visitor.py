"""Someone at the built site, in a browser of their own."""

from contextlib import contextmanager

from playwright.sync_api import expect

WIDGET = "application/vnd.jupyter.widget-view+json"


class Visitor:
    def __init__(self, page, address):
        self.page, self.address, self.asked = page, address, []
        page.context.on("request", lambda request: self.asked.append(request.url))

    def go(self, name):
        """Open a page, and wait until it is live."""
        assert self.page.goto(self.address + name).ok, name
        self.wait()

    def reload(self):
        self.page.reload()
        self.wait()

    def wait(self):
        """Wait until every cell has run, and fail if one raised."""
        if not self.page.locator("#status").count():
            return
        self.page.wait_for_selector("[data-state=ready], [data-state=warning]", timeout=300_000)
        expect(self.page.locator("#status")).to_be_empty()
        assert self.page.locator(".output [data-mime-type$=stderr]").all_inner_texts() == []
        widgets = sum(WIDGET in output.get("data", ()) for output in self.outputs())
        expect(self.page.locator(".output .dl-page:not(:empty)")).to_have_count(widgets)
        self.settle()

    def outputs(self):
        """What the cells of a live page gave, as a notebook would store it."""
        cells = self.page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells")
        return [output for cell in cells for output in cell.get("outputs", ())]

    def widget(self, text):
        """The first widget with these words in it."""
        return self.page.locator(".dl-page").filter(has_text=text).first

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
    # Two go to our own host, above the sub-path: the service worker's heartbeat, and the icon
    # that a browser looks for when a printable page names none.
    host = "/".join(address.split("/")[:3])
    allowed = (address, f"{host}/api/service-worker-heartbeat", f"{host}/favicon.ico")
    strays = [url for url in visitor.asked if not url.startswith((*allowed, "blob:", "data:"))]
    assert not strays, strays
