"""The marks that labs share."""

import math

import numpy as np
import pytest
from matplotlib.figure import Figure

from ermbook import labs
from ermbook.labkit import styles
from ermbook.theory import rectangles


def arrowheads(ax):
    """Where each is drawn, in pixels."""
    arrows = [line for line in ax.lines if line.get_marker() in ("^", "v")]
    return np.vstack([line.get_transform().transform(line.get_xydata()) for line in arrows])


@pytest.mark.parametrize("scale", ["linear", "log"])
def test_each_value_off_the_scale_gets_an_arrowhead_on_its_edge(scale):
    ax = Figure().add_subplot(xlim=(0, 5), yscale=scale, ylim=(1, 10))
    styles.plot_in_view(ax, [1, 2, 3, 4], [0, 5, 10, math.inf])
    assert arrowheads(ax) == pytest.approx(ax.transData.transform([(4, 10), (1, 1)]))


@pytest.mark.parametrize(
    ("name", "layer", "setting"),
    [
        ("four_strips", 1, {"n": 500, "epsilon": 0.4}),
        ("concentration", 1, {"n": 500, "epsilon": 0.2}),
    ],
)
def test_two_values_off_the_scale_show_two_arrowheads(name, layer, setting):
    panel, ax = getattr(labs, name)().panels[1], Figure().add_subplot()
    panel.frame(ax)
    panel.layers[layer](ax, **setting)
    one, other = arrowheads(ax)
    assert abs(one[1] - other[1]) > 6


def test_shaded_cells_may_form_an_oblong_grid():
    chosen, ax = np.random.default_rng(0).random((3, 5)) < 0.5, Figure().add_subplot()
    styles.shade_cells(ax, chosen)
    centres = (np.indices((3, 5)).reshape(2, -1).T + 0.5) / (3, 5)
    assert ax.patches[0].get_path().contains_points(centres).tolist() == chosen.ravel().tolist()


def test_an_empty_rectangle_has_no_outline_but_keeps_its_place_in_the_key():
    ax = Figure().add_subplot()
    styles.outline(ax, rectangles.EMPTY, label="fit")
    assert len(ax.lines[0].get_xdata()) == 0
    assert ax.get_legend_handles_labels()[1] == ["fit"]


def test_a_logarithmic_axis_writes_its_ticks_in_full():
    ax = Figure().add_subplot()
    styles.log_axis(ax, "y", [0.0001, 1, 100_000])
    assert [tick.get_text() for tick in ax.get_yticklabels()] == ["0.0001", "1", "100,000"]
    with pytest.raises(ValueError, match="'x' or 'y'"):
        styles.log_axis(ax, "z", [1])
