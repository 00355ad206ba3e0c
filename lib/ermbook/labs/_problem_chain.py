"""Links 2 to 6 of the finite-class proof, for a class of the reader's own (chapter 5)."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes

from ermbook.labkit import Lab, Panel, Readout, Slider, palette, styles
from ermbook.labkit import gettext as tr
from ermbook.theory.problems import Problem, TooLargeError

DELTA = 0.05
TRIALS = 1000
FLOOR = 0.001
LINKS = {
    2: ("Pr[S ∈ M]", styles.EXACT_LINE),
    3: ("Σ (1 − L(h))^{n}", styles.BOUND_LINE),
    4: ("|B_{ε}| (1 − ε)^{n}", styles.BOUND_LINE | {"linestyle": ":"}),
    5: ("|H| (1 − ε)^{n}", styles.BOUND_LINE | {"linestyle": "-.", "linewidth": 1}),
    6: ("|H| e^{−εn}", styles.BOUND_LINE | {"linestyle": (0, (9, 3)), "linewidth": 1.3}),
}


def longest(problem: Problem) -> int:
    """Where the axis ends: link 6 reaches δ before it, for every ε from 0.1 up."""
    return 10 * round(problem.sample_size(6, 0.1, DELTA) / 7)


def needed(problem: Problem, link: int, epsilon: float) -> int | None:
    try:
        return problem.sample_size(link, epsilon, DELTA)
    except TooLargeError:
        return None


def curves_frame(problem: Problem, ax: Axes) -> None:
    powers = range(-3, len(str(len(problem))) + 1)
    styles.log_axis(ax, "y", [10**power for power in powers])
    ax.set(xlim=(0, longest(problem)), ylim=(FLOOR, 10 ** powers[-1]))
    ax.set(xlabel=tr("Sample size n"), ylabel=tr("Probability, or bound"))
    ax.axhline(DELTA, color=palette.MUTED, linewidth=1)
    ax.text(1, DELTA * 1.2, "δ", ha="right", transform=ax.get_yaxis_transform())


def curves(problem: Problem, ax: Axes, epsilon: float) -> None:
    every_size = np.unique(np.geomspace(1, longest(problem), 70).round()).tolist()
    for link, (formula, style) in LINKS.items():
        sizes = every_size if needed(problem, link, epsilon) else []
        values = [max(problem.link(link, n, epsilon), FLOOR / 1000) for n in sizes]
        ax.plot(sizes, values, **style, label=f"{link}: {formula}")


def simulation(problem: Problem, ax: Axes, epsilon: float) -> None:
    rng = np.random.default_rng(0)
    rates: dict[int, float] = {}
    for n in range(5, longest(problem), 5):
        rate = problem.simulate(n, epsilon, TRIALS, rng)
        # On a logarithmic axis, a few stray hits would seem to break the bounds.
        if rate * TRIALS < 20:
            break
        rates[n] = rate
    ax.plot(list(rates), list(rates.values()), **styles.SIMULATED_DOTS, label=tr("2: simulated"))


def bars_frame(problem: Problem, ax: Axes) -> None:
    ax.set(xlim=(0, 1.8 * longest(problem)), ylim=(6.6, 1.4), xticks=[])
    ax.set_yticks(list(LINKS), [f"{link}: {formula}" for link, (formula, _) in LINKS.items()])
    ax.set_title(tr("Points needed for δ = {delta}").format(delta=DELTA), loc="right")
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)


def bars(problem: Problem, ax: Axes, epsilon: float) -> None:
    edge = 1.45 * longest(problem)
    for link, (_, style) in LINKS.items():
        n = needed(problem, link, epsilon)
        if n is None:
            ax.text(0, link, tr("too large to compute"), va="center", color=palette.MUTED)
            continue
        ax.plot([0, min(n, edge)], [link, link], color=style["color"], linewidth=14)
        if n > edge:
            ax.plot(0.95 * edge, link, ">", color=palette.PAPER)
        ax.text(min(n, edge), link, f"\N{NO-BREAK SPACE}{n:,}", va="center")


def bad_share(problem: Problem, epsilon: float) -> str:
    return f"{np.count_nonzero(problem.true_risks > epsilon):,} / {len(problem):,}"


def looseness(problem: Problem, epsilon: float) -> str:
    exact = needed(problem, 2, epsilon)
    if exact is None:
        return tr("too large to compute")
    return f"{problem.sample_size(6, epsilon, DELTA) / exact:.1f}"


def caption(problem: Problem) -> str:
    text = tr(
        "Link 2 is the chance that a bad hypothesis fits the sample, and links 3 to 6 bound it. "
        "Lines and bars are exact. Each dot is estimated from {trials:,} simulated samples."
    ).format(trials=TRIALS)
    if problem.realisable:
        return text
    return tr(
        "{caption} No hypothesis is perfect here: the least risk is {risk:.3g}. So ERM can also "
        "fail on a sample that nothing fits, and these links do not bound its failure."
    ).format(caption=text, risk=problem.true_risks.min())


def problem_chain(problem: Problem | None = None) -> Lab:
    """Links 2 to 6 for any finite class: by default, the thresholds on 0 to 99 with target 50."""
    if problem is None:
        x = np.arange(100)
        problem = Problem([x >= threshold for threshold in range(101)], x >= 50)
    if not isinstance(problem, Problem):
        raise TypeError(f"problem must be a theory.problems.Problem, not {type(problem).__name__}")
    epsilons = [k / 100 for k in (5, 10, 15, 20, 25, 30)]
    return Lab(
        "problem_chain",
        controls=[Slider("epsilon", tr("Accuracy ε"), epsilons, 0.1, limits=(0.001, 0.999))],
        panels=[
            Panel(
                partial(curves_frame, problem),
                partial(curves, problem),
                partial(simulation, problem),
                alt=tr("Links 2 to 6 fall as the sample grows, on a logarithmic scale."),
            ),
            Panel(
                partial(bars_frame, problem),
                partial(bars, problem),
                alt=tr("A bar for the sample size that each of the five links asks for."),
            ),
        ],
        readouts=[
            Readout(tr("Bad hypotheses, of the whole class"), partial(bad_share, problem)),
            Readout(tr("Points for link 6 ÷ points for link 2"), partial(looseness, problem)),
        ],
        caption=caption(problem),
    )
