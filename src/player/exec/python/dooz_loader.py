"""Loads a student's file or notebook, less the statements that would start its own game."""

from __future__ import annotations
import __future__

import ast
import builtins
import importlib.util
import json
import re
import sys
import time
import traceback
from collections import Counter
from collections.abc import Iterator
from types import ModuleType
from typing import Any, NoReturn

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
IMPORTS = (ast.Import, ast.ImportFrom)

# Calls and attributes that wait for a person.
WAITING_CALLS = {"input", "raw_input", "getch", "mainloop", "sleep"}
WAITING_ATTRIBUTES = {"stdin", "event"}

# A move needs no window and no sound, so these packages need not be installed.
WINDOWS = {"tkinter", "customtkinter", "turtle", "pygame", "winsound"}
DIALOGS = {"showinfo", "showwarning", "askyesno", "askquestion"}

# A file is loaded afresh only while that takes less. The first time includes its imports.
MAX_SECONDS_TO_LOAD = 1.0
MAX_SECONDS_TO_RELOAD = 0.02

MAX_MESSAGE = 300


class Waits(BaseException):
    """The program has turned to a person."""


def wait(*_: object, **__: object) -> NoReturn:
    raise Waits("it waits for a person")


class Nothing:
    """Stands in for a package that draws windows, and for all that comes from it."""

    def __init__(self, *_: object, **__: object) -> None:
        pass

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return wait if name in DIALOGS else Nothing()

    def __call__(self, *_: object, **__: object) -> Nothing:
        return Nothing()

    __getitem__ = __setitem__ = __add__ = __sub__ = __mul__ = __floordiv__ = __call__

    def __iter__(self) -> Iterator[Nothing]:
        return iter(())

    def __mro_entries__(self, _: object) -> tuple[type]:
        return (Nothing,)


class Script:
    """A file's statements, each compiled apart, so that one may fail and the rest still run."""

    def __init__(self, path: str) -> None:
        with open(path, "rb") as file:
            source = file.read()
        is_notebook = path.lower().endswith(".ipynb")
        tree = ast.parse(code_of_notebook(source) if is_notebook else source, path)

        self.path = path
        self.nodes = list(ast.walk(tree))
        self.names = {it.id for it in self.nodes if isinstance(it, ast.Name)}
        self.constants = Counter(
            it.value for it in self.nodes if isinstance(it, ast.Constant)
        )
        self.first_error: BaseException | None = None

        # The names that stay undefined for want of a package, each with that package.
        self.missing = dict(missing_in_functions(tree))

        self.keep_people_out()
        flags = compile(tree, path, "exec", dont_inherit=True).co_flags
        flags &= __future__.annotations.compiler_flag
        waiting = names_that_wait(tree)

        self.skipped = [it for it in tree.body if starts_a_game(it, waiting)]
        self.statements = {
            it: compile(ast.Module([it], []), path, "exec", flags, dont_inherit=True)
            for it in tree.body
            if it not in self.skipped
        }
        self.may_reload = self.load() < MAX_SECONDS_TO_LOAD

    def keep_people_out(self) -> None:
        builtins.input = wait
        original = builtins.__import__

        def import_(name: str, *rest: Any, **named: Any) -> Any:
            if name.partition(".")[0] not in WINDOWS:
                return original(name, *rest, **named)

            # `import *` gives the names that look like a window's, and that nothing else has given.
            known = {*vars(builtins), *(rest[0] or () if rest else ())}
            names = [it for it in self.names - known if it[0].isupper()]
            window = Nothing()
            vars(window)["__all__"] = [*names, "messagebox"]
            return window

        builtins.__import__ = import_

        # A bare `except` round an `input` would ask again for ever.
        for node in self.nodes:
            if isinstance(node, ast.ExceptHandler) and node.type is None:
                node.type = ast.copy_location(ast.Name("Exception", ast.Load()), node)

    def load(self) -> float:
        """Makes `module`, and gives the seconds of work that this took."""
        started = time.process_time()
        self.module = sys.modules["submission"] = ModuleType("submission")
        self.module.__file__ = self.path

        for statement, code in self.statements.items():
            try:
                exec(code, vars(self.module))  # noqa: S102
            except BaseException as error:  # noqa: BLE001
                # What follows from a statement that was skipped is no news.
                if not self.skipped_line(error):
                    self.first_error = self.first_error or error
                if package := self.package_behind(error):
                    self.missing.update(dict.fromkeys(names_set_by(statement), package))
        return time.process_time() - started

    def reload(self) -> None:
        module, error = self.module, self.first_error
        self.may_reload = self.may_reload and self.load() < MAX_SECONDS_TO_RELOAD

        # A file that leaves something behind, such as a folder, may load only once.
        if self.first_error is not error:
            self.module = sys.modules["submission"] = module
            self.first_error, self.may_reload = error, False

    def package_behind(self, error: BaseException) -> str | None:
        if isinstance(error, ModuleNotFoundError):
            return error.name
        return self.missing.get(undefined_name(error))

    def describe(self, error: BaseException) -> str:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f" (line {it.lineno})" for it in frames if it.filename == self.path]
        return in_words(error) + "".join(lines[-1:])

    def cause_of(self, error: BaseException) -> str:
        """Why a name that the file sets is undefined, if that is what `error` is about."""
        if line := self.skipped_line(error):
            return f"line {line} sets it, and was not run since it waits for a person"
        return self.load_error() if undefined_name(error) else ""

    def skipped_line(self, error: BaseException) -> int | None:
        name = undefined_name(error)
        return next(
            (it.lineno for it in self.skipped if name in names_set_by(it)), None
        )

    def load_error(self) -> str:
        error = self.first_error
        return f"loading the file raised {self.describe(error)}" if error else ""


def in_words(error: BaseException) -> str:
    return ": ".join(filter(None, [type(error).__name__, str(error)]))[:MAX_MESSAGE]


def undefined_name(error: BaseException) -> str:
    found = isinstance(error, NameError) and re.search(r"'(\w+)'", str(error))
    return found[1] if found else ""


def code_of_notebook(source: bytes) -> str:
    """The cells of code, less the lines for the shell, and less the cells that never ran."""
    cells = []

    for cell in json.loads(source)["cells"]:
        code = re.sub(r"(?m)^( *)[%!][a-zA-Z%].*", r"\1pass", "".join(cell["source"]))
        try:
            ast.parse(code)
        except SyntaxError:
            continue
        if cell["cell_type"] == "code":
            cells.append(code)
    return "\n".join(cells)


def missing_in_functions(tree: ast.Module) -> Iterator[tuple[str, str]]:
    """The packages that a function imports only when it is called, and has no other way for."""
    for function in ast.walk(tree):
        nodes = list(ast.walk(function)) if isinstance(function, FUNCTIONS) else []
        if any(isinstance(it, ast.Try) for it in nodes):
            continue

        for node in nodes:
            if isinstance(node, IMPORTS) and not getattr(node, "level", 0):
                name = getattr(node, "module", None) or node.names[0].name
                package = name.partition(".")[0]
                is_there = package in {*WINDOWS, *sys.modules}
                if not is_there and not importlib.util.find_spec(package):
                    yield name, package


def starts_a_game(statement: ast.stmt, waiting: set[str]) -> bool:
    if isinstance(statement, (*FUNCTIONS, ast.ClassDef)):
        return False

    # A loop that counts, as training does, ends by itself.
    if isinstance(statement, ast.While) and "print" in calls_in(statement):
        signs = getattr(statement.test, "ops", [])
        if not any(isinstance(it, (ast.Lt, ast.LtE, ast.Gt, ast.GtE)) for it in signs):
            return True
    return waits(statement, waiting)


def names_that_wait(tree: ast.Module) -> set[str]:
    """The functions, methods and classes that come to wait, by way of any others."""
    bodies: list[tuple[str, ast.AST]] = []

    for node in ast.walk(tree):
        if isinstance(node, FUNCTIONS) and node.name != "__init__":
            bodies.append((node.name, node))
        elif isinstance(node, ast.ClassDef):
            makers = (it for it in node.body if getattr(it, "name", "") == "__init__")
            bodies += [(node.name, maker) for maker in makers]

    # A human player and a learner may share a method's name. That counts only if all its bodies wait.
    waiting = set(WAITING_CALLS)
    while True:
        harmless = {name for name, body in bodies if not waits(body, waiting)}
        more = {name for name, _ in bodies} - harmless - waiting

        if not more:
            return waiting
        waiting |= more


def waits(code: ast.AST, waiting: set[str]) -> bool:
    return not waiting.isdisjoint(calls_in(code)) or any(
        is_endless(node) or getattr(node, "attr", "") in WAITING_ATTRIBUTES
        for node in ast.walk(code)
    )


def calls_in(code: ast.AST) -> set[str]:
    called = (node.func for node in ast.walk(code) if isinstance(node, ast.Call))
    return {getattr(it, "id", "") or getattr(it, "attr", "") for it in called}


def names_set_by(code: ast.AST) -> set[str]:
    names = set()

    for node in ast.walk(code):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.ClassDef):
            names.add(node.name)
    return names


def is_endless(node: ast.AST) -> bool:
    ways_out = (ast.Break, ast.Return, ast.Yield)

    return (
        isinstance(node, ast.While)
        and isinstance(node.test, ast.Constant)
        and not any(isinstance(inner, ways_out) for inner in ast.walk(node))
    )
