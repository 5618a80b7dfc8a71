"""Draws the site's PNG icon and the picture of a link's preview: python -m tests.web.pictures"""

import shutil

from playwright.sync_api import sync_playwright

from regicide import Game
from regicide.engine.official.diagram import diagram_of
from regicide.engine.official.html import STYLE, diagram_html
from tests.browsing import ROOT

TEMPLATES = ROOT / "web/templates"
# A phone cuts the icon's corners itself, and would fill clear ones with black.
ICON = "<style>body{margin:0;padding:40px;background:#14402f}</style>"
PREVIEW = """<style>
body{margin:0;background:#14402f}
.rg{width:600px;height:315px;zoom:2;padding:24px 36px;gap:22px;border-radius:0;font-size:19px;
 align-content:center;background:#1a523c;--rg-large:36px}
.rg-zone:not(.rg-turn),.rg-label{display:none}
.rg .rg-turn .rg-cards{font-size:23px;justify-content:space-between;gap:0}
.rg-foe{gap:26px}
.rg-stats{flex:1;gap:10px}
</style>"""


def main():
    state = Game.from_seed(42).state
    pages = {
        "icon.png": (512, 512, ICON + (TEMPLATES / "icon.svg").read_text("utf-8")),
        "preview.png": (
            1200,
            630,
            f"<style>{STYLE}</style>{PREVIEW}{diagram_html(diagram_of(state))}",
        ),
    }
    with sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for name, (width, height, markup) in pages.items():
            page.set_viewport_size({"width": width, "height": height})
            page.set_content(f"<!doctype html>{markup}")
            page.screenshot(path=TEMPLATES / name)


if __name__ == "__main__":
    main()
