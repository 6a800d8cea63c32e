"""Find a module's drills, check every variant, and keep them in its page's record."""

import pickle
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from docutils import nodes
from sphinx.application import Sphinx

from febook.drills import load
from febook.ext.build import pages
from febook.ext.build.faults import fault, top_of
from febook.ext.build.freshness import depend_on
from febook.ext.build.rewriting import detached
from febook.ext.execution import ahead
from febook.ext.execution.processes import Failed
from febook.ext.teaching.drills import script, seals, sheets
from febook.ext.teaching.drills.script import DrillError, Script
from febook.ext.teaching.drills.skeleton import Skeleton
from febook.ext.teaching.drills.variants import Variant, for_the_book


class Kept(NamedTuple):
    """A drill that has passed its checks."""

    id: str
    title: str
    location: str
    sums: str
    #: Its ``Contents``, pickled, because the environment is loaded on every build.
    contents: bytes


class Contents(NamedTuple):
    first: nodes.Element
    blank: nodes.Element
    #: The texts and the markings of each.
    variants: list[tuple[list[str], list[dict[str, object]]]]


def file_of(app: Sphinx, docname: str) -> Path:
    """Return where a module's drills are written, such as ``drills/04-free-energy.py``."""
    return Path(app.confdir, "drills", f"{PurePosixPath(docname).name}.py")


def file_in_book(docname: str) -> str:
    """Return where a page's variants lie in the built book."""
    return f"drills/{PurePosixPath(docname).name}.js"


def _drawn(path: Path) -> tuple[list[tuple[Script, list[Variant]]], list[tuple[str, str]]]:
    """Return each sound drill's script and variants; and each other's fault and location."""
    sound, faults = [], []
    for drill in load(path):
        try:
            words = script.read(drill, path)
            sound.append((words, for_the_book(drill, words)))
        except DrillError as error:
            faults.append((str(error), drill.location))
    return sound, faults


def begin(app: Sphinx, docname: str, source: list[str]) -> None:
    if pages.module_number(docname) is not None and (path := file_of(app, docname)).is_file():
        ahead.start(_drawn, path)


def gather(app: Sphinx, doctree: nodes.document) -> None:
    env = app.env
    if pages.module_number(env.docname) is None:
        return None
    depend_on(env, [path := file_of(app, env.docname)])
    if not path.is_file():
        return None
    page = pages.record(env, env.docname)
    page.drills = None
    titles = (title for title in doctree.findall(nodes.title) if title.astext() == "Practice")
    if not (title := next(titles, None)):
        message = f"add a section titled Practice, where the drills in {path.name} will go"
        return fault(message, top_of(env, env.docname))
    try:
        sound, faults = ahead.finish(env, _drawn, path)
    except Failed as failure:
        return fault(f"these drills cannot be drawn: {failure}", f"{path}:1")
    kept = []
    for words, variants in sound:
        try:
            kept.append(_checked(app, words, variants))
        except DrillError as error:
            faults.append((str(error), words.location))
    for cause, location in faults:
        fault(f"this drill is faulty: {cause}", location)
    if not faults:
        page.drills = kept
        page.asked += [pages.Asked(one.id, "drill", one.location) for one in kept]
        title.parent.insert(1, nodes.container(drills=env.docname))
    return None


def _checked(app: Sphinx, words: Script, variants: list[Variant]) -> Kept:
    skeleton = Skeleton(app, words, variants[0])
    sums = sum(map(skeleton.check, variants))
    counted = pages.record(app.env, app.env.docname).counted
    counted.update({"Drill variants checked": len(variants), "Sums recomputed": sums})
    contents = Contents(
        detached(sheets.with_texts(skeleton, variants[0])),
        detached(sheets.with_blanks(skeleton)),
        [(variant.texts(), variant.markings) for variant in variants],
    )
    sealed = seals.summed(variants)
    return Kept(words.id, words.title, words.location, sealed, pickle.dumps(contents))
