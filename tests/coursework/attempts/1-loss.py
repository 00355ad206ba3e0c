"""Slips in the key to set 1, other constants for it, and other correct answers."""

from collections import defaultdict

import numpy as np

VARIANT = {
    "SEED": 1, "DAYS": 45, "MEAN_DEMAND": 30, "SHORT_COST": 2, "WASTE_COST": 7,
    "HUBER_WIDTH": 2.5, "ALARM_COST": 5, "MISS_COST": 3, "HIDDEN_SEED": 2,
}  # fmt: skip

EQUIVALENT = {
    "huber": {
        "size < width": "the two pieces meet at the width",
        "range(61)": "as accurate as asked",
        "range(59)": "as accurate as asked",
        ".sum() >= 0": "a zero slope is a minimum",
        ".mean() > 0": "a mean has its sum's sign",
    }
}

SLIPS = {
    "loaves": [
        ("np.mean(", "np.sum("),
        ("np.sort(demand)[covered - 1]", "min(np.sort(demand)[covered - 1], 199)"),
        ("demand - baked", "baked - demand"),
        ("np.sort(demand)[covered - 1]", "np.quantile(demand, covered / len(demand))"),
        ("covered - 1", "len(demand) * short_cost // (short_cost + waste_cost)"),
    ],
    "huber": [
        ("np.abs(residuals)", "residuals"),
        (" - width**2 / 2", ""),
        ("return low", "return np.median(values)"),
        ("range(60)", "range(20)"),
    ],
    "dough": [
        ("scores >= ", "scores > "),
        ("[::-1]", ""),
        ("np.append(np.unique(scores), np.inf)", "np.unique(scores)"),
        (" / len(scores)", ""),
    ],
    "brier": [
        ("overall) ** 2, weights=sizes", "overall) ** 2"),
        ("np.unique(forecasts,", "np.unique(forecasts.round(1),"),
        ("rained[forecasts == value].mean()", "np.median(rained[forecasts == value])"),
    ],
    "softmax": [
        ("scores - scores.max(axis=1, keepdims=True)", "scores - scores.max()"),
        ("gradient / len(choices)", "gradient"),
        ("- picked)", "- np.log(np.exp(picked) + 1e-300))"),
    ],
}


def baking_loss(demand, baked, short_cost, waste_cost):
    short, waste = sum(demand[demand > baked] - baked), sum(baked - demand[demand < baked])
    return (short_cost * short + waste_cost * waste) / len(demand)


def best_batch(demand, short_cost, waste_cost):
    return min(range(1001), key=lambda c: baking_loss(demand, c, short_cost, waste_cost))


def huber_loss(residuals, width):
    return [r * r / 2 if abs(r) < width else width * (abs(r) - width / 2) for r in residuals]


def huber_centre(values, width):
    knots = np.unique([values - width, values + width])
    slopes = [np.clip(knot - values, -width, width).sum() for knot in knots]
    return np.interp(0, slopes, knots)


def best_threshold(scores, spoiled, alarm_cost, miss_cost):
    total = miss_cost * sum(spoiled)
    best = [float("inf"), total]
    for score in sorted(set(scores), reverse=True):
        total += sum(-miss_cost if bad else alarm_cost for bad in spoiled[scores == score])
        if total < best[1]:
            best = [score, total]
    return [best[0], best[1] / len(scores)]


def recalibrate(forecasts, rained):
    days = defaultdict(list)
    for forecast, outcome in zip(forecasts, rained, strict=True):
        days[forecast].append(outcome)
    return [sum(days[forecast]) / len(days[forecast]) for forecast in forecasts]


def brier_parts(forecasts, rained):
    least = np.mean((recalibrate(forecasts, rained) - rained) ** 2)
    return np.mean((forecasts - rained) ** 2) - least, np.var(rained) - least, np.var(rained)


def softmax_loss(scores, choices):
    return np.mean([np.logaddexp.reduce(z) - z[y] for z, y in zip(scores, choices, strict=True)])


def softmax_gradient(scores, choices):
    scores -= np.logaddexp.reduce(scores, axis=1, keepdims=True)
    return (np.exp(scores) - (np.arange(scores.shape[1]) == choices[:, None])) / len(scores)
