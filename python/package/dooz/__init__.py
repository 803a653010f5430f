"""Tic-tac-toe and five in a row: learners, engines, and proofs about your own players.

>>> import dooz
>>> dooz.verify(dooz.train()).unbeatable
True
>>> dooz.verify(lambda position: position.moves[0]).losing_line
[1, 2, 4, 3, 7]
"""

from dooz._calls import AnyPlayer, analyze, match, solve, solved, train, verify
from dooz._native import VERSION, Model, Player, PlayerError, Position, load, recipes
from dooz._plot import Picture, plot
from dooz._results import Analysis, MatchResult, Report, Solution, SolvedGame
from dooz._review import Review, review, review_all

__version__ = VERSION

__all__ = [
    "Analysis",
    "AnyPlayer",
    "MatchResult",
    "Model",
    "Picture",
    "Player",
    "PlayerError",
    "Position",
    "Report",
    "Review",
    "Solution",
    "SolvedGame",
    "analyze",
    "load",
    "match",
    "plot",
    "recipes",
    "review",
    "review_all",
    "solve",
    "solved",
    "train",
    "verify",
]
