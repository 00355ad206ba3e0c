"""The double-sample bound beside the true probability of failure (chapter 7)."""

from functools import cache
from itertools import count
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from ermbook.labkit import Choice, Lab, Panel, Readout, Slider, palette, styles
from ermbook.labkit import gettext as tr
from ermbook.theory import rectangles, vc

DELTA = 0.05
TRIALS = 2000
SIZES = (5, 10, 20, 35, 50, 74, 100, 150, 200, 291, 400, 600, 877, 1200, 2000)
CURVE = np.unique(np.geomspace(3, 3000, 250).round().astype(int)).tolist()
LONGEST_BAR = 2200
THIN_LINE: dict[str, Any] = styles.LEARNT_LINE | {"linewidth": 1.2}


@cache
def waits(epsilon: float) -> NDArray[np.int64]:
    return vc.simulate_waits(epsilon, TRIALS, np.random.default_rng(0))


def tightest(family: str, epsilon: float, n: int) -> float:
    """The chance that the tightest fit is bad. The tightest threshold is the least positive."""
    return (
        (1 - epsilon) ** n if family == "thresholds" else rectangles.failure_probability(n, epsilon)
    )


def unluckiest(family: str, epsilon: float, n: int) -> float:
    """Pr[S ∈ M]: exact for thresholds, and simulated for rectangles."""
    if family == "thresholds":
        return vc.threshold_misleading(n, epsilon)
    return float(np.mean(waits(epsilon) > n))


def unluckiest_text(family: str, epsilon: float, n: int) -> float | str:
    value = unluckiest(family, epsilon, n)
    if family == "thresholds":
        return value
    return tr("{hits:,} of {trials:,} simulated").format(hits=round(value * TRIALS), trials=TRIALS)


def bound(family: str, epsilon: float, n: int) -> float:
    return vc.bounds(n, epsilon, family).sauer


def curves_frame(ax: Axes) -> None:
    styles.log_axis(ax, "x", [10, 100, 1000])
    ax.set(xlim=(3, 3000), ylim=(-0.02, 1.04))
    ax.set(xlabel=tr("Sample size n"), ylabel=tr("Probability, or bound"))
    ax.axhline(DELTA, color=palette.MUTED, linewidth=1)
    ax.text(3.3, DELTA + 0.02, "δ")


def curves(ax: Axes, family: str, epsilon: float) -> None:
    exact = [tightest(family, epsilon, n) for n in CURVE]
    ax.plot(CURVE, exact, **styles.EXACT_LINE, label=tr("tightest fit, exact"))
    if family == "thresholds":
        sizes, style, name = CURVE, THIN_LINE, tr("unluckiest ERM, exact")
    else:
        sizes = [n for n in CURVE[::4] if n <= waits(epsilon).max()]
        style, name = styles.SIMULATED_DOTS, tr("unluckiest ERM, simulated")
    ax.plot(sizes, [unluckiest(family, epsilon, n) for n in sizes], **style, label=name)
    bounds = [min(bound(family, epsilon, n), 2) for n in CURVE]
    ax.plot(CURVE, bounds, **styles.BOUND_LINE, label=tr("bound, with Sauer's sum"))


def cursor(ax: Axes, n: int) -> None:
    ax.axvline(n, **styles.CURSOR)


def bars_frame(ax: Axes) -> None:
    ax.set(xlim=(0, 1.25 * LONGEST_BAR), ylim=(4.4, -0.8), xticks=[], yticks=[])
    ax.set_title(tr("Points needed for δ = {delta}").format(delta=DELTA))
    ax.spines[:].set_visible(False)
    names = [
        tr("tightest fit"),
        tr("unluckiest ERM"),
        tr("bound, with the mean count"),
        tr("bound, with Sauer's sum"),
        tr("bound, with (2en/d)^{d}"),
    ]
    for row, name in enumerate(names):
        ax.text(0, row - 0.28, name)


def bars(ax: Axes, family: str, epsilon: float) -> None:
    truths = [
        next(n for n in count(1) if failure(family, epsilon, n) <= DELTA)
        for failure in (tightest, unluckiest)
    ]
    colours = [styles.TRUE, palette.INK, *[styles.BOUND] * 3]
    for row, n in enumerate([*truths, *vc.sample_sizes(epsilon, DELTA, family)]):
        length = min(n, LONGEST_BAR)
        ax.plot([0, length], [row, row], color=colours[row], linewidth=13)
        if n > length:
            ax.plot(0.95 * length, row, ">", color=palette.PAPER)
        simulated = row == 1 and family == "rectangles"
        text = tr("about {n} (simulated)").format(n=n) if simulated else f"{n:,}"
        ax.text(length + 40, row, text, va="center", weight="bold")


def double_sample() -> Lab:
    """What the VC bound asks for, and what thresholds and rectangles really need."""
    families = {"thresholds": tr("thresholds (d = 1)"), "rectangles": tr("rectangles (d = 4)")}
    return Lab(
        "double_sample",
        controls=[
            Choice("family", tr("Class"), families, "rectangles", only=True),
            Slider(
                "epsilon", tr("Accuracy ε"), (0.05, 0.1, 0.15, 0.2, 0.3), 0.1, limits=(0.01, 0.49)
            ),
            Slider("n", tr("Sample size n"), SIZES, 100, limits=(1, 10**6), whole=True),
        ],
        panels=[
            Panel(
                curves_frame,
                cursor,
                curves,
                alt=tr("Failure becomes unlikely long before the bound comes down from above 1."),
                drag_x="n",
            ),
            Panel(
                bars_frame,
                bars,
                alt=tr(
                    "Two short bars for the points really needed, and three long ones for bounds."
                ),
                height=310,
            ),
        ],
        readouts=[
            Readout(tr("The tightest fit fails"), tightest),
            Readout(tr("The unluckiest ERM fails"), unluckiest_text),
            Readout(tr("The bound, with Sauer's sum"), bound),
        ],
        caption=tr(
            "The bound covers every ERM and every distribution, and asks for roughly nine times "
            "the points that the unluckiest ERM needs here. Counting the labellings more carefully "
            "hardly helps."
        ),
    )
