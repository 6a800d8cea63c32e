"""Run every cell of every notebook page, and hand the result to MyST-NB to render."""

import re
import traceback
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from docutils import nodes
from myst_parser.parsers.sphinx_ import MystParser
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.typing import ExtensionMetadata

from febook.ext import PARALLEL
from febook.ext.build import compat
from febook.ext.build.faults import fault, stop, top_of, top_of_conf
from febook.ext.build.freshness import depend_on
from febook.ext.build.pages import record
from febook.ext.build.phases import Load
from febook.ext.execution import shell
from febook.ext.execution.processes import Failed, isolated

_LOOSENING_TAGS = {"raises-exception", "skip-execution"}
_WHY = "every cell runs on every build and none may fail"


@dataclass(frozen=True)
class Cell:
    """A code cell that has run: its place among the notebook's cells, and in the file."""

    index: int
    location: str
    source: str
    ran: shell.Ran


def cells_of(env: BuildEnvironment, docname: str) -> list[Cell]:
    """Return the cells of a page that ran."""
    return record(env, docname).cells


def execute(env: BuildEnvironment, sources: list[str]) -> list[shell.Ran]:
    """Run the cells of the page being read."""
    folder, scratch = Path(env.doc2path(env.docname)).parent, Path(env.doctreedir, "ipython")
    seconds = env.config.nb_execution_timeout
    return isolated(env, shell.run, sources, folder, scratch, timeout=max(seconds, 0) or None)


class RunningParser(compat.NotebookParser):  # type: ignore[misc]
    """MyST-NB's parser, given a notebook that has already been run."""

    def parse(self, inputstring: str, document: nodes.document) -> None:
        env = document.settings.env
        try:
            self._parse(env, inputstring, document)
        except Exception as error:
            # MyST-NB trusts the shape of front matter and cell options, and fails in many ways.
            last = traceback.extract_tb(error.__traceback__)[-1]
            cause = f"{type(error).__name__}: {error}, at {Path(last.filename).name}:{last.lineno}"
            remedy = "Check its front matter and the options of its cells and directives"
            where = top_of(env, env.docname)
            stop(env, env.docname, f"this page cannot be read ({cause}). {remedy}", where)
            compat.abandon_notebook(document)
            MystParser.parse(self, "" if document.children else "# Unreadable", document)

    def _parse(self, env: BuildEnvironment, inputstring: str, document: nodes.document) -> None:
        path = str(env.doc2path(env.docname))
        if (notebook := compat.read_notebook(env, path, inputstring)) is None:
            super().parse(inputstring, document)
            return
        _run(env, path, notebook, inputstring.splitlines())
        with compat.already_run(env, path, notebook):
            super().parse(inputstring, document)


def _run(env: BuildEnvironment, path: str, notebook: Any, rows: list[str]) -> None:
    places = compat.cell_lines(notebook, rows)
    fences, lines = [fence for fence, _ in places], [line for _, line in places]
    settings = notebook.metadata.get("mystnb") or {}
    for key in [key for key in settings if key.startswith("execution")]:
        fault(f"remove {key} from the front matter: {_WHY}", f"{path}:1", near=key)
        del settings[key]
    notebook.metadata["language_info"] = {"name": "python", "pygments_lexer": "python"}

    code = [(i, cell) for i, cell in enumerate(notebook.cells) if cell.cell_type == "code"]
    for index, cell in code:
        cell.outputs, cell.execution_count = [], None
        for tag in sorted(_LOOSENING_TAGS.intersection(cell.metadata.get("tags", []))):
            fault(f"remove the tag {tag}: {_WHY}", f"{path}:{fences[index]}", near=tag)
        if "load" in cell.metadata:
            depend_on(env, [Path(path).parent / cell.metadata["load"]])

    cells = record(env, env.docname).cells
    try:
        results = execute(env, [cell.source for _, cell in code]) if code else []
    except Failed as failure:
        where = f"{path}:{lines[code[failure.at or 0][0]]}"
        stop(
            env,
            env.docname,
            f"this cell did not finish: {failure}. Mend it or make it quicker",
            where,
        )
        return
    for (index, cell), ran in zip(code, results, strict=False):
        cell.outputs = [nbformat.from_dict(_inline(output)) for output in ran.outputs]
        cells.append(Cell(index, f"{path}:{lines[index]}", cell.source, ran))
        if ran.error:
            where = f"{path}:{lines[index] + ran.error_line}"
            stop(
                env,
                env.docname,
                f"this cell {ran.error}; later cells did not run",
                where,
            )


def _inline(output: dict[str, Any]) -> dict[str, Any]:
    """Put an SVG into the page itself, where its words can be read, and not into a file."""
    data = output.get("data", {})
    if "image/svg+xml" not in data or "text/html" in data:
        return output
    return output | {"data": {"text/html": re.sub(r"(?s)^.*?(?=<svg)", "", data["image/svg+xml"])}}


def _check_settings(app: Sphinx) -> None:
    config = app.config
    loosened = {
        "nb_execution_mode": config.nb_execution_mode not in ("auto", "force"),
        "nb_execution_allow_errors": config.nb_execution_allow_errors,
        "nb_execution_excludepatterns": config.nb_execution_excludepatterns,
    }
    for name in filter(loosened.get, loosened):
        where = top_of_conf(app)
        fault(f"remove the setting {name} = {config[name]!r}: {_WHY}", where, near=name)


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_source_parser(RunningParser, override=True)
    app.connect("builder-inited", _check_settings)
    app.add_css_file("cells.css", priority=Load.TEXT_STYLES)
    return PARALLEL
