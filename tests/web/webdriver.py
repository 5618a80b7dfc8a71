"""Firefox and WebKitGTK, which Playwright cannot drive, behind what the tests use of its API."""

import glob
import json
import os
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import pytest

from tests import browsing
from tests.browsing import needs

_AWAITED = """const [given, done] = arguments;
Promise.resolve().then(async () => {
    const value = (0, eval)(%s);
    return typeof value === "function" ? value(given) : value;
}).then((value) => done({ value: JSON.stringify(value) }), (fault) => done({ fault: `${fault}` }));
"""
_SEEN = """(selector) => [...document.querySelectorAll(selector)].map((it) =>
    it.getClientRects().length > 0 && getComputedStyle(it).visibility === "visible")"""


@contextmanager
def launched(name):
    """A browser with a new profile, whose clock is in UTC."""
    selenium = pytest.importorskip("selenium.webdriver")
    environment = {**os.environ, "TZ": "UTC"}
    with ExitStack() as stack:
        if name == "firefox":
            program = shutil.which("firefox-esr") or shutil.which("firefox")
            needs(program and shutil.which("geckodriver"), "Firefox or geckodriver is not on PATH")
            options = selenium.FirefoxOptions()
            options.add_argument("-headless")
            service = selenium.FirefoxService(shutil.which("geckodriver"), env=environment)
            start = selenium.Firefox
        else:
            program = next(iter(glob.glob("/usr/lib/*/webkit2gtk-4.*/MiniBrowser")), None)
            tools = shutil.which("WebKitWebDriver"), shutil.which("Xvfb")
            needs(program and all(tools), "WebKitWebDriver or Xvfb is not on PATH")
            environment["DISPLAY"] = stack.enter_context(_screen())
            options = selenium.WebKitGTKOptions()
            options.add_argument("--automation")
            service = selenium.WebKitGTKService(tools[0], env=environment)
            start = selenium.WebKitGTK
        options.binary_location = program
        driver = stack.enter_context(start(options=options, service=service))
        driver.set_script_timeout(browsing.PATIENCE / 1000)
        driver.set_window_size(500, 760)
        yield driver


@contextmanager
def _screen():
    line = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


class Page:
    """A tap is a click here, and the window is 500 pixels wide, the least that they allow."""

    def __init__(self, driver):
        self.driver = driver
        self.keyboard = SimpleNamespace(press=self._press)
        self.touchscreen = SimpleNamespace(tap=self._click_at)
        self.goto = driver.get

    def __getattr__(self, action):
        """`page.click(selector)` is `page.locator(selector).click()`."""
        return lambda selector, *given: getattr(self.locator(selector), action)(*given)

    def locator(self, selector):
        return Locator(self, selector)

    def reload(self):
        """WebDriver's own reload would pass the service worker by."""
        self.evaluate("window.isOld = setTimeout(() => location.reload(), 50)")
        time.sleep(0.2)
        self.wait_for_function("!window.isOld")

    def evaluate(self, script, given=None):
        found = self.driver.execute_async_script(_AWAITED % json.dumps(script), given)
        assert "fault" not in found, found["fault"]
        return json.loads(found.get("value") or "null")

    def eval_on_selector_all(self, selector, script):
        return self.evaluate(f"(it) => ({script})([...document.querySelectorAll(it)])", selector)

    def eval_on_selector(self, selector, script):
        self.wait_for_selector(selector, state="attached")
        return self.eval_on_selector_all(selector, f"(all) => ({script})(all[0])")

    def wait_for_function(self, script, arg=None):
        self.until(lambda: self.evaluate(script, arg), script)

    def wait_for_selector(self, selector, state="visible"):
        test = bool if state.endswith("tached") else any
        wanted = state in ("visible", "attached")
        self.until(lambda: test(self.evaluate(_SEEN, selector)) == wanted, f"{selector} {state}")

    def until(self, attempt, what):
        """An element may be redrawn or still be moving, and a page may be loading."""
        from selenium.common import WebDriverException

        deadline, fault = time.monotonic() + browsing.PATIENCE / 1000, None
        while time.monotonic() < deadline:
            try:
                if attempt():
                    return
            except WebDriverException as error:
                fault = error
            time.sleep(0.05)
        raise TimeoutError(f"{what}: {fault}")

    def _actions(self):
        from selenium.webdriver import ActionChains

        return ActionChains(self.driver, duration=0)

    def _press(self, key):
        from selenium.webdriver import Keys

        named = {"Enter": Keys.RETURN, "Escape": Keys.ESCAPE, "End": Keys.END}
        self._actions().send_keys(named.get(key, key)).perform()

    def _click_at(self, x, y):
        actions = self._actions()
        actions.w3c_actions.pointer_action.move_to_location(x, y).click()
        actions.perform()


class Locator:
    def __init__(self, page, selector, place=0):
        self.page, self.selector, self.place = page, selector, place
        self.first = self
        self.tap = self.check = self.click

    def nth(self, place):
        return Locator(self.page, self.selector, place)

    def count(self):
        return len(self.page.evaluate(_SEEN, self.selector))

    def is_hidden(self):
        return not any(self.page.evaluate(_SEEN, self.selector))

    def all_inner_texts(self):
        return self.page.eval_on_selector_all(self.selector, "all => all.map(it => it.innerText)")

    def inner_text(self):
        return self.page.eval_on_selector(self.selector, "it => it.innerText")

    def input_value(self):
        return self.page.eval_on_selector(self.selector, "it => it.value")

    def get_attribute(self, name):
        return self.page.eval_on_selector(self.selector, f"it => it.getAttribute({name!r})")

    def bounding_box(self):
        return self.page.eval_on_selector(self.selector, "it => it.getBoundingClientRect()")

    def click(self):
        self._use(lambda element: element.click())

    def set_input_files(self, path):
        self._use(lambda element: element.send_keys(str(path)))

    def _use(self, act):
        def attempt():
            found = self.page.driver.find_elements("css selector", self.selector)
            return len(found) > self.place and act(found[self.place]) is None

        self.page.until(attempt, self.selector)
