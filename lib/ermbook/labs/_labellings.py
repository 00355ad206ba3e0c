"""The labellings of n random points, against their mean, Sauer's sum and 2ⁿ (chapter 7)."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from ermbook.labkit import Choice, Lab, Panel, Readout, Slider, palette, styles
from ermbook.labkit import gettext as tr
from ermbook.theory import square, vc

SIZES = range(1, 31)


def drawn(n: int, sample: int) -> NDArray[np.float64]:
    return square.draw_sample(n, np.random.default_rng(sample)).points


def counted(family: str, n: int, sample: int) -> int:
    return len(vc.labellings(drawn(n, sample), family))


def mean(family: str, n: int) -> str:
    return f"{vc.mean_labellings(n, family):,.1f}"


def sauer(family: str, n: int) -> int:
    return vc.sauer_sum(n, vc.dimension(family))


def every_labelling(n: int) -> int:
    return 1 << n


def square_frame(ax: Axes) -> None:
    styles.unit_square(ax)
    ax.set_title(tr("The points to be labelled"))


def points(ax: Axes, family: str, n: int, sample: int) -> None:
    x, y = drawn(n, sample).T
    if family != "rectangles":
        y = np.full(n, 0.5)
        ax.axhline(0.5, color=palette.FAINT, linewidth=1)
    ax.plot(x, y, "o", color=palette.INK, markersize=4.5)


def counts_frame(ax: Axes) -> None:
    styles.log_axis(ax, "y", [1, 10, 100, 1000, 10_000, 100_000])
    ax.set(xlim=(0, 31), ylim=(1, 100_000), xlabel=tr("Points"), ylabel=tr("Labellings"))
    ax.plot(SIZES, [every_labelling(n) for n in SIZES], color=palette.MUTED, linewidth=1.2)
    ax.text(13, 30_000, "2^{n}", ha="right", color=palette.MUTED)


def curves(ax: Axes, family: str) -> None:
    means = [vc.mean_labellings(n, family) for n in SIZES]
    ax.plot(SIZES, means, **styles.EXACT_LINE, linewidth=1.4, label=tr("exact mean"))
    ax.plot(SIZES, [sauer(family, n) for n in SIZES], **styles.BOUND_LINE, label=tr("Sauer's sum"))


def counts(ax: Axes, family: str, sample: int) -> None:
    found = [counted(family, n, sample) for n in SIZES]
    ax.plot(SIZES, found, **styles.SIMULATED_DOTS, label=tr("these points"))


def cursor(ax: Axes, n: int) -> None:
    ax.axvline(n, **styles.CURSOR)


def labellings() -> Lab:
    """How many ways thresholds, intervals and rectangles have of labelling n points."""
    families = {
        "thresholds": tr("thresholds (d = 1)"),
        "intervals": tr("intervals (d = 2)"),
        "rectangles": tr("rectangles (d = 4)"),
    }
    return Lab(
        "labellings",
        controls=[
            Choice("family", tr("Class"), families, "rectangles", only=True),
            Slider("n", tr("Points"), SIZES, 10, limits=(1, 60), whole=True),
            Slider("sample", tr("Sample number"), range(1, 4), limits=(0, 10**9), whole=True),
        ],
        panels=[
            Panel(square_frame, points, alt=tr("Random points, in the square or on a line.")),
            Panel(
                counts_frame,
                cursor,
                curves,
                counts,
                alt=tr("The count of labellings follows 2^{n} at first, then bends away below it."),
                drag_x="n",
            ),
        ],
        readouts=[
            Readout(tr("Labellings of these points"), counted),
            Readout(tr("Mean over all samples (exact)"), mean),
            Readout(tr("Sauer's sum"), sauer),
            Readout(tr("All labellings, 2^{n}"), every_labelling),
        ],
        caption=tr(
            "Up to the VC dimension d, Sauer's sum is 2^{n}. Beyond it the sum grows only like "
            "n^{d}, and no set of points can have more labellings than that sum."
        ),
    )
