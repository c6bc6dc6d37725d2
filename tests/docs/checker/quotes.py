"""Blocks that quote a file, or describe a change to one, agree with it."""

from itertools import groupby

SKIPS = ("// …", "# …")


def check(page, build):
    for block in page.blocks:
        for mark, follow in (("from", _find_quote), ("change to", changed)):
            if mark in block.marks:
                try:
                    follow((build.root / block.marks[mark]).read_text(encoding="utf-8"), block.text)
                except (OSError, LookupError) as error:
                    yield block.line, f"{block.marks[mark]}: {error}"


def changed(source, diff):
    """Applies a diff whose hunks are found by their text, and separated by lines of @@."""
    lines = source.splitlines()
    for hunk in _runs(diff, lambda line: line.startswith("@@")):
        old = [line[1:] for line in hunk if not line.startswith("+")]
        new = [line[1:] for line in hunk if not line.startswith("-")]
        first, *others = _places(lines, old)
        if others:
            raise LookupError(f"more than one place reads: {old[:1]}")
        lines[first : first + len(old)] = new
    return "\n".join(lines) + "\n"


def _find_quote(source, quote):
    lines = source.splitlines()
    for run in _runs(quote, lambda line: line.strip() in SKIPS):
        lines = lines[_places(lines, run)[0] + len(run) :]


def _runs(text, is_separator):
    return [
        list(run) for separator, run in groupby(text.splitlines(), is_separator) if not separator
    ]


def _places(lines, wanted):
    """Everywhere that the wanted lines start, whatever their indentation."""
    lines = [line.strip() for line in lines]
    places = range(len(lines))
    for offset, line in enumerate(map(str.strip, wanted)):
        places = [at for at in places if lines[at + offset : at + offset + 1] == [line]]
        if not places:
            raise LookupError(f"this line is not there, or not in this order: {line}")
    return list(places)
