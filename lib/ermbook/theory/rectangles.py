"""Axis-aligned rectangles: their exact risks, and how fast the tightest fit learns (chapter 4)."""

import math
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _checks, _numerics
from ._checks import Floats, Integers
from .square import DISC_RADIUS, HIGH, LOW, POSITIVE_MASS, Sample, Target

__all__ = [
    "BEST_FOR_DISC",
    "EMPTY",
    "TARGET",
    "Rectangle",
    "SampleSizes",
    "erm",
    "expected_risk",
    "failure_probability",
    "four_strips",
    "four_strips_bound",
    "running_risk",
    "sample_sizes",
    "tightest_fit",
    "true_risk",
]

_MASS = Fraction(64, 100)
_MAX_COORDINATES = 1000


@dataclass(frozen=True)
class Rectangle:
    """The hypothesis that says 1 on [left, right] × [bottom, top], edges included."""

    left: float
    right: float
    bottom: float
    top: float
    is_empty: bool = field(default=False, kw_only=True)

    def __post_init__(self) -> None:
        for name in ("left", "right", "bottom", "top"):
            object.__setattr__(self, name, float(_checks.typed_decimal(name, getattr(self, name))))
        if self.left > self.right:
            raise ValueError(f"left ({self.left}) must not exceed right ({self.right})")
        if self.bottom > self.top:
            raise ValueError(f"bottom ({self.bottom}) must not exceed top ({self.top})")
        if self.is_empty and (self.width or self.height):
            raise ValueError("is_empty needs a rectangle with no width or height; use EMPTY")

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def area(self) -> float:
        return self.width * self.height

    def __call__(self, points: ArrayLike) -> Integers:
        """The predicted label of each point."""
        x, y = _checks.points(points).T
        inside = (self.left <= x) & (x <= self.right) & (self.bottom <= y) & (y <= self.top)
        return np.asarray(inside & (not self.is_empty), dtype=np.int64)


EMPTY = Rectangle(0.5, 0.5, 0.5, 0.5, is_empty=True)
TARGET = Rectangle(LOW, HIGH, LOW, HIGH)
# Half of each side lies in the disc, so moving a side gains as much as it loses. That no other
# rectangle does better is supported by numerical search, not proved.
_REACH = 2 * DISC_RADIUS / math.sqrt(5)
BEST_FOR_DISC = Rectangle(0.5 - _REACH, 0.5 + _REACH, 0.5 - _REACH, 0.5 + _REACH)


def true_risk(rectangle: Rectangle, *, noise: float = 0.0, target: Target = "square") -> float:
    """noise + (1 − 2·noise) × the area on which the rectangle and the target disagree."""
    flip = _checks.noise(noise)
    # Fractions keep ties: a risk of 0.08 must not come out as 0.08000000000000007.
    edges = rectangle.left, rectangle.right, rectangle.bottom, rectangle.top
    left, right, bottom, top = (Fraction(str(min(max(edge, 0), 1))) for edge in edges)
    if _checks.target(target) == "disc":
        mass = Fraction(math.pi * DISC_RADIUS**2)
        shared = Fraction(
            _disc_corner(right, top)
            - _disc_corner(left, top)
            - _disc_corner(right, bottom)
            + _disc_corner(left, bottom)
        )
    else:
        mass, shared = _MASS, _overlap(left, right) * _overlap(bottom, top)
    disagreement = mass + (right - left) * (top - bottom) - 2 * shared
    return float(flip + (1 - 2 * flip) * disagreement)


def _overlap(low: Fraction, high: Fraction) -> Fraction:
    """The length that [low, high] shares with [0.1, 0.9]."""
    return max(Fraction(0), min(high, Fraction(9, 10)) - max(low, Fraction(1, 10)))


def _disc_corner(x: Fraction, y: Fraction) -> float:
    """The signed area of the disc within the box that runs from its centre to (x, y)."""
    across, up = (min(abs(float(edge) - 0.5) / DISC_RADIUS, 1.0) for edge in (x, y))

    def under_arc(end: float) -> float:
        return (end * math.sqrt(1 - end**2) + math.asin(end)) / 2

    flat = min(across, math.sqrt(1 - up**2))
    area = DISC_RADIUS**2 * (flat * up + under_arc(across) - under_arc(flat))
    return math.copysign(area, (x - 0.5) * (y - 0.5))


def tightest_fit(sample: Sample) -> Rectangle:
    """The smallest rectangle around the positive points; `EMPTY` if there are none."""
    if len(sample.positives) == 0:
        return EMPTY
    x, y = sample.positives.T
    return Rectangle(x.min(), x.max(), y.min(), y.max())


def erm(sample: Sample) -> Rectangle:
    """A rectangle with the fewest training errors of all, whether or not one fits perfectly.

    Every edge touches a positive point. Each axis may have up to 1,000 distinct coordinates.
    """
    xs, column = np.unique(sample.points[:, 0], return_inverse=True)
    ys, row = np.unique(sample.points[:, 1], return_inverse=True)
    if max(len(xs), len(ys)) > _MAX_COORDINATES:
        raise ValueError(f"sample must have at most {_MAX_COORDINATES:,} distinct values per axis")

    # Covering a positive point saves an error and covering a negative one costs an error.
    gain = np.zeros((len(xs) + 1, len(ys) + 1), dtype=np.int32)
    np.add.at(gain, (column + 1, row + 1), 2 * sample.labels - 1)
    before = gain.cumsum(axis=0, dtype=np.int32).cumsum(axis=1, dtype=np.int32)

    best_gain, best = 0, EMPTY
    sides = np.unique(column[sample.labels == 1])
    for start, left in enumerate(sides):
        rights = sides[start:]
        below = before[rights + 1] - before[left]
        # For each right and top edge, the best bottom edge is where the running total was least.
        gains = below - np.minimum.accumulate(below, axis=1)
        choice, top = np.unravel_index(gains.argmax(), gains.shape)
        if gains[choice, top] > best_gain:
            best_gain, bottom = gains[choice, top], below[choice, :top].argmin()
            best = Rectangle(xs[left], xs[rights[choice]], ys[bottom], ys[top - 1])
    return tightest_fit(Sample(sample.points, sample.labels & best(sample.points)))


def running_risk(sample: Sample) -> Floats:
    """The tightest fit's true risk on the first 1, 2, …, n points, labelled by the target."""
    if (sample.labels != TARGET(sample.points)).any():
        raise ValueError("sample must be labelled by the square target, with no noise")
    positive = sample.labels[:, None] == 1
    highest = np.maximum.accumulate(np.where(positive, sample.points, 0))
    lowest = np.minimum.accumulate(np.where(positive, sample.points, 1))
    return np.asarray(POSITIVE_MASS - np.maximum(highest - lowest, 0).prod(axis=1))


def expected_risk(n: int) -> float:
    """The mean true risk of the tightest fit over samples of size n. It is about 4/(n + 1)."""
    n = _checks.integer("n", n)
    q, size = 1 - POSITIVE_MASS, n + 1
    i = np.arange(1, size + 1)
    correction = np.sum((q ** (size - i) - q**size) / i)
    return float(POSITIVE_MASS * q**n + 4 / size * (1 - q**size - correction))


def failure_probability(n: int, epsilon: float) -> float:
    """P(true risk of the tightest fit > epsilon), exactly."""
    n, allowed = _checks.integer("n", n), _checks.open_unit("epsilon", epsilon)
    if allowed >= _MASS:
        return 0.0
    share = allowed / _MASS
    u, t, miss = float(share), float(1 - share), float(1 - allowed)
    if u < 0.1:
        # The closed forms below cancel almost completely for small u; their series do not.
        g2 = sum((2 * j - 3) * u**j / (j * (j - 1)) for j in range(2, 21))
        g3 = sum((j - 2) * u**j / (j * (j - 1)) for j in range(3, 21))
    else:
        length = -_numerics.log(1 - share)
        g2, g3 = (3 - u) * length - 3 * u, (2 - u) * length - 2 * u
    four_terms = (
        miss**3
        + n * float(allowed) * miss**2
        + n * (n - 1) * POSITIVE_MASS**2 * t * g2 * miss
        + n * (n - 1) * (n - 2) * POSITIVE_MASS**3 * t**2 * g3
    )
    # Multiply in logarithms: (1 − ε)ⁿ underflows before the product does.
    return min(1.0, math.exp(math.log(four_terms) + (n - 3) * _numerics.log(1 - allowed)))


def four_strips(epsilon: float) -> tuple[Rectangle, Rectangle, Rectangle, Rectangle]:
    """The strips of mass ε/4 inside the target's left, right, bottom and top edges."""
    depth = float(_checks.open_unit("epsilon", epsilon)) / 4 / (HIGH - LOW)
    return (
        Rectangle(LOW, LOW + depth, LOW, HIGH),
        Rectangle(HIGH - depth, HIGH, LOW, HIGH),
        Rectangle(LOW, HIGH, LOW, LOW + depth),
        Rectangle(LOW, HIGH, HIGH - depth, HIGH),
    )


def four_strips_bound(n: int, epsilon: float) -> float:
    """4(1 − ε/4)ⁿ: the tightest fit can fail only if the sample misses one of the strips."""
    n = _checks.integer("n", n, high=_checks.MAX_BOUND_N)
    return 4 * math.exp(n * _numerics.log(1 - _checks.open_unit("epsilon", epsilon) / 4))


class SampleSizes(NamedTuple):
    """The least n that brings each of three quantities down to delta."""

    exact: int
    """`failure_probability`."""
    four_strips: int
    """4(1 − ε/4)ⁿ."""
    exponential: int
    """4 exp(−εn/4), which gives n = ⌈(4/ε) ln(4/δ)⌉."""


def sample_sizes(epsilon: float, delta: float) -> SampleSizes:
    """How many points the tightest fit needs, and how many the four strips ask for."""
    accuracy, chance = _checks.open_unit("epsilon", epsilon), _checks.open_unit("delta", delta)
    return SampleSizes(
        _numerics.smallest_n(lambda n: failure_probability(n, epsilon), delta, _checks.MAX_N),
        _numerics.smallest_n(lambda n: four_strips_bound(n, epsilon), delta, _checks.MAX_BOUND_N),
        math.ceil(4 / accuracy * _numerics.log(4 / chance)),
    )
