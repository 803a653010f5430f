"""The calls that may take long. They release the GIL, and answer Ctrl-C."""

from __future__ import annotations

import json
import warnings
from collections.abc import Callable, Iterable
from os import PathLike
from typing import Any, Literal, SupportsIndex

from dooz._native import Job, Model, Player, Position
from dooz._results import Analysis, MatchResult, Report, Side, Solution, SolvedGame
from dooz._signals import interruptible

AnyPlayer = (
    str | PathLike[str] | Model | Player | Callable[[Position], SupportsIndex | str]
)
"""A name such as "minimax", a model or its path, or a function from a position to a cell."""

Size = int | tuple[int, int] | str
Rule = Literal["freestyle", "standard", "renju"]


def train(
    *,
    size: Size | None = None,
    recipe: str | PathLike[str] | None = None,
    resume: Model | None = None,
    time_limit: float | None = None,
    memory: int | None = None,
    **keys: Any,
) -> Model:
    """Trains until the goal is met, or for `games`. Over 8x8 it trains for `time_limit` seconds.

    `keys` are those of a recipe, such as `seed`, `k`, `hidden`, `learner` and `teacher`, and they
    override `recipe`: a file, or a name from `dooz.recipes()`. After Ctrl-C, the exception's
    `model` has the work so far.
    """
    if size is not None:
        sides = size if isinstance(size, (tuple, list)) else str(size).split("x")
        keys["size"] = f"{sides[0]}x{sides[-1]}"

    # JSON writes a number, a string or a truth value just as TOML does.
    toml = "\n".join(
        f"{json.dumps(key)} = {json.dumps(value.item() if hasattr(value, 'item') else value)}"
        for key, value in keys.items()
        if value is not None
    )

    with interruptible(Job(time_limit=time_limit, memory=memory)) as job:
        model, warning = job.train(recipe, toml, resume)

    if warning:
        warnings.warn(warning, RuntimeWarning, stacklevel=2)
    return model


def verify(
    player: AnyPlayer = "net",
    *,
    require: Literal["unbeatable", "optimal", "sharp"] = "unbeatable",
    side: Side | None = None,
    size: Size | None = None,
    k: int | None = None,
    rule: Rule | None = None,
    time_limit: float | None = None,
    move_time: float | None = None,
    memory: int | None = None,
) -> Report:
    """Proves that a player is unbeatable, or finds a game that beats it, and grades its moves.

    A function's exception comes back as itself. Its `report` has what was known by then.
    """
    with interruptible(Job(size, k, rule, time_limit, move_time, memory)) as job:
        text, exception = job.verify(player, require, side)

    report = Report._of(text)
    if exception is not None:
        vars(exception).setdefault("report", report)
        raise exception
    return report


def match(
    a: AnyPlayer,
    b: AnyPlayer,
    *,
    games: int = 200,
    seed: int = 0,
    opening: int | None = None,
    openings: Iterable[str] | None = None,
    swap2: bool = False,
    gain: int | None = None,
    sample: bool = False,
    size: Size | None = None,
    k: int | None = None,
    rule: Rule | None = None,
    time_limit: float | None = None,
    move_time: float | None = None,
    memory: int | None = None,
) -> MatchResult:
    """Gives the exact odds of `a` against `b` where it can, and else plays `games` in all.

    Their first `opening` moves are drawn by lot, or taken from `openings` such as "h8i9j10".
    With `swap2` the players make the openings, unless those give them the first 3 or 5 stones.
    """
    listed = (
        openings
        if openings is None or isinstance(openings, str)
        else "\n".join(openings)
    )

    with interruptible(Job(size, k, rule, time_limit, move_time, memory)) as job:
        return MatchResult._of(
            job.play((a, b), games, seed, opening, listed, swap2, gain, sample)
        )


def analyze(
    position: Position | Any,
    player: AnyPlayer | None = None,
    *,
    top: int | None = None,
    time_limit: float | None = None,
    move_time: float | None = None,
    memory: int | None = None,
) -> Analysis:
    """Gives a position's value and best moves, and the move of `player` or of the net.

    With `top` it compares so many of the best moves, and lists every defence to a threat.
    """
    job = Job(time_limit=time_limit, move_time=move_time, memory=memory)

    with interruptible(job):
        return Analysis._of(job.analyze(Position(position), player, top))


def solve(
    position: Position | Any = None,
    player: AnyPlayer | None = None,
    *,
    by: Literal["fours"] | None = None,
    size: Size | None = None,
    k: int | None = None,
    rule: Rule | None = None,
    time_limit: float | None = None,
    move_time: float | None = None,
    memory: int | None = None,
) -> Solution:
    """Proves the value of a position, or of the empty board. What is out of reach is None.

    With `by="fours"` it looks only for a win by fours (VCF), and `wins_by_fours` has the answer.

    With a `player`, it also proves that this player gets the win or the draw against every reply,
    or finds the game in which it does not. Over 8x8 it only asks for the player's move.
    """
    start = Position(position, size, k, rule)

    with interruptible(
        Job(time_limit=time_limit, move_time=move_time, memory=memory)
    ) as job:
        solution = Solution._of(job.solve(start, player, by))

    solution._start = start
    return solution


def solved(
    size: Size | None = None,
    k: int | None = None,
    *,
    classes: bool = False,
    ongoing: bool = False,
    memory: int | None = None,
) -> SolvedGame:
    """The solved game of up to 16 cells, as arrays.

    `classes` keeps one of each position's mirror images, and `ongoing` leaves finished games out.
    """
    with interruptible(Job(size, k, memory=memory)) as job:
        return SolvedGame(*job.solved(classes, ongoing))
