"""Titles and pen names stay text, and stay where they are put."""

import pytest

import gearart

TEXTS = ["../../up", "/tmp/x", "..\\..\\c:", "=cmd|'a'!A1 $(x) `y`", "墨 синий أزرق 🖋", "</g>]]>&"]


@pytest.mark.parametrize("text", TEXTS)
def test_a_name_survives_and_steers_no_file(folder, text):
    (out := folder / "a" / "b").mkdir(parents=True)
    pens = [gearart.Pen("red", name=text), "blue"]
    drawing = gearart.draw("spiro", ring=5, wheel=3, title=text, pens=pens)
    drawing.save(out / "x.svg", per_pen=True)
    files = [path for path in folder.rglob("*") if path.is_file()]
    assert [path.parent for path in files] == [out, out]
    assert all(gearart.load(path) == drawing.design for path in files)


def test_a_pen_file_that_an_earlier_drawing_left_is_named(cli):
    words = "draw spiro --ring 5 --wheel 3 --per-pen -o x.svg --pens"
    assert cli(words, "red,blue").err == cli(words, "red,blue").err == ""
    assert "left x-2-blue.svg;" in cli(words, "red,green").err
