"""Drills: problems whose numbers are drawn afresh, at the start of each module's Practice.

A page holds one variant of each. The rest lie in a script that loads when a reader asks for one.
"""

import json
import pickle
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.osutil import relative_uri
from sphinx.util.typing import ExtensionMetadata

from febook.ext import PARALLEL
from febook.ext.build import compat, pages
from febook.ext.build.markup import inline_tag, raw_html, tag
from febook.ext.build.phases import Read, Resolve
from febook.ext.build.still import is_still
from febook.ext.teaching.drills import seals, sheets
from febook.ext.teaching.drills.reading import Contents, Kept, begin, file_in_book, gather
from febook.ext.teaching.exercises import PLAYERS, plain
from febook.ext.teaching.exercises.directive import asked_in

#: What a page needs to deal a drill, in order.
DEALERS = (*PLAYERS, "skills.js", "dealing.js")
_LEVELS = {"worked": "Worked", "steps": "In steps", "bare": "On your own"}
_CONTROLS = (
    '<div class="drill-controls scripted">'
    '<button type="button" class="button primary" data-help="">Another like this</button>'
    '<div role="group" aria-label="New numbers, with this much help">{}</div></div>'
).format(
    "".join(
        f'<button type="button" class="button" data-help="{level}" '
        f'aria-pressed="{json.dumps(level == "worked")}">{words}</button>'
        for level, words in _LEVELS.items()
    )
)


def attributes(here: str, docname: str, drill: Kept) -> dict[str, str]:
    """Return what dealing.js needs to know of a drill, from the page ``here``."""
    return {"data-drill": drill.id, "data-file": relative_uri(here, file_in_book(docname))}


class PlaceDrills(SphinxPostTransform):
    """Put in the first variant of each, as a problem in steps. Paper and notebooks keep it so."""

    default_priority = Resolve.PANELS

    def run(self, **kwargs: Any) -> None:
        for place in [node for node in self.document.findall(nodes.container) if "drills" in node]:
            firsts = []
            for drill in pages.record(self.env, place["drills"]).drills or ():
                firsts.append(pickle.loads(drill.contents).first)
                firsts[-1]["ids"] = [drill.id]
            place.parent.replace(place, firsts)


class LiveDrills(SphinxPostTransform):
    """Show each drill worked, over the buttons that ask for more, and keep its other variants."""

    default_priority = Resolve.DRILLS
    formats = ("html",)

    def run(self, **kwargs: Any) -> None:
        here, builder = self.env.docname, compat.builder_of(self.env)
        firsts = [asked for asked in asked_in(self.document) if asked["genre"] == "drill"]
        if not firsts or is_still(self.env) or not isinstance(builder, StandaloneHTMLBuilder):
            return
        drills = pages.record(self.env, here).drills or []
        decks = {}
        for number, (first, drill) in enumerate(zip(firsts, drills, strict=True), 1):
            name = f"Drill {number}"
            decks[drill.id] = _deck(builder, pickle.loads(drill.contents), name)
            standing = inline_tag("span", classes=["drill-standing"])
            words = nodes.strong("", name), f". {drill.title} ", standing
            made = tag(
                "div",
                plain.line(*words, classes=["asked-name"]),
                tag("div", sheets.worked(first), classes=["drill-sheet"], tabindex="-1"),
                raw_html(_CONTROLS),
                classes=["drill-frame"],
                **attributes(here, here, drill),
            )
            first.replace_self(made)
        self.document["decks"] = json.dumps(decks, ensure_ascii=False, separators=(",", ":"))


def _deck(builder: StandaloneHTMLBuilder, contents: Contents, name: str) -> dict[str, object]:
    levels = {
        "worked": sheets.worked(contents.blank),
        "steps": sheets.in_steps(contents.blank, name),
        "bare": sheets.bare(contents.blank, name),
    }
    markup = {level: sheets.html(builder, sheet) for level, sheet in levels.items()}
    return {"sheets": markup, "variants": contents.variants}


def _add_scripts(app: Sphinx, docname: str, _: str, __: Any, tree: nodes.document | None) -> None:
    if tree is not None and "decks" in tree:
        path = Path(app.outdir, file_in_book(docname))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(f"Object.assign(window.febook.decks, {tree['decks']});\n".encode())
        for script in (*DEALERS, "drills.js"):
            app.add_js_file(script, loading_method="defer")


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("source-read", begin)
    app.connect("doctree-read", gather, priority=Read.KEEP)
    app.connect("env-updated", seals.DrillSeals.judge)
    app.add_post_transform(PlaceDrills)
    app.add_post_transform(LiveDrills)
    app.add_css_file("drills.css")
    app.connect("html-page-context", _add_scripts)
    return PARALLEL
