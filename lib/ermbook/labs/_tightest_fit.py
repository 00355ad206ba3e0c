"""Chapter 4: the smallest rectangle around the positive points."""

import numpy as np
from matplotlib.axes import Axes

from ermbook.labkit import Lab, Panel, Readout, Slider, palette, styles
from ermbook.labkit import gettext as tr
from ermbook.theory import rectangles, risk, square

LAST = 1000


def training_set(n: int, sample: int) -> square.Sample:
    return square.draw_sample(n, np.random.default_rng(sample))


def training_error(n: int, sample: int) -> float:
    training = training_set(n, sample)
    return risk.empirical_risk(rectangles.tightest_fit(training), training)


def true_risk(n: int, sample: int) -> float:
    return rectangles.true_risk(rectangles.tightest_fit(training_set(n, sample)))


def square_frame(ax: Axes) -> None:
    styles.unit_square(ax, rectangles.TARGET)
    ax.set_title(tr("The tightest box around the 1s"))


def box_and_points(ax: Axes, n: int, sample: int) -> None:
    training = training_set(n, sample)
    box = rectangles.tightest_fit(training)
    styles.outline(ax, box, label=tr("learnt box"))
    styles.labelled_points(ax, training)
    styles.shade_errors(ax, box, rectangles.TARGET, label=tr("its mistakes"))


def risk_frame(ax: Axes) -> None:
    styles.log_axis(ax, "x", [1, 10, 100, LAST])
    ax.set(xlim=(0.85, 1.2 * LAST), ylim=(-0.02, 0.72), yticks=[0, 0.2, 0.4, 0.6])
    ax.set(xlabel=tr("sample size n"), title=tr("Chance of a mistake on a new point"))
    ax.axhline(square.POSITIVE_MASS, color=palette.MUTED, linestyle="-.", linewidth=1.2)
    ax.text(1.1 * LAST, 0.66, tr("memorising the points"), color=palette.MUTED, ha="right")
    sizes = np.unique(np.geomspace(1, LAST, 50).round().astype(int))
    means = [rectangles.expected_risk(n) for n in sizes]
    label = tr("mean over all samples (exact)")
    ax.plot(sizes, means, color=styles.TRUE, alpha=0.3, linewidth=5, label=label)


def history(ax: Axes, sample: int) -> None:
    risks = rectangles.running_risk(training_set(LAST, sample))
    steps = np.append(np.flatnonzero(np.diff(risks, prepend=1)), LAST - 1)
    label = tr("this sample (exact)")
    ax.step(steps + 1, risks[steps], where="post", **styles.EXACT_LINE, label=label)


def cursor(ax: Axes, n: int, sample: int) -> None:
    ax.plot([n, n], [-0.02, square.POSITIVE_MASS], **styles.CURSOR)
    marker = "o" if n <= LAST else ">"
    ax.plot(min(n, LAST), true_risk(n, sample), marker, color=styles.TRUE, markersize=8)


def tightest_fit() -> Lab:
    """The smallest rectangle around the positive points, and its true risk as n grows."""
    return Lab(
        "tightest_fit",
        controls=[
            Slider("n", tr("Sample size n"), styles.SIZES, 15, limits=(1, 100_000), whole=True),
            Slider("sample", tr("Sample number"), range(1, 6), limits=(0, 10**12), whole=True),
        ],
        panels=[
            Panel(
                square_frame,
                box_and_points,
                alt=tr(
                    "The smallest box around the points labelled 1 lies inside the target "
                    "square. The gap between the two is shaded."
                ),
                height=260,
            ),
            Panel(
                risk_frame,
                history,
                cursor,
                alt=tr(
                    "As the sample grows, the box's true risk falls in steps from 0.64 "
                    "towards 0. The risk of memorising stays at 0.64."
                ),
                height=260,
                drag_x="n",
            ),
        ],
        readouts=[
            Readout(tr("Training error"), training_error),
            Readout(tr("True risk: the shaded area (exact)"), true_risk),
        ],
        caption=tr(
            "The learner sees the labelled points but not the target, and draws the tightest "
            "box around those labelled 1. It is wrong only in the shaded gap, which closes as "
            "n grows."
        ),
    )
