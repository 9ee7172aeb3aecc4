import json
import math
import re
import subprocess
import sys

import numpy as np
import pytest

import gearart
from gearart import Chain, Design, GearartError, Rig, Table
from gearart.formats.svg import write_svg
from gearart.mechanics.physics import motion
from gearart.mechanics.physics import motion as motions
from gearart.render import render
from tests.measure import only_curve
from tests.swings import bob, sampled

RATE, STEP = 5, 0.01
SPRING = Table(x=f"start=50,stiffness={RATE**2}", step=STEP, duration=2)
DOUBLE = Chain(links=["length=45,angle=120", "length=45,angle=130"])


@pytest.fixture
def forget(monkeypatch):
    return lambda: monkeypatch.setattr(motions, "_motions", {})


@pytest.mark.parametrize(("integrator", "sign"), [("euler", 1), ("implicit", -1)])
def test_eulers_methods_scale_the_swing_by_their_known_factors(integrator, sign):
    table = SPRING.replace(integrator=integrator)
    factor = (1 + sign * 1j * RATE * STEP) ** sign
    assert -sampled(table, 201)[1] == pytest.approx(50 * (factor ** np.arange(201)).real, abs=1e-5)
    assert table.physics().energy_drift == pytest.approx(abs(abs(factor) ** 400 - 1), rel=0.02)


def test_the_implicit_method_takes_a_step_of_any_length():
    table = SPRING.replace(integrator="implicit", step=0.5)
    assert -sampled(table, 5)[1] == pytest.approx(50 * ((1 - 2.5j) ** -np.arange(5.0)).real)


def test_the_semi_implicit_method_wobbles_but_does_not_drift():
    short, long = (SPRING.replace(integrator="semi-implicit", duration=d) for d in (2, 100))
    assert short.physics().energy_drift == pytest.approx(RATE * STEP / 2, rel=0.05)
    assert long.physics().energy_drift == pytest.approx(RATE * STEP / 2, rel=0.05)
    assert -only_curve(short).at(STEP) == pytest.approx(50 * (1 - (RATE * STEP) ** 2))


@pytest.mark.parametrize("integrator", ["euler", "implicit", "semi-implicit"])
def test_fixed_steps_converge_on_the_adaptive_solver(integrator):
    pen = bob(300, pivot="gimbal", carries="pen", angle=20, cross_speed=30)
    rig = Rig(pendulums=[pen], friction=0.1, kicks=["impulse=0.1,time=0.4003"], duration=1)
    coarse, fine = (
        abs(sampled(rig.replace(integrator=integrator, step=step))[1] - sampled(rig)[1]).max()
        for step in (0.002, 0.0005)
    )
    assert coarse / fine == pytest.approx(4, rel=0.15)


@pytest.mark.parametrize("integrator", ["euler", "implicit", "semi-implicit"])
def test_fixed_steps_stop_dead_too(integrator):
    table = SPRING.replace(integrator=integrator, step=0.002, friction=0.3, duration=9)
    assert table.physics().stops == pytest.approx(2 * math.pi / RATE, abs=0.1)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("chain --integrator euler --step 0.2", "step: 0.2 s makes euler diverge after"),
        ("table --integrator semi-implicit --step 0.5", "step: 0.5 s makes semi-implicit diverge"),
        ("rig --integrator euler --step 0.3 --duration 60", "step: 0.3 s makes euler diverge"),
        ("rig --integrator euler --step 100 --duration 1e4", "step: 100 s makes euler diverge"),
        ("rig --integrator euler --step 1e-6", "step: 1e-06 s takes .* the limit is 1,000,000"),
        ("rig --duration 1e6", "duration: .* swings .* the limit is 50,000; keep it .* under 61,4"),
        ("rig --wait 1e6", "wait: .* the limit is 50,000"),
        (
            "rig --duration 180 --sweep strength=0.5..1 --copies 2000",
            "copies: the design has about",
        ),
        ("rig --wait 20 --half-life 1 --duration 1", "wait: after 20 s too little swing"),
        ("chain --link length=45,angle=120 --link length=45 --duration 3h", "10,800 s would take"),
    ],
)
def test_a_run_that_cannot_be_made_is_refused(cli, folder, words, message):
    outcome = cli(f"draw {words} -o out.svg")
    assert outcome.status == 2 and outcome.err.count("\n") == 1 and not [*folder.iterdir()]
    assert re.search(message, outcome.err), outcome.err


def test_a_fault_after_the_end_is_no_fault(forget):
    wild = SPRING.replace(integrator="euler", step=0.1)
    forget()
    with pytest.raises(GearartError, match=r"diverge after 2 s"):
        wild.replace(duration=9).curves()
    assert np.isfinite(sampled(wild.replace(duration=1.9))[1]).all()


def test_the_solver_stops_at_its_limit_of_steps(monkeypatch, forget):
    forget()
    monkeypatch.setattr(motion, "MAX_STEPS", 100)
    with pytest.raises(GearartError, match="duration: the solver reaches its limit of 100 steps"):
        DOUBLE.replace(duration=5).curves()
    forget()


def test_a_motion_is_the_same_whatever_was_asked_before(forget):
    forget()
    fresh = gearart.draw(DOUBLE, duration=0.5).to_svg()
    forget()
    for duration in (0.1, 1.5):
        DOUBLE.replace(duration=duration).curves()
    render(Design(DOUBLE.replace(duration=0.5)), preview=True)
    assert gearart.draw(DOUBLE, duration=0.5).to_svg() == fresh


def test_a_chosen_duration_redraws_to_the_same_bytes_in_a_new_process(folder):
    drawing = gearart.draw("rig", preset="lateral", ratio="4:3", friction=0.3)
    drawing.save("saved.toml")
    command = [sys.executable, "-m", "gearart", "draw", "saved.toml", "-o", "-"]
    again = subprocess.run(command, capture_output=True, text=True)
    assert again.stdout == drawing.to_svg() and "Warning" not in again.stderr


def test_progress_rises_during_a_run_and_ctrl_c_leaves_it_whole(forget):
    forget()
    design, seen = Design(DOUBLE.replace(duration=1)), []
    whole = write_svg(render(design, seen.append))
    assert seen == sorted(seen) and sum(0 < part < 0.7 for part in seen) > 3 and seen[-1] == 1

    def stop(fraction):
        raise KeyboardInterrupt

    forget()
    with pytest.raises(KeyboardInterrupt):
        render(design, stop)
    assert write_svg(render(design)) == whole


def test_a_broad_pen_or_many_copies_stop_sooner():
    spiral = Table(x="start=40,stiffness=40", y="speed=253,stiffness=40", half_life=9)

    def chosen(**options):
        return gearart.draw(spiral, **options).design.figures[0].machine.duration

    assert chosen(pen_width=0.2) > 1.2 * chosen(pen_width=0.6)
    assert chosen(pen_width=0.2) > 1.2 * chosen(pen_width=0.2, around=9)


def test_a_swing_that_dies_away_is_not_drawn_for_ever():
    drawing = gearart.draw(Table(x="start=40,stiffness=40", half_life=0.3))
    assert 2 < drawing.design.figures[0].machine.duration < 6


def test_info_gives_periods_and_drift(cli):
    words = "info table --x start=50mm,stiffness=25 --friction 0.3"
    physics = json.loads(cli(f"{words} --json").out)["figures"][0]["physics"]
    assert physics["periods_s"] == pytest.approx([2 * math.pi / 5])
    assert 0 < physics["energy_drift"] < 1e-6
    assert (
        "1.2566 s" in cli(words).out
        and "stops         dead, at 1.3 s" in cli(f"{words} --duration 9").out
    )
    swept = json.loads(
        cli(f"{words} --integrator euler --sweep step=0.001..0.01 --copies 2 --json").out
    )
    assert swept["figures"][0]["physics"]["energy_drift"] > 0.02


def test_check_runs_the_machine(cli):
    assert "has no rules" in cli("check chain --duration 1").out
    assert "diverge" in cli("check chain --integrator euler --step 0.2").err
