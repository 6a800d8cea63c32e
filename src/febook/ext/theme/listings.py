"""Mark up only the parts of code that have a colour. The rest would be a third of a page's tags."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from pygments.formatters.html import HtmlFormatter
from pygments.token import Name, Operator, Punctuation, Text
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from febook.ext import PARALLEL
from febook.ext.build import compat

#: The commonest kinds of token, which cells.css leaves in the colour of the text.
_PLAIN = dict.fromkeys((Name, Operator, Punctuation, Text.Whitespace), Text)


def _joined(tokens: Iterable[tuple[Any, str]]) -> Iterator[tuple[Any, str]]:
    for kind, run in groupby(tokens, lambda token: _PLAIN.get(token[0], token[0])):
        yield kind, "".join(text for _, text in run)


class _Sparing(HtmlFormatter):  # type: ignore[misc]
    def format_unencoded(self, tokensource: Iterable[tuple[Any, str]], outfile: Any) -> None:
        super().format_unencoded(_joined(tokensource), outfile)


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("builder-inited", lambda app: compat.format_code_with(app.builder, _Sparing))
    return PARALLEL
