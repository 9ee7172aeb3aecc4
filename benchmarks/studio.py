"""Times the studio in Chromium, from a slider's input to the new curve on the screen."""

import argparse
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from tests.studio.asking import running

GEARART = [sys.executable, "-m", "gearart"]
GALLERY = Path(__file__).parents[1] / "gallery"
STEPS, ROUNDS = 10, 3
# A source for the studio, and the slider to drag. The first is the design that it opens on.
DRAGS = {
    "the opening design, wheel": ([], "wheel"),
    "the opening design, reach": ([], "reach"),
    "spiro-ribbon-star, phase": ([GALLERY / "spiro-ribbon-star.toml"], "phase"),
    "nested-lace, reach": ([GALLERY / "nested-lace.toml"], "reach"),
    "rotors, an arm's length": (["rotors"], "arms.2.length"),
    "harmonograph, detune": (["harmonograph"], "detune"),
    "sphere, reach": (["sphere"], "reach"),
    "rig, strength": (["rig"], "strength"),
    "linkage, a gear (heavy)": (["linkage"], "teeth.2"),
}
WATCH = """() => {
  window.waits = [];
  window.stall = 0;
  let moved = null;
  addEventListener("input", (event) => (moved = event.timeStamp), true);
  // A move may be too short to change the slider.
  addEventListener("pointermove", ({ buttons }) => {
    if (buttons) setTimeout(() => moved === null && console.log(0));
  });
  const paper = document.getElementById("paper");
  new MutationObserver(() => {
    if (moved === null || paper.dataset.quality !== "coarse") return;
    const since = moved;
    moved = null;
    requestAnimationFrame(() => console.log(waits.push(performance.now() - since)));
  }).observe(paper, { attributeFilter: ["data-number"] });
  new PerformanceObserver((found) => {
    stall = Math.max(stall, ...found.getEntries().map((task) => task.duration));
  }).observe({ type: "longtask" });
}"""


def at_rest(page: Page) -> None:
    page.wait_for_selector("#paper[data-quality=exact]")
    page.wait_for_selector("#facts .stale", state="detached")
    page.wait_for_selector("text=Looking for a remedy", state="detached")


def drag(page: Page, path: str) -> None:
    """Two percent of the slider at a time, each as soon as the last curve shows."""
    slider = page.locator(f'[data-path="figure.1.{path}"] input[type=range]')
    box, share = (
        slider.bounding_box(),
        slider.evaluate("s => (s.value - s.min) / (s.max - s.min)"),
    )
    thumb = box["height"] / 2
    x, y = box["x"] + thumb / 2 + share * (box["width"] - thumb), box["y"] + thumb
    page.mouse.move(x, y)
    page.mouse.down()
    for step in range(1, STEPS + 1):
        # The page says when it is done. Asking it would take time from the work being measured.
        with page.expect_console_message():
            page.mouse.move(x + step * box["width"] / 50 * (-1 if share > 0.5 else 1), y)
    page.mouse.up()


def drawing_seconds(page: Page, folder: str) -> float:
    """Of the whole `gearart draw` process, for the design that is on the page."""
    page.click("[popovertarget=downloads]")
    with page.expect_download() as download:
        page.click("[data-format=toml]")
    start = time.perf_counter()
    command = [*GEARART, "draw", download.value.path(), "-o", "out.svg"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - start


def measure(page: Page, url: str, path: str) -> dict[str, float]:
    page.goto(url)
    at_rest(page)
    page.evaluate(WATCH)
    draws = []
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(ROUNDS):
            draws.append(1000 * drawing_seconds(page, folder))
            drag(page, path)
            page.click("#undo")
            at_rest(page)
    waits, stall = page.evaluate("[waits, stall]")
    wait = statistics.median(waits)
    ratio = round(wait / statistics.median(draws), 3)
    return {"ratio": ratio, "median_ms": round(wait, 1), "slowest": max(waits), "stall": stall}


def measured() -> Iterator[tuple[str, dict[str, float]]]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-gpu"]
        )
        for name, (source, path) in DRAGS.items():
            viewport = {"width": 1440, "height": 900}
            with (
                running(*source) as (_, url),
                browser.new_context(viewport=viewport, bypass_csp=True) as context,
            ):
                yield name, measure(context.new_page(), url, path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="print [{design, ratio, median_ms}]")
    if parser.parse_args().json:
        rows = [
            {"design": n, "ratio": r["ratio"], "median_ms": r["median_ms"]} for n, r in measured()
        ]
        print(json.dumps(rows, indent=2))
        return
    ratios = []
    for name, row in measured():
        ratios.append(row["ratio"])
        times = "{ratio:5.2f}x {median_ms:4.0f} ms, slowest {slowest:4.0f} ms, stall {stall:.0f} ms"
        print(f"{name:28}{times.format(**row)}", flush=True)
    print(f"{'median':28}{statistics.median(ratios):5.2f}x")


if __name__ == "__main__":
    main()
