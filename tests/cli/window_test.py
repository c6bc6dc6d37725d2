"""quadrille view, on a display of its own. The window must show what quadrille render draws."""

import os
import pathlib
import subprocess
import tempfile
import time
import unittest

from PIL import Image, ImageChops, ImageGrab

QUADRILLE = os.environ["QUADRILLE"]
WIDTH, HEIGHT = 200, 150
PATIENCE = 60  # Seconds. Only a failing test waits this long.

# An octahedron with a colour at each corner, so that every side looks different.
MODEL = """
v 1 0 0 1 0 0
v -1 0 0 0 1 1
v 0 1 0 0 1 0
v 0 -1 0 1 0 1
v 0 0 1 0 0 1
v 0 0 -1 1 1 0
f 1 3 5
f 3 2 5
f 2 4 5
f 4 1 5
f 3 1 6
f 2 3 6
f 4 2 6
f 1 4 6
"""
START = ["--eye", "0,0,6"]


class Window(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)
        (self.folder / "a.obj").write_text(MODEL)
        self.environment = {"PATH": os.environ["PATH"], "XDG_RUNTIME_DIR": folder.name}
        # The D-Bus and X11 libraries that SDL loads never free some of their globals.
        self.environment["ASAN_OPTIONS"] = "detect_leaks=0"
        self.arguments = ["a.obj", "--size", f"{WIDTH}x{HEIGHT}"]

    def start(self, *command, **options):
        process = subprocess.Popen(command, cwd=self.folder, env=self.environment, **options)
        self.addCleanup(process.communicate)
        self.addCleanup(process.terminate)
        return process

    def open_window(self):
        """The screen is the window's size, so a grab of one is a grab of the other."""
        server = self.start("Xvfb", "-displayfd", "1", "-noreset", "-screen", "0",
                            f"{WIDTH}x{HEIGHT}x24", stdout=subprocess.PIPE, text=True)
        self.environment["DISPLAY"] = ":" + server.stdout.readline().strip()
        viewer = self.start(QUADRILLE, "view", *self.arguments, *START)
        self.expect(*START)
        self.do("search --sync --name shaded windowfocus --sync")
        return viewer

    def do(self, command):
        self.assertEqual(self.start("xdotool", *command.split()).wait(PATIENCE), 0)

    def expect(self, *options):
        subprocess.run([QUADRILLE, "render", *self.arguments, *options], cwd=self.folder,
                       check=True, stdout=subprocess.DEVNULL)
        expected = Image.open(self.folder / "quadrille.png").convert("RGB")
        deadline = time.monotonic() + PATIENCE
        while True:
            shown = ImageGrab.grab(xdisplay=self.environment["DISPLAY"])
            # Two ways to one camera round differently, which can move a sample across an edge.
            wrong = sum(max(pixel) > 1 for pixel in ImageChops.difference(shown, expected).getdata())
            if wrong <= 10:
                return
            self.assertLess(time.monotonic(), deadline, f"{wrong} pixels differ from {options}")
            time.sleep(0.05)

    def test_the_mouse_orbits_zooms_and_pans(self):
        viewer = self.open_window()
        self.do("mousemove 190 75 mousedown 1 mousemove 100 75 mousemove 10 75 mouseup 1")
        self.expect("--eye", "6,0,0")  # 180 pixels are 90 degrees.
        self.do("click 4")
        self.expect("--eye", "5,0,0")
        self.do("key r")
        self.expect(*START)
        # 15 pixels are a tenth of the view's height, 12 tan(15 degrees).
        self.do("mousemove 100 75 mousedown 3 mousemove 115 75 mouseup 3")
        self.expect("--eye", "-0.321539,0,6", "--target", "-0.321539,0,0")
        self.do("key Escape")
        self.assertEqual(viewer.wait(PATIENCE), 0)

    def test_keys_orbit_no_further_than_the_top_and_choose_views(self):
        viewer = self.open_window()
        self.do("key" + " Up" * 8)
        self.expect("--eye", "0,6,0")
        self.do("key r 3")
        self.expect(*START, "--view", "normals")
        self.do("key q")
        self.assertEqual(viewer.wait(PATIENCE), 0)

    def test_no_display_is_an_error(self):
        viewer = self.start(QUADRILLE, "view", *self.arguments, stderr=subprocess.PIPE, text=True)
        self.assertEqual(viewer.wait(PATIENCE), 2)
        self.assertEqual(viewer.stderr.read(), "quadrille: cannot open a window: there is no display.\n")

    def test_other_commands_do_not_load_sdl(self):
        libraries = subprocess.run(["ldd", QUADRILLE], capture_output=True, text=True, check=True)
        self.assertIn("libc.so", libraries.stdout)
        self.assertNotIn("SDL", libraries.stdout)


if __name__ == "__main__":
    unittest.main()
