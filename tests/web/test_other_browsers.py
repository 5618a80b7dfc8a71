"""The main tests again, in Firefox and in WebKit."""

import pytest

from regicide import Game
from tests.browsing import cards_in, go, is_in_view
from tests.web import test_faults, test_playing, test_progress, webdriver
from tests.web.conftest import TODAY
from tests.web.hosts import Host, reply
from tests.web.tabletop import UNHURRIED, Player

# What Playwright's options do for Chromium. The host adds it, as real ones add their scripts.
PRELUDE = f"""<script>
const shift = Date.parse("{TODAY}T12:00Z") - Date.now();
Date = class extends Date {{
    constructor(...given) {{ super(...(given.length ? given : [Date.now() + shift])); }}
}};
const usual = matchMedia;
matchMedia = (query) => (query.includes("motion") ? {{ matches: true }} : usual(query));
onerror = onunhandledrejection = (fault) => {{ sessionStorage.fault = fault.reason ?? fault; }};
</script>"""


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def driver(request):
    with webdriver.launched(request.param) as started:
        yield started


@pytest.fixture
def host(site):
    """A port of its own gives each test an empty storage."""
    page = (site / "index.html").read_bytes().replace(b"<title>", PRELUDE.encode() + b"<title>", 1)
    with Host(site) as started:
        started.fault = lambda request, name: (
            name in ("", "index.html") and reply(request, page, kind="text/html")
        )
        yield started


@pytest.fixture
def address(host):
    return host.address


@pytest.fixture
def visit(driver, address):
    page = webdriver.Page(driver)

    def opened(route="", before="", **_):
        page.goto(f"{address}#/{route}")
        page.wait_for_selector("#unstarted", state="hidden")
        page.evaluate(before)
        return page

    yield opened
    assert page.evaluate("sessionStorage.fault") is None
    page.goto("about:blank")


test_a_deal = test_playing.test_todays_deal_from_the_first_card_to_the_review
test_offline = test_faults.test_after_one_visit_all_works_with_the_host_down
test_an_import = test_progress.test_an_imported_win_shows_and_a_bad_file_is_named


def test_the_companion_and_the_analysis_board(visit):
    page, start = visit("companion", before=UNHURRIED), Game.from_seed(42).start
    Player(page).deal(start)
    page.wait_for_selector(".advised")
    assert cards_in(page, "#hand") == list(start.hand)
    assert is_in_view(page, ".pick, #bar button, #feedback")
    go(page, "analysis?seed=42&moves=9D;10H")
    page.wait_for_selector("#values .gold")


def test_the_service_worker_starts_even_if_its_claim_hangs(visit, host, site):
    """Firefox's does, if it comes just before the solver asks for a part of itself."""
    hanging = b"Clients.prototype.claim = () => new Promise(() => {});\n"
    script, usual = hanging + (site / "offline.js").read_bytes(), host.fault
    host.fault = lambda request, name: (
        reply(request, script) if name == "offline.js" else usual(request, name)
    )
    page = visit("rules")
    state = "navigator.serviceWorker.register('offline.js').then((it) => it.active?.state)"
    page.until(lambda: page.evaluate(state) == "activated", "the activation")
