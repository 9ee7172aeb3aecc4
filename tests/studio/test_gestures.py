"""Moving, scaling and turning figures, and dragging a pen's hole, judged by the drawn lines."""

import numpy as np
import pytest

import gearart
from gearart import Design, Figure, Harmonograph, Nested, Rotors, Spiro
from gearart.render import render
from tests.measure import gap
from tests.studio.asking import ask, edited, machine_of

pytestmark = pytest.mark.filterwarnings("ignore:.* margin")

FREE, TRUE = Spiro(ring=7, wheel=3), Spiro(ring=60, wheel=36, module=1)
ARMS = Rotors(arms=["20@1", "9@-2"])
DESIGNS = {
    "sized by the page": Design(FREE),
    "true size": Design(Figure(TRUE, position=(10, 5), rotation=7, scale=1.2)),
    "two that share the page": Design([Figure(FREE), Figure(FREE, scale=0.5, pens="red")]),
    "fitted": Design(Figure(TRUE, fit=True)),
    "all fitted": Design([Figure(TRUE), Figure(ARMS, position=(50, 0))], fit=True),
    "captioned": Design(FREE, caption="recipe"),
    "swept": Design(Figure(FREE, sweep=["scale=1..0.5", "rotation=0..20"], copies=3)),
    "swept in place": Design(Figure(ARMS, sweep="position.1=-20..20", copies=3)),
    "clipped": Design(Figure(FREE, clip="rect:12x9cm")),
    "around": Design(Figure(ARMS, around=3, around_radius=40)),
    "along": Design(Figure(FREE, along="circle:10cm", repeats=5)),
    "grid": Design(Figure(FREE, grid="2x2", across="reach=0.5..0.9")),
    "grid at true size": Design(Figure(ARMS, grid="2x2")),
    "grid under a fit": Design(Figure(ARMS, grid="2x2"), fit=True, caption="A line"),
    "swinging": Design(Harmonograph(duration=5)),
    "text": Design(gearart.Text(text="Hi", height=20)),
}


def lines_of(design):
    """Of each figure, from the page's center with y up."""
    drawing = render(design.replace(tolerance=0.02), must_fit=False)
    center = complex(*drawing.page) / 2
    return [[(line - center).conjugate() for line in own] for own in drawing.figure_lines]


def placed(design, by=(0, 0), factor=1, turn=0, pivot=(0, 0)):
    gesture = {"by": by, "factor": factor, "turn": turn, "pivot": pivot}
    return edited(design, ["figure.1!place", gesture])


@pytest.mark.parametrize("name", DESIGNS)
def test_a_gesture_moves_and_scales_its_figure_and_leaves_the_others(name):
    first, *others = lines_of(DESIGNS[name])
    moved, *after = lines_of(placed(DESIGNS[name], by=(12, -7), factor=0.8, pivot=(3, 4)))
    assert gap(moved, [(line - (3 + 4j)) * 0.8 + (15 - 3j) for line in first]) < 0.15
    assert all(gap(*pair) < 0.15 for pair in zip(others, after, strict=True))


@pytest.mark.parametrize("name", ["sized by the page", "true size", "swept", "swinging"])
def test_a_figure_turns_about_its_place_and_keeps_its_size(name):
    (before,), (after,) = map(lines_of, (DESIGNS[name], placed(DESIGNS[name], turn=40)))
    place, turn = complex(*DESIGNS[name].figures[0].position), np.exp(1j * np.radians(40))
    assert gap(after, [place + (line - place) * turn for line in before]) < 0.15


def test_a_move_leaves_a_kit_drawable():
    design = placed(Design(Spiro(ring=96, wheel=56, hole=3)), by=(20, 0))
    assert design.figures[0].position == (20, 0) and not gearart.check(design).findings


def dragged(design, to):
    """`to` gives the hole's new place on the page, from its old one."""
    (handle,) = ask("handles", design)["handles"]
    place = (to(complex(*handle["at"])) - complex(*handle["origin"])).conjugate()
    place /= complex(*handle["factor"])
    return edited(design, [f"figure.1.{handle['name']}!drag", [place.real, place.imag]])


def start_of(design):
    return gearart.draw(design, seams="start", sort=False).layers[0].lines[0][0]


@pytest.mark.parametrize(
    "figure",
    [
        Figure(TRUE, position=(10, 5), rotation=25, scale=1.5),
        Figure(TRUE.replace(side="outside", phase=30)),
        Figure(Nested(train="120:90,50:30", module=1, drive="geared")),
    ],
)
def test_the_pen_starts_where_its_hole_is_dragged(figure):
    design = Design(figure)
    (handle,) = ask("handles", design)["handles"]
    assert complex(*handle["at"]) == pytest.approx(start_of(design), abs=0.01)
    moved = dragged(design, lambda at: at - 6 + 3j)
    assert start_of(moved) == pytest.approx(start_of(design) - 6 + 3j, abs=0.3)


def test_a_kits_holes_move_together_and_a_swept_hole_has_no_handle():
    design = Design(Spiro(ring=96, wheel=56, hole="1-3"))
    wanted = start_of(Design(machine_of(design).replace(hole=5)))
    assert machine_of(dragged(design, lambda at: wanted)).hole == (5, 6, 7)
    assert not ask("handles", Design(Figure(TRUE, sweep="reach=0.2..0.8")))["handles"]
