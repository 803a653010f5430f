"""From a position to a call of the student's function, and from what that does to a cell."""

from __future__ import annotations

import math
import operator
import os
import re
import sys
from collections.abc import Callable, Iterator
from functools import cache
from types import CodeType
from typing import Any, NamedTuple

from dooz_loader import Nothing, Script, Waits

LAYOUTS: dict[str, Callable[[list[Any], int], Any]] = {
    "flat": lambda signs, _: signs,
    "nested": lambda signs, width: [
        signs[at : at + width] for at in range(0, len(signs), width)
    ],
    "string": lambda signs, _: "".join(map(str, signs)),
    "tuple": lambda signs, _: tuple(signs),
    "flat-1": lambda signs, _: ["#", *signs],
    "flat-1-filled": lambda signs, _: ["#", *signs],
    "dict": lambda signs, _: dict(enumerate(signs, 1)),
    "dict-text": lambda signs, _: {str(at): it for at, it in enumerate(signs, 1)},
    "numpy": lambda signs, width: __import__("numpy").array(signs).reshape(-1, width),
    "numpy-flat": lambda signs, _: __import__("numpy").array(signs),
}

# An answer such as (score, (row, column)) may hold other things besides the move.
MAX_PARTS = 4

BOARD_NAME = re.compile(
    r"(the|game|main|my|current)?_?(board|grid|field|state)", re.IGNORECASE
)
TURN_NAME = re.compile(r"current|turn|to_move|active", re.IGNORECASE)


class Question(NamedTuple):
    cells: str
    columns: int
    side: str

    @staticmethod
    def read(line: str) -> Question:
        """Reads a line such as `xo./.x./... o`. Under renju, a `!` is a forbidden cell."""
        rows, side = line.split()[:2]
        return Question(rows.replace("/", ""), len(rows.split("/")[0]), side)

    def __str__(self) -> str:
        return "/".join(re.findall("." * self.columns, self.cells))

    @property
    def other(self) -> str:
        return "o" if self.side == "x" else "x"

    def free(self) -> list[int]:
        return [index for index, mark in enumerate(self.cells) if mark == "."]

    def after(self, index: int) -> Question:
        cells = self.cells[:index] + self.side + self.cells[index + 1 :]
        return Question(cells, self.columns, self.other)

    def is_lost(self, k: int) -> bool:
        """Whether the last move has completed a line of `k`."""
        return line_of(self.other, k, self.columns).search(str(self)) is not None


@cache
def line_of(mark: str, k: int, columns: int) -> re.Pattern[str]:
    gaps = [0, columns - 1, columns, columns + 1]
    return re.compile("|".join(("." * gap).join(mark * k) for gap in gaps))


class Form(NamedTuple):
    """All that it takes to get a move from a file."""

    function: str = "best_move"
    board: str = "flat"
    marks: str = "X,O,space"
    returns: str = "index"
    # The expression that is evaluated when X is to move, and that for O.
    calls: tuple[str, str] = ("", "")
    # The length of a line, or 0 if that is not known.
    k: int = 0
    # A function that is a part of a game may pause for show.
    skips_pauses: bool = False


class Answer(NamedTuple):
    returned: object
    # The cell that was filled on the board, or on the board that was returned.
    filled: int | None

    def moves(self, question: Question) -> dict[str, int]:
        """The index that it names in each way to read it, the plainest way first."""
        parts = list(numbers_in(self.returned, question.columns))
        moves = {} if self.filled is None else {"board": self.filled}

        def at(row: int, column: int) -> int:
            is_inside = 0 <= column < question.columns
            return row * question.columns + column if is_inside else -1

        for place, first in enumerate(parts if len(parts) <= MAX_PARTS else []):
            where = f"@{place + 1}" if place else ""
            if first is None:
                continue
            if parts[place + 1 :] and (second := parts[place + 1]) is not None:
                moves[f"row-col{where}"] = at(first, second)
                moves[f"row-col-1{where}"] = at(first - 1, second - 1)
                moves[f"col-row{where}"] = at(second, first)
            moves[f"index{where}"] = first
            moves[f"cell{where}"] = first - 1
        return moves


def numbers_in(answer: Any, columns: int, depth: int = 3) -> Iterator[int | None]:
    """Its parts in order. One that is no whole number is None."""
    if isinstance(answer, str):
        if re.fullmatch(r"[a-zA-Z]\d+", answer):
            yield (
                (int(answer[1:]) - 1) * columns + ord(answer[0].lower()) - ord("a") + 1
            )
        else:
            numbers = re.findall(r"-?\d{1,9}", answer)
            yield from map(int, numbers) if numbers else [None]
    elif depth and (
        isinstance(answer, (tuple, list, dict)) or getattr(answer, "ndim", 0)
    ):
        for part in answer.values() if isinstance(answer, dict) else answer:
            yield from numbers_in(part, columns, depth - 1)
    elif hasattr(answer, "__index__") and not isinstance(answer, bool):
        yield operator.index(answer)
    else:
        yield None


def cells_of(board: Any) -> list[Any]:
    """The cells of a board in any layout. What is no board has none."""
    if isinstance(board, dict):
        return list(board.values())
    if hasattr(board, "ndim") and not isinstance(board, Nothing):
        return list(board.flat)
    if not isinstance(board, (list, tuple, str)):
        return []
    return [it for row in board for it in (row if isinstance(row, list) else [row])]


def is_own(kind: type) -> bool:
    """Whether a class is the student's."""
    file = getattr(sys.modules.get(kind.__module__), "__file__", None) or ""
    return kind.__module__ == "submission" or os.path.dirname(file) == os.getcwd()


@cache
def plain_sign(word: str, index: int) -> object:
    special = {"space": " ", "None": None, "index": index}
    special |= {"number": index + 1, "cell": str(index + 1)}

    if re.fullmatch(r"-?\d+", word):
        return int(word)
    return special.get(word, word.strip("'"))


@cache
def compiled(expression: str) -> CodeType:
    return compile(expression, "<call>", "eval")


class Caller:
    """Calls a file's function in any form."""

    def __init__(self, script: Script) -> None:
        self.script = script
        self.objects: dict[tuple[str, str, str], object] = {}
        self.needs_reload = False
        self.board_names = list(filter(BOARD_NAME.fullmatch, sorted(script.names)))

    def sign(self, word: str, index: int = 0) -> object:
        """What a word of the marks stands for."""
        kind, dot, member = word.partition(".")

        if dot and kind and member:
            return getattr(vars(self.script.module).get(kind), member, word)
        return plain_sign(word, index)

    def refresh(self) -> None:
        """Loads the file afresh, if the last call may have left its globals changed."""
        if self.needs_reload and self.script.may_reload:
            self.script.reload()
            self.objects.clear()
        self.needs_reload = False

    def ask(self, question: Question, form: Form) -> Answer:
        words = dict(zip("xo.", form.marks.split(",")))
        words["!"] = "3" if isinstance(self.sign(words["x"]), int) else "!"
        signs = [self.sign(words[it], at) for at, it in enumerate(question.cells)]
        board = LAYOUTS[form.board](signs, question.columns)
        if form.board == "flat-1":
            # A list such as [" "] * 10 is often counted with its unused item.
            board[0] = self.sign(words["."], -1)
        before = cells_of(board)

        me, you = self.sign(words[question.side]), self.sign(words[question.other])
        call = form.calls["xo".index(question.side)]
        table = Table(
            board,
            (me, you),
            len(signs),
            takes_board=bool(re.search(r"\bboard[,)]", call)),
        )

        def evaluate(expression: str) -> Any:
            return eval(compiled(expression), vars(self.script.module), scope)

        def made(expression: str) -> object:
            key = (expression, question.side, form.marks)
            if key not in self.objects:
                self.objects[key] = evaluate(expression)
            table.share_with(self.objects[key])
            return self.objects[key]

        scope = {"board": board, "me": me, "you": you, "free": len(question.free())}
        scope |= {
            "inf": math.inf,
            "nothing": Nothing(),
            "made": made,
            "size": question.columns,
        }
        table.share(vars(self.script.module), self.board_names)

        def filled(boards: list[object]) -> int | None:
            for after in map(cells_of, boards):
                changes = [
                    at for at, it in enumerate(zip(before, after)) if differ(*it)
                ]
                if len(after) == len(before) and len(changes) == 1:
                    return changes[0] - (len(before) - len(question.cells))
            return None

        try:
            returned = evaluate(call)
        except (SystemExit, Waits):
            # A game may end the program, or turn to its player, with its last move.
            self.needs_reload, index = True, filled(table.boards())
            if index is None or not ends_the_game(question, index, form.k):
                raise
            return Answer(None, index)

        # One that plays on its board may also have noted that the game is over.
        index = filled(table.boards())
        self.needs_reload = index is not None
        return Answer(returned, filled([returned]) if index is None else index)


def differ(one: object, other: object) -> bool:
    return one is not other and (
        hasattr(other, "shape") and bool(other.shape) or bool(one != other)
    )


def ends_the_game(question: Question, index: int, k: int) -> bool:
    """A bot for one side puts down its own mark, whoever is to move."""
    afters = (question._replace(side=side).after(index) for side in "xo")
    return len(question.free()) == 1 or k > 0 and any(it.is_lost(k) for it in afters)


class Table:
    """Puts a position wherever the program keeps its own: in globals, and in its objects."""

    def __init__(
        self, board: Any, marks: tuple[object, object], cells: int, takes_board: bool
    ) -> None:
        self.board, self.marks, self.takes_board = board, marks, takes_board
        self.sizes = (cells, cells + 1)
        self.places: list[tuple[dict[str, Any], str]] = []

    def boards(self) -> list[object]:
        return [self.board, *(names.get(name) for names, name in self.places)]

    def share_with(self, thing: object, depth: int = 2) -> None:
        if depth and is_own(type(thing)) and hasattr(thing, "__dict__"):
            inherited = filter(BOARD_NAME.fullmatch, vars(type(thing)))
            lists = [it for it in inherited if cells_of(vars(type(thing))[it])]
            self.share(vars(thing), lists, depth - 1)

    def share(self, names: dict[str, Any], more: list[str], depth: int = 2) -> None:
        # Which names hold the board is told only once, by what the program has put there.
        key = f"__boards_{self.takes_board}__"
        if key not in names:
            named = [it for it in {*more, *names} if self.is_board(it, names.get(it))]

            # A board of another name is known by being empty at first.
            if not named and not self.takes_board:
                named = [name for name, it in names.items() if self.is_blank(it)][:1]
            names[key] = sorted(named)

        for name in names[key]:
            names[name] = self.board
            self.places.append((names, name))

        for name, value in list(names.items()):
            if isinstance(value, (str, int)):
                is_mark = value in self.marks and not isinstance(value, bool)
                if is_mark and TURN_NAME.search(name):
                    names[name] = self.marks[0]
            elif type(value).__module__ != "builtins":
                self.share_with(value, depth)

    def is_board(self, name: str, value: object) -> bool:
        if not BOARD_NAME.fullmatch(name) or name.isupper() and self.takes_board:
            return False
        is_text = isinstance(value, str) and len(value) in self.sizes
        is_container = isinstance(value, (list, dict, tuple)) or hasattr(
            type(value), "ndim"
        )
        return value is None or is_text or is_container

    def is_blank(self, value: object) -> bool:
        cells = cells_of(value) if isinstance(value, (list, dict)) else []
        return len(cells) in self.sizes and len(set(map(repr, cells[1:]))) == 1
