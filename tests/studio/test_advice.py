"""Errors and warnings, and that each remedy leaves a design that can be downloaded."""

import re

import pytest

from gearart import Design, Figure, Harmonograph, Rotors, Spiro
from gearart.studio import gallery
from tests.examples import EXAMPLES
from tests.studio.asking import ask, mended

KIT = Spiro(ring=96, wheel=56, hole=3)
GALLERY = {entry["name"]: entry["design"] for entry in gallery.entries()}
TROUBLED = {
    "wheel too large": Design(Spiro(ring=60, wheel=70)),
    "kit, fitted": Design(Figure(KIT, fit=True)),
    "kit, fitted twice": Design(Figure(KIT, fit=True), fit=True),
    "kit, sized": Design(Figure(KIT, size=50)),
    "kit, fitted to a card": Design(KIT, fit=True, page="6x6cm"),
    "off the page": Design(Figure(KIT, position=(90, 0))),
    "too large": Design([Figure(KIT), Figure(Rotors(arms=["200@1", "30@5"]))]),
    "twelve holes": Design(Spiro(kit="spirograph", ring=105, wheel=52, hole="1-12")),
    "swings too long": Design(Harmonograph(duration=400)),
}


def advice_on(design):
    """In the order in which the page asks."""
    drawn, ink = ask("draw", design), ask("measure", design)
    heavy = [item | ask("lighten", design) for item in ink["advice"]]
    return [*drawn["advice"], *heavy, *ask("check", design, isHeavy=ink["isHeavy"])["advice"]]


def assert_each_remedy_works(design, items):
    for item in items:
        assert not re.search(r"--\w|figure\.\d", item["text"])
        for remedy in item["remedies"]:
            assert not re.search(r"--|[=_]|figure\.\d", remedy["label"])
            after = mended(design, remedy)
            assert "file" in ask("download", after, format="svg"), remedy
            if item["topic"] == "heavy ink":
                promised = re.search(r"(\d+) passes", remedy["label"])[1]
                assert f"passed {promised} time" in ask("measure", after)["ink"]
            else:
                job = "check" if item["topic"] == "real machine" else "draw"
                assert item["text"] not in [left["text"] for left in ask(job, after)["advice"]]


@pytest.mark.parametrize("name", GALLERY)
def test_every_remedy_for_a_gallery_design_works(name):
    assert_each_remedy_works(GALLERY[name], advice_on(GALLERY[name]))


@pytest.mark.parametrize("name", TROUBLED)
def test_each_trouble_has_a_remedy_that_works(name):
    items = advice_on(TROUBLED[name])
    assert items and all(item["figures"] for item in items)
    assert {item["path"] for item in items} == {item["path"] for item in items if item["remedies"]}
    assert_each_remedy_works(TROUBLED[name], items)


def test_an_error_names_only_its_own_figure():
    (item,) = ask("draw", TROUBLED["too large"])["advice"]
    assert (item["level"], item["figures"]) == ("error", [1])


def test_the_verdict_follows_the_remedy_and_the_ink():
    design = TROUBLED["wheel too large"]
    verdict = ask("check", design)
    after = ask("check", mended(design, verdict["advice"][0]["remedies"][0]))
    assert (verdict["words"], after["words"]) == ("Not drawable", "Drawable")
    assert ask("check", Design(EXAMPLES["double pendulum"].machine))["words"] == "No rules to check"

    turned = ask("check", Design(KIT.turn("1/12")))
    assert not turned["advice"] and turned["tone"] == "warn" and "turntable" in turned["notes"][-1]

    assert ask("measure", TROUBLED["twelve holes"])["isHeavy"]
    assert ask("check", TROUBLED["twelve holes"], isHeavy=True)["tone"] == "warn"
    many_laps = Design(Spiro(ring=211, wheel=103, reach=0.4))
    assert ask("check", many_laps)["advice"] and not ask("measure", many_laps)["isHeavy"]
    assert ask("check", many_laps, isHeavy=False)["tone"] == "good"
