"""The scene directive, in a small book."""

import zipfile
from pathlib import Path

import pytest
from minibook import CONF, build, notebook, run, write

SAMPLES = Path(__file__).with_name("samples.py").read_text(encoding="utf-8")
SEALS = """
```{code-cell} python
import febook as fb
joint = fb.joint([0.7, 0.3], [0.9, 0.2])
fb.seal("v.start", 0.5)
fb.seal("v.torn", fb.free_energy([0.5, 0.5], joint))
fb.seal("v.best", fb.posterior(joint)[0])
fb.seal("v.floor", fb.surprise(fb.evidence(joint)))
```
"""
LIVE = {"title": "The valley", "invitation": "Drag it to {val}`v.best:2`."}
SKETCH = """
::::{picture-it} Things
:name: things

```{sketch} samples.things
:description: A row of everyday things.
```
::::
"""


def scene(target, name="fig-valley", description="A curve.", caption="A *ball*.", **more):
    options = {"name": name, "description": description, **more}
    lines = "".join(f":{key}: {value}\n" for key, value in options.items() if value)
    return f"\n```{{scene}} {target}\n{lines}\n{caption}\n```\n"


def book_of(folder, text):
    files = {"index.md": notebook(f"# Figures\n{text}"), "samples.py": SAMPLES}
    return build(folder, files, seal=True)


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    words = "One valley: it is lowest at {val}`v.best:2`, and rises again."
    text = SEALS + "\nSee {numref}`fig-maze`.\n"
    text += scene("samples.valley", description=words, **LIVE) + SKETCH
    built = book_of(tmp_path_factory.mktemp("book"), text + scene("samples.maze", "fig-maze"))
    assert built.code == 0, built.output
    return (built.out / "index.html").as_uri()


def test_a_figure_is_numbered_described_and_alive(page, url):
    page.goto(url)
    number = page.locator("#fig-maze .caption-number").inner_text()
    assert "2" in number
    assert "2" in page.locator("p a.reference[href='#fig-maze']").inner_text()
    valley = page.locator("figure#fig-valley[data-figure=fig-valley]")
    assert valley.locator("figcaption em").inner_text() == "ball"
    valley.get_by_text("The figure in words").click()
    described = page.locator("#" + valley.get_by_role("img").get_attribute("aria-describedby"))
    assert described.inner_text() == "One valley: it is lowest at 0.91, and rises again."
    valley.get_by_role("button", name="Posterior").click()
    assert valley.locator("dd").inner_text() == "0.371064"


def test_the_invitation_is_for_the_screen_and_the_caption_for_paper_too(page, url):
    page.goto(url)
    invitation, caption = page.get_by_text("Drag it to 0.91."), page.get_by_text("A ball.").first
    assert invitation.is_visible()
    page.emulate_media(media="print")
    assert (invitation.is_visible(), caption.is_visible()) == (False, True)
    assert page.get_by_role("button", name="Save as SVG").count() == 0


def test_a_sketch_stands_in_a_door_with_no_number(page, url):
    page.goto(url + "#things")
    picture = page.locator("#things").get_by_role("img")
    picture.wait_for()
    described = page.locator("#" + picture.get_attribute("aria-describedby"))
    assert described.text_content() == "A row of everyday things."
    assert page.locator("#things :is(figure, .scene button)").count() == 0


def test_a_seal_is_missed_moves_with_its_figure_and_is_dropped_by_name(tmp_path):
    index, maze = "# Figures\n```{toctree}\nother\n```\n", scene("samples.maze")
    files = {"index.md": index + maze, "other.md": "# Other\n", "samples.py": SAMPLES}
    source, seals = tmp_path / "book", tmp_path / "book/seals"
    assert "the frames of the figure fig-valley are not sealed" in build(tmp_path, files).output
    assert "+ figure fig-valley: 14 frames" in run(tmp_path, "febook", "seal", source).output
    sums = (seals / "index.frames").read_text(encoding="utf-8")
    write(source, {"index.md": index, "other.md": "# Other\n" + maze})
    assert "moves from index to other" in run(tmp_path, "febook", "seal", source).output
    assert [path.read_text(encoding="utf-8") for path in seals.iterdir()] == [sums]
    spoilt = {"other.md": "# Other\n", "seals/index.frames": "format = 1\nfig = 3"}
    output = build(tmp_path, spoilt).output
    assert "other has no figure fig-valley" in output
    assert "index.frames:1: WARNING: unreadable frame seals: fig must be a table" in output
    (seals / "index.frames").unlink()
    assert run(tmp_path, "febook", "seal", source, "--change", "fig-*").code == 0
    assert not list(seals.iterdir())


def test_without_javascript_the_first_frame_stands_alone(browser, url):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(url)
        valley = page.locator("#fig-valley")
        assert valley.get_by_role("img").is_visible()
        assert valley.locator("dd").inner_text() == "0.944576"
        assert valley.get_by_text("q: 0.50").is_visible()
        assert valley.locator(".scene-controls").is_hidden()
        assert valley.get_by_text("Drag it").is_hidden()


def test_a_still_edition_has_the_telling_frame_and_no_controls(tmp_path):
    built = book_of(tmp_path, SEALS + scene("samples.valley", **LIVE) + SKETCH)
    still = run(tmp_path, "sphinx-build", "-t", "still", tmp_path / "book", tmp_path / "still")
    assert (built.code, still.code) == (0, 0), still.output
    text = (tmp_path / "still/index.html").read_text(encoding="utf-8")
    assert "<span>0.371064</span>" in text
    assert "data-control" not in text
    assert "Drag it" not in text
    assert text.count('class="scene-picture"') == 2


def test_an_edited_figure_is_redrawn_and_published_only_once_it_is_resealed(tmp_path):
    assert book_of(tmp_path, scene("samples.maze")).code == 0
    built = build(tmp_path, {"samples.py": SAMPLES.replace("Steps left", "To go")})
    assert "index.md:6: WARNING: the figure fig-valley differs from its seal" in built.output
    source, seals = tmp_path / "book", tmp_path / "book/seals/index.frames"
    before = seals.read_bytes()
    refused = run(tmp_path, "febook", "seal", source)
    assert (refused.code, seals.read_bytes()) == (1, before)
    assert "~ figure fig-valley: the readouts" in refused.output
    assert run(tmp_path, "febook", "seal", source, "--change", "fig-valley").code == 0
    built = build(tmp_path, {})
    assert "Frames checked: 14." in built.output
    assert "<dt>To go</dt>" in (built.out / "index.html").read_text(encoding="utf-8")


def test_every_fault_is_reported_at_once(tmp_path):
    built = book_of(
        tmp_path,
        SEALS.replace('fb.seal("v.floor"', '("v.floor"')
        + scene("samples.valley")
        + scene("samples.mace", "fig-a")
        + scene("nowhere.maze", "fig-b")
        + scene("samples.maze", "Fig c", "", "")
        + scene("samples.maze", "fig-e", "A maze,\n  with walls.")
        + "\n```{sketch} samples.maze\n:description: A maze.\n```\n"
        + "\n```{sketch} samples.things\n\nA caption.\n```\n"
        + scene("samples.maze", "fig-d", "It is 0.77 high.", "It is 0.88 wide."),
    )
    assert built.code != 0
    for words in (
        "0.371064",
        "valley(q=0.9130, floor=on)",
        "did you mean 'maze'",
        "there is no nowhere.py",
        "needs a :name:",
        "needs a :description:",
        "needs a caption",
        "on one line",
        "samples.maze has controls, so show it with {scene}",
        "samples.things needs no caption",
        "0.77",
        "0.88",
    ):
        assert words in built.output
    assert "0.944576" not in built.output
    assert "Traceback" not in built.output


def test_a_figure_is_the_same_whether_or_not_it_is_drawn_ahead(tmp_path):
    usual = scene("samples.maze")
    quoted = usual.replace(":name: fig-valley", ':name: "fig-valley"')
    listed = f"\n````markdown{scene('nowhere.maze', 'fig-listed')}````\n"
    drawn = []
    for text in (usual, quoted, listed + usual):
        built = book_of(tmp_path, text)
        assert built.code == 0, built.output
        html = (built.out / "index.html").read_text(encoding="utf-8")
        drawn.append(html[html.index("<figure") : html.index("</figure>")])
    assert drawn == [drawn[0]] * 3


def test_a_notebook_and_an_epub_have_the_pictures_and_no_invitation(tmp_path):
    module = f"(one)=\n# One\n{SEALS}{scene('samples.valley', **LIVE)}{SKETCH}"
    index = "# Book\n```{toctree}\nmodules/01-one\n```\n"
    files = {"index.md": index, "modules/01-one.md": notebook(module), "samples.py": SAMPLES}
    built = build(tmp_path, files, seal=True)
    assert built.code == 0, built.output
    cells = (built.out / "notebooks/01-one.ipynb").read_text(encoding="utf-8")
    assert (cells.count("data:image/svg+xml"), "Drag it" in cells) == (2, False)
    assert "A row of everyday things." in cells
    made = run(
        tmp_path, "febook", "build", tmp_path / "book", "--format", "epub", "--out", tmp_path / "e"
    )
    assert made.code == 0, made.output
    with zipfile.ZipFile(next((tmp_path / "e").glob("*.epub"))) as epub:
        pages = "".join(epub.read(name).decode() for name in epub.namelist() if ".xhtml" in name)
    assert (pages.count('class="scene-picture"'), "Drag it" in pages) == (2, False)


NAPPING = """
import os, pathlib, time
pathlib.Path(__file__).with_name("pid").write_text(str(os.getpid()))
time.sleep(100)
"""
#: Waits for that figure to begin, and notes whether it is still there once every page is read.
WATCHING = """
import os, pathlib, time
pid = pathlib.Path(__file__).with_name("pid")
def wait(app, doctree):
    for _ in range(1000):
        time.sleep(0 if pid.exists() and pid.read_text() else 0.01)
def look(app, env):
    try:
        os.kill(int(pid.read_text()), 0)
    except ProcessLookupError:
        pid.write_text("ended")
def setup(app):
    app.connect("doctree-read", wait)
    app.connect("env-updated", look)
"""


def test_a_figure_that_is_begun_and_never_asked_for_ends_with_its_page(tmp_path):
    listed = f"# Figures\n\n````markdown{scene('naps.napping')}````\n"
    built = build(tmp_path, {"index.md": listed, "naps.py": NAPPING, "conf.py": CONF + WATCHING})
    assert built.code == 0, built.output
    assert (tmp_path / "book" / "pid").read_text() == "ended"
