"""The controls that the studio offers, and what using them does to a design."""

import json
from fractions import Fraction

import pytest
from PIL import ImageColor

import gearart
from gearart import Design, Figure, Harmonograph, Kit, Linkage, Nested, Rig, Rotors, Spiro
from gearart.design.design import SETUP
from gearart.design.figure import PLACEMENT
from gearart.design.toml import write_design
from gearart.kinds.registry import all_kinds
from gearart.studio.jobs import answer
from tests.examples import EXAMPLES
from tests.studio.asking import ask, bare, changed, controls, edited, machine_of, read

ROSE = Design(Spiro(ring=96, wheel=56))
ACTIONS = "add", "up", "list", "drop", "drag", "place", "mend", "fly"


@pytest.mark.parametrize("kind", all_kinds())
def test_every_declared_value_has_a_labelled_control(kind):
    design, found = read(bare(kind)), controls(bare(kind))
    (figure,) = design.figures
    names = (
        all_kinds()[kind].params.keys() - figure.machine.unused_params()
        | PLACEMENT.keys() - figure.unused_params()
    )
    wanted = {f"figure.1.{name}" for name in names} | SETUP.keys() - design.unused_params()
    assert wanted <= found.keys()
    assert all(node["label"] for node in found.values())


@pytest.mark.parametrize("kind", [kind for kind in all_kinds() if kind != "lines"])  # no numbers
def test_each_slider_of_a_machine_changes_it_or_says_why_not(kind):
    text, taken = bare(kind) + "\nduration = 2" * ("duration" in all_kinds()[kind].params), 0
    sliders = {
        path.translate(str.maketrans("", "", "123456789")): (path, node)
        for path, node in controls(text).items()
        if "min" in node and path.split(".")[2:3] and path.split(".")[2] in all_kinds()[kind].params
    }
    for path, node in [*sliders.values()][:10]:
        at = (node["min"] + node["max"]) / 2 if node["at"] is None else node["at"]
        assert node["min"] <= at <= node["max"]
        value = round(at + node["step"] * (1 if at < node["max"] else -1), 9)
        reply = ask("edit", text, edits=[{"path": path, "value": str(value)}])
        if "refusal" not in reply:
            assert read(reply["design"]) != read(text), path
            taken += 1
    assert taken >= 0.7 * min(10, len(sliders)) > 0


@pytest.mark.parametrize("name", EXAMPLES)
def test_opening_a_design_leaves_it_as_it_is(name):
    design = Design(EXAMPLES[name].machine)
    reply = ask("edit", design)
    assert read(reply["design"]) == design and reply["picture"]["layers"]


def test_no_control_of_the_page_is_named_like_one_of_a_figure():
    shown = controls(ROSE)
    of_page = {node["label"] for path, node in shown.items() if path in SETUP}
    of_figure = {node["label"] for path, node in shown.items() if path.startswith("figure.1.")}
    assert of_page and of_figure and not of_page & of_figure


def test_figures_are_added_copied_moved_and_removed():
    design = edited(ROSE, ["figure!add", "rotors"], ["figure.1!copy"], ["figure.2.wheel", "60"])
    design = edited(design, ["figure.3!up"], ["figure.1!remove"])
    first, second = design.figures
    assert (first.machine.kind, second.machine.wheel) == ("rotors", 60)
    assert first.pens != second.pens
    assert ask("edit", design, edits=[{"path": "figure.2", "action": "down"}])["figure"] == 1
    assert "refusal" in ask("edit", ROSE, edits=[{"path": "figure.1", "action": "remove"}])


def test_one_change_to_a_bare_pattern_keeps_the_rest_of_it():
    rosette = machine_of(edited(Design(gearart.Guilloche()), ["figure.1.strands", "3"]))
    assert rosette.with_defaults() == gearart.Guilloche().with_defaults().replace(strands=3)
    moire = machine_of(edited(Design(gearart.Engine()), ["figure.1.lobes", "7"]))
    assert moire.with_defaults() == gearart.Engine().with_defaults().replace(lobes=7)
    straight = Design(gearart.Engine(bed="straight", cuts=(-9, 9), width=50))
    assert machine_of(edited(straight, ["figure.1.bed", "round"])).curves()[0].closed


def test_another_kind_keeps_the_pens_and_the_place():
    design = Design(Figure(Spiro(), pens="red", rotation=5, sweep="reach=0.2..0.4"))
    (figure,) = edited(design, ["figure.1.kind", "harmonograph"]).figures
    assert figure == Figure(Harmonograph(), pens="red", rotation=5)


def test_lists_grow_shrink_and_change_their_order():
    rotors = Design(Rotors(arms=["50@1", "20@-4"]))
    arms = machine_of(edited(rotors, ["figure.1.arms!add"], ["figure.1.arms.2!up"])).arms
    assert [arm.speed for arm in arms] == [-4, 1, -9]
    nested = Design(Nested(train="200:160,100:70"))
    changes = ["figure.1.train.2.wheel", "80"], ["figure.1.train!add"]
    assert machine_of(edited(nested, *changes)).train == ((200, 160), (100, 80), (32, 21))
    listed = edited(Design(Harmonograph(ratio="3:2")), ["figure.1.pendulums!list"])
    (left,) = machine_of(edited(listed, ["figure.1.pendulums.2!remove"])).pendulums
    assert left == machine_of(listed).pendulums[0]


def test_a_joint_is_added_and_given_a_type():
    linkage = Design(Linkage(preset="pintograph", speeds=(1, -2)))
    changes = (
        ["figure.1.joints!list"],
        ["figure.1.joints!add"],
        ["figure.1.joints.j1.type", "along"],
    )
    machine = machine_of(edited(linkage, *changes))
    assert machine.joints["j1"].along and machine.nib == "pen"


def test_a_choice_brings_what_depends_on_it():
    rig = Design(Rig(preset="sims", duration=3))
    changes = (
        ["figure.1.pendulums.1.parts.2.shape", "rod"],
        ["figure.1.pendulums.3.pivot", "lateral"],
    )
    first, _, third = machine_of(edited(rig, *changes)).pendulums
    assert (first.parts[1].radius, first.parts[1].length, third.cross_speed) == (None, 100, None)


def test_a_sweep_stands_in_for_its_value():
    design = edited(ROSE, ["figure.1.sweep!add"], ["figure.1.sweep.1.last", "0.25"])
    assert design.figures[0].sweep == ("reach=0.7..0.25",)
    assert controls(design)["figure.1.reach"]["swept"]
    design = edited(design, ["figure.1.sweep.1.key", "rotation"])
    assert "swept" not in controls(design)["figure.1.reach"]


def test_a_kit_offers_its_own_parts():
    kit = Kit("spirograph")
    design = edited(Design(Spiro(ring=100, wheel=55)), ["figure.1.kit", "spirograph"])
    machine, found = machine_of(design), controls(design)
    assert (machine.ring, machine.wheel, machine.reach) == (96, 56, None)
    assert found["figure.1.hole"]["options"].pop() == "1-6"
    offered = {n: [*map(int, found[f"figure.1.{n}"]["options"])] for n in ("ring", "wheel", "hole")}
    assert offered == {
        "ring": sorted(kit.rings("inside")),
        "wheel": sorted(kit.wheels),
        "hole": sorted(kit.holes(56)),
    }
    small = edited(design, ["figure.1.hole", "19"], ["figure.1.wheel", "24"])
    assert machine_of(small).hole == (max(kit.holes(24)),)
    edit = {"path": "figure.1.wheel", "value": "24"}
    (said,) = ask("edit", Design(machine.replace(hole=19)), edits=[edit])["warnings"]
    assert "hole: has moved" in said
    assert edited(design, ["figure.1.sweep!add"]).figures[0].sweep == ("rotation=0..30",)
    free = machine_of(edited(design, ["figure.1.kit", None]))
    assert (free.kit, free.hole, free.reach) == (None, None, pytest.approx(0.7, abs=0.02))


def test_a_kit_that_lacks_the_hole_can_be_dropped():
    free = machine_of(edited(Design(Spiro(ring=96, wheel=56, hole=90)), ["figure.1.kit", None]))
    assert (free.kit, free.hole, free.reach) == (None, None, 0.7)


def test_typed_values_take_units_and_fractions_and_can_be_left_out():
    rotors = Design(Rotors(arms=["50@1", "20@-4"]), paper_color="black")
    changes = ["figure.1.arms.1.length", "2in"], ["figure.1.arms.2.speed", "-8/3"], ["page", "A3"]
    design = edited(rotors, *changes, ["figure.1.pens", "white, gold"])
    assert [(a.length, a.speed) for a in machine_of(design).arms] == [
        (50.8, 1),
        (20, Fraction(-8, 3)),
    ]
    assert (design.page, len(design.figures[0].pens)) == ((297, 420), 2)
    sized = Design(Spiro(module=1))
    assert machine_of(edited(sized, ["figure.1.module", None])).module is None


@pytest.mark.parametrize(
    ("path", "value", "said"),
    [("figure.1.wheel", "many", "'many'"), ("figure.1.wheel", "96", "96"), ("page", "b9", "'b9'")],
)
def test_a_bad_value_is_refused_at_its_own_path(path, value, said):
    refusal = ask("edit", ROSE, edits=[{"path": path, "value": value}])["refusal"]
    assert refusal["path"] == path and said in refusal["problem"] and "--" not in refusal["problem"]


@pytest.mark.parametrize("kind", ["nested", "linkage"])
def test_no_edit_is_taken_for_a_fault_of_the_server(kind):
    paths = ["", "figure", "figure.9", "figure.1", "figure.x.kind", "caption.3", "title.1"]
    own = ("", "train", "train.1", "train.7.ring", "joints.a.type", "pens.1.x.y", "sweep.1.key")
    paths += (f"figure.1.{path}" for path in (*own, "laps.1.2", "position.1.2", "teeth.1.2"))
    for path in paths:
        for edit in ({"value": {"a": []}}, *({"action": a} for a in ACTIONS)):
            request = {"design": bare(kind), "figure": 0, "edits": [edit | {"path": path}]}
            status, said = answer("edit", json.dumps(request).encode())
            assert status in (200, 400), (path, edit, said)


def test_fit_all_leaves_a_figures_own_fit_alone():
    design = Design(Figure(Rotors(arms=["900@1", "500@3"]), fit=True))
    assert edited(design, ("fit", True), ("fit", False)) == design


@pytest.mark.parametrize(
    ("edit", "sweep"),
    [("1!remove", "arms.1"), ("2!remove", None), ("3!remove", "arms.2"), ("2!down", "arms.3")],
)
def test_a_sweep_stays_with_its_arm(edit, sweep):
    figure = Figure(Rotors(arms=["9@1", "5@3", "2@7"]), sweep="arms.2.phase=0..90", copies=3)
    (after,) = edited(Design(figure), (f"figure.1.arms.{edit}",)).figures
    assert [text.split(".phase")[0] for text in after.sweep] == [sweep] * bool(sweep)


def test_moves_have_sliders_and_keep_their_sweeps_when_reordered():
    design = edited(
        ROSE,
        ["figure.1.moves!add"],
        ["figure.1.moves!add"],
        ["figure.1.moves.2", "travel:circle:3cm"],
        ["figure.1.moves.2.diameter", "40"],
        ["figure.1.sweep!add"],
        ["figure.1.sweep.1.key", "moves.2.diameter"],
        ["figure.1.copies", "2"],
        ["figure.1.moves.2!up"],
    )
    (figure,) = design.figures
    assert [*map(str, figure.moves)] == ["travel:circle:40mm", "turn:1/12"]
    assert (figure.sweep[0].key, figure.copies) == ("moves.1.diameter", 2)
    assert "min" in controls(design)["figure.1.moves.2.turns"]
    assert not edited(design, ["figure.1.moves.1!remove"]).figures[0].sweep


def test_an_added_machine_has_its_own_controls():
    design = edited(ROSE, ["figure.1.moves", "add:spiro"], ["figure.1.moves.1.reach", "0.3"])
    assert design.figures[0].moves[0].figure.machine.reach == 0.3


@pytest.mark.parametrize("follow", ["", 'follow = { kind = "rotors", arm = ["58mm@1", "26mm@6"] }'])
def test_the_controls_of_a_followed_figure_reach_into_its_lists(follow):
    design = edited(
        read(f"{bare('robot')}\n{follow}"),
        ["figure.1.follow.arms.2!copy"],
        ["figure.1.follow.arms.3.length", "4"],
        ["figure.1.follow.position.1", "3"],
        ["figure.1.follow.moves!add"],
    )
    (followed,) = machine_of(design).follow.figures
    assert [arm.length for arm in followed.machine.arms] == [58, 26, 4]
    assert (followed.position, len(followed.moves)) == ((3, 0), 1)


def test_a_new_name_in_a_formula_gets_a_slider():
    design = edited(read(bare("formula")), ["figure.1.r", "w + cos(k*t)"])
    assert dict(machine_of(design).let) == {"w": 1, "k": 6}
    assert "min" in controls(design)["figure.1.let.w"]
    assert machine_of(edited(design, ["figure.1.x", "t"])) == gearart.Formula(x="t", y="sin(t)")


def test_a_grid_and_its_sweeps_are_built_from_controls():
    design = edited(
        ROSE,
        ("figure.1.grid", "3x2"),
        ("figure.1.across!add",),
        ("figure.1.across.1.key", "wheel"),
        ("figure.1.down!add",),
        ("figure.1.down.1", "rotation=0..30~5"),
        ("figure.1.down.1.last", "60"),
        ("figure.1.sweep!add",),
        ("figure.1.sweep.1", "side=inside,outside,inside,inside,outside,inside"),
        ("figure.1.hatch", "1mm"),
        ("figure.1.hatch.angle", "20"),
    )
    (figure,) = design.figures
    assert (figure.across, figure.down) == (("wheel=56..60@linear",), ("rotation=0..60~5",))
    assert figure.copy_at(1).machine.side == "outside" and figure.hatch.angle == 20
    found = controls(design)
    assert found["figure.1.wheel"]["swept"] and "figure.1.sweep.1.first" not in found
    assert not edited(design, ("figure.1.across.1!remove",)).figures[0].across


def test_a_recipe_can_be_typed_and_shows_as_typed():
    typed = {"figure.1.hole": "1x3", "figure.1.shift": "0,1,-1", "figure.1.phase": "2teeth"}
    design = edited(ROSE, ("figure.1.kit", "wild-gears"), *typed.items())
    assert {path: controls(design)[path]["value"] for path in typed} == typed
    assert machine_of(design).slack == 1.3


@pytest.mark.parametrize(
    ("machine", "name"),
    [
        (Harmonograph(ratio="3:2", detune=0.004), "pendulums"),
        (Linkage(preset="pintograph", speeds=(1, -2)), "joints"),
    ],
)
def test_dropping_a_list_gives_back_what_it_stood_for(machine, name):
    design, path = Design(machine), f"figure.1.{name}"
    listed = edited(design, [f"{path}!list"])
    assert listed != design
    assert changed(listed, path=path, action="drop", earlier=write_design(design)) == design
    assert not vars(machine_of(edited(listed, [f"{path}!drop"])))[name]


def test_no_control_overwrites_what_the_parts_state():
    listed = edited(Design(Harmonograph(ratio="3:2")), ["figure.1.pendulums!list"])
    found = controls(listed)
    assert "figure.1.pendulums.1.half_life" in found and "figure.1.half_life" not in found

    holes = Design(Spiro(ring=96, wheel=56, hole="1-6"))
    assert controls(holes)["figure.1.reach"]["isReplaced"]
    assert machine_of(edited(holes, ["figure.1.hole", None])).reach == pytest.approx(
        machine_of(holes).reaches[0], abs=1e-3
    )


def test_a_new_pair_keeps_a_typed_offset():
    design = edited(Design(Nested(train="200:160,100:70", offset=0.2)), ["figure.1.train!add"])
    assert machine_of(design).offsets[0] == 0.2 and len(machine_of(design).offsets) == 2


@pytest.mark.parametrize("paper", ["black", "navy", "white", "ivory"])
def test_new_ink_shows_on_the_paper(paper):
    def lightness(color):
        return ImageColor.getcolor(color, "L")

    design = edited(
        ROSE.replace(paper_color=paper), ["figure!add", "rotors"], ["figure.2.pens!add"]
    )
    assert all(abs(lightness(pen.hex) - lightness(paper)) > 110 for pen in design.figures[1].pens)


@pytest.mark.parametrize("kind", ["spiro", "nested", "formula"])
def test_each_shape_kit_and_move_on_offer_is_taken(kind):
    found = controls(bare(kind))
    for path in found.keys() & {
        f"figure.1.{name}" for name in ("kit", "ring_shape", "wheel_shape")
    }:
        for option in found[path]["options"]:
            assert edited(bare(kind), [path, option]).figures
    for offer in filter(lambda offer: offer["text"], found["figure.1.moves"]["offers"]):
        picture = ask("edit", edited(bare(kind), ["figure.1.moves!add", offer["text"]]))["picture"]
        left, top, right, bottom = picture["figures"][0]["box"]
        assert min(right - left, bottom - top) > 30 and 9 < left < right < 201, offer


def test_a_move_does_not_shrink_a_formula_to_a_speck():
    assert not ask("draw", edited(bare("formula"), ["figure.1.moves!add", "travel:line:9cm"]))[
        "advice"
    ]
