import cmath
import math

import numpy as np
import pytest
from scipy.integrate import solve_ivp
from scipy.spatial.transform import Rotation

import gearart
from gearart import GearartError, GearartWarning, Table
from tests.measure import only_curve
from tests.swings import G, sampled

CORNERS = [(x, y) for x in (-300, 300) for y in (-200, 200)]
CORDS = [{"x": x, "y": y, "height": 1500} for x, y in CORNERS]
SPRINGS = [cord | {"type": "spring", "stiffness": 100} for cord in CORDS]


@pytest.mark.parametrize("damping", [0, 1.5, 40])
def test_one_free_axis_is_the_textbook_oscillator(damping):
    x = {"start": 50, "speed": 100, "stiffness": "0.8N/cm", "damping": damping}
    times, points = sampled(Table(mass=2, x=x, duration=3))
    a, b = np.roots([2, damping, 80])
    true = ((100 - 50 * b) * np.exp(a * times) - (100 - 50 * a) * np.exp(b * times)) / (a - b)
    assert -points == pytest.approx(true.real, abs=1e-5)


def test_a_forced_axis_settles_to_the_textbook_amplitude_and_lag():
    force = {"along": "y", "amplitude": 3, "frequency": 0.8, "phase": 30}
    table = Table(mass=2, y="stiffness=80,damping=8", forces=[force], wait=10, duration=2)
    (times, points), rate = sampled(table), 2 * math.pi * 0.8
    response = cmath.rect(3000, math.radians(30)) / (80 - 2 * rate**2 + 8j * rate)
    assert -points.imag == pytest.approx((response * np.exp(1j * rate * times)).real, abs=1e-5)
    assert 0 < table.physics().energy_drift < 1e-6


def test_at_resonance_the_swing_grows_linearly():
    table = Table(x=f"stiffness={math.tau**2}", forces=["amplitude=0.1,frequency=1"], duration=5)
    times, points = sampled(table)
    assert -points == pytest.approx(
        100 * times * np.sin(math.tau * times) / (2 * math.tau), abs=1e-5
    )


def test_a_force_off_center_twists_a_plate_by_its_inertia():
    """A 12 kg plate of 2 m by 2 m has I = 8."""
    force = {"along": "y", "amplitude": 0.004, "frequency": 0, "x": 500}
    table = Table(
        mass=12, board="2m,2m", yaw="stiffness=32", pen_at=(900, 0), forces=[force], duration=4
    )
    times, points = sampled(table)
    assert points.imag == pytest.approx(-900 * 0.002 / 32 * (1 - np.cos(2 * times)), abs=1e-6)


def test_friction_takes_equal_steps_off_a_circling_mass():
    rate = math.sqrt(40)
    table = Table(
        x="start=60,stiffness=40", y=f"speed={60 * rate},stiffness=40", friction=0.02, duration=10
    )
    times, points = sampled(table)
    assert abs(points) == pytest.approx(60 - 1000 * 0.02 / (2 * rate) * times, abs=0.3)


def test_a_hung_board_has_the_periods_of_a_pendulum_a_spring_and_a_bifilar():
    weights = ["mass=1,x=250", "mass=1,x=-250"]
    table = Table(mass=6, supports=SPRINGS, weights=weights, x="start=1", duration=1)
    roll, pitch = 6 * 0.4**2 / 12, 6 * 0.6**2 / 12 + 2 * 0.25**2
    twist = 8 * G / 1.5 * (0.3**2 + 0.2**2) / (roll + pitch)
    squares = [G / 1.5, G / 1.5, 400 / 8, twist, 400 * 0.2**2 / roll, 400 * 0.3**2 / pitch]
    assert table.physics().periods == pytest.approx(2 * np.pi / np.sqrt(sorted(squares)))
    locked = table.replace(lock=["y", "z", "roll", "pitch"]).physics().periods
    assert locked == pytest.approx(2 * np.pi / np.sqrt([G / 1.5, twist]))


def test_all_six_axes_move_as_newton_and_euler_have_them():
    holds = np.array([[x / 1000, y / 1000, 0] for x, y in CORNERS])
    inertia, rest = np.array([0.4**2, 0.6**2, 0.4**2 + 0.6**2]) * 6 / 12, 1.5 - 6 * G / 400

    def rates(time, state):
        place, turn, speed, spin = np.split(state, [3, 12, 15])
        turn = turn.reshape(3, 3)
        spans = holds + np.array([0, 0, 1.5]) - place - holds @ turn.T
        pulls = 100 * spans * (1 - rest / np.linalg.norm(spans, axis=1))[:, None]
        torque = np.cross(holds, pulls @ turn).sum(axis=0) - np.cross(spin, inertia * spin)
        falling = pulls.sum(axis=0) / 6 - [0, 0, G]
        return np.concatenate([speed, np.cross(turn, spin).ravel(), falling, torque / inertia])

    starts = {"x": 60, "y": -30, "z": 20, "roll": 10, "pitch": -8, "yaw": 25}
    axes = {name: {"start": start} for name, start in starts.items()}
    times, points = sampled(
        Table(mass=6, supports=SPRINGS, pen_at=(90, 40), duration=2, **axes), 30
    )
    turn = Rotation.from_euler("ZYX", [25, -8, 10], degrees=True).as_matrix()
    start = np.concatenate([[0.06, -0.03, 0.02], turn.ravel(), np.zeros(6)])
    states = solve_ivp(rates, (0, 2), start, "DOP853", times, rtol=1e-9, atol=1e-11).y.T
    true = [np.linalg.solve(s[3:12].reshape(3, 3)[:2, :2], [0.09, 0.04] - s[:2]) for s in states]
    assert points == pytest.approx(1000 * np.array(true) @ [1, 1j] - (90 + 40j), abs=1e-3)


def test_a_board_on_stiff_cords_is_let_go_as_it_hangs():
    """So it is a simple pendulum, with the published period for a swing of 30 degrees."""
    cords = [cord | {"stiffness": 3000, "damping": 0} for cord in CORDS]
    table = Table(supports=cords, x="start=750", lock="y,roll,pitch,yaw", duration=1.3)
    half = math.pi * math.sqrt(1.5 / G) * 1.017409
    assert only_curve(table).at([half / 2, half]).real == pytest.approx([0, 750], abs=0.3)


def test_a_slack_cord_lets_the_board_fall_freely():
    table = Table(supports=CORDS, x="start=100", z="start=300", duration=0.6)
    curve = only_curve(table)
    assert curve.at(0.2) == pytest.approx(-100) and abs(curve.at(0.6) + 100) > 10
    assert table.physics().energy_drift < 1e-6


def test_a_board_with_a_weight_off_center_lies_level():
    table = Table(
        supports=CORDS,
        weights=["mass=0.3,x=200,y=50"],
        pen_at=(200, 0),
        x="start=0.001",
        duration=1,
    )
    assert abs(sampled(table)[1]).max() < 0.00101


@pytest.mark.parametrize("preset", ["cords", "springs", "oscillator"])
def test_a_preset_fits_a4_at_true_size_and_keeps_its_energy(preset):
    (figure,) = gearart.draw("table", preset=preset, duration=8).design.figures
    assert not figure.fit and figure.machine.physics().energy_drift < 1e-6


def test_an_axis_is_laid_over_the_presets():
    table = (
        gearart.draw("table", preset="oscillator", x="start=1cm", duration=1)
        .design.figures[0]
        .machine
    )
    assert (table.x.start, table.x.stiffness, table.y.speed) == (10, 80, 500)
    assert len(Table(preset="oscillator", lock="y", duration=1).physics().periods) == 1


def test_one_value_of_the_default_table_can_be_set_or_swept():
    def cords(options):
        (figure,) = gearart.draw("table", duration=1, **options).design.figures
        assert figure.fit and figure.machine.x.start == 75
        return figure.machine.supports

    moved = {"supports.1.x": 230}
    assert cords(moved | {"mass": 80}) == cords({"mass": 80} | moved) != cords(moved)
    assert cords({"sweep": "supports.1.x=230..240", "copies": 2}) == cords(moved)


def test_the_boards_mass_is_not_that_of_its_weights():
    table = Table(supports=CORDS, weights=["mass=2"], x="start=9", duration=1)
    table = gearart.draw(table, mass=5).design.figures[0].machine
    assert (table.mass, table.weights[0].mass) == (5, 2)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"mass": 0}, "mass: 0 is too small"),
        ({"supports": ["height=0"]}, "supports.height: 0 mm leaves the cord no length"),
        ({"supports": ["type=spring,height=1m"]}, "stiffness: is missing"),
        ({"supports": ["type=spring,height=1m,stiffness=5"]}, "5 N/m would stretch .* over 9.807"),
        ({"supports": ["height=1m"]}, "(roll|pitch|yaw): is free, but nothing brings it back"),
        ({"supports": ["height=1m,x=50"]}, "is free, but the supports cannot hold the board level"),
        ({"supports": CORDS, "weights": ["mass=9,x=290,y=190"]}, "supports.1: would hang slack"),
        (
            {"x": "stiffness=9", "friction": 2, "forces": ["amplitude=1,frequency=1"]},
            "2 N holds the",
        ),
        ({"supports": CORDS}, "table: nothing sets it moving"),
        ({"supports": SPRINGS, "roll": "start=85"}, "table: tilts by over 80"),
        ({"lock": "x,y,z,roll,pitch,yaw"}, "lock: no axis is free"),
        ({"supports": "none"}, "supports: no axis is free"),
    ],
)
def test_bad_input_is_named(values, message):
    with pytest.raises(GearartError, match=message):
        Table(**values).curves()


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"y": "start=5"}, "y: has no effect, as that axis has no stiffness"),
        ({"forces": ["along=y,amplitude=1,frequency=1"]}, "forces.1: has no effect"),
        ({"board": (60, 60)}, "board: the pen runs 20.0 mm off"),
    ],
)
def test_oddities_are_warned_of(values, message):
    with pytest.warns(GearartWarning, match=message):
        gearart.draw(Table(x="start=50,stiffness=40", duration=1, **values))
