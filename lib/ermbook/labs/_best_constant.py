"""Chapter 1: the mode, the mean and the median, each the best constant under one loss."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from ermbook.labkit import Lab, Panel, Readout, Slider, palette, styles
from ermbook.labkit import gettext as tr
from ermbook.theory import losses
from ermbook.theory.losses import Loss, absolute, squared, zero_one

ORDINARY_DELAYS = (0, 0, 0, 0, 1, 1, 2, 2, 2)
GUESSES = np.linspace(-0.5, 4.5, 21)
MARKERS: dict[Loss, str] = {zero_one: "s", absolute: "D", squared: "^"}


def ten_delays(outlier: float) -> NDArray[np.float64]:
    return np.array([*ORDINARY_DELAYS, outlier], dtype=float)


def delays_frame(ax: Axes) -> None:
    ax.set(xlim=(-1, 21), ylim=(0, 5), xlabel=tr("delay in minutes"), yticks=[])
    ax.set(title=tr("Ten mornings"), xticks=[0, 5, 10, 15, 20])
    ax.spines["left"].set_visible(False)
    ax.legend(loc="upper right")


def mornings(ax: Axes, outlier: float) -> None:
    delays = ten_delays(outlier)
    heights = 1 + 0.8 * np.tril(delays[:, None] == delays, -1).sum(axis=1)
    ax.plot(delays[:-1], heights[:-1], "o", color=palette.MUTED, markersize=7)
    shown = float(np.clip(outlier, -0.5, 20.5))
    shape = "o" if shown == outlier else ">" if shown < outlier else "<"
    ax.plot(shown, heights[-1], shape, color=palette.INK, markersize=7)
    for loss, name in zip(MARKERS, (tr("mode"), tr("median"), tr("mean")), strict=True):
        best = losses.best_constant(delays, loss)
        ax.plot(best, 0.3, MARKERS[loss], color=styles.TRUE, label=name)


def risk_frame(ax: Axes, title: str, top: float) -> None:
    ax.set(xlim=GUESSES[[0, -1]], ylim=(0, top), title=title, xticks=range(5))
    ax.set(xlabel=tr("prediction c"), ylabel=tr("risk (exact)"))


def risk_curve(ax: Axes, outlier: float, loss: Loss) -> None:
    delays = ten_delays(outlier)
    risk = partial(losses.constant_risk, values=delays, loss=loss)
    if loss is zero_one:
        seen = np.unique(delays)
        ax.plot(GUESSES[[0, -1]], [1, 1], **styles.EXACT_LINE)
        ax.plot(seen, np.ones_like(seen), "o", color=styles.TRUE, mfc=palette.PAPER, ms=5)
        ax.plot(seen, [risk(c) for c in seen], "o", color=styles.TRUE, markersize=4)
    else:
        ax.plot(GUESSES, [risk(c) for c in GUESSES], **styles.EXACT_LINE)
    best, top = losses.best_constant(delays, loss), ax.get_ylim()[1]
    ax.plot(best, risk(best), MARKERS[loss], color=styles.TRUE, markersize=8)
    if risk(best) > top or not GUESSES[0] <= best <= GUESSES[-1]:
        ax.text(2, top / 10, tr("least risk is off the scale"), ha="center")


def cursor(ax: Axes, c: float) -> None:
    ax.axvline(c, **styles.CURSOR)


def risk_panel(loss: Loss, title: str, top: float, alt: str) -> Panel:
    frame = partial(risk_frame, title=title, top=top)
    return Panel(frame, partial(risk_curve, loss=loss), cursor, alt=alt, height=200, drag_x="c")


def risk_and_best(outlier: float, c: float, loss: Loss) -> str:
    delays = ten_delays(outlier)
    return tr("{risk:.4g} (least at c = {best:.4g})").format(
        risk=losses.constant_risk(c, delays, loss), best=losses.best_constant(delays, loss)
    )


def best_constant() -> Lab:
    """Ten delays, one of them an outlier, and the risk of every constant under three losses."""
    minutes = (-(10**12), 10**12)
    return Lab(
        "best_constant",
        controls=[
            Slider("outlier", tr("The worst morning"), range(3, 21), 10, limits=minutes),
            Slider("c", tr("Your prediction c"), [k / 5 for k in range(21)], 3.0, limits=minutes),
        ],
        panels=[
            Panel(
                delays_frame,
                mornings,
                alt=tr(
                    "Nine delays of 0 to 2 minutes and one outlier, above their mode, median and "
                    "mean."
                ),
                height=200,
                drag_x="outlier",
            ),
            risk_panel(
                zero_one,
                tr("0-1 loss: the mode"),
                top=1.15,
                alt=tr("The 0-1 risk is 1 except at delays that occur. It is least at the mode."),
            ),
            risk_panel(
                squared,
                tr("Quadratic loss: the mean"),
                top=46,
                alt=tr("The quadratic risk is a parabola. Its lowest point follows the outlier."),
            ),
            risk_panel(
                absolute,
                tr("Absolute loss: the median"),
                top=5.5,
                alt=tr(
                    "The absolute risk is a broken line. Its lowest corner stays at the median."
                ),
            ),
        ],
        readouts=[
            Readout(tr("0-1 risk"), partial(risk_and_best, loss=zero_one)),
            Readout(tr("Quadratic risk"), partial(risk_and_best, loss=squared)),
            Readout(tr("Absolute risk"), partial(risk_and_best, loss=absolute)),
        ],
        caption=tr(
            "The same ten mornings give three best predictions, one for each loss. Drag the "
            "worst morning: the mean follows it, while the median and the mode stay. The 0-1 "
            "risk is 1 except at the delays that occur: there an open dot marks a hole in the line."
        ),
    )
