import copy
import pickle
from xml.etree import ElementTree

import dooz
import numpy as np
import pytest


@pytest.mark.parametrize(
    "board",
    [
        "xo./.x./...",
        ["X", "O", " ", " ", "X", " ", " ", " ", " "],
        [["X", "O", None], [None, "X", None], [None, None, None]],
        np.array([[1, -1, 0], [0, 1, 0], [0, 0, 0]], dtype=np.float32),
        dooz.Position().play(1, "b1", np.int64(5)),
    ],
)
def test_a_position_is_read_from_what_people_have(board):
    position = dooz.Position(board)

    assert (str(position), position.to_move) == ("xo./.x./...", "o")
    assert position.moves == [3, 4, 6, 7, 8, 9]
    assert {position: 1}[dooz.Position("xo./.x./...")] == 1


def test_arrays_show_either_side():
    position = dooz.Position("xo../..../....", k=4)

    assert np.asarray(position).tolist()[0] == [1, -1, 0, 0]
    assert position.array("o").tolist()[0] == [-1, 1, 0, 0]
    assert position.mask().tolist() == [0, 0] + [1] * 10


def test_the_rule_decides_an_overline():
    moves = "a1 a9 b1 c9 c1 e9 e1 g9 f1 i9 d1"

    assert dooz.Position(moves, size=15).result == "x"
    assert dooz.Position(moves, size=15, rule="standard").result == "ongoing"


@pytest.mark.parametrize(
    "position",
    [
        dooz.Position(to_move="o"),
        dooz.Position("xxx/oo./..."),
        dooz.Position("h8 i9", size=(15, 20), rule="standard"),
    ],
)
def test_a_position_survives_pickling_and_draws_itself(position):
    assert pickle.loads(pickle.dumps(position)) == position == copy.deepcopy(position)
    assert ElementTree.fromstring(position._repr_svg_()).tag.endswith("svg")


@pytest.mark.parametrize(
    ("make", "error", "words"),
    [
        (lambda: dooz.Position("xxx/.../..."), ValueError, "counts are off"),
        (lambda: dooz.Position("xxx./ooo./xx../oo.."), ValueError, "give k=4"),
        (lambda: dooz.Position("h8 i9"), ValueError, "with size="),
        (lambda: dooz.Position(size=30), ValueError, "1 to 20"),
        (lambda: dooz.Position().play(0), ValueError, "count from 1"),
        (lambda: dooz.Position().play(5, 5), ValueError, "not a free cell"),
        (lambda: dooz.Position().play((1, 1)), TypeError, "no cell"),
        (lambda: dooz.Position("xxx/oo./...").play(9), ValueError, "is over"),
        (lambda: dooz.solved(5), ValueError, "too many positions"),
    ],
)
def test_bad_input_names_its_cause(make, error, words):
    with pytest.raises(error, match=words):
        make()


def test_analyze_compares_moves_and_knows_forbidden_cells():
    block = dooz.analyze("xx./.o./...", top=2)

    assert [(it.move, it.value) for it in block.candidates] == [
        (3, "draw"),
        (4, "loss"),
    ]
    assert block.threat.line == [3] and len(block.threat.losing) == 5
    assert dooz.analyze("xx./.o./...").candidates is block.forbidden is None

    renju = dooz.Position("f8a1g8a3h9a5h10o1", size=15, rule="renju")
    found = dooz.analyze(renju, "engine:200n", top=3)

    assert (found.forbidden, found.fouls) == ([113], ["double_three"])
    assert len(found.candidates) == 3 and found.candidates[0].move == found.move

    with pytest.raises(ValueError, match="top goes from 1 to 400"):
        dooz.analyze(renju, top=0)


def test_the_solved_game_agrees_with_analyze():
    game = dooz.solved()

    assert game.boards.shape == (5478, 3, 3)
    assert len(dooz.solved(classes=True, ongoing=True).values) == 627

    for board, mover, value, optimal, sharp in list(zip(*game))[::50]:
        position = dooz.Position(board)
        analysis = dooz.analyze(position)

        assert mover == {"x": 1, "o": -1}[position.to_move]
        assert (
            value
            == {"win": 1, "draw": 0, "loss": -1, None: -(position.result != "draw")}[
                analysis.value
            ]
        )
        assert (np.flatnonzero(optimal) + 1).tolist() == (analysis.optimal or [])
        assert (np.flatnonzero(sharp) + 1).tolist() == (analysis.sharp or [])
