"""Chapter 6: a prior pulls a coin's estimate towards one half."""

import numpy as np
from matplotlib.axes import Axes

from ermbook.labkit import Lab, Panel, Readout, Slider, palette, styles
from ermbook.labkit import gettext as tr
from ermbook.theory import coin, losses

CHANCE = 0.8
SEED = 6  # This run opens with three heads, which the MLE takes for certainty.
THETAS = np.linspace(0, 1, 301)


def count_heads(n: int) -> int:
    return int(coin.toss(n, CHANCE, np.random.default_rng(SEED)).sum())


def mle(n: int) -> float:
    return coin.mle(count_heads(n), n)


def map_estimate(n: int, a: float) -> float:
    return coin.map_estimate(count_heads(n), n, a, a)


def expected_risk(estimate: float) -> float:
    return float(losses.expected_log_loss(CHANCE, estimate))


def belief_frame(ax: Axes) -> None:
    ax.set(xlim=(0, 1.02), ylim=(0, 1.08), yticks=[0, 1], xlabel=tr("chance of heads θ"))
    ax.set_ylabel(tr("height, scaled to peak at 1"))


def prior_curve(ax: Axes, a: float) -> None:
    height = coin.prior_density(THETAS, a, a)
    ax.plot(THETAS, height / height.max(), "-.", color=palette.MUTED, label=tr("prior"))


def peaked_curve(ax: Axes, n: int, a: float, form: str, colour: str, label: str) -> None:
    """The posterior of a Beta(a, a) prior, with a mark at its peak."""
    thetas = np.union1d(THETAS, [map_estimate(n, a)])
    height = coin.posterior_density(thetas, count_heads(n), n, a, a)
    peak = [int(np.searchsorted(thetas, map_estimate(n, a)))]
    ax.plot(thetas, height / height.max(), form, color=colour, markevery=peak, label=label)


def likelihood_curve(ax: Axes, n: int) -> None:
    # The flat prior's posterior has the likelihood's shape, and does not underflow.
    peaked_curve(ax, n, 1, "s--", styles.EMPIRICAL, tr("likelihood"))


def posterior_curve(ax: Axes, n: int, a: float) -> None:
    peaked_curve(ax, n, a, "o-", palette.INK, tr("posterior"))


def estimate_frame(ax: Axes) -> None:
    styles.log_axis(ax, "x", [1, 10, 100, 1000])
    ax.set(xlim=(0.8, 1250), ylim=(0.45, 1.03), xlabel=tr("tosses n"), ylabel=tr("estimate of θ"))
    ax.axhline(CHANCE, color=styles.POSITIVE, linewidth=1.2, label=tr("true θ"))
    ax.axhline(0.5, color=palette.MUTED, linestyle="-.", label=tr("prior's centre"))
    estimates = [mle(n) for n in styles.SIZES]
    ax.plot(styles.SIZES, estimates, "s--", color=styles.EMPIRICAL, markersize=4, label="MLE")


def cursor(ax: Axes, n: int) -> None:
    ax.axvline(n, **styles.CURSOR)


def map_curve(ax: Axes, a: float) -> None:
    estimates = [map_estimate(n, a) for n in styles.SIZES]
    ax.plot(styles.SIZES, estimates, "o-", color=palette.INK, markersize=4, label="MAP")


def map_coin() -> Lab:
    """A Beta(a, a) prior pulls the estimate towards 1/2, until the tosses outweigh it."""
    strengths = (1, 2, 3, 6, 11, 21, 51)
    return Lab(
        "map_coin",
        controls=[
            Slider("n", tr("Sample size n"), styles.SIZES, 10, limits=(1, 1_000_000), whole=True),
            Slider("a", tr("Prior strength a = b"), strengths, 6, limits=(1, 1_000_000)),
        ],
        panels=[
            Panel(
                belief_frame,
                prior_curve,
                likelihood_curve,
                posterior_curve,
                alt=tr("Prior, likelihood and posterior. The posterior peaks between the others."),
            ),
            Panel(
                estimate_frame,
                cursor,
                map_curve,
                alt=tr("Both estimates against the number of tosses. They meet near the truth."),
                drag_x="n",
            ),
        ],
        readouts=[
            Readout("MLE", mle),
            Readout("MAP", map_estimate),
            Readout(tr("R_{exp} of MLE (exact)"), lambda n: expected_risk(mle(n))),
            Readout(tr("R_{exp} of MAP (exact)"), lambda n, a: expected_risk(map_estimate(n, a))),
            Readout(tr("Heads k"), count_heads),
        ],
        caption=tr(
            "One simulated run of a coin with θ = 0.8. The MAP estimate lies between the prior's "
            "peak and the maximum likelihood estimate (MLE), and joins the MLE as n grows."
        ),
    )
