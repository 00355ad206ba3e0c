import math
from itertools import combinations_with_replacement, product

import mpmath
import numpy as np
import pytest
from numpy.random import default_rng
from pytest import approx

from ermbook.theory import rectangles, risk, square
from ermbook.theory.rectangles import Rectangle, true_risk

pytestmark = pytest.mark.filterwarnings("error")


def test_risk_reference_values():
    rule = Rectangle(0, 0.5, 0.3, 1)
    assert true_risk(rule) == 0.51
    assert true_risk(rule, noise=0.1) == 0.508
    assert true_risk(rule, target="disc") == approx(0.4482695759, rel=1e-9)
    assert true_risk(rectangles.TARGET) == 0
    assert true_risk(rectangles.EMPTY) == 0.64
    assert rectangles.BEST_FOR_DISC.width / 2 == approx(0.3577708764, rel=1e-9)
    assert true_risk(rectangles.BEST_FOR_DISC, target="disc") == approx(0.09081411495, rel=1e-9)


@pytest.mark.parametrize(("target", "noise"), list(product(["square", "disc"], [0, 0.2])))
def test_risk_matches_simulation(target, noise):
    rng = default_rng(0)
    sample = square.draw_sample(50_000, rng, noise=noise, target=target)
    for _ in range(20):
        rule = Rectangle(*np.sort(rng.uniform(-0.2, 1.2, (2, 2))).ravel())
        exact = true_risk(rule, noise=noise, target=target)
        assert exact == approx(risk.empirical_risk(rule, sample), abs=0.009)


def test_no_nearby_rectangle_fits_the_disc_better():
    best = rectangles.BEST_FOR_DISC
    edges = np.array([best.left, best.right, best.bottom, best.top])
    for nudge in default_rng(0).normal(0, 0.01, (100, 4)):
        assert true_risk(Rectangle(*edges + nudge), target="disc") > true_risk(best, target="disc")


@pytest.mark.parametrize("learner", [rectangles.tightest_fit, rectangles.erm])
def test_learning_from_one_point(learner):
    assert learner(square.Sample([[0.5, 0.5]], [0]))([[0.5, 0.5]]) == 0
    assert learner(square.Sample([[0.2, 0.3]], [1])) == Rectangle(0.2, 0.2, 0.3, 0.3)


def test_erm_matches_brute_force_with_repeated_points():
    rng = default_rng(0)
    sides = list(combinations_with_replacement(range(4), 2))
    rules = [rectangles.EMPTY, *(Rectangle(*a, *b) for a, b in product(sides, repeat=2))]
    for n in range(1, 41):
        sample = square.Sample(rng.integers(4, size=(n, 2)), rng.integers(2, size=n))
        least = min(risk.empirical_risk(rule, sample) for rule in rules)
        assert risk.empirical_risk(rectangles.erm(sample), sample) == least


def test_erm_is_the_tightest_fit_when_one_fits_perfectly():
    sample = square.draw_sample(200, default_rng(0))
    assert rectangles.erm(sample) == rectangles.tightest_fit(sample)


@pytest.mark.parametrize(
    ("n", "mean", "epsilon", "failure", "bound"),
    [
        (10, 0.3086290825, 0.1, 0.9771973376, 3.105318483),
        (50, 0.07600077414, 0.1, 0.2279441289, 1.127952409),
        (100, 0.03898778916, 0.1, 0.006894059332, 0.3180691594),
        (1000, 0.003989762965, 0.01, 0.009956864516, 0.3273138256),
        (10000, 0.000399897513, 0.001, 0.01029778322, 0.3282373872),
    ],
)
def test_tightest_fit_reference_values(n, mean, epsilon, failure, bound):
    assert rectangles.expected_risk(n) == approx(mean, rel=1e-9)
    assert rectangles.failure_probability(n, epsilon) == approx(failure, rel=1e-9)
    assert rectangles.four_strips_bound(n, epsilon) == approx(bound, rel=1e-9)


@pytest.mark.parametrize(
    ("epsilon", "delta", "sizes"),
    [(0.1, 0.05, (74, 174, 176)), (0.05, 0.05, (152, 349, 351)), (0.01, 0.01, (1000, 2394, 2397))],
)
def test_sample_sizes(epsilon, delta, sizes):
    assert rectangles.sample_sizes(epsilon, delta) == sizes


@pytest.mark.parametrize("n", [1, 2, 3, 77, 100_000])
def test_expected_risk_matches_the_mixture_over_the_number_of_positives(n):
    k = np.arange(n + 1)
    mean_range = np.maximum(k - 1, 0) / (k + 1)
    mixture = risk.binomial_law(n, 0.64) @ (0.64 * (1 - mean_range**2))
    assert rectangles.expected_risk(n) == approx(mixture, rel=1e-10, abs=0)


def test_failure_probability_matches_simulation():
    rng = default_rng(0)
    fits = [rectangles.tightest_fit(square.draw_sample(12, rng)) for _ in range(2000)]
    risks = np.array([true_risk(fit) for fit in fits])
    for epsilon in 0.1, 0.25, 0.5, 0.64:
        exact = rectangles.failure_probability(12, epsilon)
        assert exact == approx(np.mean(risks > epsilon), abs=4 * math.sqrt(exact / 2000))


@pytest.mark.parametrize("n", [1, 2, 3, 4, 50, 670, 10_700, 100_000])
def test_failure_probability_keeps_its_digits(n):
    for typed in "1e-30", "1e-5", "0.007", "0.0639", "0.064", "0.3", "0.63", "0.6399999999999999":
        with mpmath.workdps(150):
            e, p = mpmath.mpf(typed), mpmath.mpf("0.64")
            u = e / p
            g2, g3 = (-(c - u) * mpmath.log(1 - u) - c * u for c in (3, 2))
            factors = [1, e, p**2 * (1 - u) * g2, p**3 * (1 - u) ** 2 * g3]
            exact = sum(math.perm(n, j) * factors[j] * (1 - e) ** (n - j) for j in range(4))
        found = rectangles.failure_probability(n, float(typed))
        assert found == approx(float(exact), rel=1e-10, abs=1e-315)
        assert found <= min(1, rectangles.four_strips_bound(n, float(typed)))


def test_a_sample_that_hits_all_four_strips_does_not_fail():
    strips, rng = rectangles.four_strips(0.2), default_rng(0)
    assert [strip.area for strip in strips] == approx([0.05] * 4)
    samples = [square.draw_sample(40, rng) for _ in range(200)]
    lucky = [s for s in samples if all(strip(s.points).any() for strip in strips)]
    assert max(true_risk(rectangles.tightest_fit(sample)) for sample in lucky) <= 0.2


@pytest.mark.parametrize("seed", range(5))
def test_the_running_risk_refits_at_every_size(seed):
    sample = square.draw_sample(40, default_rng(seed))
    refitted = [true_risk(rectangles.tightest_fit(sample.first(n))) for n in range(1, 41)]
    assert rectangles.running_risk(sample) == approx(refitted)
