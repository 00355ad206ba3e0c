"""Chapter 3: the learner that only memorises its sample."""

import numpy as np
from matplotlib.axes import Axes

from ermbook.labkit import Lab, Panel, Readout, Slider, palette, styles
from ermbook.labkit import gettext as tr
from ermbook.theory import rectangles, risk, square


def training_set(n: int, sample: int) -> square.Sample:
    return square.draw_sample(n, np.random.default_rng(sample))


def fresh_set(sample: int) -> square.Sample:
    return square.draw_sample(200, np.random.default_rng([sample, 1]))


def training_error(n: int, sample: int) -> float:
    training = training_set(n, sample)
    return risk.empirical_risk(square.memoriser(training), training)


def fresh_error(n: int, sample: int) -> float:
    return risk.empirical_risk(square.memoriser(training_set(n, sample)), fresh_set(sample))


def training_frame(ax: Axes) -> None:
    styles.unit_square(ax, rectangles.TARGET)
    ax.set_title(tr("Training points: no mistakes"))


def training_points(ax: Axes, n: int, sample: int) -> None:
    styles.labelled_points(ax, training_set(n, sample))


def fresh_frame(ax: Axes) -> None:
    styles.unit_square(ax)
    sides = square.LOW, square.HIGH
    ax.fill_between(sides, *sides, color=styles.TRUE, alpha=0.15, label=tr("error region"))
    ax.set_title(tr("Fresh points: all called 0"))


def fresh_points(ax: Axes, n: int, sample: int) -> None:
    fresh = fresh_set(sample)
    wrong = square.memoriser(training_set(n, sample))(fresh.points) != fresh.labels
    styles.dots(ax, fresh.points[wrong], "^", color=styles.TRUE, ms=4, label=tr("wrong"))
    styles.dots(ax, fresh.points[~wrong], "x", color=palette.MUTED, ms=4, label=tr("right"))


def memoriser() -> Lab:
    """The memoriser on the square: no training error, and a true risk that never moves."""
    return Lab(
        "memoriser",
        controls=[
            Slider("n", tr("Sample size n"), styles.SIZES, 30, limits=(1, 100_000), whole=True),
            Slider("sample", tr("Sample number"), range(1, 6), limits=(0, 10**12), whole=True),
        ],
        panels=[
            Panel(
                training_frame,
                training_points,
                alt=tr("Training points in the unit square, labelled 1 inside the target."),
            ),
            Panel(
                fresh_frame,
                fresh_points,
                alt=tr("Fresh points. The memoriser is wrong on every one inside the target."),
            ),
        ],
        readouts=[
            Readout(tr("Training error L_{S}"), training_error),
            Readout(tr("True risk (exact)"), lambda: square.POSITIVE_MASS),
            Readout(tr("Error on the fresh points (simulated)"), fresh_error),
        ],
        caption=tr(
            "The memoriser is right on every training point and wrong on every fresh point "
            "inside the target, however large the sample."
        ),
    )
