"""A page's code, and which of it must run before a given cell."""

import ast
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Literal, NotRequired, TypedDict

_SCOPES = (ast.FunctionDef, ast.ClassDef, ast.Lambda, ast.comprehension)


class Cell(TypedDict):
    """A code cell as its author wrote it."""

    source: str
    kind: Literal["plain", "taught", "seals"]
    #: A taught cell's editor, and the editor whose code a sealing cell comes straight after.
    editor: NotRequired[str]
    checks: NotRequired[str]


class Problem(TypedDict):
    """What the reader starts from, the author's answer, and the questions put to both."""

    starter: str
    solution: str
    marking: str


class Editor(TypedDict):
    """A place to write code. ``after`` counts the page's cells that come before it."""

    after: int
    problem: NotRequired[Problem]


class Page(TypedDict):
    """All that the browser is told of a page. ``folder`` is its place within the book."""

    folder: str
    cells: list[Cell]
    editors: dict[str, Editor]


def edited(page: Page, drafts: Mapping[str, str]) -> list[Cell]:
    """Return the page's cells, with the reader's code in those that they have changed."""
    return [
        {**cell, "source": drafts.get(cell.get("editor", ""), cell["source"])}
        for cell in page["cells"]
    ]


def needed(earlier: list[Cell], *sources: str) -> list[Cell]:
    """Return the earlier cells that must run before ``sources``.

    Any cell that teaches may change what a later one sees, so all of those run. A sealing cell
    runs only if something after it uses a name that it sets.
    """
    wanted = frozenset[str]().union(*map(uses, sources))
    kept = []
    for cell in reversed(earlier):
        if cell["kind"] != "seals" or sets(cell["source"]) & wanted:
            kept.append(cell)
            wanted |= uses(cell["source"])
    return kept[::-1]


@lru_cache
def sets(source: str) -> frozenset[str]:
    """Return the global names that some code may set.

    >>> sorted(sets("import numpy as np\\nfor q in qs: total = [n for n in q]"))
    ['np', 'q', 'total']
    """
    found = {name for n in _walk(source) if isinstance(n, ast.Global) for name in n.names}
    for node in _walk(source, stop_at=_SCOPES):
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            found.add(node.id)
        elif isinstance(node, ast.alias):
            found.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            found.add(node.name)
    return frozenset(found)


@lru_cache
def uses(source: str) -> frozenset[str]:
    """Return every name that some code mentions, in its functions too."""
    return frozenset(node.id for node in _walk(source) if isinstance(node, ast.Name))


def borrows(source: str) -> frozenset[str]:
    """Return the names that some code uses and nowhere sets.

    >>> sorted(borrows("def f(x): return x + y\\nf(z)"))
    ['y', 'z']
    """
    nodes = list(_walk(source))
    own = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    return uses(source) - sets(source) - own - {n.arg for n in nodes if isinstance(n, ast.arg)}


def _walk(source: str, stop_at: tuple[type, ...] = ()) -> Iterator[ast.AST]:
    nodes = [*_parsed(source)]
    for node in nodes:
        yield node
        if not isinstance(node, stop_at):
            nodes += ast.iter_child_nodes(node)


@lru_cache
def _parsed(source: str) -> tuple[ast.AST, ...]:
    try:
        return (ast.parse(source),)
    except (SyntaxError, ValueError):  # running it will say so
        return ()
