"""Set formulas as MathML while the book is read, with ``\\val`` and ``\\lit`` filled in."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from html import escape
from typing import Any

from docutils import nodes
from math_core import LatexError, LatexToMathML
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxRole
from sphinx.util.math import get_node_equation_number
from sphinx.util.typing import ExtensionMetadata
from sphinx.writers.html5 import HTML5Translator

from febook.ext import PARALLEL
from febook.ext.build.faults import fault, place_of, top_of, top_of_conf
from febook.ext.build.phases import Load, Read
from febook.ext.checks.values import STAND_IN, STOOD_IN, escaped, seal_attributes, sealed
from febook.ext.checks.visible_text import GAP, html_text
from febook.ext.theme.tex import respelt
from febook.seals.shown import Shown

#: The quantities that keep one colour through the book, as macros and as roles.
TONES = ("fit", "stretch", "looseness", "risk", "ambiguity")

NUMBER = re.compile(r"\\(val|lit)\{((?:[^{}]|\{[^{}]*\})*)\}")
# math-core has no way to pass attributes through, so seals travel as numbers that no formula
# would hold, and tones as colours that none would use.
_STOOD_IN = re.compile(rf"<m[ni][^>]*>{STOOD_IN.pattern}</m[ni]>|{STOOD_IN.pattern}")
#: After one of these, braces would cost a number the thin space before it.
_FUNCTION = re.compile(r"\\(ln|log|exp|max|min|sin|cos|tanh?)(_\w|_\{\w+\})?\s*$")
_MACROS = {tone: rf"{{\color[RGB]{{1,2,{n}}} #1}}" for n, tone in enumerate(TONES)}
#: A sign after the & of aligned lines joins two terms, as in amsmath. With nothing before it,
#: a browser would set it tight, as the sign of one.
_CARRIED_ON = re.compile(r'padding-left: 0;">(?=<mo>[+−]</mo>)')
#: MathJax's settings, where an author who comes from another Sphinx book keeps their macros.
_MATHJAX = ("mathjax3_config", "mathjax4_config")
_REMEDY = (
    r". Define a macro with \newcommand in a formula higher on the page, or for the whole book in "
    'conf.py: mathjax3_config = {"tex": {"macros": {"R": r"\\mathbb{R}"}}}'
)

#: Gives the number that a ``\val`` in a formula names, or None once it has reported a fault.
LookUp = Callable[[str, nodes.Node], Shown | None]


def _definitions(config: Config) -> dict[str, str]:
    """Return the TeX that defines each of the book's own macros."""
    settings = (getattr(config, name, None) or {} for name in _MATHJAX)
    made = {}
    for setting in settings:
        for name, macro in setting.get("tex", {}).get("macros", {}).items():
            # After its body, a macro may give its count of arguments and the first one's default.
            body, *arguments = [macro] if isinstance(macro, str) else macro
            options = "".join(f"[{option}]" for option in arguments)
            ensure = rf"\providecommand{{\{name}}}{{}}"
            made[name] = rf"{ensure}\renewcommand{{\{name}}}{options}{{{respelt(body)}}}"
    return made


def _set_page(app: Sphinx, doctree: nodes.document) -> None:
    set_all(app, doctree, partial(sealed, app.env))


def set_all(app: Sphinx, tree: nodes.Node, look_up: LookUp) -> None:
    """Give each formula under ``tree`` its MathML."""
    # One for each page, since a macro that a formula defines lasts to the end of its page.
    converter = LatexToMathML(
        macros=_MACROS,
        xml_namespace=True,
        fancy_error=False,
        global_group=True,
        allow_unreliable_rendering=True,  # \widetilde, which some browsers do not stretch
    )
    macros = _definitions(app.config)
    try:
        converter.convert_with_global_state("".join(macros.values()), displaystyle=False)
    except LatexError as error:
        fault(f"a macro cannot be set: {_cause(error)}", top_of_conf(app), near="macros")
    for node in list(tree.findall(lambda node: isinstance(node, nodes.math | nodes.math_block))):
        _set(app.env, node, converter, macros, look_up)


def _cause(error: LatexError) -> str:
    return re.sub(r"^\d+: ", "", str(error))  # an offset, which would read as a line number


def _set(
    env: BuildEnvironment,
    node: Any,
    converter: LatexToMathML,
    macros: dict[str, str],
    look_up: LookUp,
) -> None:
    tex = node.astext()
    shown: list[Shown] = []

    def stand_in(match: re.Match[str]) -> str:
        if match[1] == "lit":
            escaped(env, match[2], place_of(node) or top_of(env, env.docname))
            return match[2]
        if (number := look_up(match[2], node)) is None:
            return "?"
        digits = STAND_IN.format(len(shown))
        if fraction := re.fullmatch(r"(\d+)/(\d+)", number.text):
            shown.append(replace(number, text=fraction[1]))
            return rf"{{\tfrac{{{digits}}}{{{fraction[2]}}}}}"
        shown.append(number)
        return digits if _FUNCTION.search(tex, 0, match.start()) else f"{{{digits}}}"

    marked = respelt(NUMBER.sub(stand_in, tex))
    try:
        block = isinstance(node, nodes.math_block)
        mathml = converter.convert_with_global_state(marked, displaystyle=block)
    except LatexError as error:
        cause = _cause(error)
        if cause.startswith("Unknown command"):
            cause = cause.rstrip(".") + _REMEDY
        elif r"\tag" in cause:
            cause = "the book numbers its own equations, so put (a-label) after the last $$"
        fault(f"this formula cannot be set: {cause}", node, near=tex.strip().partition("\n")[0])
        mathml = escape(marked)
    # XHTML has no such entity, and \mathbf restyles a stand-in's digits.
    mathml = mathml.replace("&ApplyFunction;", "&#x2061;")
    mathml = re.sub(r"\d{14}", lambda run: unicodedata.normalize("NFKC", run[0]), mathml)
    if len(_STOOD_IN.findall(mathml)) != len(shown):
        fault("a \\val is lost when this formula is set; move it out of the command round it", node)
    for number, tone in enumerate(TONES):
        mathml = mathml.replace(f'style="color:#0102{number:02};"', f'class="tone-{tone}"')
    mathml = _CARRIED_ON.sub(r"\g<0><mi></mi>", mathml)
    if "<mtext" in mathml:
        # MathML counts text as mere space, so "word = word" would pass for a bare operator and
        # lose the room round its sign. An empty name at the end of the row prevents that.
        mathml = re.sub("</mtd>|</math>", r"<mi></mi>\g<0>", mathml)
    node["mathml"], node["shown"], node["typed"] = mathml, shown, NUMBER.sub(GAP, tex)
    # The TeX goes into notebooks, which know nothing of conf.py.
    used = "".join(macros.values()) if macros.keys() & re.findall(r"\\([a-zA-Z]+)", marked) else ""
    node[:] = [nodes.Text(used + _STOOD_IN.sub(lambda match: shown[int(match[2])].text, marked))]


def plain_formula(node: nodes.Element) -> str:
    """Return a formula's signs as one line of text: η, not its TeX."""
    filled = _STOOD_IN.sub(
        lambda match: node["shown"][int(match[1] or match[2])].text, node["mathml"]
    )
    return html_text(filled).strip()


def _mathml(writer: HTML5Translator, node: nodes.Element) -> str:
    def fill(match: re.Match[str]) -> str:
        shown: Shown = node["shown"][int(match[1] or match[2])]
        if not match[1]:  # inside \text, where there can be no element
            return shown.text
        return f"<mn {seal_attributes(writer, shown, 'data-href')}>{shown.text}</mn>"

    return _STOOD_IN.sub(fill, node["mathml"])


def _visit_inline(writer: HTML5Translator, node: nodes.math) -> None:
    writer.body.append(f'<span class="math">{_mathml(writer, node)}</span>')
    raise nodes.SkipNode


def _visit_block(writer: HTML5Translator, node: nodes.math_block) -> None:
    if re.fullmatch(r"<math[^>]*></math>", node["mathml"]):  # it only defines macros
        raise nodes.SkipNode
    writer.body.append(writer.starttag(node, "div", "", CLASS="math"))
    writer.body.append(f'<div class="formula">{_mathml(writer, node)}</div>')
    if node.get("number"):
        number = get_node_equation_number(writer, node)
        writer.body.append(f'<span class="eqno"><a href="#{node["ids"][0]}">({number})</a></span>')
    writer.body.append("</div>\n")
    raise nodes.SkipNode


class _Tone(SphinxRole):
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        return [nodes.inline(self.rawtext, self.text, classes=[f"tone-{self.name}"])], []


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_html_math_renderer("mathml", (_visit_inline, None), (_visit_block, None))
    for tone in TONES:
        app.add_role(tone, _Tone())
    app.connect("doctree-read", _set_page, priority=Read.COMPUTE)
    app.add_css_file("formulas.css", priority=Load.TEXT_STYLES)
    return PARALLEL
