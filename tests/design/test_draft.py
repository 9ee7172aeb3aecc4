import pytest

import gearart
from gearart import Design, GearartError, Harmonograph, Nested, Pendulum, Rotors, Spiro
from gearart.design.draft import Draft

SWINGS = Harmonograph(pendulums=[Pendulum(swing=50), Pendulum(swing=30, half_life=9)], duration=5)
DESIGN = Design([Spiro(), SWINGS, Nested(), Rotors(arms=["9@1", "5@3"])])


def changed(key, value):
    draft = Draft.of(DESIGN)
    draft.set(key, value)
    return draft.build()


def machines(key, value):
    return [figure.machine for figure in changed(key, value).figures]


def test_an_option_reaches_every_figure_that_has_it():
    spiro, swings, nested, _ = machines("reach", "0.5")
    assert (spiro, swings, nested) == (Spiro(reach=0.5), SWINGS, Nested(reach=0.5))
    assert changed("page", "a3") == DESIGN.replace(page="a3")


def test_a_path_reaches_one_nested_value():
    assert machines("figure.3.reach", 0.5)[::2] == [Spiro(), Nested(reach=0.5)]
    assert machines("figure.2.pendulums.2.swing", "1cm")[1].pendulums == (
        Pendulum(swing=50),
        Pendulum(swing=10, half_life=9),
    )
    assert machines("arm.2.speed", "-7/3")[3] == Rotors(arms=["9@1", "5@-7/3"])
    assert machines("train.2", "40:32")[2] == Nested(train="120:96,40:32")
    assert changed("figure.1.position.2", 7).figures[0].position == (0, 7)


def test_an_option_reaches_into_listed_pendulums():
    assert [p.half_life for p in machines("half-life", 4)[1].pendulums] == [4, 4]


@pytest.mark.parametrize(
    ("key", "message"),
    [
        ("figure.5.reach", "figure: '5' is too large; give a whole number from 1 to 4"),
        ("figure.2.reach", "'reach' is not a setting of harmonograph"),
        ("pendulums.3.swing", "figure.2.pendulums: '3' is too large"),
        ("pendulums.1.swign", "figure.2.pendulums.1: .* did you mean swing"),
        ("reach.1", "reach: has no part '1'"),
        ("hole.1", "hole: is not given"),
        ("copies.1", "copies: is not given"),
        ("margins", "did you mean margin"),
    ],
)
def test_a_path_that_leads_nowhere_is_refused(key, message):
    with pytest.raises(GearartError, match=message):
        changed(key, 1)


def test_an_option_can_mend_a_file_and_auto_undoes_a_saved_choice(folder):
    (folder / "d.toml").write_text('format = 1\n[[figure]]\nkind="spiro"\nring=0\nmodule=1')
    mended = gearart.draw("d.toml", ring=96, module="auto")
    assert mended.to_svg() == gearart.draw(Spiro(ring=96)).to_svg()


@pytest.mark.parametrize("order", [list, reversed])
@pytest.mark.parametrize("saved", [SWINGS, Harmonograph(ratio="4:3", phase=9, half_life=3)])
def test_new_pendulums_replace_a_files_and_keep_their_own_values(saved, order):
    options = [("half_life", 60), ("pendulums", ["swing=50,half_life=5", "swing=30"])]
    machine = gearart.draw(saved, **dict(order(options))).design.figures[0].machine
    assert [p.half_life for p in machine.pendulums] == [5, 60]
    with pytest.raises(GearartError, match="phase: 10 has no effect"):
        gearart.draw(saved, **dict(order([*options, ("phase", 10)])))


def test_no_fit_frees_a_figure_that_was_saved_as_fitted():
    left, _, right, _ = gearart.draw(gearart.draw("rotors").design, arm="20@1", fit=False).bounds
    assert right - left == pytest.approx(40, abs=0.02)


@pytest.mark.parametrize(
    ("verb", "typed", "meant"),
    [
        (gearart.animate, "secnds", "seconds"),
        (gearart.animate, "weel", "wheel"),
        (gearart.sound, "voise", "voice"),
        (gearart.parts, "kerff", "kerf"),
        (gearart.report, "ploter", "plotter"),
        (gearart.explore, "coutn", "count"),
    ],
)
def test_a_mistyped_option_may_be_the_verbs_own(verb, typed, meant):
    with pytest.raises(gearart.GearartError, match=f"'{typed}' .* did you mean {meant}"):
        verb("spiro", **{typed: 1})


def test_a_new_sweep_chooses_its_own_count_unless_one_was_chosen():
    def copies(design, sweep):
        return gearart.draw(design, sweep=sweep).design.figures[0].copies

    saved = gearart.draw("spiro", sweep="wheel=50..52", tolerance=1).design
    assert (saved.figures[0].copies, copies(saved, "reach=0.2..0.6")) == (3, 12)
    chosen = gearart.draw("spiro", sweep="rotation=0..9", copies=5, tolerance=1).design
    assert copies(chosen, "reach=0.2..0.6") == 5
