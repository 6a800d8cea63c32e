"""Counts as a belief about chances (the Dirichlet distribution), and what is left to learn.

Outcomes run down the first axis, as in a likelihood, and each column is a belief of its own.
A count of 0 rules its outcome out.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from febook.core.probability import checks, labels
from febook.core.probability.checks import Array
from febook.core.probability.gamma import Arithmetic, digamma_excess, digamma_gap, or_one, summed

#: The largest count. Totals and their logarithms then stay well inside a float64.
MAX_COUNT = 1e100
#: The largest count of a beta curve, which is by then a needle.
MAX_CURVE_COUNT = 1e9


def expected_chances(counts: ArrayLike) -> Array:
    """Return each count over its column's total: the chance to give each outcome next time.

    >>> expected_chances([3, 1])
    array([0.75, 0.25])
    """
    each = checked_belief("counts", counts)
    return labels.like(each / each.sum(axis=0), counts)


def expected_log_chances(counts: ArrayLike) -> Array:
    """Return the average of ln chance over the belief, ψ(count) − ψ(total).

    It lies below the logarithm of the expected chance, and further below for small counts.

    >>> expected_log_chances([3, 1]).round(6)
    array([-0.333333, -1.833333])
    """
    given = checked_belief("counts", counts)
    totals = given.sum(axis=0, keepdims=True)
    others = totals - given
    if (most := given > others).any():  # That difference would lose the small counts beside it.
        others = np.where(most, np.where(most, 0, given).sum(axis=0), others)
    return labels.like(0.0 - digamma_gap(given, others, totals), counts)


def chance_density(counts: ArrayLike, chance: ArrayLike) -> float | Array:
    """Return the height of the belief at each ``chance`` of the first of two outcomes.

    With counts a and b the height is chance^(a − 1) (1 − chance)^(b − 1), scaled so that the
    area under the curve is 1 (the beta density).

    >>> chance_density([3, 1], [0, 0.5, 1]).round(6)
    array([0.  , 0.75, 3.  ])
    """
    counts = checks.positive("counts", counts, ndim=1)
    if len(counts) != 2:
        raise ValueError(f"counts has {len(counts)} entries; a curve needs exactly two outcomes")
    rule = f"a curve takes counts up to {MAX_CURVE_COUNT:,.0f}"
    checks.require("counts", counts, counts <= MAX_CURVE_COUNT, rule)
    chance = np.minimum(checks.probabilities("chance", chance), 1)
    logs = summed(_curve, counts, chance.reshape(1, -1), floor=1)
    with np.errstate(over="ignore"):
        heights = np.exp(logs).reshape(chance.shape)
    # At an end of the curve one share is 0, and the height is 0 or infinite unless its count is 1.
    for end, count in enumerate(counts.tolist()):
        if count != 1:
            heights[chance == end] = 0 if count > 1 else np.inf
    return checks.plain(heights)


def novelty(counts: ArrayLike) -> float | Array:
    """Return the usual estimate of what one more outcome would teach, for each column.

    That is Σ chance · ½ (1 / count − 1 / total), which comes to (outcomes − 1) / (2 · total).
    It is never below :func:`exact_novelty`, and close to it once every count is large.

    >>> novelty([1, 1]), novelty([30, 10])
    (0.25, 0.0125)
    """
    counts = checked_belief("counts", counts)
    outcomes = len(counts) if counts.min() > 0 else (counts > 0).sum(axis=0)
    with np.errstate(over="ignore"):
        return checks.plain((outcomes - 1) / (2 * counts.sum(axis=0)))


def exact_novelty(counts: ArrayLike) -> float | Array:
    """Return the information about the chances that one more outcome is expected to bring.

    That is Σ chance · KL(counts after that outcome ‖ counts now), for each column. One
    outcome's KL is [ψ(count + 1) − ln count] − [ψ(total + 1) − ln total].

    >>> round(exact_novelty([1, 1]), 6), round(exact_novelty([30, 10]), 6)
    (0.193147, 0.012275)
    """
    return checks.plain(exact_novelties(checked_belief("counts", counts)))


def exact_novelties(counts: Array) -> Array:
    """Return :func:`exact_novelty` for counts that have been checked."""
    counts = np.ascontiguousarray(counts)
    totals = counts.sum(axis=0, keepdims=True)
    excess = digamma_excess(np.concatenate([or_one(counts), totals]))
    excess[:-1] -= excess[-1]
    gains: Array = np.einsum("i...,i...->...", counts / totals, excess[:-1])
    return gains


def counts_divergence(posterior: ArrayLike, prior: ArrayLike) -> float:
    """Return KL(posterior ‖ prior) between two sets of counts: the complexity of learning.

    Columns add up. Both sets must rule out the same outcomes, or the divergence is infinite.

    >>> round(counts_divergence([2, 1], [1, 1]), 6)
    0.193147
    """
    posterior, prior = labels.matched(posterior=posterior, prior=prior)
    posterior, prior = checked_belief("posterior", posterior), checked_belief("prior", prior)
    checks.same_shape(posterior=posterior, prior=prior)
    if ((prior > 0) != (posterior > 0)).any():
        return np.inf
    if not (moved := (posterior != prior).any(axis=0)).all():
        posterior, prior = posterior[:, moved], prior[:, moved]
    return max(float(summed(_divergence, posterior, prior).sum()), 0.0)


def checked_counts(name: str, counts: ArrayLike, ndim: int | None = None) -> Array:
    """Return finite numbers that are 0 or more, with an axis for the outcomes."""
    array = checks.numbers(name, counts, ndim)
    if array.ndim and checks.within(array, MAX_COUNT):
        return array
    checks.finite(name, array)
    if array.ndim == 0:
        raise ValueError(f"{name} is one number; give one count for each outcome")
    checks.require(name, array, array >= 0, "a count is 0 or more")
    checks.require(name, array, array <= MAX_COUNT, f"a count is at most {MAX_COUNT:g}")
    return array


def checked_belief(name: str, counts: ArrayLike, ndim: int | None = None) -> Array:
    """Return counts in which every column allows at least one outcome."""
    array = checked_counts(name, counts, ndim)
    if not array[0].all() and len(empty := np.argwhere(~array.any(axis=0))):
        column = f"[:, {', '.join(map(str, empty[0]))}]" if array.ndim > 1 else ""
        raise ValueError(f"{name}{column} is 0 for every outcome; to know nothing, start each at 1")
    return array


def _curve(by: Arithmetic, counts: Any, chance: Any) -> list[Any]:
    shares = or_one(np.concatenate([chance, 1 - chance]))
    return [(counts - 1) * by.ln(shares), -by.ln_beta(counts)]


def _divergence(by: Arithmetic, posterior: Any, prior: Any) -> list[Any]:
    gained = posterior - prior
    each, whole = by.digamma(or_one(posterior)), by.digamma(posterior.sum(axis=0))
    return [by.ln_beta(prior), -by.ln_beta(posterior), gained * each, -gained * whole]
