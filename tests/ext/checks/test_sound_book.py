"""What a book that passes shows: sealed numbers in every place, and the page on its checks."""

import re
import xml.etree.ElementTree as ET

import pytest
from faulty import SKY, SOUND, Book, cell, executed, ledger, snapshot

from febook.ext.build.freshness import versions
from febook.ext.theme.formulas import TONES

PLOT = '<svg><text class="tick">0.25</text><text>0.37</text></svg>'
PAGE = executed(
    r"""
(heading)=
## At {val}`sky:1`

| Surprise |
|---|
| {val}`sky:3` |

Text $\text{about \val{sky:2} nats}$, log $-\ln \val{sky:4}$, base $\log_2 \val{sky:4}$,
power $2^\val{sky:5}$, bold $\mathbf{\val{sky:6}}$, share $\val{sky:0%}$, escape $\lit{1.5}$.

Tones $\fit{a} + \stretch{a + b} - \looseness{\val{sky:2}} + \risk{\frac{a}{b}} + \ambiguity{x_1}$.

```{math}
:label: sum
a &= \val{sky:7} \\[0.5em]
b &= 1
```

No results: Section 4.2, Figures 1.2 and 1.3, 2026-01-02, 1,024, doi 10.1016/j.jmp.2015.11.003,
`round(0.38)`, {lit}`3.11`, {lit}`100%`.

Lists that are meant:
1. One item

Two items
- A parent
  - and its child
- Another

After a gap

1. One item

```python
x = 0.38
```

:::{check-it} Why {val}`sky:8`
:name: why
By hand.
:::
""",
    cell(f'{SKY}\nfb.seal("all", 1.0)\nfb.claim("it is rare", True)\nfb.surprise(0.69)', "in-door"),
    cell(f"from IPython.display import SVG\nSVG({PLOT!r})"),
)
AUDIT = "# Checks\n\n" + "".join(
    f"```{{{name}}}\n```\n\n" for name in ("gate-table", "seal-list", "version-table")
)
MODULE = "# A module\n\n```{fence} risk and *wanting*\n```\n\n" + "".join(
    f":::{{{door}}}\nText.\n:::\n\n" for door in ("picture-it", "try-it", "check-it", "go-deeper")
)
MODULE += ":::{see-in-uni}\n:gate: G\nUNI is built to plan.\n:::\n"
FILES = SOUND | {
    "sky.md": PAGE,
    "seals/sky.toml": ledger(sky="0.3710636814", all="1.0000000000"),
    "gates.toml": '[G]\nstatus = "open"\ncovers = "planning"\nverdict = "the lab team"\n',
    "checked.md": AUDIT,
    "modules/08-last.md": MODULE,
    "modules/09-first.md": MODULE,
    "other.rst": "Up to :val:`sky:2`\n==================\n\nIt is :math:`\\val{sky:3}`.\n",
}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    book = Book(tmp_path_factory.mktemp("sound"), files=FILES)
    book.before = snapshot(book.source)
    book.result = book.passes()
    return book


def sealed(element, text):
    link = "href" if element == "a" else "data-href"
    return f'data-seal="sky" data-digits="0.3710636814" {link}="#seal-sky">{text}</{element}>'


@pytest.mark.parametrize(
    "markup",
    [
        sealed("a", "0.4"),
        sealed("a", "0.371"),
        sealed("span", "0.37106368"),
        *(sealed("mn", text) for text in ("0.37106", "0.371064", "0.3710637", "37%")),
        "<mtext>about\xa00.37\xa0nats</mtext>",
        "<mn>1.5</mn>",
        PLOT,
        '<li id="seal-sky"><code>sky</code> <span class="digits">0.3710636814</span>',
        '<li class="claim"><span>it is rare</span>',
    ],
)
def test_the_page_shows(book, markup):
    assert markup in book.html("sky")


def test_a_number_on_another_page_leads_to_its_cell(book):
    assert 'href="sky.html#seal-sky">0.3711</a>' in book.html("index")
    assert 'data-href="sky.html#seal-sky">0.371</mn>' in book.html("other")


def test_a_number_after_a_function_keeps_its_thin_space(book):
    assert (
        len(re.findall(r'<mo lspace="0.1667em">&#x2061;</mo><mn data-seal', book.html("sky"))) == 2
    )


def test_formulas_have_their_tones_and_no_stand_in(book):
    formulas = re.findall(r"<math.*?</math>", book.html("sky"), re.S)
    classes = [node.get("class") for text in formulas for node in ET.fromstring(text).iter()]
    assert [name for name in classes if name] == [f"tone-{tone}" for tone in TONES]
    assert not re.search(r"color:|\d{14}", "".join(formulas))


@pytest.mark.parametrize("page", ["index", "sky", "other", "checked"])
def test_no_link_stands_inside_another(book, page):
    assert "/a/a" not in "".join(f"/{s or 'a'}" for s in re.findall(r"<(/?)a[ >]", book.html(page)))


def test_the_cell_is_inside_its_door(book):
    door = re.search(r'<details[^>]*data-door="check".*?</details>', book.html("sky"), re.S)[0]
    assert 'id="why"' in door
    assert 'id="seal-sky"' in door


def test_a_module_shows_five_doors_and_its_gate(book):
    html = book.html("modules/09-first")
    assert re.findall(r'data-door="(\w+)"', html) == ["picture", "try", "check", "deeper", "uni"]
    assert 'data-gate="G"' in html
    assert "Gate G is held open, awaiting a verdict from the lab team. It covers planning." in html


def test_the_fence_takes_the_modules_terms_and_is_stricter_from_part_two(book):
    plain, strict = book.html("modules/08-last"), book.html("modules/09-first")
    assert "risk and <em>wanting</em>" in plain
    assert 'data-fence="plain"' in plain and "the fence is stricter" not in plain
    assert 'data-fence="strict"' in strict and "the fence is stricter" in strict


def test_the_last_lines_count_seals_and_escapes(book):
    assert book.result.output.splitlines()[-2:] == [
        "Seals checked: 2. Escapes used: 3.",
        f"Open {book.out / 'index.html'}",
    ]


def test_a_build_writes_nothing_to_the_source(book):
    assert snapshot(book.source) == book.before


def test_the_page_on_checks_lists_seals_gates_and_versions(book):
    html = book.html("checked")
    assert 'href="sky.html#seal-sky"><code>sky</code></a> <span class="digits">0.3710636814' in html
    cells = re.findall(r"<td><p>(.*?)</p>", html)
    assert cells[:3] == ["planning", "gate G · held open", "the lab team"]
    assert dict(zip(cells[3::2], cells[4::2], strict=True)) == versions()
