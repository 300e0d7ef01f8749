"""The mathematics by brute force, sharing no code with the product. None is a missing value."""

from collections import Counter
from decimal import Decimal, localcontext
from fractions import Fraction
from itertools import combinations, pairwise


def gini(labels):
    return 1 - sum(Fraction(count, len(labels)) ** 2 for count in Counter(labels).values())


def error(labels):
    return 1 - Fraction(max(Counter(labels).values()), len(labels))


def entropy(labels):
    with localcontext(prec=70):
        shares = [Decimal(count) / len(labels) for count in Counter(labels).values()]
        return Fraction(-sum(share * share.ln() for share in shares) / Decimal(2).ln())


MEASURES = {"gini": gini, "entropy": entropy, "error": error}


def score(goes_left, labels, measure="gini"):
    sides = [[label for label, left in zip(labels, goes_left, strict=True) if left == side] for side in (True, False)]
    total = sum(len(side) * MEASURES[measure](side) for side in sides) / len(labels)
    return round(total, 50) if measure == "entropy" else total


def cuts(values, labels, measure="gini", min_leaf=1):
    """Every candidate in order, as (threshold or left group, which rows go left, score, allowed)."""

    def entry(name, goes_left):
        return (
            name,
            goes_left,
            score(goes_left, labels, measure),
            min(sum(goes_left), len(labels) - sum(goes_left)) >= min_leaf,
        )

    present, gaps = sorted({value for value in values if value is not None}), [None] * (None in values)
    if any(isinstance(value, str) for value in present):
        kinds = present + gaps
        groups = sorted(
            (0, *rest) for size in range(len(kinds) - 1) for rest in combinations(range(1, len(kinds)), size)
        )
        groups = [[kinds[place] for place in group] for group in groups]
        return [entry(group, [value in group for value in values]) for group in groups]
    found = []
    for low, high in pairwise(present):
        middle = Fraction(low + high) / 2
        ways = [
            entry(middle, [left if value is None else value <= middle for value in values]) for left in (False, True)
        ]
        found.append(min(ways, key=lambda way: (not way[3], way[2])))
    return found + ([entry(None, [value is not None for value in values])] if gaps and present else [])


def smallest(found):
    """The places of the allowed cuts that tie for the smallest score."""
    least = min((each[2] for each in found if each[3]), default=None)
    return [place for place, each in enumerate(found) if each[3] and each[2] == least]


def random_column(random, rows, kind=None):
    kind = kind or random.choice(["few", "many", "gappy", "text", "gappy text"])
    most = {"few": 3, "many": 40}.get(kind, 5)
    values = [
        random.choice("pqrst") if "text" in kind else Fraction(random.randint(-most, most), 4) for _ in range(rows)
    ]
    return [None if "gappy" in kind and random.random() < 0.25 else value for value in values]
