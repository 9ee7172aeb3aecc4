import math
from fractions import Fraction

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

import gearart
from gearart import Engine, GearartError, Rotors
from gearart.geometry.segments import as_xy
from gearart.kinds.engine.presets import PRESETS
from gearart.kinds.engine.values import Phasing
from tests.measure import dense, drawn, farthest, gap, length, only_curve, peaks


def test_each_cut_is_three_rotors_with_the_same_depth_at_any_radius():
    engine = Engine(cuts="20mm..55mm", spacing=10, lobes=9, depth=3, phasing="0x2,1/4")
    lines = drawn(gearart.draw(engine, sort=False))
    for line, radius, angle in zip(lines, (20, 30, 40, 50), (0, 0, 90, 0), strict=True):
        arms = [f"{radius}@1@90", f"1.5@10@{90 - angle}", f"1.5@-8@{90 + angle}"]
        assert gap(line, dense(only_curve(Rotors(arms=arms)))) <= 0.01
        assert line[0] == line[-1]
    assert engine.predicted_symmetry() == 9 == gearart.symmetry(engine).order


def test_a_straight_bed_has_its_lobes_across_and_phasing_moves_them_right():
    engine = Engine(
        bed="straight", cuts=(-5, 5), spacing=10, width=80, lobes=4, depth=2, phasing="0,1/4"
    )
    low, high = (dense(curve, 801) for curve in engine.curves())
    assert (low[0], low[100], low[-1]) == pytest.approx((-40 - 3j, -30 - 7j, 40 - 3j))
    assert high[high.imag > 7 - 1e-9].real == pytest.approx([-35, -15, 5, 25])


def test_a_depth_of_0_gives_plain_rules_rings_and_an_archimedean_spiral():
    plain = {"cuts": "0mm..30mm", "spacing": 0.1 * 15, "depth": 0}
    rules = drawn(gearart.draw(Engine(bed="straight", width=50, **plain)))
    assert [*map(len, rules)] == [2] * 21
    assert sorted(line[0].imag for line in rules) == pytest.approx(1.5 * np.arange(21))
    assert Engine(**plain).predicted_symmetry() == "continuous"
    (spiral,) = drawn(gearart.draw(Engine(bed="spiral", **plain), tolerance=0.001))
    end = 20 * math.tau
    exact = 1.5 / math.tau / 2 * (end * math.hypot(1, end) + math.asinh(end))
    assert length(spiral) == pytest.approx(exact, rel=1e-4)


def test_on_a_spiral_barleycorn_keeps_each_turn_against_the_last():
    curve = only_curve(
        Engine(bed="spiral", cuts=(20, 40), spacing=2, lobes=12, depth=1, phasing="0,1/2")
    )
    times = np.linspace(0, 9, 999)
    sums = np.abs(curve.at(times)) + np.abs(curve.at(times + 1))
    assert sums == pytest.approx(42 + 4 * times)


@pytest.mark.parametrize("bed", ["round", "straight"])
@pytest.mark.parametrize(("rosette", "rubber"), [("sine", 1), ("sine", 30), ("pointed", 6)])
def test_the_rubber_keeps_its_radius_from_the_rosette(bed, rosette, rubber):
    sizes = {"cuts": (50, 50), "width": 200 if bed == "straight" else None}
    knife = Engine(bed=bed, lobes=10, depth=4, rosette=rosette, **sizes)
    edge = shapely.LineString(as_xy(dense(only_curve(knife), 8001)))
    points = dense(only_curve(knife.replace(rubber=rubber)), 701)
    centers = points + rubber * (1j if bed == "straight" else points / np.abs(points))
    assert edge.distance(shapely.points(as_xy(centers))) == pytest.approx(rubber, abs=0.001)


def test_an_outline_is_cut_as_it_is_at_its_own_size():
    angles = np.linspace(0, math.tau, 1201)
    outline = (40 + 3 * np.cos(5 * angles) + np.sin(10 * angles)) * np.exp(1j * angles)
    middle = (np.abs(outline).max() + np.abs(outline).min()) / 2
    engine = Engine(rosette=shapely.Polygon(as_xy(outline + 7 - 2j)), cuts=(middle, middle))
    assert engine.predicted_symmetry() == 5
    assert gap(dense(only_curve(engine), 4001), outline) < 0.003
    doubled = dense(only_curve(engine.replace(lobes=10, depth=1)))
    assert peaks(np.abs(doubled)) == 2 * peaks(np.abs(outline))
    assert np.ptp(np.abs(doubled)) == pytest.approx(2, abs=1e-3)


def test_a_polygon_keeps_its_corners():
    middle = (50 + 50 * math.cos(math.pi / 6)) / 2
    (line,) = drawn(gearart.draw(Engine(rosette="polygon:6:10cm", cuts=(middle, middle))))
    assert farthest(50j * np.exp(1j * np.pi / 3 * np.arange(6)), line) < 0.002
    assert length(line) == pytest.approx(300, abs=0.01)


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("bed", ["round", "straight"])
def test_no_preset_cuts_across_its_last_cut(preset, bed):
    cuts = np.array([dense(curve, 2001) for curve in Engine(preset=preset, bed=bed).curves()])
    heights = np.abs(cuts) if bed == "round" else cuts.imag
    crossed = np.diff(heights, axis=0).min()
    assert len(cuts) > 40 and crossed > -0.25 * (preset == "basket") - 1e-3


@given(st.lists(st.sampled_from([Fraction(n, 4) for n in range(-2, 6)]), min_size=1, max_size=14))
def test_phasing_comes_back_from_its_text(shares):
    assert Phasing().read(Phasing().write(tuple(shares))) == tuple(shares)


@pytest.mark.parametrize(
    ("raw", "sixths"),
    [
        ("0x2, 1/2 X 3", [0, 0, 3, 3, 3]),
        ("0..1/2x3,1/2..0x3", [0, 1, 2, 3, 2, 1]),
        ("0; 0,5", [0, 3]),
        ([0, 0.5, "1/3x2"], [0, 3, 2, 2]),
    ],
)
def test_phasing_as_people_type_it(raw, sixths):
    assert [6 * share for share in Phasing().read(raw)] == sixths


@pytest.mark.parametrize("bed", ["round", "straight"])
def test_in_its_scene_the_rosette_touches_a_rubber_that_stands_still(bed):
    engine = Engine(
        bed=bed, cuts=(30, 50), spacing=10, lobes=6, depth=4, rubber=12, phasing="0,1/3"
    )
    engine = engine.replace(width=200) if bed == "straight" else engine
    scene = engine.scene(1)(np.linspace(0, 1, 23))
    rosette, rubber = (
        next(p for p in scene.props if p.look == look) for look in ("wheel", "weight")
    )
    assert rubber.is_still and np.ptp(scene.paper_shift.imag) > 6
    center = rubber.lines(0)[0][:-1].mean()
    gaps = [farthest(np.array([center]), rosette.lines(n)[0]) for n in range(23)]
    assert gaps == pytest.approx([12] * 23, abs=0.06)


@pytest.mark.parametrize(
    ("values", "said"),
    [
        ({"width": 50}, "width: 50 mm is for a straight bed"),
        ({"cuts": "-5mm..9mm"}, "cuts: -5 mm is no radius"),
        ({"cuts": (5, 5), "bed": "spiral"}, "cuts: .* no turns"),
        ({"cuts": (0, 0), "depth": 0}, "cuts: 0 mm leaves only a dot"),
        ({"lobes": "7/2"}, "lobes: 7/2 would not close"),
        ({"spacing": 0.001}, "spacing: .* the limit is 10,000"),
        ({"phasing": "0..1"}, "phasing: .* write 0..1x8"),
        ({"phasing": "0x9999,1x9999"}, "phasing: .* too many"),
        ({"rosette": "sin"}, "did you mean sine"),
        ({"rosette": "circle:5cm"}, "rosette: .* no lobes"),
        ({"rosette": "line:5cm"}, "rosette: .* is open"),
        ({"rosette": "POLYGON ((0 0, 9 0, 9 1, 1 1, 1 8, 9 8, 9 9, 0 9, 0 0))"}, "overhangs"),
    ],
)
def test_bad_values_are_named(values, said):
    with pytest.raises(GearartError, match=said):
        gearart.draw(Engine(**values))


def test_a_new_outline_brings_its_own_lobes_and_depth():
    saved = gearart.draw("engine", rosette="polygon:5:12cm", cuts="3cm..5cm", spacing=5).design
    fresh = gearart.draw("engine", rosette="polygon:8:12cm", cuts="3cm..5cm", spacing=5).design
    assert gearart.draw(saved, rosette="polygon:8:12cm").design == fresh
    assert (
        gearart.draw(
            "engine", rosette="polygon:5:12cm", cuts="3cm..5cm", spacing=5, **{"rosette.sides": 8}
        ).design
        == fresh
    )
