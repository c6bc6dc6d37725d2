"""Draws results as SVG. A bar or point is the median, and its whisker spans the repetitions."""

import io

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, NullLocator

# Okabe and Ito's palette, which colour-blind readers can tell apart.
COLORS = ["#0072b2", "#56b4e9", "#e69f00", "#009e73", "#cc79a7"]
NEUTRAL = "#a8b0b8"

matplotlib.rcParams.update({
    "svg.fonttype": "none",
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "font.size": 9,
    "axes.prop_cycle": matplotlib.cycler(color=COLORS[:1] + COLORS[2:]),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "axes.titlesize": 10,
    "legend.frameon": False,
    "figure.constrained_layout.use": True,
})


def to_svg(figure):
    text = io.StringIO()
    no_metadata = dict.fromkeys(["Creator", "Date", "Format", "Type"])
    figure.savefig(text, format="svg", metadata=no_metadata)
    return text.getvalue()[text.getvalue().index("<svg") :]


def duration(milliseconds):
    if milliseconds < 0.1:
        return f"{1000 * milliseconds:.3g} µs"
    return f"{milliseconds:.3g} ms" if milliseconds < 999 else f"{milliseconds:.0f} ms"


def whiskers(results):
    return [[r.time - min(r.times) for r in results], [max(r.times) - r.time for r in results]]


def draw_bars(axes, title, names, results, colors, compare=False):
    """With `compare`, each bar after the first also gives its time as a multiple of that one's."""
    bars = axes.barh(names, [result.time for result in results], color=colors,
                     xerr=whiskers(results), error_kw={"linewidth": 0.8})
    labels = [duration(result.time) for result in results]
    if compare:
        labels[1:] = [f"{label}, {result.time / results[0].time:.1f}×"
                      for label, result in zip(labels[1:], results[1:])]
    axes.bar_label(bars, labels, padding=4)
    axes.set(title=title, xticks=[], xlim=(0, 1.6 * max(max(r.times) for r in results)))
    axes.invert_yaxis()
    axes.spines["bottom"].set_visible(False)
    axes.tick_params(length=0)
    return bars


def scenes(series, caption):
    """`series` maps each renderer to its results by scene. Every scene has a scale of its own."""
    names = list(dict.fromkeys(name for results in series.values() for name in results))
    colors = {renderer: COLORS[i % len(COLORS)] for i, renderer in enumerate(series)}
    columns = min(4, len(names))
    rows = -(-len(names) // columns)
    figure = Figure(figsize=(10, 0.7 + rows * (0.4 + 0.19 * len(series))))
    legend = {}
    for index, name in enumerate(names):
        axes = figure.add_subplot(rows, columns, index + 1)
        present = [renderer for renderer in series if name in series[renderer]]
        bars = draw_bars(axes, name, present, [series[renderer][name] for renderer in present],
                         [colors[renderer] for renderer in present])
        axes.set_yticks([])
        legend.update(zip(present, bars))
    # The title's blank lines leave room for the legend.
    figure.suptitle(caption + "\n\n", fontsize=9)
    figure.legend(legend.values(), legend.keys(), ncol=len(legend), loc="upper center",
                  bbox_to_anchor=(0.5, 1 - 0.2 / figure.get_figheight()))
    return to_svg(figure)


def variants(title, results):
    figure = Figure(figsize=(4.9, 0.45 + 0.22 * len(results)), constrained_layout=False)
    # Fixed margins line the bars up from one plot to the next.
    figure.subplots_adjust(0.33, 0.1 / figure.get_figheight(), 1, 1 - 0.35 / figure.get_figheight())
    draw_bars(figure.add_subplot(), title, [result.name[-1] for result in results], results,
              [NEUTRAL] + [COLORS[0]] * (len(results) - 1), compare=True)
    return to_svg(figure)


def sweep(title, x_label, series, rates):
    """Time, and beside it each of the counters in `rates`, against the last part of the name."""
    figure = Figure(figsize=(10, 2.8))
    panels = figure.subplots(1, 1 + len(rates), sharex=True)
    for name, results in series.items():
        values = [float(result.name[-1]) for result in results]
        line, *_ = panels[0].errorbar(values, [result.time for result in results],
                                      whiskers(results), marker=".", label=name)
        for axes, rate in zip(panels[1:], rates):
            if results[0].counter(rate):
                axes.plot(values, [result.counter(rate) for result in results], marker=".",
                          color=line.get_color())
    for axes, y_label in zip(panels, ["ms per frame"] + [f"{rate} per second" for rate in rates]):
        axes.set(xlabel=x_label, ylabel=y_label)
        axes.set_xscale("log", base=10 if title == "area" else 2)
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))
        axes.xaxis.set_minor_locator(NullLocator())
        # Area spans six orders of magnitude, and its results nearly as many.
        if title == "area":
            axes.set_yscale("log")
            axes.yaxis.set_minor_locator(NullLocator())
        else:
            axes.set_ylim(0, 1.1 * axes.dataLim.y1)
        axes.yaxis.set_major_formatter("{x:g}" if axes is panels[0] else EngFormatter(sep=""))
        axes.grid(alpha=0.3)
    panels[0].set_title(title)
    panels[0].legend()
    return to_svg(figure)
