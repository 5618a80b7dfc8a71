"""The site on hosts that give bad answers, stall, or change release under it."""

import json
import shutil

import pytest

from regicide import Game
from regicide.web import shell
from regicide.web.site import write_site
from tests.browsing import ROOT, cards_in, go, press
from tests.cli.running import answer, wait_until
from tests.release import visit as pinned
from tests.web.conftest import DAYS, QUICK, TODAY, offline_is, solve_endgame
from tests.web.hosts import MAINTENANCE, Host, reply

CACHED = {"Cache-Control": "max-age=600"}  # As GitHub Pages sends.
KEPT = """async () => {
    const found = {};
    for (const name of await caches.keys()) {
        const cache = await caches.open(name);
        for (const request of await cache.keys()) {
            const bytes = await (await cache.match(request)).arrayBuffer();
            found[new URL(request.url).pathname.split("/").slice(2).join("/")] = bytes.byteLength;
        }
    }
    return found;
}"""


@pytest.fixture
def host(copy):
    with Host(copy, CACHED) as started:
        yield started


@pytest.fixture
def address(host):
    return host.address


def check_a_hint(page):
    go(page, "seed?seed=42")
    press(page, "h")
    assert page.inner_text("#feedback").startswith("Hint: "), page.inner_text("main")


def release(folder, monkeypatch, mark):
    """Write another release over a site: its script, its worker and one part all differ."""
    usual = shell.shell_files

    def changed(title, url, custom, package):
        index = json.loads(package["files.json"]) | {"version": mark}
        package = package | {"files.json": json.dumps(index).encode()}
        package["worker.js"] += f"// {mark}\n".encode()
        for name in ("library.bin", "part-net-solo.bin"):  # The time in a gzip file's head.
            package[name] = package[name][:4] + mark[:4].encode() + package[name][8:]
        return usual(title, url, custom, package)

    with monkeypatch.context() as patched:
        script = shell.bundled
        patched.setattr(shell, "bundled", lambda name: f"globalThis.mark = '{mark}';{script(name)}")
        patched.setattr("regicide.web.site.shell_files", changed)
        write_site(folder, TODAY, **QUICK)


def test_after_one_visit_all_works_with_the_host_down(visit, host, site):
    page = visit(service_workers="allow")
    offline_is(page, "ready")
    assert "Ready to work offline" in page.inner_text("#offline")
    host.go_down()
    page.reload()
    page.wait_for_selector(".tile")
    go(page, f"endgame/{DAYS[0]}")
    solve_endgame(page, site, DAYS[0])
    check_a_hint(page)


@pytest.mark.parametrize("bad", ["empty", "index", "older"])
def test_a_bad_answer_that_caches_hold_for_every_file_costs_nothing(visit, host, bad, monkeypatch):
    older = shutil.copytree(host.folder, host.folder.with_name("older"))
    if bad == "older":
        release(older, monkeypatch, "last")

    def fault(request, address):
        name = address.partition("?")[0]
        if "again=" in address or name in ("", "offline.js"):
            return False
        if bad == "empty":
            return reply(request, status=204)
        if bad == "index":
            return reply(request, (older / "index.html").read_bytes(), kind="text/html")
        return name != "app/main.js" and reply(request, (older / name).read_bytes())

    host.fault = fault
    page = visit(service_workers="allow")
    check_a_hint(page)
    offline_is(page, "ready")
    assert page.inner_text("#notices") == ""
    kept = page.evaluate(KEPT)
    assert kept == {name: (host.folder / name).stat().st_size for name in kept}
    assert {"site.json", "index.html", "solver/worker.js", "solver/part-net-house.bin"} < {*kept}


def test_the_last_releases_script_is_not_run_for_long(visit, host, monkeypatch):
    older = shutil.copytree(host.folder, host.folder.with_name("older"))
    release(older, monkeypatch, "last")
    stale = [(older / "app/main.js").read_bytes()]
    host.fault = lambda request, name: "main.js" in name and stale and reply(request, stale.pop())
    page = visit(solver=False)
    page.wait_for_function("!globalThis.mark && document.querySelector('.tile')")
    assert not stale


def test_the_solver_comes_by_itself_once_the_host_is_mended(visit, host):
    host.fault = lambda request, name: "asm.wasm" in name and reply(request, status=204)
    page = visit("seed?seed=42", service_workers="allow")
    page.get_by_text("The solver could not load").wait_for()
    offline_is(page, "endgames")
    assert "solver/pyodide.asm.wasm" not in page.evaluate(KEPT)
    host.mend()
    page.clock.fast_forward(130_000)
    page.wait_for_selector(".pick")
    assert cards_in(page, "#hand") == list(Game.from_seed(42).state.hand)
    assert page.inner_text("#notices") == ""


def test_a_stalled_solver_offers_retry_and_holds_back_no_endgame(visit, host, site):
    host.fault = lambda request, name: "library.bin" in name and host.stall(request)
    page = visit(service_workers="allow")
    offline_is(page, "endgames")
    assert "The endgames work offline" in page.inner_text("#offline")
    page.clock.fast_forward(16_000)
    page.get_by_text("its download has stalled").wait_for()
    host.go_down()
    with page.expect_event("load"):
        page.click("#notices button:text-is('Retry')")
    page.click("#nav-endgame")
    solve_endgame(page, site)


@pytest.mark.parametrize("name", ["site.json", "app/main.js"])
def test_a_stalled_page_offers_retry(visit, host, name):
    page = visit(solver=False, host=host.address)
    page.add_init_script("delete window.caches")  # So that nothing kept can stand in.
    host.fault = lambda request, asked: name in asked and host.stall(request)
    page.reload(wait_until="commit")
    page.wait_for_selector("h1")
    retry = page.get_by_role("button", name="Retry").first
    while not retry.is_visible():
        page.clock.fast_forward(8_000)
    host.mend()
    retry.click()
    page.wait_for_selector(".tile")


def test_a_maintenance_page_replaces_no_list_and_no_day(visit, host, site):
    page = visit(solver=False)
    wait_until(lambda: {"site.json", f"days/{TODAY}.json"} <= {*page.evaluate(KEPT)})
    host.fault = lambda request, name: ".json" in name and reply(request, MAINTENANCE)
    for _ in range(2):
        page.reload()
        page.wait_for_selector(".fan [data-card]")
    page.click("#nav-endgame")
    solve_endgame(page, site)


@pytest.mark.parametrize("route", ["", "endgame", f"endgame/{DAYS[2]}"])
def test_a_slow_list_is_used_once_it_has_come(visit, host, route):
    whole = (host.folder / "site.json").read_bytes()
    listed = json.loads(whole)
    del listed["days"][DAYS[2]]
    host.fault = lambda request, name: (
        name == "site.json" and reply(request, json.dumps(listed).encode())
    )
    page = visit(solver=False, at=f"{DAYS[2]}T12:00Z")
    page.get_by_text("There are no puzzles for today").wait_for()
    wait_until(lambda: "site.json" in page.evaluate(KEPT))
    host.fault = lambda request, name: (
        name == "site.json" and host.over.wait() and reply(request, whole)
    )
    page.goto("about:blank")
    page.goto(f"{host.address}#/{route}")
    page.get_by_text("Loading…" if route else "Looking for today's puzzles").wait_for()
    page.clock.fast_forward(3_000)
    host.over.set()
    page.get_by_text("Today's endgame").wait_for()
    assert (page.locator("#home-note").count(), page.inner_text("#notices")) == (0, "")


@pytest.mark.parametrize("is_stripped", [False, True])
def test_an_address_without_its_final_slash_starts(visit, host, site, is_stripped):
    bare = f"/{host.folder.name}"

    def fault(request, name):
        if name == "" and is_stripped:
            return reply(request, status=308, Location=bare)
        return name == bare and reply(request, (site / "index.html").read_bytes(), kind="text/html")

    host.fault = fault
    page = visit("endgame", solver=False, host=host.address.removesuffix(f"{bare}/"), path=bare)
    solve_endgame(page, site)
    assert page.input_value("#result").endswith(f"{host.address}#/endgame/{TODAY}")
    page.reload()
    page.wait_for_selector("#trophy")


def test_from_a_file_it_asks_for_a_web_server(browser, site):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((site / "index.html").as_uri())
        page.get_by_text("through a web server").wait_for()


def test_a_site_within_another_is_offline_after_one_visit(visit, host, site):
    shutil.copytree(site, host.folder / "inner")
    page = visit(service_workers="allow")
    offline_is(page, "endgames", "ready")
    page.goto(f"{host.address}inner/")
    offline_is(page, "ready")
    host.go_down()
    page.reload()
    page.wait_for_selector(".fan [data-card]")
    check_a_hint(page)


UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const coming = registration.installing;
    while (coming && !["activated", "redundant"].includes(coming.state)) {
        await new Promise((done) => coming.addEventListener("statechange", done));
    }
    return coming?.state;
}"""


def test_half_an_upload_is_not_taken_and_the_whole_of_it_is(visit, host, site, monkeypatch):
    page = visit("endgame", service_workers="allow")
    solve_endgame(page, site)
    offline_is(page, "ready")
    release(host.folder, monkeypatch, "next")
    part = "solver/part-net-solo.bin"
    host.fault = lambda request, name: part in name and reply(request, (site / part).read_bytes())
    assert page.evaluate(UPDATE) == "redundant"
    host.go_down()
    page.reload()
    check_a_hint(page)
    assert page.evaluate("globalThis.mark") is None

    host.mend()
    assert page.evaluate(UPDATE) in ("activated", None)
    host.go_down()
    while not page.evaluate("globalThis.mark"):  # It reloads when the visitor turns a page.
        page.click("#nav-rules")
        page.click("#nav-home")
        page.wait_for_selector("#calendar .won")
    check_a_hint(page)
    assert len(page.evaluate("caches.keys()")) == 2


def test_a_visitor_whom_4a7ecbb_left_broken_recovers_with_every_game(visit, tmp_path):
    before = ROOT / "tests/release/4a7ecbb"
    folder = shutil.copytree(before / "site", tmp_path / "old")
    listed = json.loads((folder / "offline.js").read_text().partition("SHELL = ")[2].split(";")[0])
    for name in listed["files"]:  # Its worker keeps these, as it did any bad answer.
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).touch()
    seen = json.loads((before / "browser.json").read_text())
    with Host(folder) as host:
        opening = f"""Object.assign(localStorage, {json.dumps(seen["storage"])});
            navigator.serviceWorker.register("offline.js");
            document.addEventListener("DOMContentLoaded", () => window.unstarted?.remove());"""
        before = f"if (location.host && !location.search) {{ {opening} }}"
        page = visit(host=host.address, service_workers="allow", before=before)
        page.wait_for_function("navigator.serviceWorker.controller")
        answer(*pinned.SITE, "--out", folder)
        page.reload()
        page.wait_for_selector(".tile")
        offline_is(page, "ready")
        host.go_down()
        assert page.locator("#tally dd").all_inner_texts() == seen["shown"]["tally"]
        go(page, "companion")
        assert cards_in(page, "#hand") == seen["shown"]["companion"]["hand"]
    assert not (folder / "app/dom.js").exists()


def test_an_ipad_is_known_to_the_worker(visit):
    page = visit(
        "seed?seed=42", before="Object.defineProperty(navigator, 'maxTouchPoints', {value: 5})"
    )
    page.wait_for_selector(".pick")
    assert [worker.evaluate("navigator.maxTouchPoints") for worker in page.workers] == [5]
