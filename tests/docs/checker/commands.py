"""Commands work. `quadrille` is really run; the others build or take minutes, and are looked up."""

import json
import re
import shlex
import shutil
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

from links import SOURCE
from PIL import Image

# Programs that a machine may lack, and still pass the tests.
OPTIONAL_TOOLS = {"apt-get", "node"}
SHELL_WORDS = {"cd", "export", "source"}
OPERATORS = {"&&", "||", "|", ";", "&"}
MODEL = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"


def check(page, build):
    for span in page.spans:
        if re.match(r"\./run [a-z]", span.text) and (
            fault := _look_up(span.text.split()[:2], build)
        ):
            yield span.line, fault
    for block in page.blocks:
        if block.language != "sh" or "from" in block.marks:
            continue
        for words in _commands(block.text):
            follow = _run_quadrille if Path(words[0]).name == "quadrille" else _look_up
            if fault := follow(words, build):
                yield block.line, f"{shlex.join(words)}: {fault}"
            if _adds_targets(words, build):
                break


def _adds_targets(words, build):
    """Whether it turns on a part that this build lacks, and whose targets are therefore unknown."""
    return any(f"-D{name}=ON" in words for name, value in build.settings.items() if value == "OFF")


def _commands(script):
    """The words of each command, without variables in front or redirections behind."""
    for line in script.replace("\\\n", " ").splitlines():
        for is_operator, run in groupby(shlex.split(line, comments=True), OPERATORS.__contains__):
            words = list(run)
            while words and re.match(r"\w+=", words[0]):
                del words[0]
            end = next((i for i, word in enumerate(words) if re.match(r"\d?[<>]", word)), None)
            if words and not is_operator:
                yield words[:end]


def _run_quadrille(words, build):
    with TemporaryDirectory() as folder:
        arguments = []
        for previous, word in zip(words, words[1:]):
            suffix = Path(word).suffix
            if previous.startswith("-") and suffix[1:].isalpha():
                word = Path(word).name
            elif suffix in (".obj", ".gltf", ".glb"):
                word = Path(word).stem + ".obj"
                Path(folder, word).write_text(MODEL, encoding="utf-8")
            elif suffix == ".png":
                word = "picture.png"
                Image.new("RGB", (8, 8)).save(Path(folder, word))
            arguments.append(word)
        result = build.run("quadrille", arguments, folder)
    return f"exits {result.returncode}: {result.stderr}" if result.returncode != 0 else None


def _look_up(words, build):
    program = words[0]
    presets = json.loads((build.root / "CMakePresets.json").read_text(encoding="utf-8"))
    known = {"--preset": [preset["name"] for preset in presets["configurePresets"]]}
    if "--preset" in words:  # Otherwise the target is one of the reader's own project.
        known["--target"] = build.targets
    if program in ("./run", ".ci/run"):
        script = (build.root / program).read_text(encoding="utf-8")
        known[program] = re.findall(r"^(?:command|check)_(\w+)\(\)", script, re.MULTILINE)
    if program == "./run":
        lessons = re.findall(r"\blesson_0?(\d+)", " ".join(build.targets))
        known |= {"build": known["--preset"], "lesson": ["grade", *lessons]}
    for before, name in zip(words, words[1:]):
        if before in known and name not in known[before]:
            return f"after {before}, there is no {name}"

    for word in words:
        if SOURCE.fullmatch(word) and not (build.root / word).exists():
            return f"there is no {word}"

    for name in re.findall(r"-D(QUADRILLE_\w+)", " ".join(words)):
        if "--preset" in words and name not in build.settings:
            return f"there is no option {name}"

    if re.match(r"[./]*build/\w+/bin/", program):
        exists = Path(program).name in build.targets
    else:
        exists = (
            program in SHELL_WORDS
            or program in OPTIONAL_TOOLS
            or program in build.targets
            or shutil.which(program)
            or (build.root / program).is_file()
            or program.startswith(("build/", "./build/"))
        )  # The reader's own program.
    return None if exists else f"there is no {program}"
