import math
import pickle
import tracemalloc
from collections import Counter
from xml.etree import ElementTree

import numpy as np
import pytest

import gearart
from gearart import Design, Figure, GearartError, Pen, Rotors, Spiro
from gearart.render import render
from gearart.render.layout import Layout
from gearart.render.plan import Plan
from gearart.tools.sources import design_of

ROSE = Spiro(ring=96, wheel=56, reach=0.8)


def test_several_pens_share_a_curve_with_no_gap():
    drawing = gearart.draw(ROSE, pens="crimson,navy,#222")
    lines = [line for layer in drawing.layers for line in layer.lines]
    assert [line[-1] for line in lines] == [line[0] for line in (*lines[1:], lines[0])]
    third = gearart.draw(ROSE).length / 3
    assert [layer.length for layer in drawing.layers] == pytest.approx([third] * 3, rel=1e-4)


def test_each_different_pen_has_one_layer():
    pens = ["red", "navy", "RED", Pen("red", width=1)]
    layers = gearart.draw(Design([Figure(ROSE, pens=[pen]) for pen in pens])).layers
    assert [(layer.name, layer.color, layer.width, len(layer.lines)) for layer in layers] == [
        ("red", "#ff0000", 0.3, 2),
        ("navy", "#000080", 0.3, 1),
        ("red", "#ff0000", 1, 1),
    ]


def test_a_drawing_is_read_only():
    with pytest.raises(ValueError, match="read-only"):
        gearart.draw(ROSE).layers[0].lines[0][0] = 0


def test_shapely_and_vpype_get_the_same_lines():
    drawing = gearart.draw(ROSE, pens="red,Fine=navy@0.1mm", page="a5", position=(5, 9))
    geometry, document = drawing.to_shapely(), drawing.to_vpype()
    assert geometry.bounds == drawing.bounds
    assert geometry.length == pytest.approx(drawing.length)
    assert np.array(document.bounds()) * 25.4 / 96 == pytest.approx(drawing.bounds)
    assert np.array(document.page_size) * 25.4 / 96 == pytest.approx((148, 210))
    fine = document.layers[2].metadata
    assert (fine["vp_name"], str(fine["vp_color"])) == ("2 Fine", "#000080")
    assert fine["vp_pen_width"] == pytest.approx(0.1 * 96 / 25.4)


def test_a_notebook_gets_svg_or_for_a_heavy_drawing_png():
    light = gearart.draw(ROSE)
    picture = ElementTree.fromstring(light._repr_svg_())
    assert picture.get("height") == "640"
    assert light._repr_png_() is None
    heavy = gearart.draw(Spiro(ring=211, wheel=99), tolerance=0.0001)
    assert heavy._repr_svg_() is None
    assert heavy._repr_png_().startswith(b"\x89PNG")


def test_progress_rises_to_the_end():
    fractions = []
    render(Design(ROSE), fractions.append)
    assert fractions == sorted(fractions)
    assert fractions[0] < 0.1 and fractions[-1] > 0.9


@pytest.mark.parametrize(
    ("design", "message"),
    [
        (Design(Spiro(ring=99991, wheel=49999), tolerance=0.001), "limit is 5 million"),
        (Design([Spiro(ring=9973, wheel=4999)] * 20), "million points"),
        (Design(Rotors(arms=["40@1", "30@0.3333333333"])), "1/3, not 0.3333"),
        (Design([Rotors(arms=["40@1", "1e-5@900000"])] * 3), "2,700,000 times"),
    ],
)
def test_an_endless_design_is_refused_before_the_memory_is_taken(design, message):
    tracemalloc.start()
    try:
        with pytest.raises(GearartError, match=message):
            gearart.draw(design)
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


def test_the_limit_holds_when_the_estimate_falls_short(monkeypatch):
    monkeypatch.setattr("gearart.render.MAX_POINTS", 500)
    monkeypatch.setattr("gearart.render.plan.estimate_points", lambda *args: 1)
    with pytest.raises(GearartError, match="too many points"):
        gearart.draw(ROSE)


def test_a_closed_line_ends_on_its_start_even_where_rounding_would_part_them(monkeypatch):
    def spiral(t):
        return 20 * np.exp(2j * np.pi * t) + 0.0005 + 1e-9 * (t - 0.5)

    monkeypatch.setattr(
        Rotors, "build_curves", lambda self: (gearart.Curve(spiral, (0, 1), 1, True),)
    )
    (line,) = gearart.draw(Rotors(arms=["20@1"])).layers[0].lines
    assert line[0] == line[-1]


@pytest.mark.parametrize(
    ("kind", "values", "limit"),
    [
        ("Spiro", lambda n: {"ring": 1009, "wheel": 100 + n}, "5 million"),
        ("Linkage", lambda n: {"teeth": (150, 61 + n % 100, 41 + n // 100 * 2)}, "5 million"),
        ("Rig", lambda n: {"detune": n / 1e5}, "50,000"),
    ],
)
def test_too_many_figures_are_refused_after_a_few_are_built(monkeypatch, kind, values, limit):
    machine, built = getattr(gearart, kind), set()
    method = "build_mechanism" if machine.simulates else "build_curves"
    build = getattr(machine, method)
    monkeypatch.setattr(machine, method, lambda self: built.add(self) or build(self))
    with pytest.raises(GearartError, match=f"the limit is {limit}"):
        gearart.draw(gearart.Design([machine(**values(n)) for n in range(900)]))
    assert 0 < len(built) < 10


def test_a_few_long_figures_among_many_short_ones_are_not_refused(monkeypatch):
    short, long = gearart.Spiro(ring=3, wheel=1), gearart.Spiro(ring=31, wheel=17)
    for first in range(4):
        design = gearart.Design([long if n % 4 == first else short for n in range(92)], tolerance=1)
        monkeypatch.setattr("gearart.render.plan.MAX_POINTS", math.inf)
        monkeypatch.setattr("gearart.render.plan.MAX_POINTS", sum(Plan(design, True).points) + 1)
        assert len(Plan(design, True).figures) == 92


@pytest.mark.parametrize(("sweep", "times"), [("none", 1), ("reach=0.3..0.9", 12)])
def test_each_copy_is_resolved_once_and_the_page_laid_out_once(monkeypatch, sweep, times):
    calls = Counter()
    for owner, name in (
        (gearart.Nested, "resolve"),
        (gearart.Nested, "build_curves"),
        (Layout, "__init__"),
    ):
        method = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *a, m=method, n=name: calls.update([n]) or m(*a))
    gearart.draw("nested", train="12:9,4:3", sweep=sweep, tolerance=1)
    assert calls == {"resolve": times, "build_curves": times, "__init__": 1}


def test_a_design_that_no_option_changes_is_not_built_again():
    design = gearart.Design(gearart.Figure(ROSE, sweep="reach=0.3..0.9", clip="circle:5cm"))
    assert design_of(design, {}) is design
    (figure,) = design_of(design, {"pens": "red"}).figures
    assert figure.clip is design.figures[0].clip
    assert pickle.loads(pickle.dumps(design)).figures[0].sweep[0].series.stops[-1] == 0.9


def test_small_figures_beside_a_large_one_are_not_judged_at_its_size(monkeypatch):
    small = [gearart.Spiro(ring=31, wheel=17, module=0.01)] * 95
    design = gearart.Design([small[0], gearart.Spiro(module=5), *small], fit=True)
    monkeypatch.setattr("gearart.render.plan.MAX_POINTS", 40_000)
    assert sum(Plan(design, preview=True).points) < 40_000
