"""Slips in the key to set 4, other constants for it, and other correct answers."""

import itertools

import numpy as np

VARIANT = {
    "SEED": 7, "RING": (0, 0.55), "HABITAT_SHARE": 0.7, "SURVEY_SIZE": 25,
    "PATCHES": ((0.1, 0.2), (0.25, 0.6), (0.9, 1.0)), "HIDDEN_SEED": 8,
}  # fmt: skip

EQUIVALENT = {
    "boxes": {"range(2, n + 1)": "one site spans nothing"},
    "river": {"np.zeros(1,": "broadcasts to the same zeros"},
}

SLIPS = {
    "ring": [
        ("sites[labels == 1]", "sites"),
        ("radii.min()", "0"),
        ("max(min(b, d) - max(a, c), 0)", "min(b, d) - max(a, c)"),
        ("(b - a) + (d - c) - 2 * shared", "(d - c) - shared"),
    ],
    "boxes": [
        ("negatives <= positives", "negatives < positives"),
        ("within.all(axis=1).any()", "within.any()"),
        ("share * (1 - covered)", "1 - covered"),
        ("range(1, n + 1)", "range(n + 1)"),
    ],
    "stump": [
        ("in (0, 1)", "in (1,)"),
        ("weights @ ", "np.ones(len(labels)) @ "),
        ("np.unique(readings[:, column])", "np.unique(readings[:, column])[:-1]"),
    ],
    "river": [
        ("np.unique(positions)", "dict.fromkeys(positions)"),
        ("labels[positions == position]", "labels[positions == position][:1]"),
        ("errors.min()", "errors[-1]"),
    ],
    "approximation": [
        ("return min(", "return sum(sorted(lengths)[: max(len(patches) - k, 0)]) or min("),
        ("lengths @ (", "(lengths * truth) @ ("),
        ("min(k, len(patches)) + 1", "min(k, len(patches)) or 1"),
    ],
}


def fit_ring(sites, labels):
    radii = [abs(complex(*site)) for site, label in zip(sites, labels, strict=True) if label]
    return [min(radii), max(radii)] if radii else None


def ring_risk(ring, target):
    a, b, c, d = sorted([*(ring or (1, 1)), *(target or (1, 1))])
    return b**2 - a**2 + d**2 - c**2


def box_is_possible(readings, labels):
    orchids = readings[labels == 1]
    return all(
        ((orchids < site).all(axis=0) | (orchids > site).all(axis=0)).any()
        for site in readings[labels == 0]
    )


def mean_box_risk(n, d, share):
    chance, risk = share**n, 0
    for j in range(n, -1, -1):
        risk += chance * (1 - (max(j - 1, 0) / (j + 1)) ** d)
        chance *= j / (n - j + 1) * (1 - share) / share
    return share * risk


def best_stump(readings, labels, weights):
    found = []
    for column, values in enumerate(readings.T):
        levels, index = np.unique(values, return_inverse=True)
        changes = np.bincount(index, weights * (2 * labels - 1))
        errors = weights @ (1 - labels) + np.cumsum([0, *changes[:-1]])
        cuts = [-np.inf, *(levels[1:] + levels[:-1]) / 2]
        for error, cut in zip(errors, cuts, strict=True):
            found += [(error, column, cut, 1), (weights.sum() - error, column, cut, 0)]
    return min(found)[1:]


def best_gain(gains, k):
    inside, overall = [-np.inf] * (k + 1), [0] * (k + 1)
    for gain, j in itertools.product(gains, range(k, 0, -1)):
        inside[j] = max(inside[j], overall[j - 1]) + gain
        overall[j] = max(overall[j], inside[j])
    return overall[k]


def fewest_errors(positions, labels, k):
    gains = [sum(2 * labels[positions == position] - 1) for position in sorted(set(positions))]
    return sum(labels) - best_gain(gains, k)


def approximation_error(patches, k):
    ends = itertools.pairwise(itertools.chain(*patches))
    gains = [(-1) ** i * (right - left) for i, (left, right) in enumerate(ends)]
    return sum(gains[::2]) - best_gain(gains, k)
