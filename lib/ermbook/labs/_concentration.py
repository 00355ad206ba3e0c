"""Chapter 2: the exact law of one rule's empirical risk, and its tail beside two bounds."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from ermbook.labkit import Lab, Panel, Readout, Slider, palette, styles
from ermbook.labkit import gettext as tr
from ermbook.theory import rectangles, risk, square

RULE = rectangles.Rectangle(0.2, 1, 0.2, 1)
RISK = rectangles.true_risk(RULE)
LAST = 500
TRIALS = 2000


def exact_tail(n: int, epsilon: float) -> float:
    return risk.deviation_probability(n, RISK, epsilon)


def chebyshev(n: int, epsilon: float) -> float:
    return risk.chebyshev_bound(n, RISK, epsilon)


@cache
def simulated_mistakes() -> dict[int, NDArray[np.int64]]:
    """At every 25th size, the number of mistakes on each simulated sample."""
    drawn = square.draw_sample(TRIALS * LAST, np.random.default_rng(0))
    wrong = (RULE(drawn.points) != drawn.labels).reshape(TRIALS, LAST)
    return {n: wrong[:, :n].sum(axis=1) for n in range(25, LAST + 1, 25)}


def law_frame(ax: Axes) -> None:
    ax.set(xlim=(-0.03, 1.03), ylim=(0, 1.15), yticks=[0, 0.5, 1])
    ax.set(xlabel=tr("empirical risk R_{emp}"), ylabel=tr("probability ÷ the largest"))
    ax.set_title(tr("Exact distribution of R_{emp}"))


def band(ax: Axes, epsilon: float) -> None:
    edges = RISK - epsilon, RISK + epsilon
    ax.axvspan(*edges, color=styles.TRUE, alpha=0.15, linewidth=0, label=tr("R_{exp} ± ε"))


def law(ax: Axes, n: int, epsilon: float) -> None:
    values, chances = np.arange(n + 1) / n, risk.binomial_law(n, RISK)
    heights, deviates = chances / chances.max(), risk.deviates(n, RISK, epsilon)
    near, far = ~deviates & (heights > 0.002), deviates & (heights > 0.002)
    width = float(np.clip(130 / n, 0.6, 4))
    ax.vlines(values[near], 0, heights[near], color=palette.MUTED, lw=width, label=tr("within ε"))
    ax.vlines(values[far], 0, heights[far], color=styles.EMPIRICAL, lw=width)
    label = tr("further off")
    ax.plot(values[far], heights[far], "s", color=styles.EMPIRICAL, ms=1.5 + width, label=label)


def tail_frame(ax: Axes) -> None:
    ax.set(xlim=(-10, LAST + 15), yscale="log", ylim=(5e-7, 4))
    ax.set_yticks([1, 1e-2, 1e-4, 1e-6], ["1", "10^{−2}", "10^{−4}", "10^{−6}"])
    ax.minorticks_off()
    ax.set(xlabel=tr("sample size n"), title=tr("Chance of being off by more than ε"))


def tail_curves(ax: Axes, epsilon: float) -> None:
    sizes, tails = range(1, LAST + 1), (exact_tail, risk.hoeffding_bound, chebyshev)
    exact, hoeffding, weaker = ([tail(n, epsilon) for n in sizes] for tail in tails)
    ax.plot(sizes, exact, **styles.EXACT_LINE, linewidth=1, label=tr("exact"))
    simulated = simulated_mistakes()
    shares = {n: risk.deviates(n, RISK, epsilon)[k].mean() for n, k in simulated.items()}
    seen = [n for n, share in shares.items() if share > 0]
    ax.plot(seen, [shares[n] for n in seen], **styles.SIMULATED_DOTS, label=tr("simulated"))
    ax.plot(sizes, hoeffding, **styles.BOUND_LINE, label=tr("Hoeffding's bound"))
    ax.plot(sizes, weaker, "-.", color=styles.BOUND, linewidth=1, label=tr("Chebyshev's bound"))


def cursor(ax: Axes, n: int, epsilon: float) -> None:
    ax.axvline(n, **styles.CURSOR)
    x, marker = min(n, LAST), "o" if n <= LAST else ">"
    bound = risk.hoeffding_bound(n, epsilon)
    styles.plot_in_view(ax, x, bound, marker, color=styles.BOUND, inset=1)
    styles.plot_in_view(ax, x, exact_tail(n, epsilon), marker, color=styles.TRUE)


def concentration() -> Lab:
    """The exact law of a rule's empirical risk, and its tail beside two bounds."""
    sizes = (1, 2, 5, 10, 20, 30, 50, 70, 100, 150, 200, 300, 400, LAST)
    epsilons = (0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2)
    return Lab(
        "concentration",
        controls=[
            Slider("n", tr("Sample size n"), sizes, 50, limits=(1, 1_000_000), whole=True),
            Slider("epsilon", tr("Accuracy ε"), epsilons, 0.1, limits=(1e-6, 0.999)),
        ],
        panels=[
            Panel(
                law_frame,
                band,
                law,
                alt=tr("A bar for each value of the empirical risk, clustered around 0.3."),
                drag_x={"epsilon": lambda epsilon: RISK + epsilon},
            ),
            Panel(
                tail_frame,
                tail_curves,
                cursor,
                alt=tr(
                    "The chance of a large deviation falls with n, and stays below both bounds."
                ),
                drag_x="n",
            ),
        ],
        readouts=[
            Readout(tr("Chance of being off by more than ε (exact)"), exact_tail),
            Readout(tr("Hoeffding's bound"), risk.hoeffding_bound),
            Readout(tr("Chebyshev's bound"), chebyshev),
        ],
        caption=tr(
            "The bars outside the band, as a share of the total height, are the exact chance of a "
            "misleading estimate. It falls exponentially with n, and so does Hoeffding's bound. "
            "Open dots give the share of {samples:,} simulated samples that misled, where any "
            "did. An arrowhead marks a value off the scale."
        ).format(samples=TRIALS),
    )
