"""Chapter 2: the best of many useless rules looks good."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from ermbook.labkit import Lab, Panel, Readout, Slider, palette, styles
from ermbook.labkit import gettext as tr
from ermbook.theory import risk

LAST = 1000
CONTESTS = 200
CURVE_COUNTS = np.unique(np.geomspace(1, LAST, 30).round().astype(int))
DOT_COUNTS = np.unique(np.geomspace(1, LAST, 10).round().astype(int))


def scores(n: int, k: int) -> NDArray[np.float64]:
    """The empirical risks of k rules that guess by tossing coins."""
    return np.random.default_rng(1).binomial(n, 0.5, k) / n


def count_frame(ax: Axes, top: float) -> None:
    styles.log_axis(ax, "x", [1, 10, 100, LAST])
    ax.set(xlim=(0.85, 1.2 * LAST), ylim=(-0.04 * top, 1.04 * top), ylabel=tr("risk"))
    ax.axhline(0.5, **styles.EXACT_LINE, label=tr("R_{exp} (exact)"))


def contest_frame(ax: Axes) -> None:
    count_frame(ax, top=1)
    ax.set(xlabel=tr("rule number"), title=tr("One simulated contest"))


def contest(ax: Axes, n: int, k: int) -> None:
    numbers, values = np.arange(1, k + 1), scores(n, k)
    ax.plot(numbers, values, "o", color=palette.MUTED, ms=3, label=tr("a rule's R_{emp}"))
    best = np.minimum.accumulate(values)
    records = np.append(np.flatnonzero(np.diff(best, prepend=2)), k - 1)
    winner = len(records) - 2
    (steps,) = ax.step(numbers[records], best[records], where="post", color=styles.EMPIRICAL)
    steps.set(marker="*", markersize=12, markevery=[winner], label=tr("best so far"))
    if numbers[records[winner]] > LAST:
        ax.plot(LAST, best[-1], ">", color=styles.EMPIRICAL, markersize=12)


def mean_frame(ax: Axes) -> None:
    count_frame(ax, top=0.55)
    ax.set(xlabel=tr("number of rules k"), title=tr("The winner, on average"))


def mean_curves(ax: Axes, n: int) -> None:
    means = [risk.best_of_many(n, k) for k in CURVE_COUNTS]
    ax.plot(CURVE_COUNTS, means, color=styles.EMPIRICAL, label=tr("mean R_{emp} (exact)"))
    mistakes = np.random.default_rng(0).binomial(n, 0.5, (CONTESTS, LAST))
    best = np.minimum.accumulate(mistakes, axis=1).mean(axis=0) / n
    ax.plot(DOT_COUNTS, best[DOT_COUNTS - 1], **styles.SIMULATED_DOTS, label=tr("simulated"))
    bounds = [risk.best_of_many_bound(n, k) for k in CURVE_COUNTS]
    ax.plot(CURVE_COUNTS, bounds, **styles.BOUND_LINE, label=tr("lower bound"))


def cursor(ax: Axes, n: int, k: int) -> None:
    ax.axvline(k, **styles.CURSOR)
    marker = "o" if k <= LAST else ">"
    ax.plot(min(k, LAST), risk.best_of_many(n, k), marker, color=styles.EMPIRICAL, markersize=7)


def best_of_many() -> Lab:
    """The least empirical risk among k rules that are all no better than a coin."""
    counts, sizes = (1, 2, 5, 10, 20, 50, 100, 200, 500, LAST), (1, 5, 10, 20, 40, 80, 160, 320)
    return Lab(
        "best_of_many",
        controls=[
            Slider("k", tr("Number of rules k"), counts, 100, limits=(1, 100_000), whole=True),
            Slider("n", tr("Sample size n"), sizes, 20, limits=(1, 100_000), whole=True),
        ],
        panels=[
            Panel(
                contest_frame,
                contest,
                alt=tr(
                    "The rules' empirical risks scatter around one half. A star marks the best."
                ),
                drag_x="k",
            ),
            Panel(
                mean_frame,
                mean_curves,
                cursor,
                alt=tr(
                    "The winner's mean empirical risk falls as k grows; its true risk does not."
                ),
                drag_x="k",
            ),
        ],
        readouts=[
            Readout(tr("This winner's R_{emp}"), lambda n, k: scores(n, k).min()),
            Readout(tr("Its R_{exp} (exact)"), lambda: 0.5),
            Readout(tr("Winner's mean R_{emp} (exact)"), risk.best_of_many),
            Readout(tr("Lower bound on that mean"), risk.best_of_many_bound),
        ],
        caption=tr(
            "Every rule is wrong half the time, yet the more rules compete, the better the "
            "winner looks. Open dots average {contests} simulated contests. For small n the "
            "lower bound falls below 0 and leaves the picture."
        ).format(contests=CONTESTS),
    )
