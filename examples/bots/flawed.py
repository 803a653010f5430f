"""A bot that looks sound: it wins, blocks, then takes the centre, a corner or an edge.

It can be beaten all the same. docs/bots.md takes it from its refutation to a proof.
"""

import sys

ROWS = [(0, 1, 2), (3, 4, 5), (6, 7, 8)]
COLUMNS = [(0, 3, 6), (1, 4, 7), (2, 5, 8)]
DIAGONALS = [(0, 4, 8), (2, 4, 6)]
CENTRE, CORNERS, EDGES = [4], [0, 2, 6, 8], [1, 3, 5, 7]


def cells_that_make(count: int, board: str, mark: str) -> list[int]:
    """The free cells that give `mark` this many in an open line, once for each line."""
    cells = []
    for line in ROWS + COLUMNS + DIAGONALS:
        free = [cell for cell in line if board[cell] == "."]
        own = [cell for cell in line if board[cell] == mark]
        if len(own) == count - 1 and len(own) + len(free) == 3:
            cells += free
    return cells


def choose(board: str, me: str) -> int:
    you = "o" if me == "x" else "x"

    wishes = cells_that_make(3, board, me) + cells_that_make(3, board, you)
    wishes += CENTRE + CORNERS + EDGES
    return next(cell for cell in wishes if board[cell] == ".")


for question in sys.stdin:
    rows, side = question.split()
    print(choose(rows.replace("/", ""), side) + 1, flush=True)
