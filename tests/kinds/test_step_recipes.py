"""Recipes of several steps, against the textbook's curves and what their authors report."""

import json
import re
import tomllib

import numpy as np
import pytest

import gearart
from gearart import Figure, GearartError, GearartWarning, Kit, Nested, Spiro
from tests.measure import dense, drawn, farthest, gap, only_curve

MODULE = 0.635


def steps_of(cli, words):
    outcome = cli(f"info {words} --json --max-passes 1000")
    assert (outcome.status, outcome.err) == (0, "")
    return json.loads(outcome.out)["steps"]


def hypotrochoid(ring, wheel, hole, start):
    big, small = MODULE * ring / 2, MODULE * wheel / 2
    t = np.linspace(0, 2 * np.pi * wheel / np.gcd(ring, wheel), 8001)
    arm = small - 2.54 - MODULE * (hole - 1)
    z = (big - small) * np.exp(1j * t) + arm * np.exp(-1j * t * (big - small) / small)
    return 1j * z * np.exp(2j * np.pi * start / ring)


def run(ring, wheel, holes, rights, pens):
    return [(ring, wheel, *step) for step in zip(holes, [-n for n in rights], pens, strict=True)]


# Spirograph's booklet, as Nevin Williams lists it in spirograph_framework_toolkit, by his numbers.
# Each step is a ring, a wheel, a hole, the teeth to the right, and a pen.
PUBLISHED = {
    19: (
        "--ring 96 --wheel 60 --hole 1-5 --shift 0x5,-4x5,-8x5 --pens redx5,bluex5,greenx5",
        run(
            96,
            60,
            [1, 2, 3, 4, 5] * 3,
            [0] * 5 + [4] * 5 + [8] * 5,
            ["red"] * 5 + ["blue"] * 5 + ["green"] * 5,
        ),
    ),
    21: (
        "--ring 96 --hole 1 --sweep wheel=40,56 --sweep shift=0..-2;-4..-6 --pens bluex3,redx3",
        run(96, 40, [1] * 3, [0, 1, 2], ["blue"] * 3)
        + run(96, 56, [1] * 3, [4, 5, 6], ["red"] * 3),
    ),
    27: (
        "--ring 105 --wheel 45 --hole 1,3,5,7,9,11,13,15,13,11,9,7,6,3,1 --shift -1 "
        "--pens greenx7,redx8",
        run(
            105,
            45,
            [1, 3, 5, 7, 9, 11, 13, 15, 13, 11, 9, 7, 6, 3, 1],
            range(15),
            ["green"] * 7 + ["red"] * 8,
        ),
    ),
    30: (
        "--ring 96 --sweep wheel=32,52,84 --sweep hole=5;19;25 --sweep shift=0..-31;0;0 "
        "--pens redx8,greenx8,bluex8,orangex8,redx2",
        run(96, 32, [5] * 32, range(32), np.repeat(["red", "green", "blue", "orange"], 8))
        + run(96, 52, [19], [0], ["red"])
        + run(96, 84, [25], [0], ["red"]),
    ),
    31: (
        "--ring 96 --wheel 56 --hole 4,5,9,10,14,15,1,2,6,7 --shift 0x6,-4x4 --pens redx6,bluex4",
        run(
            96, 56, [4, 5, 9, 10, 14, 15, 1, 2, 6, 7], [0] * 6 + [4] * 4, ["red"] * 6 + ["blue"] * 4
        ),
    ),
}


@pytest.mark.parametrize("number", PUBLISHED)
def test_a_published_recipe_is_one_figure(cli, number):
    words, expected = PUBLISHED[number]
    assert cli(f"draw spiro {words} --no-sort -o r.toml")[::2] == (0, "")
    steps = steps_of(cli, "r.toml")
    names = "ring", "wheel", "hole", "start", "pen"
    assert [tuple(step[name] for name in names) for step in steps] == expected
    assert all(s["laps"] == s["wheel"] / np.gcd(s["ring"], s["wheel"]) for s in steps)
    drawing = gearart.draw("r.toml")
    lines = {layer.name: iter(layer.lines) for layer in drawing.layers}
    for *gears, pen in expected:
        line, true = (next(lines[pen]) - (105 + 148.5j)).conj(), hypotrochoid(*gears)
        assert abs(line[0] - true[0]) < 0.002 and farthest(line, true) < 0.012
    assert len(drawing.design.figures) == 1 and gearart.check("r.toml")


def test_a_published_recipe_changes_its_pen_after_two_laps(cli):
    """From willemsplanet.com, 6 August 2019: pink for 2 cycles and black for 7, taken as laps."""
    gears = "spiro --kit wild-gears --ring 96 --wheel 35 --hole 1 --pens pink,black --no-sort"
    words = f"{gears} --sweep skip=0,2 --sweep laps=2,7"
    assert [(s["pen"], s["skip"], s["laps"]) for s in steps_of(cli, words)] == [
        ("pink", 0, 2),
        ("black", 2, 7),
    ]
    cli(f"draw {words} -o r.toml")
    pink, black = drawn(gearart.draw("r.toml"))
    nine = dense(only_curve(Spiro(kit="wild-gears", ring=96, wheel=35, hole=1, laps=9)))
    assert abs(pink[-1] - black[0]) < 0.002 and gap(np.append(pink, black), nine) < 0.012


def test_an_inner_wheel_started_half_a_tooth_on_loses_its_mirror():
    """Glagolj, "Second order roulette", needed that start to match a drawing on paper."""
    gears = Nested(kit="wild-gears", train="140:135,60:24", reach=0.74)
    plain, turned = (gearart.symmetry(gears.replace(phase=f"{n}teeth")) for n in (0, 0.5))
    assert plain.order == turned.order == 14
    assert (len(plain.mirror_axes), len(turned.mirror_axes)) == (14, 0)


@pytest.mark.parametrize(
    ("hole", "shift", "expected"),
    [
        ("1x2,3x2", 2, [(1, 0), (1, 2), (3, 4), (3, 6)]),
        (1, "0,1,-1", [(1, 0), (1, 1), (1, -1)]),
        ("1x2,2 X 2", [3, -3], [(1, 3), (1, -3), (2, 3), (2, -3)]),
        ("1-2x2", "1..\N{MINUS SIGN}2", [(1, 1), (2, 0), (1, -1), (2, -2)]),
        (4, [5], [(4, 5)]),
        (None, "0,4", [(None, 0), (None, 4)]),
    ],
)
def test_holes_and_starts_as_people_write_them(folder, hole, shift, expected):
    machine = Spiro(ring=96, wheel=56, hole=hole, shift=shift)
    gearart.draw(machine).save("r.svg")
    assert gearart.load("r.svg").figures[0].machine == machine
    assert [(step.hole, step.start) for step in gearart.report("r.svg").steps] == expected


def test_a_list_of_starts_outlives_a_new_reach(folder):
    gearart.draw("spiro", ring=96, wheel=56, hole=1, shift="0,1,-1").save("r.toml")
    assert len(drawn(gearart.draw("r.toml", reach=0.5))) == 3
    assert len(drawn(gearart.draw("r.toml", sweep="reach=0.5,0.6"))) == 6


def test_teeth_of_rotation_of_phase_and_of_shift_are_one_move(folder):
    gears = {"ring": 96, "wheel": 56, "reach": 0.8, "module": 1}
    (shifted,) = drawn(gearart.draw("spiro", shift=[3], **gears))
    for way in ({"rotation": "3teeth"}, {"phase": "3 Teeth"}, {"rotation": 11.25}):
        gearart.draw("spiro", **gears, **way).save("r.toml", overwrite=True)
        assert farthest(*drawn(gearart.draw("r.toml")), shifted) < 0.02


def test_teeth_follow_the_ring(cli):
    assert Figure(Spiro(ring=96), rotation="6teeth").rotation == 22.5
    cli("draw spiro --ring 96 --wheel 30 --rotation 6teeth -o r.toml")
    assert gearart.draw("r.toml", ring=120).design.figures[0].rotation == 18
    assert [s["start"] for s in steps_of(cli, "r.toml --kit spirograph --sweep ring=96,105")] == [
        6,
        6,
    ]


@pytest.mark.parametrize(
    ("sweep", "starts"),
    [("0..3teeth", [0, 1, 2, 3]), ("2..-2teeth:2", [2, 0, -2]), ("0,1,5teeth", [0, 1, 5])],
)
def test_a_sweep_in_teeth(cli, sweep, starts):
    cli(f"draw spiro --ring 96 --wheel 56 --hole 1 --sweep rotation={sweep} -o r.toml")
    assert [step["start"] for step in steps_of(cli, "r.toml")] == starts


@pytest.mark.parametrize(
    ("words", "wheels"),
    [
        ("--sweep wheel=40..56", [40, 42, 45, 48, 50, 52, 56]),
        ("--sweep wheel=60..40:5", [60, 50, 45, 40]),
        ("--sweep wheel=40..60 --copies 3", [40, 50, 60]),
        ("--sweep wheel=41..57 --copies 2", [42, 56]),
        ("--across wheel=24..33 --fit", [24, 30, 32]),
    ],
)
def test_a_range_visits_only_the_parts_of_its_kit(cli, words, wheels):
    assert cli(f"draw spiro --kit spirograph --ring 105 {words} -o r.toml").status == 0
    assert [step["wheel"] for step in steps_of(cli, "r.toml")] == wheels


def test_a_range_in_a_train_visits_only_wheels_with_that_cutout():
    figure = Figure(Nested(kit="wild-gears", train="120:96,40:32"), sweep="train.1.wheel=60..110")
    assert [copy.machine.train[0][1] for copy in figure.all_copies()] == [80, 96]


@pytest.mark.parametrize(
    "machine",
    [
        Spiro(ring=96, wheel=36, module=1),
        Spiro(ring=96, wheel=36, wheel_shape="ellipse:0.8", slack=1),
        Nested(kit="wild-gears", train="120:96,40:32"),
    ],
    ids=["round", "shaped", "train"],
)
def test_the_parts_of_a_figure_make_the_whole(machine):
    parts = machine.replace(laps=1.25), machine.replace(skip=1.25)
    first, rest = (dense(only_curve(part), 4001) for part in parts)
    assert abs(first[-1] - rest[0]) < 1e-6 and abs(rest[-1] - first[0]) < 1e-6
    assert gap(np.append(first, rest), dense(only_curve(machine))) < 0.02
    assert machine.replace(skip=f"{machine.teeth_per_turn // 4 * 5}teeth") == parts[1]


@pytest.mark.parametrize("teeth", [0, 7, 150])
def test_a_held_carrier_is_a_ring_that_rolling_has_moved(teeth):
    held = Nested(train="120:96,40:32", offset=0.45, module=1, drive="held", skip=f"{teeth}teeth")
    points = dense(only_curve(held))[:-1]
    cutout = only_curve(Spiro(ring=120, wheel=96, reach=0.45, module=1)).at(teeth / 120)
    alone = dense(only_curve(Spiro(ring=40, wheel=32, reach=0.75, module=1)))[:-1]
    spin = np.exp(2j * np.pi * (teeth / 120 - teeth / 96))
    assert np.allclose(points, cutout + spin * alone)
    assert held.replace(skip=0, shift="0,40,80").predicted_symmetry() == 3


SHAPED = Nested(train="210:160,81:48", offset=0.4, wheel_shape="triangle:64/36", module=1, laps=2)


@pytest.mark.parametrize("drive", ["hand", "geared", "held"])
def test_a_shaped_wheel_in_a_train_becomes_a_round_one(drive):
    gears = SHAPED.replace(drive=drive, slack=1, phase=20)
    nearly, round_ = (only_curve(gears.replace(wheel_shape=s)) for s in ("ellipse:0.9999", "round"))
    assert gap(dense(nearly, 4001), dense(round_)) < 0.02
    assert farthest(dense(only_curve(gears), 500), dense(round_)) > 1


@pytest.mark.parametrize("drive", ["hand", "geared", "held"])
def test_the_pen_of_a_shaped_train_is_in_its_wheel(drive):
    gears = SHAPED.replace(drive=drive, skip="9teeth", shift="0,5")
    curve = gears.curves()[1]
    times = np.linspace(*curve.span, 50)
    *_, wheel, spoke = gears.scene(1)(times).props
    assert np.allclose(wheel.centers + wheel.turns * spoke.outlines[1][1], curve.at(times))


def test_a_shaped_train_closes_as_predicted_and_is_checked_and_cut():
    gears = Nested(kit="wild-gears", train="160:128,54:48", wheel_shape="triangle:64/36")
    assert "too-flat" in {finding.rule for finding in gearart.check(gears).findings}
    gears = Nested(train="150:120,72:48", offset=0.3, wheel_shape="triangle:64/36", module=1.5)
    assert gearart.symmetry(gears).order == gears.predicted_symmetry() == 5
    assert gearart.check(gears) and len(gearart.parts(gears).names) == 3


def test_a_part_named_by_side_and_corner_takes_the_gears_that_its_maker_says():
    """By wildgears.com, its triangle 64/36 needs a ring of 64, and takes wheels under 36."""
    for shape in ("triangle:64/36", "polygon:3:64/36"):
        assert Spiro(wheel_shape=shape).wheel == 48
        assert [bool(Spiro(ring=n, wheel_shape=shape).misfit()) for n in (63, 65)] == [True, False]
        fits = [not Spiro(ring_shape=shape, wheel=n).misfit() for n in (35, 37)]
        assert fits == [True, False]
    assert gearart.check("spiro", kit="wild-gears", ring=96, wheel_shape="triangle:64/36")


def test_a_kit_has_slack_but_a_saved_design_keeps_its_own(folder):
    gears = {"ring": 108, "wheel": 63, "hole": 1, "kit": "wild-gears"}
    loose, tight = (gearart.draw("spiro", **gears, **slack) for slack in ({}, {"slack": 0}))
    assert np.abs(*drawn(loose)).max() - np.abs(*drawn(tight)).max() == pytest.approx(1.3, abs=0.01)
    assert gearart.check(loose.design).findings == ()
    tight.save("r.toml")
    assert gearart.draw("r.toml").to_svg() == tight.to_svg()
    assert Spiro(**gears, module=2.166).slack == 2.6
    assert 3.4 <= 1.083 * 63 / 2 - Kit("wild-gears").holes(63)[1] <= 4.6


def test_a_kit_file_that_counts_its_own_holes_has_just_those():
    wheels = [{"teeth": 63, "distances": {"20": "9mm"}}, {"teeth": 56, "holes": 2}]
    kit = Kit({"base": "wild-gears", "wheel": wheels})
    assert dict(kit.holes(63)) == {**Kit("wild-gears").holes(63), 20: 9}
    assert len(kit.holes(56)) == 2


@pytest.mark.parametrize(
    "words",
    [
        "spiro --kit wild-gears --ring 96 --wheel 37 --hole 2",
        "spiro --kit wild-gears --ring 96 --wheel 63 --hole 18",
        "spiro --kit wild-gears --ring 100 --wheel 36 --side outside --page a3",
        "spiro --kit spirograph --ring 96 --wheel 54 --hole 3",
        "spiro --kit wild-gears --ring 96 --wheel 42 --wheel-shape square:60/30",
        "nested --kit wild-gears --train 120:96,36:24",
    ],
)
def test_the_line_in_a_message_adds_the_missing_part(cli, folder, words):
    status, _, err = cli(f"draw {words}")
    base, line = re.search(r'(base = "\S+") and this line: (.*)', err).groups()
    assert status == 2 and tomllib.loads(line)
    (folder / "mine.toml").write_text(f"format = 1\n{base}\n{line}\n")
    assert cli(f"draw {re.sub('--kit [a-z-]+', '--kit mine.toml', words)}").status == 0


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--hole 1x3,12", "in step 4 of 4, wheel 30 of spirograph has no hole 12"),
        ("--hole 1x8 --shift 0,1,-1", "shift: has 3 starts for 8 holes"),
        ("--hole 1x0", "hole: '0' is too small"),
        ("--hole 1-9x999", "is too many"),
        ("--shift 0,1.5", "shift.2: '1.5' is not whole"),
        ("--skip 5", "skip: the figure closes after 5 laps"),
        ("--wheel 40,56", "--sweep wheel=40,56"),
        ("--hole 1 --sweep wheel=25..29", "holds none of the kit's parts"),
        ("--wheel-shape triangle:64/36", "30 teeth cannot have sides of 64"),
        ("--sweep rotation=5deg..3teeth", "'5deg'"),
    ],
)
def test_refusals(cli, words, message):
    outcome = cli(f"draw spiro --ring 96 {'' if '--wheel ' in words else '--wheel 30'} {words}")
    assert outcome.status == 2 and message in outcome.err


def test_a_fault_names_its_step_after_a_missing_hole():
    findings = gearart.check("spiro", ring=96, wheel=30, hole="12,5,1", slack=1).findings
    assert [(f.rule, f.message[:14]) for f in findings] == [
        ("kit-hole", "in step 1 of 3"),
        ("hole-in-teeth", "in step 3 of 3"),
    ]


def test_what_teeth_and_a_held_drive_need():
    with pytest.raises(GearartError, match="rotation: 3teeth needs"):
        gearart.draw("rotors", rotation="3teeth")
    with pytest.raises(GearartError, match="drive: held needs a carrier"):
        Nested(train="96:40", drive="held")
    with pytest.warns(GearartWarning, match="would retrace"):
        gearart.draw("spiro", ring=96, wheel=56, hole=1, shift="0,8")


def test_find_and_explore_offer_recipes_that_can_be_drawn():
    matches = gearart.find(points=8, steps=5, wheel=60)
    assert [match.recipe for match in matches] == ["nest", "spiral", "ribbon", "feather"]
    for match in matches:
        assert len(drawn(gearart.draw(match.machine))) == 5 and gearart.check(match.machine)
    assert "ribbon" not in {m.recipe for m in gearart.find(points=8, steps=13, wheel=60)}
    found = gearart.explore("spiro", kit="spirograph", drawable=True, count=6, seed=1, rank=False)
    assert any(len({s.start for s in gearart.report(c.design).steps}) > 2 for c in found)
