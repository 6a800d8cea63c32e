"""Every way to a wrong page that an author can type, planted in one book and all shown at once.

Each case is a page of its own. The book is built sound, then broken, then again unchanged, and
then from nothing, by each of the two programs.
"""

import json
import re

import pytest
from faulty import PROGRAMS, SKY, SOUND, Book, cell, executed, ledger, plain
from minibook import CONF

TYPED = "is typed by hand. Seal it in a cell and show it with {val}"
DRIFT = "seal sky has drifted: sealed 0.3710636814, computed"
WRONG = 'fb.seal("sky", 0.38)'
NEVER_RUNS = "this cell would never run. A cell stands at the top level"
UNHELD = "which no seal checked on this page holds. Check the value with fb.seal"
PASTED = "shows what no seal checks; seal the value and show it with {val}"
MADE_A_LIST = "turns the rest of its paragraph into a list. Wrap the line elsewhere"
USE_A_SCENE = "Draw it as a {scene} figure"
SVG = "display({{'image/svg+xml': '<svg>{}</svg>'}}, raw=True)"
GATES = "".join(
    f'[{name}]\nstatus = "{status}"\ncovers = "sums"\nverdict = "the lab"\n'
    for name, status in {"F0": "sealed", "G": "open", "none": "none"}.items()
)
LOOSE_GATE = '[loose]\nstatus = "aim"\ncovers = "its wants"\nverdict = "99% sure"\n'
SCENE = "```{scene} drawn.dial\n:name: fig-dial\n:description: A dial.\n\nTurn it.\n```\n"
FIGURE = """
from febook.drawing import Axis, Scene, Slider, figure, show

@figure(turns=Slider("Turns", [0, 1, 2], start=0, stops={"Far": 2}))
def dial(turns):
    scene = Scene()
    scene.panel().plot(Axis(0, 2, "turns"), Axis(0, 1, "height")).handle("turns", turns, 0)
    scene.readout("Height", show(0.19 * turns))
    scene.status = "UNI wants more."
    return scene
"""


def front(matter, *parts):
    return f"---\n{matter}\n---\n{plain(*parts)}"


def uni(gate, text):
    return plain(f":::{{see-in-uni}}\n:gate: {gate}\n\nA first line.\n{text}\n:::\n")


def saved(code):
    output = {"output_type": "stream", "name": "stdout", "text": "all is well"}
    ran = {"cell_type": "code", "source": code, "execution_count": 1, "outputs": [output]}
    cells = [{"cell_type": "markdown", "source": "# A page"}, ran]
    book = {"nbformat": 4, "nbformat_minor": 4, "metadata": {}}
    return json.dumps(book | {"cells": [c | {"metadata": {}} for c in cells]})


def typed(text, number, at=None):
    return plain("A first line.\n\n", text, "\n"), at or number, f"the number {number} {TYPED}"


#: For each file: its text, some text on the line at fault, and the message.
CASES = {
    # The check does not run.
    "cell-raises.md": (executed(cell("x = 1\n1 / 0")), "1 / 0", "raised ZeroDivisionError"),
    "cell-syntax.md": (executed(cell("x = (")), "x = (", "this cell raised SyntaxError"),
    "cell-exits.md": (executed(cell("raise SystemExit")), "raise", "raised SystemExit"),
    "cell-dies.md": (executed(cell("import os; os._exit(0)")), "import febook", "process died"),
    "cell-repr.md": (
        executed(cell("class A:\n    def __repr__(self): return str(1 / 0)\nA()")),
        "__repr__",
        "raised ZeroDivisionError",
    ),
    "tag-raises.md": (
        executed(cell("pass", "raises-exception")),
        ":tags:",
        "remove the tag raises-exception: every cell runs",
    ),
    "tag-skip.md": (executed(cell(WRONG, "skip-execution")), WRONG, DRIFT),
    "tag-remove.md": (executed(cell(WRONG, "remove-cell")), WRONG, DRIFT),
    "tag-hides.md": (executed(cell(SKY, "remove-cell")), "import", "must be shown; drop its"),
    "matter-off.md": (
        front("file_format: mystnb\nmystnb:\n  execution_mode: 'off'", cell(WRONG)),
        "execution_mode",
        "remove execution_mode from the front matter",
    ),
    "matter-errors.md": (
        front("file_format: mystnb\nmystnb:\n  execution_allow_errors: true", cell("1 / 0")),
        "1 / 0",
        "raised ZeroDivisionError",
    ),
    "matter-old.md": (
        front("file_format: mystnb\nexecution:\n  allow_errors: true", cell(WRONG)),
        WRONG,
        DRIFT,
    ),
    "no-matter.md": (plain(cell(SKY)), "{code-cell}", NEVER_RUNS),
    "cell-in-question.md": (
        executed(":::{try-it}\nAsk.\n:::\n", cell("pass", "in-door")),
        "{code-c",
        "not a Try-it door, where its receipts would give the answers away",
    ),
    "cell-in-door.md": (executed(":::{check-it}\n", cell(SKY), ":::\n"), "{code-c", NEVER_RUNS),
    "cell-in-list.md": (executed("- ```{code-cell}\n  pass\n  ```\n"), "{code-c", NEVER_RUNS),
    "parts/cell.txt": (cell(SKY), "{code-cell}", NEVER_RUNS),
    "listing.md": (executed(f"```python\n{SKY}\n```\n"), "```python", "this listing never runs"),
    "swallowed.md": (
        executed(cell(f"try:\n    {WRONG}\nexcept BaseException:\n    pass")),
        WRONG,
        DRIFT,
    ),
    "saved.ipynb": (saved(f"import febook as fb\n{WRONG}"), "", DRIFT),
    # The check is too weak.
    "nan.md": (executed(cell('fb.seal("sky", np.nan)')), "fb.seal", "computed value is NaN"),
    "empty.md": (executed(cell('fb.seal("sky", [])')), "fb.seal", "it holds 0 numbers"),
    "broadcast.md": (
        executed(cell('fb.seal("sky", [fb.surprise(0.69)] * 2)')),
        "fb.seal",
        "sealed with shape (), computed with shape (2,)",
    ),
    "allclose.md": (
        executed(cell('fb.seal("sky", 0.3710607828)')),
        "fb.seal",
        f"{DRIFT} 0.3710607828. Mend the code, or if the seal is wrong run `febook seal --change",
    ),
    "float32.md": (executed(cell('fb.seal("sky", np.float32(0.37))')), "fb.seal", "is float32"),
    "log-zero.md": (executed(cell("x = 0 * np.log(0)")), "import", "warned: RuntimeWarning"),
    "prints-nan.md": (executed(cell("np.nan")), "import", f"shows nan, {UNHELD}"),
    "false-claim.md": (executed(cell('fb.claim("up", 1 > 2)')), "fb.claim", "claim is false: up"),
    # The number shown is not the number checked.
    "prose.md": typed("One line,\nthen 0.38 on the next.", "0.38"),
    "comma.md": typed("It is 0,38.", "0,38"),
    "point.md": typed("It is .38 or so.", ".38"),
    "percent.md": typed("It is 38%.", "38%"),
    "exponent.md": typed("It is 3e-8.", "3e-8"),
    "power.md": typed("It is $3 \\times 10^{8}$.", "3 × 10^8", "times"),
    "table.md": typed("| a |\n|---|\n| 0.38 |", "0.38"),
    "formula.md": typed("So $x = 0{.}38$.", "0.38", "So $x"),
    "display.md": typed("$$\nx = 1 \\\\\ny = 0.38\n$$", "0.38"),
    "math-directive.md": typed("```{math}\nx = 38\\%\n```", "38%", "{math}"),
    "tex-text.md": typed("$\\text{about 0.38}$", "0.38"),
    "heading.md": typed("## Why 0.38", "0.38"),
    "door-title.md": typed(":::{go-deeper} Why 0.38\nText.\n:::", "0.38"),
    "alt.md": typed("![a bar at 0.38](https://example.org/a.png)", "0.38"),
    "tooltip.md": typed('[a link](https://example.org "at 0.38")', "0.38"),
    "raw.md": typed('<div title="x">\n0&#46;38\n</div>', "0.38", "<div"),
    "raw-split.md": typed("It is 0.<mark>3</mark><!-- -->8.", "0.38", "mark"),
    "bold-split.md": typed("It is **0**.38.", "0.38", "It is"),
    "code-span.md": typed("It is `0.38`.", "0.38"),
    "footnote.md": typed("See[^a].\n\n[^a]: It is 0.38.", "0.38"),
    "answer-key.md": (
        plain(":::{exercise} number key\nHow much?\n\n@answer 0.38\n@reveal\nSo.\n:::\n"),
        "0.38",
        "cannot read '0.38' as a seal; write name",
    ),
    "summary.md": (front("summary: All about 0.38"), "0.38", TYPED),
    "summary-nb.md": (front("file_format: mystnb\nsummary: All about 0.38"), "0.38", TYPED),
    "substituted.md": (plain("It is {{ loose }}.\n"), "loose", f"0.38 {TYPED}"),
    "parts/number.txt": ("A first line.\n\nIt is 0.38.\n", "0.38", TYPED),
    "after-cell.md": (executed(cell("pass"), "\n\nOne.\n\nIt is 0.38.\n"), "0.38", TYPED),
    "other.rst": ("A page\n======\n\nIt is :val:`sky:2`,\nnot :math:`0.38`.\n", "0.38", TYPED),
    "prints-other.md": (executed(cell(f"{SKY}\nprint(0.38)")), "import", f"0.38, {UNHELD}"),
    "prints-elsewhere.md": (executed(cell("print(0.371)")), "import", f"0.371, {UNHELD}"),
    "displays.md": (
        executed(cell("from IPython.display import HTML\nHTML('<b>0</b>.38')")),
        "import",
        f"0.38, {UNHELD}",
    ),
    "displays-tex.md": (
        executed(cell("from IPython.display import Math\nMath('0{.}38')")),
        "import",
        f"0.38, {UNHELD}",
    ),
    "displays-markdown.md": (
        executed(cell("from IPython.display import Markdown\nMarkdown('0.**38**')")),
        "import",
        f"0.38, {UNHELD}",
    ),
    "prompt.md": (
        executed(
            "```{code-cell}\n:tags: [hide-input]\n:mystnb: {code_prompt_show: at 0.38}\n1\n```"
        ),
        "0.38",
        TYPED,
    ),
    "picture.md": (
        executed(cell("display({'image/png': 'AAAA'}, raw=True)")),
        "import",
        f"no check can read this cell's picture (image/png). {USE_A_SCENE}",
    ),
    "outlines.md": (executed(cell(SVG.format("<path/>"))), "import", USE_A_SCENE),
    "img.md": (executed(cell(SVG.format("<text/><image/>"))), "import", USE_A_SCENE),
    "svg-number.md": (
        executed(cell(SVG.format('<g data-ticks=""><g/><text>0.5</text></g><text>0.38</text>'))),
        "import",
        f"shows 0.38, {UNHELD}",
    ),
    "browser.md": (
        executed(cell("import webbrowser\nwebbrowser.open('plot.html')")),
        "plot.html",
        f"draws with a web browser, which no page would show. {USE_A_SCENE}",
    ),
    "floods.md": (
        executed(cell("while True:\n    print('row' * 100)")),
        "print",
        "this cell shows more than 1,000,000 characters. Print a summary",
    ),
    "floods-quietly.md": (
        executed(cell("try:\n    display('a' * 10**6)\nexcept BaseException:\n    pass")),
        "import",
        "more than 1,000,000 characters",
    ),
    "glue.md": (plain("It is {glue}`sky.md::x`.\n"), "It is", f"glue {PASTED}"),
    "glue-text.md": (plain("It is {glue:text}`sky.md::x:.2f`.\n"), "It is", PASTED),
    "glue-math.md": (plain("```{glue:math} x\n:doc: sky.md\n```\n"), "glue", PASTED),
    "eval.md": (executed("It is {eval}`1 / 3`.\n"), "It is", f"eval {PASTED}"),
    "eval-block.md": (executed("```{eval} 1 / 3\n```\n"), "eval", PASTED),
    "escape.md": (executed("It is {lit}`0.371`.\n", cell(SKY)), "{lit}", "is a sealed value"),
    "escape-far.md": (plain("It is $\\lit{0.371064}$.\n"), "lit", "never for a computed value"),
    "seals/index.toml": (
        ledger(idle="0.5000000000"),
        "idle",
        "no cell checks the seal idle. Check it with fb.seal, or drop it",
    ),
    "shows-idle.md": (plain("It is {val}`idle`.\n"), "idle", "shows idle, which no cell checks"),
    # An author's slips.
    "misspelt.md": (plain("It is {val}`skye:2`.\n"), "skye", "named skye. Did you mean sky?"),
    "misspelt-cell.md": (executed(cell('fb.seal("skye", 1)')), "skye", "Did you mean sky?"),
    "digits.md": (plain("$\\val{sky:11}$\n"), "sky", "more digits than are sealed (0.3710636814)"),
    "bad-tex.md": (plain("$\\nosuch{x}$\n"), "nosuch", "this formula cannot be set"),
    "lost.md": (plain("$a % \\val{sky:2}$\n"), "sky", "a \\val is lost when this formula is set"),
    "bad-yaml.md": (front("file_format: mystnb\na: [", cell(SKY)), "{code-cell}", NEVER_RUNS),
    "bad-matter.md": (front("file_format: mystnb\nmystnb: 3"), "---", "Check its front matter"),
    "bad-jupytext.md": (front("jupytext: 3"), "---", "this page cannot be read"),
    "bad-tags.md": (executed("```{code-cell}\n:tags: 3\n1\n```\n"), "---", "cannot be read"),
    "bad-json.ipynb": ("{", "{", "this page cannot be read"),
    "latin.md": (b"# A page\n\nCaf\xe9\n", "Caf", "byte 0xe9 is not UTF-8; save this file as"),
    "wide.md": ("# A page\n".encode("utf-16"), "", "byte 0xff is not UTF-8"),
    "seals/torn.toml": ('format = 1\n[seals]\n"a" = "1\n', '"a"', "unreadable ledger"),
    "no-door.md": (
        executed("Text.\n", cell("pass", "in-door")),
        "{code-c",
        "straight after a door",
    ),
    "unclosed.md": (
        plain("::::{picture-it}\nA pot.\n\n:::{try-it}\nAsk.\n:::\n"),
        "{picture-it}",
        "this {picture-it} is still open at line",
    ),
    "same-colons.md": (
        plain("Text.\n\n:::\n\n## A heading\n"),
        ":::",
        "these colons close nothing",
    ),
    "wrapped.md": (plain("Both\nprecisions are\n1. A crumb.\n"), "1. A", MADE_A_LIST),
    "wrapped-sum.md": (plain("It is the cost\n- the gain.\n"), "- the", MADE_A_LIST),
    "wrapped-problem.md": (
        plain(":::{problem} wrapped Why\nBoth are\n1. Why?\n\n@solution\nSo.\n:::\n"),
        "1. Why",
        MADE_A_LIST,
    ),
    # The fence.
    "modules/22-boast.md": (
        plain("UNI plans and learns.\n"),
        "plans",
        "move it into a {see-in-uni}",
    ),
    "alive.md": (plain("UNI is alive.\n"), "alive", "the felt word “alive”"),
    "modules/01-bare.md": (plain(), "# A", "lacks its fence; add {fence} with the module's terms"),
    "modules/02-doorless.md": (plain("```{fence} risk\n```\n"), "# A", "doors; add a {try-it}"),
    "no-gate.md": (uni("F1", ""), "see-in-uni", "no known gate ('F1'); give :gate: a name from"),
    "felt.md": (plain("A line.\nUNI *feels* it.\n"), "feels", "the felt word “feels”. Say what"),
    "figure-felt.md": (plain(SCENE), "{scene}", "the felt word “wants”"),
    "figure-stop.md": (plain(SCENE.replace("fig-", "other-")), "{scene}", f"0.38, {UNHELD}"),
    "felt-sealed.md": (uni("F0", "UNI is aware."), "aware", "the felt word “aware”"),
    "open-gate.md": (
        uni("G", "UNI is built to plan, and it picks the best."),
        "picks",
        "(“picks the best”), but the door's gate is not sealed (gate G · held open); say that UNI",
    ),
    "no-claim.md": (uni("none", "UNI is built to learn."), "learn", "what a gate would have to"),
    "gates.toml": (
        GATES + LOOSE_GATE + '[odd]\nstatus = "done"\n',
        "[odd]",
        "gate odd needs covers, verdict",
    ),
}
#: The pages that bring in the two cases that are no pages.
INCLUDERS = {
    f"includes-{name}.md": executed(f"```{{include}} parts/{name}.txt\n```\n")
    for name in ("cell", "number")
}
DOORS = 'febook_doors = ["try-it"]\n'
SUBSTITUTING = 'myst_enable_extensions = ["substitution"]\nmyst_substitutions = {"loose": 0.38}\n'


@pytest.fixture(scope="module", params=PROGRAMS)
def builds(request, tmp_path_factory):
    files = SOUND | {"conf.py": CONF + SUBSTITUTING + DOORS, "drawn.py": FIGURE}
    book = Book(tmp_path_factory.mktemp("planted"), request.param, files)
    book.passes()
    book.write({name: case[0] for name, case in CASES.items()} | INCLUDERS)
    results = [book.build(), book.build(), book.afresh()]
    if request.param == "sphinx-build":
        results.append(book.build("-E", "-j", "2"))
    return book, results


@pytest.mark.parametrize("name", CASES)
def test_the_fault_is_shown_with_its_line_and_remedy(builds, name):
    book, results = builds
    for result in results:
        book.expect(result, name, *CASES[name][1:])


def test_a_gates_own_words_are_checked(builds):
    book, results = builds
    for word in ("wants", "99%"):
        book.expect(
            results[0], "gates.toml", word, f"gate loose says “{word}”; a gate's text holds"
        )


def test_the_sound_pages_are_not_blamed(builds):
    book, results = builds
    for result in results:
        assert f"{book.source / 'sky.md'}:" not in result.output
        if book.program == "febook":
            assert re.search(r"Seals checked: 1\. .*Escapes used: 2\.", result.output)
