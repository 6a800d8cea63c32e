"""The Sphinx extension: packages by job, each of which imports only those listed before it.

A feature is a module with a ``setup``. Its script and its stylesheet lie beside it.
"""

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

#: What each feature's ``setup`` returns.
PARALLEL: ExtensionMetadata = {"parallel_read_safe": True, "parallel_write_safe": True}

#: Within one phase (see ``build/phases.py``), handlers, styles and scripts come in this order.
FEATURES = (
    "build.settings",
    "build.builders",
    "build.faults",
    "build.pages",
    "build.freshness",
    "build.markup",
    "build.memory",
    "build.static",
    "build.undecodable",
    #
    "execution.ahead",
    "execution.bypasses",
    "execution.cells",
    "execution.figure_jobs",
    "execution.workers",
    #
    "checks.values",
    "checks.receipts",
    "checks.typed_numbers",
    "checks.sums",
    "checks.seal_list",
    #
    "theme.displays",
    "theme.formulas",
    "theme.layout",
    "theme.design",
    "theme.library",
    "theme.listings",
    "theme.numbering",
    "theme.outline",
    "theme.path",
    "theme.course",
    "theme.bundles",
    #
    "references.anchors",
    "references.redirects",
    "references.bibliography",
    "references.glossary",
    "references.previews",
    "references.cite",
    "references.search",
    #
    "teaching.doors",
    "teaching.nesting",
    "teaching.folds",
    "teaching.exercises",
    "teaching.exercises.reaching",
    "teaching.drills",
    "teaching.figures",
    "teaching.study",
    "teaching.lab",
    "teaching.workbench",
    "teaching.game",
    "teaching.notebooks",
    #
    "uni.doors",
    "uni.fence",
    "uni.overclaims",
)


def setup(app: Sphinx) -> ExtensionMetadata:
    app.setup_extension("myst_nb")
    app.setup_extension("sphinx_design")
    for feature in FEATURES:
        app.setup_extension(f"{__name__}.{feature}")
    return PARALLEL
