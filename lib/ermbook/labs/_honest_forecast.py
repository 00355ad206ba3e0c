"""Chapter 1: the log loss rewards an honest forecast, and the absolute loss does not."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes

from ermbook.labkit import Lab, Panel, Readout, Slider, styles
from ermbook.labkit import gettext as tr
from ermbook.theory import losses

# Crowded towards the ends, where the logarithm bends most.
FORECASTS = 1 / (1 + np.exp(-np.sinh(np.linspace(-3, 3, 61))))


def forecast_risk(p: float, q: float, loss: losses.Loss) -> float:
    return losses.constant_risk(q, [0, 1], loss, weights=[1 - p, p])


def risk_frame(ax: Axes, title: str, top: float) -> None:
    ax.set(xlim=(-0.03, 1.03), ylim=(-top / 30, top), title=title)
    ax.set(xlabel=tr("forecast q"), ylabel=tr("risk (exact)"))
    ax.set_xticks([0, 0.25, 0.5, 0.75, 1], ["0", "0.25", "0.5", "0.75", "1"])


def risk_curve(ax: Axes, p: float, loss: losses.Loss) -> None:
    ax.axvline(p, color=styles.POSITIVE, linewidth=1.2, label=tr("true chance p"))
    risks = p * loss(1, FORECASTS) + (1 - p) * loss(0, FORECASTS)
    ax.plot(FORECASTS, risks, **styles.EXACT_LINE)
    best = losses.best_constant([0, 1], loss, weights=[1 - p, p])
    least = forecast_risk(p, best, loss)
    ax.plot(best, least, "D", color=styles.TRUE, markersize=7, label=tr("least risk"))


def cursor(ax: Axes, q: float) -> None:
    ax.axvline(q, **styles.CURSOR, label=tr("your forecast"))


def honest_forecast() -> Lab:
    """The risk of each forecast: least at the truth for the log loss, not for the absolute."""
    chances = [k / 20 for k in range(21)]
    return Lab(
        "honest_forecast",
        controls=[
            Slider("p", tr("True chance of rain p"), chances, 0.7, limits=(0, 1)),
            Slider("q", tr("Forecast q"), chances, 0.9, limits=(0, 1)),
        ],
        panels=[
            Panel(
                partial(risk_frame, title=tr("Log loss: best to be honest"), top=2),
                partial(risk_curve, loss=losses.log_loss),
                cursor,
                alt=tr("The expected log loss is a bowl whose lowest point is at the true chance."),
                drag_x=["q", "p"],
            ),
            Panel(
                partial(risk_frame, title=tr("Absolute loss: best to exaggerate"), top=1.05),
                partial(risk_curve, loss=losses.absolute),
                cursor,
                alt=tr("The expected absolute loss is a straight line, lowest at one end."),
                drag_x=["q", "p"],
            ),
        ],
        readouts=[
            Readout(tr("Log risk of q"), partial(forecast_risk, loss=losses.log_loss)),
            Readout(tr("Least log risk (entropy)"), lambda p: losses.entropy([p, 1 - p])),
            Readout(tr("Absolute risk of q"), partial(forecast_risk, loss=losses.absolute)),
        ],
        caption=tr(
            "The expected log loss is least when the forecast equals the true chance. The "
            "expected absolute loss is least at 0 or 1, unless the chance is exactly one half."
        ),
    )
