import re
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gearart
from gearart import GearartError, GearartWarning, Joint, Linkage, Rotors
from tests import strategies
from tests.measure import dense, only_curve, symmetry_order

TIMES = np.linspace(0, 1, 721)
FILE = """format = 1
[[figure]]
kind = "linkage"
nib = "p"

[figure.joints]
a = { crank = ["0mm", "0mm"], radius = "15mm", speed = "1" }
b = { fixed = ["45mm", "0mm"] }
c = { meet = ["a", "b"], lengths = ["50mm", "40mm"], side = "left" }
p = { along = ["a", "c"], distance = "80mm" }
"""


def four_bar(ground=45, crank=15, bars=(50, 40), distance=80, phase=0, elbow=None, **values):
    joints = {
        "a": Joint(crank=(0, 0), radius=crank, phase=phase),
        "b": Joint(fixed=(ground, 0)),
        "c": Joint(meet=("a", "b"), lengths=bars, **elbow or {}),
        "p": Joint(along=("a", "c"), distance=distance),
    }
    return Linkage(joints=joints, **values)


@given(strategies.linkages())
def test_bars_keep_their_lengths_and_elbows_their_sides(machine):
    places = machine.joints_at(np.linspace(*only_curve(machine).span, 500))
    for name, joint in machine.joints.items():
        here = places[name]
        if joint.crank:
            np.testing.assert_allclose(np.abs(here - complex(*joint.crank)), joint.radius)
        if joint.meet:
            first, second = (places[other] for other in joint.meet)
            np.testing.assert_allclose(
                np.abs([here - first, here - second]).T - joint.lengths, 0, atol=1e-8
            )
            assert np.all((((here - first) / (second - first)).imag > 0) == (joint.side == "left"))
        if joint.along:
            for other in joint.along:
                assert np.ptp(np.abs(here - places[other])) < 1e-8


def test_a_sliding_rod_passes_through_its_pivot():
    rod = {"slide": ("a", "b"), "distance": 70}
    joints = {"a": {"crank": (0, 0), "radius": 20}, "b": {"fixed": (30, 10)}}
    joints |= {"tip": rod, "p": {**rod, "offset": 12}}
    a, b, tip, p = Linkage(joints=joints, nib="p").joints_at(TIMES).values()
    np.testing.assert_allclose(np.abs(b - a) + np.abs(tip - b), 70)
    np.testing.assert_allclose((p - tip) / (tip - a), 12j / 70, atol=1e-12)


def test_a_parallelogram_copies_its_crank():
    half_turn = four_bar(bars=(45, 15), phase=10, laps="4/9", nib="c")
    times = TIMES * 4 / 9
    crank = 15 * np.exp(1j * np.radians(10 + 360 * times))
    np.testing.assert_allclose(only_curve(half_turn).at(times), crank + 45, atol=1e-9)
    with pytest.raises(
        GearartError, match=r"joints.c: passes a dead point with crank a at (18)?0 "
    ):
        half_turn.replace(laps=None).curves()


def test_a_pantograph_doubles_its_crank():
    joints = {
        "pin": {"fixed": (0, 0)},
        "a": {"crank": (50, 5), "radius": 12},
        "b": {"meet": ("pin", "a"), "lengths": (40, 40)},
        "c": {"along": ("pin", "b"), "distance": 80},
        "d": {"meet": ("c", "a"), "lengths": (40, 40)},
        "p": {"along": ("c", "d"), "distance": 80},
    }
    places = Linkage(joints=joints).joints_at(TIMES)
    np.testing.assert_allclose(places["p"], 2 * places["a"], atol=1e-9)


@pytest.mark.parametrize(
    ("ground", "bar", "degrees", "stroke", "percent"),
    [(2.5, 3.25, 140, 3.623, 0.023), (2.625, 3.438, 120, 3.238, 0.010)],
)
def test_hoeckens_linkage_is_as_straight_as_published(ground, bar, degrees, stroke, percent):
    """Rows of the table in Norton's Design of Machinery, for a crank of 1."""
    curve = only_curve(four_bar(ground, 1, (bar, bar), 2 * bar))
    line = curve.at(0.5 + (TIMES - 0.5) * degrees / 360)
    assert np.ptp(line.real) == pytest.approx(stroke, abs=0.001)
    assert 100 * np.ptp(line.imag) / stroke == pytest.approx(percent, abs=0.0005)


def test_peaucelliers_cell_draws_an_exact_line():
    joints = {
        "o": {"fixed": (0, 0)},
        "a": {"crank": (20, 0), "radius": 20, "phase": -60},
        "b": {"meet": ("o", "a"), "lengths": (60, 35)},
        "c": {"meet": ("o", "a"), "lengths": (60, 35), "side": "right"},
        "p": {"meet": ("b", "c"), "lengths": (35, 35)},
    }
    line = dense(only_curve(Linkage(joints=joints, laps="1/3")), 500)
    np.testing.assert_allclose(line.real, (60**2 - 35**2) / 40)
    assert np.ptp(line.imag) > 60


def test_a_crank_over_a_turntable_is_two_rotors():
    joints = {"a": {"crank": (40, 10), "radius": 12, "speed": 3}}
    curve = only_curve(Linkage(joints=joints, turntable="2/7", paper_center=(10, 10)))
    rotors = only_curve(Rotors(arms=["30mm@-2/7", "12mm@19/7"]))
    assert (curve.span, curve.symmetry) == (rotors.span, rotors.symmetry)
    np.testing.assert_allclose(dense(curve, 500), dense(rotors, 500), atol=1e-9)


HUB = {
    "a": {"crank": (0, 0), "radius": 10},
    "b": {"crank": (0, 0), "radius": 40, "speed": -4},
    "p": {"meet": ("a", "b"), "lengths": (45, 30)},
}


@pytest.mark.parametrize(
    ("machine", "laps", "order"),
    [
        (Linkage(teeth=(150, 72)), 12, 25),
        (Linkage(teeth=(144, 48, 72)), 1, 1),
        (Linkage(teeth=(120, 48, 32)), 4, 5),
        (Linkage(speeds=(2, 3)), 2, 1),
        (four_bar(turntable="-2/7"), 2, 7),
        (Linkage(joints=HUB), 1, 5),
        (Linkage(joints=HUB, turntable="1/2"), 1, 10),
        (Linkage(joints=HUB, paper_center=(9, 0), turntable="1/2"), 1, 2),
        (
            Linkage(joints=HUB | {"idle": {"crank": (9, 9), "radius": 1, "speed": 0.3}}, nib="p"),
            1,
            5,
        ),
    ],
)
def test_closure_and_symmetry_come_from_the_speeds(machine, laps, order):
    curve = only_curve(machine)
    points = dense(curve, 6001)
    assert (curve.laps, curve.symmetry) == (laps, order)
    assert symmetry_order(points, most=25, within=0.05) == order
    assert abs(points[0] - points[-1]) < 1e-9
    assert all(abs(curve.at(curve.span[1] / n) - points[0]) > 0.01 for n in range(2, 13))


@pytest.mark.parametrize(
    ("machine", "rule", "message"),
    [
        (four_bar(bars=(30, 25)), "out-of-reach", "crank a at 180 degrees.* 60 mm .* only 55 mm"),
        (four_bar(bars=(70, 35), phase=77), "out-of-reach", "crank a at 0 .* fold only to 35 mm"),
        (four_bar(bars=(30, 29.9999), phase=3.3), "out-of-reach", "crank a at 180 degrees"),
        (four_bar(bars=(35, 25), phase=3.3), "dead-point", "crank a at 180 .* straightens"),
        (four_bar(ground=15, bars=(40, 40), phase=3.3), "dead-point", "crank a at 0 degrees"),
        (four_bar(elbow={"limits": (30, 82)}), "angle-limit", "82.8.* at 180 degrees"),
    ],
)
def test_a_jam_is_refused_with_its_joint_and_angle_and_check_frees_it(machine, rule, message):
    with pytest.raises(GearartError, match=f"^joints.c: .*{message}"):
        gearart.draw(machine)
    (finding,) = gearart.check(machine).findings
    assert (finding.rule, finding.severity, finding.field) == (rule, "error", "joints.c")
    assert finding.changes and gearart.check(machine, **finding.changes).drawable


@pytest.mark.parametrize(
    ("pivot", "rod", "rule", "message"),
    [
        ((0, 15), {}, "dead-point", "crank a at 90 degrees"),
        ((40, 0), {"rod": 54}, "out-of-reach", "crank a at 180 degrees.* 55 mm"),
        ((30, 0), {"limits": (-29, 31)}, "angle-limit", "-30 degrees with crank a at 60 degrees"),
        ((-30, 0), {"limits": (151, 211)}, "angle-limit", "150 degrees with crank a at 240 deg"),
    ],
)
def test_so_is_a_rod(pivot, rod, rule, message):
    joints = {"a": {"crank": (0, 0), "radius": 15, "phase": 1}, "b": {"fixed": pivot}}
    machine = Linkage(joints=joints | {"p": {"slide": ("a", "b"), "distance": 50, **rod}})
    (finding,) = gearart.check(machine).findings
    assert finding.rule == rule and re.search(message, finding.message)
    assert finding.changes and gearart.check(machine, **finding.changes).drawable


def test_a_jam_is_found_where_two_cranks_meet_once_in_a_thousand_turns():
    def pintograph(arm):
        a = {"crank": (-50, 0), "radius": 20}
        b = {"crank": (50, 0), "radius": 20, "speed": "1.001"}
        return Linkage(joints={"a": a, "b": b, "p": {"meet": ("a", "b"), "lengths": (arm, arm)}})

    assert pintograph(70.001).curves()
    with pytest.raises(GearartError, match=r"cranks a at 1(79|80).* and b at (359|0)"):
        pintograph(69.999).curves()


def test_a_jam_is_found_within_the_flick_of_a_rod_past_its_pivot():
    joints = {
        "a": {"crank": (0, 0), "radius": 15, "phase": 2},
        "b": {"fixed": (15.001, 0)},
        "tip": {"slide": ("a", "b"), "distance": 40},
        "pin": {"fixed": (-60, 0)},
        "p": {"meet": ("tip", "pin"), "lengths": (57, 57)},
    }
    with pytest.raises(GearartError, match=r"joints.p: cannot reach .* at 0 degrees.* 115 mm"):
        Linkage(joints=joints).curves()


@given(st.floats(31, 60), st.floats(31, 60), strategies.angles)
def test_check_reports_the_angles_that_the_joints_show(first, second, phase):
    machine = four_bar(bars=(first, second), phase=phase)
    a, b, c, _ = machine.joints_at(np.linspace(0, 1, 4001)).values()
    angles = np.abs(np.angle((a - c) / (b - c), deg=True))
    verdict = gearart.check(machine)
    told = re.search(r"c opens from (\S+) to (\S+) degrees: it is (\S+) deg", verdict.notes[0])
    margin = min(angles.min(), 180 - angles.max())
    assert [*map(float, told.groups())] == pytest.approx(
        [angles.min(), angles.max(), margin], abs=0.06
    )
    assert [f.rule for f in verdict.findings] == ["near-dead-point"] * bool(margin < 20)
    for finding in verdict.findings:
        assert not gearart.check(machine, **finding.changes).findings


def test_a_swing_between_samples_stays_on_the_page_and_is_warned_of():
    joints = {"a": {"crank": (0, 0), "radius": 30, "phase": 225}, "b": {"fixed": (30.3, 0)}}
    joints["p"] = {"slide": ("a", "b"), "distance": 80}
    machine = Linkage(joints=joints, turntable="-2/5")
    bounds = gearart.draw(machine, fit=True, page="21x21cm").bounds
    assert np.abs(np.array(bounds) - 105).max() == pytest.approx(95, abs=0.011)
    (finding,) = gearart.check(machine).findings
    assert finding.rule == "near-dead-point" and "within 0.3 mm" in finding.message


def test_a_crank_that_cannot_go_around_is_offered_fewer_laps():
    crank = Linkage(joints={"a": {"crank": (0, 0), "radius": 9, "speed": -2, "limits": (-90, 10)}})
    (finding,) = gearart.check(crank).findings
    assert 0.2 < float(finding.changes["laps"]) < 0.25


def test_check_does_not_pass_a_pen_that_never_moves():
    assert [f.rule for f in gearart.check(four_bar(nib="b")).findings] == ["still"]


def test_a_figure_that_is_only_off_center_is_told_where_to_go():
    with pytest.raises(GearartError, match="off the 210 x 297 mm page; add --position") as refusal:
        gearart.draw(four_bar(distance=150))
    position = re.search(r"--position (\S+)", str(refusal.value))[1]
    assert gearart.draw(four_bar(distance=150), position=position).length > 100


def test_a_bar_that_would_stretch_is_drawn_as_a_rod_with_a_warning():
    stretched = {"joints.p.along": "a,b"}
    with pytest.warns(GearartWarning, match="joints.p.along: .* from 30 to 60 mm apart"):
        drawing = gearart.draw(four_bar(nib="p"), **stretched)
    (finding,) = gearart.check(drawing.design).findings
    mended = gearart.draw(drawing.design, **finding.changes)
    assert mended.design.figures[0].machine.joints["p"].slide == ("a", "b")
    assert mended.length == drawing.length


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('["a", "b"]', '["a", "p"]', "joints.c.meet: c hangs on p, which hangs on c"),
        ('["a", "b"]', '["a", "c"]', "joints.c.meet: c hangs on c"),
        ('["a", "b"]', '["a", "bb"]', "joints.c.meet: 'bb' .* did you mean b"),
        ('["a", "b"]', '["a", "A"]', "joints.c.meet: names a twice"),
        ('"p"', '"q"', "nib: 'q' .* a, b, c, p"),
        (
            'nib = "p"\n\n[figure.joints]',
            "[figure.joints]\nq = {crank=[0,0], radius=1}",
            "nib: is m",
        ),
        (', radius = "15mm"', "", "joints.a.radius: is missing"),
        ("{ fixed", "{ radius = 3, fixed", "joints.b.radius: has no place beside fixed"),
        ("{ fixed", "{ crank = [0, 0], fixed", "joints.b: has both fixed and crank"),
        ("lengths", "lenghts", "joints.c: 'lenghts' .* did you mean lengths"),
        ('side = "left"', "limits = [90, 30]", "joints.c.limits: 90 to 30 is no range"),
        ("b = {", "A = {", "joints.a: is given twice"),
        ("b = {", '"b.1" = {', "'b.1' is not a name"),
        ('"80mm" }', '"80mm" }\npens = ["red"]', "pens: is not for joints; move it just below"),
        ('nib = "p"', 'preset = "cycloid"', "preset: cycloid has no effect beside joints"),
        ('speed = "1"', "speed = 0", "the pen never moves; hang the nib on a crank"),
        ('nib = "p"', 'turntable = "0.333333333"', "laps: the fastest part would turn"),
    ],
)
def test_bad_joints_get_one_message(cli, folder, old, new, message):
    (folder / "d.toml").write_text(FILE.replace(old, new))
    outcome = cli("draw d.toml -o d.svg")
    assert outcome.status == 2 and re.search(message, outcome.err), outcome.err
    assert outcome.err.count("\n") == 1


def test_joints_take_any_order_and_case_and_can_be_typed_on_one_line(folder):
    head, joints = FILE.split("[figure.joints]\n")
    (folder / "d.toml").write_text(
        f"{head}[figure.joints]\n" + "\n".join(joints.upper().splitlines()[::-1])
    )
    expected = gearart.draw(four_bar()).layers[0].lines[0]
    for drawing in (
        gearart.draw("d.toml"),
        gearart.draw("linkage", joints=", ".join(joints.splitlines())),
    ):
        np.testing.assert_array_equal(drawing.layers[0].lines[0], expected)


def test_paths_and_sweeps_reach_into_a_preset():
    plain = gearart.draw("linkage", teeth="120,48", preset="cycloid")
    same = gearart.draw(plain.design, **{"joints.crank.phase": 90})
    machine = same.design.figures[0].machine
    assert (machine.preset, machine.joints["crank"].speed) == (None, Fraction(-120, 48))
    assert same.length == plain.length
    swept = gearart.draw(plain.design, sweep="joints.crank.radius=10..30", copies=3)
    widths = [np.ptp(np.abs(line - (105 + 148.5j))) for line in swept.layers[0].lines]
    assert np.divide(widths, widths[0]) == pytest.approx([1, 2, 3], rel=0.05)


def test_a_presets_options_choose_it_and_are_refused_on_the_other():
    assert gearart.draw("linkage", speeds="2,3").design.figures[0].machine.preset == "pintograph"
    with pytest.raises(GearartError, match="teeth: is for a cycloid"):
        Linkage(preset="pintograph", teeth=(150, 72))
    with pytest.raises(GearartError, match=r"turntable: .* give --teeth"):
        Linkage(preset="cycloid", turntable=1)


@given(st.lists(st.integers(12, 300), min_size=2, max_size=3))
def test_the_cycloid_machine_runs_with_any_gears(teeth):
    curve = only_curve(Linkage(teeth=teeth, laps=2))
    assert np.abs(dense(curve, 2000)).max() < 95
