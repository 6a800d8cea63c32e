"""Turn prose, and the MathML of a formula, into one stream of numbers, signs and words."""

import re
import unicodedata
import xml.etree.ElementTree as ET
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from febook.ext.checks.values import STOOD_IN
from febook.seals.shown import Shown


class Number(NamedTuple):
    """A number as the reader sees it, but with no minus sign."""

    text: str
    shown: Shown | None = None
    #: Counted from 0 at the start of its passage.
    line: int = 0


class Words(NamedTuple):
    """Words, with the spaces round them. Their neighbours decide what they do."""

    text: str


class Group(NamedTuple):
    """What stands between two brackets."""

    tokens: tuple["Token", ...]


#: A string is a sign, a function, a unit, or one of the marks below.
Token: TypeAlias = Number | Words | Group | str

#: A letter or a name; the end of a sum; and a gap, which ends one unless a sign reaches across.
SYMBOL, BREAK, GAP = "<symbol>", "<break>", "<gap>"
#: A minus that belongs to the number after it, and so reaches across no gap.
NEGATIVE = "<negative>"
RELATIONS = ("=", "≈", "<", ">", "≤", "≥")
OPERATORS = ("+", "−", "×", "÷", "^", "_")
FUNCTIONS = ("ln", "log", "exp", "√", "sin", "cos", "tan", "tanh", "max", "min", "binomial")
CONSTANTS = ("e", "π", "∞")
UNITS = ("nat", "bit", "°")

_SPELLINGS = {
    **dict.fromkeys("-–", "−"),
    **dict.fromkeys("·⋅*∗", "×"),
    **dict.fromkeys("/⁄∕", "÷"),
    **dict.fromkeys("≃≅", "≈"),
    **dict.fromkeys("[{", "("),
    **dict.fromkeys("]}", ")"),
    **dict.fromkeys(";≠⇒⟹⇔⟺→⟶←↦∴∝≡∼∈≪≫≔", BREAK),
    **dict.fromkeys("⋯…", "…"),
    **{"<=": "≤", ">=": "≥", "⩽": "≤", "⩾": "≥", "∘": "°", "nats": "nat", "bits": "bit"},
}
_SIGNS = {*RELATIONS, *OPERATORS, *FUNCTIONS, *CONSTANTS, *UNITS, BREAK, *"()|,.:!%…", "mod"}
_NAMING = "∑∏∫∂∇?□◻′"
_DIGITS = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|\.\d+"
_NAMES = "|".join(["ln", "log", "exp", "nats?", "bits?"])
_PROSE = re.compile(
    rf"""(?P<number>(?:{_DIGITS})(?:e[-+]?\d{{1,3}})?(?:\ ?%)?)
    | (?P<raised>⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+) | (?P<lowered>[₀-₉]+) | (?P<vulgar>[¼-¾⅐-⅞])
    | (?P<stop>[-=!]=|[-=]>|[.:!](?!\S)(?<!\s:)(?<!\d!)|\s[–—]\s(?=[^\W\d]))
    | (?P<negative>(?<!\S)[-−–](?=\S))
    | (?P<sign>[<>]=|(?:{_NAMES})(?![a-z])|π|e(?=[\^⁻⁰¹²³⁴⁵⁶⁷⁸⁹]))
    | (?P<word>-?[^\W\d_¹²³⁰-₉]+(?:[-'’][a-z]+)*)
    | (?P<space>\s+) | (?P<other>.)""",
    re.VERBOSE,
)


def _sign(text: str, otherwise: str) -> str:
    sign = _SPELLINGS.get(text, text)
    return sign if sign in _SIGNS else otherwise


def of_seal(shown: Shown, line: int) -> Iterator[Token]:
    """Yield a sealed number. Its minus is a sign like any other, as it is to the reader."""
    if shown.text.startswith(("−", "-")):
        yield NEGATIVE
    yield Number(shown.text.lstrip("−-"), shown, line)


@lru_cache(maxsize=1024)  # Each variant of a drill has the same words.
def of_prose(text: str, line: int) -> tuple[Token, ...]:
    """Return the tokens of some plain text that starts on ``line``."""
    return tuple(_prose(text, line))


def _prose(text: str, line: int) -> Iterator[Token]:
    for match in _PROSE.finditer(text):
        kind, found = match.lastgroup, match[0]
        before, after = text[match.start() - 1 : match.start()], text[match.end() : match.end() + 1]
        plain = unicodedata.normalize("NFKC", found)
        if kind == "number":
            yield Number(found, line=line)
        elif kind in ("raised", "lowered", "vulgar"):
            yield from {"raised": "^(", "lowered": "_(", "vulgar": "("}[kind]
            yield from of_prose(plain, line)
            yield ")"
        elif kind == "word":
            attached = before.isdecimal() and len(found) == 1 and found != "x"
            yield SYMBOL if attached else Words(found + " " * after.isspace())
        elif kind == "space":
            yield from [GAP] * (after == "(" or before == ")")
        else:
            yield {"stop": BREAK, "negative": NEGATIVE}.get(kind or "") or _sign(found, BREAK)
        line += found.count("\n")


def of_formula(mathml: str, tex: str, shown: Sequence[Shown], line: int) -> list[Token]:
    """Return the tokens of a formula whose ``tex``, as typed, starts on ``line``."""
    tokens: list[Token] = []
    spelt, at = re.sub(r"\{([,.])\}", r"\1", tex).replace(r"\,", ","), 0
    for token in _walk(ET.fromstring(mathml), shown):
        if isinstance(token, Number):
            typed = re.escape(token.shown.name if token.shown else token.text)
            # A seal's index and decimals are passed over, or they would be taken for numbers.
            found = re.compile(rf"{typed}[^}}]*" if token.shown else typed).search(spelt, at)
            at = found.end() if found else at
            token = _joined(tokens, token, spelt)._replace(line=line + spelt.count("\n", 0, at))
        elif token == "%" and tokens and isinstance(last := tokens[-1], Number) and not last.shown:
            token = last._replace(text=last.text + "%")
            tokens.pop()
        elif token == "." and tokens[-2:] == [".", "."]:
            token, tokens[-2:] = "…", []
        elif token == ":" and re.search(r"\S:\s|:\s*\\[;, q]", tex):
            token = BREAK  # It is spaced as in a sentence, and not as in a ratio.
        elif token == "−" and not tokens and tex.strip() != "-":
            token = NEGATIVE
        tokens.append(token)
    return tokens


def _joined(tokens: list[Token], number: Number, tex: str) -> Number:
    """Take back the start of a number, such as 1,024, that MathML holds in pieces."""
    mark = tokens[-1] if tokens and tokens[-1] in (",", ".") else ""
    start = len(tokens) - 1 - bool(mark)
    if start >= 0 and isinstance(head := tokens[start], Number):
        whole = f"{head.text}{mark or ','}{number.text}"
        if not (head.shown or number.shown) and whole in tex and re.fullmatch(_DIGITS, whole):
            del tokens[start:]
            return Number(whole)
    return number


def _walk(element: ET.Element, shown: Sequence[Shown]) -> Iterator[Token]:
    name = element.tag.rpartition("}")[2]
    text = element.text or ""
    parts = [[*_walk(child, shown)] for child in element] if name != "mtable" else []
    inside = [token for part in parts for token in part]
    if name in ("mn", "mi", "mo", "mtext"):
        yield from _leaf(name, text, shown)
    elif name == "mtable":
        cells = [[[*_walk(cell, shown)] for cell in row] for row in element]
        yield from _table(cells, is_grid=element.get("displaystyle") != "true")
    elif name == "mspace":
        width = re.fullmatch(r"([\d.]+)em", element.get("width", ""))
        yield from [GAP] * bool(width and float(width[1]) >= 1)
    elif name == "mfrac" and element.get("linethickness") == "0":
        yield from ("binomial", "(", *parts[0], ",", *parts[1], ")")
    elif name == "mfrac":
        yield from ("(", "(", *parts[0], ")", "÷", "(", *parts[1], ")", ")")
    elif name == "msqrt":
        yield from ("(", "√", "(", *inside, ")", ")")
    elif name == "mroot":
        yield from ("(", "√", "_", "(", *parts[1], ")", "(", *parts[0], ")", ")")
    elif name in ("msup", "msub", "msubsup"):
        yield from _scripted(name, parts)
    elif name in ("munder", "mover", "munderover"):
        # A brace, a label or a limit leaves the value alone. A bar over a number does not.
        labelled = len(parts[0]) > 1 or name != "mover" or element.get("accent") != "true"
        yield from parts[0] if labelled else [SYMBOL if parts[0] == [SYMBOL] else "…"]
    elif name not in ("mphantom", "annotation"):
        yield from inside


def _leaf(name: str, text: str, shown: Sequence[Shown]) -> Iterator[Token]:
    if name == "mtext":
        for at, piece in enumerate(STOOD_IN.split(text)):
            yield from of_seal(shown[int(piece)], 0) if at % 2 else of_prose(piece, 0)
        return
    # Bold digits are digits. Bold or script letters stay symbols, so that 𝐞 is no constant.
    plain = unicodedata.normalize("NFKC", text)
    if stood := STOOD_IN.fullmatch(plain):
        yield from of_seal(shown[int(stood[1])], 0)
    elif re.fullmatch(_DIGITS, plain):
        yield Number(plain)
    elif text.strip(" \xa0\u2061\u2062\u2063"):
        # An unknown sign is no name: numbers joined by it must not pass as algebra.
        is_name = any(letter.isalpha() for letter in text) or text in _NAMING
        yield _sign(text, SYMBOL if is_name else text)


def _scripted(name: str, parts: list[list[Token]]) -> Iterator[Token]:
    base, *scripts = parts
    if scripts == [["°"]]:
        yield from (*base, "°")
    elif name != "msup" and base != ["log"]:
        yield from (*base, SYMBOL)
    else:
        # The base may be just the closing bracket of what is raised.
        is_whole = len(base) > 1 and base[0] != NEGATIVE
        yield from ("(", *base, ")") if is_whole else base
        for sign, script in zip({"msup": "^"}.get(name, "_^"), scripts, strict=False):
            yield from (sign, "(", *script, ")")


def _table(rows: list[list[list[Token]]], is_grid: bool) -> Iterator[Token]:
    """Yield a matrix as a list of entries, and lines of working as they are read."""
    relates = [any(token in RELATIONS for cell in row for token in cell) for row in rows]
    if is_grid and not any(relates):
        yield from [token for row in rows for cell in row for token in (",", *cell)][1:]
        return
    flush_left = not any(row[0] for row in rows if row)
    for at, row in enumerate(rows):
        tokens = [token for cell in row if cell for token in (GAP, *cell)]
        # A line that opens with a minus carries on the one above, unless it is a whole equation.
        is_whole = relates[at] and (row[0] or (flush_left and relates[at - 1]))
        if is_whole and tokens[1:2] == ["−"]:
            tokens[1] = NEGATIVE
        yield from tokens
