"""The labs of chapter 2 show what its prose says they do."""

import itertools
import math

import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.path import Path

from ermbook import labs
from ermbook.theory import square


def readings(lab):
    return [readout.function for readout in lab.readouts]


def drawn(layer, **setting):
    ax = Figure().subplots()
    layer(ax, **setting)
    return ax


@pytest.fixture(scope="module")
def concentration():
    return labs.concentration()


@pytest.mark.parametrize("n", [1, 100, 5000])
def test_the_empirical_risk_is_the_share_of_mistakes_and_ends_the_curve(n):
    lab = labs.large_numbers()
    points = square.draw_sample(n, np.random.default_rng(2)).points
    inside = ((points >= 0.1) & (points <= 0.9)).all(axis=1)
    share = np.mean((points >= 0.2).all(axis=1) != inside)
    assert readings(lab)[0](n, 2) == pytest.approx(share)
    curve = drawn(lab.panels[1].layers[0], n=n, sample=2).lines[0]
    assert curve.get_xydata()[-1] == pytest.approx([n, share])


def test_the_shaded_area_is_the_expected_risk():
    lab = labs.large_numbers()
    (shading,) = (patch for patch in drawn(lab.panels[0].frame).patches if patch.get_fill())
    loops = [Path(loop) for loop in shading.get_path().to_polygons()]
    one, other = (loop.contains_points(square.finite_domain(10)) for loop in loops)
    assert np.mean(one != other) == pytest.approx(0.3)
    assert readings(lab)[1]() == pytest.approx(0.3)


def test_the_tail_leaves_out_deviations_of_exactly_epsilon(concentration):
    exact, hoeffding, chebyshev = readings(concentration)
    inside = sum(math.comb(50, m) * 0.3**m * 0.7 ** (50 - m) for m in range(10, 21))
    assert exact(50, 0.1) == pytest.approx(1 - inside)
    assert hoeffding(50, 0.1) == pytest.approx(2 / math.e)
    assert chebyshev(50, 0.1) == pytest.approx(0.42)


def test_both_bounds_hold_and_hoeffding_wins_in_the_end(concentration):
    exact, hoeffding, chebyshev = readings(concentration)
    for setting in itertools.product(*(control.values for control in concentration.controls)):
        assert exact(*setting) <= min(hoeffding(*setting), chebyshev(*setting))
    assert chebyshev(100, 0.1) < hoeffding(100, 0.1)
    assert hoeffding(150, 0.1) < chebyshev(150, 0.1)


def test_the_simulated_tail_follows_the_exact_one(concentration):
    exact = readings(concentration)[0]
    dots = drawn(concentration.panels[1].layers[0], epsilon=0.05).lines[1].get_xydata()
    assert len(dots) > 10
    for n, share in dots:
        chance = exact(int(n), 0.05)
        assert abs(share - chance) < 4 * math.sqrt(chance * (1 - chance) / 2000)


def test_the_winners_mean_agrees_with_enumeration():
    _, _, mean, bound = readings(labs.best_of_many())
    contests = np.reshape(list(itertools.product([0, 1], repeat=12)), (-1, 3, 4))
    assert mean(4, 3) == pytest.approx(contests.mean(axis=2).min(axis=1).mean())
    assert bound(4, 3) < mean(4, 3)


def test_more_rules_join_the_same_contest_and_flatter_the_winner():
    lab = labs.best_of_many()
    winner, expected, _, _ = readings(lab)
    few, many = (drawn(lab.panels[0].layers[0], n=20, k=k).lines[0].get_ydata() for k in (10, 1000))
    assert list(few) == list(many[:10])
    assert many.mean() == pytest.approx(expected(), abs=0.015)
    assert winner(20, 1000) == many.min() < winner(20, 10) < expected()
