"""Each question's tests tell wrong answers from right ones, whatever the constants."""

import re

import pytest

from coursework.problem_sets import (
    MASTERS,
    PATHS,
    attempts,
    define,
    each_question,
    failed_tests,
    variant,
)
from ermbook.grading.sets import syntax

each_set = pytest.mark.parametrize("which", MASTERS)


@pytest.mark.parametrize("which", [which for which in MASTERS if which.isdigit()])
def test_a_project_has_the_promised_shape(which):
    master = MASTERS[which]
    assert 4 <= len(master.questions) <= 6
    assert 1 <= len(master.proofs) <= 2
    assert sum(part.points for part in master.marked) == 40


@each_set
def test_tests_are_both_visible_and_hidden_and_rubrics_add_up(which):
    master = MASTERS[which]
    for question in master.questions:
        visible = {bool(syntax.without_regions(test.code)) for test in question.tests}
        assert visible == {True, False}, question.name
    for proof in master.proofs:
        shares = re.findall(r"^- (\d) marks?:", proof.rubric, re.MULTILINE)
        assert sum(map(int, shares)) == proof.points, proof.name


@each_question
def test_plausible_slips_lose_marks(which, question):
    master = MASTERS[which]
    slips = set(attempts(which)["SLIPS"].get(question.name, ()))
    assert len(slips) >= 2, f"add two slips to attempts/{PATHS[which].name}"
    for right, wrong in slips:
        assert question.answer.count(right) == 1, f"{right!r} is not in the key exactly once"
        functions = define(master, question.answer.replace(right, wrong))
        assert failed_tests(master, question, functions), f"{wrong!r} for {right!r} goes unnoticed"


@each_question
def test_another_approach_keeps_its_marks(which, question):
    functions = attempts(which)
    assert set(question.names) <= set(functions), f"answer it in attempts/{PATHS[which].name}"
    assert failed_tests(MASTERS[which], question, functions) == []


@each_set
def test_other_constants_give_a_working_set(which, tmp_path):
    master = variant(which, tmp_path)
    for question in master.questions:
        assert failed_tests(master, question, define(master, question.answer)) == []
