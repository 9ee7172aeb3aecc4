"""A mechanism is posed apart from its curve, so each checks the other."""

import functools
import itertools

import numpy as np
import pytest
import shapely

import gearart
from gearart import Linkage, Nested, Spiro
from gearart.kinds.registry import all_kinds
from gearart.kinds.scenes import RigidBody
from tests.examples import EXAMPLES

SHARES = np.array([0, 0.0137, 0.21, 0.5, 0.777, 1])


def posed(machine, index=0):
    """The scene, and where the curve has the pen."""
    machine = gearart.draw(machine, fit=True, tolerance=1).design.figures[0].machine
    curve = machine.curves()[index]
    times = np.interp(SHARES, (0, 1), curve.span)
    return machine.scene(index)(times), curve.at(times)


def solid(body, moment):
    rings = (shapely.Polygon(np.column_stack([z.real, z.imag])) for z in body.lines(moment))
    return functools.reduce(shapely.symmetric_difference, (ring.buffer(0) for ring in rings))


def test_every_kind_has_an_example_here():
    assert {example.machine.kind for example in EXAMPLES.values()} == set(all_kinds())


@pytest.mark.parametrize(
    "name", [name for name in EXAMPLES if name not in ("triangle", "letter")]
)  # no machine
def test_a_part_of_the_mechanism_is_where_the_pen_is(name):
    machine = EXAMPLES[name].machine
    scene, pens = posed(machine)
    if not scene.props:  # it stands beside the drawing, and must move
        (nib,) = (prop for prop in scene.inset if prop.look == "nib")
        first, later = (np.concatenate([p.lines(n)[0] for p in scene.inset]) for n in (0, 2))
        assert np.isfinite(nib.points).all() and np.abs(later - first).max() > 1e-3
        return
    pens = scene.nib if machine.kind == "robot" else pens  # its pen is on the line that it follows
    pens = pens * np.exp(1j * (0 if scene.paper is None else scene.paper))
    pens = pens + (0 if scene.paper_shift is None else scene.paper_shift)
    for moment, pen in enumerate(pens):
        ends = [line for prop in scene.props if prop.look != "guide" for line in prop.lines(moment)]
        nearest = np.abs(np.concatenate(ends) - pen).min()
        assert nearest < (0.18 if name == "slack" else 1e-6)  # a loose hole has 36 sides


@pytest.mark.parametrize(
    ("machine", "index"),
    [
        (Spiro(ring=96, wheel=56, module=1, phase=40), 0),
        (Spiro(ring=61, wheel=25, module=1, side="outside"), 0),
        (Spiro(ring=60, wheel=24, module=1, side="outside"), 0),
        (Spiro(ring=96, wheel=56, hole="1-4", shift=1), 3),
        (Spiro(ring=96, wheel=36, module=1, wheel_shape="ellipse:0.75"), 0),
        (Spiro(ring_shape="rack", wheel=32, side="outside", module=1), 0),
        (Nested(train="120:96,41:27", offset=0.45, module=1), 0),
        (Nested(train="120:95,40:28", offset=0.45, module=1, drive="geared"), 0),
        (Linkage(preset="cycloid", teeth=(120, 48, 33)), 0),
    ],
    ids=repr,
)
def test_teeth_mesh(machine, index):
    """Neighbors reach into each other's gaps, and do not overlap."""
    scene, _ = posed(machine, index)
    gears = [p for p in scene.props if isinstance(p, RigidBody) and p.look != "thread"]
    pairs = itertools.pairwise(gears)
    if machine.kind == "linkage":
        pairs = ((gears[0], other) for other in gears[1:])
    meshes = list(itertools.product(pairs, range(len(SHARES))))
    assert meshes
    for pair, moment in meshes:
        one, other = (solid(body, moment) for body in pair)
        tooth = shapely.get_parts(other.convex_hull - other)
        gap = np.median(shapely.area(tooth[shapely.area(tooth) > 0.2]))
        assert one.intersection(other).area < 0.05 * gap
        assert one.intersection(other.convex_hull).area > 0.4 * gap
