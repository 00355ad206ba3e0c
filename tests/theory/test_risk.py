import math
from fractions import Fraction
from itertools import product

import mpmath
import numpy as np
import pytest
from pytest import approx

from ermbook.theory import rectangles, risk, square

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    ("n", "p", "epsilon", "exact", "bound"),
    [
        (10, 0.3, 0.1, 0.2995766785, 1.637461506),
        (100, 0.3, 0.1, 0.02138561548, 0.2706705665),
        (100, 0.5, 0.1, 0.03520020022, 0.2706705665),
        (1000, 0.3, 0.05, 0.000490953701, 0.013475894),
    ],
)
def test_deviation_reference_values(n, p, epsilon, exact, bound):
    assert risk.deviation_probability(n, p, epsilon) == approx(exact, rel=1e-9)
    assert risk.hoeffding_bound(n, epsilon) == approx(bound, rel=1e-9)


@pytest.mark.parametrize("n", [1, 2, 10, 25, 100])
def test_deviation_matches_rational_arithmetic_at_ties(n):
    for percent, margin in product([0, 1, 29, 30, 50, 99, 100], [1, 7, 10, 29, 50, 70, 99]):
        far = [k for k in range(n + 1) if abs(100 * k - n * percent) > n * margin]
        exact = sum(math.comb(n, k) * percent**k * (100 - percent) ** (n - k) for k in far) / 100**n
        found = risk.deviation_probability(n, percent / 100, margin / 100)
        assert found == approx(exact, rel=1e-11, abs=0)
        assert found <= risk.hoeffding_bound(n, margin / 100)


@pytest.mark.parametrize(
    ("p", "epsilon"),
    [("0.3", "0.054"), ("0.5", "0.001"), ("1e-9", "0.0005"), ("0.999999999999", "0.0002")],
)
def test_deviation_keeps_its_digits_far_into_the_tail(p, epsilon):
    n, centre, margin = 100_000, Fraction(p), Fraction(epsilon)
    low, high = math.ceil(n * (centre - margin)), math.floor(n * (centre + margin))
    with mpmath.workdps(40):
        q, exact = mpmath.mpf(p), 0
        for nearest, step in (low - 1, -1), (high + 1, 1):
            k = nearest
            while 0 <= k <= n:
                term = mpmath.binomial(n, k) * q**k * (1 - q) ** (n - k)
                exact, k = exact + term, k + step
                if term < exact * 1e-15:
                    break
    assert exact > 1e-305
    found = risk.deviation_probability(n, float(p), float(epsilon))
    assert found == approx(float(exact), rel=1e-10, abs=0)


def test_hoeffding_radius_inverts_the_bound():
    assert risk.hoeffding_bound(80, risk.hoeffding_radius(80, 0.05)) == approx(0.05)


@pytest.mark.parametrize(
    ("n", "k", "exact", "bound"),
    [
        (20, 1, 0.5, 0.5),
        (20, 10, 0.3297477767, 0.2600737044),
        (20, 1000, 0.153753843, 0.08443546593),
        (100, 100, 0.3752380327, 0.3482572871),
    ],
)
def test_best_of_many_reference_values(n, k, exact, bound):
    assert risk.best_of_many(n, k) == approx(exact, rel=1e-9)
    assert risk.best_of_many_bound(n, k) == approx(bound, rel=1e-9)


def test_best_of_many_law_matches_enumeration():
    least = [min(map(int.bit_count, rules)) for rules in product(range(16), repeat=3)]
    assert risk.best_of_many_law(4, 3) == approx(np.bincount(least) / 16**3)


def test_best_of_very_many():
    law = risk.best_of_many_law(5000, 10**15)
    assert law @ np.arange(5001) / 5000 == approx(risk.best_of_many(5000, 10**15))
    assert risk.best_of_many_law(60, 10**15)[0] == approx(-math.expm1(-(10**15) / 2**60))


def test_the_running_risk_settles_on_the_true_risk():
    rule = rectangles.Rectangle(0, 0.5, 0.3, 1)
    sample = square.draw_sample(40_000, np.random.default_rng(0))
    running = risk.running_risk(rule, sample)
    assert running[9] == risk.empirical_risk(rule, sample.first(10))
    assert running[-1] == approx(0.51, abs=0.01)


@pytest.mark.parametrize(("n", "p", "epsilon"), [(1, 0.5, 0.4), (50, 0.3, 0.1), (200, 0.02, 0.01)])
def test_chebyshev_divides_the_variance_of_the_law(n, p, epsilon):
    variance = risk.binomial_law(n, p) @ (np.arange(n + 1) / n - p) ** 2
    assert risk.chebyshev_bound(n, p, epsilon) == approx(variance / epsilon**2)
    assert risk.deviation_probability(n, p, epsilon) <= risk.chebyshev_bound(n, p, epsilon)
