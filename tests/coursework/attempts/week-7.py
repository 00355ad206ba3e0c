"""Slips in the key to week 7, other constants for it, and other correct answers."""

from fractions import Fraction

VARIANT = {"POINTS": 9, "WIDTH": 0.5, "FAR": 2, "CLASSES": 50, "DIMENSION": 1, "HIDDEN_SEED": 7}

EQUIVALENT = {"dimension": {"len(inputs) + 2": "no set is that large"}}

SLIPS = {
    "dimension": [
        ("itertools.combinations(inputs, size)", "[tuple(range(size))]"),
        ("len(set(map(tuple, rules[:, s]))) ==", "len(rules) >="),
        ("len(inputs) + 1", "len(inputs)"),
    ],
    "deal": [
        ("int(sample @ ghost)", "0"),
        ("np.sum(sample != ghost)", "np.sum(ghost)"),
        ("int(np.sum(sample != ghost))", "np.sum(sample != ghost)"),
    ],
}


def vc_dimension(rules):
    best = 0
    for mask in range(2 ** rules.shape[1]):
        codes = rules @ [2**i for i in range(rules.shape[1])] & mask
        if len(set(codes.tolist())) == 2 ** mask.bit_count():
            best = max(best, mask.bit_count())
    return best


def deal_chance(sample, ghost, allowed):
    ways = [1] + [0] * allowed
    for mine, other in zip(sample, ghost, strict=True):
        padded = [0, *ways]
        ways = [padded[j + 1 - mine] + padded[j + 1 - other] for j in range(allowed + 1)]
    return Fraction(sum(ways), 2 ** len(sample))
