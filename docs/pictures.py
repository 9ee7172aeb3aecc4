"""Draws the pictures in docs/pictures. Run it with `make pictures`."""

import contextlib
import io
import runpy
import shutil
import tempfile
from pathlib import Path

import numpy as np
import pypdfium2
from PIL import Image

import gearart
from gearart import Chain, Engine, Guilloche, Rig, Table
from gearart.cli import main as gearart_command
from tests import photographs

FOLDER = Path(__file__).parent / "pictures"
WIDTHS = {"overlay-exact": 600, "overlay-off": 600, "find": 1040, "parts": 1280}
WIDTHS |= {"heat-map": 560, "explore-ranked": 700, "explore-unranked": 700}
WIDTHS |= {"pendulums": 1280, "drift": 780, "identify": 800, "trace": 1280}
WIDTHS |= {"guilloche": 1280, "engine": 1280, "picture-moves": 1200}
WIDTHS |= {"moves": 1200, "shapes": 1280, "robot": 1200, "card": 1000}


def run(words: str, output: object) -> None:
    with contextlib.suppress(SystemExit), contextlib.redirect_stdout(io.StringIO()):
        gearart_command([*words.split(), "-o", str(output)])


def panels(name: str, machines: dict[str, object], across: int, **options: object) -> None:
    side = 400
    sheet = Image.new("RGB", (side * across, side * len(machines) // across))
    with tempfile.TemporaryDirectory() as folder:
        for index, (label, machine) in enumerate(machines.items()):
            drawing = gearart.draw(
                machine, page="21x21cm", caption=label, caption_size=7, **options
            )
            drawing.save(path := Path(folder) / "panel.png")
            panel = Image.open(path).resize((side, side), Image.Resampling.LANCZOS)
            sheet.paste(panel, (index % across * side, index // across * side))
    sheet.save(FOLDER / f"{name}.png")


def shrink(name: str) -> None:
    picture = Image.open(FOLDER / f"{name}.png").convert("RGB")
    picture.thumbnail((WIDTHS[name],) * 2, Image.Resampling.LANCZOS)
    picture.quantize(64, Image.Quantize.MAXCOVERAGE).save(FOLDER / f"{name}.png", optimize=True)


def card() -> None:
    with tempfile.TemporaryDirectory() as folder:
        gearart.report("gallery:recipe-feather").save_card(path := Path(folder) / "card.pdf")
        pypdfium2.PdfDocument(path.read_bytes())[0].render(2).to_pil().save(FOLDER / "card.png")


def backwards() -> None:
    flower = gearart.draw("nested", train="120:96,40:32", offset=0.4573, reach=0.73, phase=20)
    (line,) = flower.layers[0].lines
    jitter = np.random.default_rng(0).uniform(-0.18, 0.18, 2 * len(line)).view(complex)
    gearart.identify([line + jitter]).save_overlay(FOLDER / "identify.png")
    ways = {f"{arms} arms": {"arms": arms} for arms in (4, 16, 120)}
    ways["12 arms, symmetry 5"] = {"arms": 12, "symmetry": 5}
    chains = {
        label: gearart.trace(FOLDER / "swallow.svg", **options).design.figures[0].machine
        for label, options in ways.items()
    }
    panels("trace", chains, 4, fit=True, pen_width=0.9, pens="#0b3954")


def photograph() -> None:
    """The manual gives this drawing's width, which is printed here."""
    line = photographs.line_of(gearart.Nested(kit="wild-gears", train="120:96,40:32", hole=1))
    print(f"photo.jpg shows a drawing {photographs.across([line]):.1f} mm across")
    rng = np.random.default_rng(6)
    (path := FOLDER / "photo.jpg").write_bytes(photographs.photograph(rng, [line], (1000, 750), 65))
    with tempfile.TemporaryDirectory() as folder:
        gearart.identify(path, kit="wild-gears").save_overlay(both := Path(folder) / "both.png")
        overlay = Image.open(both).convert("RGB")
    overlay.thumbnail((600, 600), Image.Resampling.LANCZOS)
    overlay.save(FOLDER / "photo-overlay.jpg", quality=85)


def moves() -> None:
    flower = gearart.Rotors(arms=["26mm@1@90", "11mm@-4@90"])
    many, small = flower.repeat(24), flower.stretch(0.45, 0.45).repeat(90)
    figures = {
        "no move": flower.stretch(2, 2),
        "repeat:24 turn:1/7": many.turn("1/7").stretch(2, 2),
        "repeat:24 feed:10cm,0cm": many.feed(100),
        "repeat:24 grow:0.3..2": many.grow(0.3, 2),
        "stretch:2,1": flower.stretch(2, 1),
        "repeat:90 travel:circle:12cm": small.travel("circle:12cm"),
        "repeat:90 feed:28cm,0cm bend:circle:11cm": small.feed(280).bend("circle:11cm"),
        "add a circle with repeat:151": flower.stretch(1.8, 1.8)
        + gearart.Rotors(arms=["8mm@1"]).repeat(151),
    }
    panels("moves", figures, 4, pens="#14296b", pen_width=0.5, position=(0, 8))
    coil = gearart.Rotors(arms=["7mm@1"]).repeat(120)
    shapes = "circle:14cm ellipse:16x10cm rect:15x12cm rect:15x12cm:3cm polygon:6:14cm line:15cm"
    shapes += " spiral:2cm:14cm:3 swallow.svg:15cm"
    with contextlib.chdir(FOLDER):
        carried = {shape: coil.travel(shape) for shape in shapes.split()}
    panels("shapes", carried, 4, pens="#0f7b6c", pen_width=0.5, position=(0, 8))
    star = gearart.Rotors(arms=["50mm@1@90", "16mm@-4@90"])
    arm = gearart.Robot(follow=star, segments=(40, 35, 25), poses=150)
    arms = {"jacobian": arm, "ccd": arm.replace(solver="ccd")}
    arms["first-drawn 3"] = arm.replace(first_drawn=3, poses=300)
    panels("robot", arms, 3, pens="#b3263a", pen_width=0.35, fit=True)


def engraving() -> None:
    weaves = {name: Guilloche(preset=name) for name in ("rosette", "background")}
    weaves["border"] = Guilloche(preset="border", base="rect:19x17cm:2cm")
    band = Guilloche(base="line:18cm", outer="50mm,12mm@2@180", inner="-50mm,12mm@2", waves=3)
    for wave in ("pointed", "scalloped", "square", "looped", "1@1,0.3@3"):
        weaves[wave] = band.replace(wave=wave, strands=4)
    panels("guilloche", weaves, 4, fit=True, pen_width=0.45, pens="#14296b")

    cuts = {
        name: Engine(preset=name)
        for name in ("barleycorn", "basket", "zigzag", "moire", "sunburst")
    }
    cuts["straight zigzag"] = Engine(preset="zigzag", bed="straight", spacing=2.5, lobes=8)
    cuts["rubber 25mm"] = Engine(lobes=12, depth=5, rosette="pointed", rubber=25, spacing=2.5)
    cuts["polygon:8:12cm"] = Engine(rosette="polygon:8:12cm", phasing="0..1x20", spacing=1.8)
    panels("engine", cuts, 4, fit=True, pen_width=0.4, pens="#34566f")

    sources = runpy.run_path(str(FOLDER.parents[1] / "gallery/sources.py"))
    for name in ("ammonite", "planet"):
        (FOLDER / f"{name}.png").write_bytes(sources["as_png"](sources[name]()))
    rules, planet = Engine(bed="straight", depth=0, spacing=1.3), FOLDER / "planet.png"
    figures = {
        "relief": rules.relief(FOLDER / "ammonite.png", 12, hide=True),
        "tone": Engine(bed="spiral", depth=0, spacing=2.2).tone(planet),
        "tone on a spiro": gearart.Spiro(ring=210, wheel=97, reach=0.9).tone(planet),
    }
    panels("picture-moves", figures, 3, fit=True, pen_width=0.3, pens="#101a3a")


def main() -> None:
    backwards()
    moves()
    engraving()
    (star,) = gearart.draw("spiro", ring=105, wheel=45, reach=0.8).layers[0].lines
    gearart.symmetry([star]).save_overlay(FOLDER / "overlay-exact.png")
    gearart.symmetry([star + 0.03 * star.real]).save_overlay(FOLDER / "overlay-off.png")
    run("find --points 7 --kit spirograph --sheet 260x92mm", FOLDER / "find.png")
    flower = "nested --train 120:96,40:32 --offset 0.4573 --reach 0.73 --module 1.5mm"
    run(f"parts {flower}", FOLDER / "parts.png")
    heavy = gearart.report("harmonograph", half_life=40, duration=75, max_passes=6)
    heavy.save_heat_map(FOLDER / "heat-map.png")
    for name, flag in (("explore-ranked", "--rank"), ("explore-unranked", "--no-rank")):
        with tempfile.TemporaryDirectory() as out:
            run(f"explore harmonograph --count 12 --seed 2 --sheet 21x19cm {flag}", out)
            shutil.copy(Path(out) / "sheet.png", FOLDER / f"{name}.png")
    presets = [Rig(preset=name) for name in ("sims", "lateral", "twin-elliptic", "blackburn")]
    presets += [Chain(), *(Table(preset=name) for name in ("cords", "springs", "oscillator"))]
    labels = [f"{machine.kind} {getattr(machine, 'preset', '')}" for machine in presets]
    panels("pendulums", dict(zip(labels, presets, strict=True)), 4, fit=True)
    ring = Table(
        x="start=40mm,stiffness=40", y="speed=253mm/s,stiffness=40", step=0.004, duration=8
    )
    steps = {name: ring.replace(integrator=name) for name in ("euler", "implicit", "semi-implicit")}
    panels("drift", steps, 3)
    run(
        "animate spiro --ring 60 --wheel 36 --reach 0.8 --pens #d1495b --pen-width 1.4 --steady "
        "--seconds 7 --hold 1.2 --fps 20 --pixels 240",
        FOLDER / "rolling.gif",
    )
    card()
    photograph()
    for name in WIDTHS:
        shrink(name)


if __name__ == "__main__":
    main()
