import inspect
import pickle
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from gearart import Arm, Design, Figure, GearartError, Nested, Pen, Spiro


@pytest.mark.parametrize(
    ("typed", "mm"),
    [
        (12, 12),
        ("12", 12),
        (" 1.2 CM ", 12),
        ("1,5 mm", 1.5),
        ("1,5\N{NO-BREAK SPACE}mm", 1.5),
        ("0,635mm", 0.635),
        ("1/2in", 12.7),
        ('2"', 50.8),
        ("96px", 25.4),
        ("72pt", 25.4),
        ("1e1", 10),
        (np.float32(0.5), 0.5),
        (Decimal("0.1"), 0.1),
    ],
)
def test_lengths_as_people_type_them(typed, mm):
    assert Spiro(module=typed).module == mm


@pytest.mark.parametrize("typed", [96, 96.0, "96", " 96.0 ", np.int64(96)])
def test_teeth_as_people_type_them(typed):
    assert repr(Spiro(ring=typed).ring) == "96"


@pytest.mark.parametrize("typed", [-90, "\N{MINUS SIGN}90°", "-90 deg", "-1/4turn"])
def test_angles_as_people_type_them(typed):
    assert Spiro(phase=typed).phase == -90


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"ring": True}, "ring: True is not a finite number"),
        ({"ring": 10**5000}, "ring: a number of over 60 digits is too large"),
        ({"ring": "1e999999999"}, "is not a finite number"),
        ({"ring": "1,200"}, "could mean 1200 or 1.200"),
        ({"ring": [96]}, "is not a finite number"),
        ({"reach": float("nan")}, "reach: nan is not a finite number"),
        ({"reach": "1/0"}, "divides by zero"),
        ({"reach": "3mm"}, "the unit in '3mm' has no place here"),
        ({"rign": 96}, "did you mean ring"),
    ],
)
def test_bad_values_are_refused(values, message):
    with pytest.raises(GearartError, match=message):
        Spiro(**values)


@pytest.mark.parametrize(
    ("typed", "size"),
    [
        ("A5", (148, 210)),
        ("13x9in", (330.2, 228.6)),
        ("10 cm X 4 in", (100, 101.6)),
        ("96pxx192px", (25.4, 50.8)),
        (".5x.25m", (500, 250)),
        ("100x150", (100, 150)),
        ((100, "15cm"), (100, 150)),
    ],
)
def test_pages(typed, size):
    assert Design(Spiro(), page=typed).page == size


def test_named_pages_are_vpypes():
    import vpype

    for name in vpype.PAGE_SIZES.keys() - {"tight"}:
        size = np.array(vpype.PAGE_SIZES[name]) * 25.4 / 96
        assert Design(Spiro(), page=name).page == pytest.approx(size)


def test_pens():
    assert Figure(Spiro(), pens="Dark Blue, Fine=#222@0.1mm").pens == (
        Pen("darkblue"),
        Pen("#222", name="Fine", width=0.1),
    )


def test_a_train_may_be_quoted_as_hobbyists_do():
    assert Nested(train="(120:96; 40:32)").train == ((120, 96), (40, 32))


def test_models_are_frozen_values():
    rose = Spiro(ring=96, wheel=56)
    with pytest.raises(AttributeError, match="replace"):
        rose.ring = 5
    assert rose.replace(wheel="56") == rose != rose.replace(wheel=55)
    assert len({rose, Spiro(wheel=56, ring=96)}) == 1
    assert pickle.loads(pickle.dumps(Design(rose))) == Design([Figure(rose)])
    assert eval(repr(Arm(5, "1/3")), {"Arm": Arm, "Fraction": Fraction}) == Arm(5, "1/3")
    with pytest.raises(GearartError, match="wheel: 0 is too small"):
        rose.replace(wheel=0)


def test_constructors_show_and_keep_their_signatures():
    assert str(inspect.signature(Arm)) == "(length, speed, phase=0)"
    with pytest.raises(TypeError, match="by name"):
        Spiro(96, 56)
    with pytest.raises(GearartError, match="speed: is missing"):
        Arm(5)
