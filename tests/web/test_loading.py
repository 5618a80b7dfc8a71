"""What is downloaded, when, and from where."""

import gzip
import os
import shutil
import time

import pytest

from regicide import ask
from tests.browsing import go, press, switch_on
from tests.web.conftest import offline_is
from tests.web.hosts import served

HINT = {"command": "hint", "seed": 42}
ASK = """async ([from, options, requests]) => {
    const { createSolver } = await import(from);
    const solver = await createSolver(options);
    const answers = [];
    for (const request of requests) answers.push(await solver.ask(request));
    return answers;
}"""


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


def requests_of(context):
    """The list that the paths of all its requests go into."""
    paths = []
    context.on("request", lambda sent: paths.append(sent.url.partition("?")[0]))
    return paths


@pytest.mark.parametrize("fair", [True, False])
def test_the_first_hint_of_a_solo_deal_needs_at_most_5_mb(page, site, address, fair):
    page.goto(f"{address}site.json")
    paths, request = requests_of(page.context), {**HINT, "fair": fair}
    [answer] = page.evaluate(ASK, ["./solver/regicide.mjs", {}, [request]])
    assert answer == ask(request)
    files = {site / path.removeprefix(address) for path in paths}
    assert site / "solver/pyodide.asm.wasm" in files
    assert sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) < 4_900_000


def test_a_part_that_does_not_arrive_costs_only_the_request_that_needs_it(page, site, tmp_path):
    copy = shutil.copytree(site, tmp_path / "copy")
    net = copy / "solver/part-net-solo.bin"
    with served(copy) as host:
        page.goto(f"{host}site.json")
        page.evaluate("""async () => {
            const { createSolver } = await import("./solver/regicide.mjs");
            window.solver = await createSolver({ prefetch: false });
        }""")
        attempt = "(it) => solver.ask(it).then(({ move }) => move, ({ message }) => message)"
        request, whole = {**HINT, "fair": True}, net.read_bytes()
        net.unlink()
        assert f"{net.name} gave status 404" in page.evaluate(attempt, request)
        assert page.evaluate(attempt, HINT) == ask(HINT)["move"]
        net.write_bytes(whole[:999] + bytes(99) + whole[1098:])
        assert f"{net.name} is damaged" in page.evaluate(attempt, request)
        net.write_bytes(whole)
        os.utime(net, (time.time() + 9,) * 2)  # HTTP's dates are in whole seconds.
        assert page.evaluate(attempt, request) == ask(request)["move"]


@pytest.mark.parametrize("is_allowed", [True, False])
def test_from_another_origin_it_works_or_says_what_to_do(page, site, address, is_allowed):
    with served(site, {"Access-Control-Allow-Origin": "*"} if is_allowed else {}) as other:
        page.goto(f"{address}site.json")
        given = ["./solver/regicide.mjs", {"url": f"{other}solver"}, [HINT]]
        found = page.evaluate(f"(given) => ({ASK})(given).catch((why) => why.message)", given)
    if is_allowed:
        assert found == [ask(HINT)]
    else:
        assert "Access-Control-Allow-Origin" in found


def test_offline_every_part_is_there_after_one_idle_visit(visit, site, tmp_path):
    copy = shutil.copytree(site, tmp_path / "copy")
    with served(copy) as host:
        page = visit(host=host, service_workers="allow")
        offline_is(page, "ready")
        copy.rename(tmp_path / "away")
        for players in (1, 3):  # First in the worker that was running, then in a new one.
            go(page, f"seed?seed=42&players={players}")
            for _ in ("fair", "open"):
                press(page, "h")
                assert page.inner_text("#feedback").startswith("Hint: ")
                switch_on(page, "#show-cards")
            page.reload()
        go(page, "analysis?game=Friday%0Aseed:42")
        page.wait_for_selector("#values .gold")
