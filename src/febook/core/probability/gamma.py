"""The relatives of the factorial that counts need, for numbers already checked to be above 0.

A sum of their logarithms can cancel to a few nats from terms of 10¹⁰⁰. :func:`summed` sees when
that has cost digits, and does that sum again in decimals that are long enough.
"""

import decimal
import math
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np

from febook.core.probability.checks import Array

#: The Bernoulli numbers B₂, B₄, … B₁₂ as fractions, by their orders.
_BERNOULLI = {2: (1, 6), 4: (-1, 30), 6: (1, 42), 8: (-1, 30), 10: (5, 66), 12: (-691, 2730)}
_SERIES = [top / (bottom * order) for order, (top, bottom) in _BERNOULLI.items()]
_STIRLING = [weight / (order - 1) for order, weight in zip(_BERNOULLI, _SERIES, strict=True)]
#: From here up, those six terms of each series are right to rounding error; and to 22 places.
_LARGE, _LARGER = 12, 32
#: Below this a reciprocal may overflow.
_SMALLEST = 1e-300
_CLIMB_SCALE = math.exp(_LARGE) / math.sqrt(math.tau)
#: A sum in float64 stands if it is at least this share of its terms: eleven digits are left.
_KEPT = 1e-4
#: Decimals are slow, so where more columns than this would need them, seven digits will do.
_MANY, _KEPT_OF_MANY = 200, 1e-8
#: Up to this many entries are quicker one by one, and a block of this many stays in the cache.
_FEW, _BLOCK = 200, 8192
#: The decimal places that a sum is given beyond the size of its terms.
_PLACES = 30


class Arithmetic(NamedTuple):
    """ln, ln Γ and ψ, for arrays of floats or of decimals."""

    ln: Callable[[Any], Any]
    ln_gamma: Callable[[Any], Any]
    digamma: Callable[[Any], Any]

    def ln_beta(self, counts: Any) -> Any:
        """Return the terms of Σ ln Γ(count) − ln Γ(total). A count of 0 adds nothing."""
        total = counts.sum(axis=0, keepdims=True)
        return np.concatenate([self.ln_gamma(or_one(counts)), -self.ln_gamma(total)])


def summed(terms: Callable[..., Sequence[Any]], *tables: Array, floor: float = 0) -> Array:
    """Return the sum, for each column of the tables, of the rows of ``terms(arithmetic, *tables)``.

    Each is right to the digits above, of itself or of ``floor``, or else to twenty decimal places.
    A table of one column stands for every column.
    """
    columns = [table.reshape(len(table), table[0].size) for table in tables]
    sums: Any = 0.0
    sizes: Any = 0.0
    with np.errstate(all="ignore"):
        for rows in terms(_FLOATS, *columns):
            sums = sums + np.add.reduce(rows)
            sizes = sizes + np.add.reduce(abs(rows)) + len(rows)
        kept = (abs(sums) + floor) / sizes
    unsound = (~(kept >= _KEPT)).nonzero()[0]  # A sum that overflowed has kept NaN.
    if len(unsound) > _MANY:
        unsound = unsound[~(kept[unsound] >= _KEPT_OF_MANY)]
    for place in unsound.tolist():
        exact: list[Any] = [_decimals(t.take([place], axis=1, mode="clip")) for t in columns]
        powers = [0, *(count.adjusted() for table in exact for count in table.flat if count)]
        with decimal.localcontext(decimal.Context(prec=_PLACES + max(powers) - min(powers))):
            sums[place] = np.concatenate(terms(_DECIMALS, *exact)).sum()
    return np.asarray(sums)


def or_one(counts: Any) -> Any:
    """Stand 1 in for each count of 0."""
    return counts if counts.all() else counts + (counts == 0)


def ln_gamma(x: Array) -> Array:
    """Return ln Γ(x)."""
    if x.size > _FEW and x.min() > _SMALLEST and x.max() < 1e20:  # Beyond, its products overflow.
        return _by_blocks(_stirling, x)
    return np.array([*map(math.lgamma, x.ravel().tolist())]).reshape(x.shape)


def digamma(x: Array) -> Array:
    """Return ψ(x), the slope of ln Γ(x)."""
    slopes: Array = _by_blocks(_rest, x) + np.log(x + _LARGE) - 1 / x
    return slopes


def digamma_excess(x: Array) -> Array:
    """Return ψ(x + 1) − ln x, which tends to 1 / 2x."""
    return _by_blocks(_excess, x)


def digamma_gap(x: Array, more: Array, total: Array) -> Array:
    """Return ψ(total) − ψ(x), where x + more is the one row of ``total``. At 0 it is inf."""
    rests = _by_blocks(_rest, np.concatenate([x, total]))
    gap = _ln_one_plus(more / (x + _LARGE))
    gap += rests[-1] - rests[:-1]
    # ψ(x) = ψ(x + 1) − 1 / x. The two fractions go together, as each alone can overflow.
    with np.errstate(over="ignore", divide="ignore"):
        gap += more / total / abs(x)
    return gap


def _by_blocks(function: Callable[[Array], Array], x: Array) -> Array:
    """Return a function of each entry, in a third of the time if it takes many steps."""
    if x.size <= _BLOCK:
        return function(x)
    flat = x.ravel()
    blocks = [function(flat[start : start + _BLOCK]) for start in range(0, x.size, _BLOCK)]
    return np.concatenate(blocks).reshape(x.shape)


def _series(weights: Sequence[float], square: Array) -> Array:
    """Return Σ weight · squareⁿ, from n = 0."""
    total = weights[-1] * square
    for weight in weights[-2:0:-1]:
        total += weight
        total *= square
    total += weights[0]
    return total


def _stirling(x: Array) -> Array:
    """Return ln Γ(x) by Stirling's series at x + 12, to which Γ(x + 1) = x Γ(x) climbs."""
    top, ends = x + _LARGE, x * (x + (_LARGE - 1))
    climb = ends.copy()
    for k in range(1, _LARGE // 2):  # Two steps a term: (x + k) (x + 11 − k).
        climb *= ends + k * (_LARGE - 1 - k)
    inverse = 1 / top
    square = inverse * inverse
    # Most of ln Γ(top) is taken out of the climb before its logarithm, so that little cancels.
    fourth = square * square
    climb *= fourth * fourth * fourth * _CLIMB_SCALE
    logs: Array = (x - 0.5) * np.log(top) - (top - _LARGE) - np.log(climb)
    logs += _series(_STIRLING, square) * inverse
    return logs


def _rest(x: Array) -> Array:
    """Return ψ(x + 1) − ln(x + 12)."""
    # ψ(x + 1) = ψ(x + 2) − 1 / (x + 1) carries x up to where the series holds, two steps a term.
    far = x + (_LARGE + 1)
    ends = x * far
    pairs = 1 / (ends + _LARGE)
    for k in range(2, _LARGE // 2 + 1):
        pairs += 1 / (ends + k * (_LARGE + 1 - k))
    inverse = 1 / (x + _LARGE)
    rest: Array = (0.5 - _series(_SERIES, inverse * inverse) * inverse) * inverse
    rest -= (x + far) * pairs
    return rest


def _excess(x: Array) -> Array:
    if x.min(initial=1) < _SMALLEST:
        return _excess(np.maximum(x, _SMALLEST)) - np.log(np.minimum(x, _SMALLEST) / _SMALLEST)
    return _rest(x) + _ln_one_plus(_LARGE / x)


def _ln_one_plus(z: Array) -> Array:
    """Return ln(1 + z), to all its digits. Without AVX-512, ``log1p`` takes twice as long."""
    if z.size <= _FEW:
        return np.log1p(z)
    rounded = 1 + z
    return np.log(rounded) + (z - (rounded - 1)) / rounded


def _long_ln_gamma(count: Decimal) -> Decimal:
    """Return ln Γ by Stirling's series, after climbing by Γ(x + 1) = x Γ(x)."""
    x, climb = count + _LARGER, math.prod(count + step for step in range(_LARGER))
    rest = sum(
        top / (bottom * n * (n - 1) * x ** (n - 1)) for n, (top, bottom) in _BERNOULLI.items()
    )
    return (x - Decimal("0.5")) * x.ln() - x + _LN_ROOT_TAU + rest - Decimal(climb).ln()


def _long_digamma(count: Decimal) -> Decimal:
    x, climb = count + _LARGER, sum(1 / (count + step) for step in range(_LARGER))
    rest = sum(top / (bottom * n * x**n) for n, (top, bottom) in _BERNOULLI.items())
    return x.ln() - 1 / (2 * x) - rest - climb


_LN_ROOT_TAU = Decimal("0.918938533204672741780329736406")
_decimals = np.frompyfunc(Decimal.from_float, 1, 1)
_FLOATS = Arithmetic(np.log, ln_gamma, digamma)
_DECIMALS = Arithmetic(
    *(np.frompyfunc(f, 1, 1) for f in (Decimal.ln, _long_ln_gamma, _long_digamma))
)
