"""Each use of a private part of Sphinx or its extensions, tried on the installed versions."""

import ast
import inspect
import json
import re
from pathlib import Path

import pytest
from faulty import cell, executed
from minibook import CONF, run, write

from febook.ext.build import compat

#: Runs inside a real build, and notes what each use gives.
PROBE = r"""
import json, logging, pathlib, re
from docutils import nodes
from markdown_it.renderer import RendererHTML
from myst_parser.parsers import mdit
from sphinx.util.logging import getLogger
from febook.ext.build import compat

seen = {}

class Swallow(logging.Filter):
    def filter(self, record):
        seen["filter_warnings"] = record.getMessage()
        return False

def begin(app):
    compat.around_reading(app.builder, lambda n, read: (seen.update(around_reading=n), read()))
    app.parallel = 2
    compat.replace_workers(app.builder, lambda pages: read(app, pages), lambda p: write(app, p))

def read(app, pages):
    seen["replace_workers"] = [list(pages)]
    compat.read_pages(app.builder, pages)
    seen["read_pages"] = list(app.env.all_docs)
    seen["definitions"] = compat.definitions(app.env)["std", "labels", "top"]
    compat.forget_page(app.env, "index")
    seen["forget_page"] = ("std", "labels", "top") in compat.definitions(app.env)
    compat.read_pages(app.builder, pages)

def write(app, pages):
    seen["replace_workers"].append(pages)
    compat.write_pages(app.builder, pages)
    seen["write_pages"] = pathlib.Path(app.outdir, "page.html").exists()
    with compat.kept_log() as log:
        getLogger("probe").warning("%s", "hush")
    seen["kept_log"] = [(message.msg, message.args) for message in log]

def written(app, builder):
    env = app.env
    tree = env.get_doctree("index")
    seen["flatten_searches"] = [
        [*map(id, tree.findall(wanted))] == [*map(id, tree.findall(wanted, descend=True))] != []
        for wanted in (None, nodes.Text, nodes.document, lambda node: len(node.children) == 1)
    ]
    listing = builder.highlighter.highlight_block("a = (1)", "python")
    seen["format_code_with"] = re.findall(r'<span class="(\w+)"', listing)
    seen["builder_of"] = compat.builder_of(env) is builder
    before = len(vars(env)["_write_doc_doctree_cache"])
    compat.forget_doctrees(env)
    seen["forget_doctrees"] = [before, len(vars(env)["_write_doc_doctree_cache"])]
    seen["stop_stock_numbering"] = env.toc_secnumbers["page"]

    path = str(env.doc2path("page"))
    text = pathlib.Path(path).read_text()
    notebook = compat.read_notebook(env, path, text)
    kinds = [c.cell_type for c in notebook.cells]
    seen["read_notebook"] = kinds, compat.read_notebook(env, path, "")
    seen["cell_lines"] = compat.cell_lines(notebook, text.splitlines())[1]
    with compat.already_run(env, path, notebook):
        seen["already_run"] = compat.read_notebook(env, path, "") is notebook
    seen["abandon_notebook"] = "nb_renderer" in pathlib.Path(
        __import__(compat.NotebookParser.__module__, fromlist="_").__file__).read_text()
    seen["PASTING_DOMAINS"] = [domain.name for domain in compat.PASTING_DOMAINS]
    seen["extend_dollar_maths"] = "price" in mdit.create_md_parser(
        env.myst_config, RendererHTML).get_all_rules()["inline"]

    (work,) = compat.listed_works(env)
    seen["listed_works"] = work.key
    seen["source_entries"] = list(compat.source_entries(env))
    seen["reference_pages"] = list(compat.reference_pages(env))
    seen["reworded"] = compat.reworded(work, "entry", "text").formatted_entry
    seen["printed_work"] = compat.printed_work(env, work).astext()
    seen["cited_keys"] = compat.cited_keys("a,b{p. 2}")

def page(app, name, template, context, tree):
    like = compat.asset_like(context["css_files"][0], "x.css", {"media": "print"})
    seen["asset_like"] = [like.filename, like.attributes["media"]]

def end(app, error):
    seen["stop_stock_search"] = pathlib.Path(app.outdir, "searchindex.js").exists()
    compat.filter_warnings(Swallow())
    getLogger("probe").warning("hush")
    pathlib.Path(app.outdir, "seen.json").write_text(json.dumps(seen))

def setup(app):
    app.connect("builder-inited", begin)
    app.connect("write-started", written)
    app.connect("html-page-context", page)
    app.connect("build-finished", end, priority=999)
"""
EXPECTED = {
    "flatten_searches": [True] * 4,
    "format_code_with": ["mi"],
    "builder_of": True,
    "replace_workers": [["index", "page"]] * 2,
    "read_pages": ["index", "page"],
    "write_pages": True,
    "definitions": ["index", "top", "A"],
    "forget_page": False,
    "kept_log": [["hush", []]],
    "forget_doctrees": [1, 0],
    "filter_warnings": "WARNING: hush",
    "around_reading": "page",
    "stop_stock_numbering": {},
    "stop_stock_search": False,
    "asset_like": ["x.css", "print"],
    "extend_dollar_maths": True,
    "PASTING_DOMAINS": ["eval", "glue"],
    "read_notebook": [["markdown", "code"], None],
    "cell_lines": [7, 8],
    "already_run": True,
    "abandon_notebook": True,
    "listed_works": "a",
    "source_entries": ["a", "b"],
    "reference_pages": ["index"],
    "reworded": "text",
    "printed_work": "Able, A. Ice. 2001.",
    "cited_keys": ["a", "b"],
}


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    folder = tmp_path_factory.mktemp("compat")
    files = {
        "conf.py": CONF + PROBE,
        "index.md": "(top)=\n# A\n\n{cite:p}`a`\n\n```{bibliography}\n```\n\n"
        "```{toctree}\n:numbered:\npage\n```\n",
        "page.md": executed(cell("pass")),
        "references.bib": "@misc{a, author={Able, A.}, title={Ice}, year=2001}@misc{b, title={B}}",
    }
    write(folder / "book", files)
    result = run(folder, "sphinx-build", folder / "book", folder / "out")
    assert result.code == 0 and "hush" not in result.output, result.output
    return json.loads((folder / "out/seen.json").read_text())


@pytest.mark.parametrize("use", EXPECTED)
def test_the_use_does_what_febook_counts_on(seen, use):
    assert seen[use] == EXPECTED[use]


def test_every_use_is_tried():
    tree = ast.parse(inspect.getsource(compat))
    names = {node.name for node in tree.body if isinstance(node, ast.FunctionDef)}
    assert {name for name in names if not name.startswith("_")} <= set(EXPECTED)


def test_no_other_file_reaches_into_them():
    private = re.compile(r"\b(?:app|env|builder|config|domain|writer)\._[a-z]|domaindata")
    here = Path(compat.__file__)
    others = [path for path in here.parents[2].rglob("*.py") if path != here]
    assert [path.name for path in others if private.search(path.read_text("utf-8"))] == []
