"""Plays the 3x3 net's moves from its weights alone: one forward pass, and no search.

    dooz inspect --json > net.json
    dooz verify 'exec:python3 examples/play_from_json.py net.json' --require sharp

For each line such as "xo./.x./... o" it prints a cell.
"""

import json
import sys
from pathlib import Path

Vector = list[float]
Weights = dict[str, list[Vector]]

ROWS = [(0, 1, 2), (3, 4, 5), (6, 7, 8)]
LINES = [*ROWS, *zip(*ROWS), (0, 4, 8), (2, 4, 6)]
TIE = 1e-4

# The eight ways to turn or mirror the board. Each lists the cell that lands in each place.
TURNS = [
    [0, 1, 2, 3, 4, 5, 6, 7, 8],
    [2, 1, 0, 5, 4, 3, 8, 7, 6],
    [6, 7, 8, 3, 4, 5, 0, 1, 2],
    [8, 7, 6, 5, 4, 3, 2, 1, 0],
    [0, 3, 6, 1, 4, 7, 2, 5, 8],
    [2, 5, 8, 1, 4, 7, 0, 3, 6],
    [6, 3, 0, 7, 4, 1, 8, 5, 2],
    [8, 5, 2, 7, 4, 1, 6, 3, 0],
]


def dot(first: Vector, second: Vector) -> float:
    return sum(x * y for x, y in zip(first, second))


def layer(inputs: Vector, matrix: list[Vector], bias: Vector) -> Vector:
    return [dot(inputs, column) + b for *column, b in zip(*matrix, bias)]


def detectors(cells: Vector, cell: int) -> Vector:
    """What the six fixed line detectors read at a cell: win, block, position and open lines."""
    lines = [[cells[index] for index in line] for line in LINES if cell in line]
    marks = [(line.count(1), line.count(-1)) for line in lines]
    open_lines = [marks.count(kind) for kind in [(0, 0), (1, 0), (0, 1)]]
    return [(2, 0) in marks, (0, 2) in marks, len(lines) / len(LINES), *open_lines]


def forward(weights: Weights, cells: Vector) -> Vector:
    """Each cell's score. A cell is +1 for the mover's mark, -1 for the other's, 0 if empty."""
    units = cells
    if "input" in weights:  # a single-layer net has no hidden units
        sums = layer(cells, weights["input"], weights["input_bias"][0])
        units = [max(0.0, x) for x in sums]

    scores = layer(units, weights["output"], weights["output_bias"][0])
    for cell in range(9):
        scores[cell] += dot(weights["rules"][0], detectors(cells, cell))
    return scores


def choose(weights: Weights, cells: Vector) -> int:
    """The net's move, from 0."""

    def as_numbers(turn: list[int]) -> list[int]:
        return [
            sum(2**i for i in range(9) if cells[turn[i]] == side) for side in (1, -1)
        ]

    # The net sees one orientation: that in which the marks, read as binary numbers, are least.
    least = min(map(as_numbers, TURNS))
    turns = [turn for turn in TURNS if as_numbers(turn) == least]
    seen = forward(weights, [cells[cell] for cell in turns[0]])

    # A symmetric position gets there by several turns, and a cell takes its best score.
    free = [cell for cell in range(9) if cells[cell] == 0]
    scores = {cell: max(seen[turn.index(cell)] for turn in turns) for cell in free}
    return min(cell for cell in free if scores[cell] >= max(scores.values()) - TIE)


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit("give the file that `dooz inspect --json > net.json` wrote")

    model = json.loads(Path(sys.argv[1]).read_bytes())
    if (model["board"], model["learner"]) != ("3x3 k3", "perceptron"):
        sys.exit("this program plays only a perceptron for 3x3 k3")
    if not all(model["recipe"].get(aid, True) for aid in ("detectors", "symmetry")):
        sys.exit("this program plays only a net with its detectors and its symmetry")

    for line in sys.stdin:
        rows, me = line.split()
        marks = rows.replace("/", "")
        cells = [0.0 if mark == "." else 1.0 if mark == me else -1.0 for mark in marks]
        print(choose(model["weights"], cells) + 1, flush=True)


if __name__ == "__main__":
    main()
