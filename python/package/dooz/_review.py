"""A game gone through, move by move."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterable
from typing import Literal, SupportsIndex

from dooz._calls import Rule, Size
from dooz._native import Job, Model
from dooz._results import Fields
from dooz._signals import interruptible

AnyRecord = str | bytes | os.PathLike[str] | Iterable[SupportsIndex | str]
"""A file, what such a file holds, or a list of moves."""

ENDINGS = (".sgf", ".psq", ".csv", ".txt", ".rec", ".sav")
"""A text that ends so is meant as a file, even if there is none."""


class Review(Fields):
    """What `review` says of a game. `sgf` is the game with comments and variations."""

    _SHOWN = ("board", "players", "result", "summary")
    _svg: str

    board: str
    players: list[str]
    result: Literal["ongoing", "x", "o", "draw"]
    notes: list[str]
    summary: list[str]
    standings: list[Fields]
    moves: list[Fields]
    sgf: str

    def _repr_svg_(self) -> str:
        return self._svg


def review(
    record: AnyRecord,
    game: int = 1,
    *,
    size: Size | None = None,
    k: int | None = None,
    rule: Rule | None = None,
    nodes: int | None = None,
    move_time: float | None = None,
    model: Model | None = None,
    memory: int | None = None,
) -> Review:
    """Finds a game's mistakes, the lines that punish them, and the move that decided it.

    It counts `nodes` for each move, and so is the same on every run, unless `move_time` is given.
    """
    job = Job(size, k, rule, move_time=move_time, memory=memory)
    return _reviews(job, record, game, nodes, model)[0]


def review_all(
    record: AnyRecord,
    *,
    size: Size | None = None,
    k: int | None = None,
    rule: Rule | None = None,
    nodes: int | None = None,
    move_time: float | None = None,
    model: Model | None = None,
    memory: int | None = None,
) -> list[Review]:
    """The `review` of every game in a record, of which there may be 1,000."""
    job = Job(size, k, rule, move_time=move_time, memory=memory)
    return _reviews(job, record, None, nodes, model)


def _reviews(
    job: Job,
    record: AnyRecord,
    game: int | None,
    nodes: int | None,
    model: Model | None,
) -> list[Review]:
    source: bytes | str
    if isinstance(record, os.PathLike) or (
        isinstance(record, str) and (record.endswith(ENDINGS) or os.path.exists(record))
    ):
        source = os.fspath(record)
    elif isinstance(record, (str, bytes)):
        source = record.encode() if isinstance(record, str) else record
    else:
        moves = (it if isinstance(it, str) else operator.index(it) for it in record)
        source = " ".join(map(str, moves)).encode()

    with interruptible(job):
        answers = job.review(source, game, nodes, model)

    reviews = [Review._of(text) for text, _ in answers]
    for each, (_, svg) in zip(reviews, answers, strict=True):
        each._svg = svg
    return reviews
