"""Finds a file's form: each guess is tried on endgames, and judged by the value of its moves.

A later guess replaces an earlier one only if it plays clearly better, so luck picks no form.
"""

from __future__ import annotations

import math
import os
import random
import re
import reprlib
import sys
import time
from collections import Counter
from functools import cache
from itertools import product
from types import FrameType
from typing import Any, NamedTuple

from dooz_forms import Answer, Caller, Form, Question
from dooz_guesses import Entry, Guesses
from dooz_loader import Script

# How many endgames are tried with each number of free cells, in this order.
ENDGAMES = {3: 6, 4: 10, 1: 2, 2: 2, 5: 8, 6: 4}
MAX_GAMES = 1000
MAX_CELLS = 12

# So many wrong moves are more than luck. A move that is not legal costs as much.
CLEAR = 5

# A function that draws cells until one is free never ends if it knows none, so steps are counted.
# One that needs more than a plain minimax gets a second round.
ROUNDS = [1, 500]
PATIENCE_ONCE_IT_HAS_ANSWERED = 20

# A call that raises one of these within a few steps does not fit, whatever the signs are.
MISFITS = (TypeError, AttributeError, IndexError, NameError)
FEW_STEPS = 8

# The seconds of work in all, and for a function's round while no form fits: its share, or at least these.
MAX_SECONDS = 6.0
MIN_SECONDS_FOR_A_ROUND = 2.0
SIGNS_AT_FIRST = 3

# A slow function gets so much more for the form that is being tried.
SECONDS_TO_FINISH = 10.0

LEVELS = re.compile(r"difficult|level|mode$", re.IGNORECASE)


class Unfit(Exception):
    """No form is sure to be the right one."""


class MissingPackage(Unfit):
    def __init__(self, package: str) -> None:
        super().__init__(
            f"imports `{package}`, which is neither installed nor among its files"
        )


class TooLong(BaseException):
    """A call has used up its steps."""


class Result(NamedTuple):
    """How one side has done, with its answers read in the best way."""

    wrong: int
    illegal: int
    call: str
    returns: str

    @property
    def cost(self) -> int:
        return self.wrong + CLEAR * self.illegal


class Fit(NamedTuple):
    entry: Entry
    form: Form
    # Of its better side, and of the other. Many bots play only one.
    costs: list[float]
    is_perfect: bool

    def beats(self, earlier: Fit | None) -> bool:
        if earlier is None:
            return True
        (best, other), (old_best, old_other) = self.costs, earlier.costs
        return (
            is_clear(best, old_best) or best <= old_best and is_clear(other, old_other)
        )


def is_clear(cost: float, earlier: float) -> bool:
    return cost < earlier and (cost == 0 or cost <= earlier - CLEAR)


def endgames(start: Question, k: int) -> list[tuple[Question, int]]:
    """Positions of random games in which just one move keeps the value, each with that move."""

    @cache
    def value(question: Question) -> int:
        if question.is_lost(k):
            return -1
        return max((-value(question.after(it)) for it in question.free()), default=0)

    generator = random.Random(0)
    found: dict[int, dict[Question, int]] = {free: {} for free in ENDGAMES}

    for _ in range(MAX_GAMES):
        question = start
        while (free := question.free()) and not question.is_lost(k):
            # The first and the last cell show where a function starts to count.
            is_telling = len(free) > 1 or free[0] == len(found[1]) * (
                len(start.cells) - 1
            )

            if is_telling and len(found.get(len(free), ())) < ENDGAMES.get(
                len(free), 0
            ):
                best = [
                    it for it in free if -value(question.after(it)) == value(question)
                ]
                if len(best) == 1:
                    found[len(free)][question] = best[0]
            question = question.after(generator.choice(free))

        if all(len(found[free]) == count for free, count in ENDGAMES.items()):
            break
    return [it for group in found.values() for it in group.items()]


class Fitting:
    def __init__(
        self, script: Script, given: dict[str, str], question: Question, k: int
    ) -> None:
        """`given` holds the parts of the form that are not to be guessed."""
        self.script, self.given, self.k = script, given, k
        self.caller, self.guesses = Caller(script), Guesses(script)
        self.signs = [given["marks"]] if "marks" in given else self.guesses.marks()

        start = Question("." * len(question.cells), question.columns, "x")
        self.trials = endgames(start, k) if k and len(start.cells) <= MAX_CELLS else []
        self.end = time.process_time() + MAX_SECONDS
        self.patience, self.was_cut, self.share = 1, False, MAX_SECONDS
        # The failure of the call that got furthest, and how many steps that took.
        self.failure, self.failure_steps, self.steps = "", -1, 0
        self.is_cut = False
        self.package: str | None = None
        self.misfits: set[object] = set()

    def find(self) -> Form:
        name = self.given.get("function", Form().function)
        named = self.guesses.named(name)
        entries = [] if "function" in self.given else self.guesses.entries()

        if name in self.script.missing:
            raise MissingPackage(self.script.missing[name])
        if named and len(self.trials) < len(ENDGAMES) * 3:
            return self.as_given(named[0])

        if fit := self.best_of(named, self.signs, ROUNDS):
            self.check_packages([fit.entry])
            return fit.form

        if named:
            # If the function that was asked for is broken, its helpers do not stand in for it.
            entries = [it for it in entries if self.guesses.calls_on(it, named[0])]

        # A first look keeps the functions that fit no form from using up the time.
        fit = self.best_of(entries, self.signs[:SIGNS_AT_FIRST], ROUNDS[:1])
        if (
            fit := fit
            if fit and fit.is_perfect
            else self.best_of(entries, self.signs, ROUNDS) or fit
        ):
            self.check_packages([fit.entry] if fit.is_perfect else entries)
            self.check_doubts(fit)
            return fit.form._replace(skips_pauses=True)

        self.check_packages(named + entries)
        if package := self.package or next(iter(self.script.missing.values()), None):
            raise MissingPackage(package)
        if named and {"board", "marks", "returns"} <= self.given.keys():
            return self.as_given(named[0])
        raise Unfit(self.complaint(name, bool(named)))

    def as_given(self, entry: Entry) -> Form:
        self.check_packages([entry])
        call = self.guesses.calls(entry)[0]
        parts: dict[str, Any] = self.given | {"function": str(entry)}
        return Form(**parts, calls=(call, call), k=self.k)

    def complaint(self, name: str, is_there: bool) -> str:
        if is_there:
            return f"gives too few legal moves in every form that was tried: {self.failure}"

        names = ", ".join(map(str, self.guesses.functions[:20])) or "none"
        others = (
            ""
            if "function" in self.given
            else ", and no other function gives legal moves"
        )
        causes = [f"it has {names}", self.script.load_error()]
        return f"has no function {name}{others}: {'; '.join(filter(None, causes))}"

    def check_packages(self, entries: list[Entry]) -> None:
        for entry in entries:
            for name in sorted(self.guesses.reach(entry) & self.script.missing.keys()):
                raise MissingPackage(self.script.missing[name])

    def check_doubts(self, fit: Fit) -> None:
        """Weak play by a function that was only guessed at may be no fault of the student's."""
        if fit.is_perfect:
            return
        reach, searches = self.guesses.reach(fit.entry), self.guesses.searches()

        if searches and not searches & {fit.entry.name, *reach}:
            raise Unfit(f"has a search, {min(searches)}, that no way was found to call")

        is_given_the_board = re.search(r"\(board[,)]", fit.form.calls[0])
        if not is_given_the_board and (counters := reach & self.guesses.counters()):
            raise Unfit(
                f"needs more than the board: {fit.entry} uses `{min(counters)}`, "
                "which its own game keeps up"
            )

    def best_of(
        self, entries: list[Entry], signs: list[str], rounds: list[int]
    ) -> Fit | None:
        best = None
        players: list[Entry] = []
        self.share = max(MIN_SECONDS_FOR_A_ROUND, MAX_SECONDS / (len(entries) + 0.5))

        for entry in entries if self.trials else []:
            # A helper is not the player, unless its caller only picks a level of difficulty.
            if any(self.guesses.calls_on(it, entry) for it in players):
                continue
            if fit := self.fit(entry, signs, rounds):
                best = fit if fit.beats(best) else best
                if fit.is_perfect or not any(
                    map(LEVELS.search, self.guesses.reach(entry))
                ):
                    players.append(entry)
        return best

    def fit(self, entry: Entry, signs: list[str], rounds: list[int]) -> Fit | None:
        boards = (
            [self.given["board"]] if "board" in self.given else self.guesses.layouts()
        )
        calls = self.guesses.calls(entry)
        best, self.was_cut, self.caller.needs_reload = None, False, True

        for self.patience in rounds:
            end = min(self.end, time.process_time() + self.share)

            for marks, board in product(signs, boards):
                if time.process_time() > (self.end if best else end):
                    break
                # Once a form gives legal moves, only its board or its marks can be wrong.
                if best and (not any(best.costs) or not {board, marks} & {*best.form}):
                    continue
                form = Form(str(entry), board, marks, k=self.k)
                fit = self.try_form(
                    entry, form, calls, best.costs[0] if best else math.inf
                )

                # Among thousands of guesses, even a function that draws lots hits free cells once.
                if fit and not fit.is_perfect and fit.beats(best):
                    fit = self.try_form(entry, form, calls, math.inf)
                best = fit if fit and fit.beats(best) else best

            if best or not self.was_cut:
                break
        return best

    def try_form(
        self, entry: Entry, form: Form, calls: list[str], bound: float
    ) -> Fit | None:
        """Nothing, if neither side stays within `bound`."""
        returns = self.given.get("returns")
        o = self.try_side("o", form, calls, returns, bound)
        x = self.try_side(
            "x", form, calls, o.returns if o else returns, math.inf if o else bound
        )
        if x and not o and bound < math.inf:
            o = self.try_side("o", form, calls, x.returns, math.inf)

        if not (results := [it for it in (x, o) if it]):
            return None
        illegal = sum(it.illegal for it in results)
        costs = sorted(it.wrong + CLEAR * illegal if it else math.inf for it in (x, o))

        form = form._replace(
            calls=(results[0].call, results[-1].call), returns=results[0].returns
        )
        return Fit(entry, form, costs, any(not it.wrong for it in results))

    def try_side(
        self, side: str, form: Form, calls: list[str], returns: str | None, bound: float
    ) -> Result | None:
        best = None

        for call in calls:
            result = self.try_call(
                side, form._replace(calls=(call, call)), returns, bound
            )
            if result and (not best or is_clear(result.cost, best.cost)):
                best, bound = result, result.cost
            if best and not best.cost:
                break
        return best

    def try_call(
        self, side: str, form: Form, returns: str | None, bound: float
    ) -> Result | None:
        legal: Counter[str] = Counter()
        right: Counter[str] = Counter()
        results: list[Result] = []
        trials = (it for it in self.trials if it[0].side == side)

        for asked, (question, best) in enumerate(trials, 1):
            patience = max(self.patience, PATIENCE_ONCE_IT_HAS_ANSWERED * bool(legal))
            answer = self.answer(question, form, patience)
            moves = answer.moves(question) if answer else {}
            for way, index in moves.items():
                if (
                    returns in (None, way, way.partition("@")[0])
                    and index in question.free()
                ):
                    legal[way] += 1
                    right[way] += index == best

            results = [
                Result(count - right[way], asked - count, form.calls[0], way)
                for way, count in legal.items()
                if asked - count <= 1 + asked // 8
            ]
            results = [it for it in results if it.cost <= bound]
            if answer and not results and self.steps > self.failure_steps:
                self.note(form, question, f"returned {reprlib.repr(answer.returned)}")
            if not results and (asked > 1 or bound < CLEAR or self.is_cut):
                break

        # What it has remembered in one form must not mislead it in the next.
        self.caller.needs_reload |= bool(legal)
        return min(results, key=lambda it: it.cost, default=None)

    def is_late(self) -> bool:
        return time.process_time() > self.end + SECONDS_TO_FINISH

    def note(self, form: Form, question: Question, failure: str) -> None:
        self.failure_steps = self.steps
        self.failure = (
            f"with a {form.board} board of {form.marks}, in {question} it {failure}"
        )

    def answer(self, question: Question, form: Form, patience: int) -> Answer | None:
        self.is_cut = False
        kinds = (type(self.caller.sign(it)) for it in form.marks.split(","))
        trial = (question, form.calls, form.board, *kinds)
        if trial in self.misfits or self.is_late():
            return None

        self.steps = 0
        limit = patience * (3000 + 600 * math.factorial(len(question.free())))
        own_files = (self.script.path, os.getcwd())

        def count(*_: object) -> Any:
            self.steps += 1
            if self.steps > limit or not self.steps % 100_000 and self.is_late():
                self.steps = 0
                raise TooLong("it does not come to an end")
            return count

        def enter(frame: FrameType, *_: object) -> Any:
            return count if frame.f_code.co_filename.startswith(own_files) else None

        self.caller.refresh()
        sys.settrace(enter)
        try:
            return self.caller.ask(question, form)
        except BaseException as error:  # noqa: BLE001
            if isinstance(error, MISFITS) and self.steps < FEW_STEPS:
                self.misfits.add(trial)
            self.is_cut = isinstance(error, TooLong)
            self.was_cut |= self.is_cut
            self.package = self.package or self.script.package_behind(error)
            if self.steps > self.failure_steps:
                words = [
                    f"raised {self.script.describe(error)}",
                    self.script.cause_of(error),
                ]
                self.note(form, question, "; ".join(filter(None, words)))
            return None
        finally:
            sys.settrace(None)
