import json
import pickle
import subprocess
import sys
from pathlib import Path

import dooz
import numpy as np
import pandas as pd
import pytest


def command(*arguments):
    program = Path(sys.executable).with_name("dooz")
    return subprocess.run(
        [program, *arguments], capture_output=True, text=True, check=False
    )


def test_training_gives_the_commands_model(tmp_path):
    model = dooz.train(seed=3, hidden=12)
    command("train", "--seed", "3", "--hidden", "12", "--out", tmp_path / "theirs.dooz")

    assert model == dooz.load(tmp_path / "theirs.dooz") == dooz.train(**model.recipe)
    assert model != dooz.train(seed=4, hidden=12)

    log = pd.DataFrame(model.log)
    saved = pd.read_csv(tmp_path / "theirs.csv")[log.columns]
    assert np.allclose(log, saved, atol=1e-5)
    assert "Sharp moves" in model._repr_svg_()


def test_a_saved_model_opens_in_the_command_with_the_same_weights(tmp_path):
    model = dooz.train()
    model.save(tmp_path / "mine.dooz")
    shown = json.loads(command("inspect", tmp_path / "mine.dooz", "--json").stdout)

    assert model.weights.keys() == shown["weights"].keys()
    for name, matrix in model.weights.items():
        assert np.array_equal(
            matrix, np.array(shown["weights"][name], dtype=np.float32)
        )
    assert pickle.loads(pickle.dumps(model)) == model


def test_saving_keeps_what_it_replaces(tmp_path):
    first, path = dooz.train(games=10), tmp_path / "mine.dooz"

    assert first.save(path) is None
    assert dooz.load(dooz.train(games=20).save(path)) == first
    assert dooz.load(path).games == 20

    path.write_text("mine")
    assert first.save(path, force=True).read_text() == "mine"


def test_the_command_keeps_its_exit_codes():
    codes = [
        command(*it).returncode for it in (["verify"], ["verify", "rules"], ["oops"])
    ]
    assert codes == [0, 1, 2]


def test_resuming_equals_one_long_run():
    resumed = dooz.train(resume=dooz.train(games=100), games=300)
    assert resumed.weights.keys() and resumed.games == 300

    for name, matrix in dooz.train(games=300).weights.items():
        assert np.array_equal(matrix, resumed.weights[name])


@pytest.mark.parametrize("learner", ["perceptron", "paths", "q"])
def test_a_batch_is_scored_as_each_position_is_played(learner):
    model, game = (
        dooz.train(learner=learner, games=200),
        dooz.solved(classes=True, ongoing=True),
    )
    scores, moves = model.scores(game.boards), model.moves(game.boards)

    assert sum(matrix.size for matrix in model.weights.values()) == model.parameters
    assert np.array_equal(np.isinf(scores), game.boards.reshape(-1, 9) != 0)
    assert np.allclose(scores[np.arange(627), moves - 1], scores.max(axis=1), atol=1e-3)
    assert moves.tolist() == [model(dooz.Position(board)) for board in game.boards]


def test_a_net_for_five_in_a_row_blocks_and_guides_an_engine():
    model = dooz.load("15x15-k5")
    four = dooz.Position("h8 g8 i8 a1 j8 a3 k8", size=15)

    assert model.moves([four]).tolist() == [7 * 15 + 12]
    assert model.scores([four.array()]).shape == (1, 225)
    assert (
        dooz.match(dooz.Player("engine:300n", model), "rules", size=15, games=2).win
        == 1
    )


def test_a_missed_goal_warns():
    with pytest.warns(RuntimeWarning, match="not met"):
        assert dooz.train(learner="classic", max_games=50).games == 50


def test_bad_input_loses_nothing(tmp_path):
    (tmp_path / "essay.txt").write_text("mine")

    with pytest.raises(FileExistsError):
        dooz.train().save(tmp_path / "essay.txt")
    with pytest.raises(FileNotFoundError):
        dooz.load(tmp_path / "none.dooz")
    with pytest.raises(ValueError, match="not a dooz model"):
        dooz.load(tmp_path / "essay.txt")
    with pytest.raises(ValueError, match="hiden"):
        dooz.train(hiden=3)
    with pytest.raises(ValueError, match="4x4"):
        dooz.train().scores([dooz.Position(size=4)])

    assert (tmp_path / "essay.txt").read_text() == "mine"
