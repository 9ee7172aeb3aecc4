import json

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import gearart
from gearart import GearartError, symmetry
from tests.measure import farthest, svg_lines


def curve(terms, count=6000, seed=0):
    """A closed sum of circles, sampled at uneven times that share nothing with its symmetry."""
    jitter = np.random.default_rng(seed).random(count) * 0.9
    times = np.append(np.arange(count) + jitter, count + jitter[0]) * 2 * np.pi / count
    return sum(size * np.exp(1j * speed * times) for speed, size in terms.items())


STAR = {1: 50, -4: 22, 11: 9}
PINWHEEL = {1: 50, -4: 22, 11: 9 * np.exp(0.7j)}
CIRCLE = curve({1: 80})


def test_a_pinwheel_has_no_mirror_and_a_star_has():
    star, pinwheel = symmetry([curve(STAR)]), symmetry([curve(PINWHEEL)])
    assert (star.order, pinwheel.order, pinwheel.mirror_axes) == (5, 5, ())
    assert star.mirror_axes == pytest.approx([0, 36, 72, 108, 144], abs=0.01)


def test_order_105_is_not_a_circle():
    assert symmetry([curve({52: 53, -53: 41.6}, 60_000)]).order == 105
    assert symmetry([curve({1: 80, 106: 0.3}, 20_000)]).order == 105
    assert symmetry([CIRCLE]).order == "continuous"


def test_a_mesh_finer_than_the_tolerance_keeps_its_order():
    found = symmetry([curve({52: 53, -53: 41.6}, 60_000)], tolerance="5mm")
    assert found.order == 105 and found.tolerance < 5


@pytest.mark.parametrize(
    ("lines", "order", "axes"),
    [
        ([CIRCLE, CIRCLE / 2], "continuous", 0),
        ([80 * np.exp(2j * np.pi * np.arange(101) / 100)], "continuous", 0),
        ([80 * np.exp(2j * np.pi * np.arange(25) / 24)], 24, 24),
        ([CIRCLE.real * 1.01 + 1j * CIRCLE.imag], 2, 2),
        ([curve({1: 80}) * (1 + np.random.default_rng(0).normal(0, 4e-4, 6001))], "continuous", 0),
        ([CIRCLE[:-20]], 1, 1),
        ([CIRCLE, np.array([30 + 30j, 31 + 31j])], 1, 1),
        ([CIRCLE, CIRCLE / 2 + 1], 1, 1),
        ([np.array([0j, 30 + 40j])], 2, 2),
        ([np.array([0, 50, 50 + 50j, 50j, 0])], 4, 4),
        ([np.array([0, 50, 50 + 20j])], 1, 0),
        ([np.array([z]) for z in 40 * np.exp(2j * np.pi * np.arange(3) / 3)], 3, 3),
    ],
    ids=[
        "rings",
        "100-gon",
        "24-gon",
        "ellipse",
        "shaky",
        "gap",
        "mark",
        "eccentric",
        "stroke",
        "square",
        "corner",
        "dots",
    ],
)
def test_plain_shapes(lines, order, axes):
    found = symmetry(lines)
    assert (found.order, len(found.mirror_axes)) == (order, axes)


@given(st.sampled_from([3, 5, 7, 12]), st.floats(0, 360), st.integers(0, 1000), st.floats(-3, 3))
def test_place_size_and_vertices_do_not_matter(order, degrees, seed, size):
    scale, center = 10**size, (170 + 40j) * 10**size
    line = curve({1: 50, 1 - order: 20}, 1500, seed) * np.exp(-1j * np.radians(degrees))
    line = line * scale + center
    # Cut up, partly reversed, and with one stretch drawn three times.
    found = symmetry([line[700:][::-1], line[:701], line[100:300], line[100:300]])
    assert found.order == len(found.mirror_axes) == order
    assert abs(complex(*found.center) - center) < 0.01 * scale
    off = (found.mirror_axes[0] - degrees + 90 / order) % (180 / order) - 90 / order
    assert abs(off) < 0.02


def test_an_odd_figure_is_not_centered_in_its_box():
    line = curve({1: 50, -2: 20})
    assert (line.real.max() + line.real.min()) / 2 > 10
    assert symmetry([line]).center == pytest.approx((0, 0), abs=0.005)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda z: z + 0.01 * z.real,
        lambda z: z * (1 + 0.01 * np.exp(-((np.angle(z) / 0.3) ** 2))),
        lambda z: z + 0.8 * np.exp(2j * np.linspace(0, 2 * np.pi, len(z))),
    ],
    ids=["stretched", "one petal", "one more arm"],
)
def test_one_percent_off_is_a_near_miss(spoil):
    line = spoil(curve(STAR))
    found = symmetry([line])
    assert (found.order, found.near_order) == (1, 5)
    assert symmetry([line], tolerance=1.1 * found.near_residual).order == 5


def test_the_residual_is_the_distance_that_shapely_finds():
    line = curve(STAR, 900)
    found = symmetry([line])
    line -= complex(*found.center)
    turns = np.exp(2j * np.pi * np.arange(5) / 5)
    true = max(farthest(image * turn, line) for turn in turns for image in (line, line.conj()))
    assert true > 0.01 and found.residual == pytest.approx(true, rel=0.1)


def test_every_kind_of_source(folder):
    machine = gearart.Spiro(ring=105, wheel=45)
    drawing = gearart.draw(machine)
    drawing.save("a.svg")
    (line,) = drawing.layers[0].lines
    rows = np.column_stack([line.real, line.imag])
    sources = [machine, drawing, "a.svg", folder / "a.svg", drawing.to_shapely(), line, [rows]]
    for source in [*sources, rows, shapely.Polygon(rows)]:
        found = symmetry(source)
        assert found.order == 7 and found.center == pytest.approx((105, 148.5), abs=0.01)


@pytest.mark.parametrize(
    ("source", "tolerance", "message"),
    [
        ([], "1%", "source: .* is not lines"),
        (7, "1%", "source: 7 is not lines"),
        ([[(0, 0), (1, np.nan)]], "1%", "finite"),
        ([[(1, 1), (1, 1)]], "1%", "single dot"),
        ([CIRCLE], 0, "tolerance: 0 is too small"),
        ([CIRCLE], "50%", "tolerance: .* too large"),
        ([CIRCLE], "1m", "tolerance: 1000 mm is over half"),
        ("rose.toml", "1%", "gearart info"),
        ("missing.svg", "1%", "cannot read"),
    ],
    ids=range(9),
)
def test_bad_input_is_named(source, tolerance, message):
    with pytest.raises(GearartError, match=message):
        symmetry(source, tolerance)


def test_the_command_reports_and_overlays(cli, folder):
    cli("draw spiro --ring 105 --wheel 45 --module 1.5 --position 10,20 --rotation 10 -o a.svg")
    report = json.loads(cli("symmetry a.svg --json --overlay o.svg").out)
    assert report["order"] == 7 and report["residual_mm"] < 0.02
    assert report["center_mm"] == pytest.approx([115, 128.5], abs=0.01)
    assert pytest.approx(100, abs=0.02) in report["mirror_axes"]

    *axes, figure, turned = svg_lines((folder / "o.svg").read_text())
    assert len(axes) == 7 and farthest(turned, figure) < 0.02 and abs(turned[0] - figure[0]) > 10
    assert "order 7, 7 mirror axes" in cli("symmetry a.svg -o o.svg --order 6").out
    *_, figure, turned = svg_lines((folder / "o.svg").read_text())
    assert farthest(turned, figure) > 5
    cli("symmetry a.svg -o o.png")
    assert np.asarray(Image.open("o.png").convert("L")).min() < 150


@pytest.mark.parametrize(
    ("words", "message"),
    [("-o a.svg", "is an input"), ("--order 3", "only for an overlay"), ("-o o.gif", "format")],
)
def test_the_command_refuses(cli, words, message):
    cli("draw spiro -o a.svg")
    outcome = cli(f"symmetry a.svg {words}")
    assert outcome.status == 2 and message in outcome.err


def test_a_curve_that_stops_one_step_short_is_measured_as_closed():
    times = np.linspace(0, 2 * np.pi, 400, endpoint=False)
    line = 50 * np.exp(1j * times) + 20 * np.exp(-4j * times)
    with pytest.warns(gearart.GearartWarning, match="gap of one step, up to 0.47 mm"):
        assert symmetry([line]).order == 5
    assert symmetry([line[:-3]]).order == 1


def test_a_mesh_whose_lines_blur_together_has_no_measured_order(monkeypatch):
    mesh = curve({52: 53, -53: 41.6}, 20_000)
    shaken = mesh + np.random.default_rng(0).uniform(-1.5, 1.5, 2 * len(mesh)).view(complex)
    found = symmetry([shaken], tolerance="5mm")
    assert (found.order, found.summary()) == (None, "too dense to measure")
    monkeypatch.setattr("gearart.geometry.symmetry._SOLID", 10)
    monkeypatch.delattr("gearart.geometry.symmetry._Figure.highest")
    assert symmetry([mesh], tolerance="5mm").order is None


def test_a_crowded_figure_is_sampled_but_a_stray_mark_still_counts(monkeypatch):
    monkeypatch.setattr("gearart.geometry.symmetry._CROWDED", 0.1)
    assert symmetry([curve(STAR)]).order == 5
    assert symmetry([curve(STAR), np.array([2 + 1j, 2.1 + 1j])]).order == 1
