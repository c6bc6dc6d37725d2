"""Every link leads to a file that exists, and to a heading that it has."""

import re
from urllib.parse import unquote, urlsplit

from page import Page

# Not tests/ or docs/, which a page may name in the reader's own project.
SOURCE = re.compile(r"(bench|include|samples|src)/[\w/.]+")


def check(page, build):
    for span in page.spans:
        if SOURCE.fullmatch(span.text) and not (build.root / span.text).exists():
            yield span.line, f"there is no {span.text}"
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
