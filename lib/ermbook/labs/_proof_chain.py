"""Chapter 5: the six links of the finite-class proof, side by side."""

from collections.abc import Sequence
from functools import lru_cache, partial

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from ermbook.labkit import Lab, Panel, Readout, Slider, palette, styles
from ermbook.labkit import gettext as tr
from ermbook.theory import finite_class, square

Floats = NDArray[np.float64]

DELTA = 0.05
TRIALS = 2000
FEWEST_HITS = 5
FLOOR = 1e-4
LONGEST_BAR = 230
CURVE_SIZES = (1, *range(2, 61, 2), *range(65, 151, 5))
DOT_SIZES = tuple(range(5, 101, 5))
# Links 1 to 3 jump at whole numbers of cells, so take each ε from the left too.
CURVE_EPSILONS = [(1000 * k + nudge) / 100_000 for k in range(1, 31) for nudge in (-1, 0)]
LINKS = range(1, 7)
FORMULAS = (
    "Pr[L(h_{S}) > ε]",
    "≤ Pr[S ∈ M]",
    "≤ Σ (1 − L(h))^{n}",
    "≤ |B_{ε}| (1 − ε)^{n}",
    "≤ |H| (1 − ε)^{n}",
    "≤ |H| e^{−εn}",
)
# Some curves nearly coincide, so each is numbered at a place of its own: where it falls to the
# first value of its pair or reaches the second along the axis, whichever comes sooner. Curve 6 is
# numbered late, where it has parted from 4 and 5.
BADGES_AGAINST_N = ((3e-4, 135), (3e-3, 120), (6, 60), (900, 30), (90, 80), (3e-3, 135))
BADGES_AGAINST_EPSILON = (
    *((FLOOR, epsilon) for epsilon in (0.015, 0.04, 0.065, 0.085, 0.11)),
    (3e-4, 0.27),
)


@lru_cache(maxsize=64)
def links_against_n(epsilon: float) -> Floats:
    """A row for each link."""
    return np.transpose([finite_class.proof_chain(n, epsilon) for n in CURVE_SIZES])


@lru_cache(maxsize=64)
def links_against_epsilon(n: int) -> Floats:
    return np.transpose([finite_class.proof_chain(n, epsilon) for epsilon in CURVE_EPSILONS])


@lru_cache(maxsize=64)
def simulated_links(epsilon: float) -> Floats:
    """A column for each of links 1 and 2."""
    rates = finite_class.simulate_links(DOT_SIZES, epsilon, TRIALS, np.random.default_rng(0))
    exact = np.array([finite_class.proof_chain(n, epsilon)[:2] for n in DOT_SIZES])
    # On a logarithmic axis, a stray hit on a rare event would seem to break the bounds.
    return np.where(exact * TRIALS >= FEWEST_HITS, np.transpose(rates), np.nan)


def link_colour(link: int) -> str:
    return styles.TRUE if link <= 2 else styles.BOUND


def badge(ax: Axes, link: int, x: float, y: float) -> None:
    ax.plot(x, y, "o", color=link_colour(link), markersize=13, zorder=4, clip_on=False)
    centred = {"ha": "center", "va": "center", "weight": "bold", "size": 11.5}
    ax.text(x, y, str(link), centred, color=palette.PAPER, zorder=5)


def number_curves(
    ax: Axes, x: Sequence[float], links: Floats, places: Sequence[tuple[float, float]]
) -> None:
    for link, values, (lowest, furthest) in zip(LINKS, links, places, strict=True):
        if values[0] >= lowest:
            depths = -np.log(np.maximum(values, 1e-300))
            at = min(furthest, float(np.interp(-np.log(lowest), depths, x)))
            badge(ax, link, at, float(np.exp(-np.interp(at, x, depths))))


def spotlight(ax: Axes, x: Sequence[float], links: Floats, link: int) -> None:
    """Lights up one link, and shades what is given away in reaching it from the one before."""
    links = np.maximum(links, FLOOR / 10)
    if link > 1:
        ax.fill_between(x, *links[link - 2 : link], color=palette.GOLD, alpha=0.15, linewidth=0)
    ax.plot(x, links[link - 1], color=palette.GOLD, alpha=0.45, linewidth=6)


def chance_frame(ax: Axes) -> None:
    ax.set(yscale="log", ylim=(FLOOR, 1e4), ylabel=tr("Probability of failure, or bound"))
    ax.set_yticks([1e-4, 1e-2, 1, 1e2, 1e4], ["10^{−4}", "0.01", "1", "100", "10^{4}"])
    ax.minorticks_off()
    ax.axhline(1, color=palette.FAINT, linewidth=1)
    ax.axhline(DELTA, color=palette.MUTED, linewidth=1)
    ax.text(1, DELTA * 1.3, "δ", ha="right", transform=ax.get_yaxis_transform())


def n_frame(ax: Axes) -> None:
    chance_frame(ax)
    ax.set(xlim=(0, CURVE_SIZES[-1]), xlabel=tr("Sample size n"), title=tr("The links against n"))


def n_spotlight(ax: Axes, epsilon: float, link: int) -> None:
    spotlight(ax, CURVE_SIZES, links_against_n(epsilon), link)


def n_cursor(ax: Axes, n: int) -> None:
    ax.axvline(n, **styles.CURSOR)


def n_curves(ax: Axes, epsilon: float) -> None:
    links, label = links_against_n(epsilon), tr("1, 2: exact probabilities")
    ax.plot(CURVE_SIZES, links[:2].T, **styles.EXACT_LINE, linewidth=1.6, label=label)
    ax.plot(CURVE_SIZES, links[2:].T, **styles.BOUND_LINE, linewidth=1.4)
    if epsilon < square.POSITIVE_MASS:
        label = tr("1, 2: simulated")
        ax.plot(DOT_SIZES, simulated_links(epsilon), **styles.SIMULATED_DOTS, label=label)
    number_curves(ax, CURVE_SIZES, links, BADGES_AGAINST_N)


def epsilon_frame(ax: Axes) -> None:
    chance_frame(ax)
    ax.set(xlim=(0, 0.31), xlabel=tr("Accuracy ε"), title=tr("The links against ε"))
    ax.set_xticks([0, 0.1, 0.2, 0.3], ["0", "0.1", "0.2", "0.3"])


def epsilon_spotlight(ax: Axes, n: int, link: int) -> None:
    spotlight(ax, CURVE_EPSILONS, links_against_epsilon(n), link)


def epsilon_cursor(ax: Axes, epsilon: float) -> None:
    ax.axvline(epsilon, **styles.CURSOR)


def epsilon_curves(ax: Axes, n: int) -> None:
    links, label = links_against_epsilon(n), tr("3–6: bounds, computed exactly")
    ax.plot(CURVE_EPSILONS, links[:2].T, **styles.EXACT_LINE, linewidth=1.6)
    ax.plot(CURVE_EPSILONS, links[2:].T, **styles.BOUND_LINE, linewidth=1.4, label=label)
    number_curves(ax, CURVE_EPSILONS, links, BADGES_AGAINST_EPSILON)


def bars_frame(ax: Axes) -> None:
    ax.set(xlim=(-215, LONGEST_BAR + 62), ylim=(6.5, 0.5), xticks=[], yticks=[])
    ax.set_title(tr("Points needed to reach δ = {delta} (exact)").format(delta=DELTA))
    ax.spines[:].set_visible(False)
    for link, formula in zip(LINKS, FORMULAS, strict=True):
        badge(ax, link, -198, link)
        ax.text(-178, link, formula, va="center")


def bars_spotlight(ax: Axes, link: int) -> None:
    ax.axhspan(link - 0.48, link + 0.48, ec=palette.GOLD, fc=(palette.GOLD, 0.1), lw=1.5)


def bars(ax: Axes, epsilon: float) -> None:
    for link, needed in zip(LINKS, finite_class.sample_sizes(epsilon, DELTA), strict=True):
        length = min(needed, LONGEST_BAR)
        ax.plot([0, length], [link, link], color=link_colour(link), linewidth=13)
        if needed > length:
            ax.plot(length - 12, link, ">", color=palette.PAPER)
        ax.text(length + 5, link, f"{needed:,}", va="center")


def link_value(n: int, epsilon: float, number: int) -> float:
    return finite_class.proof_chain(n, epsilon)[number - 1]


def link_readouts() -> list[Readout]:
    steps = (
        tr("the tightest fit fails"),
        tr("allow any ERM"),
        tr("union bound"),
        tr("lower each risk to ε"),
        tr("count good rules too"),
        tr("use 1 − ε ≤ e^{−ε}"),
    )
    label = tr("Link {link}: {step}")
    return [
        Readout(label.format(link=link, step=step), partial(link_value, number=link))
        for link, step in zip(LINKS, steps, strict=True)
    ]


def proof_chain() -> Lab:
    """Every link from the true probability of failure up to |H| exp(−εn)."""
    sizes = (1, 5, 10, 15, 20, 25, 30, 35, 37, 40, 50, 60, 70, 80, 100, 111, 120)
    epsilons = [k / 100 for k in (5, 7, 8, 10, 12, 14, 15, 17, 20, 25, 30)]
    return Lab(
        "proof_chain",
        controls=[
            Slider("link", tr("Link of the proof"), LINKS, limits=(1, 6), whole=True),
            Slider("n", tr("Sample size n"), sizes, 50, limits=(1, 1_000_000), whole=True),
            Slider("epsilon", tr("Accuracy ε"), epsilons, 0.1, limits=(0.0001, 0.999)),
        ],
        panels=[
            Panel(
                n_frame,
                n_spotlight,
                n_cursor,
                n_curves,
                alt=tr(
                    "Six falling curves against the sample size, on a logarithmic scale. Links 1 "
                    "to 3 run close together, with simulated dots on the first two. Links 4 to 6 "
                    "lie far above them."
                ),
                height=320,
                drag_x="n",
            ),
            Panel(
                epsilon_frame,
                epsilon_spotlight,
                epsilon_cursor,
                epsilon_curves,
                alt=tr(
                    "The same six links against ε. Links 1 to 3 are staircases that drop only "
                    "where ε passes the risk of some rectangle. Links 4 to 6 fall steadily."
                ),
                height=320,
                drag_x="epsilon",
            ),
            Panel(
                bars_frame,
                bars_spotlight,
                bars,
                alt=tr(
                    "The six lines of the proof, each with a bar for the sample size that it asks "
                    "for."
                ),
                height=230,
                drag_y="link",
            ),
        ],
        readouts=link_readouts(),
        caption=tr(
            "The proof, measured on the grid rectangles. The shading is what the chosen link "
            "gives away. Down at δ, the union bound (link 3) is nearly free; treating every bad "
            "hypothesis as barely bad (link 4) is not. Dots: {trials:,} simulated samples, shown "
            "where failures are common enough to count."
        ).format(trials=TRIALS),
    )
