"""The lab for a class of the reader's own says what kind of number it shows."""

import numpy as np
import pytest

from ermbook.labs._problem_chain import problem_chain
from ermbook.theory import _unions
from ermbook.theory.problems import Problem


def test_the_default_class_needs_32_points_where_the_bound_asks_for_77():
    lab = problem_chain()
    assert [readout.function(0.1) for readout in lab.readouts] == ["80 / 101", "2.4"]
    picture = lab.still()
    assert all(f"\N{NO-BREAK SPACE}{n}<" in picture for n in (32, 41, 77))
    assert "No hypothesis is perfect" not in picture


def test_a_class_with_nothing_bad_is_drawn():
    assert "0 / 1" in problem_chain(Problem([[0]], [0])).still()


def test_a_large_imperfect_class_is_simulated_and_says_so(monkeypatch):
    monkeypatch.setattr(_unions, "MAX_TERMS", 1000)
    problem = Problem(np.random.default_rng(0).random((60, 200)) < 0.3, np.zeros(200))
    picture = problem_chain(problem).still()
    assert "too large to compute" in picture
    assert "do not bound its failure" in picture


def test_a_bare_table_is_refused():
    with pytest.raises(TypeError, match="Problem, not list"):
        problem_chain([[0, 1]])
