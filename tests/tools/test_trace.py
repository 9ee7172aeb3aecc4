import json
import math

import numpy as np
import pytest
import shapely

import gearart
from gearart import GearartError, GearartWarning
from tests import disturbed
from tests.manual import ROOT
from tests.measure import drawn, gap, symmetry_order

SQUARE = 50 * np.array([1, -1j, -1, 1j, 1])  # anticlockwise on the paper
SWALLOW = ROOT / "docs/pictures/swallow.svg"


def filled(corners):
    return np.interp(np.linspace(0, len(corners) - 1, 4001), np.arange(len(corners)), corners)


def test_a_square_has_the_known_series():
    """A regular n-gon of radius r has arms of r (n sin(pi / n) / (pi k))^2, for k = 1 modulo n."""
    (figure,) = gearart.trace([SQUARE], arms=5).design.figures
    assert [arm.speed for arm in figure.machine.arms] == [1, -3, 5, -7, 9]
    lengths = [50 * 8 / (math.pi * k) ** 2 for k in (1, 3, 5, 7, 9)]
    assert [arm.length for arm in figure.machine.arms] == pytest.approx(lengths, abs=2e-4)


@pytest.mark.parametrize("arms", [7, 60])
def test_the_error_is_that_of_what_gets_drawn(arms):
    outline = np.array([-40 - 30j, 40 - 30j, 40, 0, 30j, -40 + 30j, -40 - 30j])
    made = gearart.trace([outline + 100], arms=arms)
    (line,) = drawn(gearart.draw(made.design, tolerance=0.002))
    assert made.arms == (arms,)
    assert gap(line, filled(outline.conj())) == pytest.approx(made.error, rel=0.03)


def test_a_greatest_error_takes_just_enough_arms():
    made = gearart.trace(SWALLOW, tolerance="2mm", width="10cm")
    assert made.error <= 2 < gearart.trace(SWALLOW, arms=made.arms[0] - 1, width="10cm").error
    _, top, _, bottom = gearart.draw(made.design).bounds
    assert 96 < bottom - top < 101


def test_a_symmetry_keeps_only_its_own_arms():
    (figure,) = gearart.trace(SWALLOW, symmetry=5, arms=9).design.figures
    assert symmetry_order(drawn(gearart.draw(figure.machine))[0], most=12) == 5
    star = 50 * np.exp(2j * math.tau * np.arange(6) / 5)  # goes around twice
    assert gearart.trace([star], symmetry=5, arms=40).error < 1


def test_outlines_keep_their_places_and_strokes_are_joined():
    pieces = [SQUARE[2:4] + 0.05, SQUARE[:3][::-1], SQUARE[3:]]
    hole = shapely.Point(10, 5).buffer(8, 64)
    made = gearart.trace([*pieces, np.array(hole.exterior.coords)])
    assert made.arms[1] == 2 and made.error <= 0.2
    _, circle = drawn(gearart.draw(made.design, rotation=90, sort=False))
    assert np.abs(circle - (5 + 10j)) == pytest.approx(8, abs=0.05)


def test_a_large_outline_gets_a_page_that_holds_it():
    pages = (gearart.trace([SQUARE.real * k + 1j * SQUARE.imag], arms=3).design for k in (2.5, 20))
    assert [gearart.draw(design).page[0] > 270 for design in pages] == [True, True]


def test_arms_that_would_draw_nothing_are_named():
    with pytest.warns(GearartWarning, match="1 of the 9"):
        assert gearart.trace(shapely.Point(0, 0).buffer(30, 2048), arms=9).arms == (1,)


@pytest.mark.parametrize(
    ("lines", "options", "said"),
    [
        ([SQUARE[:4]], {}, r"source: the path is open with a gap of 70.7 mm, at 100.0, 50.0 mm"),
        ([SQUARE, SQUARE[:2] / 2], {}, "1 of 2 paths is open"),
        ([SQUARE], {"arms": 4, "tolerance": 1}, "give one of them"),
        ([SQUARE], {"arms": 2001}, "arms: 2001 is too large"),
        ([SQUARE], {"tolerance": "0.001mm"}, "out of reach with arms of speeds"),
        ([SQUARE], {"tolerance": "1%", "symmetry": 3}, "out of reach with symmetry 3"),
        ([SQUARE + n for n in range(501)], {}, "the limit is 500"),
        ([SQUARE + n for n in range(11)], {"arms": 2000}, "give --arms 1818 or fewer"),
    ],
)
def test_refusals(lines, options, said):
    with pytest.raises(GearartError, match=said):
        gearart.trace(lines, **options)


def test_the_command_gives_a_design_like_any_other(cli, folder):
    (folder / "box.svg").write_text(disturbed.as_svg([SQUARE]))
    report = json.loads(cli("trace box.svg --arms 6 --json").out)
    assert report["files"] == ["box-traced.toml"] and report["figures"][0]["arms"] == 6
    assert f"error {report['error_mm']:.3g} mm" in cli("trace box.svg --arms 6 -o a.svg").out
    assert cli("draw box-traced.toml --sweep scale=0.5..1 --copies 3 -o b.svg").status == 0
    assert cli("animate box-traced.toml --seconds 1 -o c.svg").status == 0
