"""Reads Google Benchmark's JSON."""

import json
from collections import defaultdict
from dataclasses import dataclass
from statistics import median

MILLISECONDS = {"ns": 1e-6, "us": 1e-3, "ms": 1.0, "s": 1e3}


@dataclass
class Result:
    """One benchmark, with all its repetitions."""

    name: tuple
    runs: list

    @property
    def times(self):
        return [run["real_time"] * MILLISECONDS[run["time_unit"]] for run in self.runs]

    @property
    def time(self):
        return median(self.times)

    def counter(self, name):
        values = [run[name] for run in self.runs if name in run]
        return median(values) if values else None


class Results:
    """One program's results, in the order that they ran."""

    def __init__(self, path):
        self.name = path.stem
        # The file is empty if a filter matched nothing.
        data = json.loads(path.read_text() or "{}")
        self.context = data.get("context", {})
        runs = defaultdict(list)
        for run in data.get("benchmarks", []):
            if run["run_type"] == "iteration":
                runs[run["run_name"].removesuffix("/real_time")].append(run)
        self.all = [Result(tuple(name.split("/")), each) for name, each in runs.items()]

    def grouped(self, *prefix):
        """The results whose names start with `prefix`, by the next part of the name."""
        groups = defaultdict(list)
        for result in self.all:
            if result.name[: len(prefix)] == prefix:
                groups[result.name[len(prefix)]].append(result)
        return groups

    def scenes(self, family, workers):
        return {
            result.name[1]: result
            for result in self.all
            if result.name[0] == family and result.name[2] == f"workers:{workers}"
        }

    @property
    def most_workers(self):
        names = (result.name for result in self.all if result.name[0] in ("scene", "plain"))
        return max((int(name[2].removeprefix("workers:")) for name in names), default=None)
