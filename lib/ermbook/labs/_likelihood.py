"""Chapter 3: maximum likelihood is ERM under the log loss."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from ermbook.labkit import Lab, Panel, Readout, Slider, palette, styles
from ermbook.labkit import gettext as tr
from ermbook.theory import coin, losses

CHANCE = 0.7
TOP = 2
# Crowded towards 0 and 1, where the log loss bends fastest.
THETAS = np.sin(np.linspace(0, np.pi / 2, 201)) ** 2


def count_heads(n: int, sample: int) -> int:
    return int(coin.toss(n, CHANCE, np.random.default_rng(sample)).sum())


def estimate(n: int, sample: int) -> float:
    return coin.mle(count_heads(n, sample), n)


def empirical_risk(n: int, sample: int) -> float:
    return float(coin.mean_log_loss(estimate(n, sample), count_heads(n, sample), n))


def expected_risk(n: int, sample: int) -> float:
    return float(losses.expected_log_loss(CHANCE, estimate(n, sample)))


def mean_losses(n: int, sample: int) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Values of θ, the estimate among them, and the mean log loss of each."""
    thetas = np.union1d(THETAS, [estimate(n, sample)])
    return thetas, coin.mean_log_loss(thetas, count_heads(n, sample), n)


def theta_axis(ax: Axes) -> None:
    ax.set(xlim=(-0.03, 1.03), xlabel=tr("forecast θ"))
    ax.set_xticks([0, 0.25, 0.5, 0.75, 1], ["0", "0.25", "0.5", "0.75", "1"])


def likelihood_frame(ax: Axes) -> None:
    theta_axis(ax)
    ax.set(ylim=(0, 1.08), title=tr("Likelihood ÷ its greatest value"))


def likelihood_curve(ax: Axes, n: int, sample: int) -> None:
    thetas, loss = mean_losses(n, sample)
    # The likelihood itself underflows when n passes about 1,200; the ratio never does.
    ratio = np.exp(-n * (loss - loss.min()))
    ax.plot(thetas, ratio, color=palette.INK, label=tr("likelihood of these tosses"))
    ax.axvline(estimate(n, sample), **styles.CURSOR, label=tr("the estimate, heads ÷ n"))
    ax.plot(estimate(n, sample), 1, "o", color=palette.INK, clip_on=False)


def loss_frame(ax: Axes) -> None:
    theta_axis(ax)
    ax.set(ylim=(0, TOP), yticks=[0, 0.5, 1, 1.5, 2], title=tr("Mean log loss"))
    exact = losses.expected_log_loss(CHANCE, THETAS)
    ax.plot(THETAS, exact, **styles.EXACT_LINE, label=tr("R_{exp} (exact)"))


def loss_curve(ax: Axes, n: int, sample: int) -> None:
    label = tr("R_{emp} on these tosses")
    ax.plot(*mean_losses(n, sample), "-.", color=styles.EMPIRICAL, label=label)
    theta, expected = estimate(n, sample), expected_risk(n, sample)
    ax.axvline(theta, **styles.CURSOR)
    ax.plot(theta, empirical_risk(n, sample), "o", color=styles.EMPIRICAL, clip_on=False)
    marker = "^" if expected > TOP else "s"
    ax.plot(theta, min(expected, TOP), marker, color=styles.TRUE, ms=9, mfc="none", clip_on=False)


def likelihood() -> Lab:
    """A coin's likelihood peaks where its mean log loss is least, and both can overfit."""
    return Lab(
        "likelihood",
        controls=[
            Slider("n", tr("Sample size n"), styles.SIZES, 7, limits=(1, 1_000_000), whole=True),
            Slider("sample", tr("Sample number"), range(1, 6), limits=(0, 10**12), whole=True),
        ],
        panels=[
            Panel(
                likelihood_frame,
                likelihood_curve,
                alt=tr("The likelihood against θ. It peaks at the fraction of heads."),
            ),
            Panel(
                loss_frame,
                loss_curve,
                alt=tr(
                    "Empirical and expected log loss against θ. The first is least at the "
                    "fraction of heads, the second at 0.7."
                ),
            ),
        ],
        readouts=[
            Readout(tr("Heads"), count_heads),
            Readout(tr("Estimate of θ"), estimate),
            Readout(tr("Its empirical risk"), empirical_risk),
            Readout(tr("Its expected risk (exact)"), expected_risk),
        ],
        caption=tr(
            "Simulated tosses of a coin whose chance of heads is 0.7. The likelihood peaks at the "
            "very θ where the empirical risk is least. The blue square is the expected risk of "
            "that θ; it turns into a triangle when it is off the scale."
        ),
    )
