"""The checker passes a sound page, and finds each kind of fault: checker_test.py BUILD.json"""

import subprocess
import sys
import unittest
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

BUILD = sys.argv.pop(1)

SOUND = """# A `draw()` call
[Here](#a-draw-call), [the picture](04_triangle.png) and [elsewhere](https://example.com/absent).

<!-- top level -->
```cpp
template <class T> T twice(T x) { return x + x; }
```
<!-- given: Vec3 normal; -->
```cpp
#include <numeric>
const Vec3 longer = twice(normal);
```
```cpp
const int normal = std::gcd(4, to_int(longer.x));
```
<!-- from: CMakeLists.txt -->
```cmake
cmake_minimum_required(VERSION 3.25)
# …
add_subdirectory(samples)
```
<!-- output of: lesson_04 -->
```text
The middle pixel by draw(): (…)
…
```
```sh
./run lesson 4 && ./run build avx2 && ls samples/lessons
./run test && ctest --preset native  # A comment.
A=b quadrille render some/one.glb two.obj --size 8x8 -o pictures > log.txt
```
"""

FAULTS = {
    "[a](absent.md)": "there is no absent.md",
    '<img src="absent.png">': "there is no absent.png",
    "[a](#absent)": "has no heading #absent",
    "`src/absent.cpp`": "there is no src/absent.cpp",
    "`./run absent`": "there is no absent",
    "<!-- form: run -->\n```text\n```": 'the mark "form" means nothing',
    "<!-- from: run -->\nProse.": 'the mark "from" means nothing',
    "<!-- from: run -->\n```sh\nabsent line\n```": "not in this order: absent line",
    "<!-- from: run -->\n```sh\nmain() {\n# …\nset -euo pipefail\n```": "order: set -euo pipefail",
    "<!-- change to: run -->\n```diff\n-}\n```": "more than one place",
    "<!-- output of: lesson_04 -->\n```text\nThe middle …\n```": "lesson_04 prints",
    "<!-- output of: lesson_04 -->\n![a](04_triangle.png)": "draws another 04_triangle.png",
    "<!-- output of: lesson_01 -->\n![a](04_triangle.png)": "writes no 04_triangle.png",
    "<!-- output of: absent -->\n```text\n```": "absent has not been built",
    "```sh\nquadrille render --absent\n```": "exits 2",
    "```sh\ncmake --preset missing\n```": "there is no missing",
    "```sh\ncmake --build --preset native --target lost\n```": "there is no lost",
    "```sh\ncmake --preset native -DQUADRILLE_NO=ON\n```": "there is no option QUADRILLE_NO",
    "```sh\n./run lesson 99\n```": "there is no 99",
    "```sh\n./run build unknown\n```": "there is no unknown",
    "```sh\ncp -r samples/gone ../here\n```": "there is no samples/gone",
    "```c++\nVec3 v = undeclared;\n```": "name one of the languages",
    "```\n./run absent\n```": "name one of the languages",
    "Prose.\n\n<!-- top level -->": 'the mark "top level" means nothing',
    "```sh\nbuild/native/bin/gone\n```": "there is no build/native/bin/gone",
    "```cpp\nVec3 v = undeclared;\n```": "undeclared",
    "```cpp\nint main() { Vec3 no_include; }\n```": "Vec3",
    "<!-- fails: anything -->\n```cpp\nint main() {}\n```": "no error",
}


def check(text):
    with TemporaryDirectory() as folder:
        Image.new("RGB", (400, 300)).save(Path(folder, "04_triangle.png"))
        page = Path(folder, "page.md")
        page.write_text(text, encoding="utf-8")
        command = [sys.executable, "-B", Path(__file__).with_name("checker"), BUILD, page]
        return subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=False)


class Checker(unittest.TestCase):
    def test_passes_a_sound_page(self):
        result = check(SOUND)
        self.assertEqual((result.returncode, result.stdout), (0, ""))

    def test_finds_each_fault(self):
        for text, fault in FAULTS.items():
            with self.subTest(text):
                result = check(text + "\n")
                self.assertEqual(result.returncode, 1)
                self.assertIn(fault, result.stdout)


unittest.main()
