"""Chapter 1: one forecast of rain under four losses."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike, NDArray

from ermbook.labkit import Lab, Panel, Readout, Slider, palette, styles
from ermbook.labkit import gettext as tr
from ermbook.theory.losses import Loss, absolute, log_loss, squared, zero_one

TOP = 3  # The log loss has no ceiling, so its axis needs one.
# Crowded towards the ends, where the logarithm bends most, and round the 0-1 loss's jump.
FORECASTS = np.union1d(1 / (1 + np.exp(-np.sinh(np.linspace(-3, 3, 61)))), [0.4999, 0.5])


def rounded_zero_one(labels: ArrayLike, forecast: ArrayLike) -> NDArray[np.float64]:
    return zero_one(labels, np.where(np.asarray(forecast) >= 0.5, 1, 0))


def four_losses() -> list[tuple[str, Loss, str, str]]:
    # Blue, orange and purple are kept for risks and bounds.
    return [
        (tr("0-1 loss"), rounded_zero_one, palette.MUTED, "-"),
        (tr("Quadratic loss"), squared, palette.GREEN, "--"),
        (tr("Absolute loss"), absolute, palette.GOLD, "-."),
        (tr("Log loss"), log_loss, palette.INK, "-"),
    ]


def loss_frame(ax: Axes, y: int) -> None:
    ax.set_title(tr("If it rains (y = 1)") if y else tr("If it stays dry (y = 0)"))
    ax.set(xlim=(-0.03, 1.03), ylim=(-0.1, TOP), xlabel=tr("forecast q"), ylabel=tr("loss (exact)"))
    ax.set_xticks([0, 0.25, 0.5, 0.75, 1], ["0", "0.25", "0.5", "0.75", "1"])
    for name, loss, colour, line in four_losses():
        ax.plot(FORECASTS, loss(y, FORECASTS), line, color=colour, label=name)
    ax.legend(loc="upper center")


def marks(ax: Axes, q: float, y: int) -> None:
    ax.plot([q, q], [0, min(float(log_loss(y, q)), TOP)], **styles.CURSOR)
    for _name, loss, colour, _line in four_losses():
        styles.plot_in_view(ax, q, loss(y, q), "o", color=colour)


def both_outcomes(q: float, loss: Loss) -> str:
    rain, dry = (f"{float(loss(y, q)):.4g}".replace("inf", "∞") for y in (1, 0))
    return tr("rain {rain}, dry {dry}").format(rain=rain, dry=dry)


def losses() -> Lab:
    """One forecast of rain under four losses, for each thing that the weather can do."""
    alts = {
        1: tr("Four losses that fall to 0 as the forecast rises to 1."),
        0: tr("The mirror image. Three losses rise to 1; the log loss rises without limit."),
    }
    return Lab(
        "losses",
        controls=[Slider("q", tr("Forecast q"), [k / 50 for k in range(51)], 0.8, limits=(0, 1))],
        panels=[
            Panel(partial(loss_frame, y=y), partial(marks, y=y), alt=alt, drag_x="q")
            for y, alt in alts.items()
        ],
        readouts=[
            Readout(name, partial(both_outcomes, loss=loss))
            for name, loss, _colour, _line in four_losses()
        ],
        caption=tr(
            "A bold forecast is cheap if it comes true and dear if it does not. Three of the "
            "losses never charge more than 1; the log loss has no ceiling. A triangle marks a "
            "value off the scale."
        ),
    )
