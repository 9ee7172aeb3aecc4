"""Takes docs/pictures/studio.png in Chromium. Run it with `make pictures`."""

import io
import shutil
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.studio.asking import running

DOCS = Path(__file__).parent
SOURCE = (
    "nested --train 120:96,40:30 --offset 0.45 --reach 0.7 --module 1.9mm --page 21x21cm "
    "--sweep offset=0.3..0.45 --copies 6 --color-by copy --pens #0b3954,#087e8b,#d1495b"
)


def screenshot(url: str) -> bytes:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1360, "height": 820})
        page.goto(url)
        page.wait_for_selector("#verdict b")
        page.click("#starts summary")
        page.click("#paper")
        page.wait_for_selector(".knob")
        page.wait_for_timeout(1000)
        return page.screenshot()


def main() -> None:
    with running(*SOURCE.split()) as (_, url):
        picture = Image.open(io.BytesIO(screenshot(url))).convert("RGB")
    picture.save(DOCS / "pictures/studio.png", optimize=True)


if __name__ == "__main__":
    main()
