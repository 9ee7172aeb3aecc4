import math
from dataclasses import replace

import numpy as np
import pytest
import shapely

from gearart import GearartError
from gearart.mechanics.gears.teeth import RoundTeeth
from gearart.tools.parts.rolling_proof import rolled, running_pair


def pair(ring, wheel, inside=True, addendum=1, backlash=0.02, kerf=0):
    fixed = RoundTeeth(ring, 1, inside, addendum, backlash, kerf)
    return fixed, replace(fixed, teeth=wheel, internal=False)


@pytest.mark.parametrize(("ring", "largest"), [(60, 51), (100, 92), (200, 192)])
def test_rolling_finds_khks_largest_wheel_to_within_a_tooth(ring, largest):
    assert rolled(*pair(ring, largest)) == "runs"
    assert rolled(*pair(ring, largest + 2)) == "collides"


@pytest.mark.parametrize("inside", [True, False])
def test_the_proof_can_fail_each_way(inside):
    assert rolled(*pair(96, 30, inside)) == "runs"
    assert rolled(*pair(96, 12, inside)) == "collides"
    assert rolled(*pair(96, 30, inside, addendum=0.02)) == "slips"
    assert rolled(*pair(96, 30, inside, kerf=1.3)) == "collides"
    fixed, wheel = pair(96, 30, inside)
    assert rolled(fixed, replace(wheel, module=0.99)) != "runs"


def test_teeth_are_shortened_no_more_than_they_need():
    fixed, wheel = running_pair(*pair(140, 135))
    assert fixed.addendum == wheel.addendum < 1
    assert rolled(*pair(140, 135, addendum=fixed.addendum + 0.05)) == "collides"
    with pytest.raises(GearartError, match=r"collide even .* 88 or fewer"):
        running_pair(*pair(96, 95))


@pytest.mark.parametrize("kerf", [0, 0.2])
def test_the_span_over_teeth_is_an_involute_gears(kerf):
    """A caliper over k teeth reads m cos a ((k - 1/2) pi + z inv a), however it is tilted."""
    teeth, module, backlash, angle = 40, 2, 0.1, math.radians(20)
    shape = RoundTeeth(teeth, module, False, 1, backlash, kerf).as_cut
    xy = shapely.get_coordinates(shape.segmentize(0.01))
    points = xy[:, 0] + 1j * xy[:, 1]
    five = points[np.abs(np.angle(points)) < 2.5 * math.tau / teeth]
    five = five[np.abs(five) > module * (teeth / 2 - 1)]
    span = module * math.cos(angle) * (4.5 * math.pi + teeth * (math.tan(angle) - angle))
    for tilt in (-0.03, 0, 0.03):
        read = np.ptp((five * np.exp(1j * tilt)).imag)
        assert read == pytest.approx(span - backlash / 2 * math.cos(angle), abs=0.016)
