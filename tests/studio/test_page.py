"""The page, in a real browser."""

import shlex

import numpy as np
import pytest
from playwright.sync_api import expect

import gearart
from tests import photographs
from tests.editing import ADDED
from tests.studio.asking import read
from tests.studio.browsing import (
    DROP,
    count,
    design_on,
    downloaded,
    enter,
    field,
    rest,
    seen,
    until,
)


def test_a_design_made_by_hand_downloads_as_the_command_line_draws_it(page, cli, folder):
    enter(page, "figure.1.ring", "96")
    enter(page, "figure.1.wheel", "56")
    slider = page.get_by_label("Reach slider")
    slider.hover()
    page.mouse.down()
    page.mouse.move(slider.bounding_box()["x"] + 50, slider.bounding_box()["y"], steps=6)
    page.mouse.up()
    enter(page, "figure.1.pens", "navy, crimson")
    page.get_by_label("Color by").select_option("time")
    rest(page)
    expect(page.locator("#curve")).to_contain_text("12-fold")
    reach = field(page, "figure.1.reach").input_value()
    assert reach == slider.input_value() != "0.84"

    svg = downloaded(page, "svg")
    words = "--color-by time --pens navy,crimson --page 21x21cm -o typed.svg"
    cli(f"draw spiro --ring 96 --wheel 56 --reach {reach} {words}")
    assert svg == (folder / "typed.svg").read_bytes()
    assert downloaded(page, "gcode").count(b"\nM0\n") == 1

    page.get_by_role("button", name="Command").click()
    cli("", *shlex.split(page.locator("#commands code").first.inner_text())[1:])
    assert svg == (folder / "spiro.svg").read_bytes()


def test_a_dropped_drawing_shows_at_true_size_width_and_color(page):
    title = "<img src=x onerror=alert(1)>"
    looks = {"pens": [gearart.Pen("red", name=title)], "pen_width": 4, "paper_color": "#ffee00"}
    circle = gearart.draw("rotors", arms=["40mm@1"], page="10x10cm", margin=0, title=title, **looks)
    page.evaluate(DROP, ["circle.svg", circle.to_svg()])
    expect(page.locator("#pens")).to_contain_text(title)
    rest(page)
    page.locator("#toast").evaluate("toast => toast.replaceChildren()")
    picture = seen(page)
    ink, paper = count(picture, (255, 0, 0)), count(picture, (255, 238, 0))
    assert ink / (ink + paper) == pytest.approx(2 * np.pi * 40 * 4 / 100**2, rel=0.06)

    page.locator("#paper").press("-")
    smaller = pytest.approx(paper / 1.5**2, rel=0.03)
    until(page, lambda picture: count(picture, (255, 238, 0)) == smaller)

    page.evaluate(DROP, ["notes.txt", "no design"])
    expect(page.locator("#toast")).to_contain_text("notes.txt was not opened")
    assert design_on(page) == circle.design

    page.evaluate(DROP, [title, '<svg><path d="M0 0 H300 V200 Z"/></svg>'])
    expect(page.locator("#foreign-title")).to_have_text(title)
    expect(page.locator("#identify p")).to_contain_text("No spiro")
    expect(page.locator("#keep button")).to_contain_text("1 stroke")
    page.get_by_role("button", name="32 arms").click()
    assert len(design_on(page).figures[0].machine.arms) == 32


def test_a_bad_value_is_explained_and_the_picture_stays(page):
    before, problem = seen(page), page.locator('[data-path="figure.1.wheel"] .problem')
    enter(page, "figure.1.wheel", "120")
    expect(problem).to_contain_text("120")
    expect(field(page, "figure.1.wheel")).to_have_attribute("aria-invalid", "true")
    rest(page)
    assert (seen(page) == before).all()

    enter(page, "figure.1.ring", "150")  # now the two make sense together
    expect(problem).to_be_empty()
    expect(page.locator("#figures")).to_contain_text("150:120")


def test_undo_redo_and_the_work_outlast_a_reload(page):
    figures = page.locator("#figures")
    page.get_by_label("Wheel slider").focus()
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    expect(figures).to_contain_text("120:77")
    page.get_by_label("Copy this figure").click()
    expect(figures.locator("label")).to_have_count(2)
    page.reload()
    expect(figures.locator("label")).to_have_count(2)
    page.keyboard.press("Control+z")
    expect(figures.locator("label")).to_have_count(1)
    page.keyboard.press("Control+Shift+z")
    expect(figures.locator("label")).to_have_count(2)


def held(page, act):
    """The next edit, which is kept from the server as if it took long."""
    routes = []
    page.route("**/edit", lambda route: routes.append(route), times=1)
    act()
    until(page, lambda picture: routes)
    return routes[0]


def test_a_later_value_does_not_wait_for_a_stale_one(page):
    held(page, lambda: enter(page, "figure.1.wheel", "77"))
    enter(page, "figure.1.wheel", "72")
    expect(page.locator("#figures")).to_contain_text("120:72")


def test_what_is_done_while_the_server_is_busy_is_done_as_meant(page):
    page.get_by_label("Add a figure").click()
    page.get_by_role("button", name="Sphere").click()
    expect(field(page, "figure.2.ring")).to_be_visible()
    held(page, lambda: enter(page, "figure.2.ring", "190"))
    for path, text in (("reach", "0.5"), ("wheel", "abc"), ("ring", "180")):
        enter(page, f"figure.2.{path}", text)
    expect(page.locator('[data-path="figure.2.wheel"] .problem')).to_contain_text("'abc'")
    sphere = design_on(page).figures[1].machine
    assert (sphere.ring, sphere.reach) == (180, 0.5)

    slow = held(page, lambda: page.get_by_label("Kind").select_option("rotors"))
    first, second = page.locator("#figures label").all()
    first.click()
    page.get_by_label("Remove this figure").click()
    second.click()  # too late to be the one that goes
    page.get_by_role("button", name="Download", exact=True).click()
    with page.expect_download() as download:
        page.click("[data-format=toml]")
        slow.continue_()
    saved = read(download.value.path().read_text())
    assert [figure.machine.kind for figure in saved.figures] == ["rotors"]
    expect(page.locator("#advice .error")).to_have_count(0)


def test_an_edit_waits_for_a_server_that_has_stopped(page):
    page.evaluate("() => { window.real = fetch; fetch = () => Promise.reject(new TypeError()) }")
    enter(page, "figure.1.wheel", "55")
    expect(page.locator("#toast")).to_contain_text("has stopped")
    page.evaluate("() => { fetch = real }")
    expect(page.locator("#figures")).to_contain_text("120:55")
    expect(page.locator("#toast")).to_be_empty()


def test_the_gallery_and_the_variations_give_designs(page):
    page.get_by_role("button", name="Gallery").click()
    page.get_by_role("button", name="Nine holes").click()
    expect(page.get_by_role("combobox", name="Wheel", exact=True)).to_be_visible()
    chosen = design_on(page)
    assert chosen.title == "Nine holes"
    page.get_by_role("button", name="Variations").click()
    first = page.locator("#variations .card").first
    expect(first).to_be_enabled()
    picture = first.locator("img").get_attribute("src")
    first.click()
    assert design_on(page).figures != chosen.figures
    page.get_by_role("button", name="Variations").dblclick()
    expect(first.locator("img")).to_be_visible()
    expect(first.locator("img")).to_have_attribute("src", picture)


def test_the_machine_plays_and_scrubs(page):
    wheel, navy = (250, 227, 186), (11, 57, 84)  # the first is amber over white
    enter(page, "figure.1.pens", "#0b3954")
    enter(page, "figure.1.pen_width", "1")
    rest(page)
    whole = count(seen(page), navy)
    page.fill("#scrubber", "0.25")
    early = until(page, lambda picture: count(picture, wheel) > 10_000)
    assert 0 < count(early, navy) < 0.4 * whole
    page.get_by_role("button", name="Play", exact=True).click()
    until(
        page, lambda picture: count(np.abs(picture - early), (0, 0, 0)) < 0.9 * early[..., 0].size
    )
    assert float(page.input_value("#scrubber")) > 0.25
    page.fill("#scrubber", "0.5")
    page.press("#scrubber", "ArrowRight")
    expect(page.locator("#scrubber")).to_have_value("0.51")
    page.click("#stop")
    until(page, lambda picture: count(picture, navy) == whole)


def test_every_control_has_a_name(page):
    page.evaluate("document.querySelectorAll('details').forEach((d) => (d.open = true))")
    expect(field(page, "margin")).to_be_visible()
    roles = ("button", "textbox", "slider", "combobox", "checkbox", "radio")
    lines = [line.strip(" -'") for line in page.locator("body").aria_snapshot().splitlines()]
    controls = [line for line in lines if line.startswith(roles)]
    assert len(controls) > 60
    assert all(line.partition(" ")[2].startswith('"') for line in controls)


def test_a_design_that_cannot_be_drawn_shows_no_picture(page):
    assert count(seen(page), (255, 255, 255))
    text = 'format = 1\n[[figure]]\nkind = "spiro"\nring = 60\nwheel = 60'
    page.evaluate(DROP, ["stuck.toml", text])
    expect(page.locator("#paper")).to_have_attribute("data-quality", "none")
    until(page, lambda picture: not count(picture, (255, 255, 255)))


def test_a_dropped_photograph_offers_its_gears(page, folder):
    star = gearart.Spiro(ring=105, wheel=45, reach=0.8, slack=1)
    photographs.plain([photographs.line_of(star)], photographs.Camera(tilt=20)).save("star.jpg")
    page.set_input_files("#file", folder / "star.jpg")
    page.locator("#identify .card", has_text="105:45").first.click(timeout=60_000)
    expect(field(page, "figure.1.wheel")).to_have_value("45")


def test_an_svg_opens_as_its_design_only_while_it_shows_that(page):
    drawing = gearart.draw("spiro", ring=5, wheel=3, tolerance=0.1)
    page.evaluate(DROP, ["marked.svg", "\ufeff" + drawing.to_svg()])
    expect(field(page, "figure.1.ring")).to_have_value("5")
    other = gearart.draw(drawing.design, ring=7).to_svg()
    page.evaluate(DROP, ["edited.svg", other.replace("</svg>", ADDED + "</svg>")])
    expect(page.locator("#stored p")).to_contain_text("was edited")
    page.click("#stored button")
    expect(field(page, "figure.1.ring")).to_have_value("7")
