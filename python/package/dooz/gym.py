"""A Gymnasium environment. Importing this registers it as `Dooz-v0`."""

from __future__ import annotations

from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from dooz._calls import AnyPlayer, Rule, Size
from dooz._native import Model, Player, Position

try:
    import gymnasium
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(
        "dooz.gym needs Gymnasium: pip install gymnasium"
    ) from missing

Board = NDArray[np.int8]


class DoozEnv(gymnasium.Env[Board, np.int64]):
    """A game against `opponent`, which may be any of dooz's players or a function.

    An observation is the board, with 1 for the agent's marks and -1 for the opponent's. An action
    is a cell's index from 0, and `info["action_mask"]` says which are legal. The reward is 1 for a
    win and -1 for a loss. An illegal move loses. Without `side`, lots are drawn at each reset.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        opponent: AnyPlayer = "random",
        side: Literal["x", "o"] | None = None,
        size: Size | None = None,
        k: int | None = None,
        rule: Rule | None = None,
        render_mode: str | None = None,
    ) -> None:
        if side not in (None, "x", "o"):
            raise ValueError(f'a side is "x" or "o", not {side!r}')

        if isinstance(opponent, Model):
            opponent = Player("net", opponent)
        self.opponent = opponent if callable(opponent) else Player(str(opponent))

        self.start = self.position = Position(None, size, k, rule)
        self.sides = [side] if side else ["x", "o"]
        self.side = self.sides[0]
        self.render_mode = render_mode
        self.is_over = True
        self.luck = 0

        self.observation_space = gymnasium.spaces.Box(-1, 1, self.start.size, np.int8)
        self.action_space = gymnasium.spaces.Discrete(len(self.start.moves))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Board, dict[str, Any]]:
        super().reset(seed=seed)

        # One draw serves the whole game, since a draw takes longer than a move.
        self.luck = int(self.np_random.random() * 2**53)
        self.side = self.sides[self.luck % len(self.sides)]
        self.position, self.is_over = self.start, False

        if self.side == "o":
            self.reply()
        return self.position.array(self.side), {"action_mask": self.position.mask()}

    def step(
        self, action: np.int64 | int
    ) -> tuple[Board, float, bool, bool, dict[str, Any]]:
        if self.is_over:
            raise gymnasium.error.ResetNeeded("the game is over: call reset()")

        cell = int(action) + 1
        is_legal = cell in self.position.moves

        if is_legal:
            self.position = self.position.play(cell)
            self.reply()

        result = self.position.result if is_legal else "illegal"
        reward = (
            1.0
            if result == self.side
            else 0.0
            if result in ("ongoing", "draw")
            else -1.0
        )
        self.is_over = result != "ongoing"

        info = {"action_mask": self.position.mask(), "result": result}
        return self.position.array(self.side), reward, self.is_over, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, as sb3-contrib's maskable learners ask for them."""
        return self.position.mask().astype(np.bool_)

    def render(self) -> Any:
        return str(self.position).replace("/", "\n") if self.render_mode else None

    def reply(self) -> None:
        if self.position.is_over:
            return

        if isinstance(self.opponent, Player):
            self.luck += 1
            self.position = self.position.play(self.opponent(self.position, self.luck))
        else:
            self.position = self.position.play(self.opponent(self.position))


gymnasium.register("Dooz-v0", entry_point="dooz.gym:DoozEnv")
