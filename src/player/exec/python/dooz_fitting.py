"""Finds out whether a function is written for another form than the one that it is given.

It is tried on a few endgames. A function that clearly is gets refused: no form is used unless asked for.
"""

from __future__ import annotations

import sys
import time
from itertools import product
from types import FrameType
from typing import Any, NamedTuple

from dooz_forms import Form, Function, Question

# Each has one cell that completes a line. This is its index.
ENDGAMES = {
    "oxo/.o./xx. x": 8,
    ".ox/ox./.xo x": 6,
    "xo./..o/oxx x": 4,
    "xxo/x.o/... o": 8,
    "x.x/oo./x.. o": 5,
    ".xx/xoo/x.o o": 0,
}

BOARDS = ["flat", "nested", "string"]
RETURNS = ["index", "cell", "row-col", "row-col-1"]
MARKS = [
    *(
        f"X,O,{empty}"
        for empty in ["space", "", "None", "-", "_", ".", "0", "cell", "index"]
    ),
    *(f"x,o,{empty}" for empty in ["space", "", "None", "-", "_", "."]),
    *["1,-1,0", "1,2,0"],
]

# A function that looks for a free cell at random never ends if it knows none.
MAX_STEPS = 5000
MAX_SECONDS = 2.0


class Fit(NamedTuple):
    """In how many of the endgames a function gave a free cell, and in how many the win."""

    legal: int
    wins: int


class TooLong(BaseException):
    """A call has used up its steps."""


class Fitting:
    def __init__(self, function: Function, given: Form, strings: set[str]) -> None:
        self.function = function
        self.given = given
        self.strings = strings
        self.end = time.monotonic() + MAX_SECONDS
        self.has_tried_others = False

    def better_form(self) -> Form | None:
        """A form that clearly suits the function better, if there is one."""
        given, everywhere = self.given, len(ENDGAMES)
        own = self.fit(given)

        if own.legal == everywhere and (own.wins == everywhere or self.names(given)):
            return None

        self.has_tried_others = True
        fits: dict[Form, Fit] = {}
        for board, marks in product(BOARDS, MARKS):
            fits.update(self.fits(board, marks))

        best = max(fits, key=lambda it: (fits[it], self.likeness(it), self.names(it)))

        # A function may have been lucky, or have needed its first calls to fill a table.
        fit, own = (
            min(fits[best], self.fit(best), self.fit(best)),
            max(own, self.fit(given)),
        )
        if time.monotonic() > self.end:
            return None

        # With marks that it does not know, a function still finds the free cells, and just plays badly.
        if (best.board, best.sign("."), best.returns) == (
            given.board,
            given.sign("."),
            given.returns,
        ):
            is_better = fit.wins == everywhere > own.wins and self.names(best)
        else:
            is_better = fit.legal == everywhere > own.legal
        return best if is_better and best != given else None

    def names(self, form: Form) -> bool:
        """Whether the file spells out a mark of this form."""
        return form.sign("x") in self.strings or form.sign("o") in self.strings

    def likeness(self, form: Form) -> int:
        return sum(own == given for own, given in zip(form, self.given))

    def fit(self, form: Form) -> Fit:
        return self.fits(form.board, form.marks)[form]

    def fits(self, board: str, marks: str) -> dict[Form, Fit]:
        """The fit of each way to read the answers."""
        answers = []
        for line, win in ENDGAMES.items():
            question = Question.read(line)
            answers.append((question, self.answer(question, Form(board, marks)), win))

        fits = {}
        for form in (Form(board, marks, returns) for returns in RETURNS):
            moves = [
                (it, form.index_of(answer, it), win) for it, answer, win in answers
            ]
            fits[form] = Fit(
                legal=sum(question.is_free(index) for question, index, _ in moves),
                wins=sum(index == win for _, index, win in moves),
            )
        return fits

    def answer(self, question: Question, form: Form) -> object:
        steps = iter(range(MAX_STEPS))

        def count(frame: FrameType, *_: object) -> Any:
            if frame.f_globals is not vars(self.function.module):
                return None
            if next(steps, None) is None:
                raise TooLong
            return count

        if time.monotonic() > self.end:
            return None

        sys.settrace(count)
        try:
            return self.function.ask(question, form)
        except BaseException:  # noqa: BLE001
            return None
        finally:
            sys.settrace(None)
