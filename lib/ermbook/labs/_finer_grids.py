"""On ever finer grids the finite-class bound grows, while the truth settles (chapter 7)."""

import math
from functools import cache

import numpy as np
from matplotlib.axes import Axes

from ermbook.labkit import Lab, Panel, Readout, Slider, palette, styles
from ermbook.labkit import gettext as tr
from ermbook.theory import finite_class, rectangles, square, vc

EPSILON, DELTA = 0.1, 0.05
TRIALS = 2000
GRIDS = (10, 20, 50, 100, 1000, 10_000, 100_000, 1_000_000)
SAMPLE = square.draw_sample(30, np.random.default_rng(1))


def class_size(grid: int) -> int:
    return math.comb(grid + 1, 2) ** 2 + 1


def bound(grid: int) -> int:
    return finite_class.sample_complexity(class_size(grid), EPSILON, DELTA)


@cache
def truth(grid: int) -> int:
    waits = vc.simulate_waits(EPSILON, TRIALS, np.random.default_rng(0), grid=grid)
    return int(np.quantile(waits, 1 - DELTA, method="inverted_cdf"))


def worst_risk(grid: int) -> float:
    return rectangles.true_risk(vc.worst_survivor(SAMPLE, grid=grid))


def rounded_size(grid: int) -> float:
    size = class_size(grid)
    return size if size < 10**8 else float(size)


def square_frame(ax: Axes) -> None:
    styles.unit_square(ax, rectangles.TARGET)
    styles.labelled_points(ax, SAMPLE)
    ax.set_title(tr("One sample of 30 points"))


def survivor(ax: Axes, grid: int) -> None:
    if grid <= 100:
        for draw in ax.hlines, ax.vlines:
            draw(np.arange(grid) / grid, 0, 1, colors=palette.FAINT, linewidths=0.6, zorder=0)
    worst = vc.worst_survivor(SAMPLE, grid=grid)
    styles.shade_errors(ax, worst, rectangles.TARGET)
    styles.outline(ax, worst, label=tr("worst survivor"))


def sizes_frame(ax: Axes) -> None:
    ax.set(xscale="log", xlim=(7, 1.5e6), ylim=(0, 600))
    ax.set(xlabel=tr("Cells along a side"), ylabel=tr("Points needed"))
    ax.minorticks_off()
    ax.plot(
        GRIDS, [bound(grid) for grid in GRIDS], **styles.BOUND_LINE, label=tr("link 6: the bound")
    )
    needed = [truth(grid) for grid in GRIDS]
    ax.plot(GRIDS, needed, **styles.SIMULATED_DOTS, label=tr("link 2: the truth, simulated"))


def cursor(ax: Axes, grid: int) -> None:
    ax.axvline(grid, **styles.CURSOR)


def finer_grids() -> Lab:
    """The points that links 2 and 6 need, as the grid of rectangles is refined."""
    return Lab(
        "finer_grids",
        controls=[
            Slider("grid", tr("Cells along a side"), GRIDS, 20, limits=(10, 10**6), whole=True)
        ],
        panels=[
            Panel(
                square_frame,
                survivor,
                alt=tr(
                    "The worst grid rectangle that fits a sample. On fine grids it hardly moves."
                ),
            ),
            Panel(
                sizes_frame,
                cursor,
                alt=tr(
                    "As the grid is refined the bound climbs steadily, and the truth levels off."
                ),
                drag_x="grid",
            ),
        ],
        readouts=[
            Readout(tr("Rectangles on this grid"), rounded_size),
            Readout(tr("Risk of the worst survivor"), worst_risk),
            Readout(tr("Points that the bound asks for"), bound),
            Readout(tr("Points really needed (simulated)"), truth),
        ],
        caption=tr(
            "A finer grid adds hypotheses, and the bound charges for every one. The points that "
            "the unluckiest ERM really needs settle near 100. Here ε = 0.1 and δ = 0.05, and each "
            "dot comes from {trials:,} simulated samples."
        ).format(trials=TRIALS),
    )
