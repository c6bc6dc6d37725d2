"""Runs of several processes, unused goldens, the commands diff and report, and failed writes."""

import json
import os
import random
import resource
import shutil
import signal
import struct
import subprocess
import tempfile
import unittest
import zlib
from functools import partial
from pathlib import Path

from PIL import Image

BIN = Path(os.environ["QUADRILLE_BIN"])
GOLDENS_CMAKE = Path(__file__).resolve().parents[2] / "src/golden/QuadrilleGoldens.cmake"


class InFolder(unittest.TestCase):
    def setUp(self):
        self.root = Path(tempfile.mkdtemp(prefix="quadrille's [golden] ")).resolve()
        self.addCleanup(shutil.rmtree, self.root)
        self.goldens, self.output = self.root / "new/goldens", self.root / "new/results"
        self.checker = Path(shutil.copy(BIN / "golden_checker", self.root))

    def image(self, level, name=None, size=(64, 64)):
        path = self.root / (name or f"{level}.png")
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            Image.new("L", size, level).save(path, "PNG")
        return path

    def start(self, test, name, level, update="", **options):
        settings = {"FOLDER": self.goldens, "OUTPUT": self.output, "UPDATE": update}
        env = {f"QUADRILLE_GOLDEN_{key}": str(value) for key, value in settings.items()}
        command = [self.checker, test, name, self.image(level)]
        return subprocess.Popen(command, env=os.environ | env, stdout=subprocess.DEVNULL, **options)

    def check(self, *arguments, **options):
        return self.start(*arguments, **options).wait()

    def run_here(self, *command, **options):
        return subprocess.run(command, cwd=self.root, capture_output=True, text=True, **options)

    def quadrille(self, *arguments, **options):
        return self.run_here(BIN / "quadrille", *arguments, **options)

    def checks(self):
        return json.loads((self.output / "report.json").read_text())["checks"]

    def statuses(self):
        return {check["test"]: check["status"] for check in self.checks()}

    def level(self, path):
        with Image.open(path) as image:
            return image.convert("RGBA").getpixel((63, 63))[0]


class Runs(InFolder):
    def test_eight_processes_share_new_folders_and_one_report(self):
        for offset, update, status in (0, "missing", 0), (100, "none", 1):
            processes = [self.start(f"T{i}", f"deep/{i}", offset + i, update) for i in range(8)]
            self.assertEqual([process.wait() for process in processes], [status] * 8)
        self.assertEqual(self.statuses(), {f"T{i}": "mismatch" for i in range(8)})
        page = (self.output / "report.html").read_text()
        for i, check in enumerate(self.checks()):
            self.assertEqual(self.level(self.goldens / f"deep/{i}.png"), i)
            self.assertEqual(self.level(self.output / check["files"] / "expected.png"), i)
            self.assertEqual(self.level(self.output / check["files"] / "actual.png"), 100 + i)
            self.assertIn(f'"deep/{i}"', page)

    def test_processes_that_race_for_one_name_have_one_winner(self):
        processes = [self.start(f"T{i}", "a", i, "all") for i in range(8)]
        statuses = [process.wait() for process in processes]
        self.assertEqual(sorted(statuses), [0] + [1] * 7)
        self.assertEqual(self.level(self.goldens / "a.png"), statuses.index(0))

    def test_a_test_may_update_its_own_golden_in_a_later_run(self):
        for level in 1, 2:
            self.assertEqual(self.check("T", "a", level, "changed"), 0)
        self.assertEqual(self.level(self.goldens / "a.png"), 2)

    def test_a_missing_golden_fails_run_after_run(self):
        self.assertEqual([self.check("T", "a", 1), self.check("T", "a", 1)], [1, 1])
        self.assertFalse(self.goldens.exists())

    def test_a_fixed_test_leaves_no_failure_behind(self):
        self.check("T", "a", 1, "all")
        self.check("T", "a", 2)
        old_command = self.checks()[0]["approve"]
        self.check("T", "a", 3)
        self.assertNotEqual(self.run_here(old_command, shell=True).returncode, 0)
        self.check("T", "a", 1)
        self.assertEqual(self.statuses(), {"T": "matched"})
        self.assertEqual(list((self.output / "images").iterdir()), [])
        self.assertFalse((self.output / "approve-all.sh").exists())

    def test_a_filtered_run_keeps_other_failures_until_a_rebuild(self):
        self.check("Old", "a", 1)
        self.check("New", "b", 1)
        self.assertEqual(self.statuses(), {"Old": "missing", "New": "missing"})
        os.utime(self.checker, (0, 0))
        self.check("New", "b", 1)
        self.assertEqual(self.statuses(), {"New": "missing"})
        self.assertEqual(len(list((self.output / "images").iterdir())), 1)

    def test_approving_all_leaves_out_a_disputed_golden(self):
        for test, name, level in ("A", "a", 1), ("B", "b", 2), ("C", "b", 3):
            self.check(test, name, level)
        result = self.run_here("sh", self.output / "approve-all.sh")
        self.assertEqual(result.returncode, 1)
        self.assertIn("b.png", result.stderr)
        self.assertEqual(list(self.goldens.iterdir()), [self.goldens / "a.png"])

    def test_a_name_that_is_not_utf8_is_reported(self):
        self.check("T", b"caf\xe9", 1)
        self.assertEqual(self.checks()[0]["name"], "caf\ufffd")

    def test_report_joins_shards(self):
        for shard in "a", "b":
            self.output = self.root / shard
            self.check(shard, shard, 1, "all" if shard == "a" else "none")
        result = self.quadrille("report", "a", "b", "--json")
        self.assertEqual(result.returncode, 1)
        self.assertEqual([check["status"] for check in json.loads(result.stdout)["checks"]],
                         ["missing", "created"])
        self.assertIn('"missing"', (self.root / "report.html").read_text())
        self.assertEqual(self.quadrille("report", "a").returncode, 0)
        self.assertEqual(self.quadrille("report", "new").returncode, 2)

    def test_damaged_results_are_an_error_until_the_golden_is_checked_again(self):
        self.check("Bad", "a", 1)
        [ledger] = self.output.glob("checks/*.cbor")
        whole = ledger.read_bytes()
        now_a_pass = whole.replace(b"status\x04", b"status\x00")
        self.assertNotEqual(now_a_pass, whole)
        for damaged in b"", whole[:-1], now_a_pass:
            ledger.write_bytes(damaged)
            self.assertEqual(self.check("Good", "b", 1, "all"), 0)
            self.assertEqual([check["match"] for check in self.checks()], [False, True])
            result = self.quadrille("report", self.output)
            self.assertEqual(result.returncode, 2)
            self.assertIn(f'{ledger}" are damaged', result.stderr)
        self.check("Bad", "a", 1)
        self.assertEqual([check["status"] for check in self.checks()], ["missing", "matched"])


class Unused(InFolder):
    def unused(self, used, more=""):
        (self.root / "CTestTestfile.cmake").write_text(more + "".join(
            f'add_test(T{i} "{self.checker}" T{i} [=[{name}]=] "{self.image(1)}")\n'
            f'set_tests_properties(T{i} PROPERTIES ENVIRONMENT QUADRILLE_GOLDEN_FOLDER=new/goldens)\n'
            for i, name in enumerate(used)))
        result = self.run_here("cmake", f"-Dbuild={self.root}", f"-Dfolders={self.goldens}",
                               "-P", GOLDENS_CMAKE)
        listed = [line for line in result.stderr.splitlines() if line.endswith(".png")]
        return result, [str(Path(line).relative_to(self.goldens)) for line in listed]

    def setUp(self):
        super().setUp()
        for name in "a", "deep/b;[", "deep/c":
            self.image(1, self.goldens / f"{name}.png")

    def test_those_that_no_test_checks_are_listed(self):
        result, listed = self.unused(["deep/c"])
        self.assertEqual((result.returncode, listed), (1, ["a.png", "deep/b;[.png"]))
        result, listed = self.unused(["a", "deep/b;[", "deep/c"])
        self.assertEqual((result.returncode, listed), (0, []))

    def test_nothing_is_listed_after_a_failure(self):
        result, listed = self.unused(["a"], "add_test(Crash false)\n")
        self.assertEqual((result.returncode, listed), (1, []))

    def test_a_disabled_test_is_mentioned(self):
        result, _ = self.unused(["a"], "add_test(Off true)\n"
                                "set_tests_properties(Off PROPERTIES DISABLED ON)\n")
        self.assertEqual(result.returncode, 0)
        self.assertIn("skipped or disabled", result.stderr)


class Diff(InFolder):
    def diff(self, *arguments):
        result = self.quadrille("diff", "--json", *arguments)
        return result.returncode, json.loads(result.stdout)

    def test_two_files(self):
        changed = Image.new("RGBA", (64, 64), (9, 9, 9, 255))
        changed.save(self.root / "same.png")
        changed.putpixel((3, 5), (9, 9, 9, 250))
        changed.save(self.root / "changed.png")
        status, result = self.diff(self.image(9), "same.png")
        self.assertEqual((status, result["match"], result["differing_pixels"]), (0, True, 0))
        status, result = self.diff(self.image(9), "changed.png", "-o", "diff.png")
        self.assertEqual((status, result["match"], result["differing_pixels"]), (1, False, 1))
        self.assertEqual(result["largest"], {"difference": 5, "x": 3, "y": 5})
        with Image.open(self.root / "diff.png") as diff:
            self.assertEqual(diff.getpixel((3, 5)), (255, 0, 0, 255))

    def test_the_gpu_tolerance(self):
        status, result = self.diff(self.image(127), self.image(128), "--tolerance", "gpu")
        self.assertEqual((status, result["differing_pixels"]), (0, 64 * 64))
        self.assertEqual(self.diff(self.image(127), self.image(131), "--tolerance", "gpu")[0], 1)

    def test_other_sizes_are_a_mismatch(self):
        result = self.quadrille("diff", self.image(1, size=(2, 8)), self.image(1, "b.png", (8, 2)))
        self.assertEqual(result.returncode, 1)
        self.assertIn("expected 2x8, actual 8x2", result.stdout)

    def test_json_escapes_control_codes_in_names(self):
        result = self.quadrille("diff", "--json", self.image(1), self.image(1, "\x9b2J.png"))
        self.assertIn("\\u009b2J.png", result.stdout)

    def test_two_folders(self):
        for name in "a/same.png", "b/same.png", "a/deep/c.PNG", "a/gone.png", "b/new.png":
            self.image(1, name)
        self.image(2, "b/deep/c.PNG")
        for name in "a/notes.txt", "b/._same.png":
            (self.root / name).write_text("not a picture")
        status, result = self.diff("a", "b/")
        self.assertEqual(status, 1)
        self.assertEqual({check["name"]: check["status"] for check in result["checks"]}, {
            "same.png": "matched", "deep/c.PNG": "mismatch",
            "gone.png": "missing", "new.png": "missing"})
        self.assertEqual(self.diff("a", "a")[0], 0)

    def test_errors_exit_2_with_one_line_that_names_the_cause(self):
        good = self.image(1, "a/good.png")
        (self.root / "b").mkdir()
        (self.root / "b/good.png").write_text("version https://git-lfs.github.com/spec/v1\n")
        (self.root / "empty").mkdir()
        for arguments, words in [
            ([good, "absent.png"], 'absent.png": No such file'),
            (["b/good.png", good], "git lfs pull"),
            (["a", "b"], "b/good.png"),
            (["a", good], "two files or two folders"),
            (["a", "absent"], "does not exist"),
            (["empty", "empty"], "no PNG"),
            ([good, good, "--tolerance", "loose"], "exact or gpu"),
            ([good, good, "-o", "a/../a/good.png"], "would overwrite"),
            ([good], "ACTUAL"),
        ]:
            with self.subTest(arguments):
                result = self.quadrille("diff", *arguments)
                self.assertEqual((result.returncode, result.stderr.count("\n")), (2, 1))
                self.assertIn(words, result.stderr)

    def test_no_output_replaces_a_golden_or_a_file_of_another_kind(self):
        self.check("T", "a", 1, "all")
        golden, one, two = self.goldens / "a.png", self.image(1, "a/x.png"), self.image(2, "b/x.png")
        (self.root / "link.html").symlink_to(golden)
        before = {path: path.read_bytes() for path in self.root.rglob("*") if path.is_file()}
        for arguments in [
            ["report", self.output, "-o", golden],
            ["report", self.output, "-o", "link.html"],
            ["report", self.output, "-o", self.output / "report.json"],
            ["report", self.output, "-o", "new.PNG"],
            ["diff", "a", "b", "--report", one],
            ["diff", one, two, "--report", golden],
            ["diff", one, two, "-o", golden],
            ["diff", one, two, "-o", self.output / "report.html"],
            ["diff", one, two, "-o", "both", "--report", "./both"],
        ]:
            with self.subTest(arguments):
                self.assertEqual(self.quadrille(*arguments).returncode, 2)
                after = {path: path.read_bytes() for path in self.root.rglob("*") if path.is_file()}
                self.assertTrue(after == before)

    def test_outputs_replace_those_of_an_earlier_run(self):
        for image, page in 2 * [("diff.png", "diff.html"), ("picture", "page")]:
            result = self.quadrille("diff", self.image(1), self.image(2), "-o", image, "--report", page)
            self.assertEqual((result.returncode, result.stderr), (1, ""))


def limit(kind, size, ignored_signal=None):
    """Options for a child process."""
    def apply():
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(kind, (size, size))
        if ignored_signal:
            signal.signal(ignored_signal, signal.SIG_IGN)
    return {"preexec_fn": apply}


class Mishaps(InFolder):
    """A write that passes the limit on a file's size fails, as on a full disk. If SIGXFSZ is not
    ignored, it kills the process there and then."""

    def setUp(self):
        super().setUp()
        for level in 1, 2:  # Noise, of which a PNG takes 4 kB or more.
            noise = Image.frombytes("L", (64, 64), random.Random(level).randbytes(64 * 64))
            noise.save(self.root / f"{level}.png")
        self.check("T", "a", 1, "all")

    def survives(self, file, write, room=2000, status=-signal.SIGXFSZ):
        good = file.read_bytes()
        self.assertEqual(write(**limit(resource.RLIMIT_FSIZE, room)), status)
        self.assertEqual(file.read_bytes(), good)
        before = set(file.parent.iterdir())
        self.assertGreater(write(**limit(resource.RLIMIT_FSIZE, room, signal.SIGXFSZ)), 0)
        self.assertEqual(file.read_bytes(), good)
        self.assertEqual(set(file.parent.iterdir()), before)

    def test_an_update(self):
        self.survives(self.goldens / "a.png", partial(self.check, "T", "a", 2, "all"))

    def test_the_results(self):
        [ledger] = self.output.glob("checks/*.cbor")
        self.survives(ledger, partial(self.check, "T", "a", 1), room=100)

    def test_the_report_of_a_test_that_passes(self):
        write = partial(self.check, "T", "a", 1, stderr=subprocess.DEVNULL)
        self.survives(self.output / "report.html", write)

    def test_a_failure_whose_images_cannot_be_saved_is_still_reported(self):
        for ignored, words in (None, "did not finish"), (signal.SIGXFSZ, "File too large"):
            self.check("T", "a", 2, **limit(resource.RLIMIT_FSIZE, 2000, ignored))
            result = self.quadrille("report", self.output)
            self.assertEqual(result.returncode, 2)
            self.assertIn(words, result.stderr)
        self.assertEqual(self.check("T", "a", 1), 0)
        self.assertEqual(list((self.output / "images").iterdir()), [])

    def test_an_approval(self):
        self.check("T", "a", 2)
        good = (self.goldens / "a.png").read_bytes()
        for ignored in None, signal.SIGXFSZ:
            result = self.run_here("sh", self.output / "approve-all.sh",
                                   **limit(resource.RLIMIT_FSIZE, 2000, ignored))
            self.assertEqual((result.returncode, result.stdout), (1, ""))
            self.assertEqual([path.read_bytes() for path in self.goldens.iterdir()], [good])

    def test_what_the_commands_write(self):
        (self.root / "a.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
        for *arguments, name in [
            ["render", "a.obj", "--size", "32x32", "-o", "render.png"],
            ["inspect", "a.obj", "--size", "8x8", "-o", "inspect.html"],
            ["diff", "1.png", "1.png", "-o", "diff.png"],
            ["diff", "1.png", "1.png", "--report", "diff.html"],
            ["report", self.output, "-o", "report.html"],
        ]:
            def write(command=(*arguments, name), **options):
                return self.quadrille(*command, **options).returncode
            with self.subTest(name):
                self.assertEqual(write(), 0)
                # The command ignores the signal itself, so as to say what went wrong.
                self.survives(self.root / name, write, room=50, status=2)

    def test_a_write_protected_golden_is_not_updated(self):
        good = (self.goldens / "a.png").read_bytes()
        (self.goldens / "a.png").chmod(0o444)
        self.assertEqual(self.check("T", "a", 2, "all"), 1)
        self.assertIn("Permission denied", self.checks()[0]["description"][-1])
        self.assertEqual((self.goldens / "a.png").read_bytes(), good)

    def test_an_image_too_large_for_the_memory_is_named(self):
        little = limit(resource.RLIMIT_AS, 500 << 20)
        if self.quadrille("--version", **little).returncode != 0:
            self.skipTest("a sanitizer needs more address space")
        # 1 GiB as RGBA. The padding makes the file long enough for that to be true.
        def chunk(body):
            return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))
        (self.root / "huge.png").write_bytes(
            b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">IIB4x", 16384, 16384, 1))
            + chunk(b"IDAT" + bytes(40_000)))
        result = self.quadrille("diff", "huge.png", "1.png", **little)
        self.assertEqual(result.returncode, 2)
        self.assertIn('"huge.png": there is not enough memory for its 16384x16384', result.stderr)


if __name__ == "__main__":
    unittest.main()
