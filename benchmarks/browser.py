"""The site in Chromium: its download, its start, its hints and its memory.

`python -m benchmarks.browser` needs the `test` extra, chromium and npm.
"""

import gzip
import shutil
import statistics
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from regicide import Limit, site_server, write_site

STARTS = 5
# Times are taken in the page, from the key press to the answer on the screen.
WATCH = """
window.longestTask = 0;
new PerformanceObserver((tasks) => {
  for (const task of tasks.getEntries()) longestTask = Math.max(longestTask, task.duration);
}).observe({ type: "longtask" });
window.until = async (done) => {
  while (!done()) await new Promise((resolve) => setTimeout(resolve, 2));
  return performance.now();
};
window.timed = async (selector) => {
  const start = performance.now();
  document.querySelector(selector).click();
  return (await until(() => document.getElementById("dock").ariaBusy !== "true")) - start;
};
window.firstMove = (async () => {
  const drawn = await until(() => document.querySelector(".pick[aria-pressed]"));
  document.querySelector(".pick").click();
  await timed("#choices button");
  return [drawn, performance.now()];
})();
"""


def spread(times):
    worst = statistics.quantiles(times, n=20)[-1]
    return f"median {statistics.median(times):.0f} ms, 95th percentile {worst:.0f} ms"


def browser_seconds():
    """The CPU time of Chromium's processes, which a busy machine distorts less than the clock."""
    seconds = {}
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            if "chrom" in process.name():
                seconds[process.pid] = sum(process.cpu_times()[:2])
    return seconds


def play(page, label):
    """From the start to the end by hints, and then the review."""
    hints, moves = [], []
    page.evaluate("timed('#restart-deal')")
    while page.locator("#finish").is_hidden():
        hints.append(page.evaluate("timed('#hint')"))
        moves.append(page.evaluate("timed('#choices button')"))
    review = page.evaluate("timed('#review')")
    page.click("#leave-replay")
    print(f"{label}, {len(hints)} hints: {spread(hints)}")
    print(f"  moves: {spread(moves)}; review {review / 1000:.1f} s")


def measure(browser, address):
    context = browser.new_context(viewport={"width": 375, "height": 553})
    context.add_init_script(WATCH)
    starts = []
    for visit in range(STARTS + 1):
        page = context.new_page()
        before = browser_seconds()
        page.goto(f"{address}#/deal")
        times = page.evaluate("firstMove")
        used = sum(now - before.get(pid, 0) for pid, now in browser_seconds().items())
        starts.append([*times, 1000 * used])
        page.wait_for_selector("[data-offline=ready]", state="attached")
        if visit < STARTS:
            page.evaluate("localStorage.clear()")
            page.close()
    cached = map(statistics.median, zip(*starts[1:], strict=True))
    for label, times in (("First visit", starts[0]), (f"Cached, median of {STARTS}", cached)):
        print(label, "- drawn at {:.0f} ms, first move at {:.0f} ms, CPU {:.0f} ms".format(*times))
    play(page, "Tavern hidden")
    page.click("#open-options")
    page.check("#show-cards")
    page.check("#warn-me")
    page.keyboard.press("Escape")
    page.wait_for_selector("#dock:not([aria-busy=true])")
    play(page, "Cards open, with warnings")
    heap = int(page.get_attribute("body", "data-heap"))
    script = page.evaluate("performance.memory.usedJSHeapSize")
    print(f"Heap: the solver's {heap / 1e6:.0f} MB, the page's {script / 1e6:.0f} MB")
    print(
        f"Longest task on the page's thread (0 if under 50): {page.evaluate('longestTask'):.0f} ms"
    )


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
        start = time.perf_counter()
        write_site(folder, limit=Limit(nodes=100_000))
        print(f"Writing a day's site: {time.perf_counter() - start:.1f} s")
        size = sum(len(gzip.compress(path.read_bytes())) for path in Path(folder).glob("solver/*"))
        print(f"The solver, compressed: {size / 1e6:.2f} MB")
        with site_server(folder, port=0) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
            measure(browser, f"http://127.0.0.1:{server.server_port}/")
            server.shutdown()


if __name__ == "__main__":
    main()
