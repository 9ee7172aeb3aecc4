import numpy as np
import pytest
from hypothesis import given

import gearart
from gearart import GearartError, GearartWarning, Spiro
from tests import strategies
from tests.measure import dense, drawn, farthest, length, only_curve, peaks, symmetry_order


@pytest.mark.parametrize(("wheel", "points"), [(30, 7), (45, 7), (60, 7), (75, 7), (84, 5)])
def test_published_point_counts_of_ring_105(wheel, points):
    """From spirographicart.com/2013/12/11/seven-pointed-spirograph-designs."""
    curve = only_curve(Spiro(ring=105, wheel=wheel))
    assert curve.lobes == curve.symmetry == peaks(np.abs(dense(curve))) == points


def test_100_over_40_is_five_fold():
    """A formula that circulates in tutorials, with the rate R / r, makes it seven-fold."""
    assert symmetry_order(dense(only_curve(Spiro(ring=100, wheel=40)), 4001)) == 5


def test_four_cusps_make_the_astroid():
    z = dense(only_curve(Spiro(ring=80, wheel=20, reach=1, module=2)))
    np.testing.assert_allclose(np.cbrt(z.real**2) + np.cbrt(z.imag**2), np.cbrt(80**2))


def test_a_wheel_of_half_the_ring_draws_a_diameter():
    (line,) = drawn(gearart.draw(Spiro(ring=96, wheel=48, reach=1, module=1)))
    np.testing.assert_allclose(line, [48j, -48j, 48j], atol=0.01)


def test_equal_gears_outside_draw_a_cardioid_of_sixteen_radii():
    curve = only_curve(Spiro(ring=40, wheel=40, side="outside", reach=1, module=1))
    assert length(dense(curve)) == pytest.approx(16 * 20)


@pytest.mark.parametrize("side", ["inside", "outside"])
@pytest.mark.parametrize("reach", [0.3, 1, 1.7])
def test_the_wheel_rolls_without_slipping(side, reach):
    """The contact is at rest, so the pen moves at right angles to the line from it."""
    curve = only_curve(Spiro(ring=96, wheel=36, side=side, reach=reach, phase=25, module=2))
    laps = np.linspace(0, 3, 200)
    velocity = (curve.at(laps + 1e-6) - curve.at(laps - 1e-6)) / 2e-6
    contact = 96j * np.exp(2j * np.pi * laps)
    np.testing.assert_allclose((velocity * (curve.at(laps) - contact).conj()).real, 0, atol=1e-3)


@pytest.mark.parametrize(
    ("values", "start"),
    [({}, 30j + 9j), ({"side": "outside"}, 66j - 9j), ({"phase": 90}, 30j - 9)],
)
def test_it_starts_at_twelve_oclock(values, start):
    machine = Spiro(ring=96, wheel=36, reach=0.5, module=1, **values)
    assert drawn(gearart.draw(machine))[0][0] == pytest.approx(start)


@pytest.mark.parametrize("side", ["inside", "outside"])
@pytest.mark.parametrize("reach", [0, 0.7, 1.3])
def test_slack_moves_the_nib_towards_the_contact(side, reach):
    tight = Spiro(ring=96, wheel=36, side=side, reach=reach, phase=40, module=1)
    laps = np.linspace(0, float(only_curve(tight).laps), 20_001)
    hole = only_curve(tight).at(laps)
    towards = 48j * np.exp(2j * np.pi * laps) - hole
    expected = hole + 1.5 * towards / np.abs(towards)
    nib = dense(only_curve(tight.replace(slack=1.5)))
    assert nib[0] == pytest.approx(expected[0])
    assert farthest(expected[::20], nib) < 1e-3
    assert length(nib) == pytest.approx(length(expected), rel=1e-4)


def test_slack_states_a_size():
    assert gearart.draw(Spiro(slack=1)).design.figures[0].machine.module == 1


@given(strategies.spiros())
def test_a_closed_figure_is_drawn_exactly_once(machine):
    curve = only_curve(machine)
    start, end = curve.span
    times = np.linspace(start, end, 50)
    np.testing.assert_allclose(curve.at(times + (end - start)), curve.at(times), atol=1e-5)
    for repeats in (2, 3, 5):
        assert np.abs(curve.at(times + (end - start) / repeats) - curve.at(times)).max() > 1e-3


def test_reach_zero_is_one_circle():
    drawing = gearart.draw(Spiro(ring=96, wheel=55, reach=0, module=2))
    assert drawing.length == pytest.approx(2 * np.pi * 41, rel=1e-3)


@pytest.mark.parametrize("slack", [0, 1])
def test_laps_count_trips_around_the_ring(slack):
    whole = Spiro(ring=96, wheel=56, reach=0.5, module=1, slack=slack)
    part = only_curve(whole.replace(laps="7/4"))
    assert not part.closed
    assert 4 * length(dense(part)) == pytest.approx(length(dense(only_curve(whole))), rel=1e-5)


def test_more_laps_than_it_takes_to_close_draw_it_once_with_a_warning():
    with pytest.warns(GearartWarning, match="laps: the figure closes after 7, not 20"):
        drawing = gearart.draw(Spiro(ring=96, wheel=56, laps=20))
    assert drawing.length == gearart.draw(Spiro(ring=96, wheel=56)).length


def test_a_wheel_larger_than_its_ring_is_drawn_with_a_warning():
    with pytest.warns(GearartWarning, match="wheel of 50 teeth is larger than its ring of 30"):
        (line,) = drawn(gearart.draw(Spiro(ring=30, wheel=50), tolerance=0.002))
    assert symmetry_order(line) == 3


def test_equal_gears_inside_are_refused():
    with pytest.raises(GearartError, match="wheel: a wheel of 40 teeth fills its ring"):
        Spiro(ring=40, wheel=40).curves()
