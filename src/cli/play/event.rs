//! What happens in a game, apart from how it is shown.

use crate::game::{Cell, Outcome};
use crate::gomoku::SearchResult;
use crate::solve::{Advice, Review, Value};

use super::game::{Move, Score};
use super::opponent::Opponent;
use super::why::Explanation;

pub(super) enum Event<'a> {
    Start {
        /// The game's place among this sitting's games, from 1.
        number: u64,
        opponent: &'a Opponent,
    },
    /// A line of input is awaited: a move, or after the game an answer about a rematch.
    Prompt,
    Moved(Move),
    Hint(Advice),
    /// A hint where minimax is out of reach: the move that `scorer` likes best.
    Guess {
        scorer: &'a str,
        cell: Cell,
    },
    /// A hint on a board over 8×8: a forced win or loss, and its main line up to the five.
    Proved {
        value: Value,
        line: Vec<Cell>,
    },
    /// A hint there when nothing is proved: what the engine thinks.
    Estimate(SearchResult),
    Why(Explanation),
    Undone(Move),
    Help,
    /// A line of input was not understood or cannot be followed, for this reason.
    Refused(&'a str),
    /// The game is over or, without an outcome, was left.
    End {
        outcome: Option<Outcome>,
        review: Review,
        score: Score,
    },
    Learned {
        steps: usize,
    },
}
