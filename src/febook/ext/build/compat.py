"""Every use of a part of Sphinx, its extensions or docutils that their docs do not promise.

This file is why their versions are bounded. ``tests/ext/build/test_compat.py`` tries each use.
"""

import copy
import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from docutils import nodes
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from myst_nb.core.read import create_nb_reader
from myst_nb.ext.eval import NbEvalDomain
from myst_nb.ext.glue.domain import NbGlueDomain
from myst_nb.sphinx_ import Parser
from myst_parser.parsers import mdit
from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.environment import BuildEnvironment
from sphinx.environment.collectors.toctree import TocTreeCollector
from sphinx.util.logging import NAMESPACE, LogCollector, WarningStreamHandler, convert_serializable

# Docutils


def _below(top: nodes.Node, kind: Any) -> Iterator[Any]:
    levels: list[Iterator[Any]] = [iter((top,))]
    while levels:
        for node in levels[-1]:
            if isinstance(node, kind):
                yield node
            if node.children:
                levels.append(iter(node.children))
                break
        else:
            levels.pop()


def flatten_searches(stock: Any = nodes.Node.findall) -> None:
    """Have ``findall`` walk a tree in one loop. Its own generator a node is a tenth of a build."""

    def findall(top: nodes.Node, condition: Any = None, *args: Any, **options: Any) -> Any:
        if args or options:
            return stock(top, condition, *args, **options)
        if isinstance(condition, type):
            return _below(top, condition)
        return filter(condition, _below(top, object)) if condition else _below(top, object)

    nodes.Node.findall = findall  # type: ignore[method-assign,assignment]


# Sphinx


def builder_of(env: BuildEnvironment) -> Builder:
    """Return the builder, which a transform has no public way to reach."""
    return env._app.builder


def forget_doctrees(env: BuildEnvironment) -> None:
    """Drop the doctrees that Sphinx holds between reading and writing. Each is on disk too."""
    env._write_doc_doctree_cache.clear()


def filter_warnings(tally: logging.Filter) -> None:
    """Pass every warning that would be shown through ``tally``."""
    for handler in logging.getLogger(NAMESPACE).handlers:
        if isinstance(handler, WarningStreamHandler):
            handler.addFilter(tally)


def around_reading(builder: Builder, wrapper: Callable[[str, Callable[[], None]], None]) -> None:
    """Have ``wrapper(docname, read)`` read each page. Sphinx decodes one before any event."""
    stock: Callable[..., None] = builder.read_doc
    vars(builder)["read_doc"] = lambda docname, **options: wrapper(
        docname, lambda: stock(docname, **options)
    )


def replace_workers(
    builder: Builder, read: Callable[[list[str]], None], write: Callable[[list[str]], None]
) -> None:
    """Have these called with the pages, in order, wherever Sphinx would start its own workers."""
    vars(builder)["_read_parallel"] = lambda pages, nproc: read(pages)
    vars(builder)["_write_parallel"] = lambda pages, nproc: write(pages)


def read_pages(builder: Builder, pages: Sequence[str]) -> None:
    """Read pages in this process."""
    builder._read_serial(list(pages))


def write_pages(builder: Builder, pages: Sequence[str]) -> None:
    """Resolve and write pages in this process."""
    builder._write_serial(pages)


def forget_page(env: BuildEnvironment, docname: str) -> None:
    """Drop all that is known of a page, as Sphinx does before it reads one."""
    env.events.emit("env-purge-doc", env, docname)
    env.clear_doc(docname)


def definitions(env: BuildEnvironment) -> dict[tuple[str, str, object], object]:
    """Return every label, equation, term and object, by its domain, its kind and its name."""
    return {
        (domain, kind, name): definition
        for domain, tables in env.domaindata.items()
        for kind, table in tables.items()
        if isinstance(table, dict)
        for name, definition in table.items()
    }


@contextmanager
def kept_log() -> Iterator[list[logging.LogRecord]]:
    """Hold back what the block logs. When it ends, the list has that, fit to be pickled."""
    log: list[logging.LogRecord] = []
    collector = LogCollector()
    with collector.collect():
        yield log
    log += collector.logs
    convert_serializable(log)


def stop_stock_numbering(app: Sphinx) -> None:
    """Keep Sphinx from numbering sections and figures along the toctree."""
    for listener in list(app.events.listeners["env-get-updated"]):
        if isinstance(getattr(listener.handler, "__self__", None), TocTreeCollector):
            app.disconnect(listener.id)


def stop_stock_search(builder: Builder) -> None:
    """Keep Sphinx from writing its own search page and index."""
    if isinstance(builder, StandaloneHTMLBuilder):
        builder.search = False


def format_code_with(builder: Builder, formatter: type) -> None:
    """Have this Pygments formatter write the listings of HTML pages."""
    if isinstance(builder, StandaloneHTMLBuilder):
        builder.highlighter.formatter = formatter


def asset_like(asset: Any, filename: str, attributes: dict[str, str]) -> Any:
    """Return a stylesheet or script of the same kind and place, for a page's template."""
    return type(asset)(filename, priority=asset.priority, **attributes)


# MyST


def extend_dollar_maths(plugin: Callable[[MarkdownIt], None]) -> None:
    """Have MyST's parsers take ``plugin`` just after their own rules for dollar signs."""

    def both(parser: MarkdownIt, **options: Any) -> None:
        dollarmath_plugin(parser, **options)
        plugin(parser)

    vars(mdit)["dollarmath_plugin"] = both


# MyST-NB

NotebookParser: Any = Parser
#: The domains whose roles and directives paste a cell's value into the text.
PASTING_DOMAINS: tuple[Any, ...] = (NbEvalDomain, NbGlueDomain)


def read_notebook(env: Any, path: str, text: str) -> Any:
    """Return a page as a notebook, or None if it is plain Markdown."""
    reader = create_nb_reader(path, env.myst_config, env.mystnb_config, text)
    return reader and reader.read(text)


def cell_lines(notebook: Any, rows: list[str]) -> list[tuple[int, int]]:
    """Return the lines of each cell's fence and text, and correct MyST-NB's own map of them.

    MyST-NB drops the blank lines at the top of a cell and goes on counting as if it had not.
    Then it and MyST each add one to count from 1.
    """
    starts = notebook.metadata.get("source_map") or [0] * len(notebook.cells)
    lines = []
    for index, cell in enumerate(notebook.cells):
        first = cell.source.partition("\n")[0]
        row = rows.index(first, starts[index]) if first in rows[starts[index] :] else starts[index]
        lines.append((starts[index] or 1, row + 1))
        starts[index] = row - 1 if cell.cell_type == "markdown" else starts[index] - 2
    return lines


@contextmanager
def already_run(env: Any, path: str, notebook: Any) -> Iterator[None]:
    """Within the block, MyST-NB's parser renders ``notebook`` as it stands."""
    stock = env.mystnb_config
    env.mystnb_config = done = copy.copy(stock)
    done.custom_formats = {Path(path).suffix: (lambda text: notebook, {}, False)}
    done.execution_mode = "off"
    done.output_folder = str(Path(env.doctreedir, "notebooks"))
    try:
        yield
    finally:
        env.mystnb_config = stock


def abandon_notebook(document: nodes.document) -> None:
    """Take MyST-NB's renderer, which cannot be pickled, off a page that it failed to finish."""
    document.attributes.pop("nb_renderer", None)


# sphinxcontrib-bibtex, which is loaded only for a book that has sources.


def listed_works(env: BuildEnvironment) -> list[Any]:
    """Return the live list of the works that the references show."""
    return env.domaindata["cite"]["citations"] if "cite" in env.domaindata else []


def source_entries(env: BuildEnvironment) -> Any:
    """Return the live mapping from each key in the book's sources to its pybtex entry."""
    return env.domaindata["cite"]["bibdata"].data.entries


def reference_pages(env: BuildEnvironment) -> set[str]:
    """Return the pages that hold a list of references."""
    return {key.docname for key in env.domaindata["cite"]["bibliographies"]}


def reworded(work: Any, entry: Any, formatted: Any) -> Any:
    """Return a listed work with another entry."""
    return work._replace(entry=entry, formatted_entry=formatted)


def printed_work(env: BuildEnvironment, work: Any) -> nodes.paragraph:
    """Return a work as the references print it."""
    domain: Any = env.get_domain("cite")
    paragraph: nodes.paragraph = domain.backend.paragraph(work.formatted_entry)
    return paragraph


def cited_keys(target: str) -> list[str]:
    """Return the keys in the text of a {cite} role."""
    from sphinxcontrib.bibtex.citation_target import parse_citation_targets

    return [work.key for work in parse_citation_targets(target)]
