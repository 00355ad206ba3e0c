"""Chapter 6: polynomials of rising degree, fitted to a noisy sine."""

from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from numpy.polynomial import Polynomial
from numpy.typing import NDArray

from ermbook.labkit import Lab, Panel, Readout, Slider, palette, styles
from ermbook.labkit import gettext as tr
from ermbook.theory import polynomials

DEGREES = range(13)
# matplotlib thins a path of 128 points or more, so fewer would make the page heavier.
INPUTS = np.linspace(0, 1, 129)


def training_set(n: int, sample: int) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    # The same samples as in the lab `ridge`.
    return polynomials.draw_sample(n, np.random.default_rng(sample + 2))


@lru_cache(maxsize=1024)
def fitted(degree: int, n: int, sample: int) -> Polynomial:
    return polynomials.fit(*training_set(n, sample), degree)


def empirical_risk(degree: int, n: int, sample: int) -> float:
    # Rounding hides the float dust left by a curve that passes through every point.
    return round(polynomials.empirical_risk(fitted(degree, n, sample), *training_set(n, sample)), 6)


def expected_risk(degree: int, n: int, sample: int) -> float:
    return polynomials.true_risk(fitted(degree, n, sample))


def best_degree(n: int, sample: int) -> int:
    return min(DEGREES, key=lambda degree: expected_risk(degree, n, sample))


def fit_frame(ax: Axes) -> None:
    ax.set(xlim=(0, 1), ylim=(-2.2, 2.2), yticks=range(-2, 3), xlabel="x", ylabel="y")
    ax.set_xticks([0, 0.5, 1], ["0", "0.5", "1"])
    sine = polynomials.target(INPUTS)
    ax.plot(INPUTS, sine, "--", color=styles.POSITIVE, linewidth=1.4, label="sin 2πx")


def fit_curve(ax: Axes, degree: int, n: int, sample: int) -> None:
    ax.plot(INPUTS, fitted(degree, n, sample)(INPUTS), color=palette.INK, label=tr("fit"))


def training_points(ax: Axes, n: int, sample: int) -> None:
    size, label = 4.5 if n <= 50 else 3, tr("training points")
    ax.plot(*training_set(n, sample), "o", color=styles.EMPIRICAL, markersize=size, label=label)


def risk_frame(ax: Axes) -> None:
    styles.log_axis(ax, "y", [0.01, 0.1, 1, 10, 100])
    ax.set(ylim=(0.01, 100), ylabel=tr("mean squared loss"))
    ax.set(xlim=(-0.5, DEGREES[-1] + 0.5), xticks=DEGREES[::3], xlabel=tr("degree d"))
    ax.axhline(polynomials.SIGMA**2, color=palette.MUTED, linewidth=0.8, label=tr("noise σ²"))


def cursor(ax: Axes, degree: int) -> None:
    ax.axvline(degree, **styles.CURSOR)


def risk_curves(ax: Axes, n: int, sample: int) -> None:
    for risk, form, colour, label in (
        (empirical_risk, "s-", styles.EMPIRICAL, "R_{emp}"),
        (expected_risk, "o-", styles.TRUE, tr("R_{exp} (exact)")),
    ):
        risks = [risk(degree, n, sample) for degree in DEGREES]
        styles.plot_in_view(ax, DEGREES, risks, form, color=colour, ms=4, lw=1.6, label=label)


def polynomial() -> Lab:
    """ERM among polynomials: the empirical risk falls with the degree; the expected risk turns."""
    sizes = (10, 15, 20, 30, 50, 100, 200)
    return Lab(
        "polynomial",
        controls=[
            Slider("degree", tr("Degree d"), DEGREES, 12, limits=(0, 50), whole=True),
            Slider("n", tr("Sample size n"), sizes, 15, limits=(1, 10_000), whole=True),
            Slider("sample", tr("Sample number"), range(1, 4), limits=(0, 10**12), whole=True),
        ],
        panels=[
            Panel(
                fit_frame,
                fit_curve,
                training_points,
                alt=tr("Noisy points around a sine wave, and the polynomial that fits them best."),
            ),
            Panel(
                risk_frame,
                cursor,
                risk_curves,
                alt=tr(
                    "Both risks against the degree. The empirical risk only falls; on a small "
                    "sample the expected risk falls and then climbs."
                ),
                drag_x="degree",
            ),
        ],
        readouts=[
            Readout(tr("Empirical risk R_{emp}"), empirical_risk),
            Readout(tr("Expected risk R_{exp} (exact)"), expected_risk),
            Readout(tr("Degree with the least R_{exp}"), best_degree),
        ],
        caption=tr(
            "On 15 simulated points, degree 12 has the least empirical risk and the greatest "
            "expected risk. Arrowheads mark values off the scale."
        ),
    )
