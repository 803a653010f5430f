"""A bot to start from. Check it with: dooz verify 'exec:python3 starter.py'"""

import sys

for line in sys.stdin:  # such as "xo./.x./... o"
    rows, me = line.split()
    board = rows.replace("/", "")  # a character for each cell: x, o or .
    free = [index for index, mark in enumerate(board) if mark == "."]
    move = free[0]  # your idea goes here
    print(move + 1, flush=True)  # cells count from 1
