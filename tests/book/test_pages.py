"""The whole built book, as files."""

import re
import zlib
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup
from wholebook import MODULES

import febook as fb
from febook.home import BOOK, PACKAGE


@pytest.fixture(scope="module")
def pages(book):
    paths = [path for path in book.rglob("*.html") if "_static" not in path.parts]
    return {path: BeautifulSoup(path.read_bytes(), "html.parser") for path in paths}


@pytest.mark.parametrize("name", MODULES)
def test_a_module_has_the_parts_of_a_finished_one(book, pages, name):
    page = pages[book / "modules" / f"{name}.html"]
    doors = {door["data-door"] for door in page.select("[data-door]")}
    assert doors == {"picture", "try", "check", "deeper", "uni"}
    strict = int(name[:2]) >= 9
    assert page.select_one("[data-fence]")["data-fence"] == ("strict" if strict else "plain")
    assert len(page.select("[data-exercise]")) >= 4
    assert len([f for f in page.select("[data-figure]") if f.select("input")]) >= 2
    assert len(page.select(".notice")) == 1
    source = (BOOK / "modules" / f"{name}.md").read_text(encoding="utf-8")
    assert 3 <= source.count("{problem}") <= 5
    assert 3 <= source.count("{recall}") <= 5


def test_every_link_leads_somewhere_and_nothing_is_loaded_from_the_network(pages):
    ids = {path: [tag["id"] for tag in page.select("[id]")] for path, page in pages.items()}
    assert [path.name for path, found in ids.items() if len(found) != len(set(found))] == []
    broken = []
    for path, page in pages.items():
        for tag in page.select("[href], [src], [data-href]"):
            address = tag.get("href") or tag.get("src") or tag.get("data-href")
            link = urlsplit(address)
            if link.scheme:
                broken += [(path.name, address)] * (tag.name != "a" and link.scheme != "data")
                continue
            target = (path.parent / unquote(link.path)).resolve() if link.path else path
            if not target.is_file() or (link.fragment and link.fragment not in ids[target]):
                broken.append((path.name, address))
    assert broken == []


def test_the_front_page_lists_the_modules_that_exist(book, pages):
    listed = pages[book / "index.html"].select("main [data-module]")
    assert [item["data-module"] for item in listed] == [f"modules/{name}" for name in MODULES]


def test_the_reference_covers_every_public_name(book):
    entries = zlib.decompress((book / "objects.inv").read_bytes().split(b"\n", 4)[4]).decode()
    documented = set(re.findall(r"^febook\.(\w+) py:", entries, re.MULTILINE))
    assert documented == {name for name, value in vars(fb).items() if callable(value)}


def test_the_book_holds_no_path_of_the_machine_that_built_it(book):
    places = [str(BOOK.parent).encode(), str(PACKAGE).encode()]
    files = [path for path in book.rglob("*") if path.is_file()]
    assert [path.name for path in files if any(p in path.read_bytes() for p in places)] == []


def test_a_module_opens_one_style_sheet_and_few_scripts(book, pages):
    page = pages[book / "modules" / "04-free-energy.html"]
    (sheet,) = page.select('link[rel="stylesheet"]')
    assert sheet["data-joins"].startswith("tokens.css ")
    assert sheet["data-joins"].endswith(" print.css")
    assert len(page.select("script[src]")) == 2


def test_no_figure_writes_in_the_colour_of_the_sun(pages):
    styles = [text.get("style", "") for page in pages.values() for text in page.select("svg text")]
    assert any("--energy" in style for style in styles)
    assert not any("--sun" in style for style in styles)
