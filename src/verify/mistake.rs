//! The kinds of mistake, and how to tell them apart.

use crate::game::{Cell, Cells, Position};
use crate::limits::Undecided;
use crate::solve::{Oracle, Value};

/// What is wrong with a move. The graver kinds come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum MistakeKind {
    /// It could complete a line, and gave the win away.
    MissedWin,
    /// It let the opponent complete a line, in a game that was not lost.
    MissedBlock,
    /// It let the opponent force a win, which always ends in two threats at once.
    ForkAllowed,
    /// It could force a win, and settled for a draw.
    ForkMissed,
    /// It still wins, but later than it could.
    SlowWin,
    /// The game was lost anyway, but it could have held out longer.
    QuickLoss,
    /// It holds the draw, but another move gives a random opponent more ways to go wrong.
    WeakTrap,
    /// It plays differently in a turned or mirrored image of the position.
    Mirrored,
}

impl MistakeKind {
    /// Its name for programs, such as `missed_win`.
    pub fn word(self) -> &'static str {
        match self {
            Self::MissedWin => "missed_win",
            Self::MissedBlock => "missed_block",
            Self::ForkAllowed => "fork_allowed",
            Self::ForkMissed => "fork_missed",
            Self::SlowWin => "slow_win",
            Self::QuickLoss => "quick_loss",
            Self::WeakTrap => "weak_trap",
            Self::Mirrored => "mirrored",
        }
    }

    /// Whether a move of this kind changes the game's value, and so is not optimal.
    pub fn loses_value(self) -> bool {
        self <= Self::ForkMissed
    }

    /// The kind of a move that is not sharp, in a position of this `value`.
    pub(super) fn of(
        position: &Position,
        cell: Cell,
        value: Value,
        oracle: &mut Oracle,
    ) -> Result<Self, Undecided> {
        let mover = position.to_move();
        let after = position.play(cell);
        let value_after = oracle.value(&after)?.opposite();

        Ok(match value {
            Value::Loss => Self::QuickLoss,
            Value::Win if value_after == value => Self::SlowWin,
            Value::Draw if value_after == value => Self::WeakTrap,
            _ if !position.winning_cells(mover).is_empty() => Self::MissedWin,
            _ if !after.winning_cells(mover.other()).is_empty() => Self::MissedBlock,
            _ if value_after == Value::Loss => Self::ForkAllowed,
            _ => Self::ForkMissed,
        })
    }
}

/// One move that should have been another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub(super) kind: MistakeKind,
    pub(super) position: Position,
    pub(super) played: Cell,
    pub(super) better: Cells,
    pub(super) image: Option<(Position, Cells)>,
}

impl Mistake {
    /// What is wrong with the move.
    pub fn kind(&self) -> MistakeKind {
        self.kind
    }

    /// The position before the move.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The move that the player made, or might make.
    pub fn played(&self) -> Cell {
        self.played
    }

    /// The moves that avoid the mistake. For [`Mirrored`](MistakeKind::Mirrored) there are none.
    pub fn better(&self) -> Cells {
        self.better
    }

    /// For [`Mirrored`](MistakeKind::Mirrored): the image, and the player's choices there.
    pub fn image(&self) -> Option<(Position, Cells)> {
        self.image
    }
}

/// All of a player's mistakes of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistakes {
    pub(super) count: u64,
    pub(super) example: Mistake,
}

impl Mistakes {
    /// In how many positions this is the gravest kind that the player might make. For
    /// [`Mirrored`](MistakeKind::Mirrored), a position and all its images count as one.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// One of those with the fewest marks on the board.
    pub fn example(&self) -> &Mistake {
        &self.example
    }
}
