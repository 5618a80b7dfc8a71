import datetime

import pytest

from regicide import Limit, daily
from tests.browsing import PATIENCE, PHONE

QUICK = Limit(nodes=20_000)
TODAY = "2027-01-04"


@pytest.fixture(scope="session")
def endgame():
    return daily("2027-01-03", "endgame")


@pytest.fixture(scope="session")
def deal():
    return daily("2027-01-04", limit=QUICK)


@pytest.fixture
def open_page(browser, tmp_path):
    """Opens HTML offline on a phone's screen. A script error or a request fails the test."""
    context = browser.new_context(**PHONE, offline=True, timezone_id="UTC")
    context.clock.set_system_time(datetime.datetime.fromisoformat(f"{TODAY}T12:00Z"))
    faults = []

    def opened(html):
        path = html
        if isinstance(html, str):
            path = tmp_path / f"page{len(context.pages)}.html"
            path.write_text(html, encoding="utf-8")
        page = context.new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", faults.append)
        page.on("request", lambda sent: sent.url.startswith("file:") or faults.append(sent.url))
        page.goto(path.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
        return page

    yield opened
    context.close()
    assert not faults
