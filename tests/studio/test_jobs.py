"""What the studio answers, against the other front ends."""

import io
import shlex

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image
from vpype_cli import cli as vpype_main

import gearart
from gearart import Design, Figure, Spiro
from gearart.studio import gallery
from tests.examples import EXAMPLES
from tests.manual import ROOT
from tests.measure import farthest, gap
from tests.studio.asking import as_file, ask, edited, read

ROSE = Spiro(ring=96, wheel=56, module=1)
ONE = Design(Figure(ROSE, pens="red,blue", sweep="reach=0.4..0.8", copies=2), title="it's $x %y%")
TWO = Design([Figure(ROSE), Figure(EXAMPLES["rotors"].machine, pens="gold")], paper_color="#eeeeee")


def lines_of(layer):
    return np.split(layer["points"].view("<c8"), np.cumsum(layer["sizes"][:-1]).astype(int))


def test_the_preview_is_the_drawing():
    drawing = gearart.draw(TWO)
    for job, within in (("edit", 0.15), ("draw", 1e-4)):
        picture = ask(job, TWO)["picture"]
        assert (picture["page"], picture["paper"]) == ([210, 297], "#eeeeee")
        for shown, layer in zip(picture["layers"], drawing.layers, strict=True):
            assert (shown["color"], shown["width"]) == (layer.color, layer.width)
            assert gap(lines_of(shown), list(layer.lines)) < within


@pytest.mark.parametrize(
    "name", [name for name in EXAMPLES if not EXAMPLES[name].machine.simulates]
)
def test_the_rough_picture_of_each_kind_is_near_the_exact_one(name):
    design = Design(EXAMPLES[name].machine)
    rough, exact = (ask(job, design)["picture"]["layers"][0] for job in ("edit", "draw"))
    points = rough["points"].view("<c8")
    assert farthest(exact["points"].view("<c8")[::7], lines_of(rough)) < 1
    assert farthest(points[:: 1 + len(points) // 500], lines_of(exact)) < 0.5


def test_a_heavy_design_has_a_rough_preview_with_far_fewer_points():
    design = Design(Spiro(ring=2003, wheel=997))
    rough, exact = (
        ask(job, design)["picture"]["layers"][0]["sizes"][0] for job in ("edit", "draw")
    )
    assert rough < exact / 5


@pytest.mark.parametrize("suffix", ["svg", "png", "pdf"])
def test_a_download_is_the_file_that_draw_writes(suffix, cli, folder):
    (folder / "two.toml").write_bytes(ask("download", TWO, format="toml")["file"])
    cli(f"draw two.toml -o two.{suffix}")
    assert ask("download", TWO, format=suffix)["file"] == (folder / f"two.{suffix}").read_bytes()


def test_gcode_is_for_the_typed_plotter_and_no_file_is_opened(cli, folder):
    (folder / "two.toml").write_bytes(ask("download", TWO, format="toml")["file"])
    cli("draw two.toml --device grbl-servo,speed=30 -o two.gcode")
    answer = ask("download", TWO, format="gcode", device="grbl-servo,speed=30")
    assert answer["file"] == (folder / "two.gcode").read_bytes()
    assert b"LWPOLYLINE" in ask("download", TWO, format="dxf")["file"]

    (folder / "mine.toml").write_text('base = "grbl"')
    assert "opens none" in str(ask("download", TWO, format="gcode", device="mine.toml")["refusal"])
    chosen = as_file("my plotter.toml", 'base = "grbl-servo"\nspeed = 30')
    from_file = ask("download", TWO, format="gcode", device=chosen["name"], file=chosen)["file"]
    assert from_file.splitlines()[5:] == answer["file"].splitlines()[5:]


def test_what_leaves_the_page_is_shown_and_kept_but_not_plotted():
    large = Design(ROSE.replace(module=5))
    assert ask("draw", large)["advice"][0]["level"] == "error"
    assert "refusal" in ask("download", large, format="svg")
    assert read(ask("download", large, format="toml")["file"].decode()) == large


@pytest.mark.parametrize("design", [ONE, TWO, Design(ROSE)], ids=["odd title", "two", "plain"])
def test_the_commands_draw_the_design(design, cli, folder):
    saved, commands = ask("download", design, format="toml"), ask("commands", design)
    for name in filter(None, (commands[program]["needs"] for program in ("gearart", "vpype"))):
        (folder / name).write_bytes(saved["file"])
    words = shlex.split(commands["gearart"]["text"])
    assert cli("", *words[1:]).status == 0
    assert (folder / words[-1]).read_text() == gearart.draw(design).to_svg()
    words = shlex.split(commands["vpype"]["text"])
    assert CliRunner().invoke(vpype_main, words[1:]).exit_code == 0
    assert "vpype" in (folder / words[-1]).read_text()


def test_the_facts():
    assert ask("measure", Design(ROSE))["figures"] == [
        [["Laps", "7"], ["Closes", "yes"], ["Lobes", "12"], ["Symmetry", "12-fold"]]
    ]
    knot = ask("measure", Design(Spiro(ring=200, wheel=101, reach=0.98)))
    heat = np.asarray(Image.open(io.BytesIO(knot["heat"]["png"])).convert("RGBA"))[..., 3]
    worst = np.argwhere(heat == heat.max()).mean(axis=0)[::-1] / heat.shape[::-1]
    assert knot["isHeavy"]
    assert knot["heat"]["corner"] + worst * knot["heat"]["size"] == pytest.approx(
        [105, 148.5], abs=1
    )


@pytest.mark.parametrize("spread", [0, 0.3])
def test_variations_differ_and_keep_the_pens(spread):
    design = Design(Figure(ROSE, pens="teal"))
    cells = [ask("vary", design, spread=spread, seed=seed) for seed in (1, 2)]
    assert len({design, *(read(cell["design"]) for cell in cells)}) == 3
    assert read(cells[0]["design"]).figures[0].pens == design.figures[0].pens
    assert Image.open(io.BytesIO(cells[0]["png"])).format == "PNG"


def test_the_whole_gallery_is_offered():
    entries = {entry["name"]: read(entry["design"]) for entry in gallery.entries()}
    assert entries == {path.stem: gearart.load(path) for path in ROOT.glob("gallery/*.toml")}
    assert not gearart.check(read(gallery.FIRST_DESIGN)).findings


def test_each_start_is_in_the_gallery_and_the_first_design_keeps_its_lines_whole():
    assert {name for name, *_ in gallery.STARTS} <= {entry["name"] for entry in gallery.entries()}
    edits = {"kit": "spirograph", "hole": "1-6", "pens": "red, green, blue"}
    design = edited(gallery.FIRST_DESIGN, *((f"figure.1.{k}", v) for k, v in edits.items()))
    assert [len(layer.lines) for layer in gearart.draw(design).layers] == [2, 2, 2]


def test_the_card_is_the_one_that_info_writes(cli, folder):
    assert cli("info gallery:recipe-feather --card card.pdf").status == 0
    card = ask("download", gearart.load("gallery:recipe-feather"), format="card")
    assert card["file"] == (folder / "card.pdf").read_bytes()


def test_each_design_names_a_file_of_its_own():
    names = {ask("commands", TWO.replace(margin=n))["gearart"]["needs"] for n in (5, 6, 6)}
    assert len(names) == 2


def test_a_design_that_just_fits_its_page_has_variations():
    (design,) = (e["design"] for e in gallery.entries() if e["title"] == "Paint can on a Y")
    assert "png" in ask("vary", design, spread=0.4, seed=1)
