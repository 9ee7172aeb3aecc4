"""`identify`, `symmetry` and `trace` on pictures. The benchmarks have the success rates."""

import base64
import io
import json
import math
import pickle
import struct
import zlib

import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageDraw, ImageOps
from pillow_heif import register_heif_opener

import gearart
from gearart import GearartError, GearartWarning, Kit, Nested, Rotors, Spiro
from gearart.tools.identify.photo import families
from gearart.tools.identify.photo.finder import Effort
from gearart.tools.photos.view import View, nudges
from tests import photographs
from tests.measure import drawn, farthest
from tests.photographs import Camera, across, line_of, plain

STAR = Spiro(ring=105, wheel=45, reach=0.8, slack=1.1, module=1.2)
TILTED = Camera(tilt=24, axis=30, turn=10, distance=1.5, fill=0.75)
TURN = np.linspace(0, math.tau, 721)
BEAN = np.exp(1j * TURN) + 0.2j * np.exp(-2j * TURN) + 0.25 * np.exp(2j * TURN)


def machines(found):
    return [figure.machine for figure in found.design.figures]


@pytest.fixture
def hurried(monkeypatch):
    """With only the work of the first few searches."""
    monkeypatch.setattr(Effort, "_MOST", 300_000)


@pytest.fixture(scope="module")
def star():
    return gearart.identify(plain([line_of(STAR)], TILTED), ring=105, width=across([line_of(STAR)]))


def test_a_tilted_picture_gives_the_drawing_straight_and_at_its_size(star):
    (found,) = machines(star)
    assert found.pairs == STAR.pairs and star.answers[0].share > 0.99
    (again,) = drawn(gearart.draw(star.design))
    # Seen from 24 degrees, its tips are over 4 mm out of place.
    assert farthest(again, line_of(STAR) * np.exp(1j * math.radians(TILTED.turn))) < 0.5


def test_a_result_can_be_sent_to_another_process(star):
    assert pickle.loads(pickle.dumps(star)).design == star.design


def test_a_calibrated_kit_has_the_sizes_that_drew_it(star, folder):
    kit = star.save_kit("mine.toml", hole=3)
    assert kit == Kit("mine.toml") and not kit.has_estimates and kit.rings() == (105,)
    assert kit.module == pytest.approx(1.2, rel=0.005) and kit.slack == pytest.approx(1.1, abs=0.1)
    assert dict(kit.holes(45)) == {3: pytest.approx(0.8 * 45 * 0.6, abs=0.15)}
    (folder / "old.toml").write_text('format = 1\nbase = "spirograph"')
    with pytest.raises(GearartError, match="would be lost"):
        star.save_kit("old.toml", hole=3)
    for hole, said in ((None, "hole: is missing"), ("1,2", "2 holes cannot be for 1 curve")):
        with pytest.raises(GearartError, match=said):
            star.save_kit("other.toml", hole=hole)


def test_a_second_hole_is_measured_beside_the_first(cli, folder):
    wheel = {"teeth": 45, "distances": {"1": "24mm"}}
    first = Kit({"module": 1.2, "ring": [105], "wheel": [wheel]})
    (folder / "first.toml").write_text(first.to_toml())
    gearart.draw(STAR.replace(reach=0.6)).save("in.svg")
    far = gearart.identify("in.svg", kit=first)
    assert machines(far)[0].reach == pytest.approx(0.6) and not far.answers[0].drawable

    words = "identify in.svg --kit first.toml --calibrate second.toml -o found.toml"
    assert "no hole of wheel 45 is known at 16.2 mm" in cli(words).err
    assert cli(f"{words} --hole 7").status == 0
    assert dict(Kit("second.toml").holes(45)) == pytest.approx({1: 24, 7: 16.2})
    (found,) = gearart.load("found.toml").figures
    assert (found.machine.hole, found.machine.slack) == ((7,), pytest.approx(1.1))


def test_a_measured_hole_joins_a_kits_usual_holes():
    kit = Kit({"base": "wild-gears", "wheel": [{"teeth": 32, "distances": {"2": "11.9mm"}}]})
    assert dict(kit.holes(32)) == dict(Kit("wild-gears").holes(32)) | {2: 11.9}
    assert gearart.check(Spiro(kit=kit, ring=96, wheel=32, reach=0.66)).drawable


def test_overlays_show_the_curve_on_the_picture(star, folder):
    star.save_overlay("both.png")
    star.save_overlay("both.pdf")
    page = pypdfium2.PdfDocument((folder / "both.pdf").read_bytes())[0]
    for image in (Image.open("both.png"), page.render(2).to_pil()):
        red, green, blue = np.asarray(image.convert("RGB")).astype(int).T
        is_curve, is_ink = red - green > 60, (green < 190) & (abs(red - blue) < 20)
        assert is_curve.sum() > 3000 and is_ink.sum() > 3000
        # The curve hides the middle of the ink's line, so the two lie side by side.
        curve, ink = (np.argwhere(own) @ [1, 1j] for own in (is_curve, is_ink))
        assert np.abs(curve[::50, None] - ink).min(axis=1).mean() < 2.5


def test_a_spoiled_photograph_names_a_kits_train_and_leaks_nothing(cli, folder):
    train = Nested(kit="wild-gears", train="140:135,60:24", hole=1, phase=15)
    shot = photographs.photograph(np.random.default_rng(8), [line_of(train)], (1100, 850), 76)
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "SECRET"})  # its orientation, and the camera's maker
    image = Image.open(io.BytesIO(shot)).transpose(Image.Transpose.ROTATE_90)
    image.save("in.jpg", exif=exif, comment="SECRET", quality=90)
    assert b"SECRET" in (folder / "in.jpg").read_bytes()

    words = "identify in.jpg --kit wild-gears -o a.svg --overlay b.svg --overlay b.pdf --json"
    status, out, _ = cli(f"{words} --calibrate kit.toml --width {across([line_of(train)])}")
    report, (found,) = json.loads(out), gearart.load("a.svg").figures
    assert status == 0 and (found.machine.train, found.machine.hole) == (train.train, (1,))
    # A mirror would change the sign. To these gears, half a turn is none.
    assert math.remainder(found.machine.phase - 15, 180) == pytest.approx(0, abs=1.5)
    assert report["calibration"]["module"]["mm"] == pytest.approx(1.083, rel=0.01)
    assert Kit("kit.toml").wheels == Kit("wild-gears").wheels
    jpeg = base64.b64decode((folder / "b.svg").read_text().split("base64,")[1].split('"')[0])
    outputs = [jpeg, out.encode(), *((folder / name).read_bytes() for name in report["files"])]
    assert not any(b"SECRET" in data for data in outputs)
    assert not Image.open(io.BytesIO(jpeg)).getexif()


def test_a_train_of_no_kit():
    train = Nested(train="154:132,55:22", offset=0.41, reach=0.7, slack=1.2)
    (found,) = machines(gearart.identify(plain([line_of(train)], TILTED, pen=0.003)))
    assert [ring / wheel for ring, wheel in found.train] == [154 / 132, 55 / 22]


def test_each_hole_is_a_curve_and_each_ink_a_pen():
    recipe = [Spiro(ring=105, wheel=63, hole=hole, slack=0.5) for hole in (1, 9, 17)]
    lines = [line_of(one) * np.exp(0.2j * n) for n, one in enumerate(recipe)]
    picture = plain(lines, TILTED, inks=[(200, 20, 20), (20, 20, 200)], pen=0.003)
    figures = gearart.identify(picture, kit="spirograph").design.figures
    pens = {figure.machine.hole[0]: bytes.fromhex(figure.pens[0].color[1:]) for figure in figures}
    assert {hole: "rgb"[np.argmax([*ink])] for hole, ink in pens.items()} == {
        1: "r",
        9: "b",
        17: "r",
    }
    assert {(f.machine.pairs, tuple(f.position)) for f in figures} == {(((105, 63),), (0, 0))}


def test_a_rose_with_no_slack_on_squared_paper(folder):
    rose = Spiro(ring=96, wheel=56, hole=5)  # its lines run together at the center
    paper = Image.new("RGB", Camera().size, "white")
    for place in range(0, 900, 25):
        for line in ([place, 0, place + 20, 700], [0, place, 900, place - 25]):
            ImageDraw.Draw(paper).line(line, (150, 180, 220))
    ImageChops.multiply(paper, plain([line_of(rose)], pen=0.006)).save("in.png")
    found = gearart.identify(Image.open("in.png"), kit="spirograph")
    assert machines(found) == [rose] and found.answers[0].rms < 0.1
    with pytest.raises(GearartError, match="is an input"):
        found.save_overlay("in.png")


def test_a_pale_figure_of_straight_runs_is_no_ruling():
    weave = Nested(train="144:135,60:16", offset=0.4611, reach=0.5, slack=1)
    picture = plain([line_of(weave)], inks=[(120, 170, 220)], pen=0.003)
    ImageDraw.Draw(picture).text((20, 20), "For Sunday", "black", font_size=40)
    assert gearart.symmetry(picture).order == 4


def test_a_pen_that_skipped_in_white_on_nothing():
    pieces = np.array_split(line_of(STAR), 9)
    lines = plain([piece[: -len(piece) // 14] for piece in pieces], inks=[(0, 0, 0)])
    picture = Image.new("RGBA", lines.size, "white")
    picture.putalpha(ImageOps.invert(lines.convert("L")).point(lambda level: level * (level > 9)))
    assert gearart.symmetry(picture).order == 7
    assert machines(gearart.identify(picture, ring=105))[0].wheel == 45


def test_light_ink_in_a_heic_file_with_the_wrong_teeth_given(cli, folder):
    register_heif_opener()
    ImageOps.invert(plain([line_of(STAR)], Camera(size=(500, 400)))).save("in.heic")
    status, out, _ = cli("identify in.heic --ring 96 -o found.toml")
    assert status == 1 and "ring 105, wheel 45" in out and "no gears with --ring 96" in out
    assert not (folder / "found.toml").exists()


@pytest.mark.parametrize("name", ["star polygon", "superellipse"])
def test_a_figure_much_like_a_spiro_gets_no_answer(name, hurried):
    assert not gearart.identify(plain([photographs.not_gears(np.random.default_rng(1), name)]))


def test_a_blank_page(cli, folder):
    Image.new("RGB", (300, 200), "white").save("in.png")
    assert cli("identify in.png")[0] == 1
    for verb, said in (("symmetry", "no figure"), ("trace", "no closed outline")):
        status, _, err = cli(f"{verb} in.png")
        assert status == 2 and said in err


def png_that_claims(width, height):
    def chunk(data):
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT" + zlib.compress(b"\0"))


@pytest.mark.parametrize(
    ("content", "more", "said"),
    [
        (b"", "", "no picture that can be read"),
        (png_that_claims(500, 500), "", "damaged"),
        (png_that_claims(12_000, 9000), "", "12,000 x 9,000"),
        ((20, 90), "", "20 x 90 pixels"),
        ((90, 90), "--calibrate kit.toml --kit wild-gears", "width: is missing"),
        ((90, 90), "--calibrate kit.toml --width 90", "needs the teeth"),
        ((90, 90), "--calibrate a.toml -o a.toml", "is also the output"),
        ((90, 90), "--overlay in.png", "is an input"),
        ((90, 90), "--hole 1", "only for a calibration"),
        ((90, 90), "--tolerance 1mm", "unknown size"),
        ((90, 90), "--tolerance 5%", "up to 1.5%"),
        ((90, 90), "--train 96:56 --ring 96", "both give teeth"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input(cli, folder, content, more, said):
    if isinstance(content, bytes):
        (folder / "in.png").write_bytes(content)
    else:
        Image.new("L", content).save("in.png")
    status, out, err = cli(f"identify in.png {more}")
    assert (status, out, err.count("\n")) == (2, "", 1) and said in err


@pytest.mark.parametrize("order", [1, 2, 3, 14])
def test_listed_gears_have_the_order_that_the_machine_predicts(order):
    for family in (families.trains(order, 42), families.spiros(order + 2)):
        for row in range(0, len(family.gears), 1 + len(family.gears) // 12):
            outer, *inner = family.ratios(row)
            ring, wheel = 60 * outer.denominator, 60 * abs(outer.numerator)
            machine = Spiro(ring=ring, wheel=wheel, side="inside" if outer > 0 else "outside")
            if inner:
                machine = Nested(train=[(ring, wheel), inner[0].as_integer_ratio()[::-1]])
            assert machine.curves()[0].symmetry == family.order


def test_a_nudged_view_moves_points_as_its_slopes_say():
    view, points = View.flat(300 + 200j, 150).refocused(0.1j), np.exp(1j * TURN[::90]) * 0.8
    for slopes, amounts in zip(nudges(points), 1e-6 * np.eye(6), strict=True):
        moved = view.nudged(amounts).straightened(view.seen(points))
        assert (moved - points) / 1e-6 == pytest.approx(slopes, abs=1e-4)


@pytest.mark.parametrize(
    ("line", "order", "axes"),
    [
        (line_of(STAR), 7, 7),
        (line_of(Rotors(arms=["50mm@1", "22mm@-4", "9mm@11@40"])), 5, 0),
        (np.exp(1j * TURN), "continuous", 0),
    ],
    ids=["star", "pinwheel", "circle"],
)
def test_the_symmetry_of_a_tilted_picture(line, order, axes):
    found = gearart.symmetry(plain([line], TILTED))
    assert (found.order, len(found.mirror_axes)) == (order, axes) and found.share > 0.95
    assert not axes or min(abs(axis - 90 - TILTED.turn) for axis in found.mirror_axes) < 1


def as_traced(line):
    """Centered, at the size that a picture's outlines get."""
    middle = complex(*((side.min() + side.max()) / 2 for side in (line.real, line.imag)))
    return (line - middle) * 150 / max(np.ptp(line.real), np.ptp(line.imag))


@pytest.mark.parametrize("line", [BEAN, line_of(STAR)], ids=["bean", "crossing"])
def test_trace_follows_the_middle_of_a_pen_line(line):
    picture = plain([line], Camera(fill=0.7), pen=0.008)
    ImageDraw.Draw(picture).line([30, 40, 30, 600], "black", 3)
    with pytest.warns(GearartWarning, match="is left out"):
        again = drawn(gearart.draw(gearart.trace(picture).design))
    assert farthest(np.concatenate(again), as_traced(line)) < 0.6
    assert (
        max(min(farthest(np.array([z]), own) for own in again) for z in as_traced(line)[::20]) < 0.6
    )


def test_trace_follows_the_edges_of_a_solid_shape_that_touches_the_sides():
    logo = Image.new("RGBA", (400, 400))
    ImageDraw.Draw(logo).ellipse([0, 0, 399, 399], outline="red", width=100)
    lines = drawn(gearart.draw(gearart.trace(logo).design))
    assert sorted(np.abs(line).mean() for line in lines) == pytest.approx([37.5, 75], abs=0.4)


def test_a_dark_shape_that_nearly_fills_the_middle_is_not_taken_for_dark_paper():
    picture = Image.new("RGB", (600, 400), "white")
    ImageDraw.Draw(picture).ellipse((150, 50, 450, 350), fill="#1e1e1e")
    assert gearart.trace(picture).arms == (1,)
