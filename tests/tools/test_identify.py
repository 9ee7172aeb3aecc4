import json
import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.interpolate import CubicHermiteSpline

import gearart
from gearart import GearartError, Nested, Spiro
from gearart.tools.identify.recognition import simplest
from tests import disturbed
from tests.measure import drawn, farthest

FLOWER = Nested(train="120:96,40:32", offset=0.4573, reach=0.73, phase=20)
TURN = np.linspace(0, math.tau, 1201)


def hypotrochoid(ring=105, wheel=45, pen=36, laps=3):
    """The textbook's formula, in mm."""
    t = laps * TURN
    return (ring - wheel) * np.exp(1j * t) + pen * np.exp(-1j * t * (ring - wheel) / wheel)


def machine_of(found):
    (figure,) = found.design.figures
    return figure.machine


def save(folder, *strokes):
    (folder / "in.svg").write_text(disturbed.as_svg(strokes))


@pytest.mark.parametrize(
    ("machine", "seed"),
    [
        (Spiro(ring=144, wheel=75, reach=0.6), 0),
        (Spiro(ring=96, wheel=36, reach=0.2, side="outside"), 1),
        (Spiro(ring=60, wheel=60, reach=0.5, side="outside"), 2),
        (FLOWER, 3),
        (Nested(train="180:126,56:35", offset=0.46, reach=0.7, phase=-30, drive="geared"), 4),
    ],
    ids=["inside", "outside", "equal", "hand", "geared"],
)
def test_a_disturbed_drawing_gives_its_gears_and_is_drawn_again_in_place(machine, seed):
    rng = np.random.default_rng(seed)
    strokes = disturbed.disturbed(rng, disturbed.sampled(rng, machine))
    found = gearart.identify(strokes)
    assert disturbed.difference(machine_of(found), machine) == ""
    assert ("cut-out's size" in found.notes[0]) == (getattr(machine, "drive", "") == "geared")
    assert gearart.check(found.design).drawable and found.answers[0].drawable

    (again,) = drawn(gearart.draw(found.design, tolerance=0.001))
    points = np.concatenate(strokes).conj()
    middle = [
        complex(*((s.min() + s.max()) / 2 for s in (z.real, z.imag))) for z in (again, points)
    ]
    jitter = disturbed.JITTER * np.ptp(points.real)
    assert farthest(points - middle[1], again - middle[0]) < 3 * jitter
    assert 0.9 * jitter < found.answers[0].residual < 2 * jitter


def test_of_two_pairs_that_draw_a_curve_the_real_one_comes_first():
    # This pen is outside its wheel of 60.
    best, other = gearart.identify([hypotrochoid(wheel=60, pen=75, laps=4)]).answers
    first, second = (answer.design.figures[0].machine for answer in (best, other))
    assert (Fraction(first.wheel, first.ring), first.reach, best.drawable) == (
        Fraction(3, 7),
        0.8,
        True,
    )
    assert (Fraction(second.wheel, second.ring), other.drawable) == (Fraction(4, 7), False)
    assert max(best.residual, other.residual) < 0.02


def test_slack_is_found_and_not_taken_for_a_second_wheel():
    loose = Spiro(ring=105, wheel=63, hole=8, slack=0.5)
    assert machine_of(gearart.identify(loose, kit="spirograph")) == loose


def test_a_trains_slack_is_found():
    loose = FLOWER.replace(kit="wild-gears", offset=None, slack=1.5)
    found = machine_of(gearart.identify(loose, kit="wild-gears"))
    assert (found.train, found.drive) == (loose.train, "hand")
    assert (found.slack, found.reach) == pytest.approx((1.5, 0.73), rel=0.01)


def test_a_width_and_known_teeth_choose_among_the_multiples():
    line = hypotrochoid(96, 56, 40, laps=7)  # 160 mm across
    for width, pairs in ((87, (96, 56)), (98, (108, 63))):
        assert machine_of(gearart.identify([line], kit="wild-gears", width=width)).pairs == (pairs,)
    assert machine_of(gearart.identify([line], wheel=77)).ring == 132


def test_cusps_and_smoothed_jitter():
    astroid = 50 * (np.cos(TURN) ** 3 + 1j * np.sin(TURN) ** 3)
    assert machine_of(gearart.identify([astroid])).reach == pytest.approx(1, abs=2e-4)
    rounded = hypotrochoid(96, 32, 20, laps=1)[::4]
    rounded += np.random.default_rng(0).uniform(-0.15, 0.15, 2 * len(rounded)).view(complex)
    found = machine_of(gearart.identify([np.interp(TURN, TURN[::4], rounded)]))
    assert (found.kind, found.ring) == ("spiro", 3 * found.wheel)


def test_a_rose_that_is_cut_where_its_petals_meet():
    rose, rng = hypotrochoid(105, 63, 42), np.random.default_rng(1)
    petals = [rose[n : n + 241] for n in range(120, 960, 240)] + [rose[:121], rose[1080:]]
    shaken = [z + rng.uniform(-0.15, 0.15, 2 * len(z)).view(complex) for z in petals]
    found = machine_of(gearart.identify(shaken))
    assert 3 * found.ring == 5 * found.wheel


def test_a_kit_answers_with_its_own_parts_and_holes():
    recipe = gearart.draw("spiro", ring=96, wheel=56, hole="2,7", shift=1, scale=2)
    found = gearart.identify(recipe, kit="spirograph")
    parts = [
        (f.machine.ring, f.machine.wheel, f.machine.hole, f.scale) for f in found.design.figures
    ]
    assert parts == [(96, 56, (2,), 1), (96, 56, (7,), 1)]
    assert "2 times as large" in found.notes[0]
    assert farthest(np.concatenate(drawn(recipe)) / 2, drawn(gearart.draw(found.design))) < 0.03

    train = machine_of(gearart.identify(FLOWER, kit="wild-gears"))
    assert train == FLOWER.replace(kit="wild-gears", offset=None)


def test_a_kit_says_when_it_only_comes_near_or_lacks_the_parts():
    near = gearart.identify(Spiro(ring=96, wheel=56, reach=0.8), kit="spirograph")
    assert [answer.design.figures[0].machine.hole for answer in near.answers] == [(3,), (2,)]
    assert "only comes near" in near.notes[0] and near.answers[0].residual > 0.5
    lacking = gearart.identify(Spiro(ring=97, wheel=56), kit="spirograph")
    assert not lacking and "ring 97, wheel 56" in lacking.notes[0]


@pytest.mark.parametrize(("laps", "note"), [(7.3, "ratios"), (1.5, "about 50% of the curve")])
def test_a_program_that_guessed_the_laps_and_closed_the_path(laps, note):
    line = hypotrochoid(laps=laps)
    found = gearart.identify([np.append(line, line[0])])
    assert disturbed.difference(machine_of(found), Spiro(ring=105, wheel=45, reach=0.8)) == ""
    assert note in found.notes[0]


def test_single_segments_in_a_frame():
    line, rng = hypotrochoid(), np.random.default_rng(0)
    pieces = [line[n : n + 2][:: rng.choice([1, -1])] for n in rng.permutation(len(line) - 1)]
    frame = 300 * np.array([1, 1j, -1, -1j, 1])
    found = gearart.identify([*pieces, 10 * np.array([1, 1j, -1]), frame])
    assert machine_of(found).replace(module=None) == Spiro(ring=105, wheel=45, reach=0.8)
    assert "left out" in found.notes[0]


def test_a_charts_axes_and_grid_are_passed_over():
    rules = [np.array([-150, 150]) + 1j * y for y in range(-150, 151, 50)]
    found = gearart.identify([hypotrochoid(), *rules, *(1j * rule for rule in rules)])
    assert machine_of(found).replace(module=None) == Spiro(ring=105, wheel=45, reach=0.8)


@pytest.mark.parametrize(("ring", "wheel", "pen"), [(100, 20, 20), (96, 24, 20), (108, 24, 20)])
def test_coarse_beziers_are_the_spiro_that_they_follow(ring, wheel, pen):
    """With 16 pieces to a lap, each of which leaves and arrives along the true curve."""
    laps, speed = wheel // math.gcd(ring, wheel), (wheel - ring) / wheel
    times = np.linspace(0, laps * math.tau, 16 * laps + 1)
    arms = np.array([(ring - wheel) * np.exp(1j * times), pen * np.exp(1j * speed * times)])
    pieces = CubicHermiteSpline(times, arms.sum(axis=0), 1j * (arms[0] + speed * arms[1]))
    found = machine_of(gearart.identify([pieces(laps * TURN)]))
    assert (found.kind, found.slack) == ("spiro", 0)
    assert Fraction(found.wheel, found.ring) in (Fraction(wheel, ring), 1 - Fraction(wheel, ring))


STRETCHED = hypotrochoid() + 0.012 * hypotrochoid().real
UNCLOSED = hypotrochoid(100, 100 - 100 / 3**0.5, 30, laps=11)
COG = np.exp(1j * TURN[::15]) * np.resize([50, 46], 81)
BOX = 50 * np.exp(1j * TURN) / (np.cos(TURN) ** 4 + (1.2 * np.sin(TURN)) ** 4) ** 0.25


@pytest.mark.parametrize(
    ("line", "why"),
    [
        (STRETCHED, "give a --tolerance"),
        (COG, "too few points"),
        (BOX, "another shape might"),
        (50 * np.exp(1j * TURN), "a circle"),
        (hypotrochoid(wheel=45.37, laps=1.5), "too little"),
        (hypotrochoid() * np.linspace(1, 0.8, len(TURN)), "no spiro"),
        (np.append(UNCLOSED, UNCLOSED[0]), "ratio 2.366"),
    ],
    ids=["stretched", "cog", "box", "circle", "fragment", "shrinking", "irrational"],
)
def test_a_near_miss_is_no_answer(line, why, monkeypatch):
    monkeypatch.setattr("gearart.tools.identify.guesses._MOST_TRAINS", 4)  # for speed
    found = gearart.identify([line])
    assert not found and why in found.notes[0]
    with pytest.raises(GearartError, match="no gears fit"):
        _ = found.design


def test_a_wider_tolerance_takes_a_near_miss_and_warns_of_it(monkeypatch):
    monkeypatch.setattr("gearart.tools.identify.guesses._MOST_TRAINS", 0)
    found = gearart.identify([STRETCHED], tolerance="2mm")
    assert Fraction(machine_of(found).wheel, machine_of(found).ring) == Fraction(3, 7)
    assert "not random" in found.notes[0]


@given(st.fractions(-3, 3, max_denominator=500), st.fractions(0, 1, max_denominator=500))
def test_no_simpler_fraction_lies_in_the_range(low, size):
    found = simplest(low, low + size / 20)
    assert low <= found <= low + size / 20
    assert all(math.ceil(low * n) > (low + size / 20) * n for n in range(1, found.denominator))


def test_the_command_writes_a_design_and_an_overlay(cli, folder):
    save(folder, hypotrochoid())
    status, out, _ = cli("identify in.svg -o found.toml --overlay both.svg --json")
    report = json.loads(out)
    assert (status, report["found"], report["files"]) == (0, True, ["found.toml", "both.svg"])
    figure = report["answers"][0]["figures"][0]
    assert [figure[key] for key in ("ring", "wheel", "reach", "module")] == [105, 45, 0.8, "2mm"]
    assert gearart.load("found.toml").figures[0].machine.wheel == 45
    assert (folder / "both.svg").read_text().count("groupmode") == 2
    assert "best  0.0" in cli("identify in.svg").out


def test_the_command_writes_nothing_when_nothing_fits(cli, folder):
    save(folder, np.array([0, 50, 50j, 0]))
    status, out, _ = cli("identify in.svg -o found.toml --overlay both.png")
    assert status == 1 and out.startswith("No gears fit")
    assert [path.name for path in folder.iterdir()] == ["in.svg"]


@pytest.mark.parametrize("verb", ["identify", "trace"])
@pytest.mark.parametrize(
    ("content", "more", "said"),
    [
        ("", "", "holds no lines"),
        ("<text>Hello</text>", "", "only 1 <text>"),
        ('<image href="a.png"/>', "", "only 1 <image>"),
        ('<path d="M1 1 L1 1"/>', "", "a single dot"),
        ('<circle r="1e6"/>', "", "scale it"),
        ('<circle r="9"/>', "-o in.svg", "is an input"),
        ('<circle r="9"/>', "-o a.png --overlay a.png", "is also the output"),
    ],
)
def test_bad_input(cli, folder, verb, content, more, said):
    (folder / "in.svg").write_text(f'<svg xmlns="http://www.w3.org/2000/svg">{content}</svg>')
    status, out, err = cli(f"{verb} in.svg {more}")
    assert (status, out, err.count("\n")) == (2, "", 1) and said in err
