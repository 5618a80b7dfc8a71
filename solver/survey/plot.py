"""A picture of a summary."""

from io import BytesIO
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING

from ...engine.errors import OptionError, quoted
from ...engine.formats.files import PLOT_MARK, refuse_foreign, write_atomically
from ..solution import Verdict
from .shares import Share
from .summary import Summary

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_FORMATS = ("png", "svg", "pdf")
_COLOUR = "#3b6ea5"


def plot_summary(summary: Summary, title: str, path: str) -> None:
    """The shares with their intervals, beside the effort that the deals took."""
    image_format = Path(path).suffix.lower().removeprefix(".")
    if image_format not in _FORMATS:
        raise OptionError(f"a plot's name must end in .png, .svg or .pdf, not {quoted(path)}")
    refuse_foreign(path)
    if not summary.deals:
        raise OptionError("there is nothing to plot: the survey has no records yet")
    try:
        from matplotlib.figure import Figure
    except ImportError:
        raise OptionError("a plot needs Matplotlib: pip install matplotlib") from None
    figure = Figure(figsize=(10, 3.8), dpi=120, layout="constrained")
    figure.suptitle(title, parse_math=False)
    _draw_shares(figure.add_subplot(1, 2, 1), summary)
    _draw_efforts(figure.add_subplot(1, 2, 2), summary)
    image = BytesIO()
    figure.savefig(image, format=image_format, metadata={"Creator": PLOT_MARK})
    write_atomically(path, image.getvalue())


def _draw_shares(axes: "Axes", summary: Summary) -> None:
    unknown = summary.verdicts[Verdict.UNKNOWN]
    lost = Share(summary.verdicts[Verdict.UNWINNABLE], unknown, summary.deals)
    shares = {"winnable": summary.winnable, **summary.medals, "unwinnable": lost}
    for row, share in enumerate(shares.values()):
        low, high = (100 * end for end in share.interval)
        percent = 100 * share.sure / share.deals
        axes.barh(row, percent, height=0.6, color=_COLOUR)
        axes.plot([low, high], [row, row], color="black", marker="|")
        axes.text(high + 2, row, f"{percent:.3f}%", va="center")
    axes.set_yticks(range(len(shares)), list(shares))
    axes.set_xticks(range(0, 101, 20))
    axes.set(xlim=(0, 125), xlabel="Share of deals (%), with 95% intervals")
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)


def _draw_efforts(axes: "Axes", summary: Summary) -> None:
    bits = range(max(summary.efforts), max(min(summary.efforts), 1) - 1, -1)
    deals = accumulate(summary.efforts[length] for length in bits)
    axes.plot([2.0 ** (length - 1) for length in bits], list(deals), color=_COLOUR, marker=".")
    axes.set(xscale="log", yscale="log")
    axes.set(xlabel="Positions looked at", ylabel="Deals that took at least that many")
    axes.spines[["top", "right"]].set_visible(False)
