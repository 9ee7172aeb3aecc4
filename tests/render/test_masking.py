import math

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

import gearart
from gearart import Design, Figure, GearartWarning, Harmonograph, Rotors, Spiro
from gearart.geometry.cutting import cut
from gearart.geometry.silhouettes import silhouette
from tests.measure import drawn, farthest, length

ROSE = Spiro(ring=105, wheel=52, reach=0.8, module=1.5)
CIRCLE = Rotors(arms=["30mm@1"])


def geometry(line):
    return shapely.LineString(np.column_stack([line.real, line.imag]))


def total(lines):
    return sum(map(length, lines))


@given(st.integers(0, 10**6), st.booleans())
def test_cutting_agrees_with_shapely_segment_by_segment(seed, inside):
    rng = np.random.default_rng(seed)
    lines = [rng.normal(size=(n, 2)) @ [1, 1j] for n in rng.integers(2, 30, size=3)]
    region = shapely.union_all(shapely.buffer(shapely.points(rng.normal(size=(4, 2))), 0.7))
    region = region.difference(shapely.box(-0.2, -0.2, 0.2, 0.2))
    overlay = shapely.intersection if inside else shapely.difference
    for line, pieces in zip(lines, cut(lines, region, inside=inside), strict=True):
        segments = [geometry(line[i : i + 2]) for i in range(len(line) - 1)]
        assert total(pieces) == pytest.approx(
            shapely.length(overlay(segments, region)).sum(), abs=1e-4
        )


@given(st.integers(0, 10**6), st.integers(2, 9))
def test_a_silhouette_does_not_depend_on_its_batches(seed, batch):
    rng = np.random.default_rng(seed)
    lines = [np.cumsum(rng.normal(size=(n, 2)) @ [1, 1j]) for n in rng.integers(3, 30, size=2)]
    whole = silhouette(lines, 0.004, 0.001)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("gearart.geometry.silhouettes._FEW", batch)
        patch.setattr("gearart.geometry.silhouettes._RUN", 2)
        parts = silhouette(lines, 0.004, 0.001)
    assert parts.is_valid and parts.symmetric_difference(whole).area < 0.002 * whole.length
    assert all(parts.contains(geometry(line)) for line in lines)


@pytest.mark.parametrize(
    "machine",
    [
        Spiro(ring=105, wheel=47, reach=1.3),
        Harmonograph(),
        Spiro(ring=105, wheel=45).repeat(12).turn("1/5000"),
        Rotors(arms=["30mm@1", "1mm@200"]),
    ],
    ids=["loops", "damped", "nearly retraced", "ripples"],
)
@pytest.mark.parametrize("margin", [0.05, 2])
def test_the_silhouette_is_all_that_the_line_encloses(machine, margin):
    (line,) = drawn(gearart.draw(machine, tolerance=0.05))
    faces = shapely.polygonize([shapely.union_all(geometry(np.append(line, line[0])))])
    expected = shapely.union_all(shapely.get_parts(faces))
    found = silhouette([line], margin, 0.0125)
    assert found.contains(expected.buffer(margin - 0.025))
    assert shapely.Polygon(expected.buffer(margin + 0.025, quad_segs=64).exterior).contains(found)
    assert found.area < expected.buffer(margin + 0.025, 64).area


@pytest.mark.parametrize(
    "options",
    [
        {"grid": "5x4", "grid_style": "hex", "grid_step": 30, "sweep": "rotation=0~40"},
        {"sweep": ["position=-40,0..40,9", "rotation=0..70"], "copies": 23},
        {"grid": "5x5", "grid_style": "brick", "grid_step": 27, "rotation": 9},
        {"sweep": "position=-40,0..40,9", "copies": 23},
        {"around": 13, "around_radius": 4},
        {"along": "spiral:1cm:12cm:2", "repeats": 19},
        {"grid": "3x2", "grid_step": 25, "sweep": "hide=true,false,true,true,false,true"},
    ],
    ids=["grid", "row", "alike cells", "alike row", "alike around", "along", "some"],
)
def test_each_copy_loses_just_what_the_later_ones_cover(options):
    star = Figure(Spiro(ring=105, wheel=42, reach=0.7, module=0.55), **options)
    whole = drawn(
        gearart.draw(star.replace(sweep=[s for s in star.sweep if "hide" not in s]), sort=False)
    )
    hides = [copy.hide for copy in star.all_copies()] if "hide" in star.swept_keys else None
    cover, expected = shapely.Polygon(), 0
    for index, line in reversed([*enumerate(whole)]):
        expected += geometry(line).difference(cover.buffer(0.01)).length
        if not hides or hides[index]:
            faces = shapely.get_parts(shapely.polygonize([shapely.union_all(geometry(line))]))
            cover = shapely.union_all([cover, *faces])
    found = gearart.draw(star if hides else star.replace(hide=True))
    assert found.length == pytest.approx(expected, rel=0.002) and expected < 0.9 * total(whole)


def test_a_field_fills_large_letters():
    rules = gearart.Engine(bed="straight", cuts=(-50, 50), spacing=1, depth=0, width=180)
    points = np.hstack(drawn(gearart.draw(rules, clip="text:O:8cm")))
    assert np.ptp(points.imag) == pytest.approx(80, abs=2)
    assert np.abs(points).min() > 12  # the letter keeps its hole


@pytest.mark.parametrize(
    ("clip", "distance"),
    [
        ("circle:10cm", lambda z: np.abs(z) - 50),
        ("ring:4cm:10cm", lambda z: np.abs(np.abs(z) - 35) - 15),
        ("rect:6x10cm", lambda z: np.maximum(np.abs(z.real) - 30, np.abs(z.imag) - 50)),
        ("polygon:4:10cm", lambda z: (np.abs(z.real) + np.abs(z.imag) - 50) / math.sqrt(2)),
        (shapely.box(0, 0, 99, 99), lambda z: np.maximum(-z.real, -z.imag)),
    ],
    ids=["circle", "ring", "rect", "polygon", "shapely"],
)
def test_a_clip_and_its_outside_share_the_line(clip, distance):
    inside, outside = (drawn(gearart.draw(ROSE, clip=f"{side}{clip}")) for side in ("", "outside:"))
    assert distance(np.hstack(inside)).max() < 0.013
    assert distance(np.hstack(outside)).min() > -0.01
    assert total(inside) + total(outside) == pytest.approx(gearart.draw(ROSE).length, rel=1e-4)
    # A stroke ends only at the edge: not where the line crosses itself, nor at its seam.
    assert np.abs(distance(np.array([line[[0, -1]] for line in inside]))).max() < 0.013


def test_a_clipped_figure_may_be_larger_than_the_page():
    assert gearart.draw(ROSE, scale=3, clip="margin").bounds == (10, 10, 200, 287)
    assert gearart.draw("spiro", scale=3, clip="margin").bounds == (10, 10, 200, 287)
    left, _, right, _ = gearart.draw(ROSE, clip="circle:5cm", fit=True).bounds
    assert right - left == pytest.approx(190, abs=0.1)


def test_a_figure_hides_only_what_came_before_it():
    cover = Figure(CIRCLE, position=(20, 10), hide=True, hide_gap=2, pens="red")
    later = Figure(CIRCLE, pens="blue")
    under, own, over = gearart.draw(Design([ROSE, cover, later])).layers
    clipped = gearart.draw(
        Design(Figure(ROSE, clip=f"outside:{shapely.Point(20, 10).buffer(32, 256)}"))
    )
    assert under.length == pytest.approx(clipped.length, rel=1e-3)
    assert np.abs(np.hstack(under.lines) - complex(125, 138.5)).min() == pytest.approx(32, abs=0.03)
    assert own.length == pytest.approx(over.length) == pytest.approx(60 * math.pi, rel=1e-3)


def test_each_copy_hides_the_one_before():
    first, second = drawn(
        gearart.draw(CIRCLE, sweep="position.1=0..30", copies=2, hide=True, sort=False)
    )
    # Circles through each other's centers cover a third of each other.
    assert length(first) / length(second) == pytest.approx(2 / 3, abs=1e-3)


def test_a_ring_of_hiding_repeats_has_no_seam():
    lines = drawn(gearart.draw(CIRCLE, around=9, around_radius=55, hide=True))
    assert len(lines) == 9 and np.ptp([length(line) for line in lines]) < 0.01
    assert length(lines[0]) < 0.8 * 60 * math.pi


def test_a_clipped_figure_hides_only_inside_its_clip():
    cover = Figure(CIRCLE, scale=2, hide=True, clip="rect:20x20cm", pens="red")
    half = cover.replace(clip=shapely.box(0, -99, 99, 99))
    points = np.hstack(gearart.draw(Design([Figure(ROSE, scale=0.7), half])).layers[0].lines)
    assert points.real.max() < 105.01 and points.real.min() < 60
    with pytest.warns(GearartWarning, match="none of it shows"):
        assert len(gearart.draw(Design([Figure(ROSE, scale=0.7), cover])).layers) == 1


def test_pieces_of_a_harmonograph_keep_their_direction():
    machine = Harmonograph(ratio="2:1", mode="concurrent", balance=0.2, swing=60, duration=20)
    (whole,) = drawn(gearart.draw(machine))
    pieces = drawn(gearart.draw(machine, clip="rect:3x25cm"))
    assert len(pieces) > 20 and max(farthest(piece, whole) for piece in pieces) < 0.002
    assert all(np.angle(piece[1] / piece[0]) > 0 for piece in pieces)


@pytest.mark.parametrize(
    ("clip", "message"),
    [
        ("cirlce:5cm", "did you mean circle"),
        ("circle", "does not have the sizes"),
        ("ring:5cm:4cm", "no room"),
        ("POLYGON ((0 0, 9 9, 9 0, 0 9, 0 0))", "Self-intersection"),
        ("POLYGON ((0 0, 9 9", "not a whole, closed polygon"),
        ("circle:1mm", "leaves nothing to draw"),
    ],
)
def test_bad_clips_are_named(cli, clip, message):
    outcome = cli("draw spiro --clip", clip)
    assert (
        outcome.status == 2 and outcome.err.startswith("Error: clip: ") and message in outcome.err
    )


@pytest.mark.parametrize("clip", ["circle:6cm", "ring:6cm:9cm", "ring:1cm:6cm"])
def test_a_line_along_a_round_edge_stays_whole(clip):
    assert gearart.draw(CIRCLE, clip=clip).length == gearart.draw(CIRCLE).length


def test_a_straight_figure_clears_its_gap():
    stroke = Figure(Rotors(arms=["20mm@1", "20mm@-1"]), hide=True, hide_gap=3, pens="red")
    under, _ = gearart.draw(Design([CIRCLE, stroke])).layers
    assert under.length == pytest.approx(60 * math.pi - 12, abs=0.2)


def test_specks_are_judged_by_each_pens_own_width():
    assert len(drawn(gearart.draw("spiro", clip="ring:100mm:100.1mm", pens="red@0.05mm"))) == 96


def test_a_clip_that_misses_the_figure_is_named_even_with_fit():
    with pytest.raises(gearart.GearartError, match="leaves nothing"):
        gearart.draw(CIRCLE, clip=shapely.box(-90, -90, -50, -50), fit=True)


@pytest.mark.parametrize("name", ["clip", "along"])
def test_an_option_sweeps_a_number_of_a_shape_that_another_option_gives(name, cli):
    words = f"--{name} circle:5cm --sweep {name}.diameter=5cm..9cm --copies 3"
    assert cli(f"draw spiro {words} {'--repeats 3' * (name == 'along')} -o a.toml").status == 0
    assert str(vars(gearart.load("a.toml").figures[0].copy_at(1))[name]) == "circle:70mm"
