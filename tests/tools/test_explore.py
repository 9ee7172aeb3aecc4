import json
from random import Random

import numpy as np
import pytest

import gearart
from gearart import Harmonograph, Rotors, Spiro
from gearart.design.draft import FigureDraft
from gearart.kinds.proposals import ExploreRequest
from gearart.kinds.registry import BUILT_IN, all_kinds, find_kind
from gearart.render.caption import caption_texts
from gearart.tools.explore.merit import measure_merit
from tests.measure import svg_lines


@pytest.fixture(autouse=True)
def small_pool(monkeypatch):
    monkeypatch.setattr("gearart.tools.explore.selection._LEAST_EXTRA", 12)


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def quickly(source, **options):
    return [
        c.design
        for c in gearart.explore(source, **{"count": 4, "seed": 1, "rank": False} | options)
    ]


def test_a_seed_gives_the_same_bytes_with_any_workers(cli, folder):
    runs = {"a": "--seed 1 --workers 1", "b": "--seed 1 --workers 3", "c": "--seed 2 --workers 1"}
    nested = "explore nested --kit wild-gears --page a3 --count 3 --sheet a6"
    for name, words in runs.items():
        assert cli(f"{nested} --out {name} {words}").status == 0
    assert files(folder / "a") == files(folder / "b") != files(folder / "c")
    assert files(folder / "a").keys() == {
        "sheet.svg",
        "sheet.png",
        "001.toml",
        "002.toml",
        "003.toml",
    }


def test_the_sheet_shows_each_cells_design_above_its_label(cli, folder):
    report = json.loads(
        cli("explore harmonograph --count 2 --no-rank --workers 1 --out a --json").out
    )
    text = (folder / report["sheet"]).read_text()
    assert "<text" not in text and "<rect" not in text and "2 labels" in text
    lines = svg_lines(text)
    for cell, thumbnail in zip(report["cells"], lines, strict=False):
        (line,) = gearart.draw(cell["file"]).layers[0].lines
        shapes = [np.abs(np.diff(z)).sum() / np.ptp(z.real) for z in (line, thumbnail)]
        assert shapes[0] == pytest.approx(shapes[1], rel=0.01)
    assert len(lines) > 20


@pytest.mark.parametrize("kind", all_kinds())
def test_every_kind_gives_different_designs_that_draw(kind):
    job = {"duration": 2} if find_kind(kind).simulates else {}
    designs = quickly(kind, pens="teal", page="a5", **job)
    assert len(set(designs)) == 4
    for design in designs:
        drawing = gearart.draw(design, tolerance=0.1)
        assert (drawing.page, drawing.layers[0].name) == ((148, 210), "teal")


@pytest.mark.parametrize("kind", ["spiro", "nested", "rotors"])
def test_a_symmetry_is_held(kind):
    assert [gearart.symmetry(d).order for d in quickly(kind, symmetry=5, count=2)] == [5, 5]


def test_a_harmonograph_gets_that_many_petals():
    for design in quickly("harmonograph", symmetry=7, mode="counter"):
        assert sum(design.figures[0].machine.ratio) == 7


def test_a_kit_drawability_and_a_time_are_held():
    for design in quickly("spiro", kit="spirograph", drawable=True, max_time="1min", ring=96):
        machine = design.figures[0].machine
        assert machine.kit.name == "spirograph" and machine.hole and machine.ring == 96
        assert not gearart.check(design).findings and gearart.report(design).seconds <= 60


def test_variations_stay_near_and_keep_what_is_held():
    base = Harmonograph(ratio="5:3", balance=0.5, phase=20, detune=0.003, duration=20)
    machines = [d.figures[0].machine for d in quickly(base, spread=0.02, phase=20, count=6)]
    assert len({m.balance for m in machines}) > 3
    assert all(abs(m.balance - 0.5) < 0.06 and (m.ratio, m.phase) == ((5, 3), 20) for m in machines)


def test_a_rigs_preset_and_ratio_are_held():
    tunings = [
        gearart.tune(d, detune=0) for d in quickly("rig", preset="sims", ratio="4:3", duration=2)
    ]
    assert all(t.ratio == pytest.approx(4 / 3, rel=1e-4) and len(t.clamps) == 3 for t in tunings)


def test_variations_of_a_simulation_stay_in_tune():
    base = gearart.Table(preset="cords", duration=1)
    machines = [d.figures[0].machine for d in quickly(base, **{"x.start": 70})]
    assert {m.x.start for m in machines} == {70} and len({m.yaw.start for m in machines}) == 4
    for machine in machines:
        assert machine.physics().periods[:3] == pytest.approx(base.physics().periods[:3], rel=0.01)


def test_a_value_inside_a_list_is_held():
    designs = quickly(Rotors(arms=["30mm@1", "10mm@-4"]), **{"arms.1.length": 25})
    first, second = zip(*(d.figures[0].machine.arms for d in designs), strict=True)
    assert {arm.length for arm in first} == {25} and len({arm.length for arm in second}) > 1


@pytest.mark.parametrize("kind", all_kinds())
def test_every_kind_can_be_quick_to_plot(kind):
    assert all(gearart.report(d).seconds <= 120 for d in quickly(kind, max_time="2min", count=2))


def merit(machine, **options):
    return measure_merit(gearart.draw(machine, tolerance=0.1, **options))


@pytest.mark.parametrize(
    ("measure", "poor"),
    [
        ("evenness", Spiro(ring=145, wheel=5)),
        ("clarity", Spiro(ring=1009, wheel=499)),
        ("flow", Rotors(arms=["40mm@1", "30mm@-37", "20mm@61"])),
        ("shape", Spiro(ring=101, wheel=28)),
        ("symmetry", Rotors(arms=["40mm@1", "25mm@2@50", "14mm@-3@10", "6mm@150"])),
    ],
)
def test_each_measure_marks_down_its_fault(measure, poor):
    good, bad = merit(Harmonograph())[0], merit(poor)[0]
    assert getattr(bad, measure) < 0.6 * getattr(good, measure) and bad.score < good.score


def test_a_fingerprint_ignores_turning_but_not_shape():
    star = merit(Harmonograph())[1]
    assert np.linalg.norm(star - merit(Harmonograph(), rotation=31)[1]) < 0.12
    assert np.linalg.norm(star - merit(Harmonograph(ratio="4:3"))[1]) > 0.4


def test_ranking_raises_the_scores():
    ranked, plain = (
        gearart.explore("nested", count=4, seed=3, rank=rank) for rank in (True, False)
    )
    assert ranked[0].score == max(c.score for c in ranked + plain)
    assert sum(c.score for c in ranked) > 1.3 * sum(c.score for c in plain)


def test_too_few_designs_and_older_ones_are_reported(cli, folder):
    (folder / "a").mkdir()
    (folder / "a/009.toml").write_text("mine")
    words = "explore spiro --ring 96 --wheel 56 --hole 3 --count 2 --workers 1 --out a --overwrite"
    outcome = cli(words)
    assert outcome.status == 0 and "only 1 of 2" in outcome.err and "009.toml" in outcome.err
    assert (folder / "a/009.toml").read_text() == "mine" and (folder / "a/001.toml").exists()


def test_a_second_run_goes_on_with_the_numbers_and_keeps_the_first(cli, folder):
    options = "--count 2 --no-rank --workers 1 --out a"
    assert cli(f"explore spiro {options}").status == 0
    (folder / "a/002.toml").unlink()  # the first sheet still shows that number
    first = {path: path.read_bytes() for path in (folder / "a").iterdir()}
    assert "starting at 003" in cli(f"explore a/001.toml {options}").out
    assert all(path.read_bytes() == data for path, data in first.items())
    added = {path.name for path in (folder / "a").iterdir() if path not in first}
    assert added == {"003.toml", "004.toml", "sheet-2.svg", "sheet-2.png"}


@pytest.mark.parametrize(
    ("edition", "editions"),
    [
        ("1/4", ["1/4", "2/4", "3/4"]),
        ("Print 09 of 25", ["Print 09 of 25", "Print 10 of 25", "Print 11 of 25"]),
        ("7", ["7", "8", "9"]),
        ("AP", ["AP"] * 3),
        ("2026/27", ["2026/27"] * 3),
    ],
)
def test_each_design_gets_its_own_number_of_the_edition(edition, editions):
    found = gearart.explore("spiro", count=3, rank=False, seed=1, edition=edition)
    assert [candidate.design.edition for candidate in found] == editions


def test_an_edition_bounds_the_count():
    with pytest.raises(gearart.GearartError, match="leaves numbers for 2 designs, not 3"):
        gearart.explore("spiro", count=3, edition="3/4")
    assert len(gearart.explore("spiro", rank=False, seed=1, edition="3/4")) == 2


def test_an_edition_is_prints_that_their_own_seeds_make_again(cli, folder):
    field = {"ring": 96, "wheel": 36, "grid": "2x2", "sweep": "rotation=0~20", "page": "a6"}
    gearart.draw("spiro", **field).save("field.toml")
    assert cli("explore field.toml --edition 1/3 --no-rank --seed 5 --workers 1 -o run")[::2] == (
        0,
        "",
    )
    prints = [gearart.load(folder / f"run/00{n}.svg") for n in (1, 2, 3)]
    seeds = [design.figures[0].seed for design in prints]
    assert len({*seeds}) == 3 and all(d.figures[0].grid == (2, 2) for d in prints)
    assert caption_texts(prints[2]) == [f"3/3, seed {seeds[2]}"]
    (again,) = gearart.explore("field.toml", edition="3/3", rank=False, seed=seeds[2])
    assert gearart.draw(again.design).to_svg() == (folder / "run/003.svg").read_text()


@pytest.mark.parametrize(
    ("kind", "preset"), [("guilloche", "border"), ("guilloche", "background"), ("engine", "basket")]
)
def test_a_held_preset_still_gives_different_designs(kind, preset):
    assert len(gearart.explore(kind, preset=preset, count=2, rank=False, seed=1, page="a6")) == 2


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("spiro --edition 4/3", "edition: '4/3' is past its last print"),
        ("spiro --count 0", "count: '0' is too small"),
        ("spiro --spread 0.1", "spread: 0.1 is only for variations"),
        ("spiro --kit spirograph --symmetry 11 --count 1", "symmetry: no design of order 11"),
        ("nested --kit spirograph", "kit: spirograph has no wheel with a cut-out"),
        ("spiro --symmetry 7 --clip rect:15x5cm --count 1", "symmetry: no design"),
        ("spiro --caption recipe --caption-size 60 --count 1", "caption: "),
        ("harmonograph --max-time 1s --count 1", "max_time: no design"),
        ("harmonograph --kit spirograph", "'kit' is not a setting of harmonograph"),
    ],
)
def test_bad_input_is_named(cli, folder, words, message):
    outcome = cli(f"explore {words} --workers 1")
    assert outcome.status == 2 and message in outcome.err and not any(folder.iterdir())


@pytest.mark.parametrize("kind", BUILT_IN)
def test_proposals_cope_with_any_order_and_room(kind):
    orders = [*range(1, 13), *range(13, 900, 47)]
    for order in orders[:: 6 if find_kind(kind).simulates else 1]:
        values = find_kind(kind).propose(ExploreRequest(Random(order), {}, order, 1 / order))
        assert FigureDraft(find_kind(kind), values).build().machine.kind == kind


@pytest.mark.parametrize(
    "held",
    [{"ring_shape": "track:32@120,56:3"}, {"wheel_shape": "bar", "kit": "spirograph-deluxe"}],
)
def test_held_shapes_get_gears_that_fit_them(held):
    for design in quickly("spiro", count=2, **held):
        rules = {finding.rule for finding in gearart.check(design).findings}
        assert not rules & {"too-flat", "kit-part", "wheel-fit"}


def test_variations_of_a_linkage_keep_its_speeds_and_what_is_held():
    source = gearart.Linkage(teeth=(120, 48, 32))
    machines = [d.figures[0].machine for d in quickly(source, **{"joints.crank.radius": 20})]
    assert {(m.curves()[0].symmetry, m.joints["crank"].radius) for m in machines} == {(5, 20)}
    assert len({m.joints["pen"] for m in machines}) == 4


@pytest.mark.parametrize(
    "words", ["rig --duration 1000000", "spiro --ring 99991 --wheel 49999 --tolerance 0.001"]
)
def test_values_past_a_limit_are_refused_before_any_trial(cli, monkeypatch, words):
    monkeypatch.delattr("gearart.tools.explore.selection.try_candidate")
    status, _, err = cli(f"explore {words}")
    assert status == 2 and "the limit is" in err


def test_no_variation_runs_off_its_page(cli):
    assert (
        cli(
            "explore gallery:harmonograph-veil --count 4 --no-rank --seed 1 -o a --workers 1"
        ).status
        == 0
    )
    assert cli("draw a/002.toml --tolerance 0.5").status == 0
