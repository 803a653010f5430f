"""Answers the `exec:` protocol with a function.

In place of a cell, an answer may be `!raised` or `!returned`, then the symptom and the likely cause,
with tabs between. A line such as `.../.../... x 3`, which adds k, asks for the form as JSON.
"""

from __future__ import annotations

import json
import os
import random
import re
import reprlib
import sys
import time
from contextlib import redirect_stderr, redirect_stdout
from typing import Any, TextIO

from dooz_fitting import Fitting, MissingPackage, Unfit
from dooz_forms import Caller, Form, Question
from dooz_loader import MAX_MESSAGE, Script, in_words


class Host:
    def __init__(
        self, path: str, given: dict[str, Any], question: Question, k: int
    ) -> None:
        try:
            self.script = Script(path)
        except Exception as error:
            raise Unfit(f"cannot be loaded: {in_words(error)}") from error

        self.caller = Caller(self.script)
        self.form = Form(**given) if "calls" in given else self.find(given, question, k)
        if self.form.skips_pauses:
            replace(self.script, time, sleep=do_nothing)

    def find(self, given: dict[str, str], question: Question, k: int) -> Form:
        """The same file always gets the same form, and the trials leave no trace."""
        state = random.getstate()
        random.seed(0)
        sleep, system = time.sleep, os.system
        replace(self.script, time, sleep=do_nothing)
        replace(self.script, os, system=do_nothing)

        with (
            open(os.devnull, "w", encoding="utf-8") as null,
            redirect_stdout(null),
            redirect_stderr(null),
        ):
            form = Fitting(self.script, given, question, k).find()

        replace(self.script, time, sleep=sleep)
        replace(self.script, os, system=system)
        random.setstate(state)
        self.caller.needs_reload = True
        return form

    def description(self) -> dict[str, Any]:
        x, o = (
            re.sub(r"made\(['\"](.*?\))['\"]\)", r"\1", it) for it in self.form.calls
        )
        call = x if x == o else f"{x} as X and {o} as O"
        return self.form._asdict() | {"call": call[:MAX_MESSAGE]}

    def answer(self, question: Question) -> str:
        self.caller.refresh()
        try:
            answer = self.caller.ask(question, self.form)
        except BaseException as error:  # noqa: BLE001
            self.caller.needs_reload = True
            cause = self.script.cause_of(error) or "an error in the function"
            return complaint("raised", f"raised {self.script.describe(error)}", cause)

        index = answer.moves(question).get(self.form.returns)
        # A forbidden cell is for the referee to judge.
        if (
            index is not None
            and index >= 0
            and question.cells[index:][:1] in (".", "!")
        ):
            return str(index + 1)

        if self.form.returns == "board":
            symptom = "did not put one mark on a free cell"
        else:
            fault = "names no cell" if index is None else "is not a free cell"
            symptom = f"returned {reprlib.repr(answer.returned)}, which {fault}"
        return complaint("returned", symptom, "it misses this case")


def do_nothing(*_: object) -> None:
    pass


def replace(script: Script, module: object, **functions: object) -> None:
    """Replaces a module's functions, also where the file has imported them by name."""
    for name, function in functions.items():
        if vars(script.module).get(name) is getattr(module, name):
            vars(script.module)[name] = function
        setattr(module, name, function)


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

    path, form = sys.argv[1:]
    sys.argv = [path]
    given = {
        key: it
        for key, it in json.loads(form).items()
        if it is not None and key != "call"
    }
    host = None

    for line in questions:
        question, asked_k = Question.read(line), line.split()[2:]
        is_classic = (len(question.cells), question.columns) == (9, 3)

        try:
            host = host or Host(
                path, given, question, int(asked_k[0]) if asked_k else 3 * is_classic
            )
            answer = (
                json.dumps({"Ok": host.description()})
                if asked_k
                else host.answer(question)
            )
        except Unfit as reason:
            symptom, _, cause = str(reason).partition(": ")
            unfit = {
                "reason": str(reason)[: 2 * MAX_MESSAGE],
                "lacks_package": isinstance(reason, MissingPackage),
            }
            cause = cause or "see the manual for the forms that are known"
            answer = (
                json.dumps({"Err": unfit})
                if asked_k
                else complaint("raised", f"is in a file that {symptom}", cause)
            )

        printed.flush()
        print(answer, file=answers, flush=True)
