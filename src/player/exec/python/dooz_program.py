"""Runs an `exec:` program, and sets its answers apart from its debugging output.

Of all that it prints between reading a position and reading the next, the last cell is its answer.
The rest goes to standard error.
"""

from __future__ import annotations

import io
import os
import sys

MAX_READ_BYTES = 1 << 16


class Input(io.RawIOBase):
    """The program's standard input. Once that is read, its output is held back in a file."""

    def __init__(self) -> None:
        self.is_asked = False
        self.answers = os.dup(1)
        self.held = os.open(
            ".dooz-output", os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
        )

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: bytearray) -> int:  # type: ignore[override]
        if self.is_asked:
            self.answer(or_else=b"!printed\t")
        else:
            sys.stdout.flush()
            os.dup2(self.held, 1)

        question = os.read(0, len(buffer))
        buffer[: len(question)] = question
        self.is_asked = bool(question)
        return len(question)

    def take_output(self) -> list[bytes]:
        sys.stdout.flush()
        os.lseek(
            self.held, max(os.fstat(self.held).st_size - MAX_READ_BYTES, 0), os.SEEK_SET
        )
        text = os.read(self.held, MAX_READ_BYTES)
        os.ftruncate(self.held, 0)

        return [line.strip() for line in text.splitlines() if line.strip()]

    def answer(self, or_else: bytes | None) -> None:
        lines = self.take_output()
        cells = [place for place, line in enumerate(lines) if is_cell(line)]

        if cells:
            answer = lines.pop(cells[-1])
        elif or_else:
            answer = or_else + (lines.pop()[:200] if lines else b"nothing")
        else:
            answer = b""

        if lines:
            os.write(2, b"\n".join(lines[-8:]) + b"\n")
        os.write(self.answers, b"\n" + answer + b"\n")


def is_cell(line: bytes) -> bool:
    is_named = line[:1].isalpha() or line.startswith(b"-")
    return len(line) < 8 and (line[1:] if is_named else line).isdigit()


def main() -> None:
    questions = Input()
    sys.stdin = io.TextIOWrapper(io.BufferedReader(questions), "utf-8")

    del sys.argv[0]
    with open(sys.argv[0], "rb") as file:
        code = compile(file.read(), sys.argv[0], "exec", dont_inherit=True)

    module = sys.modules["__main__"] = type(sys)("__main__")
    module.__file__ = sys.argv[0]
    try:
        exec(code, vars(module))  # noqa: S102
    finally:
        questions.answer(or_else=None)
