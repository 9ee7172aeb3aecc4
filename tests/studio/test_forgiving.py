"""In a browser: no edit is lost, no message is hidden, and each size of window works."""

import re

from playwright.sync_api import expect

import gearart
from gearart import Design, Figure, Spiro
from tests.manual import ROOT
from tests.studio.browsing import (
    DROP,
    count,
    design_on,
    drag,
    enter,
    field,
    middle,
    rest,
    seen,
    show,
)

IS_ON_TOP = """(element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


def test_a_refused_value_is_tried_again_beside_one_that_is_hopeless(page):
    for name, text in (("phase", "zz"), ("wheel", "120"), ("ring", "160")):
        enter(page, f"figure.1.{name}", text)
    expect(page.locator("#figures")).to_contain_text("160:120")
    expect(page.locator("#advice .error")).to_contain_text("'zz'")
    design_on(page)
    expect(page.locator("#toast")).to_contain_text("A refused value is not in it")
    page.get_by_role("button", name="Command").click()
    expect(page.locator("#commands")).to_contain_text("'zz'")


def test_esc_takes_back_a_slider_and_a_menu_and_typing_outlasts_a_reload(page):
    before, slider = design_on(page), page.get_by_label("Reach slider")
    drag(page, middle(slider), middle(slider) - 30, lets_go=False)
    expect(page.locator("#undo")).to_be_enabled()
    page.keyboard.press("Escape")
    page.mouse.up()
    expect(field(page, "figure.1.reach")).to_have_value("0.84")
    side = page.get_by_label("Side", exact=True)
    side.press("ArrowDown")
    expect(page.locator("#undo")).to_be_enabled()
    side.press("Escape")
    assert design_on(page) == before

    page.locator('[data-path="page"] > summary').click()
    field(page, "title").fill("Unsent")
    page.reload()
    rest(page)
    assert design_on(page) == before.replace(title="Unsent")


def test_a_message_shows_from_a_folded_section_and_over_a_dialog(page):
    section = page.locator('[data-path="page"] > summary').first
    section.click()
    field(page, "margin").fill("zz")
    section.click()  # which sends the value, and folds it away
    expect(page.locator('[data-path="margin"] .problem')).to_be_visible()
    expect(page.locator("#advice .error")).to_contain_text("'zz'")

    page.get_by_role("button", name="Gallery").dblclick()
    page.evaluate(DROP, ["notes.txt", "no design"])
    expect(page.locator("#toast")).to_contain_text("was not opened")
    expect(page.locator("#gallery")).to_be_visible()
    assert page.locator("#toast").evaluate("toast => toast.matches(':popover-open')")  # on top


def test_errors_come_first_and_a_remedy_ends_with_its_design(page):
    heavy = Spiro(kit="spirograph", ring=105, wheel=52, hole="1-12")
    show(page, Design([Figure(heavy), Figure(Spiro(module=0.5), position=(100, 0))]))
    first, second = page.locator("#advice li").first, page.locator("#advice .warning").first
    expect(first).to_contain_text("Error: pageFigure 2")
    expect(second).to_contain_text("Warning: heavy inkFigure 1")
    expect(second.locator(".remedy").first).to_be_visible()
    page.route("**/draw", lambda route: None)  # so that no new advice comes
    enter(page, "figure.1.hole", "1-11")
    expect(page.locator("#advice .remedy")).to_have_count(0)
    page.unroute("**/draw")
    enter(page, "figure.1.hole", "1")
    page.get_by_role("button", name="Move it inside the margin").click()
    expect(page.locator("#advice .error")).to_have_count(0)
    assert gearart.draw(design_on(page)).bounds[2] <= 200.05
    page.click("#undo")  # only the remedy
    before = design_on(page).figures
    assert (before[0].machine.hole, before[1].position) == ((1,), (100, 0))


def test_editing_goes_on_beside_downloads_that_can_be_cancelled(page):
    for _ in range(3):
        page.get_by_role("button", name="Download", exact=True).click()
        page.click("[data-format=gif]")
    enter(page, "figure.1.wheel", "72")
    expect(page.locator("#figures")).to_contain_text("120:72")
    assert design_on(page).figures[0].machine.wheel == 72
    expect(page.locator("#transfers progress").first).to_have_attribute(
        "value", re.compile(r"0\.\d")
    )
    for cancel in reversed(page.get_by_label("Cancel the GIF").all()):
        cancel.click()
    expect(page.locator("#transfers li")).to_have_count(0)


def test_a_start_a_move_a_mask_and_a_kit_are_a_few_clicks_each(page):
    page.locator("#paper").press("+")
    page.get_by_role("button", name="Kit recipe").click()
    expect(page.locator("#hint")).to_contain_text("Card")
    assert page.evaluate("import('/private/viewer.js').then(({ viewer }) => viewer.isFitted)")
    for move in ("Stretch", "Turn Turns"):
        page.get_by_role("button", name="Add move").click()
        page.get_by_role("button", name=move).click()
    page.get_by_label("Move up: Move 2").click()
    page.evaluate(DROP, ["o.svg", '<svg><circle r="150"/><circle r="20"/></svg>'])
    expect(page.locator("#uses").get_by_role("button", name="Ring shape")).to_be_disabled()
    page.locator("#uses").get_by_role("button", name="Clip").click()
    (figure,) = design_on(page).figures
    assert [move.word for move in figure.moves] == ["turn", "stretch"] and figure.clip

    show(page, Design(Spiro()))
    with page.expect_file_chooser() as chooser:
        page.get_by_label("Choose a file for Kit").click()
    chooser.value.set_files(path := ROOT / "tests/fixtures/kit-1.toml")
    expect(page.locator("#toast")).to_contain_text("Using kit-1.toml")
    assert design_on(page).figures[0].machine.kit == gearart.Kit(path)


def test_dark_paper_has_an_edge_in_the_dark_theme(page):
    page.emulate_media(color_scheme="dark")
    show(page, Design(Figure(Spiro(), pens="red"), paper_color="#16171a"))  # as the desk is
    assert count(seen(page), (80, 82, 87)) > 300


def test_each_size_of_window_shows_the_page_and_its_menus(page):
    least = {(1280, 720): 450, (768, 1024): 450, (600, 800): 300, (390, 844): 350, (844, 340): 270}
    for (width, height), side in least.items():
        page.set_viewport_size({"width": width, "height": height})
        sizes = page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]")
        paper = page.locator("#paper").bounding_box()
        assert sizes == [width, height] and min(paper["width"], paper["height"]) > side
        for name, menu in (("Download", "#downloads"), ("Add a figure", "#kinds")):
            (button := page.get_by_role("button", name=name, exact=True)).click()
            page.locator(f"{menu} > button").last.scroll_into_view_if_needed()
            expect(page.locator(f"{menu} > button").last).to_be_in_viewport(ratio=0.9)
            assert button.evaluate(IS_ON_TOP)
            page.keyboard.press("Escape")
        for path in ("figure.1.pen_width", "figure.1.ring"):
            field(page, path).focus()
            assert field(page, path).evaluate(IS_ON_TOP)
