"""The manual's examples run, and its links lead somewhere."""

import re
import runpy
import shutil

import pytest

from tests.manual import ROOT, blocks, run_examples

PAGES = [
    ROOT / "README.md",
    ROOT / "CHANGELOG.md",
    ROOT / "benchmarks/README.md",
    ROOT / "gallery/README.md",
    ROOT / "tests/README.md",
    *sorted(ROOT.glob("docs/*.md")),
]
WITH_EXAMPLES = [p for p in PAGES if blocks(p.read_text("utf-8")) and p.stem != "architecture"]


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda p: str(p.relative_to(ROOT)))
def test_examples_run_without_complaint(page, cli, folder, caplog, monkeypatch):
    monkeypatch.setattr("gearart.tools.explore.selection._LEAST_EXTRA", 0)  # for speed
    (folder / "docs/pictures").mkdir(parents=True)
    for name in ("swallow.svg", "ammonite.png", "planet.png", "photo.jpg"):
        shutil.copy(ROOT / "docs/pictures" / name, folder / "docs/pictures")
    text = page.read_text("utf-8")
    if page.name == "plotting.md":
        text = re.sub(r"\n### .*?(?=\n## |\Z)", "", text, flags=re.DOTALL)  # see test_cookbook.py
    run_examples(text, cli, folder)
    assert caplog.text == ""
    assert len(list(folder.iterdir())) > 1


def test_links_lead_somewhere():
    pattern = re.compile(r'(?:\]\(|src=")(?!https?:)([^)"#]+)')
    links = [page.parent / to for page in PAGES for to in pattern.findall(page.read_text("utf-8"))]
    assert links
    assert [link for link in links if not link.exists()] == []


def test_anchors_lead_to_headings():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings}

    pattern = re.compile(r"\]\((?!https?:)([^)#]*)#([^)]+)")
    links = [(p, *found) for p in PAGES for found in pattern.findall(p.read_text("utf-8"))]
    assert links
    assert [(to, at) for p, to, at in links if at not in anchors(p.parent / (to or p.name))] == []


def test_the_option_tables_are_current(capsys):
    runpy.run_path(str(ROOT / "docs/options.py"), run_name="__main__")
    assert capsys.readouterr().out == (ROOT / "docs/options.md").read_text(), "run make docs"
