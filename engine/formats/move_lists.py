"""A list of moves as people type it: its separators, numbers and bullets, and words for a move."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from ..errors import GameFileError
from .fields import WrittenMove, at

MAX_MOVES = 10_000

VERBS = {
    word: verb
    for verb, words in {
        "play": "play plays played attack attacks attacked hit hits",
        "pay": "pay pays paid discard discards discarded defend defends defended block blocks "
        "absorb absorbs sacrifice sacrifices",
        "yield": "yield yields yielded pass passes passed skip skips skipped",
        "flip": "flip flips flipped refresh refill redraw mulligan",
    }.items()
    for word in words.split()
}
"""The verb of the rules for each word that people use."""

UNCOVERING = r"(?i:\b(?:draw(?:s|n|ing)?|drew|reveal(?:s|ed|ing)?)\b)"
"""A word that says what a move uncovers at a real table."""

# Patterns are compiled on first use, since plain moves need none of them.
_VERB = rf"(?:{'|'.join(VERBS)})\b(?! to\b)"
_SEAT = r"(?:seat|player|p) ?([1-4]) ?(?::|(?= ))"
_NUMBER = r"(?:(?:turn|move) ?[0-9]+ ?[.):-]?|\(?[0-9]+ ?(?:[.):]|- |$))"
_LABEL = rf"(?i)(?:[-+*•] \[[x ]\])?[-+*•>\u2013\u2014\[\"' ]*(?:{_NUMBER}|I\b)? ?(?:{_SEAT})? ?"
# A move starts at its number, its seat or its verb, unless that belongs to the move before.
_NEXT_MOVE = (
    r"(?i)(?<=[ ,.>|/\"'\[\u2192\uff0c])(?<!next )(?<!to )(?<!seat )(?<!player )"
    rf"(?=[0-9]+[.)] ?[^\W\d]|[0-9]+[.)] \d|(?:turn|move) ?[0-9]|(?:seat|player|p) ?[1-4] ?:"
    rf"|(?:(?<!joker )(?<!jester )(?<!use )|(?=p)){_VERB})"
    rf"|(?:\band )?\bthen\b(?! {UNCOVERING}| next| pass to)"
)
_NEXT_BARE_MOVE = (
    r"(?<=[\"'\]]) ?, ?(?=[\"'\[])|(?<=\]) (?=\[)|(?:\||[-=]{1,2}>|\u2192)(?! ?[1-4]$)"
)
_AFTER_A_COMMA = r"(?i),(?= ?(?:joker|jester)[ .]*(?:,|$))|(?<=flip),|(?<=joker),|(?<=jester),"
_NOTHING = r"(?i)(?:none|[-+*•,.\[\]\"'|>/ ]*)"
_LINE = re.compile(r"[^;\n\r\s][^;\n\r]*")
_PLAIN = re.compile(r"(?:play|pay)(?: [0-9AJQKX]+[CDHS12])+|yield|flip")


def split_moves(text: str, place: str = "", solo: bool = False) -> Iterator[WrittenMove]:
    """The moves of a list, without their bullets and numbers.

    If the game is known to be `solo`, a Jester between commas is a move, since no hand holds one.
    """
    for line in _LINE.finditer(text):
        if _PLAIN.fullmatch(line[0]):
            yield WrittenMove(line[0], place)
            continue
        typed, seat = " ".join(line[0].split()), None
        pieces = re.split(_NEXT_MOVE, typed)
        if not re.search(rf"(?i)\b{_VERB}|{UNCOVERING}|@", typed):
            pieces = [part for piece in pieces for part in re.split(_NEXT_BARE_MOVE, piece)]
        if solo and not re.search(UNCOVERING, typed):
            pieces = [part for piece in pieces for part in re.split(_AFTER_A_COMMA, piece)]
        for piece in pieces:
            label = re.match(_LABEL, piece.lstrip())
            assert label is not None
            move, seat = piece.lstrip()[label.end() :], int(label[1]) if label[1] else seat
            if typed.isdigit() or not re.fullmatch(_NOTHING, move):
                yield WrittenMove(move.rstrip(" ,") or typed, place, seat)
                seat = None


def starts_a_move(line: str) -> bool:
    """Whether a line with a colon is a move, such as `seat 2: play 4H` or `pay: 10H`."""
    return bool(re.match(rf"{_LABEL}(?:(?<=:)|(?<=: )|{_VERB})", " ".join(line.split())))


def within_limit(moves: Iterable[WrittenMove], source: str = "") -> tuple[WrittenMove, ...]:
    taken = tuple(islice(moves, MAX_MOVES + 1))
    if len(taken) > MAX_MOVES:
        raise GameFileError(at(source, f"there are over {MAX_MOVES:,} moves, which is the limit"))
    return taken
