"""Slips in the key to week 1, other constants for it, and other correct answers."""

import math

VARIANT = {
    "DESERT_CHANCE": 0.1, "DESERT_FORECAST": 0.3, "COAST_CHANCE": 0.55, "RAIN_CHANCE": 0.9,
    "HIDDEN_SEED": 1,
}  # fmt: skip

EQUIVALENT = {"surprise": {"== -1": "numpy takes ln 0 to be minus infinity", ").all()": "the same"}}

SLIPS = {
    "constants": [
        ("values @ chances", "values.mean()"),
        ("values[np.cumsum(chances) >= 0.5][0]", "np.median(values)"),
        ("np.argsort(values)", "np.arange(len(values))"),
    ],
    "surprise": [
        (
            "truth[possible] @ np.log(forecast[possible])",
            "forecast[possible] @ np.log(truth[possible])",
        ),
        ("truth > 0", "forecast > 0"),
        ("np.log(forecast[possible])", "np.log(forecast[possible].clip(1e-15))"),
    ],
}


def best_constants(values, chances):
    def best(loss):
        return min(sorted(values), key=lambda c: sum(chances * loss(values, c)))

    return [best(lambda y, c: y != c), sum(values * chances), best(lambda y, c: abs(y - c))]


def log_risk(truth, forecast):
    pairs = zip(truth, forecast, strict=True)
    return sum(p * math.log(1 / q) if q else math.inf for p, q in pairs if p)
