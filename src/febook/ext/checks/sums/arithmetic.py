"""Work out one side of a sum, as the interval in which its value must lie."""

import math
import operator
import re
import unicodedata
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import lru_cache, reduce
from typing import Any, TypeAlias

from mpmath.ctx_iv import MPIntervalContext

from febook.ext.checks.sums.tokens import CONSTANTS, FUNCTIONS, NEGATIVE, Group, Number, Token
from febook.seals.compare import is_full, last_place
from febook.seals.fractions import fraction_in

iv = MPIntervalContext()
iv.dps = 60

Interval: TypeAlias = Any
#: One interval, or one for each entry of a list such as (2, 3).
Value: TypeAlias = list[Interval]

#: Past this, a power or a factorial would take too long.
_LARGEST = 100_000
_MINUS = ("−", NEGATIVE)


class Unreadable(ValueError):
    """These numbers and signs make no sum that can be worked out."""


def as_written(number: Number) -> Decimal:
    """Return what a decimal is worth, keeping its last place.

    >>> [str(as_written(Number(text))) for text in ("1,024", "91.0%", "1.20 × 10⁻³")]
    ['1024', '0.910', '0.00120']
    """
    text = unicodedata.normalize("NFKC", number.text).replace(" × 10", "e").replace("−", "-")
    value = Decimal(re.sub("[, %]", "", text).replace("∞", "inf"))
    return value.scaleb(-2) if text.endswith("%") else value


@lru_cache(maxsize=4096)  # Drills use the same few numbers many times over.
def _around(centre: Decimal, slack: Decimal = Decimal(0)) -> Interval:
    return iv.mpf(str(centre).replace("Infinity", "inf")) + iv.mpf([str(-slack), str(slack)])


def _spanning(a: Interval, b: Interval) -> Interval:
    return iv.mpf([min(a.a, b.a), max(a.b, b.b)])


@lru_cache(maxsize=4096)
def term(number: Number) -> Interval:
    """Return a number in a sum: as it is shown, as it is sealed, or anything between."""
    shown = number.shown
    if shown and shown.fraction is not None:
        # In a stacked fraction this is only the top.
        worth = fraction_in(number.text)
        return iv.mpf(number.text) if worth is None else iv.mpf(worth.numerator) / worth.denominator
    written = as_written(number)
    if not shown or written.is_infinite():
        return _around(written)
    sealed = shown.value.copy_abs()
    is_round = is_full(sealed) and shown.digits.endswith("000")
    return _spanning(_around(written), _around(sealed, Decimal(0) if is_round else shown.doubt))


@lru_cache(maxsize=4096)
def result(number: Number, roughly: bool) -> Interval:
    """Return all that a number on its own may stand for: whatever would round to it."""
    shown = number.shown
    if (shown and shown.fraction is not None) or (written := as_written(number)).is_infinite():
        return term(number)
    is_exact = written == shown.value.copy_abs() if shown else re.fullmatch(r"[\d,]+", number.text)
    slack = last_place(written) / 2 if roughly or not is_exact else Decimal(0)
    return _spanning(term(number), _around(written, max(slack, shown.doubt) if shown else slack))


def _whole(x: Interval) -> int:
    if x.a != x.b or not 0 <= x.a <= _LARGEST or int(x) != x:
        raise Unreadable
    return int(x)


def _power(base: Interval, exponent: Interval) -> Interval:
    if _LARGEST < abs(exponent).b < iv.inf:
        raise Unreadable
    return base**exponent


def _times(a: Interval, b: Interval) -> Interval:
    """Multiply, where 0 × ln 0 is 0, as it is in every entropy."""
    return iv.zero if iv.zero in (a, b) else a * b


_OPERATIONS: dict[Token, Callable[..., Interval]] = {
    "+": operator.add,
    "−": operator.sub,
    NEGATIVE: operator.sub,
    "×": _times,
    "÷": operator.truediv,
    "!": lambda x: iv.mpf(math.factorial(_whole(x))),
    "%": lambda x: x / 100,
    "ln": iv.log,
    "log": lambda x, base=10: iv.log(x) / iv.log(base),
    "exp": lambda x: _power(iv.e, x),
    "√": lambda x, degree=2: iv.sqrt(x) if degree == 2 else _power(x, 1 / degree),
    "sin": iv.sin,
    "cos": iv.cos,
    "tan": iv.tan,
    "tanh": lambda x: 1 - 2 / (_power(iv.e, 2 * x) + 1),
}
_OF_A_LIST: dict[Token, Callable[[Interval, Interval], Interval]] = {
    "max": lambda a, b: iv.mpf([max(a.a, b.a), max(a.b, b.b)]),
    "min": lambda a, b: iv.mpf([min(a.a, b.a), min(a.b, b.b)]),
    "binomial": lambda n, k: iv.mpf(math.comb(_whole(n), _whole(k))),
}


def each(operation: Callable[..., Any], *values: Value) -> list[Any]:
    """Apply an operation entry by entry. A single number goes with every entry."""
    size = max(map(len, values))
    try:
        rows = zip(*(value * size if len(value) == 1 else value for value in values), strict=True)
        return [operation(*row) for row in rows]
    except (ValueError, TypeError, ArithmeticError):
        raise Unreadable from None


def worked_out(tokens: Sequence[Token]) -> Value:
    """Return the value of some numbers and signs, read by the rules taught at school."""
    reader = _Reader(tokens)
    value = reader.entries()
    # A division by 0 could be anything, and the root of a negative number is not real.
    has_value = all(isinstance(x, iv.mpf) and (x.a == x.b or x.delta.b < iv.inf) for x in value)
    if reader.rest or not has_value:
        raise Unreadable
    return value


class _Reader:
    """Each method reads what binds more tightly than the one above it."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self.rest = list(tokens)
        self._in_bars = False

    def _take(self, *signs: str) -> Token | None:
        return self.rest.pop(0) if self.rest and self.rest[0] in signs else None

    def entries(self) -> Value:
        value = self._ratio()
        while self._take(","):
            value = [*value, *self._ratio()]
        return value

    def _ratio(self) -> Value:
        value = self._sum()
        return each(operator.truediv, value, self._sum()) if self._take(":") else value

    def _sum(self) -> Value:
        value = self._product()
        while sign := self._take("+", *_MINUS):
            value = each(_OPERATIONS[sign], value, self._product())
        return value

    def _product(self) -> Value:
        value = self._signed()
        while (sign := self._take("×", "÷")) or self._follows_on():
            value = each(_OPERATIONS[sign or "×"], value, self._signed())
        return value

    def _follows_on(self) -> bool:
        """Whether a factor comes next with no sign before it, as in 2 ln 3 or 2(1 + 4)."""
        starts = (*FUNCTIONS, *CONSTANTS, *"|" * (not self._in_bars))
        return bool(self.rest) and (isinstance(self.rest[0], Group) or self.rest[0] in starts)

    def _signed(self) -> Value:
        if sign := self._take("+", *_MINUS):
            return each(_OPERATIONS[sign], [iv.zero], self._signed())
        value = self._atom()
        while sign := self._take("!", "%"):
            value = each(_OPERATIONS[sign], value)
        return each(_power, value, self._signed()) if self._take("^") else value

    def _atom(self) -> Value:
        token = self.rest.pop(0) if self.rest else ""
        if isinstance(token, Number):
            is_mixed = token.text.isdecimal() and self.rest and _is_fraction(self.rest[0])
            return each(operator.add, [term(token)], self._atom()) if is_mixed else [term(token)]
        if isinstance(token, Group):
            return worked_out(token.tokens)
        if token in CONSTANTS:
            return [iv.mpf({"e": iv.e, "π": iv.pi, "∞": iv.inf}[str(token)])]
        if token in _OF_A_LIST:
            return each(lambda *all_: reduce(_OF_A_LIST[token], all_), *([x] for x in self._atom()))
        if token in FUNCTIONS:
            base = [self._atom()] if self._take("_") else []
            return each(_OPERATIONS[token], self._signed(), *base)
        if token == "|" and not self._in_bars:
            self._in_bars = True
            value, self._in_bars = self._sum(), False
            if self._take("|"):
                return each(abs, value)
        raise Unreadable


def _is_fraction(token: Token) -> bool:
    """Whether this would make a mixed number, such as 2½, of a whole one before it."""
    match token:
        case Group((Group((Number(top),)), "÷", Group((Number(bottom),)))):
            return (top + bottom).isdecimal()
    return False
