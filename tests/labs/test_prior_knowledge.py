"""Chapter 4's labs show what its prose says they show."""

from itertools import product

import numpy as np
import pytest
from matplotlib.figure import Figure

from ermbook import labs
from ermbook.theory import rectangles, square


def readouts(lab):
    return [readout.function for readout in lab.readouts]


def settings(lab):
    return product(*(control.values for control in lab.controls))


def drawn_lines(layer, **setting):
    ax = Figure().add_subplot()
    layer(ax, **setting)
    return [line.get_data() for line in ax.lines]


def gap_area(n, sample):
    positives = square.draw_sample(n, np.random.default_rng(sample)).positives
    return 0.64 - (np.ptp(positives, axis=0).prod() if len(positives) else 0)


def test_tightest_fit_has_no_training_error_and_the_risk_of_its_gap():
    lab = labs.tightest_fit()
    training_error, true_risk = readouts(lab)
    for n, sample in settings(lab):
        assert training_error(n, sample) == 0
        assert true_risk(n, sample) == pytest.approx(gap_area(n, sample))


def test_tightest_fit_draws_the_risk_at_every_size():
    [(sizes, risks)] = drawn_lines(labs.tightest_fit().panels[1].layers[0], sample=2)
    for n in [*range(1, 120), 1000]:
        step = np.searchsorted(sizes, n, side="right") - 1
        assert risks[step] == pytest.approx(gap_area(n, 2))


def test_your_rectangle_has_many_minimisers_with_different_risks():
    lab = labs.your_rectangle()
    training_error, true_risk = readouts(lab)
    erms = [true_risk(*edges) for edges in settings(lab) if training_error(*edges) == 0]
    others = [true_risk(*edges) for edges in settings(lab) if training_error(*edges) > 0]
    assert min(erms) == 0
    assert max(erms) > 0.2
    assert min(others) < np.median(erms)
    assert training_error(*(control.default for control in lab.controls)) == 0


def test_your_rectangle_takes_crossed_edges_as_the_same_rectangle():
    _, true_risk = readouts(labs.your_rectangle())
    assert true_risk(0.5, 0, 1, 0.3) == pytest.approx(0.64 + 0.5 * 0.7 - 2 * 0.4 * 0.6)


def test_failing_needs_a_missed_strip_but_missing_one_need_not_fail():
    lab = labs.four_strips()
    missed, true_risk, exact, bound = readouts(lab)
    outcomes = set()
    for n, epsilon, sample in settings(lab):
        outcomes.add((missed(n, epsilon, sample) > 0, true_risk(n, sample) > epsilon))
        assert exact(n, epsilon) <= bound(n, epsilon)
    assert outcomes == {(False, False), (True, False), (True, True)}


@pytest.mark.parametrize("epsilon", [0.05, 0.4])
def test_four_strips_simulation_follows_the_exact_curve(epsilon):
    *_, (sizes, estimates) = drawn_lines(labs.four_strips().panels[1].layers[0], epsilon=epsilon)
    assert len(sizes) > 5
    exact = [rectangles.failure_probability(n, epsilon) for n in sizes]
    assert estimates == pytest.approx(exact, abs=0.04)


def test_a_rectangle_fits_gentoo_always_and_adelie_only_in_small_samples():
    gentoo, adelie, gentoo_held_out, adelie_held_out = readouts(labs.penguins())
    for shuffle in range(1, 6):
        assert gentoo(10, shuffle) == gentoo(200, shuffle) == adelie(10, shuffle) == 0
        assert 0 < adelie(200, shuffle) < adelie_held_out(200, shuffle)
        for held_out in (gentoo_held_out, adelie_held_out):
            assert held_out(10, shuffle) > max(0.1, held_out(200, shuffle))


def test_more_birds_can_raise_the_held_out_error_in_the_fifth_shuffle():
    *_, adelie_held_out = readouts(labs.penguins())
    assert adelie_held_out(100, 5) > adelie_held_out(70, 5)
