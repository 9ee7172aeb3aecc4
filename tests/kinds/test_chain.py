import math

import numpy as np
import pytest
from scipy.integrate import solve_ivp
from scipy.special import jn_zeros, roots_laguerre

import gearart
from gearart import Chain, GearartError, Link
from tests.measure import drawn, only_curve
from tests.swings import G, period, sampled


@pytest.mark.parametrize(("angle", "factor"), [(10, 1.001907), (30, 1.017409), (90, 1.180341)])
def test_large_swings_take_their_published_periods(angle, factor):
    """(2 / pi) K(sin(angle / 2)), with K the complete elliptic integral of the first kind."""
    chain = Chain(links=[Link(length="1m", angle=angle)], duration=4)
    assert chain.physics().periods == pytest.approx([2 * math.pi / math.sqrt(G)])
    assert period(chain) / chain.physics().periods[0] == pytest.approx(factor, abs=1e-6)


def test_it_hangs_from_the_origin_with_angles_from_straight_down():
    chain = Chain(links=["length=30,angle=90", "length=40,speed=1rad/s"], bob="1-2", duration=1)
    upper, lower = chain.curves()
    assert (upper.at(0), lower.at(0)) == pytest.approx((30, 30 - 40j))
    assert (lower.at(1e-6) - lower.at(0)) / 1e-6 == pytest.approx(40, abs=0.02)
    times = np.linspace(0, 1, 99)
    assert abs(lower.at(times) - upper.at(times)) == pytest.approx(40)


@pytest.mark.parametrize("sign", [1, -1])
def test_a_double_pendulum_has_the_textbook_modes(sign):
    """Equal links swing at (2 -+ sqrt 2) g / L, the lower at +- sqrt 2 times the upper's angle."""
    links = [Link(length=500, angle=0.01), Link(length=500, angle=0.01 * sign * math.sqrt(2))]
    chain, rate = Chain(links=links, duration=3), math.sqrt((2 - sign * math.sqrt(2)) * G / 0.5)
    times, points = sampled(chain)
    assert chain.physics().periods[sign < 0] == pytest.approx(2 * math.pi / rate)
    assert points.real / points.real[0] == pytest.approx(np.cos(rate * times), abs=1e-5)


def test_many_links_have_bernoullis_modes():
    """For n equal links, omega^2 L / g are the zeros of Laguerre's polynomial of degree n."""
    periods = Chain(links=[Link(length=100, angle=1)] * 12, duration=0.01).physics().periods
    assert periods == pytest.approx(2 * np.pi / np.sqrt(roots_laguerre(12)[0] * G / 0.1))
    rope = 4 * np.pi / jn_zeros(0, 1)[0] * math.sqrt(1.2 / G)
    assert periods[0] == pytest.approx(rope, rel=0.03)


def test_eight_links_move_as_newton_has_them_by_their_tensions():
    rng = np.random.default_rng(1)
    lengths, masses, angles = rng.uniform(0.1, 0.3, 8), rng.uniform(0.5, 2, 8), rng.uniform(0, 2, 8)
    join = np.eye(8) - np.eye(8, k=-1)

    def rates(time, state):
        places, speeds = state.reshape(2, 8)
        ways, loose = join @ places / lengths, -1j * G - 0.3 * speeds
        pulls = -join.T * ways / masses[:, None]
        needed = -(abs(join @ speeds) ** 2) / lengths - (ways.conj() * (join @ loose)).real
        tensions = np.linalg.solve((ways.conj()[:, None] * (join @ pulls)).real, needed)
        return np.append(speeds, loose + pulls @ tensions)

    links = [
        Link(length=1000 * length, mass=mass, angle=math.degrees(angle))
        for length, mass, angle in zip(lengths, masses, angles, strict=True)
    ]
    times, points = sampled(Chain(links=links, damping=0.3, duration=0.8), 50)
    start = np.append(np.cumsum(-1j * lengths * np.exp(1j * angles)), np.zeros(8))
    true = solve_ivp(rates, (0, 0.8), start, "DOP853", times, rtol=1e-10, atol=1e-12).y[7]
    assert abs(points - 1000 * true).max() < 1e-3


def test_damping_shrinks_small_swings_at_half_its_rate():
    _, points = sampled(Chain(links=[Link(length=250, angle=1)], damping=0.2, duration=5.5))
    assert points.real[1700:].max() / points.real[0] == pytest.approx(math.exp(-0.5), rel=0.01)


def test_chaos_parts_near_starts_and_still_keeps_its_energy():
    one, other = (
        Chain(links=[Link(length=45, angle=angle), Link(length=45, angle=120)], duration=3)
        for angle in (120, 120.001)
    )
    gaps = abs(sampled(one)[1] - sampled(other)[1])
    assert gaps[:200].max() < 0.1 and gaps.max() > 45
    assert 0 < one.physics().energy_drift < 1e-6


def test_a_sweep_of_angles_gives_a_fan():
    chain = Chain(links=["length=40", "length=40,angle=90"], duration=0.2)
    fan = gearart.draw(chain, sweep="links.1.angle=0..180", copies=3, sort=False)
    assert [line[0] for line in drawn(fan)] == pytest.approx([40 - 40j, 80, 40 + 40j], abs=1e-3)


def test_a_small_swing_that_is_fitted_is_told_how_to_fill_the_page():
    chain = Chain(links=["length=1m,angle=5"], duration=1.1)
    with pytest.warns(gearart.GearartWarning, match="add --position 0mm,998mm"):
        gearart.draw(chain, fit=True)
    left, _, right, _ = gearart.draw(chain, fit=True, position="0mm,998mm").bounds
    assert right - left == pytest.approx(190, abs=0.01)


def test_one_value_of_the_default_chain_can_be_set():
    drawing = gearart.draw("chain", duration=0.5, fit=True, **{"links.1.angle": 0})
    assert only_curve(drawing.design.figures[0].machine).at(0) == pytest.approx(-1500j)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"links": ["length=0"]}, "links.length: '0' is too small; give a length"),
        ({"links": ["length=9", "length=9,mass=0g"]}, "links.2.mass: '0g' is too small; give a m"),
        ({"links": ["length=9"] * 21}, "links: .* is a list of 21"),
        ({"bob": 3}, "bob: 3 is not on a chain of 2 links; give 1 to 2"),
        ({"links": ["length=9"]}, "chain: nothing sets it moving; give a link an angle"),
    ],
)
def test_bad_input_is_named(values, message):
    with pytest.raises(GearartError, match=message):
        Chain(**values).curves()
