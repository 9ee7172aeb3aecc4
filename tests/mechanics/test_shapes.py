"""Shapes as users give them: by name, as a track, or in an SVG."""

import numpy as np
import pytest

import gearart
from gearart import GearartError, Spiro
from tests.measure import dense, only_curve

KITE = "M 50 0 L 80 40 L 50 100 L 20 45 Z"


def with_outline(folder, body):
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 200">{body}</svg>'
    (folder / "gear.svg").write_text(svg)
    return Spiro(ring=90, wheel=30, side="outside", module=1, ring_shape="gear.svg")


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        (" Ellipse : 0,7 ", "ellipse:0.7"),
        ("oval", "ellipse:0.7"),
        ("ellipse:1", "round"),
        ("polygon:5", "polygon:5:0.5:1.5"),
        ("RACK:12", "rack"),
        ("track:32 @ 120deg, 56:3", "track:32@120,56:3"),
    ],
)
def test_a_shape_has_one_spelling(typed, kept):
    assert Spiro(ring_shape=typed).ring_shape == kept


@pytest.mark.parametrize(
    ("shape", "message"),
    [
        ("elipse", "ring_shape: 'elipse' is not a shape; did you mean ellipse"),
        ("ellipse:1.5", "ring_shape: aspect: '1.5' is too large"),
        ("polygon:3:0.5:0.8", "ring_shape: side: 0.8 is no flatter than a circle"),
        ("track:32@120,56:2", "ring_shape: the track does not close: its arcs turn 240 degrees"),
        ("track:20@180,30,20@180,34", "its ends are 4.00 teeth apart"),
        ("rack:80", "ring: 144 teeth leave a rack no straight"),
        ("missing.svg", "cannot read 'missing.svg'"),
        ("outline:0,0 1,1", "is no list of corners"),
    ],
)
def test_a_bad_shape_gets_one_message(cli, shape, message):
    outcome = cli("draw spiro -o s.svg --ring-shape", shape)
    assert outcome.status == 2 and message in outcome.err, outcome.err


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ('<path d="M 0 0 L 100 0 L 100 100 L 0 90"/>', "the outline is open"),
        ('<path d="M 0 0 L 100 100 L 100 0 L 0 100 Z"/>', "crosses itself, 50% of the way across"),
        (f'<path d="{KITE}"/><circle cx="50" cy="50" r="3"/>', "more than one outline"),
    ],
)
def test_a_bad_outline_is_refused_with_its_file(folder, body, message):
    with pytest.raises(GearartError, match=f"ring_shape: .*{message}.*gear.svg"):
        with_outline(folder, body)


@pytest.mark.parametrize(
    "body",
    [
        '<polygon points="20,45 50,100 80,40 50,0"/>',
        f'<g transform="translate(9 3) scale(1.5)"><path d="{KITE}"/></g>',
        '<path d="M 50 0 L 80 40"/><path d="M 50 0 L 20 45 L 50 100"/><path d="M 50 100 L 80 40"/>',
    ],
)
def test_an_outline_is_the_same_however_it_was_drawn(folder, body):
    clean, other = (with_outline(folder, text) for text in (f'<path d="{KITE}"/>', body))
    np.testing.assert_allclose(*(dense(only_curve(m), 300) for m in (clean, other)), atol=0.01)


def test_a_ring_stands_as_it_was_drawn(folder):
    points = dense(only_curve(with_outline(folder, f'<path d="{KITE}"/>').replace(reach=0)), 999)
    assert -points.imag.min() > points.imag.max() > points.real.max()


def test_a_design_finds_its_outline_beside_it_and_then_carries_it(folder):
    (home := folder / "art").mkdir()
    (home / "gear.svg").write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg"><path d="{KITE}"/></svg>'
    )
    figure = 'kind = "spiro"\nside = "outside"\nwheel = 48\nring_shape = "gear.svg"'
    (home / "d.toml").write_text(f"format = 1\n[[figure]]\n{figure}")
    drawing = gearart.draw("art/d.toml")
    drawing.save("saved.svg")
    (home / "gear.svg").unlink()
    assert gearart.draw("saved.svg").to_svg() == drawing.to_svg()


def test_an_outline_is_not_overwritten_by_its_own_drawing(cli, folder):
    with_outline(folder, f'<path d="{KITE}"/>')
    before = (folder / "gear.svg").read_bytes()
    assert cli("draw spiro --ring-shape gear.svg --side outside -o ./gear.svg").status == 2
    assert (folder / "gear.svg").read_bytes() == before


@pytest.mark.parametrize(
    ("saved", "changes", "expected"),
    [
        ({"wheel_shape": "triangle"}, {"wheel_shape": "bar"}, (144, 40, "inside")),
        ({"wheel": 56}, {"wheel_shape": "bar"}, (144, 56, "inside")),
        ({"ring_shape": "track:32@120,56:3"}, {"ring_shape": "rack"}, (144, 75, "outside")),
        ({"wheel": 20}, {"side": "inside", "ring_shape": "rack:30"}, (144, 20, "inside")),
    ],
)
def test_a_new_shape_chooses_again_what_the_old_one_chose(saved, changes, expected):
    machine = gearart.draw(Spiro(**saved), tolerance=0.5, **changes).design.figures[0].machine
    assert (machine.ring, machine.wheel, machine.side) == expected
