"""Chapter 2: the empirical risk of one fixed rule settles on its expected risk."""

import math

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from ermbook.labkit import Lab, Panel, Readout, Slider, palette, styles
from ermbook.labkit import gettext as tr
from ermbook.theory import rectangles, risk, square

RULE = rectangles.Rectangle(0.2, 1, 0.2, 1)
RISK = rectangles.true_risk(RULE)
LAST = 1000
CURVE_SIZES = np.unique(np.geomspace(1, LAST, 90).round().astype(int))


def running_risk(n: int, sample: int) -> NDArray[np.float64]:
    return risk.running_risk(RULE, square.draw_sample(n, np.random.default_rng(sample)))


def square_frame(ax: Axes) -> None:
    styles.unit_square(ax, rectangles.TARGET)
    styles.shade_errors(ax, RULE, rectangles.TARGET, alpha=0.2)
    styles.outline(ax, RULE, linestyle="--", linewidth=1, label=tr("rule h"))
    ax.set_title(tr("The rule errs in the shaded area"))


def right_and_wrong(ax: Axes, n: int, sample: int) -> None:
    drawn = square.draw_sample(n, np.random.default_rng(sample))
    wrong = RULE(drawn.points) != drawn.labels
    size = 6 if n <= 200 else 3.5
    styles.dots(ax, drawn.points[~wrong], color=palette.MUTED, ms=size / 2, label=tr("right"))
    styles.dots(ax, drawn.points[wrong], "^", color=styles.EMPIRICAL, ms=size, label=tr("wrong"))


def risk_frame(ax: Axes) -> None:
    styles.log_axis(ax, "x", [1, 10, 100, LAST])
    ax.set(xlim=(0.85, 1.2 * LAST), ylim=(-0.04, 1.04), title=tr("The average settles"))
    ax.set(xlabel=tr("sample size n"), ylabel=tr("risk"))
    for other in range(101, 113):
        risks = running_risk(LAST, other)[CURVE_SIZES - 1]
        label = tr("other samples")
        ax.plot(CURVE_SIZES, risks, color=palette.MUTED, alpha=0.4, linewidth=0.7, label=label)
    ax.axhline(RISK, **styles.EXACT_LINE, label=tr("R_{exp} (exact)"))


def this_sample(ax: Axes, n: int, sample: int) -> None:
    risks, reached = running_risk(n, sample), np.append(CURVE_SIZES[n > CURVE_SIZES], n)
    ax.plot(reached, risks[reached - 1], color=styles.EMPIRICAL, label=tr("R_{emp}, this sample"))
    ax.plot(min(n, LAST), risks[-1], "o" if n <= LAST else ">", color=styles.EMPIRICAL, ms=7)


def large_numbers() -> Lab:
    """One fixed rule on the square, whose empirical risk settles on its expected risk."""
    return Lab(
        "large_numbers",
        controls=[
            Slider("n", tr("Sample size n"), styles.SIZES, 100, limits=(1, 100_000), whole=True),
            Slider("sample", tr("Sample number"), range(1, 6), limits=(0, 10**12), whole=True),
        ],
        panels=[
            Panel(
                square_frame,
                right_and_wrong,
                alt=tr("Sample points in the unit square. The rule errs in two L-shaped strips."),
            ),
            Panel(
                risk_frame,
                this_sample,
                alt=tr("Empirical risks against n: they swing widely, then close in on one line."),
                drag_x="n",
            ),
        ],
        readouts=[
            Readout(tr("Empirical risk R_{emp}"), lambda n, sample: running_risk(n, sample)[-1]),
            Readout(tr("Expected risk R_{exp} (exact)"), lambda: RISK),
            Readout(
                tr("Standard deviation of R_{emp} (exact)"),
                lambda n: math.sqrt(RISK * (1 - RISK) / n),
            ),
        ],
        caption=tr(
            "The expected risk is the shaded area, and the empirical risk is the share of the "
            "points that land in it. Simulated samples disagree at first, then close in on the "
            "same value."
        ),
    )
