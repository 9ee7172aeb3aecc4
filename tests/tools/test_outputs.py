"""No command destroys what it cannot make again."""

import os
import shutil

import pytest

import gearart
from gearart import GearartError
from gearart.params.text_files import MAX_BYTES, comments_in
from tests.editing import add_layer, save_again
from tests.manual import ROOT

EGG = '<svg xmlns="http://www.w3.org/2000/svg"><ellipse cx="50" cy="50" rx="30" ry="26"/></svg>'
DESIGN = 'format = 1\n[[figure]]\nkind = "spiro"\nring = 96\nwheel = 32\nwheel_shape = "egg.svg"'
PENS = "draw spiro --ring 5 --wheel 3 --page a6 --tolerance 0.5 --per-pen"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def assert_refused(cli, folder, words, why):
    before, outcome = contents(folder), cli(words)
    assert outcome.status == 2 and why in outcome.err and "--overwrite" in outcome.err
    assert contents(folder) == before
    assert cli(words, "--overwrite").status == 0 and contents(folder) != before


@pytest.mark.parametrize(
    "words",
    [
        "draw egg.toml --tolerance 1 -o egg.svg",
        "draw egg.toml --tolerance 1 -o link.svg",
        "draw egg.toml --tolerance 1 -o hard.svg",
        "draw spiro --wheel-shape egg.svg --wheel 32 --tolerance 1 -o ./egg.svg",
        "draw egg.svg -o egg.svg",
        "draw spiro --kit box.toml -o box.toml",
        "find --kit parts.csv -o parts.csv",
        "symmetry egg.svg -o egg.svg",
        "trace egg.svg --overlay egg.svg",
        "parts rose.svg -o rose.svg",
        "animate rose.svg --seconds 1 -o rose.svg",
    ],
)
def test_an_input_is_kept_however_it_was_named(cli, folder, words):
    (folder / "egg.svg").write_text(EGG)
    (folder / "egg.toml").write_text(DESIGN)
    (folder / "box.toml").write_text('format = 1\nbase = "spirograph"')
    (folder / "parts.csv").write_text("part,teeth\nring,96\nwheel,56\n")
    (folder / "link.svg").symlink_to("egg.svg")
    os.link("egg.svg", "hard.svg")
    assert cli("draw spiro --ring 60 --wheel 30 --module 1 -o rose.svg").status == 0
    assert_refused(cli, folder, words, "is an input")


@pytest.mark.parametrize(
    ("first", "then"),
    [
        ("draw spiro", "draw a.svg --pens navy"),
        ("draw spiro", "draw a.svg --use design"),
        ("draw spiro", "draw rotors"),
        ("parts spiro --ring 60 --wheel 30", "parts spiro --ring 60 --wheel 31"),
        ("find --points 7 --kit spirograph", "draw spiro"),
    ],
)
def test_an_edited_svg_is_kept(cli, folder, first, then):
    assert cli(f"{first} -o a.svg").status == cli(f"{first} -o a.svg").status == 0
    add_layer("a.svg")
    assert_refused(cli, folder, f"{then} -o a.svg", "was edited")


def test_a_named_output_is_replaced(cli, folder):
    (folder / "a.svg").write_text(EGG)
    for words in ("draw spiro", "draw a.svg --reach 0.5", "draw a.svg --reach 0.6"):
        assert cli(f"{words} -o a.svg")[::2] == (0, "")
    assert gearart.load("a.svg").figures[0].machine.reach == 0.6


def test_python_follows_the_same_rule(folder):
    (folder / "egg.svg").write_text(EGG)
    drawing = gearart.draw("spiro", wheel=32, wheel_shape="egg.svg", tolerance=1)
    with pytest.raises(GearartError, match="is an input"):
        drawing.save("egg.svg")
    drawing.save("egg.svg", overwrite=True)
    for _ in range(2):  # its own output, measured and then replaced
        gearart.symmetry("egg.svg")
        drawing.save("egg.svg")
    add_layer("egg.svg")
    with pytest.raises(GearartError, match="was edited"):
        drawing.save("egg.svg")


COMMENTED = """\
# For Zoë
format = 1
pens = ["navy"]  # the good ink

[[figure]]  # the rose
kind = "spiro"
# counted twice
Ring = 96
wheel = 56  # the red one
reach = 0.8 # by eye

# The chain
[[figure]]
kind = "rotors"
arms = [
  "9@1",  # slow
  "5@3",
]
# the end
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_saving_over_the_source_keeps_its_comments(cli, folder, encoding):
    (folder / "a.toml").write_text(COMMENTED, encoding=encoding, newline="\r\n")
    assert cli("draw a.toml --reach 0.5 -o a.toml -o b.toml").status == 0
    text = (folder / "a.toml").read_text(encoding="utf-8")
    assert all(text.count(comment) == 1 for comment in comments_in(COMMENTED))
    assert '# The chain\n[[figure]]\nkind = "rotors"' in text
    assert '# was: pens = ["navy"]  # the good ink' in text and text.endswith("# the end\n")
    assert "# counted twice\nRing = 96\nwheel = 56  # the red one\nreach = 0.5 # by eye" in text
    assert gearart.load("a.toml") == gearart.load("b.toml")
    assert cli("draw a.toml -o a.toml").status == 0
    assert (folder / "a.toml").read_text(encoding="utf-8") == text


@pytest.mark.parametrize("suffix", [".svg", ".png", ".pdf", ".hpgl"])
def test_an_earlier_runs_pens_are_removed_and_other_outputs_stay(cli, folder, suffix):
    assert cli(f"{PENS} -o x-2{suffix} --pens black").status == 0
    assert cli(f"{PENS} -o x{suffix} --pens red,lime,blue").status == 0
    assert "Removed an earlier run's x-2-lime" in cli(f"{PENS} -o x{suffix} --pens red,gold").out
    assert {*contents(folder)} == {f"x-{end}{suffix}" for end in ("1-red", "2-gold", "2-1-black")}


def test_pens_of_the_release_and_pens_saved_again_are_removed(cli, folder):
    cli(f"{PENS} -o x.svg --pens red,lime")
    save_again("x-2-lime.svg")
    shutil.copy(ROOT / "tests/fixtures/one-pen-1.svg", "x-3-blue-1-of-2.svg")
    assert cli(f"{PENS} -o x.svg --pens red")[::2] == (0, "")
    assert [*contents(folder)] == ["x-1-red.svg"]


def test_an_edited_pen_or_a_strangers_file_is_refused(cli, folder):
    cli(f"{PENS} -o x.svg --pens red,lime")
    add_layer("x-2-lime.svg")
    (folder / "x-3-mine.svg").write_text(EGG)
    assert_refused(cli, folder, f"{PENS} -o x.svg --pens red", "x-2-lime.svg")
    assert {*contents(folder)} == {"x-1-red.svg", "x-3-mine.svg"}


def test_comments_that_no_longer_fit_the_limit_are_not_dropped(cli, folder):
    text = 'format = 1\n[[figure]]\nkind = "spiro"\n# '.ljust(MAX_BYTES - 9, "x")
    (folder / "a.toml").write_text(text)
    assert "over the limit" in cli("draw a.toml -o a.toml").err
    assert (folder / "a.toml").read_text() == text
