"""The proof of chapter 5, measured on any finite class that is given as a table."""

import math
from bisect import bisect_left
from collections import Counter
from decimal import Decimal, localcontext
from fractions import Fraction
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _checks, _sweep, _unions
from ._checks import Floats

__all__ = ["Estimate", "Problem", "TooLargeError"]

_MAX_ENTRIES = 100_000_000
_MAX_DENOMINATOR = 1_000_000
_MAX_DRAWS = 100_000_000


class TooLargeError(ValueError):
    """Link 2 cannot be found exactly for this class and epsilon."""


class Estimate(float):
    """The fraction of simulated samples in which something happened. It prints as an estimate."""

    trials: int

    def __new__(cls, value: float, trials: int) -> "Estimate":
        estimate = super().__new__(cls, value)
        estimate.trials = trials
        return estimate

    def __reduce__(self) -> tuple[type, tuple[float, int]]:
        return Estimate, (float(self), self.trials)

    @property
    def standard_error(self) -> float:
        return math.sqrt(self * (1 - self) / self.trials)

    def __repr__(self) -> str:
        spread = f", standard error {self.standard_error:.2g}" if 0 < self < 1 else ""
        return f"{self:.4g} (an estimate from {self.trials:,} simulated samples{spread})"


class Problem:
    """A finite class, a target and a distribution, under the zero-one loss.

    `predictions` has a row for each hypothesis and a column for each input. `labels` has each
    input's true label, and `weights` its mass or count; by default all are equally likely.

    Link 2 is the chance that some bad hypothesis makes no mistake on the sample. If the problem is
    `realisable`, that is the chance that the unluckiest ERM fails. If it is not, an ERM may also
    fail on a sample that no hypothesis fits, and none of the links bounds its failure.
    """

    def __init__(
        self, predictions: ArrayLike, labels: ArrayLike, weights: ArrayLike | None = None
    ) -> None:
        wrong = _mistakes(predictions, labels)
        counts = [1] * wrong.shape[1] if weights is None else _counts(weights, wrong.shape[1])
        self._wrong = wrong[:, [count > 0 for count in counts]]
        self._counts = [count for count in counts if count]
        self._total = sum(counts)
        self._errors = [sum(compress(self._counts, row.tobytes())) for row in self._wrong]
        self._sums: dict[tuple[int, int], _unions.PowerSum | None] = {}

    def __len__(self) -> int:
        """|H|. A hypothesis that is listed twice counts twice."""
        return len(self._errors)

    def __repr__(self) -> str:
        meaning = (
            "realisable"
            if self.realisable
            else f"not realisable: the least risk is {self.true_risks.min():.4g}, so link 2 is the "
            "chance that a bad hypothesis fits the sample, and does not bound ERM's failure"
        )
        return f"<Problem: {len(self):,} hypotheses on {len(self._counts):,} inputs, {meaning}>"

    @property
    def true_risks(self) -> Floats:
        """L(h) for each row."""
        return np.array([errors / self._total for errors in self._errors])

    @property
    def realisable(self) -> bool:
        """Whether some hypothesis has true risk 0."""
        return 0 in self._errors

    def misleading_probability(self, n: int, epsilon: float) -> float:
        """Link 2, P(S ∈ M): some hypothesis with risk above epsilon fits all n examples."""
        return self.link(2, n, epsilon)

    def union_bound(self, n: int, epsilon: float) -> float:
        """Link 3, Σ (1 − L(h))ⁿ over the hypotheses with risk above epsilon."""
        return self.link(3, n, epsilon)

    def link(self, number: int, n: int, epsilon: float) -> float:
        """The value of link 2, 3, 4, 5 or 6. Link 1 depends on how a learner breaks ties."""
        number = _checks.integer("number", number, 2, 6)
        n = _checks.integer("n", n, high=_checks.MAX_BOUND_N)
        if number <= 3:
            return self._power_sum(number, epsilon)(n)
        accuracy = _checks.open_unit("epsilon", epsilon)
        count = int(self._bad(epsilon).sum()) if number == 4 else len(self)
        with localcontext(_sweep.precise()):
            risk = Decimal(accuracy.numerator) / accuracy.denominator
            return float(count * ((-risk * n).exp() if number == 6 else (1 - risk) ** n))

    def sample_size(self, number: int, epsilon: float, delta: float) -> int:
        """The least n, from 1 up, that brings one link down to delta."""
        allowed = float(_checks.open_unit("delta", delta))

        def enough(n: int) -> bool:
            return self.link(number, n, epsilon) <= allowed

        high = 1
        while not enough(high):
            if high == _checks.MAX_BOUND_N:
                raise ValueError(f"this epsilon and delta need n above the limit of {high:,}")
            high = min(2 * high, _checks.MAX_BOUND_N)
        return bisect_left(range(high), True, lo=high // 2 + 1, key=enough)

    def sample_sizes(self, epsilon: float, delta: float) -> tuple[int, ...]:
        """The n that links 2 to 6 need, in order."""
        return tuple(self.sample_size(number, epsilon, delta) for number in range(2, 7))

    def simulate(self, n: int, epsilon: float, trials: int, rng: np.random.Generator) -> Estimate:
        """An estimate of link 2 from `trials` random samples, for a class of any size."""
        n = _checks.integer("n", n)
        trials = _checks.integer("trials", trials, high=min(_checks.MAX_N, _MAX_DRAWS // n))
        rng, right = _checks.generator(rng), ~self._wrong[self._bad(epsilon)]
        spared = _unions.masks(right.T)
        edges = np.cumsum([count / self._total for count in self._counts])[:-1]
        misled, batch = 0, max(1, 100_000 // n)
        for start in range(0, trials, batch):
            uniform = rng.random((min(batch, trials - start), n))
            for sample in np.searchsorted(edges, uniform, side="right").tolist():
                survivors = -1
                for drawn in sample:
                    if not (survivors := survivors & spared[drawn]):
                        break
                misled += bool(survivors)
        return Estimate(misled / trials, trials)

    def _bad(self, epsilon: float) -> NDArray[np.bool_]:
        allowed = self._allowed(epsilon)
        return np.array([errors > allowed for errors in self._errors])

    def _allowed(self, epsilon: float) -> int:
        """The greatest weight of mistakes that leaves a hypothesis good."""
        accuracy = _checks.open_unit("epsilon", epsilon)
        if isinstance(epsilon, float) and float(f"{epsilon:.12g}") != epsilon:
            # Nobody typed this: it is 1/3, or one of `true_risks`, and ties with what rounds to it.
            accuracy = Fraction(epsilon) + Fraction(math.ulp(epsilon)) / 2
        return math.floor(accuracy * self._total)

    def _power_sum(self, number: int, epsilon: float) -> _unions.PowerSum:
        key = number, self._allowed(epsilon)
        if key not in self._sums:
            bad = self._bad(epsilon)
            terms = (
                _unions.coefficients(self._wrong[bad], self._counts)
                if number == 2
                else Counter(compress(self._errors, bad))
            )
            self._sums[key] = None if terms is None else _unions.PowerSum(terms, self._total)
        if (found := self._sums[key]) is None:
            raise TooLargeError(
                f"this class is too large for an exact link 2 at epsilon = {epsilon}: the limit is "
                f"{_unions.MAX_REGIONS:,} minimal error regions, and {_unions.MAX_TERMS:,} terms "
                f"or {_unions.MAX_STEPS:,} steps of inclusion and exclusion. "
                "Estimate it with simulate(n, epsilon, trials, rng)"
            )
        return found


def _labels(name: str, values: ArrayLike) -> NDArray[Any]:
    try:
        table = np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} must be a regular array, with rows of one length") from None
    if table.size > _MAX_ENTRIES:
        raise ValueError(f"{name} must have at most {_MAX_ENTRIES:,} entries, not {table.size:,}")
    if table.dtype.kind == "U" and not isinstance(values, np.ndarray):
        # Beside text, numpy would turn the label 1 into "1" and NaN into "nan".
        table = np.asarray(values, dtype=object)
    try:
        missing = (table != table).any() or (table.dtype == object and None in table)
    except TypeError:  # pandas's missing value refuses to be compared.
        missing = True
    if missing:
        raise ValueError(f"{name} must not hold missing values, such as NaN or None")
    return table


def _kinds(table: NDArray[Any]) -> set[str]:
    entries = table.flat if table.dtype == object else table.flat[:1]
    kinds = set(map(type, entries))
    return {
        "text" if issubclass(kind, str) else "bytes" if issubclass(kind, bytes) else "numbers"
        for kind in kinds
    }


def _mistakes(predictions: ArrayLike, labels: ArrayLike) -> NDArray[np.bool_]:
    table, truth = _labels("predictions", predictions), _labels("labels", labels)
    if table.ndim != 2 or table.size == 0:
        raise ValueError(
            "predictions must be a table with a row for each hypothesis and a column for each "
            f"input, not of shape {table.shape}"
        )
    if truth.shape != table.shape[1:]:
        raise ValueError(
            f"labels must have shape {table.shape[1:]}, one for each column of predictions, "
            f"not {truth.shape}"
        )
    predicted, true = _kinds(table), _kinds(truth)
    if not predicted & true:
        raise ValueError(
            f"predictions and labels must be of one kind, not {min(predicted)} and {min(true)}"
        )
    return np.asarray(table != truth, dtype=bool)


def _counts(weights: ArrayLike, inputs: int) -> list[int]:
    """Whole numbers in the same proportions as the weights, so that ties are exact."""
    # An object array would widen a float32 0.1, which then no longer reads as 0.1.
    given = np.asarray(weights, dtype=None if hasattr(weights, "dtype") else object)
    if given.shape != (inputs,):
        raise ValueError(
            f"weights must have shape ({inputs},), one for each column of predictions, "
            f"not {given.shape}"
        )
    masses = [_checks.between("weights", weight, 0) for weight in given]
    if not any(masses):
        raise ValueError("weights must not all be 0")
    masses = _as_ratios(masses) or masses
    scale = math.lcm(*(mass.denominator for mass in masses))
    return [int(mass * scale) for mass in masses]


def _as_ratios(masses: list[Fraction]) -> list[Fraction] | None:
    """Floats such as 1/6 and 1/3 as those ratios, if all are counts over one modest total."""
    ratios, total = [], 1
    for mass in masses:
        ratio = mass.limit_denominator(_MAX_DENOMINATOR)
        total = math.lcm(total, ratio.denominator)
        if total > _MAX_DENOMINATOR or (ratio != mass and Fraction(str(float(ratio))) != mass):
            return None
        ratios.append(ratio)
    return ratios
