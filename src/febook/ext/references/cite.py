"""A Cite button for each anchored heading, figure and equation, and citation meta tags.

The citations of a page are in a script of their own, loaded when a reader first asks for one.
"""

import json
import posixpath
import re
from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.osutil import relative_uri
from sphinx.util.typing import ExtensionMetadata

from febook.ext import PARALLEL
from febook.ext.build.faults import fault, top_of_conf
from febook.ext.build.markup import raw_html
from febook.ext.build.pages import PERSONAL_PAGES
from febook.ext.build.still import is_still
from febook.ext.references.anchors import Anchor, anchors
from febook.ext.references.citation import Citation, capitalised
from febook.ext.theme.outline import author_of
from febook.ext.theme.titles import (
    figure_number,
    plain,
    section_label,
    section_number,
    section_title,
)


def _book(config: Config) -> str:
    """The project's name, and the title that conf.py gives the book if it gives one."""
    titled = not config.html_title.endswith((config.project, " documentation"))  # Sphinx's default
    return f"{config.project}: {config.html_title}" if titled else str(config.project)


def _url(app: Sphinx, path: str) -> str:
    """The public address of a path within the book, if the book has one."""
    return posixpath.join(base, path) if (base := app.config.html_baseurl) else ""


def _citation(app: Sphinx, docname: str, id_: str, anchor: Anchor) -> Citation:
    env, config = app.env, app.config
    label, within = section_label(env, docname, anchor.section), ""
    if anchor.kind != "section":
        label, within = f"{anchor.kind} {figure_number(env, docname, id_)}".strip(), label
    # A caption says what to do with a figure, and is no title for it.
    title = anchor.short_title if anchor.kind == "figure" else anchor.title
    whole = docname == config.root_doc and anchor.title == plain(env.titles[docname])
    path = f"{app.builder.get_target_uri(docname)}#{id_}"
    return Citation(
        author=author_of(config),
        book="" if whole else _book(config),
        edition=config.release,
        year=str(config.febook_year or ""),
        label=capitalised(label),
        within=within,
        number=section_number(env, docname, anchor.section),
        title=_book(config) if whole else title or section_title(env, docname, anchor.section),
        path=path,
        url=_url(app, path),
        key=nodes.make_id(f"{config.project} {id_}"),
    )


def _citable(app: Sphinx, docname: str) -> dict[str, Anchor]:
    found = anchors(app.env, docname).items()
    return {id_: one for id_, one in found if one.kind != "other" and not one.in_question}


def _choices(app: Sphinx, docname: str) -> dict[str, list[dict[str, str]]]:
    """For each section: itself, then the doors, figures and equations in it."""
    choices: dict[str, list[dict[str, str]]] = {}
    for id_, anchor in _citable(app, docname).items():
        cited = _citation(app, docname, id_, anchor)
        label = cited.label if anchor.kind == "equation" else cited.heading
        forms = {"text": cited.text(), "bibtex": cited.bibtex(), "csl": cited.csl()}
        choices.setdefault(anchor.section, []).append({"id": id_, "label": label, **forms})
    return choices


def _button(id_: str, name: str, kind: str) -> nodes.raw:
    attributes = f'class="{kind}" data-cite="{id_}" aria-label="Cite {escape(name)}"'
    return raw_html(f'<button type="button" {attributes}>Cite</button>')


def _add_buttons(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if app.builder.name != "html" or docname in PERSONAL_PAGES or is_still(app.env):
        return
    found = _citable(app, docname)
    for node in list(doctree.findall(nodes.Element)):
        id_ = next((id_ for id_ in node["ids"] if id_ in found), "")
        if not id_ or (kind := found[id_].kind) == "door":
            continue
        doctree["citable"] = True
        name = f"{kind} {figure_number(app.env, docname, id_)}"
        if kind == "section":
            # The front page's title is followed by its subtitle.
            after = 2 if docname == app.config.root_doc and node.parent is doctree else 1
            node.insert(after, _button(id_, f"this section: {found[id_].title}", "cite"))
        elif kind == "equation":
            node.parent.insert(node.parent.index(node) + 1, _button(id_, name, "cite-equation"))
        elif caption := node.next_node(nodes.caption):
            caption += _button(id_, name, "cite-figure")


def _meta_tags(app: Sphinx, docname: str) -> str:
    config = app.config
    tags = {
        "citation_title": plain(app.env.titles[docname]),
        "citation_author": author_of(config),
        "citation_inbook_title": "" if docname == config.root_doc else _book(config),
        "citation_publication_date": str(config.febook_year or ""),
        "citation_language": config.language,
        "citation_fulltext_html_url": _url(app, app.builder.get_target_uri(docname)),
    }
    return "".join(f'\n<meta name="{n}" content="{escape(v)}" />' for n, v in tags.items() if v)


def _add_to_page(
    app: Sphinx, docname: str, _: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    if app.builder.name != "html" or doctree is None or docname in PERSONAL_PAGES:
        return
    context["metatags"] = context.get("metatags", "") + _meta_tags(app, docname)
    if doctree.get("citable"):
        script = f"_cite/{docname}.js"
        path = Path(app.outdir, script)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"var febookCitations = {json.dumps(_choices(app, docname))};\n", "utf-8")
        address = escape(relative_uri(app.builder.get_target_uri(docname), script))
        context["metatags"] += f'\n<meta name="febook-citations" content="{address}" />'
        app.add_js_file("cite.js", loading_method="defer")
        app.add_css_file("cite.css")


def _check_year(app: Sphinx, config: Config) -> None:
    if config.febook_year and not re.fullmatch(r"[0-9]{4}", str(config.febook_year)):
        fault(
            f"febook_year is {config.febook_year!r}: give a year of four digits", top_of_conf(app)
        )
        config.febook_year = None


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_config_value("febook_year", None, "html", types=(int, str, type(None)))
    app.connect("config-inited", _check_year)
    app.connect("doctree-resolved", _add_buttons)
    app.connect("html-page-context", _add_to_page)
    return PARALLEL
