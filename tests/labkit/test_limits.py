"""A control says which values its lab can draw."""

import numpy as np
import pytest

from ermbook.labkit import Choice, Lab, Readout, Slider


def lab_of(control):
    return Lab("test", controls=[control], panels=[], readouts=[Readout("", lambda n: repr(n))])


COUNT = Slider("n", "", [1, 2], limits=(1, 5000), whole=True)


@pytest.mark.parametrize("control", [COUNT, Slider("n", "", [1, 2])])
def test_a_whole_float_arrives_as_an_integer(control):
    lab = lab_of(control)
    assert ">10</output>" in lab.with_values(n=np.array([10.0, 100.0])).still()
    assert ">1000</output>" in lab.still(n=1e3)


def test_a_control_over_floats_keeps_floats():
    assert ">1.0</output>" in lab_of(Slider("n", "", [0.5], limits=(0, 1))).still(n=1.0)


@pytest.mark.parametrize("value", [2.5, 0, 10**9, 10**400, np.nan, np.inf, "3", None])
def test_other_values_are_refused_with_the_rule(value):
    lab = lab_of(COUNT).with_values(n=[3, 4])
    for attempt in (lambda: lab.still(n=value), lambda: lab.with_values(n=[1, value])):
        with pytest.raises(ValueError, match="'n' must be a whole number from 1 to 5,000, not"):
            attempt()


def test_a_choice_may_refuse_all_but_its_options():
    lab = lab_of(Choice("n", "", {"a": "A", "b": "B"}, only=True))
    assert "b" in lab.with_values(n=["b"]).controls[0].values
    with pytest.raises(ValueError, match=r"one of \['a', 'b'\], not 'c'"):
        lab.still(n="c")


@pytest.mark.parametrize("limits", [5, (3, 1), (1, 2, 3), (2, 3)])
def test_limits_are_a_pair_that_holds_the_values(limits):
    with pytest.raises(ValueError, match="'n' must be"):
        Slider("n", "", [1], limits=limits)
