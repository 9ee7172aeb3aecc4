import json

import numpy as np
import pytest
import shapely
import vpype_cli

import gearart
from gearart import Figure, GearartWarning, Lines, Rotors, Spiro, Text
from gearart.design.labels import label_of
from gearart.geometry.flatten import Flattener
from tests.measure import drawn, farthest

DOT = Rotors(arms=["3mm@1"])
ARROW = Lines([(0, 0), (0, 5)])


def lines(source, **options):
    return drawn(gearart.draw(source, sort=False, **options))


def middle(line):
    return complex(line.real.min() + line.real.max(), line.imag.min() + line.imag.max()) / 2


def middles(source, **options):
    return np.array([*map(middle, lines(source, **options))])


def radii(source, **options):
    return [np.ptp(line.real) / 2 for line in lines(source, **options)]


@pytest.mark.parametrize(
    ("style", "step", "expected"),
    [
        ("square", "20mm,3cm", [-10 + 15j, 10 + 15j, -10 - 15j, 10 - 15j]),
        ("brick", "2cm", [-15 + 10j, 5 + 10j, -5 - 10j, 15 - 10j]),
        ("hex", 20, [-15 + 8.66j, 5 + 8.66j, -5 - 8.66j, 15 - 8.66j]),
    ],
)
def test_cells_are_centered_and_in_reading_order(style, step, expected):
    found = middles(DOT, grid="2x2", grid_style=style, grid_step=step, position=(7, -9))
    np.testing.assert_allclose(found - (7 - 9j), expected, atol=0.02)


def test_the_grid_fills_the_page_and_each_figure_its_cell():
    found = lines("spiro", ring=96, across="wheel=24,72,40,60", grid="4x5")
    columns, rows = 47.5 * (np.arange(4) - 1.5), 55.4 * (2 - np.arange(5))
    np.testing.assert_allclose(
        [*map(middle, found)], (columns + 1j * rows[:, None]).ravel(), atol=0.02
    )
    np.testing.assert_allclose([np.ptp(line.real) for line in found], 0.9 * 47.5, rtol=0.01)


def test_hex_cells_are_equally_far_from_six_neighbors():
    found = middles(DOT, grid="5x7", grid_style="hex")
    distances = np.sort(np.abs(found - found[17]))[1:8]
    np.testing.assert_allclose(distances[:6], 190 / 5.5, atol=0.02)
    assert distances[6] > 1.7 * distances[0]


@pytest.mark.parametrize("style", ["square", "brick", "hex"])
@pytest.mark.parametrize(
    "more",
    [
        {"scale": 2.2},
        {"sweep": ["position=0,0~4mm", "rotation=0~90"]},
        {"label": "recipe", "caption": "recipe"},
        {"around": 3, "around_radius": 5, "position": (20, -30)},
    ],
)
def test_a_grid_of_no_stated_size_keeps_inside_the_margin(style, more):
    left, top, right, bottom = gearart.draw(
        "spiro", wheel=36, grid="3x4", grid_style=style, **more
    ).bounds
    assert min(left, top) >= 10 and right <= 200 and bottom <= 287
    assert right - left > 110


def test_sweeps_fill_cells_columns_and_rows():
    def sizes(**options):
        return pytest.approx(radii(DOT, **options), abs=0.02)

    assert sizes(grid="3x2", sweep="arms.1.length=1..6") == [1, 2, 3, 4, 5, 6]
    assert sizes(across="arms.1.length=1,2,3", down="scale=1,2") == [1, 2, 3, 2, 4, 6]
    assert sizes(grid="2x1", sweep="scale=1,2", stack=True) == [3, 6, 3, 6]
    assert sizes(along="line:10cm", sweep="scale=1,3,2") == [3, 9, 6]
    assert sizes(along="line:10cm", repeats=2, sweep="scale=1,2", stack=True) == [3, 3, 6, 6]


def test_a_fit_keeps_stated_sizes_in_proportion():
    small, large = radii(DOT, across="arms.1.length=100,200", fit=True)
    assert large == pytest.approx(2 * small, abs=0.02) and large > 42


def test_along_a_circle_is_around():
    rose = Spiro(ring=96, wheel=36, module=0.5)
    options = {"hide": True, "pens": "red,blue", "rotation": 10}
    a = lines(rose, along="circle:12cm", repeats=14, **options)
    b = lines(rose, around=14, around_radius=60, **options)
    assert len(a) == len(b) > 14 and farthest(np.hstack(a), b) < 0.01


def test_repeats_lie_evenly_by_length_and_turn_with_the_shape():
    found = np.array(lines(ARROW, along="rect:12x6cm", repeats=12))
    expected = [30j, -30 + 30j, -60 + 30j, -60, -60 - 30j, -30 - 30j]
    np.testing.assert_allclose(found[:, 0], [*expected, *-np.array(expected)], atol=0.01)
    np.testing.assert_allclose(np.diff(found)[[0, 3, 6, 9], 0], [5j, -5, -5j, 5], atol=0.01)
    ends = np.array(lines(ARROW, along="line:10cm", repeats=3))
    np.testing.assert_allclose(ends, [[-50, -50 + 5j], [0, 5j], [50, 50 + 5j]], atol=0.01)


@pytest.mark.parametrize("machine", [DOT, Spiro(wheel=36)])
def test_repeats_along_the_margin_keep_inside_it(machine):
    left, top, right, bottom = gearart.draw(machine, along="margin", repeats=30).bounds
    assert 10 <= left < 13 and 10 <= top < 13 and 197 < right <= 200 and 284 < bottom <= 287


def test_copies_that_differ_only_in_place_are_flattened_once(monkeypatch):
    counts, flatten = [], Flattener.lines
    monkeypatch.setattr(
        Flattener, "lines", lambda self, cuts: counts.append(len(cuts)) or flatten(self, cuts)
    )
    assert len(lines("spiro", wheel=36, grid="6x9", sweep="rotation=0~30")) == 54
    assert len(lines("spiro", grid="3x9", across="wheel=36,48,54")) == 27
    assert counts == [1, 3]


@pytest.mark.parametrize(
    ("by", "expected"),
    [("row", [0, 1, 2, 3]), ("column", [0, 1, 4, 5]), ("copy", [0, 1, 2, 3]), (None, [0, 2, 4, 6])],
)
def test_pens_go_by_row_column_or_cell(by, expected):
    cells = middles(DOT, grid="4x2")
    first = gearart.draw(DOT, grid="4x2", pens="red,blue", color_by=by, sort=False)
    np.testing.assert_allclose([*map(middle, drawn(first)[:4])], cells[expected], atol=0.01)


def test_labels_say_each_cells_own_values():
    def said(label):
        figure = Figure(Spiro(ring=96), across="wheel=30,45", down="reach=1/3,1", label=label)
        return label_of(figure, 1, figure.copy_at(1))

    assert said("values") == "wheel 45, reach 0.3333"
    assert said("{row}.{column}: {ring}/{wheel} {x y}") == "1.2: 96/45 {x y}"
    assert said("number") == "2" and said("recipe").startswith("ring 96, wheel 45")


def test_a_label_is_text_under_its_figure():
    drawing = gearart.draw(
        "spiro", across="wheel=36,48", label="{wheel}", label_size=4, caption_pen="red", sort=False
    )
    left, _, *strokes = drawn(drawing)
    label = np.hstack([stroke for stroke in strokes if stroke.real.max() < 0])
    expected = np.hstack(lines(Text("36", height=4)))
    np.testing.assert_allclose(label - middle(label), expected - middle(expected), atol=0.01)
    assert middle(label).real == pytest.approx(-47.5, abs=0.01)
    assert 0 < left.imag.min() - label.imag.max() < 6


def test_a_cell_that_is_clipped_away_has_no_label():
    options = {"grid": "3x1", "label": "number", "caption_pen": "red", "clip": "circle:2cm"}
    left, _, right, _ = gearart.draw(DOT, **options).bounds
    assert left > 100 and right < 110


@pytest.mark.parametrize(
    "places",
    [
        {"grid": "3x3", "grid_style": "hex"},
        {"along": "circle:12cm", "repeats": 8},
        {"along": "margin", "repeats": 20, "caption": "hello"},
        {"grid": "2x2", "along": "circle:5cm", "repeats": 4},
    ],
)
def test_labels_keep_clear_of_the_figures(places):
    drawing = gearart.draw(
        "spiro", ring=96, wheel=92, label="wheel 92, reach 0.7", caption_pen="red", **places
    )
    figures, labels = (layer.lines for layer in drawing.layers)
    discs = shapely.convex_hull([shapely.LineString(np.c_[z.real, z.imag]) for z in figures])
    points = np.hstack(labels)
    assert not shapely.contains_xy(shapely.union_all(discs), points.real, points.imag).any()


def test_a_clip_that_is_swept_lies_in_each_cell():
    found = np.hstack(lines("spiro", across="clip=circle:4cm,circle:6cm", scale=0.8))
    left, right = found[found.real < 0] + 47.5, found[found.real > 0] - 47.5
    assert (np.abs(left).max(), np.abs(right).max()) == pytest.approx((20, 30), abs=0.01)


def test_a_saved_design_takes_a_longer_list_and_drops_its_seed():
    saved = gearart.draw("spiro", along="circle:12cm", sweep="wheel=24,32,36~1").design
    assert len(lines(saved, sweep="wheel=24,32,36,40")) == 4


def test_every_front_end_and_a_saved_file_agree(cli, folder):
    words = (
        "spiro --ring 96 --grid 3x2 --grid-style hex --across wheel=24,36,40 --down reach=0.4..0.9 "
        "--sweep rotation=0~20 --seed 7 --label values --hatch 2mm@30 --hatch-pen red --page a5"
    )
    assert cli(f"draw {words} -o a.svg")[::2] == (0, "")
    drawing = gearart.draw("a.svg")
    assert drawing.to_svg() == (folder / "a.svg").read_text()
    layers = vpype_cli.execute(f"gearart {words}").layers.values()
    for ours, theirs in zip(drawing.layers, layers, strict=True):
        np.testing.assert_allclose(np.hstack(list(theirs)) * 25.4 / 96, np.hstack(ours.lines))
    (figure,) = json.loads(cli("info a.svg --json").out)["figures"]
    assert figure["curves"] == 6
    assert cli("animate a.svg -o b.svg --seconds 1").status == 0
    assert len(lines("a.svg", grid="3x4", hatch="none", label="none", hatch_pen="auto")) == 12


def test_repeats_follow_a_pipelines_layer():
    words = "pagesize a4 line 55mm 100mm 155mm 100mm gearart rotors --arm 3mm@1 -l 2"
    first, last = vpype_cli.execute(f"{words} --along layer:1 --repeats 2 --no-sort").layers[2]
    np.testing.assert_allclose(
        [middle(first), middle(last)], np.array([55 + 100j, 155 + 100j]) * 96 / 25.4, atol=0.1
    )


def test_a_kinds_own_parameter_takes_the_place_of_a_figures(cli, folder):
    class Seeded(gearart.Machine):
        kind = "seeded"
        seed: int = gearart.param("Its own.", default=1)
        down: float = gearart.param("Its own.", default=10)

        def build_curves(self):
            return Lines([(0, 0), (self.seed, -self.down)]).curves()

    assert cli("draw seeded --seed 30 --sweep down=10,20 -o a.svg").status == 0
    assert [line[-1] for line in lines("a.svg")] == [30 - 10j, 30 - 20j]
    with pytest.raises(gearart.GearartError, match="seeded has a seed of its own"):
        Figure(Seeded(), seed=3)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--grid 3x4 --sweep wheel=30,31,32,33,34", "grid: wheel has 5 values for 12 cells"),
        ("--grid 3x4 --across wheel=30,31", "across: wheel has 2 values for 3 columns"),
        ("--grid 3x4 --down wheel=30..40", "down: 4 would put wheel between whole numbers"),
        ("--grid 3x4 --sweep reach=0..1 --copies 5", "copies: 5 cannot fill 12 cells"),
        ("--grid 1x4 --across reach=0..1", "across: one column cannot hold a sweep"),
        ("--along line:9cm --repeats 3 --sweep reach=0.1,1", "repeats: reach has 2 values for 3"),
        ("--across reach=0,1 --down reach=0,1", "'reach' is swept twice"),
        ("--grid 12", "grid: '12' is not a grid"),
        ("--grid 0x3", "grid: '0' is too small"),
        ("--grid 200x200", "has 40,000 cells"),
        ("--grid 100x100 --around 2", "the limit is 10,000"),
        ("--along ring:1cm:2cm", "along: ring:10mm:20mm has more than one edge"),
        ("--along circle:30cm", "along: circle:300mm leaves no room inside the margin"),
        ("--grid 9x9 --around 3 --around-radius 3cm", "around_radius: 30 mm from the middle"),
        ("--grid 2x2 --position 10cm,0", "position: 100mm,0mm leaves the grid no room"),
        ("--grid 2x2 --label {whel}", "label: '{whel}' is not a value of the figure; did you mean"),
        ("--grid 2x2 --label {reach:.2f}", "is not a value of the figure"),
        ("--grid 9x30 --label recipe --label-size 9", "label: leaves the figure no room"),
        ("--grid 2x2 --clip line:9cm", "clip: line:90mm is open"),
        ("--clip text:HELLO", "write text:WORDS:HEIGHT[:FONT]"),
    ],
)
def test_bad_input_is_named(cli, folder, words, message):
    outcome = cli(f"draw spiro {words}")
    assert outcome.status == 2 and message in outcome.err and not any(folder.iterdir())


@pytest.mark.parametrize(
    "option",
    [
        {"grid_step": 9},
        {"grid_style": "hex"},
        {"repeats": 3},
        {"stack": True},
        {"label": "x"},
        {"label_size": 3},
        {"hatch_pen": "red"},
    ],
)
def test_what_has_no_effect_gets_a_warning(option):
    with pytest.warns(GearartWarning, match=f"{min(option)}: has no effect without"):
        gearart.draw(DOT, **option)
