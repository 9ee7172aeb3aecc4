import pickle
import tomllib

import numpy as np
import pytest
import shapely
import vpype
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.svgLib.path import parse_path

import gearart
from gearart import Design, Figure, GearartError, GearartWarning, Text
from tests.measure import drawn, farthest, gap

OUTLINES = {
    "H": "M0 0V700H100V0Z",
    "O": "M0 0V700H600V0Z M100 100H500V600H100Z",
    "D": "M0 0Q300 1400 600 0Z",
    "X": "M0 300V400H600V300Z M250 0V700H350V0Z",
    "\u0416": "M0 0V700H300V0Z",
    "\u05d0": "M0 0V700H300V0Z",
    " ": "",
}
SVG_FONT = """<svg xmlns="http://www.w3.org/2000/svg"><defs><font horiz-adv-x="600">
<font-face units-per-em="1000" cap-height="500"/>
<glyph unicode="H" d="M0 0V800M400 0V800M0 400H400"/>
<glyph unicode="&lt;" glyph-name="less" horiz-adv-x="400" d="m300 0l-300 400 300 400"/>
<glyph unicode="U" d="M0 800a200 800 0 0 1 400 0"/>
<hkern u1="H" g2="less" k="100"/></font></defs></svg>"""


@pytest.fixture
def fonts(folder):
    """Capitals are 700 tall, each glyph advances 700, and H before O is kerned by -140."""
    builder, names = FontBuilder(1000), {letter: f"g{ord(letter)}" for letter in OUTLINES}
    builder.setupGlyphOrder([".notdef", *names.values()])
    builder.setupCharacterMap({ord(letter): name for letter, name in names.items()})
    glyphs = {".notdef": TTGlyphPen(None).glyph()}
    for letter, data in OUTLINES.items():
        parse_path(data, pen := TTGlyphPen(None))
        glyphs[names[letter]] = pen.glyph()
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (700, 0)))
    builder.setupHorizontalHeader()
    builder.setupPost()
    builder.addOpenTypeFeatures("feature kern { pos g72 g79 -140; pos [g68] [g88] -70; } kern;")
    builder.save("box.ttf")
    (folder / "thin.svg").write_text(SVG_FONT)
    return folder


def lines(source, **options):
    return drawn(gearart.draw(source, sort=False, **options))


def box(strokes):
    z = np.hstack(strokes)
    return pytest.approx((z.real.min(), z.imag.min(), z.real.max(), z.imag.max()), abs=0.011)


def test_it_is_vpypes_lettering_at_the_height_of_its_capitals_and_centered():
    ours = lines(Text("THE ZOO", font="timesr", height=21), position=(5, 9))
    theirs = [z.conj() for z in vpype.text_line("THE ZOO", "timesr", size=1)]
    every = np.hstack(theirs)
    middle = complex(every.real.min() + every.real.max(), every.imag.min() + every.imag.max()) / 2
    theirs = [(z - middle) * 21 / np.ptp(every.imag) + 5 + 9j for z in theirs]
    assert gap(ours, theirs) < 0.011


@pytest.mark.parametrize("text", ["HH\nH", "HH\r\nH\n", r"HH\nH", ["HH", "H"]])
@pytest.mark.parametrize(("align", "left"), [("left", -18), ("center", -7), ("right", 4)])
def test_lines_are_aligned_in_a_centered_block(text, align, left):
    strokes = lines(Text(text, height=21, align=align, leading=2))  # an H is 14 wide, in 22
    assert box(strokes[:6]) == (-18, 10.5, 18, 31.5)
    assert box(strokes[6:]) == (left, -31.5, left + 14, -10.5)


def test_lines_wrap_at_a_width_and_take_the_pens_in_turn():
    drawing = gearart.draw(Text("HH H HH", height=21, width=80, align="left"), pens="red,blue")
    first, second = (len(layer.lines) for layer in drawing.layers)
    assert (first, second) == (9, 6) and drawing.bounds[0] == pytest.approx(105 - 40, abs=0.01)
    assert gearart.draw(Text("HH", height=21, tracking=1)).size[0] == pytest.approx(57, abs=0.01)


def test_bent_text_stands_on_its_circle_and_reads_clockwise():
    first, _, _, last, _, _ = lines(Text("HH", height=10).bend("circle:10cm"))
    assert (np.abs(first).min(), np.abs(first).max()) == pytest.approx((45, 55), abs=0.01)
    assert first.real.max() < 0 < last.real.min() and first.imag.min() > 40


def test_text_hides_what_lies_behind_it():
    rules = gearart.Engine(bed="straight", cuts=(-30, 30), spacing=0.5, depth=0, width=150)
    words = Figure(Text("Hi, you", height=15), hide=True, hide_gap=2, pens="red")
    behind, text = (
        shapely.MultiLineString([np.c_[z.real, z.imag] for z in layer.lines])
        for layer in gearart.draw(Design([rules, words])).layers
    )
    assert behind.distance(text) == pytest.approx(2, abs=0.02)


def test_a_caption_is_text():
    caption = gearart.draw("rotors", caption=r"A\n", caption_size=5, caption_pen="red").layers[1]
    text = gearart.draw(Text(r"A\\n", height=5), position=(0, -132.8)).layers[0]
    assert gap([*caption.lines], [*text.lines]) < 0.002


def test_a_truetype_font_gives_exact_outlines_with_their_kerning(fonts):
    stem, outer, inner = lines(Text("HO", font="box.ttf", height=70))
    assert [box([z]) for z in (stem, outer, inner)] == [
        (-58, -35, -48, 35),
        (-2, -35, 58, 35),
        (8, -25, 48, 25),
    ]
    (arch,) = lines(Text("D", font="box.ttf", height=70))
    x = np.linspace(-30, 30, 2001)
    assert gap([arch], [np.append(x + 1j * (35 - 70 * (x / 30) ** 2), -30 - 35j)]) <= 0.01
    assert gearart.draw(Text("DX", font="box.ttf", height=70)).size[0] == pytest.approx(
        123, abs=0.01
    )


def test_strokes_that_overlap_in_a_glyph_are_one_outline(fonts):
    (cross,) = lines(Text("X", font="box.ttf", height=70))
    assert shapely.Polygon(np.c_[cross.real, cross.imag]).area == pytest.approx(1200, abs=0.1)


def test_an_svg_font_gives_single_strokes(fonts):
    *h, less = lines(Text("H<", font="thin.svg", height=80))
    assert len(h) == 3 and box(h) == (-40, -40, 0, 40)
    np.testing.assert_allclose(less, [40 - 40j, 10, 40 + 40j], atol=0.001)
    (u,) = lines(Text("U", font="thin.svg", height=80))
    assert np.abs(np.hypot(u.real / 20, (u.imag - 40) / 80) - 1).max() < 1e-3


def test_a_design_keeps_just_the_glyphs_that_it_uses(fonts, cli):
    options = {"caption": "OH", "caption_font": "box.ttf", "sweep": "text=HO,\u0416", "grid": "2x1"}
    drawing = gearart.draw("text", font="box.ttf", **options)
    listed = gearart.draw("text", text="H", across="font=futural,box.ttf,thin.svg")
    drawing.save("a.toml")
    listed.save("b.svg")
    assert pickle.loads(pickle.dumps(font := Text("H", font="box.ttf"))).curves() and font
    for name in ("box.ttf", "thin.svg"):
        (fonts / name).unlink()
    saved = tomllib.loads((fonts / "a.toml").read_text("utf-8"))
    assert saved["figure"][0]["font"]["glyphs"].keys() == {*" HO\u0416"}
    assert saved["caption_font"]["glyphs"].keys() == {*" HO"}
    assert gearart.draw("a.toml").to_svg() == drawing.to_svg()
    assert gearart.draw("b.svg").to_svg() == listed.to_svg()
    status, _, err = cli("draw a.toml --text D")
    assert status == 2 and "'D' in 'D' cannot be lettered; a design keeps only the glyphs" in err


def test_kerning_across_an_invisible_character_is_saved(fonts):
    (drawing := gearart.draw(Text("H\u200bO", font="box.ttf", height=70))).save("a.toml")
    assert drawing.size[0] == pytest.approx(116, abs=0.01)
    assert gearart.draw("a.toml").to_svg() == drawing.to_svg()


def test_a_font_file_letters_labels_and_every_line_of_a_caption(fonts):
    options = {"grid": "2x1", "label": "\u0416", "caption": ["H", "O"], "caption_font": "box.ttf"}
    (drawing := gearart.draw("spiro", **options)).save("a.toml")
    (fonts / "box.ttf").unlink()
    assert gearart.draw("a.toml").to_svg() == drawing.to_svg()


def test_a_closed_letter_of_a_single_stroke_font_keeps_its_hole_as_a_mask(fonts):
    (fonts / "o.svg").write_text(
        SVG_FONT.replace("<hkern", '<glyph unicode="O" d="M0 0V800H800V0Z"/><hkern')
    )
    assert farthest(np.zeros(1, complex), lines("spiro", clip="text:O:9cm:o.svg")) > 24


def test_a_fonts_letters_are_a_mask_with_holes(fonts):
    rules = gearart.Engine(bed="straight", cuts=(-50, 50), spacing=1, depth=0, width=150)
    strokes = lines(rules, clip="text:O:7cm:box.ttf")
    assert np.ptp(np.hstack(strokes).real) == pytest.approx(60, abs=0.01)
    assert farthest(np.zeros(1, complex), strokes) == pytest.approx(20, abs=0.01)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"text": "Tea \u8336"}, "text: '\u8336' in 'Tea \u8336' cannot be lettered; the built-in"),
        ({"text": "HA", "font": "box.ttf"}, "text: 'A' in 'HA' cannot be lettered; box has no"),
        ({"text": "\u05d0", "font": "box.ttf"}, "whose letters join or run left"),
        ({"text": " \n"}, "is blank"),
        ({"text": "\u200b"}, "draws nothing"),
        ({"text": "a\x07"}, "holds a control character"),
        ({"text": "a" * 20_001}, "is too long"),
        ({"font": "futura"}, "font: 'futura' is unknown; did you mean futura"),
        ({"font": "none.ttf"}, "font: cannot read 'none.ttf'"),
        ({"font": "cut.ttf"}, "font: the font cannot be read"),
        ({"font": "plain.svg"}, "font: the SVG holds no font"),
        ({"font": "bad.svg"}, "is broken"),
        ({"font": {"name": "a"}}, "font: the font's table is damaged"),
    ],
)
def test_bad_input_is_named(fonts, options, message):
    (fonts / "cut.ttf").write_bytes((fonts / "box.ttf").read_bytes()[:300])
    (fonts / "plain.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    (fonts / "bad.svg").write_text(SVG_FONT.replace("M0 0V800", "M0 0L"))
    with pytest.raises(GearartError) as error:
        gearart.draw("text", **options)
    assert message in str(error.value)


def test_what_has_no_effect_gets_a_warning():
    with pytest.warns(GearartWarning, match="align: left has no effect on one line"):
        gearart.draw(Text(align="left"))
    with pytest.warns(GearartWarning, match="shape 63 mm, so it runs over itself"):
        gearart.draw(Text("A" * 9, height=10).bend("circle:2cm"))
    with pytest.warns(GearartWarning, match="width: 9 mm is less than a word"):
        gearart.draw(Text(width=9))
