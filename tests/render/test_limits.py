import pytest

import gearart
from gearart import Design, Figure, GearartError, Harmonograph, Sphere, Spiro

LONG = Sphere(ring=1009, wheel=499)


def scattered(count):
    return [
        Figure(LONG.replace(phase=n), position=(n % 30 - 15, n // 30 - 15)) for n in range(count)
    ]


@pytest.mark.parametrize(
    "design",
    [
        Design([LONG.replace(phase=n) for n in range(900)], fit=True),
        Design(scattered(900)),
        Design(scattered(900), fit=True),
        Design([Spiro(), Figure(LONG, sweep="phase=0..90", copies=900)]),
    ],
    ids=["fitted", "placed", "placed and fitted", "swept"],
)
def test_hundreds_of_long_figures_are_refused_from_a_sample(design, monkeypatch):
    built, build = [], Sphere.build_curves
    monkeypatch.setattr(Sphere, "build_curves", lambda self: built.append(self) or build(self))
    with pytest.raises(GearartError, match=r"needs about [\d,]+ million points"):
        gearart.draw(design)
    assert len(built) == 9


@pytest.mark.parametrize(
    ("many", "odd", "fit"),
    [
        (Spiro(), Figure(Spiro(), scale=1000), False),
        (Spiro(), Figure(Spiro(), scale=1000), True),
        (Spiro(), Figure(Spiro(), position=(94, 0)), False),
        (Spiro(module=1), Figure(Spiro(module=1000)), True),
        (Harmonograph(), Figure(Harmonograph(), scale=200), False),
    ],
    ids=["scale", "fitted scale", "position", "fitted size", "duration by size"],
)
def test_a_sample_does_not_refuse_figures_that_another_one_shrinks(many, odd, fit, monkeypatch):
    design = Design([*[many] * 100, odd], fit=fit)
    limit = 100 * gearart.draw(many).point_count // 3
    monkeypatch.setattr("gearart.render.plan.MAX_POINTS", limit)
    with pytest.raises(GearartError, match="million points"):
        gearart.draw(Design([many] * 100))
    with gearart.errors.held_warnings():
        assert 0 < gearart.draw(design).point_count < limit
