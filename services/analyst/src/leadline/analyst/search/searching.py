"""Finds the few segments that moved otherwise than the rest."""

from itertools import combinations

import numpy as np

from leadline.analyst.search.leaves import Cause, Findings, Leaves


def search(leaves: Leaves) -> Findings:
    actual, expected = leaves.actual, leaves.expected
    if leaves.actual_denominator is not None and leaves.expected_denominator is not None:
        expected = expected * leaves.actual_denominator / np.where(expected != 0, leaves.expected_denominator, 1)
    rest = np.ones(len(actual), dtype=bool)
    causes: list[Cause] = []
    while True:
        a, e, codes = actual[rest], expected[rest], leaves.codes[rest]
        if not e.sum() > 0:
            return Findings(causes, 0.0, 0.0)
        ratio = a.sum() / e.sum()
        residual, size = a - ratio * e, np.abs(a) + np.abs(e)
        dispersion = max((residual**2).sum() / size.sum(), 1e-9 * size.mean())
        best, where = 0.0, {}
        for depth in (1, 2):
            for columns in combinations(range(codes.shape[1]), depth):
                values, group = np.unique(codes[:, columns], axis=0, return_inverse=True)
                variance = dispersion * np.bincount(group, size) + 1e-300
                score = np.bincount(group, residual) ** 2 / variance / 2 - np.log(len(values)) - 2 * depth
                if score.max() > best:
                    best, where = score.max(), dict(zip(columns, values[score.argmax()].tolist(), strict=True))
        if not where:
            z = (a.sum() - e.sum()) ** 2 / (dispersion * size.sum())
            return Findings(causes, float(ratio - 1), float(1 - np.exp(-z / 4)))
        causes.append(Cause(where, float(1 / (1 + np.exp(-best)))))
        rest &= ~(leaves.codes[:, list(where)] == list(where.values())).all(axis=1)
