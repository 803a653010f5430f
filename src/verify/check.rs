//! The full check of a player, and what can be chosen about it.

use std::time::Duration;

use super::checker::{Checker, Progress, Terms};
use super::{Report, Requirement};
use crate::game::{Board, Mark, Position, Variant};
use crate::limits::Limits;
use crate::player::{Coverage, Player, PlayerError};

/// The time that a check deserves: long where a proof can be within reach, else enough to look
/// for a refutation. A player that must be asked one move at a time gets less far.
pub fn usual_time(board: Variant, coverage: Coverage) -> Duration {
    let (rows, columns) = board.size();
    let most_provable_cells = if coverage == Coverage::Listed { 36 } else { 20 };

    if board.small().is_some() && rows * columns <= most_provable_cells {
        Duration::from_secs(20 * 60)
    } else {
        Duration::from_secs(15)
    }
}

/// Proves or refutes that `player` is unbeatable on `board`.
///
/// On a board of up to 12 cells it also grades every position and gives the odds. On a larger one
/// it grades only if `requirement` asks for more than unbeatable, and only until that is refuted.
/// A player that cannot list its choices is asked about each position at least twice.
///
/// The time of `limits` is for the whole check. What it cuts short is reported as undecided.
///
/// # Errors
/// If the player fails, or a stop is requested. [`Check::run`] keeps what was known by then.
pub fn check(
    player: &dyn Player,
    board: Board,
    requirement: Requirement,
    limits: &Limits,
    on_progress: impl FnMut(Progress),
) -> Result<Report, PlayerError> {
    let check = Check::new(Position::start(board), requirement, limits.clone());
    check.run(player, on_progress).map_err(|it| it.cause)
}

/// A [`check`] with more choices.
///
/// ```
/// use dooz::game::{Board, Mark, Position};
/// use dooz::verify::{Check, Finding, Requirement::Unbeatable};
///
/// let check = Check::new(Position::start(Board::classic()), Unbeatable, Default::default());
/// let report = check.with_side(Some(Mark::X)).run(&dooz::player::Rules::new(), |_| {})?;
///
/// assert_eq!(report.finding(Unbeatable), Finding::Proved);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Check(Terms);

/// A check that the player's failure or a stop has ended early.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
#[non_exhaustive]
pub struct Unfinished {
    /// What ended it.
    pub cause: PlayerError,
    /// All that was known by then.
    pub report: Box<Report>,
}

impl Check {
    /// A check of the games that go on from `start`. If that is not the empty board, "unbeatable"
    /// means that the player gets what the position is worth, and nothing is graded.
    pub fn new(start: Position, requirement: Requirement, limits: Limits) -> Self {
        Self(Terms {
            start,
            requirement,
            side: None,
            limits,
            is_forgiving: false,
        })
    }

    /// The player is asked only for the moves of this side.
    #[must_use]
    pub fn with_side(self, side: Option<Mark>) -> Self {
        Self(Terms { side, ..self.0 })
    }

    /// Where the player has no move it forfeits that position, and the check goes on.
    pub(crate) fn forgiving(mut self) -> Self {
        self.0.is_forgiving = true;
        self
    }

    /// Checks `player`.
    ///
    /// # Errors
    /// If the player fails, a stop is requested, or its one side loses against perfect play.
    pub fn run(
        &self,
        player: &dyn Player,
        mut on_progress: impl FnMut(Progress),
    ) -> Result<Report, Unfinished> {
        match Checker::new(&self.0, &mut on_progress).check(player) {
            (report, Ok(())) => Ok(report),
            (report, Err(cause)) => Err(Unfinished {
                cause,
                report: Box::new(report),
            }),
        }
    }
}
