"""Sets dooz's Monte Carlo search beside OpenSpiel's C++ bot, on one thread each.

Both run whole searches from the empty board, with the same number of playouts, the
same exploration constant, one random playout a leaf and no solver. Each figure comes
from the median search. Needs `pip install open_spiel`; exits with 1 if a target is missed.
"""

import csv
import statistics
import subprocess
import sys
import time
from pathlib import Path

import pyspiel

SECONDS_FOR_EACH = 1.0
LEAST_SEARCHES = 3
MEMORY_MB = 1024

# The speed-up to reach, by the board's side.
TARGETS = {3: 3, 8: 50}


def dooz_rows() -> list[dict[str, str]]:
    """Runs the Rust benchmark, which also sets the work."""
    output = subprocess.run(
        ["cargo", "bench", "--quiet", "--bench", "mcts"],
        cwd=Path(__file__).parent.parent,
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    ).stdout
    return list(csv.DictReader(output.splitlines(), delimiter="\t"))


def openspiel_rate(side: int, k: int, playouts: int, exploration: float) -> float:
    """OpenSpiel's playouts a second. On 3x3 it gets its own, faster, tic-tac-toe."""
    if (side, k) == (3, 3):
        game = pyspiel.load_game("tic_tac_toe")
    else:
        game = pyspiel.load_game("mnk", {"m": side, "n": side, "k": k})

    state = game.new_initial_state()
    times: list[float] = []

    while len(times) < LEAST_SEARCHES or sum(times) < SECONDS_FOR_EACH:
        seed = len(times)
        evaluator = pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=seed)
        bot = pyspiel.MCTSBot(
            game,
            evaluator,
            uct_c=exploration,
            max_simulations=playouts,
            max_memory_mb=MEMORY_MB,
            solve=False,
            seed=seed,
            verbose=False,
        )

        started = time.perf_counter()
        bot.step(state)
        times.append(time.perf_counter() - started)

    return playouts / statistics.median(times)


def main() -> int:
    """Prints a Markdown table of playouts a second."""
    rows = dooz_rows()
    all_met = True

    print("| Board | Playouts a search | dooz | OpenSpiel | Ratio | Target |")
    print("| --- | --- | --- | --- | --- | --- |")

    for row in rows:
        side, k, playouts = int(row["side"]), int(row["k"]), int(row["playouts"])
        ours = float(row["playouts_per_second"])
        theirs = openspiel_rate(side, k, playouts, float(row["exploration"]))

        all_met &= ours / theirs >= TARGETS[side]
        print(
            f"| {side}x{side} k{k} | {playouts:,} | {ours:,.0f} | {theirs:,.0f} "
            f"| {ours / theirs:.1f}x | {TARGETS[side]}x |"
        )

    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
