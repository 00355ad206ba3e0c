"""The labs of chapter 5 show what its prose says they show."""

import math

import numpy as np
import pytest
from matplotlib.figure import Figure

from ermbook import labs
from ermbook.theory import finite_class, square


def drawn(layer, **setting):
    ax = Figure().add_subplot()
    layer(ax, **setting)
    return ax


@pytest.mark.parametrize(("n", "epsilon"), [(1, 0.1), (10, 0.1), (10, 0.15), (100, 0.05)])
def test_bad_survivors_match_a_count_of_cells(n, epsilon):
    sample = square.draw_sample(n, np.random.default_rng(1))
    centres = square.finite_domain(10)
    truth = square.label(centres)
    count = sum(
        np.sum(h(centres) != truth) > round(100 * epsilon)
        for h in finite_class.hypotheses()
        if np.array_equal(h(sample.points), sample.labels)
    )
    _, survivors, verdict, _ = labs.bad_hypotheses().readouts
    assert survivors.function(n, epsilon, 1) == count
    assert verdict.function(n, epsilon, 1) == ("yes" if count else "no")


def test_the_hard_class_needs_what_a_simulation_says():
    needed = labs.sample_complexity().readouts[1].function(10, 0.3, 0.2)
    bits = np.random.default_rng(0).random((20_000, 9, needed)) < 1.01 * 0.3

    def misleading(n):
        return (~bits[:, :, :n].any(axis=2)).any(axis=1).mean()

    assert misleading(needed) <= 0.2 < misleading(needed - 1)


def test_the_sample_complexity_covers_the_hard_class():
    lab = labs.sample_complexity()
    bound, exact = (readout.function for readout in lab.readouts)
    for size in (1, *lab.controls[0].values):
        for epsilon in (0.05, 0.3, 0.995):
            assert 1 <= exact(size, epsilon, 0.05) <= bound(size, epsilon, 0.05)
    assert bound(3026, 0.1, 0.05) == math.ceil(math.log(3026 / 0.05) / 0.1)


def test_the_ladder_shows_what_each_link_costs():
    bars = labs.proof_chain().panels[2].layers[-1]
    costs = [text.get_text() for text in drawn(bars, epsilon=0.1).texts]
    assert costs == ["31", "37", "38", "105", "105", "111"]


def test_the_simulated_dots_lie_on_the_exact_curves():
    curves = labs.proof_chain().panels[0].layers[-1]
    dots = [line for line in drawn(curves, epsilon=0.1).lines if len(line.get_xdata()) == 20]
    assert len(dots) == 2
    for link, line in enumerate(dots):
        shown = [(int(n), rate) for n, rate in line.get_xydata() if not np.isnan(rate)]
        assert len(shown) >= 8
        for n, rate in shown:
            exact = finite_class.proof_chain(n, 0.1)[link]
            assert abs(rate - exact) <= 4 * math.sqrt(exact * (1 - exact) / 2000) + 1 / 2000


@pytest.mark.parametrize("epsilon", [0.01, 0.1, 0.3])
def test_each_number_sits_on_its_own_curve(epsilon):
    badges = drawn(labs.proof_chain().panels[0].layers[-1], epsilon=epsilon).texts
    assert [badge.get_text() for badge in badges] == list("123456")
    for link, badge in enumerate(badges):
        n, height = badge.get_position()
        before, after = (finite_class.proof_chain(int(n) + step, epsilon) for step in (-1, 2))
        assert after[link] < height < before[link]


@pytest.mark.parametrize("n", [1, 50, 120])
def test_the_chain_readouts_are_the_links(n):
    numbers = [readout.function(n, 0.1) for readout in labs.proof_chain().readouts]
    assert numbers == list(finite_class.proof_chain(n, 0.1))


def test_the_chain_opens_on_its_first_link_and_offers_the_sizes_in_the_text():
    link, n, _ = labs.proof_chain().controls
    sizes = finite_class.sample_sizes(0.1, 0.05)
    assert link.default == 1
    assert {sizes[1], sizes[5]} <= set(n.values)


@pytest.mark.parametrize("world", [("square", 0.1), ("square", 0.3), ("disc", 0.0)])
def test_the_realisable_bound_breaks_and_the_agnostic_one_holds(world):
    survivors, best, reached, bound = (r.function for r in labs.broken_assumptions().readouts)
    assert survivors(200, world) == 0
    assert math.log(3026 / 0.05) / 200 < best(world) <= reached(200, world) <= bound(200, world)
    assert bound(200, world) - best(world) == pytest.approx(math.sqrt(math.log(6052 / 0.05) / 100))
