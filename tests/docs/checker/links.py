"""Every link leads to a file that exists, and to a heading that it has."""

from urllib.parse import unquote, urlsplit

from page import Page


def check(page, _build):
    for link in page.links + page.images:
        address = urlsplit(link.text)
        if address.scheme or address.netloc:
            continue
        path = page.path.parent / unquote(address.path) if address.path else page.path
        anchor = unquote(address.fragment)
        if not path.exists():
            yield link.line, f"there is no {unquote(address.path)}"
        elif anchor and path.suffix == ".md" and anchor not in Page(path).anchors:
            yield link.line, f"{path.name} has no heading #{anchor}"
