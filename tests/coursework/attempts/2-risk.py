"""Slips in the key to set 2, other constants for it, and other correct answers."""

import bisect
import functools
import math
import statistics

import numpy as np

VARIANT = {
    "SEED": 3, "SHARES": (0.4, 0.3, 0.2, 0.1), "TEST_SIZE": 75, "DELTA": 0.01,
    "ENTRY_RISKS": (0.1, 0.4, 0.12), "STEP": 2, "HIDDEN_SEED": 4,
}  # fmt: skip

EQUIVALENT = {
    "limit": {
        "n = errors\n": "F is 1 up to n = errors",
        "n = 1\n": "F is 1 up to n = errors",
        "n = errors + 0": "F is 1 up to n = errors",
        "range(1, 42)": "as accurate as asked",
        "range(1, 40)": "as accurate as asked",
        "trial)[:errors + 1].sum() > delta": "F is continuous",
        "target)[:errors + 1].sum() >= delta": "differs only by rounding, which is not tested",
    },
    "reuse": {"<= ones": "one changed label always moves the count"},
}

SLIPS = {
    "strata": [
        ("ddof=1", "ddof=0"),
        ("shares[crop] ** 2", "shares[crop]"),
        ("np.flatnonzero(shares)", "range(len(shares))"),
    ],
    "limit": [
        ("trial)[: errors + 1]", "trial)[: max(errors, 1)]"),
        (">= delta", ">= delta / 2"),
        ("range(1, 41)", "range(1, 11)"),
        ("return n", "return n - 1"),
    ],
    "winner": [
        ("more[:j]", "at_least[:j]"),
        ("at_least[j + 1 :]", "more[j + 1 :]"),
        (".sum() / n", ".sum()"),
    ],
    "reuse": [
        ("> 0)", ">= 0)"),
        ("np.sign(guesses.shape[1] - 2 * errors)", "np.sign(guesses.shape[1] // 2 - errors)"),
        ("ones - sum(labels)", "int(leaderboard(np.eye(n, dtype=int)[-1]) < ones)"),
    ],
    "ladder": [
        ("count <= ", "count < "),
        ("n + 1 - drops * (step - 1)", "n + 1"),
        ("math.comb(m - 1, drops)", "float(math.comb(m - 1, drops))"),
    ],
}


def stratified_risk(losses, crops, shares):
    groups = [(w, losses[crops == g].tolist()) for g, w in enumerate(shares) if w > 0]
    errors = [w * statistics.stdev(own) / len(own) ** 0.5 for w, own in groups]
    return sum(w * statistics.fmean(own) for w, own in groups), math.hypot(*errors)


def binomial(k, n, p):
    if p in (0, 1):
        return float(k == n * p)
    ways = math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)
    return math.exp(ways + k * math.log(p) + (n - k) * math.log(1 - p))


def upper_limit(errors, n, delta):
    def ruled_out(step):
        return sum(binomial(k, n, step / 2e6) for k in range(errors + 1)) < delta

    return bisect.bisect(range(2_000_001), False, key=ruled_out) / 2e6


def photographs_needed(errors, target, delta):
    sizes = range(errors + 1, 5001)
    return sizes[bisect.bisect(sizes, False, key=lambda n: upper_limit(errors, n, delta) <= target)]


def wins(risks, n):
    laws = [[binomial(k, n, risk) for k in range(n + 1)] for risk in risks]
    for j, law in enumerate(laws):
        yield [
            chance * math.prod(sum(other[k + (i < j) :]) for i, other in enumerate(laws) if i != j)
            for k, chance in enumerate(law)
        ]


def winning_chances(risks, n):
    return [sum(row) for row in wins(risks, n)]


def winning_score(risks, n):
    return sum(k / n * chance for row in wins(risks, n) for k, chance in enumerate(row))


def combine(guesses, errors):
    n = len(guesses[0])
    voters = [row ^ (2 * e > n) for row, e in zip(guesses, errors, strict=True) if 2 * e != n]
    return [sum(row[i] for row in voters) > len(voters) / 2 for i in range(n)]


def read_labels(leaderboard, n):
    counts = [leaderboard([1] * i + [0] * (n - i)) for i in range(n)]
    return np.diff([*counts, n - counts[0]]) < 0


def ladder(errors, step):
    shown = np.full(len(errors), errors[0])
    for i, count in enumerate(errors):
        if shown[i] - count >= step:
            shown[i:] = count
    return shown


def count_replies(n, m, step):
    @functools.cache
    def onwards(last, left):
        following = [last, *range(last - step + 1)]
        return sum(onwards(count, left - 1) for count in following) if left else 1

    return sum(onwards(first, m - 1) for first in range(n + 1))
