"""A publisher's own look, a link's preview, and word of what a rerun replaces."""

import json
import re
import shutil
import struct

import pytest

from regicide import OptionError
from regicide.web.site import write_site
from tests.browsing import PHONE, ROOT, is_in_view, violations
from tests.cli.running import answer, refusal, regicide
from tests.release import visit as pinned
from tests.web.conftest import QUICK, TODAY
from tests.web.hosts import served

ICON = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle r="2" fill="red"/></svg>'
LOOK = {
    "style.css": ':root { --paper: #1a1030 } h1::after { content: "</style>é" }\r\n'.encode(
        "utf-16"
    ),
    "icon.svg": ICON.encode(),
    "head.html": '\ufeff<meta name="author" content="{{ title }}">'.encode(),
    "Footer.html": "<p>By the Café Club</p>".encode(),
}


def folder_of(path, files):
    path.mkdir()
    for name, content in files.items():
        (path / name).write_bytes(content)
    return path


def rerun(folder, *flags):
    return regicide("site", "--out", folder, "--date", TODAY, *flags)


def test_a_look_shows_and_lasts_until_it_is_taken_away(visit, site, copy, tmp_path):
    look = folder_of(tmp_path / "look", {**LOOK, "styles.css": b"", ".DS_Store": b""})
    said = rerun(copy, "--custom", look, "--url", "https://example.org/our games").out
    assert (
        "Your own files: footer.html, head.html, icon.svg, style.css.\nIgnored styles.css:" in said
    )
    shutil.rmtree(look)
    (copy / "site.json").unlink()
    made = write_site(copy, TODAY, **QUICK)
    assert (made["replaced"], len(made["custom"])) == ([], 4)
    assert (copy / "icon.svg").read_text() == ICON

    with served(copy) as host:
        page = visit(solver=False, host=host, **PHONE)
        styles = """[getComputedStyle(document.body).backgroundColor,
            getComputedStyle(title, "::after").content]"""
        assert page.evaluate(styles) == ["rgb(26, 16, 48)", '"</style>é"']
        assert page.get_attribute("[name=author]", "content") == "{{ title }}"
        assert (page.inner_text("footer"), violations(page)) == ("By the Café Club", [])
        picture = page.get_attribute("[property='og:image']", "content")
        name = re.fullmatch(r"https://example.org/our%20games/(.*)\?v=\w+", picture)[1]
        assert struct.unpack(">II", (copy / name).read_bytes()[16:24]) == (1200, 630)
        page.tap("#nav-endgame")
        page.wait_for_selector(".pick")
        assert is_in_view(page, "#bar button")

    look.mkdir()
    assert write_site(copy, TODAY, custom=look, url="", **QUICK)["edited"] == {}
    assert (copy / "index.html").read_bytes() == (site / "index.html").read_bytes()
    assert not any((copy / "app/custom").iterdir())


def test_chromium_would_install_it(browser, address, tmp_path):
    kind, path = browser.browser_type, shutil.which("chromium") or shutil.which("chromium-browser")
    with kind.launch_persistent_context(tmp_path, executable_path=path) as context:
        page = context.new_page()
        page.goto(address)
        session = context.new_cdp_session(page)
        assert session.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
        assert session.send("Page.getAppManifest")["manifest"]["startUrl"] == address


def test_a_rerun_names_what_it_replaces_and_keeps_an_edit(site, copy):
    edited = (copy / "index.html").read_bytes() + b"<p>mine"
    (copy / "index.html").write_bytes(edited)
    said = rerun(copy, "--title", "New").out
    assert "Replaced index.html, offline.js, app/manifest.json." in said
    [kept] = (copy / ".replaced").iterdir()
    assert f"index.html may have had edits of yours; it is kept as {kept}." in said
    assert (kept.read_bytes(), said.count("edits")) == (edited, 1)


def test_an_upgrade_from_4a7ecbb_keeps_an_edit(site, tmp_path):
    folder = shutil.copytree(ROOT / "tests/release/4a7ecbb/site", tmp_path / "site")
    (folder / "icon.svg").write_text(ICON)
    edited = answer(*pinned.SITE, "--out", folder)["edited"]
    assert (tmp_path / edited["icon.svg"]).read_text() == ICON


def test_a_record_cannot_name_a_file_outside_the_site(copy, tmp_path):
    (tmp_path / "mine.txt").write_text("mine")
    (copy / "app/written.json").write_text(
        json.dumps({"../mine.txt": "", "app/../../mine.txt": ""})
    )
    assert write_site(copy, TODAY, **QUICK)["replaced"] == []
    assert (tmp_path / "mine.txt").exists()


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"footer.html": "Café".encode("cp1252")}, "footer.html.*not UTF-8"),
        ({"style.css": bytes(1 << 21)}, "style.css.*over 1 MB"),
        ({"icon.svg": b"<svg/>"}, "icon.svg.*xmlns"),
        ({"icon.svg": ICON[:-3].encode()}, "icon.svg.*not an SVG"),
        ({"preview.png": b"\xff\xd8\xff"}, "preview.png.*not a PNG"),
    ],
)
def test_a_bad_custom_file_is_named_before_anything_is_written(tmp_path, files, message):
    look = folder_of(tmp_path / "look", files)
    assert re.search(message, refusal("site", "--out", tmp_path / "site", "--custom", look))
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize(
    "url",
    ["example.org", "javascript:x", "https://", "https://a:b@c/", "https://a/?b", "http://[", 7],
)
def test_a_bad_address_is_refused(tmp_path, url):
    with pytest.raises(OptionError, match="url must be"):
        write_site(tmp_path / "site", url=url)


@pytest.mark.parametrize("line", [("daily", "--kind", "endgame", "--players", 4), ("site",)])
def test_an_empty_salt_gets_a_warning(copy, line):
    out = ("--out", copy) * (line == ("site",))
    done = regicide(*line, *out, "--date", TODAY, "--salt", "")
    assert (done.status, done.err.partition(",")[0]) == (0, "Warning: the salt is empty")
