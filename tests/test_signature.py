from pathlib import Path

from benchmarks.signature import signature


def test_the_search_does_the_work_that_the_manual_states():
    """If you changed the search on purpose, put the new number in docs/benchmarks.md."""
    manual = (Path(__file__).parent.parent / "docs" / "benchmarks.md").read_text("utf-8")
    assert f"**{signature():,}**" in manual
