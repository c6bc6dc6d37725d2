"""The assignment's expected picture is right, and each kind of submission gets its own verdict."""

import subprocess
import sys
import unittest
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

import numpy as np

from geometry import choose, dot, first_hit, rays, unit
from lesson import AMBER, BUILD, CORAL, NIGHT, TEAL, assert_shows, read_picture

ASSIGNMENT = Path(__file__).absolute().parents[2] / "samples/assignment"
SOLUTION = (ASSIGNMENT / "solution.cpp").read_text(encoding="utf-8")
PASSES = ""


def solution_that_first(statement):
    return SOLUTION.replace("    const Vec3 normal", statement + "const Vec3 normal")


SUBMISSIONS = {
    "solution.cpp": (SOLUTION, PASSES),
    'Zoë O\'N; "${x}" [1].CPP': (
        "\ufeff"
        + SOLUTION.replace("\n", "\r\n").replace(
            "(light.ambient + diffuse)", "light.ambient + surface.color * diffuse"
        ),
        PASSES,
    ),
    "starter.cpp": (
        (ASSIGNMENT / "starter.cpp").read_text(encoding="utf-8"),
        "Draws another picture",
    ),
    "nearly.cpp": (
        SOLUTION.replace("light.shininess", "light.shininess + 2"),
        "Draws another picture",
    ),
    "broken.cpp": ("Vec3 shade(", "Does not compile"),
    "empty.cpp": ("", "Does not compile"),
    "crashes.cpp": (solution_that_first("__builtin_trap();"), "Crashes"),
    "loops.cpp": (
        solution_that_first("for (volatile bool more = true; more;) {}"),
        "Does not finish",
    ),
    "leaves.cpp": (
        "int main() {}" + SOLUTION.replace("#include", "\n#include"),
        "Draws no picture",
    ),
}


def grade(submissions, results):
    command = [sys.executable, "-B", ASSIGNMENT / "grade.py", BUILD, results, submissions]
    return subprocess.run(command, check=False).returncode


class Picture(unittest.TestCase):
    def test_agrees_with_rays(self):
        eye, light = np.array([0, 0, 8]), np.array([-0.48, 0.64, 0.6])
        direction = unit(rays(eye, [0, 0, 0], 20, 520, 200))
        ball, _, normal = first_hit(
            [((x, 0, 0), (1, 1, 1)) for x in (-2.3, 0, 2.3)], eye, direction
        )
        diffuse = np.maximum(dot(normal, light), 0)[..., None]
        highlight = np.maximum(dot(normal, unit(light - direction)), 0) ** np.take(
            [20, 60, 180], ball
        )
        lit = 0.7 * np.array([TEAL, AMBER, CORAL])[ball] * (0.25 + diffuse) + highlight[..., None]
        # The rest are on the outlines, which the scene smooths.
        assert_shows(
            read_picture(ASSIGNMENT / "assignment.png"), choose(ball < 0, NIGHT, lit), 2, 0.98
        )


class Grading(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(TemporaryDirectory(" [class]")))
        self.results = self.folder / "results"

    def test_each_fails_alone(self):
        for name, (source, _) in SUBMISSIONS.items():
            (self.folder / name).write_text(source, encoding="utf-8")
        # A picture from an earlier run must not count.
        stale = self.results / "leaves.cpp/assignment.png"
        stale.parent.mkdir(parents=True)
        stale.write_bytes((ASSIGNMENT / "assignment.png").read_bytes())

        self.assertEqual(grade(self.folder, self.results), 1)
        cases = {
            case.get("name"): case
            for case in ElementTree.parse(self.results / "grades.xml").iter("testcase")
        }
        self.assertEqual(cases.keys(), SUBMISSIONS.keys())
        for name, (_, verdict) in SUBMISSIONS.items():
            with self.subTest(name):
                self.assertEqual(cases[name].get("status"), "run" if verdict == PASSES else "fail")
                self.assertIn(verdict, cases[name].findtext("system-out"))

    def test_passes_one_right_file(self):
        self.assertEqual(grade(ASSIGNMENT / "solution.cpp", self.results), 0)

    def test_refuses_a_folder_with_no_submissions(self):
        self.assertEqual(grade(self.folder, self.results), 2)


unittest.main()
