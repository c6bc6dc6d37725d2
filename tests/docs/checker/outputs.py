"""What a page says that a program prints or draws is what it does."""

import re
import shlex
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote

from PIL import Image


def check(page, build):
    claims = [(block, _compare_text) for block in page.blocks]
    claims += [(image, _compare_picture) for image in page.images]
    for command in {item.marks.get("output of") for item, _ in claims} - {None}:
        program, *arguments = shlex.split(command)
        with TemporaryDirectory() as folder:
            result = build.run(program, arguments, folder)
            for item, compare in claims:
                if item.marks.get("output of") != command:
                    continue
                if result.returncode != 0:
                    yield item.line, f"{command} exits {result.returncode}: {result.stderr}"
                elif fault := compare(item.text, result.stdout, page.path.parent, Path(folder)):
                    yield item.line, f"{command} {fault}"


def _compare_text(claimed, printed, *_folders):
    def trimmed(text):
        return "\n".join(map(str.rstrip, text.splitlines()))

    pattern = ".*".join(map(re.escape, trimmed(claimed).split("…")))
    return None if re.fullmatch(pattern, trimmed(printed)) else f"prints:\n{printed}"


def _compare_picture(address, _printed, page_folder, output_folder):
    def pixels(path):
        with Image.open(path) as image:
            return image.size, image.convert("RGBA").tobytes()

    shown = page_folder / unquote(address)
    drawn = next(output_folder.rglob(shown.name), None)
    if not drawn:
        return f"writes no {shown.name}"
    return (
        None if shown.exists() and pixels(shown) == pixels(drawn) else f"draws another {shown.name}"
    )
