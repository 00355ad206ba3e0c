"""Slips in the key to set 6, other constants for it, and other correct answers."""

import functools
import statistics

import numpy as np

VARIANT = {
    "SEED": 11, "LEVELS": (6.0, 1.0, 2.5), "HOURS": 50, "SIGMA": 0.4,
    "POWERS": (0.0, 4.0, 1.0, 0.0, 0.5), "FOLDS": 4, "HIDDEN_SEED": 12,
}  # fmt: skip

EQUIVALENT = {
    "steps": {
        "([1.0],": "adds the same to every candidate",
        "([-1.0],": "adds the same to every candidate",
        "range(1, n + 2)": "the extra fit is not used",
    },
    "lasso": {"range(1001)": "as accurate as asked", "range(999)": "as accurate as asked"},
}

SLIPS = {
    "steps": [
        (".var() / n", ".var()"),
        ("return fits[n]", "return fits[n] if n <= 12 else readings"),
        ("(end - i) * readings[i:end].var() / n", "readings[i:end].var()"),
        ("readings[start:end].mean()", "np.median(readings[start:end])"),
    ],
    "lasso": [
        ("np.sign(z) * np.maximum(np.abs(z) - t, 0)", "np.maximum(z - t, 0)"),
        ("penalty / 2", "penalty"),
        ("range(1000)", "range(1)"),
        ("penalty / 2", "penalty / (2 * n)"),
    ],
    "priors": [
        ("+ a - 1", "+ a"),
        ("len(counts) + b", "len(counts) + 1 / b"),
        ("+ alphas - 1", "+ alphas"),
    ],
    "folds": [
        ("np.arange(len(readings)) % k", "np.arange(len(readings)) * k // len(readings)"),
        ("fit(inputs[~held], readings[~held])", "fit(inputs, readings)"),
        ("squares.mean()", "np.mean([squares[i::k].mean() for i in range(k)])"),
        ("ddof=1", "ddof=0"),
        ("best.std(ddof=1)", "errors.std(axis=1, ddof=1)"),
        (" / np.sqrt(len(best))", ""),
    ],
    "shortcut": [
        ("n * penalty", "penalty"),
        ("n * penalty", "(n - 1) * penalty"),
        ("(1 - leverage)", "(1 - leverage.mean())"),
    ],
}


def fit_steps(readings, penalty):
    @functools.cache
    def best_from(start):
        options = []
        for end in range(start + 1, len(readings) + 1):
            piece = readings[start:end]
            cost, rest = best_from(end) if end < len(readings) else (-penalty, [])
            cost += penalty + np.sum((piece - piece.mean()) ** 2) / len(readings)
            options.append((cost, [piece.mean()] * len(piece) + rest))
        return min(options)

    return best_from(0)[1]


def soft_threshold(z, t):
    return np.where(z > t, z - t, np.where(z < -t, z + t, 0))


def lasso(usage, readings, penalty):
    step = 1 / np.linalg.norm(usage, 2) ** 2
    weights = np.zeros(usage.shape[1])
    for _ in range(8000):
        moved = weights + step * usage.T @ (readings - usage @ weights)
        weights = soft_threshold(moved, step * penalty * len(usage) / 2)
    return weights


def rate_map(counts, a, b):
    return np.average([np.mean(counts), (a - 1) / b], weights=[len(counts), b])


def causes_map(causes, alphas):
    total = len(causes) + sum(alphas) - len(alphas)
    return [(list(causes).count(k) + alpha - 1) / total for k, alpha in enumerate(alphas)]


def cross_validate(fit, inputs, readings, k):
    total = 0
    for fold in range(k):
        rest = np.concatenate([np.arange(j, len(inputs), k) for j in range(k) if j != fold])
        total += sum((fit(inputs[rest], readings[rest])(inputs[fold::k]) - readings[fold::k]) ** 2)
    return total / len(inputs)


def choose_penalty(penalties, errors):
    best = min(errors.tolist(), key=sum)
    limit = statistics.mean(best) + (statistics.variance(best) / len(best)) ** 0.5
    return next(penalties[j] for j in np.argsort(-penalties) if errors[j].mean() <= limit)


def left_out_residuals(usage, readings, penalty):
    left, singular, _ = np.linalg.svd(usage, full_matrices=False)
    kept = singular**2 / (singular**2 + len(usage) * penalty)
    return (readings - left @ (kept * (readings @ left))) / (1 - left**2 @ kept)
