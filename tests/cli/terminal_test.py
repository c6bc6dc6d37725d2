"""Progress is shown on a terminal, and only there."""

import os
import pathlib
import subprocess
import tempfile
import unittest


class Progress(unittest.TestCase):
    def render(self, errors):
        with tempfile.TemporaryDirectory() as folder:
            names = ["a.obj", "b\x1b[31m.obj"]
            for name in names:
                pathlib.Path(folder, name).write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
            command = [os.environ["QUADRILLE"], "render", "--size", "8x8", *names]
            return subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, stderr=errors, check=True)

    def test_a_terminal_gets_a_bar_that_is_erased(self):
        screen, terminal = os.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        self.render(terminal)
        os.write(terminal, b"END")
        shown = b""
        while not shown.endswith(b"END"):
            shown += os.read(screen, 4096)
        self.assertIn(b"[....................] 1/2 a.obj", shown)
        self.assertIn(b"[##########..........] 2/2 b?[31m.obj", shown)
        self.assertTrue(shown.endswith(b"\r\x1b[KEND"))

    def test_a_pipe_gets_none(self):
        self.assertEqual(self.render(subprocess.PIPE).stderr, b"")


if __name__ == "__main__":
    unittest.main()
