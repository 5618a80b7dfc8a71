"""The site in Chromium: its download, its start, its hints and its memory.

`python -m benchmarks.browser [OTHER]` needs the `test` extra, chromium and npm. OTHER is a site
with today's deal that another commit wrote. The two are then started in turn, for a ratio.
"""

import gzip
import shutil
import statistics
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import psutil
from playwright.sync_api import sync_playwright

from regicide import Limit, site_server, write_site

STARTS = 7
PHONE = {"width": 375, "height": 553}
HINT = {"command": "hint", "seed": 42}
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
  await null; // The page is drawn in a microtask.
  return (await until(() => !document.querySelector("#dock[aria-busy=true]"))) - start;
};
window.firstMove = (async () => {
  const drawn = await until(() => document.querySelector(".pick[aria-pressed]"));
  document.querySelector(".pick").click();
  await null;
  await timed("#choices button");
  const moved = performance.now();
  await timed("#hint");
  return [drawn, moved, performance.now()];
})();
"""


ASK = """async (request) => {
  const { createSolver } = await import("./solver/regicide.mjs");
  await (await createSolver()).ask(request);
}"""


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
    page.click("#open-options")
    page.evaluate("timed('#restart-deal')")
    while page.locator("#finish").is_hidden():
        hints.append(page.evaluate("timed('#hint')"))
        moves.append(page.evaluate("timed('#choices button')"))
    review = page.evaluate("timed('#review')")
    page.click("#leave-replay")
    print(f"{label}, {len(hints)} hints: {spread(hints)}")
    print(f"  moves: {spread(moves)}; review {review / 1000:.1f} s")


def compressed(paths):
    return sum(len(gzip.compress(path.read_bytes())) for path in paths) / 1e6


def download(browser, folder, address, request=None):
    """Megabytes, gzipped, until the answer to a request of the package, or else the site's hint."""
    with browser.new_context() as context:
        page, names = context.new_page(), set()
        context.on("request", lambda sent: names.add(urlsplit(sent.url).path[1:] or "index.html"))
        if request:
            page.goto(f"{address}site.json")
            page.evaluate(ASK, request)
        else:
            context.add_init_script(WATCH)
            page.goto(f"{address}#/deal")
            page.evaluate("firstMove")
        return compressed(path for name in list(names) if (path := folder / name).is_file())


def start(context, address):
    """Milliseconds until the deal is drawn, a move is made and a hint shows, and of CPU time."""
    with context.new_page() as page:
        before = browser_seconds()
        page.goto(f"{address}#/deal")
        times = page.evaluate("firstMove")
        used = sum(now - before.get(pid, 0) for pid, now in browser_seconds().items())
        page.wait_for_selector("[data-offline=ready]", state="attached")
        page.evaluate("localStorage.clear()")
    return *times, 1000 * used


def starts(browser, addresses):
    times = {(visit, address): [] for visit in ("First visit", "Cached") for address in addresses}
    for _ in range(STARTS):
        for address in addresses:
            with browser.new_context(viewport=PHONE) as context:
                context.add_init_script(WATCH)
                for visit in ("First visit", "Cached"):
                    times[visit, address].append(start(context, address))
    for visit in ("First visit", "Cached"):
        own, *others = (
            list(map(statistics.median, zip(*times[visit, address], strict=True)))
            for address in addresses
        )
        print(f"{visit}, median of {STARTS}:")
        for place, label in enumerate(("drawn", "first move", "first hint", "CPU time")):
            ratios = "".join(f", {own[place] / it[place]:.2f} of the other's" for it in others)
            print(f"  {label} {own[place]:.0f} ms{ratios}")


def measure(browser, address):
    context = browser.new_context(viewport=PHONE)
    context.add_init_script(WATCH)
    page = context.new_page()
    page.on("dialog", lambda question: question.accept())
    page.goto(f"{address}#/deal")
    page.evaluate("firstMove")
    page.wait_for_selector("[data-offline=ready]", state="attached")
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


@contextmanager
def served(folder):
    with site_server(folder, port=0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def main(*others):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        began = time.perf_counter()
        write_site(folder, limit=Limit(nodes=100_000))
        print(f"Writing a day's site: {time.perf_counter() - began:.1f} s")
        driver = stack.enter_context(sync_playwright())
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        folders = [folder, *map(Path, others)]
        addresses = [stack.enter_context(served(each)) for each in folders]
        for label, request in {
            "the site's first hint": None,
            "the package's first fair hint": {**HINT, "fair": True},
            "its first hint with every card known": HINT,
        }.items():
            sizes = (
                download(browser, *site, request) for site in zip(folders, addresses, strict=True)
            )
            print(f"Download for {label}:", ", other: ".join(f"{size:.2f} MB" for size in sizes))
        print(f"The whole solver: {compressed(folder.glob('solver/*')):.2f} MB")
        starts(browser, addresses)
        measure(browser, addresses[0])


if __name__ == "__main__":
    main(*sys.argv[1:])
