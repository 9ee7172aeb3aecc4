import math

import pytest
from scipy.special import ellipe

import gearart

WAISTED = "track:150@250,40@-70:2"


def errors(**values):
    return [
        f.rule
        for f in gearart.check("spiro", reach=0.5, **values).findings
        if f.severity == "error"
    ]


@pytest.mark.parametrize("aspect", [0.5, 0.8])
def test_a_wheel_is_too_flat_once_it_is_larger_than_the_circle_in_an_ellipses_tip(aspect):
    major = 200 * math.pi / (4 * ellipe(1 - aspect**2))
    largest = math.floor(2 * major * aspect**2)
    ring = {"ring": 200, "ring_shape": f"ellipse:{aspect}"}
    assert errors(wheel=largest, **ring) == []
    assert errors(wheel=largest + 1, **ring) == ["too-flat"]


def test_a_flat_side_that_never_meets_a_corner_is_no_fault():
    """With a wheel of half the teeth, tips always meet tips. One tooth more, and they drift."""
    ovals = {"ring_shape": "polygon:4:0.6:1.3", "wheel_shape": "ellipse:0.7", "ring": 160}
    assert errors(wheel=80, **ovals) == []
    assert errors(wheel=81, **ovals) == ["too-flat"]


def test_a_wheel_collides_where_a_track_is_narrower_than_it():
    # Each lobe is a circle of radius 150 * 180 / 250 / 2, and the hollows have 40 * 180 / 70 / 2.
    lobe, hollow = 150 * 180 / 250, 40 * 180 / 70
    waist = 2 * ((lobe + hollow) * math.cos(math.radians(35)) - hollow)
    assert errors(ring_shape=WAISTED, wheel=math.floor(waist) - 3) == []
    assert errors(ring_shape=WAISTED, wheel=math.ceil(waist)) == ["collision"]


def test_a_collision_is_found_once_in_a_long_run_and_across_a_convex_ring():
    long_run = {"ring": 407, "ring_shape": "polygon:2:0.4:-2", "wheel": 72, "wheel_shape": "eye"}
    assert errors(**long_run) == errors(ring_shape="track:32@180,56:2", wheel=63) == ["collision"]


def test_a_cure_keeps_no_change_that_a_round_ring_makes_needless():
    findings = gearart.check(
        "spiro", ring_shape="outline:0,0 4,5 2,7 0,4 -2,7 -4,5", wheel=40
    ).findings
    assert findings and all(f.changes == {"ring_shape": "round"} for f in findings)


@pytest.mark.parametrize(
    ("values", "rule"),
    [
        ({"ring_shape": "track:32@120,56:2", "wheel": 30}, "track"),
        ({"ring_shape": "track:40@180,30,40@180,34", "wheel": 30}, "track"),
        ({"ring_shape": "polygon:4:0.3:flat", "wheel": 60}, "too-flat"),
        ({"ring_shape": WAISTED, "wheel": 150}, "collision"),
        ({"ring_shape": "ellipse:0.1", "side": "outside"}, "sharp-corner"),
        ({"wheel_shape": "ellipse:0.5", "wheel": 30}, "undercut"),
        (
            {"wheel_shape": "ellipse:0.8", "wheel": 100, "ring": 200, "phase": 90, "reach": 0.9},
            "hole-outside-wheel",
        ),
    ],
)
def test_each_fault_comes_with_a_cure(values, rule):
    finding = next(f for f in gearart.check("spiro", **values).findings if f.rule == rule)
    mended = gearart.check("spiro", **values | finding.changes)
    assert mended.drawable and rule not in {other.rule for other in mended.findings}
