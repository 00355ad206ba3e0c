"""How far the empirical risk strays from the true risk (chapter 2)."""

import math
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from . import _checks, _numerics
from ._checks import Floats
from .losses import Loss, zero_one
from .square import Predictor, Sample

__all__ = [
    "best_of_many",
    "best_of_many_bound",
    "best_of_many_law",
    "binomial_law",
    "chebyshev_bound",
    "deviates",
    "deviation_probability",
    "empirical_risk",
    "hoeffding_bound",
    "hoeffding_radius",
    "running_risk",
]


def empirical_risk(predictor: Predictor, sample: Sample, loss: Loss = zero_one) -> float:
    """The mean loss on the sample, L_S(h)."""
    return float(np.mean(loss(sample.labels, predictor(sample.points))))


def running_risk(predictor: Predictor, sample: Sample, loss: Loss = zero_one) -> Floats:
    """L_S(h) on the first 1, 2, …, n points of the sample."""
    return np.cumsum(loss(sample.labels, predictor(sample.points))) / np.arange(1, len(sample) + 1)


def binomial_law(n: int, risk: float | Fraction) -> Floats:
    """P(L_S(h) = k/n) for k = 0, …, n, when h is fixed and has this true risk."""
    n, p = _checks.integer("n", n), _checks.between("risk", risk, 0, 1)
    if p in (0, 1):
        return np.array(np.arange(n + 1) == int(n * p), dtype=np.float64)
    # Walk outwards from the likeliest k by ratios of neighbours: C(n, k) and pᵏ do not fit floats.
    k = np.arange(n)
    steps = np.log((n - k) / (k + 1)) + _numerics.log(p / (1 - p))
    mode = math.floor((n + 1) * p)
    below, above = -np.cumsum(steps[:mode][::-1])[::-1], np.cumsum(steps[mode:])
    weights: Floats = np.exp(np.concatenate([below, [0.0], above]))
    return weights / float(weights.sum())


def deviates(n: int, risk: float, epsilon: float) -> NDArray[np.bool_]:
    """Whether |k/n − risk| > epsilon, for k = 0, …, n."""
    n, p = _checks.integer("n", n), _checks.between("risk", risk, 0, 1)
    margin = _checks.open_unit("epsilon", epsilon)
    # Compare fractions: in floats, |0.4 − 0.3| > 0.1.
    k = np.arange(n + 1)
    return (k < math.ceil(n * (p - margin))) | (k > math.floor(n * (p + margin)))


def deviation_probability(n: int, risk: float, epsilon: float) -> float:
    """P(|L_S(h) − risk| > epsilon), exactly, for an h fixed before the sample is drawn."""
    far = deviates(n, risk, epsilon)
    return min(1.0, float(binomial_law(n, risk)[far].sum()))


def chebyshev_bound(n: int, risk: float, epsilon: float) -> float:
    """risk (1 − risk) / nε², which bounds `deviation_probability`. It may exceed 1."""
    n, p = _checks.integer("n", n, high=_checks.MAX_BOUND_N), _checks.between("risk", risk, 0, 1)
    return float(p * (1 - p) / (n * _checks.open_unit("epsilon", epsilon) ** 2))


def hoeffding_bound(n: int, epsilon: float) -> float:
    """2 exp(−2nε²), which bounds `deviation_probability` whatever the risk. It may exceed 1."""
    n = _checks.integer("n", n, high=_checks.MAX_BOUND_N)
    return 2 * math.exp(-2 * n * _checks.open_unit("epsilon", epsilon) ** 2)


def hoeffding_radius(n: int, delta: float) -> float:
    """sqrt(ln(2/δ) / 2n): the epsilon at which Hoeffding's bound equals delta."""
    n = _checks.integer("n", n, high=_checks.MAX_BOUND_N)
    return math.sqrt(_numerics.log(2 / _checks.open_unit("delta", delta)) / (2 * n))


def best_of_many(n: int, k: int) -> float:
    """E[min L_S] over k rules that guess by independent fair coins. Each has true risk 1/2."""
    return float(np.exp(_log_all_err_at_least(n, k)[1:]).mean())


def best_of_many_law(n: int, k: int) -> Floats:
    """P(min L_S = j/n) for j = 0, …, n, over k coin-flipping rules."""
    logs = _log_all_err_at_least(n, k)
    possible = np.isfinite(logs)
    law = np.zeros_like(logs)
    drops = np.diff(logs[possible], append=-np.inf)
    law[possible] = np.exp(logs[possible]) * np.abs(np.expm1(drops))
    return law


def best_of_many_bound(n: int, k: int) -> float:
    """1/2 − sqrt(ln k / 2n), a lower bound on `best_of_many`. It may be negative."""
    n = _checks.integer("n", n, high=_checks.MAX_BOUND_N)
    return 0.5 - math.sqrt(math.log(_checks.integer("k", k, high=10**18)) / (2 * n))


def _log_all_err_at_least(n: int, k: int) -> Floats:
    """ln P(each of k rules makes at least j mistakes), for j = 0, …, n."""
    k = _checks.integer("k", k, high=10**18)
    law = binomial_law(n, 0.5)
    fewer, at_least = np.cumsum(np.append(0, law[:-1])), np.cumsum(law[::-1])[::-1]
    # Use whichever tail is smaller: the power k would magnify the rounding of a number near 1.
    with np.errstate(divide="ignore", invalid="ignore"):
        return k * np.where(fewer < 0.5, np.log1p(-fewer), np.log(at_least))
