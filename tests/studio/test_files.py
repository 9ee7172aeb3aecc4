"""Files that are dropped on the page, or chosen at a control."""

import io

import numpy as np
import pytest
from PIL import Image

import gearart
from gearart import Design, Figure, Spiro
from gearart.design.toml import write_design
from tests.manual import ROOT
from tests.studio.asking import (
    about_file,
    as_file,
    ask,
    bare,
    changed,
    controls,
    edited,
    machine_of,
    read,
)

KIT = (ROOT / "tests/fixtures/kit-1.toml").read_text()
ROSE = Design(Spiro(ring=96, wheel=56))


def svg(shapes):
    size = 'width="100mm" height="100mm" viewBox="0 0 100 100"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{shapes}</svg>'


OVAL = svg('<ellipse cx="50" cy="50" rx="30" ry="26"/>')
HEART = '<path d="M50 90 L15 50 A20 20 0 0 1 50 25 A20 20 0 0 1 85 50 Z"/>'


def picture():
    Image.linear_gradient("L").resize((30, 20)).save(file := io.BytesIO(), "JPEG")
    return file.getvalue()


def given(design, path, name, content, use=None, action=""):
    use = use or controls(design)[path]["file"]
    assert name.lower().endswith(tuple(use["suffixes"]))
    edit = {"value": use["form"], "takesSize": use["takesSize"], "file": as_file(name, content)}
    return changed(design, path=path, action=action, **edit)


def test_designs_open_as_people_save_them():
    drawing = gearart.draw(Design(Figure(Spiro(module=1), pens="red"), title="it's $x %y%"))
    text = write_design(drawing.design).encode("utf-16")
    for name, data in (("a.svg", drawing.to_svg()), ("a.toml", text)):
        assert read(about_file("open", data, name)["design"]) == drawing.design
    for data in (b"", b"<svg>", b"%PDF-1.4", b"format = 2", bytes(range(256))):
        for name in ("a.toml", "a.csv", "a.ttf", ""):
            assert about_file("open", data, name)["refusal"]["message"]


def test_a_file_is_known_by_what_it_holds():
    files = {"kit": KIT, "plotter": 'base = "grbl"', "outline": OVAL, "picture": picture()}
    assert [about_file("open", data, "a.toml")["noun"] for data in files.values()] == [*files]


def test_a_chosen_file_gives_what_its_name_gives_on_the_command_line(folder):
    uses = {"kit": ("my kit.toml", KIT), "wheel_shape": ("Oval.SVG", OVAL), "clip": ("o.svg", OVAL)}
    for key, (name, text) in uses.items():
        (folder / name).write_text(text)
        (chosen,) = given(bare("spiro"), f"figure.1.{key}", name, text).figures
        (typed,) = gearart.draw("spiro", **{key: name}).design.figures
        assert {**vars(chosen), **vars(chosen.machine)}[key] == {
            **vars(typed),
            **vars(typed.machine),
        }[key]


def test_each_control_and_move_that_takes_a_file_takes_one():
    files = {
        "outline": ("a, b: c.svg", OVAL),
        "picture": ("IMG 1.JPG", picture()),
        "design": ("arms.toml", bare("rotors")),
    }
    found, taken = controls(ROSE), set()
    uses = [(path, node["file"], "") for path, node in found.items() if node.get("file")]
    uses += [("figure.1.moves", new["file"], "add") for new in found["figure.1.moves"]["offers"]]
    for path, use, action in uses:
        if use and use["noun"] in files:
            design = given(ROSE, path, *files[use["noun"]], use, action)
            assert design != ROSE and "file" in ask("download", design, format="toml")
            taken.add(use["form"].partition(":")[0] if action else path.removeprefix("figure.1."))
    assert taken >= {"wheel_shape", "ring_shape", "clip", "along", "tone", "relief", "bend", "add"}


def test_an_icon_as_a_mask_is_given_a_size_that_can_be_changed():
    icon = '<svg xmlns="http://www.w3.org/2000/svg"><circle r="12"/></svg>'
    masked = given(ROSE, "figure.1.clip", "icon.svg", icon)
    assert gearart.draw(masked).size == pytest.approx((126, 126), rel=0.02)
    smaller = edited(masked, ["figure.1.clip.size", "10cm"])
    assert gearart.draw(smaller).size == pytest.approx((100, 100), rel=0.02)


@pytest.mark.parametrize(("name", "text"), [("kit", KIT), ("wheel_shape", OVAL), ("clip", OVAL)])
def test_no_value_can_name_a_file_on_the_disk(name, text, folder):
    path = folder / ("a.toml" if name == "kit" else "a.svg")
    path.write_text(text)
    assert gearart.draw("spiro", **{name: str(path)}).layers
    design, edit = f"{bare('spiro')}\n{name} = '{path}'", {"path": f"figure.1.{name}"}
    replies = [
        ask("edit", bare("spiro"), edits=[edit | {"value": str(path)}]),
        ask("edit", bare("spiro"), edits=[edit | {"value": str(path), "file": as_file("b", "")}]),
        ask("draw", design),
        about_file("open", design, "design.toml"),
    ]
    assert all("opens none" in reply["refusal"]["message"] for reply in replies)


def test_a_picture_is_offered_in_tone_and_in_relief():
    cards = about_file("engrave", picture())["cards"]
    moves = [str(read(card["design"]).figures[0].moves[0]) for card in cards]
    assert moves == ["tone:picture", "tone:picture", "relief:picture:3mm:hide"]
    higher = edited(cards[2]["design"], ["figure.1.moves.1.height", "5"])
    assert higher.figures[0].moves[0].height == 5
    assert "damaged" in about_file("engrave", picture()[:300])["refusal"]["message"]


def test_a_foreign_svg_gets_designs_to_choose_from():
    icon = '<svg xmlns="http://www.w3.org/2000/svg"><ellipse rx="12" ry="5"/></svg>'
    gears, rotors = (about_file(job, icon) for job in ("identify", "trace"))
    machine = machine_of(read(gears["cards"][0]["design"]))
    assert machine.ring == 2 * machine.wheel
    assert rotors["cards"][0]["label"] == "8 arms" and "enlarged" in rotors["notes"][0]


def test_an_open_path_stays_as_a_line_beside_what_is_traced():
    logo = svg(f'{HEART}<path d="M0 97 H100"/>')
    design = read(about_file("trace", logo)["cards"][-1]["design"])
    assert [figure.machine.kind for figure in design.figures] == ["rotors", "lines"]
    heart, rule = sorted(gearart.draw(design).layers[0].lines, key=len, reverse=True)
    assert np.ptp(rule.real) == pytest.approx(100, abs=0.1)
    assert rule.imag.mean() - heart.imag.max() == pytest.approx(7, abs=0.3)


def test_the_search_for_gears_takes_what_it_asks_for_and_knows_a_heart_from_a_circle():
    assert "circle or a line" not in str(about_file("identify", svg(HEART)))
    assert "circle or a line" in str(about_file("identify", svg('<circle r="40"/>')))
    refusal = about_file("identify", OVAL, options={"tolerance": "zz"})["refusal"]
    assert "'zz'" in refusal["message"]


def test_a_chosen_font_letters_words_that_are_typed_later():
    glyphs = "".join(f'<glyph unicode="{c}" d="M0 0 L400 700"/>' for c in "gearté")
    font = svg(f'<font horiz-adv-x="500"><font-face cap-height="700"/>{glyphs}</font>')
    design = edited(given(bare("text"), "figure.1.font", "f.svg", font), ["figure.1.text", "été"])
    assert len(gearart.draw(design).layers[0].lines) == 3
