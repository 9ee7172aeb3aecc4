import numpy as np
import pytest

import gearart
from gearart import Design, Figure, GearartError, GearartWarning, Rotors, Spiro
from gearart.kinds.registry import all_kinds
from tests.measure import drawn

ROSE = Spiro(ring=96, wheel=56, reach=0.8)
CIRCLE = Rotors(arms=["20mm@1"])


def clearance(drawing):
    left, top, right, bottom = drawing.bounds
    return min(left, top, drawing.page[0] - right, drawing.page[1] - bottom)


def test_a_stated_size_is_kept():
    (line,) = drawn(gearart.draw(ROSE, module="1.5mm"))
    assert np.abs(line).max() == pytest.approx((40 + 0.8 * 56) * 0.75, abs=0.01)


@pytest.mark.parametrize("kind", all_kinds())
@pytest.mark.parametrize(
    ("options", "page", "margin"),
    [({}, (210, 297), 10), ({"page": "a6", "landscape": True, "margin": 0}, (148, 105), 0)],
)
def test_a_kind_with_no_size_fills_the_page(kind, options, page, margin):
    drawing = gearart.draw(kind, **options)
    assert drawing.page == page
    assert margin - 0.001 <= clearance(drawing) <= margin + 0.01
    assert gearart.draw(drawing.design).to_svg() == drawing.to_svg()


def test_the_origin_not_the_box_lies_at_the_center():
    (line,) = drawn(gearart.draw(Spiro(ring=90, wheel=30, reach=1)))
    assert line.imag.max() == pytest.approx(-2 * line.imag.min(), abs=0.05)


def test_position_rotation_and_scale():
    offset_circle = Rotors(arms=["30mm@0", "10mm@1"])
    (line,) = drawn(gearart.draw(Figure(offset_circle, position=(-20, 50), rotation=90, scale=2)))
    np.testing.assert_allclose(np.abs(line - (-20 + 110j)), 20, atol=1e-3)


def test_the_tolerance_is_measured_on_the_paper():
    enlarged = gearart.draw(Rotors(arms=["1mm@1"]), scale=80)
    assert enlarged.point_count == gearart.draw(Rotors(arms=["80mm@1"])).point_count


def test_fit_scales_figures_and_positions_together():
    figures = [Figure(CIRCLE, position=(-170, 0)), Figure(CIRCLE, scale=2)]
    left, middle = drawn(gearart.draw(Design(figures, fit=True)))
    np.testing.assert_allclose(np.abs(left + 85), 10, atol=1e-3)
    np.testing.assert_allclose(np.abs(middle), 20, atol=1e-3)


def test_unsized_figures_share_a_radius_whatever_their_rotation():
    figures = [Figure(ROSE), Figure(ROSE, rotation=15), Figure(ROSE, scale=0.5), CIRCLE]
    radii = [np.abs(line).max() for line in drawn(gearart.draw(Design(figures)))]
    assert radii == pytest.approx([95, 95, 47.5, 20], abs=0.01)


def test_unsized_figures_shrink_together_to_stay_in_the_margin():
    figures = [Figure(ROSE, position=(0, 90)), Figure(ROSE, position=(0, -60))]
    top, bottom = drawn(gearart.draw(Design(figures)))
    assert np.abs(top - 90j).max() == pytest.approx(48.5, abs=0.01)
    assert np.abs(bottom + 60j).max() == pytest.approx(48.5, abs=0.01)
    with pytest.warns(GearartWarning, match="scale: .* 50% of their scale"):
        gearart.draw(ROSE, scale=2)


def test_crossing_the_margin_warns_and_leaving_the_page_is_refused():
    with pytest.warns(GearartWarning, match="runs 5 mm into the margin"):
        gearart.draw(CIRCLE, scale=5)
    with pytest.raises(GearartError, match=r"240.0 x 240.0 mm and runs 15 mm off .* --fit"):
        gearart.draw(CIRCLE, scale=6)
    with pytest.raises(GearartError, match=r"40.0 x 40.0 mm and runs 1.5 mm off"):
        gearart.draw(CIRCLE, position=(0, -130))


def test_fit_brings_in_an_unsized_figure_from_off_the_page():
    drawing = gearart.draw(Design([Figure(ROSE, position=(0, 200)), CIRCLE], fit=True))
    assert clearance(drawing) == pytest.approx(10, abs=0.01)


def test_a_scale_that_fit_undoes_gets_a_warning():
    with pytest.warns(GearartWarning, match="scale: 0.5 has no effect"):
        gearart.draw(ROSE, scale=0.5, fit=True)


@pytest.mark.parametrize("machine", [ROSE, ROSE.replace(module=3), CIRCLE.turn("1/3")])
def test_a_size_is_the_diameter_about_the_origin_wherever_the_figure_lies(machine):
    (line,) = drawn(gearart.draw(machine, size="6cm", position=(60, -20), scale=0.5))
    assert np.abs(line - (60 - 20j)).max() == pytest.approx(15, abs=0.01)


def test_a_size_holds_for_each_cell_and_is_saved(folder):
    drawing = gearart.draw(ROSE, size=20, grid="2x1", grid_step=50, across="wheel=24,56")
    assert drawing.size == pytest.approx((70, 20), abs=0.05)
    drawing.save("cells.svg")
    assert gearart.load("cells.svg").figures[0].size == 20


def test_a_size_outranks_a_fit_and_says_so():
    with pytest.warns(GearartWarning, match="fit: has no effect beside a size of 50 mm"):
        assert gearart.draw(Figure(CIRCLE, size=50, fit=True)).size == pytest.approx((50, 50), 1e-3)
