"""Writes a program with its page's changes applied: answer.py PAGE PROGRAM OUTPUT"""

import sys
from pathlib import Path

from page import Page
from quotes import changed

page, program, output = map(Path, sys.argv[1:])
source = program.read_text(encoding="utf-8")
for block in Page(page).blocks:
    if "change to" in block.marks:
        try:
            source = changed(source, block.text)
        except LookupError as error:
            # Whoever has done the exercise can still build. The page's own test reports this.
            print(f"{page}:{block.line}: the answer no longer fits {program.name}: {error}")
output.write_text(source, encoding="utf-8")
