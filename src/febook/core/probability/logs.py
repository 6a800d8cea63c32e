"""Logarithms at the edges, for arrays already checked: ln 0 is −inf, and 0 · ln 0 is 0."""

import math

import numpy as np

from febook.core.probability.checks import Array

_TINY, _LOWEST = np.finfo(np.float64).tiny, np.finfo(np.float64).min


def ln(p: Array) -> Array:
    """Return the natural logarithm, with ln 0 = −inf and no warning."""
    with np.errstate(divide="ignore"):
        return np.log(p)


def expect(q: Array, values: Array) -> float:
    """Return Σ q · values. What has no weight adds nothing, even if it is infinite."""
    # A long dot product would wake BLAS's threads, which can take a hundred times as long.
    total = float(np.einsum("i,i", q.ravel(), values.ravel()))
    if math.isnan(total):
        total = float((q[q > 0] * values[q > 0]).sum())
    return total + 0.0  # adding 0.0 turns −0.0 into 0.0


def divergence(q: Array, p: Array) -> float:
    """Return Σ q (ln q − ln p)."""
    with np.errstate(divide="ignore", invalid="ignore"):  # Where q is 0 the term is left out.
        return expect(q, np.log(q) - np.log(p))


def entropies(rows: Array) -> Array:
    """Return −Σ p ln p along the last axis."""
    # Where p is 0 any finite logarithm gives 0 · ln 0 = 0, so this floor changes no result.
    logs = np.maximum(rows, _TINY)
    spreads: Array = 0.0 - np.einsum("...j,...j->...", rows, np.log(logs, out=logs))
    return spreads


def from_logs(logs: Array) -> Array:
    """Return the distribution, down the first axis, that is proportional to exp(logs)."""
    with np.errstate(over="ignore"):  # A difference too large to hold is −inf, whose weight is 0.
        shares: Array = np.subtract(logs, np.maximum.reduce(logs), dtype=np.float64)
    np.exp(shares, out=shares)
    shares *= 1 / np.add.reduce(shares)
    return shares


def log_sum(logs: Array) -> Array:
    """Return ln Σ exp(logs) down the first axis. It is −inf where every term is."""
    top = np.maximum.reduce(logs, initial=_LOWEST)
    total: Array = top + ln(np.add.reduce(np.exp(logs - top)))
    return total
