import json
import math
import re

import numpy as np
import pytest

import gearart
from gearart import GearartError, Rig
from tests.swings import G, bob, period, sampled, weighted

PAIR = Rig(pendulums=[weighted(600, carries="paper"), weighted(850, carries="pen", direction=90)])


def rate(at):
    """Of `weighted`, by the formula of the compound pendulum."""
    inertia = 0.3 * (1.2**2 / 12 + 0.3**2) + 3 * (at / 1000) ** 2
    return math.sqrt(G * (0.3 * 0.3 + 3 * at / 1000) / inertia)


@pytest.mark.parametrize(
    ("options", "ratio", "stays"),
    [
        ({"ratio": "3:2"}, 3 / 2, 2),
        ({"ratio": "3:4"}, 3 / 4, 1),
        ({"ratio": "3:5"}, 3 / 5, None),
        ({"ratio": "1:1", "detune": 0.01}, 1.01, 2),
        ({"ratio": "3:4", "detune": 0.01}, 3 / 4.04, 1),
        ({"detune": 0}, 6 / 5, 2),
    ],
)
def test_the_places_give_the_ratio_by_the_textbook_formula(options, ratio, stays):
    tuning = gearart.tune(PAIR, **options)
    paper, pen = tuning.clamps
    assert rate(paper.at) / rate(pen.at) == pytest.approx(ratio, rel=3e-5) == tuning.ratio
    assert [c.pendulum for c in tuning.clamps if not c.moved] == [stays] * bool(stays)
    assert paper.period == pytest.approx(2 * math.pi / rate(paper.at))
    assert (paper.at + paper.from_foot, paper.at - paper.moved) == pytest.approx((900, 600))


def test_the_saved_sims_rig_swings_as_tuned(cli):
    outcome = cli("tune rig --preset sims --ratio 4:3 --page a3 -o tuned.toml --json")
    weights, design = json.loads(outcome.out)["weights"], gearart.load("tuned.toml")
    pendulums, periods = design.figures[0].machine.pendulums, []
    assert [p.parts[1].at for p in pendulums] == [weight["at_mm"] for weight in weights]
    for pendulum in pendulums:
        alone = pendulum.replace(
            direction=0, angle=0.01, speed=0, cross_speed=None, half_life="inf"
        )
        periods.append(period(Rig(pendulums=[alone], friction=0, duration=4)))
    assert np.array(periods) / periods[2] == pytest.approx([4 / 3, 4 / 3, 1], rel=3e-5)
    assert design.page == (297, 420)
    direct = cli("draw rig --preset sims --ratio 4:3 --page a3 --duration 3 -o -").out
    assert cli("draw tuned.toml --duration 3 -o -").out == direct != ""


@pytest.mark.parametrize(
    ("preset", "ratio", "value"),
    [("twin-elliptic", "5:2", 2.5), ("twin-elliptic", "1:2", 2), ("blackburn", "4:3", 4 / 3)],
)
def test_hanging_pendulums_are_tuned_by_their_modes(preset, ratio, value):
    tuning = gearart.tune("rig", preset=preset, ratio=ratio)
    assert tuning.periods[0] / tuning.periods[-1] == pytest.approx(value, rel=3e-5)
    assert not any(clamp.moved for clamp in gearart.tune(tuning.design, ratio=ratio).clamps)
    if preset == "blackburn":  # (V + tail) / tail = 16 / 9, with a V of a meter
        assert tuning.clamps[0].at == pytest.approx(9000 / 7, rel=0.005)


def test_a_circle_stays_a_circle():
    paper = weighted(600, pivot="gimbal", carries="paper", angle=1, cross_speed=rate(600))
    pendulums = [paper, weighted(850, carries="pen")]
    rig = Rig(pendulums=pendulums, ratio="3:2", half_life="inf", friction=0, duration=2)
    assert abs(sampled(rig)[1]) == pytest.approx(300 * math.radians(1), rel=1e-3)


def test_a_short_rod_says_what_is_in_reach(cli):
    outcome = cli("tune rig --preset sims --ratio 2:1")
    assert outcome.status == 2 and "ratio: 2:1 is out of reach of these rods" in outcome.err
    with pytest.raises(GearartError) as refusal:
        gearart.tune(PAIR, ratio="3:1")
    low, high = map(float, re.findall(r"(\d\.\d+):1", str(refusal.value)))
    rates = [*map(rate, range(25, 876))]
    most = max(rates) / min(rates)
    assert (low, high) == pytest.approx((1 / most, most), abs=1e-3)
    offered = re.findall(r"\d+:\d+", str(refusal.value).partition("one of")[2])
    assert "3:2" in offered
    for ratio in (offered[0], offered[-1]):
        assert gearart.tune(PAIR, ratio=ratio).ratio == pytest.approx(
            eval(ratio.replace(":", "/")), rel=3e-5
        )


def test_a_counterweighted_pendulum_is_tuned_near_its_pivot():
    def balanced(at, carries):
        rod = {"shape": "rod", "mass": 0.24, "at": 300, "length": 1200}
        return {
            "parts": [rod, {"mass": 1, "at": at}, {"mass": 0.9, "at": -300}],
            "carries": carries,
        }

    rig = Rig(pendulums=[balanced(800, "paper"), balanced(250, "pen")])
    tuning = gearart.tune(rig, ratio="3:2")
    assert tuning.ratio == pytest.approx(1.5, rel=1e-4) and tuning.clamps[1].at < 300


def test_a_weight_can_be_pinned_and_does_not_pass_another():
    paper, pen = PAIR.pendulums
    pinned = paper.replace(parts=[paper.parts[0], paper.parts[1].replace(slides=False)])
    (clamp,) = gearart.tune(PAIR.replace(pendulums=[pinned, pen]), ratio="1:1").clamps
    assert (clamp.pendulum, clamp.at) == (2, 600)
    blocked = paper.replace(parts=[*paper.parts, {"mass": "10g", "at": 500}])
    with pytest.raises(GearartError, match="out of reach"):
        gearart.tune(PAIR.replace(pendulums=[blocked, pen]), ratio="3:2")


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        (
            PAIR,
            {"ratio": "1:1", "pendulums.2.parts.1.at": 0},
            "2.parts.2.at: 850 mm is off the rod",
        ),
        (PAIR, {}, "ratio: is missing"),
        ("harmonograph", {"ratio": "3:2"}, "source: holds a harmonograph and no rig"),
        (gearart.Design([PAIR, PAIR]), {"ratio": "3:2"}, "source: holds 2 rigs"),
        (Rig(pendulums=[bob(carries="pen")]), {"ratio": "3:2"}, "ratio: needs two frequencies"),
        (
            Rig(pendulums=[bob(carries="pen"), bob(carries="paper")]),
            {"ratio": "3:2"},
            "no weight has a rod",
        ),
    ],
)
def test_what_cannot_be_tuned_is_named(source, options, message):
    with pytest.raises(GearartError, match=message):
        gearart.tune(source, **options)
