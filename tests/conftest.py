import shutil
import signal

import pytest
from hypothesis import HealthCheck, settings

from tests.browsing import needs

# A shell's background job ignores Ctrl-C, and so would the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
# For a long run by hand: pytest --hypothesis-profile thorough --timeout 0
settings.register_profile(
    "thorough", settings.get_profile("quick"), derandomize=False, max_examples=3000
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def _no_hurry(monkeypatch):
    """The one default limit that is on the clock must not make a test depend on speed."""
    monkeypatch.setattr("regicide.solver.analysis.discard.PLAN_SECONDS", 200)


@pytest.fixture(scope="session")
def browser():
    """Chromium, for the tests of pages."""
    playwright = pytest.importorskip("playwright.sync_api")
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    needs(path, "chromium is not on PATH")
    with playwright.sync_playwright() as driver:
        yield (launched := driver.chromium.launch(executable_path=path))
        launched.close()
