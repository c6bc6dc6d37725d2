"""The build that a page is checked against."""

import json
import os
import re
import subprocess
from pathlib import Path


class Build:
    def __init__(self, description):
        facts = json.loads(description.read_text(encoding="utf-8"))
        self.root = Path(facts["root"])
        self.programs = Path(facts["programs"])
        self.targets = facts["targets"].split(";")
        cache = Path(facts["cache"]).read_text(encoding="utf-8")
        self.settings = dict(re.findall(r"^(\w+):\w+=(.*)", cache, re.MULTILINE))
        self._compiler = [facts["compiler"], "-std=c++20", "-fsyntax-only", "-Werror=narrowing"]
        self._compiler += filter(None, facts["options"].split(";"))
        self._compiler += [f"-I{folder}" for folder in facts["includes"].split(";") if folder]

    def compile(self, source):
        """The compiler's errors, or None."""
        result = _run([*self._compiler, "-xc++", "-"], input=source)
        return result.stderr if result.returncode != 0 else None

    def run(self, program, arguments, folder):
        """Runs a built program in a folder, with no display."""
        if not (self.programs / program).is_file():
            return subprocess.CompletedProcess(program, 127, "", f"{program} has not been built")
        return _run([self.programs / program, *arguments], cwd=folder)


def _run(command, **options):
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    return subprocess.run(
        command,
        env=environment | {"LC_ALL": "C"},
        capture_output=True,
        encoding="utf-8",
        check=False,
        **options,
    )
