"""The written files, cut and assembled by code that shares nothing with the product."""

import itertools
import json

import ezdxf
import numpy as np
import pypdfium2
import pytest
import shapely
from shapely.affinity import rotate, translate

import gearart
from gearart import Design, GearartWarning, Harmonograph, Spiro
from tests.measure import dense, farthest, only_curve, svg_lines

KERF = 0.15


def read_dxf(name):
    """The closed cuts as polygons, and the engravings as lines."""
    space = ezdxf.readfile(name).modelspace()
    cuts = space.query("LWPOLYLINE[layer=='cut']")
    assert all(line.closed for line in cuts)
    marks = space.query("LWPOLYLINE[layer=='engrave']")
    return (
        [shapely.Polygon(line.get_points("xy")) for line in cuts],
        [shapely.LineString(line.get_points("xy")) for line in marks],
    )


def cut_out(cuts, kerf=KERF):
    """Each part as the beam leaves it, largest first. Its holes must come before its edge."""
    edges = [cut for cut in cuts if not any(other.contains_properly(cut) for other in cuts)]
    parts = []
    for edge in edges:
        holes = [cut for cut in cuts if edge.contains_properly(cut)]
        assert all(cuts.index(hole) < cuts.index(edge) for hole in holes)
        parts.append(edge.difference(shapely.union_all(holes)).buffer(-kerf / 2, quad_segs=4))
    return sorted(parts, key=lambda part: -part.exterior.envelope.area)


def middle(ring):
    return complex(*shapely.Polygon(ring).centroid.coords[0])


def about(shape, center):
    return translate(shape, -center.real, -center.imag)


def tooth_count(ring):
    radii = np.abs(np.array([complex(*xy) for xy in ring.coords]) - middle(ring))
    above = radii > (radii.min() + radii.max()) / 2
    return int((above[1:] & ~above[:-1]).sum())


def assert_rolls(fixed, wheel, ring_teeth, wheel_teeth, module):
    """Both are about their toothed circles' centers. Outside, the wheel's teeth are negative."""
    shapely.prepare(fixed)
    for turn in np.linspace(0, 2 * np.pi, 23):
        center = 1j * module * (ring_teeth - wheel_teeth) / 2 * np.exp(1j * turn)
        spin = turn * (1 - ring_teeth / wheel_teeth) + np.pi * (wheel_teeth < 0)
        nudge = 0.25 * module / (wheel_teeth * module / 2)
        poses = [
            translate(
                rotate(wheel, spin + more, (0, 0), use_radians=True), center.real, center.imag
            )
            for more in (0, nudge, -nudge)
        ]
        assert [fixed.intersects(pose) for pose in poses] == [False, True, True]


@pytest.mark.parametrize(
    ("ring", "wheel", "side"),
    [(96, 56, "inside"), (45, 41, "inside"), (63, 13, "inside"), (45, 14, "outside")],
)
def test_parts_start_on_their_marks_roll_and_draw_the_design(folder, ring, wheel, side):
    machine = Spiro(ring=ring, wheel=wheel, side=side, reach=0.5, phase=33, module=2)
    gearart.parts(machine).save("p.dxf")
    cuts, marks = read_dxf("p.dxf")
    fixed, moving = cut_out(cuts)
    toothed = fixed.interiors[0] if side == "inside" else fixed.exterior
    assert (tooth_count(toothed), tooth_count(moving.exterior)) == (ring, wheel)
    assert all(fixed.contains(mark) or moving.contains(mark) for mark in marks)
    for part, center in ((fixed, middle(toothed)), (moving, middle(moving.exterior))):
        upright = (
            m for m in marks if np.allclose(np.array(m.coords)[:, 0], center.real, atol=0.01)
        )
        assert any(part.contains(mark) and mark.bounds[1] > center.imag for mark in upright)

    fixed, moving = about(fixed, middle(toothed)), about(moving, middle(moving.exterior))
    signed = wheel if side == "inside" else -wheel
    assert_rolls(fixed, moving, ring, signed, 2)
    (hole,) = moving.interiors
    assert shapely.Polygon(hole).area == pytest.approx(np.pi, rel=0.02)
    turns = np.linspace(0, 20, 200)
    spins = turns * (1 - ring / signed) + np.pi * (signed < 0)
    pen = 1j * (ring - signed) * np.exp(1j * turns) + middle(hole) * np.exp(1j * spins)
    assert farthest(pen, dense(only_curve(machine), 40_001)) < 0.01


def test_a_nested_train_with_shortened_teeth(cli):
    words = "nested --train 140:135,60:24 --kit wild-gears --reach 0.5 --kerf 0.1mm"
    report = json.loads(cli(f"parts {words} -o p.dxf --json").out)
    assert [mesh["wheel_addendum"] < 1 for mesh in report["meshes"]] == [True, False]
    ring, carrier, wheel = cut_out(read_dxf("p.dxf")[0], kerf=0.1)
    center, inner = middle(carrier.exterior), middle(carrier.interiors[0])
    assert inner - center == pytest.approx(0.4611j * 135 * 1.083 / 2, abs=0.002)
    assert_rolls(about(ring, middle(ring.interiors[0])), about(carrier, center), 140, 135, 1.083)
    assert_rolls(about(carrier, inner), about(wheel, middle(wheel.exterior)), 60, 24, 1.083)


def test_the_svg_is_the_dxf_seen_from_above(cli, folder):
    cli("parts spiro --ring 60 --wheel 30 --sheet 200x100 -o p.svg -o p.dxf -o p.pdf -o p.png")
    text = (folder / "p.svg").read_text()
    assert 'width="200mm"' in text and text.index('"1 engrave"') < text.index('"2 cut"')
    cuts, _ = read_dxf("p.dxf")
    for line, cut in zip(svg_lines(text)[-len(cuts) :], cuts, strict=True):
        assert np.allclose(np.column_stack([line.real, 100 - line.imag]), cut.exterior.coords)
    assert ezdxf.readfile("p.dxf").units == ezdxf.units.MM


def test_holes_wind_into_a_spiral_on_whole_teeth(folder):
    gearart.parts("spiro", ring=96, wheel=56, hole="1-21", module=1.27, hole_size=2).save("p.dxf")
    _, wheel = cut_out(read_dxf("p.dxf")[0])
    places = np.array([middle(hole) - middle(wheel.exterior) for hole in wheel.interiors])
    wanted = sorted(2 * mm for mm in gearart.Kit("spirograph").holes(56).values())
    assert sorted(np.abs(places)) == pytest.approx(wanted, abs=0.002)
    teeth = np.angle(places / 1j) * 56 / (2 * np.pi)
    assert teeth == pytest.approx(teeth.round(), abs=0.01)
    assert min(abs(a - b) for a, b in itertools.combinations(places, 2)) > 2.99


def test_figures_share_parts_and_parts_do_not_overlap(folder):
    wheels = [(30, 0.3), (30, 0.7), (40, 0.5), (24, 0.5), (45, 0.5)]
    figures = [Spiro(ring=96, wheel=wheel, reach=reach) for wheel, reach in wheels]
    with pytest.warns(GearartWarning, match="figure.6: harmonograph .* left out"):
        made = gearart.parts(Design([*figures, Harmonograph()]))
    assert made.names == ("ring 96", "wheel 30", "wheel 40", "wheel 24", "wheel 45")
    made.save("p.dxf")
    parts = cut_out(read_dxf("p.dxf")[0])
    assert [len(part.interiors) for part in parts] == [1, 1, 1, 2, 1]
    assert min(a.distance(b) for a, b in itertools.combinations(parts, 2)) > 2.9
    assert all(shapely.box(0, 0, *made.page).contains(part) for part in parts)


def test_a_kits_thin_wall_matters_only_when_it_is_cut(cli):
    words = "spiro --ring 96 --wheel 56 --hole 1"
    assert "wall" not in cli(f"check {words}").out
    assert "a wall of 0.95 mm" in cli(f"parts {words}").err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("rotors", "source: rotors has no flat rings"),
        ("spiro --ring 60 --wheel 70", "--wheel 51"),
        ("spiro --ring 96 --wheel 95", "collide"),
        ("spiro --reach 0.95", "into the teeth"),
        ("spiro --hole-size 30", "30 mm pen hole"),
        ("spiro --kerf 1.5", "backlash and kerf take 1.6 mm"),
        ("spiro --kerf 0.3 --hole-size 0.2", "kerf: 0.3 mm is as wide"),
        ("spiro --sheet a6", "sheet: the parts need"),
        ("spiro --ring 5000", "too many to cut"),
        ("spiro --ring 96 --wheel 56 --hole 2-21 --hole-size 4.2 --module 0.8", "do not fit"),
        ("spiro -o p.hpgl", ".dxf"),
    ],
)
def test_what_cannot_be_cut_is_refused(cli, folder, words, message):
    outcome = cli(f"parts {words}")
    assert outcome.status == 2 and message in outcome.err
    assert not any(folder.iterdir())


def test_an_elliptic_wheel_rolls_in_its_ring_and_draws_the_design(folder):
    machine = Spiro(ring=100, wheel=40, wheel_shape="ellipse:0.75", reach=0.5, phase=33, module=2)
    gearart.parts(machine).save("p.dxf")
    fixed, moving = cut_out(read_dxf("p.dxf")[0])
    fixed, moving = about(fixed, middle(fixed.interiors[0])), about(moving, middle(moving.exterior))
    shapely.prepare(fixed)
    angles = np.linspace(0, 2 * np.pi, 20_001)
    rim, heading = (1j * (np.cos(a) + 0.75j * np.sin(a)) for a in (angles, angles + np.pi / 2))
    along = np.append(0, np.cumsum(np.abs(np.diff(rim))))
    rim, along = (values * 80 * np.pi / along[-1] for values in (rim, along))
    pens = []
    for index in range(0, 20_000, 377):
        contact = 100j * np.exp(1j * along[index] / 100)
        spin = np.angle(1j * contact / heading[index])
        center = contact - rim[index] * np.exp(1j * spin)
        pose = translate(rotate(moving, spin, (0, 0), use_radians=True), center.real, center.imag)
        slips = [0, 0.4j * contact / 100, -0.4j * contact / 100]
        meets = [fixed.intersects(translate(pose, slip.real, slip.imag)) for slip in slips]
        assert meets == [False, True, True]
        pens.append(middle(pose.interiors[0]))
    assert farthest(np.array(pens), dense(only_curve(machine))) < 0.02


@pytest.mark.parametrize(
    "shapes",
    [
        {"ring": 48, "ring_shape": "rack", "wheel": 24},
        {"ring_shape": "track:18@120,6:3", "wheel": 24},
    ],
)
def test_racks_and_tracks_are_cut_with_all_their_teeth(folder, shapes):
    machine = Spiro(module=2, reach=0.5, **shapes)
    gearart.parts(machine, kerf=0).save("p.dxf")
    fixed, _ = cut_out(read_dxf("p.dxf")[0], 0)
    toothed = shapely.Polygon(fixed.interiors[0] if fixed.interiors else fixed.exterior)
    teeth = toothed.difference(toothed.convex_hull.buffer(-2))
    assert len(shapely.get_parts(teeth)) == machine.ring


def test_each_cut_in_the_pdf_is_one_closed_path(folder):
    made = gearart.parts("spiro", ring=96, wheel=56)
    made.save("p.pdf")
    paths = [*pypdfium2.PdfDocument("p.pdf")[0].get_objects()]
    cuts, raw = made.layers[-1].lines, pypdfium2.raw
    assert max(map(len, cuts)) > 1000
    for path, cut in zip(paths[-len(cuts) :], cuts, strict=True):
        count = raw.FPDFPath_CountSegments(path)
        assert count == len(cut)
        assert raw.FPDFPathSegment_GetClose(raw.FPDFPath_GetPathSegment(path, count - 1))


def test_a_fit_gets_one_warning(cli):
    assert cli("parts spiro --ring 60 --wheel 30 --module 1.5 --fit").err.count("Warning") == 1
