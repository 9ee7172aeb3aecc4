import json
import re
import subprocess
import sys

import pytest

import gearart
from gearart.kinds.registry import all_kinds
from tests.measure import length, svg_lines


def test_one_line_reports_what_was_written(cli, folder):
    status, out, err = cli("draw rotors --arm 50mm@1 -o ring.svg")
    (line,) = svg_lines((folder / "ring.svg").read_text())
    assert (status, err) == (0, "")
    assert out == (
        "Wrote ring.svg: 100.0 x 100.0 mm on a 210 x 297 mm page, "
        f"314.1 mm of line, {len(line)} points, 1 pen\n"
    )
    report = json.loads(cli("draw ring.svg -o again.svg --json").out)
    assert report["pens"] == [
        {"name": "black", "points": len(line), "pen_down_mm": pytest.approx(length(line), abs=1e-3)}
    ]


def test_outputs_repeat_and_options_may_come_first(cli, folder):
    assert cli("draw -o a.SVG -o a.png -o a.pdf -o a.hpgl -o a.toml --dpi 30 Spiro").status == 0
    starts = {path.name: path.read_bytes()[:4] for path in folder.iterdir()}
    assert starts == {
        "a.SVG": b"<?xm",
        "a.png": b"\x89PNG",
        "a.pdf": b"%PDF",
        "a.hpgl": b"IN;P",
        "a.toml": b"form",
    }


def test_with_no_output_named_nothing_is_overwritten(cli, folder):
    assert cli("draw spiro").out.startswith("Wrote spiro.svg")
    assert cli("draw spiro.svg").out.startswith("Wrote spiro-2.svg")
    assert (folder / "spiro.svg").read_bytes() == (folder / "spiro-2.svg").read_bytes()


def test_options_override_a_file(cli):
    cli("draw rotors --arm 50@1 --arm 9@4 --landscape --page a3 -o a.toml")
    cli("draw a.toml --no-landscape --set arms.2.speed=-4 -o b.toml")
    expected = gearart.Design(gearart.Rotors(arms=["50@1", "9@-4"]), page="a3")
    assert gearart.load("b.toml") == expected


def test_a_warning_goes_to_standard_error_once(cli):
    status, out, err = cli("draw spiro --ring 30 --wheel 50 -o a.svg")
    assert (status, out[:5]) == (0, "Wrote")
    assert re.fullmatch("Warning: wheel: .* larger than its ring .*\n", err)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("spiro --ring 0", "ring: '0' is too small; give a whole number from 1 to 100,000"),
        ("spiro --wheel 5.5", "wheel: '5.5' is not whole"),
        ("spiro --ring 99999999999", "ring: '99999999999' is too large"),
        ("spiro --reach nan", "reach: 'nan' is not a finite number"),
        ("spiro --ring 50 --wheel 50", "wheel: .* 50 .* fewer teeth"),
        ("spiro --raech 1", "--raech.*--reach"),
        ("spiro --train 9:5", "'train' is not a setting of spiro"),
        ("spiro --module 1furlong", "module: the unit in '1furlong' is not one of mm, cm"),
        ("spiro --module 5", "page: the drawing is 6.* x 6.* mm .* --fit"),
        ("spiro --ring 30 --wheel 50 --module 50", "--fit"),
        ("spiro --side insde", "did you mean inside"),
        ("spiro --pens crimsn", "did you mean crimson"),
        ("spiro --page tight", "page: 'tight' is not a page size; give a6"),
        ("spiro --margin 105", "margin: 105 mm leaves no room"),
        ("spiro --position 99,0", "position: 99mm,0mm leaves no room"),
        ("spiro --position 5", "position: '5' is a list of 1; give two lengths"),
        ("spiro --tolerance 0", "tolerance: '0' is too small"),
        ("spiro --ring 99991 --wheel 49999", "million points .* --tolerance, or .* --laps"),
        ("spiro --set reach", "set: 'reach' has no value"),
        ("spiro --dpi 300", "dpi: '300' is only for .png"),
        ("spiro -o - --json", "json: would mix"),
        ("spiro -o a.jpg", "output: 'a.jpg' names no known format"),
        ("spiro -o nowhere/a.svg", "output: cannot write 'nowhere/a.svg'"),
        ("spiro -o a.hpgl --device hp7475a", "device: .* --margin 14mm"),
        ("nested --train 120:96,40", "train.2: '40' is not a pair"),
        ("nested --offset 0,45", "offset.2: '45' is too large"),
        ("nested --offset 0.1,0.2", r"offset: \[0.1, 0.2\] does not match"),
        ("nested --reach 1.2", "reach: 1.2 .* --drive geared"),
        ("rotors --arm 50mm", "arms: '50mm' is not an arm; give LENGTH@SPEED"),
        ("harmonograph --ratio 1.5", "ratio: '1.5' is not a pair"),
        ("harmonograph --half-life 0", "half_life: '0' is too small"),
        ("harmonograph --duration inf", "duration: 'inf' is not a finite"),
        ("harmonograph --pendulum swing", "pendulums: 'swing' does not give each key"),
        ("rotors --arm 50@1,20@-3", "arms: .* looks like several arms"),
        ("spiro --pens red blue", "'blue' belongs to no option"),
        ("rose.png", "source: 'rose.png' holds no design"),
        ("spior", "source: 'spior' .* did you mean spiro"),
        ("missing.toml", "source: cannot read 'missing.toml'"),
        ("", "SOURCE"),
    ],
)
def test_bad_input_gets_one_message_and_spares_the_output(cli, folder, words, message):
    (folder / "kept.svg").write_text("old")
    status, out, err = cli(f"draw -o kept.svg {words}")
    assert (status, out) == (2, "")
    assert re.fullmatch(f"Error: .*{message}.*\n", err)
    assert {path.name: path.read_text() for path in folder.iterdir()} == {"kept.svg": "old"}


@pytest.mark.parametrize("kind", all_kinds())
def test_help_shows_the_options_of_the_kind_named(cli, kind):
    def flags(machine):
        return {f"--{p.flag}" for p in machine.params.values()}

    shown = set(re.findall(r"^  (--[a-z-]+)", cli(f"draw {kind} --help").out, re.MULTILINE))
    assert shown & set().union(*map(flags, all_kinds().values())) == flags(all_kinds()[kind])
    assert f"\n  {kind} " in cli("draw --help").out


def test_drawing_svg_imports_no_heavy_library(folder):
    command = [sys.executable, "-X", "importtime", "-m", "gearart", "draw", "nested"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = set(re.findall(r"\| +(\w+)", log))
    assert "shapely" in imported
    assert not imported & {
        "vpype",
        "scipy",
        "rich",
        "resvg_py",
        "pydyf",
        "ezdxf",
        "svgelements",
        "cmap",
        "PIL",
    }


def test_a_repeated_option_is_never_dropped_in_silence(cli):
    _, out, err = cli("draw spiro --pens red --pens blue,teal --ring 90 --ring 96 -o a.toml")
    assert "3 pens" in out
    assert err == "Warning: ring: is given more than once, and only the last, '96', counts\n"
    assert gearart.load("a.toml").figures[0].machine.ring == 96


def test_a_missing_verb_is_supplied(cli):
    assert "try gearart draw spiro" in cli("spiro").err
