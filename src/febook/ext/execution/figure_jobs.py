"""Draw all of a page's figures in one process, while its cells run."""

import re
from contextlib import suppress
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.typing import ExtensionMetadata

from febook.drawing.render import Rendered, render_named
from febook.ext import PARALLEL
from febook.ext.execution import ahead
from febook.ext.execution.processes import Failed, isolated

#: The ``topic.function`` and the name of a figure.
Wanted = tuple[str, str]

#: How each kind usually begins. One written otherwise is drawn when the parser comes to it.
_SCENE = re.compile(r"\{scene\} +(\S+)\n(?::.*\n)*?:name: +(\S+)")
_SKETCH = re.compile(r"\{sketch\} +(\S+)\n")


def sketch_name(number: int) -> str:
    """Return the name of a page's sketch, counting from 0."""
    return f"sketch-{number}"


def _draw_all(wanted: tuple[Wanted, ...], folder: Path) -> dict[Wanted, Rendered]:
    return {(target, name): render_named(target, folder, name) for target, name in wanted}


def draw(env: BuildEnvironment, target: str, name: str) -> Rendered:
    """Return one figure. If any on the page fails, each is drawn alone to show its fault."""
    page = env.current_document
    folder: Path = page["febook_figures_in"]
    if wanted := page.pop("febook_wanted", None):
        with suppress(Failed):
            page["febook_drawn"] = ahead.finish(env, _draw_all, wanted, folder)
    ready: Rendered | None = page["febook_drawn"].get((target, name))
    return ready or isolated(env, render_named, target, folder, name)


def _begin_page(app: Sphinx, docname: str, source: list[str]) -> None:
    sketches = [(target, sketch_name(n)) for n, target in enumerate(_SKETCH.findall(source[0]))]
    wanted, folder = (*_SCENE.findall(source[0]), *sketches), Path(app.confdir)
    app.env.current_document.update(febook_wanted=wanted, febook_drawn={}, febook_figures_in=folder)
    if wanted:
        ahead.start(_draw_all, wanted, folder)


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("source-read", _begin_page)
    return PARALLEL
