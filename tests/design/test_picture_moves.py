"""`relief` and `tone`, and the pictures that they read."""

import base64
import io
import re
import struct
import zlib

import numpy as np
import pytest
import shapely
from PIL import Image, PngImagePlugin

import gearart
from gearart import Engine, Figure, GearartError, Lines, Spiro
from gearart.formats.png import write_png
from gearart.geometry.segments import as_xy
from gearart.render.resolving import with_pictures_reduced
from tests.measure import drawn, gap, length

RULES = Engine(bed="straight", cuts=(-32, 32), width=64, spacing=2, depth=0)
SPIRAL = Engine(bed="spiral", cuts=(0, 48), spacing=1.5, depth=0)
RAMP = np.add.outer(np.arange(0, 120, 10), np.arange(0, 128, 8)).astype(np.uint8)


def sampled(function, side, count=256):
    """A picture of a function of x + iy, on a square of this side."""
    steps = side * ((np.arange(count) + 0.5) / count - 0.5)
    return function(steps - 1j * steps[:, None])


def hill(z):
    return np.exp(-(np.abs(z - 5 + 4j) ** 2) / 120)


def clouds(z):
    return (
        0.5
        + 0.3 * np.sin(z.real / 13 + 1) * np.cos(z.imag / 17)
        + 0.2 * np.sin((z.real + z.imag) / 21)
    )


def picture_in(figure):
    return figure.moves[0].picture.brightness


def test_relief_lifts_each_point_by_the_brightness_there():
    x = np.linspace(-32, 32, 4001)
    lines = drawn(gearart.draw(RULES.relief(sampled(hill, 64), "9mm"), sort=False))
    assert len(lines) == 33
    for line, y in zip(lines[::4], range(-32, 33, 8), strict=True):
        assert gap(line, x + 1j * (y + 9 * hill(x + 1j * y))) < 0.02  # half is the picture's blur


def test_a_picture_is_centered_upright_and_covers_the_figures_box():
    rising = np.repeat(np.linspace(1, 0, 401)[:, None], 100, axis=1)  # 4 times as tall as wide
    box = Lines([[(10, 0), (30, 0)], [(10, 20), (30, 20)]]).relief(rising, 8)
    low, high = (curve.at(curve.span).imag for curve in box.curves())
    assert (*low, *high) == pytest.approx((3, 3, 25, 25), abs=0.01)


def test_what_lies_behind_a_crest_is_hidden_and_nothing_else():
    figure = RULES.relief(sampled(hill, 64), 30, hide=True)
    x, y = np.linspace(-32, 32, 641), np.linspace(-32, 32, 1281)[:, None]
    tops = y + 30 * hill(x + 1j * y)
    depths = np.maximum.accumulate(tops)[::40] - tops[::40]
    lines = drawn(gearart.draw(figure))
    ink = shapely.MultiLineString([as_xy(line) for line in lines])
    far = ink.distance(shapely.points(as_xy((x + 1j * tops[::40])[depths == 0][::5])))
    assert np.percentile(far, 99) < 0.03 and far.max() < 0.4
    assert (depths > 1).sum() > 300 and ink.is_simple
    every = drawn(gearart.draw(RULES.relief(sampled(hill, 64), 30)))
    assert not shapely.MultiLineString([as_xy(line) for line in every]).is_simple


def covers(drawing, side):
    """The share of ink in each 8 mm cell of a centered square, from a PNG with 10 pixels a mm."""
    ink = 1 - np.asarray(Image.open(io.BytesIO(write_png(drawing, 254))).convert("L")) / 255
    first, count = 5 * (int(drawing.page[0]) - side), side // 8
    cells = ink[first : first + 10 * side, first : first + 10 * side]
    return cells.reshape(count, 80, count, 80).mean(axis=(1, 3))


@pytest.mark.parametrize(
    ("machine", "side", "pen", "radii"),
    [
        (SPIRAL, 96, 0.3, (0, 42)),
        (SPIRAL, 96, 0.6, (0, 42)),
        (RULES, 64, 0.2, (0, 99)),
        (Spiro(ring=210, wheel=97, reach=0.9), 144, 0.2, (28, 66)),
    ],
    ids=["spiral", "wide pen", "rules", "spirograph"],
)
def test_ink_follows_darkness_in_each_cell(machine, side, pen, radii):
    options = {"page": (side + 4,) * 2, "margin": 1 if machine.has_size else 2, "pen_width": pen}
    found = covers(gearart.draw(machine.tone(sampled(clouds, side)), **options), side)
    count = side // 8
    darkness = 1 - sampled(clouds, side, 4 * count).reshape(count, 4, count, 4).mean(axis=(1, 3))
    distances = sampled(np.abs, side, count)
    inside = (radii[0] <= distances) & (distances <= radii[1])
    assert np.corrcoef(found[inside], darkness[inside])[0, 1] > 0.96
    if machine.has_size:  # parallel lines give a known cover for white, and 0.85 for black
        white = pen / machine.spacing
        assert found[inside] == pytest.approx(white + (0.85 - white) * darkness[inside], abs=0.06)


def test_the_pen_has_its_true_width_on_a_figure_that_is_scaled():
    gray = np.full((2, 2), 0.5)
    small = RULES.replace(cuts=(-8, 8), width=16, spacing=0.5)
    lengths = [
        sum(map(length, drawn(gearart.draw(figure))))
        for figure in (RULES.tone(gray), Figure(small.tone(gray), scale=4))
    ]
    assert lengths[0] == pytest.approx(lengths[1], rel=1e-3) and lengths[0] > 2 * 33 * 64


def test_white_leaves_the_line_plain_and_black_keeps_it_whole_and_in_its_lane():
    (plain,) = drawn(gearart.draw(SPIRAL))
    assert np.array_equal(drawn(gearart.draw(SPIRAL.tone(np.ones((3, 3)))))[0], plain)
    rings = drawn(
        gearart.draw(Engine(cuts=(10, 20), spacing=2, depth=0).tone(np.zeros((3, 3))), sort=False)
    )
    for radius, ring in zip(range(10, 21, 2), rings, strict=True):
        assert ring[0] == ring[-1] and 0.7 < np.abs(np.abs(ring) - radius).max() < 0.92


def test_lines_that_leave_no_room_are_refused():
    with pytest.raises(GearartError, match=r"moves.1: .* no room to tremble; .* --pen-width"):
        gearart.draw(RULES.tone(RAMP), pen_width=1.9)


@pytest.mark.parametrize("move", ["tone:{}", "relief:{}:6mm:hide"])
def test_a_saved_design_holds_just_the_pixels_that_show_and_draws_the_same_bytes(folder, move):
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Author", "a secret")
    wide = np.tile(np.rint(255 * sampled(clouds, 64, 700)).astype(np.uint8), 2)
    Image.fromarray(wide).save("my: photo.png", pnginfo=notes)
    machine = Engine(bed="spiral", depth=0) if "tone" in move else RULES
    drawing = gearart.draw(machine, moves=move.format("my: photo.png"), page="a6", pen_width=0.2)
    drawing.save("a.svg")
    whole = base64.b64encode((folder / "my: photo.png").read_bytes()).decode()
    (folder / "my: photo.png").unlink()
    text = (folder / "a.svg").read_text()
    kept = base64.b64decode(re.search(r"base64,([\w+/=]+)", text)[1])
    assert set(re.findall(b"IHDR|IDAT|IEND|tEXt|iTXt|zTXt|eXIf|iCCP", kept)) == {
        b"IHDR",
        b"IDAT",
        b"IEND",
    }
    width, height = Image.open(io.BytesIO(kept)).size
    assert 250 < height < 430 and abs(width - height) < 8 and "photo" not in text
    given = gearart.Design(machine.move(move.format("data:image/png;base64," + whole)), page="a6")
    assert with_pictures_reduced(given).figures[0].moves[0].picture.levels.shape < (430,)
    assert gearart.load("a.svg") == drawing.design
    assert gearart.draw("a.svg").to_svg() == drawing.to_svg()


def test_a_design_file_finds_its_picture_beside_it_and_a_sweep_reaches_the_height(folder):
    (folder / "art").mkdir()
    Image.new("L", (4, 4), 255).save("art/white.png")
    figure = 'kind = "lines"\nfile = "LINESTRING (0 0, 9 0)"\nmoves = ["relief:white.png:1mm"]'
    (folder / "art/a.toml").write_text(f"format = 1\n[[figure]]\n{figure}")
    lines = drawn(gearart.draw("art/a.toml", sweep="moves.1.height=2mm..6mm", copies=3, sort=False))
    assert [line[0].imag for line in lines] == pytest.approx([2, 4, 6])


def as_people_have_it(name):
    image = Image.fromarray(RAMP)
    if name == "turned.png":
        (exif := Image.Exif())[0x0112] = 6  # to be turned clockwise
        image.transpose(Image.Transpose.ROTATE_90).save(name, exif=exif)
    elif name.startswith("deep"):
        Image.fromarray(RAMP.astype(np.uint16) * 257).save(name)
    elif name == "float.tif":
        Image.fromarray(RAMP / np.float32(255)).save(name)
    else:
        image.convert(name.partition(".")[0]).save(name, quality=98, lossless=True)
    return name


@pytest.mark.parametrize(
    "name",
    [
        *("turned.png", "deep.png", "deep.tif", "deep.pgm", "float.tif", "CMYK.jpg", "CMYK.tif"),
        *("RGB.webp", "RGB.bmp", "RGBA.png", "LA.png", "P.gif"),
    ],
)
def test_a_picture_as_people_have_it_gives_the_same_grays(folder, name):
    found = picture_in(RULES.tone(as_people_have_it(name)))
    assert found == pytest.approx(RAMP / 255, abs=0.012 if "jpg" in name else 1e-6)


def test_relief_keeps_all_16_bits(folder):
    Image.fromarray(np.array([[30_000, 30_001]], np.uint16)).save("a.png")
    assert np.diff(picture_in(RULES.relief("a.png", 1)))[0] == pytest.approx(1 / 65_535, rel=0.01)


@pytest.mark.parametrize("mode", ["RGBA", "P", "I;16"])
def test_what_is_transparent_takes_no_ink_and_has_no_height(folder, mode):
    if mode == "RGBA":
        Image.new(mode, (2, 2), (90, 90, 90, 0)).save("a.png")
    else:
        Image.new(mode, (2, 2), 0 if mode == "P" else 900).save(
            "a.png", transparency=0 if mode == "P" else 900
        )
    assert picture_in(RULES.tone("a.png")).min() == 1
    assert picture_in(RULES.relief("a.png", 1)).max() == 0


def png_header(side):
    def chunk(data):
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    size = struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + size) + chunk(b"IDAT" + zlib.compress(b"\0"))


@pytest.mark.parametrize(
    ("content", "move", "said"),
    [
        (png_header(9000), "tone:a.png", "80,000,000 pixels, and this has 9,000 x 9,000"),
        (png_header(90_000), "tone:a.png", "80,000,000 pixels"),
        (png_header(90), "tone:a.png", "is damaged"),
        (b"", "tone:a.png", "no picture that can be read"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", "tone:a.png", "no picture"),
        (b"", "tone:b.png", "cannot read 'b.png'"),
        (b"", "tone:data:image/png;base64,abc", "is damaged"),
        (b"", "relief:a.png", "write relief:IMAGE:HEIGHT[:hide]"),
        (b"", "relief:a.png:5mm:hid", "'hid' is unknown"),
    ],
    ids=range(9),
)
def test_a_bad_picture_gets_one_message(cli, folder, content, move, said):
    (folder / "a.png").write_bytes(content)
    status, _, err = cli(f"draw engine --move {move}")
    assert status == 2 and said in err and err.count("\n") == 1


def test_no_output_replaces_the_picture(cli, folder):
    Image.fromarray(RAMP).save("a.png")
    before = (folder / "a.png").read_bytes()
    assert cli("draw engine --cuts 5mm..9mm --spacing 2mm --move tone:a.png -o a.png").status == 2
    assert (folder / "a.png").read_bytes() == before


def test_8_bits_in_a_32_bit_file_are_read_as_8_and_no_values_are_refused(folder):
    Image.fromarray(np.array([[0, 51], [255, 102]], np.int32)).save("a.tif")
    np.testing.assert_allclose(picture_in(RULES.tone("a.tif")), [[0, 0.2], [1, 0.4]], atol=1e-6)
    with pytest.raises(gearart.GearartError, match="no finite values"):
        RULES.tone(np.full((2, 2), np.nan))
