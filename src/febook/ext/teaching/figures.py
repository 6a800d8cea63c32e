"""``{scene}``, a numbered figure that the reader moves, and ``{sketch}``, a plain picture."""

from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import ExtensionMetadata, OptionSpec
from sphinx.writers.html5 import HTML5Translator

from febook.drawing.markup import SCRIPTS
from febook.drawing.render import Rendered
from febook.drawing.sums import FrameSums
from febook.ext import PARALLEL
from febook.ext.build.faults import fault
from febook.ext.build.markup import tag
from febook.ext.build.pages import record
from febook.ext.build.still import is_still
from febook.ext.execution.figure_jobs import draw, sketch_name
from febook.ext.execution.processes import Failed
from febook.ext.teaching.frame_seals import FrameSeals


class scene_figure(nodes.figure):
    """A figure whose HTML carries its name. Its ``title``, if it has one, is for citations."""


class scene_markup(nodes.General, nodes.Element):
    """What Python drew: ``live`` with its controls, ``still`` without, and ``alone`` as one SVG."""


class scene_invitation(nodes.paragraph):
    """What to do with the controls. Only a page that has them shows it."""


class _Drawing(SphinxDirective):
    """What the two directives share. The argument is ``topic.function``."""

    required_arguments = 1
    has_content = True

    def _complete(self, sealed_as: str, needs: dict[str, object]) -> bool:
        needs["a :description: that says in words what it shows"] = self.options.get("description")
        # MyST would take the rest of a wrapped option for the content.
        needs["each option on one line"] = not (self.content and self.content[0][:1].isspace())
        for what, present in needs.items():
            if not present:
                fault(f"the figure {self.arguments[0]} needs {what}", self.get_location())
                self._note(sealed_as, None)
        return all(needs.values())

    def _draw(self, ident: str, sealed_as: str) -> Rendered | None:
        try:
            drawn = draw(self.env, self.arguments[0], ident)
        except Failed as error:
            cause = str(error).removeprefix("FigureError: ")
            fault(f"cannot draw {self.arguments[0]}: {cause}", self.get_location())
            drawn = None
        self._note(sealed_as, drawn.sums if drawn else None)
        return drawn

    def _note(self, name: str, sums: FrameSums | None) -> None:
        """Note a figure for its seal. One that could not be drawn has no sums."""
        page = record(self.env, self.env.docname)
        if sums and name not in page.figures:
            page.counted["Frames checked"] += sums.frames
        page.figures[name] = sums, self.get_location()

    def _markup(self, drawn: Rendered, live: str, description: nodes.Element) -> scene_markup:
        markup = scene_markup(live=live, still=drawn.still, alone=drawn.alone, held=drawn.held)
        markup.attributes.update(computed=True, description=description.astext())
        self.set_source_info(markup)
        return markup

    def _option(self, option: str, paragraph: nodes.paragraph) -> nodes.paragraph:
        words, messages = self.parse_inline(self.options[option], lineno=self.lineno)
        paragraph.extend([*words, *messages])
        self.set_source_info(paragraph)
        return paragraph

    def _description(self, ident: str) -> nodes.paragraph:
        return self._option("description", nodes.paragraph(ids=[f"{ident}-description"]))


class SceneDirective(_Drawing):
    """Show a numbered figure. The content is its caption."""

    option_spec: ClassVar[OptionSpec] = dict.fromkeys(
        ("name", "title", "description", "invitation"), directives.unchanged
    )

    def run(self) -> list[nodes.Node]:
        """Return the figure, or nothing once its faults are reported."""
        content, name = self.parse_content_to_nodes(), self.options.get("name", "")
        needs: dict[str, object] = {
            "a :name: of lower-case letters, digits and hyphens, such as fig-valley": (
                name and name == nodes.make_id(name)
            ),
            "a caption, as a paragraph after its options": (
                content and isinstance(content[0], nodes.paragraph)
            ),
        }
        if not self._complete(name, needs):
            return []
        if not (drawn := self._draw(name, name)):
            # Its name stays, or the links to it would be reported too.
            self.add_name(stand_in := scene_figure("", nodes.caption("", name), figure=name))
            return [stand_in]
        caption = nodes.caption(content[0].astext(), "", *content[0].children)
        legend, described = nodes.legend("", *content[1:]), self._description(name)
        if self.options.get("invitation"):
            legend += self._option("invitation", scene_invitation(classes=["scene-invitation"]))
        summary = tag("summary", "The figure in words")
        words = tag("details", summary, described, classes=["scene-description"])
        legend += tag("div", words, classes=["scene-foot"])
        markup = self._markup(drawn, drawn.live, described)
        figure = scene_figure("", markup, caption, legend, figure=name)
        if self.options.get("title"):
            figure["title"] = self._option("title", nodes.paragraph()).astext()
        for node in (figure, caption):
            self.set_source_info(node)
        self.add_name(figure)
        return [figure]


class SketchDirective(_Drawing):
    """Show a picture that has no controls, number or caption."""

    option_spec: ClassVar[OptionSpec] = {"description": directives.unchanged}

    def run(self) -> list[nodes.Node]:
        """Return the picture, or nothing once its faults are reported."""
        ident, target = sketch_name(self.env.new_serialno("sketch")), self.arguments[0]
        bare = "no caption, as it is a {sketch}; a {scene} has one"
        if not self._complete(target, {bare: not "".join(self.content).strip()}):
            return []
        if not (drawn := self._draw(ident, target)):
            return []
        if drawn.sums.controls:
            fault(f"{target} has controls, so show it with {{scene}}", self.get_location())
        described = self._description(ident)
        markup = self._markup(drawn, drawn.still, described)
        return [tag("div", markup, tag("div", described, hidden="hidden"), classes=["sketch"])]


def _visit_figure(self: HTML5Translator, node: scene_figure) -> None:
    self.body.append(self.starttag(node, "figure", **{"data-figure": node["figure"]}))


def _visit_markup(self: HTML5Translator, node: scene_markup) -> None:
    self.body.append(node["still" if is_still(self.builder.env) else "live"])
    raise nodes.SkipNode


def _visit_invitation(self: HTML5Translator, node: scene_invitation) -> None:
    if is_still(self.builder.env):
        raise nodes.SkipNode
    self.visit_paragraph(node)


def setup(app: Sphinx) -> ExtensionMetadata:
    """Add the directives, their nodes, and the scripts that play stored frames."""
    app.connect("env-updated", FrameSeals.judge)
    app.add_directive("scene", SceneDirective)
    app.add_directive("sketch", SketchDirective)
    app.add_enumerable_node(
        scene_figure, "figure", html=(_visit_figure, HTML5Translator.depart_figure)
    )
    app.add_node(scene_markup, html=(_visit_markup, None))
    app.add_node(scene_invitation, html=(_visit_invitation, HTML5Translator.depart_paragraph))
    app.add_css_file("figures.css")
    for script in SCRIPTS:
        app.add_js_file(script, loading_method="defer")
    return PARALLEL
