"""Loads a student's file, less the statements that would start its own game."""

from __future__ import annotations
import __future__

import ast
import sys
from types import ModuleType

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)

# Calls and attributes that wait for a person.
WAITING_CALLS = {"input", "raw_input", "getch", "mainloop", "sleep"}
WAITING_ATTRIBUTES = {"stdin", "event"}


class Script:
    """A file's statements, each compiled apart, so that one may fail and the rest still run."""

    def __init__(self, path: str) -> None:
        with open(path, "rb") as file:
            tree = ast.parse(file.read(), path)

        self.path = path
        self.first_error: BaseException | None = None
        self.strings = {
            node.value
            for node in ast.walk(tree)
            if isinstance(node, ast.Constant) and isinstance(node.value, str)
        }

        flags = compile(tree, path, "exec", dont_inherit=True).co_flags
        flags &= __future__.annotations.compiler_flag
        waiting = names_that_wait(tree)

        self.skipped = [it for it in tree.body if starts_a_game(it, waiting)]
        self.statements = [
            compile(ast.Module([statement], []), path, "exec", flags, dont_inherit=True)
            for statement in tree.body
            if statement not in self.skipped
        ]

    def load(self) -> ModuleType:
        module = sys.modules["submission"] = ModuleType("submission")
        module.__file__ = self.path

        for statement in self.statements:
            try:
                exec(statement, vars(module))  # noqa: S102
            except BaseException as error:  # noqa: BLE001
                self.first_error = self.first_error or error
        return module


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
    names = (node for node in ast.walk(code) if isinstance(node, ast.Name))
    return {it.id for it in names if isinstance(it.ctx, ast.Store)}


def is_endless(node: ast.AST) -> bool:
    ways_out = (ast.Break, ast.Return, ast.Yield)

    return (
        isinstance(node, ast.While)
        and isinstance(node.test, ast.Constant)
        and not any(isinstance(inner, ways_out) for inner in ast.walk(node))
    )
