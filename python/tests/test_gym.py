import dooz
import dooz.gym
import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env


def play(env, choose, seed):
    """The boards that the agent has seen, and its reward."""
    board, info = env.reset(seed=seed)
    boards, is_over = [board.tolist()], False

    while not is_over:
        assert (board.flatten() == 0).tolist() == info["action_mask"].tolist()
        board, reward, is_over, _, info = env.step(choose(env.unwrapped.position) - 1)
        boards.append(board.tolist())
    return boards, reward


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"opponent": "minimax", "side": "o"},
        {"opponent": dooz.load("3x3-k3")},
        {"opponent": lambda position: position.moves[-1], "size": (4, 5), "k": 4},
        {"opponent": "engine:200n", "size": 15},
    ],
)
def test_gymnasiums_own_checker(options):
    check_env(gymnasium.make("Dooz-v0", **options).unwrapped)


def test_rewards_are_the_agents_on_both_sides():
    net, env = dooz.load("3x3-k3"), gymnasium.make("Dooz-v0")
    games = [play(env, net, seed) for seed in range(60)]

    assert {reward for _, reward in games} == {0, 1}
    assert {sum(map(sum, boards[0])) for boards, _ in games} == {0, -1}
    assert games[7] == play(env, net, 7)

    env = gymnasium.make("Dooz-v0", opponent=net)
    assert {play(env, lambda it: it.moves[0], seed)[1] for seed in range(10)} == {-1}


def test_an_illegal_move_loses():
    env = dooz.gym.DoozEnv(side="x")
    env.reset(seed=1)
    env.step(4)

    assert env.step(4)[1:3] == (-1, True)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
