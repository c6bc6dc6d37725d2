"""Makes each submission a CTest test, and runs them. docs/course/assignment.md describes it."""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path


def literal(word):
    """A CMake argument that means itself, whatever a student has put in a file's name."""
    return '"' + str(word).translate({ord(sign): "\\" + sign for sign in '\\"$'}) + '"'


parser = argparse.ArgumentParser(prog="grade", description=__doc__)
parser.add_argument("build", type=Path, help="a build folder with assignment_scene and _judge")
parser.add_argument("results", type=Path, help="receives a folder for each submission")
parser.add_argument("submissions", type=Path, help="a .cpp file, or a folder of them")
parser.add_argument("options", nargs=argparse.REMAINDER, help="for CTest")
arguments = parser.parse_args()

given, results = arguments.submissions.absolute(), arguments.results.absolute()
files = [
    file
    for file in (sorted(given.iterdir()) if given.is_dir() else [given])
    if not file.name.startswith(".")
]
sources = [file for file in files if file.is_file() and file.suffix.lower() == ".cpp"]
if not sources:
    parser.exit(2, f"grade: {str(given)!r} is neither a .cpp file nor a folder that has any.\n")
for file in sorted(set(files) - set(sources)):
    print(f"grade: leaving out {file.name!r}, which is not a .cpp file.", file=sys.stderr)

tools = arguments.build.absolute() / "samples/assignment/tools.json"
mark = [sys.executable, "-B", Path(__file__).absolute().with_name("mark.py"), tools]
results.mkdir(parents=True, exist_ok=True)
with open(
    results / "CTestTestfile.cmake", "w", encoding="utf-8", errors="surrogateescape"
) as tests:
    for source in sources:
        name = "".join(letter if letter.isprintable() else "?" for letter in source.name)
        words = [name, *mark, source, results / source.name]
        print(f"add_test({' '.join(map(literal, words))})", file=tests)

ctest = json.loads(tools.read_text(encoding="utf-8"))["ctest"]
command = [
    ctest,
    "--test-dir",
    results,
    "--output-on-failure",
    "--output-junit",
    "grades.xml",
    "--no-tests=error",
    "--parallel",
    str(os.cpu_count()),
    *arguments.options,
]
sys.exit(0 if subprocess.run(command, check=False).returncode == 0 else 1)
