"""Time a tuned PyTorch fit of tic-tac-toe, as the peer of `cargo bench --bench train`.

A 9-64-9 network is fitted to the optimal moves of all 4,520 positions, with the same
loss as dooz, on one thread, until its move is optimal everywhere. The labels come
ready-made, and neither they nor start-up are timed.

    pip install torch
    dooz export --ongoing | python benches/pytorch_fit.py
"""

import csv
import statistics
import sys
import time

import torch

SEEDS = 20
HIDDEN = 64
LEARNING_RATE = 0.1
BATCH = 1024
MAX_EPOCHS = 1000


def read_positions() -> tuple[torch.Tensor, torch.Tensor]:
    """The cells as the mover sees them, and which moves are optimal."""
    cells, optimal = [], []

    for row in csv.DictReader(sys.stdin):
        sign = 1.0 if row["to_move"] == "x" else -1.0
        cells.append([sign * int(row[f"c{cell}"]) for cell in range(1, 10)])
        optimal.append([str(cell) in row["optimal"].split() for cell in range(1, 10)])

    return torch.tensor(cells), torch.tensor(optimal)


def fit(cells: torch.Tensor, optimal: torch.Tensor, seed: int) -> float:
    """The seconds until every move is optimal."""
    torch.manual_seed(seed)
    net = torch.nn.Sequential(
        torch.nn.Linear(9, HIDDEN), torch.nn.ReLU(), torch.nn.Linear(HIDDEN, 9)
    )
    adam = torch.optim.Adam(net.parameters(), lr=LEARNING_RATE, fused=True)
    illegal = torch.where(cells == 0, 0.0, -1e9)
    wrong = torch.where(optimal, 0.0, -1e9)
    started = time.perf_counter()

    for _ in range(MAX_EPOCHS):
        for batch in torch.randperm(len(cells)).split(BATCH):
            scores = net(cells[batch])
            on_legal = (scores + illegal[batch]).logsumexp(dim=1)
            on_optimal = (scores + wrong[batch]).logsumexp(dim=1)

            adam.zero_grad()
            (on_legal - on_optimal).mean().backward()
            adam.step()

        with torch.no_grad():
            moves = (net(cells) + illegal).argmax(dim=1, keepdim=True)
        if optimal.gather(1, moves).all():
            return time.perf_counter() - started

    return float("inf")


def main() -> None:
    torch.set_num_threads(1)
    cells, optimal = read_positions()

    # The first fit pays for PyTorch's lazy start-up.
    fit(cells, optimal, seed=0)
    seconds = [fit(cells, optimal, seed) for seed in range(1, SEEDS + 1)]

    print(f"PyTorch {torch.__version__}, {len(cells)} positions, {SEEDS} seeds")
    print(f"median  {statistics.median(seconds) * 1000:.1f} ms")
    print(f"fastest {min(seconds) * 1000:.1f} ms")


if __name__ == "__main__":
    main()
