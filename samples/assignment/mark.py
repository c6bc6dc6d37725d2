"""Compiles, runs and compares one submission: mark.py TOOLS.json SUBMISSION.cpp RESULT_FOLDER"""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from resource import RLIMIT_CORE, RLIMIT_CPU, RLIMIT_DATA, RLIMIT_FSIZE, setrlimit

HERE = Path(__file__).absolute().parent
tools = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
source, folder = Path(sys.argv[2]), Path(sys.argv[3])
program, picture, log = folder / "program", folder / "assignment.png", folder / "log.txt"


def step(failure, command, cpu_seconds):
    """Runs a command within limits, and ends the marking unless it succeeds."""

    # Processor time, unlike time on the clock, does not grow on a busy machine.
    def limit():
        setrlimit(RLIMIT_CPU, (cpu_seconds, cpu_seconds + 5))
        setrlimit(RLIMIT_FSIZE, (64 << 20, 64 << 20))
        setrlimit(RLIMIT_CORE, (0, 0))
        if "-fsanitize" not in tools["options"]:  # A sanitizer reserves terabytes.
            setrlimit(RLIMIT_DATA, (4 << 30, 4 << 30))

    with open(log, "wb") as output:
        child = subprocess.Popen(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            preexec_fn=limit,
            start_new_session=True,
        )
    try:
        status = child.wait(timeout=6 * cpu_seconds)
    except subprocess.TimeoutExpired:
        status = -signal.SIGXCPU
    finally:
        with suppress(ProcessLookupError):
            os.killpg(child.pid, signal.SIGKILL)
    if status == 0:
        return

    if status == -signal.SIGXCPU:
        failure = "Does not finish"
    elif status < 0:
        failure += f" ({signal.strsignal(-status)})"
    with open(log, encoding="utf-8", errors="replace") as output:
        start = "".join(c if c.isprintable() or c == "\n" else "?" for c in output.read(2000))
    sys.exit(f"{failure}.\n{start}")


folder.mkdir(exist_ok=True)
picture.unlink(missing_ok=True)
scene = Path(tools["scene"])
step(
    "Does not compile",
    [
        tools["compiler"],
        "-std=c++20",
        "-O1",
        *filter(None, tools["options"].split(";")),
        *(f"-I{include}" for include in [HERE, *tools["includes"].split(";")] if include),
        "-xc++",
        source,
        "-xnone",
        scene,
        f"-Wl,-rpath,{scene.parent}",
        "-o",
        program,
    ],
    60,
)
step("Crashes", [program], 10)
if not picture.exists():
    sys.exit("Draws no picture.")
step("Draws another picture", [tools["judge"], HERE / "assignment.png", picture], 10)
