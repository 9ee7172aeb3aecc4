"""Working on the paper itself, in Chromium and in Firefox."""

import numpy as np
import pytest
from playwright.sync_api import expect

from gearart import Design, Figure, Rotors, Spiro
from tests.machines import needs
from tests.studio.asking import read
from tests.studio.browsing import design_on, drag, middle, show

RING = Figure(Rotors(arms=["20@1"]), position=(-50, 30), pens="red")
ROSE = Figure(Spiro(ring=96, wheel=56, reach=0.5, module=1), position=(40, -20))
PAGE = Design([RING, ROSE], page="20x20cm")


@pytest.fixture
def at(page):
    """From a place on the paper, in mm from its center with y up, to the screen."""
    show(page, PAGE)
    view = page.evaluate("import('/private/viewer.js').then(({ viewer }) => viewer.view)")
    box = page.locator("#paper").bounding_box()
    corner = complex(box["x"] + view["x"], box["y"] + view["y"])
    return lambda x, y: corner + view["scale"] * complex(100 + x, 100 - y)


def test_a_drag_moves_one_figure_snaps_and_is_one_step(page, at):
    drag(page, at(40, -20), at(1, -51))
    expect(page.get_by_role("radio").last).to_be_checked()
    first, second = design_on(page).figures
    assert first == RING and second.position == (0, pytest.approx(-51, abs=0.6))
    page.click("#undo")
    assert design_on(page) == PAGE

    drag(page, at(-50, 30), at(-69, -21))  # to the margin, and level with the other figure
    assert design_on(page).figures[0].position == pytest.approx((-70, -20), abs=0.15)


def test_esc_takes_a_drag_back_and_arrow_keys_move_by_millimetres(page, at):
    drag(page, at(-50, 30), at(-20, 60), lets_go=False)
    expect(page.locator("#undo")).to_be_enabled()
    page.keyboard.press("Escape")
    page.mouse.up()
    assert design_on(page) == PAGE
    for key in ("ArrowRight", "ArrowRight", "Shift+ArrowUp"):
        page.press("#paper", key)
    assert design_on(page).figures[0].position == (-48, 40)


def test_handles_scale_and_turn_and_the_pen_hole_moves(page, at):
    page.mouse.click((center := at(40, -20)).real, center.imag)
    knob = page.get_by_role("button", name="Pen hole")
    expect(knob).to_be_visible()
    drag(page, middle(knob), middle(knob) + at(0, 7) - at(0, 0))
    assert design_on(page).figures[1].machine.reach == pytest.approx(0.5 + 7 / 28, abs=0.02)

    corner = middle(page.get_by_label("Scale from the top right"))
    drag(page, corner, center + 0.6 * (corner - center))
    assert design_on(page).figures[1].scale == pytest.approx(0.6, abs=0.02)

    turn = middle(page.get_by_label("Turn the figure"))
    drag(page, turn, center + (turn - center) * np.exp(-1j * np.radians(44)))
    first, second = design_on(page).figures
    assert (first, second.rotation, second.position) == (RING, 45, (40, -20))
    for _ in range(3):
        page.click("#undo")
    assert design_on(page) == PAGE


def test_firefox_edits_drags_and_plays(url, tmp_path):
    from marionette_driver import By, Wait
    from marionette_driver.keys import Keys
    from marionette_driver.marionette import Marionette

    program, log = needs("firefox-esr", "firefox"), str(tmp_path / "gecko.log")
    firefox = Marionette(bin=program, headless=True, port=0, gecko_log=log)

    def find(selector):
        return Wait(firefox, 30).until(lambda _: firefox.find_elements(By.CSS_SELECTOR, selector))[
            0
        ]

    def becomes(is_so):
        def stored(_):
            script = "return JSON.parse(localStorage.getItem('gearart.studio.1')).design"
            return is_so(read(firefox.execute_script(script)).figures[0])

        return Wait(firefox, 30).until(stored)

    try:
        firefox.start_session()
        firefox.set_window_rect(width=1280, height=800)
        firefox.navigate(url)
        paper = find("#paper[data-quality=exact]")
        wheel = find('[data-path="figure.1.wheel"] [type=text]')
        wheel.send_keys(Keys.END, Keys.BACK_SPACE, "2", Keys.ENTER)
        assert becomes(lambda figure: figure.machine.wheel == 72)

        mouse = firefox.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(0, 0, origin=paper).pointer_down()
        mouse.pointer_move(80, 0, duration=100, origin="pointer").pointer_up().perform()
        assert becomes(lambda figure: figure.position[0] > 10 and figure.size)
        assert "runs" in find("#advice .error").text

        find("#play").click()
        assert Wait(firefox, 30).until(
            lambda _: 0 < float(find("#scrubber").get_property("value")) < 1
        )
    finally:
        firefox.quit(in_app=False, clean=True)
        firefox.cleanup()
