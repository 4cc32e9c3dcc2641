"""The site's pages and the care of its folder, without fetching anything."""

import hashlib
import json
import re
import urllib.request
import zipfile
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

import pytest

from domino_lessons import DominoError, cli
from domino_lessons._support.syllabus import CHAPTERS, FOLDERS, LESSONS, course_root
from domino_lessons.site import builder, licences, pages, runtime
from domino_lessons.site.builder import build
from domino_lessons.site.server import serving


@pytest.fixture(autouse=True, scope="module")
def no_downloads():
    """Build everything but Python and JupyterLite, which the browser tests cover."""

    def add_jupyterlite(site, *_):
        (site / "lab").mkdir(parents=True)
        for name in ("lab/index.html", "service-worker.js"):
            (site / name).touch()
        return {}

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(builder, "add_python", lambda folder, _: folder.mkdir())
        patch.setattr(builder, "add_jupyterlite", add_jupyterlite)
        patch.setattr(builder.shutil, "which", lambda name: name)
        yield


@pytest.fixture(scope="module")
def site(no_downloads, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    build(folder)
    return folder


@pytest.fixture
def small_course(tmp_path_factory, monkeypatch):
    """For the tests of the site's folder, which need not wait for seventy pages."""
    course = tmp_path_factory.mktemp("course")
    for name in (*FOLDERS, "docs"):
        (course / name).mkdir()
        (course / name / LESSONS[1].file).write_bytes(b'{"cells": []}')
    monkeypatch.setattr(builder, "course_root", lambda: course)


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags = []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def values(self, attribute, **having):
        found = (attrs for _, attrs in self.tags if having.items() <= attrs.items())
        return [attrs[attribute] for attrs in found if attribute in attrs]


@pytest.mark.slow
@pytest.mark.parametrize("solutions", [True, False])
def test_every_link_leads_somewhere_and_nothing_comes_from_elsewhere(tmp_path, solutions):
    build(tmp_path, solutions=solutions)
    built = {p.relative_to(tmp_path).as_posix(): Page(p) for p in tmp_path.rglob("*.html")}
    assert any(name.startswith("solutions/") for name in built) == solutions
    broken = []
    for name, page in built.items():
        for address in page.values("src") + page.values("href", rel="stylesheet"):
            assert not urlsplit(address).netloc, (name, address)
        for address in page.values("href") + page.values("src"):
            assert not address.startswith("/"), "It would not work under a sub-path."
            url = urlsplit(urljoin(name, address))
            if url.scheme or url.path.startswith(("lab/", "files/")):
                continue
            there = built[url.path].values("id") if url.path in built else []
            if not (tmp_path / url.path).is_file() or unquote(url.fragment) not in ("", *there):
                broken.append((name, address))
    assert not broken


@pytest.mark.parametrize("release", ["1.0", "1.1"])
def test_every_address_of_a_released_site_is_still_a_page(site, release):
    old = Path(__file__).parents[1] / "released" / release / "site-pages.txt"
    assert [name for name in old.read_text("utf-8").split() if not (site / name).is_file()] == []


def test_lessons_and_finals_are_illustrated_linked_and_listed_in_order(site):
    names = [pages.page_name(chapter.file) for chapter in CHAPTERS]
    names = [name for name in names if (site / "notebooks" / name).exists()]
    assert len(names) >= len(LESSONS)
    for index, name in enumerate(names):
        page = Page(site / "notebooks" / name)
        assert page.values("href", rel="prev") == names[:index][-1:]
        assert page.values("href", rel="next") == names[index + 1 : index + 2]
        assert any(source.startswith("data:image/svg") for source in page.values("src"))
    links = [link.removeprefix("notebooks/") for link in Page(site / "index.html").values("href")]
    assert [link for link in links if link in names] == [names[0], *names]


def test_the_list_for_the_offline_copy_has_every_file_as_it_is(site):
    listed = json.loads((site / "edition.json").read_bytes())["files"]
    files = {path.relative_to(site).as_posix() for path in site.rglob("[!.]*") if path.is_file()}
    assert files - listed.keys() == {"edition.json", "service-worker.js"}
    for name, entry in listed.items():
        assert hashlib.sha256((site / name).read_bytes()).hexdigest().startswith(entry["digest"])
    icons = json.loads((site / "manifest.json").read_bytes())["icons"]
    assert {icon["src"] for icon in icons} <= files


def test_no_notebooks_page_speaks_of_jupyterlab(site):
    jupyter = re.compile(r"grey (strip|bar)|JupyterLab|Run All|Restart Kernel|\bmenus?\b")
    for path in (p for folder in FOLDERS for p in (site / folder).glob("*.html")):
        article = re.search("<article>.*</article>", path.read_text("utf-8"), re.DOTALL)[0]
        assert not jupyter.search(pages.plain_text(article)), path.name


def test_notices_come_from_the_packages_own_files(tmp_path):
    with zipfile.ZipFile(tmp_path / "micropip-1.0-py3-none-any.whl", "w") as wheel:
        wheel.writestr("micropip-1.0.dist-info/licenses/LICENSE", "Its terms")
        wheel.writestr("micropip/vendored/COPYING.txt", "A guest's terms")
        wheel.writestr("micropip/licenses.py", "Only code")
    script = {"name": "a", "versionInfo": "2", "licenseId": "MIT", "extractedText": "Same"}
    scripts = {"packages": [script, script | {"name": "b"}]}
    (tmp_path / "third-party-licenses.json").write_text(json.dumps(scripts), encoding="utf-8")
    groups = licences.notices(tmp_path, tmp_path).values()
    texts = {tuple(packages): text for group in groups for packages, text in group}
    assert re.findall("Its|guest|code", texts["micropip 1.0",]) == ["Its", "guest"]
    assert (texts["Pyodide",], texts["a 2", "b 2"]) == ("Its terms", "Same")


def test_the_front_page_leads_to_every_notebook_and_table(site):
    wanted = {f"notebooks/{path.stem}.html" for path in course_root().glob("notebooks/*.ipynb")}
    wanted |= {"play/english.html", "play/cribbage.html", "docs/teaching.html", "docs/rules.html"}
    links = {link.removeprefix("./") for link in Page(site / "index.html").values("href")}
    assert wanted | {"notices.html"} <= links


def test_code_and_printed_text_stay_text(tmp_path, monkeypatch):
    hostile = 'print("</div><script>&amp;")\n'
    output = {"output_type": "stream", "text": [hostile]}
    cell = {"cell_type": "code", "source": hostile, "metadata": {}, "outputs": [output]}
    (tmp_path / "notebooks").mkdir()
    (tmp_path / "notebooks/a.ipynb").write_text(json.dumps({"cells": [cell]}), encoding="utf-8")
    monkeypatch.setattr(builder, "course_root", lambda: tmp_path)
    build(tmp_path / "site")
    page = Page(tmp_path / "site/notebooks/a.html")
    assert page.values("data-source") == [hostile]
    scripts = [attrs.get("type") for tag, attrs in page.tags if tag == "script"]
    assert scripts == ["application/json", "module"]


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        ("[a](b.ipynb#Some-part)", '<a href="b.html#Some-part">a</a>'),
        ("[a](../docs/rules.md)", '<a href="../docs/rules.html">a</a>'),
        ("[a](https://example.org/b.md)", '<a href="https://example.org/b.md">a</a>'),
        ("[a](../README.md)", "a"),
        ("[a](../solutions/b.ipynb)", "a (not on this site)"),
    ],
)
def test_links_are_pointed_at_pages(link, expected):
    published = ["notebooks/b.ipynb", "docs/rules.md"]
    markup = pages.relink(pages.markdown(link), "notebooks/a.ipynb", published)
    assert markup == f"<p>{expected}</p>\n"


def test_each_editable_cell_keeps_its_edits_under_a_key_of_its_own():
    for path in (p for folder in FOLDERS for p in (course_root() / folder).glob("*.ipynb")):
        cells = map(pages.read_cell, json.loads(path.read_bytes())["cells"])
        keys = [cell.key for cell in cells if isinstance(cell, pages.CodeCell) and cell.shown]
        assert len(keys) == len(set(keys)), path.name


def test_a_rebuild_removes_only_its_own_files(tmp_path, small_course):
    site, outside = tmp_path / "site", tmp_path / "outside.txt"
    (site / ".git").mkdir(parents=True)
    build(site)
    theirs = [outside, site / "CNAME", site / "docs/our-school.html", site / ".git/HEAD"]
    for path in theirs:
        path.write_bytes(b"theirs")
    record = json.loads((site / builder.RECORD).read_bytes())
    record["files"].append("../outside.txt")
    (site / builder.RECORD).write_text(json.dumps(record), encoding="utf-8")
    assert cli.main(["site", str(site), "--no-solutions"]) == 0
    assert not (site / "solutions").exists()
    assert {path.read_bytes() for path in theirs} == {b"theirs"}


@pytest.mark.parametrize(
    ("name", "reason"), [("index.html", "has other files"), (builder.RECORD, "is damaged")]
)
def test_a_folder_that_it_did_not_make_is_refused(tmp_path, name, reason):
    (tmp_path / name).write_bytes(b"theirs")
    with pytest.raises(DominoError, match=reason):
        build(tmp_path)
    with pytest.raises(DominoError, match="is a file"):
        build(tmp_path / name)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"theirs"]


def test_someone_elses_file_is_not_replaced_by_a_new_page(tmp_path, small_course):
    build(tmp_path, solutions=False)
    theirs = tmp_path / "solutions" / pages.page_name(LESSONS[1].file)
    theirs.parent.mkdir()
    theirs.write_bytes(b"theirs")
    with pytest.raises(DominoError, match="Move that file"):
        build(tmp_path)
    assert theirs.read_bytes() == b"theirs"


def test_missing_tools_are_all_named(tmp_path, monkeypatch):
    monkeypatch.setattr(builder, "TOOLS", ["a_missing_tool"])
    monkeypatch.setattr(builder.shutil, "which", lambda _: None)
    with pytest.raises(DominoError, match=r"a_missing_tool .*\[site\].* npm"):
        build(tmp_path / "site")
    assert not (tmp_path / "site").exists()


def test_the_browsers_wheel_has_the_packages_data_and_no_notebooks(tmp_path, monkeypatch):
    package = tmp_path / "domino_lessons"
    (package / "_course").mkdir(parents=True)
    (package / "_course/answers.ipynb").touch()
    (package / "table.json").touch()
    monkeypatch.setattr(runtime, "PACKAGE", package)
    with zipfile.ZipFile(runtime.write_our_wheel(tmp_path)) as wheel:
        ours = [name for name in wheel.namelist() if name.startswith("domino_lessons/")]
    assert ours == ["domino_lessons/table.json"]


def test_serving_is_on_loopback_and_a_busy_port_is_explained(tmp_path):
    (tmp_path / "a.wasm").touch()
    with serving(tmp_path) as address:
        port = int(re.fullmatch(r"http://127\.0\.0\.1:(\d+)/", address)[1])
        with urllib.request.urlopen(f"{address}a.wasm") as reply:
            assert reply.headers["Content-Type"] == "application/wasm"
        with pytest.raises(DominoError, match="--port"), serving(tmp_path, port):
            pass
