"""Slips in the key to week 6, other constants for it, and other correct answers."""

import math

VARIANT = {
    "SIZE": 100, "BEST_RISK": 0.2, "BEST_SLACK": 0.3, "CHOSEN_SLACK": 0.05, "HEADS": 7,
    "TOSSES": 10, "HIDDEN_SEED": 6,
}  # fmt: skip

EQUIVALENT = {}

SLIPS = {
    "belief": [
        ("strength * n if averaged else strength", "strength * n"),
        ("strength * n / new_n if averaged else strength", "strength * n / new_n"),
        ("n / new_n", "new_n / n"),
    ],
    "certificate": [
        ("shares * delta", "delta"),
        ("shares * delta", "shares / shares.sum() * delta"),
        ("ceilings.min()", "(ceilings + margins)[ceilings.argmin()]"),
        ("floors.min()", "floors[ceilings.argmin()]"),
        ("floors.min()", "floors[-1]"),
        ("floors.min()", "errors.min() - margins.max()"),
    ],
}


def prior_width(strength, sigma, n, averaged):
    return math.sqrt(sigma**2 / strength / n**averaged)


def new_strength(strength, n, new_n, averaged):
    return 1 / prior_width(strength, 1, n, averaged) ** 2 / new_n**averaged


def certificate(errors, bits, shares, n, delta):
    bounds = [
        error + math.sqrt((math.log(2 ** int(b + 1)) - math.log(share * delta)) / (2 * n))
        for error, b, share in zip(errors, bits, shares, strict=True)
    ]
    floor = min(2 * error - bound for error, bound in zip(errors, bounds, strict=True))
    return bounds.index(min(bounds)), min(bounds), floor
