"""Checks that no source files or modules import in a circle, and nothing below the fronts imports one.

A name is followed through re-exports to the file that defines it. A re-export is no import.
"""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

Module = tuple[str, ...]

FRONTS = {"cli", "web"}
COMMENT_OR_STRING = re.compile(
    r'//[^\n]*|\'(?:\\.|[^\'\\])\'|"(?:\\.|[^"\\])*"', re.DOTALL
)
USE = re.compile(r"^\s*(pub(?:\([\w :]+\))? )?use ([^;]+);", re.MULTILINE)
PATH = re.compile(r"(?<![\w:])\w+(?:::\w+)+")


def paths_in(tree: str) -> Iterator[tuple[str, Module]]:
    """The names that a `use` brings in, each with its path."""
    prefixes: list[list[str]] = [[]]

    for words, sign in re.findall(r"([^{},]*)([{},]|$)", tree):
        written, _, alias = words.strip().partition(" as ")
        path = prefixes[-1] + [
            part for part in written.split("::") if part not in ("", "self")
        ]

        if sign == "{":
            prefixes.append(path)
        elif written:
            yield alias or path[-1], tuple(path)
        if sign == "}":
            prefixes.pop()


class Source:
    def __init__(self, root: Path) -> None:
        self.files: dict[Module, Path] = {}
        self.code: dict[Module, str] = {}

        for file in sorted(root.rglob("*.rs")):
            parts = file.relative_to(root).with_suffix("").parts
            module = parts[:-1] if parts[-1] in ("mod", "lib") else parts
            without_tests = file.read_text(encoding="utf-8").split("\nmod tests {")[0]

            self.files[module] = file
            self.code[module] = COMMENT_OR_STRING.sub("", without_tests)

        self.names = {
            module: dict(
                name for _, tree in USE.findall(code) for name in paths_in(tree)
            )
            for module, code in self.code.items()
        }

    def home_of(self, path: Module, module: Module) -> Module | None:
        """The module that defines `path`, as it is written in `module`. None if it is foreign."""
        first, rest = path[0], path[1:]
        brought_in = self.names[module].get(first)

        if first in ("crate", "dooz"):
            inner: Module = ()
        elif first == "super":
            inner = module[:-1]
        elif (*module, first) in self.files:
            inner = (*module, first)
        elif brought_in and brought_in[0] != first:
            return self.home_of(brought_in + rest, module)
        else:
            return None

        return (self.home_of(rest, inner) if rest else None) or inner

    def imports(self, module: Module) -> set[Module]:
        code = self.code[module]
        used = [tree for is_public, tree in USE.findall(code) if not is_public]
        paths = [path for tree in used for _, path in paths_in(tree)]

        body = re.sub(r"pub\(in [\w:]+\)", "", USE.sub("", code))
        paths += [tuple(path.split("::")) for path in PATH.findall(body)]
        paths += [
            (word,) for word in re.findall(r"\w+", body) if word in self.names[module]
        ]

        homes = {self.home_of(path, module) for path in paths if path[0] != "*"}
        return {home for home in homes if home and home != module}


def faults(source: Source) -> Iterator[str]:
    graph = {module: source.imports(module) for module in source.files}

    for module, imports in graph.items():
        for other in imports:
            if other[0] in FRONTS and not (FRONTS | {"bin"}).intersection(module[:1]):
                yield f"{source.files[module]} imports from a front: {source.files[other]}"

    folders: dict[Module, set[Module]] = {}
    for module, imports in graph.items():
        folders.setdefault(module[:1], set()).update(
            {it[:1] for it in imports} - {module[:1]}
        )

    for circle in [*circles(graph), *circles(folders)]:
        yield "a circle: " + " -> ".join("::".join(module) for module in circle)


def circles(graph: dict[Module, set[Module]]) -> Iterator[list[Module]]:
    while True:
        try:
            TopologicalSorter(graph).prepare()
            return
        except CycleError as error:
            circle = error.args[1][::-1]
            yield circle
            graph[circle[0]].remove(circle[1])


if __name__ == "__main__":
    found = list(faults(Source(Path("src"))))
    print("\n".join(found) or "The source imports one way.")
    sys.exit(1 if found else 0)
