import math
from itertools import product

import numpy as np
import pytest
from numpy.random import default_rng
from pytest import approx

from ermbook.theory import nested, square

pytestmark = pytest.mark.filterwarnings("error")


def test_reference_values():
    expected = [
        (0.388, 0.05037446682, 0.388),
        (0.3879972467, 0.06264089135, 0.3880450402),
        (0.3284959066, 0.09181142599, 0.3429293803),
        (0.1611695666, 0.1594096731, 0.1654377154),
        (0.1340354126, 0.3038093922, 0.2084660555),
        (0.06327312427, 0.5990118845, 0.3555947951),
        (0.02115692516, 1.193245943, 0.5221083734),
        (0.005475390242, 2.383878926, 0.5867543643),
    ]
    np.testing.assert_allclose(np.array(nested.expected(1000, noise=0.1)).T, expected, rtol=1e-9)


@pytest.mark.parametrize(("n", "percent"), list(product([1, 2, 7, 40], [64, 50])))
def test_one_cell_matches_the_binomial_sum(n, percent):
    q = percent / 100
    law = [math.comb(n, j) * q**j * (1 - q) ** (n - j) for j in range(n + 1)]
    levels = nested.expected(n, noise=0 if percent == 64 else 0.5, max_level=0)
    assert levels.training_error[0] == approx(sum(p * min(j, n - j) for j, p in enumerate(law)) / n)
    says_one = sum(law[n // 2 + 1 :])
    assert levels.true_risk[0] == approx(says_one * (1 - q) + (1 - says_one) * q)


def test_a_huge_sample_reaches_the_best_labelling():
    levels = nested.expected(100_000, noise=0.1, max_level=1)
    np.testing.assert_allclose([levels.training_error, levels.true_risk], 0.388, rtol=1e-10)


def simulate(n, trials):
    rng = default_rng(0)
    return [
        nested.evaluate(square.draw_sample(n, rng, noise=0.1), noise=0.1) for _ in range(trials)
    ]


def test_srm_chooses_well_from_a_thousand_points():
    runs = simulate(1000, 60)
    assert {(run.srm_level, run.best_level, run.erm_level) for run in runs} == {(3, 3, 7)}
    assert all((run.true_risk <= run.bound).all() for run in runs)
    assert all((np.diff(run.training_error) <= 0).all() for run in runs)
    np.testing.assert_allclose(np.mean(runs, axis=0), nested.expected(1000, noise=0.1), atol=0.008)


def test_srm_is_too_cautious_with_a_hundred():
    runs = simulate(100, 300)
    assert np.mean([run.srm_level == 0 for run in runs]) == approx(0.63, abs=0.1)
    assert np.mean([run.best_level == 3 for run in runs]) == approx(0.95, abs=0.05)


def test_fit_takes_the_majority_and_gives_ties_to_zero():
    sample = square.Sample([[1, 0], [0.2, 0.7], [0.3, 0.8]], [1, 1, 0])
    assert nested.fit(sample, 1).tolist() == [[0, 1], [0, 0]]


@pytest.mark.parametrize("level", [0, 1, 2])
def test_the_best_risk_is_the_least_over_symmetric_labellings(level):
    # The square is symmetric, so some best labelling is one quarter mirrored twice.
    half = max(1, 2**level // 2)
    quarters = (np.reshape(bits, (half, half)) for bits in product([0, 1], repeat=half**2))
    risks = [nested.true_risk(np.pad(q, (0, half), "symmetric"), noise=0.1) for q in quarters]
    assert nested.best_risk(level, noise=0.1) == approx(min(risks))


def test_the_oracle_bound_by_hand():
    level_three = 0.1 + 0.8 * (0.8**2 - 0.75**2)
    penalty = math.sqrt((64 * math.log(2) + math.log(2 * 16 / 0.05)) / 2000)
    assert nested.best_risk(3, noise=0.1) == approx(level_three)
    assert nested.oracle_bound(1000, noise=0.1) == approx(level_three + 2 * penalty)


def same_mean(one, other):
    error = math.sqrt(np.var(one) / len(one) + np.var(other) / len(other))
    return error > 0 and abs(np.mean(one) - np.mean(other)) < 4 * error


def test_simulated_srm_agrees_with_whole_samples():
    rng, options = default_rng(0), {"noise": 0.1, "max_level": 4}
    runs = [nested.evaluate(square.draw_sample(330, rng, noise=0.1), **options) for _ in range(300)]
    assert len({run.srm_level for run in runs}) > 1
    direct = [run.true_risk[run.srm_level] for run in runs]
    assert same_mean(nested.simulate_srm(330, 600, rng, **options), direct)


def test_simulated_validation_agrees_with_whole_validation_sets():
    rng = default_rng(0)
    sample = square.draw_sample(300, rng, noise=0.1)
    fits = [nested.fit(sample, level) for level in range(8)]
    risks = nested.evaluate(sample, noise=0.1).true_risk
    direct = []
    for _ in range(1500):
        held = square.draw_sample(12, rng, noise=0.1)
        says = [fit[tuple((held.points * len(fit)).astype(int).T[::-1])] for fit in fits]
        direct.append(risks[np.sum(says != held.labels, axis=1).argmin()])
    assert same_mean(nested.simulate_validation(sample, 12, 20_000, rng, noise=0.1), direct)
