import math

import numpy as np
import pytest
from scipy.integrate import solve_ivp

import gearart
from gearart import Chain, GearartError, GearartWarning, Harmonograph, Pendulum, Rig
from gearart.mechanics.physics import motion
from gearart.mechanics.physics import motion as motions
from tests.measure import only_curve
from tests.swings import G, bob, period, sampled, weighted


def ideal(*pendulums, **more):
    return Rig(pendulums=pendulums, **{"half_life": "inf", "friction": 0, "duration": 4} | more)


@pytest.mark.parametrize(
    ("part", "along", "across"),
    [
        ({"shape": "point"}, 0, 0),
        ({"shape": "rod", "length": "2m"}, 12 * 2**2 / 12, 12 * 2**2 / 12),
        ({"shape": "disc", "radius": "1m", "upright": True}, 12 / 2, 12 / 4),
        ({"shape": "disc", "radius": "1m"}, 12 / 4, 12 / 4),
        ({"shape": "plate", "width": "2m", "length": "2m", "upright": True}, 8, 4),
        ({"shape": "plate", "width": "2m", "length": "1m"}, 4, 1),
    ],
)
def test_inertia_follows_the_shape_and_the_parallel_axis_rule(part, along, across):
    parts = [part | {"mass": "12kg", "at": "1.5m"}, {"mass": "500g", "at": "-1m"}]
    rig = ideal({"parts": parts, "pivot": "gimbal", "carries": "pen", "angle": 0.01}, duration=7)
    torque = G * (12 * 1.5 - 0.5)
    periods = [
        2 * math.pi * math.sqrt((own + 12 * 1.5**2 + 0.5) / torque) for own in (along, across)
    ]
    assert rig.physics().periods == pytest.approx(periods)
    assert period(rig) == pytest.approx(periods[0])


def test_a_large_swing_takes_its_published_period():
    rig = ideal(weighted(700, carries="pen", angle=30))
    assert period(rig) / rig.physics().periods[0] == pytest.approx(1.017409, abs=1e-6)


def test_a_gimbal_circles_as_a_conical_pendulum():
    tilt = math.radians(40)
    rate = math.sqrt(G / math.cos(tilt))
    start = {"angle": 40, "cross_speed": math.degrees(rate * math.sin(tilt)), "direction": 90}
    times, points = sampled(ideal(bob(pivot="gimbal", carries="pen", **start)))
    assert points == pytest.approx(1000j * math.sin(tilt) * np.exp(1j * rate * times), abs=1e-4)


def test_a_fixed_pen_meets_tilted_paper():
    """The paper is a plane 300 mm from the pivot, and the pen is on the vertical through that."""
    rig = ideal(weighted(700, carries="paper", direction=90, angle=30))
    assert only_curve(rig).at(0) == pytest.approx(300j * math.tan(math.radians(30)))


def test_the_pen_is_where_its_arms_meet():
    first = weighted(800, carries="pen", arm=400, angle=25)
    second = weighted(400, carries="pen", arm=350, direction=100, angle=-20)
    _, pen = sampled(ideal(first, second))
    for pendulum, way in ((first, 1), (second, np.exp(1j * math.radians(100)))):
        _, end = sampled(ideal(pendulum))
        assert abs(pen - (end - pendulum["arm"] * way)) == pytest.approx(pendulum["arm"], abs=1e-4)


def test_it_approaches_the_harmonograph_as_its_swings_shrink():
    def miss(angle):
        rig = ideal(
            weighted(800, carries="pen", arm=700, angle=angle),
            weighted(500, carries="pen", arm=700, direction=90, angle=-angle),
            weighted(300, carries="paper", pivot="gimbal", direction=30, cross_angle=angle),
            half_life=2000,
            duration=6,
        )
        size, periods = 300 * math.radians(angle), rig.physics().periods
        pendulums = [
            Pendulum(swing=size, angle=way, frequency=1 / own, half_life=2000)
            for way, own in zip((180, 90, 120), periods, strict=False)
        ]
        ideal_points = sampled(Harmonograph(pendulums=pendulums, duration=6))[1]
        return abs(sampled(rig)[1] - ideal_points).max() / size

    large, small, tiny = map(miss, (10, 1, 0.1))
    assert large > 0.03 and small < large / 8 and tiny < small / 5 and tiny < 0.001


def test_air_drag_halves_the_swing_in_a_half_life():
    _, points = sampled(ideal(bob(G / math.pi**2 * 1000, carries="pen", angle=0.5), half_life=4))
    assert points[-1].real / points[0].real == pytest.approx(0.5, rel=0.005)


def test_dry_friction_shrinks_the_swing_linearly_and_stops_it_dead():
    """Each half swing loses twice the band in which friction can hold the bob."""
    rig = ideal(bob(carries="pen", angle="0.0105rad"), friction=0.001 * G, duration=20)
    curve, half = only_curve(rig), math.pi / math.sqrt(G)
    assert curve.at(half * np.arange(6)).real == pytest.approx(
        [10.5, -8.5, 6.5, -4.5, 2.5, -0.5], abs=0.003
    )
    assert rig.physics().stops == curve.span[1] == pytest.approx(5 * half, abs=0.06)
    assert rig.physics().energy_drift < 1e-6
    assert rig.replace(duration=5.5).physics().stops == rig.physics().stops
    with pytest.warns(GearartWarning, match=r"duration: friction stops the pen dead after 5\.0"):
        gearart.draw(rig)
    assert only_curve(rig.replace(duration=None)).span[1] == pytest.approx(5 * half, abs=0.07)


@pytest.mark.parametrize(("grip", "within"), [(motion._GRIP, 0.005), (motion._GRIP / 10, 0.0005)])
def test_friction_couples_pendulums_as_a_second_method_has_it(monkeypatch, grip, within):
    """The pen drags the paper, which starts at rest, and then the two swing as one."""
    monkeypatch.setattr(motion, "_GRIP", grip)
    monkeypatch.setattr(motions, "_motions", {})
    pen, paper = bob(1000, 1, carries="pen", angle=0.2), bob(500, 2, carries="paper")
    rig = ideal(pen, paper, friction=0.006, duration=3.2)

    def rates(time, state):
        x, y, u, v = state
        drag = 0.006 * math.tanh((u - v) / 1e-8)
        return u, v, -G * x - drag, -2 * G * y + drag / 2

    times, points = sampled(rig, 200)
    start = [math.radians(0.2), 0, 0, 0]
    x, y, *_ = solve_ivp(rates, (0, 3.2), start, "LSODA", times, rtol=1e-9, atol=1e-12).y
    assert abs(y).max() > 2e-4
    assert points.real == pytest.approx(1000 * (x - y), abs=within)


def test_a_kick_turns_a_pendulum_by_its_moment_over_the_inertia():
    kick = {"impulse": "0.2 N s", "time": 0.5, "at": 600, "direction": 60}
    rig = ideal(weighted(800, carries="pen"), kicks=[kick])
    spin = 0.6 * 0.2 * math.cos(math.radians(60)) / (0.3 * (1.2**2 / 12 + 0.3**2) + 3 * 0.8**2)
    before, then, after = only_curve(rig).at([0.25, 0.5, 0.5001])
    assert abs(before) + abs(then) < 1e-12 and after / 0.0001 == pytest.approx(-300 * spin)
    assert 0 < rig.physics().energy_drift < 1e-6


def test_a_kick_starts_a_stopped_pen_again():
    rig = ideal(
        bob(carries="pen", angle=0.1), friction=0.01, kicks=["impulse=0.05,time=7"], duration=8
    )
    held, still, moved = only_curve(rig).at([2, 7, 7.5])
    assert abs(held - still) < 1e-4 and abs(moved - still) > 10


def test_the_pen_waits_in_the_air_without_friction():
    rig = ideal(bob(carries="pen", angle=5), wait=3, duration=1)
    dragged, free = only_curve(rig.replace(friction=0.1)), only_curve(rig)
    assert dragged.span == (3, 4) and dragged.at(3) == pytest.approx(free.at(3))
    assert abs(dragged.at(4) - free.at(4)) > 10


@pytest.mark.parametrize(("pivot", "angle"), [("lateral", -20), ("gimbal", 50)])
def test_one_pendulum_on_another_is_the_double_pendulum(pivot, angle):
    lower = bob(400, 2, pivot=pivot, hangs_from=1, carries="pen", angle=angle)
    chain = Chain(links=["length=600,angle=70", "length=400,mass=2,angle=50"], duration=2)
    points = sampled(ideal(bob(600, angle=70), lower, duration=2))[1]
    assert points == pytest.approx(sampled(chain)[1].real, abs=1e-3)


def test_a_blackburn_pendulum_has_one_period_for_each_of_its_lengths():
    rig = Rig(preset="blackburn", duration=1)
    lengths = G * (np.array(rig.physics().periods) / (2 * np.pi)) ** 2
    assert lengths == pytest.approx([1.791, 0.791], rel=0.003)


@pytest.mark.parametrize("preset", ["sims", "lateral", "twin-elliptic", "blackburn"])
def test_a_preset_fits_a4_at_true_size_and_keeps_its_energy(preset):
    drawing = gearart.draw("rig", preset=preset, duration=10)
    (figure,) = drawing.design.figures
    assert not figure.fit and figure.machine.preset is None and drawing.length > 1000
    assert figure.machine.physics().energy_drift < 1e-6


def test_options_reach_into_a_preset_and_replace_a_saved_one(cli):
    words = "--duration 1 --half-life 9 --set pendulums.3.parts.2.at=50cm"
    assert cli(f"draw rig --preset sims {words} -o a.toml").status == 0
    pendulums = gearart.load("a.toml").figures[0].machine.pendulums
    assert pendulums[2].parts[1].at == 500 and {p.half_life for p in pendulums} == {9}
    other = "--preset lateral --duration 1 -o -"
    assert cli(f"draw a.toml {other}").out == cli(f"draw rig {other}").out != ""


PEN = weighted(800, carries="pen", arm=100, angle=5)


@pytest.mark.parametrize(
    ("pendulums", "message"),
    [
        ([bob(mass=0)], "pendulums.parts.mass: 0 is too small; give a mass"),
        ([{"parts": [{"shape": "rod", "mass": 1, "at": 1, "length": 0}]}], "length: 0 is too sm"),
        ([{"parts": [{"shape": "disc", "mass": 1, "at": 1}]}], "radius: is missing"),
        ([{"parts": [{"mass": 1, "at": 1, "radius": 5}]}], "radius: 5 mm has no meaning for a p"),
        ([PEN, weighted(-130, carries="paper")], r"pendulums.2: is top-heavy: .* 90.91 mm above"),
        ([bob(0, carries="pen")], "pendulums.1: is top-heavy: .* at its pivot"),
        ([PEN, bob(mass=9, hangs_from=1, hangs_at=-300)], "pendulums.1: is top-heavy"),
        ([bob(0), bob(hangs_from=1, hangs_at=500, carries="pen")], "pendulums: can fold"),
        ([PEN, PEN | {"pivot_x": 500}], "pendulums.1.arm: 100 mm .* cannot meet .* 600 mm apart"),
        (
            [PEN, PEN | {"direction": 90, "speed": 150}],
            r"arm: .* cannot meet at an angle after 0\.",
        ),
        ([PEN, bob(carries="pen")], "pendulums.2.arm: is missing"),
        ([PEN] * 3, "pendulums: 3 carry the pen"),
        ([bob(angle=5)], "pendulums: carry nothing"),
        ([bob(carries="pen")], "rig: nothing sets it moving"),
        ([PEN | {"hangs_from": 1}], "hangs_from: 1 is not an earlier"),
        ([PEN | {"cross_speed": 5}], 'cross_speed: 5 has no effect without pivot = "gimbal"'),
        ([bob(carries="paper", angle=85)], "tilts the paper by over 80 degrees at the start"),
        ([bob(carries="pen", pivot="gimbal", cross_speed=300)], "swings across its gimbal by over"),
    ],
)
def test_bad_input_is_named(pendulums, message):
    with pytest.raises(GearartError, match=message):
        ideal(*pendulums).curves()


def test_a_preset_that_undoes_an_earlier_option_says_so():
    with pytest.warns(GearartWarning, match=r"pendulums\.1\.angle: has no effect, since preset"):
        gearart.draw("rig", **{"pendulums.1.angle": 5}, preset="lateral", duration=1)


def test_a_fault_is_dated_within_its_step():
    rig = ideal(bob(carries="paper", speed=3000), duration=80 / 3000)
    assert np.isfinite(sampled(rig)[1]).all()
    with pytest.raises(GearartError, match=r"after 0\.0267 s"):
        rig.replace(duration=0.027).curves()


def test_a_sweep_acts_on_the_tuned_rig_and_is_saved_as_drawn():
    sweep = {"sweep": "pendulums.3.parts.2.at=200..300", "copies": 2}
    drawing = gearart.draw("rig", ratio="3:2", half_life=10, duration=1, **sweep)
    assert drawing.design.figures[0].machine.pendulums[2].parts[1].at == 200
    assert gearart.draw(drawing.design).to_svg() == drawing.to_svg()


def test_a_sweep_of_detune_keeps_its_ratio():
    sweep = {"sweep": "detune=0.01..0.02", "copies": 2}
    drawing = gearart.draw("rig", preset="lateral", ratio="13:9", duration=1, **sweep)
    assert gearart.draw(drawing.design).to_svg() == drawing.to_svg()
    for line, detune in zip(drawing.layers[0].lines, (0.01, 0.02), strict=True):
        alone = gearart.draw("rig", preset="lateral", ratio="13:9", detune=detune, duration=1)
        assert line[-1] == pytest.approx(alone.layers[0].lines[0][-1], abs=0.01)


def test_a_key_typed_below_the_pendulums_is_sent_back_up(cli, folder):
    cli("tune rig --ratio 3:2 -o a.toml")
    for key, place in (("wait = 1", "just below"), ('page = "a3"', "above the first")):
        (folder / "b.toml").write_text((folder / "a.toml").read_text() + key)
        assert f"is not for pendulums; move it {place} [[figure]]" in cli("draw b.toml").err


def test_friction_that_holds_the_pen_from_the_start_is_named():
    with pytest.raises(GearartError, match="friction: 50 N holds the pen still"):
        ideal(PEN, friction=50).curves()


@pytest.mark.parametrize(
    ("rig", "message"),
    [
        (ideal(PEN, bob(angle=3)), "pendulums.2: moves neither pen nor paper"),
        (ideal(PEN, kicks=["impulse=1,time=9"]), "kicks.1.time: 9 s is after the pen lifts at 4"),
        (ideal(PEN, kicks=["impulse=1,direction=90"]), "kicks.1: has no effect"),
        (ideal(weighted(1000, carries="pen", angle=1)), "parts.2.at: 1000 mm is off the rod"),
        (ideal(PEN, step=5, integrator="implicit"), "step: 5 s is cut to the whole duration"),
        (ideal(PEN, step=0.1), "step: 0.1 s has no effect on the adaptive solver"),
    ],
)
def test_what_has_no_effect_is_warned_of(rig, message):
    with pytest.warns(GearartWarning, match=message):
        gearart.draw(rig)
