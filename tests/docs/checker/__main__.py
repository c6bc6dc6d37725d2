"""Checks a page of the manual against a build. ../README.md gives the rules."""

import argparse
import sys
from pathlib import Path

import commands
import links
import outputs
import quotes
import snippets
from build import Build
from page import Page

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("build", type=Path, help="the build.json that CMake wrote")
parser.add_argument("page", type=Path)
arguments = parser.parse_args()

build = Build(arguments.build)
page = Page(arguments.page)
faults = list(page.faults)
for part in (links, quotes, commands, outputs, snippets):
    faults += part.check(page, build)
for line, fault in sorted(faults):
    print(f"{page.path}:{line}: {fault}")
sys.exit(1 if faults else 0)
