"""The npm package, in Node.js and in Chromium."""

import json
import subprocess

import pytest

from benchmarks.signature import signature
from regicide import Game, ask, solve
from regicide.api.commands import COMMANDS
from tests.browsing import ROOT, node_module

ENDGAME = "jesters: 0\nhand: 5D 7S 10C 10S\ntavern: 9C 4H 8D 6C 2S\ncastle: JH QD\ndiscard: rest"
TABLE = "hand: AC 2C 3S 5H 7S 8D 9H 10C\nenemy: JS\ntavern: ?\nmoves: play 10C reveal JH"
NEEDS_OR_TOOLS = [
    {"command": "discard", "seed": 42, "moves": "play 5C"},
    {"command": "solve", "game": ENDGAME, "payments": "cp-sat"},
]
REQUESTS = [
    {"id": [1, "é"], "command": "show", "seed": "Zoë 🂡", "players": 4},
    {"command": "show", "seed": str(2**64 - 1), "rules": "pool"},
    {"command": "verify", "seed": 42, "moves": ["9D", "KS"]},
    {"command": "perft", "seed": 7, "players": 3, "depth": 4},
    {"command": "solve", "seed": 13, "jesters": 0},
    {"command": "solve", "seed": 5, "players": 2, "nodes": 100_000, "line_data": True},
    {"command": "solve", "seed": 3, "rules": "pool", "goal": "win"},
    {"command": "solve", "seed": 3, "rules": "origin", "nodes": 20_000},
    {"command": "solve", "game": ENDGAME, "count": 3, "reshuffles": 2},
    {"command": "hint", "game": ENDGAME, "all": True},
    {"command": "hint", "seed": 42, "fair": True},
    {"command": "hint", "seed": 9, "players": 3, "fair": True},
    {"command": "hint", "game": TABLE},
    {"command": "hint", "seed": 7, "heals": "unknown"},
    {"command": "fix", "game": TABLE, "typed": "2C", "meant": "2D"},
    {"command": "review", "game": ENDGAME, "moves": "10C; 5D"},
    {"command": "review", "seed": 42, "moves": "9D; 10H", "fair": True},
    {"command": "daily", "date": "2027-01-04", "kind": "endgame"},
    {"command": "daily", "date": "2027-01-04", "kind": "endgame", "edition": 2, "players": 2},
    {"command": "daily", "date": "2027-01-04", "salt": "é", "players": 4, "nodes": 1000},
    {"command": "hint", "sed": 1},
    {"command": "show", "game": "hand: 2C 2C"},
    {"command": "solve", "seed": 1, "html": "page.html"},
]
# It runs with `createSolver` and `openChannel` in scope.
SCRIPT = """async ({ requests, signature }) => {
  const solver = await createSolver();
  const answers = await Promise.all(requests.map((request) => solver.ask(request)));
  const small = { command: "perft", seed: 2n ** 64n - 1n, depth: 1 };
  const [running, queued] = [new AbortController(), new AbortController()];
  const calls = [
    solver.ask({ ...small, depth: 40 }, running),
    solver.ask(small, queued),
    solver.ask(small),
    solver.ask({ ...small, depth: NaN }),
    solver.ask({ command: "solve", seed: 1, goal: "win", memory: 403_300 }),
    solver.ask({ command: "solve", seed: 1, goal: "win", threads: 2 }),
    solver.ask("{"),
  ].map((call) => call.catch((error) => error.name));
  queued.abort();
  setTimeout(() => running.abort(), 100);
  const others = await Promise.all(calls);
  solver.close();
  const closed = await solver.ask(small).catch((error) => error.message);
  const python = await openChannel({ module: "pyodide.code" });
  return { answers, others, closed, signature: await python.call("eval_code", signature) };
}"""


def comparable(answers):
    for found in answers:
        found.get("stats", {}).pop("seconds", None)
    return json.loads(json.dumps(answers))


@pytest.fixture(scope="module")
def native():
    return comparable([ask(request) for request in REQUESTS]), str(signature())


@pytest.fixture(params=["node", "chromium"])
def run(request, site, address):
    def in_node(given):
        imports = (
            f"import {{ createSolver }} from '{(site / 'solver/regicide.mjs').as_uri()}';"
            f"import {{ openChannel }} from '{(site / 'solver/channel.js').as_uri()}';"
        )
        program = f"{imports} console.log(JSON.stringify(await ({SCRIPT})({json.dumps(given)})))"
        return json.loads(subprocess.check_output(["node", "--input-type=module", "-e", program]))

    def in_chromium(given):
        with request.getfixturevalue("browser").new_page() as page:
            page.goto(f"{address}site.json")
            imports = (
                "const { createSolver } = await import('./solver/regicide.mjs');"
                "const { openChannel } = await import('./solver/channel.js');"
            )
            return page.evaluate(
                f"async (given) => {{ {imports} return ({SCRIPT})(given) }}", given
            )

    return in_node if request.param == "node" else in_chromium


def test_it_answers_as_the_native_solver_does(run, native):
    assert {request["command"] for request in REQUESTS + NEEDS_OR_TOOLS} == set(COMMANDS)
    source = (ROOT / "benchmarks/signature.py").read_text().partition("if __name__")[0]
    found = run({"requests": REQUESTS + NEEDS_OR_TOOLS, "signature": f"{source}str(signature())"})
    answers, refused = found["answers"][: len(REQUESTS)], found["answers"][len(REQUESTS) :]
    assert (comparable(answers), found["signature"]) == native
    assert sum("error" in answer for answer in answers) == 3
    assert {answer["error"] for answer in refused} == {
        "this request needs OR-Tools, which the npm package lacks"
    }
    running, queued, small, not_a_number, huge, threads, broken = found["others"]
    assert (running, queued) == ("AbortError", "AbortError")
    assert small["nodes"] == Game.from_seed(2**64 - 1).state.perft(1)
    assert "'NaN' is not a whole number" in not_a_number["error"]
    assert (
        huge.get("verdict") == solve(Game.from_seed(1), "win").verdict or "memory" in huge["error"]
    )
    assert "threads" in threads["error"]
    assert "not valid JSON" in broken["error"]
    assert found["closed"] == "The solver has been closed."


@pytest.mark.parametrize("signals", [1, 200])
def test_aborting_many_queued_requests_starts_one_worker(site, signals):
    program = f"""
        let started = 0;
        globalThis.Worker = class {{
          constructor() {{ started++; }}
          terminate() {{}}
          postMessage(data) {{
            if (data.text !== "endless") setImmediate(() => this.onmessage({{ data }}));
          }}
        }};
        const {{ openChannel }} = await import("{(site / "solver/channel.js").as_uri()}");
        const channel = await openChannel({{ module: "" }});
        const stops = Array.from({{ length: {signals} }}, () => new AbortController());
        const calls = Array.from({{ length: 200 }}, (_, n) =>
          channel.call("", "endless", stops[n % {signals}].signal).catch((why) => why.name));
        calls.push(channel.call("", "last"));
        for (const stop of stops) stop.abort();
        console.log(started, ...new Set(await Promise.all(calls)), started);
    """
    done = subprocess.run(
        ["node", "--input-type=module"], input=program, capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == ("1 AbortError last 2\n", "")


def compiled(site, folder, program, strict_keys=False):
    """What `tsc --strict` says. With `strict_keys`, an answer may hold no undeclared key."""
    types = (site / "solver/regicide.d.mts").read_text()
    (folder / "regicide.d.mts").write_text(
        types.replace("[key: string]: unknown", "") if strict_keys else types
    )
    (folder / "app.mts").write_text(program)
    flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"]
    line = ["node", node_module("typescript/bin/tsc"), *flags, "app.mts"]
    return subprocess.run(line, cwd=folder, capture_output=True, text=True).stdout


def test_its_types_accept_a_good_request_and_refuse_a_bad_one(site, tmp_path):
    assert compiled(site, tmp_path, (ROOT / "tests/web/typed_app.mts").read_text()) == ""
    assert "TS2322" in compiled(site, tmp_path, "export const wrong: string = 1;")


def test_its_types_have_every_key_of_real_answers(site, tmp_path):
    more = [
        {"command": name, "seed": 3, "rules": "origin", **flags}
        for name, flags in [
            ("show", {}),
            ("hint", {"all": True, "nodes": 9000}),
            (
                "review",
                {"moves": Game.from_seed(3, rules="origin").state.legal_moves()[:1], "nodes": 9000},
            ),
        ]
    ]
    more += [{"command": "discard", "seed": 42, "moves": "5C", "fair": True}]
    more += [{"command": "hint", "seed": 42, "fair": True, "all": True}]
    lines = ['import type { Answer } from "./regicide.mjs";']
    for number, request in enumerate(REQUESTS + NEEDS_OR_TOOLS + more):
        if "error" not in (answer := ask(request)):
            kind = f'Answer<"{request["command"]}", "{request.get("rules", "official")}">'
            lines.append(f"const answer{number}: {kind} = {json.dumps(answer)};")
    assert compiled(site, tmp_path, "\n".join(lines), strict_keys=True) == ""
