"""What a widget can learn from its page's address, and the links that it makes."""

from domino_lessons._support import address


def test_in_jupyterlab_there_is_no_address():
    assert not address.on_site()
    assert address.given("position") is None
    assert address.link("study", position="6-6") is None


def test_a_link_carries_any_text_to_another_page(monkeypatch):
    text = "6-4 6-3 / go & 1+1=2 #é%"
    monkeypatch.setenv(address.VARIABLE, "https://example.org/year-7/play/english.html?a=b#c=d")
    assert address.link("study") == "https://example.org/year-7/notebooks/study.html"
    link = address.link("study", position=text, empty="")
    assert link.startswith("https://example.org/year-7/notebooks/study.html#position=6-4+6-3")

    monkeypatch.setenv(address.VARIABLE, link)
    assert [address.given(name) for name in ("position", "empty", "c")] == [text, "", None]


def test_a_widget_can_replace_or_clear_the_values_of_its_page(monkeypatch):
    address.replace(position="6-6")
    assert not address.on_site()
    monkeypatch.setenv(address.VARIABLE, "https://example.org/notebooks/study.html#position=1&a=b")
    address.replace(position="6-6 6-4")
    assert [address.given("position"), address.given("a")] == ["6-6 6-4", None]
    address.replace()
    assert address.on_site() and address.given("position") is None
