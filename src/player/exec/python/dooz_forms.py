"""From a position to a function's arguments, and from its answer to a cell."""

from __future__ import annotations

import inspect
import operator
import re
from types import ModuleType
from typing import Any, NamedTuple

# A parameter with a default gets a mark if that default is one, or under one of these names.
NAMES_OF_A_SIDE = {"player", "mark", "me", "symbol", "turn", "side", "letter"}


class Question(NamedTuple):
    cells: str
    columns: int
    side: str

    @staticmethod
    def read(line: str) -> Question:
        """Reads a line such as `xo./.x./... o`."""
        rows, side = line.split()
        return Question(rows.replace("/", ""), len(rows.split("/")[0]), side)

    def is_free(self, index: int | None) -> bool:
        return index is not None and index >= 0 and self.cells[index : index + 1] == "."


class Form(NamedTuple):
    board: str = "flat"
    marks: str = "X,O,space"
    returns: str = "index"

    def sign(self, letter: str, index: int = 0) -> object:
        word = self.marks.split(",")["xo.".index(letter)]
        special = {"space": " ", "None": None, "index": index, "cell": str(index + 1)}

        return int(word) if re.fullmatch(r"-?\d+", word) else special.get(word, word)

    def argument(self, question: Question) -> object:
        signs = [self.sign(it, index) for index, it in enumerate(question.cells)]
        width = question.columns

        if self.board == "nested":
            return [signs[at : at + width] for at in range(0, len(signs), width)]
        return "".join(map(str, signs)) if self.board == "string" else signs

    def index_of(self, answer: Any, question: Question) -> int | None:
        """The index of the cell that an answer names, if it names any."""
        try:
            if self.returns == "index":
                return whole(answer)
            if self.returns == "cell" and not str(answer)[:1].isalpha():
                return whole(answer) - 1

            if self.returns == "cell":
                row, column = int(answer[1:]) - 1, ord(answer[0].lower()) - ord("a")
            else:
                first = int(self.returns == "row-col-1")
                row, column = (whole(number) - first for number in answer)
        except (TypeError, ValueError):
            return None

        return row * question.columns + column if 0 <= column < question.columns else -1

    def flags(self, given: Form) -> str:
        """The flags that are needed for this form, by someone who has asked for `given`."""
        parts = zip(self._fields, self, given, Form())
        return " ".join(
            f"--py-{name} {own}"
            for name, own, asked, usual in parts
            if own != asked or own != usual
        )


class Function:
    """A function that takes the board, and perhaps its own mark and then the opponent's."""

    def __init__(self, module: ModuleType, name: str) -> None:
        self.module = module
        self.function = getattr(module, name)

        parameters = inspect.signature(self.function).parameters.values()
        positional = [it for it in parameters if it.kind <= it.POSITIONAL_OR_KEYWORD]
        self.arguments = min(len(positional), 1)

        for parameter in positional[1:3]:
            is_mark = str(parameter.default) in (
                str(parameter.empty),
                "X",
                "O",
                "x",
                "o",
            )
            if not is_mark and parameter.name not in NAMES_OF_A_SIDE:
                break
            self.arguments += 1

        names = " ".join(it.name.lower() for it in positional[1 : self.arguments])
        self.takes_opponent_first = bool(
            re.search(r"^(opp|human)| (ai|bot|comp)", names)
        )

    def ask(self, question: Question, form: Form) -> object:
        board = form.argument(question)
        other = "o" if question.side == "x" else "x"

        # Many files keep the board in a global, which their other functions read.
        if not self.arguments or isinstance(vars(self.module).get("board"), list):
            vars(self.module)["board"] = board

        sides = (
            [other, question.side]
            if self.takes_opponent_first
            else [question.side, other]
        )
        arguments = [board, *map(form.sign, sides)]
        return self.function(*arguments[: self.arguments])


def whole(number: Any) -> int:
    if isinstance(number, bool):
        raise TypeError
    return int(number) if isinstance(number, str) else operator.index(number)
