//! Swap2, the opening rule that makes five in a row fair: one player cuts, and the other chooses.
//!
//! The first player offers three stones, X O X. The second takes either side, or adds an O and an X
//! and leaves that choice to the first. O moves next. Until the choice, the first player goes by X.
//!
//! An answer is the stones that it places, as in the Gomocup protocol: none takes X, and one takes O
//! with that move.

use super::{Cell, Mark, MoveError, State, Variant};

/// Every row and column has room for a five, so no opening can fill the board.
const MIN_SIDE: usize = 5;

/// How far swap2 has come.
///
/// ```
/// use dooz::game::{Mark, State, Swap2, Variant};
///
/// let mut state = State::from_moves(Variant::GOMOKU, "h8 a1 i8")?;
/// let swap2 = Swap2::at(&state)?.answer(&mut state, &[])?;
///
/// assert_eq!(swap2, Swap2::Chosen { by: Mark::O, side: Mark::X });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(tag = "step", rename_all = "snake_case")]
pub enum Swap2 {
    /// The first player is to place three stones.
    Offer,
    /// The second player is to take a side, or to add two stones.
    ChooseOrAdd,
    /// The first player is to take a side.
    Choose,
    /// The sides are settled.
    Chosen {
        /// The side that the chooser went by until then.
        by: Mark,
        /// The side that it took.
        side: Mark,
    },
}

/// Why swap2 cannot go on like this.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum Swap2Error {
    #[error("swap2 is for five in a row on at least {MIN_SIDE}x{MIN_SIDE}, and not for {0}")]
    Board(Variant),
    #[error("swap2 goes on from 0, 3 or 5 stones, and not from {0}")]
    Stones(usize),
    #[error("{asked}, and not {1}", asked = .0.allowed())]
    Count(Swap2, usize),
    #[error("stone {0}, {1}: {2}")]
    Stone(usize, String, MoveError),
}

impl Swap2 {
    /// How many stones an offer has.
    pub(crate) const OFFERED: usize = 3;

    /// The step that follows these stones.
    pub fn at(state: &State) -> Result<Self, Swap2Error> {
        Self::after(state.board(), state.moves().len())
    }

    pub(crate) fn after(board: Variant, stones: usize) -> Result<Self, Swap2Error> {
        if board.five().is_err() || board.rows().min(board.columns()) < MIN_SIDE {
            return Err(Swap2Error::Board(board));
        }

        match stones {
            0 => Ok(Self::Offer),
            3 => Ok(Self::ChooseOrAdd),
            5 => Ok(Self::Choose),
            _ => Err(Swap2Error::Stones(stones)),
        }
    }

    /// The player who is to answer, by the side that it goes by.
    pub fn asked(self) -> Option<Mark> {
        match self {
            Self::Offer | Self::Choose => Some(Mark::X),
            Self::ChooseOrAdd => Some(Mark::O),
            Self::Chosen { .. } => None,
        }
    }

    /// The side of the player who went by `first_side` at the start.
    pub fn side_of(self, first_side: Mark) -> Mark {
        match self {
            Self::Chosen { by, side } if by != side => first_side.other(),
            _ => first_side,
        }
    }

    /// How many stones were placed before the sides were settled.
    pub(crate) fn stones(self) -> usize {
        match self {
            Self::Offer => 0,
            Self::ChooseOrAdd | Self::Chosen { by: Mark::O, .. } => 3,
            Self::Choose | Self::Chosen { by: Mark::X, .. } => 5,
        }
    }

    /// Places an answer's stones, and gives the next step. A wrong answer leaves `state` as it is.
    pub fn answer(self, state: &mut State, stones: &[Cell]) -> Result<Self, Swap2Error> {
        let next = match (self, stones.len()) {
            (Self::Offer, 3) => Self::ChooseOrAdd,
            (Self::ChooseOrAdd, 2) => Self::Choose,
            (Self::ChooseOrAdd | Self::Choose, 0) => self.take(Mark::X)?,
            (Self::ChooseOrAdd | Self::Choose, 1) => self.take(Mark::O)?,
            (_, count) => return Err(Swap2Error::Count(self, count)),
        };

        let (board, mut after) = (state.board(), state.clone());
        for (number, &cell) in (state.moves().len() + 1..).zip(stones) {
            let placed = after.play(cell);
            placed.map_err(|why| Swap2Error::Stone(number, board.coordinate(cell), why))?;
        }
        *state = after;
        Ok(next)
    }

    /// Takes a side and places nothing, as a person may who has yet to think of a move.
    pub fn take(self, side: Mark) -> Result<Self, Swap2Error> {
        match self.asked() {
            Some(by) if self != Self::Offer => Ok(Self::Chosen { by, side }),
            _ => Err(Swap2Error::Count(self, 0)),
        }
    }

    fn allowed(self) -> &'static str {
        match self {
            Self::Offer => "an offer in swap2 has 3 stones",
            Self::ChooseOrAdd => "an offer in swap2 is answered with at most 2 stones",
            Self::Choose => "five stones in swap2 are answered with at most 1 more",
            Self::Chosen { .. } => "once swap2 is over, it takes no answer",
        }
    }
}
