from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import gearart
from gearart import Curve, GearartError, Harmonograph, Nested, Rotors, Spiro
from gearart.geometry.chords import chord_gauge
from gearart.geometry.flatten import Flattener, estimate_points, flatten
from tests import strategies
from tests.measure import (
    centered,
    dense,
    dense_to_the_tips,
    drawn,
    gap,
    length,
    only_curve,
    svg_lines,
)

tolerances = st.sampled_from([0.5, 0.001]) | st.floats(-3, -0.31).map(lambda power: 10**power)


def written_gap(machine, tolerance):
    drawing = gearart.draw(machine, tolerance=tolerance, page="a0")
    (line,) = svg_lines(drawing.to_svg())
    true = dense_to_the_tips(only_curve(machine), 5000 + 10 * len(line), tolerance / 50)
    return gap(centered(line, drawing.page), true)


@pytest.mark.parametrize("kind", ["spiros", "trains", "chains", "harmonographs"])
@given(data=st.data(), tolerance=tolerances)
def test_curve_and_written_line_stay_within_tolerance_of_each_other(kind, data, tolerance):
    assert written_gap(data.draw(getattr(strategies, kind)()), tolerance) <= tolerance


@settings(max_examples=settings().max_examples // 2)
@given(data=st.data(), tolerance=tolerances)
@pytest.mark.parametrize("kind", ["shaped_spiros", "linkages", "engravings"])
@pytest.mark.filterwarnings("ignore:.*real gears could not")
def test_so_do_shaped_gears_linkages_and_engravings(kind, data, tolerance):
    assert written_gap(data.draw(getattr(strategies, kind)()), tolerance) <= tolerance


@given(strategies.spheres(), st.sampled_from(["orthographic", "unwrapped"]), tolerances)
def test_so_do_lines_that_a_horizon_or_a_seam_breaks(machine, projection, tolerance):
    machine = machine.replace(projection=projection, far_side=None)
    assume(machine.points()[:, 2].max() > 1)
    drawing, curve = gearart.draw(machine, tolerance=tolerance, page="a0"), only_curve(machine)
    lines = [centered(line, drawing.page) for line in svg_lines(drawing.to_svg())]
    count = 1000 + 10 * max(map(len, lines))
    true = [
        dense_to_the_tips(replace(curve, span=span), count, tolerance / 50) for span in curve.drawn
    ]
    true = [stroke for stroke in true if length(stroke) > 0.0005]
    assert gap(lines, true) <= tolerance
    shown = sum(end - start for start, end in curve.drawn) / curve.span[1]
    near = np.mean(machine.points()[:, 2] > -1e-7) if projection == "orthographic" else 1
    assert shown == pytest.approx(near, abs=0.02)


@settings(max_examples=settings().max_examples // 2)
@given(strategies.simulations(), tolerances)
def test_so_do_simulations_with_corners(machine, tolerance):
    drawing, curve = gearart.draw(machine, tolerance=tolerance, page="a0"), only_curve(machine)
    (line,) = svg_lines(drawing.to_svg())
    corners = [0, *(kick.time for kick in getattr(machine, "kicks", ()))]
    if machine.step:
        corners = np.add.outer(corners, np.arange(0, machine.duration, machine.step))
    times = np.union1d(np.linspace(*curve.span, 4000 + 10 * len(line)), corners)
    assert gap(centered(line, drawing.page), curve.at(times[times <= curve.span[1]])) <= tolerance


@pytest.mark.parametrize("tolerance", [0.5, 0.03, 0.001])
@pytest.mark.parametrize(
    "machine",
    [
        Spiro(ring=90, wheel=30, reach=1, phase=7, module=2),
        Spiro(ring=90, wheel=30, reach=1.002, phase=7, module=2),
        Spiro(ring=96, wheel=48, reach=0.9999, phase=33, module=2),
        Spiro(ring=96, wheel=48, reach=1, phase=33, module=2),
        Spiro(ring=90, wheel=30, reach=0.99999, slack=2, module=2),
        Nested(train="120:60,40:20", reach=1, module=1.5),
        Rotors(arms=["80mm@1", "0.02mm@301"]),
        Rotors(arms=["0.0004mm@1"]),
    ],
    ids=["cusp", "tiny loop", "needle", "line", "swinging nib", "hand cusp", "ripple", "dot"],
)
def test_hard_shapes_keep_the_tolerance(machine, tolerance):
    assert written_gap(machine, tolerance) <= tolerance


@given(strategies.spiros() | strategies.trains() | strategies.chains(), st.floats(0.001, 0.5))
def test_a_chords_measure_bounds_its_own_stretch(machine, step):
    """Stricter than a distance between figures, where a neighboring line can hide a fault."""
    curve = only_curve(machine)
    step *= (curve.span[1] - curve.span[0]) / curve.turns
    starts = np.linspace(curve.span[0], curve.span[1] - step, 211)
    points = curve.at(starts + step * np.linspace(0, 1, 400)[:, None])
    points -= points[0].copy()
    chord = points[-1]
    along = (points * chord.conj()).real / np.maximum(np.abs(chord) ** 2, 1e-200)
    true = np.abs(points - along.clip(0, 1) * chord).max(axis=0)
    measured = chord_gauge([curve])(np.zeros(len(starts), int), starts, np.full_like(starts, step))
    assert np.all(true <= 1.01 * measured + 1e-6)


def fewest_chords(curve, tolerance):
    """The integral of sqrt(curvature / (8 tolerance)), from the turning of a dense polyline."""
    moves = np.diff(dense(curve, 400_001))
    turning = np.abs(np.angle(moves[1:] / moves[:-1]))
    return np.sqrt(turning * np.abs(moves[1:]) / (8 * tolerance)).sum()


@pytest.mark.parametrize("tolerance", [0.5, 0.1, 0.01, 0.001])
@pytest.mark.parametrize(
    "machine",
    [
        Spiro(ring=96, wheel=56, reach=0.8, module=1.5),
        Spiro(ring=105, wheel=52, reach=0.8, module=1.5),
        Spiro(ring=96, wheel=36, reach=0.4, module=1.5),
        Spiro(ring=60, wheel=25, side="outside", reach=1.4, module=1),
        Nested(train="120:96,40:32", offset=0.4573, reach=0.73, module=1.083),
        Rotors(arms=["50mm@1", "22mm@-4", "7mm@21"]),
        Rotors(arms=["80mm@1", "1mm@101"]),
        Harmonograph(swing=60, duration=60),
        Harmonograph(mode="lateral", swing=60, duration=60),
    ],
)
def test_smooth_curves_take_close_to_the_fewest_chords(machine, tolerance):
    chords = gearart.draw(machine, tolerance=tolerance).point_count - 1
    assert chords <= 1.2 * fewest_chords(only_curve(machine), tolerance)


@pytest.mark.parametrize("tolerance", [0.5, 0.01, 0.001])
def test_a_circle_is_near_the_exact_optimum(tolerance):
    chords = gearart.draw(Rotors(arms=["90mm@1"]), tolerance=tolerance).point_count - 1
    assert 1 <= chords / (np.pi / np.arccos(1 - tolerance / 90)) <= 1.2


def test_a_stroke_that_retraces_itself_keeps_every_pass():
    machine = Harmonograph(pendulums=[{"swing": 80, "angle": 25, "half_life": 3}], duration=10)
    (line,) = drawn(gearart.draw(machine))
    assert length(line) == pytest.approx(length(dense(only_curve(machine))), rel=1e-3)
    assert len(line) < 45  # twenty straight passes


def test_the_estimate_is_close_and_batches_join():
    curve = only_curve(Spiro(ring=1009, wheel=499, reach=0.8, module=0.25))
    line = flatten(curve, 0.002)
    assert len(line) > 100_000
    assert estimate_points(curve, 0.002) == pytest.approx(len(line), rel=0.05)
    assert length(line) == pytest.approx(length(dense(curve, 1_000_001)), rel=1e-4)


@pytest.mark.parametrize("after", [5, np.nan])
def test_a_curve_that_jumps_is_refused_not_followed_forever(after):
    with pytest.raises(GearartError, match="jumps"):
        flatten(Curve(lambda t: t + 1j * np.where(t < 0.3, 0, after), (0, 1), 1), 0.01)


@pytest.mark.parametrize(
    "machine",
    [
        Spiro(ring=901, wheel=450, reach=1, module=0.2),
        Harmonograph(pendulums=["swing=80,cross=0.012,half_life=1e6"], duration=500),
        Harmonograph(pendulums=["swing=80,half_life=1e6"], duration=500),
    ],
)
def test_the_estimate_counts_sharp_tips(machine):
    curve = only_curve(machine)
    assert 0.8 < estimate_points(curve, 0.01) / len(flatten(curve, 0.01)) < 2.5


def test_curves_flattened_together_come_out_as_they_do_alone():
    curves = [gearart.Spiro(ring=96, wheel=wheel).curves()[0] for wheel in (30, 45, 56)]
    together = Flattener(0.01).lines(dict.fromkeys(curves, np.zeros(0)))
    for curve in curves:
        np.testing.assert_allclose(together[curve][0].points, flatten(curve, 0.01), atol=1e-6)
