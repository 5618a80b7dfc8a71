"""The wording that every layer shares."""

import pytest

from regicide.engine.text import percent, points


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (0, "under 1%"),
        (0.004, "under 1%"),
        (0.005, "under 1%"),
        (0.006, "1%"),
        (0.634, "63%"),
        (0.994, "99%"),
        (0.995, "over 99%"),
        (1, "over 99%"),
    ],
)
def test_an_estimate_never_reads_as_a_certainty(chance, text):
    assert percent(chance) == text
    assert percent(chance, about=True) == (text if " " in text else f"about {text}")


def test_points_have_no_sign_and_are_never_zero():
    assert list(map(points, (0.004, -0.01, 0.25))) == ["under 1 point", "1 point", "25 points"]
