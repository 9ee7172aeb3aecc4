import numpy as np
import pytest
from hypothesis import given
from scipy.optimize import brentq

import gearart
from gearart import GearartError, GearartWarning, Nested, Spiro
from tests import strategies
from tests.measure import dense, farthest, length, only_curve, symmetry_order


@pytest.mark.parametrize("drive", ["hand", "geared"])
@pytest.mark.parametrize(
    ("train", "laps", "lobes", "symmetry"),
    [
        # These three were drawn on paper: see Glagolj, "Second order roulette" (2022), and
        # Alyx Brett, "Spirograph Maths II" (2020).
        ("120:96,40:32", 16, 25, 5),
        ("140:135,60:24", 27, 70, 14),
        ("180:126,56:35", 7, 16, 2),
        ("120:96;40:26", 52, 100, 5),
        ("200:160,120:60,24:12", 4, 20, 5),
    ],
)
def test_known_counts(train, laps, lobes, symmetry, drive):
    curve = only_curve(Nested(train=train, drive=drive))
    assert (curve.laps, curve.lobes, curve.symmetry) == (laps, lobes, symmetry)
    assert symmetry_order(dense(curve), most=15) == symmetry


def assembled(train, offsets, reach, phase, angles):
    """The pen and the contacts, from the outside in, with each contact's angle on its ring."""
    center, frame, contacts = 0, 1j, []
    loads = [*offsets, reach * np.exp(1j * np.radians(phase))]
    for (ring, wheel), load, angle in zip(train, loads, angles, strict=True):
        contacts.append(center + frame * ring * np.exp(1j * angle))
        center += frame * (ring - wheel) * np.exp(1j * angle)
        frame *= np.exp(1j * angle * (1 - ring / wheel))
        center += frame * load * wheel
    return center, contacts


@pytest.mark.parametrize(
    ("train", "offsets", "phase"),
    [
        ([(120, 96), (40, 32)], [0.4573], 0),
        ([(140, 135), (60, 24)], [0.4611], 7.5),
        ([(200, 160), (120, 60), (24, 12)], [0.2, 0.5], 30),
        ([(240, 160), (120, 90), (60, 40), (20, 10)], [0.2, 0.3, 0.4], 0),
    ],
)
def test_hand_drive_matches_a_numerical_solve_for_collinear_contacts(train, offsets, phase):
    def solve(inner):
        """Finds each outer angle in turn that puts its contact in line with the pen."""
        if len(inner) == len(train):
            return assembled(train, offsets, 0.73, phase, inner)[0]
        level = len(train) - len(inner) - 1
        ring, wheel = train[level]

        def off_line(on_wheel):
            angles = [on_wheel * wheel / ring, *inner]
            pen, contacts = assembled(train[level:], offsets[level:], 0.73, phase, angles)
            return np.angle((contacts[0] - pen) / (contacts[-1] - pen))

        nearest = min(inner[0] + np.linspace(-3, 3, 31), key=lambda u: abs(off_line(u)))
        on_wheel = brentq(off_line, nearest - 0.3, nearest + 0.3)
        return solve([on_wheel * wheel / ring, *inner])

    machine = Nested(train=train, offset=offsets, reach=0.73, phase=phase, module=2)
    solved = np.array([solve([v]) for v in np.linspace(0, 40, 60)])
    assert farthest(solved, dense(only_curve(machine), 80_001)) < 1e-3
    assert farthest(solved, dense(only_curve(machine.replace(drive="geared")))) > 0.5


def test_geared_drive_matches_the_assembled_gears():
    train, offsets = [(200, 160), (120, 60), (24, 12)], [0.2, 0.5]
    machine = Nested(train=train, offset=offsets, reach=1.2, phase=20, module=2, drive="geared")
    t = np.linspace(0, 8 * np.pi, 301)
    pen, contacts = assembled(train, offsets, 1.2, 20, [t, t * 1.25, t * 2.5])
    np.testing.assert_allclose(dense(only_curve(machine), 301), pen, atol=1e-9)
    nib = pen + 2 * (contacts[-1] - pen) / np.abs(contacts[-1] - pen)
    assert farthest(nib, dense(only_curve(machine.replace(slack=2)))) < 1e-3


@pytest.mark.parametrize("drive", ["hand", "geared"])
@pytest.mark.parametrize(
    ("offset", "reach", "counts"),
    [(0, 0.7, (13, 25, 25)), (0.4573, 0, (4, 5, 5)), (0, 0, (1, None, "continuous"))],
)
def test_a_zero_offset_or_reach_shortens_the_figure(offset, reach, counts, drive):
    """The first two are Glagolj's figures 4a and 4b."""
    curve = only_curve(Nested(train="120:96,40:26", offset=offset, reach=reach, drive=drive))
    assert (curve.laps, curve.lobes, curve.symmetry) == counts


@given(strategies.trains())
def test_any_train_closes_once_with_its_predicted_symmetry(machine):
    curve = only_curve(machine)
    start, end = curve.span
    times = np.linspace(start, end, 53)
    points = curve.at(times)
    np.testing.assert_allclose(curve.at(times + (end - start)), points, atol=1e-4)
    for repeats in (2, 3, 5):
        assert np.abs(curve.at(times + (end - start) / repeats) - points).max() > 1e-3
    order = 7 if curve.symmetry == "continuous" else curve.symmetry
    later = curve.at(times + (end - start) / order)
    turn = np.exp(2j * np.pi * float(curve.laps) / order)
    np.testing.assert_allclose(later, points * turn, atol=1e-4)


def test_one_pair_is_a_spiro():
    nested, spiro = Nested(train="96:56", reach=1.2), Spiro(ring=96, wheel=56, reach=1.2)
    np.testing.assert_array_equal(dense(only_curve(nested)), dense(only_curve(spiro)))


def test_hand_drive_starts_at_noon_and_counts_laps_at_the_outer_ring():
    """The outer contact is the pen's pivot, so it lies on the curve's normal."""
    curve = only_curve(Nested(train="120:96,40:32", phase=50, laps=1.25, module=2))
    for time, contact in zip(curve.span, (120j, -120), strict=True):
        before, pen, after = curve.at([time - 1e-6, time, time + 1e-6])
        assert np.cos(np.angle((after - before) / (contact - pen))) == pytest.approx(0, abs=1e-5)


def test_a_deep_train_closes():
    machine = Nested(train=[(3 * 2**n, 2 ** (n + 1)) for n in range(14, 0, -2)], laps=None)
    points = dense(only_curve(machine), 200_001)
    assert abs(points[0] - points[-1]) < 1e-9 * length(points)
    assert only_curve(machine).laps == 2**7


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"offset": 0.6}, "offset: 0.6 pushes the cut-out .* under 0.5833"),
        ({"train": "120:96,100:32"}, "train: a cut-out of 100 teeth does not fit"),
    ],
)
def test_parts_that_do_not_fit_stop_a_hand_and_warn_when_geared(values, message):
    with pytest.raises(GearartError, match=message + ".*--drive geared"):
        gearart.draw(Nested(**values))
    with pytest.warns(GearartWarning, match=message):
        gearart.draw(Nested(drive="geared", **values))
