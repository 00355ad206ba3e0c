"""The six links of the finite-class proof, side by side (chapter 5)."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from ermbook._i18n import _
from ermbook.labkit import Lab, Panel, Readout, Slider, palette
from ermbook.labs import _common as common
from ermbook.theory import finite_class, square

_Floats = NDArray[np.float64]

_DELTA = 0.05
_TRIALS = 2000
_FEWEST_HITS = 5
_FLOOR, _CEILING = 1e-4, 1e4
_LONGEST_BAR = 230
_SIZES = (1, *range(2, 61, 2), *range(65, 151, 5))
_SIMULATED_SIZES = tuple(range(5, 101, 5))
_HUNDREDTHS = range(1, 31)
_LINKS = range(1, 7)
_FORMULAS = (
    "Pr[L(h_{S}) > ε]",
    "Pr[S ∈ M]",
    "Σ (1 − L(h))^{n}",
    "|B_{ε}| (1 − ε)^{n}",
    "|H| (1 − ε)^{n}",
    "|H| e^{−εn}",
)
# Some curves nearly coincide, so each is numbered at a place of its own: where it falls to the
# first value of its pair or reaches the second along the axis, whichever comes sooner. Curve 6 is
# numbered late, where it has parted from 4 and 5.
_BADGES_AGAINST_N = ((3e-4, 135), (3e-3, 120), (6, 60), (900, 30), (90, 80), (3e-3, 135))
_BADGES_AGAINST_EPSILON = (
    *((_FLOOR, epsilon) for epsilon in (0.015, 0.04, 0.065, 0.085, 0.11)),
    (3e-4, 0.27),
)


def _colour(link: int) -> str:
    return common.TRUE if link <= 2 else common.BOUND


def _badge(ax: Axes, link: int, x: float, y: float) -> None:
    ax.plot(x, y, "o", color=_colour(link), markersize=13, zorder=4, clip_on=False)
    centred = {"ha": "center", "va": "center", "weight": "bold", "size": 11}
    ax.text(x, y, str(link), centred, color=palette.PAPER, zorder=5)


def _number_curves(
    ax: Axes, x: Sequence[float], chain: _Floats, places: Sequence[tuple[float, float]]
) -> None:
    for link, values, (lowest, furthest) in zip(_LINKS, chain, places, strict=True):
        if values[0] >= lowest:
            depths = -np.log(np.maximum(values, 1e-300))
            at = min(furthest, float(np.interp(-np.log(lowest), depths, x)))
            _badge(ax, link, at, float(np.exp(-np.interp(at, x, depths))))


def _log_frame(ax: Axes) -> None:
    ax.set(yscale="log", ylim=(_FLOOR, _CEILING))
    ax.set_yticks([1e-4, 1e-2, 1, 1e2, 1e4], ["10^{−4}", "0.01", "1", "100", "10^{4}"])
    ax.minorticks_off()
    ax.set_ylabel(_("Probability of failure, or bound"))
    ax.axhline(1, color=palette.FAINT, linewidth=1)
    ax.axhline(_DELTA, color=palette.MUTED, linewidth=1)
    ax.text(1, _DELTA * 1.3, "δ", ha="right", transform=ax.get_yaxis_transform())


def _curves(ax: Axes, x: Sequence[float], chain: _Floats) -> None:
    ax.plot(x, chain[:2].T, **common.EXACT_LINE, linewidth=1.6)
    ax.plot(x, chain[2:].T, **common.BOUND_LINE, linewidth=1.4)


def _spotlight(ax: Axes, x: Sequence[float], chain: _Floats, link: int) -> None:
    """Lights up one link, and shades what is given away in reaching it from the one before."""
    chain = np.maximum(chain, _FLOOR / 10)
    if link > 1:
        ax.fill_between(x, *chain[link - 2 : link], color=palette.GOLD, alpha=0.15, linewidth=0)
    ax.plot(x, chain[link - 1], color=palette.GOLD, alpha=0.45, linewidth=6)


def _against_n() -> Panel:
    @cache
    def chain(epsilon: float) -> _Floats:
        return np.array([finite_class.proof_chain(n, epsilon) for n in _SIZES]).T

    def frame(ax: Axes) -> None:
        _log_frame(ax)
        ax.set(xlim=(0, _SIZES[-1]), xlabel=_("Sample size n"), title=_("The links against n"))
        ax.plot([], [], **common.EXACT_LINE, label=_("1, 2: exact probabilities"))
        ax.plot([], [], **common.SIMULATED_DOTS, label=_("1, 2: simulated"))

    def spotlight(ax: Axes, epsilon: float, link: int) -> None:
        _spotlight(ax, _SIZES, chain(epsilon), link)

    @cache
    def simulated(epsilon: float) -> _Floats:
        rng = np.random.default_rng(0)
        rates = finite_class.simulate_links(_SIMULATED_SIZES, epsilon, _TRIALS, rng)
        exact = np.array([finite_class.proof_chain(n, epsilon)[:2] for n in _SIMULATED_SIZES])
        # On a logarithmic axis, a stray hit on a rare event would seem to break the bounds.
        return np.where(exact * _TRIALS >= _FEWEST_HITS, np.transpose(rates), np.nan)

    def curves(ax: Axes, epsilon: float) -> None:
        _curves(ax, _SIZES, chain(epsilon))
        if epsilon < square.POSITIVE_MASS:
            ax.plot(_SIMULATED_SIZES, simulated(epsilon), **common.SIMULATED_DOTS)
        _number_curves(ax, _SIZES, chain(epsilon), _BADGES_AGAINST_N)

    def cursor(ax: Axes, n: int) -> None:
        ax.axvline(n, **common.CURSOR)

    alt = _(
        "Six falling curves against the sample size, on a logarithmic scale. Links 1 to 3 run "
        "close together, with simulated dots on the first two. Links 4 to 6 lie far above them."
    )
    return Panel(frame, spotlight, cursor, curves, alt=alt, height=320)


def _against_epsilon() -> Panel:
    # Links 1 to 3 jump at whole numbers of cells, so take each ε from the left too.
    epsilons = [(1000 * k + nudge) / 100_000 for k in _HUNDREDTHS for nudge in (-1, 0)]

    @cache
    def chain(n: int) -> _Floats:
        return np.array([finite_class.proof_chain(n, epsilon) for epsilon in epsilons]).T

    def frame(ax: Axes) -> None:
        _log_frame(ax)
        ax.set(xlim=(0, 0.31), xlabel=_("Accuracy ε"), title=_("The links against ε"))
        ax.set_xticks([0, 0.1, 0.2, 0.3], ["0", "0.1", "0.2", "0.3"])
        ax.plot([], [], **common.BOUND_LINE, label=_("3–6: bounds, computed exactly"))

    def spotlight(ax: Axes, n: int, link: int) -> None:
        _spotlight(ax, epsilons, chain(n), link)

    def curves(ax: Axes, n: int) -> None:
        _curves(ax, epsilons, chain(n))
        _number_curves(ax, epsilons, chain(n), _BADGES_AGAINST_EPSILON)

    def cursor(ax: Axes, epsilon: float) -> None:
        ax.axvline(epsilon, **common.CURSOR)

    alt = _(
        "The same six links against ε. Links 1 to 3 are staircases that drop only where ε passes "
        "the risk of some rectangle. Links 4 to 6 fall steadily."
    )
    return Panel(frame, spotlight, cursor, curves, alt=alt, height=320)


def _ladder() -> Panel:
    def frame(ax: Axes) -> None:
        ax.set(xlim=(-215, _LONGEST_BAR + 62), ylim=(6.5, 0.5), xticks=[], yticks=[])
        ax.set_title(_("Points needed to reach δ = {delta} (exact)").format(delta=_DELTA))
        ax.spines[:].set_visible(False)
        for link, formula in zip(_LINKS, _FORMULAS, strict=True):
            _badge(ax, link, -198, link)
            ax.text(-178, link, formula if link == 1 else f"≤ {formula}", va="center")

    def spotlight(ax: Axes, link: int) -> None:
        ax.axhspan(link - 0.48, link + 0.48, ec=palette.GOLD, fc=(palette.GOLD, 0.1), lw=1.5)

    def bars(ax: Axes, epsilon: float) -> None:
        for link, needed in zip(_LINKS, finite_class.sample_sizes(epsilon, _DELTA), strict=True):
            length = min(needed, _LONGEST_BAR)
            ax.plot([0, length], [link, link], color=_colour(link), linewidth=13)
            if needed > length:
                ax.plot(length - 12, link, ">", color=palette.PAPER)
            ax.text(length + 5, link, f"{needed:,}", va="center")

    alt = _("The six lines of the proof, each with a bar for the sample size that it asks for.")
    return Panel(frame, spotlight, bars, alt=alt, height=230)


def proof_chain() -> Lab:
    """Every link from the true probability of failure up to |H| exp(−εn)."""
    steps = (
        _("the tightest fit fails"),
        _("allow any ERM"),
        _("union bound"),
        _("lower each risk to ε"),
        _("count good rules too"),
        _("use 1 − ε ≤ e^{−ε}"),
    )

    def value(link: int) -> Readout:
        def at(n: int, epsilon: float) -> str:
            number = finite_class.proof_chain(n, epsilon)[link - 1]
            if number >= 1000:
                return f"{number:,.0f}"
            digits, _e, power = f"{number:.4g}".partition("e")
            return f"{digits} × 10^{{−{-int(power)}}}" if power else digits

        return Readout(_("Link {link}: {step}").format(link=link, step=steps[link - 1]), at)

    sizes = (1, 5, 10, 15, 20, 25, 30, 35, 37, 40, 50, 60, 70, 80, 100, 111, 120)
    epsilons = [k / 100 for k in (5, 7, 8, 10, 12, 14, 15, 17, 20, 25, 30)]
    return Lab(
        "proof_chain",
        controls=[
            Slider("link", _("Link of the proof"), _LINKS),
            common.size_slider(sizes, 50),
            Slider("epsilon", _("Accuracy ε"), epsilons, 0.1),
        ],
        panels=[_against_n(), _against_epsilon(), _ladder()],
        readouts=[value(link) for link in _LINKS],
        caption=_(
            "The proof, measured on the grid rectangles. The shading is what the chosen link "
            "gives away. Down at δ, the union bound (link 3) is nearly free; treating every bad "
            "hypothesis as barely bad (link 4) is not. Dots: {trials:,} simulated samples, shown "
            "where failures are common enough to count."
        ).format(trials=_TRIALS),
    )
