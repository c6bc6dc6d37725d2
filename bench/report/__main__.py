"""Turns the JSON files in a directory into index.html and scenes.svg."""

import argparse
import sys
from html import escape
from pathlib import Path
from statistics import geometric_mean

from matplotlib.ticker import EngFormatter

import pictures
import plots
from results import Results

STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #222; background: #fff; max-width: 65em;
       margin: 2em auto; padding: 0 1em; }
svg { max-width: 100%; height: auto; vertical-align: top; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 0.1em 0.7em; text-align: right; border-bottom: 1px solid #ddd; }
th:first-child, td:first-child { text-align: left; }
"""

# Each numeric sweep's axis, and the rates that are plotted beside its time.
SWEEPS = {
    "area": ("pixels per triangle", ["triangles", "fragments"]),
    "variables": ("inter-stage floats", ["fragments"]),
    "overdraw": ("layers, back to front", ["fragments"]),
    "workers": ("workers", ["fragments"]),
}


def table(headings, rows):
    def row(tag, cells):
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    return "\n".join(["<table>", row("th", headings), *(row("td", r) for r in rows), "</table>"])


def machine(ours):
    return ", ".join(ours.context[key] for key in ("cpu", "isa", "compiler"))


def scenes_plot(ours, peers):
    workers = ours.most_workers
    series = {"Quadrille": ours.scenes("scene", workers),
              "Quadrille, plain shaders": ours.scenes("plain", workers)}
    series.update((peer.name, peer.scenes("scene", workers)) for peer in peers)
    caption = f"Time per frame, each scene to its own scale. {machine(ours)}; workers: {workers}"
    return plots.scenes(series, caption)


def peers_table(ours, peers):
    mine = ours.scenes("scene", ours.most_workers)
    rows = []
    for peer in peers:
        theirs = peer.scenes("scene", ours.most_workers)
        ratios = [theirs[name].time / mine[name].time for name in mine if name in theirs]
        if ratios:
            rows.append([f"{peer.name}: {peer.context['driver']}",
                         f"{geometric_mean(ratios):.2f}×", f"{min(ratios):.2f}×"])
    return table(["Peer's time over Quadrille's", "Geometric mean", "Least"], rows) if rows else ""


def figures_table(ours):
    def cells(result):
        def shown(counter, style):
            return "" if result.counter(counter) is None else style(result.counter(counter))

        spread = (max(result.times) - min(result.times)) / result.time
        rate = EngFormatter(places=1)
        return ["/".join(result.name), plots.duration(result.time), f"{spread:.0%}",
                *(shown(name, rate) for name in ("triangles", "fragments", "draws", "elements")),
                shown("occupancy", "{:.0%}".format), shown("serial", "{:.2%}".format)]

    return table(["Benchmark", "Time", "Spread", "Triangles/s", "Fragments/s", "Draws/s",
                  "Elements/s", "Occupancy", "Serial"], map(cells, ours.all))


def body(ours, peers, scenes_svg, left_out):
    yield "<h1>Quadrille benchmarks</h1>"
    yield (f"<p>{escape(machine(ours))}; {escape(ours.context['date'])}. Times are medians, and "
           "whiskers run from the fastest repetition to the slowest.</p>")
    if scenes_svg:
        yield from ("<h2>Scenes</h2>", scenes_svg, peers_table(ours, peers))
        yield from (f"<p>{escape(note)}</p>" for note in left_out)
    if sweeps := ours.grouped("sweep"):
        yield f"<h2>Sweeps</h2><p>At 1920×1080. Workers: {ours.context['workers']}.</p>"
        for name, (x_label, rates) in SWEEPS.items():
            if name in sweeps:
                yield plots.sweep(name, x_label, ours.grouped("sweep", name), rates)
        yield from (plots.variants(name, sweeps[name]) for name in sweeps if name not in SWEEPS)
    if features := ours.grouped("feature"):
        yield "<h2>Features</h2><p>Each variant is compared with the first of its group.</p>"
        # Sorted by height, so that neighbours on the page match.
        for name in sorted(features, key=lambda group: -len(features[group])):
            yield plots.variants(name, features[name])
    yield from ("<h2>All figures</h2>", figures_table(ours))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path, help="with quadrille.json, and peers/NAME.json")
    directory = parser.parse_args().directory
    ours = Results(directory / "quadrille.json")
    if not ours.all:
        sys.exit(f"{directory / 'quadrille.json'} holds no results.")
    peers = [Results(path) for path in sorted(directory.glob("peers/*.json"))]
    left_out = [note for peer in peers for note in pictures.drop_other_pictures(directory, peer)]
    for note in left_out:
        print(note, file=sys.stderr)

    scenes_svg = scenes_plot(ours, peers) if ours.most_workers else None
    if scenes_svg:
        (directory / "scenes.svg").write_text(scenes_svg, encoding="utf-8")
    head = ('<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width">\n'
            f"<title>Quadrille benchmarks</title>\n<style>{STYLE}</style>")
    page = "\n".join([head, *body(ours, peers, scenes_svg, left_out), "</html>\n"])
    (directory / "index.html").write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main()
