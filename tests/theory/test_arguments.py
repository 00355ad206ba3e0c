import ast
import math
import sys
from decimal import Decimal
from fractions import Fraction
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from ermbook import theory
from ermbook.theory import coin, finite_class, losses, nested, polynomials, rectangles, risk, square

pytestmark = pytest.mark.filterwarnings("error")

RNG = np.random.default_rng(0)
CALLS = [
    (risk.deviation_probability, {"n": 10, "risk": 0.3, "epsilon": 0.1}),
    (risk.hoeffding_bound, {"n": 10, "epsilon": 0.1}),
    (risk.chebyshev_bound, {"n": 10, "risk": 0.3, "epsilon": 0.1}),
    (risk.best_of_many, {"n": 10, "k": 3}),
    (square.draw_sample, {"n": 1, "rng": RNG, "noise": 0.1, "target": "disc"}),
    (square.expected_finite_risk, {"n": 1, "grid": 10}),
    (rectangles.expected_risk, {"n": 10}),
    (rectangles.failure_probability, {"n": 10, "epsilon": 0.7}),
    (rectangles.sample_sizes, {"epsilon": 0.1, "delta": 0.1}),
    (finite_class.proof_chain, {"n": 10, "epsilon": 0.1}),
    (finite_class.expected_survivors, {"n": 10, "epsilon": 0.1, "grid": 20}),
    (finite_class.sample_complexity, {"class_size": 5, "epsilon": 0.1, "delta": 0.1}),
    (finite_class.simulate_links, {"sizes": [3], "epsilon": 0.1, "trials": 2, "rng": RNG}),
    (finite_class.hard_class_sample_size, {"class_size": 5, "epsilon": 0.1, "delta": 0.1}),
    (polynomials.fit, {"x": [0, 1], "y": [0, 1], "degree": 1, "penalty": 0}),
    (coin.map_estimate, {"heads": 1, "n": 2, "a": 1, "b": 1}),
    (nested.expected, {"n": 5, "noise": 0.1, "delta": 0.1, "max_level": 2}),
    (nested.oracle_bound, {"n": 5, "noise": 0.1, "delta": 0.1, "max_level": 2}),
    (nested.simulate_srm, {"n": 5, "trials": 2, "rng": RNG, "noise": 0.1, "max_level": 2}),
    (
        partial(nested.simulate_validation, square.draw_sample(5, RNG)),
        {"m": 5, "trials": 2, "rng": RNG},
    ),
]
NEVER_VALID = [-1, math.nan, math.inf, True, np.True_, None, "many"]
ALSO_INVALID = {
    "n": [0, 2.5, 10**19],
    "epsilon": [0, 1, 1.5],
    "delta": [0, 1],
    "risk": [1.01],
    "noise": [0.6],
    "grid": [15, 2000],
    "degree": [1.5, 51],
    "heads": [3],
    "sizes": [[], [0]],
    "x": [[], [0, math.nan], [0], [[0], [1]], [0, 1j]],
    "y": [[0, math.inf], [0, 1, 2]],
}


@pytest.mark.parametrize(("function", "arguments"), CALLS)
def test_a_bad_argument_is_named(function, arguments):
    function(**arguments)
    for name in arguments:
        for value in NEVER_VALID + ALSO_INVALID.get(name, []):
            with pytest.raises((ValueError, TypeError), match=rf"\b{name}\b.* must"):
                function(**{**arguments, name: value})


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: losses.squared([1, 2], [[1], [2]]), "labels and predictions"),
        (lambda: losses.log_loss([2], [0.5]), "labels"),
        (lambda: losses.log_loss([1], [1.5]), "predictions"),
        (lambda: losses.best_constant([1, 2], losses.squared, [0, 0]), "weights"),
        (lambda: losses.best_constant([1, 2], "mean"), "loss"),
        (lambda: losses.entropy([0.5, 0.6]), "probabilities"),
        (lambda: square.Sample([[0, 0]], [0, 1]), "labels"),
        (lambda: square.Sample([0, 0], [0, 1]), "points"),
        (lambda: rectangles.Rectangle(0.6, 0.4, 0, 1), "left"),
        (lambda: rectangles.erm(square.draw_sample(1001, RNG)), "at most 1,000"),
        (lambda: rectangles.running_risk(square.Sample([[0, 0]], [1])), "no noise"),
        (lambda: rectangles.sample_sizes(1e-9, 0.05), "limit of 1,000,000"),
        (lambda: finite_class.proof_chain(1_000_001, 0.1), "at most 1,000,000"),
        (lambda: finite_class.simulate_links([5], 0.64, 10, RNG), "epsilon"),
        (lambda: polynomials.fit([0, 1e-300, 2e-300], [0, 1, 0], 2), "rescale"),
        (lambda: polynomials.fit(range(50_000), range(50_000), 49), "at most 40,000"),
        (lambda: nested.fit(square.Sample([[2, 0]], [1]), 1), "unit square"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("number", [np.float32, np.float64, Fraction, Decimal])
@pytest.mark.parametrize("whole", [np.int8, np.uint64, float, np.array])
def test_other_kinds_of_number_mean_the_same(number, whole):
    found = risk.deviation_probability(whole(100), number("0.3"), number("0.1"))
    assert found == risk.deviation_probability(100, 0.3, 0.1)
    assert finite_class.proof_chain(whole(9), number("0.29")) == finite_class.proof_chain(9, 0.29)


def test_theory_imports_only_numpy_and_the_standard_library():
    allowed = {"numpy", *sys.stdlib_module_names}
    for path in Path(theory.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                assert {alias.name.split(".")[0] for alias in node.names} <= allowed, path
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 1 or (node.module or "").split(".")[0] in allowed, path
