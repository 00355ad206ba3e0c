"""Chapter 4: many rectangles are ERMs, and their true risks differ."""

from itertools import product

import numpy as np
from matplotlib.axes import Axes

from ermbook.labkit import Lab, Panel, Readout, Slider, palette, styles
from ermbook.labkit import gettext as tr
from ermbook.theory import rectangles, risk, square

TRAINING = square.draw_sample(10, np.random.default_rng(1))
LOW_EDGES = [k / 20 for k in range(6)]
HIGH_EDGES = [k / 20 for k in range(15, 21)]


def rectangle(left: float, right: float, bottom: float, top: float) -> rectangles.Rectangle:
    # A notebook's sliders may cross.
    return rectangles.Rectangle(*sorted((left, right)), *sorted((bottom, top)))


def training_error(left: float, right: float, bottom: float, top: float) -> float:
    return risk.empirical_risk(rectangle(left, right, bottom, top), TRAINING)


def true_risk(left: float, right: float, bottom: float, top: float) -> float:
    return rectangles.true_risk(rectangle(left, right, bottom, top))


def square_frame(ax: Axes) -> None:
    styles.unit_square(ax, rectangles.TARGET)
    ax.set_title(tr("Ten training points"))


def box_and_errors(ax: Axes, left: float, right: float, bottom: float, top: float) -> None:
    box = rectangle(left, right, bottom, top)
    styles.outline(ax, box, label=tr("your rectangle"))
    styles.shade_errors(ax, box, rectangles.TARGET, label=tr("error region"))


def training_points(ax: Axes) -> None:
    styles.labelled_points(ax, TRAINING)


def risk_frame(ax: Axes) -> None:
    ax.set(xlim=(-0.06, 0.66), ylim=(-0.02, 0.44), title=tr("Every setting of the sliders"))
    ax.set_xlabel(tr("training error"), color=styles.EMPIRICAL)
    ax.set_ylabel(tr("true risk (exact)"), color=styles.TRUE)
    settings = product(LOW_EDGES, HIGH_EDGES, LOW_EDGES, HIGH_EDGES)
    pairs = np.unique([(training_error(*edges), true_risk(*edges)) for edges in settings], axis=0)
    best = pairs[:, 0] == 0
    styles.dots(ax, pairs[~best], "_", markersize=9, color=palette.MUTED, alpha=0.5)
    styles.dots(ax, pairs[best], "_", markersize=16, color=styles.EMPIRICAL)
    ax.text(0, pairs[best, 1].max() + 0.02, tr("ERMs"), color=styles.EMPIRICAL, ha="center")


def your_risks(ax: Axes, left: float, right: float, bottom: float, top: float) -> None:
    place = training_error(left, right, bottom, top), true_risk(left, right, bottom, top)
    ax.plot(*place, "o", color=palette.INK, markersize=8, label=tr("your rectangle"))


def your_rectangle() -> Lab:
    """Four edges to set by hand: many settings minimise the training error, at unequal risks."""
    return Lab(
        "your_rectangle",
        controls=[
            Slider("left", tr("Left edge a_{1}"), LOW_EDGES, 0.2, limits=(-10, 10)),
            Slider("right", tr("Right edge b_{1}"), HIGH_EDGES, 0.85, limits=(-10, 10)),
            Slider("bottom", tr("Bottom edge a_{2}"), LOW_EDGES, 0.05, limits=(-10, 10)),
            Slider("top", tr("Top edge b_{2}"), HIGH_EDGES, 0.8, limits=(-10, 10)),
        ],
        panels=[
            Panel(
                square_frame,
                box_and_errors,
                training_points,
                alt=tr(
                    "Ten labelled points, your rectangle, and where it differs from the target."
                ),
                drag_x=["left", "right"],
                drag_y=["bottom", "top"],
            ),
            Panel(
                risk_frame,
                your_risks,
                alt=tr(
                    "True risk against training error for every setting. The settings with no "
                    "training error form a tall column, with true risks from 0 upwards."
                ),
            ),
        ],
        readouts=[
            Readout(tr("Training error L_{S}"), training_error),
            Readout(tr("True risk (exact)"), true_risk),
        ],
        caption=tr(
            "Many rectangles make no mistake on these ten points. All of them are ERMs, and "
            "the sample cannot tell them apart, but their true risks differ."
        ),
    )
