"""When each handler runs. Sphinx orders them by number, and gives its own the number 500."""

from enum import IntEnum


class Setup(IntEnum):
    """For ``config-inited`` and ``builder-inited``."""

    REFUSE = 1
    DEFAULTS = 100
    #: Once Sphinx and its extensions have filled in their own.
    AMEND = 900


class Read(IntEnum):
    """For ``doctree-read``, as each page is read."""

    #: The tree is as the parser left it.
    PARSED = 150
    #: Formulas are set, receipts are judged, and what code wrote is marked ``computed``.
    COMPUTE = 200
    #: Cells move into the doors that they follow.
    ARRANGE = 210
    #: Sphinx has the front matter. Whatever a reader will see must be in the tree until now.
    SCAN = 510
    #: Labels that Sphinx has gathered get better titles.
    RETITLE = 520
    #: Ids are final, and the page's record is filled.
    COLLECT = 800
    #: Nothing changes the tree after this.
    KEEP = 900


class Settle(IntEnum):
    """For ``env-updated`` and ``env-get-updated``, once every page has been read."""

    NUMBER = 100
    #: Once sphinxcontrib-bibtex has listed the works.
    SOURCES = 600
    #: Numbers and sources are final, so what a page shows of another can be compared.
    COMPARE = 900


class Resolve(IntEnum):
    """For transforms. The last two run as a page is read, and the rest as it is written."""

    #: Questions, terms and cards arrive from other pages in time for their links to be resolved.
    PANELS = 1
    GLOSSARY = 2
    PREVIEWS = 3
    BEFORE_LINKS = 4
    #: sphinxcontrib-bibtex has filled the references.
    SOURCES_LISTED = 6
    #: Links have their text, and nothing has its HTML form yet.
    EXPORT = 140
    DRILLS = 145
    EXERCISES = 150
    FOLDS = 197
    #: Just ahead of sphinx-design's own dropdowns.
    DOORS = 198
    #: While each label still stands above its node.
    DISPLAYS = 205
    #: After labels have moved on to the nodes below them.
    IDS = 263


class Write(IntEnum):
    """For ``html-page-context``."""

    #: Search has read the body.
    APPEND = 800
    #: Every feature has added its styles and scripts.
    CHOOSE_ASSETS = 900
    BUNDLE = 990


class Finish(IntEnum):
    """For ``build-finished``."""

    JUDGE = 990
    REPORT = 995


class Load(IntEnum):
    """The order of a page's styles and scripts. A feature's own need no place in it."""

    #: The colour scheme, and the store that other scripts use.
    FIRST = 100
    #: Ahead of the exercises, which reopen the answers already earned.
    PAGE_SCRIPTS = 150
    THEME_STYLES = 300
    #: Doors, formulas, cells and seals, which other features' styles build on.
    TEXT_STYLES = 310
    PRINT = 700
