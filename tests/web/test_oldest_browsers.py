"""The written pages, against what the oldest browsers that we name can do."""

import json
import re

from regicide.puzzles.pages.rendering import bundled
from tests.app.test_scripts import HERE, node
from tests.browsing import ROOT, node_module

# Each needs a later browser, so the check must name it.
TOO_NEW = {
    "styles": ["a { & b { top: 0 } }", "a { user-select: none }", "a { field-sizing: content }"],
    "scripts": ["requestIdleCallback(alert);", "/[a]/v;"],
    "anywhere": ["const a = 1;"],
}


def faults_in(given):
    node_module("doiuse")
    return json.loads(node(HERE / "oldest.js", given=json.dumps(given), cwd=ROOT))


def test_they_lack_nothing_that_the_pages_use(site):
    page = (site / "index.html").read_text("utf-8")
    own = ("app/main.js", "offline.js", "solver/worker.js", "solver/regicide.mjs")
    single = [bundled(f"{name}_page.js") for name in ("endgame", "index", "replay")]
    given = {
        "styles": re.findall(r"<style>(.*?)</style>", page, re.DOTALL),
        "scripts": [*((site / name).read_text("utf-8") for name in own), *single],
        "anywhere": re.findall(r"<script>(.*?)</script>", page, re.DOTALL),
    }
    assert [len(codes) for codes in given.values()] == [1, 7, 2]
    both = {kind: given[kind] + TOO_NEW[kind] for kind in given}
    found = dict(
        zip((code for codes in both.values() for code in codes), faults_in(both), strict=True)
    )
    assert [fault for codes in given.values() for code in codes for fault in found[code]] == []
    assert [code for codes in TOO_NEW.values() for code in codes if not found[code]] == []


def test_the_page_and_the_manual_name_those_that_are_checked(site):
    listed = json.loads((ROOT / "package.json").read_text())["browserslist"]
    names = [query.replace("ios_saf", "iOS").replace(" >=", "") for query in listed]
    for path in (site / "index.html", ROOT / "docs/hosting.md"):
        assert [it for it in names if it.lower() not in path.read_text("utf-8").lower()] == []
