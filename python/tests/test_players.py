import doctest
import os
import random
import signal
import threading

import dooz
import pytest

NET = dooz.load("3x3-k3")


def first_free(position):
    return position.moves[0]


def perfect(position):
    return NET(position)


def test_the_modules_own_example():
    assert doctest.testmod(dooz) == (0, 3)


def test_a_function_is_proved_or_gets_its_losing_game():
    proof, refutation = dooz.verify(perfect, require="sharp"), dooz.verify(first_free)

    assert proof and (proof.positions, proof.sharp) == (4520, 4520)
    assert proof.vs_random.x.loss == proof["vs_random"]["o"]["loss"] == 0
    assert not refutation and refutation.unbeatable is False
    assert dooz.Position().play(*refutation.losing_line).result == "x"
    assert "<svg" in refutation._repr_svg_()


def test_a_function_that_varies_is_never_proved():
    game = dooz.solved(ongoing=True)
    best = {
        board.tobytes(): row.nonzero()[0] + 1
        for board, row in zip(game.boards, game.optimal)
    }
    lots = random.Random(1)

    report = dooz.verify(lambda position: lots.choice(best[position.array().tobytes()]))
    assert (report.unbeatable, report.undecided, report.optimal) == (
        None,
        "sample",
        4520,
    )


def test_names_models_and_sides():
    assert dooz.verify(dooz.train()).unbeatable
    assert not dooz.verify("rules") and dooz.verify("rules", side="x")
    assert dooz.match(NET, "random").x.win == pytest.approx(191 / 192)
    assert dooz.match(perfect, first_free, games=10, opening=0).loss == 0
    assert dooz.analyze("xx./oo./...", first_free).move == 3


def test_solve_by_fours_says_yes_or_no():
    three = dooz.solve("x: h8 i8 j8 o: a1, x to move", by="fours", rule="renju")
    twos = dooz.solve("h8a1i8o1j9a15j10o15", by="fours", size=15)

    assert (three.value, three.wins_by_fours) == ("win", True)
    assert (twos.value, twos.wins_by_fours) == (None, False)

    with pytest.raises(ValueError, match="five in a row"):
        dooz.solve(by="fours")
    with pytest.raises(ValueError, match="threes"):
        dooz.solve(size=15, by="threes")


def test_solve_holds_a_player_to_the_value():
    won = "x.o/.../..."

    assert dooz.solve(won, perfect).holds is True
    assert dooz.solve(size=4, k=4).value == "draw"
    assert dooz.solve("h8a1i8o1j8a15", size=15).value == "win"

    missed = dooz.solve(won, first_free)
    assert (missed.value, missed.player_move, missed.holds) == ("win", 2, False)
    assert dooz.Position(won).play(*missed.losing_line).result in ("o", "draw")


def test_results_say_which_game_they_are_about():
    game = {"size": 9, "rule": "standard"}
    won = dooz.Position("a1 a9 b1 c9 c1 e9 d1 g9", **game)
    solution = dooz.solve(won)

    assert solution.seconds >= 0
    assert solution.board == dooz.analyze(won, "rules").board == "9x9 k5 standard"
    assert dooz.match("rules", "random", games=2, **game).board == "9x9 k5 standard"
    assert dooz.verify(first_free, **game).board == "9x9 k5 standard"


CALLS = [
    dooz.verify,
    lambda player: dooz.verify(player, size=4, k=4),
    lambda player: dooz.verify(player, size=15),
    lambda player: dooz.match("random", player),
    lambda player: dooz.match(player, "rules", size=15),
    lambda player: dooz.analyze("x../.../...", player),
    lambda player: dooz.solve("x../.../...", player),
]


@pytest.mark.parametrize("call", CALLS)
def test_an_exception_comes_back_as_itself_from_the_callers_thread(call):
    mine, threads = LookupError("mine"), set()

    def broken(_):
        threads.add(threading.current_thread())
        raise mine

    with pytest.raises(LookupError) as caught:
        call(broken)
    assert caught.value is mine
    assert threads == {threading.current_thread()}


def test_a_late_exception_keeps_the_refutation():
    def fragile(position):
        return {".o./x.x/.o.": None}.get(str(position), position.moves[0])

    with pytest.raises(TypeError, match="None is no cell") as caught:
        dooz.verify(fragile)
    assert caught.value.report.losing_line == dooz.verify(first_free).losing_line


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: dooz.verify(lambda position: 0), ValueError, "count from 1"),
        (lambda: dooz.verify(5), TypeError, "a player is"),
        (lambda: dooz.verify("nobody"), ValueError, "no such file or player"),
        (lambda: dooz.verify("exec:false"), dooz.PlayerError, "crashed"),
        (lambda: dooz.verify(size=15, side="o"), ValueError, "leave out side="),
        (
            lambda: dooz.verify("exec:sleep 60", move_time=0.1),
            dooz.PlayerError,
            "allow more with move_time=",
        ),
        (lambda: dooz.verify(NET, size=4), ValueError, "leave out size="),
        (lambda: dooz.verify(time_limit=float("nan")), ValueError, "time_limit"),
        (lambda: dooz.match("rules", "random", games=0), ValueError, "games"),
    ],
)
def test_errors_are_pythons(call, error, words):
    with pytest.raises(error, match=words):
        call()


@pytest.mark.parametrize(
    "call",
    [
        lambda: dooz.train(size=15, time_limit=600),
        lambda: dooz.solve(size=8, k=5, time_limit=600),
        lambda: dooz.match(first_free, "engine:600s", size=15, opening=0),
        lambda: dooz.verify("mcts:100000000"),
        lambda: dooz.Player("engine:600s")(dooz.Position("h8 i9", size=15)),
        lambda: dooz.Player("minimax")(dooz.Position(size=8, k=5)),
        lambda: dooz.Player("mcts:1000000000")(dooz.Position(size=8, k=5)),
    ],
)
def test_a_long_call_lets_another_thread_run_and_answers_its_ctrl_c(call):
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT))
    timer.start()

    try:
        with pytest.raises(KeyboardInterrupt):
            call()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, earlier)


def test_a_player_moves_again_after_a_signals_exception():
    def ring(*_):
        raise TimeoutError

    player, earlier = dooz.Player("engine:600s"), signal.signal(signal.SIGINT, ring)
    threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()

    try:
        with pytest.raises(TimeoutError):
            player(dooz.Position("h8 i9", size=15))
    finally:
        signal.signal(signal.SIGINT, earlier)
    assert player(dooz.Position("a1 h8 b1 i9 c1 k8 d1", size=15)) == 5


def test_a_match_may_open_by_swap2() -> None:
    result = dooz.match(
        lambda position: position.moves[0], "rules", size=9, swap2=True, games=2
    )

    assert result.swap2 is not None
    assert (result.swap2.games, result.loss) == (2, 1.0)
    with pytest.raises(ValueError, match="0, 3 or 5 stones"):
        dooz.match("rules", "random", size=9, swap2=True, opening=2)
