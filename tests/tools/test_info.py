"""Symmetry as predicted from whole numbers, against symmetry as measured on the drawn lines."""

import json
import warnings
from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import gearart
from gearart import Arm, GearartError, Harmonograph, Nested, Rotors, Spiro
from gearart.render import render
from gearart.tools.info.figures import describe_figures

# Each value is either exactly degenerate or plainly not: a hair's difference cannot be drawn.
angles = st.sampled_from([0, 90, 180, 30, 47])
reaches = st.sampled_from([0, 1, 0.5]) | st.floats(0.2, 0.9)
ratios = st.tuples(st.integers(1, 9), st.integers(1, 6))


@st.composite
def spiros(draw):
    ring, wheel = draw(ratios)
    side = draw(st.sampled_from(["inside", "outside"]))
    assume(ring != wheel or side == "outside")
    reach, slack = draw(reaches | st.just(1.6)), draw(st.sampled_from([0, 0, 2]))
    return Spiro(
        ring=12 * ring, wheel=12 * wheel, side=side, reach=reach, phase=draw(angles), slack=slack
    )


@st.composite
def recipes(draw):
    ring, wheel = draw(st.sampled_from([(96, 24), (96, 32), (96, 48), (96, 72), (105, 63)]))
    holes = draw(st.lists(st.sampled_from([1, 1, 1, 5]), min_size=2, max_size=4))
    return Spiro(ring=ring, wheel=wheel, hole=holes, shift=draw(st.sampled_from([0, 1, 7, 8, 12])))


@st.composite
def trains(draw):
    steps = st.sampled_from([(2, 1), (3, 2), (4, 3), (3, 1)])
    pairs, offsets, room = [], [], 2400
    for above, below in draw(st.lists(steps, min_size=2, max_size=3)):
        unit = room // 2 // above
        offsets += [draw(st.sampled_from([0, 0.25, 0.4]))] if pairs else []
        pairs.append((unit * above, room := unit * below))
    drive = draw(st.sampled_from(["hand", "geared"]))
    return Nested(train=pairs, offset=offsets, reach=draw(reaches), drive=drive, phase=draw(angles))


@st.composite
def chains(draw):
    speeds = st.builds(Fraction, st.integers(-6, 6), st.integers(1, 2))
    arms = draw(
        st.lists(st.builds(Arm, st.sampled_from([0, 9, 20, 33]), speeds, angles), max_size=3)
    )
    if draw(st.booleans()):  # opposed pairs make strokes and figures of eight
        arms += [arm.replace(speed=-arm.speed, phase=draw(angles)) for arm in arms]
    assume(arms)
    return Rotors(arms=arms)


def described(machine):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", gearart.GearartWarning)  # a wheel larger than its ring
        (info,) = describe_figures(render(gearart.Design(machine, fit=True)), lambda fraction: None)
    return info


@pytest.mark.parametrize("machines", [spiros(), recipes(), trains(), chains()], ids=range(4))
@given(data=st.data())
def test_prediction_and_measurement_agree(machines, data):
    try:
        info = described(data.draw(machines))
    except GearartError as error:
        assume("never moves" not in str(error))
        raise
    assert info.predicted == info.measured.order


@pytest.mark.parametrize(
    ("machine", "order"),
    [
        (Spiro(ring=96, wheel=48, reach=1), 2),
        (Spiro(ring=96, wheel=48, reach=1, slack=2), 2),
        (Spiro(ring=96, wheel=56, reach=0), "continuous"),
        (Spiro(ring=40, wheel=40, side="outside", reach=1), 1),
        (Spiro(ring=96, wheel=56, hole="1,1", shift=4), 24),
        (Spiro(ring=96, wheel=56, hole="1,2", shift=4), 12),
        (Nested(train="120:96,40:32", offset=0), 25),
        (Nested(train="120:96,40:32", offset=0, reach=0), "continuous"),
        (Rotors(arms=["30@0", "20@3"]), "continuous"),
        (Rotors(arms=["30@0", "20@1", "8@-2", "5@7", "5@7@180"]), 3),
        (Rotors(arms=["30@1", "30@-1", "10@2@40", "10@-2@-40"]), 2),  # a stroke
        (Rotors(arms=["30@1@-90", "30@-1@90", "20@2", "20@-2@180"]), 2),  # sin t + i sin 2t
        (Rotors(arms=["30@1@-90", "30@-1@90", "20@2@25", "20@-2@155"]), 1),
        (Harmonograph(ratio="3:2", mode="lateral", half_life="inf"), 2),
        (Harmonograph(ratio="3:2", mode="lateral", half_life="inf", phase=20), 1),
    ],
    ids=range(15),
)
def test_degenerate_machines(machine, order):
    info = described(machine)
    assert info.predicted == info.measured.order == order


def test_the_report_of_each_figure(cli, folder):
    figures = [Spiro(ring=105, wheel=84, reach=0.5, module=1), Harmonograph(swing=20, duration=9)]
    gearart.draw(gearart.Design(figures)).save("two.toml")
    spiro, harmonograph = json.loads(cli("info two.toml --json").out)["figures"]
    assert (spiro["closed"], spiro["laps"], spiro["lobes"]) == (True, 4, 5)
    assert spiro["symmetry"]["predicted"] == spiro["symmetry"]["measured"] == 5
    assert 55 < max(spiro["size_mm"]) < 21 + 42
    assert (harmonograph["closed"], harmonograph["laps"]) == (False, None)
    assert (harmonograph["symmetry"]["predicted"], harmonograph["symmetry"]["measured"]) == (
        None,
        1,
    )
    assert "figure 2: harmonograph\n  closes    no" in cli("info two.toml").out


def test_a_drawing_too_large_for_its_page_is_still_described(cli):
    outcome = cli("info spiro --ring 96 --wheel 24 --reach 1 --module 4mm")
    assert outcome.status == 0 and "384.0 x 384.0 mm" in outcome.out and "--fit" in outcome.err


def test_a_difference_too_fine_to_draw_is_explained(cli):
    out = cli("info rotors --arm 50@1 --arm 20@-4 --arm 0.001@2").out
    assert "symmetry of order 1" in out and "order 5" in out and "lower --tolerance" in out
