"""Writing a lab, as docs/writing-a-lab.md describes it."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

from ermbook.labkit import Choice, Lab, Panel, Readout, Slider


def frame(ax):
    ax.set(xlim=(0, 1), ylim=(0, 10), xlabel="x")


def line(ax, slope):
    ax.plot([0, 1], [0, slope])


def lab_of(*layers, values=range(1, 6), readouts=(), caption=""):
    controls = [
        Slider("slope", "Slope", values),
        Choice("mark", "Mark", {"o": "dot", "x": "cross"}),
    ]
    panels = [Panel(frame, *layers)]
    return Lab("test", controls=controls, panels=panels, readouts=readouts, caption=caption)


def parts(widget):
    bar, picture, _footer = widget.children
    return *bar.children, picture


def baked_data(lab):
    return json.loads(re.search(r'application/json">(.*?)</script>', lab.html())[1])


def test_a_change_redraws_only_the_layers_that_name_it():
    calls = []
    lab = lab_of(lambda ax, slope: calls.append("slope"), lambda ax, mark: calls.append("mark"))
    slope, *_ = parts(lab.widget())
    calls.clear()
    slope.value = 3
    assert calls == ["slope"]


def test_a_layer_is_baked_over_its_own_controls_only():
    data = baked_data(lab_of(line, lambda ax, mark: ax.plot(0.5, 5, mark)))
    assert [len(slot["states"]) for slot in data["slots"]] == [5, 2]


def test_two_views_share_no_state_and_reset_restores_the_default():
    lab = lab_of(line)
    (slope, _, reset, picture), (other_slope, *_, other) = parts(lab.widget()), parts(lab.widget())
    default = other.value
    slope.value = 5
    assert picture.value != default
    assert (other.value, other_slope.value) == (default, 1)
    reset.click()
    assert (picture.value, slope.value) == (default, 1)


def test_a_picture_does_not_depend_on_the_path_taken_to_it():
    lab = lab_of(line, lambda ax, slope: ax.bar([0.5], [slope], width=0.1))
    slope, *_, picture = parts(lab.widget())
    for value in (5, 2, 4):
        slope.value = value
    assert picture.value in lab.still(slope=4)


def test_an_error_shows_in_the_lab_and_the_next_good_value_clears_it():
    def fragile(ax, slope):
        ax.plot([0, 1], [9, 9])
        ax.plot([0, 1], [0, 1 / (slope - 2)])

    lab = lab_of(fragile, line)
    slope, *_, picture = parts(lab.widget())
    slope.value = 2
    assert re.search("fragile.*ZeroDivisionError", picture.value)
    slope.value = 3
    assert picture.value in lab.still(slope=3)


def test_an_error_stops_baking():
    with pytest.raises(ZeroDivisionError):
        lab_of(lambda ax, slope: 1 / (slope - 2)).html()


def test_other_values_leave_the_original_alone():
    lab = lab_of(line, readouts=[Readout("Twice", lambda slope: 2 * slope)])
    assert ">15<" in lab.with_values(slope=np.array([7.5, 8])).still()
    assert lab.controls[0].values == (1, 2, 3, 4, 5)


def test_too_many_states_are_refused_before_any_is_drawn():
    def crowded(ax, slope, mark):
        raise AssertionError("drawn")

    with pytest.raises(ValueError, match="layer 'crowded' has 6,000 states"):
        lab_of(crowded, values=range(3000)).html()


def test_too_many_bytes_are_refused():
    def cloud(ax, slope):
        ax.plot(*np.random.default_rng(slope).random((2, 20_000)), "o")

    with pytest.raises(ValueError, match="layer 'cloud' with its 100 states"):
        lab_of(line, cloud, values=range(100)).html()


def test_words_stay_text():
    words = "</script><img src=x>"
    lab = lab_of(
        lambda ax, slope: ax.text(0, 1, words),
        readouts=[Readout(words, lambda slope: words)],
        caption=words,
    )
    assert "<img" not in lab.html() + parts(lab.widget())[-1].value
    assert "&lt;/script&gt;&lt;img" in lab.still()


@pytest.mark.filterwarnings("error")
def test_chinese_and_minus_signs_stay_text_and_need_no_font():
    def chinese(ax):
        ax.set(xlim=(-2, 2), yscale="log", ylim=(1e-3, 1), title="经验风险")

    html = Lab("chinese", panels=[Panel(chinese)]).still()
    assert ">经验风险</text>" in html
    assert ">−2.0</text>" in html
    assert ">−3</tspan>" in html


def test_a_point_is_drawn_where_its_ticks_say():
    def dot(ax):
        ax.plot([0.4], [5], "o")

    html = Lab("dot", panels=[Panel(frame, dot)]).still()
    tick = re.search(r'<text x="([\d.]+)"[^>]*>0\.4<', html)
    point = re.search(r'd="M([\d.]+) [\d.]+h0"', html)
    assert float(point[1]) == pytest.approx(float(tick[1]), abs=0.2)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Slider("two words", "", [1]), "name"),
        (lambda: Slider("n", "", []), "values of 'n'"),
        (lambda: Slider("n", "", range(10**12)), "values of 'n'"),
        (lambda: Slider("n", "", 5), "values of 'n'"),
        (lambda: Slider("n", "", [1, 2], default=3), "default of 'n'"),
        (lambda: Choice("n", "", ["a"]), "options of 'n'"),
        (lambda: Panel(frame, height=5), "height"),
        (lambda: Lab("x", panels=Panel(frame)), "panels"),
        (lambda: lab_of(lambda ax, slop: None), "'slop', which is not a control"),
        (lambda: lab_of(line).with_values(n=[1]), "no control 'n'"),
        (lambda: lab_of(lambda ax: ax.set_xlim(0, 3)).still(), "changed the axes' limits"),
    ],
)
def test_a_mistake_is_named(make, message):
    with pytest.raises((ValueError, TypeError), match=message):
        make()


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (3026, "3,026"),
        (1404.2, "1,404"),
        (-0.123456, "−0.1235"),
        (9.3471e-23, "9.347 × 10<sup>−23</sup>"),
        (np.inf, "∞"),
    ],
)
def test_a_readout_shows_a_number_as_a_book_would(value, shown):
    assert f">{shown}</output>" in lab_of(readouts=[Readout("Value", lambda: value)]).still()


def test_the_manuals_example_runs():
    manual = (Path(__file__).parents[2] / "docs" / "writing-a-lab.md").read_text("utf-8")
    example, names = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], {}
    exec(example.replace("\nLab(", "\nlab = Lab("), names)
    assert ">2.5</output>" in names["lab"].html()
