"""Trains a small numpy network on the solved game, and has dooz prove or refute it as it learns."""

import dooz
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

HIDDEN, RATE, MOMENTUM = 96, 1.0, 0.9
STEPS, STEPS_BETWEEN_CHECKS = 3000, 50


def features(boards: NDArray[np.int8]) -> Floats:
    """For each cell: is it the mover's, the opponent's, or free?"""
    cells = boards.reshape(-1, 9)
    return np.hstack([cells == 1, cells == -1, cells == 0]).astype(float)


game = dooz.solved(ongoing=True)
inputs = features(game.boards * game.to_move[:, None, None])

random = np.random.default_rng(1)
weights = [random.normal(0, 0.3, (27, HIDDEN)), np.zeros((HIDDEN, 9))]
speeds = [np.zeros_like(matrix) for matrix in weights]


def forward(inputs: Floats) -> tuple[Floats, Floats]:
    hidden = np.maximum(inputs @ weights[0], 0)
    return hidden, np.where(inputs[:, 18:] == 1, hidden @ weights[1], -np.inf)


def player(position: dooz.Position) -> int:
    _, scores = forward(features(position.array(position.to_move)))
    return int(scores.argmax()) + 1


def learn() -> None:
    """One step towards putting all of the softmax's chance on optimal moves."""
    hidden, scores = forward(inputs)
    chances = np.exp(scores - scores.max(axis=1, keepdims=True))
    wanted = chances * game.optimal

    slopes = chances / chances.sum(axis=1, keepdims=True) - wanted / wanted.sum(
        axis=1, keepdims=True
    )
    gradients = [inputs.T @ (slopes @ weights[1].T * (hidden > 0)), hidden.T @ slopes]

    for matrix, speed, gradient in zip(weights, speeds, gradients):
        speed[:] = MOMENTUM * speed - RATE * gradient / len(inputs)
        matrix += speed


for step in range(0, STEPS, STEPS_BETWEEN_CHECKS):
    report = dooz.verify(player)
    verdict = (
        "proved unbeatable" if report.unbeatable else f"loses to {report.losing_line}"
    )
    print(
        f"step {step}: optimal in {report.optimal} of {report.positions} positions, {verdict}"
    )

    if report.unbeatable:
        break
    for _ in range(STEPS_BETWEEN_CHECKS):
        learn()
