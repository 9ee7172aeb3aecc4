import math
from fractions import Fraction

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

import gearart
from gearart import Figure, GearartError, GearartWarning, Guilloche, Rotors
from gearart.geometry.segments import as_xy
from tests.manual import ROOT
from tests.measure import dense, drawn, farthest, gap, peaks


def lines_of(machine, **options):
    return drawn(gearart.draw(machine, **options))


def apart(lines, others):
    return farthest(np.concatenate(lines)[::3], list(others))


def test_strands_on_a_circle_are_sums_of_rotors():
    """(60 + 10 cos(7u + a)) e^iu is three rotors, and an envelope's lobes add two more."""
    band = Guilloche(
        base="circle:10cm", outer="20mm,3mm@4", inner="0,3mm@4", waves="7/2", strands=3
    )
    for number, line in enumerate(lines_of(band, sort=False)):
        angle = 360 * number / 6
        arms = ["60@1@90", f"5@9/2@{90 + angle}", f"5@-5/2@{90 - angle}", "1.5@5@90", "1.5@-3@90"]
        assert gap(line, dense(Rotors(arms=arms).curves()[0])) <= 0.01
        assert line[0] == line[-1]


def test_on_an_ellipse_waves_are_even_by_length_and_stand_along_the_normal():
    (curve,) = Guilloche(
        base="ellipse:16x10cm", outer="6mm,2mm@5@40", inner=-9, waves=20, strands=1
    ).curves()
    angles = np.linspace(0, math.tau, 40_001)
    edge = shapely.LineString(np.column_stack([-80 * np.sin(angles), 50 * np.cos(angles)]))
    shares = np.linspace(0.001, 0.999, 200)
    places = shapely.points(as_xy(curve.at(shares)))
    assert edge.project(places, normalized=True) == pytest.approx(shares, abs=2e-5)
    outer = 6 + 2 * np.cos(math.tau * 5 * shares + math.radians(40))
    offsets = (outer - 9) / 2 + (outer + 9) / 2 * np.cos(math.tau * 20 * shares)
    assert edge.distance(places) == pytest.approx(np.abs(offsets), abs=1e-4)


@pytest.mark.parametrize(
    ("wave", "heights"),
    [
        ("sine", [1, 0.5, 0, -1]),
        ("pointed", [1, 1 / 3, 0, -1]),
        ("scalloped", [1, 3**0.5 - 1, 2**0.5 - 1, -1]),
        ("spiked", [1, 0, 1 - 2**0.5, -1]),
        ("2@1,1@3", [1, 0, 0, -1]),
    ],
)
def test_a_wave_form_runs_from_envelope_to_envelope(wave, heights):
    band = Guilloche(base="line:12cm", outer=10, inner=-10, waves=1, strands=1, wave=wave)
    points = band.curves()[0].at([0, 1 / 6, 1 / 4, 1 / 2])
    assert points == pytest.approx(np.array([-60, -40, -30, 0]) + 10j * np.array(heights))


def test_a_looped_strand_crosses_itself_once_in_each_wave():
    (line,) = lines_of(
        Guilloche(base="circle:10cm", outer=9, inner=0, waves=13, strands=1, wave="looped")
    )
    loops = shapely.polygonize([shapely.node(shapely.LineString(as_xy(line)))])
    assert len(loops.geoms) == 13 + 1


@settings(max_examples=12)
@given(
    st.sampled_from(["circle:9cm", "polygon:6:10cm", "rect:9x9cm:1cm", "ellipse:11x8cm"]),
    st.sampled_from([4, 6, 12]),
    st.sampled_from([6, 8, 12, Fraction(18, 5)]),
    st.integers(1, 3),
)
def test_the_predicted_symmetry_lays_the_drawing_on_itself(base, lobes, waves, strands):
    band = Guilloche(base=base, outer=f"5,2@{lobes}", inner=-8, waves=waves, strands=strands)
    order, lines = band.predicted_symmetry(), lines_of(band)
    assert order >= 2
    assert apart([line * np.exp(1j * math.tau / order) for line in lines], lines) < 0.021
    assert apart([line * np.exp(1j * math.tau / order / 5) for line in lines], lines) > 0.1


def test_strands_add_to_the_symmetry():
    band = Guilloche(base="circle:9cm", outer="5,2@12", inner=-8, waves=3, strands=4)
    assert band.predicted_symmetry() == 12 == gearart.symmetry(band).order
    assert band.curves()[0].symmetry == 3


def test_a_band_shares_the_envelope_before_it_and_takes_the_next_pen():
    shared = {"base": "circle:14cm", "inner": "-10mm,4mm@12", "waves": 24, "strands": 2}
    nest = Guilloche(**shared, outer="18mm", band=["-45mm,6mm@6@180:61/7:1", "-50mm", "-66mm:6:3"])
    second = Guilloche(
        base="circle:14cm", outer=shared["inner"], inner="-45,6@6@180", waves="61/7", strands=1
    )
    third = Guilloche(base="circle:14cm", outer=-50, inner=-66, waves=6, strands=3)
    drawing = gearart.draw(nest, pens="red,green,blue")
    assert [len(layer.lines) for layer in drawing.layers] == [2, 1, 3]
    for layer, alone in zip(drawing.layers[1:], (second, third), strict=True):
        assert apart(layer.lines, gearart.draw(alone).layers[0].lines) <= 0.02


RECTANGLES = [
    ("rect:180x113mm", "0mm", "-14mm", 38, 3),
    ("rect:150x220mm:3mm", "5mm,1mm@24", "-11mm,2mm@24@180", 48, 2),
    ("rect:100x251mm:30mm", "6mm", "-6mm,2mm@10", "90/7", 1),
    ("rect:150x150mm", "9mm", "2mm", 41, 2),
]


@pytest.mark.parametrize(("base", "outer", "inner", "waves", "strands"), RECTANGLES)
def test_a_border_has_four_like_corners_no_seam_and_no_fold(base, outer, inner, waves, strands):
    band = Guilloche(base=base, outer=outer, inner=inner, waves=waves, strands=strands)
    lines, corner = lines_of(band), complex(band.base.width, band.base.height) / 2
    assert apart([line.conj() for line in lines], lines) < 0.021
    assert apart([-line.conj() for line in lines], lines) < 0.021
    # Each corner is also its own mirror image, so that a turned one matches too.
    near = np.concatenate([line[np.abs(line - corner) < 20] for line in lines]) - corner
    assert farthest(corner + 1j * near.conj(), lines) < 0.021
    for curve in band.curves():
        before, end, after = curve.at([curve.span[1] - 1e-6, 0, 1e-6])
        assert end - before == pytest.approx(after - end, rel=0.01)
        laps = (curve.at(np.linspace(n, n + 0.999, 4000)) for n in range(int(curve.laps)))
        assert all(shapely.LineString(as_xy(lap)).is_simple for lap in laps)


@pytest.mark.parametrize(
    "base", ["rect:16x10cm", "rect:16x10cm:4mm", "polygon:3:16cm", "ellipse:18x6cm"]
)
def test_envelopes_are_true_offsets_even_at_corners(base):
    band = Guilloche(base=base, outer=5, inner=-14, strands=0, edges=True)
    edge = band.base.region(1e-4).exterior
    for curve, offset in zip(band.curves(), (5, 14), strict=True):
        points = dense(curve, 1500)
        assert edge.distance(shapely.points(as_xy(points))) == pytest.approx(offset, abs=0.002)
        assert shapely.LineString(as_xy(points[:-1])).is_simple


def test_waves_that_cannot_match_at_the_corners_are_made_even_and_say_so():
    band = Guilloche(base="rect:15x9cm", outer=0, inner=-8, waves=31, strands=1)
    with pytest.warns(GearartWarning, match="31 waves .* so 32 are drawn"):
        lines = lines_of(band)
    assert apart([-line for line in lines], lines) < 0.021
    points = shapely.points(as_xy(dense(band.curves()[0])))
    assert peaks(band.base.region(0).exterior.distance(points).round(9)) == 32


def test_an_outline_with_sharp_tips_gets_a_band_that_keeps_outside_it():
    band = Guilloche(base=f"{ROOT}/docs/pictures/swallow.svg:14cm").with_defaults()
    lines, shape = lines_of(band), band.base.region(0)
    woven = shapely.MultiLineString([as_xy(line) for line in lines])
    assert all(line.is_simple and line.is_closed for line in woven.geoms)
    assert not woven.intersects(shape.buffer(-0.2))
    assert shape.buffer(band.outer.offset + band.outer.reach + 0.1).contains(woven)


def test_a_band_round_a_tight_eye_keeps_its_width_all_along_a_spiral():
    band = Guilloche(base="spiral:1cm:15cm:3", outer=0, inner=-8, strands=0, edges=True)
    route, inner = band.base.route(), band.curves()[1].at(np.linspace(0.08, 1, 900))
    edge = shapely.LineString(as_xy(route.at(np.linspace(0, route.length, 9000))[0]))
    assert edge.distance(shapely.points(as_xy(inner))) == pytest.approx(8, abs=0.01)


@pytest.mark.parametrize("preset", ["border", "background"])
@pytest.mark.parametrize("page", [(148, 210), (300, 120)])
def test_a_preset_fills_the_margin_of_any_page(preset, page):
    drawing = gearart.draw("guilloche", preset=preset, page=page, margin=12, tolerance=0.05)
    points = np.concatenate(drawn(drawing))
    assert (np.ptp(points.real), np.ptp(points.imag)) == pytest.approx(
        np.subtract(page, 24), abs=0.2
    )


def test_a_saved_border_follows_a_new_page_and_gives_way_to_a_new_preset(folder):
    gearart.draw("guilloche", preset="border", page="a6", tolerance=0.1).save("a.toml")
    assert np.ptp(np.concatenate(drawn(gearart.draw("a.toml", page="a5"))).real) == pytest.approx(
        128, abs=0.1
    )
    rosette = gearart.draw("a.toml", preset="rosette").design.figures[0].machine
    assert rosette == Guilloche().with_defaults()


def test_a_sweep_reaches_the_base_and_an_envelope():
    band = Guilloche(base="circle:4cm", outer="5mm,1mm@6", inner=0, waves=6, strands=1)
    sweeps = ["base.diameter=4cm..10cm", "outer.lobes.1.depth=1mm..3mm"]
    lines = lines_of(Figure(band, sweep=sweeps, copies=2), sort=False)
    assert [np.abs(line).max() for line in lines] == pytest.approx([26, 58], abs=0.01)


@pytest.mark.parametrize(
    ("values", "said"),
    [
        ({"base": "ring:1cm:2cm"}, "base: .* more than one edge"),
        ({"base": "rect:5x5cm", "inner": -40}, "inner: reaches 40 mm .* past its middle"),
        ({"base": "rect:5x5cm", "band": "-40mm:4:2"}, "bands.1.inner: reaches 40 mm"),
        ({"strands": 0}, "strands: 0 leaves nothing"),
        ({"outer": "18,5mm"}, "outer: .*write decimals with a point"),
        ({"outer": "5mm,2@12.5"}, "outer.lobes.count: '12.5' is not whole"),
        ({"wave": "1@1,-1@1"}, "wave: .* is flat"),
        ({"wave": "loped"}, "did you mean looped"),
        ({"band": "-5mm:3"}, "bands: '-5mm:3' is not a band"),
        ({"band": [{"inner": -5, "waves": 3}]}, "needs both waves and strands"),
        ({"waves": 99_999, "strands": 500}, "waves: .*the limit"),
        ({"preset": "background", "base": "circle:5cm"}, "base: a background fills a rectangle"),
        ({"preset": "rosette", "base": "line:5cm"}, "base: .* needs a closed shape"),
    ],
)
def test_bad_values_are_named(values, said):
    with pytest.raises(GearartError, match=said):
        gearart.draw(Guilloche(**values))


def test_a_preset_follows_a_number_of_its_base():
    resized = gearart.draw("guilloche", preset="rosette", **{"base.diameter": 100}).design
    stated = gearart.draw("guilloche", preset="rosette", base="circle:100").design
    assert resized.figures[0].machine == stated.figures[0].machine


def test_strands_that_cross_the_middle_of_a_circle_get_a_warning():
    with pytest.warns(gearart.GearartWarning, match="inner: reaches 15 mm into circle:20mm"):
        gearart.draw("guilloche", base="circle:2cm", outer=0, inner=-15)
