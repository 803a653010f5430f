"""Sets dooz's Q-learner beside OpenSpiel's: the processor time until each is unbeatable on 3x3.

dooz's time is that of one whole command over 100 seeds, with its reviews and its log,
divided by 100. OpenSpiel's counts only its games, and none of the checks between them.
Exits with 1 if the target is missed.

    pip install open_spiel
    cargo build --release
    python benches/openspiel_q.py target/release/dooz
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pyspiel
from open_spiel.python import rl_environment, rl_tools
from open_spiel.python.algorithms.tabular_qlearner import QLearner

TARGET = 500
SEEDS = 100
PEER_SEEDS = 5
GAMES_BETWEEN_CHECKS = 500
MOST_SECONDS = 120.0

# The quickest settings that were found. Its own are 0.1, 0.2 and 1.
STEP_SIZE = 0.9
EXPLORATION = 0.2
DISCOUNT = 1.0


def dooz_seconds(dooz: str) -> float:
    """The mean over the seeds. The command fails unless every seed is proved."""
    before = os.times()
    with tempfile.TemporaryDirectory() as folder:
        output = subprocess.run(
            [dooz, "train", "--learner", "q", "--seeds", str(SEEDS), "--json"]
            + ["--no-plot", "--out", str(Path(folder) / "q.dooz")],
            stdout=subprocess.PIPE,
            check=True,
        ).stdout
    after = os.times()

    seconds = after.children_user - before.children_user
    seconds += after.children_system - before.children_system
    runs = [json.loads(line) for line in output.splitlines()]
    proved = sum(run["goal_met"] for run in runs)
    games = statistics.median(run["games"] for run in runs)

    print(f"dooz: {proved} of {SEEDS} seeds proved, a median of {games:,.0f} games")
    return seconds / SEEDS


def can_lose(agent: QLearner, side: int, state: pyspiel.State, seen: set[str]) -> bool:
    """Whether any replies beat any of the agent's best moves."""
    if state.is_terminal():
        return bool(state.returns()[side] < 0)
    if str(state) in seen:
        return False
    seen.add(str(state))

    moves = state.legal_actions()
    if state.current_player() == side:
        view = {"info_state": [state.observation_tensor(side)] * 2}
        view["legal_actions"] = [moves] * 2
        step = rl_environment.TimeStep(view, None, None, rl_environment.StepType.MID)
        chances = agent.step(step, is_evaluation=True).probs
        moves = [move for move in moves if chances[move] > 0]

    return any(can_lose(agent, side, state.child(move), seen) for move in moves)


def openspiel_seconds(seed: int) -> float:
    """Self-play as in its own example. A run that is cut off counts as if it had got there."""
    np.random.seed(seed)
    environment = rl_environment.Environment("tic_tac_toe")
    start = environment.game.new_initial_state()
    exploration = rl_tools.ConstantSchedule(EXPLORATION)
    agents = [QLearner(side, 9, STEP_SIZE, exploration, DISCOUNT) for side in (0, 1)]
    seconds, games, is_beaten = 0.0, 0, True

    while is_beaten and seconds < MOST_SECONDS:
        started = time.process_time()
        for _ in range(GAMES_BETWEEN_CHECKS):
            step = environment.reset()
            while not step.last():
                mover = agents[step.observations["current_player"]]
                step = environment.step([mover.step(step).action])
            for agent in agents:
                agent.step(step)

        seconds += time.process_time() - started
        games += GAMES_BETWEEN_CHECKS
        is_beaten = any(can_lose(agents[side], side, start, set()) for side in (0, 1))

    verdict = "still beaten" if is_beaten else "unbeatable"
    print(f"OpenSpiel, seed {seed}: {verdict} after {games:,} games, {seconds:.1f} s")
    return seconds


def main() -> int:
    if len(sys.argv) != 2:
        sys.exit("give the path of the dooz binary")

    ours = dooz_seconds(sys.argv[1])
    theirs = statistics.median(map(openspiel_seconds, range(1, PEER_SEEDS + 1)))

    print(f"dooz {ours * 1000:.1f} ms, OpenSpiel {theirs:.1f} s")
    print(f"{theirs / ours:,.0f} times sooner; the target is {TARGET}")
    return 0 if theirs / ours >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
