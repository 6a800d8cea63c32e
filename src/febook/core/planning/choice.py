"""From scores to choices: softmax, precision and habit."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from febook.core.probability import checks, labels
from febook.core.probability.checks import Array
from febook.core.probability.logs import from_logs, ln

#: Scores this close, as a share of their size, differ only by rounding error and count as tied.
TIE = 1e-12


def softmax(values: ArrayLike) -> Array:
    """Return exp(values) / Σ exp(values).

    >>> softmax([0, 1]).round(6)
    array([0.268941, 0.731059])
    """
    logs = checks.logarithms("values", values, ndim=1)
    if logs[0] == -np.inf and logs.max() == -np.inf:
        raise ValueError("values are all -inf; at least one must be finite")
    return labels.like(from_logs(logs), values)


def policy_probabilities(
    scores: ArrayLike, precision: float = 1.0, habits: ArrayLike | None = None
) -> Array:
    """Return softmax(ln habits − precision · G), given G for each policy.

    At precision 0 habit alone chooses. At ``inf`` the lowest G does, and ties are shared.

    >>> policy_probabilities([1, 2], precision=2).round(6)
    array([0.880797, 0.119203])
    >>> policy_probabilities([1, 2, 1], precision=float("inf"))
    array([0.5, 0. , 0.5])
    """
    given = scores, habits = labels.matched(scores=scores, habits=habits)
    return labels.like(from_logs(log_weights(scores, precision, habits)), *given)


def log_weights(scores: ArrayLike, precision: float, habits: ArrayLike | None) -> Array:
    """Return ln habits − precision · G, give or take a constant."""
    g = checks.numbers("scores", scores, ndim=1)
    if not (least := g.item(g.argmin())) > -np.inf:
        checks.require("scores", g, g > -np.inf, "it must be a finite number or inf")
    precision = checked_precision(precision)
    if habits is None:
        if least < np.inf and 0 < precision < np.inf:
            with np.errstate(over="ignore"):
                logs: Array = least - g
                return np.multiply(logs, precision, out=logs)
        return weighed(g, precision, None)
    habits = checks.distribution("habits", habits)
    checks.same_length(scores=g, habits=habits)
    return weighed(g, precision, ln(habits))


def weighed(g: Array, precision: float | Array, log_habits: Array | None) -> Array:
    """Return the same down the first axis, for numbers already checked."""
    if log_habits is not None:
        g = np.where(log_habits > -np.inf, g, np.inf)
    least = g.min(axis=0)
    if least.max() == np.inf and ((least == np.inf) & (precision > 0)).any():
        raise ValueError(
            "G is inf for every policy that can be chosen: each may lead to an outcome that is "
            "preferred with probability 0. Give that outcome a small probability"
        )
    return (0.0 if log_habits is None else log_habits) - penalties(g, precision, least)


def penalties(g: Array, precision: float | Array, least: Array | None = None) -> Array:
    """Return precision · (G − lowest G) down the first axis, where 0 · inf is 0.

    Several precisions are one for each place on the last axis. Give the lowest G if it is known.
    """
    least = g.min(axis=0) if least is None else least
    if isinstance(precision, np.ndarray):
        with np.errstate(invalid="ignore", over="ignore"):
            soft = np.where(precision > 0, precision * penalties(g, 1.0, least), 0.0)
        hard = precision == np.inf
        return np.where(hard, penalties(g, np.inf, least), soft) if hard.any() else soft
    if precision == 0:
        return np.zeros(g.shape)
    if precision == np.inf:
        return np.where(lowest(g, least), 0.0, np.inf)
    with np.errstate(invalid="ignore", over="ignore"):
        return np.fmax(precision * (g - least), 0.0)  # fmax takes inf − inf as 0.


def lowest(g: Array, least: Array | None = None) -> NDArray[np.bool_]:
    """Say which scores are the lowest down the first axis, counting ties."""
    least = g.min(axis=0) if least is None else least
    tied: NDArray[np.bool_] = g <= least + TIE * np.maximum(abs(least), 1.0)
    return tied


def checked_precision(precision: float) -> float:
    """Return a precision from 0 to inf."""
    if type(precision) is float and precision >= 0:
        return precision
    value = checks.numbers("precision", precision, ndim=0)
    checks.require("precision", value, value >= 0, "it must be 0 or more")
    return float(value)
