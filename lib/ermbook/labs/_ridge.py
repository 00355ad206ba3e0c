"""Chapter 6: a penalty tames a polynomial, and validation finds how large it should be."""

from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from numpy.polynomial import Polynomial
from numpy.typing import NDArray

from ermbook.labkit import Lab, Panel, Readout, Slider, palette, styles
from ermbook.labkit import gettext as tr
from ermbook.theory import polynomials

DEGREE, SIZE = 12, 15
PENALTIES = tuple(float(f"1e{power}") for power in range(-12, 2))
# matplotlib thins a path of 128 points or more, so fewer would make the page heavier.
INPUTS = np.linspace(0, 1, 129)
# Seeds 3 to 5 give a typical sample, a flattering validation set and a misleading one.
SEED_SHIFT = 2


def training_set(sample: int) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    return polynomials.draw_sample(SIZE, np.random.default_rng(sample + SEED_SHIFT))


@lru_cache(maxsize=1024)
def fitted(penalty: float, sample: int) -> Polynomial:
    return polynomials.fit(*training_set(sample), DEGREE, penalty)


def empirical_risk(penalty: float, sample: int) -> float:
    return polynomials.empirical_risk(fitted(penalty, sample), *training_set(sample))


def expected_risk(penalty: float, sample: int) -> float:
    return polynomials.true_risk(fitted(penalty, sample))


@lru_cache(maxsize=1024)
def validation_risk(penalty: float, m: int, sample: int) -> float:
    held_out = polynomials.draw_sample(m, np.random.default_rng([sample + SEED_SHIFT, 1]))
    return polynomials.empirical_risk(fitted(penalty, sample), *held_out)


def penalty_text(penalty: float) -> str:
    if penalty not in PENALTIES or penalty >= 1:
        return f"{penalty:g}"
    power = str(round(np.log10(penalty)))
    return "10" + power.translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))


def verdict(penalty: float, sample: int) -> str:
    return f"λ = {penalty_text(penalty)}, R_{{exp}} = {expected_risk(penalty, sample):.3f}"


def chosen(m: int, sample: int) -> str:
    return verdict(min(PENALTIES, key=lambda penalty: validation_risk(penalty, m, sample)), sample)


def best_on_offer(sample: int) -> str:
    return verdict(min(PENALTIES, key=lambda penalty: expected_risk(penalty, sample)), sample)


def fit_frame(ax: Axes) -> None:
    ax.set(xlim=(0, 1), ylim=(-2.2, 2.2), yticks=range(-2, 3), xlabel="x", ylabel="y")
    ax.set_xticks([0, 0.5, 1], ["0", "0.5", "1"])
    sine = polynomials.target(INPUTS)
    ax.plot(INPUTS, sine, "--", color=styles.POSITIVE, linewidth=1.4, label="sin 2πx")


def unpenalised_curve(ax: Axes, sample: int) -> None:
    label = tr("fit with λ = 0")
    ax.plot(INPUTS, fitted(0, sample)(INPUTS), color=palette.MUTED, linewidth=0.8, label=label)


def fit_curve(ax: Axes, penalty: float, sample: int) -> None:
    ax.plot(INPUTS, fitted(penalty, sample)(INPUTS), color=palette.INK, label=tr("fit"))
    label = tr("training points")
    ax.plot(*training_set(sample), "o", color=styles.EMPIRICAL, markersize=4.5, label=label)


def risk_frame(ax: Axes) -> None:
    styles.log_axis(ax, "y", [0.01, 0.1, 1])
    ax.set(xscale="log", xlim=(PENALTIES[0] / 3, PENALTIES[-1] * 3), xlabel="λ")
    ax.set(ylim=(0.01, 3), ylabel=tr("mean squared loss"))
    ax.set_xticks(PENALTIES[::3], [penalty_text(penalty) for penalty in PENALTIES[::3]])
    ax.minorticks_off()
    ax.axhline(polynomials.SIGMA**2, color=palette.MUTED, linewidth=0.8, label=tr("noise σ²"))


def cursor(ax: Axes, penalty: float) -> None:
    ax.axvline(max(penalty, ax.get_xlim()[0]), **styles.CURSOR)


def risk_curves(ax: Axes, sample: int) -> None:
    for risk, form, colour, label in (
        (empirical_risk, "s-", styles.EMPIRICAL, "R_{emp}"),
        (expected_risk, "o-", styles.TRUE, tr("R_{exp} (exact)")),
    ):
        risks = [risk(penalty, sample) for penalty in PENALTIES]
        styles.plot_in_view(
            ax, PENALTIES, risks, form, color=colour, ms=4, lw=1.6, label=label, inset=1
        )


def validation_curve(ax: Axes, m: int, sample: int) -> None:
    risks = np.array([validation_risk(penalty, m, sample) for penalty in PENALTIES])
    label = tr("R_{val} (held out)")
    styles.plot_in_view(
        ax, PENALTIES, risks, "D:", color=styles.HELD_OUT, ms=4, lw=1.6, label=label
    )
    ax.plot(PENALTIES[risks.argmin()], np.clip(risks.min(), *ax.get_ylim()), **styles.CHOSEN)


def ridge() -> Lab:
    """Degree 12 with a penalty: held-out points find a good λ, and training points cannot."""
    weight, sizes = tr("Penalty weight λ"), (1, 3, 10, 30, 100, 300, 1000)
    return Lab(
        "ridge",
        controls=[
            Slider("penalty", weight, PENALTIES, 1e-6, text=penalty_text, limits=(0, 10**12)),
            Slider("m", tr("Validation points m"), sizes, 30, limits=(1, 200_000), whole=True),
            Slider("sample", tr("Sample number"), range(1, 4), limits=(0, 10**12), whole=True),
        ],
        panels=[
            Panel(
                fit_frame,
                unpenalised_curve,
                fit_curve,
                alt=tr("Two fits of degree 12 to 15 points: with the penalty, and without it."),
            ),
            Panel(
                risk_frame,
                cursor,
                risk_curves,
                validation_curve,
                alt=tr(
                    "Three risks against λ. The empirical risk only rises. The validation risk "
                    "follows the expected risk down and up again."
                ),
                drag_x="penalty",
            ),
        ],
        readouts=[
            Readout(tr("Expected risk R_{exp} (exact)"), expected_risk),
            Readout(tr("Validation risk R_{val}"), validation_risk),
            Readout(tr("Chosen"), chosen),
            Readout(tr("Best on offer"), best_on_offer),
            Readout(tr("Empirical risk R_{emp}"), empirical_risk),
        ],
        caption=tr(
            "A small penalty tames the fit of degree 12. The validation risk, measured on m "
            "simulated points, follows the exact expected risk. The circled point is "
            "validation's choice, and arrowheads mark values off the scale."
        ),
    )
