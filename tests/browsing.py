"""Using a page as a visitor does. The single pages and the site share these parts."""

import os
import runpy
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

from regicide import Move

ROOT = Path(__file__).parent.parent
PHONE = {"viewport": {"width": 375, "height": 553}, "has_touch": True, "is_mobile": True}
MARKUP = "</title></script><img src=x onerror=\"window.hit=1\"><b id='hit'>[8D]{{7*7}}"
MAIN = "#choices button"
PATIENCE = 120_000  # In milliseconds. It ends a test that hangs, and never one that is slow.


def needs(present, reason):
    """CI installs every tool, so there a missing one is a failure."""
    if not present:
        (pytest.fail if os.environ.get("REGICIDE_NO_SKIP") else pytest.skip)(reason)


def needs_web_solver():
    needs(shutil.which("npm") and shutil.which("node"), "Node.js and npm are not installed")
    is_fresh = runpy.run_path(str(ROOT / "web/wasm/build.py"))["is_fresh"]
    needs(is_fresh(), "the WebAssembly modules are stale: run python web/wasm/build.py")


def node_module(path):
    needs((found := ROOT / "node_modules" / path).exists(), "run npm install")
    return found


def cards_in(page, selector):
    return page.eval_on_selector_all(
        f"{selector} .rg-card", "cards => cards.map(card => card.dataset.card)"
    )


def settle(page):
    """Wait until the engine has answered."""
    page.wait_for_selector("#dock[aria-busy=true], main[data-busy]", state="detached")


def go(page, route):
    """Follow a link. The solver stays loaded."""
    page.evaluate(
        """(route) => new Promise((done) => {
            addEventListener("hashchange", () => setTimeout(done), { once: true });
            location.hash = "/" + route;
        })""",
        route,
    )
    settle(page)


def press(page, key):
    page.keyboard.press(key)
    settle(page)


def switch_on(page, option):
    page.click("#open-options")
    page.check(option)
    page.keyboard.press("Escape")
    settle(page)


def pick(page, cards, action="click"):
    for card in cards:
        getattr(page, action)(f".pick[value='{card}']")


def make_move(page, move, action="click"):
    move = Move(move)
    pick(page, move.cards, action)
    if move.cards:
        getattr(page.locator(MAIN).nth((move.next_seat or 1) - 1), action)()
    else:
        page.keyboard.press(move[0])
    settle(page)


def type_move(page, move):
    move, hand = Move(move), cards_in(page, "#hand")
    keys = [str(hand.index(card) + 1)[-1] for card in move.cards]
    for key in [*keys, "Enter", *str(move.next_seat or "")] if keys else move[0]:
        page.keyboard.press(key)
    settle(page)


@contextmanager
def at_one_moment(page):
    """Events seem to come together, however long a busy machine takes between them."""
    page.evaluate("""() => {
        window.stamps = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp");
        const value = new Event("").timeStamp;
        Object.defineProperty(Event.prototype, "timeStamp", { value, configurable: true });
    }""")
    yield
    page.evaluate("() => { Object.defineProperty(Event.prototype, 'timeStamp', stamps); }")


def double_tap(page, selector):
    box = page.locator(selector).first.bounding_box()
    with at_one_moment(page):
        for _ in range(2):
            page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    settle(page)


def is_in_view(page, selector):
    """Whether each is whole on the screen, with nothing over it."""
    check = """found => found.length > 0 && found.every((element) => {
        const { left, right, top, bottom } = element.getBoundingClientRect();
        const middle = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
        return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight
            && element.contains(middle);
    })"""
    return page.eval_on_selector_all(selector, check)


def violations(page):
    """What axe-core finds wrong with the page as it stands."""
    if not page.evaluate("Boolean(window.axe)"):
        page.evaluate(node_module("axe-core/axe.min.js").read_text("utf-8"))
    page.evaluate("document.getAnimations().forEach((animation) => animation.finish())")
    found = page.evaluate("axe.run({resultTypes: ['violations']}).then((all) => all.violations)")
    return [(fault["id"], node["html"][:120]) for fault in found for node in fault["nodes"]]
