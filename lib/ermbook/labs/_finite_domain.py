"""Chapter 3: on a finite domain, memorising does work in the end."""

from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from ermbook.labkit import Lab, Panel, Readout, Slider, palette, styles
from ermbook.labkit import gettext as tr
from ermbook.theory import square

LAST = 10_000


@lru_cache(maxsize=128)
def mistakes(n: int, grid: int) -> NDArray[np.bool_]:
    """Whether the memoriser is wrong in each cell, indexed [x, y]."""
    rule = square.memoriser(square.draw_finite_sample(n, grid, np.random.default_rng(1)))
    domain = square.finite_domain(grid)
    return np.reshape(rule(domain) != square.label(domain), (grid, grid))


def true_risk(n: int, grid: int) -> float:
    return float(mistakes(n, grid).mean())


def grid_frame(ax: Axes) -> None:
    styles.unit_square(ax)
    sides, label = (square.LOW, square.HIGH), tr("label 1, seen: right")
    ax.fill_between(sides, *sides, color=styles.POSITIVE, alpha=0.15, label=label)
    ax.set_title(tr("One simulated sample"))


def wrong_cells(ax: Axes, n: int, grid: int) -> None:
    styles.shade_cells(ax, mistakes(n, grid), alpha=1, label=tr("label 1, unseen: wrong"))


def grid_lines(ax: Axes, grid: int) -> None:
    for draw in (ax.hlines, ax.vlines):
        draw(np.arange(1, grid) / grid, 0, 1, color=palette.FAINT, linewidth=0.6)


def risk_frame(ax: Axes) -> None:
    styles.log_axis(ax, "x", [1, 10, 100, 1000, LAST])
    ax.set(xlim=(0.8, 1.5 * LAST), ylim=(-0.03, 0.74))
    ax.set(xlabel=tr("sample size n"), title=tr("The memoriser's true risk"))
    label = tr("on the whole square (exact)")
    ax.axhline(square.POSITIVE_MASS, color=palette.MUTED, linewidth=1, label=label)


def mean_curve(ax: Axes, grid: int) -> None:
    sizes = np.unique(np.geomspace(1, 1.5 * LAST, 100).astype(int))
    means = [square.expected_finite_risk(n, grid) for n in sizes]
    ax.plot(sizes, means, **styles.EXACT_LINE, label=tr("mean over all samples (exact)"))


def this_sample(ax: Axes, n: int, grid: int) -> None:
    style: dict[str, Any] = styles.SIMULATED_DOTS | {"markersize": 8, "markeredgewidth": 1.5}
    if n > LAST:
        style["marker"] = ">"
    else:
        ax.axvline(n, **styles.CURSOR)
    ax.plot(min(n, 1.3 * LAST), true_risk(n, grid), **style, label=tr("this sample (simulated)"))


def finite_domain() -> Lab:
    """The memoriser on a g × g grid, where it does learn once n is several times g²."""
    sizes = (1, 3, 10, 20, 50, 100, 200, 400, 900, 1600, 2500, 4000, 6000, LAST)
    return Lab(
        "finite_domain",
        controls=[
            Slider("n", tr("Sample size n"), sizes, 400, limits=(1, 500_000), whole=True),
            Slider("grid", tr("Grid size g"), (10, 20, 30, 40), 20, limits=(10, 500), whole=True),
        ],
        panels=[
            Panel(
                grid_frame,
                wrong_cells,
                grid_lines,
                alt=tr("A grid of cells. The memoriser errs on the target's unseen cells."),
            ),
            Panel(
                risk_frame,
                mean_curve,
                this_sample,
                alt=tr("True risk against n. It falls from 0.64 to nearly 0 as n passes g²."),
                drag_x="n",
            ),
        ],
        readouts=[
            Readout(tr("Examples per cell, n/g²"), lambda n, grid: n / grid**2),
            Readout(tr("True risk for this sample"), true_risk),
            Readout(tr("Mean over all samples (exact)"), square.expected_finite_risk),
        ],
        caption=tr(
            "With only g² possible inputs, each drawn as a cell, memorising does work. But one "
            "example per cell is not enough: n must be several times g²."
        ),
    )
