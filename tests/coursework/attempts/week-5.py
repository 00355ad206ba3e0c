"""Slips in the key to week 5, other constants for it, and other correct answers."""

import math

import numpy as np

VARIANT = {
    "CLASS_SIZE": 100, "EPSILON": 0.2, "DELTA": 0.1, "LARGER_CLASS": 10**9,
    "SMALLER_EPSILON": 0.1, "SMALLER_DELTA": 0.001, "SURVIVORS": 40, "RARE": 0.25, "HIDDEN_SEED": 5,
}  # fmt: skip

EQUIVALENT = {}

SLIPS = {
    "hedges": [
        ("np.mean(risks > epsilon)", "np.mean(risks[risks > epsilon].tolist() or [0])"),
        ("return min(risk", "return np.quantile(risks, 1 - delta) or min(risk"),
        ("least_delta(risks, risk) <=", "np.mean(risks <= risk) >="),
    ],
    "promise": [
        ("bits * np.log(2)", "bits"),
        ("2 * (price + np.log(2)) / n", "(price + np.log(2)) / (2 * n)"),
        ("best + np.sqrt", "np.sqrt"),
    ],
}


def least_delta(risks, epsilon):
    return 1 - sum(risk <= epsilon for risk in risks) / len(risks)


def least_epsilon(risks, delta):
    return np.quantile(risks, 1 - delta, method="inverted_cdf")


def promised_risk(bits, n, delta, best):
    if best:
        margin = math.sqrt((math.log(2 ** (bits + 1)) + math.log(1 / delta)) / (2 * n))
        return min(1, best + 2 * margin)
    return min(1, (math.log(2**bits) + math.log(1 / delta)) / n)
