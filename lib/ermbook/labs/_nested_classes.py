"""Chapter 6: structural risk minimisation over ever finer grids."""

from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba

from ermbook.labkit import Lab, Panel, Readout, Slider, palette, styles
from ermbook.labkit import gettext as tr
from ermbook.theory import nested, rectangles, square

NOISE = 0.1
LEVELS = range(8)
# Cells are outlines, which print sharply, until there are so many that a bitmap is much faster.
FINEST_OUTLINE = 4


@lru_cache(maxsize=8)
def training_set(n: int) -> square.Sample:
    return square.draw_sample(n, np.random.default_rng(1), noise=NOISE)


@lru_cache(maxsize=64)
def every_level(n: int) -> nested.Levels:
    return nested.evaluate(training_set(n), noise=NOISE, max_level=LEVELS[-1])


def verdict(n: int, level: int) -> str:
    risk = nested.true_risk(nested.fit(training_set(n), level), noise=NOISE)
    return tr("level {level}, true risk {risk:.3f}").format(level=level, risk=risk)


def square_frame(ax: Axes) -> None:
    styles.unit_square(ax, rectangles.TARGET)
    ax.set_title(tr("An ERM at this level"))


def cells_called_one(ax: Axes, n: int, level: int) -> None:
    labels, outlined = nested.fit(training_set(n), level), level <= FINEST_OUTLINE
    cells = (labels.T == 1) & outlined
    styles.shade_cells(ax, cells, color=styles.POSITIVE, alpha=0.45, label=tr("called 1"))
    if not outlined:
        picture = np.array([(0, 0, 0, 0), to_rgba(styles.POSITIVE, 0.45)])[labels]
        ax.imshow(picture, extent=(0, 1, 0, 1), origin="lower", interpolation="nearest")


def level_frame(ax: Axes) -> None:
    ax.set(xlim=(-0.3, LEVELS[-1] + 0.3), ylim=(0, 1), xticks=LEVELS, xlabel=tr("level d"))


def cursor(ax: Axes, level: int) -> None:
    ax.axvline(level, **styles.CURSOR)


def level_curves(ax: Axes, n: int) -> None:
    found = every_level(n)
    for values, form, colour, label, inset in (
        (found.penalty, ".:", palette.MUTED, tr("penalty"), 1),
        (found.training_error, "s-", styles.EMPIRICAL, tr("training error"), 0),
        (found.true_risk, "o-", styles.TRUE, tr("true risk (exact)"), 0),
        (found.bound, "D--", styles.BOUND, tr("bound"), 0),
    ):
        styles.plot_in_view(
            ax, LEVELS, values, form, color=colour, ms=4, lw=1.6, label=label, inset=inset
        )
    ax.plot(found.srm_level, min(found.bound.min(), 1), **styles.CHOSEN, label=tr("SRM's choice"))


def nested_classes() -> Lab:
    """Vapnik's SRM on the noisy square: the least bound picks a grid that suits the sample."""
    sizes = (30, 100, 300, 1000, 10_000, 30_000, 100_000)
    return Lab(
        "nested_classes",
        controls=[
            Slider("n", tr("Sample size n"), sizes, 1000, limits=(1, 1_000_000), whole=True),
            Slider("level", tr("Level d on view"), LEVELS, 3, limits=(0, 10), whole=True),
        ],
        panels=[
            Panel(
                square_frame,
                cells_called_one,
                alt=tr("The grid cells that a majority vote labels 1, over the target square."),
            ),
            Panel(
                level_frame,
                cursor,
                level_curves,
                alt=tr(
                    "The training error falls with the level and the penalty rises. Their sum "
                    "lies above the true risk, and SRM takes the level where it is least."
                ),
                drag_x="level",
            ),
        ],
        readouts=[
            Readout(tr("On view"), verdict),
            Readout(tr("SRM chooses"), lambda n: verdict(n, every_level(n).srm_level)),
            Readout(tr("Least training error"), lambda n: verdict(n, every_level(n).erm_level)),
            Readout(tr("Best on offer"), lambda n: verdict(n, every_level(n).best_level)),
        ],
        caption=tr(
            "The bound is the training error plus the penalty, for δ = 0.05. On 1,000 simulated "
            "points it is least at level 3, as is the true risk. Arrowheads mark values above 1."
        ),
    )
