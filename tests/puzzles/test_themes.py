import pytest

from regicide import Game
from regicide.puzzles.themes import themes_of


def themes(position, line, *other_wins):
    state = Game.parse(f"{position}\ndiscard: rest").state
    wins = [tuple(win.split("; ")) for win in (line, *other_wins)]
    return set(themes_of(state, wins[0], wins))


@pytest.mark.parametrize(
    ("hand", "castle", "line", "expected"),
    [
        ("10C KD", "JH JS", "play 10C", {"exact kill"}),
        ("AD KH", "JH JS", "play AD KH", {"ace pair", "immunity"}),
        ("5C 5S", "QH QS", "play 5C 5S", {"combo"}),
        ("10S 2H", "JH JS", "play 10S", {"full shield"}),
        ("10S 2H", "JS JH", "play 10S", {"immunity"}),
        ("2D KC", "JH JS", "play 2D", {"declined kill"}),
        ("2D 9C", "JH JS", "play 2D", {"quiet move"}),
    ],
)
def test_themes_of_plays(hand, castle, line, expected):
    assert themes(f"jesters: 0\nhand: {hand}\ntavern: 8H\ncastle: {castle}", line) == expected


def test_a_royal_killed_in_the_line_and_then_played_is_a_recruit():
    position = "jesters: 0\nhand: 10C 2D KS\ntavern: 8H\ncastle: JH QS"
    line = "play 10C; play 2D; pay KS; play JH"
    assert "royal recruit" in themes(position, line)
    assert "royal recruit" not in themes(position, "play 10C; play KS")


def test_one_right_discard_needs_a_wrong_one_and_no_second_right_one():
    position = "jesters: 0\nhand: 9C 10H 10D\ntavern: 8H\ncastle: JS"
    assert themes(position, "play 9C; pay 10H") == {"one right discard"}
    assert themes(position, "play 9C; pay 10H", "play 9C; pay 10D") == set()
    assert themes(position.replace(" 10D", ""), "play 9C; pay 10H") == set()


def test_team_themes():
    position = "hand 1: X1\nhand 2: KS\nhand 3: 2C\ntavern: 8H\ncastle: JS"
    assert themes(position, "play X1 next 3; yield") == {"jester", "yield", "quiet move"}
