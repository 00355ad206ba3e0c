"""Slips in the key to week 2, other constants for it, and other correct answers."""

import math

VARIANT = {
    "FEW_RULES": 5, "SMALL_SIZE": 80, "MANY_RULES": 500, "LARGE_SIZE": 160, "BUDGET": 500,
    "STOP": 120, "DELTA": 0.1, "RISK": 0.4, "HIDDEN_SEED": 2,
}  # fmt: skip

EQUIVALENT = {
    "report": {"first.sum(": "keeps the order"},
    "contenders": {"< 2 * margin": "the margin is irrational"},
}

SLIPS = {
    "report": [
        ("second[winner] if", "np.append(first[winner], second[winner]) if"),
        ("usable.mean()", "second.mean(axis=1).min()"),
        ("np.append(first, second)", "np.array([first.mean(), second.mean()])"),
    ],
    "contenders": [
        ("2 * margin", "margin"),
        ("2 * len(mistakes)", "2"),
        ("2 * len(mistakes)", "len(mistakes)"),
    ],
}


def report(first, second):
    totals = [sum(row) for row in first]
    winner = totals.index(min(totals))
    losses = [*second[winner], *(first[0] if len(totals) == 1 else [])]
    return [winner, sum(losses) / len(losses)]


def contenders(mistakes, n, delta):
    margin = math.sqrt((math.log(2 * len(mistakes)) - math.log(delta)) / 2 / n)
    lowest_ceiling = min(mistakes / n + margin)
    return [count / n - margin <= lowest_ceiling for count in mistakes]
