"""Slips in the key to set 5, other constants for it, and other correct answers."""

import itertools
import math
from collections import Counter

import numpy as np

VARIANT = {
    "SEED": 9, "CULPRIT": (None, 0, 0, None, 1), "CHANCE_ON": 0.35, "RUNS": 25,
    "EPSILON": 0.05, "DELTA": 0.2, "HIDDEN_SEED": 10,
}  # fmt: skip

EQUIVALENT = {
    "eliminate": {"column[-1]": "the column is constant"},
    "risk": {"strict=False": "the lengths are equal"},
    "votes": {":])[-1]": "there is one row"},
    "misled": {"len(bad) + 2": "no set is that large"},
}

SLIPS = {
    "eliminate": [
        ("return None", "return (None,) * settings.shape[1]"),
        ("column.min() == column.max()", "column.all()"),
        ("!= crashed).any()", "!= crashed).all()"),
    ],
    "risk": [
        ("2 * all_fire(rule, target)", "all_fire(rule, target)"),
        ("all_fire(rule, target)", "all_fire(rule) * all_fire(target)"),
        ("return 0.0", "return 1.0"),
    ],
    "votes": [
        ("all_rules(len(query))", "all_rules(len(query))[1:]"),
        (
            "np.array_equal(predict(rule, settings), crashed)",
            "all(predict(rule, settings) >= crashed)",
        ),
        (">= len(said)", "> len(said)"),
    ],
    "misled": [
        ("> epsilon", ">= epsilon"),
        ("len(bad) + 1", "3"),
        ("np.any(", "np.all("),
        ("return exact,", "return 1 - np.prod(1 - (~bad @ mass) ** n),"),
    ],
    "occam": [
        (" * 2**k", ""),
        ("(d + 2)", "(d + 1)"),
        ("demand is not None", "bool(demand)"),
        ("-rule.count(None)", "rule.count(None)"),
    ],
}


def demands(rule):
    return {(switch, value) for switch, value in enumerate(rule) if value is not None}


def as_rule(pairs, d):
    return tuple(map(dict(pairs).get, range(d)))


def fires(pairs, setting):
    return pairs is not None and all(setting[switch] == value for switch, value in pairs)


def most_specific(settings, crashed):
    if not any(crashed):
        return None
    kept = set.intersection(*map(demands, settings[crashed == 1]))
    if any(fires(kept, setting) for setting in settings[crashed == 0]):
        raise ValueError
    return as_rule(kept, len(settings[0]))


def rule_risk(rule, target, chances):
    states = Counter({(rule is not None, target is not None): 1.0})
    for j, on in enumerate(chances):
        before, states = states, Counter()
        for ((a, b), mass), value in itertools.product(before.items(), (0, 1)):
            alive = a and rule[j] != 1 - value, b and target[j] != 1 - value
            states[alive] += mass * (on if value else 1 - on)
    return states[True, False] + states[False, True]


def version_space(settings, crashed):
    rules = [None, *map(demands, itertools.product((0, 1, None), repeat=settings.shape[1]))]
    yield rules
    for setting, label in zip(settings, crashed, strict=True):
        rules = [rule for rule in rules if fires(rule, setting) == label]
        yield rules


def count_votes(settings, crashed, query):
    *_, rules = version_space(settings, crashed)
    crash = sum(fires(rule, query) for rule in rules)
    return crash, len(rules) - crash


def halving_mistakes(settings, crashed):
    sizes = itertools.pairwise(map(len, version_space(settings, crashed)))
    return sum(2 * b + label <= a for (a, b), label in zip(sizes, crashed, strict=True))


def misleading_chance(wrong, mass, n, epsilon):
    bad = [region for region in wrong if mass[region].sum() > epsilon]

    def all_refuted(regions, allowed):
        if not regions:
            return mass[allowed].sum() ** n
        return all_refuted(regions[1:], allowed) - all_refuted(regions[1:], allowed & ~regions[0])

    exact = 1 - all_refuted(bad, np.ones(len(mass), dtype=bool))
    return exact, sum((1 - mass[region].sum()) ** n for region in bad)


def occam_bound(rule, d, n, delta):
    choices = [2 * (d - i) / (i + 1) for i in range(len(demands(rule or ())))]
    return sum(map(math.log, [d + 2, 1 / delta, *choices])) / n


def shortest_rule(settings, crashed):
    possible = demands(most_specific(settings, crashed))
    for size in itertools.count():
        for pairs in itertools.combinations(possible, size):
            if not any(fires(pairs, setting) for setting in settings[crashed == 0]):
                return as_rule(pairs, len(settings[0]))
