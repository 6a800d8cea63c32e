"""Formulas as authors really write them."""

import pytest
from bs4 import BeautifulSoup
from faulty import Book, plain
from minibook import CONF, build

MACROS = 'mathjax3_config = {"tex": {"macros": {"R": r"\\mathbb{R}", "pair": ["(#1,#2)", 2]}}}\n'
MATRIX = r"\begin{bmatrix} a \\ b \end{bmatrix}"
#: A page's text, and the signs on each outermost line of its last formula.
LINES = {
    "blank-line": ("```{math}\np = q\n\nr = s\n```", ["p=q", "r=s"]),
    "beside-matrix": (rf"$$p = {MATRIX} \\ r = s$$", ["p=[ab]", "r=s"]),
    "only-matrix": (rf"$$p = {MATRIX}$$", ["p=[ab]"]),
    "bare-align": ("Then\n\\begin{align}\np &= q \\\\\nr &= s\n\\end{align}", ["p=q", "r=s"]),
    "bare-equation": ("\\begin{equation*}\np = q\n\\end{equation*}", ["p=q"]),
    "after-prose": ("So that\n$$\np = q\n$$\nholds.", ["p=q"]),
    "align-within": (r"$$\begin{align} p &= q \\ r &= s \nonumber \end{align}$$", ["p=q", "r=s"]),
    "alignat": (r"$$\begin{alignat*}{2} p &= q & r &= s \end{alignat*}$$", ["p=qr=s"]),
    "eqnarray": (r"$$\begin{eqnarray} p &=& q \\ r &=& s \end{eqnarray}$$", ["p=q", "r=s"]),
    "split": (r"$$\begin{split} p &= q \\ &= s \end{split}$$", ["p=q", "=s"]),
    "cr": (r"$$p = q \cr r = s$$", ["p=q", "r=s"]),
    "carried-on": (r"$$p &- q \\ &+ \begin{bmatrix} r & -s \end{bmatrix}$$", ["p−q", "+[r−s]"]),
    "tilde": (r"$$\widetilde{pq}$$", ["pq~"]),
    "substack": (r"$$\sum_{\substack{i \\ j}} p$$", ["∑ijp"]),
    "text": (r"$$p \mbox{ if $x_{i}$ or \(y\)}$$", ["pifxiory"]),
    "comment": ("$$\np % a note \\\\\n= q\n$$", ["p=q"]),
    "book-macros": (r"$$\pair{p}{q} \in \R$$", ["(p,q)∈ℝ"]),
    "page-macros": (
        "$$\\newcommand{\\twice}[1]{#1#1}\n\\DeclareMathOperator{\\KL}{KL}$$\n\n$$\\KL\\twice{p}$$",
        ["KLpp"],
    ),
}
LABELLED = r"""
First
$$
\begin{align} p &= q \\ r &= s \end{align}
$$ (first)
and then

\begin{equation} t = u \label{second} \end{equation}

\begin{align} v &= w \end{align}

See {eq}`first` and {eq}`second`. Tickets cost $5 and $6, and $x$ is odd.
So $$y = z$$ and $ w $.
"""


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    pages = {f"{name}.md": plain(text, "\n") for name, (text, _) in LINES.items()}
    index = plain(LABELLED, "\n```{toctree}\n:glob:\n:hidden:\n*\n```\n")
    result = build(
        tmp_path_factory.mktemp("tex"), pages | {"conf.py": CONF + MACROS, "index.md": index}
    )
    assert result.code == 0, result.output
    return lambda name: (
        BeautifulSoup((result.out / f"{name}.html").read_bytes(), "html.parser").main
    )


def signs(element):
    return "".join(element.get_text().replace("\u2061", "").split())


@pytest.mark.parametrize("name", LINES)
def test_each_is_one_display_with_its_own_lines(read, name):
    page = read(name)
    (formula,) = page.select("div.math math")
    rows = formula.select(":scope > mtable > mtr") or [formula]
    assert [signs(row) for row in rows] == LINES[name][1]
    assert not page.select("p div, .eqno") and not {"$", "\\"} & set(page.get_text())


def test_only_the_book_numbers_them_and_prices_stay_as_typed(read):
    page = read("index")
    assert [signs(math) for math in page.select("section > div.math")] == [
        "p=qr=s(1)",
        "t=u(2)",
        "v=w",
        "y=z",
    ]
    assert [" ".join(p.get_text().split()) for p in page.select("section > p")] == [
        "First",
        "and then",
        "See (1) and (2). Tickets cost $5 and $6, and x is odd. So",
        "and w.",
    ]


def test_what_cannot_be_set_names_its_line_and_remedy(tmp_path):
    cases = {
        "unknown": (r"$\twice{p}$", r"Define a macro with \newcommand"),
        "tag": (r"$$p \tag{3}$$", "the book numbers its own equations"),
        "price": ("It costs $5, and $ x$ is odd.", "a formula or a price?"),
        "touching": ("Take 2$x$ now.", "would be shown as typed"),
        "brackets": (r"\[ \frac{p}{q} \]", "would be shown as typed"),
        "two": (r"$$p \label{a} \\ q \label{b}$$", "a display has one number"),
    }
    files = {f"{name}.md": plain(text, "\n") for name, (text, _) in cases.items()}
    # A page's macros stay on that page.
    files["index.md"] = plain(
        "$$\\newcommand{\\twice}[1]{#1#1}$$\n\n```{toctree}\n:glob:\n*\n```\n"
    )
    book = Book(tmp_path, files=files | {"conf.py": CONF})
    result = book.build()
    for name, (text, message) in cases.items():
        book.expect(result, f"{name}.md", text, message)


def test_a_sign_that_carries_a_line_on_has_a_term_before_it_and_one_in_a_matrix_has_none(read):
    signs = [sign for sign in read("carried-on").select("mo") if sign.text in "+−"]
    assert [sign.find_previous_sibling("mi") is not None for sign in signs] == [True, True, False]
