"""Learning a finite class, with every step of the proof computed exactly (chapter 5).

The class H holds the rectangles with edges on the 0.1 grid and the empty one: 55² + 1 = 3,026
hypotheses. Functions that take `grid` also handle the finer classes with edges on a 1/grid grid.
A hypothesis is bad if its true risk exceeds epsilon.
"""

import math
from collections.abc import Iterable
from decimal import Decimal, localcontext
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _checks, _numerics, _simulation, _sweep
from ._checks import Floats, Integers
from .rectangles import EMPTY, Rectangle, true_risk
from .square import Sample, Target, draw_sample

__all__ = [
    "ProofChain",
    "RiskCounts",
    "SimulatedLinks",
    "agnostic_bound",
    "agnostic_sample_complexity",
    "bad_count",
    "class_size",
    "counts_by_risk",
    "empirical_risks",
    "erm",
    "expected_survivors",
    "failure_bound",
    "hard_class_sample_size",
    "hypotheses",
    "proof_chain",
    "sample_complexity",
    "sample_sizes",
    "simulate_excess_risk",
    "simulate_links",
    "survivors",
    "true_risks",
]

_MAX_GRID = 100
_MAX_SIMULATED_N = 10_000
_MAX_SIMULATED_POINTS = 100_000_000


@cache
def hypotheses() -> tuple[Rectangle, ...]:
    """The class H, starting with the empty rectangle."""
    intervals = combinations([i / 10 for i in range(11)], 2)
    return (EMPTY, *(Rectangle(*across, *up) for across, up in product(intervals, repeat=2)))


def true_risks(*, noise: float = 0.0, target: Target = "square") -> Floats:
    """The true risk of each of `hypotheses()`."""
    return _true_risks(float(_checks.noise(noise)), _checks.target(target)).copy()


@cache
def _true_risks(noise: float, target: Target) -> Floats:
    return np.array([true_risk(h, noise=noise, target=target) for h in hypotheses()])


def empirical_risks(sample: Sample) -> Floats:
    """L_S(h) for each of `hypotheses()`."""
    low, high = np.array(np.triu_indices(11, 1))[:, :, None] / 10
    across, up = ((low <= axis) & (axis <= high) for axis in sample.points.T)
    # Start from the empty rectangle's errors; a covered negative adds one, a positive removes one.
    change: Floats = (across * (1.0 - 2 * sample.labels)) @ up.T
    errors: Floats = len(sample.positives) + np.append(0.0, change)
    return errors / len(sample)


def survivors(sample: Sample) -> NDArray[np.bool_]:
    """Which of `hypotheses()` make no mistake on the sample."""
    return np.asarray(empirical_risks(sample) == 0)


def erm(sample: Sample) -> Rectangle:
    """The smallest of the hypotheses with the fewest training errors."""
    return hypotheses()[_erm_index(sample)]


def _erm_index(sample: Sample) -> int:
    risks = empirical_risks(sample)
    low, high = np.triu_indices(11, 1)
    areas = np.append(0, np.outer(high - low, high - low))
    return int(np.where(risks == risks.min(), areas, np.inf).argmin())


def class_size(grid: int = 10) -> int:
    """|H|."""
    return math.comb(_checks.grid(grid, _MAX_GRID) + 1, 2) ** 2 + 1


class RiskCounts(NamedTuple):
    """The distinct true risks in the class, ascending, and how many hypotheses have each."""

    risks: Floats
    counts: Integers


def counts_by_risk(sample: Sample | None = None) -> RiskCounts:
    """Count H by true risk. Given a sample, count only its survivors, over the same risks."""
    risks, position = np.unique(true_risks(), return_inverse=True)
    alive = position if sample is None else position[survivors(sample)]
    return RiskCounts(risks, np.bincount(alive, minlength=len(risks)))


def bad_count(epsilon: float, *, grid: int = 10) -> int:
    """|B_ε|, the number of bad hypotheses."""
    return int(_bad_by_risk(epsilon, grid).counts.sum())


def expected_survivors(n: int, epsilon: float, *, grid: int = 10) -> float:
    """Σ (1 − L(h))ⁿ over bad h: the union bound, and the mean number of bad survivors."""
    risks, counts = _bad_by_risk(epsilon, grid)
    return float(np.exp(np.log(counts) + _checks.integer("n", n) * np.log1p(-risks)).sum())


def _allowed_cells(epsilon: float, grid: int) -> int:
    # Count cells: float areas misplace the ties at L(h) = ε.
    return math.floor(_checks.open_unit("epsilon", epsilon) * grid**2)


def _bad_by_risk(epsilon: float, grid: int) -> RiskCounts:
    grid = _checks.grid(grid, _MAX_GRID)
    counts = _counts_by_wrong_cells(grid)
    wrong = np.flatnonzero(counts)
    wrong = wrong[wrong > _allowed_cells(epsilon, grid)]
    return RiskCounts(wrong / grid**2, counts[wrong])


@cache
def _counts_by_wrong_cells(grid: int) -> Integers:
    margin = grid // 10
    target_area = (grid - 2 * margin) ** 2
    ends = np.array(np.triu_indices(grid + 1, 1))
    # Only a side's length and its overlap with the target matter, so group the sides by those.
    sides = np.vstack([np.diff(ends, axis=0), np.diff(ends.clip(margin, grid - margin), axis=0)])
    (length, overlap), repeats = np.unique(sides, axis=1, return_counts=True)
    wrong = target_area + np.outer(length, length) - 2 * np.outer(overlap, overlap)
    counts = np.bincount(wrong.ravel(), np.outer(repeats, repeats).ravel()).astype(np.int64)
    counts[target_area] += 1  # The empty rectangle.
    return counts


class ProofChain(NamedTuple):
    """The six links of the proof, smallest first. The last four may exceed 1."""

    tightest_fails: float
    """P(the smallest consistent hypothesis is bad)."""
    misleading: float
    """P(S ∈ M): some bad hypothesis makes no training error."""
    union_bound: float
    """Σ (1 − L(h))ⁿ over bad h."""
    bad_count_bound: float
    """|B_ε| (1 − ε)ⁿ."""
    class_size_bound: float
    """|H| (1 − ε)ⁿ."""
    exponential_bound: float
    """|H| exp(−εn)."""


def proof_chain(n: int, epsilon: float) -> ProofChain:
    """Every link from the true failure probability up to |H| exp(−εn), exactly."""
    n, accuracy = _checks.integer("n", n), _checks.open_unit("epsilon", epsilon)
    allowed = _allowed_cells(epsilon, 10)
    bad = _sweep.union_terms(allowed)
    with localcontext(_sweep.precise()):
        least_risk = Decimal(accuracy.numerator) / accuracy.denominator
        survival = (1 - least_risk) ** n
        return ProofChain(
            _sweep.evaluate(_sweep.tightest_terms(allowed), n),
            _sweep.evaluate(_sweep.misleading_terms(allowed), n),
            _sweep.evaluate(bad, n),
            float(sum(count for _, count in bad) * survival),
            float(class_size() * survival),
            float(class_size() * (-least_risk * n).exp()),
        )


def sample_sizes(epsilon: float, delta: float) -> tuple[int, ...]:
    """The least n that brings each link of `proof_chain` down to delta, in the same order."""

    def needed(link: int) -> int:
        return _numerics.smallest_n(lambda n: proof_chain(n, epsilon)[link], delta, _checks.MAX_N)

    return tuple(needed(link) for link in range(len(ProofChain._fields)))


class SimulatedLinks(NamedTuple):
    """For each sample size, the fraction of simulated samples in which each event happened."""

    tightest_fails: Floats
    misleading: Floats


def simulate_links(
    sizes: Iterable[int], epsilon: float, trials: int, rng: np.random.Generator, *, grid: int = 10
) -> SimulatedLinks:
    """Estimate links 1 and 2 for epsilon below 0.64. Each trial is one sample that grows."""
    if not isinstance(sizes, Iterable):
        raise TypeError("sizes must be a list of sample sizes, such as [20, 50]")
    checked = [_checks.integer("sizes", n, high=_MAX_SIMULATED_N) for n in sizes]
    if not checked:
        raise ValueError("sizes must hold at least one sample size")
    trials, grid = _trials(trials, max(checked)), _checks.grid(grid, _MAX_GRID)
    if _allowed_cells(epsilon, 10) >= 64:
        raise ValueError(f"epsilon must be below 0.64 in a simulation, not {epsilon}")
    ascending, position = np.unique(checked, return_inverse=True)
    counts = _simulation.count_failures(
        ascending, _allowed_cells(epsilon, grid), trials, _checks.generator(rng), grid
    )
    return SimulatedLinks(*(counts[:, position] / trials))


def simulate_excess_risk(
    n: int, trials: int, rng: np.random.Generator, *, noise: float = 0.0, target: Target = "square"
) -> Floats:
    """L(ERM) − min L(h) for each of `trials` random samples. Each risk is exact."""
    n = _checks.integer("n", n, high=_MAX_SIMULATED_N)
    risks = true_risks(noise=noise, target=target)
    samples = (draw_sample(n, rng, noise=noise, target=target) for _ in range(_trials(trials, n)))
    return risks[[_erm_index(sample) for sample in samples]] - float(risks.min())


def _trials(trials: int, n: int) -> int:
    return _checks.integer(
        "trials", trials, high=min(_checks.MAX_TRIALS, _MAX_SIMULATED_POINTS // n)
    )


def failure_bound(n: int, class_size: int, epsilon: float) -> float:
    """|H| exp(−εn), for any realisable finite class."""
    n = _checks.integer("n", n, high=_checks.MAX_BOUND_N)
    exponent = _log_size(class_size) - n * _checks.open_unit("epsilon", epsilon)
    with np.errstate(over="ignore"):
        return float(np.exp(exponent))


def sample_complexity(class_size: int, epsilon: float, delta: float) -> int:
    """⌈ln(|H|/δ) / ε⌉ points suffice for any realisable finite class."""
    logarithm = _log_size(class_size) - _numerics.log(_checks.open_unit("delta", delta))
    return math.ceil(Fraction(logarithm) / _checks.open_unit("epsilon", epsilon))


def hard_class_sample_size(class_size: int, epsilon: float, delta: float) -> int:
    """The least n with P(S ∈ M) ≤ δ, if all but one hypothesis err independently at rate 1.01ε."""
    bad = _checks.integer("class_size", class_size, high=1e100) - 1
    risk = Fraction(101, 100) * _checks.open_unit("epsilon", epsilon)
    chance = _checks.open_unit("delta", delta)
    if bad == 0 or risk >= 1:
        return 1
    survival = -math.expm1(_numerics.log(1 - chance) / bad)
    return max(1, math.ceil(math.log(survival) / _numerics.log(1 - risk)))


def agnostic_bound(n: int, class_size: int, delta: float) -> float:
    """sqrt(2 ln(2|H|/δ) / n): with probability 1 − δ, ERM is this close to the best in H."""
    n = _checks.integer("n", n, high=_checks.MAX_BOUND_N)
    logarithm = _log_size(class_size) + _numerics.log(2 / _checks.open_unit("delta", delta))
    return math.sqrt(2 * logarithm / n)


def agnostic_sample_complexity(class_size: int, epsilon: float, delta: float) -> int:
    """⌈2 ln(2|H|/δ) / ε²⌉ points suffice, with no assumption on the labels."""
    logarithm = _log_size(class_size) + _numerics.log(2 / _checks.open_unit("delta", delta))
    return math.ceil(2 * Fraction(logarithm) / _checks.open_unit("epsilon", epsilon) ** 2)


def _log_size(class_size: int) -> float:
    return math.log(_checks.integer("class_size", class_size, high=math.inf))
