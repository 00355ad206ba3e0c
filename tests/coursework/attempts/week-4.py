"""Slips in the key to week 4, other constants for it, and other correct answers."""

import numpy as np

VARIANT = {"SIZE": 50, "EPSILON": 0.15, "HOLE": 0.05, "INSPECTED": 100, "HIDDEN_SEED": 4}

EQUIVALENT = {}

SLIPS = {
    "split": [
        ("min(1 - b, b - a)", "1 - b"),
        ("risk - least", "risk"),
        ("max(b - max(a, t), 0)", "b - max(a, t)"),
    ],
    "strips": [
        ("(a**k + epsilon / 2) ** (1 / k)", "a + epsilon / 2"),
        ("b**k - epsilon / 2", "b**k - epsilon / 4"),
        ("b**k - a**k <= epsilon", "b - a <= epsilon"),
    ],
}


def split_risk(a, b, t):
    def risk(threshold):
        first, second, third, fourth = sorted([a, b, threshold, 1])
        return second - first + fourth - third

    least = min(map(risk, (0, a, b, 1)))
    return [least, risk(t) - least]


def strips(a, b, k, epsilon):
    ends = np.array([a, b]) ** k + [epsilon / 2, -epsilon / 2]
    return np.exp(np.log(ends) / k) if ends[0] < ends[1] else None
