import pytest

from gearart.mechanics.gears import interference


@pytest.mark.parametrize(("ring", "low", "high"), [(60, 21, 51), (100, 19, 92), (200, 18, 192)])
def test_khks_table_of_wheels_for_a_ring(ring, low, high):
    clear = [
        wheel
        for wheel in range(1, ring)
        if not interference.involute_interferes(ring, wheel)
        and not interference.trochoid_interferes(ring, wheel)
    ]
    assert clear == list(range(low, high + 1))
    assert (interference.smallest_wheel(ring), interference.largest_wheel(ring)) == (low, high)


@pytest.mark.parametrize(("small", "largest"), [(13, 16), (14, 26), (15, 45), (16, 101)])
def test_the_textbook_limits_for_outside_pairs(small, largest):
    assert not interference.involute_interferes(largest, small, outside=True)
    assert interference.involute_interferes(largest + 1, small, outside=True)
    assert interference.involute_interferes(small, largest + 1, outside=True)
