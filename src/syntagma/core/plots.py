"""Line and dispersion plots, by Matplotlib. Users' words stay text in them."""

import io
import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from syntagma.core import screen
from syntagma.core.drawing import PALETTE, printable

_INK = "#010203"  # Stands for the colour of the page's text.
_OURS = "syntagma "  # Opens the label of axes that we have drawn on.
_MOST_TICKS = 60


def plain(label: object) -> str:
    return printable(str(label)).replace("$", r"\$")


def current_axes(kind: str = "other") -> Any:
    """Return pyplot's axes, so that a user's own figure and `savefig` work.

    Plots of one `kind` share their axes, but one of another kind starts a figure.
    """
    from matplotlib import pyplot

    held = pyplot.gca().get_label() if pyplot.get_fignums() else None
    if held is None or (str(held).startswith(_OURS) and held != _OURS + kind):
        pyplot.figure(figsize=(9, 4.5), layout="constrained")
    pyplot.gca().set_label(_OURS + kind)
    return pyplot.gca()


def new_axes(width: float = 9, height: float = 3.6) -> Any:
    """Return axes that pyplot does not know of, for a page."""
    from matplotlib.figure import Figure

    return Figure((width, height), layout="constrained").subplots()


def finish(axes: Any, title: str, x: str, y: str) -> None:
    axes.set(title=plain(title), xlabel=x, ylabel=y)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)


def lines(
    axes: Any,
    samples: Sequence[object],
    series: Mapping[Any, Sequence[float]],
    title: str,
    y: str,
    **style: Any,
) -> None:
    """Draw a line for each series over the samples. Only the key `None` has no legend."""
    axes.set_prop_cycle(color=PALETTE)
    drawn = [axes.plot(values, **{"marker": ".", **style})[0] for values in series.values()]
    step = len(samples) // _MOST_TICKS + 1
    axes.set_xticks(range(0, len(samples), step), [*map(plain, samples[::step])], rotation=90)
    axes.set_ylim(bottom=0)
    if series and None not in series:
        axes.legend(drawn, [*map(plain, series)])
    finish(axes, title, "", y)


def dispersion(axes: Any, offsets: Mapping[str, Any], length: int, title: str) -> None:
    for row, positions in enumerate(offsets.values()):
        axes.plot(positions, [row] * len(positions), "|", color=PALETTE[0], markersize=14)
    axes.set_yticks(range(len(offsets)), [*map(plain, offsets)])
    axes.set(xlim=(0, max(length, 1)), ylim=(max(len(offsets), 1) - 0.5, -0.5))
    finish(axes, title, "Word offset", "")


def zipf(axes: Any, counts: Iterable[int], title: str) -> None:
    """Draw count against rank, beside the slope of -1 that Zipf's law predicts."""
    ranked = sorted(filter(None, counts), reverse=True) or [1]
    axes.loglog(range(1, len(ranked) + 1), ranked, color=PALETTE[0], label="Observed")
    law = [ranked[0], ranked[0] / len(ranked)]
    axes.loglog([1, len(ranked)], law, "--", color=PALETTE[1], label="1 / rank")
    axes.legend(frameon=False)
    finish(axes, title, "Rank", "Count")


def to_svg(axes: Any, *, inline: bool = False) -> str:
    """Return the axes' figure. An `inline` one takes its ink from the page around it."""
    import matplotlib
    from matplotlib.text import Text

    if inline:
        axes.tick_params(which="both", colors=_INK)
        axes.spines[:].set_color(_INK)
        for text in axes.figure.findobj(Text):
            text.set_color(_INK)
    stream = io.StringIO()
    settings: Any = {"svg.fonttype": "none", "svg.hashsalt": "syntagma"}
    with matplotlib.rc_context(settings), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently")  # The viewer has the fonts.
        metadata = dict.fromkeys(["Date", "Creator", "Format", "Type"])
        axes.figure.savefig(stream, format="svg", transparent=inline, metadata=metadata)
    svg = stream.getvalue()
    return svg[svg.index("<svg") :].replace(_INK, "currentColor")


def show(axes: Any) -> Path | None:
    """Show pyplot's figure or, where there is no window or notebook, save it and say where."""
    from matplotlib import pyplot

    if pyplot.get_backend().lower() not in ("agg", "pdf", "ps", "svg", "cairo", "pgf"):
        pyplot.show()
        return None
    pyplot.close(axes.figure)
    return screen.show(to_svg(axes), "plot")
