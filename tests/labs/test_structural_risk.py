"""The labs of chapter 6 show what its prose says they do."""

import math

import numpy as np
import pytest

from ermbook import labs
from ermbook.theory import polynomials


def readouts(lab):
    return [readout.function for readout in lab.readouts]


def values(lab, name):
    return next(control.values for control in lab.controls if control.name == name)


def test_polynomial_agrees_with_numpy_and_fresh_points():
    empirical, expected, _ = readouts(labs.polynomial())
    x, y = polynomials.draw_sample(15, np.random.default_rng(3))
    cubic = np.polynomial.Polynomial.fit(x, y, 3)
    fresh_x, fresh_y = polynomials.draw_sample(200_000, np.random.default_rng(0))
    assert empirical(3, 15, 1) == pytest.approx(np.mean((cubic(x) - y) ** 2), abs=1e-6)
    assert expected(3, 15, 1) == pytest.approx(np.mean((cubic(fresh_x) - fresh_y) ** 2), rel=0.02)


@pytest.mark.parametrize("sample", [1, 2, 3])
def test_degree_twelve_overfits_only_the_small_sample(sample):
    empirical, expected, best = readouts(labs.polynomial())
    training = [empirical(degree, 15, sample) for degree in range(13)]
    assert training == sorted(training, reverse=True)
    assert max(range(13), key=lambda degree: expected(degree, 15, sample)) == 12
    assert best(15, sample) in (3, 4)
    assert expected(12, 200, sample) < 0.12


def test_degree_twelve_is_tamed_once_points_reach_both_ends():
    _, expected, _ = readouts(labs.polynomial())
    x, _ = polynomials.draw_sample(100, np.random.default_rng(3))
    assert x.min() < 0.02 < 0.05 < x[:50].min()
    assert x.max() > 0.98
    assert expected(12, 100, 1) < 0.1 < 10 < expected(12, 50, 1)


def test_few_validation_points_miss_a_wild_fit_and_more_only_waver():
    lab = labs.ridge()
    _, _, chosen, best, _ = readouts(lab)
    risks = {m: float(chosen(m, 3).split()[-1]) for m in values(lab, "m")}
    assert all(risk > 5 if m <= 3 else risk < 0.3 for m, risk in risks.items())
    assert chosen(10, 3) == best(3) != chosen(100, 3)


def test_validation_finds_the_best_penalty_given_enough_points():
    expected, validation, chosen, best, _ = readouts(labs.ridge())
    assert chosen(30, 1) == best(1)
    assert chosen(30, 3) != best(3)
    assert expected(1e-6, 1) < min(expected(0, 1), expected(10, 1)) / 5
    for sample in (1, 2, 3):
        assert chosen(1000, sample) == best(sample)
        assert validation(1e-4, 1000, sample) == pytest.approx(expected(1e-4, sample), rel=0.15)


def test_a_validation_risk_can_fall_below_the_noise():
    expected, validation, *_ = readouts(labs.ridge())
    assert validation(1e-4, 30, 2) < 0.3**2 < expected(1e-4, 2)


def test_map_minimises_the_structural_risk_between_prior_and_mle():
    lab = labs.map_coin()
    mle, mode, mle_risk, map_risk, heads = readouts(lab)
    theta = np.arange(1, 2000) / 2000
    for n in values(lab, "n"):
        mean_loss = -(heads(n) * np.log(theta) + (n - heads(n)) * np.log(1 - theta)) / n
        for a in values(lab, "a"):
            structural = mean_loss - (a - 1) * np.log(theta * (1 - theta)) / n
            assert mode(n, a) == pytest.approx(theta[structural.argmin()], abs=1e-3)
            assert 0.5 <= mode(n, a) <= mle(n)
    assert (heads(3), heads(10)) == (3, 9)
    assert map_risk(3, 2) < mle_risk(3) == math.inf
    assert map_risk(10, 51) > mle_risk(10)


@pytest.mark.parametrize(
    ("n", "chosen", "best"),
    [(100, 0, 3), (1000, 3, 3), (10_000, 3, 5), (30_000, 3, 5), (100_000, 5, 5)],
)
def test_srm_reaches_the_best_level_late(n, chosen, best):
    on_view, srm, erm, oracle = readouts(labs.nested_classes())
    assert srm(n) == on_view(n, chosen)
    assert oracle(n) == on_view(n, best) != erm(n)


def test_level_three_settles_on_the_inner_six_by_six_cells():
    on_view, *_ = readouts(labs.nested_classes())
    assert on_view(1000, 3).endswith(f"{0.1 + 0.8 * (0.8**2 - 0.75**2):.3f}")


@pytest.mark.parametrize(
    ("name", "setting"),
    [
        ("polynomial", {"n": 1, "degree": 7, "sample": 9}),
        ("ridge", {"penalty": 0, "m": 2}),
        ("map_coin", {"n": 50_000, "a": 1.5}),
        ("nested_classes", {"n": 1, "level": 8}),
    ],
)
def test_values_from_a_notebook_are_drawn(name, setting):
    lab = getattr(labs, name)()
    assert lab.still(**setting) != lab.still()


def test_only_the_empirical_risk_fails_to_notice_a_wild_fit():
    lab = labs.ridge()
    expected, *_, empirical = readouts(lab)
    training = [empirical(penalty, 1) for penalty in values(lab, "penalty")]
    assert training == sorted(training)
    assert expected(1e-12, 1) > expected(1e-6, 1)


@pytest.mark.parametrize("n", [30, 1000, 100_000])
def test_both_guarantees_hold_with_room_to_spare(n):
    srm_bound, validation_bound, srm, validation = readouts(labs.two_guarantees())
    assert 0.1 < srm(n) < srm_bound(n) - 0.05
    for m in (10, 200, 10_000):
        assert 0.1 < validation(n, m) < validation_bound(n, m)
    assert validation_bound(n, 200) - validation(n, 10_000) == pytest.approx(
        math.sqrt(2 * math.log(16 / 0.05) / 200), abs=0.01
    )
