"""Answers the `exec:` protocol with a function.

In place of a cell, an answer may be `!raised` or `!returned`, then the symptom and the likely cause,
with tabs between.
"""

from __future__ import annotations

import inspect
import os
import reprlib
import sys
import time
import traceback
from typing import TextIO

from dooz_fitting import Fitting
from dooz_forms import Form, Function, Question
from dooz_loader import Script, names_set_by

MAX_MESSAGE = 300

# A file that takes longer is loaded only once, or that would use up the time for a move.
MAX_SECONDS_TO_RELOAD = 1.0

ANY_FORM = "or it expects another form: see --py-board, --py-marks and --py-returns"


class Host:
    def __init__(self, path: str, name: str, form: Form) -> None:
        self.path, self.name, self.form = path, name, form
        self.refusal = ""
        started = time.monotonic()

        try:
            self.script = Script(path)
            self.load()
        except Exception as error:  # noqa: BLE001
            self.refusal = complaint(
                "raised",
                f"cannot be loaded: {self.describe(error)}",
                "an error in the file",
            )
        self.may_reload = time.monotonic() - started < MAX_SECONDS_TO_RELOAD

    def load(self) -> None:
        module = self.script.load()

        if callable(getattr(module, self.name, None)):
            self.function = Function(module, self.name)
            return

        names = [name for name, it in vars(module).items() if inspect.isfunction(it)]
        cause = f"name it as in py:FILE:FUNCTION, or with --py-function; the file has {', '.join(names) or 'none'}"

        if {"minimax", "actions", "terminal"} <= set(names):
            cause = "this is the project of CS50: add --py-cs50"
        self.refusal = complaint(
            "raised", f"{self.name} is not in the file", self.load_error() or cause
        )

    def try_the_form(self) -> None:
        if self.refusal or not self.may_reload:
            return

        fitting = Fitting(self.function, self.form, self.script.strings)

        if better := fitting.better_form():
            cause = f"it is written for another form: use {better.flags(self.form)}"
            self.refusal = complaint("returned", "gives no sensible move", cause)
        elif fitting.has_tried_others:
            self.load()

    def answer(self, question: Question) -> str:
        if self.refusal:
            return self.refusal

        try:
            answer = self.function.ask(question, self.form)
        except BaseException as error:  # noqa: BLE001
            cause = f"an error in the function, {ANY_FORM}"
            if isinstance(error, NameError):
                cause = self.skipped_line(error) or self.load_error() or cause

            # It may have left its globals half changed.
            if self.may_reload:
                self.load()
            return complaint("raised", f"raised {self.describe(error)}", cause)

        index = self.form.index_of(answer, question)
        if index is not None and question.is_free(index):
            return str(index + 1)

        fault = "names no cell" if index is None else "is not a free cell"
        cause = f"it misses this case, {ANY_FORM}"
        if answer is None:
            cause = f"it plays on the board and does not return the cell, {cause}"
        return complaint(
            "returned", f"returned {reprlib.repr(answer)}, which {fault}", cause
        )

    def skipped_line(self, error: NameError) -> str:
        for statement in self.script.skipped:
            if any(f"'{name}'" in str(error) for name in names_set_by(statement)):
                return f"line {statement.lineno} sets it, and was not run since it waits for a person"
        return ""

    def load_error(self) -> str:
        error = self.script.first_error
        return f"loading the file raised {self.describe(error)}" if error else ""

    def describe(self, error: BaseException) -> str:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f" (line {it.lineno})" for it in frames if it.filename == self.path]
        text = ": ".join(filter(None, [type(error).__name__, str(error)]))

        return text[:MAX_MESSAGE] + "".join(lines[-1:])


def complaint(kind: str, symptom: str, cause: str) -> str:
    parts = (" ".join(part.split())[: 2 * MAX_MESSAGE] for part in (symptom, cause))
    return "\t".join([f"!{kind}", *parts])


def take_the_pipes() -> tuple[TextIO, TextIO]:
    """From now on the function finds its input empty, and what it prints goes to standard error."""
    questions = os.fdopen(os.dup(0), encoding="utf-8")
    answers = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace")

    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = os.fdopen(1, "w", encoding="utf-8", errors="replace", closefd=False)
    return questions, answers


def main() -> None:
    questions, answers = take_the_pipes()
    printed = sys.stdout

    path, name, *form = sys.argv[1:]
    sys.argv = [path]
    host = Host(path, name, Form(*form))

    for number, line in enumerate(questions):
        question = Question.read(line)
        if number == 0 and (len(question.cells), question.columns) == (9, 3):
            host.try_the_form()

        answer = host.answer(question)
        printed.flush()
        print(answer, file=answers, flush=True)
