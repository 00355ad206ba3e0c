"""Chapter 5: the bad hypotheses, and those that survive a sample."""

from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ermbook.labkit import Lab, Panel, Readout, Slider, palette, styles
from ermbook.labkit import gettext as tr
from ermbook.theory import finite_class, rectangles, square

COLUMN_FOOT = 0.5


def training_set(n: int, sample: int) -> square.Sample:
    return square.draw_sample(n, np.random.default_rng(sample))


@lru_cache(maxsize=128)
def survivors_by_risk(n: int, sample: int) -> finite_class.RiskCounts:
    return finite_class.counts_by_risk(training_set(n, sample))


def bad_survivors(n: int, epsilon: float, sample: int) -> int:
    risks, counts = survivors_by_risk(n, sample)
    return int(counts[risks > epsilon].sum())


def is_misleading(n: int, epsilon: float, sample: int) -> str:
    return tr("yes") if bad_survivors(n, epsilon, sample) else tr("no")


def square_frame(ax: Axes) -> None:
    styles.unit_square(ax, rectangles.TARGET)
    ax.set_title(tr("The worst rectangle that fits"))


def worst_survivor(ax: Axes, n: int, sample: int) -> None:
    training = training_set(n, sample)
    risks = np.where(finite_class.survivors(training), finite_class.true_risks(), -1)
    worst = finite_class.hypotheses()[risks.argmax()]
    styles.outline(ax, worst, label=tr("worst survivor"))
    styles.labelled_points(ax, training)
    styles.shade_errors(ax, worst, rectangles.TARGET, label=tr("error region"))


def columns(ax: Axes, counted: finite_class.RiskCounts, **style: Any) -> None:
    some = counted.counts > 0
    ax.vlines(counted.risks[some], COLUMN_FOOT, counted.counts[some], linewidth=2.8, **style)


def count_frame(ax: Axes) -> None:
    styles.log_axis(ax, "y", [1, 10, 100])
    ax.set(xlim=(-0.02, 0.77), ylim=(COLUMN_FOOT, 700), title=tr("The class, counted by true risk"))
    ax.set(xlabel=tr("True risk (exact)"), ylabel=tr("Number of rectangles"))
    everyone = finite_class.counts_by_risk()
    columns(ax, everyone, color=palette.MUTED, alpha=0.3, label=tr("whole class"))


def survivor_columns(ax: Axes, n: int, sample: int) -> None:
    label = tr("survivors: L_{S} = 0")
    columns(ax, survivors_by_risk(n, sample), color=styles.EMPIRICAL, label=label)


def threshold(ax: Axes, epsilon: float) -> None:
    # Halfway to the next possible risk, so that a column at exactly ε stays on the good side.
    ax.axvline(epsilon + 0.005, color=palette.INK, linewidth=1)
    ax.text(epsilon + 0.02, 400, tr("bad: risk > ε →"))


def bad_hypotheses() -> Lab:
    """The grid rectangles counted by true risk, and those that a sample leaves standing."""
    sizes = (1, 2, 3, 5, 7, 10, 15, 20, 25, 30, 40, 50, 70, 100)
    epsilons = [k / 20 for k in range(1, 9)]
    return Lab(
        "bad_hypotheses",
        controls=[
            Slider("n", tr("Sample size n"), sizes, 10, limits=(1, 100_000), whole=True),
            Slider("epsilon", tr("Accuracy ε"), epsilons, 0.1, limits=(1e-6, 0.999)),
            Slider("sample", tr("Sample number"), range(1, 6), limits=(0, 10**12), whole=True),
        ],
        panels=[
            Panel(
                square_frame,
                worst_survivor,
                alt=tr("The sample, and the worst rectangle that fits it, with its errors shaded."),
            ),
            Panel(
                count_frame,
                survivor_columns,
                threshold,
                alt=tr("Columns count the rectangles at each true risk. Few of them survive."),
                drag_x="epsilon",
            ),
        ],
        readouts=[
            Readout(tr("Bad hypotheses, |B_{ε}|"), finite_class.bad_count),
            Readout(tr("Bad survivors of this sample"), bad_survivors),
            Readout(tr("Is this sample misleading?"), is_misleading),
            Readout(tr("Bad survivors on average (exact)"), finite_class.expected_survivors),
        ],
        caption=tr(
            "A few points rule out most of the {size:,} rectangles, and the worst tend to go "
            "first. An ERM may return any survivor, so the sample misleads while one is left to "
            "the right of ε."
        ).format(size=finite_class.class_size()),
    )
