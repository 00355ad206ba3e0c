"""Slips in the key to week 3, other constants for it, and other correct answers."""

import math

VARIANT = {"COARSE": 20, "SIZE": 900, "STANDARD_SHARE": 0.1, "HIDDEN_SEED": 3}

EQUIVALENT = {"minimisers": {".mean(axis=1)": "keeps the order"}}

SLIPS = {
    "minimisers": [
        ("wrong[:, sample]", "wrong[:, np.unique(sample)]"),
        ("wrong[:, sample].sum(axis=1)", "wrong[:, sample] @ mass[sample]"),
        ("mistakes == mistakes.min()", "[mistakes.argmin()]"),
    ],
    "coins": [
        ("risks.argmin()", "np.abs(candidates - heads / n).argmin()"),
        ("risks.min()", "risks.min() * n"),
        ("risks.argmin()", "(candidates**heads * (1 - candidates) ** (n - heads)).argmax()"),
    ],
}


def erm_range(rules, labels, mass, sample):
    groups = {}
    for rule in rules:
        mistakes = sum(rule[x] != labels[x] for x in sample)
        groups.setdefault(mistakes, []).append(1 - mass[rule == labels].sum())
    risks = sorted(groups[min(groups)])
    return [risks[0], risks[-1]]


def most_likely(candidates, heads, n):
    share = heads / n
    fit, best = max((share * math.log(t) + (1 - share) * math.log1p(-t), t) for t in candidates)
    return best, -fit
