"""Checks that examples/play_from_json.py makes the net's move in all 4,520 positions.

Usage: python3 .ci/check_python_player.py DOOZ_BINARY
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

EXAMPLE = Path(__file__).resolve().parent.parent / "examples" / "play_from_json.py"
ROWS = [(0, 1, 2), (3, 4, 5), (6, 7, 8)]
LINES = [*ROWS, *zip(*ROWS), (0, 4, 8), (2, 4, 6)]

# The flags that train each net. Half-trained nets matter: their moves are not minimax's.
NETS = {
    "built in": None,
    "trained": "--seed 7",
    "untrained": "--games 0",
    "single layer": "--hidden 0 --games 500",
    "half-trained from random weights": "--hidden 5 --init random --games 60",
}


def unfinished_positions() -> list[str]:
    """Every position with a move to make, as a line of the exec: protocol."""
    lines = []
    boards = {"." * 9}

    for mark in "xoxoxoxox":
        going_on = sorted(board for board in boards if not has_line(board))
        lines += [f"{board[:3]}/{board[3:6]}/{board[6:]} {mark}" for board in going_on]
        boards = {
            board[:cell] + mark + board[cell + 1 :]
            for board in going_on
            for cell in range(9)
            if board[cell] == "."
        }
    return lines


def has_line(board: str) -> bool:
    return any(board[a] == board[b] == board[c] != "." for a, b, c in LINES)


def run(command: list[str], folder: Path, given: str = "") -> str:
    done = subprocess.run(
        command,
        cwd=folder,
        input=given,
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
    )
    if done.returncode != 0:
        sys.exit(f"{' '.join(command)} exited with {done.returncode}:\n{done.stderr}")
    return done.stdout


def differences(
    dooz: str, flags: str | None, positions: list[str], folder: Path
) -> list[str]:
    """In an empty folder `net` is the built-in net, and after `train` it is the trained one."""
    if flags is not None:
        run([dooz, "train", "--no-plot", *flags.split()], folder)

    weights = run([dooz, "inspect", "--json"], folder)
    if ("built in" in json.loads(weights)["model"]) != (flags is None):
        sys.exit("inspect showed another net than the one to check")

    asked = "\n".join(positions) + "\n"
    (folder / "net.json").write_text(weights)
    (folder / "positions.txt").write_text(asked)

    analyses = run(
        [dooz, "analyze", "--file", "positions.txt", "--json"], folder
    ).splitlines()
    nets_moves = [json.loads(analysis)["move"] for analysis in analyses]
    answers = run([sys.executable, str(EXAMPLE), "net.json"], folder, asked).split()

    return [
        f"{position}: the net plays {move}, and Python {answer}"
        for position, move, answer in zip(positions, nets_moves, answers, strict=True)
        if move != int(answer)
    ]


def main() -> None:
    dooz = shutil.which(sys.argv[1]) if len(sys.argv) == 2 else None
    if dooz is None:
        sys.exit("give the path of the dooz binary")

    positions = unfinished_positions()
    if len(positions) != 4520:
        sys.exit(f"found {len(positions)} positions, not 4520")

    for name, flags in NETS.items():
        with tempfile.TemporaryDirectory() as folder:
            wrong = differences(
                str(Path(dooz).resolve()), flags, positions, Path(folder)
            )
        if wrong:
            sys.exit(f"{name}: {len(wrong)} moves differ, such as {wrong[0]}")
        print(f"{name}: the same move in all {len(positions)} positions")


if __name__ == "__main__":
    main()
