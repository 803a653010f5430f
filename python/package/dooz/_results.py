"""What the long calls give. Each has the fields of its command's JSON, as attributes and as keys."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple

from dooz._native import Position, draw_game

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Self

Side = Literal["x", "o"]
Value = Literal["win", "draw", "loss"]


class Fields(dict[str, Any]):
    """A dictionary whose keys are attributes too. What is not known is None."""

    _SHOWN: ClassVar[tuple[str, ...]] = ()

    @classmethod
    def _of(cls, text: str) -> Self:
        return cls(json.loads(text, object_hook=Fields))

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(
                f"there is no {name!r}, only {', '.join(self)}"
            ) from None

    def __dir__(self) -> list[str]:
        return [*self, *super().__dir__()]

    def __repr__(self) -> str:
        if not self._SHOWN:
            return super().__repr__()

        known = (
            f"{name}={self[name]!r}" for name in self._SHOWN if self[name] is not None
        )
        return f"{type(self).__name__}({', '.join(known)})"


class Odds(Fields):
    win: float
    draw: float
    loss: float
    points: float


class BySide(Fields):
    x: Odds
    o: Odds


class Report(Fields):
    """What `verify` has found. It is true only if the requirement is proved."""

    _SHOWN = (
        "player",
        "unbeatable",
        "undecided",
        "losing_line",
        "optimal",
        "sharp",
        "positions",
    )

    player: str
    board: str
    require: str
    holds: bool | None
    undecided: str | None
    unbeatable: bool | None
    sample: bool
    losing_line: list[int] | None
    losing_side: Side | None
    blunder: Fields | None
    positions: int | None
    optimal: int | None
    sharp: int | None
    vs_random: BySide | None
    vs_perfect: BySide | None
    mistakes: list[Fields] | None

    def __bool__(self) -> bool:
        return self.holds is True

    def _repr_svg_(self) -> str | None:
        if self.losing_line is None:
            return None

        mistakes = [self.blunder.move_number] if self.blunder else []
        return draw_game(self.board, self.losing_line, mistakes)


class MatchResult(Odds):
    """How the first player of a `match` did, over both sides."""

    _SHOWN = ("a", "b", "win", "draw", "loss", "exact", "games", "interval")

    board: str
    a: str
    b: str
    exact: bool
    games: int | None
    distinct_games: int | None
    interval: list[float] | None
    elo: float | None
    forfeits: Fields | None
    swap2: Fields | None
    x: Odds | None
    o: Odds | None


class Candidate(Fields):
    """A move, for the side that makes it. Without a `value`, `win_chance` is an estimate."""

    move: int
    value: Value | None
    win_chance: float | None
    line: list[int]


class Threat(Fields):
    """The other side's win after a pass, and how each legal move fares against it."""

    line: list[int]
    defences: list[Candidate]
    losing: list[Candidate]


class Analysis(Fields):
    """What `analyze` says of a position. `win_chance` and `line` are an engine's estimates."""

    _SHOWN = (
        "position",
        "result",
        "value",
        "optimal",
        "sharp",
        "move",
        "win_chance",
        "forbidden",
        "candidates",
    )

    board: str
    position: str
    to_move: Side | None
    result: str
    value: Value | None
    optimal: list[int] | None
    sharp: list[int] | None
    move: int | None
    win_chance: float | None
    line: list[int] | None
    forbidden: list[int] | None
    fouls: list[Literal["overline", "double_four", "double_three"]] | None
    candidates: list[Candidate] | None
    threat: Threat | None
    depth: int | None
    nodes: int | None


class Solution(Fields):
    """What `solve` has proved. The last three fields are about its player."""

    _SHOWN = (
        "position",
        "value",
        "move",
        "nodes",
        "player_move",
        "holds",
        "losing_line",
    )
    _start: Position

    board: str
    position: str
    value: Value | None
    move: int | None
    line: list[int] | None
    wins_by_fours: bool | None
    nodes: int
    seconds: float
    player_move: int | None
    holds: bool | None
    losing_line: list[int] | None

    def _repr_svg_(self) -> str | None:
        moves = self.losing_line or self.line
        return draw_game(self._start, moves, []) if moves else None


class SolvedGame(NamedTuple):
    """A row for each position of the games that X starts, the emptiest first."""

    boards: NDArray[np.int8]
    """Rows and columns of 1 for X, -1 for O and 0 for an empty cell."""
    to_move: NDArray[np.int8]
    """1 for X, and -1 for O."""
    values: NDArray[np.int8]
    """1, 0 or -1: a win, a draw or a loss for the side to move."""
    optimal: NDArray[np.bool_]
    """For each cell, whether playing it keeps the value."""
    sharp: NDArray[np.bool_]
    """Whether it also wins soonest, loses latest or sets the best trap."""
