"""Decide whether the sides of a chain that are made of numbers bear out its signs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from febook.ext.checks.sums.arithmetic import (
    Interval,
    Unreadable,
    Value,
    as_written,
    each,
    iv,
    result,
    worked_out,
)
from febook.ext.checks.sums.chains import Side, chains, leaves
from febook.ext.checks.sums.tokens import NEGATIVE, Group, Number, Token
from febook.seals.compare import last_place

#: How near "≈" must be, where no decimal on its own says how near.
_ROUGHLY = iv.mpf(["0.95", "1.05"])
_ESCAPE = "write its sign as \\lit{=} (in prose, {lit}`=`)"


@dataclass(frozen=True)
class Verdict:
    """One comparison: the last number in it, and what is wrong, if anything."""

    number: Number | None
    fault: str = ""


def judge(chain: list[Side]) -> Iterator[Verdict]:
    """Compare each side that is made of numbers with the next such side."""
    numeric = [at for at, side in enumerate(chain) if side.is_numeric]
    for first, second in pairwise(numeric):
        left, right = chain[first], chain[second]
        relations = {side.relation for side in chain[first + 1 : second + 1]} - {"="} or {"="}
        units = left.units | right.units
        if len(relations) == 1 and (len(units) < 2 or units == {"nat", "bit"}):
            numbers = [t for t in leaves([*left.tokens, *right.tokens]) if isinstance(t, Number)]
            yield Verdict(numbers[-1] if numbers else None, _fault(left, relations.pop(), right))


def _fault(left: Side, relation: str, right: Side) -> str:
    def written() -> str:
        return f"{_spelt(left.tokens)} {relation} {_spelt(right.tokens)}"

    try:
        values = _values(left, relation, right)
        if len(values[0]) != len(values[1]):
            raise Unreadable
        if all(each(lambda a, b: _holds(a, relation, b), *values)):
            return ""
        seen = [worked_out(_as_seen(side.tokens)) for side in (left, right)]
    except Unreadable:
        return (
            f"the sum {written()} cannot be worked out. Write every term, with + − × ÷, "
            f"fractions, powers, roots, ln and exp; or, if it cannot be so written, {_ESCAPE}"
        )
    worth = (", ".join(map(_middle, value)) for value in seen)
    return (
        "the sum {} is false: the left is {} and the right is {}. ".format(written(), *worth)
        + f"Check each seal's name and each sign. Only if it is meant to be false, {_ESCAPE}"
    )


def _values(left: Side, relation: str, right: Side) -> list[Value]:
    """Return both sides. Only one may be the other's rounding: the one with fewer decimals."""
    stated = [side for side in (right, left) if _stated(side)]
    rounded = max(stated, key=_coarseness) if stated and relation in "=≈" else None
    values = []
    for side in (left, right):
        value = worked_out(side.tokens)
        if side is rounded:
            value = [_result(entry, relation == "≈") for entry in _stated(side)]
        if side.units == {"bit"} and "nat" in left.units | right.units:
            value = [x * iv.log(2) for x in value]
        values.append(value)
    if relation == "≈" and not (rounded and _coarseness(rounded) < 1):
        values[0] = [x * _ROUGHLY for x in values[0]]
    return values


def _stated(side: Side) -> list[Side]:
    """Return the entries of a side, if each is a number on its own, as in 0.5 or (0.2, 0.8)."""
    match side.tokens:
        case [Group(inside)]:
            entries = [entry for chain in chains(inside) for entry in chain]
        case _:
            entries = [side]
    return entries if all(entry.alone for entry in entries) else []


def _coarseness(side: Side) -> float:
    """Return the last place of a stated number. A fraction or ∞ has none."""
    number = _stated(side)[0].alone
    if not number or number.text == "∞" or (number.shown and number.shown.fraction is not None):
        return 0
    return float(last_place(as_written(number)))


def _result(entry: Side, roughly: bool) -> Interval:
    sign = -1 if entry.tokens[0] in ("−", NEGATIVE) else 1
    return sign * result(entry.alone, roughly) if entry.alone else None


def _holds(a: Interval, relation: str, b: Interval) -> bool:
    if relation in "=≈":
        return bool(a.a <= b.b and b.a <= a.b)
    low, high = (a, b) if relation in "<≤" else (b, a)
    is_same = low == high
    return bool(low.a < high.b and not is_same if relation in "<>" else low.a <= high.b)


def _as_seen(tokens: Sequence[Token]) -> list[Token]:
    """Forget the seals, to get what a reader would from the digits on the page."""

    def seen(token: Token) -> Token:
        if isinstance(token, Group):
            return Group(tuple(_as_seen(token.tokens)))
        if isinstance(token, Number) and token.shown and token.shown.fraction is None:
            return Number(token.text)
        return token

    return [*map(seen, tokens)]


def _middle(x: Interval) -> str:
    return f"{float(x.a if x.a == x.b else x.mid):.7g}".replace("-", "−")


def _spelt(tokens: Sequence[Token]) -> str:
    def spell(token: Token) -> str:
        if isinstance(token, Group):
            inside = _spelt(token.tokens)
            return inside if len(token.tokens) == 1 else f"({inside})"
        return token.text if isinstance(token, Number) else str(token)

    return " ".join(map(spell, tokens)).replace(f"{NEGATIVE} ", "−").replace(" ,", ",")
