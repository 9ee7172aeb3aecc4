import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

import gearart
from gearart import GearartError, GearartWarning, Lines, Rotors, Spiro
from gearart.geometry.hatching import hatch
from tests.measure import centered, farthest, segments


def drawn_apart(source, **options):
    """The line, and its hatching."""
    layers = gearart.draw(source, hatch_pen="red", **options).layers
    return [[centered(line) for line in layer.lines] for layer in layers[::-1]]


def winding(loops, points):
    angles = (np.angle((z[1:] - points[:, None]) / (z[:-1] - points[:, None])) for z in loops)
    return np.round(sum(own.sum(axis=1) for own in angles) / (2 * np.pi))


def odd_area(loops):
    noded = shapely.union_all([shapely.LineString(np.c_[z.real, z.imag]) for z in loops])
    faces = shapely.get_parts(shapely.polygonize([noded]))
    insides = shapely.get_coordinates(shapely.point_on_surface(faces)) @ [1, 1j]
    return shapely.union_all(faces[winding(loops, insides) % 2 == 1])


def rules_of(strokes, degrees, within=1e-9):
    """The segments that run at the angle, turned to lie level."""
    ends = segments(strokes) * np.exp(-1j * np.radians(degrees))
    return ends[np.abs(np.diff(ends.imag)[:, 0]) < within]


@given(st.integers(0, 10**6), st.floats(0, 180))
def test_the_lines_are_those_of_the_odd_cells_and_the_links_lie_on_the_loops(seed, degrees):
    rng = np.random.default_rng(seed)
    loops = [z[[*range(len(z)), 0]] for z in (rng.normal(size=(n, 2)) @ [1, 1j] for n in (9, 4))]
    strokes = hatch(loops, 0.1, degrees, 0)
    rows = (np.array([-9, 9]) + 0.1j * (np.arange(-90, 90)[:, None] + 0.5)) * np.exp(
        1j * np.radians(degrees)
    )
    expected = shapely.intersection(
        shapely.linestrings(np.dstack([rows.real, rows.imag])), odd_area(loops)
    )
    assert np.abs(np.diff(rules_of(strokes, degrees))).sum() == pytest.approx(
        shapely.length(expected).sum()
    )
    ends = segments(strokes)
    is_link = np.abs(np.diff((ends * np.exp(-1j * np.radians(degrees))).imag)[:, 0]) >= 1e-9
    assert farthest(ends[is_link].mean(axis=1), loops) < 1e-9


def test_a_spirograph_gets_its_checkers_in_few_strokes():
    line, strokes = drawn_apart(Spiro(ring=105, wheel=50, reach=0.9, module=1.7), hatch="0.8mm@30")
    rules = rules_of(strokes, 30, 0.002)
    rules = rules[np.abs(np.diff(rules))[:, 0] > 0.3]
    middles = rules.mean(axis=1) * np.exp(1j * np.radians(30))
    assert np.mean(winding(line, middles) % 2 == 1) > 0.99
    assert 0.8 * np.abs(np.diff(rules)).sum() == pytest.approx(odd_area(line).area, rel=0.02)
    assert len(strokes) < len(rules) / 8


def test_a_convex_cell_takes_one_stroke_and_a_hole_stays_empty():
    square = shapely.box(-20, -20, 20, 20)
    assert len(drawn_apart(Lines(square), hatch="1mm@0")[1]) == 1
    _, strokes = drawn_apart(Lines(square.difference(shapely.box(-9, -9, 9, 9))), hatch=1)
    assert farthest(np.zeros(1, complex), strokes) == pytest.approx(9, abs=0.01)


def test_spacing_and_angle_are_those_on_the_paper():
    _, strokes = drawn_apart(Rotors(arms="2mm@1"), hatch="5mm@20", fit=True, rotation=33)
    rules = rules_of(strokes, 20, 0.002)
    heights = np.sort(rules[np.abs(np.diff(rules))[:, 0] > 9, 0].imag)
    np.testing.assert_allclose(heights, 5 * (np.arange(-19, 19) + 0.5), atol=0.002)


def test_pens_that_share_the_line_leave_the_hatching_as_it_is():
    rose = Spiro(ring=96, wheel=36, module=1)
    plain, shared = (
        sum(np.abs(np.diff(rules_of(drawn_apart(rose, hatch=1, **o)[-1], 45, 0.002))))
        for o in ({}, {"pens": "navy,teal,gold", "color_by": "radius"})
    )
    assert shared == pytest.approx(plain, rel=0.005)


def test_a_line_that_runs_twice_is_filled_as_one_that_runs_once():
    rose = Spiro(ring=96, wheel=36, module=1)
    with pytest.warns(GearartWarning, match="runs 2 times"):
        twice = drawn_apart(rose.repeat(2), hatch=1)[1]
    once, twice = (rules_of(own, 45, 0.002) for own in (drawn_apart(rose, hatch=1)[1], twice))
    assert np.abs(np.diff(twice)).sum() == pytest.approx(np.abs(np.diff(once)).sum(), rel=0.005)


def test_hatching_is_clipped_and_hidden_with_its_line():
    disc = gearart.Figure(Rotors(arms="40mm@1"), hatch=1, clip="circle:6cm")
    lid = gearart.Figure(Rotors(arms="9mm@1"), hide=True)
    strokes = [*map(centered, gearart.draw(gearart.Design([disc, lid])).all_lines)]
    assert np.abs(np.hstack(strokes)).max() < 30.01
    assert farthest(np.zeros(1, complex), strokes) > 8.98


def test_what_cannot_be_filled_is_said():
    with pytest.raises(GearartError, match="hatch: the line is open"):
        gearart.draw("harmonograph", hatch=1)
    with pytest.raises(GearartError, match=r"hatch: 0\.01 mm needs .* the limit is 1,000,000"):
        gearart.draw("spiro", ring=210, wheel=97, hatch=0.01)
    with pytest.warns(GearartWarning, match="hatch: fills nothing"):
        gearart.draw(Rotors(arms="2mm@1"), hatch=9)
    with pytest.warns(GearartWarning, match="1 of the 2 are open"):
        gearart.draw("text", text="OC", hatch=3)
