"""A rectangle that fits the sample errs on the ghost, and coin tosses expose it (chapter 7)."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from ermbook.labkit import Lab, Panel, Readout, Slider, palette, styles
from ermbook.labkit import gettext as tr
from ermbook.theory import rectangles, square

MOST = 30
SEEN: dict[str, Any] = {"marker": "o", "markersize": 4.5, "color": palette.INK}
GHOST: dict[str, Any] = {"marker": "D", "markersize": 4.5, "color": palette.MUTED, "mfc": "none"}
WRONG: dict[str, Any] = {"markersize": 11, "color": styles.EMPIRICAL, "mfc": "none", "mew": 1.6}


def pairs(n: int, sample: int, deal: int = 0) -> NDArray[np.float64]:
    """The sample and its ghost, with shape (2, n, 2). Every deal but 0 swaps pairs at random."""
    seeds = sample, (sample, 1)
    halves = np.array([square.draw_sample(n, np.random.default_rng(s)).points for s in seeds])
    heads = np.random.default_rng((sample, 2, deal)).random((n, 1)) < 0.5
    return np.where(heads, halves[::-1], halves) if deal else halves


def fit(n: int, sample: int) -> rectangles.Rectangle:
    seen = pairs(n, sample)[0]
    return rectangles.tightest_fit(square.Sample(seen, square.label(seen)))


def mistakes(n: int, sample: int, deal: int = 0) -> NDArray[np.bool_]:
    rule = fit(n, sample)
    return np.array([rule(half) != square.label(half) for half in pairs(n, sample, deal)])


def risk(n: int, sample: int) -> float:
    return rectangles.true_risk(fit(n, sample))


def on_sample(n: int, sample: int, deal: int) -> int:
    return int(mistakes(n, sample, deal)[0].sum())


def on_ghost(n: int, sample: int, deal: int) -> int:
    return int(mistakes(n, sample, deal)[1].sum())


def chance(n: int, sample: int) -> str:
    return f"1 / {2 ** int(mistakes(n, sample).sum()):,}"


def square_frame(ax: Axes) -> None:
    styles.unit_square(ax, rectangles.TARGET)


def rectangle(ax: Axes, n: int, sample: int) -> None:
    styles.shade_errors(ax, fit(n, sample), rectangles.TARGET)
    styles.outline(ax, fit(n, sample), label=tr("the rectangle h"))
    styles.dots(ax, pairs(n, sample)[mistakes(n, sample)], **WRONG)


def points(ax: Axes, n: int, sample: int, deal: int) -> None:
    seen, ghost = pairs(n, sample, deal)
    styles.dots(ax, seen, **SEEN)
    styles.dots(ax, ghost, **GHOST)


def pairs_frame(ax: Axes) -> None:
    ax.set(xlim=(0, MOST + 1), ylim=(1.6, -0.6), xlabel=tr("Pair"), title=tr("Where h is wrong"))
    ax.set_yticks([0, 1], ["S", "S′"])


def rungs(ax: Axes, n: int) -> None:
    places = np.arange(1, n + 1)
    ax.vlines(places, 0, 1, colors=palette.FAINT, linewidths=1, zorder=1)
    ax.plot(places, np.zeros(n), linestyle="none", **SEEN, label=tr("sample"))
    ax.plot(places, np.ones(n), linestyle="none", **GHOST, label=tr("ghost"))


def marks(ax: Axes, n: int, sample: int, deal: int) -> None:
    half, place = np.nonzero(mistakes(n, sample, deal))
    ax.plot(place + 1, half, "o", **WRONG, label=tr("mistake"))


def deal_name(deal: int) -> str:
    return str(deal) if deal else tr("as drawn")


def ghost_sample() -> Lab:
    """The tightest fit's mistakes on a sample and its ghost, before and after random swaps."""
    return Lab(
        "ghost_sample",
        controls=[
            Slider("deal", tr("Deal"), range(13), text=deal_name, limits=(0, 10**9), whole=True),
            Slider("n", tr("Sample size n"), (10, 20, 30), 20, limits=(1, MOST), whole=True),
            Slider("sample", tr("Sample number"), range(1, 5), 4, limits=(0, 10**9), whole=True),
        ],
        panels=[
            Panel(
                square_frame,
                rectangle,
                points,
                alt=tr(
                    "A sample, its ghost and a rectangle. Points in its error region are ringed."
                ),
            ),
            Panel(
                pairs_frame,
                rungs,
                marks,
                alt=tr("The points in pairs. As drawn, every mistake is in the ghost's row."),
            ),
        ],
        readouts=[
            Readout(tr("Mistakes on the sample"), on_sample),
            Readout(tr("Mistakes on the ghost"), on_ghost),
            Readout(tr("True risk of h"), risk),
            Readout(tr("Chance that a deal hides them all"), chance),
        ],
        caption=tr(
            "The rectangle is the tightest fit to the sample as drawn, and then stays fixed. Each "
            "deal tosses a coin for every pair, and swaps the two points on heads."
        ),
    )
