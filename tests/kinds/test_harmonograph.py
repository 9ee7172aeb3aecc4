import numpy as np
import pytest
from PIL import Image
from scipy.integrate import solve_ivp

import gearart
from gearart import GearartError, GearartWarning, Harmonograph, Pendulum
from tests.measure import dense, length, only_curve, peaks


def test_a_pendulum_obeys_the_damped_oscillators_equation():
    pendulum = Pendulum(swing=50, cross=-20, angle=30, frequency=1.3, phase=70, half_life=4)
    curve = only_curve(Harmonograph(pendulums=[pendulum], duration=6))
    decay, turn = np.log(2) / 4, 2 * np.pi * 1.3
    before, start, after = curve.at([-1e-6, 0, 1e-6])
    solved = solve_ivp(
        lambda t, y: [y[1], -2 * decay * y[1] - (turn**2 + decay**2) * y[0]],
        (0, 6),
        [start, (after - before) / 2e-6],
        rtol=1e-9,
        atol=1e-9,
    )
    np.testing.assert_allclose(curve.at(solved.t), solved.y[0], atol=1e-4)


def test_swing_cross_angle_and_half_life_mean_what_they_say():
    pendulum = Pendulum(swing=40, cross=10, angle=90, half_life=5)
    curve = only_curve(Harmonograph(pendulums=[pendulum], duration=10))
    np.testing.assert_allclose(curve.at([0, 5, 10]), [40j, 20j, 10j], atol=1e-9)
    assert curve.at(0.25) == pytest.approx(-10 * 2**-0.05)
    ahead = only_curve(Harmonograph(pendulums=[pendulum.replace(phase=90)]))
    assert ahead.at(0) == pytest.approx(-10)


@pytest.mark.parametrize(("a", "b"), [(2, 1), (3, 2), (2, 3), (4, 3), (5, 3), (8, 5)])
def test_the_figures_of_the_musical_intervals(a, b):
    """The counts are from Anthony Ashton, "Harmonograph"."""
    z = {
        mode: dense(only_curve(Harmonograph(ratio=(a, b), mode=mode, half_life="inf")))
        for mode in ("lateral", "concurrent", "counter")
    }
    assert (peaks(z["lateral"].real), peaks(z["lateral"].imag)) == (a, b)
    assert peaks(-np.abs(z["concurrent"])) == abs(a - b)
    assert peaks(np.abs(z["counter"])) == a + b


@pytest.mark.parametrize("ratio", ["3:2", "6:4", "301:300"])
def test_an_undamped_whole_ratio_closes_once(ratio):
    curve = only_curve(Harmonograph(ratio=ratio, half_life="inf"))
    assert curve.closed
    assert curve.span == (0, 300 if ratio == "301:300" else 2)


def test_undamped_pendulums_close_too():
    pendulums = [Pendulum(swing=40, frequency=0.75), Pendulum(swing=40, angle=90, frequency="5/4")]
    curve = only_curve(Harmonograph(pendulums=pendulums, half_life="inf"))
    assert curve.closed
    assert curve.span == (0, 4)


def test_a_duration_cuts_a_closed_figure_short_but_never_repeats_it():
    machine = Harmonograph(half_life="inf", swing=40)
    whole = gearart.draw(machine).length
    assert gearart.draw(machine, duration=1).length == pytest.approx(whole / 2, rel=1e-3)
    with pytest.warns(GearartWarning, match="duration: the figure closes after 2 s, not 60 s"):
        assert gearart.draw(machine, duration=60).length == whole


def test_detuning_turns_the_figure_by_the_beat():
    """At 3:2 counter, a phase slip of d in the faster pendulum turns the star by 2d / 5."""
    curve = only_curve(Harmonograph(detune=0.004, half_life="inf", duration=21))
    late = curve.at(np.linspace(19.9, 20.1, 20_001))
    tip = late[np.abs(late).argmax()]
    assert np.angle(tip / 1j) == pytest.approx(-2 * np.pi * 1.5 * 0.004 * 20 * 2 / 5, rel=0.01)


def inkiest_patch(drawing, folder):
    """The most covered square of 27 pen widths near the center, as rendered."""
    drawing.save(folder / "ink.png", dpi=25.4 * 3 / drawing.layers[0].width)
    ink = 1 - np.asarray(Image.open(folder / "ink.png").convert("L")) / 255
    rows, columns = (side // 2 for side in ink.shape)
    middle = ink[rows - 200 : rows + 200, columns - 200 : columns + 200]
    return middle.reshape(5, 80, 5, 80).mean(axis=(1, 3)).max()


@pytest.mark.parametrize(
    "options",
    [
        {"mode": "counter"},
        {"mode": "concurrent"},
        {"mode": "lateral"},
        {"balance": 1, "pen_width": 0.5},
        {"mode": "lateral", "half_life": "inf", "detune": 0.0013, "pen_width": 0.8},
    ],
)
def test_it_stops_before_the_center_clots(options, folder):
    drawing = gearart.draw(Harmonograph(), page="20x20cm", **options)
    assert 0.25 < inkiest_patch(drawing, folder) < 0.8
    duration = drawing.design.figures[0].machine.duration
    assert inkiest_patch(gearart.draw(drawing.design, duration=8 * duration), folder) > 0.8


def test_a_finer_pen_or_a_larger_page_draws_for_longer():
    def duration(**options):
        return gearart.draw(Harmonograph(), **options).design.figures[0].machine.duration

    assert duration(page="a6") < duration() < duration(pen_width=0.1)


@pytest.mark.parametrize("half_life", [0.001, 0.3, 1e6])
def test_extreme_damping_still_draws(half_life):
    assert length(gearart.draw(Harmonograph(half_life=half_life)).layers[0].lines[0]) > 50


def test_shorthand_beside_pendulums_is_refused_not_ignored():
    with pytest.raises(GearartError, match="ratio: 3:2 has no effect"):
        Harmonograph(pendulums=[Pendulum(swing=5)], ratio="3:2")
    with pytest.raises(GearartError, match="half_life: 9 has no effect"):
        Harmonograph(pendulums=[Pendulum(swing=5, half_life=3)], half_life=9)


def test_listed_whole_frequencies_close_like_their_ratio():
    pendulums = ["swing=50,frequency=440", "swing=50,angle=90,frequency=293"]
    assert only_curve(Harmonograph(pendulums=pendulums, half_life="inf")).closed


def test_a_motion_that_is_soon_over_is_still_seen():
    machine = Harmonograph(pendulums=["swing=50,phase=90,half_life=0.1"], duration=10_000)
    assert gearart.draw(machine).length == pytest.approx(
        gearart.draw(machine, duration=5).length, abs=0.02
    )
