import tomllib
from pathlib import Path

import numpy as np
import pytest
import shapely

import gearart
from gearart import GearartError
from gearart.design.design import SETUP
from gearart.design.figure import figure_params
from gearart.design.toml import write_design
from gearart.kinds.harmonograph import machine as harmonograph
from gearart.kinds.registry import all_kinds, find_kind
from tests.measure import farthest, svg_lines

FIXTURES = Path(__file__).parents[1] / "fixtures"
CLEAN = """format = 1
title = "Rosé"
page = "a5"

[[figure]]
kind = "spiro"
ring = 96
wheel = 56
module = "1.2mm"
pen_width = 0.5
pens = ["crimson"]
"""


def load(folder, content):
    (folder / "d.toml").write_bytes(content.encode() if isinstance(content, str) else content)
    return gearart.load("d.toml")


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.upper().replace("ROSÉ", "Rosé"),
        CLEAN.replace("[[figure]]", "[figure]"),
        CLEAN.replace("[[figure]]", "[[figures]]"),
        CLEAN.replace("96", '"96"').replace("56", "56.0").replace("1.2mm", "1,2 mm"),
        CLEAN.replace("pen_width", "pen-width").replace('["crimson"]', '"crimson"'),
        "pen_width = 0.5\n" + CLEAN.replace("pen_width = 0.5\n", ""),
        f"```toml\n{CLEAN}```\n".replace(" = ", "\xa0=\u3000"),
        CLEAN.replace("spiro", "\uff53piro").replace("1.2mm", "\uff11\uff0e2\uff4d\uff4d"),
    ],
    ids=range(13),
)
def test_files_as_people_save_them_give_the_clean_result(folder, content):
    assert load(folder, content) == load(folder, CLEAN)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"1.2mm"', "12mm", "line 9, .* in quotes"),
        ('"spiro"', "spiro", "line 6, .* in quotes"),
        ('"spiro"', "\u201cspiro\u201d", "line 6, .* curly quotes"),
        ("0.5", "0,5", "line 10, .* decimals with a point"),
        ("ring = 96", "ring = 96\nring = 95", "line 8, .* repeated key"),
        ("ring = 96", "ring = 96\nRing = 95", "ring: is given twice"),
        ("ring = 96", "ring 96", "line 7, .* key = "),
        ("ring = 96", "ring = " + "[" * 5000, "too deeply nested|nested"),
        ("format = 1", "format = 2", "format: 2 is newer .* upgrade"),
        ("format = 1", "", "format: is missing"),
        ("wheel", "weel", "'weel' is not a setting of spiro; did you mean wheel"),
        ("title", "tilte", "did you mean title"),
        ('"spiro"', '"spirograph"', "kind: .* did you mean spiro"),
        ('kind = "spiro"', "", "kind: is missing"),
        ("[[figure]]", "", "kind: is for one figure; move it below"),
        ("ring = 96", "margin = 5", "margin: is for the whole page; move it above"),
        ("Rosé", "\\u0007", "title: .* control character"),
        ("Rosé", "#" * 2_000_000, "over the limit"),
        ('["crimson"]', '["red"]\n[[figure]]\nkind="rotors"\narm=["1@1","2@x"]', "figure.2.arms.2"),
    ],
    ids=lambda value: value[:20],
)
def test_faults_are_named(folder, old, new, message):
    with pytest.raises(GearartError, match=message):
        load(folder, CLEAN.replace(old, new))


def test_text_in_quotes_keeps_its_odd_spaces(folder):
    for quotes in ('"', "'", '"""\n', "'''\n"):
        title = f"{quotes}a\xa0#b{quotes.strip()}\xa0# it's"
        assert load(folder, CLEAN.replace('"Rosé"', title)).title == "a\xa0#b"


def test_a_legacy_encoding_is_named_not_guessed(folder):
    with pytest.raises(GearartError, match="line 2 is not UTF-8"):
        load(folder, CLEAN.encode("cp1252"))


@pytest.mark.parametrize(
    ("kind", "left_out"),
    [
        ("spiro", {"module", "laps", "kit", "hole", "shift", "skip", "ring_shape", "wheel_shape"}),
        ("linkage", {"speeds", "scissor", "joints", "nib", "turntable", "paper_center", "laps"}),
        ("sphere", {"radius", "module", "laps", "far_side"}),
        ("nested", {"module", "laps", "kit", "hole", "shift", "skip", "wheel_shape"}),
        ("rotors", set()),
        ("harmonograph", {"pendulums", "swing"}),
        ("rig", {"preset", "ratio", "detune", "half_life", "kicks", "strength", "wait", "step"}),
        ("chain", {"bob", "wait", "step"}),
        ("table", {"preset", "z", "roll", "pitch", "strength", "wait", "step"}),
    ],
)
def test_a_saved_design_holds_every_value(folder, kind, left_out):
    """The format itself gives a meaning to the few that are left out."""
    gearart.draw(kind).save("d.toml")
    saved = tomllib.loads(Path("d.toml").read_text())
    page = {"paper_color", "edition", "refill", "seams", "marks"}
    page |= {*(key for key in SETUP if "caption" in key)}
    assert saved.keys() == {"format", "figure", *SETUP} - page
    left_out |= {"sweep", "copies", "around", "around_radius", "clip", "color_by", "size"}
    left_out |= {"hide", "hide_gap", "moves", "seed", "grid", "grid_step", "grid_style", "across"}
    left_out |= {"down", "along", "repeats", "stack", "label", "label_size", "hatch", "hatch_pen"}
    keys = {"arm" if name == "arms" else name for name in figure_params(find_kind(kind))}
    assert saved["figure"][0].keys() == {"kind", *keys} - left_out


@pytest.mark.parametrize("kind", all_kinds())
def test_later_defaults_cannot_change_a_saved_design(folder, monkeypatch, kind):
    drawing = gearart.draw(kind)
    drawing.save("d.toml")
    later = {"reach": 0.3, "side": "outside", "drive": "geared", "margin": 30, "scale": 0.5}
    for name, p in (figure_params(find_kind(kind)) | SETUP).items():
        monkeypatch.setattr(p, "default", later.get(name, p.default))
    monkeypatch.setattr(harmonograph, "_HALF_LIFE", 3)
    monkeypatch.setattr(harmonograph, "time_to_clot", lambda *args: 1)
    assert gearart.draw("d.toml").to_svg() == drawing.to_svg() != gearart.draw(kind).to_svg()


@pytest.mark.parametrize("name", ["format-1.toml", "format-1.svg", "simulated-1.svg"])
def test_format_1_still_draws_what_it_drew(name):
    """Never regenerate these files: they stand for what users have stored."""
    then = svg_lines((FIXTURES / name).with_suffix(".svg").read_text(encoding="utf-8"))
    now = svg_lines(gearart.draw(FIXTURES / name, sort="simulated" in name, seams="start").to_svg())
    for old, new in zip(then, now, strict=True):
        assert max(farthest(old, new), farthest(new, old)) <= 2 * 0.1
        np.testing.assert_allclose(new[[0, -1]], old[[0, -1]], atol=0.02)


@pytest.mark.parametrize(
    "name",
    [
        "composed-1.svg",
        "shaped-linked-spherical-1.svg",
        "moved-1.svg",
        "engraved-1.svg",
        "gridded-1.svg",
    ],
)
def test_a_stored_composition_still_draws_what_it_drew(name):
    stored = FIXTURES / name
    drawing = gearart.draw(stored)
    then, now = (
        shapely.MultiLineString([np.column_stack([z.real, z.imag]) for z in svg_lines(text)])
        for text in (stored.read_text(encoding="utf-8"), drawing.to_svg())
    )
    assert then.buffer(0.3).contains(now) and now.buffer(0.3).contains(then)
    assert len(drawing.layers) == stored.read_text(encoding="utf-8").count("groupmode")


def test_a_design_too_large_to_open_is_not_written():
    pens = [gearart.Pen("red", name="x" * 1000)] * 250
    with pytest.raises(GearartError, match="over the limit"):
        write_design(gearart.Design([gearart.Figure(gearart.Spiro(), pens=pens)] * 9))


def test_a_stored_page_opens_with_its_lists_seed_and_glyphs():
    cells, words = gearart.load(FIXTURES / "paged-1.svg").figures
    assert (cells.grid, cells.grid_style, cells.seed, cells.hatch.angle) == ((3, 2), "hex", 7, 30)
    assert [copy.machine.wheel for copy in cells.all_copies()] == [24, 32, 36] * 2
    assert [len(copy.curves()) for copy in words.all_copies()] == [4, 4, 3]
    assert words.machine.font.kerning("H", "U") == -50 / 800
