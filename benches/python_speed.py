"""Times `dooz.verify` on a trivial function, and a Gymnasium step beside PettingZoo's.

pip install ./python pettingzoo pygame
python benches/python_speed.py
"""

import random
import statistics
import time
from collections.abc import Callable
from typing import Any

import dooz
import dooz.gym
import gymnasium
from pettingzoo.classic import tictactoe_v3

GAMES, ROUNDS = 2000, 7


def any_legal(mask: Any) -> int:
    return random.choice(
        [action for action, is_legal in enumerate(mask.tolist()) if is_legal]
    )


def play_dooz(env: Any) -> int:
    """Plays a game as X, and gives the number of steps."""
    _, info = env.reset()
    steps, is_over = 0, False

    while not is_over:
        _, _, is_over, _, info = env.step(any_legal(info["action_mask"]))
        steps += 1
    return steps


def play_pettingzoo(env: Any) -> int:
    """The same: a step is the agent's move and the random reply."""
    env.reset()
    moves = 0

    while True:
        observation, _, is_over, _, _ = env.last()
        if is_over:
            return (moves + 1) // 2
        env.step(any_legal(observation["action_mask"]))
        moves += 1


def microseconds_a_step(play: Callable[[Any], int], env: Any) -> float:
    started = time.perf_counter()
    steps = sum(play(env) for _ in range(GAMES))
    return (time.perf_counter() - started) / steps * 1e6


def milliseconds_to_verify() -> float:
    started = time.perf_counter()
    report = dooz.verify(lambda position: position.moves[0])
    assert report.positions == 4520
    return (time.perf_counter() - started) * 1e3


def main() -> None:
    times = [milliseconds_to_verify() for _ in range(21)]
    print(
        f"verify: median {statistics.median(times):.1f} ms, slowest {max(times):.1f} ms"
    )

    pairs = {
        "as they are usually made": (
            gymnasium.make("Dooz-v0", side="x"),
            tictactoe_v3.env(),
        ),
        "without wrappers": (dooz.gym.DoozEnv(side="x"), tictactoe_v3.raw_env()),
    }
    for name, (ours, theirs) in pairs.items():
        rounds = [
            (
                microseconds_a_step(play_dooz, ours),
                microseconds_a_step(play_pettingzoo, theirs),
            )
            for _ in range(ROUNDS)
        ]
        own, peer = map(statistics.median, zip(*rounds))
        print(
            f"a step, {name}: {own:.1f} µs, PettingZoo {peer:.1f} µs, {peer / own:.1f} times"
        )


if __name__ == "__main__":
    main()
