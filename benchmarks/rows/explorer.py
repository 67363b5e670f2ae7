"""How fast the explorer answers: a real server, and Chromium for the drawing."""

import shutil
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

from benchmarks.measurement import Measurement, Options, UnavailableError
from tests.served_site import served_site

STEPS = 60
DRAWINGS = 5
CHESS = "/lab/explore/?game=chess&moves=e2e4,e7e5,g1f3,b8c6,a2a3,a7a6&nodes=1000000"
STEPPED = {
    "the textbook's tree": "/lab/explore/?step=1",
    "a chess search of a million nodes": f"{CHESS}&step=end",
}
LARGE = "/lab/explore/?game=connect4&algorithm=minimax&depth=4&size=2000"

# From the key to the frame after the one in which the new step was swapped in.
TIMED_KEY = """(key) => new Promise((resolve) => {
  const started = performance.now();
  const painted = () => setTimeout(() => resolve(performance.now() - started));
  const swapped = () => requestAnimationFrame(painted);
  document.addEventListener("stepped", swapped, { once: true });
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
})"""
PAINTED = "() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))"


def measure(options: Options) -> Iterator[Measurement]:
    if not (chromium := shutil.which("chromium")):
        raise UnavailableError("Chromium is not on the PATH (on Debian: apt install chromium)")
    with (
        tempfile.TemporaryDirectory() as folder,
        served_site(Path(folder)) as site,
        sync_playwright() as playwright,
    ):
        flags = ["--disable-background-networking"]
        browser = playwright.chromium.launch(executable_path=chromium, args=flags)
        page = browser.new_page(base_url=site.url)
        for work, url in STEPPED.items():
            yield stepping(page, work, url)
        yield drawing(page)


def opened(page: Page, url: str) -> None:
    page.goto(url)
    expect(page.locator("#tree")).to_be_visible(timeout=60_000)
    page.wait_for_load_state()


def stepping(page: Page, work: str, url: str) -> Measurement:
    opened(page, url)
    keys = ["ArrowLeft", "ArrowRight"] if url.endswith("end") else ["ArrowRight", "ArrowLeft"]
    times = [page.evaluate(TIMED_KEY, key) for key in keys for _ in range(STEPS // 2)]
    slow = statistics.quantiles(times, n=20)[-1]
    figure = f"{slow:.0f} ms at the 95th percentile, median {statistics.median(times):.0f} ms"
    return Measurement(f"a step in {work}, key to screen", figure, "100 ms at most", slow <= 100)


def drawing(page: Page) -> Measurement:
    opened(page, LARGE)
    times = []
    for _ in range(DRAWINGS):
        started = time.perf_counter()
        page.reload()
        page.evaluate(PAINTED)
        times.append(time.perf_counter() - started)
    nodes, seconds = page.locator("#tree .node").count(), statistics.median(times)
    holds = nodes >= 2000 and seconds <= 1
    work = f"a tree of {nodes:,} nodes, request to screen"
    return Measurement(work, f"{seconds:.2f} s", "2,000 nodes in 1 s at most", holds)
