from fractions import Fraction

import numpy as np
import pytest

import gearart
from gearart import Arm, GearartError, Rotors, Spiro
from tests.measure import dense, drawn, only_curve


def test_two_opposed_arms_draw_an_ellipse():
    z = dense(only_curve(Rotors(arms=["30@1", "10@-1"])))
    np.testing.assert_allclose((z.real / 40) ** 2 + (z.imag / 20) ** 2, 1)


def test_a_tooth_ratio_draws_the_gears_figure():
    chain = Rotors(arms=[Arm(30, 1, 90), Arm(9, "-60/36", 90)])
    spiro = Spiro(ring=96, wheel=36, reach=0.5, module=1)
    np.testing.assert_allclose(dense(only_curve(chain)), dense(only_curve(spiro)), atol=1e-9)


@pytest.mark.parametrize(
    ("arms", "radius", "center"),
    [
        (["30@5"], 30, 0),
        (["30@2/7", "10@2/7"], 40, 0),
        (["30@1", "0@7/13"], 30, 0),
        (["30@1", "9@5/3", "9@5/3@180"], 30, 0),
        (["20@0@90", "30@-3"], 30, 20j),
    ],
    ids=["fast", "equal speeds", "no length", "cancelling", "fixed arm"],
)
def test_degenerate_chains_draw_one_circle(arms, radius, center):
    drawing = gearart.draw(Rotors(arms=arms))
    assert drawing.length == pytest.approx(2 * np.pi * radius, rel=1e-3)
    np.testing.assert_allclose(np.abs(drawn(drawing)[0] - center), radius, atol=1e-3)
    assert only_curve(Rotors(arms=arms)).symmetry == "continuous"


@pytest.mark.parametrize("speeds", [(6, -24), (0.1, -0.4), ("1/3", "-4/3")])
def test_a_common_factor_changes_nothing(speeds):
    scaled = only_curve(Rotors(arms=[Arm(40, speeds[0]), Arm(15, speeds[1])]))
    plain = only_curve(Rotors(arms=["40@1", "15@-4"]))
    np.testing.assert_allclose(dense(scaled), dense(plain), atol=1e-9)
    assert (scaled.laps, scaled.symmetry) == (1, 5)


def test_speeds_are_exact():
    assert Arm(1, 0.1).speed == Fraction(1, 10)
    assert Arm(1, -96 / 36).speed == Fraction(-8, 3)
    assert Arm(1, 0.333333333).speed == Fraction(333333333, 10**9)
    assert Rotors(arms=["1@-96/36"]).arms[0].speed == Fraction(-8, 3)


@pytest.mark.parametrize("arms", [["0@1"], ["20@0"], ["20@1", "20@1@180"]])
def test_a_pen_that_never_moves_is_refused(arms):
    with pytest.raises(GearartError, match="rotors: the pen never moves"):
        gearart.draw(Rotors(arms=arms))


def test_a_period_too_long_for_a_float_is_refused():
    arms = [Arm(1, Fraction(1, 10**20 + n)) for n in range(40)]
    with pytest.raises(GearartError, match=r"arms: .* over 10\^15 times"):
        Rotors(arms=arms).curves()


def test_a_long_chain_is_the_sum_of_its_arms():
    arms = [Arm(1 + n % 3, f"{n - 30}/7", 11 * n) for n in range(70)]
    times = np.linspace(0, 7, 10_000).reshape(2, -1)
    parts = sum(only_curve(Rotors(arms=[arm])).at(times) for arm in arms)
    assert np.abs(only_curve(Rotors(arms=arms)).at(times) - parts).max() < 1e-9
