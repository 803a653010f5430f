"""Checks dooz against data that was made outside the project.

Usage: python3 .ci/check_data.py DOOZ DATA

DATA holds `oracle_3x3.csv` (board, to_move, value for X, best_moves: all of 3x3, solved with
OpenSpiel) and `boards/`, the Tic-Tac-Toe Endgame data set (David Aha, 1991, UCI Machine Learning
Repository, CC BY 4.0) as different people saved it. `gomoku/renju-forbidden.csv` has positions with
X to move, and the cells that the `renju` package and Rapfi both forbid.
"""

import csv
import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

ENDGAMES = Counter({"x": 626, "o": 316, "draw": 16})
UNFINISHED = {"header-v1-v10-crlf.csv": 4}
CODINGS = {"quoted-header-numeric.csv": "1,0,-1"}

# The side to move, the value for X, and the optimal cells.
Answer = tuple[str, int, str]


def run(dooz: str, *args: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([dooz, *args], capture_output=True, text=True, check=False)


def exported_answer(row: dict[str, str]) -> Answer:
    if row["result"] != "ongoing":
        return "-", {"x": 1, "draw": 0, "o": -1}[row["result"]], ""

    for_mover = {"win": 1, "draw": 0, "loss": -1}[row["value"]]
    for_x = for_mover if row["to_move"] == "x" else -for_mover
    return row["to_move"], for_x, row["optimal"]


def check_export(dooz: str, oracle: Path) -> list[str]:
    with oracle.open(newline="") as file:
        expected = {
            row["board"]: (row["to_move"], int(row["value"]), row["best_moves"])
            for row in csv.DictReader(file)
        }

    rows = list(csv.DictReader(run(dooz, "export").stdout.splitlines()))
    letters = {"1": "x", "-1": "o", "0": "."}
    found = {
        "".join(letters[row[f"c{cell}"]] for cell in range(1, 10)): exported_answer(row)
        for row in rows
    }

    faults = [
        f"export: {board} gives {found.get(board)}, not {expected.get(board)}"
        for board in sorted(expected.keys() | found.keys())
        if found.get(board) != expected.get(board)
    ]
    if len(rows) != len(expected):
        faults.append(f"export: {len(rows)} rows, not {len(expected)}")
    return faults


def check_boards(dooz: str, path: Path) -> list[str]:
    faults = []
    args = ["analyze", "--json", "--player", "rules", "--file", str(path)]

    if marks := CODINGS.get(path.name):
        refusal = run(dooz, *args)
        if refusal.returncode != 2 or f"--marks {marks}" not in refusal.stderr:
            faults.append(f"{path.name}: it was not stopped with --marks {marks}")
        args += ["--marks", marks]

    result = run(dooz, *args)
    found = Counter(json.loads(line)["result"] for line in result.stdout.splitlines())
    expected = ENDGAMES + Counter(ongoing=UNFINISHED.get(path.name, 0))

    if result.returncode != 0 or found != expected:
        faults.append(
            f"{path.name}: {dict(found)}, not {dict(expected)}. {result.stderr}"
        )
    return faults


def check_renju(dooz: str, path: Path) -> list[str]:
    with path.open(newline="") as file:
        rows = list(csv.DictReader(file))

    args = ["analyze", "--json", "--rule", "renju", "--to-move", "x"]
    result = run(dooz, *args, "--player", "rules", "--file", str(path))
    found = {it["position"]: it for it in map(json.loads, result.stdout.splitlines())}

    def name(cell: int) -> str:
        row, column = divmod(cell - 1, 15)
        return f"{chr(ord('a') + column)}{row + 1}"

    faults = [] if rows else [f"{path.name} is empty"]
    for line, row in enumerate(rows, 2):
        analysis = found.get(row["position"])
        cells = analysis and sorted(map(name, analysis["forbidden"]))

        if cells != sorted(row["forbidden"].split()):
            faults.append(f"{path.name}, line {line}: {cells}, not {row['forbidden']}")
    return faults


def main() -> int:
    if len(sys.argv) != 3:
        print(__doc__, file=sys.stderr)
        return 2

    dooz, data = sys.argv[1], Path(sys.argv[2])
    files = sorted((data / "boards").iterdir())

    faults = check_export(dooz, data / "oracle_3x3.csv")
    faults += [fault for path in files for fault in check_boards(dooz, path)]
    faults += check_renju(dooz, data / "gomoku" / "renju-forbidden.csv")
    if not files:
        faults.append(f"{data / 'boards'} is empty")

    if faults:
        print(*faults[:20], f"{len(faults)} faults", sep="\n", file=sys.stderr)
        return 1

    print(
        f"export agrees with the oracle, {len(files)} board files give their counts, "
        "and renju's forbidden cells all agree"
    )
    return 0


if __name__ == "__main__":
    sys.exit(main())
