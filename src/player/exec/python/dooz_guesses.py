"""The forms that a file may be written for, read from the file itself. The likeliest come first."""

from __future__ import annotations

import ast
import enum
import inspect
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice, permutations, product
from types import CodeType
from typing import Any, NamedTuple

from dooz_forms import BOARD_NAME, LAYOUTS, is_own
from dooz_loader import Script

# A function is tried if its name has a word of the first kind and none of the second.
MOVE_WORDS = re.compile(
    r"\b(move|choose|choice|pick|select|decide|decision|think|act|action|play|turn|best|strategy|"
    r"policy|search|ai|bot|agent|comp|computer|cpu)\b|(best|ai|comp|computer|bot)move"
)
OTHER_WORDS = re.compile(
    r"\b(moves|actions|available|possible|valid|legal|is|check|undo|human|user|game|print|main)\b"
)
SEARCH_WORDS = re.compile(r"mini? ?max|nega ?max|alpha ?beta|mcts")

# Nothing that leads to one of these is called on a guess, since it may replace a file.
WRITING = {"dump", "save", "savez", "savetxt", "write", "to_csv", "unlink", "rmtree"}

# The values that a parameter may want, by its name. `me` and `you` are the marks.
ROLES = [
    (r"alpha|^a$", ["-inf"]),
    (r"beta|^b$", ["inf"]),
    (r"depth|ply$|^d$", ["0", "free"]),
    (r"size|^n$|^dim|^rows$|^cols$", ["size"]),
    (r"max|min|^is", ["True", "False"]),
    (r"opp|human|user|enemy|other|you", ["you", "me"]),
    (
        r"player|mark|symbol|sym$|letter|side|turn|colou?r|sign|piece|token|^me$|^p$|^ai|bot|comp",
        ["me", "you", "True", "False", "1", "-1"],
    ),
]

# What a game keeps up under such a name has no bearing on its moves.
FOR_SHOW = re.compile(
    r"board|grid|button|btn|label|score|wins|draws|nodes", re.IGNORECASE
)

LETTERS = [("X", "O"), ("x", "o")]
NUMBERS = [(1, -1), (1, 2), (-1, 1), (2, 1), (1, 0)]
EMPTIES = [" ", "", "-", "_", ".", None, 0]

MAX_CALLS = 24
MAX_OWN_SIGNS = 4


class Entry(NamedTuple):
    """A function or a method that may choose the move."""

    name: str
    function: Callable[..., object]
    owner: type | None

    def __str__(self) -> str:
        return f"{self.owner.__name__}.{self.name}" if self.owner else self.name


class Guesses:
    def __init__(self, script: Script) -> None:
        self.script = script
        self.globals = dict(vars(script.module))
        self.classes = [
            it for it in self.globals.values() if isinstance(it, type) and is_own(it)
        ]

        self.functions = [
            Entry(name, getattr(owner, name) if owner else it, owner)
            for owner in [None, *self.classes]
            for name, it in (vars(owner) if owner else self.globals).items()
            if code_of(it) and (owner or getattr(it, "__module__", "") == "submission")
        ]
        self.uses: dict[str, set[str]] = {}
        for entry in self.functions:
            self.uses.setdefault(entry.name, set()).update(
                names_in(code_of(entry.function))
            )

    def reach(self, entry: Entry) -> set[str]:
        """The globals and attributes that it uses, by way of any other functions."""
        names = names_in(code_of(entry.function))

        while more := {it for name in names for it in self.uses.get(name, ())} - names:
            names |= more
        return names

    def calls_on(self, entry: Entry, helper: Entry) -> bool:
        return helper.name != entry.name and helper.name in self.reach(entry)

    def named(self, name: str) -> list[Entry]:
        if callable(self.globals.get(name)) and name not in self.uses:
            return [Entry(name, self.globals[name], None)]
        return [it for it in self.functions if name in (it.name, str(it))]

    def searches(self) -> set[str]:
        return {name for name in self.uses if SEARCH_WORDS.search(words_of(name))}

    def entries(self) -> list[Entry]:
        """What may choose the move. A function comes before those that it calls on."""
        searches = self.searches()

        def may_move(entry: Entry) -> bool:
            words, reach = words_of(entry.name), self.reach(entry)
            is_usual = MOVE_WORDS.search(words) or searches & {entry.name, *reach}
            is_other = OTHER_WORDS.search(words) or entry.name.startswith("__")
            return bool(is_usual) and not is_other and not reach & WRITING

        entries = list(filter(may_move, self.functions))
        return sorted(
            entries, key=lambda it: sum(self.calls_on(by, it) for by in entries)
        )

    def layouts(self) -> list[str]:
        layouts = [it for it in LAYOUTS if "numpy" not in it or "numpy" in sys.modules]

        # A file that spells out a filler likely has it in the unused item.
        if "#" in self.script.constants:
            layouts.sort(key=lambda it: it == "flat-1")
        return layouts

    def marks(self) -> list[str]:
        """X is the sign that moves first, so a letter never stands for the other one."""
        imported = Counter(it for it in self.globals.values() if isinstance(it, str))
        spelled = self.script.constants + imported
        short = [
            it for it, _ in spelled.most_common() if isinstance(it, str) and len(it) < 3
        ]
        own = [
            it
            for it in short
            if it.isprintable() and not {*it} & {*" ,'\\"} and it not in EMPTIES
        ]

        pairs: list[tuple[Any, Any]] = [it for it in LETTERS if {*it} & {*spelled}]
        pairs.sort(key=lambda it: -spelled[it[0]] - spelled[it[1]])
        pairs += [(x, "0") for x, _ in pairs if "0" in spelled]
        signs = [it for it in own if it.lower() not in "xo0" and not it.isdigit()][
            :MAX_OWN_SIGNS
        ]

        # Of two signs that say nothing, the one in more use is likely the bot's, and most bots reply.
        pairs += [
            (x, o)
            for o, x in permutations(signs, 2)
            if not pairs or not (x + o).isascii()
        ]
        pairs += [it for it in LETTERS + NUMBERS if it not in pairs]

        empties = sorted(EMPTIES, key=lambda it: it not in spelled)
        ranks = {",".join(it): 0 for it in self.members()}

        # The likeliest empty sign of a later pair comes before an unlikely one of an earlier pair.
        for pair, (x, o) in enumerate(pairs):
            if isinstance(x, str):
                blanks = [*map(word_for, empties + signs), "index", "number", "cell"]
            else:
                blanks = ["0" if o else "-1", "None", "space"]

            for place, blank in enumerate(it for it in blanks if it not in (x, o)):
                ranks[f"{word_for(x)},{word_for(o)},{blank}"] = 2 * pair + place
        return sorted(ranks, key=ranks.__getitem__)

    def members(self) -> Iterator[tuple[str, ...]]:
        """The marks as members of an enumeration."""
        for kind in self.classes:
            if issubclass(kind, enum.Enum) and len(kind) in (2, 3):
                names = [f"{kind.__name__}.{it.name}" for it in kind]

                for blank in ["None", "space", "0"] if len(names) == 2 else [None]:
                    for order in permutations(names):
                        if not order[0].endswith(".O") and not order[1].endswith(".X"):
                            yield (*order, blank) if blank else order

    def calls(self, entry: Entry) -> list[str]:
        """Expressions that call it."""
        owners = [f"{it}." for it in self.objects(entry.owner)] if entry.owner else [""]
        parameters = parameters_of(entry.function)

        if entry.owner and inspect.isfunction(vars(entry.owner)[entry.name]):
            parameters = parameters[1:]
        boards = [
            "board",
            *(it for kind in self.holders() for it in self.objects(kind)),
        ]
        lists = self.arguments(entry.name, parameters, boards, first_is_board=True)

        calls = (f"{owner}{entry.name}({it})" for it in lists for owner in owners)
        return list(islice(calls, MAX_CALLS))

    def holders(self) -> list[type]:
        """The classes that may hold a board."""
        return [it for it in self.classes if code_of(vars(it).get("__init__"))]

    def objects(self, kind: type) -> list[str]:
        """An object that the file has made, and may have trained, and else a new one."""
        if made := [name for name, it in self.globals.items() if type(it) is kind]:
            return made[:1]

        maker = inspect.getattr_static(kind, "__init__")
        parameters = parameters_of(maker)[1:] if code_of(maker) else []
        lists = self.arguments(
            kind.__name__, parameters, ["board"], first_is_board=False
        )
        return [f"made({f'{kind.__name__}({it})'!r})" for it in islice(lists, 2)]

    def arguments(
        self,
        function: str,
        parameters: list[inspect.Parameter],
        boards: list[str],
        first_is_board: bool,
    ) -> Iterator[str]:
        has_own_mark = any(
            re.match(r"ai|bot|comp", it.name.lower()) for it in parameters
        )
        choices = []

        for place, parameter in enumerate(parameters):
            name = parameter.name.lower()
            role = next(
                (values for words, values in ROLES if re.search(words, name)), []
            )
            is_first = first_is_board and not place and (not role or name == "b")
            written = self.written_values(function, place, parameter.name)

            if has_own_mark and name.startswith("player"):
                role = ["you", "me"]
            if is_first or BOARD_NAME.fullmatch(name):
                values = boards
            elif parameter.default is not parameter.empty:
                # A default stands, unless it fixes the side.
                is_mark = str(parameter.default) in ("X", "O", "x", "o", "None")
                sides = [
                    f"{parameter.name}={it}" for it in role if {"me", "True"} & {*role}
                ]
                values = [*sides, ""] if is_mark else ["", *sides]
            elif "free" in role:
                # A search is as deep as its author has made it.
                values = written or role
            else:
                # A class may want a window, and a function the side, under any name.
                unknown = ["me", "you", "0"] if first_is_board else ["nothing", "me"]
                values = role + written or unknown
            choices.append(dict.fromkeys(values))

        for chosen in islice(product(*choices), 20 * MAX_CALLS):
            plain = [it.rpartition("=")[2] for it in chosen]
            if plain.count("me") < 2 and plain.count("you") < 2:
                yield ", ".join(filter(None, chosen))

    def written_values(self, function: str, place: int, name: str) -> list[str]:
        """The constants that the file passes for a parameter, or compares it with."""
        written: list[ast.expr] = []

        for node in self.script.nodes:
            if isinstance(node, ast.Call) and function == name_of(node.func):
                written += node.args[place : place + 1]
                written += [it.value for it in node.keywords if it.arg == name]
            elif (
                isinstance(node, ast.Compare)
                and name_of(node.left) == name
                and "depth" not in name
            ):
                written += node.comparators

        def is_constant(node: ast.expr) -> bool:
            value = self.globals.get(node.id) if isinstance(node, ast.Name) else None
            is_global = isinstance(value, (int, str)) or is_own(type(value))
            return is_global or isinstance(getattr(node, "operand", node), ast.Constant)

        return [ast.unparse(it) for it in written if is_constant(it)]

    def counters(self) -> set[str]:
        """The globals and attributes that a game keeps up as it goes, such as a count of its moves."""
        changed: list[ast.expr] = []

        for node in self.script.nodes:
            if isinstance(node, ast.AugAssign):
                changed.append(node.target)
            elif isinstance(node, ast.Attribute) and node.attr in ("append", "remove"):
                changed.append(node.value)

        lasting = (
            it
            for it in changed
            if isinstance(it, ast.Attribute) or name_of(it) in self.globals
        )
        return {it for it in map(name_of, lasting) if not FOR_SHOW.search(it)}


def word_for(sign: object) -> str:
    if isinstance(sign, str) and re.fullmatch(r"-?\d+", sign):
        return repr(sign)
    return "space" if sign == " " else str(sign)


def words_of(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_|\d+", " ", name).lower()


def name_of(node: ast.AST) -> str:
    return getattr(node, "id", "") or getattr(node, "attr", "")


def code_of(function: Any) -> CodeType | None:
    inner = inspect.getattr_static(function, "__wrapped__", None)
    if isinstance(function, (staticmethod, classmethod)):
        inner = function.__func__
    if inner is not None:
        return code_of(inner)
    return (
        function.__code__
        if inspect.isfunction(function) or inspect.ismethod(function)
        else None
    )


def names_in(code: CodeType | None) -> set[str]:
    if code is None:
        return set()
    inner: Iterable[CodeType] = (
        it for it in code.co_consts if isinstance(it, CodeType)
    )
    return set(code.co_names).union(*map(names_in, inner))


def parameters_of(function: Callable[..., object]) -> list[inspect.Parameter]:
    parameters = inspect.signature(function).parameters.values()
    return [it for it in parameters if it.kind <= it.POSITIONAL_OR_KEYWORD]
