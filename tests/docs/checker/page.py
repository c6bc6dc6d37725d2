"""What a Markdown page holds that can be checked."""

import re
from dataclasses import dataclass

from markdown_it import MarkdownIt

MARK = re.compile(r"<!--\s*([a-z ]+?)\s*(?::\s*(.*?))?\s*-->", re.DOTALL)
# A block in a misspelt language, or in none, would escape every check.
LANGUAGES = {"cpp", "sh", "cmake", "diff", "glsl", "json", "text", "wgsl", "yaml"}
MARKS = {"given", "top level", "fails", "from", "change to", "output of"}


@dataclass
class Item:
    line: int
    text: str  # A block's contents, or a link's destination.
    marks: dict
    language: str = ""


class Page:
    def __init__(self, path):
        self.path = path
        self.blocks, self.links, self.images, self.spans = [], [], [], []
        self.anchors, self.faults = set(), []

        tokens = MarkdownIt().enable("table").parse(path.read_text(encoding="utf-8-sig"))
        marks, line = {}, 1
        for previous, token in zip([None, *tokens], tokens):
            line = token.map[0] + 1 if token.map else line
            if token.type == "html_block":
                marks |= MARK.findall(token.content)
                self._read_html(token.content, line)
            elif token.type == "fence":
                language = token.info.strip()
                self.blocks.append(Item(line, token.content, marks, language))
                if language not in LANGUAGES:
                    self.faults.append((line, f"name one of the languages {sorted(LANGUAGES)}"))
                self._refuse(marks.keys() - MARKS, line)
                marks = {}
            elif token.type == "inline":
                self._read_inline(token.children, line, marks)
                if previous.type == "heading_open":
                    self._add_anchor("".join(child.content for child in token.children))
                has_image = any(child.type == "image" for child in token.children)
                self._refuse(marks.keys() - ({"output of"} if has_image else set()), line)
                marks = {}
        self._refuse(marks.keys(), line)

    def _read_inline(self, tokens, line, marks):
        for token in tokens:
            if token.type == "link_open":
                self.links.append(Item(line, token.attrs["href"], {}))
            elif token.type == "image":
                self.images.append(Item(line, token.attrs["src"], marks))
            elif token.type == "code_inline":
                self.spans.append(Item(line, token.content, {}))
            elif token.type == "html_inline":
                self._read_html(token.content, line)

    def _read_html(self, html, line):
        self.links += [Item(line, to, {}) for to in re.findall(r'\b(?:href|src)="([^"]*)"', html)]

    def _add_anchor(self, heading):
        """As GitHub names a heading."""
        anchor = name = re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
        repeats = 0
        while anchor in self.anchors:
            repeats += 1
            anchor = f"{name}-{repeats}"
        self.anchors.add(anchor)

    def _refuse(self, names, line):
        self.faults += [(line, f'the mark "{name}" means nothing here') for name in names]
