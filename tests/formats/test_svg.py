import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
import vpype

import gearart
from gearart import GearartError, Pen, Spiro
from tests.measure import SVG, svg_lines

ROSE = Spiro(ring=96, wheel=56, reach=0.8, module=1.5)
INKSCAPE = "{http://www.inkscape.org/namespaces/inkscape}"


def test_it_is_true_size_with_numbered_layers_and_nothing_else():
    root = ElementTree.fromstring(gearart.draw(ROSE, pens="crimson,#222").to_svg().encode())
    assert [root.get(key) for key in ("width", "height")] == ["210mm", "297mm"]
    assert root.get("viewBox") == "0 0 210 297"
    layers = root.findall(f"{SVG}g")
    assert [g.get(f"{INKSCAPE}label") for g in layers] == ["1 crimson", "2 #222"]
    assert {g.get(f"{INKSCAPE}groupmode") for g in layers} == {"layer"}
    tags = {element.tag.split("}")[1] for element in root.iter()}
    assert tags == {"svg", "metadata", "design", "defs", "g", "path"}


@pytest.mark.parametrize("pens", ["crimson", "crimson,#222,05 Fine=teal@0.1mm"])
def test_vpype_reads_back_the_same_lines_and_pens(folder, pens):
    drawing = gearart.draw(ROSE, pens=pens)
    drawing.save("rose.svg")
    read, expected = vpype.read_multilayer_svg("rose.svg", 0.1), drawing.to_vpype()
    assert read.page_size == pytest.approx(expected.page_size, rel=1e-5)
    assert read.layers.keys() == expected.layers.keys()
    for number, layer in expected.layers.items():
        np.testing.assert_allclose(read.layers[number][0], layer[0], rtol=1e-5)
        assert read.layers[number].property("vp_color") == layer.property("vp_color")
        width = layer.property("vp_pen_width")
        assert read.layers[number].property("vp_pen_width") == pytest.approx(width, rel=1e-5)


def test_a_long_stroke_is_cut_into_paths_that_join():
    drawing = gearart.draw(Spiro(ring=211, wheel=99), tolerance=0.0001)
    first, second = svg_lines(drawing.to_svg())
    assert len(first) == 100_000
    np.testing.assert_array_equal(np.append(first, second[1:]), drawing.layers[0].lines[0])


def test_another_process_writes_the_same_bytes():
    command = [sys.executable, "-m", "gearart", "draw", "harmonograph", "-o", "-"]
    printed = subprocess.run(command, capture_output=True, check=True).stdout
    assert printed == gearart.draw("harmonograph").to_svg().encode()


@pytest.mark.parametrize(
    "text", ['</metadata><script>"&amp;"</script>]]>', "墨, زهرة = 🌸@\\n", "auto"]
)
def test_users_text_stays_text(folder, text):
    drawing = gearart.draw(ROSE, title=text, pens=[Pen("red", name=text)])
    drawing.save("rose.svg")
    root = ElementTree.parse("rose.svg").getroot()
    assert root.find(f"{SVG}title").text == text
    assert root.find(f"{SVG}g").get(f"{INKSCAPE}label") == f"1 {text}"
    assert gearart.load("rose.svg") == drawing.design


def test_the_design_survives_an_editor_that_rewrites_the_xml(folder):
    drawing = gearart.draw(ROSE, title="é")
    root = ElementTree.fromstring(drawing.to_svg().encode())
    ElementTree.indent(root)
    ElementTree.ElementTree(root).write("edited.svg", encoding="utf-16")
    assert gearart.load("edited.svg") == drawing.design


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "the SVG is an empty file"),
        ("<svg><g></svg>", "the SVG is broken"),
        ('<?xml version="1.0" encoding="nope"?><svg/>', "the SVG is broken"),
        ("<svg/>", "holds no gearart design"),
        ('<!DOCTYPE svg [<!ENTITY a SYSTEM "b">]><svg>&a;</svg>', "is not plain text"),
    ],
)
def test_other_svg_is_refused(folder, content, message):
    (folder / "other.svg").write_text(content)
    with pytest.raises(GearartError, match=message):
        gearart.load("other.svg")
