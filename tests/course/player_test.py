"""The animated lessons, with a display and without."""

import subprocess
import time
import unittest
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import ImageGrab

from geometry import choose
from lesson import AMBER, BUILD, NIGHT, NO_DISPLAY, Run, assert_shows
from lessons_test import circle_at, square_at


class Player(unittest.TestCase):
    def test_writes_frames_with_no_display(self):
        square, circle = Run("lesson_05"), Run("lesson_08")
        for frame in range(20):
            assert_shows(square.pictures[f"05_square_{frame:02}"], square_at(100 * frame))
            shown = circle.panels(f"08_warps_{frame:02}", 2, zoom=3)[0]
            assert_shows(shown, choose(circle_at(100 * frame), AMBER, NIGHT), share=0.9998)

    def test_plays_in_a_window(self):
        server = self.start(["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1024x768x24"])
        display = ":" + server.stdout.readline().decode().strip()
        environment = NO_DISPLAY | {"DISPLAY": display, "SDL_VIDEODRIVER": "x11"}

        def xdotool(*words):
            subprocess.run(["xdotool", *words], env=environment, check=True, timeout=120)

        # A patch of each picture that only moves: the square's red corner, and the circle.
        for program, title, color in [
            ("lesson_05", "05_square", [0.9, 0.05, 0.05]),
            ("lesson_08", "08_warps", AMBER),
        ]:
            with self.subTest(program), TemporaryDirectory() as folder:
                lesson = self.start([BUILD / "bin" / program], cwd=folder, env=environment)
                xdotool(
                    "search", "--sync", "--onlyvisible", "--name", title, "windowfocus", "--sync"
                )
                places, give_up = set(), time.monotonic() + 120
                while len(places) < 3 and time.monotonic() < give_up:
                    screen = np.asarray(ImageGrab.grab(xdisplay=display)) / 255
                    columns = np.flatnonzero((abs(screen - color).max(axis=-1) < 0.05).any(axis=0))
                    places.update(columns[:1])
                self.assertEqual(len(places), 3, "the picture does not move")
                xdotool("key", "Escape")
                self.assertEqual(lesson.wait(timeout=120), 0)
                self.assertFalse(Path(folder, "frames").exists())

    def start(self, command, **options):
        process = self.enterContext(subprocess.Popen(command, stdout=subprocess.PIPE, **options))
        self.addCleanup(process.terminate)
        return process


unittest.main()
