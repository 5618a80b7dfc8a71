"""Pictures of a summary, a score and a comparison."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.util import find_spec
from io import BytesIO
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING

from ...engine.errors import OptionError, quoted
from ...engine.formats.files import PLOT_MARK, refuse_foreign, write_atomically
from ..shares import Share
from ..solution import Verdict
from .comparison import TITLES, Comparison
from .records import FileName
from .score import Score
from .summary import Summary

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_FORMATS = ("png", "svg", "pdf")
_COLOUR = "#3b6ea5"


def check_plot(path: FileName) -> None:
    """Refuse now what would fail only after the work is done."""
    if _format_of(path) not in _FORMATS:
        raise OptionError(f"a plot's name must end in .png, .svg or .pdf, not {quoted(str(path))}")
    if find_spec("matplotlib") is None:
        raise OptionError("a plot needs Matplotlib: pip install matplotlib")
    refuse_foreign(path)


def plot_summary(summary: Summary, path: FileName) -> None:
    """The shares with their intervals, beside the lengths of the lines or the effort they took."""
    if not summary.deals:
        raise OptionError("there is nothing to plot: the survey has no records yet")
    unknown = summary.verdicts[Verdict.UNKNOWN]
    lost = Share(summary.verdicts[Verdict.UNWINNABLE], unknown, summary.deals)
    shares = {"winnable": summary.winnable, **summary.medals, "unwinnable": lost}
    with _figure(summary.heading, path, 10, 3.8) as figure:
        _draw_shares(figure.add_subplot(1, 2, 1), shares)
        draw = _draw_lengths if summary.fewest_turns else _draw_efforts
        draw(figure.add_subplot(1, 2, 2), summary)


def plot_score(score: Score, path: FileName) -> None:
    with _figure(score.heading, path, 6.5, 3.8) as figure:
        _draw_shares(figure.add_subplot(), score.shares)


def plot_comparison(found: Comparison, path: FileName) -> None:
    """A panel for each measure, with a bar for each table."""
    if not found.deals:
        raise OptionError("there is nothing to plot: the comparison has no deals")
    names, measures = found.names, found.measures
    width = max(7, 3.8 * len(measures) + 0.08 * max(map(len, names)))
    with _figure(found.heading, path, width, 1.6 + 0.32 * len(names)) as figure:
        for panel, measure in enumerate(measures):
            axes = figure.add_subplot(1, len(measures), panel + 1, title=TITLES[measure])
            shares = {name: found.share(table, measure) for table, name in enumerate(names)}
            _draw_shares(axes, shares, decimals=1)
            if first := shares[names[0]]:
                percent = 100 * first.sure / first.deals
                axes.axvline(percent, color="0.75", linewidth=0.8, zorder=0)
            axes.tick_params(labelleft=not panel)


def _format_of(path: FileName) -> str:
    return Path(path).suffix.lower().removeprefix(".")


@contextmanager
def _figure(title: str, path: FileName, width: float, height: float) -> Iterator["Figure"]:
    check_plot(path)
    from matplotlib.figure import Figure

    figure = Figure(figsize=(width, height), dpi=120, layout="constrained")
    figure.suptitle(title, parse_math=False)
    yield figure
    image = BytesIO()
    figure.savefig(image, format=_format_of(path), metadata={"Creator": PLOT_MARK})
    write_atomically(path, image.getvalue())


def _draw_shares(axes: "Axes", shares: Mapping[str, Share | None], decimals: int = 3) -> None:
    for row, share in enumerate(shares.values()):
        if share is None:
            continue
        low, high = (100 * end for end in share.interval)
        percent = 100 * share.sure / share.deals
        axes.barh(row, percent, height=0.6, color=_COLOUR)
        axes.plot([low, high], [row, row], color="black", marker="|")
        axes.text(high + 2, row, f"{percent:.{decimals}f}%", va="center")
    axes.set_yticks(range(len(shares)), list(shares))
    axes.set_xticks(range(0, 101, 20))
    axes.set(xlim=(0, 125), xlabel="Share of deals (%), with 95% intervals")
    axes.set_ylim(len(shares) - 0.5, -0.5)
    axes.spines[["top", "right"]].set_visible(False)


def _draw_lengths(axes: "Axes", summary: Summary) -> None:
    turns = list(summary.fewest_turns)
    optimal, left_open = zip(*summary.fewest_turns.values(), strict=True)
    axes.bar(turns, optimal, color=_COLOUR, label="Proved optimal")
    axes.bar(turns, left_open, bottom=optimal, color="0.8", label="Open: may be fewer")
    axes.set(xlabel="Turns of the best line", ylabel="Deals")
    axes.locator_params(integer=True, min_n_ticks=1)
    axes.set_ylim(0, 1.3 * max(map(sum, summary.fewest_turns.values())))
    axes.legend(frameon=False, ncols=2, loc="upper center")
    axes.spines[["top", "right"]].set_visible(False)


def _draw_efforts(axes: "Axes", summary: Summary) -> None:
    bits = range(max(summary.efforts), max(min(summary.efforts), 1) - 1, -1)
    deals = accumulate(summary.efforts[length] for length in bits)
    axes.plot([2.0 ** (length - 1) for length in bits], list(deals), color=_COLOUR, marker=".")
    axes.set(xscale="log", yscale="log")
    axes.set(xlabel="Positions looked at", ylabel="Deals that took at least that many")
    axes.spines[["top", "right"]].set_visible(False)
