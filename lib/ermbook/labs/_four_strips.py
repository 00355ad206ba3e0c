"""Chapter 4: the four strips of the proof, and the bound that they give."""

from collections.abc import Iterable
from functools import cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from numpy.typing import NDArray

from ermbook.labkit import Lab, Panel, Readout, Slider, styles
from ermbook.labkit import gettext as tr
from ermbook.theory import rectangles, square

TRIALS, FEWEST_HITS = 2000, 5
LAST, FLOOR = 1200, 1e-4
CURVE_SIZES = np.unique(np.geomspace(1, LAST, 90).round().astype(int))
DOT_SIZES = np.array([n for n in styles.SIZES if n <= 200])


def training_set(n: int, sample: int) -> square.Sample:
    return square.draw_sample(n, np.random.default_rng(sample))


def true_risk(n: int, sample: int) -> float:
    return rectangles.true_risk(rectangles.tightest_fit(training_set(n, sample)))


def missed(n: int, epsilon: float, sample: int) -> list[rectangles.Rectangle]:
    points = training_set(n, sample).points
    return [strip for strip in rectangles.four_strips(epsilon) if not strip(points).any()]


@cache
def simulated_risks() -> NDArray[np.float64]:
    """The tightest fit's true risk, with a row for each trial and a column for each size."""
    rng = np.random.default_rng(0)
    samples = (square.draw_sample(DOT_SIZES[-1], rng) for _trial in range(TRIALS))
    return np.array([rectangles.running_risk(sample)[DOT_SIZES - 1] for sample in samples])


def square_frame(ax: Axes) -> None:
    styles.unit_square(ax)
    ax.set_title(tr("Four strips, each of mass ε/4"))


def shade(ax: Axes, strips: Iterable[rectangles.Rectangle], alpha: float, label: str) -> None:
    corners = [
        [(box.left, box.bottom), (box.right, box.bottom), (box.right, box.top), (box.left, box.top)]
        for box in strips
    ]
    # The edge keeps the narrowest strips visible beside the target's and the fit's outlines.
    fill = (styles.BOUND, alpha)
    ax.add_artist(PolyCollection(corners, fc=fill, ec=styles.BOUND, lw=0.7, label=label))


def all_strips(ax: Axes, epsilon: float) -> None:
    shade(ax, rectangles.four_strips(epsilon), 0.25, tr("strip"))


def missed_strips(ax: Axes, n: int, epsilon: float, sample: int) -> None:
    shade(ax, missed(n, epsilon, sample), 0.75, tr("missed strip"))


def box_and_points(ax: Axes, n: int, sample: int) -> None:
    training = training_set(n, sample)
    # Drawn here, and not in the frame, so that it lies above the strips.
    styles.outline(ax, rectangles.TARGET, color=styles.POSITIVE, linewidth=1, label=tr("target"))
    styles.outline(ax, rectangles.tightest_fit(training), linewidth=1, label=tr("tightest fit"))
    styles.labelled_points(ax, training, names=("", ""))


def chance_frame(ax: Axes) -> None:
    styles.log_axis(ax, "x", [1, 10, 100, 1000])
    styles.log_axis(ax, "y", [1, 0.1, 0.01, 0.001, FLOOR])
    ax.set(xlim=(0.85, LAST), ylim=(FLOOR, 6), xlabel=tr("sample size n"))
    ax.set_title(tr("Probability that the risk exceeds ε"))
    ax.grid(axis="y")


def chance_curves(ax: Axes, epsilon: float) -> None:
    for chance, line, label in (
        (rectangles.four_strips_bound, styles.BOUND_LINE, tr("bound 4(1 − ε/4)^{n}")),
        (rectangles.failure_probability, styles.EXACT_LINE, tr("exact")),
    ):
        values = [max(chance(n, epsilon), FLOOR / 100) for n in CURVE_SIZES]
        ax.plot(CURVE_SIZES, values, **line, label=label)
    failed = np.mean(simulated_risks() > epsilon, axis=0)
    # On a logarithmic axis, a stray hit on a rare event would land far from the curve.
    shown = [rectangles.failure_probability(n, epsilon) * TRIALS >= FEWEST_HITS for n in DOT_SIZES]
    label = tr("simulated, {trials:,} samples").format(trials=TRIALS)
    ax.plot(DOT_SIZES[shown], failed[shown], **styles.SIMULATED_DOTS, label=label)


def cursor(ax: Axes, n: int, epsilon: float) -> None:
    ax.axvline(n, **styles.CURSOR)
    x, marker = (n, "D") if n < LAST else (0.9 * LAST, ">")
    bound = rectangles.four_strips_bound(n, epsilon)
    styles.plot_in_view(ax, x, bound, marker, color=styles.BOUND, inset=1)
    exact = rectangles.failure_probability(n, epsilon)
    styles.plot_in_view(ax, x, exact, marker, color=styles.TRUE)


def four_strips() -> Lab:
    """The four strips of the proof, and the bound they give beside the exact probability."""
    sizes, epsilons = [n for n in styles.SIZES if n <= 500], (0.05, 0.1, 0.15, 0.2, 0.3, 0.4)
    return Lab(
        "four_strips",
        controls=[
            Slider("n", tr("Sample size n"), sizes, 30, limits=(1, 100_000), whole=True),
            Slider("epsilon", tr("Accuracy ε"), epsilons, 0.2, limits=(1e-6, 0.999)),
            Slider("sample", tr("Sample number"), range(1, 6), limits=(0, 10**12), whole=True),
        ],
        panels=[
            Panel(
                square_frame,
                all_strips,
                missed_strips,
                box_and_points,
                alt=tr(
                    "Four strips line the inside of the target. The tightest fit reaches into "
                    "each strip that holds a point. Strips that hold none are darker."
                ),
            ),
            Panel(
                chance_frame,
                chance_curves,
                cursor,
                alt=tr(
                    "The probability of failure against n. The simulation follows the exact "
                    "curve, and the bound lies above both and falls later."
                ),
                drag_x="n",
            ),
        ],
        readouts=[
            Readout(
                tr("Strips this sample misses"),
                lambda n, epsilon, sample: len(missed(n, epsilon, sample)),
            ),
            Readout(tr("Its true risk (exact)"), true_risk),
            Readout(tr("Failure probability (exact)"), rectangles.failure_probability),
            Readout(tr("Bound 4(1 − ε/4)^{n}"), rectangles.four_strips_bound),
        ],
        caption=tr(
            "The strips depend on ε and not on the sample. A sample that hits all four has a "
            "risk of at most ε, so the chance of missing one bounds the chance of failure. "
            "Arrowheads mark values off the scale."
        ),
    )
