"""Every written-out sum is recomputed, in a formula, in prose or across a table's row."""

import re
from collections.abc import Iterator

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from febook.ext import PARALLEL
from febook.ext.build.faults import fault, line_of, place_of, top_of
from febook.ext.build.pages import record
from febook.ext.build.phases import Read
from febook.ext.checks.sums import tokens
from febook.ext.checks.sums.chains import all_chains, nested, standing_alone
from febook.ext.checks.sums.judging import Verdict, judge
from febook.ext.checks.sums.tokens import BREAK, GAP, SYMBOL, Token
from febook.ext.checks.values import sealed_number
from febook.ext.checks.visible_text import html_text

_RELATION = re.compile(r"[=<>≈≃≅≤≥]|\\(approx|simeq|cong|[lg]t|[lg]eq?(slant)?)(?![a-z])")
_ESCAPED = re.compile(rf"\\lit\{{[^{{}}]*({_RELATION.pattern})")
_UNREAD = (nodes.literal_block, nodes.doctest_block, nodes.comment, nodes.system_message)


def stated_in(element: nodes.Element) -> list[str]:
    """List the entries of seals that some text states, and does not merely use in a sum."""
    numbers = (n for passage in _passages(element) for n in standing_alone(_read(passage)))
    return [number.shown.entry for number in numbers if number.shown]


def with_relations(element: nodes.Element) -> list[nodes.Element]:
    """List the passages that may hold a sum."""
    return [passage for passage in _passages(element) if _RELATION.search(passage.astext())]


def verdicts(passage: nodes.Element) -> list[Verdict]:
    """Recompute each sum in one passage."""
    related = (chain for chain in all_chains(_read(passage)) if len(chain) > 1)
    return [verdict for chain in related for verdict in judge(chain)]


def _passages(node: nodes.Element) -> Iterator[nodes.Element]:
    if node.get("computed") or isinstance(node, _UNREAD):
        return
    is_text = isinstance(node, nodes.TextElement) or any(isinstance(c, str) for c in node.children)
    if is_text or isinstance(node, nodes.row):
        yield node
    else:
        for child in node.children:
            yield from _passages(child) if isinstance(child, nodes.Element) else ()


def _read(passage: nodes.Element) -> list[Token]:
    return nested(_stream(passage, 0))


def _stream(node: nodes.Node, line: int) -> Iterator[Token]:
    text = node.astext()
    if not isinstance(node, nodes.Element):
        yield from tokens.of_prose(text, line)
    elif isinstance(node, sealed_number):
        yield from tokens.of_seal(node["shown"], line)
    elif isinstance(node, nodes.math | nodes.math_block):
        if _ESCAPED.search(node.rawsource) or not node["mathml"].startswith("<math"):
            yield from (SYMBOL, BREAK, SYMBOL)
        else:
            formula = tokens.of_formula(node["mathml"], node.rawsource, node["shown"], line)
            yield from (GAP, *formula, GAP)
    elif isinstance(node, nodes.raw):
        yield from tokens.of_prose(html_text(text), line)
    elif isinstance(node, (nodes.literal, *_UNREAD)):
        yield tokens.Words("code ")
    elif node.get("computed") and _RELATION.search(text):
        yield BREAK
    elif isinstance(node, nodes.footnote_reference | nodes.image):
        yield GAP
    else:
        opening = {"superscript": "^(", "subscript": "_("}.get(node.tagname, "")
        is_apart = not isinstance(node, nodes.Inline)
        # In a table, "≈ 5" or "< 1" is an entry. It says nothing of the entry before it.
        is_hedged = isinstance(node, nodes.entry) and _RELATION.match(text) and text[0] != "="
        yield from [BREAK] if is_hedged else opening
        for child in node.children:
            yield from _stream(child, line)
            typed = child.rawsource if isinstance(child, nodes.math) else child.astext()
            line += typed.count("\n")
        yield from [")"] * bool(opening) + [GAP] * is_apart


def _recompute(app: Sphinx, doctree: nodes.document) -> None:
    env = app.env
    for passage in with_relations(doctree):
        start = place_of(passage.next_node(nodes.paragraph) or passage) or top_of(env, env.docname)
        if isinstance(passage, nodes.math_block):  # Its TeX may start below its fence.
            start = line_of(passage.rawsource.partition("\n")[0], start)
        file, _, line = start.rpartition(":")
        for verdict in verdicts(passage):
            record(env, env.docname).counted["Sums recomputed"] += 1
            if verdict.fault:
                number = verdict.number or tokens.Number("")
                near = number.shown.name if number.shown else ""
                fault(verdict.fault, f"{file}:{int(line) + number.line}", near)


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("doctree-read", _recompute, priority=Read.SCAN)
    return PARALLEL
