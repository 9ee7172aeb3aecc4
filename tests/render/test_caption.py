import numpy as np
import pytest
import vpype

import gearart
from gearart import GearartError, GearartWarning
from gearart.design.recipe import label, recipe
from gearart.formats.fonts import HERSHEY
from gearart.formats.glyphs import _in_a_row as set_line
from gearart.formats.glyphs import glyph


def lettering(**options):
    *_, layer = gearart.draw("spiro", wheel=54, caption_pen="red", **options).layers
    return np.hstack(layer.lines)


def test_capitals_have_their_height_and_stand_centered_inside_the_margin():
    points = lettering(caption="HIH", caption_size=5)
    assert np.ptp(points.imag) == pytest.approx(5, abs=0.01)
    assert points.real.min() + points.real.max() == pytest.approx(210, abs=0.01)
    assert 280 < points.imag.max() < 287


def test_the_words_stand_for_their_lines():
    said = {"title": "Rose", "edition": "3/25"}
    spelled = ["Rose", "spiro ring 144, wheel 54, reach 0.7", "3/25"]
    np.testing.assert_array_equal(
        lettering(caption="title, Recipe", **said), lettering(caption=spelled)
    )


def test_a_long_caption_wraps_and_the_figure_keeps_clear():
    drawing = gearart.draw("spiro", page="12x12cm", caption="gypsy moth " * 20, caption_pen="red")
    figure, text = (np.hstack(layer.lines) for layer in drawing.layers)
    assert figure.imag.max() + 2 < text.imag.min() < 95
    assert text.real.min() >= 10 and text.real.max() <= 110 and text.imag.max() <= 110


@pytest.mark.parametrize("font", HERSHEY)
def test_accents_are_added_to_the_plain_letters(font):
    for accented, plain, marks in (("Zoë", "Zoe", 2), ("Łódź", "Lodz", 3), ("Dvořák", "Dvorak", 2)):
        with_marks, without = (set_line(text, font).strokes for text in (accented, plain))
        added = [z for z in with_marks if not any(np.array_equal(z, other) for other in without)]
        assert (len(added), len(with_marks)) == (marks, len(without) + marks)
    n, (*_, tilde) = glyph("n", font), glyph("ñ", font).strokes
    assert tilde.imag.max() < n.box[1] and n.box[0] < tilde.real.mean() < n.box[2]
    assert len(glyph("í", font).strokes) <= len(glyph("i", font).strokes)  # in place of the dot


def test_the_letters_of_europe_all_differ():
    """But for a few that are lacking, and twins such as I and l."""
    letters = [c for c in map(chr, range(0xC0, 0x17F)) if c not in "÷ÐĸŊŋŉĺ"] + [*"șțȘȚệơ"]
    drawn = {np.concatenate(glyph(c, "futural").strokes).round(3).tobytes() for c in letters}
    assert len(drawn) == len(letters)


def test_an_accent_typed_apart_is_the_same_letter():
    np.testing.assert_array_equal(lettering(caption="Rose\u0301"), lettering(caption="Ros\xe9"))


@pytest.mark.parametrize("text", ["Rosé 花", "Роза", "a\u20d7", "\u0301"])
def test_what_cannot_be_lettered_is_refused(text):
    with pytest.raises(GearartError, match=r"caption: .* cannot be lettered"):
        lettering(caption=text)


def test_recipes_and_labels_tell_rotation_and_shift():
    figure = gearart.Figure(gearart.Spiro(ring=96, wheel=56, hole="1-3", shift=2), rotation=7.5)
    design = gearart.Design(figure)
    assert "shift 2" in recipe(design) and "rotation 7.5" in recipe(design)
    assert label(design) == "96:56 hole 1-3 shift 2 at 7.5°"


def test_a_recipe_names_the_sweep_in_place_of_its_value():
    design = gearart.draw("spiro", ring=96, wheel=36, sweep="reach=0.2..0.6", copies=2).design
    assert recipe(design) == "spiro ring 96, wheel 36, reach 0.2 to 0.6, 2 copies"


def test_what_cannot_be_lettered_is_said():
    with pytest.raises(GearartError, match="caption: shows the title, but there is none"):
        gearart.draw("spiro", caption="title")
    with pytest.raises(GearartError, match="reaches the page's center"):
        gearart.draw("spiro", caption="Big", caption_size=60)
    with pytest.warns(GearartWarning, match="caption_font: has no effect"):
        gearart.draw("spiro", caption_font="scripts")
    with pytest.warns(GearartWarning, match="caption: the drawing runs"):
        gearart.draw("rotors", arm="48mm@1", page="12x12cm", caption="Low")


@pytest.mark.parametrize("font", HERSHEY)
def test_letters_are_those_that_vpype_draws(font):
    text = "".join(map(chr, range(32, 127)))
    _, top, _, bottom = vpype.text_line("H", font, size=1).bounds()
    theirs = (np.concatenate([*vpype.text_line(text, font, size=1)]) - 1j * bottom) / (bottom - top)
    np.testing.assert_allclose(np.concatenate(set_line(text, font).strokes), theirs, atol=1e-9)
