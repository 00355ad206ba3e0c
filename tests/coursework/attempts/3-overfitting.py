"""Slips in the key to set 3, other constants for it, and other correct answers."""

import bisect
import heapq
import math

import numpy as np

VARIANT = {
    "SEED": 5, "FAULTS": 120, "EPSILON": 0.005, "URGENT": (0.15, 0.4), "NOISE": 0.1,
    "PEAK_RATE": 5.5, "LOGGED_HOURS": 70, "HIDDEN_SEED": 6,
}  # fmt: skip

EQUIVALENT = {
    "lookup": {
        "3 ** 40": "still large enough",
        "2 ** 41": "still large enough",
        "2 ** 39": "still large enough",
    },
    "neighbours": {
        ".mean(axis=2)": "keeps the order of the distances",
        "lead >= 0": "a tie is settled before",
        "lead > -1": "a tie is settled before",
    },
    "calls": {"strict=False": "the lengths are equal"},
}

SLIPS = {
    "lookup": [
        ("labels * chances", "chances"),
        ("(1 - chances) ** n", "np.exp(-n * chances)"),
        ("<= epsilon", "< epsilon"),
        ("-1, 2**40", "0, 2**40"),
    ],
    "neighbours": [
        ("(queries[:, None] - points) ** 2", "abs(queries[:, None] - points)"),
        ("np.where(lead == 0, nearest[:, 0], lead > 0)", "lead > 0"),
        ('np.argsort(distances, axis=1, kind="stable")', "np.argsort(-distances)[:, ::-1]"),
    ],
    "noise": [
        ("labels[order]", "labels"),
        ("wrong * (1 - noise) + (1 - wrong) * noise", "wrong + noise"),
        ("[[0], middles, [1]]", "[[readings.min()], middles, [readings.max()]]"),
    ],
    "calls": [
        (" + math.lgamma(count + 1)", ""),
        ("elif count > 0", "elif count >= 0"),
        ("np.full(blocks, counts.mean())", "np.zeros(blocks)"),
        ("total / len(counts)", "total"),
    ],
    "waiting": [
        ("closed.sum() / times.sum()", "1 / times.mean()"),
        ("times.sum()", "(times @ closed or 1)"),
        ("rate * times - closed * math.log(rate)", "-np.log(rate**closed * np.exp(-rate * times))"),
    ],
    "lunch": [
        ("product(range(m), repeat=n)", "combinations_with_replacement(range(m), n)"),
        ("product(range(m), repeat=n)", "permutations(range(m), min(m, n))"),
        ("!= truth for", "< truth for"),
    ],
}


def lookup_risk(chances, labels, n):
    return sum(p * math.exp(n * math.log1p(-p)) for p in chances[labels == 1])


def tickets_needed(chances, labels, epsilon):
    return bisect.bisect_left(
        range(10**9), -epsilon, key=lambda n: -lookup_risk(chances, labels, n)
    )


def neighbour_vote(points, labels, queries, k):
    answers = []
    for query in queries:
        closest = heapq.nsmallest(k, range(len(points)), key=lambda i: math.dist(points[i], query))
        answers.append(round(labels[closest].mean() + (labels[closest[0]] - 0.5) / (2 * k)))
    return answers


def neighbour_risk(readings, labels, urgent, noise):
    risk = 0
    for x, label in zip(readings, labels, strict=True):
        left = max(((x + other) / 2 for other in readings if other < x), default=0)
        right = min(((x + other) / 2 for other in readings if other > x), default=1)
        overlap = max(0, min(right, urgent[1]) - max(left, urgent[0]))
        ones = noise * (right - left) + (1 - 2 * noise) * overlap
        risk += right - left - ones if label else ones
    return risk


def poisson_risk(rates, counts):
    if (counts[rates == 0] > 0).any():
        return math.inf
    factorials = [math.log(math.factorial(count)) for count in counts]
    return np.mean(rates - counts * np.log(np.where(counts > 0, rates, 1)) + factorials)


def fit_rates(hours, counts, blocks):
    totals = np.bincount(hours, counts, 24).reshape(blocks, -1).sum(axis=1)
    visits = np.bincount(hours, minlength=24).reshape(blocks, -1).sum(axis=1)
    rates = np.where(visits, totals / np.maximum(visits, 1), np.mean(counts))
    return np.kron(rates, np.ones(24 // blocks))


def waiting_risk(rate, times, closed):
    return (rate * sum(times) - np.count_nonzero(closed) * np.log(rate)) / len(times)


def fit_waiting(times, closed):
    return (
        1 / (times[closed == 1].mean() + times[closed == 0].sum() / sum(closed))
        if any(closed)
        else 0
    )


def world_risks(learner, m, n):
    def mean_risk(world, faults):
        if len(faults) < n:
            return sum(mean_risk(world, [*faults, x]) for x in range(m)) / m
        return np.abs(learner(np.array(faults), np.take(world, faults)) - world).mean()

    return {world: mean_risk(world, []) for world in np.ndindex((2,) * m)}
