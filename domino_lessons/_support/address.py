"""The address of the site's page that is running, and links to its other pages.

A link carries its values after the "#", which a browser never sends to a server. The page puts its
address in the environment before its cells run, and follows any change to it there. In JupyterLab
there is no address.
"""

import os
from urllib.parse import parse_qsl, urldefrag, urlencode, urljoin, urlsplit

VARIABLE = "DOMINO_LESSONS_ADDRESS"


def on_site() -> bool:
    return bool(os.environ.get(VARIABLE))


def given(name: str) -> str | None:
    """A value in the link that opened this page. It is a stranger's text, and may be damaged."""
    fragment = urlsplit(os.environ.get(VARIABLE, "")).fragment
    return dict(parse_qsl(fragment, keep_blank_values=True)).get(name)


def link(notebook: str, **values: str) -> str | None:
    """The whole address of a page such as "my_sheet", with values for it. None off the site."""
    if not on_site():
        return None
    page = urljoin(os.environ[VARIABLE], f"../notebooks/{notebook}.html")
    return f"{page}#{urlencode(values)}" if values else page


def replace(**values: str) -> None:
    """Change the values in this page's address, so that a reload or Back does not bring the old."""
    if on_site():
        page = urldefrag(os.environ[VARIABLE]).url
        os.environ[VARIABLE] = f"{page}#{urlencode(values)}" if values else page
