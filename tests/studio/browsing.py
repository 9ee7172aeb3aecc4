"""Using the page in a browser, as a person would."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from gearart.design.toml import write_design
from tests.studio.asking import read

expect.set_options(timeout=30_000)
DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def rest(page):
    expect(page.locator("#verdict b")).to_be_visible()
    expect(page.locator("#facts .stale")).to_have_count(0)
    expect(page.locator("#paper")).to_have_attribute("data-quality", "exact")


def field(page, path):
    return page.locator(f'[data-path="{path}"] input[type=text]').first


def enter(page, path, text):
    field(page, path).fill(text)
    field(page, path).press("Enter")


def downloaded(page, suffix):
    page.get_by_role("button", name="Download", exact=True).click()
    with page.expect_download() as download:
        page.click(f"[data-format={suffix}]")
    return download.value.path().read_bytes()


def design_on(page):
    return read(downloaded(page, "toml").decode())


def seen(page):
    """The preview, clear of the messages above it and the buttons below."""
    box = page.locator("#paper").bounding_box()
    shot = page.screenshot(clip=box | {"y": box["y"] + 2, "height": box["height"] - 66})
    return np.asarray(Image.open(io.BytesIO(shot)).convert("RGB"), dtype=int)


def until(page, is_so):
    for _ in range(200):
        if is_so(picture := seen(page)):
            return picture
    pytest.fail("the preview never came to show it")


def count(picture, color):
    return int((np.abs(picture - color).max(axis=2) < 12).sum())


def show(page, design):
    page.evaluate(DROP, ["design.toml", write_design(design)])
    expect(page.locator("#toast")).to_contain_text("Opened")
    page.locator("#toast").evaluate("toast => toast.replaceChildren()")
    rest(page)


def middle(locator):
    box = locator.bounding_box()
    return complex(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def drag(page, start, end, lets_go=True):
    """Places are complex numbers, in pixels."""
    page.mouse.move(start.real, start.imag)
    page.mouse.down()
    page.mouse.move(end.real, end.imag, steps=4)
    if lets_go:
        page.mouse.up()
