"""`python -m tests.release.pin COMMIT` pins the installed release, in a folder of that name."""

import json
import pickle
import shutil
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.release import samples, visit
from tests.release.surface import COMPARE, run, surface


def pin(folder):
    folder.mkdir(exist_ok=True)
    (folder / ".gitattributes").write_text("* -text\n")
    (folder / "surface.txt").write_text("\n".join(surface()) + "\n")
    inputs, answers = samples.inputs(), samples.answers()
    for name in samples.GAMES:
        for ending in ("txt", "json"):
            inputs[name].save(folder / f"{name.replace(' ', '-')}.{ending}")
    stored = {"inputs": inputs, "answers": answers, "errors": samples.errors()}
    (folder / "types.pickle").write_bytes(pickle.dumps(stored))
    written = {name: found.to_dict() for name, found in answers.items()}
    (folder / "answers.json").write_text(json.dumps(written) + "\n")

    run("survey", "--seeds", "11..13", "--players", "2", "--out", folder / "survey.jsonl")
    (folder / "summary.json").write_text(run("summary", folder / "survey.jsonl", "--json"))
    run("selfplay", "--seeds", "0..1", "--out", folder / "selfplay.jsonl")
    compared = run(*COMPARE, "--out", folder / "comparison.jsonl", "--json")
    (folder / "comparison.json").write_text(compared)
    pin_site(folder)


def pin_site(folder):
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as driver:
        run(*visit.SITE, "--title", "Pinned", "--today", "utc", "--out", site := Path(scratch, "a"))
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        with visit.opened(browser, site) as page:
            seen = {"storage": visit.play(page, site), "shown": visit.shown(page)}
        (folder / "browser.json").write_text(json.dumps(seen) + "\n")
        # A rerun replaces these two folders whole, and they are large.
        shutil.copytree(site, folder / "site", ignore=shutil.ignore_patterns("app", "solver"))


if __name__ == "__main__":
    pin(Path(__file__).parent / sys.argv[1])
