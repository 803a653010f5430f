import subprocess
import sys
from importlib.metadata import files
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

FORKING = """
import multiprocessing
import dooz

def first_free(position):
    return position.moves[0]

def work(seed):
    small, five = dict(size=4, k=3), dict(size=9, games=2, seed=seed)
    return [
        dooz.train(seed=seed, games=100).games,
        dooz.train(**five).games,
        dooz.verify("rules").losing_line,
        dooz.verify(first_free, **small).losing_line,
        dooz.match("net", "random").win,
        dooz.match("rules", "mcts:5", games=20, seed=seed).win,
        dooz.match(first_free, "rules", games=20, seed=seed).win,
        dooz.match("engine:30n", "rules", **five).win,
        dooz.match(first_free, "engine:30n", **five).win,
        dooz.solve("x.o/.../...", "net").holds,
        dooz.solve("x.o/.../...", first_free).holds,
        dooz.analyze("x../.../...").move,
        dooz.Player("minimax")(dooz.Position("xx./oo./...")),
        len(dooz.solved(classes=True).values),
    ]

here = [work(1), work(2)]
with multiprocessing.get_context("fork").Pool(2) as pool:
    assert pool.map_async(work, [1, 2]).get(timeout=300) == here
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not fork")
def test_every_call_works_in_a_process_that_was_forked_after_it():
    subprocess.run([sys.executable, "-c", FORKING], check=True)


def test_the_wheel_has_the_projects_licences():
    shipped = {it.name: it.read_text() for it in files("dooz") if "LICENSE" in it.name}

    assert shipped == {it.name: it.read_text() for it in ROOT.glob("LICENSE-*")}
    assert len(shipped) == 3
