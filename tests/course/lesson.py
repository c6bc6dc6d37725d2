"""Running a lesson, and reading what it made."""

import os
import re
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image

BUILD = Path(os.environ["QUADRILLE_BUILD"])
NO_DISPLAY = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}

NIGHT, TEAL, AMBER, CORAL, PAPER = np.array(
    [[0.08, 0.12, 0.2], [0.16, 0.72, 0.68], [1, 0.76, 0.28], [0.96, 0.4, 0.36], [0.96, 0.96, 0.92]]
)


def read_picture(path):
    """Rows of RGB, from 0 to 1."""
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB")) / 255


class Run:
    """A finished run of a built program, with no display."""

    def __init__(self, program):
        with TemporaryDirectory() as folder:
            self.text = subprocess.run(
                [BUILD / "bin" / program],
                cwd=folder,
                env=NO_DISPLAY,
                stdout=subprocess.PIPE,
                text=True,
                check=True,
            ).stdout
            self.pictures = {path.stem: read_picture(path) for path in Path(folder).rglob("*.png")}
        self.lines = self.text.splitlines()
        self.numbers = [[float(n) for n in re.findall(r"-?\d+\.?\d*", line)] for line in self.lines]

    def panels(self, name, count, zoom=1):
        """Undoes side_by_side."""
        row = self.pictures[name]
        step = (row.shape[1] + 8) // count
        return [row[::zoom, left : left + step - 8 : zoom] for left in range(0, row.shape[1], step)]


def assert_shows(picture, expected, steps=1, share=1.0):
    """At least this share of the pixels are within so many 255ths."""
    assert picture.shape == expected.shape, f"the size is {picture.shape}, not {expected.shape}"
    close = np.mean(np.abs(picture - np.clip(expected, 0, 1)).max(axis=-1) <= steps / 255)
    assert close >= share, f"only {close:.2%} of the pixels are as expected"
