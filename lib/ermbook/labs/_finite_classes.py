"""The labs of chapter 5 on bad hypotheses and on sample complexity."""

import math
from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ermbook._i18n import _
from ermbook.labkit import Lab, Panel, Readout, Slider, palette
from ermbook.labs import _common as common
from ermbook.labs._rectangles import outline, shade_errors
from ermbook.theory import finite_class

_BARELY = 1.01
_MOST_POINTS = 620
_COLUMN_FOOT = 0.5


def bad_hypotheses() -> Lab:
    """The grid rectangles counted by true risk, and those that a sample leaves standing."""
    everyone = finite_class.counts_by_risk()

    @cache
    def alive(n: int, sample: int) -> finite_class.RiskCounts:
        return finite_class.counts_by_risk(common.square_sample(n, sample))

    def square_frame(ax: Axes) -> None:
        common.unit_square(ax)
        common.label_key(ax)
        ax.plot([], [], color=palette.INK, linewidth=1.6, label=_("worst survivor"))
        ax.fill([], [], color=common.TRUE, alpha=0.25, linewidth=0, label=_("error region"))
        ax.set_title(_("The worst rectangle that fits"))

    def worst_survivor(ax: Axes, n: int, sample: int) -> None:
        training = common.square_sample(n, sample)
        risks = np.where(finite_class.survivors(training), finite_class.true_risks(), -1)
        worst = finite_class.hypotheses()[risks.argmax()]
        shade_errors(ax, worst)
        outline(ax, worst)
        common.labelled_points(ax, training)

    def columns(ax: Axes, counted: finite_class.RiskCounts, **style: Any) -> None:
        some = counted.counts > 0
        ax.vlines(counted.risks[some], _COLUMN_FOOT, counted.counts[some], linewidth=2.8, **style)

    def count_frame(ax: Axes) -> None:
        ax.set(yscale="log", xlim=(-0.02, 0.77), ylim=(_COLUMN_FOOT, 700))
        ax.set(xlabel=_("True risk (exact)"), ylabel=_("Number of rectangles"))
        ax.set_yticks([1, 10, 100], ["1", "10", "100"])
        ax.minorticks_off()
        ax.set_title(_("The class, counted by true risk"))
        columns(ax, everyone, color=palette.MUTED, alpha=0.3, label=_("whole class"))
        ax.plot([], [], color=common.EMPIRICAL, linewidth=2.8, label=_("survivors: L_{S} = 0"))

    def threshold(ax: Axes, epsilon: float) -> None:
        # Halfway to the next possible risk, so that a column at exactly ε stays on the good side.
        ax.axvline(epsilon + 0.005, color=palette.INK, linewidth=1)
        ax.text(epsilon + 0.02, 400, _("bad: risk > ε →"))

    def survivors(ax: Axes, n: int, sample: int) -> None:
        columns(ax, alive(n, sample), color=common.EMPIRICAL)

    def bad_survivors(n: int, epsilon: float, sample: int) -> int:
        risks, counts = alive(n, sample)
        return int(counts[risks > epsilon].sum())

    def verdict(n: int, epsilon: float, sample: int) -> str:
        return _("yes") if bad_survivors(n, epsilon, sample) else _("no")

    return Lab(
        "bad_hypotheses",
        controls=[
            common.size_slider((1, 2, 3, 5, 7, 10, 15, 20, 25, 30, 40, 50, 70, 100), 10),
            Slider("epsilon", _("Accuracy ε"), [k / 20 for k in range(1, 9)], 0.1),
            common.sample_slider(),
        ],
        panels=[
            Panel(
                square_frame,
                worst_survivor,
                alt=_("The sample, and the worst rectangle that fits it, with its errors shaded."),
            ),
            Panel(
                count_frame,
                survivors,
                threshold,
                alt=_("Columns count the rectangles at each true risk. Few of them survive."),
            ),
        ],
        readouts=[
            Readout(_("Bad hypotheses, |B_{ε}|"), lambda epsilon: finite_class.bad_count(epsilon)),
            Readout(_("Bad survivors of this sample"), bad_survivors),
            Readout(_("Is this sample misleading?"), verdict),
            Readout(
                _("Bad survivors on average (exact)"),
                lambda n, epsilon: finite_class.expected_survivors(n, epsilon),
            ),
        ],
        caption=_(
            "A few points rule out most of the {size:,} rectangles, and the worst tend to go "
            "first. An ERM may return any survivor, so the sample misleads while one is left to "
            "the right of ε."
        ).format(size=finite_class.class_size()),
    )


def _hard_class_needs(class_size: int, epsilon: float, delta: float) -> int:
    """The least n with P(S ∈ M) ≤ δ, if all but one hypothesis err independently at rate 1.01ε."""
    risk = _BARELY * epsilon
    if class_size == 1 or risk >= 1:
        return 1
    survival = -math.expm1(math.log1p(-delta) / (class_size - 1))
    return math.ceil(math.log(survival) / math.log1p(-risk))


def sample_complexity() -> Lab:
    """What the class's size, the accuracy and the confidence each cost in points."""
    class_sizes = [round(10 ** (k / 2)) for k in range(1, 19)]
    epsilons = [k / 200 for k in (*range(2, 20), *range(20, 63, 3))]

    def enough(class_size: int, epsilon: float, delta: float) -> int:
        return finite_class.sample_complexity(class_size, epsilon, delta)

    def curves(ax: Axes, x: list[Any], settings: list[tuple[int, float, float]]) -> None:
        ax.plot(x, [_hard_class_needs(*setting) for setting in settings], **common.EXACT_LINE)
        ax.plot(x, [enough(*setting) for setting in settings], **common.BOUND_LINE)

    def size_frame(ax: Axes) -> None:
        ax.set(xscale="log", xlim=(3, 2e9), ylim=(0, _MOST_POINTS), ylabel=_("Sample size n"))
        ax.set(xlabel=_("Class size |H|"), title=_("A larger class is cheap"))
        ax.set_xticks([10, 1e3, 1e5, 1e7, 1e9])
        ax.minorticks_off()
        ax.plot([], [], **common.BOUND_LINE, label=_("enough for every class (bound)"))

    def against_size(ax: Axes, epsilon: float, delta: float) -> None:
        curves(ax, class_sizes, [(size, epsilon, delta) for size in class_sizes])

    def size_cursor(ax: Axes, class_size: int) -> None:
        ax.axvline(class_size, **common.CURSOR)

    def epsilon_frame(ax: Axes) -> None:
        ax.set(xlim=(0, 0.31), ylim=(0, _MOST_POINTS), ylabel=_("Sample size n"))
        ax.set(xlabel=_("Accuracy ε"), title=_("A smaller ε is expensive"))
        ax.plot([], [], **common.EXACT_LINE, label=_("needed by a hard class (exact)"))

    def against_epsilon(ax: Axes, class_size: int, delta: float) -> None:
        curves(ax, epsilons, [(class_size, epsilon, delta) for epsilon in epsilons])

    def epsilon_cursor(ax: Axes, epsilon: float) -> None:
        ax.axvline(epsilon, **common.CURSOR)

    ours = finite_class.class_size()
    offered = sorted([ours, *(10**k for k in range(1, 10))])
    return Lab(
        "sample_complexity",
        controls=[
            Slider("class_size", _("Class size |H|"), offered, ours),
            Slider("epsilon", _("Accuracy ε"), (0.01, 0.02, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3), 0.1),
            Slider("delta", _("Failure rate δ"), (1e-4, 1e-3, 0.005, 0.01, 0.05, 0.1, 0.5), 0.05),
        ],
        panels=[
            Panel(
                size_frame,
                size_cursor,
                against_size,
                alt=_("The sample size rises in a straight line with the logarithm of |H|."),
            ),
            Panel(
                epsilon_frame,
                epsilon_cursor,
                against_epsilon,
                alt=_("The sample size climbs steeply as ε approaches 0."),
            ),
        ],
        readouts=[
            Readout(_("Enough for every class (bound)"), enough),
            Readout(_("Needed by a hard class (exact)"), _hard_class_needs),
        ],
        caption=_(
            "Multiplying the class's size by ten adds a fixed number of points; halving ε "
            "doubles the total. For a hard class, with its worst ERM, the bound is nearly exact."
        ),
    )
