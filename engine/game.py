"""A game: a starting position and the moves played from it."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import TYPE_CHECKING, Any, Generic, Literal, Self, TypeVar, overload

from .base import FORMAT, BaseMove, BaseState
from .errors import (
    GameFileError,
    IllegalMoveError,
    OptionError,
    RegicideError,
    quoted,
    warn,
    whole_number,
)
from .formats.decoding import decoded, read_limited
from .formats.fields import Fields, WrittenMove, at
from .formats.files import write_atomically
from .formats.game_json import looks_like_json, read_json, read_mapping, write_json
from .formats.game_keys import rules_of
from .formats.move_lists import split_moves, within_limit
from .official.state import State
from .seeds import seed_text
from .variants import DEFAULT_RULES, RuleSet, rule_set

if TYPE_CHECKING:
    from .hidden.view import View

StateT_co = TypeVar("StateT_co", bound=BaseState, covariant=True)
_StateT = TypeVar("_StateT", bound=BaseState)


@dataclass(frozen=True, repr=False, kw_only=True)
class Game(Generic[StateT_co]):
    """A starting position and the moves played from it: immutable, hashable and picklable.

    Make one with `from_seed`, `load`, `parse`, `from_dict` or `from_state`. A game at a real
    table has unseen cards, so it has a `view` but no `state`.
    """

    _rules: str
    _states: tuple[StateT_co, ...]
    _moves: tuple[BaseMove, ...] = ()
    _seed: str | None = field(default=None, compare=False)
    _title: str = field(default="", compare=False)
    _assumption: str = field(default="", compare=False)

    @overload
    @staticmethod
    def from_seed(
        seed: int | str, players: int = 1, *, rules: Literal["official"] = ..., **options: object
    ) -> "Game[State]": ...

    @overload
    @staticmethod
    def from_seed(
        seed: int | str, players: int = 1, *, rules: str, **options: object
    ) -> "Game[Any]": ...

    @staticmethod
    def from_seed(
        seed: int | str, players: int = 1, *, rules: str = DEFAULT_RULES, **options: object
    ) -> "Game[Any]":
        """The deal of a seed. `options` are table options, such as `jesters=0`."""
        start = rule_set(rules).deal(seed, {"players": players, **options})
        return Game(_rules=start.rules, _states=(start,), _seed=seed_text(seed))

    @staticmethod
    def from_state(state: _StateT) -> "Game[_StateT]":
        """A game that starts at `state`."""
        if not isinstance(state, BaseState):
            raise OptionError(f"state must be a State, not {quoted(state)}")
        return Game(_rules=state.rules, _states=(state,))

    @staticmethod
    def from_dict(data: Mapping[str, object]) -> "Game[Any]":
        """The game of a JSON game file that is already parsed."""
        return game_of(read_mapping(data))

    @staticmethod
    def parse(text: str | bytes) -> "Game[Any]":
        """The game in the content of a game file, JSON or text."""
        return game_of(parse_fields(text))

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "Game[Any]":
        """The game in a file, JSON or text."""
        return game_of(load_fields(path))

    @property
    def rules(self) -> str:
        """`official`, `pool` or `origin`."""
        return self._rules

    @property
    def seed(self) -> str | None:
        return self._seed

    @property
    def title(self) -> str:
        """The title line of a typed file."""
        return self._title

    @property
    def is_real_table(self) -> bool:
        """Whether the game has cards that its writer could not see."""
        return rules_for(self).hides_cards(self._states[0])

    @property
    def states(self) -> tuple[StateT_co, ...]:
        """The starting position, then the position after each move."""
        if self.is_real_table:
            raise GameFileError(
                "this needs the whole deal, but the game is at a real table, with unseen cards "
                "('?'); show, verify, hint, review, discard and play work from what a seat can see"
            )
        return self._states

    @property
    def start(self) -> StateT_co:
        return self.states[0]

    @property
    def state(self) -> StateT_co:
        """The position after all moves."""
        return self.states[-1]

    @property
    def moves(self) -> tuple[BaseMove, ...]:
        """In the notation of the rules."""
        return self._moves

    def play(self, *moves: str) -> Self:
        """The game after more moves. Text may hold several, between semicolons or newlines."""
        return played(self, written_moves(moves))

    def undo(self, count: int = 1) -> Self:
        """The game without its last `count` moves."""
        if count and not self.moves:
            raise OptionError("there is no move to undo")
        kept = len(self.moves) - whole_number("count", count, 0, len(self.moves))
        return replace(self, _states=self._states[: kept + 1], _moves=self._moves[:kept])

    def view(self, seat: int | None = None) -> "View":
        """What a seat knows, including what the moves showed it. By default, the seat to move."""
        return rules_for(self).view(self._states, self._moves, seat)

    def to_dict(self) -> dict[str, object]:
        """The game as a JSON game file."""
        rules = rules_for(self)
        position = rules.written(self._states[0])
        if self._seed is not None:
            table = rules.table_of(self.start)
            dealt = rules.written(rules.deal(self._seed, table))
            position = {
                "format": FORMAT,
                **({} if self._rules == DEFAULT_RULES else {"rules": self._rules}),
                **table,
                "seed": self._seed,
                **{key: value for key, value in position.items() if value != dealt.get(key)},
            }
        return {**position, "moves": [str(move) for move in self._moves]}

    def to_text(self) -> str:
        """The game as a typed game file. A seed that a line cannot hold is spelt out as cards."""
        from .formats.game_text import survives_as_text, write_text

        fits = self._seed is None or survives_as_text(self._seed)
        return write_text((self if fits else replace(self, _seed=None)).to_dict(), self._title)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a game file, whole or not at all: JSON if the name ends in .json, else text."""
        as_json = os.fspath(path).lower().endswith(".json")
        write_atomically(path, write_json(self.to_dict()) if as_json else self.to_text())

    def __repr__(self) -> str:
        origin = "" if self._seed is None else f" seed {quoted(self._seed)},"
        return f"<Game {self._rules},{origin} {len(self.moves)} moves>"


_GameT = TypeVar("_GameT", bound=Game[Any])


def rules_for(game: Game[Any]) -> RuleSet[Any]:
    return rule_set(game.rules)


def positions_of(game: Game[Any]) -> tuple[Any, ...]:
    """Like `states`, but a game at a real table gives its positions too."""
    return game._states


def assumption_of(game: Game[Any]) -> str:
    """What had to be assumed in reading the game's file, as a sentence, if anything."""
    return game._assumption


def parse_fields(content: str | bytes, source: str = "") -> Fields:
    from .formats.game_text import read_text  # A command that is given a seed starts sooner.

    if not isinstance(content, str | bytes):
        raise GameFileError(f"a game file is text or bytes, not {quoted(content)}")
    text = decoded(content, source)
    return read_json(text, source) if looks_like_json(text) else read_text(text, source)


def load_fields(path: str | os.PathLike[str]) -> Fields:
    with open(os.fspath(path), "rb") as file:
        return parse_fields(read_limited(file), os.fsdecode(path))


def unplayed(source: Any) -> tuple[Game[Any], tuple[WrittenMove, ...]]:
    """The start and the moves of a Game, a path, or the content of a game file."""
    if isinstance(source, Game):
        return source.undo(len(source.moves)), tuple(map(WrittenMove, source.moves))
    if isinstance(source, Mapping):
        fields = read_mapping(source)
    elif isinstance(source, str) and ("\n" in source or looks_like_json(source)):
        fields = parse_fields(source)
    else:
        fields = (load_fields if isinstance(source, str | os.PathLike) else parse_fields)(source)
    return start_of(fields), fields.moves


def written_moves(moves: Iterable[str]) -> Iterator[WrittenMove]:
    for move in moves:
        found = within_limit(split_moves(move)) if isinstance(move, str) else ()
        yield from found or [WrittenMove(move)]  # The rules say why it is not a move.


def game_of(fields: Fields) -> Game[Any]:
    return played(start_of(fields), fields.moves)


def start_of(fields: Fields) -> Game[Any]:
    """The game of a file, before its moves. Warns of each slip in the file."""
    from .formats.slips import reported, slips_in

    rules = rules_of(fields)
    try:
        with fields.blaming():
            start = rules.read(fields, _options(fields, rules))
    except RegicideError as error:
        # A slip elsewhere in the file may be the real cause.
        raise type(error)(
            ". ".join([str(error), *reported(fields, slips_in(fields, None))])
        ) from None
    for slip in reported(fields, chain(slips_in(fields, start), rules.slips(fields, start))):
        warn(slip)
    return Game(
        _rules=rules.name,
        _states=(start,),
        _seed=seed_text(fields.values["seed"]) if "seed" in fields else None,
        _title=fields.title,
        _assumption="" if rules.hides_cards(start) else rules.assumption(fields),
    )


def played(game: _GameT, written: Iterable[WrittenMove]) -> _GameT:
    """`game` after more moves. An error gives the number and the place of its move."""
    states, moves = list(game._states), list(game._moves)
    for number, move in enumerate(within_limit(written), len(game.moves) + 1):
        try:
            moves.append(move.read(states[-1]))
            states.append(states[-1].apply(moves[-1]))
        except IllegalMoveError as error:
            raise type(error)(at(move.place, f"move {number}: {error}")) from None
    return replace(game, _states=tuple(states), _moves=tuple(moves))


def _options(fields: Fields, rules: RuleSet[Any]) -> dict[str, object]:
    options: dict[str, object] = {"players": fields.number("players", len(fields.hand_keys) or 1)}
    for option in rules.options:
        if option.name not in fields:
            continue
        if option.kind not in (bool, int):
            options[option.name] = fields.word(option.name)
        else:
            options[option.name] = (fields.flag if option.kind is bool else fields.number)(
                option.name
            )
    return options
