"""Chapter 5: what is left of the guarantee when no rectangle is perfect."""

import math
from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle
from numpy.typing import NDArray

from ermbook.labkit import Choice, Lab, Panel, Readout, Slider, palette, styles
from ermbook.labkit import gettext as tr
from ermbook.theory import finite_class, rectangles, square

World = tuple[square.Target, float]  # The target's shape, and the chance that a label is flipped.

DELTA = 0.05
TRIALS = 100
CURVE_SIZES = np.unique(np.geomspace(10, 1100, 40).round().astype(int))
DOT_SIZES = (20, 50, 100, 200, 500, 1000)


def training_set(n: int, world: World) -> square.Sample:
    return square.draw_sample(n, np.random.default_rng(1), target=world[0], noise=world[1])


def true_risks(world: World) -> NDArray[np.float64]:
    return finite_class.true_risks(target=world[0], noise=world[1])


def count_survivors(n: int, world: World) -> int:
    return int(finite_class.survivors(training_set(n, world)).sum())


def erm_risk(n: int, world: World) -> float:
    chosen = finite_class.erm(training_set(n, world))
    return rectangles.true_risk(chosen, target=world[0], noise=world[1])


def slack(n: int) -> float:
    return finite_class.agnostic_bound(n, finite_class.class_size(), DELTA)


@lru_cache(maxsize=128)
def simulated_excess(n: int, world: World) -> float:
    """The ERM's distance from the best in the class, in all but a share δ of samples."""
    rng = np.random.default_rng(n)
    excess = finite_class.simulate_excess_risk(n, TRIALS, rng, target=world[0], noise=world[1])
    return float(np.quantile(excess, 1 - DELTA, method="higher"))


def square_frame(ax: Axes) -> None:
    styles.unit_square(ax)
    ax.set_title(tr("One sample and its ERM"))


def target_outline(ax: Axes, world: World) -> None:
    if world[0] == "disc":
        disc = Circle((0.5, 0.5), square.DISC_RADIUS, fill=False, color=styles.POSITIVE)
        ax.add_patch(disc).set_label(tr("target"))
    else:
        styles.outline(ax, rectangles.TARGET, color=styles.POSITIVE, lw=1, label=tr("target"))


def points_and_erm(ax: Axes, n: int, world: World) -> None:
    training = training_set(n, world)
    styles.labelled_points(ax, training)
    styles.outline(ax, finite_class.erm(training), label=tr("ERM"))


def band_frame(ax: Axes) -> None:
    ax.set(xlim=(-0.02, 0.8), ylim=(-0.02, 1), title=tr("Every rectangle, on that sample"))
    ax.set(xlabel=tr("True risk, to the nearest 0.01"), ylabel=tr("Training error L_{S}"))
    ax.plot([0, 1], [0, 1], **styles.EXACT_LINE, linewidth=1, label=tr("true risk"))


def band(ax: Axes, n: int) -> None:
    for shift in (-slack(n) / 2, slack(n) / 2):
        ax.plot([0, 1], [shift, 1 + shift], **styles.BOUND_LINE, label=tr("bound on the gap"))


def training_errors(ax: Axes, n: int, world: World) -> None:
    training = training_set(n, world)
    errors, risks = finite_class.empirical_risks(training), true_risks(world).round(2)
    columns = np.unique(risks)
    groups = [errors[risks == column] for column in columns]
    # A little extra length keeps a column of one value visible.
    lows, highs = np.transpose([(group.min() - 0.006, group.max() + 0.006) for group in groups])
    ax.vlines(columns, lows, highs, color=styles.EMPIRICAL, lw=2.4, label=tr("range of L_{S}"))
    chosen = finite_class.hypotheses().index(finite_class.erm(training))
    ax.plot(risks[chosen], errors[chosen], "D", color=palette.INK, ms=5, zorder=3, label=tr("ERM"))


def guarantee_frame(ax: Axes) -> None:
    ax.set(xscale="log", xlim=(9, 1100), ylim=(-0.02, 1), title=tr("The ERM, over many samples"))
    ax.set(xlabel=tr("Sample size n"), ylabel=tr("True risk"))
    ax.set_xticks([10, 100, 1000], ["10", "100", "1,000"])
    promise = math.log(finite_class.class_size() / DELTA) / CURVE_SIZES
    ax.plot(CURVE_SIZES, promise, "-.", color=styles.BOUND, lw=1, label=tr("realisable bound"))


def cursor(ax: Axes, n: int) -> None:
    ax.axvline(n, **styles.CURSOR)


def guarantee(ax: Axes, world: World) -> None:
    best = true_risks(world).min()
    bounds = [best + slack(n) for n in CURVE_SIZES]
    ax.plot(CURVE_SIZES, bounds, **styles.BOUND_LINE, label=tr("agnostic bound"))
    reached = [best + simulated_excess(n, world) for n in DOT_SIZES]
    label = tr("ERM's 95th percentile (simulated)")
    ax.plot(DOT_SIZES, reached, **styles.SIMULATED_DOTS, zorder=3, label=label)
    ax.axhline(best, **styles.EXACT_LINE, label=tr("best in the class (exact)"))


def broken_assumptions() -> Lab:
    """Noisy labels, or a target outside the class: the agnostic bound takes over."""
    worlds = {
        ("square", 0.0): tr("square, no noise"),
        ("square", 0.1): tr("square, 10% of labels flipped"),
        ("square", 0.3): tr("square, 30% of labels flipped"),
        ("disc", 0.0): tr("disc, no noise"),
    }
    return Lab(
        "broken_assumptions",
        controls=[
            Choice("world", tr("Target and labels"), worlds, ("square", 0.1)),
            Slider(
                "n", tr("Sample size n"), (10, *DOT_SIZES), 200, limits=(1, 100_000), whole=True
            ),
        ],
        panels=[
            Panel(
                square_frame,
                target_outline,
                points_and_erm,
                alt=tr("A sample, and the grid rectangle that fits it best."),
            ),
            Panel(
                band_frame,
                band,
                training_errors,
                alt=tr(
                    "Training error against true risk. The rectangles lie in a band about the "
                    "diagonal."
                ),
            ),
            Panel(
                guarantee_frame,
                cursor,
                guarantee,
                alt=tr(
                    "As n grows, the ERM's risk falls to the best in the class and stays under "
                    "the agnostic bound. The realisable bound falls towards 0, below what any "
                    "rectangle can reach."
                ),
                height=260,
                drag_x="n",
            ),
        ],
        readouts=[
            Readout(tr("Rectangles with no training error"), count_survivors),
            Readout(tr("Best risk in the class (exact)"), lambda world: true_risks(world).min()),
            Readout(tr("Risk of this ERM (exact)"), erm_risk),
            Readout(
                tr("Agnostic bound on that risk"),
                lambda n, world: true_risks(world).min() + slack(n),
            ),
        ],
        caption=tr(
            "With noise or a disc, soon no rectangle fits the sample, and the realisable bound "
            "promises the impossible. Training errors still track true risks, so the ERM nears "
            "the best in the class. Bounds use δ = {delta}; each dot, {trials} samples."
        ).format(delta=DELTA, trials=TRIALS),
    )
