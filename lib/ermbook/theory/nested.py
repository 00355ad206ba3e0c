"""Vapnik's structural risk minimisation on the square (chapter 6).

Level d is the class H_d of all 2^(4^d) labellings of a 2^d × 2^d grid. Each level contains the
one before. SRM picks the level with the least training error plus penalty.
"""

import math
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _checks, _numerics
from ._checks import Floats, Integers
from .risk import binomial_law
from .square import HIGH, LOW, Sample

__all__ = [
    "Levels",
    "best_risk",
    "evaluate",
    "expected",
    "fit",
    "oracle_bound",
    "penalty",
    "simulate_srm",
    "simulate_validation",
    "true_risk",
]

_MAX_LEVEL = 10
_MAX_SIMULATED_CELLS = 100_000_000


class Levels(NamedTuple):
    """Three arrays, indexed by level. In a tie, each choice below takes the lowest level."""

    training_error: Floats
    penalty: Floats
    true_risk: Floats

    @property
    def bound(self) -> Floats:
        """Training error plus penalty. With probability 1 − δ it bounds every level's risk."""
        return self.training_error + self.penalty

    @property
    def srm_level(self) -> int:
        """The level with the least bound."""
        return int(self.bound.argmin())

    @property
    def erm_level(self) -> int:
        """The level with the least training error."""
        return int(self.training_error.argmin())

    @property
    def best_level(self) -> int:
        """The level with the least true risk, which no learner can see."""
        return int(self.true_risk.argmin())


def penalty(level: int, n: int, delta: float = 0.05) -> float:
    """sqrt((ln|H_d| + ln(2/(w_d δ))) / 2n), where level d gets the share w_d = 2^(−d−1) of δ."""
    level, n = _level("level", level), _checks.integer("n", n, high=_checks.MAX_BOUND_N)
    share = _checks.open_unit("delta", delta) / 2 ** (level + 1)
    return math.sqrt((4**level * math.log(2) + _numerics.log(2 / share)) / (2 * n))


def fit(sample: Sample, level: int) -> Integers:
    """ERM in H_d: each cell's majority label, or 0 if tied or empty. Indexed [row (y), column]."""
    negatives, positives = _votes(sample, _level("level", level))
    return np.asarray(positives > negatives, dtype=np.int64)


def true_risk(labelling: ArrayLike, *, noise: float = 0.0) -> float:
    """The exact risk of a square array of cell labels."""
    labels = _checks.binary("labelling", labelling)
    if labels.ndim != 2 or not labels.shape[0] == labels.shape[1] > 0:
        raise ValueError(f"labelling must be a square array, not of shape {labels.shape}")
    q = _chance_of_one(len(labels), noise)
    return float(np.where(labels == 1, 1 - q, q).mean())


def evaluate(
    sample: Sample, *, noise: float = 0.0, delta: float = 0.05, max_level: int = 7
) -> Levels:
    """Fit every level to one sample. `noise` is the rate at which its labels were flipped."""
    rows = []
    for level in range(_level("max_level", max_level) + 1):
        negatives, positives = _votes(sample, level)
        error = np.minimum(negatives, positives).sum() / len(sample)
        risk = true_risk(positives > negatives, noise=noise)
        rows.append((error, penalty(level, len(sample), delta), risk))
    return Levels(*np.array(rows).T)


def expected(n: int, *, noise: float = 0.0, delta: float = 0.05, max_level: int = 7) -> Levels:
    """The exact means of `evaluate` over all samples of size n."""
    n, rows = _checks.integer("n", n), []
    for level in range(_level("max_level", max_level) + 1):
        # The law of the number of points in one cell.
        law = np.trim_zeros(binomial_law(n, Fraction(1, 4**level)), "b")
        error = risk = 0.0
        for q, cells in zip(
            *np.unique(_chance_of_one(2**level, noise), return_counts=True), strict=True
        ):
            says_one, mistakes = _majority_vote(len(law), q)
            error += cells * (law @ mistakes) / n
            risk += cells * (law @ (says_one * (1 - q) + (1 - says_one) * q)) / 4**level
        rows.append((error, penalty(level, n, delta), risk))
    return Levels(*np.array(rows).T)


def best_risk(level: int, *, noise: float = 0.0) -> float:
    """The least true risk in H_d: every cell takes its likelier label."""
    q = _chance_of_one(2 ** _level("level", level), noise)
    return float(np.minimum(q, 1 - q).mean())


def oracle_bound(n: int, *, noise: float = 0.0, delta: float = 0.05, max_level: int = 7) -> float:
    """The least `best_risk` + 2 × `penalty`. With probability 1 − δ, SRM's risk is no more."""
    levels = range(_level("max_level", max_level) + 1)
    return min(best_risk(level, noise=noise) + 2 * penalty(level, n, delta) for level in levels)


def simulate_srm(
    n: int,
    trials: int,
    rng: np.random.Generator,
    *,
    noise: float = 0.0,
    delta: float = 0.05,
    max_level: int = 7,
) -> Floats:
    """The exact true risk of SRM's choice, for each of `trials` random samples of size n."""
    n, finest = _checks.integer("n", n), _level("max_level", max_level)
    most = min(_checks.MAX_TRIALS, _MAX_SIMULATED_CELLS // 4**finest)
    penalties = np.array([penalty(level, n, delta) for level in range(finest + 1)])
    # Level 0 errs on at most half the points, so a level that costs a half more never wins.
    penalties = penalties[penalties < penalties[0] + 0.5]
    finest = len(penalties) - 1
    masses, risks = _masses(finest, noise), []
    for _ in range(_checks.integer("trials", trials, high=most)):
        # Only the counts in the finest cells matter, and drawing those costs the same for any n.
        votes = [_checks.generator(rng).multinomial(n, masses.ravel()).reshape(masses.shape)]
        for _level_below in range(finest):
            rows = votes[0][:, ::2] + votes[0][:, 1::2]
            votes.insert(0, rows[:, :, ::2] + rows[:, :, 1::2])
        errors = np.array([counts.min(axis=0).sum() / n for counts in votes])
        negatives, positives = votes[np.argmin(errors + penalties)]
        risks.append(true_risk(positives > negatives, noise=noise))
    return np.array(risks)


def simulate_validation(
    sample: Sample,
    m: int,
    trials: int,
    rng: np.random.Generator,
    *,
    noise: float = 0.0,
    max_level: int = 7,
) -> Floats:
    """The exact true risk of validation's choice among the sample's fits, one fit a level.

    Each of the `trials` validation sets holds m fresh points. A tie goes to the lowest level.
    """
    m, finest = _checks.integer("m", m), _level("max_level", max_level)
    trials = _checks.integer("trials", trials, high=_checks.MAX_TRIALS)
    levels = np.arange(finest + 1)
    fits = [fit(sample, level) for level in range(finest + 1)]
    # A point matters only through which fits it shows wrong: one bit for each level.
    say_one = sum(
        np.kron(labels, np.full((2 ** (finest - level),) * 2, 2**level))
        for level, labels in enumerate(fits)
    )
    wrong = np.array([say_one, 2 ** len(fits) - 1 - say_one])
    chances = np.bincount(wrong.ravel(), _masses(finest, noise).ravel())
    patterns = np.flatnonzero(chances)
    counts = _checks.generator(rng).multinomial(m, chances[patterns] / chances.sum(), trials)
    mistakes = counts @ (patterns[:, None] >> levels & 1)
    risks = np.array([true_risk(labels, noise=noise) for labels in fits])
    return np.asarray(risks[mistakes.argmin(axis=1)])


def _masses(level: int, noise: float) -> Floats:
    """The probability of each label and cell, indexed [label, row, column]."""
    q = _chance_of_one(2**level, noise)
    return np.array([1 - q, q]) / q.size


def _majority_vote(length: int, q: float) -> tuple[Floats, Floats]:
    """For k = 0, 1, … labels in a cell: P(most are 1), and the mean size of the minority."""
    pairs = np.arange(1, length // 2 + 1)
    tied = np.zeros(length + 1)
    tied[::2] = np.cumprod(np.append(1, (4 - 2 / pairs) * q * (1 - q)))
    # The 1s take the lead by breaking a tie, and lose it in half of the ways to reach one.
    ones_lead = np.append(0, np.cumsum(q * tied[:-1] - tied[1:] / 2))[:length]
    zeros_lead = np.append(0, np.cumsum((1 - q) * tied[:-1] - tied[1:] / 2))[:length]
    # The minority grows just when the new label disagrees with the leader.
    growth = ones_lead * (1 - q) + zeros_lead * q
    return ones_lead, np.append(0, np.cumsum(growth))[:length]


def _chance_of_one(side: int, noise: float) -> Floats:
    """P(y = 1) in each cell of a side × side grid."""
    flip = float(_checks.noise(noise))
    inside: Floats = np.diff(np.clip(np.arange(side + 1.0), LOW * side, HIGH * side))
    return np.asarray(flip + (1 - 2 * flip) * np.outer(inside, inside), dtype=np.float64)


def _votes(sample: Sample, level: int) -> Integers:
    """The number of points in each cell, indexed [label, row, column]."""
    if sample.points.min() < 0 or sample.points.max() > 1:
        raise ValueError("sample must lie in the unit square")
    side = 2**level
    column, row = np.minimum((sample.points * side).astype(np.int64), side - 1).T
    cells = (sample.labels * side + row) * side + column
    return np.bincount(cells, minlength=2 * side**2).reshape(2, side, side)


def _level(name: str, value: int) -> int:
    return _checks.integer(name, value, 0, _MAX_LEVEL)
