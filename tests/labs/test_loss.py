"""The labs of chapter 1 show what its prose says."""

import math
import re
import statistics

import pytest
from matplotlib.figure import Figure

from ermbook import labs
from ermbook.labkit import palette

ORDINARY = [0, 0, 0, 0, 1, 1, 2, 2, 2]


def numbers(readout, **setting):
    text = readout.function(**setting).replace("∞", "inf")
    return [float(number) for number in re.findall(r"inf|\d+\.?\d*", text)]


def lines(panel, **setting):
    ax = Figure().add_subplot()
    panel.frame(ax)
    fixed = len(ax.lines)
    panel.layers[0](ax, **setting)
    return ax.lines[fixed:]


def test_the_four_losses_of_a_forecast():
    shown = [numbers(readout, q=0.8) for readout in labs.losses().readouts]
    expected = [[0, 1], [0.04, 0.64], [0.2, 0.8], [math.log(1 / 0.8), math.log(5)]]
    assert shown == [pytest.approx(pair, rel=1e-3) for pair in expected]


def test_a_forecast_of_one_half_counts_as_rain():
    zero_one = labs.losses().readouts[0]
    assert numbers(zero_one, q=0.5) == [0, 1]
    assert numbers(zero_one, q=0.48) == [1, 0]


def test_only_the_log_loss_of_a_false_certainty_is_off_the_scale():
    lab = labs.losses()
    assert [numbers(readout, q=1.0)[1] for readout in lab.readouts] == [1, 1, 1, math.inf]
    arrows = [line for line in lines(lab.panels[1], q=1.0) if line.get_marker() == "^"]
    assert [arrow.get_color() for arrow in arrows] == [palette.INK]


@pytest.mark.parametrize("outlier", [3, 10, 20, 100])
@pytest.mark.parametrize("c", [0, 1.8, 3])
def test_the_mean_follows_the_outlier_and_the_others_stay(outlier, c):
    delays = [*ORDINARY, outlier]
    expected = [
        [statistics.mean(y != c for y in delays), 0],
        [statistics.mean((y - c) ** 2 for y in delays), statistics.mean(delays)],
        [statistics.mean(abs(y - c) for y in delays), 1],
    ]
    shown = [numbers(r, outlier=outlier, c=c) for r in labs.best_constant().readouts]
    assert shown == [pytest.approx(pair, rel=1e-3) for pair in expected]


@pytest.mark.parametrize("outlier", [3, 10, 20])
def test_each_marked_constant_is_the_lowest_point_of_its_curve(outlier):
    for panel in labs.best_constant().panels[1:]:
        *curves, mark = lines(panel, outlier=outlier)
        assert mark.get_ydata()[0] <= min(min(curve.get_ydata()) for curve in curves) + 1e-12


def test_log_loss_rewards_the_truth_and_absolute_loss_an_extreme():
    lab = labs.honest_forecast()
    log_risk, least, absolute_risk = (readout.function for readout in lab.readouts)
    chances, forecasts = (control.values for control in lab.controls)
    for p in chances:
        assert min((log_risk(p, q), q) for q in forecasts) == (pytest.approx(least(p)), p)
        assert lines(lab.panels[0], p=p)[-1].get_xdata()[0] == p
        if p != 0.5:
            assert min((absolute_risk(p, q), q) for q in forecasts)[1] == round(p)
            assert lines(lab.panels[1], p=p)[-1].get_xdata()[0] == round(p)
    assert log_risk(0.7, 0.9) == pytest.approx(-0.7 * math.log(0.9) - 0.3 * math.log(0.1))
