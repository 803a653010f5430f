import json
import subprocess
import sys

import dooz
import pytest


def test_a_review_is_the_commands():
    review = dooz.review([1, 5, 2, 3, 4, 7])
    command = [sys.executable, "-m", "dooz", "review", "1 5 2 3 4 7", "--json"]
    rows = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()

    for move, row in zip(review.moves, rows, strict=True):
        assert move == {**json.loads(row), "remark": move.remark}

    assert [move.line for move in review.moves if move.decisive] == [[7]]
    assert "BM[2]" in review.sgf and "<svg" in review._repr_svg_()


def test_every_game_of_a_file_is_reviewed(tmp_path):
    file = tmp_path / "games.txt"
    file.write_text("5 2 1 9 7 4 3\n1 5 2 3 4 7\n")

    reviews = dooz.review_all(file)
    assert [review.result for review in reviews] == ["x", "o"]
    assert reviews[1] == dooz.review(str(file), 2)


def test_a_forbidden_move_loses():
    moves = "f8 a1 g8 c1 h6 e1 h7 g1 h8"
    review = dooz.review(moves, size=15, rule="renju", nodes=500)

    assert (review.result, review.moves[-1].foul) == ("o", "double_three")


def test_what_cannot_be_reviewed_is_refused_with_its_place(tmp_path):
    with pytest.raises(ValueError, match=r"game 1: line 1: .*caro.*rule="):
        dooz.review("(;GM[4]RU[caro];B[hh])")
    with pytest.raises(ValueError, match="game 2: move 2"):
        dooz.review_all("5 2 1\n5 5 1\n1 2 3")
    with pytest.raises(FileNotFoundError):
        dooz.review(str(tmp_path / "lost.sgf"))
