import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gearart
from gearart import GearartError, GearartWarning, Sphere, Spiro
from tests import strategies
from tests.measure import dense, drawn, length, only_curve, symmetry_order

BAND = Sphere(ring=60, wheel=50, side="outside", radius=25, view=(-50, 20, 10))
TIMES = np.linspace(0, 5, 40_001)


@given(strategies.spheres())
def test_points_lie_on_the_sphere_and_close(machine):
    points = machine.points()
    np.testing.assert_allclose(np.linalg.norm(points, axis=1), machine.radius)
    np.testing.assert_allclose(points[0], points[-1], atol=1e-9)


@given(strategies.spheres(), st.floats(0, 3))
def test_rolling_does_not_slip(machine, time):
    """Three pens fix the wheel's motion, which must be a turn about the line of contact."""
    machine, step = machine.replace(view=(0, 0, 0)), 1e-6
    pens = [machine.replace(reach=0.9, phase=phase) for phase in (0, 100, 230)]
    before, after = (np.array([pen.points(time + s) for pen in pens]) for s in (-step, step))
    motion = np.linalg.solve(before, after)
    cone, around = math.radians(machine.cone), math.tau * time
    contact = [
        -math.sin(cone) * math.sin(around),
        math.sin(cone) * math.cos(around),
        math.cos(cone),
    ]
    np.testing.assert_allclose(motion @ motion.T, np.eye(3), atol=1e-9)
    assert np.abs(contact @ motion - contact).max() < 1e-4 * np.abs(motion - np.eye(3)).max()


@pytest.mark.parametrize("projection", ["orthographic", "stereographic"])
@pytest.mark.parametrize("side", ["inside", "outside"])
def test_a_very_large_sphere_gives_the_flat_curve(side, projection):
    gears = {"ring": 96, "wheel": 56, "reach": 0.8, "module": 1, "phase": 25, "side": side}
    flat = only_curve(Spiro(**gears))
    misses = []
    for radius in (1e4, 1e5):
        curve = only_curve(Sphere(**gears, radius=radius, projection=projection))
        misses.append(np.abs(dense(curve, 2000) - dense(flat, 2000)).max())
    assert (curve.laps, curve.lobes, curve.symmetry) == (flat.laps, flat.lobes, flat.symmetry)
    assert misses[1] < 1e-4 and misses[0] / misses[1] == pytest.approx(100, rel=0.01)


def test_a_great_circle_on_a_cone_gives_the_spherical_involute():
    """Its tangent keeps to a cone, so the curve is a helix: it climbs at a constant angle."""
    points = Sphere(ring=60, wheel=120, cone=30, side="outside", reach=1).points(TIMES[1:3000])
    moves = np.diff(points, axis=0)
    np.testing.assert_allclose(np.abs(moves[:, 2]) / np.linalg.norm(moves, axis=1), 0.5, atol=1e-3)


@pytest.mark.parametrize(
    ("view", "axis"),
    [
        ((0, 0, 40), (0, 0, 1)),
        ((90, 0, 0), (0, -1, 0)),
        ((0, 90, 0), (1, 0, 0)),
        ((90, 0, 90), (1, 0, 0)),
        ((90, 90, 0), (0, -1, 0)),
    ],
)
def test_the_view_turns_the_rings_axis(view, axis):
    middle = Sphere(ring=60, wheel=20, view=view).points()[:-1].mean(axis=0)
    np.testing.assert_allclose(middle / np.linalg.norm(middle), axis, atol=1e-9)


def test_the_far_side_is_hidden_or_goes_to_the_last_pen():
    points = BAND.points(TIMES)
    steps, is_near = np.linalg.norm(np.diff(points[:, :2], axis=0), axis=1), points[1:, 2] > 0
    (hidden,) = gearart.draw(BAND).layers
    *near, far = gearart.draw(BAND, far_side="pen", pens="red,green,blue").layers
    assert hidden.length == pytest.approx(steps[is_near].sum(), rel=1e-3)
    assert sum(layer.length for layer in near) == pytest.approx(hidden.length, rel=1e-3)
    assert (far.name, len(near)) == ("blue", 2)
    assert far.length == pytest.approx(steps[~is_near].sum(), rel=1e-3)
    ends = np.array([line[[0, -1]] for line in hidden.lines]) - (105 + 148.5j)
    np.testing.assert_allclose(np.abs(ends), 25, atol=0.002)
    with pytest.warns(GearartWarning, match="pens: the far side needs a second pen"):
        gearart.draw(BAND, far_side="pen")


def test_what_is_hidden_takes_no_room_and_no_pen():
    sliver = Sphere(ring=60, wheel=20, cone=40, view=(115, 0, 0))
    drawing = gearart.draw(sliver, pens="viridis:5", page="20x20cm")
    assert len(drawing.layers) == 5
    assert np.abs(np.array(drawing.bounds) - 100).max() == pytest.approx(90, abs=0.02)


def test_the_stereographic_map_keeps_angles():
    machine = BAND.replace(projection="stereographic", view=(-20, 10, 0))
    times, step = np.linspace(0.1, 4, 50), 1e-6
    moved = [(machine, times + step), (machine.replace(reach=machine.reach + step), times)]
    a, b = (m.points(t) - machine.points(times) for m, t in moved)
    on_sphere = (a * b).sum(axis=1) / np.linalg.norm(a, axis=1) / np.linalg.norm(b, axis=1)
    a, b = (only_curve(m).at(t) - only_curve(machine).at(times) for m, t in moved)
    np.testing.assert_allclose(np.cos(np.angle(a / b)), on_sphere, atol=1e-3)


def test_the_unwrapped_map_winds_back_onto_the_sphere():
    lines = drawn(gearart.draw(BAND, projection="unwrapped"))
    ends = np.array([line[[0, -1]] for line in lines])
    np.testing.assert_allclose(np.abs(ends.real), 25 * np.pi, atol=0.002)
    left, right = (np.sort(ends.imag[side * ends.real > 0]) for side in (-1, 1))
    np.testing.assert_allclose(left, right, atol=0.002)
    wound = 0
    for line in lines:
        around, up = line.real / 25, line.imag / 25
        points = 25 * np.array(
            [np.cos(up) * np.cos(around), np.cos(up) * np.sin(around), np.sin(up)]
        )
        wound += np.linalg.norm(np.diff(points), axis=0).sum()
    true = np.linalg.norm(np.diff(BAND.points(TIMES), axis=0), axis=1).sum()
    assert wound == pytest.approx(true, rel=1e-3)


@pytest.mark.parametrize("yaw", [0, 90, 180, 33])
def test_a_circle_through_both_poles_unwraps_to_two_meridians(yaw):
    circle = Sphere(ring=60, wheel=60, side="outside", reach=0, radius=20, view=(0, 90, yaw))
    lines = drawn(gearart.draw(circle, projection="unwrapped"))
    assert sum(map(length, lines)) == pytest.approx(2 * np.pi * 20, abs=0.01)
    assert len(lines) == 2


def test_cusps_that_touch_the_horizon_neither_break_the_line_nor_leave_dots():
    cusps = Sphere(ring=60, wheel=25, reach=1, radius=40)
    (line,) = drawn(gearart.draw(cusps))
    assert line[0] == line[-1] and symmetry_order(dense(only_curve(cusps))) == 12
    with pytest.raises(GearartError, match="view: the curve is all on the far side"):
        gearart.draw(cusps, view="180,0,0")


def test_a_speck_of_a_sphere_is_still_drawn():
    assert gearart.draw(BAND.replace(radius=0.001, laps=0.5), hide=True).layers


@pytest.mark.parametrize("by", ["speed", "curvature", "radius"])
def test_pens_share_a_broken_line_evenly(by):
    drawing = gearart.draw(BAND, projection="unwrapped", color_by=by, pens="red,green,blue")
    assert [layer.length / drawing.length for layer in drawing.layers] == pytest.approx(
        [1 / 3] * 3, abs=0.06
    )


def test_any_two_sizes_give_the_third():
    sizes = {"cone": 30, "radius": 60, "module": 1}
    first, *others = (
        Sphere(ring=60, wheel=25, **sizes | {left_out: None}).points() for left_out in sizes
    )
    for points in others:
        np.testing.assert_allclose(points, first, atol=1e-9)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--cone 30 --radius 60 --module 1", "cone: 30 degrees, a radius and a module are one too"),
        ("--radius 60 --module 1", "radius: 60 mm is less than the ring's pitch radius of 72 mm"),
        ("--wheel 144", "wheel: a wheel of 144 teeth fills its ring"),
        ("--wheel 204 --side outside", "wheel: 204 teeth are more than the 203"),
        ("--view 30,20", "view: '30,20' is a list of 2; give three angles"),
        ("--view 180,0,0", "view: the curve is all on the far side"),
        ("--view 150,0,0 --projection stereographic", "of the far pole"),
        ("--projection unwrapped --far-side pen", "far_side: pen has no place"),
        ("--projection mercator", "projection: 'mercator' is unknown"),
        ("--ring 99991 --wheel 49999", "the limit is 50,000 turns"),
    ],
)
def test_bad_values_get_one_message(cli, words, message):
    outcome = cli(f"draw sphere {words} -o s.svg")
    assert outcome.status == 2 and message in outcome.err, outcome.err


@pytest.mark.parametrize(
    ("values", "rule"),
    [
        ({"wheel": 150, "cone": 40}, "wheel-fit"),
        ({"wheel": 250, "side": "outside"}, "wheel-fit"),
        ({"reach": 1}, "hole-in-teeth"),
        ({"reach": 1.3}, "hole-outside-wheel"),
        ({"wheel": 12, "reach": 0.5, "module": 2}, "undercut"),
        ({"wheel": 141, "cone": 10}, "trochoid-interference"),
        ({"ring": 211, "wheel": 101}, "paper-wear"),
    ],
)
def test_check_finds_each_fault_and_a_cure(values, rule):
    (finding,) = gearart.check("sphere", **values).findings
    assert finding.rule == rule
    mended = gearart.check("sphere", **values | finding.changes)
    assert mended.drawable and rule not in {other.rule for other in mended.findings}


def test_narrow_cones_interfere_as_flat_gears_do_and_open_ones_less():
    def rules(**values):
        return [
            finding.rule
            for finding in gearart.check("sphere", ring=60, reach=0.5, **values).findings
        ]

    assert (rules(wheel=51, cone=1), rules(wheel=52, cone=1)) == ([], ["trochoid-interference"])
    assert rules(wheel=52, cone=60) == []
