import pickle

import dooz
import pytest

FORK = dooz.Position("i8 a1 j8 c1 h9 e1 h10 g1", size=15, rule="renju")
H8 = 113


def test_a_forbidden_cell_has_its_reason_and_is_no_move():
    assert (FORK.rule, FORK.forbidden) == ("renju", {H8: "two threes"})
    assert H8 not in FORK.moves and not FORK.mask()[H8 - 1]
    assert dooz.load("15x15-k5").moves([FORK])[0] != H8

    with pytest.raises(ValueError, match="h8 is forbidden .* two threes"):
        FORK.play("h8")


def test_a_pass_gives_the_turn_away():
    passed = FORK.play("pass")

    assert (str(passed), passed.to_move, passed.forbidden) == (str(FORK), "o", {})
    assert H8 in passed.moves

    uneven = passed.play("o1", "pass", "o3", "pass")
    won = uneven.play("o2", "pass", "o4", "pass", "o5")
    assert won.result == "o"
    assert pickle.loads(pickle.dumps([uneven, won])) == [uneven, won]

    with pytest.raises(ValueError, match="only five in a row"):
        dooz.Position().play("pass")


def test_a_function_that_keeps_to_its_moves_plays_renju():
    result = dooz.match(
        lambda position: position.moves[0], "rules", size=9, rule="renju", games=2
    )

    assert (result.board, result.games) == ("9x9 k5 renju", 2)
    assert not any(result.forfeits.values())


def test_a_functions_forbidden_move_loses_its_game():
    terms = {"size": 15, "rule": "renju", "games": 1, "openings": ["i8a1j8c1h9e1h10g1"]}
    result = dooz.match(lambda _: "h8", "rules", **terms)

    assert (result.loss, result.forfeits.a) == (1, 1)
    with pytest.raises(dooz.PlayerError, match="two threes"):
        dooz.analyze(FORK, lambda _: "h8")


@pytest.mark.parametrize(
    ("size", "rule", "words"),
    [(8, "renju", "side over 8"), (15, "caro", '"caro"'), (15, "rif", '"rif"')],
)
def test_what_is_not_played_is_refused(size, rule, words):
    with pytest.raises(ValueError, match=words):
        dooz.Position(size=size, rule=rule)
