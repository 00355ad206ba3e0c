"""The labs of chapter 3 show what its prose says they do."""

import math

import numpy as np
import pytest
from matplotlib.figure import Figure

from ermbook import labs
from ermbook.theory import square


def readings(lab, **setting):
    return [readout.function(**setting) for readout in lab.readouts]


def drawn(layer, **setting):
    ax = Figure().add_subplot()
    layer(ax, **setting)
    return ax


@pytest.mark.parametrize(("n", "sample"), [(1, 1), (1, 4), (7, 1), (30, 2), (5000, 3)])
def test_the_likelihood_peaks_where_the_loss_is_least(n, sample):
    lab = labs.likelihood()
    heads = readings(lab, n=n, sample=sample)[0]
    likelihood, loss = (
        drawn(panel.layers[0], n=n, sample=sample).lines[0].get_xydata() for panel in lab.panels
    )
    assert likelihood[likelihood[:, 1].argmax()] == pytest.approx([heads / n, 1])
    assert loss[loss[:, 1].argmin(), 0] == pytest.approx(heads / n)


def test_the_lab_opens_on_the_tosses_in_the_text():
    lab = labs.likelihood()
    assert [control.default for control in lab.controls] == [7, 1]
    empirical = -math.log((4 / 7) ** 4 * (3 / 7) ** 3) / 7
    expected = -0.7 * math.log(4 / 7) - 0.3 * math.log(3 / 7)
    assert readings(lab, n=7, sample=1) == pytest.approx([4, 4 / 7, empirical, expected])


def test_two_heads_fit_perfectly_and_forecast_terribly():
    assert readings(labs.likelihood(), n=2, sample=2) == [2, 1, 0, math.inf]


@pytest.mark.parametrize("sample", [1, 5])
def test_more_data_never_helps_the_memoriser(sample):
    training, true, fresh = (readout.function for readout in labs.memoriser().readouts)
    assert training(1, sample) == training(1000, sample) == 0
    assert true() == pytest.approx(0.8**2)
    assert fresh(1, sample) == fresh(1000, sample) == pytest.approx(0.64, abs=0.1)


@pytest.mark.parametrize(("n", "grid"), [(1, 10), (400, 20), (900, 30), (10_000, 10)])
def test_the_painted_cells_are_the_unseen_positives(n, grid):
    lab = labs.finite_domain()
    seen = set(map(tuple, square.draw_finite_sample(n, grid, np.random.default_rng(1)).points))
    centres = square.finite_domain(grid)
    unseen = [abs(centre - 0.5).max() < 0.4 and tuple(centre) not in seen for centre in centres]
    painted = np.zeros(grid**2, dtype=bool)
    for patch in drawn(lab.panels[0].layers[0], n=n, grid=grid).patches:
        painted |= patch.get_path().contains_points(centres)
    assert painted.tolist() == unseen
    mean = 0.64 * (1 - 1 / grid**2) ** n
    assert readings(lab, n=n, grid=grid) == pytest.approx([n / grid**2, np.mean(unseen), mean])


def test_a_sample_past_the_axis_is_marked_at_its_edge():
    panel = labs.finite_domain().panels[1]
    (mark,) = drawn(panel.layers[1], n=50_000, grid=10).lines
    assert mark.get_marker() == ">"
    assert mark.get_xdata()[0] < drawn(panel.frame).get_xlim()[1]


@pytest.mark.parametrize("sample", range(1, 6))
def test_a_thousand_tosses_bring_both_risks_near_the_least(sample):
    least = -0.7 * math.log(0.7) - 0.3 * math.log(0.3)
    risks = readings(labs.likelihood(), n=1000, sample=sample)[2:]
    assert risks == pytest.approx([least, least], abs=0.025)


def test_the_reader_can_drag_the_blue_cells_away():
    lab = labs.finite_domain()
    size, grid = lab.controls
    (cells,) = drawn(lab.panels[0].layers[0], n=size.values[-1], grid=grid.default).patches
    assert len(cells.get_path()) == 0
