"""Chapter 6: the guarantees of SRM and of validation, each beside the risk that it bounds."""

from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from ermbook.labkit import Lab, Panel, Readout, Slider, palette, styles
from ermbook.labkit import gettext as tr
from ermbook.theory import finite_class, nested, square

NOISE, DELTA = 0.1, 0.05
LEVELS = range(8)
SAMPLES, VALIDATION_SETS = 100, 1000
TRAINING_SIZES = (30, 100, 300, 1000, 10_000, 30_000, 100_000)
VALIDATION_SIZES = (10, 30, 100, 200, 300, 1000, 3000, 10_000)


def percentile(risks: NDArray[np.float64]) -> float:
    """What a guarantee is about: the risk that only a share δ of the trials exceed."""
    return float(np.quantile(risks, 1 - DELTA, method="higher"))


def srm_bound(n: int) -> float:
    return nested.oracle_bound(n, noise=NOISE, delta=DELTA)


@lru_cache(maxsize=64)
def srm_risk(n: int) -> float:
    rng = np.random.default_rng(0)
    return percentile(nested.simulate_srm(n, SAMPLES, rng, noise=NOISE, delta=DELTA))


@lru_cache(maxsize=8)
def training_set(n: int) -> square.Sample:
    # The same sample as in the lab `nested_classes`.
    return square.draw_sample(n, np.random.default_rng(1), noise=NOISE)


@lru_cache(maxsize=64)
def best_candidate(n: int) -> float:
    return float(nested.evaluate(training_set(n), noise=NOISE).true_risk.min())


def validation_bound(n: int, m: int) -> float:
    return best_candidate(n) + finite_class.agnostic_bound(m, len(LEVELS), DELTA)


@lru_cache(maxsize=256)
def validation_risk(n: int, m: int) -> float:
    training, rng = training_set(n), np.random.default_rng(0)
    return percentile(nested.simulate_validation(training, m, VALIDATION_SETS, rng, noise=NOISE))


def marks(ax: Axes, size: int, bound: float, reached: float) -> None:
    ax.axvline(size, **styles.CURSOR)
    styles.plot_in_view(ax, size, bound, "D", color=styles.BOUND)
    ax.plot(size, reached, "o", color=palette.INK, markersize=4)


def srm_frame(ax: Axes) -> None:
    styles.log_axis(ax, "x", [100, 1000, 10_000, 100_000])
    ax.set(xlim=(22, 180_000), ylim=(0, 1.1), xlabel=tr("sample size n"), ylabel=tr("true risk"))
    ax.set_title(tr("SRM chooses the level"))
    sizes = np.geomspace(22, 180_000, 80).round().astype(int)
    bounds = [srm_bound(n) for n in sizes]
    ax.plot(sizes, bounds, **styles.BOUND_LINE, label=tr("SRM's guarantee (bound)"))
    reached, label = [srm_risk(n) for n in TRAINING_SIZES], tr("95th percentile (simulated)")
    ax.plot(TRAINING_SIZES, reached, **styles.SIMULATED_DOTS, zorder=3, label=label)
    best = nested.best_risk(LEVELS[-1], noise=NOISE)
    ax.axhline(best, **styles.EXACT_LINE, label=tr("best at any level (exact)"))


def srm_cursor(ax: Axes, n: int) -> None:
    marks(ax, n, srm_bound(n), srm_risk(n))


def validation_frame(ax: Axes) -> None:
    styles.log_axis(ax, "x", [10, 100, 1000, 10_000])
    ax.set(xlim=(8, 14_000), ylim=(0, 1.1), ylabel=tr("true risk"))
    ax.set(xlabel=tr("validation points m"), title=tr("Validation chooses the level"))


def validation_curves(ax: Axes, n: int) -> None:
    sizes = np.unique(np.geomspace(8, 14_000, 40).round().astype(int))
    bounds = [validation_bound(n, m) for m in sizes]
    ax.plot(sizes, bounds, **styles.BOUND_LINE, label=tr("validation's guarantee (bound)"))
    reached = [validation_risk(n, m) for m in VALIDATION_SIZES]
    label = tr("95th percentile (simulated)")
    ax.plot(VALIDATION_SIZES, reached, **styles.SIMULATED_DOTS, zorder=3, label=label)
    ax.axhline(best_candidate(n), **styles.EXACT_LINE, label=tr("best of the eight fits (exact)"))


def validation_cursor(ax: Axes, n: int, m: int) -> None:
    marks(ax, m, validation_bound(n, m), validation_risk(n, m))


def two_guarantees() -> Lab:
    """Two ways to choose a level on the noisy square: what each promises, and what it does."""
    training, held_out = tr("Sample size n"), tr("Validation points m")
    return Lab(
        "two_guarantees",
        controls=[
            Slider("n", training, TRAINING_SIZES, 1000, limits=(1, 100_000), whole=True),
            Slider("m", held_out, VALIDATION_SIZES, 200, limits=(1, 1_000_000), whole=True),
        ],
        panels=[
            Panel(
                srm_frame,
                srm_cursor,
                alt=tr(
                    "Against n, the risk of SRM's choice falls in steps towards the best "
                    "possible. Its bound falls too, well above it."
                ),
                drag_x="n",
            ),
            Panel(
                validation_frame,
                validation_curves,
                validation_cursor,
                alt=tr(
                    "Against m, the risk of validation's choice soon reaches that of the best "
                    "fit. Its bound comes down far more slowly."
                ),
                drag_x="m",
            ),
        ],
        readouts=[
            Readout(tr("SRM: bound"), srm_bound),
            Readout(tr("Validation: bound"), validation_bound),
            Readout(tr("SRM: simulated"), srm_risk),
            Readout(tr("Validation: simulated"), validation_risk),
        ],
        caption=tr(
            "Each bound must hold in 95% of samples, so the dots show the 95th percentile of the "
            "winner's true risk. Both bounds hold with much to spare. For SRM, a dot takes "
            "{samples} samples of n points. For validation, it takes the eight fits to one such "
            "sample, and {sets:,} sets of m further points."
        ).format(samples=SAMPLES, sets=VALIDATION_SETS),
    )
