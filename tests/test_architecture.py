"""What the import contract cannot see: names of kinds and of their parameters in other code."""

import ast
import shutil
import subprocess
import sys

import gearart
from gearart.design.design import SETUP
from gearart.design.figure import PLACEMENT
from gearart.kinds.registry import BUILT_IN, find_kind
from tests.manual import ROOT, blocks

GENERAL = ["design", "render", "studio", "tools/check", "tools/explore", "tools/animate"]
OWN_MEANINGS = {
    "ring",
    "step",
    "view",
    "nib",
    "x",
    "y",
    "z",
    "radius",
    "table",
    "file",
    "unit",
    "limits",
    "poses",
    "width",
    "text",
    "height",
}  # in general code too


def test_general_code_compares_nothing_with_a_kind_or_its_parameters():
    names = {*BUILT_IN, *(name for kind in BUILT_IN for name in find_kind(kind).params)}
    names -= {*SETUP, *PLACEMENT, *OWN_MEANINGS}
    paths = [path for part in GENERAL for path in (ROOT / "gearart" / part).rglob("*.py")]
    found = [
        f"{path.name}:{node.lineno} {node.value}"
        for path in paths
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Constant) and node.value in names
    ]
    assert len(paths) > 40 and found == []


def test_each_kind_has_its_folder():
    for kind in BUILT_IN:
        machine = find_kind(kind)
        assert machine.__module__ == f"gearart.kinds.{kind}.machine"


def test_the_architecture_page_adds_a_kind_in_one_folder(folder):
    ((_, code),) = blocks((ROOT / "docs/architecture.md").read_text("utf-8"))
    shutil.copytree(ROOT / "gearart", folder / "gearart")
    (star := folder / "gearart/kinds/star").mkdir()
    (star / "__init__.py").touch()
    (star / "machine.py").write_text(code)
    command = [sys.executable, "-m", "gearart", "draw", "star", "--points", "6", "-o", "a.svg"]
    subprocess.run(command, check=True, capture_output=True)
    assert gearart.symmetry("a.svg").order == 6


def test_the_manual_and_the_layout_keep_to_their_sizes():
    inside = [path for path in (ROOT / "gearart").iterdir() if not path.name.startswith("_")]
    assert sum(path.is_dir() for path in inside) <= 10
    assert sum(path.suffix == ".py" for path in inside) <= 3
    assert len([*ROOT.glob("docs/*.md")]) <= 16
